package harness

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/cli"
	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/gocache"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/harness/internal/run"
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

	// The next four are settings of a mlirtest.toml, and override those of one in Dir or above it.
	// A suite with a lit config takes them from that alone, so there they are an error.

	// Suffixes are the endings of the tests' names. They are ".ll", ".mlir" and ".test" if empty.
	Suffixes []string
	// Env adds KEY=value pairs to the commands' environment.
	Env []string
	// Features are the names for REQUIRES, UNSUPPORTED and XFAIL lines, and whether each is available.
	Features map[string]bool
	// Substitutions are the text to put for each name, such as "%opt", in a RUN line. Longer names are
	// replaced first, and the built-in ones such as %s last.
	Substitutions map[string]string

	// Setup, if set, is called before each test, and may change its directory's contents and its
	// environment. Tests run in parallel, and so do these calls. An error fails the test.
	Setup func(*Env) error

	// Workers runs the tools in copies of the test binary, as [Host.Workers] does. TestMain must
	// call [Host.ServeWorker] on a host with the same tools.
	Workers bool
	// Flags are those of the command line that choose or affect tests, such as
	// "--timeout=10", "--filter-out=slow" and "-Dtarget=arm", and those that show output or write
	// reports. One that would have no effect, such as "-j", is an error.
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
	tempDir := t.TempDir()
	overrides := config.Overrides{Suffixes: p.Suffixes, Env: p.Env, Features: p.Features, Substitutions: p.Substitutions}
	suite, err := cli.OpenForGoTest(t.Context(), programs.Tools{Own: p.Tools, Workers: p.Workers}, dir, p.Flags, tempDir, overrides)
	if err != nil {
		t.Fatalf("%v", err)
	}
	inputs := gocache.New(tempDir)
	options := suite.Options
	options.UpdateChecks = options.UpdateChecks || p.Update
	options.UpdateDiagnostics = options.UpdateDiagnostics || p.UpdateDiagnostics
	options.InGoTest, options.Observe = true, inputs.Observe
	t.Cleanup(func() {
		declareInputs(inputs, suite, dir)
		if err := suite.Close(); err != nil {
			t.Errorf("%v", err)
		}
		if messages := suite.Messages(); messages != "" {
			t.Logf("%s", options.View.Guarded(messages))
		}
	})
	for _, test := range suite.Selected {
		t.Run(subtestName(dir, test), func(t Test) {
			t.Helper()
			t.Parallel()
			if p.Setup != nil {
				var err error
				if test, err = setUp(test, p.Setup, tempDir, t.Cleanup); err != nil {
					t.Fatalf("%v", err)
				}
			}
			showResult(t, suite.RunTest(t.Context(), test), options.View)
		})
	}
}

// declareInputs tells the go command what a cached pass of the suite depends on.
func declareInputs(inputs *gocache.Inputs, suite *cli.Suite, dir string) {
	programs, _ := suite.Used()
	runsPython := slices.ContainsFunc(suite.Found.Tests, func(t *config.Test) bool { return !t.Suite.Native })
	if len(programs) > 0 || runsPython || suite.WritesReports() {
		gocache.Forbid() // nobody knows what another process has read
		return
	}
	roots := map[string]bool{dir: true}
	for _, t := range suite.Found.Tests {
		inputs.Observe(t.SourcePath(), false)
		if t.Suite.File != "" {
			roots[t.Suite.SourceRoot] = true
		}
	}
	// A tool of the caller's may start a process itself, which most likely reads the suite's files.
	var walk func(root string)
	walk = func(root string) {
		run.WalkSources(root, func(path string, entry fs.DirEntry) {
			inputs.Observe(path, false)
			if entry.Type() != fs.ModeSymlink {
				return
			}
			if target := python.RealPath(path); python.IsDir(target) && !roots[target] {
				roots[target] = true
				walk(path)
			}
		})
	}
	for _, root := range slices.Collect(maps.Keys(roots)) {
		walk(root)
	}
}

// showResult passes a test's verdict and its evidence on to its subtest.
func showResult[Test T[Test]](t Test, result *Result, view report.View) {
	t.Helper()
	if result.Diff != "" {
		t.Logf("updated\n%s", view.Guarded(result.Diff))
	}
	if result.Code.Failure {
		why := result.Explanation
		if why == "" || view.Output != report.Off {
			why = result.Output + why
		}
		why = strings.TrimRight(why, "\n") + "\nrerun: " + rerunCommand(t.Name()) + "\n"
		// GitHub keeps few annotations, and each of the other subtests may need one.
		annotations := view.Annotations(&result.Result)
		t.Errorf("%s\n%s%s", result.Code.Name, view.Guarded(why), strings.Join(annotations[:min(1, len(annotations))], ""))
		return
	}
	if !result.Ran() || result.Code == report.Unsupported {
		t.Skipf("%s", result.Output)
	}
	if view.Output == report.All || result.Code == report.FlakyPass {
		t.Logf("%s\n%s", result.Code.Name, view.Guarded(result.Output))
	} else if len(result.Commands) > 0 {
		t.Logf("%s", view.Guarded(commandList(result))) // go test shows this only with -v
	}
	if result.KnownBug != nil {
		t.Logf("known bug: %s %s", result.KnownBug.Kind, result.KnownBug.URL)
	}
	if len(result.Warnings) > 0 {
		t.Logf("%s", view.Guarded(strings.Join(result.Warnings, "")))
	}
}

// commandList returns a test's RUN lines after substitution.
func commandList(result *Result) string {
	var list strings.Builder
	for _, command := range result.Commands {
		fmt.Fprintf(&list, "\nRUN: %s", strings.TrimSpace(command.Text))
	}
	return list.String()
}

// rerunCommand returns a command that runs one subtest, from anywhere in the module.
func rerunCommand(name string) string {
	command := "go test"
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasSuffix(info.Path, ".test") {
		command += " " + python.ShellQuote(strings.TrimSuffix(info.Path, ".test"))
	}
	return command + " -run " + python.ShellQuote(runPattern(name))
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
