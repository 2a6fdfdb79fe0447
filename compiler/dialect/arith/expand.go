package arith

import (
	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// Expand is --arith-expand.
var Expand = &pass.Def{
	Name:    "arith-expand",
	Title:   "ArithExpandOpsPass",
	Summary: "Rewrite the arith operations that targets often lack in terms of simpler ones",
	Options: []pass.Option{
		{Name: "include-bf16", Help: "Also expand casts between bf16 and f32"},
		{Name: "include-f8e8m0", Help: "Also expand casts to and from f8E8M0FNU"},
		{Name: "include-f4e2m1", Help: "Also expand casts to and from f4E2M1FN"},
	},
	Run: runExpand,
}

func runExpand(r *pass.Run, root *ir.Op) error {
	casts := floatCasts{bf16: r.Bool("include-bf16"), f8e8m0: r.Bool("include-f8e8m0"), f4e2m1: r.Bool("include-f4e2m1")}
	expansions := map[*ir.OpDef]expansion{
		CeilDivUI: expandCeilDivUI, CeilDivSI: expandCeilDivSI, FloorDivSI: expandFloorDivSI,
		MaxSI: expandExtremum(num.SGT), MaxUI: expandExtremum(num.UGT),
		MinSI: expandExtremum(num.SLT), MinUI: expandExtremum(num.ULT),
		MaximumF: expandFloatExtremum(num.FUGT), MinimumF: expandFloatExtremum(num.FULT),
		MaxNumF: expandExtremeNumber(num.FUGT), MinNumF: expandExtremeNumber(num.FULT),
		ScalingExtF: expandScalingExtF, ScalingTruncF: expandScalingTruncF,
		ExtF: casts.expand, TruncF: casts.expand,
	}
	conversion := convert.Conversion{Legality: func(op *ir.Op) convert.Legality {
		switch {
		case expansions[op.Def] != nil && (!op.Is(ExtF) && !op.Is(TruncF) || casts.expansionOf(op) != nil):
			return convert.Illegal
		case op.DialectName() == "arith", op.DialectName() == "vector":
			return convert.Legal
		}
		return convert.Optional
	}}
	for def, expand := range expansions {
		conversion.Add(def, func(op *ir.Op, r *convert.Rewriter) error {
			result := expand(expander{r.Builder, op}, r.In)
			if result == nil {
				return convert.ErrDeclined
			}
			r.Replace(op, result)
			return nil
		})
	}
	return conversion.Run(r, root)
}

// expansion builds an operation's result from its operands, or returns nil if it cannot.
type expansion func(e expander, in []*ir.Value) *ir.Value

// expander builds values with the shape of one operation's result.
type expander struct {
	*ir.Builder
	op *ir.Op
}

func (e expander) shaped(elem ir.Type) ir.Type { return ir.WithElemOrSelf(e.op.Type(), elem) }

// hasConstants is false for a tensor of a dynamic shape, of which there are none.
func (e expander) hasConstants() bool { return Zero(e.op.Type()) != nil }

func (e expander) constant(elem ir.Type, n int64) *ir.Value {
	return NewInt(e.Builder, e.shaped(elem), n)
}

func (e expander) like(v *ir.Value, n int64) *ir.Value { return NewInt(e.Builder, v.Type(), n) }

func (e expander) cast(def *ir.OpDef, v *ir.Value, elem ir.Type) *ir.Value {
	return e.NewAs(def, e.shaped(elem), v)
}

func (e expander) compare(p num.IntPredicate, x, y *ir.Value) *ir.Value {
	return NewCmpI(e.Builder, p, x, y)
}

// x == 0 ? 0 : (x - 1) / y + 1
func expandCeilDivUI(e expander, in []*ir.Value) *ir.Value {
	if !e.hasConstants() {
		return nil
	}
	x, y := in[0], in[1]
	zero := e.like(x, 0)
	isZero, one := e.compare(num.EQ, x, zero), e.like(x, 1)
	return e.New(Select, isZero, zero, e.New(AddI, e.New(DivUI, e.New(SubI, x, one), y), one))
}

// divide returns the truncated quotient, and whether it left a remainder.
func (e expander) divide(x, y *ir.Value) (quotient, inexact *ir.Value) {
	quotient = e.New(DivSI, x, y)
	return quotient, e.compare(num.NE, x, e.New(MulI, quotient, y))
}

// compareSigns compares whether each of two operands is below zero.
func (e expander) compareSigns(p num.IntPredicate, in []*ir.Value, zero *ir.Value) *ir.Value {
	return e.compare(p, e.compare(num.SLT, in[0], zero), e.compare(num.SLT, in[1], zero))
}

// The truncated quotient is one too low if it is inexact and the signs agree.
func expandCeilDivSI(e expander, in []*ir.Value) *ir.Value {
	if !e.hasConstants() {
		return nil
	}
	zero, one := e.like(in[0], 0), e.like(in[0], 1)
	quotient, inexact := e.divide(in[0], in[1])
	tooLow := e.New(AndI, inexact, e.compareSigns(num.EQ, in, zero))
	return e.New(Select, tooLow, e.New(AddI, quotient, one), quotient)
}

// The truncated quotient is one too high if it is inexact and the signs differ.
func expandFloorDivSI(e expander, in []*ir.Value) *ir.Value {
	if !e.hasConstants() {
		return nil
	}
	quotient, inexact := e.divide(in[0], in[1])
	tooHigh := e.New(AndI, inexact, e.compareSigns(num.NE, in, e.like(quotient, 0)))
	return e.New(Select, tooHigh, e.New(AddI, quotient, e.like(quotient, -1)), quotient)
}

// x > y ? x : y
func expandExtremum(wins num.IntPredicate) expansion {
	return func(e expander, in []*ir.Value) *ir.Value {
		return e.New(Select, e.compare(wins, in[0], in[1]), in[0], in[1])
	}
}

// choose returns x if it wins or if either is a NaN, and else y. But it is y if tested is a NaN.
func (e expander) choose(wins num.FloatPredicate, x, y, tested *ir.Value) *ir.Value {
	chosen := e.New(Select, NewCmpF(e.Builder, wins, x, y), x, y)
	return e.New(Select, NewCmpF(e.Builder, num.FUNO, tested, tested), y, chosen)
}

// A NaN loses, and either zero may win.
func expandExtremeNumber(wins num.FloatPredicate) expansion {
	return func(e expander, in []*ir.Value) *ir.Value { return e.choose(wins, in[0], in[1], in[0]) }
}

// A NaN wins. No comparison tells -0 from +0, so the sign bits settle a tie.
func expandFloatExtremum(wins num.FloatPredicate) expansion {
	return func(e expander, in []*ir.Value) *ir.Value {
		x, y, least := in[0], in[1], wins == num.FULT
		chosen := e.choose(wins, x, y, y)
		if allows(e.op, NoSignedZeros) || !ir.FloatFormat(x.Type()).HasNegZero() ||
			isFloat(x.Constant(), func(c num.Float) bool { return !c.IsZero() }) ||
			isFloat(y.Constant(), func(c num.Float) bool { return !c.IsZero() || c.IsNegative() == least }) {
			return chosen
		}
		join, bits := AndI, ir.Int(ElemWidth(x.Type()))
		if least {
			join = OrI
		}
		tie := e.NewAs(Bitcast, x.Type(), e.New(join, e.cast(Bitcast, x, bits), e.cast(Bitcast, y, bits)))
		return e.New(Select, NewCmpF(e.Builder, num.FOEQ, x, y), tie, chosen)
	}
}

// ExpandDivision builds the result of a CeilDivUI, a CeilDivSI or a FloorDivSI from truncating
// division. It returns nil for a tensor of a dynamic shape.
func ExpandDivision(b *ir.Builder, op *ir.Op) *ir.Value {
	expand := expandFloorDivSI
	switch op.Def {
	case CeilDivUI:
		expand = expandCeilDivUI
	case CeilDivSI:
		expand = expandCeilDivSI
	}
	return expand(expander{b, op}, op.Operands())
}
