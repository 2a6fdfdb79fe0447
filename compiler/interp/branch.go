package interp

import (
	"slices"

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
	test := instr{code: branch, a: c.slot(op.Operand(0))}
	last, source := c.next()-1, op.Operand(0).Op()
	if last >= 0 && c.code[last].code == compare && c.code[last].op == source && source == op.Prev() {
		test, c.code = c.code[last], c.code[:last]
		test.code = compareBranch
	}
	test.op, test.cost = op, cost(op.Block())
	at := c.emit(test)
	for i := range 2 {
		if to := op.Successor(i); to.NumArgs() == 0 {
			c.jumps = append(c.jumps, jumpTo{from: at, ifFalse: i == 1, block: to})
		} else {
			c.jumps = append(c.jumps, jumpTo{from: at, ifFalse: i == 1, to: c.next()})
			c.pass(op, i, 0)
		}
	}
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

// jumpTo is a target of an instruction: another one, or a block that may not be compiled yet.
type jumpTo struct {
	from, to int32
	ifFalse  bool
	block    *ir.Block
}

// cost returns the steps that are charged when a branch leaves a block.
func cost(b *ir.Block) int32 { return int32(min(b.Len(), 1<<20)) }

// link chains the finished instructions by pointers, which are quicker to follow than indexes.
// A jump straight to a branch becomes a copy of it, which saves one each time round a loop.
func (c *compiler) link() {
	for i := range c.code[1:] {
		c.code[i].next = &c.code[i+1]
	}
	for _, j := range c.jumps {
		if j.block != nil {
			j.to = c.starts.Get(j.block)
		}
		if j.ifFalse {
			c.code[j.from].otherwise = &c.code[j.to]
		} else {
			c.code[j.from].next = &c.code[j.to]
		}
	}
	for i := range c.code {
		if in := &c.code[i]; in.code == jump && in.cost > 0 {
			if next := *in.next; (next.code == branch || next.code == compareBranch) && next.cost < 1<<20 {
				next.cost += in.cost
				*in = next
			}
		}
	}
}

// coalesceWindow is how many operations before a jump coalesce looks at.
const coalesceWindow = 32

// coalesce gives a number that is computed only to be passed by a block's jump the slot of the
// argument that it becomes, if nothing later in the block reads that argument.
func (c *compiler) coalesce(b *ir.Block) {
	last := b.Last()
	if last == nil || last.NumSuccessors() != 1 || !last.IsBranch() || last.NumOperands() > coalesceWindow {
		return
	}
	start, n := last.SuccessorSpan(0)
	read := last.Operands()
	for op, seen := last.Prev(), 0; op != nil && len(op.Regions()) == 0 && seen < coalesceWindow; op, seen = op.Prev(), seen+1 {
		if op.NumResults() == 1 && op.NumOperands() > 0 && op.Result(0).HasOneUse() && c.isWord(op.Type()) && !c.slots.Has(op.Result(0)) {
			use := op.Result(0).FirstUse()
			if i := use.Index() - start; use.Owner() == last && i >= 0 && i < n && !slices.Contains(read, last.Successor(0).Arg(i)) {
				c.slots.Set(op.Result(0), c.slot(last.Successor(0).Arg(i)))
			}
		}
		read = append(read, op.Operands()...)
	}
}

func (c *compiler) isWord(t ir.Type) bool { return ir.IsIntOrIndexOrFloat(t) && c.Width(t) <= 64 }

// edge leaves a block by successor i.
func (c *compiler) edge(op *ir.Op, i int) { c.pass(op, i, cost(op.Block())) }

// pass gives a successor its arguments, all at once, and jumps there.
func (c *compiler) pass(op *ir.Op, i int, cost int32) {
	start, n := op.SuccessorSpan(i)
	c.assign(op.Successor(i), 0, op, start, n)
	c.jumps = append(c.jumps, jumpTo{from: c.emit(instr{code: jump, cost: cost, op: op}), block: op.Successor(i)})
}

// assign gives the arguments of a block from first on, all at once, count operands of op from start.
func (c *compiler) assign(target *ir.Block, first int, op *ir.Op, start, count int) {
	args := target.Args()[first:]
	from, to := c.operandSlots(op, start, count), c.slotsOf(args)
	for n, v := range op.OperandRange(start, count) {
		if v.IsArg() && v.Block() == target && v.Index() < first+n { // an earlier move overwrites it
			saved := c.newSlot()
			c.emit(instr{code: move, dst: saved, a: from[n]})
			from[n] = saved
		}
	}
	for n, t := range ir.TypesOf(args) {
		code := move
		if c.isWord(t) {
			code = moveWord
		}
		if to[n] != from[n] {
			c.emit(instr{code: code, dst: to[n], a: from[n]})
		}
	}
}
