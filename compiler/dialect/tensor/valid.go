package tensor

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// attachValidity says when each operation that could fail on its sizes is known not to, so that it
// may run where it would not have.
func attachValidity(d *ir.Dialect) {
	attach := func(valid func(*ir.Op) bool, defs ...*ir.OpDef) {
		for _, def := range defs {
			d.Implement(def, &analysis.Partial{Valid: valid})
		}
	}
	attach(assertsNothing, Cast, Bitcast)
	attach(func(op *ir.Op) bool { return areSizes(shaped.SizesOf(op.Result(0))) }, Empty, Splat)
	attach(sliceFits, ExtractSlice, InsertSlice)
	attach(reshapeFits, Reshape)
	attach(func(op *ir.Op) bool { return keepsCount(op, knownNumbers(shaped.OutputShape(op))) }, ExpandShape)
	attach(func(op *ir.Op) bool { return follows(op, shaped.GroupsOf(op).Collapse(shapeOf(op.Operand(0)))) }, CollapseShape)
	attach(padFits, Pad)
	attach(concatFits, Concat)
}

// knownNumbers returns the constants in a list, which it changes, with ir.Dynamic for the rest.
func knownNumbers(list []ir.Mixed) []int64 {
	shaped.FoldList(list, shaped.AnyIndex)
	return shaped.Static(list)
}

// areSizes reports whether no entry can be negative.
func areSizes(list []ir.Mixed) bool {
	return !slices.ContainsFunc(list, func(m ir.Mixed) bool {
		if n, ok := m.ConstInt(); ok {
			return n < 0
		}
		of, _ := shaped.DimOf(m.Value)
		return of == nil
	})
}

// follows reports whether op's result type says no more than a shape that the result is known to have.
func follows(op *ir.Op, shape []int64) bool {
	return ir.Rank(op.Type()) < 0 || shaped.HasStaticNumbersOf(shape, ir.ShapeOf(op.Type())) && ir.CompatibleDims(shape, ir.ShapeOf(op.Type()))
}

func assertsNothing(op *ir.Op) bool {
	source := op.Operand(0)
	return ir.Rank(op.Type()) < 0 || typeOf(source) != nil && follows(op, shapeOf(source))
}

func sliceFits(op *ir.Op) bool {
	part, whole := sliceEnds(op)
	s := shaped.SliceOf(op)
	box := shaped.Box{Offsets: knownNumbers(s.Offsets), Sizes: knownNumbers(s.Sizes), Strides: knownNumbers(s.Strides)}
	return !slices.Contains(slices.Concat(box.Offsets, box.Sizes, box.Strides, shapeOf(whole)), ir.Dynamic) &&
		box.Outside(shapeOf(whole)) < 0 && (op.Is(ExtractSlice) || ir.HasStaticShape(part.Type()))
}

// keepsCount reports whether a shape is known to hold the elements of operand 0, and to suit the result.
func keepsCount(op *ir.Op, shape []int64) bool {
	source := op.Operand(0)
	return ir.HasStaticShape(source.Type()) && !slices.ContainsFunc(shape, isNegative) &&
		shaped.Product(shape) == shaped.Product(shapeOf(source)) && follows(op, shape)
}

func reshapeFits(op *ir.Op) bool {
	list, ok := op.Operand(1).Constant().(*ir.DenseAttr)
	if !ok || ir.Rank(op.Type()) < 0 {
		return false
	}
	shape := make([]int64, ir.Rank(op.Type()))
	for i := range shape {
		shape[i], _ = ir.IntValue(list.At(i))
	}
	return keepsCount(op, shape)
}

func padFits(op *ir.Op) bool {
	p, source := paddingOf(op), op.Operand(0)
	return areSizes(p.Low) && areSizes(p.High) && ir.ElemOrSelf(source.Type()) == ir.ElemOrSelf(op.Type()) &&
		follows(op, paddedShape(shapeOf(source), knownNumbers(p.Low), knownNumbers(p.High)))
}

func concatFits(op *ir.Op) bool {
	for _, shape := range shapesOf(op.Operands()) {
		for i, size := range shape {
			if size == ir.Dynamic && int64(i) != op.Int("dim") {
				return false
			}
		}
	}
	return follows(op, inferredShape(op))
}
