package arith

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// The operations from two floats to a third.
var (
	AddF     = floatBinary("arith.addf", num.FAdd, ir.Commutative)
	SubF     = floatBinary("arith.subf", num.FSub, 0)
	MulF     = floatBinary("arith.mulf", num.FMul, ir.Commutative)
	DivF     = floatBinary("arith.divf", num.FDiv, 0)
	RemF     = floatBinary("arith.remf", num.FRem, 0)
	MaximumF = floatBinary("arith.maximumf", num.Maximum, ir.Commutative)
	MinimumF = floatBinary("arith.minimumf", num.Minimum, ir.Commutative)
	MaxNumF  = floatBinary("arith.maxnumf", num.MaxNum, ir.Commutative)
	MinNumF  = floatBinary("arith.minnumf", num.MinNum, ir.Commutative)
)

// NegF flips a float's sign.
var NegF = &ir.OpDef{
	Name:     "arith.negf",
	Operands: []ir.Slot{ir.One("operand", ir.FloatLike)},
	Results:  floatResult,
	Attrs:    []ir.AttrSlot{FastMathSlot},
	Traits:   pureElementwise | ir.SameTypes | ir.Involution,
	Format:   "$operand " + FastMathFormat + "attr-dict `:` type($result)",
	Eval:     interp.FloatUnary(num.FNeg),
}

var (
	floatOperands = []ir.Slot{ir.One("lhs", ir.FloatLike), ir.One("rhs", ir.FloatLike)}
	floatResult   = []ir.Slot{ir.One("result", ir.FloatLike)}
)

func floatBinary(name string, kernel *num.FloatBinary, traits ir.Trait) *ir.OpDef {
	return &ir.OpDef{
		Name:     name,
		Operands: floatOperands,
		Results:  floatResult,
		Attrs:    []ir.AttrSlot{FastMathSlot},
		Traits:   pureElementwise | ir.SameTypes | traits,
		Format:   "$lhs `,` $rhs " + FastMathFormat + "attr-dict `:` type($result)",
		Eval:     interp.FloatBinary(kernel),
	}
}
