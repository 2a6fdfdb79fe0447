package worker_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/shell"
	"github.com/mlirtest/mlirtest/internal/worker"
)

var tools = map[string]tool.Func{
	"copy": func(_ context.Context, call *tool.Call) int {
		_, _ = io.Copy(call.Stdout, call.Stdin)
		return 0
	},
	"describe": func(_ context.Context, call *tool.Call) int {
		fmt.Println("stray")
		_, _ = fmt.Fprint(call.Stdout, call.Name, call.Args, call.Env)
		_, _ = fmt.Fprint(call.Stderr, filepath.Base(call.Path("in")), filepath.Base(call.OutputPath("out")))
		return 3
	},
	"pid": func(_ context.Context, call *tool.Call) int {
		_, _ = fmt.Fprint(call.Stdout, os.Getpid())
		return 0
	},
	"stuck": func(_ context.Context, call *tool.Call) int {
		_, _ = fmt.Fprint(call.Stdout, "started")
		time.Sleep(time.Hour)
		return 0
	},
	"die": func(_ context.Context, call *tool.Call) int {
		_, _ = fmt.Fprintln(os.Stderr, call.Args[0])
		os.Exit(0)
		return 0
	},
	"panic": func(context.Context, *tool.Call) int { panic("broken") },
}

func TestMain(m *testing.M) {
	if worker.IsWorker() {
		worker.Serve(func(name string) tool.Func { return tools[name] })
	}
	defer worker.StopIdle()
	m.Run()
}

// run returns a tool's status and all that it printed to the streams that the call leaves unset.
func run(ctx context.Context, name string, call tool.Call) (int, string) {
	var output strings.Builder
	call.Name, call.Stderr = name, &output
	if call.Stdout == nil {
		call.Stdout = &output
	}
	status := worker.Proxy(name, nil)(ctx, &call)
	return status, output.String()
}

func TestCallCrossesWhole(t *testing.T) {
	var seen []string
	status, output := run(t.Context(), "describe", tool.Call{
		Args: []string{"", "a\x00b"}, Env: []string{"A=1"}, Dir: "dir",
		Observe: func(path string, written bool) { seen = append(seen, fmt.Sprint(filepath.ToSlash(path), " ", written)) },
	})
	if diff := cmp.Diff([]any{3, "describe[ a\x00b] [A=1]inout", []string{"dir/in false", "dir/out true"}},
		[]any{status, output, seen}); diff != "" {
		t.Error(diff)
	}
}

func TestInput(t *testing.T) {
	for _, size := range []int{0, 1, 1 << 20, 1<<20 + 100_000} {
		text := strings.Repeat("0123456789", size/10+1)[:size]
		if _, output := run(t.Context(), "copy", tool.Call{Stdin: strings.NewReader(text)}); output != text {
			t.Errorf("%d bytes came back as %d", size, len(output))
		}
	}
	path := filepath.Join(t.TempDir(), "input")
	if err := os.WriteFile(path, []byte("text"), 0o666); err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	for _, want := range []string{"text", ""} {
		if _, output := run(t.Context(), "copy", tool.Call{Stdin: file}); output != want {
			t.Errorf("got %q from the file, want %q", output, want)
		}
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(data []byte) (int, error) { return f(data) }

func TestFailuresEndOnlyTheirCall(t *testing.T) {
	full := writerFunc(func([]byte) (int, error) { return 0, errors.New("disk is full") })
	for _, c := range []struct {
		name   string
		call   tool.Call
		status int
		output string
	}{
		{"panic", tool.Call{}, shell.StatusAborted, "panic: panic: broken"},
		{"absent", tool.Call{}, shell.StatusAborted, "has no such tool"},
		{"die", tool.Call{Args: []string{"last words"}}, shell.StatusAborted, "\nlast words"},
		{"die", tool.Call{Args: []string{"fatal error: out of memory"}}, shell.StatusAborted, "die: error: out of memory\n"},
		{"pid", tool.Call{Stdout: full}, 1, "cannot write its output: Disk is full"},
		{"copy", tool.Call{Stdin: iotest.ErrReader(errors.New("lost"))}, 1, "cannot read its input: Lost"},
	} {
		if status, output := run(t.Context(), c.name, c.call); status != c.status || !strings.Contains(output, c.output) {
			t.Errorf("%s: got %d %q, want %d %q", c.name, status, output, c.status, c.output)
		}
		if status, _ := run(t.Context(), "pid", tool.Call{}); status != 0 {
			t.Errorf("the call after %s ended with %d", c.name, status)
		}
	}
}

func TestToolThatIgnoresItsContextIsKilled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	// What the tool prints arrives while it still runs.
	stop := writerFunc(func(data []byte) (int, error) {
		cancel()
		return len(data), nil
	})
	if status, _ := run(ctx, "stuck", tool.Call{Stdout: stop}); status != shell.StatusKilled {
		t.Errorf("got status %d", status)
	}
}

func BenchmarkCall(b *testing.B) {
	for b.Loop() {
		run(b.Context(), "pid", tool.Call{})
	}
}

func TestOnlyLightCallsStayInThisProcess(t *testing.T) {
	isLight := func(_ *tool.Call, inputSize int) bool { return inputSize < 4 }
	for input, staysHere := range map[string]bool{"abc": true, "abcd": false} {
		var pid strings.Builder
		call := &tool.Call{Stdin: strings.NewReader(input), Stdout: &pid, Stderr: &pid}
		worker.ProxyUnless(isLight, "pid", tools["pid"])(t.Context(), call)
		if got := pid.String() == fmt.Sprint(os.Getpid()); got != staysHere {
			t.Errorf("with the input %q, ran in process %s of %d", input, pid.String(), os.Getpid())
		}
	}
}
