package tensor

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

var (
	rankedResult = []ir.Slot{ir.One("result", ir.AnyRankedTensor)}
	anyResult    = []ir.Slot{ir.One("result", ir.AnyTensor)}
	indexResult  = []ir.Slot{ir.One("result", ir.OnlyIndex)}
)

// tensorWhere returns the constraint of those tensors of a class that satisfy ok.
func tensorWhere(summary string, class *ir.TypeClass, ok func(ir.Type) bool) *ir.Constraint {
	return &ir.Constraint{Summary: summary, Class: class, Match: func(t ir.Type) bool { return class.Is(t) && ok(t) }}
}

// typeOf returns the type of a ranked tensor, and nil for any other value.
func typeOf(v *ir.Value) *ir.TensorType {
	t, _ := v.Type().(*ir.TensorType)
	return t
}

func shapeOf(v *ir.Value) []int64 { return ir.ShapeOf(v.Type()) }

// withShape returns a ranked tensor type with another shape. An encoding that does not suit the
// shape is dropped.
func withShape(t ir.Type, shape []int64) *ir.TensorType {
	if ranked, ok := t.(*ir.TensorType); ok {
		if with, err := ir.Tensor(shape, ranked.Elem(), ranked.Encoding); err == nil {
			return with
		}
	}
	return unencoded(t, shape)
}

// unencoded returns the tensor type with a shape, the elements of t and no encoding.
func unencoded(t ir.Type, shape []int64) *ir.TensorType {
	return ir.Must(ir.Tensor(shape, ir.ElemOrSelf(t), nil))
}

// joinShapes returns the shape that has the static sizes of both, or false if they disagree.
func joinShapes(a, b []int64) ([]int64, bool) {
	if !ir.CompatibleDims(a, b) {
		return nil, false
	}
	join := slices.Clone(a)
	for i, size := range b {
		if size != ir.Dynamic {
			join[i] = size
		}
	}
	return join, true
}

// CastTo returns v as a tensor of type t, through a Cast if it has another.
func CastTo(b *ir.Builder, v *ir.Value, t ir.Type) *ir.Value {
	if v.Type() == t {
		return v
	}
	return b.NewAs(Cast, t, v)
}

// give sets the result of a running operation. It is undefined behaviour if the type says that the
// result has another shape.
func give(x interp.Step, a *interp.Array) {
	if t := typeOf(x.Op.Result(0)); t != nil && !ir.CompatibleDims(t.Shape(), a.Shape) {
		x.Undefined("a tensor of shape %v is not a '%v'", a.Shape, t)
	}
	x.Out(0, interp.Value{Ref: a})
}

// element returns the place of an element, which must exist.
func element(x interp.Step, a *interp.Array, indices []int64) int {
	offset, ok := a.Offset(indices)
	if !ok {
		x.Undefined("the index %v is out of bounds for a tensor of shape %v", slices.Clone(indices), a.Shape)
	}
	return offset
}

// replaceByCast replaces op by v, cast to op's type if need be. It returns true, for a pattern to return.
func replaceByCast(op *ir.Op, r *rewrite.Rewriter, v *ir.Value) bool {
	r.Replace(op, CastTo(r.Builder, v, op.Type()))
	return true
}
