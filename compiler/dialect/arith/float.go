package arith

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// The operations from two floats to a third.
var (
	AddF     = &ir.OpDef{Name: "arith.addf"}
	SubF     = &ir.OpDef{Name: "arith.subf"}
	MulF     = &ir.OpDef{Name: "arith.mulf"}
	DivF     = &ir.OpDef{Name: "arith.divf"}
	RemF     = &ir.OpDef{Name: "arith.remf"}
	MaximumF = &ir.OpDef{Name: "arith.maximumf"}
	MinimumF = &ir.OpDef{Name: "arith.minimumf"}
	MaxNumF  = &ir.OpDef{Name: "arith.maxnumf"}
	MinNumF  = &ir.OpDef{Name: "arith.minnumf"}
)

func defineFloatOps(d *ir.Dialect) {
	d.Define(AddF, floatBinary(num.FAdd, ir.Commutative))
	d.Define(SubF, floatBinary(num.FSub, 0))
	d.Define(MulF, floatBinary(num.FMul, ir.Commutative))
	d.Define(DivF, floatBinary(num.FDiv, 0))
	d.Define(RemF, floatBinary(num.FRem, 0))
	d.Define(MaximumF, floatBinary(num.Maximum, ir.Commutative))
	d.Define(MinimumF, floatBinary(num.Minimum, ir.Commutative))
	d.Define(MaxNumF, floatBinary(num.MaxNum, ir.Commutative))
	d.Define(MinNumF, floatBinary(num.MinNum, ir.Commutative))
}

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

func floatBinary(kernel *num.FloatBinary, traits ir.Trait) *ir.OpDef {
	return &ir.OpDef{
		Operands: floatOperands,
		Results:  floatResult,
		Attrs:    []ir.AttrSlot{FastMathSlot},
		Traits:   pureElementwise | ir.SameTypes | traits,
		Format:   "$lhs `,` $rhs " + FastMathFormat + "attr-dict `:` type($result)",
		Eval:     interp.FloatBinary(kernel),
	}
}
