package memref

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// The constraints on the dialect's operands and attributes.
var (
	stridedMemRef = rankedMemRef("strided memref of any type values", IsStrided)
	vectorMemRef  = rankedMemRef("1D memref of any type values", func(t *ir.MemRefType) bool { return t.Rank() == 1 })

	indices   = ir.Many("indices", ir.OnlyIndex)
	alignment = ir.Optional("alignment", ir.I64Kind.Where("whose value is positive and whose value is a power of two > 0",
		func(a ir.Attr) bool { return isPowerOfTwo(a.(*ir.IntAttr).Int64()) }))
)

// conversionFormat is the format of an operation with one operand, and a result of another type.
const conversionFormat = "$source attr-dict `:` type($source) `to` type(results)"

func rankedMemRef(summary string, match func(*ir.MemRefType) bool) *ir.Constraint {
	return &ir.Constraint{Summary: summary, Class: ir.RankedMemRefClass, Match: func(t ir.Type) bool {
		memref, ok := t.(*ir.MemRefType)
		return ok && match(memref)
	}}
}

func isPowerOfTwo(n int64) bool { return n > 0 && n&(n-1) == 0 }

// TypeOf returns the type of a ranked memref, and nil for any other value.
func TypeOf(v *ir.Value) *ir.MemRefType {
	t, _ := v.Type().(*ir.MemRefType)
	return t
}

// IsStrided reports whether the layout is an offset and a stride for each dimension.
func IsStrided(t *ir.MemRefType) bool {
	if t.Layout == nil {
		return true
	}
	_, _, ok := t.Strides()
	return ok
}

func stridesOf(t *ir.MemRefType) []int64 {
	strides, _, _ := t.Strides()
	return strides
}

// IsIdentity reports whether the layout, however it is written, is the identity map.
func IsIdentity(t *ir.MemRefType) bool {
	if t.Layout == nil {
		return true
	}
	m := affinemap.OfLayout(t)
	return m != nil && m.IsIdentity()
}

// isFullyStatic reports whether all memrefs of the type have the same sizes, strides and offset.
func isFullyStatic(t *ir.MemRefType) bool {
	strides, offset, ok := t.Strides()
	return ir.HasStaticShape(t) && (t.Layout == nil || ok && !slices.Contains(append(strides, offset), ir.Dynamic))
}

// like returns the type with t's elements and memory space, and a valid shape and layout.
func like(t ir.Type, shape []int64, layout ir.Layout) *ir.MemRefType {
	return ir.Must(ir.MemRef(shape, ir.ElemOrSelf(t), layout, ir.MemorySpace(t)))
}

// withConstantSizes returns op's result type with the constants among the sizes in a slot made
// static, and the sizes that remain. The type is nil if there are no such constants.
func withConstantSizes(op *ir.Op, slot string) (*ir.MemRefType, []*ir.Value) {
	t := TypeOf(op.Result(0))
	if ir.HasStaticShape(t) {
		return nil, nil
	}
	sizes := shaped.Join(t.Shape(), op.Group(slot))
	if !shaped.FoldList(sizes, 0) {
		return nil, nil
	}
	shape, dynamic := shaped.Split(sizes)
	exact, err := ir.MemRef(shape, t.Elem(), t.Layout, t.Space)
	if err != nil {
		return nil, nil
	}
	return exact, dynamic
}

// canonicalLayout returns t with its layout as a simplified map, or with none if that is row-major.
func canonicalLayout(t *ir.MemRefType) *ir.MemRefType {
	m := affinemap.OfLayout(t)
	if m == nil || m.IsIdentity() {
		return like(t, t.Shape(), nil)
	}
	if m.Results.Len() != 1 || m.TooLarge() {
		return t
	}
	rowMajor, symbols := affinemap.Const(0), 0
	for i, stride := range slices.Backward(ir.RowMajorStrides(t.Shape())) {
		factor := affinemap.Const(stride)
		if stride == ir.Dynamic {
			factor = affinemap.Symbol(symbols)
			symbols++
		}
		rowMajor = rowMajor.Add(affinemap.Dim(i).Mul(factor))
	}
	m = m.Simplify()
	if m.Results.At(0) == rowMajor.Simplify() {
		return like(t, t.Shape(), nil)
	}
	return like(t, t.Shape(), m)
}
