package interp

import (
	"math"
	"math/bits"

	"github.com/mlirtest/mlirtest/compiler/internal/jit"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// kernel emits the usual case of a kernel on words, and returns its result, or 0 if there is no
// machine code for it. As in a Value, an integer is zero-extended.
func (t *translator) kernel(k *Kernel, x, y, z jit.Var) jit.Var {
	f := &k.form
	switch kernel := f.kernel.(type) {
	case *num.IntBinary:
		return t.intBinary(kernel, f, x, y)
	case *num.IntUnary:
		return t.intUnary(kernel, f, x)
	case *num.IntTernary:
		return t.funnelShift(kernel, f.width, x, y, z)
	case *num.IntCast:
		return t.intCast(kernel, f, t.f.As(jit.Int, x))
	case num.IntPredicate, num.FloatPredicate:
		cond, a, b := t.comparison(f, x, y)
		if a == 0 {
			return 0
		}
		return t.f.Choose(cond, a, b, t.f.Const(1), t.f.Const(0))
	case nil:
		return 0
	}
	return t.floatKernel(f, x, y, z)
}

func (t *translator) with(op jit.Op, x jit.Var, n uint64) jit.Var {
	return t.f.Binary(op, x, t.f.Const(n))
}

// wrap keeps the low bits of a word.
func (t *translator) wrap(x jit.Var, width uint) jit.Var { return t.with(jit.And, x, num.Mask(width)) }

// signed sign-extends an integer of a width.
func (t *translator) signed(x jit.Var, width uint) jit.Var {
	if n, ok := t.f.ConstBits(x); ok {
		return t.f.Const(uint64(num.SignExtend(n, width)))
	}
	switch width {
	case 8:
		return t.f.Unary(jit.SignExtend8, x)
	case 16:
		return t.f.Unary(jit.SignExtend16, x)
	case 32:
		return t.f.Unary(jit.SignExtend32, x)
	}
	return t.with(jit.ShiftRightSigned, t.with(jit.ShiftLeft, x, uint64(64-width)), uint64(64-width))
}

var intConditions = [...]jit.Cond{
	num.EQ: jit.Equal, num.NE: jit.NotEqual,
	num.SLT: jit.Less, num.SLE: jit.LessOrEqual, num.SGT: jit.Greater, num.SGE: jit.GreaterOrEqual,
	num.ULT: jit.Below, num.ULE: jit.BelowOrEqual, num.UGT: jit.Above, num.UGE: jit.AboveOrEqual,
}

// comparison returns a condition on two variables that holds when a predicate does. They are 0 if the
// form is not that of a predicate that has machine code.
func (t *translator) comparison(f *form, x, y jit.Var) (cond jit.Cond, a, b jit.Var) {
	switch p := f.kernel.(type) {
	case num.IntPredicate:
		if p.IsSigned() {
			x, y = t.signed(x, f.width), t.signed(y, f.width)
		}
		return intConditions[p], x, y
	case num.FloatPredicate:
		return t.floatComparison(p, f, x, y)
	}
	return 0, 0, 0
}

func (t *translator) intBinary(k *num.IntBinary, f *form, x, y jit.Var) jit.Var {
	w := f.width
	switch k {
	case num.Add:
		return t.wrapping(jit.Add, f, x, y)
	case num.Sub:
		return t.wrapping(jit.Sub, f, x, y)
	case num.Mul:
		return t.wrapping(jit.Mul, f, x, y)
	case num.And:
		return t.f.Binary(jit.And, x, y)
	case num.Xor:
		return t.f.Binary(jit.Xor, x, y)
	case num.Or:
		if f.flags&num.Disjoint != 0 {
			t.guard(jit.NoCommonBit, x, y)
		}
		return t.f.Binary(jit.Or, x, y)
	case num.Shl, num.LShr, num.AShr:
		return t.shift(k, f, x, y)
	case num.UMin:
		return t.f.Choose(jit.Below, x, y, x, y)
	case num.UMax:
		return t.f.Choose(jit.Above, x, y, x, y)
	case num.SMin:
		return t.f.Choose(jit.Less, t.signed(x, w), t.signed(y, w), x, y)
	case num.SMax:
		return t.f.Choose(jit.Greater, t.signed(x, w), t.signed(y, w), x, y)
	case num.UDiv, num.URem, num.UCeilDiv:
		return t.divideUnsigned(k, f, x, y)
	case num.SDiv, num.SRem, num.SFloorDiv, num.SCeilDiv, num.SMod:
		return t.wrap(t.divideSigned(k, f, t.signed(x, w), t.signed(y, w)), w)
	}
	return 0
}

// wrapping emits an addition, a subtraction or a multiplication, with the promises of its flags.
func (t *translator) wrapping(op jit.Op, f *form, x, y jit.Var) jit.Var {
	if factor, ok := t.f.ConstBits(y); ok && op == jit.Mul && f.flags&num.NUW != 0 && factor > 0 {
		t.guard(jit.BelowOrEqual, x, t.f.Const(num.Mask(f.width-uint(bit(f.flags&num.NSW != 0)))/factor))
		return t.f.Binary(op, x, y)
	}
	var r jit.Var
	if f.flags&num.NSW != 0 {
		r = t.f.Checked(op, t.signed(x, f.width), t.signed(y, f.width), t.slow())
		t.guard(jit.Equal, t.signed(r, f.width), r)
	}
	if r == 0 || f.flags&num.NUW != 0 && f.width < 64 {
		r = t.f.Binary(op, x, y)
	}
	if f.flags&num.NUW != 0 {
		switch op {
		case jit.Add:
			t.guard(jit.AboveOrEqual, r, x)
		case jit.Sub:
			t.guard(jit.AboveOrEqual, x, y)
		default:
			t.guard(jit.Equal, t.f.Binary(jit.MulHigh, x, y), t.f.Const(0))
		}
		t.guard(jit.BelowOrEqual, r, t.f.Const(num.Mask(f.width)))
	}
	return t.wrap(r, f.width)
}

func (t *translator) shift(k *num.IntBinary, f *form, x, y jit.Var) jit.Var {
	w := f.width
	if n, ok := t.f.ConstBits(y); ok && n >= uint64(w) {
		return 0
	}
	t.guard(jit.Below, y, t.f.Const(uint64(w)))
	if k == num.Shl {
		r := t.wrap(t.f.Binary(jit.ShiftLeft, x, y), w)
		if f.flags&num.NUW != 0 {
			t.guard(jit.Equal, t.f.Binary(jit.ShiftRight, r, y), x)
		}
		if f.flags&num.NSW != 0 {
			t.guard(jit.Equal, t.f.Binary(jit.ShiftRightSigned, t.signed(r, w), y), t.signed(x, w))
		}
		return r
	}
	if f.flags&num.Exact != 0 {
		t.guard(jit.Equal, t.f.Binary(jit.ShiftLeft, t.f.Binary(jit.ShiftRight, x, y), y), x)
	}
	if k == num.LShr {
		return t.f.Binary(jit.ShiftRight, x, y)
	}
	return t.wrap(t.f.Binary(jit.ShiftRightSigned, t.signed(x, w), y), w)
}

// quotient divides unsigned words. By a constant, it multiplies as Granlund and Montgomery do.
func (t *translator) quotient(x, y jit.Var) jit.Var {
	d, known := t.f.ConstBits(y)
	log := uint64(bits.Len64(d - 1))
	switch {
	case !known || d == 0 || log == 64:
		return t.f.Binary(jit.Div, x, y)
	case d&(d-1) == 0:
		return t.with(jit.ShiftRight, x, log)
	}
	factor, _ := bits.Div64(1<<log-d, 0, d)
	high := t.with(jit.MulHigh, x, factor+1)
	half := t.with(jit.ShiftRight, t.f.Binary(jit.Sub, x, high), 1)
	return t.with(jit.ShiftRight, t.f.Binary(jit.Add, half, high), log-1)
}

func (t *translator) remainder(x, y, quotient jit.Var) jit.Var {
	return t.f.Binary(jit.Sub, x, t.f.Binary(jit.Mul, quotient, y))
}

func (t *translator) divideUnsigned(k *num.IntBinary, f *form, x, y jit.Var) jit.Var {
	zero := t.f.Const(0)
	t.guard(jit.NotEqual, y, zero)
	if _, known := t.f.ConstBits(y); k == num.URem && !known {
		return t.f.Binary(jit.Rem, x, y)
	}
	q := t.quotient(x, y)
	if k == num.URem {
		return t.remainder(x, y, q)
	}
	if f.flags&num.Exact != 0 {
		t.guard(jit.Equal, t.remainder(x, y, q), zero)
	}
	if k == num.UCeilDiv {
		return t.f.Choose(jit.Equal, t.remainder(x, y, q), zero, q, t.with(jit.Add, q, 1))
	}
	return q
}

// divideSigned takes and gives sign-extended words.
func (t *translator) divideSigned(k *num.IntBinary, f *form, x, y jit.Var) jit.Var {
	zero := t.f.Const(0)
	t.guard(jit.Above, t.with(jit.Add, y, 1), t.f.Const(1)) // neither 0 nor -1, which may overflow
	var q jit.Var
	if d, known := t.f.ConstBits(y); known && int64(d) > 0 {
		sign := t.with(jit.ShiftRightSigned, x, 63)
		if (k == num.SFloorDiv || k == num.SMod) && f.flags&num.Exact == 0 {
			q = t.f.Binary(jit.Xor, t.quotient(t.f.Binary(jit.Xor, x, sign), y), sign)
			if k == num.SMod {
				return t.remainder(x, y, q)
			}
			return q
		}
		q = t.negateIf(sign, t.quotient(t.negateIf(sign, x), y))
	} else if k == num.SRem {
		return t.f.Binary(jit.RemSigned, x, y)
	} else {
		q = t.f.Binary(jit.DivSigned, x, y)
	}
	if k == num.SDiv && f.flags&num.Exact == 0 {
		return q
	}
	r := t.remainder(x, y, q)
	if f.flags&num.Exact != 0 && k != num.SRem && k != num.SMod {
		t.guard(jit.Equal, r, zero)
	}
	// below is -1 if the true quotient is less than q, and else 0.
	below := t.f.Choose(jit.Equal, r, zero, zero, t.with(jit.ShiftRightSigned, t.f.Binary(jit.Xor, r, y), 63))
	switch k {
	case num.SRem:
		return r
	case num.SFloorDiv:
		return t.f.Binary(jit.Add, q, below)
	case num.SMod:
		return t.f.Binary(jit.Add, r, t.f.Binary(jit.And, y, below))
	case num.SCeilDiv:
		return t.f.Choose(jit.Equal, r, zero, q, t.f.Binary(jit.Add, t.with(jit.Add, q, 1), below))
	}
	return q
}

// negateIf returns -x if sign is -1, and x if it is 0.
func (t *translator) negateIf(sign, x jit.Var) jit.Var {
	return t.f.Binary(jit.Sub, t.f.Binary(jit.Xor, x, sign), sign)
}

func (t *translator) intUnary(k *num.IntUnary, f *form, x jit.Var) jit.Var {
	w := f.width
	if (k == num.LeadingZeros || k == num.TrailingZeros) && f.flags&num.ZeroIsPoison != 0 {
		t.guard(jit.NotEqual, x, t.f.Const(0))
	}
	switch k {
	case num.Not:
		return t.with(jit.Xor, x, num.Mask(w))
	case num.Neg:
		return t.wrapping(jit.Sub, f, t.f.Const(0), x)
	case num.Abs:
		t.guard(jit.NotEqual, x, t.f.Const(1<<(w-1)))
		return t.negateIf(t.with(jit.ShiftRightSigned, t.signed(x, w), 63), t.signed(x, w))
	case num.LeadingZeros:
		return t.with(jit.Sub, t.f.Unary(jit.LeadingZeros, x), uint64(64-w))
	case num.TrailingZeros:
		return t.f.Unary(jit.TrailingZeros, t.with(jit.Or, x, ^num.Mask(w)))
	case num.PopCount: // sums of 2, 4 and 8 bits, and then of the bytes
		const every = math.MaxUint64
		for i, mask := range [...]uint64{every / 3, every / 5, every / 17} {
			x = t.f.Binary(jit.Add, t.with(jit.And, x, mask), t.with(jit.And, t.with(jit.ShiftRight, x, 1<<i), mask))
		}
		return t.with(jit.ShiftRight, t.with(jit.Mul, x, every/255), 56)
	}
	return 0
}

func (t *translator) funnelShift(k *num.IntTernary, w uint, x, y, z jit.Var) jit.Var {
	if k != num.FunnelShl && k != num.FunnelShr || w&(w-1) != 0 || w == 1 {
		return 0
	}
	n := t.with(jit.And, z, uint64(w-1))
	rest := t.with(jit.Xor, n, uint64(w-1)) // one less than the other shift, which could be too wide
	if k == num.FunnelShl {
		return t.wrap(t.f.Binary(jit.Or, t.f.Binary(jit.ShiftLeft, x, n), t.f.Binary(jit.ShiftRight, t.with(jit.ShiftRight, y, 1), rest)), w)
	}
	return t.wrap(t.f.Binary(jit.Or, t.f.Binary(jit.ShiftLeft, t.with(jit.ShiftLeft, x, 1), rest), t.f.Binary(jit.ShiftRight, y, n)), w)
}

func (t *translator) intCast(k *num.IntCast, f *form, x jit.Var) jit.Var {
	if f.to < f.width {
		r := t.wrap(x, f.to)
		if f.flags&num.NUW != 0 {
			t.guard(jit.Equal, r, x)
		}
		if f.flags&num.NSW != 0 {
			t.guard(jit.Equal, t.signed(r, f.to), t.signed(x, f.width))
		}
		return r
	}
	if k == num.SExt {
		return t.wrap(t.signed(x, f.width), f.to)
	}
	if f.flags&num.NonNeg != 0 {
		t.guard(jit.NoCommonBit, x, t.f.Const(1<<(f.width-1)))
	}
	return x
}
