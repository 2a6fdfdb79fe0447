package tollvm

import (
	"sync"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/index"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

var indexPatterns = sync.OnceValue(func() patterns {
	return patterns{
		index.Add:  renamed(llvm.Add),
		index.Sub:  renamed(llvm.Sub),
		index.Mul:  renamed(llvm.Mul),
		index.DivS: renamed(llvm.SDiv),
		index.DivU: renamed(llvm.UDiv),
		index.RemS: renamed(llvm.SRem),
		index.RemU: renamed(llvm.URem),
		index.MaxS: renamed(llvm.Intrinsic("smax")),
		index.MaxU: renamed(llvm.Intrinsic("umax")),
		index.MinS: renamed(llvm.Intrinsic("smin")),
		index.MinU: renamed(llvm.Intrinsic("umin")),
		index.Shl:  renamed(llvm.Shl),
		index.ShrS: renamed(llvm.AShr),
		index.ShrU: renamed(llvm.LShr),
		index.And:  renamed(llvm.And),
		index.Or:   renamed(llvm.Or),
		index.XOr:  renamed(llvm.XOr),

		index.CeilDivU:  typed(buildCeilDivU),
		index.CeilDivS:  lowerSignedRounding(num.EQ, llvm.Add),
		index.FloorDivS: lowerSignedRounding(num.NE, llvm.Sub),

		index.CastS:        lowerIndexCast(llvm.SExt),
		index.CastU:        lowerIndexCast(llvm.ZExt),
		index.BoolConstant: renamed(llvm.Constant),
		index.Constant:     typed(func(l *lowering, op *ir.Op, t ir.Type) *ir.Value { return l.integer(t, op.Int("value")) }),
		index.SizeOf:       typed(func(l *lowering, _ *ir.Op, t ir.Type) *ir.Value { return l.integer(t, int64(arith.ElemWidth(t))) }),
		index.Cmp: typed(func(l *lowering, op *ir.Op, _ ir.Type) *ir.Value {
			return l.compare(index.PredicateOf(op), l.r.In[0], l.r.In[1])
		}),
	}
})

// x == 0 ? 0 : (x - 1) / y + 1
func buildCeilDivU(l *lowering, _ *ir.Op, t ir.Type) *ir.Value {
	x, y := l.r.In[0], l.r.In[1]
	zero, one := l.integer(t, 0), l.integer(t, 1)
	quotient := l.New(llvm.Add, l.New(llvm.UDiv, l.New(llvm.Sub, x, one), y), one)
	return l.New(llvm.Select, l.compare(num.EQ, x, zero), zero, quotient)
}

// lowerSignedRounding steps the truncated quotient by one if it is inexact and the operands' signs
// compare as given. Negating or moving the dividend first would overflow at the ends of its range.
func lowerSignedRounding(signs num.IntPredicate, step *ir.OpDef) pattern {
	return typed(func(l *lowering, _ *ir.Op, t ir.Type) *ir.Value {
		x, y := l.r.In[0], l.r.In[1]
		zero, one := l.integer(t, 0), l.integer(t, 1)
		quotient := l.New(llvm.SDiv, x, y)
		inexact := l.compare(num.NE, x, l.New(llvm.Mul, quotient, y))
		off := l.New(llvm.And, inexact, l.compare(signs, l.compare(num.SLT, x, zero), l.compare(num.SLT, y, zero)))
		return l.New(llvm.Select, off, l.New(step, quotient, one), quotient)
	})
}
