package tospirv

import (
	gomath "math"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/math"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// mathFunctions has the instruction for each operation in GLSL's set and in OpenCL's, if there is one.
var mathFunctions = [...]struct{ name, gl, cl string }{
	{"absf", "FAbs", "fabs"},
	{"acos", "Acos", "acos"},
	{"acosh", "Acosh", "acosh"},
	{"asin", "Asin", "asin"},
	{"asinh", "Asinh", "asinh"},
	{"atan", "Atan", "atan"},
	{"atan2", "", "atan2"},
	{"atanh", "Atanh", "atanh"},
	{"ceil", "Ceil", "ceil"},
	{"cos", "Cos", "cos"},
	{"cosh", "Cosh", "cosh"},
	{"erf", "", "erf"},
	{"exp", "Exp", "exp"},
	{"floor", "Floor", "floor"},
	{"log", "Log", "log"},
	{"roundeven", "RoundEven", "rint"},
	{"rsqrt", "InverseSqrt", "rsqrt"},
	{"sin", "Sin", "sin"},
	{"sinh", "Sinh", "sinh"},
	{"sqrt", "Sqrt", "sqrt"},
	{"tan", "Tan", "tan"},
	{"tanh", "Tanh", "tanh"},
}

func mathOp(name string) *ir.OpDef { return math.Dialect.Op("math." + name) }

var mathPatterns = sync.OnceValue(func() patterns {
	table := patterns{
		mathOp("absi"):     either(onIntegers(spirv.GLSAbs, signBits), onIntegers(spirv.CLSAbs, signBits)),
		mathOp("ctlz"):     computed(buildLeadingZeros),
		mathOp("isnan"):    becomes(spirv.IsNan),
		mathOp("isinf"):    becomes(spirv.IsInf),
		mathOp("isfinite"): becomes(spirv.IsFinite),
		mathOp("log2"):     logarithm(2, gomath.Log2E),
		mathOp("log10"):    logarithm(10, gomath.Log10E),
		mathOp("powf"):     either(onFloats(buildPow), becomes(spirv.Op("CL.pow"))),
		mathOp("round"):    either(onFloats(buildRound), becomes(spirv.Op("CL.round"))),
		mathOp("copysign"): onFloats(func(l *lowering, x *ir.Value) *ir.Value { return l.copySign(x, l.r.In[1]) }),
		mathOp("expm1"):    onFloats(buildExpM1),
		mathOp("log1p"):    onFloats(buildLog1p),
		mathOp("fma"):      computed(buildFMA),
	}
	for _, f := range mathFunctions {
		var gl pattern
		if f.gl != "" {
			gl = becomes(spirv.Op("GL." + f.gl))
		}
		table[mathOp(f.name)] = either(gl, becomes(spirv.Op("CL."+f.cl)))
	}
	return table
})

// moreMathPatterns has what MLIR's pass leaves unconverted, or converts to an instruction for kernels.
var moreMathPatterns = sync.OnceValue(func() patterns {
	return patterns{
		mathOp("log2"):  either(becomes(spirv.Op("GL.Log2")), logarithm(2, gomath.Log2E)),
		mathOp("ctpop"): fromIntegers(zeroBits, func(l *lowering, _ *ir.Op, in []*ir.Value) *ir.Value { return l.countBits(in[0]) }),
		mathOp("ctlz"): fromIntegers(zeroBits, func(l *lowering, op *ir.Op, in []*ir.Value) *ir.Value {
			x, t, width := in[0], in[0].Type(), int64(l.width(op.Type()))
			for n := int64(1); n < width; n *= 2 { // set each bit below the highest
				x = l.do(spirv.BitwiseOr, x, l.do(spirv.ShiftRightLogical, x, l.number(t, n)))
			}
			return l.do(spirv.ISub, l.number(t, width), l.countBits(x))
		}),
		mathOp("cttz"): fromIntegers(anyBits, func(l *lowering, op *ir.Op, in []*ir.Value) *ir.Value {
			below := l.do(spirv.BitwiseAnd, l.do(spirv.Not, in[0]), l.do(spirv.ISub, in[0], l.number(in[0].Type(), 1)))
			return l.countBits(l.keepLow(below, l.width(op.Type())))
		}),
		mathOp("isfinite"): onFloats(func(l *lowering, x *ir.Value) *ir.Value {
			return l.test(spirv.FOrdLessThan, l.function("FAbs", "fabs", x), l.float(x.Type(), gomath.Inf(1)))
		}),
		mathOp("trunc"): onFloats(func(l *lowering, x *ir.Value) *ir.Value {
			return l.copySign(l.function("Floor", "floor", l.function("FAbs", "fabs", x)), x)
		}),
		mathOp("exp2"): either(becomes(spirv.Op("GL.Exp2")), onFloats(func(l *lowering, x *ir.Value) *ir.Value {
			return l.do(spirv.Op("CL.pow"), l.number(x.Type(), 2), x)
		})),
	}
})

// onFloats is the pattern that computes from the first operand, unless that has become an integer.
func onFloats(build func(l *lowering, x *ir.Value) *ir.Value) pattern {
	return computed(func(l *lowering, _ *ir.Op, _ ir.Type) *ir.Value {
		if x := l.r.In[0]; ir.IsFloat(ir.ElemOrSelf(x.Type())) {
			return build(l, x)
		}
		return nil
	})
}

// function builds an instruction of the target's extended set.
func (l *lowering) function(gl, cl string, operands ...*ir.Value) *ir.Value {
	if l.kernel() {
		return l.do(spirv.Op("CL."+cl), operands...)
	}
	return l.do(spirv.Op("GL."+gl), operands...)
}

// equals tests floats against a number.
func (l *lowering) equals(x *ir.Value, n float64) *ir.Value {
	return l.test(spirv.FOrdEqual, x, l.float(x.Type(), n))
}

// logarithm scales the natural one. That can just miss the whole number that a power of the base
// must give, so the nearest is tried.
func logarithm(base, factor float64) pattern {
	return onFloats(func(l *lowering, x *ir.Value) *ir.Value {
		scale := l.float(x.Type(), factor)
		scaled := l.do(spirv.FMul, l.function("Log", "log", x), scale)
		whole := l.function("RoundEven", "rint", scaled)
		isPower := l.test(spirv.FOrdEqual, l.function("Pow", "pow", l.float(x.Type(), base), whole), x)
		isNear := l.test(spirv.FOrdLessThan, l.function("FAbs", "fabs", l.do(spirv.FSub, whole, scaled)), l.float(x.Type(), nearWhole))
		return l.choose(l.test(spirv.LogicalAnd, isPower, isNear), whole, scaled)
	})
}

// nearWhole bounds the error of a scaled logarithm. A subnormal number may be the nearest to a power
// of ten, and yet be far from it.
const nearWhole = 0x1p-15

// buildExpM1 computes exp(x) - 1. Near 0, that keeps few digits of x, and it is scaled by how far
// x is from the number whose exponential was really found.
func buildExpM1(l *lowering, x *ir.Value) *ir.Value {
	power := l.function("Exp", "exp", x)
	one := l.number(x.Type(), 1)
	plain := l.do(spirv.FSub, power, one)
	corrected := l.do(spirv.FMul, plain, l.do(spirv.FDiv, x, l.function("Log", "log", power)))
	isSmall := l.test(spirv.FOrdLessThan, l.function("FAbs", "fabs", x), one)
	return l.choose(l.equals(power, 1), x, l.choose(isSmall, corrected, plain))
}

// buildLog1p computes log(1 + x). Near 0, the sum keeps few digits of x, and the result is scaled by
// how far x is from what was really added.
func buildLog1p(l *lowering, x *ir.Value) *ir.Value {
	one := l.number(x.Type(), 1)
	sum := l.do(spirv.FAdd, one, x)
	plain := l.function("Log", "log", sum)
	corrected := l.do(spirv.FMul, plain, l.do(spirv.FDiv, x, l.do(spirv.FSub, sum, one)))
	isSmall := l.test(spirv.FOrdLessThan, l.function("FAbs", "fabs", x), one)
	return l.choose(l.equals(sum, 1), x, l.choose(isSmall, corrected, plain))
}

func buildFMA(l *lowering, op *ir.Op, _ ir.Type) *ir.Value {
	if l.isEmulatedFloat(op.Type()) {
		return l.fuseToOdd(l.r.In[0], l.r.In[1], l.r.In[2])
	}
	return l.function("Fma", "fma", l.r.In...)
}

// buildPow is C's pow. GLSL's is undefined for a negative base, and for 0 to a power that is not positive.
func buildPow(l *lowering, x *ir.Value) *ir.Value {
	t, y := x.Type(), l.r.In[1]
	both := func(a, b *ir.Value) *ir.Value { return l.test(spirv.LogicalAnd, a, b) }
	zero, one, infinity := l.float(t, 0), l.float(t, 1), l.float(t, gomath.Inf(1))
	half := l.do(spirv.FMul, y, l.float(t, 0.5))
	isFraction := l.test(spirv.FUnordNotEqual, l.do(spirv.Op("GL.Floor"), y), y)
	isOdd := both(l.test(spirv.LogicalNot, isFraction), l.test(spirv.FOrdNotEqual, l.do(spirv.Op("GL.Floor"), half), half))

	base := l.do(spirv.Op("GL.FAbs"), x)
	power := l.do(spirv.Op("GL.Pow"), base, y)
	power = l.choose(both(l.equals(base, 0), l.test(spirv.FOrdLessThan, y, zero)), infinity, power)
	power = l.choose(l.test(spirv.LogicalOr, l.equals(base, 1), l.equals(y, 0)), one, power)

	isNegative := l.test(spirv.FOrdLessThan, x, zero)
	isNegativeZero := both(l.equals(x, 0), l.test(spirv.FOrdLessThan, l.do(spirv.FDiv, one, x), zero))
	flips := both(isOdd, l.test(spirv.LogicalOr, isNegative, isNegativeZero))
	power = l.choose(flips, l.do(spirv.FNegate, power), power)
	hasNoValue := both(isFraction, both(isNegative, l.test(spirv.FOrdLessThan, base, infinity)))
	return l.choose(hasNoValue, l.constant(arith.Splat(t, ir.FloatFormat(t).NaN(false).Bits())), power)
}

// countBits counts the bits that are set. A shader can do that only for 32 at a time.
func (l *lowering) countBits(x *ir.Value) *ir.Value {
	t, word := x.Type(), ir.WithElemOrSelf(x.Type(), ir.I32)
	if l.kernel() {
		return l.do(spirv.BitCount, x)
	}
	count := l.do(spirv.BitCount, l.resize(x, word, zeroBits))
	if l.width(t) > 32 {
		high := l.resize(l.do(spirv.ShiftRightLogical, x, l.number(t, 32)), word, zeroBits)
		count = l.do(spirv.IAdd, count, l.do(spirv.BitCount, high))
	}
	return l.resize(count, t, signBits)
}

func (l *lowering) copySign(magnitude, sign *ir.Value) *ir.Value {
	t := magnitude.Type()
	word := ir.Int(l.width(t))
	signBit, rest := l.constant(ir.NewInt(word, num.MinSigned(word.Width))), l.constant(ir.NewInt(word, num.MaxSigned(word.Width)))
	signBit, rest = l.spread(signBit, t), l.spread(rest, t)
	x, y := l.NewAs(spirv.Bitcast, rest.Type(), magnitude), l.NewAs(spirv.Bitcast, rest.Type(), sign)
	return l.NewAs(spirv.Bitcast, t, l.do(spirv.BitwiseOr, l.do(spirv.BitwiseAnd, x, rest), l.do(spirv.BitwiseAnd, y, signBit)))
}

// buildRound rounds halves away from zero, which GLSL leaves open.
func buildRound(l *lowering, x *ir.Value) *ir.Value {
	zero, one, half := l.float(x.Type(), 0), l.float(x.Type(), 1), l.float(x.Type(), 0.5)
	magnitude := l.do(spirv.Op("GL.FAbs"), x)
	floor := l.do(spirv.Op("GL.Floor"), magnitude)
	up := l.test(spirv.FOrdGreaterThanEqual, l.do(spirv.FSub, magnitude, floor), half)
	return l.copySign(l.do(spirv.FAdd, floor, l.choose(up, one, zero)), x)
}

// buildLeadingZeros treats 0 and 1 apart, since some drivers get FindUMsb wrong for 0.
func buildLeadingZeros(l *lowering, op *ir.Op, t ir.Type) *ir.Value {
	if l.kernel() || l.width(op.Type()) != 32 {
		return nil
	}
	x, one, last, width := l.r.In[0], l.number(t, 1), l.number(t, 31), l.number(t, 32)
	usual, tiny := l.do(spirv.ISub, last, l.do(spirv.Op("GL.FindUMsb"), x)), l.do(spirv.ISub, width, x)
	return l.choose(l.test(spirv.ULessThanEqual, x, one), tiny, usual)
}
