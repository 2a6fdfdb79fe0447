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
		if found || !x.IsDivision() || x.Kind == affinemap.KindCeilDiv {
			return
		}
		dividend, divisor := substitute(x.LHS), substitute(x.RHS)
		if divisor.IsConst() && dividend.LeavesArithmetic(divisor.Value) {
			bounds := newRanger(b).bounds(dividend)
			found = !bounds.HasLower || !bounds.HasUpper
		}
	})
	return found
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
