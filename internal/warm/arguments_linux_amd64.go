package warm

import (
	"encoding/binary"
	"errors"
	"slices"

	"golang.org/x/sys/unix"

	"github.com/mlirtest/mlirtest/internal/ptrace"
)

const (
	maxArguments = 255
	slotSize     = ptrace.PageSize // holds one argument
	listingSize  = 256 << 10
)

// arguments is where a server keeps what differs between its commands.
//
// Constructors are given argc and argv too. So a server starts with a decoy: an unlikely number
// of arguments, each a bad pointer with that same value. A constructor that follows one crashes,
// and one that keeps any of them leaves the number in memory.
//
// Main gets true pointers into an area that cannot be read until there is a command. It holds:
//
//   - a page that ends with testVariable, and which can be read, so that getenv can pass over it
//   - a slot for that variable's value
//   - a slot for each argument but argv[0]
//   - the copies that /proc/self/cmdline and /proc/self/environ show
type arguments struct {
	decoy int
	argv  uint64 // the decoy's array
	area  uint64
	// The addresses of the C library's copies, which it gives to a plugin's constructors, or zero.
	argcCopy, argvCopy uint64
}

// decoys are tried in turn, since a program may hold one of them by chance. Neither is part of
// a pointer or of a text.
var decoys = [...]int{0x1e8f, 0x1d9b}

// slot returns the address of argv[i], or for zero that of the test's name.
func (a *arguments) slot(i int) uint64 { return a.area + ptrace.PageSize + uint64(i)*slotSize }

func (a *arguments) listing() uint64 { return a.slot(maxArguments) }
func (a *arguments) end() uint64     { return a.listing() + listingSize }

// hide sets the decoy and the area up in a process that has not run yet.
func (a *arguments) hide(p *ptrace.Process, c *command) error {
	regs, err := p.Registers()
	if err != nil {
		return err
	}
	size := a.end() - a.area
	if a.area, err = p.Syscall(unix.SYS_MMAP, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS); err != nil {
		return err
	}
	// The stack holds argc, argv, a null pointer and the environment.
	a.argv = regs.Rsp + 8
	memory := p.Memory()
	if err := memory.Write(a.argv+8, slices.Repeat(ptrace.Words(uint64(a.decoy)), a.decoy-1)); err != nil {
		return err
	}
	if c.testIndex >= 0 {
		pair := a.slot(0) - uint64(len(testVariable))
		pointer := a.argv + 8*uint64(a.decoy+1+c.testIndex)
		if err := errors.Join(memory.Write(pair, []byte(testVariable)), memory.Write(pointer, ptrace.Words(pair))); err != nil {
			return err
		}
	}
	return a.protect(p, unix.PROT_NONE)
}

func (a *arguments) protect(p *ptrace.Process, protection uint64) error {
	_, err := p.Syscall(unix.SYS_MPROTECT, a.slot(0), a.end()-a.slot(0), protection)
	return err
}

var errKeepsArguments = errors.New("it reads its arguments before main")

// findCopies looks for the decoy in a piece of a process that has reached main. One copy is the C library's.
func (a *arguments) findCopies(address uint64, data []byte) error {
	for _, wanted := range []struct {
		value []byte
		copy  *uint64
	}{{binary.LittleEndian.AppendUint32(nil, uint32(a.decoy)), &a.argcCopy}, {ptrace.Words(a.argv), &a.argvCopy}} {
		for offset := range alignedMatches(data, wanted.value) {
			found := address + uint64(offset)
			if *wanted.copy != 0 && *wanted.copy != found {
				return errKeepsArguments
			}
			*wanted.copy = found
		}
	}
	return nil
}

// setCount replaces the decoy in a process that is stopped at main.
func (a *arguments) setCount(p *ptrace.Process, argc int) error {
	memory := p.Memory()
	name, err := memory.Word(a.argv)
	if err != nil {
		return err
	}
	pointers := []uint64{name}
	for i := 1; i < argc; i++ {
		pointers = append(pointers, a.slot(i))
	}
	argv := a.argv + 8*uint64(a.decoy-argc) // so that the environment still follows it
	if err := memory.Write(argv, ptrace.Words(pointers...)); err != nil {
		return err
	}
	if a.argcCopy != 0 && a.argvCopy != 0 {
		count := binary.LittleEndian.AppendUint32(nil, uint32(argc))
		if err := errors.Join(memory.Write(a.argcCopy, count), memory.Write(a.argvCopy, ptrace.Words(argv))); err != nil {
			return err
		}
	}
	regs, err := p.Registers()
	if err != nil {
		return err
	}
	regs.Rdi, regs.Rsi = uint64(argc), argv
	return p.SetRegisters(regs)
}

// fill gives a fork its command's arguments.
func (a *arguments) fill(p *ptrace.Process, c *command, layout memoryLayout) error {
	memory := p.Memory()
	for i, text := range slices.Concat([]string{c.testName}, c.argv[1:]) {
		if err := memory.Write(a.slot(i), append([]byte(text), 0)); err != nil {
			return err
		}
	}
	args, env := packed(c.argv), packed(c.attr.Env)
	if err := memory.Write(a.listing(), slices.Concat(args, env)); err != nil {
		return err
	}
	envStart := a.listing() + uint64(len(args))
	const keepExecutable = 0xffffffff << 32 // no auxiliary vector, and -1 for the descriptor
	request := ptrace.Words(append(layout[:], a.listing(), envStart, envStart, envStart+uint64(len(env)), 0, keepExecutable)...)
	address, err := p.Lend(func(uint64) []byte { return request })
	if err != nil {
		return err
	}
	_, err = p.Syscall(unix.SYS_PRCTL, unix.PR_SET_MM, unix.PR_SET_MM_MAP, address, uint64(len(request)))
	return err
}

// packed lays strings out as /proc/self/cmdline shows them.
func packed(texts []string) []byte {
	var data []byte
	for _, text := range texts {
		data = append(append(data, text...), 0)
	}
	return data
}
