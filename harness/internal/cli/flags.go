package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/llvmflag"
)

// flagTable declares flags whose effects depend on their order, as many of lit's do.
type flagTable struct{ *llvmflag.Set }

func (f flagTable) action(name, help string, do func()) *llvmflag.Flag {
	return f.Add(llvmflag.Flag{Name: name, Help: help, Arity: llvmflag.None, Set: func(string) error {
		do()
		return nil
	}})
}

// value adds a flag that takes a value. The word of the help that is in backquotes names it.
func (f flagTable) value(name, help string, set func(string) error) *llvmflag.Flag {
	parts := strings.Split(help, "`")
	return f.Add(llvmflag.Flag{Name: name, Help: strings.Join(parts, ""), Meta: parts[1], Set: set})
}

func (f flagTable) text(name, help string, set func(string)) *llvmflag.Flag {
	return f.value(name, help, func(value string) error {
		set(value)
		return nil
	})
}

func (f flagTable) name(target *string, name, help string) *llvmflag.Flag {
	return f.text(name, help, func(value string) { *target = value })
}

func (f flagTable) choice(name, help string, choices []string, set func(string)) {
	f.text(name, "`WHICH` "+help, set).Choices = choices
}

func (f flagTable) positive(target *int, name, help string) *llvmflag.Flag {
	return f.value(name, help, func(value string) error {
		n, err := strconv.Atoi(value)
		if err != nil || n <= 0 {
			return fmt.Errorf("requires positive integer, but found '%s'", value)
		}
		*target = n
		return nil
	})
}

func (f flagTable) pattern(target *func(string) bool, name, help string) {
	f.value(name, help, func(value string) (err error) {
		if *target, err = compileFilter(value); err != nil {
			return fmt.Errorf("invalid regular expression: '%s', %w", value, err)
		}
		return nil
	})
}

func (f flagTable) list(target *[]string, name, help string) {
	f.text(name, help, func(value string) { *target = strings.Split(value, ";") })
}

func (o *options) flags(call *tool.Call) *llvmflag.Set {
	f := flagTable{&llvmflag.Set{}}
	o.commonFlags(f, call)
	o.selectionFlags(f, call)
	o.executionFlags(f, call)
	o.updateFlags(f)
	o.comparisonFlags(f)
	o.outputFlags(f)
	o.reportFlags(f)
	o.discoveryFlags(f)
	if o.inspection != nil {
		o.inspection.addFlags(f)
	}
	return f.Set
}

func (o *options) commonFlags(f flagTable, call *tool.Call) {
	f.Heading("Common flags")
	f.positive(&o.workers, "workers", "run `N` tests at once ($LIT_MAX_WORKERS)").Also("j", "threads")
	f.action("verbose", "show every command of a failed test, with its output", func() { o.showOutput(report.Failed) }).Also("v")
	f.pattern(&o.filter, "filter", "run only tests whose names match `REGEX` ($LIT_FILTER)")
	f.Bool(&o.onlyFailed, "filter-failed", "run only the tests that failed last time; needs no PATH").Also("failed")
	f.Bool(&o.watch, "watch", "rerun the tests that each change of a file or a tool affects")
	f.Bool(&o.UpdateChecks, "update", "write the CHECK lines that are missing, and mend failing ones and golden files")
	f.Bool(&o.VerifyExecution, "verify-execution", "run each function before and after a test's passes, and fail if it differs")
	f.Bool(&o.Cache.On, "cached", "reuse a pass if nothing that the test read has changed")
	f.value("tool", "pin a command in RUN lines, as `NAME=PATH` or NAME=builtin", func(value string) error {
		return o.Pins.Set(call, value)
	})
	f.text("param", "give the config a parameter, as `NAME=VALUE`", func(value string) {
		name, value, _ := strings.Cut(value, "=")
		o.Params[name] = value
	}).Also("D")
	f.Bool(&o.help, "help", "show this help").Also("h")
	f.Bool(&o.version, "version", "show the version")
}

func (o *options) updateFlags(f flagTable) {
	f.Heading("Updating tests")
	f.Bool(&o.UpdateDiagnostics, "update-diagnostics", "like --update, for expected-* lines")
	f.Bool(&o.DryRun, "dry-run", "print the diff of an update, and write nothing")
	f.Bool(&o.review, "review", "show each change of an update, to accept or skip")
	f.Bool(&o.UpdateTests, "update-tests", "overwrite the expected file of a diff that fails")
}

func (o *options) comparisonFlags(f flagTable) {
	f.Heading("With --verify-execution")
	f.Uint(&o.Comparison.Seed, "verify-execution-seed", "try the inputs of seed N").Meta = "N"
	f.positive(&o.Comparison.Effort, "verify-execution-effort", "spend `PERCENT` of the usual inputs and steps on each function")
	f.Bool(&o.Comparison.Aliasing, "verify-execution-aliasing", "sometimes pass one buffer for two arguments")
	f.Bool(&o.Comparison.Poison, "verify-execution-poison", "sometimes pass poison")
}

func (o *options) reportFlags(f flagTable) {
	f.Heading("Report files")
	f.name(&o.jsonFile, "output", "write results as JSON to `FILE`").Also("o")
	f.name(&o.xunitFile, "xunit-xml-output", "write results as xUnit XML to `FILE` ($XML_OUTPUT_FILE)")
	f.name(&o.resultDBFile, "resultdb-output", "write results for LUCI's ResultDB to `FILE`")
	f.name(&o.traceFile, "time-trace-output", "write a Chrome trace to `FILE`")
	f.Bool(&o.reportFailuresOnly, "report-failures-only", "put only failures in those files")
	f.Bool(&o.uniqueReportNames, "use-unique-output-file-name", "give each of those files a new name")
}

func (o *options) discoveryFlags(f flagTable) {
	f.Heading("Finding tests")
	f.name(&o.ConfigPrefix, "config-prefix", "read `NAME`.cfg.py instead of lit.cfg.py")
	f.Bool(&o.Debug, "debug", "trace how configs are found")
	f.Bool(&o.showSuites, "show-suites", "list the suites and exit")
	f.Bool(&o.showTests, "show-tests", "list the tests and exit")
	f.Bool(&o.showFeatures, "show-used-features", "list the features that tests name and exit")
}

// showOutput chooses the tests whose output is shown, which is never without their result lines.
func (o *options) showOutput(l report.Level) {
	o.View.Output, o.View.Results = l, max(o.View.Results, l)
}

func (o *options) outputFlags(f flagTable) {
	f.Heading("What is printed")
	view := &o.View
	showResults := func(l report.Level) {
		view.Results, view.Output, o.resultsChosen = l, min(view.Output, l), true
	}
	showProgress := func(on bool) { view.Progress, o.progressChosen = on, true }
	levels := []string{report.Off: "off", report.Failed: "failed", report.All: "all"}
	f.choice("test-output", "tests show their commands and output", levels, func(value string) {
		o.showOutput(report.Level(slices.Index(levels, value)))
	})
	f.choice("print-result-after", "tests get a result line", levels, func(value string) {
		showResults(report.Level(slices.Index(levels, value)))
	})
	f.choice("diagnostic-level", "messages are the mildest to show", []string{"error", "warning", "note"},
		func(value string) { o.DiagnosticLevel = value })
	f.Bool(&view.Terse, "terse-summary", "count only the failures in the summary")
	f.action("no-terse-summary", "count every result in the summary", func() { view.Terse = false })
	f.action("quiet", "show only the names of failures", func() {
		showResults(report.Failed)
		o.showOutput(report.Off)
		o.DiagnosticLevel, view.Terse = "error", true
	}).Also("q")
	f.action("succinct", "show a progress bar and the failures", func() {
		showProgress(true)
		showResults(report.Failed)
	}).Also("s")
	f.action("echo-all-commands", "the same as -v", func() { o.showOutput(report.Failed) })
	f.action("show-all", "like -v, for all tests", func() { o.showOutput(report.All) }).Also("a")
	f.Bool(&view.RelativePaths, "relative-paths", "list tests by path in the summary").Also("r")
	f.action("progress-bar", "show a progress bar", func() { showProgress(true) })
	f.action("no-progress-bar", "show no progress bar", func() { showProgress(false) })
	for _, code := range []string{"EXCLUDED", "SKIPPED", "UNSUPPORTED", "PASS", "FLAKYPASS", "XFAIL", "XPASS"} {
		f.action("show-"+strings.ToLower(code), "list the "+code+" tests in the summary", func() { view.Shown[code] = true })
	}
	f.Bool(&view.Histogram, "time-tests", "show the slowest tests and a histogram")
}

func (o *options) executionFlags(f flagTable, call *tool.Call) {
	f.Heading("Running tests")
	f.Bool(&o.Strict, "strict", "in lit suites too, fail a test that has a directive that cannot fail")
	f.value("path", "look for commands in `DIR` first", func(dir string) error {
		dir, err := filepath.Abs(call.Path(dir))
		o.SearchPath = append(o.SearchPath, dir)
		return err
	})
	f.value("timeout", "end a test after `SECONDS`; 0 means never", func(value string) error {
		n, err := strconv.Atoi(value)
		if err != nil || n < 0 {
			return fmt.Errorf("requires non-negative integer, but found '%s'", value)
		}
		o.Timeout = &n
		return nil
	})
	f.positive(&o.Retries, "max-retries-per-test", "retry a failed test `N` times, unless it or its config says otherwise")
	f.positive(&o.MaxFailures, "max-failures", "stop after `N` failures")
	f.positive(&o.Repeat, "repeat", "run each test `N` times, or until it fails")
	f.text("cache-dir", "like --cached, and keep the passes in `DIR`", func(dir string) { o.Cache.On, o.Cache.Dir = true, call.Path(dir) })
	f.positive(&o.Cache.Megabytes, "cache-size", "keep at most `MB` megabytes of passes (1024)")
	f.Bool(&o.NoWarmStart, "no-warm-start", "start every program afresh")
	f.Bool(&o.NoExecute, "no-execute", "run nothing, and call it a pass")
	f.Bool(&o.allowEmpty, "allow-empty-runs", "succeed even if the filters leave no test")
	f.Bool(&o.ignoreFail, "ignore-fail", "exit 0 even if tests fail")
	f.Bool(&o.Coverage, "per-test-coverage", "give each RUN line its own LLVM_PROFILE_FILE")
	f.Bool(&o.skipTimes, "skip-test-time-recording", "keep no record of times and failures")
	f.action("gtest-sharding", "run GoogleTest programs in shards (the default)", func() { o.NoGTestSharding = false })
	f.Bool(&o.NoGTestSharding, "no-gtest-sharding", "run each GoogleTest program whole")
	f.Bool(&o.Valgrind, "vg", "run tests under valgrind")
	f.Bool(&o.ValgrindLeak, "vg-leak", "have valgrind look for leaks")
	f.List(&o.ValgrindArgs, "vg-arg", "pass ARG to valgrind").Meta = "ARG"
}

func (o *options) selectionFlags(f flagTable, call *tool.Call) {
	f.Heading("Choosing tests")
	f.pattern(&o.filterOut, "filter-out", "leave out tests whose names match `REGEX` ($LIT_FILTER_OUT)")
	f.positive(&o.maxTests, "max-tests", "run at most `N` tests")
	f.positive(&o.MaxTime, "max-time", "stop the run after `SECONDS`")
	f.choice("order", "tests start first: by default, failed and slow ones", []string{"lexical", "random", "smart"},
		func(value string) { o.Order = value })
	f.action("shuffle", "the same as --order=random", func() { o.Order = "random" })
	f.value("seed", "shuffle as in the run that printed seed `N`", func(value string) (err error) {
		o.Order, o.seedChosen = "random", true
		if o.seed, err = strconv.ParseUint(value, 10, 64); err != nil {
			return fmt.Errorf("requires non-negative integer, but found '%s'", value)
		}
		return nil
	})
	f.Bool(&o.incremental, "incremental", "no effect: failed tests start first anyway").Also("i")
	f.list(&o.Xfail, "xfail", "expect the tests in `LIST`, split by ';', to fail ($LIT_XFAIL)")
	f.list(&o.XfailNot, "xfail-not", "expect the tests in `LIST` to pass despite XFAIL ($LIT_XFAIL_NOT)")
	f.Bool(&o.ExcludeXFail, "exclude-xfail", "leave out tests that are expected to fail")
	f.positive(&o.Shards, "num-shards", "split the tests into `M` shards ($LIT_NUM_SHARDS)")
	f.positive(&o.shard, "run-shard", "run shard `N`, counted from 1 ($LIT_RUN_SHARD)")
	f.value("shard-times", "balance the shards by the times in `FILE`, from --output or "+timesFile, func(file string) (err error) {
		o.shardTimes, err = readShardTimes(call.Path(file))
		return err
	})
}
