package vector

import (
	"slices"
	"strconv"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
)

// Dim is one dimension of a vector. A scalable one has Size times vscale lanes.
type Dim struct {
	Size     int64
	Scalable bool
}

// String returns the dimension as a type writes it.
func (d Dim) String() string {
	if d.Scalable {
		return "[" + strconv.FormatInt(d.Size, 10) + "]"
	}
	return strconv.FormatInt(d.Size, 10)
}

// DimOf returns one dimension of a vector type.
func DimOf(t ir.Type, i int) Dim {
	vector := t.(*ir.VectorType)
	return Dim{vector.Size(i), vector.IsScalable() && vector.Scalable.At(i)}
}

// DimsOf returns the dimensions of a vector type, and none for any other type.
func DimsOf(t ir.Type) []Dim {
	dims := make([]Dim, rankOf(t))
	for i := range dims {
		dims[i] = DimOf(t, i)
	}
	return dims
}

// TypeOf returns the vector type with these dimensions. They and elem must be valid in a vector.
func TypeOf(dims []Dim, elem ir.Type) *ir.VectorType {
	shape, scalable := make([]int64, len(dims)), make([]bool, len(dims))
	for i, d := range dims {
		shape[i], scalable[i] = d.Size, d.Scalable
	}
	return ir.Must(ir.Vector(shape, elem, scalable...))
}

// typeOrScalar is like TypeOf, but gives elem itself if there are no dimensions.
func typeOrScalar(dims []Dim, elem ir.Type) ir.Type {
	if len(dims) == 0 {
		return elem
	}
	return TypeOf(dims, elem)
}

// rankOf returns the rank of a vector type, and 0 for any other type.
func rankOf(t ir.Type) int {
	if vector, ok := t.(*ir.VectorType); ok {
		return vector.Rank()
	}
	return 0
}

// shapeOf returns the shape of a vector type, and nil for any other type.
func shapeOf(t ir.Type) []int64 {
	if vector, ok := t.(*ir.VectorType); ok {
		return vector.Shape()
	}
	return nil
}

// Select returns the entries of a list at the given positions.
func Select[T any, I int | int64](list []T, positions []I) []T {
	selected := make([]T, len(positions))
	for i, at := range positions {
		selected[i] = list[at]
	}
	return selected
}

// laneCount returns how many lanes a vector has if vscale is 1.
func laneCount(t ir.Type) int64 {
	count := int64(1)
	for i := range rankOf(t) {
		count *= DimOf(t, i).Size
	}
	return count
}

func sameShape(a, b ir.Type) bool { return slices.Equal(shapeOf(a), shapeOf(b)) }

func hasDims(t ir.Type) bool { return rankOf(t) > 0 }

func isFixed(t ir.Type) bool { return ir.IsVector(t) && !ir.IsScalable(t) }

func isMask(t ir.Type) bool { return ir.IsVector(t) && ir.ElemOrSelf(t) == ir.Type(ir.I1) }

const (
	anyVectorSummary = "vector of any type values"
	maskSummary      = "vector of 1-bit signless integer values"
)

var (
	anyVector   = &ir.Constraint{Summary: anyVectorSummary, Class: ir.VectorClass, Match: ir.IsVector}
	rankedOne   = &ir.Constraint{Summary: " of ranks 1", Class: ir.VectorClass, Match: func(t ir.Type) bool { return rankOf(t) == 1 }}
	withDims    = &ir.Constraint{Summary: anyVectorSummary, Class: ir.VectorClass, Match: hasDims}
	fixedVector = &ir.Constraint{Summary: "fixed-length " + anyVectorSummary, Class: ir.VectorClass, Match: isFixed}
	anyMask     = &ir.Constraint{Summary: maskSummary, Class: ir.VectorClass, Match: isMask}

	maskWithDims = &ir.Constraint{Summary: maskSummary, Class: ir.VectorClass, Match: func(t ir.Type) bool {
		return isMask(t) && hasDims(t)
	}}
)

// sameElem is the rule that an operand and the result have one element type. What names the two.
func sameElem(what string, operand int) ir.TypeRule {
	return ir.Holds(what+" have same element type", func(op *ir.Op) bool {
		return ir.ElemOrSelf(op.Operand(operand).Type()) == ir.ElemOrSelf(op.Type())
	})
}

// rowBits returns how many bits a scalar has, or a vector along its last dimension if vscale is 1.
func rowBits(op *ir.Op, t ir.Type) int64 {
	elem := t
	if ir.IsVector(t) {
		elem = ir.ElemOrSelf(t)
	}
	switch {
	case ir.IsIndex(elem):
		return int64(layout.IndexWidth(op)) * lastSize(t)
	case ir.IsIntOrFloat(elem):
		return int64(ir.BitWidth(elem)) * lastSize(t)
	}
	return 8 * layout.Of(op).SizeOf(elem) * lastSize(t)
}
