package tospirv

import (
	gomath "math"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/math"
	"github.com/mlirtest/mlirtest/compiler/dialect/spirv"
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
	{"fma", "Fma", "fma"},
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
		mathOp("log2"):     scaledLog(gomath.Log2E),
		mathOp("log10"):    scaledLog(gomath.Log10E),
		mathOp("powf"):     either(onFloats(buildPow), becomes(spirv.Op("CL.pow"))),
		mathOp("round"):    either(onFloats(buildRound), becomes(spirv.Op("CL.round"))),
		mathOp("copysign"): onFloats(func(l *lowering, x *ir.Value) *ir.Value { return l.copySign(x, l.r.In[1]) }),
		mathOp("expm1"): onFloats(func(l *lowering, x *ir.Value) *ir.Value {
			return l.do(spirv.FSub, l.function("Exp", "exp", x), l.number(x.Type(), 1))
		}),
		mathOp("log1p"): onFloats(func(l *lowering, x *ir.Value) *ir.Value {
			return l.function("Log", "log", l.do(spirv.FAdd, l.number(x.Type(), 1), x))
		}),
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
		mathOp("ctpop"): onIntegers(spirv.BitCount, zeroBits),
		mathOp("ctlz"): fromIntegers(zeroBits, func(l *lowering, op *ir.Op, in []*ir.Value) *ir.Value {
			x, t, width := in[0], in[0].Type(), int64(l.width(op.Type()))
			for n := int64(1); n < width; n *= 2 { // set each bit below the highest
				x = l.do(spirv.BitwiseOr, x, l.do(spirv.ShiftRightLogical, x, l.number(t, n)))
			}
			return l.do(spirv.ISub, l.number(t, width), l.do(spirv.BitCount, x))
		}),
		mathOp("cttz"): fromIntegers(anyBits, func(l *lowering, op *ir.Op, in []*ir.Value) *ir.Value {
			below := l.do(spirv.BitwiseAnd, l.do(spirv.Not, in[0]), l.do(spirv.ISub, in[0], l.number(in[0].Type(), 1)))
			return l.do(spirv.BitCount, l.keepLow(below, l.width(op.Type())))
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
func (l *lowering) function(gl, cl string, x *ir.Value) *ir.Value {
	if l.kernel() {
		return l.do(spirv.Op("CL."+cl), x)
	}
	return l.do(spirv.Op("GL."+gl), x)
}

func scaledLog(factor float64) pattern {
	return onFloats(func(l *lowering, x *ir.Value) *ir.Value {
		scale := l.float(x.Type(), factor)
		return l.do(spirv.FMul, l.function("Log", "log", x), scale)
	})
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

// buildPow covers a negative base, for which GLSL's Pow is undefined.
func buildPow(l *lowering, x *ir.Value) *ir.Value {
	t, y := x.Type(), l.r.In[1]
	zero := l.float(t, 0)
	negative := l.test(spirv.FOrdLessThan, x, zero)
	fractional := l.test(spirv.FOrdNotEqual, l.do(spirv.FRem, y, l.float(t, 1)), zero)
	undefined := l.test(spirv.LogicalAnd, fractional, negative)
	nan := l.constant(arith.Splat(t, ir.FloatFormat(t).NaN(false).Bits()))
	base := l.do(spirv.Op("GL.FAbs"), l.choose(undefined, nan, x))
	odd := l.resize(l.NewAs(spirv.ConvertFToS, ir.WithElemOrSelf(t, ir.I32), y), negative.Type(), anyBits)
	power := l.do(spirv.Op("GL.Pow"), base, y)
	negated := l.do(spirv.FNegate, power)
	return l.choose(l.test(spirv.LogicalAnd, negative, odd), negated, power)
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
