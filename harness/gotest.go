package harness

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/cli"
	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/programs"
	"github.com/mlirtest/mlirtest/internal/python"
	"github.com/mlirtest/mlirtest/internal/shell"
)

// Params says which tests [Run] runs, and how.
type Params struct {
	// Dir holds the tests, at any depth. It is "testdata" if empty.
	Dir string
	// Tools run in process, in place of any programs with the same names.
	Tools map[string]tool.Func
	// Workers runs the tools in copies of the test binary, as [Host.Workers] does. TestMain must
	// call [Host.ServeWorker] on a host with the same tools.
	Workers bool
	// Flags are those of the command line that choose or affect tests, such as
	// "--timeout=10", "--filter-out=slow" and "-Dtarget=arm".
	Flags []string
	// Update writes missing CHECK lines and rewrites those that fail, as --update does, and
	// UpdateDiagnostics does so for expected-* lines. Set them from flags of your own.
	Update, UpdateDiagnostics bool
}

// T is the part of *testing.T that [Run] uses. It keeps package testing out of programs.
type T[Self any] interface {
	Cleanup(func())
	Context() context.Context
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
	Helper()
	Logf(format string, args ...any)
	Name() string
	Parallel()
	Run(name string, test func(Self)) bool
	Skipf(format string, args ...any)
	TempDir() string
}

// Run runs each test under a directory as a parallel subtest of t, which is a *testing.T.
// A subtest is named by its path in that directory, so go test's -run flag can pick one file.
func Run[Test T[Test]](t Test, p Params) {
	t.Helper()
	dir, err := filepath.Abs(cmp.Or(p.Dir, "testdata"))
	if err != nil {
		t.Fatalf("%v", err)
	}
	r, err := cli.Open(t.Context(), programs.Tools{Own: p.Tools, Workers: p.Workers}, dir, p.Flags, t.TempDir())
	if err != nil {
		t.Fatalf("%v", err)
	}
	r.Options.UpdateChecks = r.Options.UpdateChecks || p.Update
	r.Options.UpdateDiagnostics = r.Options.UpdateDiagnostics || p.UpdateDiagnostics
	r.Options.InGoTest = true
	t.Cleanup(func() {
		r.TouchInputs(dir)
		if err := r.Close(); err != nil {
			t.Errorf("%v", err)
		}
	})
	tests := r.Selected
	if len(tests) == 0 && !r.AllowEmpty {
		t.Fatalf("the filters match none of the %d tests in %s", len(r.Found.Tests), dir)
	}
	for _, test := range tests {
		t.Run(subtestName(dir, test), func(t Test) {
			t.Helper()
			t.Parallel()
			result := r.RunTest(t.Context(), test)
			if result.Diff != "" {
				t.Logf("updated\n%s", r.Options.View.Annotated(result.Diff, &report.Result{}))
			}
			switch {
			case result.Code.Failure:
				if result.Explanation != "" {
					result.Explanation += "rerun: go test -run " + python.ShellQuote(runPattern(t.Name())) + "\n"
				}
				why := cmp.Or(result.Explanation, result.Output)
				t.Errorf("%s\n%s", result.Code.Name, r.Options.View.Annotated(why, &result.Result))
			case !result.Ran() || result.Code == report.Unsupported:
				t.Skipf("%s", result.Output)
			case result.KnownBug != nil:
				t.Logf("known bug: %s %s", result.KnownBug.Kind, result.KnownBug.URL)
			case len(result.Warnings) > 0:
				t.Logf("%s", strings.Join(result.Warnings, ""))
			}
		})
	}
}

// runPattern returns the value of go test's -run flag that picks one subtest.
func runPattern(name string) string {
	return "^" + strings.ReplaceAll(regexp.QuoteMeta(name), "/", "$/^") + "$"
}

func subtestName(dir string, t *config.Test) string {
	if name, err := filepath.Rel(dir, t.SourcePath()); err == nil && filepath.IsLocal(name) && name != "." {
		return filepath.ToSlash(name)
	}
	return t.Path
}

// Commands returns FileCheck, not, count, split-file and any further tools as the main
// functions of programs, which is the form that testscript.Main takes:
//
//	func TestMain(m *testing.M) { testscript.Main(m, harness.Commands(nil)) }
func Commands(tools map[string]tool.Func) map[string]func() {
	commands := map[string]func(){}
	for _, set := range []map[string]tool.Func{programs.Utilities(), tools} {
		for name, run := range set {
			commands[name] = func() { os.Exit(run(context.Background(), ProcessCall())) }
		}
	}
	return commands
}

// ProcessCall returns the call that started this process.
func ProcessCall() *tool.Call {
	return &tool.Call{
		Name: shell.ProgramName(os.Args[0]), Args: os.Args[1:], Env: os.Environ(),
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
	}
}
