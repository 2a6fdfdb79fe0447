package harness

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/mlirtest/mlirtest/harness/report"
	"github.com/mlirtest/mlirtest/harness/tool"
)

// flagTable declares flags whose effects depend on their order, as many of lit's do.
type flagTable struct{ *pflag.FlagSet }

func (f flagTable) action(name, short, usage string, do func()) {
	f.BoolFuncP(name, short, usage, func(value string) error {
		if value != "true" {
			return fmt.Errorf("ignored explicit argument '%s'", value)
		}
		do()
		return nil
	})
}

func (f flagTable) choice(name, usage string, choices []string, set func(string)) {
	f.Func(name, usage+"; `CHOICE` is one of "+strings.Join(choices, ", "), func(value string) error {
		if !slices.Contains(choices, value) {
			return fmt.Errorf("invalid choice: '%s' (choose from %s)", value, strings.Join(choices, ", "))
		}
		set(value)
		return nil
	})
}

func (f flagTable) positive(target *int, name, short, usage string) {
	f.FuncP(name, short, usage, func(value string) error {
		n, err := strconv.Atoi(value)
		if err != nil || n <= 0 {
			return fmt.Errorf("requires positive integer, but found '%s'", value)
		}
		*target = n
		return nil
	})
}

func (f flagTable) pattern(target *func(string) bool, name, usage string) {
	f.Func(name, usage, func(value string) (err error) {
		if *target, err = compileFilter(value); err != nil {
			return fmt.Errorf("invalid regular expression: '%s', %w", value, err)
		}
		return nil
	})
}

func (f flagTable) list(target *[]string, name, usage string) {
	f.Func(name, usage, func(value string) error {
		*target = strings.Split(value, ";")
		return nil
	})
}

func (o *options) flags(call *tool.Call) *pflag.FlagSet {
	f := flagTable{pflag.NewFlagSet(call.Name, pflag.ContinueOnError)}
	f.SortFlags = false
	f.BoolVarP(&o.help, "help", "h", false, "show this help")
	f.BoolVar(&o.version, "version", false, "show the version")
	f.positive(&o.workers, "workers", "j", "run `N` tests at once (also --threads, $LIT_MAX_WORKERS)")
	f.StringVar(&o.configPrefix, "config-prefix", "", "read `NAME`.cfg.py instead of lit.cfg.py")
	f.FuncP("param", "D", "give the config a parameter, as `NAME=VALUE`", func(value string) error {
		name, value, _ := strings.Cut(value, "=")
		o.params[name] = value
		return nil
	})
	f.Func("tool", "pin a command in RUN lines, as `NAME=PATH` or NAME=builtin", func(value string) (err error) {
		name, program, _ := strings.Cut(value, "=")
		if name == "" || program == "" {
			return fmt.Errorf("requires NAME=PATH or NAME=builtin, but found '%s'", value)
		}
		if filepath.Base(program) != program {
			program, err = filepath.Abs(call.Path(program))
		}
		o.pins[name] = program
		return err
	})
	f.BoolVar(&o.watch, "watch", false, "rerun tests when they or their tools change")
	f.BoolVar(&o.strict, "strict", false, "in lit suites too, fail a test that has a directive that cannot fail")
	o.outputFlags(f)
	o.executionFlags(f, call)
	o.selectionFlags(f)
	f.BoolVar(&o.debug, "debug", false, "trace how configs are found")
	f.BoolVar(&o.showSuites, "show-suites", false, "list the suites and exit")
	f.BoolVar(&o.showTests, "show-tests", false, "list the tests and exit")
	f.BoolVar(&o.showFeatures, "show-used-features", false, "list the features that tests name and exit")

	names := flagNames(f.FlagSet)
	f.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(fullFlagName(names, name))
	})
	return f.FlagSet
}

// describeFlags lists flags for --help. The library's own list offers "=true|false" on every switch.
func describeFlags(flags *pflag.FlagSet) string {
	var text strings.Builder
	flags.VisitAll(func(flag *pflag.Flag) {
		value, usage := pflag.UnquoteUsage(flag)
		if flag.NoOptDefVal != "" {
			value = ""
		}
		short := ""
		if flag.Shorthand != "" {
			short = "-" + flag.Shorthand + ","
		}
		fmt.Fprintf(&text, "  %-3s --%-28s %s\n", short, flag.Name+" "+value, usage)
	})
	return text.String()
}

func flagNames(flags *pflag.FlagSet) (names []string) {
	flags.VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	return names
}

// fullFlagName expands an alias, or a prefix that fits only one flag, as lit's parser does.
func fullFlagName(names []string, name string) string {
	var fits []string
	for _, full := range names {
		if strings.HasPrefix(full, name) {
			fits = append(fits, full)
		}
	}
	for _, alias := range [][2]string{{"threads", "workers"}, {"echo-all-commands", "verbose"}, {"failed", "filter-failed"}} {
		if strings.HasPrefix(alias[0], name) {
			fits = append(fits, alias[1])
		}
	}
	if len(fits) == 1 {
		return fits[0]
	}
	return name
}

func (o *options) outputFlags(f flagTable) {
	view := &o.view
	// A test's output is never shown without its result line.
	showOutput := func(l report.Level) { view.Output, view.Results = l, max(view.Results, l) }
	showResults := func(l report.Level) {
		view.Results, view.Output, o.resultsChosen = l, min(view.Output, l), true
	}
	showProgress := func(on bool) { view.Progress, o.progressChosen = on, true }
	levels := []string{report.Off: "off", report.Failed: "failed", report.All: "all"}
	f.choice("test-output", "whose commands and output to show", levels, func(value string) {
		showOutput(report.Level(slices.Index(levels, value)))
	})
	f.choice("print-result-after", "which tests get a result line", levels, func(value string) {
		showResults(report.Level(slices.Index(levels, value)))
	})
	f.choice("diagnostic-level", "the mildest messages to show", []string{"error", "warning", "note"},
		func(value string) { o.diagnosticLevel = value })
	f.BoolVar(&view.Terse, "terse-summary", false, "count only the failures in the summary")
	f.action("no-terse-summary", "", "count every result in the summary", func() { view.Terse = false })
	f.action("quiet", "q", "show only the names of failures", func() {
		showResults(report.Failed)
		showOutput(report.Off)
		o.diagnosticLevel, view.Terse = "error", true
	})
	f.action("succinct", "s", "show a progress bar and the failures", func() {
		showProgress(true)
		showResults(report.Failed)
	})
	f.action("verbose", "v", "show every command of a failed test, with its output", func() { showOutput(report.Failed) })
	f.action("show-all", "a", "like -v, for all tests", func() { showOutput(report.All) })
	f.BoolVarP(&view.RelativePaths, "relative-paths", "r", false, "list tests by path in the summary")
	f.action("progress-bar", "", "show a progress bar", func() { showProgress(true) })
	f.action("no-progress-bar", "", "show no progress bar", func() { showProgress(false) })
	for _, code := range []string{"EXCLUDED", "SKIPPED", "UNSUPPORTED", "PASS", "FLAKYPASS", "XFAIL", "XPASS"} {
		f.action("show-"+strings.ToLower(code), "", "list the "+code+" tests in the summary", func() { view.Shown[code] = true })
	}
	f.BoolVar(&view.Histogram, "time-tests", false, "show the slowest tests and a histogram")
	f.StringVarP(&o.jsonFile, "output", "o", "", "write results as JSON to `FILE`")
	f.StringVar(&o.xunitFile, "xunit-xml-output", "", "write results as xUnit XML to `FILE` ($XML_OUTPUT_FILE)")
	f.StringVar(&o.resultDBFile, "resultdb-output", "", "write results for LUCI's ResultDB to `FILE`")
	f.StringVar(&o.traceFile, "time-trace-output", "", "write a Chrome trace to `FILE`")
	f.BoolVar(&o.reportFailuresOnly, "report-failures-only", false, "put only failures in those files")
	f.BoolVar(&o.uniqueReportNames, "use-unique-output-file-name", false, "give each of those files a new name")
}

func (o *options) executionFlags(f flagTable, call *tool.Call) {
	f.Func("path", "look for commands in `DIR` first", func(dir string) error {
		dir, err := filepath.Abs(call.Path(dir))
		o.searchPath = append(o.searchPath, dir)
		return err
	})
	f.Func("timeout", "end a test after `SECONDS`; 0 means never", func(value string) error {
		n, err := strconv.Atoi(value)
		if err != nil || n < 0 {
			return fmt.Errorf("requires non-negative integer, but found '%s'", value)
		}
		o.timeout = &n
		return nil
	})
	f.positive(&o.retries, "max-retries-per-test", "", "retry a failed test `N` times, unless it or its config says otherwise")
	f.positive(&o.maxFailures, "max-failures", "", "stop after `N` failures")
	f.BoolVar(&o.noExecute, "no-execute", false, "run nothing, and call it a pass")
	f.BoolVar(&o.allowEmpty, "allow-empty-runs", false, "succeed even if the filters leave no test")
	f.BoolVar(&o.ignoreFail, "ignore-fail", false, "exit 0 even if tests fail")
	f.BoolVar(&o.coverage, "per-test-coverage", false, "give each RUN line its own LLVM_PROFILE_FILE")
	f.BoolVar(&o.updateTests, "update-tests", false, "overwrite the expected file of a diff that fails")
	f.BoolVar(&o.skipTimes, "skip-test-time-recording", false, "keep no record of times and failures")
	f.action("gtest-sharding", "", "run GoogleTest programs in shards (the default)", func() { o.noGTestSharding = false })
	f.BoolVar(&o.noGTestSharding, "no-gtest-sharding", false, "run each GoogleTest program whole")
	f.BoolVar(&o.valgrind, "vg", false, "run tests under valgrind")
	f.BoolVar(&o.valgrindLeak, "vg-leak", false, "have valgrind look for leaks")
	f.StringArrayVar(&o.valgrindArgs, "vg-arg", nil, "pass `ARG` to valgrind")
}

func (o *options) selectionFlags(f flagTable) {
	f.pattern(&o.filter, "filter", "run only tests whose names match `REGEX` ($LIT_FILTER)")
	f.pattern(&o.filterOut, "filter-out", "leave out tests whose names match `REGEX` ($LIT_FILTER_OUT)")
	f.BoolVar(&o.onlyFailed, "filter-failed", false, "run only the tests that failed last time (also --failed)")
	f.positive(&o.maxTests, "max-tests", "", "run at most `N` tests")
	f.positive(&o.maxTime, "max-time", "", "stop the run after `SECONDS`")
	f.choice("order", "which tests start first: by default, failed and slow ones", []string{"lexical", "random", "smart"},
		func(value string) { o.order = value })
	f.action("shuffle", "", "the same as --order=random", func() { o.order = "random" })
	f.BoolVarP(&o.incremental, "incremental", "i", false, "no effect: failed tests start first anyway")
	f.list(&o.xfail, "xfail", "expect the tests in `LIST`, split by ';', to fail ($LIT_XFAIL)")
	f.list(&o.xfailNot, "xfail-not", "expect the tests in `LIST` to pass despite XFAIL ($LIT_XFAIL_NOT)")
	f.BoolVar(&o.excludeXFail, "exclude-xfail", false, "leave out tests that are expected to fail")
	f.positive(&o.shards, "num-shards", "", "split the tests into `M` shards ($LIT_NUM_SHARDS)")
	f.positive(&o.shard, "run-shard", "", "run shard `N`, counted from 1 ($LIT_RUN_SHARD)")
}
