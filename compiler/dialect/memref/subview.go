package memref

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// SubView views part of a memref, and may leave out dimensions of size 1.
var SubView = &ir.OpDef{
	Name:      "memref.subview",
	Operands:  shaped.SliceOperands(ir.One("source", ir.AnyMemRef)),
	Results:   []ir.Slot{ir.One("result", ir.AnyMemRef)},
	Attrs:     shaped.SliceAttrs,
	Traits:    ir.Pure | ir.SizedOperands,
	Format:    "$source `` " + shaped.SliceFormat + " attr-dict `:` type($source) `to` type($result)",
	Syntax:    shaped.SliceSyntax,
	NameValue: ir.NameAll("subview"),
	Verify:    verifySubView,
	Eval:      interp.Prepare(prepareSubView),
	Impls: []any{shaped.SliceInto(0), &shaped.Sized{Sizes: func(op *ir.Op) []ir.Mixed {
		return shaped.WithoutDropped(shaped.SliceOf(op).Sizes, DroppedDims(op))
	}}},
}

// subViewType returns the type of a box within a strided memref, less any dropped dimensions.
func subViewType(source *ir.MemRefType, box shaped.Box, dropped []bool) *ir.MemRefType {
	strides, offset, _ := source.Strides()
	for i, stride := range strides {
		offset = shaped.Add(offset, shaped.Mul(box.Offsets[i], stride))
		strides[i] = shaped.Mul(box.Strides[i], stride)
	}
	if dropped != nil {
		box.Sizes, strides = shaped.WithoutDropped(box.Sizes, dropped), shaped.WithoutDropped(strides, dropped)
	}
	return like(source, box.Sizes, ir.Strided(strides, offset))
}

// NewSubView builds a SubView. Dropped marks the dimensions to leave out, and may be nil.
func NewSubView(b *ir.Builder, source *ir.Value, s shaped.Slice, dropped []bool) *ir.Value {
	s = s.Verifiable(ir.ShapeOf(source.Type()), func(n ir.Mixed) *ir.Value { return arith.AsIndex(b, n) })
	return b.CreateChecked(SubView, s.Spec(subViewType(TypeOf(source), s.Box(), dropped), source)).Result(0)
}

// DroppedDims marks the dimensions of its source that a SubView leaves out.
func DroppedDims(op *ir.Op) []bool {
	box, t := shaped.BoxOf(op), TypeOf(op.Result(0))
	if len(box.Sizes) == t.Rank() {
		return make([]bool, t.Rank())
	}
	source := TypeOf(op.Operand(0))
	full := subViewType(source, box, nil)
	// There may be a choice among dimensions of size 1. The first is MLIR's, which can be misled.
	dropped := droppedBySurplus(box.Sizes, stridesOf(source), stridesOf(t))
	if slices.Equal(shaped.WithoutDropped(box.Sizes, dropped), t.Shape()) && slices.Equal(shaped.WithoutDropped(stridesOf(full), dropped), stridesOf(t)) {
		return dropped
	}
	dropped = droppedInOrder(full, t)
	if dropped == nil {
		dropped, _ = shaped.DroppedDims(box.Sizes, t.Shape(), false)
	}
	return dropped
}

// droppedBySurplus marks each dimension of size 1 whose stride the reduced type has too few of.
func droppedBySurplus(sizes, strides, reduced []int64) []bool {
	surplus := map[int64]int{}
	for _, stride := range strides {
		surplus[stride]++
	}
	for _, stride := range reduced {
		surplus[stride]--
	}
	dropped := make([]bool, len(strides))
	for i, stride := range strides {
		dropped[i] = sizes[i] == 1 && surplus[stride] > 0
		if dropped[i] {
			surplus[stride]--
		}
	}
	return dropped
}

// droppedInOrder keeps the earliest dimensions that have the reduced type's sizes and strides. It
// returns nil unless there are such, and all others have size 1.
func droppedInOrder(full, reduced *ir.MemRefType) []bool {
	dropped, strides, next := make([]bool, full.Rank()), stridesOf(reduced), 0
	for i, stride := range stridesOf(full) {
		if size := full.Shape()[i]; next < len(strides) && size == reduced.Shape()[next] && stride == strides[next] {
			next++
		} else {
			dropped[i] = true
			if size != 1 {
				return nil
			}
		}
	}
	if next < len(strides) {
		return nil
	}
	return dropped
}

// reducesLayout reports whether a type has the offset of full, and its strides less some of dimensions
// of size 1.
func reducesLayout(full, reduced *ir.MemRefType) bool {
	all, want, _ := full.Strides()
	strides, offset, ok := reduced.Strides()
	return ok && offset == want &&
		(droppedInOrder(full, reduced) != nil || slices.Equal(shaped.WithoutDropped(all, droppedBySurplus(full.Shape(), all, strides)), strides))
}

func verifySubView(op *ir.Op) error {
	source, t, box := TypeOf(op.Operand(0)), TypeOf(op.Result(0)), shaped.BoxOf(op)
	if source.Space != t.Space {
		return op.PlainErrorf("different memory spaces specified for base memref type '%v' and subview memref type '%v'", source, t)
	}
	if !IsStrided(source) {
		return op.PlainErrorf("base type '%v' is not strided", source)
	}
	const mismatch = "expected result type to be '%v' or a rank-reduced version. (mismatch of result %s), but got '%v'"
	full := subViewType(source, box, nil)
	switch shaped.RankReduction(full, t) {
	case shaped.RankTooLarge:
		return op.PlainErrorf("expected result rank to be smaller or equal to the source rank, but got '%v'", t)
	case shaped.SizeMismatch:
		return op.PlainErrorf(mismatch, full, "sizes", t)
	case shaped.ElemMismatch:
		return op.PlainErrorf("expected result element type to be '%v', but got '%v'", full.Elem(), t)
	}
	if !reducesLayout(full, t) {
		return op.PlainErrorf(mismatch, full, "layout", t)
	}
	if err := box.CheckWithin(source.Shape()); err != nil {
		return op.PlainErrorf("%v", err)
	}
	return nil
}

func prepareSubView(op *ir.Op) interp.Do {
	dropped := DroppedDims(op)
	return viewOf(func(x interp.Step, r interp.MemRef) *interp.MemRef {
		box := shaped.ReadBox(x)
		if box.Outside(r.Sizes) >= 0 {
			return nil
		}
		for i, stride := range r.Strides {
			r.Offset += box.Offsets[i] * stride
			box.Strides[i] *= stride
		}
		r.Sizes, r.Strides = shaped.WithoutDropped(box.Sizes, dropped), shaped.WithoutDropped(box.Strides, dropped)
		return &r
	})
}

// A subview goes if its type allows it to be nothing but the whole, or if it is all of another.
func foldSubView(op *ir.Op, _ []ir.Attr) ir.Mixed {
	source := op.Operand(0)
	if source.Type() != op.Type() {
		return ir.Mixed{}
	}
	if isFullyStatic(TypeOf(source)) {
		return source.Mixed()
	}
	if inner := source.DefinedBy(SubView); inner != nil {
		s := shaped.SliceOf(op)
		if shaped.All(s.Offsets, 0) && shaped.All(s.Strides, 1) && slices.Equal(s.Sizes, shaped.SliceOf(inner).Sizes) {
			return source.Mixed()
		}
	}
	return ir.Mixed{}
}

// rebuildSubView replaces op by a cast of a subview with a more exact type.
func rebuildSubView(op *ir.Op, r *rewrite.Rewriter, source *ir.Value, s shaped.Slice) bool {
	t := subViewType(TypeOf(source), s.Box(), DroppedDims(op))
	return canCast(t, op.Type()) && replaceByCast(op, r, r.Create(SubView, s.Spec(t, source)).Result(0))
}

// subview with constant operands => cast(subview with them in its type), unless a stride is 0
func subViewOfConstants(op *ir.Op, r *rewrite.Rewriter) bool {
	s, ok := shaped.FoldSlice(op, TypeOf(op.Operand(0)).Shape())
	return ok && !slices.Contains(shaped.Static(s.Strides), 0) && rebuildSubView(op, r, op.Operand(0), s)
}

// subview(cast(m)) => cast(subview(m)), once its constant operands are in its type
func subViewOfCast(op *ir.Op, r *rewrite.Rewriter) bool {
	source := shaped.WeakeningCastSource(op.Operand(0))
	return source != nil && !slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool { return v.Constant() != nil }) &&
		shaped.BoxOf(op).CheckWithin(TypeOf(source).Shape()) == nil && rebuildSubView(op, r, source, shaped.SliceOf(op))
}

// A subview of everything is at most a cast.
func subViewOfWhole(op *ir.Op, r *rewrite.Rewriter) bool {
	source := op.Operand(0)
	return shaped.SliceOf(op).Covers(TypeOf(source).Shape()) && replaceBySource(op, r, source)
}
