package bufferize

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// decideWrites lets each operand that op writes stay in place, or gives it a buffer of its own.
func (a *analyser) decideWrites(op *ir.Op, p *plan) {
	for i := range p.operands {
		o := &p.operands[i]
		if !o.access.Writes {
			continue
		}
		if a.mayOverwrite(op, o, nil) && a.separateFromOthers(op, p, o) {
			a.function.noteWrite(o.source.set())
		} else {
			o.actual = a.newTensor(o.source.t)
		}
	}
	if op.Is(tensor.InsertSlice) {
		p.needless = isInItsPlace(op, p)
	}
}

// isInItsPlace reports whether the source of an insertion is the very part that it replaces.
func isInItsPlace(insertion *ir.Op, p *plan) bool {
	return p.operands[0].actual.view.isSliceOf(p.operands[1].actual.view, insertion)
}

// separateFromOthers deals with the other operands of op that may overlap one that it writes. It
// copies those that op only reads, or reports false if it is better to give the written one a buffer.
func (a *analyser) separateFromOthers(op *ir.Op, p *plan, written *operand) bool {
	var readers []*operand
	for i := range p.operands {
		switch other := &p.operands[i]; {
		case other == written || other.actual.set() != written.source.set():
		case other.access.Writes:
			if other.index < written.index {
				return false
			}
		case !other.access.Reads && other.access.Result == nil:
		case other.actual.view == written.source.view && written.access.Order != nil && other.access.Order == written.access.Order:
		case op.Is(tensor.InsertSlice) && isInItsPlace(op, p):
		case !written.access.Reads:
			return false
		default:
			readers = append(readers, other)
		}
	}
	for _, reader := range readers {
		reader.actual = a.newTensor(reader.source.t)
	}
	return true
}

// mayOverwrite reports whether nothing after op needs the memory of an operand. For a branch, edge
// is the one block that counts as coming after it.
func (a *analyser) mayOverwrite(op *ir.Op, o *operand, edge *ir.Block) bool {
	set := o.source.set()
	switch {
	case a.neverInPlace, set.readOnly, set.lentUntil > a.now, set.born < a.parallelStart:
		return false
	case !o.access.Reads && set.born < a.blockStart: // a branch may have passed the buffer on
		return false
	}
	var movable []*tensorInfo
	for i := len(set.reads) - 1; i >= 0; i-- {
		switch r := set.reads[i]; {
		case r.until < a.now || r.tensor.moved:
			last := len(set.reads) - 1
			set.reads[i], set.reads = set.reads[last], set.reads[:last]
		case !a.mayFollow(op, r, edge):
		case edge == nil && a.skips(r, o.source.view):
		case r.tensor.movable:
			movable = append(movable, r.tensor)
		default:
			return false
		}
	}
	// Copying a slice is cheaper than copying all that it is a slice of.
	for _, slice := range movable {
		slice.moved, slice.storage, slice.view = true, &storage{born: a.now}, new(view)
	}
	return true
}

// mayFollow reports whether a read may happen after op has started, with no new definition of its
// tensor in between.
func (a *analyser) mayFollow(op *ir.Op, r read, edge *ir.Block) bool {
	if r.blocks != nil {
		outer := r.tensor.value.Region().Ancestor(op)
		if outer == op && edge != nil {
			return r.blocks[edge]
		}
		return outer != nil && slices.ContainsFunc(outer.Block().Last().Successors(), func(b *ir.Block) bool { return r.blocks[b] })
	}
	reader := r.use.Owner()
	if r.repeated || reader == op {
		return r.repeated
	}
	at := a.spans[reader].start
	for inner := op; ; inner = inner.Parent() {
		if a.blocks[inner.Block()].holds(at) {
			return true
		}
		if parent := inner.Parent(); a.spans[parent].holds(at) {
			// They are in different blocks. Within one region, another record covers that.
			return parent == reader || inner.ParentRegion().Ancestor(reader) == nil && !analysis.IsChoice(parent)
		}
	}
}

// skips reports whether a read is that of the destination of an insertion, and the written view lies
// within the part that this replaces.
func (a *analyser) skips(r read, written *view) bool {
	if r.use == nil || r.repeated || r.use.Index() != 1 {
		return false
	}
	insertion := r.use.Owner()
	if !insertion.Is(tensor.InsertSlice) && !insertion.Is(tensor.ParallelInsertSlice) || !a.selects(insertion) {
		return false
	}
	for part := written; part != nil; part = part.whole {
		if part.isSliceOf(r.tensor.view, insertion) {
			return true
		}
	}
	return false
}
