package interp

// handles keeps alive the values that machine code holds by a number. Nothing releases one: from time
// to time, those that no word of a running frame looks like are let go.
type handles struct {
	entries []handle
	free    []int
	added   int // since the last sweep
	kept    int // by the last sweep
}

type handle struct {
	Value
	used, marked bool
	permanent    bool // a constant of some code
}

// A handle is a position in entries, with high bits that few other words have.
const (
	handleTag       = 0x7FF4_A5C3 << 32
	handleIndexMask = 1<<32 - 1
)

func (h *handles) add(v Value) uint64 {
	h.added++
	i := len(h.entries)
	if n := len(h.free); n > 0 {
		i, h.free = h.free[n-1], h.free[:n-1]
	} else {
		h.entries = append(h.entries, handle{})
	}
	h.entries[i] = handle{Value: v, used: true}
	return handleTag | uint64(i)
}

func (h *handles) value(word uint64) Value {
	if word&^handleIndexMask != handleTag { // the value was dropped, or never set
		return Value{Poison: true}
	}
	return h.entries[word&handleIndexMask].Value
}

func (h *handles) mark(words []uint64) {
	for _, word := range words {
		if i := word ^ handleTag; i < uint64(len(h.entries)) {
			h.entries[i].marked = true
		}
	}
}

// sweepHandles lets go of the values that the running machine code no longer holds.
func (m *Machine) sweepHandles() {
	h := &m.handles
	h.added, h.kept = 0, 0
	for _, r := range m.runs {
		used, _ := r.thread.Split(r.native.compiledCode)
		h.mark(used)
		h.mark(r.thread.Integers())
		h.kept += len(used) / 16 // so that deep frames are not read too often
	}
	for i := range h.entries {
		e := &h.entries[i]
		if e.used && !e.marked && !e.permanent {
			*e, h.free = handle{}, append(h.free, i)
		}
		e.marked = false
	}
	h.kept += len(h.entries) - len(h.free)
	m.arrays.sweptAt = m.arrays.total
}

// sweepHandlesIfDue sweeps once enough has been added, or enough memory may hang on it, to pay for that.
func (m *Machine) sweepHandlesIfDue() {
	const leastCount, leastBytes = 256, 1 << 20
	if h := &m.handles; h.added > max(leastCount, h.kept) || h.added > 0 && m.arrays.total-m.arrays.sweptAt > leastBytes {
		m.sweepHandles()
	}
}
