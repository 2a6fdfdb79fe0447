package harness_test

import (
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/mlirtest/mlirtest/internal/testenv"
)

var thorough = flag.Bool("thorough", false, "also check what the go command must not cache, which takes seconds")

// TestOutsideModule copies the example into a module of its own, as a user would.
func TestOutsideModule(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a program")
	}
	t.Parallel()
	const module = "github.com/mlirtest/mlirtest"
	dir := t.TempDir()
	testenv.Check(t, os.CopyFS(dir, os.DirFS("example")))
	root, err := filepath.Abs("..")
	testenv.Check(t, err)
	requirements := strings.Replace(testenv.ReadFile(t, "../go.mod"), "module "+module, "module example.com/calc", 1)
	testenv.WriteFiles(t, dir, map[string]string{
		"go.mod": requirements + "\nrequire " + module + " v0.0.0\nreplace " + module + ` => "` + filepath.ToSlash(root) + "\"\n",
		"go.sum": testenv.ReadFile(t, "../go.sum"),
		// No test reads this in process, so only the harness can make it count.
		"testdata/Inputs/data.txt": "first",
	})
	goTest := func(want ...string) string {
		t.Helper()
		// The go command does not cache a result that depends on a file that has only just changed.
		past := time.Now().Add(-time.Hour).Truncate(24 * time.Hour)
		testenv.Check(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
			return os.Chtimes(path, past, past)
		}))
		command := exec.CommandContext(t.Context(), "go", "test", "-vet=off", "-v", "-run", "TestLit/precedence.test", ".")
		command.Dir, command.Env = dir, append(os.Environ(), "GOFLAGS=", "GOWORK=off")
		output, err := command.CombinedOutput()
		for _, text := range want {
			if err != nil || !strings.Contains(string(output), text) {
				t.Fatalf("go test: %v; want %q in:\n%s", err, text, output)
			}
		}
		return string(output)
	}
	if output := goTest("--- PASS: TestLit/precedence.test"); strings.Contains(output, "division") {
		t.Errorf("-run chose more than one file:\n%s", output)
	}
	goTest("(cached)")
	testenv.WriteFiles(t, dir, map[string]string{"testdata/Inputs/data.txt": "the second"})
	if output := goTest("PASS"); strings.Contains(output, "(cached)") {
		t.Errorf("the cached pass outlived a change to an input:\n%s", output)
	}
	if !*thorough {
		return
	}
	outside := testenv.WriteFiles(t, t.TempDir(), map[string]string{"data.txt": "text"})
	for _, command := range []string{"go version", "cat '" + filepath.Join(outside, "data.txt") + "'"} {
		testenv.WriteFiles(t, dir, map[string]string{"testdata/precedence.test": "RUN: " + command})
		goTest("PASS")
		if output := goTest("PASS"); strings.Contains(output, "(cached)") {
			t.Errorf("the go command cannot know what %q reads, but cached it:\n%s", command, output)
		}
	}
}
