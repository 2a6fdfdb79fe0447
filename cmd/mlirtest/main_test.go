package main

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/mlirtest/mlirtest/harness"
	"github.com/mlirtest/mlirtest/internal/access"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

func TestMain(m *testing.M) {
	host().ServeWorker()
	actAsBuggyOpt()
	// Tools are reached through links to this binary. Registering their names below would put
	// them on every PATH, and so hide a missing link.
	if find(tools(), harness.ProcessCall().Name) != nil {
		main()
	}
	testscript.Main(m, map[string]func(){"mlirtest": main})
}

// TestCommandLine runs each script in testdata against the whole binary.
func TestCommandLine(t *testing.T) {
	external := installBuggyOpt(t)
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", env.Getenv("PATH")+string(filepath.ListSeparator)+external)
			// Native suites keep their temporary files in the user's cache.
			env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
			env.Setenv("LocalAppData", filepath.Join(env.WorkDir, ".home"))
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name == "tracing" {
				return access.CanWatch() == nil, nil
			}
			if name != "python" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return testenv.HasPython(), nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits STATUS PROGRAM ARGS... is exec for a command that must end with exactly that status.
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits STATUS PROGRAM ARGS...")
	}
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if got != want {
		ts.Fatalf("exit status %d, want %d", got, want)
	}
}
