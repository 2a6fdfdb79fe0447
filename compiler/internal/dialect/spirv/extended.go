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
	GLSAbs = &ir.OpDef{Name: "spirv.GL.SAbs"}
	GLFMin = &ir.OpDef{Name: "spirv.GL.FMin"}
	GLUMin = &ir.OpDef{Name: "spirv.GL.UMin"}
	GLSMin = &ir.OpDef{Name: "spirv.GL.SMin"}
	GLFMax = &ir.OpDef{Name: "spirv.GL.FMax"}
	GLUMax = &ir.OpDef{Name: "spirv.GL.UMax"}
	GLSMax = &ir.OpDef{Name: "spirv.GL.SMax"}

	CLFMax = &ir.OpDef{Name: "spirv.CL.fmax"}
	CLFMin = &ir.OpDef{Name: "spirv.CL.fmin"}
	CLSAbs = &ir.OpDef{Name: "spirv.CL.s_abs"}
	CLSMax = &ir.OpDef{Name: "spirv.CL.s_max"}
	CLUMax = &ir.OpDef{Name: "spirv.CL.u_max"}
	CLSMin = &ir.OpDef{Name: "spirv.CL.s_min"}
	CLUMin = &ir.OpDef{Name: "spirv.CL.u_min"}
)

func defineExtendedOps(d *ir.Dialect) {
	d.Define(GLSAbs, intFunction("spirv.GL.SAbs", 5, ints, interp.IntUnary(num.Abs)))
	d.Define(GLFMin, floatPair("spirv.GL.FMin", 37, floats, num.MinNum))
	d.Define(GLUMin, intPair("spirv.GL.UMin", 38, num.UMin))
	d.Define(GLSMin, intPair("spirv.GL.SMin", 39, num.SMin))
	d.Define(GLFMax, floatPair("spirv.GL.FMax", 40, floats, num.MaxNum))
	d.Define(GLUMax, intPair("spirv.GL.UMax", 41, num.UMax))
	d.Define(GLSMax, intPair("spirv.GL.SMax", 42, num.SMax))
	d.Define(CLFMax, floatPair("spirv.CL.fmax", 27, floats, num.MaxNum))
	d.Define(CLFMin, floatPair("spirv.CL.fmin", 28, floats, num.MinNum))
	d.Define(CLSAbs, intFunction("spirv.CL.s_abs", 141, ints, interp.IntUnary(num.Abs)))
	d.Define(CLSMax, intPair("spirv.CL.s_max", 156, num.SMax))
	d.Define(CLUMax, intPair("spirv.CL.u_max", 157, num.UMax))
	d.Define(CLSMin, intPair("spirv.CL.s_min", 158, num.SMin))
	d.Define(CLUMin, intPair("spirv.CL.u_min", 159, num.UMin))
}

// Op returns the operation with a name such as "GL.Sqrt", or nil.
func Op(name string) *ir.OpDef { return Dialect.Op("spirv." + name) }

func glOps() []*ir.OpDef {
	narrow := orVectors(scalars("16/32-bit float", func(t ir.Type) bool { return isIEEE(t) && ir.BitWidth(t) < 64 }))
	word := &ir.Constraint{Summary: "Int32", Match: ir.OnlyI32.Match, Class: ir.IntegerClass}
	single := ir.Exactly("Float32", ir.F32)
	two, four := vectorsOfLength(single, "2", 2), vectorsOfLength(single, "4", 4)
	return []*ir.OpDef{
		floatFunction("spirv.GL.Round", 1, floats, num.Round),
		floatFunction("spirv.GL.RoundEven", 2, floats, num.RoundEven),
		floatFunction("spirv.GL.FAbs", 4, floats, num.FAbs),
		extended("spirv.GL.FSign", 6, uniform(floats, onFloats(floatSign), "operand")),
		intFunction("spirv.GL.SSign", 7, ints, onInt(func(x num.Int) int { return x.Cmp(num.Zero(x.Width()), true) })),
		floatFunction("spirv.GL.Floor", 8, floats, num.Floor),
		floatFunction("spirv.GL.Ceil", 9, floats, num.Ceil),
		extended("spirv.GL.Fract", 10, uniform(floats, onFloats(fraction), "operand")),
		floatFunction("spirv.GL.Sin", 13, narrow, num.Sin),
		floatFunction("spirv.GL.Cos", 14, narrow, num.Cos),
		floatFunction("spirv.GL.Tan", 15, narrow, num.Tan),
		floatFunction("spirv.GL.Asin", 16, narrow, num.Asin),
		floatFunction("spirv.GL.Acos", 17, narrow, num.Acos),
		floatFunction("spirv.GL.Atan", 18, narrow, num.Atan),
		floatFunction("spirv.GL.Sinh", 19, narrow, num.Sinh),
		floatFunction("spirv.GL.Cosh", 20, narrow, num.Cosh),
		floatFunction("spirv.GL.Tanh", 21, narrow, num.Tanh),
		floatFunction("spirv.GL.Asinh", 22, narrow, num.Asinh),
		floatFunction("spirv.GL.Acosh", 23, narrow, num.Acosh),
		floatFunction("spirv.GL.Atanh", 24, narrow, num.Atanh),
		floatPair("spirv.GL.Pow", 26, narrow, num.Pow),
		floatFunction("spirv.GL.Exp", 27, narrow, num.Exp),
		floatFunction("spirv.GL.Log", 28, narrow, num.Log),
		floatFunction("spirv.GL.Exp2", 29, narrow, num.Exp2),
		floatFunction("spirv.GL.Log2", 30, narrow, num.Log2),
		floatFunction("spirv.GL.Sqrt", 31, floats, num.Sqrt),
		floatFunction("spirv.GL.InverseSqrt", 32, floats, num.RSqrt),
		triple("spirv.GL.FClamp", 43, floats, interp.FloatTernary(num.FClamp)),
		triple("spirv.GL.UClamp", 44, ints, clamp(num.UMin, num.UMax)),
		triple("spirv.GL.SClamp", 45, ints, clamp(num.SMin, num.SMax)),
		extended("spirv.GL.FMix", 46, &ir.OpDef{
			Operands: ir.Slots(floats, "x", "y", "a"), Results: ir.Slots(floats, "result"), Traits: ir.Pure,
			Rules:  []ir.TypeRule{ir.AllMatch("x", "y", "a", "result")},
			Format: "attr-dict $x `:` type($x) `,` $y `:` type($y) `,` $a `:` type($a) `->` type($result)",
			Eval:   onFloats(mix),
		}),
		triple("spirv.GL.Fma", 50, floats, interp.FloatTernary(num.FMA)),
		verified(verifyFrexp, transform("spirv.GL.FrexpStruct", 52, floats, anyStruct, onScalars(frexp))),
		extended("spirv.GL.Ldexp", 53, &ir.OpDef{
			Operands: []ir.Slot{ir.One("x", floats), ir.One("exp", ints)}, Results: ir.Slots(floats, "y"), Traits: ir.Pure,
			Rules:  []ir.TypeRule{ir.AllMatch("x", "y")},
			Format: "attr-dict $x `:` type($x) `,` $exp `:` type($exp) `->` type($y)",
			Verify: verifyLdexp,
			Eval: onBits(func(s interp.Site, in []num.Int) num.Int {
				return num.Ldexp(num.FromBits(s.InFormat(0), in[0]), in[1]).Bits()
			}),
		}),
		transform("spirv.GL.PackSnorm4x8", 54, four, word, pack(toSnorm)),
		transform("spirv.GL.PackHalf2x16", 58, two, word, pack(toHalf)),
		transform("spirv.GL.UnpackHalf2x16", 62, word, two, unpack(fromHalf)),
		transform("spirv.GL.UnpackSnorm4x8", 63, word, four, unpack(fromSnorm)),
		measure("spirv.GL.Length", 66, "$operand attr-dict `:` type($operand) `->` type($result)", "operand"),
		measure("spirv.GL.Distance", 67, "operands attr-dict `:` type($p0) `,` type($p1) `->` type($result)", "p0", "p1"),
		extended("spirv.GL.Cross", 68, uniform(floats, onVectors(cross), "lhs", "rhs")),
		extended("spirv.GL.Normalize", 69, uniform(floats, onVectors(normalize), "operand")),
		extended("spirv.GL.Reflect", 71, uniform(floats, onVectors(reflect), "lhs", "rhs")),
		intFunction("spirv.GL.FindILsb", 73, ints, onInt(func(x num.Int) int { return x.And(x.Neg()).BitLen() - 1 })),
		intFunction("spirv.GL.FindSMsb", 74, orVectors(word), onInt(func(x num.Int) int { return x.SignificantBits() - 2 })),
		intFunction("spirv.GL.FindUMsb", 75, orVectors(word), onInt(func(x num.Int) int { return x.BitLen() - 1 })),
	}
}

func clOps() []*ir.OpDef {
	return []*ir.OpDef{
		floatFunction("spirv.CL.acos", 0, floats, num.Acos),
		floatFunction("spirv.CL.acosh", 1, floats, num.Acosh),
		floatFunction("spirv.CL.asin", 3, floats, num.Asin),
		floatFunction("spirv.CL.asinh", 4, floats, num.Asinh),
		floatFunction("spirv.CL.atan", 6, floats, num.Atan),
		floatPair("spirv.CL.atan2", 7, floats, num.Atan2),
		floatFunction("spirv.CL.atanh", 8, floats, num.Atanh),
		floatFunction("spirv.CL.ceil", 12, floats, num.Ceil),
		floatFunction("spirv.CL.cos", 14, floats, num.Cos),
		floatFunction("spirv.CL.cosh", 15, floats, num.Cosh),
		floatFunction("spirv.CL.erf", 18, floats, num.Erf),
		floatFunction("spirv.CL.exp", 19, floats, num.Exp),
		floatFunction("spirv.CL.fabs", 23, floats, num.FAbs),
		floatFunction("spirv.CL.floor", 25, floats, num.Floor),
		extended("spirv.CL.fma", 26, uniform(floats, interp.FloatTernary(num.FMA).Unfolded(), "x", "y", "z")),
		floatFunction("spirv.CL.log", 37, floats, num.Log),
		floatPair("spirv.CL.pow", 48, floats, num.Pow),
		floatFunction("spirv.CL.rint", 53, floats, num.RoundEven),
		floatFunction("spirv.CL.round", 55, floats, num.Round),
		floatFunction("spirv.CL.rsqrt", 56, floats, num.RSqrt),
		floatFunction("spirv.CL.sin", 57, floats, num.Sin),
		floatFunction("spirv.CL.sinh", 59, floats, num.Sinh),
		floatFunction("spirv.CL.sqrt", 61, floats, num.Sqrt),
		floatFunction("spirv.CL.tan", 62, floats, num.Tan),
		floatFunction("spirv.CL.tanh", 63, floats, num.Tanh),
		extended("spirv.CL.mix", 99, uniform(floats, onFloats(mix), "x", "y", "z")),
		extended("spirv.CL.printf", 184, &ir.OpDef{
			Operands: []ir.Slot{ir.One("format", anyPointer), ir.Many("arguments", anyType)},
			Results:  ir.Slots(oneInt, "result"),
			Format:   "$format ($arguments^)? attr-dict `:` type($format) (`,` type($arguments)^)? `->` type($result)",
		}),
	}
}

// extended is core for an instruction of the set that its name starts with.
func extended(name string, opcode uint32, def *ir.OpDef) *ir.OpDef {
	in := InstructionOf(core(name, opcode, 0, def))
	in.Set = OpenCL
	in.needs = "Kernel"
	if strings.HasPrefix(name, "spirv.GL.") {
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
