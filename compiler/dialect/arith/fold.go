package arith

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/ub"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// fold is an operation's Fold hook.
type fold = func(op *ir.Op, known []ir.Attr) ir.Mixed

func attachFolds() {
	for _, row := range []struct {
		def      *ir.OpDef
		identity fold
	}{
		{AddI, foldAddI},
		{SubI, foldSubI},
		{MulI, foldMulI},
		{DivUI, foldQuotient(num.NUW)},
		{DivSI, foldQuotient(num.NSW)},
		{CeilDivUI, rightIdentity(num.Int.IsOne)},
		{CeilDivSI, rightIdentity(num.Int.IsOne)},
		{FloorDivSI, rightIdentity(num.Int.IsOne)},
		{RemUI, foldRemainder},
		{RemSI, foldRemainder},
		{AndI, foldAndI},
		{OrI, foldOrI},
		{XOrI, foldXOrI},
		{MaxSI, foldExtremum(num.Int.IsMaxSigned, num.Int.IsMinSigned)},
		{MaxUI, foldExtremum(num.Int.IsAllOnes, num.Int.IsZero)},
		{MinSI, foldExtremum(num.Int.IsMinSigned, num.Int.IsMaxSigned)},
		{MinUI, foldExtremum(num.Int.IsZero, num.Int.IsAllOnes)},

		{AddF, floatIdentity(num.Float.IsNegZero)},
		{SubF, floatIdentity(num.Float.IsPosZero)},
		{MulF, foldMulF},
		{DivF, floatIdentity(num.Float.IsOne)},
		{MaximumF, foldFloatExtremum(func(x num.Float) bool { return x.IsInf() && x.IsNegative() })},
		{MinimumF, foldFloatExtremum(func(x num.Float) bool { return x.IsInf() && !x.IsNegative() })},
		{MaxNumF, foldFloatExtremum(num.Float.IsNaN)},
		{MinNumF, foldFloatExtremum(num.Float.IsNaN)},

		{ExtUI, foldExtension},
		{ExtSI, foldExtension},
		{TruncI, foldTruncI},
		{ExtF, foldExtF},
		{TruncF, foldTruncF},
	} {
		row.def.Fold = func(op *ir.Op, known []ir.Attr) ir.Mixed {
			if m := row.identity(op, known); m.Ok() {
				return m
			}
			return FoldPoison(op, known)
		}
	}
	for _, def := range []*ir.OpDef{NegF, RemF, UIToFP, SIToFP, FPToUI, FPToSI, IndexCast, IndexCastUI, Bitcast} {
		def.Fold = FoldPoison
	}
	for _, def := range []*ir.OpDef{ShLI, ShRUI, ShRSI} { // MLIR leaves a shift of poison alone
		def.Fold = rightIdentity(num.Int.IsZero)
	}
	CmpI.Fold, CmpF.Fold, Select.Fold = foldCmpI, foldCmpF, foldSelect
	AddUIExtended.FoldAll = foldAddExtended
	MulSIExtended.FoldAll, MulUIExtended.FoldAll = foldMulExtended, foldMulExtended
}

// FoldPoison is the fold of an operation that gives poison if any operand is poison.
func FoldPoison(_ *ir.Op, known []ir.Attr) ir.Mixed {
	for _, a := range known {
		if isPoison(a) {
			return ir.Known(a)
		}
	}
	return ir.Mixed{}
}

func isPoison(a ir.Attr) bool { return a == ir.Attr(ub.PoisonValue) }

// operandIf folds to operand i if the condition holds.
func operandIf(condition bool, op *ir.Op, i int) ir.Mixed {
	if !condition {
		return ir.Mixed{}
	}
	return op.Operand(i).Mixed()
}

// foldToInt folds to n, unless the result's shape is dynamic.
func foldToInt(op *ir.Op, n int64) ir.Mixed { return ir.Known(IntLike(op.Type(), n)) }

// otherOperand returns what op combines with v, or nil if op is nil or does not use v.
func otherOperand(op *ir.Op, v *ir.Value) *ir.Value {
	switch {
	case op == nil:
	case op.Operand(1) == v:
		return op.Operand(0)
	case op.Operand(0) == v:
		return op.Operand(1)
	}
	return nil
}

// wrapFlags returns the promises of an operation whose first attribute is its overflow flags.
func wrapFlags(op *ir.Op) num.Flags {
	flags, _ := ir.IntValue(op.Props()[0])
	return num.Flags(flags)
}

// x op neutral => x
func rightIdentity(neutral func(num.Int) bool) fold {
	return func(op *ir.Op, known []ir.Attr) ir.Mixed { return operandIf(IsInt(known[1], neutral), op, 0) }
}

// x op neutral => x
func floatIdentity(neutral func(num.Float) bool) fold {
	return func(op *ir.Op, known []ir.Attr) ir.Mixed { return operandIf(isFloat(known[1], neutral), op, 0) }
}

// x + 0 => x, and (x - y) + y => x
func foldAddI(op *ir.Op, known []ir.Attr) ir.Mixed {
	if IsInt(known[1], num.Int.IsZero) {
		return op.Operand(0).Mixed()
	}
	for i := range 2 {
		if sub := op.Operand(i).DefinedBy(SubI); sub != nil && sub.Operand(1) == op.Operand(1-i) {
			return sub.Operand(0).Mixed()
		}
	}
	return ir.Mixed{}
}

// x - x => 0, x - 0 => x, and (x + y) - y => x
func foldSubI(op *ir.Op, known []ir.Attr) ir.Mixed {
	x, y := op.Operand(0), op.Operand(1)
	switch {
	case x == y:
		return foldToInt(op, 0)
	case IsInt(known[1], num.Int.IsZero):
		return x.Mixed()
	}
	return otherOperand(x.DefinedBy(AddI), y).Mixed()
}

// x * 0 => 0, and x * 1 => x
func foldMulI(op *ir.Op, known []ir.Attr) ir.Mixed {
	if IsInt(known[1], num.Int.IsZero) {
		return op.Operand(1).Mixed()
	}
	return operandIf(IsInt(known[1], num.Int.IsOne), op, 0)
}

// x / 1 => x, and (x * y) / y => x if the product does not wrap
func foldQuotient(noWrap num.Flags) fold {
	return func(op *ir.Op, known []ir.Attr) ir.Mixed {
		if IsInt(known[1], num.Int.IsOne) {
			return op.Operand(0).Mixed()
		}
		if product := op.Operand(0).DefinedBy(MulI); product != nil && wrapFlags(product)&noWrap != 0 {
			return otherOperand(product, op.Operand(1)).Mixed()
		}
		return ir.Mixed{}
	}
}

// x % 1 => 0
func foldRemainder(op *ir.Op, known []ir.Attr) ir.Mixed {
	if IsInt(known[1], num.Int.IsOne) {
		return foldToInt(op, 0)
	}
	return ir.Mixed{}
}

// complement returns the operation that defines v if v is x ^ -1, and otherwise nil.
func complement(v *ir.Value) *ir.Op {
	if not := v.DefinedBy(XOrI); not != nil && IsInt(not.Operand(1).Constant(), num.Int.IsAllOnes) {
		return not
	}
	return nil
}

// complementary returns the complement among op's operands if they are x and ~x, and otherwise nil.
func complementary(op *ir.Op) *ir.Op {
	for i := range 2 {
		if not := complement(op.Operand(1 - i)); not != nil && not.Operand(0) == op.Operand(i) {
			return not
		}
	}
	return nil
}

// x & 0 => 0, x & -1 => x, x & ~x => 0, and x & (x & y) => x & y
func foldAndI(op *ir.Op, known []ir.Attr) ir.Mixed {
	switch {
	case IsInt(known[1], num.Int.IsZero):
		return op.Operand(1).Mixed()
	case IsInt(known[1], num.Int.IsAllOnes):
		return op.Operand(0).Mixed()
	case complementary(op) != nil:
		return foldToInt(op, 0)
	}
	for i := range 2 {
		if otherOperand(op.Operand(i).DefinedBy(AndI), op.Operand(1-i)) != nil {
			return op.Operand(i).Mixed()
		}
	}
	return ir.Mixed{}
}

// x | 0 => x, x | -1 => -1, and x | ~x => -1
func foldOrI(op *ir.Op, known []ir.Attr) ir.Mixed {
	switch {
	case IsInt(known[1], num.Int.IsZero):
		return op.Operand(0).Mixed()
	case IsInt(known[1], num.Int.IsAllOnes):
		return ir.Known(known[1])
	}
	if not := complementary(op); not != nil {
		return not.Operand(1).Mixed()
	}
	return ir.Mixed{}
}

// x ^ 0 => x, x ^ x => 0, and (x ^ y) ^ y => x
func foldXOrI(op *ir.Op, known []ir.Attr) ir.Mixed {
	switch {
	case IsInt(known[1], num.Int.IsZero):
		return op.Operand(0).Mixed()
	case op.Operand(0) == op.Operand(1):
		return foldToInt(op, 0)
	}
	for i := range 2 {
		if rest := otherOperand(op.Operand(i).DefinedBy(XOrI), op.Operand(1-i)); rest != nil {
			return rest.Mixed()
		}
	}
	return ir.Mixed{}
}

// max(x, x) => x, max(x, wins) => wins, and max(x, loses) => x
func foldExtremum(wins, loses func(num.Int) bool) fold {
	return func(op *ir.Op, known []ir.Attr) ir.Mixed {
		if op.Operand(0) == op.Operand(1) || IsInt(known[1], wins) {
			return op.Operand(1).Mixed()
		}
		return operandIf(IsInt(known[1], loses), op, 0)
	}
}

// max(x, x) => x, and max(x, loses) => x
func foldFloatExtremum(loses func(num.Float) bool) fold {
	return func(op *ir.Op, known []ir.Attr) ir.Mixed {
		return operandIf(op.Operand(0) == op.Operand(1) || isFloat(known[1], loses), op, 0)
	}
}

// x * 1 => x, and x * 0 => 0 if NaNs and the sign of zero do not matter
func foldMulF(op *ir.Op, known []ir.Attr) ir.Mixed {
	if isFloat(known[1], num.Float.IsZero) && allows(op, NoNaNs|NoSignedZeros) {
		return op.Operand(1).Mixed()
	}
	return operandIf(isFloat(known[1], num.Float.IsOne), op, 0)
}

func allows(op *ir.Op, flags int64) bool { return op.FindInt(FastMathAttr)&flags == flags }

// x + 0 => x with no carry
func foldAddExtended(op *ir.Op, known []ir.Attr) ([]ir.Mixed, bool) {
	if IsInt(known[1], num.Int.IsZero) {
		if noCarry := Zero(op.Result(1).Type()); noCarry != nil {
			return []ir.Mixed{op.Operand(0).Mixed(), ir.Known(noCarry)}, true
		}
	}
	return bothPoison(op, known)
}

// x * 0 => 0, 0; and if unsigned, x * 1 => x, 0
func foldMulExtended(op *ir.Op, known []ir.Attr) ([]ir.Mixed, bool) {
	switch {
	case IsInt(known[1], num.Int.IsZero):
		return []ir.Mixed{ir.Known(known[1]), ir.Known(known[1])}, true
	case IsInt(known[1], num.Int.IsOne) && op.Is(MulUIExtended):
		return []ir.Mixed{op.Operand(0).Mixed(), foldToInt(op, 0)}, true
	}
	return bothPoison(op, known)
}

func bothPoison(op *ir.Op, known []ir.Attr) ([]ir.Mixed, bool) {
	if poison := FoldPoison(op, known); poison.Ok() {
		return []ir.Mixed{poison, poison}, true
	}
	return nil, false
}
