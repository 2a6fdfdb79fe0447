package cmplx

import (
	gomath "math"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/math"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// number is the two parts of a complex number.
type number struct{ re, im *ir.Value }

// formulas builds complex functions from operations on floats of type t.
type formulas struct {
	*ir.Builder
	t        ir.Type
	division Range
}

func (f formulas) constant(x float64) *ir.Value { return arith.NewFloat(f.Builder, f.t, x) }
func (f formulas) infinity() *ir.Value          { return f.constant(gomath.Inf(1)) }

func (f formulas) plus(x, y *ir.Value) *ir.Value  { return f.New(arith.AddF, x, y) }
func (f formulas) minus(x, y *ir.Value) *ir.Value { return f.New(arith.SubF, x, y) }
func (f formulas) times(x, y *ir.Value) *ir.Value { return f.New(arith.MulF, x, y) }
func (f formulas) over(x, y *ir.Value) *ir.Value  { return f.New(arith.DivF, x, y) }
func (f formulas) half(x *ir.Value) *ir.Value     { return f.times(x, f.constant(0.5)) }
func (f formulas) negated(x *ir.Value) *ir.Value  { return f.New(arith.NegF, x) }
func (f formulas) size(x *ir.Value) *ir.Value     { return f.New(math.AbsF, x) }

func (f formulas) and(x, y *ir.Value) *ir.Value { return f.New(arith.AndI, x, y) }
func (f formulas) or(x, y *ir.Value) *ir.Value  { return f.New(arith.OrI, x, y) }

// is compares a float with a constant.
func (f formulas) is(x *ir.Value, p num.FloatPredicate, constant float64) *ir.Value {
	return arith.NewCmpF(f.Builder, p, x, f.constant(constant))
}

func (f formulas) isInf(x *ir.Value) *ir.Value { return f.is(f.size(x), num.FOEQ, gomath.Inf(1)) }
func (f formulas) isNaN(x *ir.Value) *ir.Value { return arith.NewCmpF(f.Builder, num.FUNO, x, x) }

func (f formulas) isZero(z number) *ir.Value {
	return f.and(f.is(z.re, num.FOEQ, 0), f.is(z.im, num.FOEQ, 0))
}

func (f formulas) isInfinite(z number) *ir.Value { return f.or(f.isInf(z.re), f.isInf(z.im)) }

func (f formulas) isFinite(z number) *ir.Value {
	return f.and(f.is(f.size(z.re), num.FONE, gomath.Inf(1)), f.is(f.size(z.im), num.FONE, gomath.Inf(1)))
}

func (f formulas) pick(condition, yes, no *ir.Value) *ir.Value {
	return f.NewAs(arith.Select, f.t, condition, yes, no)
}

func (f formulas) choose(condition *ir.Value, yes, no number) number {
	return number{f.pick(condition, yes.re, no.re), f.pick(condition, yes.im, no.im)}
}

func (f formulas) real(x float64) number { return number{f.constant(x), f.constant(0)} }

func (f formulas) scaled(z number, by *ir.Value) number {
	return number{f.times(z.re, by), f.times(z.im, by)}
}
func (f formulas) shrunk(z number, by *ir.Value) number {
	return number{f.over(z.re, by), f.over(z.im, by)}
}
func (f formulas) timesI(z number) number { return number{f.negated(z.im), z.re} }
func (f formulas) overI(z number) number  { return number{z.im, f.negated(z.re)} }

func (f formulas) neg(z number) number    { return number{f.negated(z.re), f.negated(z.im)} }
func (f formulas) conj(z number) number   { return number{z.re, f.negated(z.im)} }
func (f formulas) add(x, y number) number { return number{f.plus(x.re, y.re), f.plus(x.im, y.im)} }
func (f formulas) sub(x, y number) number { return number{f.minus(x.re, y.re), f.minus(x.im, y.im)} }

func (f formulas) mul(x, y number) number {
	return number{f.minus(f.times(x.re, y.re), f.times(x.im, y.im)), f.plus(f.times(x.im, y.re), f.times(x.re, y.im))}
}

func (f formulas) equal(x, y number) *ir.Value {
	return f.and(arith.NewCmpF(f.Builder, num.FOEQ, x.re, y.re), arith.NewCmpF(f.Builder, num.FOEQ, x.im, y.im))
}

func (f formulas) differ(x, y number) *ir.Value {
	return f.or(arith.NewCmpF(f.Builder, num.FUNE, x.re, y.re), arith.NewCmpF(f.Builder, num.FUNE, x.im, y.im))
}

// timesConj is x * conj(y).
func (f formulas) timesConj(x, y number) number {
	return number{f.plus(f.times(x.re, y.re), f.times(x.im, y.im)), f.minus(f.times(x.im, y.re), f.times(x.re, y.im))}
}

func (f formulas) div(x, y number) number {
	if f.division == Basic {
		return f.shrunk(f.timesConj(x, y), f.plus(f.times(y.re, y.re), f.times(y.im, y.im)))
	}
	// Dividing y by its larger part first keeps the products in range.
	imIsLarger := arith.NewCmpF(f.Builder, num.FOLT, f.size(y.re), f.size(y.im))
	one, ratio := f.constant(1), f.over(f.pick(imIsLarger, y.re, y.im), f.pick(imIsLarger, y.im, y.re))
	unit := f.choose(imIsLarger, number{ratio, one}, number{one, ratio})
	quotient := f.shrunk(f.timesConj(x, unit), f.plus(f.times(y.re, unit.re), f.times(y.im, unit.im)))
	return f.choose(f.and(f.isNaN(quotient.re), f.isNaN(quotient.im)), f.limitOfQuotient(x, y, quotient), quotient)
}

// limitOfQuotient is x / y where y is zero or one of them is infinite, by Annex G of the C standard.
func (f formulas) limitOfQuotient(x, y, otherwise number) number {
	direction := func(z number) number {
		part := func(v *ir.Value) *ir.Value {
			return f.New(math.CopySign, f.pick(f.isInf(v), f.constant(1), f.constant(0)), v)
		}
		return number{part(z.re), part(z.im)}
	}
	limit := f.choose(f.and(f.isFinite(x), f.isInfinite(y)), f.scaled(f.timesConj(x, direction(y)), f.constant(0)), otherwise)
	limit = f.choose(f.and(f.isInfinite(x), f.isFinite(y)), f.scaled(f.timesConj(direction(x), y), f.infinity()), limit)
	return f.choose(f.isZero(y), f.scaled(x, f.New(math.CopySign, f.infinity(), y.re)), limit)
}

// largerPart returns the size of z's larger part, and the square of the other's ratio to it. If z is
// zero or infinite, the square is 0.
func (f formulas) largerPart(z number) (larger, square *ir.Value) {
	re, im := f.size(z.re), f.size(z.im)
	larger = f.pick(f.isInfinite(z), f.infinity(), f.New(arith.MaximumF, re, im))
	ratio := f.over(f.New(arith.MinimumF, re, im), larger)
	return larger, f.pick(f.isNaN(ratio), f.constant(0), f.times(ratio, ratio))
}

// abs is larger * sqrt(1 + (smaller / larger)^2), which overflows only if the result does.
func (f formulas) abs(z number) *ir.Value {
	larger, square := f.largerPart(z)
	return f.times(larger, f.New(math.Sqrt, f.plus(square, f.constant(1))))
}

// logOfAbs is log(larger) + log1p((smaller / larger)^2) / 2, since abs itself may be out of range.
func (f formulas) logOfAbs(z number) *ir.Value {
	larger, square := f.largerPart(z)
	return f.plus(f.New(math.Log, larger), f.half(f.New(math.Log1p, square)))
}

// inRange returns z * root^2, whose length neither overflows nor is subnormal, and that power of two.
func (f formulas) inRange(z number) (scaled number, root *ir.Value) {
	const up = 1 << 32 // its square is more than any subnormal f32 or f64 lacks
	isTiny := f.and(f.is(f.size(z.re), num.FOLT, 1.0/up), f.is(f.size(z.im), num.FOLT, 1.0/up))
	isLarge := f.or(f.is(f.size(z.re), num.FOGT, up), f.is(f.size(z.im), num.FOGT, up))
	root = f.pick(isTiny, f.constant(up), f.pick(isLarge, f.constant(0.5), f.constant(1)))
	return f.scaled(z, f.times(root, root)), root
}

func (f formulas) angle(z number) *ir.Value { return f.New(math.Atan2, z.im, z.re) }

func (f formulas) sign(z number) number {
	scaled, _ := f.inRange(z)
	return f.choose(f.isZero(z), z, f.shrunk(scaled, f.abs(scaled)))
}

// sqrt finds the larger part of the root first, since that needs no subtraction.
func (f formulas) sqrt(z number) number {
	scaled, by := f.inRange(z)
	larger := f.over(f.New(math.Sqrt, f.half(f.plus(f.size(scaled.re), f.abs(scaled)))), by)
	smaller := f.over(z.im, f.plus(larger, larger))
	root := f.choose(f.is(z.re, num.FOLT, 0), number{f.size(smaller), f.New(math.CopySign, larger, z.im)}, number{larger, smaller})
	root = f.choose(f.isInf(z.im), number{f.infinity(), z.im}, root)
	return f.choose(f.is(larger, num.FOEQ, 0), number{larger, z.im}, root)
}

// rsqrt is conj(sqrt(z)) / abs(z).
func (f formulas) rsqrt(z number) number {
	scaled, by := f.inRange(z)
	result := f.choose(f.isInfinite(z), f.real(0), f.scaled(f.shrunk(f.conj(f.sqrt(scaled)), f.abs(scaled)), by))
	return f.choose(f.isZero(z), number{f.New(math.CopySign, f.infinity(), z.re), f.constant(gomath.NaN())}, result)
}

// turn is cos(angle) + i sin(angle).
func (f formulas) turn(angle *ir.Value) number {
	return number{f.New(math.Cos, angle), f.New(math.Sin, angle)}
}

// growing is wave * factor, for a sine or a cosine and a function that grows exponentially. Where the
// factor has overflowed and the product need not, it is root^2 * share. A zero wins over anything.
func (f formulas) growing(wave, factor, root, share *ir.Value) *ir.Value {
	product := f.pick(f.isInf(factor), f.times(f.times(f.times(wave, root), share), root), f.times(wave, factor))
	hasZero := f.or(f.is(wave, num.FOEQ, 0), f.is(factor, num.FOEQ, 0))
	signOf := func(v *ir.Value) *ir.Value {
		return f.pick(f.isNaN(v), f.constant(1), f.New(math.CopySign, f.constant(1), v))
	}
	return f.pick(hasZero, f.New(math.CopySign, f.constant(0), f.times(signOf(wave), signOf(factor))), product)
}

// infiniteAtAnyAngle gives a result an infinite real part if the growth is infinite and the angle is lost.
func (f formulas) infiniteAtAnyAngle(result number, isInfinite *ir.Value) number {
	return number{f.pick(f.and(isInfinite, f.isNaN(result.re)), f.infinity(), result.re), result.im}
}

func (f formulas) exp(z number) number {
	turn, length, root, one := f.turn(z.im), f.New(math.Exp, z.re), f.New(math.Exp, f.half(z.re)), f.constant(1)
	result := number{f.growing(turn.re, length, root, one), f.growing(turn.im, length, root, one)}
	// A length that has only underflowed is no true zero.
	isLost := f.and(f.isNaN(turn.re), f.is(z.re, num.FONE, gomath.Inf(-1)))
	return f.infiniteAtAnyAngle(f.choose(isLost, turn, result), f.is(z.re, num.FOEQ, gomath.Inf(1)))
}

// The real part of expm1 is expm1(x) cos(y) - 2 sin(y / 2)^2, which keeps its digits near zero.
func (f formulas) expm1(z number) number {
	sine, exp := f.New(math.Sin, f.half(z.im)), f.exp(z)
	nearZero := f.minus(f.times(f.New(math.ExpM1, z.re), f.New(math.Cos, z.im)), f.times(f.plus(sine, sine), sine))
	return number{f.pick(f.is(z.re, num.FOLT, 1), nearZero, f.minus(exp.re, f.constant(1))), exp.im}
}

func (f formulas) log(z number) number { return number{f.logOfAbs(z), f.angle(z)} }

// Near zero, the real part of log1p is log1p(x (2 + x) + y^2) / 2.
func (f formulas) log1p(z number) number {
	log := f.log(number{f.plus(z.re, f.constant(1)), z.im})
	excess := f.plus(f.times(z.re, f.plus(z.re, f.constant(2))), f.times(z.im, z.im))
	isSmall := f.and(f.is(f.size(z.re), num.FOLT, 0.5), f.is(f.size(z.im), num.FOLT, 0.5))
	return number{f.pick(isSmall, f.half(f.New(math.Log1p, excess)), log.re), log.im}
}

// hyperbolic returns a * sinh(x) and b * cosh(x), for a sine and a cosine in either order.
func (f formulas) hyperbolic(x, a, b *ir.Value) (withSinh, withCosh *ir.Value) {
	root, half := f.New(math.Exp, f.half(f.size(x))), f.constant(0.5)
	return f.growing(a, f.New(math.Sinh, x), root, f.New(math.CopySign, half, x)), f.growing(b, f.New(math.Cosh, x), root, half)
}

// sin is -i sinh(i z), as C defines it.
func (f formulas) sin(z number) number {
	z = f.timesI(z)
	turn := f.turn(z.im)
	re, im := f.hyperbolic(z.re, turn.re, turn.im)
	return f.overI(f.infiniteAtAnyAngle(number{re, im}, f.isInf(z.re)))
}

// cos is cosh(i z).
func (f formulas) cos(z number) number {
	z = f.timesI(z)
	turn := f.turn(z.im)
	im, re := f.hyperbolic(z.re, turn.im, turn.re)
	return f.infiniteAtAnyAngle(number{re, im}, f.isInf(z.re))
}

// tanh is (sinh(x) cosh(x) + i sin(y) cos(y)) / (sinh(x)^2 + cos(y)^2).
func (f formulas) tanh(z number) number {
	// Beyond this the real part rounds to 1, and the squares may overflow.
	const large = 40
	turn, sinh := f.turn(z.im), f.New(math.Sinh, z.re)
	wave := f.times(turn.im, turn.re)
	near := f.shrunk(number{f.times(sinh, f.New(math.Cosh, z.re)), wave}, f.plus(f.times(sinh, sinh), f.times(turn.re, turn.re)))
	decay := f.times(f.constant(4), f.New(math.Exp, f.times(f.size(z.re), f.constant(-2))))
	far := number{f.New(math.CopySign, f.constant(1), z.re), f.times(wave, decay)}
	far.im = f.pick(f.and(f.isInf(z.re), f.isNaN(wave)), f.constant(0), far.im)
	far.re = f.pick(f.and(f.is(f.size(z.re), num.FONE, gomath.Inf(1)), f.isNaN(wave)), wave, far.re)
	result := f.choose(f.is(f.size(z.re), num.FOGT, large), far, near)
	return number{f.pick(f.is(z.re, num.FOEQ, 0), z.re, result.re), f.pick(f.is(z.im, num.FOEQ, 0), z.im, result.im)}
}

func (f formulas) tan(z number) number { return f.overI(f.tanh(f.timesI(z))) }

// pow is exp(y log(x)), with the length of x raised directly so that less is lost.
func (f formulas) pow(x, y number) number {
	length, angle := f.abs(x), f.angle(x)
	turn := f.turn(f.plus(f.times(y.re, angle), f.times(y.im, f.logOfAbs(x))))
	power := f.scaled(turn, f.times(f.New(math.PowF, length, y.re), f.New(math.Exp, f.negated(f.times(y.im, angle)))))

	// A real power of zero or of infinity has a limit, where the formula has 0 * inf.
	isReal := f.is(y.im, num.FOEQ, 0)
	isInfinity := f.and(f.is(x.re, num.FOEQ, gomath.Inf(1)), f.is(x.im, num.FOEQ, 0))
	hasLimit := f.and(isReal, f.or(isInfinity, f.and(f.isZero(x), f.is(y.re, num.FOGT, 0))))
	power = f.choose(hasLimit, number{f.New(math.PowF, length, y.re), f.constant(0)}, power)
	one := f.real(1)
	return f.choose(f.or(f.isZero(y), f.equal(x, one)), one, power)
}

// atan2 is -i log((x + i y) / sqrt(x^2 + y^2)).
func (f formulas) atan2(y, x number) number {
	return f.overI(f.log(f.div(f.add(x, f.timesI(y)), f.sqrt(f.add(f.mul(x, x), f.mul(y, y))))))
}
