package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/harness/internal/run"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/comparison"
	"github.com/mlirtest/mlirtest/internal/llvmflag"
	"github.com/mlirtest/mlirtest/internal/programs"
	"github.com/mlirtest/mlirtest/internal/python"
	"github.com/mlirtest/mlirtest/internal/source"
)

// options is a parsed command line: the runner's options, and those of the session around it.
type options struct {
	run.Options
	inspection *inspectionOptions // nil unless the command is lint or audit

	help, version bool
	workers       int
	watch         bool
	review        bool

	resultsChosen  bool // a flag has set View.Results
	progressChosen bool // a flag has set View.Progress

	jsonFile, xunitFile, resultDBFile, traceFile string
	reportFailuresOnly, uniqueReportNames        bool

	allowEmpty, ignoreFail bool
	skipTimes              bool

	maxTests          int
	incremental       bool
	filter, filterOut func(name string) bool
	onlyFailed        bool
	pathsRecalled     bool   // none was given, and Paths are those of earlier runs
	seed              uint64 // of a random order
	seedChosen        bool
	shardTimes        *shardTimes
	shard             int

	showSuites, showTests, showFeatures bool
}

func defaultOptions() *options {
	return &options{
		Options: run.Options{
			Params:          map[string]string{},
			Pins:            programs.Pins{},
			View:            report.View{Results: report.All, Shown: map[string]bool{}},
			DiagnosticLevel: "note",
			Order:           "smart",
		},
		workers: runtime.GOMAXPROCS(0),
	}
}

// parseCommandLine reads flags from their environment variables, then from the command line, and
// last from LIT_OPTS, which lets a person override what a build system passes.
func parseCommandLine(call *tool.Call, m mode) (*options, error) {
	o := defaultOptions()
	o.AsLit, o.inspection = m == LikeLit, newInspection(m)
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
	if o.Paths, err = flags.ParseArgparse(args); err != nil {
		return err
	}
	if !o.AsLit {
		o.completePaths(call)
	}
	switch {
	case o.help || o.version:
		return nil
	case len(o.Paths) == 0:
		return errors.New("the following arguments are required: TEST_PATH")
	case (o.Shards == 0) != (o.shard == 0):
		return errors.New("--num-shards and --run-shard must be used together")
	case o.shard > o.Shards:
		return errors.New("--run-shard must be between 1 and --num-shards (inclusive)")
	case o.shardTimes != nil && o.Shards == 0:
		return errors.New("--shard-times needs --num-shards and --run-shard")
	case (o.ValgrindLeak || len(o.ValgrindArgs) > 0) && !o.Valgrind:
		return errors.New("--vg-leak and --vg-arg need --vg")
	case o.Cache.Megabytes > 0 && !o.Cache.On:
		return errors.New("--cache-size needs --cached")
	case o.Comparison != comparison.Settings{} && !o.VerifyExecution:
		return errors.New("--verify-execution-seed, -effort, -aliasing and -poison need --verify-execution")
	case o.Cache.On && o.Repeat > 1:
		return errors.New("argument --repeat: not allowed with argument --cached")
	case o.skipTimes && o.View.Histogram:
		return errors.New("argument --time-tests: not allowed with argument --skip-test-time-recording")
	case o.review && (o.DryRun || o.watch):
		return errors.New("argument --review: not allowed with argument --dry-run or --watch")
	case (o.review || o.DryRun) && o.UpdateTests:
		return errors.New("argument --update-tests: not allowed with argument --dry-run or --review; use --update")
	}
	if (o.review || o.DryRun) && !o.UpdateDiagnostics {
		o.UpdateChecks = true
	}
	if o.review { // the bar would overwrite the questions
		o.View.Progress, o.progressChosen = false, true
	}
	o.KeepOutput = o.View.Output == report.All || o.jsonFile != "" || o.resultDBFile != ""
	dir, err := filepath.Abs(call.Dir)
	// Tests are known by their real paths, so what those are shown relative to must be real too.
	o.View.Dir = python.RealPath(dir)
	if call.Getenv("GITHUB_ACTIONS") == "true" {
		o.View.Workspace = python.RealPath(cmp.Or(call.Getenv("GITHUB_WORKSPACE"), dir))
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
