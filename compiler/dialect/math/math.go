// Package math is MLIR's math dialect: the functions of a C math library, and the counting of bits.
package math

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// Dialect is the math dialect.
var Dialect = ir.NewDialect("math", func(d *ir.Dialect) {
	d.Add(AbsF, Ceil, Floor, Round, RoundEven, Trunc, Sqrt, RSqrt, Cbrt,
		Exp, Exp2, ExpM1, Log, Log2, Log10, Log1p, Erf, Erfc,
		Sin, Cos, Tan, Asin, Acos, Atan, Sinh, Cosh, Tanh, Asinh, Acosh, Atanh,
		CopySign, PowF, Atan2, FMA, ClampF, FPowI, SinCos, IsFinite, IsInf, IsNaN, IsNormal,
		AbsI, CtLz, CtTz, CtPop, IPowI)
	d.Constant = arith.Materialize
	d.Impls = append(d.Impls, &rewrite.Inliner{})
})

// The functions of one float.
var (
	AbsF      = unary("math.absf", num.FAbs, always)
	Ceil      = unary("math.ceil", num.Ceil, always)
	Floor     = unary("math.floor", num.Floor, always)
	Round     = unary("math.round", num.Round, inC)
	RoundEven = unary("math.roundeven", num.RoundEven, always)
	Trunc     = unary("math.trunc", num.FTrunc, inC)
	Sqrt      = unary("math.sqrt", num.Sqrt, notNegative)
	RSqrt     = unary("math.rsqrt", num.RSqrt, nil)
	Cbrt      = unary("math.cbrt", num.Cbrt, nil)
	Exp       = unary("math.exp", num.Exp, inC)
	Exp2      = unary("math.exp2", num.Exp2, inC)
	ExpM1     = unary("math.expm1", num.ExpM1, inC)
	Log       = unary("math.log", num.Log, notNegative)
	Log2      = unary("math.log2", num.Log2, notNegative)
	Log10     = unary("math.log10", num.Log10, notNegative)
	Log1p     = unary("math.log1p", num.Log1p, notBelowMinusOne)
	Erf       = unary("math.erf", num.Erf, inC)
	Erfc      = unary("math.erfc", num.Erfc, inC)
	Sin       = unary("math.sin", num.Sin, inC)
	Cos       = unary("math.cos", num.Cos, inC)
	Tan       = unary("math.tan", num.Tan, inC)
	Asin      = unary("math.asin", num.Asin, inC)
	Acos      = unary("math.acos", num.Acos, inC)
	Atan      = unary("math.atan", num.Atan, inC)
	Sinh      = unary("math.sinh", num.Sinh, inC)
	Cosh      = unary("math.cosh", num.Cosh, inC)
	Tanh      = unary("math.tanh", num.Tanh, inC)
	Asinh     = unary("math.asinh", num.Asinh, inC)
	Acosh     = unary("math.acosh", num.Acosh, inC)
	Atanh     = unary("math.atanh", num.Atanh, inC)
)

// The functions of several floats.
var (
	CopySign = onFloats("math.copysign", twoFloats, "$lhs `,` $rhs ", interp.FloatBinary(num.CopySign), always)
	PowF     = onFloats("math.powf", twoFloats, "$lhs `,` $rhs ", interp.FloatBinary(num.Pow), inC)
	Atan2    = onFloats("math.atan2", twoFloats, "$lhs `,` $rhs ", interp.FloatBinary(num.Atan2), inC)
	FMA      = onFloats("math.fma", ir.Slots(ir.FloatLike, "a", "b", "c"), "$a `,` $b `,` $c ", interp.FloatTernary(num.FMA), nil)
	ClampF   = onFloats("math.clampf", ir.Slots(ir.FloatLike, "value", "min", "max"), "$value `to` ` ` `[` $min `,` $max `]` ",
		interp.FloatTernary(num.FClamp), nil)
)

// The tests of a float's class.
var (
	IsFinite = classify("math.isfinite", num.Float.IsFinite)
	IsInf    = classify("math.isinf", num.Float.IsInf)
	IsNaN    = classify("math.isnan", num.Float.IsNaN)
	IsNormal = classify("math.isnormal", num.Float.IsNormal)
)

// The functions of integers.
var (
	AbsI  = onInts("math.absi", oneInt, "$operand ", interp.IntUnary(num.Abs))
	CtLz  = onInts("math.ctlz", oneInt, "$operand ", interp.IntUnary(num.LeadingZeros))
	CtTz  = onInts("math.cttz", oneInt, "$operand ", interp.IntUnary(num.TrailingZeros))
	CtPop = onInts("math.ctpop", oneInt, "$operand ", interp.IntUnary(num.PopCount))
	IPowI = onInts("math.ipowi", []ir.Slot{ir.One("lhs", ints), ir.One("rhs", ints)}, "$lhs `,` $rhs ", interp.IntBinary(num.IPow))
)

// FPowI raises a float to a signed integer power.
var FPowI = &ir.OpDef{
	Name:     "math.fpowi",
	Operands: []ir.Slot{ir.One("lhs", ir.FloatLike), ir.One("rhs", ints)},
	Results:  floatResult,
	Attrs:    fastMath,
	Traits:   traits | ir.SameShapes,
	Rules:    []ir.TypeRule{ir.AllMatch("lhs", "result")},
	Format:   "$lhs `,` $rhs " + arith.FastMathFormat + "attr-dict `:` type($lhs) `,` type($rhs)",
	Eval:     ofFloat(func(x num.Float, in, out []num.Int) { out[0] = num.PowI(x, in[1]).Bits() }).Unfolded(),
}

// SinCos gives both the sine and the cosine.
var SinCos = &ir.OpDef{
	Name:      "math.sincos",
	Operands:  oneFloat,
	Results:   ir.Slots(ir.FloatLike, "sin", "cos"),
	Attrs:     fastMath,
	Traits:    traits | ir.SameShapes,
	Rules:     []ir.TypeRule{ir.AllMatch("operand", "sin", "cos")},
	Format:    "$operand " + arith.FastMathFormat + "attr-dict `:` type($operand)",
	NameValue: ir.NameBySlot,
	Eval: ofFloat(func(x num.Float, _, out []num.Int) {
		out[0], out[1] = num.Sin.Eval(x).Bits(), num.Cos.Eval(x).Bits()
	}).Unfolded(),
}

const traits = ir.Pure | ir.Elementwise

var (
	ints        = ir.SignlessIntOrIndexLike
	oneInt      = []ir.Slot{ir.One("operand", ints)}
	oneFloat    = ir.Slots(ir.FloatLike, "operand")
	twoFloats   = ir.Slots(ir.FloatLike, "lhs", "rhs")
	floatResult = ir.Slots(ir.FloatLike, "result")
	fastMath    = []ir.AttrSlot{arith.FastMathSlot}
)

// domain says for which first operands MLIR folds a function. With a nil one it never does.
type domain func(x num.Float) bool

func always(num.Float) bool { return true }

// inC is true of the formats that C has functions for.
func inC(x num.Float) bool { return x.Format() == num.F32 || x.Format() == num.F64 }

func notNegative(x num.Float) bool { return inC(x) && !x.IsNegative() }

func notBelowMinusOne(x num.Float) bool {
	return notNegative(num.FAdd.Eval(x, num.FromFloat64(x.Format(), 1)))
}

func unary(name string, kernel *num.FloatUnary, folds domain) *ir.OpDef {
	return onFloats(name, oneFloat, "$operand ", interp.FloatUnary(kernel), folds)
}

func onFloats(name string, operands []ir.Slot, format string, eval interp.Elementwise, folds domain) *ir.OpDef {
	def := &ir.OpDef{
		Name:     name,
		Operands: operands,
		Results:  floatResult,
		Attrs:    fastMath,
		Traits:   traits | ir.SameTypes,
		Format:   format + arith.FastMathFormat + "attr-dict `:` type($result)",
	}
	if folds == nil {
		def.Eval = eval.Unfolded()
		return def
	}
	def.Fold = arith.FoldPoison
	def.Eval = eval.FoldIf(func(s interp.Site, in, _ []num.Int) bool { return folds(num.FromBits(s.InFormat(0), in[0])) })
	return def
}

func onInts(name string, operands []ir.Slot, format string, eval interp.Elementwise) *ir.OpDef {
	return &ir.OpDef{
		Name:     name,
		Operands: operands,
		Results:  []ir.Slot{ir.One("result", ints)},
		Traits:   traits | ir.SameTypes,
		Format:   format + "attr-dict `:` type($result)",
		Fold:     arith.FoldPoison,
		Eval:     eval,
	}
}

func classify(name string, test func(num.Float) bool) *ir.OpDef {
	return &ir.OpDef{
		Name:     name,
		Operands: oneFloat,
		Results:  []ir.Slot{ir.One("result", ir.BoolLike)},
		Attrs:    fastMath,
		Traits:   traits,
		Rules: []ir.TypeRule{
			ir.Derived("result type has i1 element type and same shape as operands", "operand", "result", ir.I1SameShape),
		},
		Format: "$operand attr-dict `:` type($operand)",
		Eval:   ofFloat(func(x num.Float, _, out []num.Int) { out[0] = num.Bool(test(x)) }).FoldIf(hasOneValue),
	}
}

// hasOneValue leaves a constant with several values unfolded, as MLIR does.
func hasOneValue(s interp.Site, _, _ []num.Int) bool {
	dense, ok := s.Operand(0).Constant().(*ir.DenseAttr)
	return !ok || dense.IsSplat()
}

// ofFloat is the meaning of an operation that is always defined, and whose first operand is x.
func ofFloat(compute func(x num.Float, in, out []num.Int)) interp.Elementwise {
	return interp.Elementwise{Kernel: func(s interp.Site) interp.Kernel {
		format := s.InFormat(0)
		return interp.Kernel{Eval: func(in, out []num.Int) num.Fault {
			compute(num.FromBits(format, in[0]), in, out)
			return num.OK
		}}
	}}
}
