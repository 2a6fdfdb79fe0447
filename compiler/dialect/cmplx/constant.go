package cmplx

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Constant gives the complex number whose two parts its attribute lists.
var Constant = &ir.OpDef{
	Name:      "complex.constant",
	Results:   []ir.Slot{ir.One("complex", ir.OfClass("complex-type", complexClass))},
	Attrs:     []ir.AttrSlot{ir.Required("value", ir.ArrayKind)},
	Traits:    ir.Pure | ir.ConstantLike,
	Format:    "$value attr-dict `:` type($complex)",
	NameValue: ir.NameAll("cst"),
	Verify:    verifyConstant,
}

func verifyConstant(op *ir.Op) error {
	parts, elem := ir.AttrAs[*ir.ArrayAttr](op, "value").Elems, op.Type().(*ir.ComplexType).Elem
	if parts.Len() != 2 {
		return op.Errorf("requires 'value' to be a complex constant, represented as array of two values")
	}
	re, im := numberType(parts.At(0)), numberType(parts.At(1))
	if re == nil || im == nil {
		return op.Errorf("requires attribute's elements to be float or integer attributes")
	}
	if re != elem || im != elem {
		return op.Errorf("requires attribute's element types ('%v', '%v') to match the element type of the op's return type ('%v')", re, im, elem)
	}
	return nil
}

// numberType returns the type of an integer or a float, and nil for any other attribute.
func numberType(a ir.Attr) ir.Type {
	if ir.Is[*ir.IntAttr](a) || ir.Is[*ir.FloatAttr](a) {
		return a.(ir.TypedAttr).Type()
	}
	return nil
}

// Materialize is [arith.Materialize] for a dialect whose folds may also give complex numbers.
func Materialize(value ir.Attr, t ir.Type, loc ir.Loc) *ir.Op {
	if ir.Is[*ir.ArrayAttr](value) && ir.Is[*ir.ComplexType](t) {
		return ir.NewOp(Constant, loc, ir.Spec{Types: []ir.Type{t}, Attrs: []ir.NamedAttr{ir.Named("value", value)}})
	}
	return arith.Materialize(value, t, loc)
}

// NumberAttr is a complex number as one attribute: #complex.number<:f32 1.0, 2.0>.
type NumberAttr struct {
	ir.AttrBase
	Re, Im *ir.FloatAttr
}

var numbers ir.Interner[NumberAttr]

// Type returns the complex type of its parts.
func (a *NumberAttr) Type() ir.Type { return ir.Must(ir.Complex(a.Re.Type())) }

// Print writes the attribute and its type.
func (a *NumberAttr) Print(w *ir.Writer) {
	a.PrintUntyped(w)
	w.ColonType(a.Type())
}

// PrintUntyped writes the attribute alone.
func (a *NumberAttr) PrintUntyped(w *ir.Writer) {
	w.Str("#complex.number<:").Type(a.Re.Type()).Byte(' ').AttrWithoutType(a.Re).Str(", ").AttrWithoutType(a.Im).Byte('>')
}

func parseNumber(p *syntax.Parser, _ ir.Type) ir.Attr {
	p.Expect("<")
	p.Expect(":")
	pos, t := p.Pos(), p.Type()
	re := p.Float(num.F64)
	p.Expect(",")
	im := p.Float(num.F64)
	p.Expect(">")
	if !ir.IsFloat(t) {
		p.Fail(pos, "element type of the complex attribute must be float like type.")
	}
	a := NumberAttr{Re: ir.FloatOf(t, re.Float64()), Im: ir.FloatOf(t, im.Float64())}
	return numbers.Get(new(ir.Key).Attr(a.Re).Attr(a.Im), func() *NumberAttr { return &NumberAttr{Re: a.Re, Im: a.Im} })
}
