package run

import (
	"maps"
	"slices"
	"strconv"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/harness/internal/update"
	"github.com/mlirtest/mlirtest/internal/access"
	"github.com/mlirtest/mlirtest/internal/comparison"
	"github.com/mlirtest/mlirtest/internal/programs"
)

// Options say which tests to find, and how to run them.
type Options struct {
	Paths        []string
	ConfigPrefix string
	Params       map[string]string
	Pins         programs.Pins
	SearchPath   []string
	TempDir      string // where native suites write, if not in the user's cache
	Overrides    config.Overrides

	AsLit           bool // print what lit prints
	InGoTest        bool // the caller is harness.Run
	LintOnly        bool // report findings, and run nothing
	Strict          bool // findings fail the tests of lit suites too
	KeepOutput      bool // passing tests get their transcripts too
	View            report.View
	DiagnosticLevel string
	Debug           bool
	// Observe, if set, is told of the files that the shell and the in-process tools use.
	Observe func(path string, written bool)
	// Trace, if set, is called as each test starts, for an observer of all the files that it uses.
	Trace func(*config.Test) access.Observer

	UpdateChecks, UpdateDiagnostics bool
	DryRun                          bool             // an update is shown, and not written
	Reviewer                        *update.Reviewer // if set, an update is written as far as it accepts
	UpdateTests                     bool             // lit's --update-tests

	VerifyExecution bool
	Comparison      comparison.Settings

	Cache           CacheOptions
	Repeat          int // how often to run each test, unless it fails
	NoWarmStart     bool
	NoExecute       bool
	Timeout         *int // in seconds; nil leaves it to the suite
	Retries         int
	MaxFailures     int
	MaxTime         int // in seconds
	Xfail, XfailNot []string
	ExcludeXFail    bool
	Order           string
	Shards          int
	NoGTestSharding bool
	Coverage        bool

	Valgrind, ValgrindLeak bool
	ValgrindArgs           []string
}

// rerunFlags returns the flags that change what a test's commands mean.
func (o *Options) rerunFlags() (flags []string) {
	if o.Strict {
		flags = append(flags, "--strict")
	}
	flags = append(flags, o.verifyFlags()...)
	for _, name := range slices.Sorted(maps.Keys(o.Params)) {
		flags = append(flags, "-D"+name+"="+o.Params[name])
	}
	for _, name := range slices.Sorted(maps.Keys(o.Pins)) {
		flags = append(flags, "--tool="+name+"="+o.Pins[name])
	}
	for _, dir := range o.SearchPath {
		flags = append(flags, "--path="+dir)
	}
	if o.ConfigPrefix != "" {
		flags = append(flags, "--config-prefix="+o.ConfigPrefix)
	}
	if o.Repeat > 1 {
		flags = append(flags, "--repeat="+strconv.Itoa(o.Repeat))
	}
	if o.Timeout != nil {
		flags = append(flags, "--timeout="+strconv.Itoa(*o.Timeout))
	}
	return flags
}

// valgrindCommand returns the words that go before an external shell.
func (o *Options) valgrindCommand() []string {
	return (&config.Options{Valgrind: o.Valgrind, ValgrindLeaks: o.ValgrindLeak, ValgrindArgs: o.ValgrindArgs}).ValgrindCommand()
}
