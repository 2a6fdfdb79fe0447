package num

import (
	"math"
	"math/big"
)

// The basic operations, correctly rounded to nearest in every format. FRem is C's fmod, with the
// sign of x.
var (
	FAdd = &FloatBinary{
		native:  func(x, y float64) float64 { return x + y },
		precise: func(x, y dyadic) dyadic { return exactSum(x.scaled(x.exp), x.exp, y) },
	}
	FSub = &FloatBinary{
		native:  func(x, y float64) float64 { return x - y },
		precise: func(x, y dyadic) dyadic { return exactSum(x.scaled(x.exp), x.exp, y.neg()) },
	}
	FMul = &FloatBinary{
		native:  func(x, y float64) float64 { return x * y },
		precise: func(x, y dyadic) dyadic { return shorten(exactProduct(x, y), x.exp+y.exp, false) },
	}
	FDiv = &FloatBinary{
		native:  func(x, y float64) float64 { return x / y },
		precise: func(x, y dyadic) dyadic { return quotient(x.scaled(x.exp), y.scaled(y.exp), x.exp-y.exp) },
	}
	FRem = &FloatBinary{native: math.Mod, precise: exactRemainder}
	Sqrt = &FloatUnary{native: math.Sqrt, precise: exactRoot}
)

func exactProduct(x, y dyadic) *big.Int { return new(big.Int).Mul(x.scaled(x.exp), y.scaled(y.exp)) }

// exactSum returns v × 2^exp + y in a form that rounds as it does.
func exactSum(v *big.Int, exp int, y dyadic) dyadic {
	low := min(exp, y.exp)
	return shorten(v.Add(v.Lsh(v, uint(exp-low)), y.scaled(low)), low, false)
}

// quotient returns a / b × 2^exp in a form that rounds as it does.
func quotient(a, b *big.Int, exp int) dyadic {
	shift := max(stickyBits+b.BitLen()-a.BitLen(), 0)
	q, r := new(big.Int).QuoRem(new(big.Int).Lsh(a, uint(shift)), b, new(big.Int))
	return shorten(q, exp-shift, r.Sign() != 0)
}

func exactRemainder(x, y dyadic) dyadic {
	low := min(x.exp, y.exp)
	return shorten(new(big.Int).Rem(x.scaled(low), y.scaled(low)), low, false).withSign(x.negative)
}

func exactRoot(x dyadic) dyadic {
	exp := (x.exp - 2*stickyBits) &^ 1
	square := x.scaled(exp)
	root := new(big.Int).Sqrt(square)
	return shorten(root, exp/2, new(big.Int).Mul(root, root).Cmp(square) != 0)
}

// FMA is x × y + z, rounded once.
var FMA = &FloatTernary{native: math.FMA, direct: fusedMultiplyAdd}

func fusedMultiplyAdd(x, y, z Float) Float {
	f, a, b, c := x.format, x.standIn(), y.standIn(), z.standIn()
	switch {
	case !x.IsFinite() || !y.IsFinite() || !z.IsFinite() || a == 0 && c == 0 || b == 0 && c == 0:
		return f.nativeResult(math.FMA(a, b, c), x, y, z)
	case f.Width() < 64:
		// The product is exact. An inexact sum is moved to its odd neighbour on the side of the
		// true value, which then rounds as that value would.
		product := float64(a * b)
		sum := product + c
		part := sum - product
		if lost := product - (sum - part) + (c - part); lost != 0 && math.Float64bits(sum)&1 == 0 {
			sum = math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
		}
		return FromFloat64(f, sum)
	}
	p, q := x.unpack(), y.unpack()
	return f.nearest(exactSum(exactProduct(p, q), p.exp+q.exp, z.unpack()))
}

// The operations on the sign bit alone, which leave a NaN's payload as it is.
var (
	FNeg     = &FloatUnary{native: func(x float64) float64 { return -x }, direct: Float.Neg}
	FAbs     = &FloatUnary{native: math.Abs, direct: Float.Abs}
	CopySign = &FloatBinary{
		// Widening a NaN need not keep its sign, so that case is left to the direct form.
		native: func(x, y float64) float64 { return choose(math.IsNaN(y), y, math.Copysign(x, y)) },
		direct: func(x, y Float) Float { return x.withSign(y.IsNegative()) },
	}
)

// The lesser or greater of two floats, where -0 is less than +0. Minimum and Maximum give a NaN
// if either operand is one, and MinNum and MaxNum only if both are.
var (
	Minimum = &FloatBinary{native: nativeMin, direct: func(x, y Float) Float { return extremum(x, y, Less) }}
	Maximum = &FloatBinary{native: nativeMax, direct: func(x, y Float) Float { return extremum(x, y, Greater) }}
	MinNum  = &FloatBinary{native: nativeMin, direct: func(x, y Float) Float { return extremeNumber(x, y, Less) }}
	MaxNum  = &FloatBinary{native: nativeMax, direct: func(x, y Float) Float { return extremeNumber(x, y, Greater) }}
)

func nativeMin(x, y float64) float64 { return min(x, y) }
func nativeMax(x, y float64) float64 { return max(x, y) }

func extremum(x, y Float, want Order) Float {
	order := x.Cmp(y)
	switch order {
	case Unordered:
		return choose(x.IsNaN(), x, y).quiet()
	case Equal:
		order = choose(x.IsNegative(), Less, Greater)
	}
	return choose(order == want, x, y)
}

func extremeNumber(x, y Float, want Order) Float {
	if x.IsNaN() != y.IsNaN() {
		return choose(x.IsNaN(), y, x)
	}
	return extremum(y, x, want)
}

// FClamp limits x to the range from y to z. A NaN among them gives a NaN.
var FClamp = &FloatTernary{
	native: func(x, low, high float64) float64 { return max(min(x, high), low) },
	direct: func(x, low, high Float) Float { return Maximum.Eval(Minimum.Eval(x, high), low) },
}

// The roundings to a whole number. Round sends a tie away from zero.
var (
	Floor     = &FloatUnary{native: math.Floor, precise: func(x dyadic) dyadic { return x.whole(Downward) }}
	Ceil      = &FloatUnary{native: math.Ceil, precise: func(x dyadic) dyadic { return x.whole(Upward) }}
	FTrunc    = &FloatUnary{native: math.Trunc, precise: func(x dyadic) dyadic { return x.whole(TowardZero) }}
	Round     = &FloatUnary{native: math.Round, precise: func(x dyadic) dyadic { return x.whole(NearestAway) }}
	RoundEven = &FloatUnary{native: math.RoundToEven, precise: func(x dyadic) dyadic { return x.whole(NearestEven) }}
)

func (d dyadic) whole(mode Rounding) dyadic {
	d, _ = d.quantize(max(d.exp, 0), mode)
	return d
}

// RSqrt is 1 / Sqrt(x), rounded at each of the two steps as its lowerings are.
var RSqrt = &FloatUnary{
	direct: func(x Float) Float { return FDiv.Eval(FromFloat64(x.format, 1), Sqrt.Eval(x)) },
}

// PowI returns x to a signed integer power by repeated squaring, rounded at each step.
// As in compiled code, a narrow float is computed as an F32.
func PowI(x Float, n Int) Float {
	if x.format.Width() < F32.Width() {
		wide, _ := x.Convert(F32, NearestEven)
		result, _ := PowI(wide, n).Convert(x.format, NearestEven)
		return result
	}
	one := FromFloat64(x.format, 1)
	result := one
	count, _ := Abs.Eval(n, 0)
	for i := range count.BitLen() {
		if count.Bit(i) {
			result = FMul.Eval(result, x)
		}
		x = FMul.Eval(x, x)
	}
	if n.IsNegative() {
		return FDiv.Eval(one, result)
	}
	return result
}

// Ldexp returns x × 2^n for a signed n.
func Ldexp(x Float, n Int) Float {
	if !x.IsFinite() {
		return choose(x.IsNaN(), x.quiet(), x)
	}
	const beyondAnyFormat = 1 << 17
	count := choose[int64](n.IsNegative(), -beyondAnyFormat, beyondAnyFormat)
	if n.SignificantBits() <= 17 {
		count = n.Int64()
	}
	return x.format.nearest(x.unpack().scale(int(count)))
}
