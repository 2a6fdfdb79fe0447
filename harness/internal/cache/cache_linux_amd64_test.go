package cache_test

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/mlirtest/mlirtest/harness/internal/cache"
	"github.com/mlirtest/mlirtest/internal/access"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/shell"
	"github.com/mlirtest/mlirtest/internal/testenv"
	"github.com/mlirtest/mlirtest/internal/warm"
)

func open(t *testing.T, dir string, limit int64) *cache.Cache {
	t.Helper()
	c, err := cache.Open(dir, limit)
	testenv.Check(t, err)
	return c
}

// TestInputs records a shell command, runs another, and asks why the pass no longer holds.
func TestInputs(t *testing.T) {
	if err := access.CanWatch(); err != nil {
		t.Skip(err)
	}
	for _, c := range []struct{ name, test, change, want string }{
		{"nothing", "cat a; ls dir", "touch a dir; echo > b", ""},
		{"same size", "cat a", "echo x > a", "/a changed"},
		{"size alone", "test -s a", ": > a", "/a changed"},
		{"permissions", "test -r a", "chmod +x a", "/a changed"},
		{"link", "cat link", "cp a b; ln -sf b link", "/link changed"},
		{"target", "cat link", "echo x > a", "/link changed"},
		{"dot dot", "cat deep/../c", "echo x > dir/c", "c changed"},
		{"library", "env LD_LIBRARY_PATH=$PWD/dir true", "echo > dir/libc.so.6", "libc.so.6 has appeared"},
		{"interpreter", "./script", "echo >> shell", "/shell changed"},
		{"own output", "echo > out; cat out", "rm out", ""},
		{"own folder", "mkdir tmp.dir; echo > tmp.dir/x; ls tmp.dir; mv tmp.dir tmp.2", "rm -r tmp.2", ""},
		{"read, then written", "cat a; echo x > a", "", "/a changed"},
		{"appended", "echo >> tmp.log", "", "/tmp.log has appeared"},
		{"looked for by another", "env test ! -e tmp.mark; echo > tmp.mark", "", "/tmp.mark has appeared"},
		{"failed write", "rmdir dir; cat dir/c", "echo x > dir/c", "/dir/c changed"},
		{"no folder to write in", "(echo > new/x); true", "mkdir new", "/new has appeared"},
		{"own link to nothing", "ln -s later tmp.link; cat tmp.link; true", "echo > later", "/later has appeared"},
		{"moved folder", "mv dir other", "", "it moved the folder"},
		{"through proc", "cat /proc/self/cwd/a", "", "it reached a file through /proc/self/cwd/a"},
		{"odd name", `cat $(printf '\377'); true`, "", "cannot be recorded"},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := testenv.WriteFiles(t, t.TempDir(), map[string]string{"a": "a\n", "dir/c": "c\n", "dir/sub/d": ""})
			sh := func(command string, observer access.Observer) {
				var cold *warm.Pool
				result := shell.Run(t.Context(), []script.Command{{Text: `/bin/sh -c 'eval "$COMMAND"'`}}, shell.Options{
					Dir: dir, Env: []string{"PATH=/bin:/usr/bin", "COMMAND=" + command}, Start: cold.NewTest(observer).Start,
				})
				if result.Status != 0 {
					t.Fatal(result.Transcript(0))
				}
			}
			testenv.Check(t, os.Symlink("a", filepath.Join(dir, "link")))
			testenv.Check(t, os.Symlink("dir/sub", filepath.Join(dir, "deep")))
			if c.name == "interpreter" {
				sh(`cp /bin/sh shell; echo "#!$PWD/shell" > script; chmod +x script`, nil)
			}

			store := open(t, t.TempDir(), 1<<20)
			test := &cache.Test{ID: c.name, Temp: filepath.Join(dir, "tmp.")}
			recorder := store.NewRecorder(test)
			sh(c.test, recorder)
			got := store.Store(recorder, cache.Pass{})
			if got == "" {
				sh(c.change, nil)
				_, got = store.Lookup(test)
			}
			if !strings.Contains(got, c.want) || c.want == "" && got != "" {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestSocket(t *testing.T) {
	if err := access.CanWatch(); err != nil {
		t.Skip(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testenv.Check(t, err)
	defer listener.Close()
	c := open(t, t.TempDir(), 1<<20)
	recorder := c.NewRecorder(&cache.Test{Temp: "/none"})
	var cold *warm.Pool
	command := fmt.Sprintf("%s -c ': > /dev/tcp/127.0.0.1/%d'", testenv.Need(t, "bash"), listener.Addr().(*net.TCPAddr).Port)
	shell.Run(t.Context(), []script.Command{{Text: command}}, shell.Options{Dir: t.TempDir(), Start: cold.NewTest(recorder).Start})
	if got := c.Store(recorder, cache.Pass{}); got != "it used a socket" {
		t.Errorf("got %q", got)
	}
}

func TestEditedWhileRunning(t *testing.T) {
	dir := testenv.WriteFiles(t, t.TempDir(), map[string]string{"input": "old"})
	c := open(t, dir, 1<<20)
	recorder := c.NewRecorder(&cache.Test{})
	recorder.Observe(access.Access{Kind: access.Read, Path: filepath.Join(dir, "input")})
	testenv.WriteFiles(t, dir, map[string]string{"input": "newer"})
	if got := c.Store(recorder, cache.Pass{}); !strings.HasSuffix(got, "input changed while it ran") {
		t.Errorf("got %q", got)
	}
}

// TestSharedFolder has several caches write the same entries at once, and trim them to a limit.
func TestSharedFolder(t *testing.T) {
	const limit = 10_000
	dir := testenv.WriteFiles(t, t.TempDir(), map[string]string{"users-file": strings.Repeat("x", 2*limit)})
	pass := cache.Pass{Warnings: []string{strings.Repeat("w", 1000)}}
	var runs sync.WaitGroup
	for range 3 {
		c := open(t, dir, limit)
		runs.Go(func() {
			for i := range 20 {
				test := &cache.Test{ID: fmt.Sprint(i)}
				if why := c.Store(c.NewRecorder(test), pass); why != "" {
					t.Error(why)
				}
				if got, _ := c.Lookup(test); got != nil && got.Warnings[0] != pass.Warnings[0] {
					t.Errorf("got %v", got)
				}
			}
		})
		t.Cleanup(func() { testenv.Check(t, c.Close()) })
	}
	runs.Wait()
	last := open(t, dir, limit)
	last.Store(last.NewRecorder(&cache.Test{ID: "last"}), pass)
	testenv.Check(t, last.Close())
	entries, err := filepath.Glob(filepath.Join(dir, "*", "*"))
	testenv.Check(t, err)
	if len(entries) < 5 || len(entries) > 10 {
		t.Errorf("%d entries of a kilobyte are left", len(entries))
	}
	testenv.ReadFile(t, filepath.Join(dir, "users-file"))
}
