package interp

import (
	"github.com/mlirtest/mlirtest/compiler/internal/jit"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// recipe says how the scalars of an operation's one result follow from those of its operands.
type recipe func(l *Lanes) []Lane

// Combines marks a meaning that, when nothing is poison, computes each scalar of its one result from
// those of its operands, as a reduction does. Where they are all small, machine code asks combine for
// those scalars, in row-major order. That returns nil for an operation that is not so simple.
func Combines(combine func(l *Lanes) []Lane, meaning ir.Meaning) ir.Meaning {
	return withShortcut{meaning, func(*ir.Op) any { return recipe(combine) }}
}

// Lanes emits machine code for the scalars of one operation, Op. The Machine's methods are at hand.
type Lanes struct {
	*Machine
	Op *ir.Op
	// Finite says that fast-math flags rule out infinities or NaNs.
	Finite bool

	t        *translator
	operands [][]jit.Var
	failed   bool
}

// Lane is a scalar that machine code has.
type Lane struct {
	v jit.Var
	t ir.Type
}

func (t *translator) follow(g *general, combine recipe) bool {
	l := &Lanes{Machine: t.Machine, Op: g.Op, t: t}
	for _, s := range g.in {
		if t.slotSpreads[s].leaves == nil {
			return false
		}
		l.operands = append(l.operands, t.scalarsOf(s))
	}
	if t.slotSpreads[g.out[0]].leaves == nil {
		return false
	}
	var scalars []jit.Var
	for _, lane := range combine(l) {
		scalars = append(scalars, lane.v)
	}
	if scalars == nil || l.failed {
		return false
	}
	t.setScalars(g.out[0], scalars)
	return true
}

// Operand returns one scalar of operand i.
func (l *Lanes) Operand(i, lane int) Lane {
	return Lane{l.operands[i][lane], ir.ElemOrSelf(l.Op.Operand(i).Type())}
}

// Constant returns a scalar of type t.
func (l *Lanes) Constant(t ir.Type, v Value) Lane { return Lane{l.t.f.ConstOf(classOf(t), v.Bits), t} }

// Apply returns the result of a kernel on scalars of one type: a [num.IntBinary], a [num.FloatBinary]
// or a [num.FloatTernary].
func (l *Lanes) Apply(kernel any, operands ...Lane) Lane {
	t := operands[0].t
	return l.emit(form{kernel: kernel, width: uint(l.Width(t)), format: formatOrNone(t), finite: l.Finite}, t, operands)
}

// Extend returns a scalar in a type that is at least as wide. An integer keeps its sign.
func (l *Lanes) Extend(x Lane, to ir.Type) Lane {
	switch {
	case x.t == to:
		return x
	case ir.IsFloat(to):
		return l.emit(form{kernel: num.NearestEven, format: ir.FloatFormat(x.t), toFormat: ir.FloatFormat(to)}, to, []Lane{x})
	}
	return l.emit(form{kernel: num.SExt, width: uint(l.Width(x.t)), to: uint(l.Width(to))}, to, []Lane{x})
}

func (l *Lanes) emit(f form, t ir.Type, operands []Lane) Lane {
	if l.failed {
		return Lane{t: t}
	}
	operand := func(i int) jit.Var { return operands[min(i, len(operands)-1)].v }
	v := l.t.kernel(&Kernel{form: f}, operand(0), operand(1), operand(2))
	l.failed = v == 0
	return Lane{v, t}
}
