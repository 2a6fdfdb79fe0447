package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/term"

	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/harness/tool"
)

// Host is a program that runs tests, with the tools that are built into it. FileCheck, not,
// count and split-file are always among them. The zero Host is ready to use.
type Host struct {
	// Tools are what their bare names mean in every suite, unless --tool says otherwise.
	Tools map[string]tool.Func
	// Compilers stand in for programs that a suite may mean to test. One runs only where its
	// name is pinned, or in a native suite whose PATH has no such program.
	Compilers map[string]tool.Func
	// Main, if set, does what this binary does when it is started under the call's name.
	// It is called for any command that turns out to be this binary, or a link to it.
	Main tool.Func

	Usage   string // what --help prints before the flags
	Version string // what --version prints
}

// Exit statuses.
const (
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130 // as a shell reports Ctrl-C
)

// Test is the command that runs tests, with output made for people.
func (h *Host) Test(ctx context.Context, call *tool.Call) int { return h.command(ctx, call, forPeople) }

// Lit is the same command with lit's output, for the scripts that parse it.
func (h *Host) Lit(ctx context.Context, call *tool.Call) int { return h.command(ctx, call, likeLit) }

// Lint is the command that reports the directives that cannot fail, and runs nothing.
func (h *Host) Lint(ctx context.Context, call *tool.Call) int { return h.command(ctx, call, lintOnly) }

// A mode is one of the commands that share the runner's flags.
type mode int

const (
	forPeople mode = iota
	likeLit
	lintOnly
)

func (h *Host) command(ctx context.Context, call *tool.Call, m mode) int {
	usage, version := h.Usage, h.Version
	if m == likeLit {
		v := report.LitVersion
		usage, version = "usage: lit [-h] [flags] TEST_PATH...\n", fmt.Sprintf("lit %d.%d.%d (%s)", v[0], v[1], v[2], h.Version)
	}
	o, err := parseCommandLine(call)
	switch {
	case err != nil:
		printf(call.Stderr, "%s: error: %v\nRun '%[1]s --help' for usage.\n", call.Name, err)
		return exitUsage
	case o.help && m == lintOnly:
		printf(call.Stdout, "%s", lintUsage)
		return 0
	case o.help:
		printf(call.Stdout, "%s\nFlags:\n%s", usage, defaultOptions().flags(call).ArgparseHelp())
		return 0
	case o.version:
		printf(call.Stdout, "%s\n", version)
		return 0
	case o.incremental:
		printf(call.Stdout, "WARNING: --incremental is deprecated. Failing tests now always run first.\n")
	}
	o.asLit, o.lintOnly = m == likeLit, m == lintOnly
	o.fitConsole(call)

	ctx, stop := Interruptible(ctx)
	defer stop()
	if o.watch {
		return h.watch(ctx, call, o)
	}
	stdout, watched := &checkedWriter{Writer: call.Stdout}, *call
	watched.Stdout = stdout
	status := (&session{call: &watched, options: o}).run(ctx, h)
	if err := stdout.failure.Load(); err != nil {
		printf(call.Stderr, "%s: error: cannot print the results: %v\n", call.Name, *err)
		return cmp.Or(status, exitUsage)
	}
	return status
}

// checkedWriter keeps a write's error for later, so that a run with no console still writes its reports.
type checkedWriter struct {
	io.Writer
	failure atomic.Pointer[error]
}

func (w *checkedWriter) Write(text []byte) (int, error) {
	n, err := w.Writer.Write(text)
	if err != nil {
		w.failure.CompareAndSwap(nil, &err)
	}
	return n, err
}

// Interruptible returns a context that ends when the process is asked to, as by Ctrl-C.
func Interruptible(ctx context.Context) (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(ctx, signals...)
	// A second Ctrl-C ends the process at once. But timeout(1) and CI runners signal both a
	// process and its group, and that echo must not cost the summary.
	const echo = 500 * time.Millisecond
	context.AfterFunc(ctx, func() { time.AfterFunc(echo, stop) })
	return ctx, stop
}

// printf is for the console, where a failure to write leaves nowhere to report it.
func printf(w io.Writer, format string, args ...any) { _, _ = fmt.Fprintf(w, format, args...) }

// fitConsole settles what the flags leave to the kind of output.
func (o *options) fitConsole(call *tool.Call) {
	if file, ok := call.Stdout.(*os.File); ok && call.Getenv("TERM") != "dumb" {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && enableEscapes(file) {
			if o.view.Width = width; width == 0 {
				o.view.Width = 80
			}
		}
	}
	forced := call.Getenv("FORCE_COLOR") != "" && !o.asLit
	o.view.Color = (o.view.Width > 0 || forced) && call.Getenv("NO_COLOR") == ""
	if o.view.Width == 0 || o.asLit {
		return
	}
	if !o.progressChosen {
		o.view.Progress = true
	}
	if !o.resultsChosen && o.view.Progress {
		o.view.Results = max(report.Failed, o.view.Output)
	}
}

// Flags returns the long names of the runner's flags, for completion in a shell.
func Flags() []string { return defaultOptions().flags(&tool.Call{}).LongNames() }

// RunFile runs the test in one file, under its suite's configuration and any of the command
// line's flags that concern a single test, such as --timeout, --tool and -D. It prints nothing,
// and keeps no record. The error is for a file that is no test, not for a test that fails.
func (h *Host) RunFile(ctx context.Context, file string, flags ...string) (result *Result, err error) {
	r, err := h.openQuietly(ctx, file, flags, "")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, r.close()) }()
	if n := len(r.found.Tests); n != 1 {
		return nil, fmt.Errorf("%s holds %d tests, not one", file, n)
	}
	return r.runTest(ctx, r.found.Tests[0]), ctx.Err()
}

// openQuietly discovers tests for a caller in Go. It reads none of lit's or Bazel's variables,
// which are addressed to whatever runs the caller.
func (h *Host) openQuietly(ctx context.Context, path string, flags []string, tempDir string) (*runner, error) {
	var messages strings.Builder
	call := &tool.Call{Name: "mlirtest", Env: os.Environ(), Stdout: &messages, Stderr: &messages}
	o := defaultOptions()
	if err := o.parse(call, o.flags(call), append(flags[:len(flags):len(flags)], "--", filepath.Clean(path))); err != nil {
		return nil, err
	}
	o.tempDir = tempDir
	r, err := h.newRunner(ctx, call, o)
	if err != nil {
		return nil, fmt.Errorf("%s%w", messages.String(), err)
	}
	if len(r.found.Tests) == 0 {
		return nil, errors.Join(fmt.Errorf("%sno tests found in %s", messages.String(), path), r.close())
	}
	return r, nil
}
