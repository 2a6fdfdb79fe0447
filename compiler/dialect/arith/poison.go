package arith

import (
	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

func poisonFacts() *analysis.Poison {
	return &analysis.Poison{Makes: makesPoison, Stops: func(op *ir.Op) bool { return op.Is(Select) }}
}

func makesPoison(op *ir.Op) bool {
	for _, name := range [...]string{OverflowAttr, FastMathAttr, ExactAttr} {
		if flags := op.FindAttr(name); flags != nil && flags != Overflow.Zero() && flags != FastMath.Zero() {
			return true
		}
	}
	switch op.Def {
	case ShLI, ShRUI, ShRSI:
		return MayShiftTooFar(op)
	case FPToSI, FPToUI:
		return true
	}
	return false
}

// MayShiftTooFar reports whether a shift may be by the width of its type or more, which gives poison.
func MayShiftTooFar(shift *ir.Op) bool {
	const narrowestIndex = 32
	width := int64(ElemWidth(shift.Type()))
	if ir.IsIndex(ir.ElemOrSelf(shift.Type())) {
		width = narrowestIndex
	}
	amount, ok := shift.Operand(1).ConstInt()
	return !ok || amount < 0 || amount >= width
}
