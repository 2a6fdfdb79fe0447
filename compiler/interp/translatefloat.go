package interp

import (
	"math"

	"github.com/mlirtest/mlirtest/compiler/internal/jit"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Processors differ in the NaNs that they give, so a NaN is never the usual case. An f16 or a bf16 is
// computed as an f32 and rounded again, which is exact for the basic operations.

func isNativeFormat(f num.Format) bool {
	return f == num.F32 || f == num.F64 || f == num.F16 || f == num.BF16
}

// widened returns a float as a Single or a Double.
func (t *translator) widened(x jit.Var, f num.Format) jit.Var {
	switch f {
	case num.F16:
		return t.f.Unary(jit.HalfToSingle, x)
	case num.BF16:
		return t.f.As(jit.Single, t.with(jit.ShiftLeft, x, 16))
	}
	return x
}

// rounded is the inverse of widened, for a result that may be a NaN.
func (t *translator) rounded(x jit.Var, f num.Format) jit.Var {
	t.guardNumbers(x, x)
	switch f {
	case num.F16:
		return t.f.Unary(jit.SingleToHalf, x)
	case num.BF16:
		word := t.f.As(jit.Int, x)
		odd := t.with(jit.And, t.with(jit.ShiftRight, word, 16), 1)
		return t.with(jit.ShiftRight, t.f.Binary(jit.Add, t.with(jit.Add, word, 0x7FFF), odd), 16)
	}
	return x
}

func (t *translator) guardNumbers(x, y jit.Var) { t.f.JumpIf(jit.Unordered, x, y, t.slow()) }

// guardFinite leaves the usual case for an infinity or a NaN, if the form has fast-math promises.
func (t *translator) guardFinite(f *form, format num.Format, floats ...jit.Var) {
	for i, x := range floats {
		if f.finite && format != 0 && (i == 0 || x != floats[i-1]) {
			x = t.widened(x, format)
			difference := t.f.Binary(jit.FloatSub, x, x)
			t.guardNumbers(difference, difference)
		}
	}
}

func (t *translator) floatConst(like jit.Var, v float64) jit.Var {
	if t.f.ClassOf(like) == jit.Single {
		return t.f.ConstOf(jit.Single, uint64(math.Float32bits(float32(v))))
	}
	return t.f.ConstOf(jit.Double, math.Float64bits(v))
}

func (t *translator) floatComparison(p num.FloatPredicate, f *form, x, y jit.Var) (cond jit.Cond, a, b jit.Var) {
	if !isNativeFormat(f.format) {
		return 0, 0, 0
	}
	t.guardFinite(f, f.format, x, y)
	x, y = t.widened(x, f.format), t.widened(y, f.format)
	t.guardNumbers(x, y)
	less, equal, greater := p.Holds(num.Less), p.Holds(num.Equal), p.Holds(num.Greater)
	switch {
	case less == equal && equal == greater:
		return jit.Equal, t.f.Const(bit(equal)), t.f.Const(1)
	case less == greater:
		cond = jit.Equal
	case less == equal:
		cond = jit.LessOrEqual
	default:
		cond = jit.GreaterOrEqual
	}
	if !equal {
		cond = cond.Not()
	}
	return cond, x, y
}

// floatKernel is kernel for one that takes or gives floats.
func (t *translator) floatKernel(f *form, x, y, z jit.Var) (r jit.Var) {
	if f.format != 0 && !isNativeFormat(f.format) || f.toFormat != 0 && !isNativeFormat(f.toFormat) {
		return 0
	}
	t.guardFinite(f, f.format, x, y, z)
	result := f.format
	switch k := f.kernel.(type) {
	case *num.FloatUnary:
		r = t.floatUnary(k, f.format, x)
	case *num.FloatBinary:
		r = t.floatBinary(k, f.format, x, y)
	case *num.FloatTernary:
		if k == num.FClamp {
			r = t.extremum(jit.Greater, f.format, t.extremum(jit.Less, f.format, x, z), y)
		} else if k == num.FMA && f.format.Width() >= 32 {
			r = t.rounded(t.f.FusedMultiplyAdd(x, y, z), f.format)
		}
	case *num.IntToFloat:
		r, result = t.intToFloat(k, f, x), f.toFormat
	case *num.FloatToInt:
		return t.floatToInt(k, f, t.widened(x, f.format))
	case num.Rounding:
		r, result = t.convertFloat(k, f, t.widened(x, f.format)), f.toFormat
	}
	if r != 0 {
		t.guardFinite(f, result, r)
	}
	return r
}

func (t *translator) floatUnary(k *num.FloatUnary, f num.Format, x jit.Var) jit.Var {
	var op jit.Op
	switch sign := uint64(1) << (f.Width() - 1); k {
	case num.FNeg:
		return t.f.As(t.f.ClassOf(x), t.with(jit.Xor, t.f.As(jit.Int, x), sign))
	case num.FAbs:
		return t.f.As(t.f.ClassOf(x), t.with(jit.And, t.f.As(jit.Int, x), sign-1))
	case num.RSqrt:
		root := t.widened(t.floatUnary(num.Sqrt, f, x), f)
		return t.rounded(t.f.Binary(jit.FloatDiv, t.floatConst(root, 1), root), f)
	case num.Sqrt:
		op = jit.Sqrt
	case num.Floor:
		op = jit.Floor
	case num.Ceil:
		op = jit.Ceil
	case num.FTrunc:
		op = jit.Trunc
	case num.RoundEven:
		op = jit.RoundEven
	default:
		if f == num.F32 {
			return t.series(k, x)
		}
		return 0
	}
	return t.rounded(t.f.Unary(op, t.widened(x, f)), f)
}

func (t *translator) floatBinary(k *num.FloatBinary, f num.Format, x, y jit.Var) jit.Var {
	var op jit.Op
	switch k {
	case num.FAdd:
		op = jit.FloatAdd
	case num.FSub:
		op = jit.FloatSub
	case num.FMul:
		op = jit.FloatMul
	case num.FDiv:
		op = jit.FloatDiv
	case num.Minimum, num.MinNum:
		return t.extremum(jit.Less, f, x, y)
	case num.Maximum, num.MaxNum:
		return t.extremum(jit.Greater, f, x, y)
	case num.CopySign:
		sign := uint64(1) << (f.Width() - 1)
		size := t.with(jit.And, t.f.As(jit.Int, x), sign-1)
		return t.f.As(t.f.ClassOf(x), t.f.Binary(jit.Or, size, t.with(jit.And, t.f.As(jit.Int, y), sign)))
	default:
		return 0
	}
	return t.rounded(t.f.Binary(op, t.widened(x, f), t.widened(y, f)), f)
}

// extremum returns x if it is less, or greater, than y, and else y.
func (t *translator) extremum(cond jit.Cond, f num.Format, x, y jit.Var) jit.Var {
	a, b := t.widened(x, f), t.widened(y, f)
	t.guardNumbers(a, b)
	first, second := t.f.As(jit.Int, x), t.f.As(jit.Int, y)
	if t.Reading() == Strict { // zeros of both signs may give poison
		t.guard(jit.NotEqual, t.f.Choose(jit.Equal, a, b, t.f.Binary(jit.Xor, first, second), t.f.Const(0)), t.f.Const(1<<(f.Width()-1)))
	}
	ofZeros := jit.And // +0 is the greater
	if cond == jit.Less {
		ofZeros = jit.Or
	}
	other := t.f.Choose(jit.Equal, a, b, t.f.Binary(ofZeros, first, second), second)
	return t.f.As(t.f.ClassOf(x), t.f.Choose(cond, a, b, first, other))
}

func (t *translator) intToFloat(k *num.IntToFloat, f *form, x jit.Var) jit.Var {
	if k == num.SIToFP {
		x = t.signed(x, f.width)
	} else if f.width == 64 || f.flags&num.NonNeg != 0 {
		t.guard(jit.NoCommonBit, x, t.f.Const(1<<(f.width-1)))
	}
	switch f.toFormat {
	case num.F64:
		return t.f.Unary(jit.IntToDouble, x)
	case num.F32:
		return t.f.Unary(jit.IntToSingle, x)
	}
	const exact = 1 << 24 // in a Single, so that it is rounded only once
	t.guard(jit.Below, t.with(jit.Add, x, exact), t.f.Const(2*exact))
	return t.rounded(t.f.Unary(jit.IntToSingle, x), f.toFormat)
}

func (t *translator) floatToInt(k *num.FloatToInt, f *form, x jit.Var) jit.Var {
	low, high := -1.0, math.Ldexp(1, min(int(f.to), 63))
	if k == num.FPToSI {
		high = math.Ldexp(1, int(f.to)-1)
		low = -high
	}
	t.guardNumbers(x, x)
	t.guard(jit.Greater, x, t.floatConst(x, low))
	t.guard(jit.Less, x, t.floatConst(x, high))
	return t.wrap(t.f.Unary(jit.FloatToInt, x), f.to)
}

func (t *translator) convertFloat(mode num.Rounding, f *form, x jit.Var) jit.Var {
	switch {
	case mode != num.NearestEven || f.format == num.F64 && f.toFormat.Width() < 32:
		return 0
	case f.toFormat == num.F64 && f.format != num.F64:
		x = t.f.Unary(jit.SingleToDouble, x)
	case f.toFormat != num.F64 && f.format == num.F64:
		x = t.f.Unary(jit.DoubleToSingle, x)
	}
	return t.rounded(x, f.toFormat)
}
