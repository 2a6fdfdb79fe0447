package warm

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"github.com/mlirtest/mlirtest/internal/access"
	"github.com/mlirtest/mlirtest/internal/ptrace"
)

// startup runs a process for as long as all its commands would do the same.
type startup struct {
	snapshot
	command  *command
	runStart time.Time

	entry       uint64          // the program's own first instruction, which follows the loader's work
	loader      mapping         // the dynamic loader's code, if there is one
	breakpoint  uint64          // the entry or main, whichever comes next
	clear       func() error    // removes the breakpoint
	restoreLazy func() error    // set while the loader is made to bind every symbol
	restoreWake func() error    // set while pthread_once is kept from making its system call
	seeded      bool            // malloc has had its random number
	open        map[uint64]bool // the descriptors that it has opened
}

// runToMain starts a program with the settings of a command. It gives up if the context ends.
func runToMain(ctx context.Context, c *command, runStart time.Time) (atMain *snapshot, err error) {
	for _, decoy := range decoys {
		if atMain, err = runWithDecoy(ctx, c, runStart, decoy); err != refusal(errKeepsArguments.Error()) {
			break
		}
	}
	return atMain, err
}

func runWithDecoy(ctx context.Context, c *command, runStart time.Time, decoy int) (*snapshot, error) {
	attr := *c.attr
	attr.Env = c.envWith("")
	argv := make([]string, decoy)
	argv[0] = c.argv[0]
	p, err := ptrace.Start(c.path, argv, &attr)
	if errors.Is(err, unix.EPERM) || errors.Is(err, unix.ENOSYS) {
		return nil, refusal("ptrace is not allowed")
	}
	if err != nil {
		return nil, err
	}
	s := &startup{command: c, runStart: runStart, open: map[uint64]bool{}}
	s.process, s.arguments.decoy = p, decoy
	if err := s.attempt(ctx, s.reachMain); err != nil {
		p.Close()
		return nil, err
	}
	return &s.snapshot, nil
}

// runPastMain makes a fork into a snapshot for commands with as many arguments as this one, or returns nil.
// LLVM's tools register their passes, dialects and targets before they look at an argument.
func (s *snapshot) runPastMain(ctx context.Context, fork *ptrace.Process, c *command) *snapshot {
	ctx, cancel := context.WithTimeout(ctx, time.Second) // other commands are waiting
	defer cancel()
	later := &startup{snapshot: *s, command: c, seeded: true}
	later.process, later.pastMain = fork, true
	if later.attempt(ctx, later.reachFirstDifference) != nil {
		return nil
	}
	return &later.snapshot
}

// attempt calls a function that runs the process, and ends the process if that fails or the context ends.
func (s *startup) attempt(ctx context.Context, run func() error) error {
	killed := make(chan struct{})
	spare := context.AfterFunc(ctx, func() {
		_ = unix.Kill(s.process.Pid, unix.SIGKILL)
		close(killed)
	})
	err := run()
	if !spare() {
		<-killed // once the process is reaped, its number could be another's
		err = errRetired
	} else if err != nil {
		err = refusal(err.Error())
	}
	if err != nil {
		s.process.Kill()
	}
	return err
}

// reachedMain is the reason for the stop at main.
const reachedMain = "reaches main"

func (s *startup) reachMain() error {
	if err := s.setTraps(); err != nil {
		return err
	}
	reason, err := s.advance()
	switch {
	case err != nil:
		return err
	case reason != reachedMain:
		return fmt.Errorf("it %s before main", reason)
	case len(s.open) > 0:
		return errors.New("it opens a file before main, and keeps it open")
	}
	// A fork gets its own thread ID where glibc keeps it. Other C libraries do not say where that is.
	if word, err := s.process.Memory().Word(s.tidAddress); err != nil || int(uint32(word)) != s.process.Pid {
		return errors.New("its C library is not glibc")
	}
	return s.freeze()
}

func (s *startup) reachFirstDifference() error {
	if _, err := s.advance(); err != nil {
		return err
	}
	if err := s.removeTraps(s.process); err != nil {
		return err
	}
	return s.freeze()
}

// setTraps makes the process stop when it reads an argument or the clock, or reaches its entry.
func (s *startup) setTraps() error {
	p := s.process
	if err := s.arguments.hide(p, s.command); err != nil {
		return err
	}
	mappings, err := readMappings(p.Pid)
	if err != nil {
		return err
	}
	regs, err := p.Registers()
	if err != nil {
		return err
	}
	if s.entry, err = entryPoint(p.Pid); err != nil {
		return err
	}
	if err := s.addInput(access.Read, s.command.path); err != nil {
		return err
	}
	for _, m := range mappings {
		if m.name == "[vdso]" {
			s.clock = m
		} else if m.holds(regs.Rip) && !m.holds(s.entry) {
			s.loader = m
		}
	}
	if s.loader.name != "" {
		if err := s.addInput(access.Read, s.loader.name); err != nil {
			return err
		}
	}
	if err := s.clock.protect(p, unix.PROT_READ); err != nil {
		return err
	}
	return s.breakAt(s.entry)
}

func (s *startup) breakAt(address uint64) (err error) {
	const trapInstruction = 0xcc
	s.breakpoint = address
	s.clear, err = s.process.Patch(address, []byte{trapInstruction})
	return err
}

// advance runs the process until it is about to do something that depends on the command,
// and says what that is.
func (s *startup) advance() (reason string, err error) {
	for reason == "" && err == nil {
		reason, err = s.nextStop()
	}
	if err == nil && s.restoreWake != nil {
		err = s.restoreWake()
	}
	return reason, err
}

func (s *startup) nextStop() (reason string, err error) {
	p := s.process
	signal, err := p.Resume()
	if err != nil {
		return "", err
	}
	regs, err := p.Registers()
	if err != nil {
		return "", err
	}
	if !s.loader.holds(regs.Rip) && s.restoreLazy != nil {
		if err := s.restoreLazy(); err != nil {
			return "", err
		}
		s.restoreLazy = nil
	}
	switch {
	case signal == ptrace.AtSyscall:
		return s.atSyscall(ptrace.CallIn(regs))
	case signal == unix.SIGTRAP && !s.pastMain && regs.Rip == s.breakpoint+1:
		regs.Rip = s.breakpoint
		if err := errors.Join(s.clear(), p.SetRegisters(regs)); err != nil {
			return "", err
		}
		if s.breakpoint == s.entry {
			return "", s.findMain()
		}
		return reachedMain, nil
	case signal == unix.SIGSEGV && s.clock.holds(regs.Rip):
		return "reads the clock", nil
	case signal == unix.SIGSEGV: // if it is a crash instead, each fork repeats it
		return "reads its arguments", nil
	}
	return "", fmt.Errorf("it got the signal %q as it started", signal)
}

// findMain steps from the entry to the call of __libc_start_main(main, argc, argv), and sets the breakpoint on main.
func (s *startup) findMain() error {
	const maxSteps, maxEntrySize = 32, 64
	for range maxSteps {
		if err := s.process.Step(); err != nil {
			return err
		}
		regs, err := s.process.Registers()
		if err != nil {
			return err
		}
		called := regs.Rip-s.entry > maxEntrySize
		if called && regs.Rsi == uint64(s.arguments.decoy) && regs.Rdx == s.arguments.argv {
			return s.breakAt(regs.Rdi)
		}
	}
	return errors.New("it does not start as a C program does")
}

// freeze readies the stopped process to be forked.
func (s *startup) freeze() error {
	p := s.process
	err := scanWritable(p, func(m mapping, address uint64, data []byte) error {
		if hasLockOf(uint32(p.Pid), data) {
			return errors.New("it holds a lock as it starts")
		}
		if s.pastMain || m.name == "[stack]" {
			return nil
		}
		return s.arguments.findCopies(address, data)
	})
	if err != nil {
		return err
	}
	for fd := range s.streams {
		if _, err := p.Syscall(unix.SYS_CLOSE, uint64(fd)); err != nil {
			return err
		}
	}
	s.layout, err = readLayout(p)
	return err
}

// addInput records a file that the process is about to look for.
func (s *startup) addInput(kind access.Kind, name string) error {
	in := input{kind, name, stampOfInput(access.Within(s.command.dir, name))}
	if in.stamp.Changed >= s.runStart.UnixNano() {
		return fmt.Errorf("%s was written during the run", name)
	}
	if !slices.Contains(s.inputs, in) {
		s.inputs = append(s.inputs, in)
	}
	return nil
}

// entryPoint returns the address of a process's own first instruction.
func entryPoint(pid int) (uint64, error) {
	const entryTag, pairSize = 9, 16 // AT_ENTRY
	vector, err := os.ReadFile(fmt.Sprintf("/proc/%d/auxv", pid))
	if err != nil {
		return 0, err
	}
	for pair := range slices.Chunk(vector, pairSize) {
		if binary.LittleEndian.Uint64(pair) == entryTag {
			return binary.LittleEndian.Uint64(pair[8:]), nil
		}
	}
	return 0, errors.New("it has no entry point")
}
