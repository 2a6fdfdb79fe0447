// Package arith is MLIR's arith dialect: constants, and basic arithmetic on integers and floats
// and on vectors and tensors of them.
//
// Each operation's Eval is its only definition of arithmetic, and also folds it when all of its
// operands are constants. The Fold hooks and the patterns hold algebraic identities alone.
package arith

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// Dialect is the arith dialect.
var Dialect = ir.NewLazyDialect("arith", func(d *ir.Dialect) {
	defineCastOps(d)
	defineFloatOps(d)
	defineIntegerOps(d)
	d.Add(Constant, Select, CmpI, CmpF,
		AddUIExtended, NegF)
	d.Constant = Materialize
	d.Enums = []*ir.Enum{FastMath, Overflow}
	d.Impls = append(d.Impls, &rewrite.Inliner{}, poisonFacts())
	attachFolds()
	attachPatterns(d)
})

// The names of the attributes that hold an operation's flags.
const (
	FastMathAttr = "fastmath"
	OverflowAttr = "overflowFlags"
	ExactAttr    = "isExact"
	RoundingAttr = "roundingmode"
)

// The flags of FastMath.
const (
	Reassociate int64 = 1 << iota
	NoNaNs
	NoInfs
	NoSignedZeros
	Reciprocal
	Contract
	Approximate
	Fast = Approximate<<1 - 1
)

// FastMath is the set of liberties that may be taken with a float operation.
var FastMath = &ir.Enum{
	Summary: "Floating point fast math flags", Mnemonic: "arith.fastmath", Separator: ",",
	Class: "::mlir::arith::FastMathFlags", AttrClass: "Arith_FastMathAttr",
	Cases: []ir.EnumCase{
		{Name: "none"}, {Name: "reassoc", Value: Reassociate}, {Name: "nnan", Value: NoNaNs},
		{Name: "ninf", Value: NoInfs}, {Name: "nsz", Value: NoSignedZeros}, {Name: "arcp", Value: Reciprocal},
		{Name: "contract", Value: Contract}, {Name: "afn", Value: Approximate}, {Name: "fast", Value: Fast},
	},
}

// Overflow is the set of promises that an integer operation does not wrap. Its values are those of
// num.NSW and num.NUW.
var Overflow = &ir.Enum{
	Summary: "Integer overflow arith flags", Mnemonic: "arith.overflow", Separator: ", ",
	Class: "::mlir::arith::IntegerOverflowFlags", AttrClass: "Arith_IntegerOverflowAttr",
	Cases: ir.Numbered("none", "nsw", "nuw"),
}

// roundingMode is how a float is narrowed. Its values are those of num.Rounding.
var roundingMode = &ir.Enum{
	Summary: "Floating point rounding mode", Width: 32,
	Cases: ir.Numbered("to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"),
}

// FastMathSlot declares the flags of a float operation, and FastMathFormat writes them.
var FastMathSlot = ir.Defaulted(FastMathAttr, FastMath.Kind(), FastMath.Zero)

// FastMathFormat is the part of a format that writes FastMathSlot.
const FastMathFormat = "(`fastmath` `` $fastmath^)? "

var overflowSlot = ir.Defaulted(OverflowAttr, Overflow.Kind(), Overflow.Zero)

const overflowFormat = "(`overflow` `` $overflowFlags^)? "

// pureElementwise is what nearly every operation of the dialect is.
const pureElementwise = ir.Pure | ir.Elementwise
