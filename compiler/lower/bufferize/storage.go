package bufferize

import "github.com/mlirtest/mlirtest/compiler/ir"

// A position numbers the start or the end of an operation or a block, in the order of the analysis.
type position int

type span struct{ start, end position }

func (s span) holds(p position) bool { return s.start <= p && p <= s.end }

// tensorInfo is what is known of one tensor value.
type tensorInfo struct {
	value   *ir.Value
	t       ir.Type // the value's own type changes if it becomes a memref
	storage *storage
	view    *view

	undefined bool // it has no elements to keep
	stays     bool // its definition is not bufferized
	movable   bool // it is a slice that is only read, so it could as well be a copy
	moved     bool // it is now such a copy

	buffer *ir.Value // once its definition is rewritten
}

// view stands for one memref: the tensors that have it are versions of the very same elements.
type view struct {
	whole  *view     // what it lies within, if that is known
	slice  *ir.Op    // the tensor.extract_slice that says where, if there is one
	buffer *ir.Value // the first that is built for it
}

// isSliceOf reports whether v is exactly the part of whole that an insertion replaces.
func (v *view) isSliceOf(whole *view, insertion *ir.Op) bool {
	return v.whole == whole && v.slice != nil && sameSlice(v.slice, insertion)
}

// storage is a set of tensors whose buffers may overlap. Sets only grow, by union.
type storage struct {
	joined *storage // the set that it has become part of

	born      position // of its earliest allocation
	readOnly  bool
	lentUntil position // until then a loop has it under other names
	args      []int    // the function's arguments that it includes
	reads     []read   // those that may still be to come
}

// read is a use of a tensor's elements.
type read struct {
	tensor *tensorInfo
	use    *ir.Use  // nil if blocks is set
	until  position // the last at which it may happen
	// repeated says that it is in a loop that the tensor is defined outside of.
	repeated bool
	// blocks, if set, has the blocks of the tensor's region from which reads can be reached.
	blocks map[*ir.Block]bool
}

// set returns the tensor's present set.
func (t *tensorInfo) set() *storage {
	for t.storage.joined != nil {
		t.storage = t.storage.joined
	}
	return t.storage
}

// join makes the sets of two tensors one.
func join(x, y *tensorInfo) {
	large, small := x.set(), y.set()
	if large == small {
		return
	}
	if len(small.reads) > len(large.reads) {
		large, small = small, large
	}
	large.born = min(large.born, small.born)
	large.readOnly = large.readOnly || small.readOnly
	large.lentUntil = max(large.lentUntil, small.lentUntil)
	large.args = append(large.args, small.args...)
	large.reads = append(large.reads, small.reads...)
	*small = storage{joined: large}
}
