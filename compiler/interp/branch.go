package interp

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Jump is the meaning of a branch to its one successor.
var Jump ir.Meaning = Inline(func(c Code) { c.edge(0) })

// CondJump is the meaning of a branch to successor 0 if operand 0 is true, and else to 1.
var CondJump ir.Meaning = Inline(func(c Code) {
	var targets [2]Label
	for i := range targets {
		if to := c.Op.Successor(i); to.NumArgs() == 0 {
			targets[i] = c.labelOf(to)
		} else {
			targets[i] = c.NewLabel()
		}
	}
	c.branch(c.Operand(0), targets[0], targets[1])
	for i, target := range targets {
		if c.Op.Successor(i).NumArgs() > 0 {
			c.Bind(target)
			c.edge(i)
		}
	}
})

// Switch is the meaning of a branch to successor i+1 if operand 0 is the value of case i, and
// else to successor 0.
func Switch(cases func(*ir.Op) []num.Int) ir.Meaning {
	return Inline(func(c Code) { c.Switch(c.Operand(0), cases(c.Op), c.edge) })
}

// ThenJump is the meaning of a terminator that does something and then goes to its first successor.
func ThenJump(first ir.Meaning) ir.Meaning {
	return instructions(func(c *compiler, op *ir.Op) {
		c.meaningOf(op, first)
		Code{c, op}.edge(0)
	})
}

type jumpTable struct {
	width int
	cases map[num.Int]int32 // labels, until link makes them positions
}

// Label is a place in the code, which may be jumped to before Bind says where it is.
type Label int32

// NewLabel returns a label that is not bound yet.
func (c Code) NewLabel() Label {
	c.labels = append(c.labels, -1)
	return Label(len(c.labels) - 1)
}

// Bind puts a label before the next instruction.
func (c Code) Bind(l Label) {
	if c.uncharged > 0 { // only the code that comes from above must pay for it
		c.Jump(l)
	}
	c.labels[l] = c.next()
}

// Loop returns a label before the next instruction, for later code to jump back to.
func (c Code) Loop() Label {
	l := c.NewLabel()
	c.Bind(l)
	c.emit(instr{code: header, op: c.Op})
	return l
}

// Jump goes to a label.
func (c Code) Jump(to Label) {
	c.emit(instr{code: jump, to: int32(to), cost: c.takeCost(), op: c.Op})
}

// JumpUnless goes to a label if a condition is false. It is undefined behaviour if that is poison.
func (c Code) JumpUnless(condition Reg, to Label) {
	next := c.NewLabel()
	c.branch(condition, next, to)
	c.Bind(next)
}

func (c Code) branch(condition Reg, yes, no Label) {
	c.emit(instr{code: branch, a: condition.slot, to: int32(yes), otherwise: int32(no), cost: c.takeCost(), op: c.Op})
}

// Switch calls arm to emit the code for no case, with 0, and for each case i, with i+1. That code
// must end by jumping away.
func (c Code) Switch(value Reg, cases []num.Int, arm func(int)) {
	table := &jumpTable{width: c.Width(c.types[value.slot]), cases: map[num.Int]int32{}}
	c.Bind(c.NewLabel())
	c.emit(instr{code: jumpByTable, a: value.slot, op: c.Op, table: table})
	arm(0)
	for i, value := range cases {
		if _, earlier := table.cases[value]; !earlier {
			start := c.NewLabel()
			table.cases[value] = int32(start)
			c.Bind(start)
			arm(i + 1)
		}
	}
}

// takeCost returns the steps that a jump charges: one for each operation since the last jump.
func (c *compiler) takeCost() int32 {
	cost := max(c.uncharged, 1)
	c.uncharged = 0
	return cost
}

func (c Code) labelOf(b *ir.Block) Label {
	l, ok := c.blocks.Lookup(b)
	if !ok {
		l = c.NewLabel()
		c.blocks.Set(b, l)
	}
	return l
}

// Region emits a region's code. For each terminator that would leave it, it calls exit instead. Unless
// that is in the last block, exit must end by jumping away.
func (c Code) Region(r *ir.Region, exit func(terminator *ir.Op)) {
	for b := range r.Blocks() {
		if !b.IsEntry() {
			c.startBlock(b)
		}
		drops := c.dropsIn(b)
		for op := range b.Ops() {
			if op == b.Last() && op.Has(ir.Terminator) && op.NumSuccessors() == 0 {
				exit(op)
				continue
			}
			c.op(op)
			for _, v := range drops[op] {
				c.emit(instr{code: drop, dst: c.slot(v)})
			}
		}
	}
}

// startBlock binds a block's label. A block that later code jumps back to starts a loop.
func (c Code) startBlock(b *ir.Block) {
	c.Bind(c.labelOf(b))
	for edge := range b.Uses() {
		if from := edge.Owner().Block(); from == b || !from.IsEntry() && c.labels[c.labelOf(from)] < 0 {
			c.emit(instr{code: header, op: edge.Owner()})
			return
		}
	}
}

// link turns labels into positions.
func (c *compiler) link() {
	for i := range c.code {
		switch in := &c.code[i]; in.code {
		case jump:
			in.to = c.labels[in.to]
		case branch:
			in.to, in.otherwise = c.labels[in.to], c.labels[in.otherwise]
		case jumpByTable:
			for value, l := range in.table.cases {
				in.table.cases[value] = c.labels[l]
			}
		}
	}
}

// edge leaves a block by successor i.
func (c Code) edge(i int) {
	start, _ := c.Op.SuccessorSpan(i)
	c.Pass(c.Op.Successor(i).Args(), c.Op, start)
	c.Jump(c.labelOf(c.Op.Successor(i)))
}

// Pass gives some values, all at once, as many operands of an operation from start on.
func (c Code) Pass(to []*ir.Value, op *ir.Op, start int) {
	sources, targets := c.operandSlots(op, start, len(to)), c.slotsOf(to)
	overwritten := make(map[slot]bool)
	for i, from := range sources {
		if overwritten[from] {
			sources[i] = c.newSlot(c.types[from])
			c.emit(instr{code: move, dst: sources[i], a: from})
		}
		if targets[i] != from {
			overwritten[targets[i]] = true
		}
	}
	for i, from := range sources {
		if targets[i] != from {
			c.emit(instr{code: move, dst: targets[i], a: from})
		}
	}
}

// InPlace is the meaning of an operation whose one region runs once, as part of the code around
// it. The terminator of its last block gives the results, and any other that has no successor
// leaves the enclosing region, as an early return does.
var InPlace ir.Meaning = instructions(func(c *compiler, op *ir.Op) {
	code, body := Code{c, op}, op.Region(0)
	code.Region(body, func(terminator *ir.Op) {
		if terminator.Block() == body.Last() {
			code.Pass(op.Results(), terminator, 0)
		} else {
			c.op(terminator)
		}
	})
})

// successors returns where control may go from the instruction at a position.
func (f *function) successors(at int32) []int32 {
	switch in := &f.code[at]; in.code {
	case jump:
		return []int32{in.to}
	case branch:
		return []int32{in.to, in.otherwise}
	case jumpByTable:
		targets := []int32{at + 1}
		for _, to := range in.table.cases {
			targets = append(targets, to)
		}
		slices.Sort(targets)
		return targets
	case leave:
		return nil
	}
	return []int32{at + 1}
}
