package vector

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

const castFormat = "$source attr-dict `:` type($source) `to` type($result)"

// ShapeCast gives the same elements, in row-major order, in another shape.
var ShapeCast = &ir.OpDef{
	Name:     "vector.shape_cast",
	Operands: []ir.Slot{ir.One("source", anyVector)},
	Results:  []ir.Slot{ir.One("result", anyVector)},
	Traits:   ir.Pure,
	Format:   castFormat,
	Verify:   verifyShapeCast,
	Eval:     interp.Moves(interp.AllOperands, interp.Folded(func(x interp.Step) { x.Out(0, x.Array(0).Reshaped(x.ShapeOf(x.Op.Type())).Value()) })),
	Impls: []any{&Rearrangement{Picker: func(*ir.Op, int, func(ir.Type) []int64) Picker {
		return func(lane int) (operand, from int) { return 0, lane }
	}}},
}

func verifyShapeCast(op *ir.Op) error {
	source, result := op.Operand(0).Type(), op.Type()
	switch {
	case ir.ElemOrSelf(source) != ir.ElemOrSelf(result):
		return op.Errorf("has different source and result element types")
	case laneCount(source) != laneCount(result):
		return op.Errorf("has different number of elements at source (%d) and result (%d)", laneCount(source), laneCount(result))
	case numScalable(source) != numScalable(result):
		return op.Errorf("has different number of scalable dims at source (%d) and result (%d)", numScalable(source), numScalable(result))
	}
	return nil
}

func numScalable(t ir.Type) (n int) {
	for i := range rankOf(t) {
		if DimOf(t, i).Scalable {
			n++
		}
	}
	return n
}

// BitCast reads the bits along the last dimension as elements of another type. The first element
// has the lowest bits.
var BitCast = &ir.OpDef{
	Name:     "vector.bitcast",
	Operands: []ir.Slot{ir.One("source", anyVector)},
	Results:  []ir.Slot{ir.One("result", anyVector)},
	Traits:   ir.Pure,
	Rules: []ir.TypeRule{ir.Holds("all of {source, result} have same rank", func(op *ir.Op) bool {
		return rankOf(op.Operand(0).Type()) == rankOf(op.Type())
	})},
	Format: castFormat,
	Verify: verifyBitCast,
	Eval:   interp.Folded(runBitCast),
	Impls:  []any{&interp.Reader{}},
}

func verifyBitCast(op *ir.Op) error {
	source, result := op.Operand(0).Type(), op.Type()
	for i := range rankOf(source) - 1 {
		if DimOf(source, i).Size != DimOf(result, i).Size {
			return op.Errorf("dimension size mismatch at: %d", i)
		}
	}
	switch {
	case rowBits(op, source) == rowBits(op, result):
		return nil
	case hasDims(source):
		return op.Errorf("source/result bitwidth of the minor 1-D vectors must be equal")
	}
	return op.Errorf("source/result bitwidth of the 0-D vector element types must be equal")
}

func runBitCast(x interp.Step) {
	source, result := x.Array(0), newResult(x, 0)
	from, to := x.Width(x.Op.Operand(0).Type()), x.Width(x.Op.Type())
	if source.Len()*from != result.Len()*to {
		x.Undefined("the source has %d bits and the result %d", source.Len()*from, result.Len()*to)
	}
	for lane := range result.Len() {
		bits, isPoison := num.Zero(to), false
		for filled := 0; filled < to; {
			at := lane*to + filled
			part := source.At(at / from)
			width := min(from-at%from, to-filled)
			bits = bits.Or(part.Int(from).Extract(at%from, width).Resize(to, false).Shl(filled))
			isPoison = isPoison || part.Poison
			filled += width
		}
		if isPoison {
			result.Set(lane, poison)
		} else {
			result.Set(lane, interp.FromBits(bits))
		}
	}
}

// TypeCast views a memref's memory with dimensions moved between the memref and its elements.
var TypeCast = &ir.OpDef{
	Name: "vector.type_cast",
	Operands: []ir.Slot{ir.One("memref", &ir.Constraint{
		Summary: "statically shaped memref of any type values",
		Class:   ir.RankedMemRefClass,
		Match:   func(t ir.Type) bool { return ir.Is[*ir.MemRefType](t) && ir.HasStaticShape(t) },
	})},
	Results: []ir.Slot{ir.One("result", ir.AnyMemRef)},
	Traits:  ir.Pure,
	Format:  "$memref attr-dict `:` type($memref) `to` type($result)",
	Verify:  verifyTypeCast,
	Eval: interp.Do(func(x interp.Step) {
		source, t := x.MemRef(0), memref.TypeOf(x.Op.Result(0))
		x.Out(0, interp.Value{Ref: &interp.MemRef{
			Base: source.Base, Data: source.Data, Sizes: t.Shape(), Strides: ir.RowMajorStrides(t.Shape()), Elem: t.Elem(),
		}})
	}),
}

func verifyTypeCast(op *ir.Op) error {
	source, result := memref.TypeOf(op.Operand(0)), memref.TypeOf(op.Result(0))
	switch {
	case !isRowMajor(source):
		return op.Errorf("expects operand to be a memref with identity layout")
	case !memref.IsIdentity(result):
		return op.Errorf("expects result to be a memref with identity layout")
	case ir.MemorySpace(source) != ir.MemorySpace(result):
		return op.Errorf("expects result in same memory space")
	case ir.ElemOrSelf(source.Elem()) != ir.ElemOrSelf(result.Elem()):
		return op.Errorf("expects result and operand with same underlying scalar type: '%v'", result)
	case !slices.Equal(slices.Concat(source.Shape(), shapeOf(source.Elem())), slices.Concat(result.Shape(), shapeOf(result.Elem()))):
		return op.Errorf("expects concatenated result and operand shapes to be equal: '%v'", result)
	}
	return nil
}

// isRowMajor reports whether a memref of a static shape is laid out as one without a layout is.
func isRowMajor(t *ir.MemRefType) bool {
	strides, offset, ok := t.Strides()
	return memref.IsIdentity(t) || ok && offset == 0 && slices.Equal(strides, ir.RowMajorStrides(t.Shape()))
}
