package affinemap

import (
	"cmp"
	"math"
	"slices"
)

// Simplify collects like terms, cancels common factors and puts the terms in
// mlir-opt's order. It takes a symbolic divisor to be positive, as the language
// requires. An expression that is too large, or that divides by a constant
// below 1, is not flattened.
func (e *Expr) Simplify() *Expr {
	if !e.IsBinary() || e.TooLarge() {
		return e
	}
	if !e.IsPure() {
		e = foldExpr(e, cancelSymbols)
	}
	f := flattener{numDims: e.numDims, numSymbols: e.numSymbols}
	form := f.flatten(e)
	if f.failed {
		return e
	}
	simple := f.expr(form)
	if !e.IsPure() && simple != e {
		simple = f.expr(f.inSemiAffineOrder(form))
	}
	if simple.TooLarge() {
		return e
	}
	return simple
}

// inSemiAffineOrder groups the terms by the position of their first input.
// Within a group come the lone dimension, its operations with a constant (last
// first), those with a symbol, and then the terms that begin with the symbol.
// Terms that are more than one operation on leaves follow all the groups.
func (f *flattener) inSemiAffineOrder(form linearForm) linearForm {
	rank := func(t linearTerm) (group, class, order int) {
		switch e := f.variableExpr(t.variable); {
		case t.variable < f.numDims:
			return e.Pos, 0, 0
		case t.variable < f.numInputs():
			return e.Pos, 3, 0
		case !e.IsBinary() || !e.LHS.isInput() || e.RHS.IsBinary():
			return math.MaxInt, 0, 0
		case e.LHS.IsSymbol():
			return e.LHS.Pos, 3, 0
		case e.RHS.IsConst():
			return e.LHS.Pos, 1, -t.variable
		default:
			return e.LHS.Pos, 2, e.RHS.Pos
		}
	}
	slices.SortStableFunc(form.terms, func(a, b linearTerm) int {
		aGroup, aClass, aOrder := rank(a)
		bGroup, bClass, bOrder := rank(b)
		return cmp.Or(cmp.Compare(aGroup, bGroup), cmp.Compare(aClass, bClass), cmp.Compare(aOrder, bOrder))
	})
	return form
}

// cancelSymbols rebuilds e on new operands, and carries out a division or
// remainder whose divisor is seen to be a factor of the dividend.
func cancelSymbols(e, lhs, rhs *Expr) *Expr {
	if !e.IsBinary() {
		return e
	}
	if e.Kind == KindMod && isRoundedTo(lhs, rhs) {
		return Const(0)
	}
	if e.Kind != KindAdd && e.Kind != KindMul && rhs.IsSymbol() {
		// The factor must show in the dividend as it was written, as in mlir-opt.
		if written, _ := divideBySymbol(e.LHS, rhs, e.Kind); written != nil {
			if e.Kind == KindMod {
				return Const(0)
			}
			if quotient, _ := divideBySymbol(lhs, rhs, e.Kind); quotient != nil {
				return quotient
			}
		}
	}
	return Binary(e.Kind, lhs, rhs)
}

// divideBySymbol returns e divided by symbol without that division in it, or
// nil. The quotient is exact, or else rounded as the operator rounding does;
// for KindMod it is always exact.
func divideBySymbol(e, symbol *Expr, rounding Kind) (quotient *Expr, exact bool) {
	switch {
	case e.Is(0):
		return e, true
	case e == symbol:
		return Const(1), true
	case !e.IsBinary() || e.numSymbols <= symbol.Pos:
		return nil, false
	}
	switch e.Kind {
	case KindMul:
		if l, _ := divideBySymbol(e.LHS, symbol, KindMod); l != nil {
			return l.Mul(e.RHS), true
		}
		if r, _ := divideBySymbol(e.RHS, symbol, KindMod); r != nil {
			return e.LHS.Mul(r), true
		}
	case KindAdd, KindMod:
		if e.Kind == KindMod {
			rounding = KindMod
		}
		l, lExact := divideBySymbol(e.LHS, symbol, rounding)
		r, rExact := divideBySymbol(e.RHS, symbol, rounding)
		// What two terms each round away could add up to a whole.
		if l != nil && r != nil && (lExact || rExact) {
			return Binary(e.Kind, l, r), lExact && rExact
		}
	case rounding: // two divisions that round the same way can change places
		if l, _ := divideBySymbol(e.LHS, symbol, rounding); l != nil {
			return l.divide(rounding, e.RHS), false
		}
	}
	return nil, false
}

// isRoundedTo reports whether e is x - x mod modulus for some x.
func isRoundedTo(e, modulus *Expr) bool {
	remainders := slices.DeleteFunc(e.appendSummands(nil), func(s *Expr) bool {
		base, factor := s.scaled()
		return factor != -1 || base.Kind != KindMod || base.RHS != modulus
	})
	if len(remainders) == 0 {
		return false
	}
	f := flattener{numDims: e.numDims, numSymbols: e.numSymbols}
	whole := f.flatten(e)
	return slices.ContainsFunc(remainders, func(negated *Expr) bool {
		x := negated.LHS.LHS
		rounded := f.flatten(RawBinary(KindAdd, x, negated))
		return !f.failed && rounded.constant == whole.constant && slices.Equal(rounded.terms, whole.terms)
	})
}

func (e *Expr) appendSummands(list []*Expr) []*Expr {
	if e.Kind == KindAdd {
		return e.RHS.appendSummands(e.LHS.appendSummands(list))
	}
	return append(list, e)
}
