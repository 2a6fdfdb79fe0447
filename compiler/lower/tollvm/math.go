package tollvm

import (
	"sync"

	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/dialect/math"
	"github.com/mlirtest/mlirtest/compiler/ir"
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
	}
	for def, name := range map[*ir.OpDef]string{
		math.AbsF: "fabs", math.Ceil: "ceil", math.Floor: "floor", math.Round: "round", math.RoundEven: "roundeven",
		math.Trunc: "trunc", math.CopySign: "copysign", math.FMA: "fma", math.Sqrt: "sqrt", math.CtPop: "ctpop",
		math.Exp: "exp", math.Exp2: "exp2", math.Log: "log", math.Log2: "log2", math.Log10: "log10",
		math.PowF: "pow", math.FPowI: "powi", math.Sin: "sin", math.Cos: "cos", math.Tan: "tan",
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

func (l *lowering) floatOne(t ir.Type) *ir.Value {
	return llvm.NewConstant(l.Builder, t, arith.Splat(t, ir.FloatOf(ir.ElemOrSelf(t), 1).Value.Bits()))
}

// exp(x) - 1
func buildExpM1(l *lowering, op *ir.Op, t ir.Type, in []*ir.Value) *ir.Value {
	one := l.floatOne(t)
	return l.like(op, llvm.FSub, t, l.like(op, llvm.Intrinsic("exp"), t, in[0]), one)
}

// 1 / sqrt(x)
func buildRSqrt(l *lowering, op *ir.Op, t ir.Type, in []*ir.Value) *ir.Value {
	return l.like(op, llvm.FDiv, t, l.floatOne(t), l.like(op, llvm.Intrinsic("sqrt"), t, in[0]))
}

// log(1 + x)
func lowerLog1p(l *lowering, op *ir.Op) error {
	if l.keepLog1p {
		return convert.ErrDeclined
	}
	return elementwise(func(l *lowering, op *ir.Op, t ir.Type, in []*ir.Value) *ir.Value {
		return l.like(op, llvm.Intrinsic("log"), t, l.like(op, llvm.FAdd, t, l.floatOne(t), in[0]))
	})(l, op)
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
