// Package config finds test suites and their tests, and says how each test is to be run.
//
// A suite is native or lit's. A native suite has a mlirtest.toml, or no configuration at all.
// A lit suite has a lit.cfg.py or its kin, which is arbitrary Python: one python3 child
// evaluates every such file against the lit package embedded here, and answers in JSON.
//
// [Discover] returns the tests. The caller runs those whose format is [ShTest] itself, and
// hands the others to [Test.Execute].
package config

import (
	"path/filepath"
	"strings"
	"time"

	"github.com/mlirtest/mlirtest/internal/programs"
	"github.com/mlirtest/mlirtest/internal/script"
)

// Suite is a tree of tests under one configuration file.
type Suite struct {
	Name       string
	File       string  // the configuration file; empty if there is none
	SourceRoot string  // where the tests are; absolute
	ExecRoot   string  // where they run and write; absolute, and it may not exist yet
	Native     bool    // configured by mlirtest.toml or by nothing, rather than by lit's files
	Config     *Config // the configuration before any directory refines it

	opts   *Options
	python *interpreter // nil for a native suite
}

// Format says what kind of thing a test is.
type Format int

// The formats.
const (
	ShTest     Format = iota // a file of RUN lines
	GoogleTest               // a shard of a GoogleTest program
	Python                   // whatever the suite's own Python class makes of it
	NoFormat                 // the lit configuration sets none, so a test cannot be run
)

// Builtin is the value in [Config.Tools] that selects the tool built into the binary.
const Builtin = programs.Builtin

// Config is the configuration of one directory. Directories that do not refine it share their
// parent's *Config, so it is read-only, and a good key for caching what derives from it.
type Config struct {
	Format      Format
	Suffixes    []string // the endings of test files' names
	Excludes    []string // names of files and directories that hold no tests
	Unsupported bool     // every test is UNSUPPORTED

	Features        []string // the available features, sorted
	KnownFeatures   []string // native: features that tests may name though they are not available
	LimitToFeatures []string // if not empty, only tests that require one of these run

	Environment    []string              // the tests' whole environment, as sorted KEY=value pairs
	Substitutions  []script.Substitution // the suite's own, in the order in which they apply
	RecursionLimit int                   // recursiveExpansionLimit, or -1 to substitute once
	Pipefail       bool
	Retries        int               // extra attempts for a test with no ALLOW_RETRIES line
	Timeout        time.Duration     // native: the limit for each test, 0 for none; see [Discovery.Timeout]
	Tools          map[string]string // native: a tool's name to [Builtin] or to a program

	// ShTest's options.
	ExternalShell      bool                  // RUN lines go to bash
	ExtraSubstitutions []script.Substitution // these apply before all others, the default ones included
	Preamble           []string              // commands that run before each test's own

	googleTest  *googleTest
	group       string // the parallelism group of its tests
	groupByTest bool   // a Python function chooses each test's group
	standalone  bool   // tests are named one by one, never searched for
	handle      int    // names the configuration in the Python child
}

// Test is one thing to run.
type Test struct {
	Suite  *Suite
	Config *Config
	Path   string // the path in the suite, with forward slashes
	Group  string // the parallelism group, a key of [Discovery.Groups]; usually empty

	file   string // the file behind the test, where that is not its source path
	draft  string // see WithDraft
	handle int    // names a test of a Python format in the child
	shard  *shard
}

// Name returns the name that lit gives the test: "suite :: path".
func (t *Test) Name() string { return t.Suite.Name + " :: " + t.Path }

// SourcePath returns the test's path under the suite's source root, or that of its draft.
func (t *Test) SourcePath() string {
	if t.draft != "" {
		return t.draft
	}
	return join(t.Suite.SourceRoot, t.Path)
}

// SourceDir returns the test's folder under the suite's source root.
func (t *Test) SourceDir() string { return filepath.Dir(join(t.Suite.SourceRoot, t.Path)) }

// ExecPath returns the test's path under the suite's exec root. It runs in that path's directory.
func (t *Test) ExecPath() string { return join(t.Suite.ExecRoot, t.Path) }

// FilePath returns the file that holds the test, which for a GoogleTest is its program.
func (t *Test) FilePath() string {
	if t.file != "" {
		return t.file
	}
	return t.SourcePath()
}

func join(root, path string) string { return filepath.Join(root, filepath.FromSlash(path)) }

// child returns the path in a suite of an entry of the directory dir, which is "" at the root.
func child(dir, name string) string { return strings.TrimPrefix(dir+"/"+name, "/") }
