package num

import (
	"math"
	"math/bits"
)

// dyadic is the number ±sig × 2^exp. It holds any finite float exactly.
//
// Its arithmetic keeps about 127 bits, truncates, never overflows and never allocates. That is the
// working precision of the transcendental functions.
type dyadic struct {
	negative bool
	sig      uint128
	exp      int
}

func integer(n int) dyadic { return dyadic{negative: n < 0, sig: uint128{lo: uint64(max(n, -n))}} }

func fromFloat64(v float64) dyadic { return FromWord(F64, math.Float64bits(v)).unpack() }

// float64 returns an estimate of d.
func (d dyadic) float64() float64 {
	d = d.normalized()
	v := math.Ldexp(float64(d.sig.hi), d.exp+64)
	return choose(d.negative, -v, v)
}

// magnitude returns the exponent of the leading bit.
func (d dyadic) magnitude() int { return d.exp + d.sig.len() - 1 }

// below reports whether |d| is less than 2^exp.
func (d dyadic) below(exp int) bool { return d.sig.isZero() || d.magnitude() < exp }

func (d dyadic) withSign(negative bool) dyadic { return dyadic{negative, d.sig, d.exp} }
func (d dyadic) neg() dyadic                   { return d.withSign(!d.negative) }
func (d dyadic) abs() dyadic                   { return d.withSign(false) }
func (d dyadic) scale(n int) dyadic            { return dyadic{d.negative, d.sig, d.exp + n} }
func (d dyadic) sub(e dyadic) dyadic           { return d.add(e.neg()) }
func (d dyadic) plus(n int) dyadic             { return d.add(integer(n)) }

// normalized moves the leading bit to the top of the significand.
func (d dyadic) normalized() dyadic {
	if d.sig.hi>>63 != 0 {
		return d
	}
	n := 128 - d.sig.len()
	return dyadic{d.negative, d.sig.shl(n), d.exp - n}
}

func (d dyadic) add(e dyadic) dyadic {
	if d.sig.isZero() || e.sig.isZero() {
		return choose(d.sig.isZero(), e, d)
	}
	d, e = d.normalized(), e.normalized()
	if d.exp < e.exp || d.exp == e.exp && d.sig.cmp(e.sig) < 0 {
		d, e = e, d
	}
	small := e.sig.shr(d.exp - e.exp)
	if d.negative != e.negative {
		return dyadic{d.negative, d.sig.sub(small), d.exp}
	}
	sum := d.sig.add(small)
	if sum.cmp(d.sig) < 0 {
		return dyadic{d.negative, sum.shr(1).or(bit128(127)), d.exp + 1}
	}
	return dyadic{d.negative, sum, d.exp}
}

func (d dyadic) mul(e dyadic) dyadic {
	d, e = d.normalized(), e.normalized()
	hi, lo := bits.Mul64(d.sig.hi, e.sig.hi)
	cross1, _ := bits.Mul64(d.sig.hi, e.sig.lo)
	cross2, _ := bits.Mul64(d.sig.lo, e.sig.hi)
	sig := uint128{hi, lo}.add(uint128{lo: cross1}).add(uint128{lo: cross2})
	return dyadic{d.negative != e.negative, sig, d.exp + e.exp + 128}
}

// over divides by a positive integer.
func (d dyadic) over(n int) dyadic {
	d = d.normalized()
	hi, rest := bits.Div64(0, d.sig.hi, uint64(n))
	lo, rest := bits.Div64(rest, d.sig.lo, uint64(n))
	extra, _ := bits.Div64(rest, 0, uint64(n))
	room := bits.LeadingZeros64(hi)
	return dyadic{d.negative, uint128{hi, lo}.shl(room).or(uint128{lo: extra >> (64 - room)}), d.exp - room}
}

// quo divides by a nonzero e. Each step of Newton's method doubles a float64's correct bits.
func (d dyadic) quo(e dyadic) dyadic {
	shift := -e.magnitude()
	e = e.scale(shift)
	inverse := fromFloat64(1 / e.float64())
	for range 2 {
		inverse = inverse.sub(inverse.mul(e.mul(inverse).plus(-1)))
	}
	return d.mul(inverse).scale(shift)
}

func (d dyadic) sqrt() dyadic {
	if d.sig.isZero() {
		return d.abs()
	}
	half := d.magnitude() >> 1
	d = d.scale(-2 * half)
	inverse := fromFloat64(1 / math.Sqrt(d.float64()))
	for range 2 {
		inverse = inverse.sub(inverse.mul(d.mul(inverse).mul(inverse).plus(-1)).scale(-1))
	}
	return d.mul(inverse).scale(half)
}
