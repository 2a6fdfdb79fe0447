package num

import "math"

// Every float kernel has a native form, on float64. For a format of at most 24 significant bits
// that is all it takes, because rounding such a result twice does no harm. For the wider formats
// the native form settles the NaNs, infinities and signed zeros, and the precise form the rest.
//
// A NaN result never comes from the hardware, whose choice of sign and payload varies. It is the
// first NaN operand made quiet, or else the format's default.

// FloatUnary is a kernel from a float to another of its format.
type FloatUnary struct {
	native      func(x float64) float64
	estimate    func(x estimate) estimate // may spare an f64 the precise form
	precise     func(x dyadic) dyadic
	direct      func(x Float) Float // if set, the whole kernel, which native only speeds up
	approximate bool                // native may be wrong in the last bits of a float64
}

// FloatBinary is a kernel from two floats of one format to a third.
type FloatBinary struct {
	native      func(x, y float64) float64
	estimate    func(x, y estimate) estimate // may spare an f64 the precise form
	precise     func(x, y dyadic) dyadic
	direct      func(x, y Float) Float // if set, the whole kernel, which native only speeds up
	approximate bool                   // native may be wrong in the last bits of a float64
}

// FloatTernary is a kernel from three floats of one format to a fourth.
type FloatTernary struct {
	native func(x, y, z float64) float64 // serves f64 alone
	direct func(x, y, z Float) Float
}

// Word applies the kernel to the bit pattern of a float of at most 64 bits.
func (k *FloatUnary) Word(x uint64, f Format) uint64 {
	if f == F64 && k.estimate != nil {
		if r, ok := k.estimate(exactly(f.toNative(x))).nearest(); ok {
			return math.Float64bits(r)
		}
	}
	if k.native != nil && (f == F32 || f == F16 || f == BF16 || f == F64 && !k.approximate) {
		if r := k.native(f.toNative(x)); !math.IsNaN(r) {
			return f.fromNative(r)
		}
	}
	return k.Eval(FromWord(f, x)).Word()
}

// Word applies the kernel to the bit patterns of floats of at most 64 bits.
func (k *FloatBinary) Word(x, y uint64, f Format) uint64 {
	switch {
	case f == F64 && !k.approximate:
		if r := k.native(math.Float64frombits(x), math.Float64frombits(y)); !math.IsNaN(r) {
			return math.Float64bits(r)
		}
	case f == F64 && k.estimate != nil:
		if r, ok := k.estimate(exactly(f.toNative(x)), exactly(f.toNative(y))).nearest(); ok {
			return math.Float64bits(r)
		}
	case f == F32 || f == F16 || f == BF16:
		if r := k.native(f.toNative(x), f.toNative(y)); !math.IsNaN(r) {
			return f.fromNative(r)
		}
	}
	return k.Eval(FromWord(f, x), FromWord(f, y)).Word()
}

// Word applies the kernel to the bit patterns of floats of at most 64 bits.
func (k *FloatTernary) Word(x, y, z uint64, f Format) uint64 {
	if f == F64 {
		if r := k.native(f.toNative(x), f.toNative(y), f.toNative(z)); !math.IsNaN(r) {
			return math.Float64bits(r)
		}
	}
	return k.direct(FromWord(f, x), FromWord(f, y), FromWord(f, z)).Word()
}

// Eval applies the kernel in any format.
func (k *FloatUnary) Eval(x Float) Float {
	if k.direct != nil {
		return k.direct(x)
	}
	f, v := x.format, x.standIn()
	r := k.native(v)
	// Zero, infinity and ±1 are where these functions have their roots and poles.
	if f.trusts(r, k.approximate, isExtreme(v) || math.Abs(v) == 1) {
		return f.nativeResult(r, x)
	}
	return f.nearest(k.precise(x.operand()))
}

// Eval applies the kernel in any format.
func (k *FloatBinary) Eval(x, y Float) Float {
	if k.direct != nil {
		return k.direct(x, y)
	}
	f, a, b := x.format, x.standIn(), y.standIn()
	r := k.native(a, b)
	if f.trusts(r, k.approximate, isExtreme(a) || isExtreme(b)) || x.IsNaN() || y.IsNaN() {
		return f.nativeResult(r, x, y)
	}
	return f.nearest(k.precise(x.operand(), y.operand()))
}

// Eval applies the kernel in any format.
func (k *FloatTernary) Eval(x, y, z Float) Float {
	if x.format == F64 {
		return FromWord(F64, k.Word(x.Word(), y.Word(), z.Word(), F64))
	}
	return k.direct(x, y, z)
}

// trusts reports whether the native result r needs no second look. A zero or an infinity may be
// mere underflow or overflow of float64, unless a special operand explains it.
func (f Format) trusts(r float64, approximate, specialOperand bool) bool {
	return f.Width() < 64 || f == F64 && !approximate || math.IsNaN(r) || specialOperand && isExtreme(r)
}

func isExtreme(v float64) bool { return v == 0 || math.IsInf(v, 0) }

func (f Format) nativeResult(r float64, operands ...Float) Float {
	if !math.IsNaN(r) {
		return FromFloat64(f, r)
	}
	for _, x := range operands {
		if x.IsNaN() {
			return x.quiet()
		}
	}
	return f.NaN(false)
}

// quiet returns a NaN with its quiet bit set.
func (x Float) quiet() Float { return Float{x.format, x.bits.or(x.format.NaN(false).bits)} }

func (f Format) nearest(d dyadic) Float {
	x, _ := f.round(d, NearestEven)
	return x
}

// standIn returns x if a float64 holds it. Otherwise it returns an odd neighbour, which is never
// zero, infinite or a small integer, and so lies on the same side of every special case as x.
func (x Float) standIn() float64 {
	if x.format.Width() <= 64 {
		return x.Float64()
	}
	y, status := x.Convert(F64, TowardZero)
	return math.Float64frombits(y.Word() | bit(status&Inexact != 0))
}

// operand returns x for a precise form, to which infinity is a power of two beyond every format.
func (x Float) operand() dyadic {
	if x.IsInf() {
		return dyadic{x.IsNegative(), uint128{lo: 1}, 1 << 16}
	}
	return x.unpack()
}

func widen(word uint64) float64 { return float64(math.Float32frombits(uint32(word))) }
func narrow(v float64) uint64   { return uint64(math.Float32bits(float32(v))) }

func (f Format) toNative(word uint64) float64 {
	switch f {
	case F64:
		return math.Float64frombits(word)
	case F32:
		return widen(word)
	case F16, BF16:
		return f.halfToNative(word)
	}
	return FromWord(f, word).Float64()
}

// fromNative rounds a v that is not a NaN.
func (f Format) fromNative(v float64) uint64 {
	switch f {
	case F64:
		return math.Float64bits(v)
	case F32:
		return narrow(v)
	case F16, BF16:
		return f.halfFromNative(v)
	}
	return FromFloat64(f, v).Word()
}
