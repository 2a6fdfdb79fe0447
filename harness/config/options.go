package config

import (
	"io"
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
}
