package config_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

// files maps paths to their text.
type files map[string]string

// write creates the files in a new directory and returns its real path.
func (f files) write(t *testing.T) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	testenv.Check(t, err)
	return testenv.WriteFiles(t, dir, f)
}

// outcome is a discovery and everything that it wrote, with its directory spelt ROOT.
type outcome struct {
	*config.Discovery
	dir      string
	messages string
	err      error
}

func discover(t *testing.T, dir string, opts config.Options, paths ...string) outcome {
	t.Helper()
	var messages strings.Builder
	opts.Dir, opts.Stdout, opts.Stderr, opts.TempDir = dir, &messages, &messages, t.TempDir()
	found, err := config.Discover(t.Context(), paths, opts)
	if err != nil {
		messages.WriteString(err.Error())
	} else {
		t.Cleanup(func() {
			if err := found.Close(); err != nil {
				t.Error(err)
			}
		})
	}
	text := strings.ReplaceAll(messages.String(), dir+string(filepath.Separator), "ROOT/")
	return outcome{found, dir, text, err}
}

func (o outcome) wantTests(t *testing.T, want ...string) {
	t.Helper()
	if o.err != nil {
		t.Fatal(o.messages)
	}
	var got []string
	for _, test := range o.Tests {
		got = append(got, test.Name())
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("tests (-want +got):\n%s%s", diff, o.messages)
	}
}

func same[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func needPython(t *testing.T) {
	t.Helper()
	if !testenv.HasPython() {
		t.Skip("Python is not installed")
	}
	t.Parallel()
}

func TestNoConfiguration(t *testing.T) {
	dir := files{
		"s/a.mlir": "", "s/b.txt": "", "s/.c.mlir": "", "s/sub/d.ll": "",
		"s/Inputs/e.mlir": "", "s/Output/f.mlir": "", "s/.cache/g.mlir": "",
		"s/named/mlirtest.toml": `name = "own"`, "s/named/h.mlir": "",
	}.write(t)
	found := discover(t, dir, config.Options{}, "s", "s/b.txt")
	found.wantTests(t, "s :: a.mlir", "own :: h.mlir", "s :: sub/d.ll", "s :: b.txt")
	if path := found.Tests[0].ExecPath(); strings.HasPrefix(path, dir) {
		t.Errorf("the test writes among the sources, at %s", path)
	}

	missing := discover(t, dir, config.Options{}, "s", "s/typo.mlir")
	if missing.err == nil {
		t.Error("a path that does not exist was accepted")
	}
	contains(t, missing.messages, "mlirtest: error: s/typo.mlir: ")

	strict := discover(t, dir, config.Options{NeedConfig: true}, "s")
	strict.wantTests(t)
	same(t, "messages", "mlirtest: warning: unable to find test suite for 's'\n"+
		"mlirtest: warning: input 's' contained no tests\n", strict.messages)
	same(t, "warnings", 2, strict.Warnings)
}

func TestLinkLoop(t *testing.T) {
	dir := files{"s/sub/a.mlir": "", "other/b.mlir": ""}.write(t)
	for link, target := range map[string]string{"s/sub/up": "..", "s/side": "../other"} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Skip(err)
		}
	}
	discover(t, dir, config.Options{}, "s").wantTests(t, "s :: side/b.mlir", "s :: sub/a.mlir")
}
