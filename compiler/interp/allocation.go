package interp

import (
	endian "encoding/binary"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// allocation is a block of memory, and which of its bits are defined.
//
// Most programs fill memory from its start, so the bytes before a mark are all defined and need no
// record. From the mark on, shadow has a set bit for each defined bit of data. There, a byte with no
// defined bit is poison if it holds poisonByte, and otherwise undef, like one that was never written.
type allocation struct {
	data     []byte
	mark     int64
	shadow   []byte          // nil until it is needed
	stuck    bool            // the mark has moved back, and stays there so that it cannot go to and fro
	boxes    map[int64]Value // by offset, the stored values that have no bytes, such as memrefs
	symbol   *ir.Op          // the global or the function that it stands for
	owner    *Machine
	lifetime Lifetime
	freed    bool
}

const (
	poisonByte  = 0xFF // in data
	definedByte = 0xFF // in shadow
)

// read returns some bytes, and which of their bits are defined, or nil if all are.
func (a *allocation) read(at, size int64) (data, known []byte) {
	data = a.data[at : at+size]
	if a.isDefined(at, size) {
		return data, nil
	}
	known = make([]byte, size)
	if a.shadow != nil {
		copy(known, a.shadow[at:])
	}
	fillBytes(known[:max(a.mark-at, 0)], definedByte)
	return data, known
}

func (a *allocation) isDefined(at, size int64) bool {
	if at+size <= a.mark {
		return true
	}
	start := max(at, a.mark)
	return a.shadow != nil && definedPrefix(a.shadow[start:at+size]) == at+size-start
}

// definedPrefix returns how many bytes at the start of a shadow are wholly defined.
func definedPrefix(shadow []byte) int64 {
	n := 0
	for n+8 <= len(shadow) && endian.LittleEndian.Uint64(shadow[n:]) == 1<<64-1 {
		n += 8
	}
	for n < len(shadow) && shadow[n] == definedByte {
		n++
	}
	return int64(n)
}

// write is the inverse of read. The bytes may be the allocation's own.
func (a *allocation) write(at int64, data, known []byte) {
	copy(a.data[at:], data)
	if known == nil {
		a.define(at, int64(len(data)))
		return
	}
	a.retreat(at)
	copy(a.shadow[at:], known)
}

// define notes that some bytes are defined.
func (a *allocation) define(at, size int64) {
	switch end := at + size; {
	case end <= a.mark:
	case at <= a.mark && !a.stuck:
		a.mark = end
		if a.shadow != nil {
			a.mark += definedPrefix(a.shadow[end:])
		}
	default:
		a.needShadow()
		fillBytes(a.shadow[at:end], definedByte)
	}
}

// poison makes some bytes poison.
func (a *allocation) poison(at, size int64) {
	a.retreat(at)
	fillBytes(a.data[at:at+size], poisonByte)
	clear(a.shadow[at : at+size])
}

// retreat makes the shadow say all about the bytes from an offset on.
func (a *allocation) retreat(at int64) {
	a.needShadow()
	if at < a.mark {
		fillBytes(a.shadow[at:a.mark], definedByte)
		a.mark, a.stuck = at, true
	}
}

func (a *allocation) needShadow() {
	if a.shadow == nil {
		a.owner.reserve(int64(len(a.data)))
		a.shadow = make([]byte, len(a.data))
	}
}

// leastWatched is the size in bytes from which advanceMarks looks after an allocation.
const leastWatched = 16 << 10

// advanceMarks moves the marks of large allocations past what machine code has defined, which does
// not look ahead in a shadow. One that is wholly defined loses its shadow.
func (m *memory) advanceMarks() {
	m.watched = slices.DeleteFunc(m.watched, func(a *allocation) bool {
		if a.shadow != nil && !a.stuck {
			a.mark += definedPrefix(a.shadow[a.mark:])
		}
		done := a.mark == int64(len(a.data))
		if done {
			m.used -= int64(len(a.shadow))
			a.shadow = nil
		}
		return done || a.stuck
	})
}

func (a *allocation) box(offset int64, v Value) {
	if a.boxes == nil {
		a.boxes = map[int64]Value{}
	}
	a.boxes[offset] = v
}

func fillBytes(data []byte, b byte) {
	if len(data) > 0 {
		data[0] = b
		repeatPrefix(data, 1)
	}
}
