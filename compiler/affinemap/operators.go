package affinemap

// The operators of affine expressions. Each applies a few local rules as it
// builds, and since the result is what gets printed, the rules and their order
// are those that mlir-opt shows.

// Binary applies the binary operator kind, simplifying as its method does.
func Binary(kind Kind, lhs, rhs *Expr) *Expr {
	switch kind {
	case KindAdd:
		return lhs.Add(rhs)
	case KindMul:
		return lhs.Mul(rhs)
	case KindMod:
		return lhs.Mod(rhs)
	}
	return lhs.divide(kind, rhs)
}

// Add returns e + x.
func (e *Expr) Add(x *Expr) *Expr {
	if sum := reduceSum(e, x); sum != nil {
		return sum
	}
	return commutative(KindAdd, e, x)
}

// AddConst returns e + c.
func (e *Expr) AddConst(c int64) *Expr { return e.Add(Const(c)) }

// Sub returns e - x, which is e + x * -1.
func (e *Expr) Sub(x *Expr) *Expr { return e.Add(x.Neg()) }

// Neg returns -e, which is e * -1.
func (e *Expr) Neg() *Expr { return e.MulConst(-1) }

// MulConst returns e * c.
func (e *Expr) MulConst(c int64) *Expr { return e.Mul(Const(c)) }

// commutative builds a sum or product, with two lone inputs in their declared order.
func commutative(kind Kind, l, r *Expr) *Expr {
	if l.isInput() && r.isInput() && (l.Kind > r.Kind || l.Kind == r.Kind && l.Pos > r.Pos) {
		l, r = r, l
	}
	return RawBinary(kind, l, r)
}

func (e *Expr) isInput() bool { return e.IsDim() || e.IsSymbol() }

// withConst reports whether e applies the operator kind to something and a constant.
func (e *Expr) withConst(kind Kind) bool { return e.Kind == kind && e.RHS.IsConst() }

// scaled splits e into an expression and its constant factor.
func (e *Expr) scaled() (*Expr, int64) {
	if e.withConst(KindMul) {
		return e.LHS, e.RHS.Value
	}
	return e, 1
}

// belongsRight reports whether l goes after r: constants last, symbols before them.
func belongsRight(l, r *Expr) bool { return l.IsConst() || l.IsSymbolic() && !r.IsSymbolic() }

// reduceSum returns a simpler form of l + r, or nil if there is none.
func reduceSum(l, r *Expr) *Expr {
	lBase, lFactor := l.scaled()
	rBase, rFactor := r.scaled()
	switch {
	case l.IsConst() && r.IsConst():
		var w wrappingMath
		sum := w.add(l.Value, r.Value)
		if !w.wrapped {
			return Const(sum)
		}
		return nil
	case belongsRight(l, r):
		return r.Add(l)
	case r.Is(0):
		return l
	case l.withConst(KindAdd) && r.IsConst(): // (x + 2) + 3 => x + 5
		return l.LHS.AddConst(l.RHS.Value + r.Value)
	case lBase == rBase: // x * 2 + x * 3 => x * 5
		return lBase.MulConst(lFactor + rFactor)
	case l.withConst(KindAdd): // (x + 2) + y => (x + y) + 2
		if l.LHS.IsConst() {
			return nil // a sum too large to fold; moving it would never end
		}
		return l.LHS.Add(r).Add(l.RHS)
	}
	return reduceRemainder(l, r)
}

// reduceRemainder turns x - (x floordiv q) * q into x mod q, where x is l or
// the last term of l. It returns nil for any other l + r.
func reduceRemainder(l, r *Expr) *Expr {
	if r.Kind != KindMul {
		return nil
	}
	switch inner, factor := r.LHS, r.RHS.Value; { // 0 unless r.RHS is a constant
	case factor == -1 && inner.Kind == KindMul:
		if q := inner.LHS; q.Kind == KindFloorDiv && q.LHS == l && q.RHS == inner.RHS {
			return l.Mod(q.RHS)
		}
	case inner.Kind == KindFloorDiv:
		if inner.LHS == l && -factor > 0 && inner.RHS.Is(-factor) {
			return l.Mod(inner.RHS)
		}
		if l.Kind == KindAdd {
			if last := reduceSum(l.RHS, r); last != nil {
				return l.LHS.Add(last)
			}
		}
	}
	return nil
}

// Mul returns e * x.
func (e *Expr) Mul(x *Expr) *Expr {
	switch {
	case e.IsConst() && x.IsConst():
		var w wrappingMath
		product := w.mul(e.Value, x.Value)
		if !w.wrapped {
			return Const(product)
		}
	case !e.IsSymbolic() && !x.IsSymbolic():
		// Not even semi-affine, so no rule applies.
	case belongsRight(e, x):
		return x.Mul(e)
	case x.Is(1):
		return e
	case x.Is(0):
		return x
	case e.withConst(KindMul) && x.IsConst(): // (y * 2) * 3 => y * 6
		return e.LHS.MulConst(e.RHS.Value * x.Value)
	case e.withConst(KindMul) && !e.LHS.IsConst(): // (y * 2) * x => (y * x) * 2
		return e.LHS.Mul(x).Mul(e.RHS)
	}
	return commutative(KindMul, e, x)
}

// FloorDiv returns e divided by x, rounded down.
func (e *Expr) FloorDiv(x *Expr) *Expr { return e.divide(KindFloorDiv, x) }

// CeilDiv returns e divided by x, rounded up.
func (e *Expr) CeilDiv(x *Expr) *Expr { return e.divide(KindCeilDiv, x) }

func (e *Expr) divide(kind Kind, x *Expr) *Expr {
	switch c := x.Value; {
	case !x.IsConst() || c == 0:
	case e.IsConst():
		if quotient, err := kind.Eval(e.Value, c); err == nil {
			return Const(quotient)
		}
	case c == 1:
		return e
	case e.withConst(KindMul) && e.RHS.Value%c == 0: // (y * 8) floordiv 4 => y * 2
		return e.LHS.MulConst(e.RHS.Value / c)
	case kind == KindFloorDiv && e.Kind == KindAdd && !e.TooLarge() &&
		(e.LHS.isMultipleOf(c) || e.RHS.isMultipleOf(c)): // (y * 8 + z) floordiv 4 => y * 2 + z floordiv 4
		return e.LHS.FloorDiv(x).Add(e.RHS.FloorDiv(x))
	}
	return RawBinary(kind, e, x)
}

// Mod returns the remainder of e divided by x, which is never negative.
func (e *Expr) Mod(x *Expr) *Expr {
	switch c := x.Value; {
	case !x.IsConst() || c < 1:
	case e.IsConst():
		return Const(floorMod(e.Value, c))
	case e.isMultipleOf(c):
		return Const(0)
	case e.Kind == KindAdd && e.LHS.isMultipleOf(c):
		return e.RHS.Mod(x)
	case e.Kind == KindAdd && e.RHS.isMultipleOf(c):
		return e.LHS.Mod(x)
	case e.withConst(KindMod) && e.RHS.Value > 0 && e.RHS.Value%c == 0: // y mod 8 mod 4 => y mod 4
		return e.LHS.Mod(x)
	}
	return RawBinary(KindMod, e, x)
}
