package cmplx

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// computation is the interface of an operation that [Expand] can build.
type computation struct {
	// compute gets the operands. Of an operation that gives a scalar, it returns that as re.
	compute func(f formulas, x, y number) number
	exact   bool // it is made of correctly rounded steps, and calls no function of the math dialect
}

// computations declares the operations that are defined by formulas.
func computations() []*ir.OpDef {
	return []*ir.OpDef{
		binary("complex.add", formulas.add, true),
		binary("complex.sub", formulas.sub, true),
		binary("complex.mul", formulas.mul, true),
		withSeveralFormulas(binary("complex.div", formulas.div, true)),
		binary("complex.pow", formulas.pow, false),
		binary("complex.atan2", formulas.atan2, false),
		unary("complex.neg", formulas.neg, true),
		unary("complex.conj", formulas.conj, true),
		unary("complex.sign", formulas.sign, false),
		unary("complex.sqrt", formulas.sqrt, false),
		unary("complex.rsqrt", formulas.rsqrt, false),
		unary("complex.exp", formulas.exp, false),
		unary("complex.expm1", formulas.expm1, false),
		unary("complex.log", formulas.log, false),
		unary("complex.log1p", formulas.log1p, false),
		unary("complex.sin", formulas.sin, false),
		unary("complex.cos", formulas.cos, false),
		unary("complex.tan", formulas.tan, false),
		unary("complex.tanh", formulas.tanh, false),
		measure("complex.abs", formulas.abs),
		measure("complex.angle", formulas.angle),
		comparison("complex.eq", formulas.equal),
		comparison("complex.neq", formulas.differ),
		integerPower(),
	}
}

// withSeveralFormulas marks an operation whose lowerings round in different places.
func withSeveralFormulas(def *ir.OpDef) *ir.OpDef {
	def.Impls = append(def.Impls, new(interp.Approximate))
	return def
}

// defined completes a definition with its formula.
func defined(def *ir.OpDef, c *computation) *ir.OpDef {
	def.Traits |= ir.Pure | ir.Elementwise
	def.Impls = []any{c}
	if !c.exact {
		def.Impls = append(def.Impls, new(interp.Approximate))
	}
	def.Eval = fn.Expansion(func(b *ir.Builder, op *ir.Op, operands []*ir.Value) ([]*ir.Value, error) {
		return []*ir.Value{Expand(b, op, operands, Improved)}, nil
	})
	return def
}

func binary(name string, compute func(formulas, number, number) number, exact bool) *ir.OpDef {
	return defined(&ir.OpDef{
		Name:     name,
		Operands: ir.Slots(ofFloats, "lhs", "rhs"),
		Results:  ir.Slots(ofFloats, "result"),
		Attrs:    []ir.AttrSlot{arith.FastMathSlot},
		Traits:   ir.SameTypes,
		Format:   "$lhs `,` $rhs " + arith.FastMathFormat + "attr-dict `:` type($result)",
	}, &computation{compute, exact})
}

func unary(name string, compute func(formulas, number) number, exact bool) *ir.OpDef {
	def := ofOne(name, ir.One("result", ofFloats), nil)
	def.Traits |= ir.SameTypes
	return defined(def, &computation{func(f formulas, x, _ number) number { return compute(f, x) }, exact})
}

func measure(name string, compute func(formulas, number) *ir.Value) *ir.OpDef {
	return defined(toFloat(name, "result", nil), &computation{
		compute: func(f formulas, x, _ number) number { return number{re: compute(f, x)} },
	})
}

func comparison(name string, compare func(formulas, number, number) *ir.Value) *ir.OpDef {
	return defined(&ir.OpDef{
		Name:     name,
		Operands: ir.Slots(ofFloats, "lhs", "rhs"),
		Results:  ir.Slots(ir.OnlyI1, "result"),
		Rules:    []ir.TypeRule{ir.AllMatch("lhs", "rhs")},
		Format:   "$lhs `,` $rhs attr-dict `:` type($lhs)",
	}, &computation{func(f formulas, x, y number) number { return number{re: compare(f, x, y)} }, true})
}

func integerPower() *ir.OpDef {
	return defined(&ir.OpDef{
		Name:     "complex.powi",
		Operands: []ir.Slot{ir.One("lhs", ofFloats), ir.One("rhs", ir.AnySignlessInt)},
		Results:  ir.Slots(ofFloats, "result"),
		Attrs:    []ir.AttrSlot{ir.Optional(arith.FastMathAttr, arith.FastMath.Kind())},
		Traits:   ir.SameShapes,
		Rules:    []ir.TypeRule{ir.AllMatch("lhs", "result")},
		Format:   "$lhs `,` $rhs " + arith.FastMathFormat + "attr-dict `:` type($result) `,` type($rhs)",
	}, &computation{compute: formulas.pow})
}

// Range says how much care a division takes.
type Range uint8

// The ranges.
const (
	Improved Range = iota // Smith's method, which does not overflow on the way, and C's rules for zero and infinity
	Basic                 // the schoolbook formula
)

// RangeChoices are the values of the option "complex-range".
var RangeChoices = []string{"improved", "basic", "none"}

// RangeOf returns the Range that the option "complex-range" of a pass asks for.
func RangeOf(r *pass.Run) Range {
	if r.String("complex-range") == "improved" {
		return Improved
	}
	return Basic
}

// CanExpand reports whether [Expand] builds the operation.
func CanExpand(op *ir.Op) bool { return ir.As[*computation](op) != nil }

// Expand builds op's result from these operands, with arith, math, Create, Re and Im.
func Expand(b *ir.Builder, op *ir.Op, operands []*ir.Value, division Range) *ir.Value {
	c, part := ir.As[*computation](op), partType(operands[0].Type())
	f := formulas{Builder: b, t: part, division: division}
	if !c.exact && ir.BitWidth(part) < 32 { // a long formula would round away all of its few bits
		f.t = ir.F32
	}
	resize := func(v *ir.Value, cast *ir.OpDef, to ir.Type) *ir.Value {
		if f.t == part {
			return v
		}
		return b.NewAs(cast, to, v)
	}
	var in [2]number
	for i, v := range operands {
		if isComplex(v.Type()) {
			in[i] = number{resize(b.New(Re, v), arith.ExtF, f.t), resize(b.New(Im, v), arith.ExtF, f.t)}
		} else {
			in[i] = number{b.NewAs(arith.SIToFP, f.t, v), f.constant(0)}
		}
	}
	result := c.compute(f, in[0], in[1])
	re := resize(result.re, arith.TruncF, part)
	if result.im == nil {
		return re
	}
	return b.NewAs(Create, op.Type(), re, resize(result.im, arith.TruncF, part))
}

// ToStandard is --convert-complex-to-standard.
var ToStandard = &pass.Def{
	Name:    "convert-complex-to-standard",
	Title:   "ConvertComplexToStandardPass",
	Summary: "Compute with the parts of complex numbers, in arith and math",
	Options: []pass.Option{{Name: "complex-range", Kind: pass.Enum, Choices: RangeChoices, Help: RangeHelp}},
	Run: func(r *pass.Run, root *ir.Op) error {
		root.Walk(func(op *ir.Op) {
			if CanExpand(op) {
				op.ReplaceUses(Expand(ir.Before(op), op, op.Operands(), RangeOf(r)))
				op.Erase()
			}
		})
		return nil
	},
}

// RangeHelp describes the option "complex-range".
const RangeHelp = "How to divide: by Smith's method with C's special cases, or else by the plain formula"
