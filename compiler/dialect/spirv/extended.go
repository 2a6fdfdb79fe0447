package spirv

import (
	"math"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// The instructions of the extended sets that arith is lowered to. [Op] gives the others.
var (
	GLSAbs = intFunction("GL.SAbs", 5, ints, interp.IntUnary(num.Abs))
	GLFMin = floatPair("GL.FMin", 37, floats, num.MinNum)
	GLUMin = intPair("GL.UMin", 38, num.UMin)
	GLSMin = intPair("GL.SMin", 39, num.SMin)
	GLFMax = floatPair("GL.FMax", 40, floats, num.MaxNum)
	GLUMax = intPair("GL.UMax", 41, num.UMax)
	GLSMax = intPair("GL.SMax", 42, num.SMax)

	CLFMax = floatPair("CL.fmax", 27, floats, num.MaxNum)
	CLFMin = floatPair("CL.fmin", 28, floats, num.MinNum)
	CLSAbs = intFunction("CL.s_abs", 141, ints, interp.IntUnary(num.Abs))
	CLSMax = intPair("CL.s_max", 156, num.SMax)
	CLUMax = intPair("CL.u_max", 157, num.UMax)
	CLSMin = intPair("CL.s_min", 158, num.SMin)
	CLUMin = intPair("CL.u_min", 159, num.UMin)
)

// Op returns the operation with a name such as "GL.Sqrt", or nil.
func Op(name string) *ir.OpDef { return Dialect.Op("spirv." + name) }

func glOps() []*ir.OpDef {
	narrow := orVectors(scalars("16/32-bit float", func(t ir.Type) bool { return isIEEE(t) && ir.BitWidth(t) < 64 }))
	word := &ir.Constraint{Summary: "Int32", Match: ir.OnlyI32.Match, Class: ir.IntegerClass}
	single := ir.Exactly("Float32", ir.F32)
	two, four := vectorsOfLength(single, "2", 2), vectorsOfLength(single, "4", 4)
	return []*ir.OpDef{
		GLSAbs, GLFMin, GLUMin, GLSMin, GLFMax, GLUMax, GLSMax,
		floatFunction("GL.Round", 1, floats, num.Round),
		floatFunction("GL.RoundEven", 2, floats, num.RoundEven),
		floatFunction("GL.FAbs", 4, floats, num.FAbs),
		extended("GL.FSign", 6, uniform(floats, onFloats(floatSign), "operand")),
		intFunction("GL.SSign", 7, ints, onInt(func(x num.Int) int { return x.Cmp(num.Zero(x.Width()), true) })),
		floatFunction("GL.Floor", 8, floats, num.Floor),
		floatFunction("GL.Ceil", 9, floats, num.Ceil),
		extended("GL.Fract", 10, uniform(floats, onFloats(fraction), "operand")),
		floatFunction("GL.Sin", 13, narrow, num.Sin),
		floatFunction("GL.Cos", 14, narrow, num.Cos),
		floatFunction("GL.Tan", 15, narrow, num.Tan),
		floatFunction("GL.Asin", 16, narrow, num.Asin),
		floatFunction("GL.Acos", 17, narrow, num.Acos),
		floatFunction("GL.Atan", 18, narrow, num.Atan),
		floatFunction("GL.Sinh", 19, narrow, num.Sinh),
		floatFunction("GL.Cosh", 20, narrow, num.Cosh),
		floatFunction("GL.Tanh", 21, narrow, num.Tanh),
		floatFunction("GL.Asinh", 22, narrow, num.Asinh),
		floatFunction("GL.Acosh", 23, narrow, num.Acosh),
		floatFunction("GL.Atanh", 24, narrow, num.Atanh),
		floatPair("GL.Pow", 26, narrow, num.Pow),
		floatFunction("GL.Exp", 27, narrow, num.Exp),
		floatFunction("GL.Log", 28, narrow, num.Log),
		floatFunction("GL.Exp2", 29, narrow, num.Exp2),
		floatFunction("GL.Log2", 30, narrow, num.Log2),
		floatFunction("GL.Sqrt", 31, floats, num.Sqrt),
		floatFunction("GL.InverseSqrt", 32, floats, num.RSqrt),
		triple("GL.FClamp", 43, floats, interp.FloatTernary(num.FClamp)),
		triple("GL.UClamp", 44, ints, clamp(num.UMin, num.UMax)),
		triple("GL.SClamp", 45, ints, clamp(num.SMin, num.SMax)),
		extended("GL.FMix", 46, &ir.OpDef{
			Operands: ir.Slots(floats, "x", "y", "a"), Results: ir.Slots(floats, "result"), Traits: ir.Pure,
			Rules:  []ir.TypeRule{ir.AllMatch("x", "y", "a", "result")},
			Format: "attr-dict $x `:` type($x) `,` $y `:` type($y) `,` $a `:` type($a) `->` type($result)",
			Eval:   onFloats(mix),
		}),
		triple("GL.Fma", 50, floats, interp.FloatTernary(num.FMA)),
		verified(verifyFrexp, transform("GL.FrexpStruct", 52, floats, anyStruct, onScalars(frexp))),
		extended("GL.Ldexp", 53, &ir.OpDef{
			Operands: []ir.Slot{ir.One("x", floats), ir.One("exp", ints)}, Results: ir.Slots(floats, "y"), Traits: ir.Pure,
			Rules:  []ir.TypeRule{ir.AllMatch("x", "y")},
			Format: "attr-dict $x `:` type($x) `,` $exp `:` type($exp) `->` type($y)",
			Verify: verifyLdexp,
			Eval: onBits(func(s interp.Site, in []num.Int) num.Int {
				return num.Ldexp(num.FromBits(s.InFormat(0), in[0]), in[1]).Bits()
			}),
		}),
		transform("GL.PackSnorm4x8", 54, four, word, pack(toSnorm)),
		transform("GL.PackHalf2x16", 58, two, word, pack(toHalf)),
		transform("GL.UnpackHalf2x16", 62, word, two, unpack(fromHalf)),
		transform("GL.UnpackSnorm4x8", 63, word, four, unpack(fromSnorm)),
		measure("GL.Length", 66, "$operand attr-dict `:` type($operand) `->` type($result)", "operand"),
		measure("GL.Distance", 67, "operands attr-dict `:` type($p0) `,` type($p1) `->` type($result)", "p0", "p1"),
		extended("GL.Cross", 68, uniform(floats, onVectors(cross), "lhs", "rhs")),
		extended("GL.Normalize", 69, uniform(floats, onVectors(normalize), "operand")),
		extended("GL.Reflect", 71, uniform(floats, onVectors(reflect), "lhs", "rhs")),
		intFunction("GL.FindILsb", 73, ints, onInt(func(x num.Int) int { return x.And(x.Neg()).BitLen() - 1 })),
		intFunction("GL.FindSMsb", 74, orVectors(word), onInt(func(x num.Int) int { return x.SignificantBits() - 2 })),
		intFunction("GL.FindUMsb", 75, orVectors(word), onInt(func(x num.Int) int { return x.BitLen() - 1 })),
	}
}

func clOps() []*ir.OpDef {
	return []*ir.OpDef{
		CLFMax, CLFMin, CLSAbs, CLSMax, CLUMax, CLSMin, CLUMin,
		floatFunction("CL.acos", 0, floats, num.Acos),
		floatFunction("CL.acosh", 1, floats, num.Acosh),
		floatFunction("CL.asin", 3, floats, num.Asin),
		floatFunction("CL.asinh", 4, floats, num.Asinh),
		floatFunction("CL.atan", 6, floats, num.Atan),
		floatPair("CL.atan2", 7, floats, num.Atan2),
		floatFunction("CL.atanh", 8, floats, num.Atanh),
		floatFunction("CL.ceil", 12, floats, num.Ceil),
		floatFunction("CL.cos", 14, floats, num.Cos),
		floatFunction("CL.cosh", 15, floats, num.Cosh),
		floatFunction("CL.erf", 18, floats, num.Erf),
		floatFunction("CL.exp", 19, floats, num.Exp),
		floatFunction("CL.fabs", 23, floats, num.FAbs),
		floatFunction("CL.floor", 25, floats, num.Floor),
		extended("CL.fma", 26, uniform(floats, interp.FloatTernary(num.FMA).Unfolded(), "x", "y", "z")),
		floatFunction("CL.log", 37, floats, num.Log),
		floatPair("CL.pow", 48, floats, num.Pow),
		floatFunction("CL.rint", 53, floats, num.RoundEven),
		floatFunction("CL.round", 55, floats, num.Round),
		floatFunction("CL.rsqrt", 56, floats, num.RSqrt),
		floatFunction("CL.sin", 57, floats, num.Sin),
		floatFunction("CL.sinh", 59, floats, num.Sinh),
		floatFunction("CL.sqrt", 61, floats, num.Sqrt),
		floatFunction("CL.tan", 62, floats, num.Tan),
		floatFunction("CL.tanh", 63, floats, num.Tanh),
		extended("CL.mix", 99, uniform(floats, onFloats(mix), "x", "y", "z")),
		extended("CL.printf", 184, &ir.OpDef{
			Operands: []ir.Slot{ir.One("format", anyPointer), ir.Many("arguments", anyType)},
			Results:  ir.Slots(oneInt, "result"),
			Format:   "$format ($arguments^)? attr-dict `:` type($format) (`,` type($arguments)^)? `->` type($result)",
		}),
	}
}

// extended is core for an instruction of the set that its name starts with.
func extended(name string, opcode uint32, def *ir.OpDef) *ir.OpDef {
	in := InstructionOf(core(name, opcode, 0, def))
	if in.Set, in.needs = OpenCL, "Kernel"; strings.HasPrefix(name, "GL.") {
		in.Set, in.needs = GLSL, "Shader"
	}
	return def
}

func floatFunction(name string, opcode uint32, t *ir.Constraint, k *num.FloatUnary) *ir.OpDef {
	return extended(name, opcode, uniform(t, interp.FloatUnary(k).Unfolded(), "operand"))
}

func intFunction(name string, opcode uint32, t *ir.Constraint, eval interp.Elementwise) *ir.OpDef {
	return extended(name, opcode, uniform(t, eval.Unfolded(), "operand"))
}

func floatPair(name string, opcode uint32, t *ir.Constraint, k *num.FloatBinary) *ir.OpDef {
	return extended(name, opcode, uniform(t, interp.FloatBinary(k).Unfolded(), "lhs", "rhs"))
}

func intPair(name string, opcode uint32, k *num.IntBinary) *ir.OpDef {
	return extended(name, opcode, uniform(ints, interp.IntBinary(k).Unfolded(), "lhs", "rhs"))
}

func triple(name string, opcode uint32, t *ir.Constraint, eval interp.Elementwise) *ir.OpDef {
	return extended(name, opcode, uniform(t, eval.Unfolded(), "x", "y", "z"))
}

// transform is an instruction whose result has another type than its one operand.
func transform(name string, opcode uint32, from, to *ir.Constraint, eval ir.Meaning) *ir.OpDef {
	return extended(name, opcode, &ir.OpDef{
		Operands: ir.Slots(from, "operand"), Results: ir.Slots(to, "result"), Traits: ir.Pure,
		Format: "attr-dict $operand `:` type($operand) `->` type($result)", Eval: eval,
	})
}

// measure gives the length of one vector, or of the difference of two.
func measure(name string, opcode uint32, format string, operands ...string) *ir.OpDef {
	return extended(name, opcode, &ir.OpDef{
		Operands: ir.Slots(floats, operands...), Results: ir.Slots(oneIEEE, "result"), Traits: ir.Pure, Format: format,
		Rules: []ir.TypeRule{
			ir.AllMatch(operands...),
			ir.Derived("result type must match operand element type", operands[0], "result", ir.ElemOrSelf),
		},
		Eval: onVectors(func(in [][]num.Float) []num.Float {
			v := in[0]
			if len(in) > 1 {
				v = each(len(v), func(i int) num.Float { return num.FSub.Eval(in[0][i], in[1][i]) })
			}
			return []num.Float{num.Sqrt.Eval(dot(v, v))}
		}),
	})
}

func onInt(f func(x num.Int) int) interp.Elementwise {
	return onBits(func(_ interp.Site, in []num.Int) num.Int { return num.NewInt(in[0].Width(), int64(f(in[0]))) })
}

func clamp(least, greatest *num.IntBinary) interp.Elementwise {
	return onBits(func(_ interp.Site, in []num.Int) num.Int {
		x, _ := greatest.Eval(in[0], in[1], 0)
		x, _ = least.Eval(x, in[2], 0)
		return x
	})
}

func floatSign(in []num.Float) num.Float {
	if in[0].IsZero() || in[0].IsNaN() {
		return in[0]
	}
	return num.CopySign.Eval(num.FromFloat64(in[0].Format(), 1), in[0])
}

func fraction(in []num.Float) num.Float { return num.FSub.Eval(in[0], num.Floor.Eval(in[0])) }

// mix is x + (y - x) * a.
func mix(in []num.Float) num.Float {
	return num.FAdd.Eval(in[0], num.FMul.Eval(num.FSub.Eval(in[1], in[0]), in[2]))
}

func cross(in [][]num.Float) []num.Float {
	x, y, n := in[0], in[1], len(in[0])
	return each(n, func(i int) num.Float {
		j, k := (i+1)%n, (i+2)%n
		return num.FSub.Eval(num.FMul.Eval(x[j], y[k]), num.FMul.Eval(y[j], x[k]))
	})
}

func normalize(in [][]num.Float) []num.Float {
	length := num.Sqrt.Eval(dot(in[0], in[0]))
	return each(len(in[0]), func(i int) num.Float { return num.FDiv.Eval(in[0][i], length) })
}

// reflect is I - 2 * dot(N, I) * N.
func reflect(in [][]num.Float) []num.Float {
	along := dot(in[0], in[1])
	twice := num.FAdd.Eval(along, along)
	return each(len(in[0]), func(i int) num.Float { return num.FSub.Eval(in[0][i], num.FMul.Eval(twice, in[1][i])) })
}

func frexp(op *ir.Op, in [][]num.Int) []num.Int {
	format, n := storedScalar(op.Type()).(*ir.FloatType).Format, len(in[0])
	out := make([]num.Int, 2*n)
	for i, bits := range in[0] {
		significand, exponent := math.Frexp(num.FromBits(format, bits).Float64())
		out[i], out[n+i] = num.FromFloat64(format, significand).Bits(), num.NewInt(32, int64(exponent))
	}
	return out
}

// pack narrows each lane of a vector of f32, and puts them in one word.
func pack(narrow func(x float64) num.Int) ir.Meaning {
	return onScalars(func(op *ir.Op, in [][]num.Int) []num.Int {
		for i, bits := range in[0] {
			in[0][i] = narrow(num.FromBits(num.F32, bits).Float64())
		}
		return regroupBits(op, in)
	})
}

// unpack is the inverse of pack.
func unpack(widen func(num.Int) float64) ir.Meaning {
	return onScalars(func(op *ir.Op, in [][]num.Int) []num.Int {
		out := make([]num.Int, NumElements(op.Type()))
		for i := range out {
			out[i] = num.FromFloat64(num.F32, widen(in[0][0].Extract(i*32/len(out), 32/len(out)))).Bits()
		}
		return out
	})
}

func toHalf(x float64) num.Int    { return num.FromFloat64(num.F16, x).Bits() }
func fromHalf(x num.Int) float64  { return num.FromBits(num.F16, x).Float64() }
func toSnorm(x float64) num.Int   { return num.NewInt(8, int64(math.Round(min(max(x, -1), 1)*127))) }
func fromSnorm(x num.Int) float64 { return max(float64(x.Int64())/127, -1) }

func verifyFrexp(op *ir.Op) error {
	if NumElements(op.Type()) != 2 {
		return op.PlainErrorf("result type must be a struct type with two memebers")
	}
	operand, exponent := op.Operand(0).Type(), ElemType(op.Type(), 1)
	switch elem := ir.ElemOrSelf(exponent); {
	case ElemType(op.Type(), 0) != operand:
		return op.PlainErrorf("member zero of the resulting struct type must be the same type as the operand")
	case !ir.IsInt(elem) || ir.BitWidth(elem) != 32:
		return op.PlainErrorf("member one of the resulting struct type must be a scalar or vector of 32 bit integer type")
	case NumElements(exponent) != NumElements(operand):
		return op.PlainErrorf("member one of the resulting struct type must have the same number of components as the operand type")
	}
	return nil
}

func verifyLdexp(op *ir.Op) error {
	switch x, exponent := op.Operand(0).Type(), op.Operand(1).Type(); {
	case ir.IsVector(x) != ir.IsVector(exponent):
		return op.Errorf("operands must both be scalars or vectors")
	case NumElements(x) != NumElements(exponent):
		return op.Errorf("operands must have the same number of elements")
	}
	return nil
}
