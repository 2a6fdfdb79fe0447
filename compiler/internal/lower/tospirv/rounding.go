package tospirv

import (
	gomath "math"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/math"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// An f16 or a bf16 that the target lacks is kept in an f32, and each result is rounded to a value
// that the narrow type has. Rounding twice would be wrong near a tie, except after a basic operation
// on narrow operands. Other results are first rounded to odd: an inexact one gets an odd last bit.

// The bits of some f32s.
const (
	halfBits         = 0x3F000000 // 0.5, whose last bit is worth the least f16
	leastNormalF16   = 0x38800000
	firstBeyondF16   = 0x47800000
	infinityBits     = 0x7F800000
	significantInF32 = 24
	leastF16         = 0x1p-24
)

// isEmulatedFloat reports whether the elements of an unconverted type are floats that are kept in f32s.
func (l *lowering) isEmulatedFloat(t ir.Type) bool {
	return ir.IsFloat(ir.ElemOrSelf(t)) && ir.BitWidth(ir.ElemOrSelf(t)) == 16 && l.emulated(t)
}

// mayBeInexact reports whether an operation's float result may have to be rounded.
func mayBeInexact(op *ir.Op) bool {
	switch op.Def {
	case arith.AddF, arith.SubF, arith.MulF, arith.DivF, arith.TruncF, arith.SIToFP, arith.UIToFP:
		return true
	case math.AbsF, math.CopySign, math.Ceil, math.Floor, math.Round, math.RoundEven, math.Trunc:
		return false
	}
	return op.Def.Dialect() == math.Dialect
}

// roundTo rounds f32s to the nearest values of an f16 or a bf16, ties to even.
func (l *lowering) roundTo(narrow ir.Type, v *ir.Value) *ir.Value {
	t, word := v.Type(), ir.WithElemOrSelf(v.Type(), ir.I32)
	with := func(def *ir.OpDef, x *ir.Value, n int64) *ir.Value { return l.do(def, x, l.number(word, n)) }
	below := func(x *ir.Value, n int64) *ir.Value { return l.test(spirv.ULessThan, x, l.number(word, n)) }
	dropped := int64(16)
	if narrow == ir.Type(ir.F16) {
		dropped = 13
	}
	bits := l.NewAs(spirv.Bitcast, word, v)
	magnitude := with(spirv.BitwiseAnd, bits, gomath.MaxInt32)
	lastKept := with(spirv.BitwiseAnd, with(spirv.ShiftRightLogical, magnitude, dropped), 1)
	rounded := l.do(spirv.IAdd, with(spirv.IAdd, magnitude, 1<<(dropped-1)-1), lastKept)
	rounded = with(spirv.BitwiseAnd, rounded, -1<<dropped)
	if narrow == ir.Type(ir.F16) { // a bf16 has the exponents of an f32
		shifted := l.do(spirv.FAdd, l.NewAs(spirv.Bitcast, t, magnitude), l.float(t, 0.5))
		units := l.NewAs(spirv.ConvertUToF, t, with(spirv.ISub, l.NewAs(spirv.Bitcast, word, shifted), halfBits))
		subnormal := l.NewAs(spirv.Bitcast, word, l.do(spirv.FMul, units, l.float(t, leastF16)))
		rounded = l.choose(below(rounded, firstBeyondF16), rounded, l.number(word, infinityBits))
		rounded = l.choose(below(magnitude, leastNormalF16), subnormal, rounded)
	}
	signed := l.NewAs(spirv.Bitcast, t, l.do(spirv.BitwiseOr, rounded, with(spirv.BitwiseAnd, bits, gomath.MinInt32)))
	return l.choose(below(magnitude, infinityBits), signed, v)
}

// toOdd corrects an f32 that was rounded to nearest, given floats that compare as it and the true value do.
func (l *lowering) toOdd(v, got, exact *ir.Value) *ir.Value {
	word := ir.WithElemOrSelf(v.Type(), ir.I32)
	bits, zero, one := l.NewAs(spirv.Bitcast, word, v), l.number(word, 0), l.number(word, 1)
	tooFar := l.test(spirv.LogicalEqual, l.test(spirv.FOrdLessThan, got, exact), l.test(spirv.SLessThan, bits, zero))
	odd := l.do(spirv.BitwiseOr, l.do(spirv.ISub, bits, l.choose(tooFar, one, zero)), one)
	return l.choose(l.test(spirv.FOrdNotEqual, got, exact), l.NewAs(spirv.Bitcast, v.Type(), odd), v)
}

// truncateToOdd converts f64s to the f32s of type t.
func (l *lowering) truncateToOdd(x *ir.Value, t ir.Type) *ir.Value {
	v := l.NewAs(spirv.FConvert, t, x)
	return l.toOdd(v, l.NewAs(spirv.FConvert, x.Type(), v), x)
}

// fuseToOdd computes a * b + c for emulated floats, whose product has few enough bits for an f32.
func (l *lowering) fuseToOdd(a, b, c *ir.Value) *ir.Value {
	product := l.do(spirv.FMul, a, b)
	sum := l.function("Fma", "fma", a, b, c) // right even where the product alone is out of range
	added := l.do(spirv.FSub, sum, product)
	lost := l.do(spirv.FAdd, l.do(spirv.FSub, product, l.do(spirv.FSub, sum, added)), l.do(spirv.FSub, c, added))
	return l.toOdd(sum, l.float(sum.Type(), 0), lost)
}

// shortenToOdd leaves an integer no more significant bits than an f32 has.
func (l *lowering) shortenToOdd(x *ir.Value, upper extension) *ir.Value {
	const step = 8
	t, short := x.Type(), x
	magnitude := x
	if upper == signBits {
		magnitude = l.do(spirv.BitwiseXor, x, l.do(spirv.ShiftRightArithmetic, x, l.number(t, int64(l.width(t)-1))))
	}
	for fits := significantInF32; fits < l.width(t); fits += step {
		low := int64(1)<<(fits+step-significantInF32) - 1
		carried := l.do(spirv.IAdd, l.do(spirv.BitwiseAnd, x, l.number(t, low)), l.number(t, low))
		odd := l.do(spirv.BitwiseAnd, l.do(spirv.BitwiseOr, x, carried), l.number(t, ^low))
		short = l.choose(l.test(spirv.ULessThan, magnitude, l.number(t, 1<<fits)), short, odd)
	}
	return short
}
