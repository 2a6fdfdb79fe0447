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
var Dialect = ir.NewLazyDialect("math", func(d *ir.Dialect) {
	defineOps(d)
	d.Add(FPowI, SinCos)
	d.Constant = arith.Materialize
	d.Impls = append(d.Impls, &rewrite.Inliner{})
})

// The functions of one float.
var (
	AbsF      = &ir.OpDef{Name: "math.absf"}
	Ceil      = &ir.OpDef{Name: "math.ceil"}
	Floor     = &ir.OpDef{Name: "math.floor"}
	Round     = &ir.OpDef{Name: "math.round"}
	RoundEven = &ir.OpDef{Name: "math.roundeven"}
	Trunc     = &ir.OpDef{Name: "math.trunc"}
	Sqrt      = &ir.OpDef{Name: "math.sqrt"}
	RSqrt     = &ir.OpDef{Name: "math.rsqrt"}
	Cbrt      = &ir.OpDef{Name: "math.cbrt"}
	Exp       = &ir.OpDef{Name: "math.exp"}
	Exp2      = &ir.OpDef{Name: "math.exp2"}
	ExpM1     = &ir.OpDef{Name: "math.expm1"}
	Log       = &ir.OpDef{Name: "math.log"}
	Log2      = &ir.OpDef{Name: "math.log2"}
	Log10     = &ir.OpDef{Name: "math.log10"}
	Log1p     = &ir.OpDef{Name: "math.log1p"}
	Erf       = &ir.OpDef{Name: "math.erf"}
	Erfc      = &ir.OpDef{Name: "math.erfc"}
	Sin       = &ir.OpDef{Name: "math.sin"}
	Cos       = &ir.OpDef{Name: "math.cos"}
	Tan       = &ir.OpDef{Name: "math.tan"}
	Asin      = &ir.OpDef{Name: "math.asin"}
	Acos      = &ir.OpDef{Name: "math.acos"}
	Atan      = &ir.OpDef{Name: "math.atan"}
	Sinh      = &ir.OpDef{Name: "math.sinh"}
	Cosh      = &ir.OpDef{Name: "math.cosh"}
	Tanh      = &ir.OpDef{Name: "math.tanh"}
	Asinh     = &ir.OpDef{Name: "math.asinh"}
	Acosh     = &ir.OpDef{Name: "math.acosh"}
	Atanh     = &ir.OpDef{Name: "math.atanh"}
)

// The functions of several floats.
var (
	CopySign = &ir.OpDef{Name: "math.copysign"}
	PowF     = &ir.OpDef{Name: "math.powf"}
	Atan2    = &ir.OpDef{Name: "math.atan2"}
	FMA      = &ir.OpDef{Name: "math.fma"}
	ClampF   = &ir.OpDef{Name: "math.clampf"}
)

// The tests of a float's class.
var (
	IsFinite = &ir.OpDef{Name: "math.isfinite"}
	IsInf    = &ir.OpDef{Name: "math.isinf"}
	IsNaN    = &ir.OpDef{Name: "math.isnan"}
	IsNormal = &ir.OpDef{Name: "math.isnormal"}
)

// The functions of integers.
var (
	AbsI  = &ir.OpDef{Name: "math.absi"}
	CtLz  = &ir.OpDef{Name: "math.ctlz"}
	CtTz  = &ir.OpDef{Name: "math.cttz"}
	CtPop = &ir.OpDef{Name: "math.ctpop"}
	IPowI = &ir.OpDef{Name: "math.ipowi"}
)

func defineOps(d *ir.Dialect) {
	d.Define(AbsF, unary(num.FAbs, always))
	d.Define(Ceil, unary(num.Ceil, always))
	d.Define(Floor, unary(num.Floor, always))
	d.Define(Round, unary(num.Round, inC))
	d.Define(RoundEven, unary(num.RoundEven, always))
	d.Define(Trunc, unary(num.FTrunc, inC))
	d.Define(Sqrt, unary(num.Sqrt, notNegative))
	d.Define(RSqrt, unary(num.RSqrt, nil))
	d.Define(Cbrt, unary(num.Cbrt, nil))
	d.Define(Exp, unary(num.Exp, inC))
	d.Define(Exp2, unary(num.Exp2, inC))
	d.Define(ExpM1, unary(num.ExpM1, inC))
	d.Define(Log, unary(num.Log, notNegative))
	d.Define(Log2, unary(num.Log2, notNegative))
	d.Define(Log10, unary(num.Log10, notNegative))
	d.Define(Log1p, unary(num.Log1p, notBelowMinusOne))
	d.Define(Erf, unary(num.Erf, inC))
	d.Define(Erfc, unary(num.Erfc, inC))
	d.Define(Sin, unary(num.Sin, inC))
	d.Define(Cos, unary(num.Cos, inC))
	d.Define(Tan, unary(num.Tan, inC))
	d.Define(Asin, unary(num.Asin, inC))
	d.Define(Acos, unary(num.Acos, inC))
	d.Define(Atan, unary(num.Atan, inC))
	d.Define(Sinh, unary(num.Sinh, inC))
	d.Define(Cosh, unary(num.Cosh, inC))
	d.Define(Tanh, unary(num.Tanh, inC))
	d.Define(Asinh, unary(num.Asinh, inC))
	d.Define(Acosh, unary(num.Acosh, inC))
	d.Define(Atanh, unary(num.Atanh, inC))

	d.Define(CopySign, onFloats(twoFloats, "$lhs `,` $rhs ", interp.FloatBinary(num.CopySign), always))
	d.Define(PowF, onFloats(twoFloats, "$lhs `,` $rhs ", interp.FloatBinary(num.Pow), inC))
	d.Define(Atan2, onFloats(twoFloats, "$lhs `,` $rhs ", interp.FloatBinary(num.Atan2), inC))
	d.Define(FMA, onFloats(ir.Slots(ir.FloatLike, "a", "b", "c"), "$a `,` $b `,` $c ", interp.FloatTernary(num.FMA), nil))
	d.Define(ClampF, onFloats(ir.Slots(ir.FloatLike, "value", "min", "max"), "$value `to` ` ` `[` $min `,` $max `]` ",
		interp.FloatTernary(num.FClamp), nil))

	d.Define(IsFinite, classify(num.Float.IsFinite))
	d.Define(IsInf, classify(num.Float.IsInf))
	d.Define(IsNaN, classify(num.Float.IsNaN))
	d.Define(IsNormal, classify(num.Float.IsNormal))

	d.Define(AbsI, onInts(oneInt, "$operand ", interp.IntUnary(num.Abs)))
	d.Define(CtLz, onInts(oneInt, "$operand ", interp.IntUnary(num.LeadingZeros)))
	d.Define(CtTz, onInts(oneInt, "$operand ", interp.IntUnary(num.TrailingZeros)))
	d.Define(CtPop, onInts(oneInt, "$operand ", interp.IntUnary(num.PopCount)))
	d.Define(IPowI, integerPower())
}

// integerPower divides by its base if the exponent is negative, so that base must not be 0.
func integerPower() *ir.OpDef {
	def := onInts([]ir.Slot{ir.One("lhs", ints), ir.One("rhs", ints)}, "$lhs `,` $rhs ", interp.IntBinary(num.IPow))
	def.Traits &^= ir.Speculatable
	def.Speculate = func(op *ir.Op) bool {
		return arith.IsInt(op.Operand(0).Constant(), func(base num.Int) bool { return !base.IsZero() }) ||
			arith.IsInt(op.Operand(1).Constant(), func(exponent num.Int) bool { return !exponent.IsNegative() })
	}
	return def
}

// FPowI raises a float to a signed integer power.
var FPowI = &ir.OpDef{
	Name:     "math.fpowi",
	Operands: []ir.Slot{ir.One("lhs", ir.FloatLike), ir.One("rhs", ints)},
	Results:  floatResult,
	Attrs:    fastMath,
	Traits:   traits | ir.SameShapes,
	Rules:    []ir.TypeRule{ir.AllMatch("lhs", "result")},
	Format:   "$lhs `,` $rhs " + arith.FastMathFormat + "attr-dict `:` type($lhs) `,` type($rhs)",
	Impls:    []any{new(interp.Approximate)},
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
	Impls:     []any{new(interp.Approximate)},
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

func unary(kernel *num.FloatUnary, folds domain) *ir.OpDef {
	return onFloats(oneFloat, "$operand ", interp.FloatUnary(kernel), folds)
}

func onFloats(operands []ir.Slot, format string, eval interp.Elementwise, folds domain) *ir.OpDef {
	def := &ir.OpDef{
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

func onInts(operands []ir.Slot, format string, eval interp.Elementwise) *ir.OpDef {
	return &ir.OpDef{
		Operands: operands,
		Results:  []ir.Slot{ir.One("result", ints)},
		Traits:   traits | ir.SameTypes,
		Format:   format + "attr-dict `:` type($result)",
		Fold:     arith.FoldPoison,
		Eval:     eval,
	}
}

func classify(test func(num.Float) bool) *ir.OpDef {
	return &ir.OpDef{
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
