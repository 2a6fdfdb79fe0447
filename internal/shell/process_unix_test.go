//go:build unix

package shell_test

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/mlirtest/mlirtest/internal/shell"
)

func TestChildren(t *testing.T) {
	t.Parallel()
	check(t, []outcome{
		{"echo a | tr a b | tr b c | cat", 0, "c\n"},
		{"sh -c 'echo a; echo b >&2' 2>&1 | cat; tr a b", 0, "a\nb\n"},
		{"lines 300000 | tail -n 1", 0, "299999\n"},
		{"lines 300000 | true", 0, "0\n1\n2\n..."},
		{"not sh -c 'kill -TERM $$'", 1, ""},
		{"not --crash sh -c 'kill -TERM $$'", 0, "error: Terminated\n"},
		{"echo -e '#!/bin/sh\\necho $A' > s; chmod +x s; env A=1 ./s; env PATH=. A=2 s", 0, "1\n2\n"},
		{"echo text > s; chmod +x s; ./s || echo excused", 127, "Could not create process..."},
		{"umask 027; ulimit -n 50; ulimit -f 1024; sh -c 'umask; ulimit -n'", 0, "0027\n50\n"},
		{"echo a | copy-by-path /dev/stdin /dev/stdout | tr a b", 0, "b\n"},
		{"ln -s /dev/stdin l; echo a | copy l /dev/stdout", 0, "a\n"},
		{"echo a | (true; tr a b; sh -c 'echo c >&2') |& cat", 0, "b\nc\n"},
		{"sh -c '(sleep 0.5; echo late) & echo early' | cat", 0, "early\nlate\n"},
		{"mkdir d; echo x > d/f; ln -s d l; rm -rf l; cat d/f", 0, "x\n"},
	})
}

func TestEndlessWriterIsStopped(t *testing.T) {
	t.Parallel()
	r := run(t, "yes | head -n 1")
	if stages := r.Lines[0].Pipelines[0].Stages; stages[0].Status != -int(syscall.SIGPIPE) || stages[1].Stdout.String() != "y\n" {
		t.Errorf("got statuses %d and %d", stages[0].Status, stages[1].Status)
	}
}

func TestDescendantsDoNotSurvive(t *testing.T) {
	t.Parallel()
	opts := options(t)
	// The end of the FIFO's input shows that its last writer has died.
	fifo := filepath.Join(opts.Dir, "fifo")
	if err := syscall.Mkfifo(fifo, 0o600); err != nil {
		t.Fatal(err)
	}
	closed := make(chan error)
	go func() {
		f, err := os.Open(fifo)
		if err == nil {
			_, err = io.ReadAll(f)
			_ = f.Close()
		}
		closed <- err
	}()
	r := shell.Run(t.Context(), commands("sh -c 'sleep 600 3>fifo >/dev/null & echo $! | tee pid' | cat\nsh -c 'kill -0 $(cat pid)'"), opts)
	if r.Status != 0 || r.Lines[0].Pipelines[0].Stages[1].Stdout.Len() == 0 {
		t.Error(r.Transcript(0))
	}
	if err := <-closed; err != nil {
		t.Error(err)
	}
}

func TestTimeoutKillsChildren(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if r := shell.Run(ctx, commands("sh -c 'sleep 600; true' | tr a b"), options(t)); !r.Stopped || r.Status != -9 {
		t.Error(r.Transcript(time.Second))
	}
}

func TestOutputThatStaysOpenReachesTheTimeLimit(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	r := shell.Run(ctx, commands("sh -c 'sleep 600 &'"), options(t))
	if text := r.Transcript(time.Second); !r.Stopped || !strings.Contains(text, "kept its output open") {
		t.Error(text)
	}
}

func TestTimeoutWhileOpeningAFIFO(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if r := shell.Run(ctx, commands("mkfifo f; cat < f"), options(t)); !r.Stopped || r.Status == 0 {
		t.Error(r.Transcript(time.Second))
	}
}

func TestExternalShell(t *testing.T) {
	opts := options(t)
	opts.Pipefail = false
	opts.TestName, opts.External = "name", &shell.External{ScriptPath: filepath.Join(opts.Dir, "script")}
	r := shell.Run(t.Context(), commands("A=$LIT_CURRENT_TESTCASE\necho $A; exit 3\necho never"), opts)
	if r.Status != 3 || r.Stdout.String() != "name\n" ||
		!strings.Contains(r.Stderr.String(), "echo $A; exit 3 # RUN: at line 2\n") {
		t.Error(r.Transcript(0))
	}
}

func BenchmarkChild(b *testing.B) { benchmark(b, "true | exit 0") }
