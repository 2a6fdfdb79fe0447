//go:build unix

package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/mlirtest/mlirtest/harness/tool"
)

// children starts a test's processes, each as the leader of a process group. It avoids os/exec,
// which ties up a thread for each child and may drop output when a descendant holds a pipe.
type children struct {
	start  Starter
	mu     sync.Mutex
	groups []int // those that outlived their leader; a later RUN line may still need them
}

func (c *children) killAll() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, group := range c.groups {
		_ = syscall.Kill(-group, syscall.SIGKILL) // it may be gone
	}
}

// run runs a program to its end. If standard input is a pipe, it also returns what the program
// left unread.
func (c *children) run(ctx context.Context, path string, call *tool.Call, limits limits) (
	status int, unread io.ReadCloser, err error,
) {
	p := plumbing{forkExec: syscall.ForkExec}
	if c.start != nil {
		p.forkExec = func(path string, argv []string, attr *syscall.ProcAttr) (int, error) {
			return c.start(ctx, path, argv, attr)
		}
	}
	defer p.closeOurs()
	pid, err := p.start(path, call, limits)
	if err != nil {
		return 0, nil, err
	}
	cancelKill := context.AfterFunc(ctx, func() { _ = syscall.Kill(-pid, syscall.SIGKILL) })
	if p.feed != nil {
		unread, p.unread = p.unread, nil
		go func(feed *os.File) {
			_, _ = call.Stdin.(*pipe).WriteTo(feed) // fails only once the test has been stopped
			_ = feed.Close()
		}(p.feed)
		p.feed = nil
	}
	status = p.wait(ctx, pid)
	cancelKill()
	// An empty group is forgotten at once, because its number can be reused.
	if syscall.Kill(-pid, 0) == nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.groups = append(c.groups, pid)
	}
	return status, unread, nil
}

// plumbing is the operating system's pipes between a child and its streams.
type plumbing struct {
	forkExec     forkExec
	theirs       []int // the child's ends, to close once it has started
	feed, unread *os.File
	outputs      []childOutput
}

type childOutput struct {
	from *os.File
	to   io.Writer
}

func (p *plumbing) closeOurs() {
	for _, o := range p.outputs {
		_ = o.from.Close()
	}
	_, _ = p.feed.Close(), p.unread.Close() // a nil file only returns an error
}

var nullDevice = sync.OnceValues(func() (*os.File, error) { return os.Open(os.DevNull) })

func (p *plumbing) start(path string, call *tool.Call, limits limits) (pid int, err error) {
	defer func() {
		for _, fd := range p.theirs {
			_ = syscall.Close(fd)
		}
	}()
	fds := make([]uintptr, 3, 4)
	if fds[0], err = p.input(call.Stdin); err != nil {
		return 0, err
	}
	if fds[1], err = p.output(call.Stdout); err != nil {
		return 0, err
	}
	fds[2] = fds[1]
	if call.Stderr != call.Stdout {
		if fds[2], err = p.output(call.Stderr); err != nil {
			return 0, err
		}
	}
	attr := &syscall.ProcAttr{Dir: call.Dir, Env: call.Env, Files: fds, Sys: &syscall.SysProcAttr{Setpgid: true}}
	if limits.any() {
		return limits.start(p.forkExec, path, call.Args, attr)
	}
	return p.forkExec.retrying(path, append([]string{call.Name}, call.Args...), attr)
}

// forkExec is [syscall.ForkExec] or a stand-in for it.
type forkExec func(path string, argv []string, attr *syscall.ProcAttr) (pid int, err error)

func (start forkExec) retrying(path string, argv []string, attr *syscall.ProcAttr) (int, error) {
	// While one test's child is between fork and exec, it holds open the script that another
	// test has just written, and that script cannot be started.
	for delay := time.Millisecond; ; delay *= 2 {
		pid, err := start(path, argv, attr)
		if err == nil {
			return pid, nil
		}
		if err != syscall.ETXTBSY || delay > time.Second {
			if _, dirErr := os.Stat(attr.Dir); attr.Dir != "" && dirErr != nil {
				return 0, dirErr
			}
			return 0, &os.PathError{Op: "exec", Path: path, Err: err}
		}
		time.Sleep(delay)
	}
}

func (p *plumbing) input(r io.Reader) (uintptr, error) {
	switch r := r.(type) {
	case *os.File:
		return r.Fd(), nil
	case nil:
		null, err := nullDevice()
		return null.Fd(), err
	}
	fds, err := openPipe()
	if err != nil {
		return 0, err
	}
	p.unread, p.feed = os.NewFile(uintptr(fds[0]), "stdin"), pollable(fds[1])
	return uintptr(fds[0]), nil
}

func (p *plumbing) output(w io.Writer) (uintptr, error) {
	if f, ok := w.(*os.File); ok {
		return f.Fd(), nil
	}
	fds, err := openPipe()
	if err != nil {
		return 0, err
	}
	p.theirs = append(p.theirs, fds[1])
	p.outputs = append(p.outputs, childOutput{pollable(fds[0]), w})
	return uintptr(fds[1]), nil
}

// pollable returns a file that waits in Go's poller, and so has deadlines and holds no thread.
func pollable(fd int) *os.File {
	_ = syscall.SetNonblock(fd, true) // cannot fail on a pipe
	return os.NewFile(uintptr(fd), "pipe")
}

// wait copies the child's output until it and its descendants have closed that, as lit does, or
// until the context ends. It returns the child's status.
func (p *plumbing) wait(ctx context.Context, pid int) int {
	var awaited, others sync.WaitGroup
	for _, o := range p.outputs {
		group := &awaited
		if _, ok := o.to.(unawaited); ok {
			group = &others
		}
		group.Go(func() {
			o.copy()
			_ = o.from.Close() // a child that still writes gets SIGPIPE
		})
	}
	stopCopying := func() {
		for _, o := range p.outputs {
			_ = o.from.SetReadDeadline(time.Now()) // it may be closed already
		}
	}
	// A descendant that has left the process group outlives the kill.
	defer context.AfterFunc(ctx, stopCopying)()
	awaited.Wait()
	status := reap(pid)
	stopCopying()
	others.Wait()
	if ctx.Err() == nil || status == StatusKilled || len(p.outputs) == 0 {
		return status
	}
	_, _ = fmt.Fprintf(p.outputs[len(p.outputs)-1].to,
		"note: the command exited with status %d, but a process that it started kept its output open\n", status)
	return StatusKilled
}

// copy forwards output until its end, or until the deadline and then all that the pipe holds.
func (o childOutput) copy() {
	if err := copyPooled(o.to, o.from); !errors.Is(err, os.ErrDeadlineExceeded) {
		return
	}
	const mostInPipe = 1 << 20
	if conn, err := o.from.SyscallConn(); err == nil {
		_ = conn.Control(func(fd uintptr) {
			_ = copyPooled(o.to, io.LimitReader(bufferedInPipe(fd), mostInPipe))
		})
	}
}

// bufferedInPipe reads what a non-blocking pipe holds, and ends where it would have to wait.
type bufferedInPipe uintptr

func (fd bufferedInPipe) Read(p []byte) (int, error) {
	if n, _ := syscall.Read(int(fd), p); n > 0 {
		return n, nil
	}
	return 0, io.EOF
}

func reap(pid int) (status int) {
	var ws syscall.WaitStatus
	for {
		switch _, err := syscall.Wait4(pid, &ws, 0, nil); {
		case err == syscall.EINTR:
		case err != nil:
			return StatusKilled // reaped elsewhere, so its status is unknown and must not pass
		case ws.Signaled():
			return -int(ws.Signal())
		default:
			return ws.ExitStatus()
		}
	}
}

// start runs a program through sh, because Go can set no umask or limit between fork and exec.
// The shell waits on descriptor 3 while we set the limit that it cannot express.
func (l limits) start(start forkExec, path string, args []string, attr *syscall.ProcAttr) (int, error) {
	gate, err := openPipe()
	if err != nil {
		return 0, err
	}
	defer func() { _, _ = syscall.Close(gate[0]), syscall.Close(gate[1]) }()
	attr.Files = append(attr.Files, uintptr(gate[0]))
	setup := `(read _ <&3); exec "$0" "$@" 3<&-`
	if l.umask != "" {
		setup = "umask " + l.umask + " || exit; " + setup
	}
	for _, option := range slices.Sorted(maps.Keys(l.rlimits)) {
		setup = "ulimit " + option + " " + l.rlimits[option] + " || exit; " + setup
	}
	if l.fileSize != nil {
		setup = fileSizeCommand(*l.fileSize) + setup
	}
	pid, err := start.retrying("/bin/sh", append([]string{"sh", "-c", setup, path}, args...), attr)
	if err == nil && l.fileSize != nil {
		limitFileSize(pid, *l.fileSize)
	}
	return pid, err
}
