package ir

import (
	"iter"
	"slices"
)

// Region is a list of blocks that an operation holds. The zero Region is empty and detached.
type Region struct {
	parent      *Op
	first, last *Block
	len         int
	indexed     bool     // the blocks' index fields are current
	dom         *domTree // nil until asked for, and after any change to blocks or edges
}

// Parent returns the operation that holds the region. It is nil for a nil or detached region.
func (r *Region) Parent() *Op {
	if r == nil {
		return nil
	}
	return r.parent
}

// ParentRegion returns the region that encloses this one, or nil.
func (r *Region) ParentRegion() *Region {
	if r.parent == nil {
		return nil
	}
	return r.parent.ParentRegion()
}

// Index returns the region's position in its operation.
func (r *Region) Index() int { return slices.Index(r.parent.Regions(), r) }

// Entry returns the first block, or nil.
func (r *Region) Entry() *Block { return r.first }

// Last returns the last block, or nil.
func (r *Region) Last() *Block { return r.last }

// Empty reports whether the region has no blocks.
func (r *Region) Empty() bool { return r.first == nil }

// Len returns how many blocks the region has.
func (r *Region) Len() int { return r.len }

// Blocks yields the blocks in order. The loop's body may erase or move the one that it is given.
func (r *Region) Blocks() iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		for b := r.first; b != nil; {
			next := b.next
			if !yield(b) {
				return
			}
			b = next
		}
	}
}

// Ops yields the operations of each block, without those nested in them.
func (r *Region) Ops() iter.Seq[*Op] {
	return func(yield func(*Op) bool) {
		for b := range r.Blocks() {
			for op := range b.Ops() {
				if !yield(op) {
					return
				}
			}
		}
	}
}

// Contains reports whether other is r or lies within it.
func (r *Region) Contains(other *Region) bool {
	for other != nil && other != r {
		other = other.ParentRegion()
	}
	return other != nil
}

// Ancestor returns the operation directly in this region that is op or holds it, or nil.
func (r *Region) Ancestor(op *Op) *Op {
	for op != nil && op.ParentRegion() != r {
		op = op.Parent()
	}
	return op
}

// AddBlock appends a block with arguments of these types, located at the region's operation.
func (r *Region) AddBlock(types ...Type) *Block {
	var loc Loc
	if r.parent != nil {
		loc = r.parent.Loc
	}
	b := NewBlock()
	for _, t := range types {
		b.AddArg(t, loc)
	}
	r.Insert(b, nil)
	return b
}

// Insert puts a block before another of the region, or last if before is nil. A block that is in
// a region already is moved.
func (r *Region) Insert(b, before *Block) {
	if b == before {
		return
	}
	b.Detach()
	prev := r.last
	if before != nil {
		prev, before.prev = before.prev, b
	} else {
		r.last = b
	}
	if prev != nil {
		prev.next = b
	} else {
		r.first = b
	}
	b.region, b.prev, b.next = r, prev, before
	r.len++
	r.indexed, r.dom = false, nil
}

// Splice moves all of from's blocks into the region, before before or else last.
func (r *Region) Splice(from *Region, before *Block) {
	for b := range from.Blocks() {
		r.Insert(b, before)
	}
}

// Clear erases every block.
func (r *Region) Clear() {
	for b := range r.Blocks() {
		b.DropReferences()
	}
	for b := range r.Blocks() {
		b.Erase()
	}
}

// IsGraph reports whether the region's values may be used before they are defined.
func (r *Region) IsGraph() bool {
	return r.len <= 1 && (r.parent == nil || r.parent.MayHave(GraphRegions))
}

func (r *Region) edgesChanged() {
	if r != nil && r.dom != nil {
		r.dom = nil
	}
}
