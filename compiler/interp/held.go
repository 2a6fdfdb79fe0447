package interp

import (
	"runtime"
	"slices"
	"weak"
)

// heldArrays bounds the memory of tensors and aggregates. They are values that no operation frees,
// so only the garbage collector knows which of them the program still has.
type heldArrays struct {
	list  []heldArray
	bytes int64
}

type heldArray struct {
	first weak.Pointer[Value]
	bytes int64
}

// leastHeld is the size in bytes below which an array is not worth tracking.
const leastHeld = 8 << 10

// hold counts size bytes for each element against the limit, for as long as the elements live.
func (m *Machine) hold(elems []Value, size int64) {
	held, bytes := &m.arrays, int64(len(elems))*size
	if bytes < leastHeld {
		return
	}
	if held.bytes+bytes > m.options.MaxMemory {
		runtime.GC()
		held.list = slices.DeleteFunc(held.list, func(a heldArray) bool { return a.first.Value() == nil })
		held.bytes = 0
		for _, a := range held.list {
			held.bytes += a.bytes
		}
		if held.bytes+bytes > m.options.MaxMemory {
			m.exceedMemory()
		}
	}
	held.list, held.bytes = append(held.list, heldArray{weak.Make(&elems[0]), bytes}), held.bytes+bytes
}
