package affine

import "github.com/mlirtest/mlirtest/compiler/affinemap"

// maySplitDividend reports whether simplifying e, with the operands of b, could leave a division of
// something that overflows. (x + y + z * 4) floordiv 4 becomes (x + y) floordiv 4 + z, but x + y need
// not fit an index just because the whole sum does. Each dividend is first rewritten by substitute.
func (b Binding) maySplitDividend(e *affinemap.Expr, substitute func(*affinemap.Expr) *affinemap.Expr) (found bool) {
	if e.Size() > maxComposed {
		return hasDivisionOfSum(e)
	}
	e.Walk(func(x *affinemap.Expr) {
		if !found && x.IsDivision() {
			found = b.splitsDividend(x.Kind, substitute(x.LHS), substitute(x.RHS))
		}
	})
	return found
}

// splitsDividend is maySplitDividend for one operator and its operands.
func (b Binding) splitsDividend(kind affinemap.Kind, dividend, divisor *affinemap.Expr) bool {
	if kind != affinemap.KindFloorDiv && kind != affinemap.KindMod || !divisor.IsConst() || !dividend.LeavesArithmetic(divisor.Value) {
		return false
	}
	bounds := newRanger(b).bounds(dividend)
	return !bounds.HasLower || !bounds.HasUpper
}

func hasDivisionOfSum(e *affinemap.Expr) (found bool) {
	e.Walk(func(x *affinemap.Expr) { found = found || x.IsDivision() && x.LHS.Kind == affinemap.KindAdd })
	return found
}

func unchanged(e *affinemap.Expr) *affinemap.Expr { return e }

// simplified returns the binding with each result simplified, where that is safe.
func (b Binding) simplified() Binding {
	results := b.Map.Results.Slice()
	for i, e := range results {
		if !b.maySplitDividend(e, unchanged) {
			results[i] = e.Simplify()
		}
	}
	return b.withResults(results...)
}
