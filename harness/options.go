package harness

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/llvmflag"
	"github.com/mlirtest/mlirtest/internal/python"
	"github.com/mlirtest/mlirtest/internal/source"
)

// options is a parsed command line.
type options struct {
	paths                           []string
	help, version                   bool
	workers                         int
	configPrefix                    string
	params                          map[string]string
	pins                            map[string]string
	watch                           bool
	strict                          bool // findings fail the tests of lit suites too
	updateChecks, updateDiagnostics bool
	lintOnly                        bool   // report findings, and run nothing
	inGoTest                        bool   // the caller is harness.Run
	asLit                           bool   // print what lit prints
	tempDir                         string // where native suites write, if not in the user's cache

	view            report.View
	resultsChosen   bool // a flag has set view.Results
	progressChosen  bool // a flag has set view.Progress
	diagnosticLevel string

	jsonFile, xunitFile, resultDBFile, traceFile string
	reportFailuresOnly, uniqueReportNames        bool

	searchPath             []string
	noGTestSharding        bool
	valgrind, valgrindLeak bool
	valgrindArgs           []string
	noExecute              bool
	timeout                *int // in seconds; nil leaves it to the suite
	retries                int
	maxFailures            int
	allowEmpty, ignoreFail bool
	coverage, updateTests  bool
	skipTimes              bool

	maxTests, maxTime int
	order             string
	incremental       bool
	filter, filterOut func(name string) bool
	onlyFailed        bool
	xfail, xfailNot   []string
	excludeXFail      bool
	shards, shard     int

	debug, showSuites, showTests, showFeatures bool
}

func defaultOptions() *options {
	return &options{
		workers:         runtime.GOMAXPROCS(0),
		params:          map[string]string{},
		pins:            map[string]string{},
		view:            report.View{Results: report.All, Shown: map[string]bool{}},
		diagnosticLevel: "note",
		order:           "smart",
	}
}

// parseCommandLine reads flags from their environment variables, then from the command line, and
// last from LIT_OPTS, which lets a person override what a build system passes.
func parseCommandLine(call *tool.Call) (*options, error) {
	o := defaultOptions()
	flags := o.flags(call)
	for _, v := range [][2]string{
		{"LIT_MAX_WORKERS", "workers"}, {"LIT_FILTER", "filter"}, {"LIT_FILTER_OUT", "filter-out"},
		{"LIT_XFAIL", "xfail"}, {"LIT_XFAIL_NOT", "xfail-not"},
		{"LIT_NUM_SHARDS", "num-shards"}, {"LIT_RUN_SHARD", "run-shard"},
	} {
		if value := call.Getenv(v[0]); value != "" {
			if err := flags.Find(v[1]).Apply(value); err != nil {
				return nil, fmt.Errorf("%w (from %s)", err, v[0])
			}
		}
	}
	extra, err := python.ShellSplit(call.Getenv("LIT_OPTS"))
	if err != nil {
		return nil, fmt.Errorf("LIT_OPTS: %w", err)
	}
	args, err := expandArgumentFiles(call, slices.Concat(call.Args, extra), 0)
	if err != nil {
		return nil, err
	}
	if err := o.parse(call, flags, args); err != nil {
		return nil, err
	}
	return o, o.joinBazel(call)
}

func (o *options) parse(call *tool.Call, flags *llvmflag.Set, args []string) (err error) {
	if o.paths, err = flags.ParseArgparse(args); err != nil {
		return err
	}
	switch {
	case o.help || o.version:
		return nil
	case len(o.paths) == 0:
		return errors.New("the following arguments are required: TEST_PATH")
	case (o.shards == 0) != (o.shard == 0):
		return errors.New("--num-shards and --run-shard must be used together")
	case o.shard > o.shards:
		return errors.New("--run-shard must be between 1 and --num-shards (inclusive)")
	case o.skipTimes && o.view.Histogram:
		return errors.New("argument --time-tests: not allowed with argument --skip-test-time-recording")
	}
	dir, err := filepath.Abs(call.Dir)
	// Tests are known by their real paths, so what those are shown relative to must be real too.
	if o.view.Dir = python.RealPath(dir); call.Getenv("GITHUB_ACTIONS") == "true" {
		o.view.Workspace = python.RealPath(cmp.Or(call.Getenv("GITHUB_WORKSPACE"), dir))
	}
	return err
}

// expandArgumentFiles replaces each @FILE with that file's lines.
func expandArgumentFiles(call *tool.Call, args []string, depth int) ([]string, error) {
	const maxDepth = 16
	var expanded []string
	for _, arg := range args {
		name, isFile := strings.CutPrefix(arg, "@")
		if !isFile {
			expanded = append(expanded, arg)
			continue
		}
		if depth == maxDepth {
			return nil, fmt.Errorf("%s includes itself", name)
		}
		text, err := source.ReadFile(call.Path(name))
		if err != nil {
			return nil, err
		}
		lines := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
		if lines, err = expandArgumentFiles(call, lines, depth+1); err != nil {
			return nil, err
		}
		expanded = append(expanded, lines...)
	}
	return expanded, nil
}

// wantsAllOutput reports whether the transcripts of passing tests are worth their cost.
func (o *options) wantsAllOutput() bool {
	return o.view.Output == report.All || o.jsonFile != "" || o.resultDBFile != ""
}

// rerunFlags returns the flags that change what a test's commands mean.
func (o *options) rerunFlags() (flags []string) {
	if o.strict {
		flags = append(flags, "--strict")
	}
	for _, name := range slices.Sorted(maps.Keys(o.params)) {
		flags = append(flags, "-D"+name+"="+o.params[name])
	}
	for _, name := range slices.Sorted(maps.Keys(o.pins)) {
		flags = append(flags, "--tool="+name+"="+o.pins[name])
	}
	for _, dir := range o.searchPath {
		flags = append(flags, "--path="+dir)
	}
	if o.configPrefix != "" {
		flags = append(flags, "--config-prefix="+o.configPrefix)
	}
	if o.timeout != nil {
		flags = append(flags, "--timeout="+strconv.Itoa(*o.timeout))
	}
	return flags
}

// valgrindCommand returns the words that go before an external shell.
func (o *options) valgrindCommand() []string {
	return (&config.Options{Valgrind: o.valgrind, ValgrindLeaks: o.valgrindLeak, ValgrindArgs: o.valgrindArgs}).ValgrindCommand()
}
