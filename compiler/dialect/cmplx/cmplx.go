// Package cmplx is MLIR's complex dialect. Go has a builtin named complex.
//
// A few operations make complex numbers and take them apart. The meaning of every other is written
// once, as the arith and math that [Expand] builds for it: the lowering keeps that, and the
// interpreter runs it.
package cmplx

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Dialect is the complex dialect.
var Dialect = ir.NewLazyDialect("complex", func(d *ir.Dialect) {
	d.Add(Constant, Create, Re, Im, Bitcast)
	d.Add(computations()...)
	d.Constant = Materialize
	d.Syntax = &syntax.DialectHooks{Attrs: map[string]syntax.AttrHook{"number": parseNumber}}
	d.Impls = append(d.Impls, &rewrite.Inliner{})
	Create.Fold, Re.Fold, Im.Fold = foldCreate, foldPart(0), foldPart(1)
})

// Named returns the operation with a name such as "add". Call it at run time, not for a variable.
func Named(name string) *ir.OpDef { return Dialect.Op("complex." + name) }

var (
	complexClass = &ir.TypeClass{Name: "builtin.complex", Is: isComplex}
	ofFloats     = &ir.Constraint{
		Summary: "complex type with floating-point elements",
		Class:   complexClass,
		Match:   func(t ir.Type) bool { return isComplex(t) && ir.IsFloat(partType(t)) },
	}
)

func isComplex(t ir.Type) bool { return ir.Is[*ir.ComplexType](t) }

// partType returns the type of the real and of the imaginary part.
func partType(t ir.Type) ir.Type { return t.(*ir.ComplexType).Elem }

// Create makes a complex number from its parts.
var Create = &ir.OpDef{
	Name:     "complex.create",
	Operands: []ir.Slot{{Name: "real", Type: ir.AnyFloat}, {Name: "imaginary", Type: ir.AnyFloat}},
	Results:  []ir.Slot{{Name: "complex", Type: ofFloats}},
	Traits:   ir.Pure,
	Rules: []ir.TypeRule{
		ir.AllMatch("real", "imaginary"),
		ir.Derived("complex element type matches real operand type", "complex", "real", partType),
		ir.Derived("complex element type matches imaginary operand type", "complex", "imaginary", partType),
	},
	Format: "$real `,` $imaginary attr-dict `:` type($complex)",
	Eval:   interp.Moves(interp.AllOperands, interp.Do(func(x interp.Step) { x.Out(0, interp.Fields(x.In(0), x.In(1))) })),
}

// The operations that give one part.
var (
	Re = &ir.OpDef{Name: "complex.re", Lazy: func(name string) *ir.OpDef {
		return toFloat(name, "real", givePart(0))
	}}
	Im = &ir.OpDef{Name: "complex.im", Lazy: func(name string) *ir.OpDef {
		return toFloat(name, "imaginary", givePart(1))
	}}
)

func givePart(i int) ir.Meaning { return interp.Part([]int64{int64(i)}) }

// ofOne declares an operation on one complex number.
func ofOne(name string, result ir.Slot, meaning ir.Meaning) *ir.OpDef {
	return &ir.OpDef{
		Name:     name,
		Operands: ir.Slots(ofFloats, "complex"),
		Results:  []ir.Slot{result},
		Attrs:    []ir.AttrSlot{arith.FastMathSlot},
		Traits:   ir.Pure | ir.Elementwise,
		Format:   "$complex " + arith.FastMathFormat + "attr-dict `:` type($complex)",
		Eval:     meaning,
	}
}

// toFloat declares an operation from a complex number to a float of the type of its parts.
func toFloat(name, result string, meaning ir.Meaning) *ir.OpDef {
	def := ofOne(name, ir.One(result, ir.AnyFloat), meaning)
	def.Rules = []ir.TypeRule{ir.Derived("complex element type matches result type", "complex", result, partType)}
	return def
}

// create(re(z), im(z)) => z
func foldCreate(op *ir.Op, _ []ir.Attr) ir.Mixed {
	re, im := op.Operand(0).DefinedBy(Re), op.Operand(1).DefinedBy(Im)
	if re == nil || im == nil || re.Operand(0) != im.Operand(0) {
		return ir.Mixed{}
	}
	return re.Operand(0).Mixed()
}

// foldPart takes a part of a constant or of a Create.
func foldPart(i int) func(*ir.Op, []ir.Attr) ir.Mixed {
	return func(op *ir.Op, known []ir.Attr) ir.Mixed {
		if parts, ok := known[0].(*ir.ArrayAttr); ok && parts.Elems.Len() == 2 {
			return ir.Known(parts.Elems.At(i))
		}
		if create := op.Operand(0).DefinedBy(Create); create != nil {
			return create.Operand(i).Mixed()
		}
		return ir.Mixed{}
	}
}

// Bitcast reads a complex number as a scalar of twice the width of a part, or the reverse. The real
// part is the low half.
var Bitcast = &ir.OpDef{
	Name:     "complex.bitcast",
	Operands: []ir.Slot{{Name: "operand", Type: ir.AnyType}},
	Results:  []ir.Slot{{Name: "result", Type: ir.AnyType}},
	Traits:   ir.Pure,
	Format:   "$operand attr-dict `:` type($operand) `to` type($result)",
	Verify:   verifyBitcast,
	Fold:     foldBitcast,
	Eval:     interp.Do(runBitcast),
}

func verifyBitcast(op *ir.Op) error {
	from, to := op.Operand(0).Type(), op.Type()
	switch {
	case from == to:
		return nil
	case !ir.IsIntOrFloat(from) && !isComplex(from):
		return op.Errorf("operand must be int/float/complex")
	case !ir.IsIntOrFloat(to) && !isComplex(to):
		return op.Errorf("result must be int/float/complex")
	case isComplex(from) == isComplex(to):
		return op.Errorf("requires that either input or output has a complex type")
	}
	if isComplex(to) {
		from, to = to, from
	}
	if 2*ir.BitWidth(partType(from)) != ir.BitWidth(to) {
		return op.Errorf("casting bitwidths do not match")
	}
	return nil
}

func foldBitcast(op *ir.Op, _ []ir.Attr) ir.Mixed {
	if op.Operand(0).Type() != op.Type() {
		return ir.Mixed{}
	}
	return op.Operand(0).Mixed()
}

func runBitcast(x interp.Step) {
	switch from, to, v := x.Op.Operand(0).Type(), x.Op.Type(), x.In(0); {
	case from == to || v.Poison:
		x.Out(0, v)
	case isComplex(to):
		width := ir.BitWidth(partType(to))
		bits := v.Int(2 * width)
		x.Out(0, interp.Fields(interp.FromBits(bits.Extract(0, width)), interp.FromBits(bits.Extract(width, width))))
	default:
		width, re, im := ir.BitWidth(partType(from)), v.Elem(0), v.Elem(1)
		joined := interp.FromBits(im.Int(width).Concat(re.Int(width)))
		joined.Poison = re.Poison || im.Poison
		x.Out(0, joined)
	}
}
