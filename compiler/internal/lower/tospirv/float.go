package tospirv

import (
	"sync"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

var floatPatterns = sync.OnceValue(func() patterns {
	return patterns{
		arith.NegF: becomes(spirv.FNegate),
		arith.AddF: becomes(spirv.FAdd),
		arith.SubF: becomes(spirv.FSub),
		arith.MulF: becomes(spirv.FMul),
		arith.DivF: becomes(spirv.FDiv),
		arith.RemF: becomes(spirv.FRem),
		arith.CmpF: computed(buildCmpF),

		arith.MaximumF: either(extremum(spirv.GLFMax, true), extremum(spirv.CLFMax, true)),
		arith.MinimumF: either(extremum(spirv.GLFMin, true), extremum(spirv.CLFMin, true)),
		arith.MaxNumF:  either(extremum(spirv.GLFMax, false), becomes(spirv.CLFMax)),
		arith.MinNumF:  either(extremum(spirv.GLFMin, false), becomes(spirv.CLFMin)),
	}
})

func assumesNoNaN(op *ir.Op) bool {
	flag, _ := arith.FastMath.Value("nnan")
	return op.FindInt("fastmath")&flag != 0
}

// extremum is the pattern of a minimum or a maximum that gives a NaN operand, or else the other one.
func extremum(def *ir.OpDef, givesNaN bool) pattern {
	return computed(func(l *lowering, op *ir.Op, _ ir.Type) *ir.Value {
		x, y := l.r.In[0], l.r.In[1]
		v := l.do(def, x, y)
		if assumesNoNaN(op) {
			return v
		}
		first, second := l.test(spirv.IsNan, x), l.test(spirv.IsNan, y)
		if !givesNaN {
			x, y = y, x
		}
		return l.choose(second, y, l.choose(first, x, v))
	})
}

var floatComparisons = [...]*ir.OpDef{
	num.FOEQ: spirv.FOrdEqual, num.FUEQ: spirv.FUnordEqual,
	num.FONE: spirv.FOrdNotEqual, num.FUNE: spirv.FUnordNotEqual,
	num.FOLT: spirv.FOrdLessThan, num.FULT: spirv.FUnordLessThan,
	num.FOLE: spirv.FOrdLessThanEqual, num.FULE: spirv.FUnordLessThanEqual,
	num.FOGT: spirv.FOrdGreaterThan, num.FUGT: spirv.FUnordGreaterThan,
	num.FOGE: spirv.FOrdGreaterThanEqual, num.FUGE: spirv.FUnordGreaterThanEqual,
	num.FORD: spirv.Ordered, num.FUNO: spirv.Unordered,
}

func buildCmpF(l *lowering, op *ir.Op, t ir.Type) *ir.Value {
	p := arith.FloatPredicateOf(op)
	always := func(holds bool) *ir.Value { return l.constant(arith.Splat(t, num.Bool(holds))) }
	switch {
	case p == num.FFalse || p == num.FTrue:
		return always(p == num.FTrue)
	case p != num.FORD && p != num.FUNO || l.kernel():
		return l.test(floatComparisons[p], l.r.In...)
	case assumesNoNaN(op):
		return always(p == num.FORD)
	}
	unordered := l.test(spirv.LogicalOr, l.test(spirv.IsNan, l.r.In[0]), l.test(spirv.IsNan, l.r.In[1]))
	if p == num.FUNO {
		return unordered
	}
	return l.test(spirv.LogicalNot, unordered)
}
