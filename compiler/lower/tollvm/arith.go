package tollvm

import (
	"errors"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/dialect/ub"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

var arithPatterns = sync.OnceValue(func() patterns {
	return patterns{
		arith.AddI:  renamed(llvm.Add),
		arith.SubI:  renamed(llvm.Sub),
		arith.MulI:  renamed(llvm.Mul),
		arith.DivSI: renamed(llvm.SDiv),
		arith.DivUI: renamed(llvm.UDiv),
		arith.RemSI: renamed(llvm.SRem),
		arith.RemUI: renamed(llvm.URem),
		arith.AndI:  renamed(llvm.And),
		arith.OrI:   renamed(llvm.Or),
		arith.XOrI:  renamed(llvm.XOr),
		arith.ShLI:  renamed(llvm.Shl),
		arith.ShRSI: renamed(llvm.AShr),
		arith.ShRUI: renamed(llvm.LShr),
		arith.MaxSI: renamed(llvm.Intrinsic("smax")),
		arith.MaxUI: renamed(llvm.Intrinsic("umax")),
		arith.MinSI: renamed(llvm.Intrinsic("smin")),
		arith.MinUI: renamed(llvm.Intrinsic("umin")),

		arith.CeilDivSI:     lowerRoundedDivision,
		arith.CeilDivUI:     lowerRoundedDivision,
		arith.FloorDivSI:    lowerRoundedDivision,
		arith.AddUIExtended: lowerAddWithCarry,
		arith.MulSIExtended: lowerWideMul(llvm.SExt),
		arith.MulUIExtended: lowerWideMul(llvm.ZExt),

		arith.AddF:     renamed(llvm.FAdd),
		arith.SubF:     renamed(llvm.FSub),
		arith.MulF:     renamed(llvm.FMul),
		arith.DivF:     renamed(llvm.FDiv),
		arith.RemF:     renamed(llvm.FRem),
		arith.NegF:     renamed(llvm.FNeg),
		arith.MaximumF: renamed(llvm.Intrinsic("maximum")),
		arith.MinimumF: renamed(llvm.Intrinsic("minimum")),
		arith.MaxNumF:  renamed(llvm.Intrinsic("maxnum")),
		arith.MinNumF:  renamed(llvm.Intrinsic("minnum")),

		arith.ExtSI:       renamed(llvm.SExt),
		arith.ExtUI:       renamed(llvm.ZExt),
		arith.TruncI:      renamed(llvm.Trunc),
		arith.ExtF:        renamed(llvm.FPExt),
		arith.TruncF:      lowerTruncF(),
		arith.SIToFP:      renamed(llvm.SIToFP),
		arith.UIToFP:      renamed(llvm.UIToFP),
		arith.FPToSI:      renamed(llvm.FPToSI),
		arith.FPToUI:      renamed(llvm.FPToUI),
		arith.Bitcast:     unlessSameType(renamedBits(llvm.Bitcast)),
		arith.IndexCast:   lowerIndexCast(llvm.SExt),
		arith.IndexCastUI: lowerIndexCast(llvm.ZExt),

		arith.CmpI:     dropAttrs(renamed(llvm.ICmp)),
		arith.CmpF:     dropAttrs(renamed(llvm.FCmp)),
		arith.Select:   renamedBits(llvm.Select),
		arith.Constant: renamedBits(llvm.Constant),
	}
})

var ubPatterns = sync.OnceValue(func() patterns {
	return patterns{
		ub.Poison:      dropAttrs(renamedBits(llvm.Poison)),
		ub.Unreachable: dropAttrs(renamedBits(llvm.Unreachable)),
	}
})

// The operations that this builds are converted in turn.
func lowerRoundedDivision(l *lowering, op *ir.Op) error {
	return l.replace(op, arith.ExpandDivision(l.Builder, op))
}

var errSeveralDimensions = errors.New("its vectors have several dimensions")

func lowerAddWithCarry(l *lowering, op *ir.Op) error {
	if l.hasRows(op) {
		return errSeveralDimensions
	}
	t := l.r.In[0].Type()
	both := l.NewAs(llvm.Intrinsic("uadd.with.overflow"), structOf(t, ir.I1SameShape(t)), l.r.In...)
	return l.replace(op, l.extract(both, 0), l.extract(both, 1))
}

// The product is taken at twice the width, and cut in two.
func lowerWideMul(extend *ir.OpDef) pattern {
	return func(l *lowering, op *ir.Op) error {
		t := l.r.In[0].Type()
		width := arith.ElemWidth(t)
		switch {
		case l.hasRows(op):
			return errSeveralDimensions
		case width == 0: // nothing is wider by doubling, and both halves are the one value there is
			return l.replace(op, l.r.In[0], l.r.In[0])
		case 2*width > ir.MaxIntWidth:
			return convert.ErrDeclined
		}
		wide := ir.WithElemOrSelf(t, ir.Int(2*width))
		product := l.New(llvm.Mul, l.NewAs(extend, wide, l.r.In[0]), l.NewAs(extend, wide, l.r.In[1]))
		low := l.NewAs(llvm.Trunc, t, product)
		return l.replace(op, low, l.NewAs(llvm.Trunc, t, l.New(llvm.LShr, product, l.integer(wide, int64(width)))))
	}
}

// A rounding mode needs the constrained intrinsic.
func lowerTruncF() pattern {
	def := llvm.Intrinsic("experimental.constrained.fptrunc")
	modes := [...]string{
		num.NearestEven: "tonearest", num.Downward: "downward", num.Upward: "upward",
		num.TowardZero: "towardzero", num.NearestAway: "tonearestaway",
	}
	plain, constrained := renamed(llvm.FPTrunc), elementwise(func(l *lowering, op *ir.Op, t ir.Type, in []*ir.Value) *ir.Value {
		return l.with(def, t, append(convert.CarriedAttrs(op, def, flagsFor(op, def)),
			enumCase(def, "roundingmode", modes[op.Int(arith.RoundingAttr)]), enumCase(def, "fpExceptionBehavior", "ignore")), in...)
	})
	return func(l *lowering, op *ir.Op) error {
		if op.Attr(arith.RoundingAttr) != nil {
			return constrained(l, op)
		}
		return plain(l, op)
	}
}

// unlessSameType removes a cast whose two types have become one, and otherwise applies p.
func unlessSameType(p pattern) pattern {
	return func(l *lowering, op *ir.Op) error {
		switch {
		case l.convert(op.Type()) != l.r.In[0].Type():
		case ir.IsMemRef(op.Type()) && l.elemBytes(op.Type()) != l.elemBytes(op.Operand(0).Type()):
		default:
			return l.replace(op, l.r.In[0])
		}
		if ir.IsMemRef(op.Type()) {
			return errors.New("it changes the size of a memref's elements")
		}
		return p(l, op)
	}
}

func lowerIndexCast(extend *ir.OpDef) pattern {
	return unlessSameType(elementwise(func(l *lowering, _ *ir.Op, t ir.Type, in []*ir.Value) *ir.Value {
		return l.resize(in[0], t, extend)
	}))
}
