package num

import "math"

// IntCast is a kernel that changes an integer's width. Each of them truncates if the new width
// is smaller, so SExt and ZExt also serve for casts to and from index.
type IntCast struct{ signed bool }

// The integer casts. They obey NSW and NUW when they truncate, and ZExt obeys NonNeg.
var (
	SExt  = &IntCast{signed: true}
	ZExt  = &IntCast{}
	Trunc = &IntCast{}
)

// Eval casts an integer of any width.
func (k *IntCast) Eval(x Int, width int, flags Flags) (Int, Fault) {
	r := x.Resize(width, k.signed)
	switch {
	case flags == 0:
		return r, OK
	case width < x.Width():
		return r, flags.wrap(r.Cmp(x, true) != 0, r.Cmp(x, false) != 0)
	}
	return r, flags.negative(!k.signed && x.IsNegative())
}

// Word casts a zero-extended word between widths up to 64.
func (k *IntCast) Word(x uint64, from, to uint, flags Flags) (uint64, Fault) {
	if flags != 0 {
		r, fault := k.Eval(NewUint(int(from), x), int(to), flags)
		return r.lo, fault
	}
	return choose(k.signed, uint64(SignExtend(x, from)), x) & Mask(to), OK
}

// IntToFloat is a kernel that rounds an integer to the nearest float.
type IntToFloat struct{ signed bool }

// The casts from signed and unsigned integers.
var (
	SIToFP = &IntToFloat{signed: true}
	UIToFP = &IntToFloat{}
)

// Eval casts an integer of any width.
func (k *IntToFloat) Eval(x Int, to Format, flags Flags) (Float, Fault) {
	r, _ := FromInt(to, x, k.signed, NearestEven)
	return r, flags.negative(!k.signed && x.IsNegative())
}

// Word casts a zero-extended word to a float of at most 64 bits.
func (k *IntToFloat) Word(x uint64, from uint, to Format, flags Flags) (uint64, Fault) {
	if v := SignExtend(x, from); (k.signed || v >= 0) && v > -1<<53 && v < 1<<53 {
		return to.fromNative(float64(v)), OK
	}
	r, fault := k.Eval(NewUint(int(from), x), to, flags)
	return r.Word(), fault
}

// FloatToInt is a kernel that rounds a float toward zero. A NaN or a result out of range is
// poison; the value that comes with it is that of a saturating cast.
type FloatToInt struct{ signed bool }

// The casts to signed and unsigned integers.
var (
	FPToSI = &FloatToInt{signed: true}
	FPToUI = &FloatToInt{}
)

// Eval casts to an integer of any width.
func (k *FloatToInt) Eval(x Float, width int) (Int, Fault) {
	r, status := x.ToInt(width, k.signed, TowardZero)
	return r, OutOfRange.when(status&Invalid != 0)
}

// Word casts a float of at most 64 bits to a width up to 64.
func (k *FloatToInt) Word(x uint64, from Format, to uint) (uint64, Fault) {
	if v := from.toNative(x); math.Abs(v) < float64(Mask(to)>>1) && (k.signed || v >= 0) {
		return uint64(int64(v)) & Mask(to), OK
	}
	r, fault := k.Eval(FromWord(from, x), int(to))
	return r.lo, fault
}

// ConvertWord is [Float.Convert] on the bit patterns of formats of at most 64 bits.
func ConvertWord(x uint64, from, to Format, mode Rounding) uint64 {
	if v := from.toNative(x); mode == NearestEven && !math.IsNaN(v) {
		return to.fromNative(v)
	}
	r, _ := FromWord(from, x).Convert(to, mode)
	return r.Word()
}
