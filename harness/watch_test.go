package harness_test

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/mlirtest/mlirtest/internal/access"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

// A watched is a run of --watch in a folder of its own.
type watched struct {
	t      *testing.T
	dir    string
	keys   io.Writer
	output chan string
	status chan int
	stop   context.CancelFunc
}

func (w *watched) Write(text []byte) (int, error) {
	w.output <- string(text)
	return len(text), nil
}

func startWatching(t *testing.T, dir string, args ...string) *watched {
	ctx, stop := context.WithCancel(t.Context())
	stdin, keys := io.Pipe()
	w := &watched{t: t, dir: dir, keys: keys, output: make(chan string, 1000), status: make(chan int, 1), stop: stop}
	call := command(dir, w, append(args, "--watch")...)
	call.Stdin, call.Env = stdin, append(call.Env, "PATH="+os.Getenv("PATH"))
	go func() {
		w.status <- newHost().Test(ctx, call)
		close(w.status)
	}()
	t.Cleanup(func() {
		testenv.Check(t, keys.Close())
		<-w.status
	})
	return w
}

// expect waits for a round, and compares its result lines and the heading of those that it repeats.
func (w *watched) expect(want string) (text string) {
	w.t.Helper()
	for !strings.Contains(text, "Watching") {
		select {
		case more := <-w.output:
			text += more
		case <-time.After(20 * time.Second):
			w.t.Fatalf("no round ended; want %q, and the output so far is:\n%s", want, text)
		}
	}
	lines := regexp.MustCompile(`(?m)^(?:[A-Z]+: .*|Still failing)`).FindAllString(text, -1)
	if got := strings.Join(lines, ", "); got != want {
		w.t.Fatalf("got %q, want %q, in:\n%s", got, want, text)
	}
	return text
}

// put moves a file into place, as editors and linkers do.
func (w *watched) put(name, text string) {
	w.t.Helper()
	path, draft := filepath.Join(w.dir, name), filepath.Join(w.dir, "draft")
	testenv.Check(w.t, os.MkdirAll(filepath.Dir(path), 0o777))
	testenv.Check(w.t, os.WriteFile(draft, []byte(text), 0o777))
	testenv.Check(w.t, os.Rename(draft, path))
}

func (w *watched) remove(name string) {
	w.t.Helper()
	testenv.Check(w.t, os.RemoveAll(filepath.Join(w.dir, name)))
}

func (w *watched) press(key string) {
	w.t.Helper()
	_, err := io.WriteString(w.keys, key+"\n")
	testenv.Check(w.t, err)
}

func TestWatchFollowsTestsAndConfigs(t *testing.T) {
	t.Parallel()
	w := startWatching(t, testenv.WriteFiles(t, t.TempDir(), map[string]string{
		"s/a.test": "RUN: succeed", "s/b.test": "RUN: succeed", "s/mlirtest.toml": "",
	}), "s")
	w.expect("PASS: s/a.test, PASS: s/b.test")
	w.put("s/b.test", "RUN: refuse")
	w.expect("FAIL: s/b.test")
	w.put("s/new/c.test", "RUN: succeed")
	w.expect("PASS: s/new/c.test, Still failing, FAIL: s/b.test")
	w.put("s/new/mlirtest.toml", "unsupported = ")
	if text := w.expect("Still failing, FAIL: s/b.test"); !strings.Contains(text, "mlirtest.toml:1") {
		t.Errorf("the config's error is not in:\n%s", text)
	}
	w.put("s/new/mlirtest.toml", "timeout = 100")
	w.expect("PASS: s/new/c.test, Still failing, FAIL: s/b.test")
	w.remove("s/b.test")
	w.expect("")
	// The reads of a host's own tools cannot be seen, so any input may matter.
	w.put("s/Inputs/data", "")
	w.expect("PASS: s/a.test, PASS: s/new/c.test")
	w.stop()
	if got := <-w.status; got != 130 {
		t.Errorf("exit status %d, want 130", got)
	}
}

func TestWatchTakesKeys(t *testing.T) {
	t.Parallel()
	w := startWatching(t, testenv.WriteFiles(t, t.TempDir(), map[string]string{
		"s/a.test": "RUN: succeed", "s/b.test": "RUN: refuse",
		"s/c.test": "RUN: echo new > %t\nRUN: diff %S/Inputs/golden %t", "s/Inputs/golden": "old\n",
	}), "s")
	w.expect("PASS: s/a.test, FAIL: s/b.test, FAIL: s/c.test")
	w.press("quite a long line\nf")
	w.expect("FAIL: s/b.test, FAIL: s/c.test")
	w.press("a")
	w.expect("PASS: s/a.test, FAIL: s/b.test, FAIL: s/c.test")
	w.press("u")
	w.expect("FAIL: s/b.test, UPDATED: s/c.test, PASS: s/c.test")
	w.press("q")
	if got := <-w.status; got != 1 {
		t.Errorf("exit status %d, want 1", got)
	}
}

func TestWatchFollowsToolThroughCleanBuild(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the tool is a shell script")
	}
	t.Parallel()
	dir := testenv.WriteFiles(t, t.TempDir(), map[string]string{"s/a.test": "RUN: my-opt", "build/bin/my-opt": "#!/bin/sh\n"})
	testenv.Check(t, os.Chmod(filepath.Join(dir, "build/bin/my-opt"), 0o777))
	w := startWatching(t, dir, "--path=build/bin", "s")
	w.expect("PASS: s/a.test")
	w.remove("build")
	w.expect("FAIL: s/a.test")
	w.put("build/bin/my-opt", "#!/bin/sh\n")
	w.expect("PASS: s/a.test")
}

func TestWatchRunsOnlyTheReadersInABuildTree(t *testing.T) {
	if access.CanWatch() != nil || !testenv.HasPython() {
		t.Skip("needs tracing and Python")
	}
	t.Parallel()
	const config = "import lit.formats\nconfig.suffixes = ['.t']\nconfig.test_format = lit.formats.ShTest()\n" +
		"config.test_source_root = os.path.dirname(__file__)\n"
	w := startWatching(t, testenv.WriteFiles(t, t.TempDir(), map[string]string{
		"src/lit.cfg.py": config,
		"build/lit.site.cfg.py": "config.test_exec_root = os.path.dirname(__file__)\n" +
			"lit_config.load_config(config, config.test_exec_root + '/../src/lit.cfg.py')\n",
		"src/a.t": "RUN: grep ok %S/Inputs/x", "src/Inputs/x": "ok",
		"src/b.t": "RUN: echo ok >> %S/Inputs/log && grep ok %S/Inputs/log %S/../elsewhere/y", "elsewhere/y": "ok",
	}), "build")
	w.expect("PASS: src/a.t, PASS: src/b.t")
	w.remove("src/Inputs/x")
	w.expect("FAIL: src/a.t")
	w.put("elsewhere/y", "ok again")
	w.expect("PASS: src/b.t, Still failing, FAIL: src/a.t")
	w.put("src/lit.cfg.py", config+"config.unsupported = True\n")
	w.expect("UNSUPPORTED: src/a.t, UNSUPPORTED: src/b.t")
}
