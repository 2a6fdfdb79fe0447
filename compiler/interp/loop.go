package interp

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// CountedLoop is the meaning of a loop whose operands are a lower bound, an upper bound, a step and
// the values that it carries. Its one block takes the counter and those values, and ends by giving
// their next ones. It becomes jumps within the code around it.
type CountedLoop struct {
	Signed func(op *ir.Op) bool // how the counter is compared
}

// Constants returns nil.
func (CountedLoop) Constants(*ir.Op, []ir.Attr) []ir.Attr { return nil }

// The operands of a counted loop.
const (
	lowerBound = iota
	upperBound
	loopStep
	firstCarried
)

func (l CountedLoop) compile(c *compiler, op *ir.Op) {
	body, signed, width := op.Body(), l.Signed(op), c.Width(op.Operand(lowerBound).Type())
	counter, goesOn, bounds := c.slot(body.Arg(0)), c.newSlot(), c.operandSlots(op, 0, firstCarried)
	moveTo := func(x Step, next num.Int) {
		x.slots[counter] = FromBits(next)
		x.slots[goesOn] = FromBool(next.Cmp(x.Defined(upperBound).Int(width), signed) < 0)
	}
	begin := &general{Op: op, in: bounds, do: func(x Step) {
		moveTo(x, x.Defined(lowerBound).Int(width))
		if x.slots[goesOn].Bits == 0 {
			return
		}
		if step := x.Defined(loopStep).Int(width); step.IsZero() || signed && step.IsNegative() {
			x.Undefined("the step of '%s' must be positive, but is %s", op.Name(), step.Text(signed))
		}
	}}
	advance := &general{Op: op, in: bounds, do: func(x Step) {
		now := x.slots[counter].Int(width)
		next := now.Add(x.In(loopStep).Int(width))
		if next.Cmp(now, signed) < 0 {
			x.Undefined("the induction variable of '%s' overflows", op.Name())
		}
		moveTo(x, next)
	}}

	c.assign(body, 1, op, firstCarried, op.NumResults())
	c.emit(instr{code: run, general: begin})
	test := c.emit(instr{code: branch, a: goesOn, op: op, cost: cost(body) + 1})
	for inner := body.First(); inner != body.Last(); inner = inner.Next() {
		c.op(inner)
	}
	c.assign(body, 1, body.Last(), 0, op.NumResults())
	if width <= 64 {
		at := c.emit(instr{
			code: iterate, dst: counter, a: bounds[loopStep], b: bounds[upperBound],
			mask: bit(signed) << ((width - 1) & 63), op: op, cost: cost(body) + 1,
		})
		c.jumps = append(c.jumps, jumpTo{from: at, to: test + 1}, jumpTo{from: at, ifFalse: true, to: at + 1})
	}
	c.emit(instr{code: run, general: advance})
	c.jumps = append(c.jumps, jumpTo{from: c.emit(instr{code: jump, op: op}), to: test})
	c.jumps = append(c.jumps, jumpTo{from: test, ifFalse: true, to: c.next()})
	for i, result := range op.Results() {
		c.emit(instr{code: move, dst: c.slot(result), a: c.slot(body.Arg(1 + i))})
	}
}
