package tospirv

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// bypassViews makes each load and store through a view name the memory behind it, since
// a pointer carries no offset or strides.
func bypassViews(root *ir.Op) {
	var views []*ir.Op
	root.Walk(func(op *ir.Op) {
		switch op.Def {
		case memref.SubView, memref.Cast:
			if ir.Is[*ir.MemRefType](op.Operand(0).Type()) {
				views = append(views, op)
			}
		case memref.CollapseShape, memref.ExpandShape:
			if n, _ := ir.NumElements(op.Type()); n > 0 && ir.HasStaticShape(op.Type()) && ir.HasStaticShape(op.Operand(0).Type()) {
				views = append(views, op)
			}
		}
	})
	for _, view := range slices.Backward(views) {
		for _, access := range view.Result(0).Users() {
			if !access.Is(memref.Load) && !access.Is(memref.Store) || access.Get("memref") != view.Result(0) {
				continue
			}
			b := ir.Before(access)
			indices := access.Group("indices")
			switch view.Def {
			case memref.SubView:
				access.SetGroup("indices", sourceIndices(b, view, indices)...)
			case memref.CollapseShape, memref.ExpandShape:
				access.SetGroup("indices", reshapeIndices(b, indices, ir.ShapeOf(view.Type()), ir.ShapeOf(view.Operand(0).Type()))...)
			}
			access.SetGroup("memref", view.Operand(0))
		}
		if view.Unused() {
			view.Erase()
		}
	}
}

// sourceIndices builds the position in a subview's source of a position in the subview.
func sourceIndices(b *ir.Builder, subview *ir.Op, indices []*ir.Value) []*ir.Value {
	slice, dropped := shaped.SliceOf(subview), memref.DroppedDims(subview)
	position := arith.AsIndexes(b, slice.Offsets)
	for dim := range position {
		if dim >= len(dropped) || !dropped[dim] {
			position[dim] = b.New(arith.AddI, position[dim], b.New(arith.MulI, indices[0], arith.AsIndex(b, slice.Strides[dim])))
			indices = indices[1:]
		}
	}
	return position
}

// reshapeIndices builds the position in one shape that is as far along, in row-major order, as a
// position in another.
func reshapeIndices(b *ir.Builder, indices []*ir.Value, from, to []int64) []*ir.Value {
	linear := arith.NewIndex(b, 0)
	for dim, index := range indices {
		linear = b.New(arith.AddI, b.New(arith.MulI, linear, arith.NewIndex(b, from[dim])), index)
	}
	position := make([]*ir.Value, len(to))
	for dim, size := range slices.Backward(to) {
		position[dim] = linear
		if dim > 0 {
			divisor := arith.NewIndex(b, size)
			position[dim], linear = b.New(arith.RemUI, linear, divisor), b.New(arith.DivUI, linear, divisor)
		}
	}
	return position
}
