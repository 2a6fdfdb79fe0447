package num

// Format is one of MLIR's floating-point formats. The zero value is none of them.
type Format uint8

// The formats, named after MLIR's types. They are consecutive from F16 to F4E2M1FN.
const (
	F16 Format = iota + 1
	BF16
	TF32
	F32
	F64
	F80
	F128
	F8E5M2
	F8E4M3
	F8E4M3FN
	F8E5M2FNUZ
	F8E4M3FNUZ
	F8E4M3B11FNUZ
	F8E3M4
	F8E8M0FNU
	F6E2M3FN
	F6E3M2FN
	F4E2M1FN
)

// specials says which bit patterns of a format are not ordinary numbers.
type specials uint8

const (
	ieee         specials = iota // the top exponent holds the infinities and NaNs
	nanIsAllOnes                 // no infinity
	nanIsNegZero                 // no infinity and no negative zero
	allFinite
)

type layout struct {
	name     string
	width    int
	expBits  int
	fracBits int // without the leading bit, which only f80 stores
	bias     int
	specials specials
}

var layouts = [...]layout{
	F16:           {"f16", 16, 5, 10, 15, ieee},
	BF16:          {"bf16", 16, 8, 7, 127, ieee},
	TF32:          {"tf32", 19, 8, 10, 127, ieee},
	F32:           {"f32", 32, 8, 23, 127, ieee},
	F64:           {"f64", 64, 11, 52, 1023, ieee},
	F80:           {"f80", 80, 15, 63, 16383, ieee},
	F128:          {"f128", 128, 15, 112, 16383, ieee},
	F8E5M2:        {"f8E5M2", 8, 5, 2, 15, ieee},
	F8E4M3:        {"f8E4M3", 8, 4, 3, 7, ieee},
	F8E4M3FN:      {"f8E4M3FN", 8, 4, 3, 7, nanIsAllOnes},
	F8E5M2FNUZ:    {"f8E5M2FNUZ", 8, 5, 2, 16, nanIsNegZero},
	F8E4M3FNUZ:    {"f8E4M3FNUZ", 8, 4, 3, 8, nanIsNegZero},
	F8E4M3B11FNUZ: {"f8E4M3B11FNUZ", 8, 4, 3, 11, nanIsNegZero},
	F8E3M4:        {"f8E3M4", 8, 3, 4, 3, ieee},
	F8E8M0FNU:     {"f8E8M0FNU", 8, 8, 0, 127, nanIsAllOnes},
	F6E2M3FN:      {"f6E2M3FN", 6, 2, 3, 1, allFinite},
	F6E3M2FN:      {"f6E3M2FN", 6, 3, 2, 3, allFinite},
	F4E2M1FN:      {"f4E2M1FN", 4, 2, 1, 1, allFinite},
}

// FormatNamed returns the format that MLIR spells as name, such as "bf16".
func FormatNamed(name string) (Format, bool) {
	for f := F16; f <= F4E2M1FN; f++ {
		if layouts[f].name == name {
			return f, true
		}
	}
	return 0, false
}

// String returns the name of MLIR's type.
func (f Format) String() string { return layouts[f].name }

// Width returns the number of bits in a value.
func (f Format) Width() int { return layouts[f].width }

// Precision returns the number of significant bits, the leading one included.
func (f Format) Precision() int { return layouts[f].fracBits + 1 }

// MinExponent returns the binary exponent of the smallest normal value.
func (f Format) MinExponent() int { return int(bit(f.HasSign())) - layouts[f].bias }

// MaxExponent returns the binary exponent of the largest finite value.
func (f Format) MaxExponent() int { return f.Largest(false).unpack().magnitude() }

// HasInf reports whether the format has infinities.
func (f Format) HasInf() bool { return layouts[f].specials == ieee }

// HasNaN reports whether the format has a NaN.
func (f Format) HasNaN() bool { return layouts[f].specials != allFinite }

// HasSign reports whether the format has a sign bit. The one without, f8E8M0FNU, is a bare
// exponent, so it has no zero and no subnormals either.
func (f Format) HasSign() bool { return f != F8E8M0FNU }

// HasNegZero reports whether the format tells -0 from +0.
func (f Format) HasNegZero() bool { return f.HasSign() && layouts[f].specials != nanIsNegZero }

// Zero returns zero, or the smallest value of a format that has none.
func (f Format) Zero(negative bool) Float { return f.pack(negative, uint128{}) }

// Largest returns the finite value that is furthest from zero.
func (f Format) Largest(negative bool) Float { return f.pack(negative, f.largestBody()) }

// Inf returns an infinity. A format without one gives NaN or, failing that, its largest value.
func (f Format) Inf(negative bool) Float {
	if !f.HasInf() {
		return f.NaN(negative)
	}
	return f.pack(negative, f.infBody())
}

// NaN returns the default quiet NaN. A format without one gives its largest value.
func (f Format) NaN(negative bool) Float {
	switch l := &layouts[f]; l.specials {
	case ieee:
		return f.pack(negative, f.infBody().or(bit128(l.fracBits-1)))
	case nanIsNegZero:
		return Float{f, f.signBit()}
	}
	return f.pack(negative, f.fullBody())
}

// A value's "body" is its exponent field followed by its fraction. Bodies are ordered as the
// magnitudes that they stand for, and adding one steps to the next value.

func (f Format) fullBody() uint128 { return mask128(layouts[f].expBits + layouts[f].fracBits) }

func (f Format) infBody() uint128 { return mask128(layouts[f].expBits).shl(layouts[f].fracBits) }

func (f Format) largestBody() uint128 {
	switch layouts[f].specials {
	case ieee:
		return f.infBody().dec()
	case nanIsAllOnes:
		return f.fullBody().dec()
	}
	return f.fullBody()
}

func (f Format) signBit() uint128 {
	if !f.HasSign() {
		return uint128{}
	}
	return bit128(f.Width() - 1)
}

func (f Format) pack(negative bool, body uint128) Float {
	if f == F80 {
		exp := body.shr(63).lo
		body = uint128{exp, body.lo&Mask(63) | bit(exp != 0)<<63}
	}
	if negative && (!body.isZero() || f.HasNegZero()) {
		body = body.or(f.signBit())
	}
	return Float{f, body}
}
