package interp

import "github.com/mlirtest/mlirtest/compiler/ir"

// heldArrays bounds the memory of tensors and aggregates. They are values that no operation frees,
// so when they might pass the limit, a census counts those that the running functions still have.
type heldArrays struct {
	counted        int64 // in bytes, at the last census
	fresh          int64 // the bytes made since
	census         uint64
	total, sweptAt int64 // the bytes ever made: now, and when the handles were last swept
}

// bytesPerElement returns what each element of an array takes, given its size if it is packed.
func (m *Machine) bytesPerElement(elem ir.Type, packed int) int64 {
	switch {
	case packed > 0:
		return int64(packed)
	case elem != nil && ir.IsIntOrFloat(elem):
		return valueSize + int64(m.Width(elem)/8)
	}
	return valueSize
}

// hold counts a new array against the limit.
func (m *Machine) hold(bytes int64) {
	if bytes >= leastSpare {
		m.spare = nil
	}
	m.makeRoom(bytes)
	m.arrays.fresh += bytes
	m.arrays.total += bytes
}

// makeRoom stops the run unless that many more bytes fit within the limit.
func (m *Machine) makeRoom(bytes int64) {
	held := &m.arrays
	if bytes <= m.options.MaxMemory-m.used-held.counted-held.fresh {
		return
	}
	held.census++
	held.counted, held.fresh = 0, 0
	for _, f := range m.frames {
		m.count(f.slots)
	}
	m.sweepHandles()
	for i := range m.handles.entries {
		m.count([]Value{m.handles.entries[i].Value})
	}
	if bytes > m.options.MaxMemory-m.used-held.counted {
		m.exceedMemory()
	}
}

// count adds to the census the arrays among some values, and those inside them.
func (m *Machine) count(values []Value) {
	m.Charge(int64(len(values)))
	for i := range values {
		if a, ok := values[i].Ref.(*Array); ok && a.seen != m.arrays.census {
			a.seen = m.arrays.census
			m.arrays.counted += int64(a.length) * m.bytesPerElement(a.elem, a.size*a.parts)
			m.count(a.boxed)
		}
	}
}
