package jit

import (
	"errors"
	"slices"
	"unsafe"
)

// ErrRefused says that the system does not let this process run code of its own making.
var ErrRefused = errors.New("machine code cannot be run here")

// Code is a compiled function. It must stay reachable while any Thread runs it or may return to it.
type Code struct {
	text       []byte
	offsets    []int32 // of the labels
	places     []place
	frameWords int32
}

// Compile returns the machine code of a function. Unless the error is ErrTooLarge or ErrRefused, the
// function is malformed.
func Compile(f *Function) (*Code, error) {
	instructions := slices.Concat(f.code, f.cold)
	where, err := allocate(f, instructions)
	if err != nil {
		return nil, err
	}
	text, offsets, err := assemble(instructions, f.labels, where)
	if err != nil {
		return nil, err
	}
	code := &Code{offsets: offsets, places: where.places, frameWords: where.frameWords}
	code.text, err = install(code, text)
	return code, err
}

// Address returns where a label is.
func (c *Code) Address(l Label) uint64 { return addressOf(c.text) + uint64(c.offsets[l]) }

func addressOf[T any](s []T) uint64 { return uint64(uintptr(unsafe.Pointer(unsafe.SliceData(s)))) }

// Thread is the registers and the stack of code that is not running just now.
type Thread struct {
	ints   [len(intRegisters)]uint64
	floats [len(floatRegisters)]uint64
	pc     uint64
	frame  uint64 // the address of the innermost one
	stack  []uint64
}

// MinStack is the fewest words that a Thread's stack may have.
const MinStack = maxFrameWords

// Start gives the Thread a first frame, at the start of a stack. It must not return from that one.
func (t *Thread) Start(stack []uint64) {
	t.stack, t.frame = stack, addressOf(stack)
	stack[roomWord] = uint64(len(stack))
}

func (t *Thread) words() []uint64 { return t.stack[(t.frame-addressOf(t.stack))/8:] }

// Run goes to a label of the innermost frame's code, and returns the id of the exit that it comes to.
func (t *Thread) Run(c *Code, from Label) int {
	t.pc = c.Address(from)
	return resume(t)
}

// Return ends the innermost frame with some results, and then is like Run.
func (t *Thread) Return(results []uint64) int {
	words := t.words()
	copy(words[firstArgumentWord:], results)
	t.pc = words[returnAddressWord]
	return resume(t)
}

// Get returns the bits of a variable of the innermost frame, whose code is c.
func (t *Thread) Get(c *Code, v Var) uint64 {
	var bits uint64
	p := &c.places[v]
	switch {
	case p.isConst:
		return p.bits
	case p.register == inMemory:
		bits = t.words()[p.home]
	case p.class == Int:
		return t.ints[p.register]
	default:
		bits = t.floats[p.register]
	}
	if p.class == Single {
		return uint64(uint32(bits))
	}
	return bits
}

// Set is the inverse of Get, for a variable that the entry or the exit at hand lets Go set. It reports
// false for a constant that has other bits.
func (t *Thread) Set(c *Code, v Var, bits uint64) bool {
	switch p := &c.places[v]; {
	case p.isConst:
		return p.bits == bits
	case p.register == inMemory:
		t.words()[p.home] = bits
	case p.class == Int:
		t.ints[p.register] = bits
	default:
		t.floats[p.register] = bits
	}
	return true
}

// Split returns the words of the stack that the frames take, and the rest. c is the innermost one's code.
func (t *Thread) Split(c *Code) (used, rest []uint64) {
	end := len(t.stack) - len(t.words()) + int(c.frameWords)
	return t.stack[:end], t.stack[end:]
}

// Integers returns the integer registers.
func (t *Thread) Integers() []uint64 { return t.ints[:] }
