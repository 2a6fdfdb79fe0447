package ptrace

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Process is a traced child. It is stopped whenever none of its methods is running.
type Process struct {
	Pid int
	// start is the address of the process's first instruction. Since that runs only once, injected
	// system calls borrow the place.
	start   uint64
	patched bool // a system call instruction is there now
	// socket is our end of a pair that carries open files, and theirSocket is the process's end.
	socket, theirSocket int
}

// Start is [syscall.ForkExec], except that the process stops before its first instruction.
// It has one more open file than attr gives it, until it is released.
func Start(path string, argv []string, attr *syscall.ProcAttr) (*Process, error) {
	sockets, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC|unix.SOCK_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer func() { _ = unix.Close(sockets[1]) }()
	traced, sys := *attr, *attr.Sys
	sys.Ptrace = true
	traced.Sys, traced.Files = &sys, append(slices.Clip(attr.Files), uintptr(sockets[1]))
	p := &Process{socket: sockets[0], theirSocket: len(attr.Files)}
	if p.Pid, err = syscall.ForkExec(path, argv, &traced); err != nil {
		p.Close()
		return nil, err
	}
	if err := p.takeControl(); err != nil {
		p.Kill()
		p.Close()
		return nil, err
	}
	return p, nil
}

func (p *Process) takeControl() error {
	if err := p.waitFor(unix.SIGTRAP); err != nil {
		return err
	}
	if err := unix.PtraceSetOptions(p.Pid, unix.PTRACE_O_TRACESYSGOOD|unix.PTRACE_O_EXITKILL); err != nil {
		return err
	}
	regs, err := p.Registers()
	p.start = regs.Rip
	if err == nil && regs.Cs != codeSegment64 {
		return errors.New("it is a 32-bit program")
	}
	return err
}

const codeSegment64 = 0x33

// Close frees what [Start] holds on our side. Forks share that, and are not closed.
func (p *Process) Close() { _ = unix.Close(p.socket) }

// Kill ends a process that has not been released, and reaps it.
func (p *Process) Kill() {
	_ = unix.Kill(p.Pid, unix.SIGKILL) // it may have ended, but it keeps its number until it is reaped
	for {
		var status unix.WaitStatus
		_, err := unix.Wait4(p.Pid, &status, 0, nil)
		if err != unix.EINTR && (err != nil || !status.Stopped()) {
			return
		}
	}
}

// Release lets the process run on as an ordinary child.
func (p *Process) Release() error {
	if _, err := p.Syscall(unix.SYS_CLOSE, uint64(p.theirSocket)); err != nil {
		return err
	}
	return unix.PtraceDetach(p.Pid)
}

// AtSyscall is the signal of a stop at the start or at the end of a system call.
const AtSyscall = unix.SIGTRAP | 0x80

// Resume runs the process until it starts or ends a system call, or is about to get a signal.
// It returns that signal, which the process does not receive.
func (p *Process) Resume() (syscall.Signal, error) {
	if err := unix.PtraceSyscall(p.Pid, 0); err != nil {
		return 0, err
	}
	return p.wait()
}

// ResumeToSyscall is Resume, for a process that has no other reason to stop.
func (p *Process) ResumeToSyscall() error {
	if err := unix.PtraceSyscall(p.Pid, 0); err != nil {
		return err
	}
	return p.waitFor(AtSyscall)
}

// Step runs one instruction.
func (p *Process) Step() error {
	if err := unix.PtraceSingleStep(p.Pid); err != nil {
		return err
	}
	return p.waitFor(unix.SIGTRAP)
}

// wait returns the signal of the next stop. It leaves a process that has ended for Kill to reap.
func (p *Process) wait() (syscall.Signal, error) {
	const trapped = 4 // CLD_TRAPPED
	for {
		var info unix.Siginfo
		err := unix.Waitid(unix.P_PID, p.Pid, &info, unix.WEXITED|unix.WSTOPPED|unix.WNOWAIT, nil)
		switch {
		case err == unix.EINTR:
		case err != nil:
			return 0, err
		case info.Code != trapped:
			return 0, errors.New("it ended")
		default:
			return stopSignal(&info), nil
		}
	}
}

// stopSignal returns si_status, for which unix.Siginfo has no field.
func stopSignal(info *unix.Siginfo) syscall.Signal {
	const offset = 24
	return syscall.Signal(*(*int32)(unsafe.Add(unsafe.Pointer(info), offset)))
}

func (p *Process) waitFor(want syscall.Signal) error {
	got, err := p.wait()
	if err == nil && got != want {
		return fmt.Errorf("it got the signal %q", got)
	}
	return err
}

// Registers are a process's general registers.
type Registers = unix.PtraceRegs

// Registers reads the process's registers.
func (p *Process) Registers() (Registers, error) {
	var regs Registers
	err := unix.PtraceGetRegs(p.Pid, &regs)
	return regs, err
}

// SetRegisters sets the process's registers.
func (p *Process) SetRegisters(regs Registers) error { return unix.PtraceSetRegs(p.Pid, &regs) }

// Patch replaces a few bytes, even of code, and returns a function that puts the old ones back.
func (p *Process) Patch(address uint64, data []byte) (undo func() error, err error) {
	old := make([]byte, len(data))
	if _, err := unix.PtracePeekText(p.Pid, uintptr(address), old); err != nil {
		return nil, err
	}
	_, err = unix.PtracePokeText(p.Pid, uintptr(address), data)
	return func() error {
		_, err := unix.PtracePokeText(p.Pid, uintptr(address), old)
		return err
	}, err
}

// OnOwnThread calls f with the goroutine locked to its thread.
func OnOwnThread(f func()) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	f()
}
