package interp

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// instructions is a meaning that emits its own code, and is not folded by evaluation.
type instructions func(c *compiler, op *ir.Op)

func (b instructions) compile(c *compiler, op *ir.Op)      { b(c, op) }
func (instructions) Constants(*ir.Op, []ir.Attr) []ir.Attr { return nil }

// Jump is the meaning of a branch to its one successor.
var Jump ir.Meaning = instructions(func(c *compiler, op *ir.Op) { c.edge(op, 0) })

// CondJump is the meaning of a branch to successor 0 if operand 0 is true, and else to 1.
var CondJump ir.Meaning = instructions(func(c *compiler, op *ir.Op) {
	test := c.emit(instr{code: jumpUnless, a: c.slot(op.Operand(0)), op: op})
	c.edge(op, 0)
	c.code[test].dst = c.next()
	c.edge(op, 1)
})

// Switch is the meaning of a branch to successor i+1 if operand 0 is the value of case i, and
// else to successor 0.
func Switch(cases func(*ir.Op) []num.Int) ir.Meaning {
	return instructions(func(c *compiler, op *ir.Op) {
		table := &jumpTable{width: c.Width(op.Operand(0).Type()), cases: map[num.Int]int32{}}
		c.emit(instr{code: jumpByTable, a: c.slot(op.Operand(0)), op: op, table: table})
		c.edge(op, 0)
		for i, value := range cases(op) {
			if _, earlier := table.cases[value]; !earlier {
				table.cases[value] = c.next()
				c.edge(op, i+1)
			}
		}
	})
}

type jumpTable struct {
	width int
	cases map[num.Int]int32
}

// edge passes a successor its arguments, all at once, and jumps there.
func (c *compiler) edge(op *ir.Op, i int) {
	target := op.Successor(i)
	from, to := c.slotsOf(op.SuccessorOperands(i)), c.slotsOf(target.Args())
	for n, v := range op.SuccessorOperands(i) {
		if v.IsArg() && v.Block() == target && v.Index() < n { // an earlier move overwrites it
			saved := c.newSlot()
			c.emit(instr{code: move, dst: saved, a: from[n]})
			from[n] = saved
		}
	}
	for n, t := range target.ArgTypes() {
		code := move
		if ir.IsIntOrIndexOrFloat(t) && c.Width(t) <= 64 {
			code = moveWord
		}
		c.emit(instr{code: code, dst: to[n], a: from[n]})
	}
	c.jumps[c.emit(instr{code: jump, mask: uint64(target.Len()), op: op})] = target
}
