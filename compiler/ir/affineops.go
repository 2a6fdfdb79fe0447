package ir

// The operators of affine expressions. Each applies a few local rules as it
// builds, and since the result is what gets printed, the rules and their order
// are those that mlir-opt shows.

// AffineBinary applies the binary operator kind, simplifying as its method does.
func AffineBinary(kind AffineKind, lhs, rhs *AffineExpr) *AffineExpr {
	switch kind {
	case AffineKindAdd:
		return lhs.Add(rhs)
	case AffineKindMul:
		return lhs.Mul(rhs)
	case AffineKindMod:
		return lhs.Mod(rhs)
	}
	return lhs.divide(kind, rhs)
}

// Add returns e + x.
func (e *AffineExpr) Add(x *AffineExpr) *AffineExpr {
	if sum := reduceSum(e, x); sum != nil {
		return sum
	}
	return commutative(AffineKindAdd, e, x)
}

// AddConst returns e + c.
func (e *AffineExpr) AddConst(c int64) *AffineExpr { return e.Add(AffineConst(c)) }

// Sub returns e - x, which is e + x * -1.
func (e *AffineExpr) Sub(x *AffineExpr) *AffineExpr { return e.Add(x.Neg()) }

// Neg returns -e, which is e * -1.
func (e *AffineExpr) Neg() *AffineExpr { return e.MulConst(-1) }

// MulConst returns e * c.
func (e *AffineExpr) MulConst(c int64) *AffineExpr { return e.Mul(AffineConst(c)) }

// commutative builds a sum or product, with two lone inputs in their declared order.
func commutative(kind AffineKind, l, r *AffineExpr) *AffineExpr {
	if l.isInput() && r.isInput() && (l.Kind > r.Kind || l.Kind == r.Kind && l.Pos > r.Pos) {
		l, r = r, l
	}
	return RawAffineBinary(kind, l, r)
}

func (e *AffineExpr) isInput() bool { return e.IsDim() || e.IsSymbol() }

// withConst reports whether e applies the operator kind to something and a constant.
func (e *AffineExpr) withConst(kind AffineKind) bool { return e.Kind == kind && e.RHS.IsConst() }

// scaled splits e into an expression and its constant factor.
func (e *AffineExpr) scaled() (*AffineExpr, int64) {
	if e.withConst(AffineKindMul) {
		return e.LHS, e.RHS.Value
	}
	return e, 1
}

// belongsRight reports whether l goes after r: constants last, symbols before them.
func belongsRight(l, r *AffineExpr) bool { return l.IsConst() || l.IsSymbolic() && !r.IsSymbolic() }

// reduceSum returns a simpler form of l + r, or nil if there is none.
func reduceSum(l, r *AffineExpr) *AffineExpr {
	lBase, lFactor := l.scaled()
	rBase, rFactor := r.scaled()
	switch {
	case l.IsConst() && r.IsConst():
		var w wrapWatch
		sum := w.add(l.Value, r.Value)
		if !w.wrapped {
			return AffineConst(sum)
		}
		return nil
	case belongsRight(l, r):
		return r.Add(l)
	case r.Is(0):
		return l
	case l.withConst(AffineKindAdd) && r.IsConst(): // (x + 2) + 3 => x + 5
		return l.LHS.AddConst(l.RHS.Value + r.Value)
	case lBase == rBase: // x * 2 + x * 3 => x * 5
		return lBase.MulConst(lFactor + rFactor)
	case l.withConst(AffineKindAdd): // (x + 2) + y => (x + y) + 2
		if l.LHS.IsConst() {
			return nil // a sum too large to fold; moving it would never end
		}
		return l.LHS.Add(r).Add(l.RHS)
	}
	return reduceRemainder(l, r)
}

// reduceRemainder turns x - (x floordiv q) * q into x mod q, where x is l or
// the last term of l. It returns nil for any other l + r.
func reduceRemainder(l, r *AffineExpr) *AffineExpr {
	if r.Kind != AffineKindMul {
		return nil
	}
	switch inner, factor := r.LHS, r.RHS.Value; { // 0 unless r.RHS is a constant
	case factor == -1 && inner.Kind == AffineKindMul:
		if q := inner.LHS; q.Kind == AffineKindFloorDiv && q.LHS == l && q.RHS == inner.RHS {
			return l.Mod(q.RHS)
		}
	case inner.Kind == AffineKindFloorDiv:
		if inner.LHS == l && -factor > 0 && inner.RHS.Is(-factor) {
			return l.Mod(inner.RHS)
		}
		if l.Kind == AffineKindAdd {
			if last := reduceSum(l.RHS, r); last != nil {
				return l.LHS.Add(last)
			}
		}
	}
	return nil
}

// Mul returns e * x.
func (e *AffineExpr) Mul(x *AffineExpr) *AffineExpr {
	switch {
	case e.IsConst() && x.IsConst():
		var w wrapWatch
		product := w.mul(e.Value, x.Value)
		if !w.wrapped {
			return AffineConst(product)
		}
	case !e.IsSymbolic() && !x.IsSymbolic():
		// Not even semi-affine, so no rule applies.
	case belongsRight(e, x):
		return x.Mul(e)
	case x.Is(1):
		return e
	case x.Is(0):
		return x
	case e.withConst(AffineKindMul) && x.IsConst(): // (y * 2) * 3 => y * 6
		return e.LHS.MulConst(e.RHS.Value * x.Value)
	case e.withConst(AffineKindMul) && !e.LHS.IsConst(): // (y * 2) * x => (y * x) * 2
		return e.LHS.Mul(x).Mul(e.RHS)
	}
	return commutative(AffineKindMul, e, x)
}

// FloorDiv returns e divided by x, rounded down.
func (e *AffineExpr) FloorDiv(x *AffineExpr) *AffineExpr { return e.divide(AffineKindFloorDiv, x) }

// CeilDiv returns e divided by x, rounded up.
func (e *AffineExpr) CeilDiv(x *AffineExpr) *AffineExpr { return e.divide(AffineKindCeilDiv, x) }

func (e *AffineExpr) divide(kind AffineKind, x *AffineExpr) *AffineExpr {
	switch c := x.Value; {
	case !x.IsConst() || c == 0:
	case e.IsConst():
		if quotient, err := kind.Eval(e.Value, c); err == nil {
			return AffineConst(quotient)
		}
	case c == 1:
		return e
	case e.withConst(AffineKindMul) && e.RHS.Value%c == 0: // (y * 8) floordiv 4 => y * 2
		return e.LHS.MulConst(e.RHS.Value / c)
	case kind == AffineKindFloorDiv && e.Kind == AffineKindAdd && !e.TooLarge() &&
		(e.LHS.IsMultipleOf(c) || e.RHS.IsMultipleOf(c)): // (y * 8 + z) floordiv 4 => y * 2 + z floordiv 4
		return e.LHS.FloorDiv(x).Add(e.RHS.FloorDiv(x))
	}
	return RawAffineBinary(kind, e, x)
}

// Mod returns the remainder of e divided by x, which is never negative.
func (e *AffineExpr) Mod(x *AffineExpr) *AffineExpr {
	switch c := x.Value; {
	case !x.IsConst() || c < 1:
	case e.IsConst():
		return AffineConst(floorMod(e.Value, c))
	case e.IsMultipleOf(c):
		return AffineConst(0)
	case e.Kind == AffineKindAdd && e.LHS.IsMultipleOf(c):
		return e.RHS.Mod(x)
	case e.Kind == AffineKindAdd && e.RHS.IsMultipleOf(c):
		return e.LHS.Mod(x)
	case e.withConst(AffineKindMod) && e.RHS.Value > 0 && e.RHS.Value%c == 0: // y mod 8 mod 4 => y mod 4
		return e.LHS.Mod(x)
	}
	return RawAffineBinary(AffineKindMod, e, x)
}
