package spirv

import (
	"strconv"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Constant gives a scalar, a vector, or an array that is written as a tensor or as a list.
var Constant = &ir.OpDef{
	Name:      "spirv.Constant",
	Results:   ir.Slots(anyType, "constant"),
	Attrs:     []ir.AttrSlot{ir.Required("value", ir.AnyKind)},
	Traits:    ir.Pure | ir.ConstantLike,
	Syntax:    &syntax.Hooks{Parse: parseConstant, Print: printConstant},
	NameValue: nameConstant,
	Verify:    func(op *ir.Op) error { return verifyConstant(op, op.Attr("value"), op.Type()) },
	Eval:      interp.Constant(func(m *interp.Machine, op *ir.Op) interp.Value { return constantValue(m, op.Attr("value"), op.Type()) }),
}

// Undef gives a value that may be anything. It runs as poison.
var Undef = &ir.OpDef{Name: "spirv.Undef", Lazy: func(name string) *ir.OpDef {
	return core(name, 1, 0, &ir.OpDef{
		Results: ir.Slots(anyType, "result"),
		Traits:  ir.Pure,
		Format:  "attr-dict `:` type($result)",
		Eval:    interp.Constant(func(*interp.Machine, *ir.Op) interp.Value { return interp.Value{Poison: true} }),
	})
}}

func constantOps() []*ir.OpDef {
	return []*ir.OpDef{Constant, Undef, SpecConstant, SpecConstantComposite, ReferenceOf, SpecConstantOperation, yield}
}

func constantSpec(value ir.Attr, t ir.Type) ir.Spec {
	return ir.Spec{Types: []ir.Type{t}, Attrs: []ir.NamedAttr{ir.Named("value", value)}}
}

// NewConstant builds a constant of type t.
func NewConstant(b *ir.Builder, t ir.Type, value ir.Attr) *ir.Value {
	return b.Create(Constant, constantSpec(value, t)).Result(0)
}

// NewNumber builds n as a boolean, an integer or a float of type t, or as a vector of them.
func NewNumber(b *ir.Builder, t ir.Type, n int64) *ir.Value { return NewConstant(b, t, number(t, n)) }

func number(t ir.Type, n int64) ir.Attr {
	if ir.IsFloat(ir.ElemOrSelf(t)) {
		return arith.Splat(t, ir.FloatOf(ir.ElemOrSelf(t), float64(n)).Value.Bits())
	}
	return arith.IntLike(t, n)
}

func typeOf(a ir.Attr) ir.Type {
	if typed, ok := a.(ir.TypedAttr); ok {
		return typed.Type()
	}
	return ir.None
}

func parseConstant(p *syntax.OpParser) {
	value := p.Attr()
	t := typeOf(value)
	if t == ir.Type(ir.None) || ir.IsTensor(t) {
		t = p.ColonType()
	}
	p.SetAttr("value", value)
	p.AddTypes("constant", t)
}

func printConstant(p *syntax.Printer, op *ir.Op) {
	p.Byte(' ').Attr(op.Attr("value"))
	if typeOf(op.Attr("value")) != op.Type() {
		p.ColonType(op.Type())
	}
}

// nameConstant gives names such as %true, %cst42_i32 and %cst_vec_3xf32.
func nameConstant(v *ir.Value) string {
	t := v.Type()
	if n, ok := v.Op().Attr("value").(*ir.IntAttr); ok {
		if ir.BitWidth(t) == 1 {
			return strconv.FormatBool(n.Bool())
		}
		if ir.IsSignlessInt(t) { // the usual case, which needs no printer
			return "cst" + n.Value.Text(true) + "_i" + strconv.Itoa(ir.BitWidth(t))
		}
		return "cst" + n.Value.Text(!ir.IsUnsignedInt(t)) + "_" + t.String()
	}
	switch {
	case ir.IsIntOrFloat(t):
		return "cst_" + t.String()
	case ir.IsVector(t):
		return "cst_vec_" + strconv.FormatInt(NumElements(t), 10) + "x" + ir.ElemOrSelf(t).String()
	}
	return "cst"
}

func verifyConstant(op *ir.Op, value ir.Attr, t ir.Type) error {
	switch value := value.(type) {
	case *ir.IntAttr, *ir.FloatAttr:
		if typeOf(value) != t {
			return op.Errorf("result type ('%v') does not match value type ('%v')", t, typeOf(value))
		}
	case *ir.DenseAttr, *ir.SparseAttr:
		return verifyElements(op, typeOf(value), t)
	case *ir.ArrayAttr:
		array, ok := t.(*ArrayType)
		if !ok {
			return op.Errorf("must have spirv.array result type for array value")
		}
		for _, elem := range value.Elems.All() {
			if err := verifyConstant(op, elem, array.Elem); err != nil {
				return err
			}
		}
		if n := int64(value.Elems.Len()); n != array.Len {
			return op.Errorf("result number of elements (%d) does not match value number of elements (%d)", array.Len, n)
		}
	default:
		return op.Errorf("cannot have attribute: %v", value)
	}
	return nil
}

// verifyElements checks a vector or tensor constant, which may fill nested arrays.
func verifyElements(op *ir.Op, value, t ir.Type) error {
	if value == t {
		return nil
	}
	if !ir.Is[*ArrayType](t) {
		return op.Errorf("result or element type ('%v') does not match value type ('%v'), must be the same or spirv.array", t, value)
	}
	var shape []int64
	for ; ir.Is[*ArrayType](t); t = ElemType(t, 0) {
		shape = append(shape, NumElements(t))
	}
	want, _ := ir.ShapeProduct(shape)
	switch have, _ := ir.NumElements(value); {
	case !ir.IsIntOrFloat(t):
		return op.Errorf("only support nested array result type")
	case t != ir.ElemOrSelf(value):
		return op.Errorf("result element type ('%v') does not match value element type ('%v')", t, ir.ElemOrSelf(value))
	case want != have:
		return op.Errorf("result number of elements (%d) does not match value number of elements (%d)", want, have)
	}
	return nil
}

func constantValue(m *interp.Machine, value ir.Attr, t ir.Type) interp.Value {
	if list, ok := value.(*ir.ArrayAttr); ok {
		parts := make([]interp.Value, list.Elems.Len())
		for i, elem := range list.Elems.All() {
			parts[i] = constantValue(m, elem, ElemType(t, 0))
		}
		return interp.Fields(parts...)
	}
	v, next := m.FromAttr(value, typeOf(value)), -1
	if !ir.Is[*ArrayType](t) {
		return v
	}
	return assemble(t, func() interp.Value { next++; return v.Elem(next) })
}
