package num

import (
	"math"
	"math/big"
)

// The transcendental functions, with C's special cases.
//
// Go's math package is a last bit or more off in a float64, and differently so on each processor.
// So f64 and the wider formats are worked out to some 120 bits and then rounded, which all but
// always gives the nearest f64 or f80, as a good libm does. An f128 can be off in its last bits.
var (
	Exp   = &FloatUnary{approximate: true, native: math.Exp, estimate: estimate.exp, precise: exp}
	Exp2  = &FloatUnary{approximate: true, native: math.Exp2, estimate: estimateExp2, precise: func(x dyadic) dyadic { return exp(x.mul(ln2)) }}
	Exp10 = &FloatUnary{
		approximate: true,
		native:      func(x float64) float64 { return math.Pow(10, x) },
		estimate:    estimateExp10,
		precise:     func(x dyadic) dyadic { return exp(x.mul(ln10)) },
	}
	ExpM1 = &FloatUnary{approximate: true, native: math.Expm1, estimate: estimateExpM1, precise: expm1}
	Log   = &FloatUnary{approximate: true, native: math.Log, estimate: estimate.log, precise: log}
	Log2  = &FloatUnary{approximate: true, native: math.Log2, estimate: estimateLog2, precise: func(x dyadic) dyadic { return log(x).quo(ln2) }}
	Log10 = &FloatUnary{approximate: true, native: math.Log10, estimate: estimateLog10, precise: func(x dyadic) dyadic { return log(x).quo(ln10) }}
	Log1p = &FloatUnary{approximate: true, native: math.Log1p, estimate: estimateLog1p, precise: log1p}
	Pow   = &FloatBinary{approximate: true, native: math.Pow, estimate: estimatePow, precise: pow}
	Cbrt  = &FloatUnary{approximate: true, native: math.Cbrt, precise: cbrt}
	Sin   = &FloatUnary{approximate: true, native: math.Sin, estimate: estimateSin, precise: func(x dyadic) dyadic { return sine(x, 0) }}
	Cos   = &FloatUnary{approximate: true, native: math.Cos, estimate: estimateCos, precise: func(x dyadic) dyadic { return sine(x, 1) }}
	Tan   = &FloatUnary{approximate: true, native: math.Tan, estimate: estimateTan, precise: tan}
	Asin  = &FloatUnary{approximate: true, native: math.Asin, precise: func(x dyadic) dyadic { return atan2(x, otherLeg(x)) }}
	Acos  = &FloatUnary{approximate: true, native: math.Acos, precise: func(x dyadic) dyadic { return atan2(otherLeg(x), x) }}
	Atan  = &FloatUnary{approximate: true, native: math.Atan, precise: atan}
	Atan2 = &FloatBinary{approximate: true, native: math.Atan2, precise: atan2}
	Sinh  = &FloatUnary{approximate: true, native: math.Sinh, estimate: estimateSinh, precise: sinh}
	Cosh  = &FloatUnary{approximate: true, native: math.Cosh, estimate: estimateCosh, precise: cosh}
	Tanh  = &FloatUnary{approximate: true, native: math.Tanh, estimate: estimateTanh, precise: tanh}
	Asinh = &FloatUnary{approximate: true, native: math.Asinh, precise: asinh}
	Acosh = &FloatUnary{approximate: true, native: math.Acosh, precise: acosh}
	Atanh = &FloatUnary{approximate: true, native: math.Atanh, precise: atanh}
	Erf   = &FloatUnary{approximate: true, native: math.Erf, precise: erf}
	Erfc  = &FloatUnary{approximate: true, native: math.Erfc, precise: erfc}
)

// A head has 96 bits, so that its product with a 30-bit integer is exact. The tail is the rest.
var (
	halfPi     = dyadic{sig: uint128{0xC90FDAA22168C234, 0xC4C6628B80DC1CD1}, exp: -127}
	halfPiHead = dyadic{sig: uint128{0xC90FDAA22168C234, 0xC4C6628B00000000}, exp: -127}
	halfPiTail = dyadic{sig: uint128{0x80DC1CD129024E08, 0x8A67CC74020BBEA6}, exp: -223}
	ln2        = dyadic{sig: uint128{0xB17217F7D1CF79AB, 0xC9E3B39803F2F6AF}, exp: -128}
	ln2Head    = dyadic{sig: uint128{0xB17217F7D1CF79AB, 0xC9E3B39800000000}, exp: -128}
	ln2Tail    = dyadic{sig: uint128{0xFCBDABD03CD0C99C, 0xA62D8B628345D6E3}, exp: -230}
	ln10       = dyadic{sig: uint128{0x935D8DDDAAA8AC16, 0xEA56D62B82D30A29}, exp: -126}
	invRootPi  = dyadic{sig: uint128{0x906EBA8214DB688D, 0x71D48A7F6BFEC344}, exp: -128}
)

// series sums terms until they stop mattering. Term n comes from next(n), starting at 1.
func series(sum dyadic, next func(n int) dyadic) dyadic {
	for n := 1; ; n++ {
		term := next(n)
		if term.below(sum.magnitude() - 127) {
			return sum
		}
		sum = sum.add(term)
	}
}

// reduce returns the k and r for which x = k × (head + tail) + r and r is smallest.
func reduce(x, head, tail dyadic) (k int, r dyadic) {
	k = int(math.Round(x.float64() / head.float64()))
	return k, x.sub(head.mul(integer(k))).sub(tail.mul(integer(k)))
}

func exp(x dyadic) dyadic {
	if !x.below(15) {
		return integer(1).scale(choose(x.negative, -1<<16, 1<<16)) // beyond every format
	}
	k, r := reduce(x, ln2Head, ln2Tail)
	return expm1(r).plus(1).scale(k)
}

func expm1(x dyadic) dyadic {
	if !x.below(-1) {
		return exp(x).plus(-1)
	}
	term := x
	return series(x, func(n int) dyadic {
		term = term.mul(x).over(n + 1)
		return term
	})
}

// oddSeries returns x + x·ratio/3 + x·ratio²/5 + ..., which is atanh(x) for a ratio of x² and
// atan(x) for -x².
func oddSeries(x, ratio dyadic) dyadic {
	power := x
	return series(x, func(n int) dyadic {
		power = power.mul(ratio)
		return power.over(2*n + 1)
	})
}

func log(x dyadic) dyadic {
	k := x.add(x.scale(-1)).magnitude() // leaves x / 2^k between 2/3 and 4/3
	return log1p(x.scale(-k).plus(-1)).add(ln2.mul(integer(k)))
}

func log1p(x dyadic) dyadic {
	if !x.below(-1) {
		return log(x.plus(1))
	}
	t := x.quo(x.plus(2))
	return oddSeries(t, t.mul(t)).scale(1)
}

func pow(x, y dyadic) dyadic {
	if y.sig.isZero() {
		return integer(1)
	}
	odd := y.exp <= 0 && y.sig.bit(-y.exp)
	return exp(y.mul(log(x.abs()))).withSign(x.negative && odd)
}

func cbrt(x dyadic) dyadic {
	third := x.magnitude() / 3
	return exp(log(x.abs().scale(-3 * third)).over(3)).scale(third).withSign(x.negative)
}

// sine returns sin(x + quarters × π/2).
func sine(x dyadic, quarters int) dyadic {
	k, r := quarterTurns(x)
	k += quarters
	// The series of sin(r) starts at the first power, and that of cos(r) at the zeroth.
	first := 1 - k&1
	term, ratio := choose(first == 1, r, integer(1)), r.mul(r).neg()
	sum := series(term, func(n int) dyadic {
		term = term.mul(ratio).over((2*n + first) * (2*n + first - 1))
		return term
	})
	return choose(k&2 != 0, sum.neg(), sum)
}

func tan(x dyadic) dyadic { return sine(x, 0).quo(sine(x, 1)) }

// quarterTurns returns k modulo 4 and r, where x = k × π/2 + r and r is smallest.
func quarterTurns(x dyadic) (k int, r dyadic) {
	if x.below(30) {
		return reduce(x, halfPiHead, halfPiTail)
	}
	// The whole part of x cancels as many bits of π, and chance can cancel over 100 more.
	precision := x.magnitude() + 320
	quarter := new(big.Int).Lsh(arcCotangent(5, precision), 3)
	quarter.Sub(quarter, new(big.Int).Lsh(arcCotangent(239, precision), 1))
	eighth := new(big.Int).Rsh(quarter, 1)
	v := x.scaled(-precision)
	turns, rest := new(big.Int).DivMod(v.Add(v, eighth), quarter, new(big.Int))
	return int(FromBig(2, turns).lo), shorten(rest.Sub(rest, eighth), -precision, false)
}

// arcCotangent returns atan(1/n) × 2^precision, for Machin's formula.
func arcCotangent(n int64, precision int) *big.Int {
	sum, term, ratio := new(big.Int), new(big.Int), big.NewInt(-n*n)
	power := new(big.Int).Quo(pow2(precision), big.NewInt(n))
	for k := int64(1); power.Sign() != 0; k += 2 {
		sum.Add(sum, term.Quo(power, big.NewInt(k)))
		power.Quo(power, ratio)
	}
	return sum
}

// hypotenuse returns sqrt(1 + x²).
func hypotenuse(x dyadic) dyadic { return x.mul(x).plus(1).sqrt() }

// otherLeg returns sqrt(1 - x²).
func otherLeg(x dyadic) dyadic { return x.neg().plus(1).mul(x.plus(1)).sqrt() }

func atan(x dyadic) dyadic {
	if !x.below(-2) {
		return atan(x.quo(hypotenuse(x).plus(1))).scale(1) // the tangent of half the angle
	}
	return oddSeries(x, x.mul(x).neg())
}

func atan2(y, x dyadic) dyadic {
	angle := halfPi
	switch {
	case y.sig.isZero():
		angle = integer(0)
	case !x.sig.isZero():
		angle = atan(y.quo(x).abs())
	}
	if x.negative {
		angle = halfPi.scale(1).sub(angle)
	}
	return angle.withSign(y.negative)
}

func sinh(x dyadic) dyadic {
	e := expm1(x.abs())
	return e.add(e.quo(e.plus(1))).scale(-1).withSign(x.negative)
}

func cosh(x dyadic) dyadic {
	e := exp(x)
	return e.add(integer(1).quo(e)).scale(-1)
}

func tanh(x dyadic) dyadic {
	e := expm1(x.abs().scale(1))
	return e.quo(e.plus(2)).withSign(x.negative)
}

func asinh(x dyadic) dyadic {
	return log1p(x.abs().add(x.mul(x).quo(hypotenuse(x).plus(1)))).withSign(x.negative)
}

func acosh(x dyadic) dyadic {
	t := x.plus(-1)
	return log1p(t.add(t.mul(t.plus(2)).sqrt()))
}

func atanh(x dyadic) dyadic {
	t := x.abs()
	return log1p(t.scale(1).quo(t.neg().plus(1))).scale(-1).withSign(x.negative)
}

// gaussian returns exp(-x²) / sqrt(π).
func gaussian(x dyadic) dyadic { return exp(x.mul(x).neg()).mul(invRootPi) }

func erf(x dyadic) dyadic {
	if !x.below(1) {
		return erfc(x.abs()).neg().plus(1).withSign(x.negative)
	}
	term, ratio := x, x.mul(x).scale(1)
	return series(x, func(n int) dyadic {
		term = term.mul(ratio).over(2*n + 1)
		return term
	}).mul(gaussian(x)).scale(1)
}

func erfc(x dyadic) dyadic {
	if x.negative || x.below(1) {
		return erf(x).neg().plus(1)
	}
	// The continued fraction x + (1/2)/(x + (2/2)/(x + ...)), which needs fewer levels as x grows.
	v := x.float64()
	top, bottom := x, integer(1)
	for n := 30 + int(1100/(v*v)); n > 0; n-- {
		top, bottom = x.mul(top).add(bottom.mul(integer(n)).scale(-1)), top
	}
	return gaussian(x).mul(bottom).quo(top)
}
