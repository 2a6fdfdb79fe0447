package shell

import (
	"context"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"

	"golang.org/x/sys/windows"

	"github.com/mlirtest/mlirtest/harness/tool"
)

// children starts a test's processes, and holds them and their descendants in job objects.
type children struct {
	start Starter // unused, since a process here is not known by its number
	mu    sync.Mutex
	jobs  []windows.Handle
}

func (c *children) killAll() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, job := range c.jobs {
		_ = windows.TerminateJobObject(job, 1)
		_ = windows.CloseHandle(job)
	}
}

// run runs a program until it and its descendants have closed its output, as lit does. What it
// leaves unread of its input is lost.
func (c *children) run(ctx context.Context, path string, call *tool.Call, _ limits) (int, io.ReadCloser, error) {
	cmd := exec.CommandContext(ctx, path)
	for _, arg := range call.Args {
		cmd.Args = append(cmd.Args, strings.ReplaceAll(arg, "/dev/null", os.DevNull))
	}
	cmd.Dir, cmd.Env = call.Dir, call.Env
	cmd.Stdin, cmd.Stdout, cmd.Stderr = call.Stdin, call.Stdout, call.Stderr
	if err := cmd.Start(); err != nil {
		return 0, nil, err
	}
	if job, err := windows.CreateJobObject(nil, nil); err == nil {
		// This fails if the process has ended already.
		_ = cmd.Process.WithHandle(func(h uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(h)) })
		c.mu.Lock()
		c.jobs = append(c.jobs, job)
		c.mu.Unlock()
		defer context.AfterFunc(ctx, func() { _ = windows.TerminateJobObject(job, 1) })()
	}
	if err := cmd.Wait(); cmd.ProcessState == nil {
		return 0, nil, err
	}
	// An unhandled exception's code has the top bit set, so it comes out negative like a signal.
	return int(int32(cmd.ProcessState.ExitCode())), nil, nil
}
