package warm_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/internal/access"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/shell"
	"github.com/mlirtest/mlirtest/internal/testenv"
	"github.com/mlirtest/mlirtest/internal/warm"
)

// workshop is a folder of programs that are built from testdata/probe.c.
type workshop string

func (w workshop) path(name string) string { return filepath.Join(string(w), name) }

func (w workshop) link(t *testing.T, name string, flags ...string) {
	t.Helper()
	testenv.Pipe(t, "", "gcc", append([]string{w.path("probe.o"), "-o", w.path(name), "-pthread", "-ldl"}, flags...)...)
}

// run returns the transcript of one test, which has its own name and directory.
func (w workshop) run(ctx context.Context, t *testing.T, pool *warm.Pool, name string, lines ...string) string {
	t.Helper()
	testenv.WriteFiles(t, w.path(name), map[string]string{"data": "data of " + name})
	var commands []script.Command
	for _, line := range lines {
		commands = append(commands, script.Command{Text: line})
	}
	return shell.Run(ctx, commands, shell.Options{
		Dir: w.path(name), TestName: name, Pipefail: true, Start: pool.NewTest(nil).Start,
		Env: []string{"PATH=" + string(w) + ":/bin:/usr/bin", "FILE=" + w.path("settings")},
	}).Transcript(0)
}

// compare runs lines warm and cold, in enough tests that the last is forked past main.
// It returns how the programs were started.
func (w workshop) compare(t *testing.T, lines ...string) []warm.Count {
	t.Helper()
	pool := warm.NewPool()
	defer pool.Close()
	for i := range 4 {
		name := fmt.Sprint("test", i)
		cold := w.run(t.Context(), t, nil, name, lines...)
		if diff := cmp.Diff(cold, w.run(t.Context(), t, pool, name, lines...)); diff != "" {
			t.Fatalf("%s: cold (-) and warm (+) differ:\n%s", name, diff)
		}
		if !strings.HasPrefix(cold, "Exit Code: 0") {
			t.Fatal(cold)
		}
	}
	return pool.Counts()
}

func wantWarm(t *testing.T, counts []warm.Count) {
	t.Helper()
	if len(counts) != 1 || counts[0].Warm == 0 || counts[0].Cold != 0 {
		t.Errorf("got %+v, want only warm starts", counts)
	}
}

func wantCold(t *testing.T, counts []warm.Count, reason string) {
	t.Helper()
	if len(counts) != 1 || counts[0].Warm != 0 || !strings.Contains(counts[0].WhyCold, reason) {
		t.Errorf("got %+v, want only cold starts because %q", counts, reason)
	}
}

func TestWarmStarts(t *testing.T) {
	if err := access.CanWatch(); err != nil {
		t.Skip(err)
	}
	w := workshop(testenv.WriteFiles(t, t.TempDir(), map[string]string{"settings": "old settings"}))
	testenv.Pipe(t, "", "gcc", "-c", "-fPIE", "testdata/probe.c", "-o", w.path("probe.o"))
	w.link(t, "probe-opt")
	for name, test := range map[string]func(*testing.T){
		"like cold": w.testLikeCold, "past main": w.testPastMain, "refusals": w.testRefusals, "kinds": w.testKinds,
		"layouts": w.testLayouts, "changes": w.testChanges, "endings": w.testEndings, "no ptrace": w.testNoPtrace,
	} {
		t.Run(name, test)
	}
}

func (w workshop) testLikeCold(t *testing.T) {
	testenv.Pipe(t, "", "gcc", "-shared", "-fPIC", "-Wl,-z,lazy", "testdata/plugin.c", "-o", w.path("plugin.so"))
	for _, lines := range [][]string{
		{"echo piped | probe-opt show 'two words' '' é", "probe-opt show < data > out 2>&1", "cat out"},
		{"not probe-opt exit 3", "probe-opt exit 0", "not --crash probe-opt abort"},
		{"probe-opt plugin " + w.path("plugin.so")},
		{"env EARLY=file LD_LIBRARY_PATH=/missing: probe-opt show"},
		{"env EARLY=seekable probe-opt show", "env EARLY=seekable probe-opt show 2> errors"},
	} {
		wantWarm(t, w.compare(t, lines...))
	}
}

func (w workshop) testPastMain(t *testing.T) {
	for action := range strings.FieldsSeq("thread cmdline test-name directory relative keep-open input print lock rwlock") {
		wantWarm(t, w.compare(t, "env FIRST="+action+" probe-opt show < data"))
	}
}

func (w workshop) testRefusals(t *testing.T) {
	for action, reason := range map[string]string{
		"thread": "starts a thread", "argument": "reads its arguments", "argc": "reads its arguments",
		"argv": "reads its arguments", "test-name": "reads its arguments", "cmdline": "reads /proc/self/cmdline",
		"directory": "reads its directory", "relative": "reads its directory", "keep-open": "keeps it open",
		"input": "system call", "pid": "system call", "print": "prints", "clock": "reads the clock", "random": "random number",
		"lock": "holds a lock", "rwlock": "holds a lock",
	} {
		t.Run(action, func(t *testing.T) { wantCold(t, w.compare(t, "env EARLY="+action+" probe-opt show < data"), reason) })
	}
	wantCold(t, w.compare(t, "probe-opt exit 0 "+strings.Repeat("x", 5000)), "very long")
	wantCold(t, w.compare(t, "env LD_BIND_NOW=1 probe-opt show"), "the loader")
}

func (w workshop) testKinds(t *testing.T) {
	w.link(t, "static-opt", "-static")
	wantWarm(t, w.compare(t, "static-opt show"))
	wantCold(t, w.compare(t, "env EARLY=argc static-opt show"), "reads its arguments")

	w.link(t, "sanitized-opt", "-Wl,--no-as-needed", "-fsanitize=undefined")
	wantCold(t, w.compare(t, "sanitized-opt exit 0"), "sanitizer")

	testenv.Check(t, os.WriteFile(w.path("script-opt"), []byte("#!/bin/sh\necho $1\n"), 0o777))
	testenv.Check(t, os.Link(w.path("static-opt"), w.path("stranger")))
	if counts := w.compare(t, "script-opt word", "stranger show"); len(counts) != 0 {
		t.Errorf("got %+v, want no attempt at a script or at an unknown program", counts)
	}
}

func (w workshop) testLayouts(t *testing.T) {
	if testenv.ReadFile(t, "/proc/sys/kernel/randomize_va_space") == "0\n" {
		t.Skip("addresses are not random")
	}
	const commands = 10
	pool := warm.NewPool()
	defer pool.Close()
	w.run(t.Context(), t, pool, "layouts", slices.Repeat([]string{"probe-opt address >> addresses"}, commands)...)
	addresses := strings.Fields(testenv.ReadFile(t, w.path("layouts/addresses")))
	slices.Sort(addresses)
	if distinct := slices.Compact(addresses); len(distinct) != commands {
		t.Errorf("%d commands had only the addresses %v", commands, distinct)
	}
}

func (w workshop) testChanges(t *testing.T) {
	testenv.Check(t, os.WriteFile(w.path("changing-opt"), []byte(testenv.ReadFile(t, w.path("probe-opt"))), 0o777))
	pool := warm.NewPool()
	defer pool.Close()
	check := func(want string, lines ...string) {
		t.Helper()
		if got := w.run(t.Context(), t, pool, "changes", lines...); !strings.Contains(got, want) {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
	check("early: old settings", "env EARLY=file changing-opt show")
	wantWarm(t, pool.Counts())
	check("early: new", "echo new > ../settings", "env EARLY=file changing-opt show")
	check("argv[1]=warm", "changing-opt warm")
	check("| rebuilt", "cp /bin/echo ../changing-opt", "changing-opt rebuilt")
}

func (w workshop) testEndings(t *testing.T) {
	pool := warm.NewPool()
	defer pool.Close()
	for _, line := range []string{"probe-opt hang", "env EARLY=spin probe-opt show"} {
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		if got := w.run(ctx, t, pool, "endings", line); !strings.HasPrefix(got, "Exit Code: -9") {
			t.Errorf("%s was not stopped:\n%s", line, got)
		}
		cancel()
	}
	w.run(t.Context(), t, pool, "endings", "probe-opt orphan held")
	held, err := os.Open(w.path("endings/held"))
	testenv.Check(t, err)
	defer held.Close()
	testenv.Check(t, syscall.Flock(int(held.Fd()), syscall.LOCK_EX)) // waits for as long as the orphan lives
}

func (w workshop) testNoPtrace(t *testing.T) {
	self, err := os.Executable()
	testenv.Check(t, err)
	t.Setenv("WORKSHOP_WITHOUT_PTRACE", string(w))
	output := testenv.Pipe(t, "", w.path("probe-opt"), "without-ptrace", self, "-test.v", "-test.run=TestWithoutPtrace")
	if !strings.Contains(output, "--- PASS") {
		t.Error(output)
	}
}

func TestWithoutPtrace(t *testing.T) {
	w := workshop(os.Getenv("WORKSHOP_WITHOUT_PTRACE"))
	if w == "" {
		t.Skip("TestWarmStarts runs this in a process that may not use ptrace")
	}
	wantCold(t, w.compare(t, "probe-opt show"), "ptrace is not allowed")
	if access.CanWatch() == nil {
		t.Error("CanWatch does not notice")
	}
}
