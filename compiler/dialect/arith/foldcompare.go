package arith

import (
	"math"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// x == x => true, b != false => b, b == true => b, and a constant goes to the right
func foldCmpI(op *ir.Op, known []ir.Attr) ir.Mixed {
	x, y, p := op.Operand(0), op.Operand(1), IntPredicateOf(op)
	switch {
	case x == y:
		return ir.Known(Splat(op.Type(), num.Bool(p.Holds(num.Equal))))
	case p == num.NE && IsInt(known[1], num.Int.IsZero):
		b := x
		if def := x.Op(); def.Is(ExtSI) || def.Is(ExtUI) {
			b = def.Operand(0)
		}
		if b.Type() == op.Type() {
			return b.Mixed()
		}
	case p == num.EQ && x.Type() == op.Type() && IsInt(known[1], num.Int.IsOne):
		return x.Mixed()
	case known[0] != nil && known[1] == nil:
		op.SetAttr("predicate", IntPredicates.Attr(int64(p.Swapped())))
		op.SetOperand(0, y)
		op.SetOperand(1, x)
		return op.Result(0).Mixed()
	}
	return ir.Mixed{}
}

// A NaN decides a comparison alone.
func foldCmpF(op *ir.Op, known []ir.Attr) ir.Mixed {
	for _, a := range known {
		if x, ok := a.(*ir.FloatAttr); ok && x.Value.IsNaN() {
			return ir.Known(ir.Bool(FloatPredicateOf(op).Holds(num.Unordered)))
		}
	}
	return ir.Mixed{}
}

// ext(x) == ext(y) => x == y, and so for !=
func equalityOfExtensions(extension *ir.OpDef) rewrite.Func {
	return func(op *ir.Op, r *rewrite.Rewriter) bool {
		x, y := extendedOperands(op, extension)
		if x == nil || IntPredicateOf(op) > num.NE {
			return false
		}
		fuseLocs(r, x, y)
		r.Replace(op, NewCmpI(r.Builder, IntPredicateOf(op), x.Operand(0), y.Operand(0)))
		return true
	}
}

// !(x < y) => x >= y
func notOfComparison(op *ir.Op, r *rewrite.Rewriter) bool {
	cmp := op.Operand(0).DefinedBy(CmpI)
	if cmp == nil || !ir.IsInt(op.Type()) || !IsInt(op.Operand(1).Constant(), num.Int.IsOne) {
		return false
	}
	fuseLocs(r, cmp)
	r.Replace(op, NewCmpI(r.Builder, IntPredicateOf(cmp).Inverse(), cmp.Operand(0), cmp.Operand(1)))
	return true
}

// float(n) < 4.4 => n <= 4, or a constant if the bound decides it for every n
func compareConvertedInt(op *ir.Op, r *rewrite.Rewriter) bool {
	conversion := op.Operand(0).Op()
	if !conversion.Is(SIToFP) && !conversion.Is(UIToFP) {
		return false
	}
	n, signed := conversion.Operand(0), conversion.Is(SIToFP)
	bound, ok := op.Operand(1).Constant().(*ir.FloatAttr)
	width := ElemWidth(n.Type())
	if !ok || width == 0 || !keepsOrder(bound.Value, width, signed) {
		return false
	}
	whole, orders, decided := integerBound(FloatPredicateOf(op), bound.Value, width, signed)
	if decided {
		r.Replace(op, NewBool(r.Builder, orders != 0))
	} else {
		limit := NewConstant(r.Builder, ir.NewInt(n.Type(), whole))
		r.Replace(op, NewCmpI(r.Builder, predicateFor(orders, signed), n, limit))
	}
	return true
}

// keepsOrder reports whether converting an integer to the bound's format leaves it on the same
// side of the bound.
func keepsOrder(bound num.Float, width int, signed bool) bool {
	f, valueBits := bound.Format(), width
	if signed {
		valueBits--
	}
	switch overflows := f.MaxExponent() < valueBits; {
	case bound.IsNaN(), !f.HasSign(), overflows && (bound.IsInf() || !f.HasInf()):
		return false
	case width <= f.Precision(), bound.IsInf():
		return true
	}
	exponent := math.Ilogb(bound.Float64())
	return exponent < f.Precision() || exponent > valueBits && !math.IsInf(bound.Float64(), 0)
}

const anyOrder = num.Less | num.Equal | num.Greater

// integerBound returns the orders of an integer and whole for which p holds of that integer and the
// bound. If decided, p holds always or, with no orders, never.
func integerBound(p num.FloatPredicate, bound num.Float, width int, signed bool) (whole num.Int, orders num.Order, decided bool) {
	whole, status := bound.ToInt(width, signed, num.TowardZero)
	// tie is how an integer that equals whole compares with the bound.
	rounded, _ := num.FromInt(bound.Format(), whole, signed, num.NearestEven)
	tie := rounded.Cmp(bound)
	lowest, highest := num.Zero(width), num.AllOnes(width)
	if signed {
		lowest, highest = num.MinSigned(width), num.MaxSigned(width)
	}
	if status&num.Invalid != 0 {
		tie = num.Less
		if bound.IsNegative() {
			tie = num.Greater
		}
	}
	if p.Holds(tie) {
		orders = num.Equal
	}
	if whole == highest && tie == num.Less || whole == lowest && tie == num.Greater {
		return whole, orders, true
	}
	for _, order := range [...]num.Order{num.Less, num.Greater} {
		if p.Holds(order) {
			orders |= order
		}
	}
	return whole, orders, orders == 0 || orders == anyOrder
}

// predicateFor returns the comparison that holds for just these orders, which are some but not all.
func predicateFor(orders num.Order, signed bool) num.IntPredicate {
	for p := num.EQ; ; p++ {
		if (p <= num.NE || p.IsSigned() == signed) && p.Holds(num.Less) == (orders&num.Less != 0) &&
			p.Holds(num.Equal) == (orders&num.Equal != 0) && p.Holds(num.Greater) == (orders&num.Greater != 0) {
			return p
		}
	}
}
