package interp

import "github.com/mlirtest/mlirtest/compiler/ir"

// Address is a pointer's value: an allocation's number above an offset in it. So pointers are
// plain integers, and yet an access through one is checked against its own allocation.
type Address = uint64

const (
	offsetBits = 36
	offsetBias = 1 << (offsetBits - 1) // so that a pointer just before an allocation still names it
	quarantine = 1 << 16               // how many freed allocations keep their numbers, to catch late uses
)

// Lifetime says how an allocation ends.
type Lifetime uint8

// The lifetimes.
const (
	Heap     Lifetime = iota // by Free
	Stack                    // with the enclosing call, or Scoped
	Static                   // never
	ReadOnly                 // never, and it must not be written
)

type memory struct {
	allocations []*allocation // by number, from 1
	freed       []uint64      // the numbers, oldest first
	freedRoom   []uint64      // the array that freed is part of
	stack       []Address
	globals     map[*ir.Op]Address
	watched     []*allocation // see advanceMarks
	spare       []byte        // the bytes of the last large allocation to be freed
	used        int64
	arrays      heldArrays
}

func (m *Machine) exceedMemory() {
	m.Stop(OverLimit, "the program needs more memory than the limit of %d bytes", m.options.MaxMemory)
}

func (m *Machine) reserve(bytes int64) {
	if bytes < 0 {
		m.exceedMemory()
	}
	m.makeRoom(bytes)
	m.used += bytes
}

// overhead is what an allocation costs beyond its bytes, so that empty ones are bounded too.
const overhead = 128

const (
	mostRecycled = 128     // up to this size, a freed allocation keeps its bytes for the next with its number
	leastSpare   = 1 << 20 // from this size, they are kept for the next large one, which need not wait for the collector
)

// Allocate returns the address of size bytes of undef. It is aligned for any type.
func (m *Machine) Allocate(size int64, lifetime Lifetime) Address {
	if size == 0 && lifetime == Stack && len(m.stack) > 0 {
		// As in native code, allocations of nothing do not pile up.
		if top := m.stack[len(m.stack)-1]; len(m.allocations[top>>offsetBits-1].data) == 0 {
			return top
		}
	}
	m.reserve(size)
	m.reserve(overhead)
	m.Charge(1 + size/64)
	var number uint64
	if len(m.freed) > quarantine {
		number, m.freed = m.freed[0], m.freed[1:]
	} else {
		m.allocations = append(m.allocations, &allocation{owner: m})
		number = uint64(len(m.allocations))
	}
	a := m.allocations[number-1]
	if spare := int64(cap(m.spare)); size >= leastSpare {
		if size <= spare && size >= spare-spare/8 {
			a.data = m.spare
		}
		m.spare = nil
	}
	if a.data == nil || size > int64(cap(a.data)) {
		a.data = alignedBytes(int(size))
	} else {
		a.data = a.data[:size]
		clear(a.data)
	}
	a.lifetime, a.freed = lifetime, false
	if size >= leastWatched {
		m.watched = append(m.watched, a)
	}
	address := number<<offsetBits | offsetBias
	if lifetime == Stack {
		m.stack = append(m.stack, address)
	}
	if m.options.ZeroMemory {
		m.Fill(address, Value{}, size)
	}
	return address
}

// Free ends a Heap allocation, given its first address.
func (m *Machine) Free(address Address) {
	switch a, offset := m.locate(address, "free"); {
	case a.lifetime != Heap:
		m.Undefined("free of memory that is not on the heap")
	case offset != 0:
		m.Undefined("free of a pointer %d bytes into its allocation", offset)
	}
	m.release(address)
}

func (m *Machine) release(address Address) {
	a := m.allocations[address>>offsetBits-1]
	m.used -= int64(len(a.data)+len(a.shadow)) + overhead
	var spare []byte
	if cap(a.data) <= mostRecycled {
		spare = a.data[:0]
	} else if len(a.data) >= leastSpare {
		m.spare = a.data
	}
	*a = allocation{data: spare, freed: true, lifetime: a.lifetime, owner: m}
	if len(m.freed) == cap(m.freed) { // its front has moved on, so it slides back
		if 2*len(m.freed) >= len(m.freedRoom) {
			m.freedRoom = make([]uint64, 3*len(m.freed)+16)
		}
		m.freed = append(m.freedRoom[:0], m.freed...)
	}
	m.freed = append(m.freed, address>>offsetBits)
}

// Scoped calls run, and then ends the Stack allocations that it made.
func (m *Machine) Scoped(run func()) {
	mark := m.StackMark()
	run()
	m.Unwind(mark)
}

// StackMark returns how many Stack allocations there are.
func (m *Machine) StackMark() int { return len(m.stack) }

// Unwind ends the Stack allocations that were made since StackMark returned mark.
func (m *Machine) Unwind(mark int) {
	for ; len(m.stack) > max(mark, 0); m.stack = m.stack[:len(m.stack)-1] {
		m.release(m.stack[len(m.stack)-1])
	}
}

// Global returns the address of a global variable. On first use it calls initialize, after which
// the lifetime, Static or ReadOnly, applies.
func (m *Machine) Global(symbol *ir.Op, size int64, lifetime Lifetime, initialize func(Address)) Address {
	address, ok := m.globals[symbol]
	if !ok {
		if m.globals == nil {
			m.globals = map[*ir.Op]Address{}
		}
		address = m.Allocate(size, Static)
		m.globals[symbol] = address
		m.allocations[address>>offsetBits-1].symbol = symbol
		initialize(address)
		m.allocations[address>>offsetBits-1].lifetime = lifetime
		if m.options.Probe.Global != nil && lifetime != ReadOnly {
			m.options.Probe.Global(symbol, address, size)
		}
	}
	return address
}

// FunctionAt returns the function that a value stands for or points to, or nil.
func (m *Machine) FunctionAt(v Value) *ir.Op {
	if function, ok := v.Ref.(*ir.Op); ok {
		return function
	}
	if a, offset := m.wordAt(v.Bits, 0); a != nil && offset == 0 && a.symbol != nil && a.symbol.IsFunction() {
		return a.symbol
	}
	return nil
}

func (m *Machine) locate(address Address, access string) (*allocation, int64) {
	number := address >> offsetBits
	if number-1 >= uint64(len(m.allocations)) {
		m.Undefined("%s through the invalid pointer %#x", access, address)
	}
	a := m.allocations[number-1]
	if a.freed && a.lifetime == Stack {
		m.Undefined("%s of stack memory after its scope ended", access)
	}
	if a.freed {
		m.Undefined("%s after free", access)
	}
	return a, int64(address&(1<<offsetBits-1)) - offsetBias
}

// span checks an access of size bytes, and returns where they are.
func (m *Machine) span(address Address, size int64, write bool) (*allocation, int64) {
	access := "load"
	if write {
		access = "store"
	}
	a, offset := m.locate(address, access)
	if offset < 0 || size < 0 || size > int64(len(a.data))-offset {
		m.Undefined("%s out of bounds: %d bytes at offset %d of an allocation of %d", access, size, offset, len(a.data))
	}
	if write && a.lifetime == ReadOnly {
		m.Undefined("store to constant memory")
	}
	return a, offset
}

// Remaining returns how many bytes there are from an address to the end of its allocation.
func (m *Machine) Remaining(address Address) int64 {
	a, offset := m.span(address, 0, false)
	return int64(len(a.data)) - offset
}

// Copy moves bytes, poison included. The two ranges may overlap.
func (m *Machine) Copy(to, from Address, size int64) {
	if size == 0 {
		return
	}
	source, start := m.span(from, size, false)
	dest, at := m.span(to, size, true)
	m.Charge(size/64 + int64(len(source.boxes)))
	boxes := map[int64]Value{}
	for offset, v := range source.boxes {
		if offset >= start && offset < start+size {
			boxes[offset-start+at] = v
		}
	}
	data, known := source.read(start, size)
	dest.write(at, data, known)
	for offset, v := range boxes {
		dest.box(offset, v)
	}
}

// Fill sets bytes to an i8.
func (m *Machine) Fill(to Address, value Value, size int64) {
	if size == 0 {
		return
	}
	a, at := m.span(to, size, true)
	m.Charge(size / 64)
	if value.Poison {
		a.poison(at, size)
		return
	}
	fillBytes(a.data[at:at+size], byte(value.Bits))
	a.define(at, size)
}
