package tensor

import (
	"cmp"

	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

const castFormat = "$source attr-dict `:` type($source) `to` type($dest)"

// Cast changes how much the type says about a tensor's shape.
var Cast = &ir.OpDef{
	Name:      "tensor.cast",
	Operands:  []ir.Slot{ir.One("source", ir.AnyTensor)},
	Results:   []ir.Slot{ir.One("dest", ir.AnyTensor)},
	Traits:    ir.Pure,
	Format:    castFormat,
	NameValue: ir.NameAll("cast"),
	Impls:     []any{&ir.Cast{Compatible: CanCast}},
	Eval:      passOn,
}

var numbers = tensorWhere("tensor of signless integer or unsigned integer or signed integer or floating-point values",
	ir.TensorClass, func(t ir.Type) bool { return ir.IsIntOrFloat(ir.ElemOrSelf(t)) })

// Bitcast reads the bits of each element as another type of the same width.
var Bitcast = &ir.OpDef{
	Name:     "tensor.bitcast",
	Operands: []ir.Slot{ir.One("source", numbers)},
	Results:  []ir.Slot{ir.One("dest", numbers)},
	Traits:   ir.Pure,
	Format:   castFormat,
	Impls: []any{&ir.Cast{Compatible: func(from, to ir.Type) bool {
		return ir.BitWidth(ir.ElemOrSelf(from)) == ir.BitWidth(ir.ElemOrSelf(to)) && ir.CompatibleShapes(from, to)
	}}},
	Eval: passOn,
}

var passOn = interp.Do(func(x interp.Step) {
	if v := x.In(0); v.Poison {
		x.Out(0, v)
	} else {
		give(x, x.Array(0))
	}
})

// CanCast reports whether a Cast may lead from one tensor type to another.
func CanCast(from, to ir.Type) bool {
	return ir.ElemOrSelf(from) == ir.ElemOrSelf(to) && ir.CompatibleShapes(from, to)
}

// exactSource returns the operand of the Cast that defines v if that only forgets sizes, or nil.
func exactSource(v *ir.Value) *ir.Value {
	if v.DefinedBy(Cast) == nil {
		return nil
	}
	return shaped.WeakeningCastSource(v)
}

// refined returns the operation of kind def whose result a Cast only adds sizes to, or nil.
func refined(cast *ir.Op, def *ir.OpDef) *ir.Op {
	if producer := cast.Operand(0).DefinedBy(def); producer != nil && shaped.Refines(cast.Type(), producer.Type()) {
		return producer
	}
	return nil
}

// withStatic returns the sizes with those that a shape of the same rank has in place of values.
func withStatic(sizes []ir.Mixed, shape []int64) []ir.Mixed {
	for i, size := range shape {
		if size != ir.Dynamic {
			sizes[i] = ir.KnownIndex(size)
		}
	}
	return sizes
}

// cast(cast(t)) => cast(t), unless the type in between asserts something that the others do not
func castOfCast(op *ir.Op, r *rewrite.Rewriter) bool {
	source := shaped.CastSource(op.Operand(0))
	if source == nil || !CanCast(source.Type(), op.Type()) {
		return false
	}
	if between := typeOf(op.Operand(0)); between != nil {
		from, to := typeOf(source), typeOf(op.Result(0))
		if from == nil && to == nil {
			return false
		}
		known, _ := joinShapes(cmp.Or(from, to).Shape(), cmp.Or(to, from).Shape())
		if !shaped.HasStaticNumbersOf(known, between.Shape()) {
			return false
		}
	}
	r.Replace(op, r.NewAs(Cast, op.Type(), source))
	return true
}

// cast(extract_slice(t)) => extract_slice(t) with the sizes that the cast asserts
func castOfSlice(op *ir.Op, r *rewrite.Rewriter) bool {
	slice := refined(op, ExtractSlice)
	if slice == nil || slice.Type() == op.Type() {
		return false
	}
	s := sliceFor(slice, ir.ShapeOf(op.Type()))
	if s.Box().CheckWithin(shapeOf(slice.Operand(0))) != nil {
		return false
	}
	r.ReplaceOp(op, r.Create(ExtractSlice, s.Spec(op.Type(), slice.Operand(0))))
	return true
}

// cast(empty) => empty with the sizes that the cast asserts
func castOfEmpty(op *ir.Op, r *rewrite.Rewriter) bool {
	if refined(op, Empty) == nil {
		return false
	}
	_, dynamic := shaped.Split(withStatic(shaped.SizesOf(op.Operand(0)), ir.ShapeOf(op.Type())))
	r.Replace(op, r.NewAs(Empty, op.Type(), dynamic...))
	return true
}

// bitcast(bitcast(t)) => bitcast(t)
func bitcastOfBitcast(op *ir.Op, r *rewrite.Rewriter) bool {
	inner := op.Operand(0).DefinedBy(Bitcast)
	if inner == nil || !ir.CompatibleShapes(inner.Operand(0).Type(), op.Type()) {
		return false
	}
	r.Replace(op, r.NewAs(Bitcast, op.Type(), inner.Operand(0)))
	return true
}
