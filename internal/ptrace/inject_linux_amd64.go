package ptrace

import (
	"errors"
	"fmt"
	"syscall"

	"golang.org/x/sys/unix"
)

const (
	syscallInstruction = "\x0f\x05"
	noSyscall          = ^uint64(0) // in Orig_rax, it keeps the kernel from making or restarting a call
	maxErrno           = 4095
)

// Call is a system call.
type Call struct {
	Number uint64
	Args   [6]uint64
}

// CallIn returns the system call that a process with these registers has started.
func CallIn(r Registers) Call {
	return Call{r.Orig_rax, [6]uint64{r.Rdi, r.Rsi, r.Rdx, r.R10, r.R8, r.R9}}
}

// Postpone cancels the system call that the process has started. It will start it again when it runs on.
func (p *Process) Postpone() error {
	regs, err := p.Registers()
	if err != nil {
		return err
	}
	regs.Rax, regs.Orig_rax = regs.Orig_rax, noSyscall
	regs.Rip -= uint64(len(syscallInstruction))
	if err := p.SetRegisters(regs); err != nil {
		return err
	}
	if err := p.ResumeToSyscall(); err != nil {
		return err
	}
	return p.SetRegisters(regs)
}

// Syscall has the process make a system call, and leaves its registers as they were.
// The process must not be at the start of a call of its own.
func (p *Process) Syscall(number uint64, args ...uint64) (result uint64, err error) {
	saved, err := p.Registers()
	if err != nil {
		return 0, err
	}
	if p.patched {
		return p.inject(saved, number, args)
	}
	undo, err := p.Patch(p.start, []byte(syscallInstruction))
	if err != nil {
		return 0, err
	}
	result, err = p.inject(saved, number, args)
	if saved.Rip == p.start { // the program still needs its first instruction
		return result, errors.Join(err, undo())
	}
	p.patched = true
	return result, err
}

func (p *Process) inject(saved Registers, number uint64, args []uint64) (uint64, error) {
	var a [6]uint64
	copy(a[:], args)
	regs := saved
	regs.Rip, regs.Rax, regs.Orig_rax = p.start, number, noSyscall
	regs.Rdi, regs.Rsi, regs.Rdx, regs.R10, regs.R8, regs.R9 = a[0], a[1], a[2], a[3], a[4], a[5]
	if err := p.SetRegisters(regs); err != nil {
		return 0, err
	}
	for range 2 { // to the start of the call, and to its end
		if err := p.ResumeToSyscall(); err != nil {
			return 0, err
		}
	}
	regs, err := p.Registers()
	if err != nil {
		return 0, err
	}
	if err := p.SetRegisters(saved); err != nil {
		return 0, err
	}
	if errno := -regs.Rax; errno > 0 && errno <= maxErrno {
		return 0, fmt.Errorf("system call %d: %w", number, syscall.Errno(errno))
	}
	return regs.Rax, nil
}

// Fork copies the process. The copy is our child too, and is stopped at the same place.
// The kernel keeps its thread ID at tidAddress, as it does for the C library's fork.
func (p *Process) Fork(tidAddress uint64) (*Process, error) {
	regs, err := p.Registers()
	if err != nil {
		return nil, err
	}
	const flags = unix.CLONE_PARENT | unix.CLONE_PTRACE | unix.CLONE_CHILD_SETTID | unix.CLONE_CHILD_CLEARTID
	pid, err := p.Syscall(unix.SYS_CLONE, flags|uint64(unix.SIGCHLD), 0, 0, tidAddress)
	if err != nil {
		return nil, err
	}
	child := *p
	child.Pid = int(pid)
	if err = child.waitFor(unix.SIGSTOP); err == nil {
		err = child.SetRegisters(regs)
	}
	if err != nil {
		child.Kill()
		return nil, err
	}
	return &child, nil
}
