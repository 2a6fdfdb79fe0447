package tensor

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// ExtractSlice copies part of a tensor, and may leave out dimensions of size 1.
var ExtractSlice = &ir.OpDef{
	Name:      "tensor.extract_slice",
	Operands:  shaped.SliceOperands(ir.One("source", ir.AnyRankedTensor)),
	Results:   rankedResult,
	Attrs:     shaped.SliceAttrs,
	Traits:    ir.Pure | ir.SizedOperands,
	Format:    "$source `` " + shaped.SliceFormat + " attr-dict `:` type($source) `to` type($result)",
	Syntax:    shaped.SliceSyntax,
	NameValue: ir.NameAll("extracted_slice"),
	Verify:    verifySlice,
	Impls: []any{shaped.SliceInto(0), &interp.Reader{}, &shaped.Sized{Sizes: func(op *ir.Op) []ir.Mixed {
		return shaped.WithoutDropped(shaped.SliceOf(op).Sizes, droppedDims(op))
	}}},
	Eval: interp.Prepare(prepareExtractSlice),
}

var insertSliceOperands = shaped.SliceOperands(ir.One("source", ir.AnyRankedTensor), ir.One("dest", ir.AnyRankedTensor))

const insertSliceFormat = "$source `into` $dest `` " + shaped.SliceFormat + " attr-dict `:` type($source) `into` type($dest)"

// InsertSlice gives a tensor with one part replaced.
var InsertSlice = &ir.OpDef{
	Name:      "tensor.insert_slice",
	Operands:  insertSliceOperands,
	Results:   rankedResult,
	Attrs:     shaped.SliceAttrs,
	Traits:    ir.Pure | ir.SizedOperands,
	Rules:     []ir.TypeRule{ir.Derived("expected result type to match dest type", "dest", "result", nil)},
	Format:    insertSliceFormat,
	Syntax:    shaped.SliceSyntax,
	NameValue: ir.NameAll("inserted_slice"),
	Verify:    verifySlice,
	Impls: []any{shaped.SliceInto(1), intoDest, updatesDest,
		reifyBy(func(b *ir.Builder, op *ir.Op, dim int) ir.Mixed { return sizeAlong(b, op.Operand(1), dim) })},
	Eval: writeSlice(func(x interp.Step) *interp.Array { return x.Update(1) }),
}

// ParallelInsertSlice replaces one part of a result of the enclosing parallel loop. While it runs,
// the interpreter's state is a func(*ir.Value) *interp.Array that gives the result for a destination.
var ParallelInsertSlice = &ir.OpDef{
	Name:     "tensor.parallel_insert_slice",
	Operands: insertSliceOperands,
	Attrs:    shaped.SliceAttrs,
	Traits:   ir.SizedOperands,
	Format:   insertSliceFormat,
	Syntax:   shaped.SliceSyntax,
	Verify: func(op *ir.Op) error {
		if parent := op.Parent(); parent != nil && parent.Name() != "scf.forall.in_parallel" {
			return op.PlainErrorf("expected InParallelOpInterface parent, got:%s", parent.Name())
		}
		return verifySlice(op)
	},
	Impls: []any{shaped.SliceInto(1)},
	Eval: writeSlice(func(x interp.Step) *interp.Array {
		return x.State().(func(*ir.Value) *interp.Array)(x.Op.Operand(1))
	}),
}

// NewExtractSlice builds an ExtractSlice. Dropped marks the dimensions to leave out, and may be nil.
func NewExtractSlice(b *ir.Builder, source *ir.Value, s shaped.Slice, dropped []bool) *ir.Value {
	s = s.Verifiable(ir.ShapeOf(source.Type()), func(n ir.Mixed) *ir.Value { return arith.AsIndex(b, n) })
	return b.CreateChecked(ExtractSlice, s.Spec(partType(source, s, dropped), source)).Result(0)
}

// partType returns the type of a slice of a tensor. An encoding goes with any dropped dimension.
func partType(whole *ir.Value, s shaped.Slice, dropped []bool) *ir.TensorType {
	if slices.Contains(dropped, true) {
		return unencoded(whole.Type(), shaped.WithoutDropped(shaped.Static(s.Sizes), dropped))
	}
	return withShape(whole.Type(), shaped.Static(s.Sizes))
}

// NewInsertSlice builds an InsertSlice.
func NewInsertSlice(b *ir.Builder, source, dest *ir.Value, s shaped.Slice) *ir.Value {
	s = s.Verifiable(ir.ShapeOf(dest.Type()), func(n ir.Mixed) *ir.Value { return arith.AsIndex(b, n) })
	return b.CreateChecked(InsertSlice, s.Spec(nil, source, dest)).Result(0)
}

// sliceEnds returns the two tensors of any of the three slice operations.
func sliceEnds(op *ir.Op) (part, whole *ir.Value) {
	if op.Name() == "tensor.extract_slice" {
		return op.Result(0), op.Operand(0)
	}
	return op.Operand(0), op.Operand(1)
}

// droppedDims marks the dimensions of the whole that the part of a slice operation leaves out. Where
// there is a choice they are the first.
func droppedDims(op *ir.Op) []bool {
	part, _ := sliceEnds(op)
	sizes, kept := shaped.BoxOf(op).Sizes, shapeOf(part)
	dropped := make([]bool, len(sizes))
	for i, size := range slices.Backward(sizes) {
		dropped[i] = len(kept) == 0 || size == 1 && kept[len(kept)-1] != 1
		if !dropped[i] {
			kept = kept[:len(kept)-1]
		}
	}
	return dropped
}

func verifySlice(op *ir.Op) error {
	part, whole := sliceEnds(op)
	box := shaped.BoxOf(op)
	switch full := withShape(whole.Type(), box.Sizes); shaped.RankReduction(full, typeOf(part)) {
	case shaped.RankTooLarge:
		return op.PlainErrorf("expected rank to be smaller or equal to the other rank. ")
	case shaped.SizeMismatch:
		return op.PlainErrorf("expected type to be '%v' or a rank-reduced version. (size mismatch) ", full)
	case shaped.ElemMismatch:
		return op.PlainErrorf("expected element type to be '%v'", full.Elem())
	}
	if err := box.CheckWithin(shapeOf(whole)); err != nil {
		return op.PlainErrorf("%v", err)
	}
	return nil
}

// stridesIn returns where a box starts in an array, and how far apart its elements are along each dimension.
func stridesIn(a *interp.Array, box shaped.Box) (offset int64, strides []int64) {
	strides = ir.RowMajorStrides(a.Shape)
	for dim := range strides {
		offset += box.Offsets[dim] * strides[dim]
		strides[dim] *= box.Strides[dim]
	}
	return offset, strides
}

func prepareExtractSlice(op *ir.Op) interp.Do {
	dropped := droppedDims(op)
	return func(x interp.Step) {
		source := x.Array(0)
		box := shaped.ReadBoxWithin(x, source.Shape)
		offset, strides := stridesIn(source, box)
		give(x, x.Strided(source, box.Sizes, offset, strides).Reshaped(shaped.WithoutDropped(box.Sizes, dropped)))
	}
}

// writeSlice returns the meaning of an operation that writes operand 0 to its slice of an array.
func writeSlice(target func(x interp.Step) *interp.Array) interp.Prepare {
	return func(op *ir.Op) interp.Do {
		dropped := droppedDims(op)
		return func(x interp.Step) {
			source, whole := x.Array(0), target(x)
			box := shaped.ReadBoxWithin(x, whole.Shape)
			if !slices.Equal(shaped.WithoutDropped(box.Sizes, dropped), source.Shape) {
				x.Undefined("a tensor of shape %v is inserted into a slice of shape %v", source.Shape, box.Sizes)
			}
			offset, strides := stridesIn(whole, box)
			x.SetStrided(whole, offset, strides, source.Reshaped(box.Sizes))
		}
	}
}
