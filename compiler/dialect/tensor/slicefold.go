package tensor

import (
	"cmp"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// sameSlice reports whether two slice operations have the very same offsets, sizes and strides.
func sameSlice(a, b *ir.Op) bool {
	s, t := shaped.SliceOf(a), shaped.SliceOf(b)
	return slices.Equal(s.Offsets, t.Offsets) && slices.Equal(s.Sizes, t.Sizes) && slices.Equal(s.Strides, t.Strides)
}

// isWhole reports whether the part of a slice operation is all of the whole.
func isWhole(op *ir.Op) bool {
	part, whole := sliceEnds(op)
	return part.Type() == whole.Type() && shaped.SliceOf(op).Covers(shapeOf(whole))
}

// lastWritten returns the InsertSlice that defines op's whole if it writes the same part, or nil.
func lastWritten(op *ir.Op) *ir.Op {
	part, whole := sliceEnds(op)
	if insert := whole.DefinedBy(InsertSlice); insert != nil && insert != op && insert.Operand(0).Type() == part.Type() && sameSlice(insert, op) {
		return insert
	}
	return nil
}

func foldExtractSlice(op *ir.Op, known []ir.Attr) ir.Mixed {
	if splat := foldOfSplat(op, known); splat.Ok() {
		return splat
	}
	if isWhole(op) {
		return op.Operand(0).Mixed()
	}
	if insert := lastWritten(op); insert != nil {
		return insert.Operand(0).Mixed()
	}
	return ir.Mixed{}
}

func foldInsertSlice(op *ir.Op, _ []ir.Attr) ir.Mixed {
	source, dest := sliceEnds(op)
	if isWhole(op) {
		return source.Mixed()
	}
	if overwritten := lastWritten(op); overwritten != nil {
		op.SetOperand(1, overwritten.Operand(1))
		return op.Result(0).Mixed()
	}
	if extract := source.DefinedBy(ExtractSlice); extract != nil && extract.Operand(0) == dest && sameSlice(extract, op) ||
		hasZeroSize(op) {
		return dest.Mixed()
	}
	return ir.Mixed{}
}

func hasZeroSize(op *ir.Op) bool {
	return slices.Contains(op.Ints("static_sizes"), 0) ||
		slices.ContainsFunc(op.Group("sizes"), func(size *ir.Value) bool { return shaped.Is(size.Mixed(), 0) })
}

// sliceFor returns the slice of op for a part that has the static sizes of a shape. The shape may
// stop short of the part's rank.
func sliceFor(op *ir.Op, shape []int64) shaped.Slice {
	s := shaped.SliceOf(op)
	for i, dropped := range droppedDims(op) {
		if !dropped && len(shape) > 0 {
			withStatic(s.Sizes[i:], shape[:1])
			shape = shape[1:]
		}
	}
	return s
}

// extract_slice with constant operands => cast(extract_slice with them static)
func extractSliceOfConstants(op *ir.Op, r *rewrite.Rewriter) bool {
	s, ok := shaped.FoldSlice(op, shapeOf(op.Operand(0)))
	return ok && replaceByCast(op, r, NewExtractSlice(r.Builder, op.Operand(0), s, droppedDims(op)))
}

// extract_slice(cast(t)) => extract_slice(t), once its constant operands are static
func extractSliceOfCast(op *ir.Op, r *rewrite.Rewriter) bool {
	source := exactSource(op.Operand(0))
	if source == nil || shaped.HasConstantOperand(op) || shaped.BoxOf(op).CheckWithin(shapeOf(source)) != nil {
		return false
	}
	r.ReplaceOp(op, r.Create(ExtractSlice, shaped.SliceOf(op).Spec(op.Type(), source)))
	return true
}

// reinsert replaces either kind of insertion by one with a slice s, with the source cast to t.
func reinsert(op *ir.Op, r *rewrite.Rewriter, source *ir.Value, t ir.Type, dest *ir.Value, s shaped.Slice) bool {
	if op.Is(InsertSlice) {
		return replaceByCast(op, r, NewInsertSlice(r.Builder, CastTo(r.Builder, source, t), dest, s))
	}
	r.SetBefore(op.Parent()) // which holds nothing but insertions
	source = CastTo(r.Builder, source, t)
	r.SetBefore(op)
	r.Create(ParallelInsertSlice, s.Spec(nil, source, dest))
	r.Erase(op)
	return true
}

// insert_slice(t) with constant operands => insert_slice(cast(t)) with them static
func insertSliceOfConstants(op *ir.Op, r *rewrite.Rewriter) bool {
	s, ok := shaped.FoldSlice(op, shapeOf(op.Operand(1)))
	return ok && reinsert(op, r, op.Operand(0), partType(op.Operand(1), s, droppedDims(op)), op.Operand(1), s)
}

// insertSliceOfConstantSizes does the same for the sizes alone, where no dimension is left out.
func insertSliceOfConstantSizes(op *ir.Op, r *rewrite.Rewriter) bool {
	if !shaped.HasConstantOperand(op) {
		return false
	}
	source, dest := sliceEnds(op)
	s := shaped.SliceOf(op)
	return len(shapeOf(source)) == len(s.Sizes) && shaped.FoldList(s.Sizes, 0) && s.Box().CheckWithin(shapeOf(dest)) == nil &&
		reinsert(op, r, source, withShape(source.Type(), shaped.Static(s.Sizes)), dest, s)
}

// insert_slice(cast(a), cast(b)) => cast(insert_slice(a, b)), once its constant operands are static
func insertSliceOfCasts(op *ir.Op, r *rewrite.Rewriter) bool {
	source, dest := cmp.Or(exactSource(op.Operand(0)), op.Operand(0)), cmp.Or(exactSource(op.Operand(1)), op.Operand(1))
	if source == op.Operand(0) && dest == op.Operand(1) || shaped.HasConstantOperand(op) {
		return false
	}
	if _, ok := shaped.DroppedDims(shaped.BoxOf(op).Sizes, shapeOf(source), true); !ok {
		return false
	}
	// As in MLIR, the source's sizes count only up to its first dynamic one.
	leading := shapeOf(source)
	if i := slices.Index(leading, ir.Dynamic); i >= 0 {
		leading = leading[:i]
	}
	s := sliceFor(op, leading)
	return slices.Equal(shaped.WithoutDropped(shaped.Static(s.Sizes), droppedDims(op)), shapeOf(source)) &&
		s.Box().CheckWithin(shapeOf(dest)) == nil && reinsert(op, r, source, source.Type(), dest, s)
}
