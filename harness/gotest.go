package harness

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/python"
	"github.com/mlirtest/mlirtest/internal/shell"
)

// Params says which tests [Run] runs, and how.
type Params struct {
	// Dir holds the tests, at any depth. It is "testdata" if empty.
	Dir string
	// Tools run in process, in place of any programs with the same names.
	Tools map[string]tool.Func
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
	host := &Host{Tools: p.Tools}
	r, err := host.openQuietly(t.Context(), dir, p.Flags, t.TempDir())
	if err != nil {
		t.Fatalf("%v", err)
	}
	r.options.updateChecks = r.options.updateChecks || p.Update
	r.options.updateDiagnostics = r.options.updateDiagnostics || p.UpdateDiagnostics
	r.options.inGoTest = true
	t.Cleanup(func() {
		r.touchInputs(dir)
		if err := r.close(); err != nil {
			t.Errorf("%v", err)
		}
	})
	tests := r.options.filtered(r.found.Tests)
	if len(tests) == 0 && !r.options.allowEmpty {
		t.Fatalf("the filters match none of the %d tests in %s", len(r.found.Tests), dir)
	}
	for _, test := range tests {
		t.Run(subtestName(dir, test), func(t Test) {
			t.Helper()
			t.Parallel()
			result := r.runTest(t.Context(), test)
			if result.Diff != "" {
				t.Logf("updated\n%s", r.options.view.Annotated(result.Diff, &report.Result{}))
			}
			switch {
			case result.Code.Failure:
				if result.Explanation != "" {
					result.Explanation += "rerun: go test -run " + python.ShellQuote(runPattern(t.Name())) + "\n"
				}
				why := cmp.Or(result.Explanation, result.Output)
				t.Errorf("%s\n%s", result.Code.Name, r.options.view.Annotated(why, &result.Result))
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

// touchInputs looks at every file that the tests may depend on. The go command caches a pass
// until a file that this process looked at changes, and cannot see what child processes read.
func (r *runner) touchInputs(dir string) {
	files, _ := r.used.lists()
	roots := map[string]bool{dir: true}
	for _, t := range r.found.Tests {
		if !roots[t.Suite.SourceRoot] && t.Suite.File != "" {
			roots[t.Suite.SourceRoot] = true
			files = append(files, t.Suite.File)
		}
	}
	for root := range roots {
		walkSources(root, func(path string, _ fs.DirEntry) { files = append(files, path) })
	}
	for _, file := range files {
		_, _ = os.Stat(file)
	}
	_ = os.Getenv("PATH") // variables are watched in the same way
}

// walkSources visits what is under a directory, except for what is hidden or written by tests.
func walkSources(root string, visit func(path string, entry fs.DirEntry)) {
	// The final separator makes it follow a root that is a link. It skips what it cannot read.
	root += string(filepath.Separator)
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case path == root || !isScratch(entry.Name()):
			visit(filepath.Clean(path), entry)
		case entry.IsDir():
			return filepath.SkipDir
		}
		return nil
	})
}

// isScratch reports whether a file's name marks it as hidden, as a test's output or as an editor's.
func isScratch(name string) bool {
	return name == outputDir || name == "__pycache__" || strings.IndexAny(name, ".#") == 0 || strings.HasSuffix(name, "~")
}

// Commands returns FileCheck, not, count, split-file and any further tools as the main
// functions of programs, which is the form that testscript.Main takes:
//
//	func TestMain(m *testing.M) { testscript.Main(m, harness.Commands(nil)) }
func Commands(tools map[string]tool.Func) map[string]func() {
	commands := map[string]func(){}
	for _, set := range []map[string]tool.Func{utilities(), tools} {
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
