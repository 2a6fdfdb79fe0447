package config

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// Options is what the command line says about discovery. The zero value is ready to use.
type Options struct {
	Program string    // the name that starts each message; "mlirtest" if empty
	Dir     string    // what relative paths are relative to; the working directory if empty
	Env     []string  // the environment that suites inherit from; the process's if nil
	Stdout  io.Writer // receives what configuration files print
	Stderr  io.Writer // receives their notes, warnings and errors, and those of discovery

	// TempDir is the directory under which native suites get their exec roots.
	// If it is empty, that is a directory in the user's cache.
	TempDir string
	// NeedConfig makes a path under no configuration file a warning, as it is to lit,
	// rather than a native suite with the default settings.
	NeedConfig bool
	// Distributed says that several machines share the run, so the list of tests must not
	// depend on how many cores this one has.
	Distributed bool

	Overrides Overrides

	Params          map[string]string // --param, -D
	ConfigMap       map[string]string // a configuration file to the one to load in its place
	ConfigPrefix    string            // --config-prefix; "lit" if empty
	Path            []string          // --path
	DiagnosticLevel string            // --diagnostic-level: "error", "warning" or, if empty, "note"
	Debug           bool              // --debug
	NoExecute       bool              // --no-execute
	Order           string            // --order: "lexical", "random" or, if empty, "smart"
	Valgrind        bool              // --vg
	ValgrindLeaks   bool              // --vg-leak
	ValgrindArgs    []string          // --vg-arg
	MaxRetries      int               // --max-retries-per-test
	PerTestCoverage bool              // --per-test-coverage
	NoGTestSharding bool              // --no-gtest-sharding
	UpdateTests     bool              // --update-tests
}

// Discovery is the tests that were found, and the settings that their configurations made for
// the whole run. Close it when the tests have run.
type Discovery struct {
	Tests []*Test // in the order of the paths, then of the names in each directory

	Timeout         time.Duration  // lit_config.maxIndividualTestTime, for the tests of lit suites
	Groups          map[string]int // how many tests of each parallelism group may run at once
	PerTestCoverage bool           // the option, unless a configuration changed it
	Codes           []Code         // the result codes that configurations added to lit's own
	Warnings        int            // how many warnings were written

	Searched    []string // the folders and files among the sources at which a search began
	ConfigFiles []string // those that were loaded, imported by a config, or looked for in vain

	python *interpreter
}

// Close ends the Python child, if there is one.
func (d *Discovery) Close() error { return d.python.close() }

// withDefaults returns the options with nothing left implicit.
func (o Options) withDefaults() (*Options, error) {
	dir, err := filepath.Abs(o.Dir)
	o.Dir = dir
	o.Program = cmp.Or(o.Program, "mlirtest")
	o.ConfigPrefix = cmp.Or(o.ConfigPrefix, "lit")
	o.DiagnosticLevel = cmp.Or(o.DiagnosticLevel, "note")
	o.Order = cmp.Or(o.Order, "smart")
	if o.Env == nil {
		o.Env = os.Environ()
	}
	if o.getenv("TEST_TOTAL_SHARDS") != "" {
		// Bazel repeats its shard in these. It has divided the tests already, and to divide each
		// GoogleTest program again would leave cases that no shard runs.
		o.Env = slices.DeleteFunc(slices.Clone(o.Env), func(pair string) bool {
			return strings.HasPrefix(pair, "GTEST_TOTAL_SHARDS=") || strings.HasPrefix(pair, "GTEST_SHARD_INDEX=")
		})
	}
	writing := new(sync.Mutex)
	o.Stdout = &lockedWriter{writing, cmp.Or(o.Stdout, io.Discard)}
	o.Stderr = &lockedWriter{writing, cmp.Or(o.Stderr, io.Discard)}
	return &o, err
}

// ValgrindCommand returns the words that go before a program to run it under Valgrind, if any.
func (o *Options) ValgrindCommand() []string {
	if !o.Valgrind {
		return nil
	}
	leaks := "--leak-check=no"
	if o.ValgrindLeaks {
		leaks = "--leak-check=full"
	}
	return append([]string{
		"valgrind", "-q", "--run-libc-freeres=no", "--tool=memcheck", "--trace-children=yes",
		"--error-exitcode=123", leaks,
	}, o.ValgrindArgs...)
}

// lockedWriter lets discovery and the Python child's streams share the caller's writers.
type lockedWriter struct {
	mu *sync.Mutex
	w  io.Writer
}

func (l *lockedWriter) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.w.Write(p)
}
