package tollvm

import (
	"errors"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/dialect/math"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// The classes of float that llvm.is.fpclass tests for.
const (
	classNaN      = 0b0000000011
	classFinite   = 0b0111111000
	classInfinite = 0b1000000100
	classNormal   = 0b0100001000
)

// classPatterns has the tests that --convert-math-to-llvm leaves, as MLIR's does.
func classPatterns() patterns {
	return patterns{math.IsInf: lowerClassTest(classInfinite), math.IsNormal: lowerClassTest(classNormal)}
}

var mathPatterns = sync.OnceValue(func() patterns {
	table := patterns{
		math.AbsI:     lowerDefinedAtExtreme("abs", "is_int_min_poison"),
		math.CtLz:     lowerDefinedAtExtreme("ctlz", "is_zero_poison"),
		math.CtTz:     lowerDefinedAtExtreme("cttz", "is_zero_poison"),
		math.IsNaN:    lowerClassTest(classNaN),
		math.IsFinite: lowerClassTest(classFinite),
		math.ExpM1:    elementwise(buildExpM1),
		math.RSqrt:    elementwise(buildRSqrt),
		math.Log1p:    lowerLog1p,
		math.SinCos:   lowerSinCos,
		math.FPowI:    lowerIntegerPower,
	}
	for def, name := range map[*ir.OpDef]string{
		math.AbsF: "fabs", math.Ceil: "ceil", math.Floor: "floor", math.Round: "round", math.RoundEven: "roundeven",
		math.Trunc: "trunc", math.CopySign: "copysign", math.FMA: "fma", math.Sqrt: "sqrt", math.CtPop: "ctpop",
		math.Exp: "exp", math.Exp2: "exp2", math.Log: "log", math.Log2: "log2", math.Log10: "log10",
		math.PowF: "pow", math.Sin: "sin", math.Cos: "cos", math.Tan: "tan",
		math.Asin: "asin", math.Acos: "acos", math.Atan: "atan", math.Atan2: "atan2",
		math.Sinh: "sinh", math.Cosh: "cosh", math.Tanh: "tanh",
	} {
		table[def] = renamed(llvm.Intrinsic(name))
	}
	return table
})

// lowerDefinedAtExtreme is for an intrinsic with a flag that would make one operand give poison.
func lowerDefinedAtExtreme(name, flag string) pattern {
	return elementwise(func(l *lowering, _ *ir.Op, t ir.Type, in []*ir.Value) *ir.Value {
		return l.with(llvm.Intrinsic(name), t, []ir.NamedAttr{ir.Named(flag, ir.Bool(false))}, in...)
	})
}

func lowerClassTest(classes int64) pattern {
	return elementwise(func(l *lowering, _ *ir.Op, t ir.Type, in []*ir.Value) *ir.Value {
		return l.with(llvm.Intrinsic("is.fpclass"), t, []ir.NamedAttr{ir.Named("bit", ir.IntOf(ir.I32, classes))}, in...)
	})
}

// float builds a float constant, or a vector with it in each lane.
func (l *lowering) float(t ir.Type, x float64) *ir.Value {
	return llvm.NewConstant(l.Builder, t, arith.Splat(t, ir.FloatOf(ir.ElemOrSelf(t), x).Value.Bits()))
}

// buildExpM1 computes exp(x) - 1. Near 0 that keeps few digits of x, so it is scaled by how far x is
// from the number whose exponential was really found.
func buildExpM1(l *lowering, op *ir.Op, t ir.Type, in []*ir.Value) *ir.Value {
	x, one := in[0], l.float(t, 1)
	if mayApproximate(op) {
		return l.like(op, llvm.FSub, t, l.like(op, llvm.Intrinsic("exp"), t, x), one)
	}
	power := l.New(llvm.Intrinsic("exp"), x)
	plain := l.New(llvm.FSub, power, one)
	return l.correctNearZero(x, plain, l.New(llvm.Intrinsic("log"), power), one)
}

// buildLog1p computes log(1 + x). Near 0 the sum keeps few digits of x, so the result is scaled by how
// far x is from what was really added.
func buildLog1p(l *lowering, op *ir.Op, t ir.Type, in []*ir.Value) *ir.Value {
	x, one := in[0], l.float(t, 1)
	if mayApproximate(op) {
		return l.like(op, llvm.Intrinsic("log"), t, l.like(op, llvm.FAdd, t, one, x))
	}
	sum := l.New(llvm.FAdd, one, x)
	plain := l.New(llvm.Intrinsic("log"), sum)
	return l.correctNearZero(x, plain, l.New(llvm.FSub, sum, one), one)
}

// correctNearZero returns f(x), given plain = f(rounded), for an f that is nearly the identity near 0.
// Its operations have no fast-math flags, under which the correction could be cancelled.
func (l *lowering) correctNearZero(x, plain, rounded, one *ir.Value) *ir.Value {
	corrected := l.New(llvm.FMul, plain, l.New(llvm.FDiv, x, rounded))
	isSmall := llvm.NewFCmp(l.Builder, num.FOLT, l.New(llvm.Intrinsic("fabs"), x), one)
	isLost := llvm.NewFCmp(l.Builder, num.FOEQ, rounded, l.float(x.Type(), 0))
	return l.New(llvm.Select, isLost, x, l.New(llvm.Select, isSmall, corrected, plain))
}

// mayApproximate reports whether op has the fast-math flag afn.
func mayApproximate(op *ir.Op) bool {
	afn, _ := arith.FastMath.Parse("afn")
	return ir.AttrAs[*ir.EnumAttr](op, arith.FastMathAttr).Value&afn != 0
}

// 1 / sqrt(x)
func buildRSqrt(l *lowering, op *ir.Op, t ir.Type, in []*ir.Value) *ir.Value {
	return l.like(op, llvm.FDiv, t, l.float(t, 1), l.like(op, llvm.Intrinsic("sqrt"), t, in[0]))
}

func lowerLog1p(l *lowering, op *ir.Op) error {
	if l.keepLog1p {
		return convert.ErrDeclined
	}
	return elementwise(buildLog1p)(l, op)
}

func lowerIntegerPower(l *lowering, op *ir.Op) error {
	if ir.IsVector(op.Operand(1).Type()) {
		return errors.New("llvm.powi takes one exponent for all lanes")
	}
	return renamed(llvm.Intrinsic("powi"))(l, op)
}

func lowerSinCos(l *lowering, op *ir.Op) error {
	switch {
	case l.hasRows(op):
		return errSeveralDimensions
	case l.hasFloatAsBits(op):
		return errFloatAsBits
	}
	x := l.r.In[0]
	both := l.like(op, llvm.Intrinsic("sincos"), structOf(x.Type(), x.Type()), x)
	return l.replace(op, l.extract(both, 0), l.extract(both, 1))
}
