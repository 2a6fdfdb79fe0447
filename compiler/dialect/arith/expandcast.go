package arith

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// floatCasts says which formats --arith-expand converts with integer operations.
type floatCasts struct{ bf16, f8e8m0, f4e2m1 bool }

// expansionOf returns how to expand an ExtF or a TruncF, or nil if it is to stay.
func (c floatCasts) expansionOf(op *ir.Op) expansion {
	switch from, to := ir.FloatFormat(op.Operand(0).Type()), ir.FloatFormat(op.Type()); {
	case c.bf16 && from == num.BF16 && to == num.F32:
		return expandFromBF16
	case c.bf16 && from == num.F32 && to == num.BF16:
		return expandToBF16
	case c.f8e8m0 && from == num.F8E8M0FNU && op.Is(ExtF):
		return expandFromExponent
	case c.f8e8m0 && to == num.F8E8M0FNU && op.Is(TruncF):
		return expandToExponent
	case c.f4e2m1 && from == num.F4E2M1FN:
		return expandFromF4
	case c.f4e2m1 && to == num.F4E2M1FN:
		return expandToF4
	}
	return nil
}

// expand declines a cast with a rounding mode: each expansion has just one way to round.
func (c floatCasts) expand(e expander, in []*ir.Value) *ir.Value {
	if !e.hasConstants() || e.op.FindAttr(RoundingAttr) != nil {
		return nil
	}
	return c.expansionOf(e.op)(e, in)
}

// The layout of an f32.
const (
	fractionBits = 23
	signBit      = -1 << 31
	bitsOfHalf   = 126 << fractionBits
	bitsOfTwo    = 128 << fractionBits
)

// resize converts a float to the format, which is its own or has another width.
func (e expander) resize(v *ir.Value, to num.Format) *ir.Value {
	def := ExtF
	switch from := ir.FloatFormat(v.Type()); {
	case from == to:
		return v
	case from.Width() > to.Width():
		def = TruncF
	}
	return withFastMathOf(e.op, e.cast(def, v, ir.Float(to)))
}

// fromF32Bits returns the operation's result, given its bits as an f32.
func (e expander) fromF32Bits(bits *ir.Value) *ir.Value {
	return e.resize(e.cast(Bitcast, bits, ir.F32), ir.FloatFormat(e.op.Type()))
}

// A bf16 is the upper half of an f32.
func expandFromBF16(e expander, in []*ir.Value) *ir.Value {
	bits := e.cast(ExtUI, e.cast(Bitcast, in[0], ir.I16), ir.I32)
	return e.fromF32Bits(e.New(ShLI, bits, e.like(bits, 16)))
}

// Adding just under half of the last kept bit, or half if that bit is set, rounds to even. A carry
// into the exponent is right too, up to infinity.
func expandToBF16(e expander, in []*ir.Value) *ir.Value {
	isNaN := NewCmpF(e.Builder, num.FUNE, in[0], in[0])
	underHalf, nan := e.constant(ir.I32, 0x7FFF), e.constant(ir.I16, 0x7FC0)
	sixteen, one := e.constant(ir.I32, 16), e.constant(ir.I32, 1)
	bits := e.cast(Bitcast, in[0], ir.I32)
	odd := e.New(AndI, e.New(ShRUI, bits, sixteen), one)
	kept := e.New(ShRUI, e.New(AddI, bits, e.New(AddI, odd, underHalf)), sixteen)
	return e.NewAs(Bitcast, e.op.Type(), e.New(Select, isNaN, nan, e.cast(TruncI, kept, ir.I16)))
}

// An f8E8M0FNU is the exponent of an f32, except that the greatest is a NaN, and the least is not
// zero but a subnormal.
func expandFromExponent(e expander, in []*ir.Value) *ir.Value {
	exponent := e.cast(Bitcast, in[0], ir.I8)
	greatest, nan, shift := e.like(exponent, -1), e.constant(ir.I32, -1), e.constant(ir.I32, fractionBits)
	bits := e.New(ShLI, e.cast(ExtUI, exponent, ir.I32), shift)
	bits = e.New(Select, e.compare(num.EQ, exponent, greatest), nan, bits)
	if ir.FloatFormat(e.op.Type()) != num.F16 { // in which that subnormal rounds to zero
		isLeast := e.compare(num.EQ, exponent, e.like(exponent, 0))
		bits = e.New(Select, isLeast, e.like(bits, 1<<(fractionBits-1)), bits)
	}
	return e.fromF32Bits(bits)
}

func expandToExponent(e expander, in []*ir.Value) *ir.Value {
	bits := e.cast(Bitcast, e.resize(in[0], num.F32), ir.I32)
	return e.NewAs(Bitcast, e.op.Type(), e.cast(TruncI, e.New(ShRUI, bits, e.like(bits, fractionBits)), ir.I8))
}

// The magnitudes are 0, 0.5, 1, 1.5, 2, 3, 4 and 6. Their two low bits, placed across the start of
// an f32's exponent, count up from 0.5 or from 2.
func expandFromF4(e expander, in []*ir.Value) *ir.Value {
	code := e.cast(Bitcast, in[0], ir.Int(4))
	zero, one, two, four := e.like(code, 0), e.like(code, 1), e.like(code, 2), e.like(code, 4)
	magnitude := e.New(AndI, code, e.like(code, 7))
	shift := e.constant(ir.I32, fractionBits-3)
	low := e.New(ShLI, magnitude, two)
	low = e.New(Select, e.compare(num.EQ, magnitude, one), zero, low)
	low = e.New(ShLI, e.cast(ExtUI, low, ir.I32), shift)

	none, large, small := e.like(low, 0), e.like(low, bitsOfTwo), e.like(low, bitsOfHalf)
	base := e.New(Select, e.compare(num.UGE, magnitude, four), large, small)
	base = e.New(Select, e.compare(num.EQ, magnitude, zero), none, base)

	minus := e.like(low, signBit)
	sign := e.New(Select, e.compare(num.UGE, code, e.like(code, -8)), minus, none)
	return e.fromF32Bits(e.New(AddI, e.New(AddI, low, base), sign))
}

// The magnitude's code is how many midpoints between neighbours lie below it. A tie goes to the
// even code. Floats without a sign are ordered as their bits are.
func expandToF4(e expander, in []*ir.Value) *ir.Value {
	x := in[0]
	if ElemWidth(x.Type()) < 32 {
		x = e.resize(x, num.F32)
	}
	format, nibble := ir.FloatFormat(x.Type()), ir.Int(4)
	bits := e.cast(Bitcast, x, ir.Int(format.Width()))
	magnitude := e.New(AndI, bits, NewConstant(e.Builder, Splat(bits.Type(), num.MaxSigned(format.Width()))))
	sign := e.cast(ExtUI, e.compare(num.NE, bits, magnitude), nibble)
	code := e.New(ShLI, sign, e.like(sign, 3))
	for below, midpoint := range [...]float64{0.25, 0.75, 1.25, 1.75, 2.5, 3.5, 5} {
		above := [...]num.IntPredicate{num.UGT, num.UGE}[below%2]
		bound := NewConstant(e.Builder, Splat(bits.Type(), num.FromFloat64(format, midpoint).Bits()))
		code = e.New(AddI, code, e.cast(ExtUI, e.compare(above, magnitude, bound), nibble))
	}
	return e.NewAs(Bitcast, e.op.Type(), code)
}

// scaleAs returns the power of two that a scale stands for, as a t; or nil if casts cannot give it.
func (e expander) scaleAs(scale *ir.Value, t ir.Type) *ir.Value {
	switch {
	case ElemWidth(t) <= 8, scale.Type() != e.shaped(ir.ElemOrSelf(scale.Type())):
		return nil
	case ir.FloatFormat(scale.Type()) != num.F8E8M0FNU && ElemWidth(scale.Type()) < 16:
		return nil
	}
	return e.resize(e.resize(scale, num.F8E8M0FNU), ir.FloatFormat(t))
}

// ext(x) * ext(scale)
func expandScalingExtF(e expander, in []*ir.Value) *ir.Value {
	scale := e.scaleAs(in[1], e.op.Type())
	if scale == nil {
		return nil
	}
	return withFastMathOf(e.op, e.New(MulF, e.resize(in[0], ir.FloatFormat(e.op.Type())), scale))
}

// trunc(x / ext(scale))
func expandScalingTruncF(e expander, in []*ir.Value) *ir.Value {
	scale := e.scaleAs(in[1], in[0].Type())
	if scale == nil {
		return nil
	}
	result := e.resize(withFastMathOf(e.op, e.New(DivF, in[0], scale)), ir.FloatFormat(e.op.Type()))
	result.Op().SetAttr(RoundingAttr, e.op.Attr(RoundingAttr))
	return result
}
