package interp

import (
	"math"

	"github.com/mlirtest/mlirtest/compiler/internal/jit"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Machine code estimates the commonest transcendental functions of an f32 by a series in doubles.
// The usual case is that every number near the estimate rounds to the same f32, which is then the
// kernel's result too. Large arguments, zero results and the rare close call are left to the kernel.

// seriesError bounds the relative distance between an estimate and the kernel's unrounded result.
const seriesError = 0x1p-37

// series emits the usual case of a transcendental function of a Single, or returns 0.
func (t *translator) series(k *num.FloatUnary, x jit.Var) jit.Var {
	var estimate func(x jit.Var) jit.Var
	switch k {
	case num.Exp:
		estimate = t.exp
	case num.ExpM1:
		estimate = t.expM1
	case num.Tanh:
		estimate = t.tanh
	case num.Log:
		estimate = t.log
	case num.Sin:
		estimate = func(x jit.Var) jit.Var { return t.sine(x, 0) }
	case num.Cos:
		estimate = func(x jit.Var) jit.Var { return t.sine(x, 0.5) }
	default:
		return 0
	}
	t.guardNumbers(x, x)
	r := estimate(t.f.Unary(jit.SingleToDouble, x))
	t.guard(jit.NotEqual, r, t.double(0)) // its sign may be wrong
	smaller := t.f.Unary(jit.DoubleToSingle, t.withDouble(jit.FloatMul, r, 1-seriesError))
	larger := t.f.Unary(jit.DoubleToSingle, t.withDouble(jit.FloatMul, r, 1+seriesError))
	t.guard(jit.Equal, smaller, larger)
	return smaller
}

func (t *translator) double(v float64) jit.Var { return t.f.ConstOf(jit.Double, math.Float64bits(v)) }

func (t *translator) withDouble(op jit.Op, x jit.Var, v float64) jit.Var {
	return t.f.Binary(op, x, t.double(v))
}

func (t *translator) guardBetween(x jit.Var, low, high float64) {
	t.guard(jit.Greater, x, t.double(low))
	t.guard(jit.Less, x, t.double(high))
}

// polynomial returns the sum of coefficient(i) × x^i, for i below an even number of terms.
// The even and the odd terms are summed apart, so that the processor can work on both at once.
func (t *translator) polynomial(x jit.Var, terms int, coefficient func(i int) float64) jit.Var {
	square := t.f.Binary(jit.FloatMul, x, x)
	even, odd := t.double(coefficient(terms-2)), t.double(coefficient(terms-1))
	for i := terms - 4; i >= 0; i -= 2 {
		even = t.f.FusedMultiplyAdd(even, square, t.double(coefficient(i)))
		odd = t.f.FusedMultiplyAdd(odd, square, t.double(coefficient(i+1)))
	}
	return t.f.FusedMultiplyAdd(odd, x, even)
}

func factorial(n int) float64 { return math.Gamma(float64(n + 1)) }

const doubleFractionBits = 52

// splitExp returns a power of two and a small growth, where e^x is power × (1 + growth).
func (t *translator) splitExp(x jit.Var) (power, growth jit.Var) {
	t.guardBetween(x, -128, 128)
	doublings := t.f.Unary(jit.RoundEven, t.withDouble(jit.FloatMul, x, math.Log2E))
	rest := t.f.FusedMultiplyAdd(doublings, t.double(-math.Ln2), x)
	exponent := t.with(jit.ShiftLeft, t.f.Unary(jit.FloatToInt, doublings), doubleFractionBits)
	power = t.f.As(jit.Double, t.with(jit.Add, exponent, math.Float64bits(1)))
	sum := t.polynomial(rest, 10, func(i int) float64 { return 1 / factorial(i+1) })
	return power, t.f.Binary(jit.FloatMul, rest, sum)
}

func (t *translator) exp(x jit.Var) jit.Var {
	power, growth := t.splitExp(x)
	return t.f.FusedMultiplyAdd(power, growth, power)
}

func (t *translator) expM1(x jit.Var) jit.Var {
	power, growth := t.splitExp(x)
	return t.f.FusedMultiplyAdd(power, growth, t.withDouble(jit.FloatSub, power, 1))
}

func (t *translator) tanh(x jit.Var) jit.Var {
	e := t.expM1(t.f.Binary(jit.FloatAdd, x, x))
	return t.f.Binary(jit.FloatDiv, e, t.withDouble(jit.FloatAdd, e, 2))
}

// log takes out a power of two, which leaves an m between √½ and √2. Its logarithm is 2 atanh((m-1)/(m+1)).
func (t *translator) log(x jit.Var) jit.Var {
	t.guardBetween(x, 0, math.Inf(1))
	word := t.f.As(jit.Int, x)
	doublings := t.with(jit.ShiftRightSigned, t.with(jit.Sub, word, math.Float64bits(math.Sqrt2/2)), doubleFractionBits)
	m := t.f.As(jit.Double, t.f.Binary(jit.Sub, word, t.with(jit.ShiftLeft, doublings, doubleFractionBits)))
	ratio := t.f.Binary(jit.FloatDiv, t.withDouble(jit.FloatSub, m, 1), t.withDouble(jit.FloatAdd, m, 1))
	sum := t.polynomial(t.f.Binary(jit.FloatMul, ratio, ratio), 8, func(i int) float64 { return 2 / float64(2*i+1) })
	return t.f.FusedMultiplyAdd(ratio, sum, t.withDouble(jit.FloatMul, t.f.Unary(jit.IntToDouble, doublings), math.Ln2))
}

// sine returns sin(x + phase × π). It takes out whole multiples of π, each of which changes the sign.
func (t *translator) sine(x jit.Var, phase float64) jit.Var {
	const piHead = 0x1.921FB54442D18p1 // the nearest double
	t.guardBetween(x, -1<<20, 1<<20)
	multiples := t.f.Unary(jit.RoundEven, t.f.FusedMultiplyAdd(x, t.double(1/math.Pi), t.double(phase)))
	taken := t.withDouble(jit.FloatSub, multiples, phase)
	rest := t.f.FusedMultiplyAdd(taken, t.double(-piHead), x)
	rest = t.f.FusedMultiplyAdd(taken, t.double(piHead-math.Pi), rest)
	sum := t.polynomial(t.f.Binary(jit.FloatMul, rest, rest), 10, func(i int) float64 {
		return math.Pow(-1, float64(i)) / factorial(2*i+1)
	})
	sign := t.with(jit.ShiftLeft, t.f.Unary(jit.FloatToInt, multiples), 63)
	return t.f.As(jit.Double, t.f.Binary(jit.Xor, t.f.As(jit.Int, t.f.Binary(jit.FloatMul, rest, sum)), sign))
}
