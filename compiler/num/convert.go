package num

import "math/big"

// Rounding chooses between the two neighbours of a number that a format cannot hold.
type Rounding uint8

// The rounding modes, numbered as the arith dialect numbers them.
const (
	NearestEven Rounding = iota
	Downward
	Upward
	TowardZero
	NearestAway
)

// Status is the set of IEEE 754 exceptions that a conversion raised. Zero means it was exact.
type Status uint8

// The exceptions.
const (
	Inexact   Status = 1 << iota // the result is not the operand's value, or a NaN lost payload
	Overflow                     // the magnitude is too large for the format
	Underflow                    // the result is inexact, and subnormal or zero
	Invalid                      // the result has no meaning, or the operand was a signaling NaN
)

// quantize rounds d to a multiple of 2^exp, and reports whether that changed its value.
// The new significand must fit in 128 bits.
func (d dyadic) quantize(exp int, mode Rounding) (dyadic, bool) {
	drop := exp - d.exp
	if drop <= 0 {
		return dyadic{d.negative, d.sig.shl(-drop), exp}, false
	}
	half, rest := d.sig.bit(drop-1), !d.sig.and(mask128(drop-1)).isZero()
	sig, inexact := d.sig.shr(drop), half || rest
	away := inexact && mode.leavesZero(d.negative)
	switch mode {
	case NearestEven:
		away = half && (rest || sig.bit(0))
	case NearestAway:
		away = half
	}
	return dyadic{d.negative, sig.add(uint128{lo: bit(away)}), exp}, inexact
}

// leavesZero reports whether the mode ever rounds a number of that sign away from zero.
func (mode Rounding) leavesZero(negative bool) bool {
	if negative {
		return mode != TowardZero && mode != Upward
	}
	return mode != TowardZero && mode != Downward
}

// round is the one place where a number becomes a Float.
func (f Format) round(d dyadic, mode Rounding) (Float, Status) {
	switch {
	case f.HasSign():
		if d.sig.isZero() {
			return f.Zero(d.negative), 0
		}
	case d.negative && !d.sig.isZero():
		return f.NaN(false), Inexact | Invalid
	case d.sig.isZero() || d.magnitude() < f.MinExponent():
		return f.Zero(false), Inexact | Underflow
	}
	l := &layouts[f]
	exp := max(d.magnitude(), f.MinExponent())
	d, inexact := d.quantize(exp-l.fracBits, mode)
	// A carry out of the significand raises the exponent field, and a subnormal lowers it to 0.
	field := min(exp+l.bias, 1<<l.expBits)
	body := uint128{lo: uint64(field)}.shl(l.fracBits).add(d.sig).sub(bit128(l.fracBits))
	switch {
	case body.cmp(f.largestBody()) > 0:
		if mode.leavesZero(d.negative) {
			return f.Inf(d.negative), Inexact | Overflow
		}
		return f.Largest(d.negative), Inexact | Overflow
	case !inexact:
		return f.pack(d.negative, body), 0
	case d.sig.len() <= l.fracBits:
		return f.pack(d.negative, body), Inexact | Underflow
	}
	return f.pack(d.negative, body), Inexact
}

// stickyBits is how much of a long significand is kept: enough more than any format's precision
// that the last bit can stand for everything that follows it.
const stickyBits = 120

// shorten returns v × 2^exp in a form that rounds as it does. If more is true the number is a
// little further from zero than that, and v must have at least stickyBits bits.
func shorten(v *big.Int, exp int, more bool) dyadic {
	drop := max(v.BitLen()-stickyBits, 0)
	kept := new(big.Int).Abs(v)
	sig := low128(FromBig(128, kept.Rsh(kept, uint(drop))))
	sig.lo |= bit(more || int(v.TrailingZeroBits()) < drop)
	return dyadic{v.Sign() < 0, sig, exp + drop}
}

// scaled returns d divided by 2^exp, where exp is at most d.exp.
func (d dyadic) scaled(exp int) *big.Int {
	v := d.sig.big()
	if d.negative {
		v.Neg(v)
	}
	return v.Lsh(v, uint(d.exp-exp))
}

// Convert returns x in another format. A NaN stays one, and becomes quiet; see [Format.Inf] and
// [Format.NaN] for formats that lack those values.
func (x Float) Convert(to Format, mode Rounding) (Float, Status) {
	switch {
	case x.format == to:
		return x, 0
	case x.IsNaN():
		return x.convertNaN(to)
	case x.IsInf() && to.HasInf():
		return to.Inf(x.IsNegative()), 0
	case x.IsInf():
		return to.Inf(x.IsNegative()), Inexact | Overflow
	case x.IsNegZero() && !to.HasNegZero():
		return to.Zero(false), Inexact
	}
	return to.round(x.unpack(), mode)
}

func (x Float) convertNaN(to Format) (Float, Status) {
	var status Status
	if x.IsSignaling() {
		status = Invalid
	}
	nan := to.NaN(x.IsNegative() && x.format.HasNegZero())
	switch {
	case !to.HasNaN():
		return nan, Inexact | Invalid
	case !x.format.HasInf():
		return nan, 0
	}
	have, want := layouts[x.format].fracBits, layouts[to].fracBits
	payload, lost := dyadic{sig: x.body().and(mask128(have))}.quantize(have-want, TowardZero)
	if lost {
		status |= Inexact
	}
	if to.HasInf() {
		nan.bits = nan.bits.or(payload.sig)
	}
	return nan, status
}

// FromInt converts an integer, read as signed or as unsigned.
func FromInt(f Format, x Int, signed bool, mode Rounding) (Float, Status) {
	if x.width > 64 {
		return f.round(shorten(x.Big(signed), 0, false), mode)
	}
	if signed && x.IsNegative() {
		return f.round(dyadic{negative: true, sig: uint128{lo: -uint64(x.Int64())}}, mode)
	}
	return f.round(dyadic{sig: uint128{lo: x.lo}}, mode)
}

// ToInt rounds x to an integer. If that is out of range the status is Invalid and the result
// saturates; a NaN gives zero.
func (x Float) ToInt(width int, signed bool, mode Rounding) (Int, Status) {
	if x.IsNaN() {
		return Zero(width), Invalid
	}
	if !x.IsInf() {
		d := x.unpack()
		d, inexact := d.quantize(max(d.exp, 0), mode)
		if v, ok := d.toInt(width, signed); ok {
			return v, Status(bit(inexact)) * Inexact
		}
	}
	return limit(width, signed, x.IsNegative()), Invalid
}

// toInt returns a whole number d, if it fits.
func (d dyadic) toInt(width int, signed bool) (Int, bool) {
	if width > 64 || d.magnitude() >= 63 {
		v := d.scaled(0)
		return FromBig(width, v), fits(v, width, signed)
	}
	v := int64(d.sig.lo << d.exp)
	if d.negative {
		v = -v
	}
	x := NewInt(width, v)
	if signed {
		return x, x.Int64() == v
	}
	return x, v >= 0 && x.lo == uint64(v)
}

// fits reports whether v is in the range of a signed or unsigned integer of the width.
func fits(v *big.Int, width int, signed bool) bool {
	if v.Sign() < 0 {
		return signed && new(big.Int).Not(v).BitLen() < width
	}
	return v.Sign() == 0 || v.BitLen()+int(bit(signed)) <= width
}

// limit returns the lowest or the highest value of a signed or unsigned integer of the width.
func limit(width int, signed, lowest bool) Int {
	switch {
	case signed && lowest:
		return MinSigned(width)
	case signed:
		return MaxSigned(width)
	case lowest:
		return Zero(width)
	}
	return AllOnes(width)
}
