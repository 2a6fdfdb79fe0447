package ir

import "iter"

// Walk calls visit on everything within the operation and then on the operation: inner ones
// first, in order. Visit may erase the operation that it is given.
func (op *Op) Walk(visit func(*Op)) {
	for _, r := range op.Regions() {
		r.Walk(visit)
	}
	visit(op)
}

// Walk calls [Op.Walk] on each operation of the region.
func (r *Region) Walk(visit func(*Op)) {
	for b := range r.Blocks() {
		b.Walk(visit)
	}
}

// Walk calls [Op.Walk] on each operation of the block.
func (b *Block) Walk(visit func(*Op)) {
	for op := range b.Ops() {
		op.Walk(visit)
	}
}

// WalkDown calls visit on the operation and, if that returns true, on those within it in the
// same way. Visit may erase the operation that it is given if it returns false.
func (op *Op) WalkDown(visit func(*Op) bool) {
	if visit(op) {
		for _, r := range op.Regions() {
			r.WalkDown(visit)
		}
	}
}

// WalkDown calls [Op.WalkDown] on each operation of the region.
func (r *Region) WalkDown(visit func(*Op) bool) {
	for b := range r.Blocks() {
		for op := range b.Ops() {
			op.WalkDown(visit)
		}
	}
}

// All yields the operation and everything within it, outer ones first.
func (op *Op) All() iter.Seq[*Op] {
	return func(yield func(*Op) bool) { op.all(yield) }
}

// All yields every operation within the region, outer ones first.
func (r *Region) All() iter.Seq[*Op] {
	return func(yield func(*Op) bool) { r.all(yield) }
}

func (op *Op) all(yield func(*Op) bool) bool {
	if !yield(op) {
		return false
	}
	for _, r := range op.Regions() {
		if !r.all(yield) {
			return false
		}
	}
	return true
}

func (r *Region) all(yield func(*Op) bool) bool {
	for b := range r.Blocks() {
		for op := range b.Ops() {
			if !op.all(yield) {
				return false
			}
		}
	}
	return true
}
