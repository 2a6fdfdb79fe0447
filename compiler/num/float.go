package num

import "math"

// Float is a value of some Format. Two Floats are == when their formats and bits agree, so a NaN
// equals itself and 0 differs from -0.
type Float struct {
	format Format
	bits   uint128
}

// FromBits reinterprets bits, truncated or zero-extended to the format's width.
func FromBits(f Format, bits Int) Float { return Float{f, low128(bits).and(mask128(f.Width()))} }

// FromWord reinterprets a word, truncated or zero-extended to the format's width.
func FromWord(f Format, word uint64) Float {
	return Float{f, uint128{lo: word & Mask(uint(f.Width()))}}
}

// FromFloat64 returns the value of the format that is nearest to v.
func FromFloat64(f Format, v float64) Float {
	if f == F32 && !math.IsNaN(v) {
		return FromWord(f, uint64(math.Float32bits(float32(v))))
	}
	x, _ := FromWord(F64, math.Float64bits(v)).Convert(f, NearestEven)
	return x
}

// Format returns the format of x.
func (x Float) Format() Format { return x.format }

// Bits returns the bit pattern of x.
func (x Float) Bits() Int { return x.bits.toInt(x.format.Width()) }

// Word returns the low 64 bits of the bit pattern.
func (x Float) Word() uint64 { return x.bits.lo }

// Float64 returns the nearest float64, which is exact for every format but f80 and f128.
func (x Float) Float64() float64 {
	if x.format == F32 {
		return float64(math.Float32frombits(uint32(x.bits.lo)))
	}
	y, _ := x.Convert(F64, NearestEven)
	return math.Float64frombits(y.bits.lo)
}

// body returns the exponent and fraction fields, as Format.pack takes them.
func (x Float) body() uint128 {
	if x.format != F80 {
		return x.bits.and(x.format.fullBody())
	}
	exp, leading := x.bits.hi&Mask(15), x.bits.lo>>63
	if exp != 0 && leading == 0 {
		// The x87 treats an "unnormal" as a NaN.
		return F80.infBody().or(bit128(62))
	}
	return uint128{lo: max(exp, leading)}.shl(63).or(uint128{lo: x.bits.lo & Mask(63)})
}

// IsNaN reports whether x is not a number.
func (x Float) IsNaN() bool {
	if layouts[x.format].specials == nanIsNegZero {
		return x.bits == x.format.signBit()
	}
	return x.body().cmp(x.format.largestBody()) > 0 && !x.IsInf()
}

// IsSignaling reports whether x is a signaling NaN.
func (x Float) IsSignaling() bool {
	return x.format.HasInf() && x.IsNaN() && !x.body().bit(layouts[x.format].fracBits-1)
}

// IsInf reports whether x is an infinity of either sign.
func (x Float) IsInf() bool { return x.format.HasInf() && x.body() == x.format.infBody() }

// IsFinite reports whether x is neither an infinity nor a NaN.
func (x Float) IsFinite() bool { return !x.IsInf() && !x.IsNaN() }

// IsZero reports whether x is a zero of either sign.
func (x Float) IsZero() bool { return x.format.HasSign() && x.body().isZero() && !x.IsNaN() }

// IsPosZero reports whether x is +0.
func (x Float) IsPosZero() bool { return x.IsZero() && !x.IsNegative() }

// IsNegZero reports whether x is -0.
func (x Float) IsNegZero() bool { return x.IsZero() && x.IsNegative() }

// IsOne reports whether x is 1.
func (x Float) IsOne() bool { return x == FromFloat64(x.format, 1) }

// IsNegative reports whether the sign bit is set.
func (x Float) IsNegative() bool { return !x.bits.and(x.format.signBit()).isZero() }

// IsNormal reports whether x is finite, and neither zero nor subnormal.
func (x Float) IsNormal() bool { return x.IsFinite() && x.unpack().sig.len() == x.format.Precision() }

// IsSubnormal reports whether x lies strictly between zero and the smallest normal magnitude.
func (x Float) IsSubnormal() bool { return x.IsFinite() && !x.IsZero() && !x.IsNormal() }

// Neg returns x with the opposite sign, where the format has such a value.
func (x Float) Neg() Float {
	if !x.format.HasNegZero() && x.body().isZero() {
		return x
	}
	return Float{x.format, x.bits.xor(x.format.signBit())}
}

// Abs returns x with a positive sign.
func (x Float) Abs() Float { return x.withSign(false) }

func (x Float) withSign(negative bool) Float {
	if x.IsNegative() != negative {
		return x.Neg()
	}
	return x
}

// unpack returns the value of a finite x.
func (x Float) unpack() dyadic {
	l, body := &layouts[x.format], x.body()
	sig, field := body.and(mask128(l.fracBits)), int(body.shr(l.fracBits).lo)
	if field == 0 && x.format.HasSign() {
		field = 1
	} else {
		sig = sig.or(bit128(l.fracBits))
	}
	return dyadic{x.IsNegative(), sig, field - l.bias - l.fracBits}
}
