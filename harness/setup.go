package harness

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/tool"
)

// Env is what [Params.Setup] prepares for one test.
type Env struct {
	// File is the path of the test.
	File string
	// WorkDir is where the test's commands start. It is empty, belongs to this test alone, and is
	// removed afterwards; except in a suite with a lit config, which chooses the directory itself.
	WorkDir string
	// Vars is the commands' whole environment, as KEY=value pairs. The last one for a key wins.
	Vars []string

	cleanup func(func())
}

// Getenv returns a variable of the test's environment, or "".
func (e *Env) Getenv(key string) string { return (&tool.Call{Env: e.Vars}).Getenv(key) }

// Setenv sets a variable of the test's environment.
func (e *Env) Setenv(key, value string) { e.Vars = append(e.Vars, key+"="+value) }

// Defer calls f when the test has ended. The last one that was deferred is called first.
func (e *Env) Defer(f func()) { e.cleanup(f) }

// setUp returns a copy of a test, with the directory and the environment that setup has prepared.
func setUp(test *config.Test, setup func(*Env) error, tempDir string, cleanup func(func())) (*config.Test, error) {
	own, suite, settings := *test, *test.Suite, *test.Config
	own.Suite, own.Config = &suite, &settings
	var err error
	if suite.Native {
		if suite.ExecRoot, err = os.MkdirTemp(tempDir, "work"); err != nil {
			return nil, err
		}
	}
	env := &Env{File: own.SourcePath(), WorkDir: filepath.Dir(own.ExecPath()), Vars: slices.Clone(settings.Environment), cleanup: cleanup}
	if err := os.MkdirAll(env.WorkDir, 0o777); err != nil {
		return nil, err
	}
	if err := setup(env); err != nil {
		return nil, fmt.Errorf("Setup: %w", err)
	}
	if settings.Environment, err = config.WithVariables(nil, env.Vars); err != nil {
		return nil, fmt.Errorf("Setup: %w", err)
	}
	return &own, nil
}
