package interp

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Probe lets a tool watch a run and change it. Any of its hooks may be nil.
type Probe struct {
	// Meaning returns what an operation is to do in place of its own meaning, or nil.
	Meaning func(op *ir.Op) ir.Meaning
	// Global is called when a variable that may be written has been initialized.
	Global func(symbol *ir.Op, address Address, size int64)
	// Compared is told of each comparison, minimum and maximum of two scalars of type t and of at
	// most 64 bits. The site stands for its place in the code.
	Compared func(site *Kernel, t ir.Type, x, y uint64)
	// ExtraSteps is charged for each operation that has no instruction of its own. Such a one is many
	// times slower, so this makes a limit on steps a better limit on time.
	ExtraSteps int64
}

// probed returns the meaning that an operation has on this machine.
func (m *Machine) probed(op *ir.Op) ir.Meaning {
	if m.options.Probe.Meaning != nil {
		if meaning := m.options.Probe.Meaning(op); meaning != nil {
			return meaning
		}
	}
	return op.Def.Eval
}

// probeComparisons makes the compiled comparisons report to the probe.
func (c *compiler) probeComparisons() {
	report := c.options.Probe.Compared
	if report == nil {
		return
	}
	for i := range c.code {
		in := &c.code[i]
		if in.code != word || !in.kernel.form.compares() {
			continue
		}
		site, t := in.kernel, c.types[in.a]
		in.kernel = &Kernel{Eval: site.Eval, Word: func(x, y, z uint64) (uint64, num.Fault) {
			report(site, t, x, y)
			return site.Word(x, y, z)
		}}
	}
}

func (f *form) compares() bool {
	switch f.kernel.(type) {
	case num.IntPredicate, num.FloatPredicate:
		return true
	}
	return slices.Contains([]any{num.SMin, num.UMin, num.SMax, num.UMax, num.MinNum, num.MaxNum, num.Minimum, num.Maximum}, f.kernel)
}

// Amended is an operation's own meaning, followed by one that may replace its results. That one has
// the results as further operands.
func Amended(amend Do) ir.Meaning {
	return instructions(func(c *compiler, op *ir.Op) {
		c.meaningOf(op, op.Def.Eval)
		results := c.slotsOf(op.Results())
		g := c.generalOn(op, slices.Concat(c.slotsOf(op.Operands()), results), results)
		g.do = amend
		c.emit(instr{code: run, general: g})
	})
}

// Exit is the meaning of an operation that ends its block and passes nothing on. It leaves its region
// if it has no successor, and otherwise goes to the one whose index choose returns.
func Exit(choose func(x Step) int) ir.Meaning {
	return instructions(func(c *compiler, op *ir.Op) {
		if slices.ContainsFunc(op.Successors(), func(b *ir.Block) bool { return b.NumArgs() > 0 }) {
			c.Unsupported("'%s' cannot be run: what it passes to its successors is not known", op.Name())
		}
		chosen := c.newSlot(ir.I64)
		g := c.do(op, func(x Step) { x.Out(len(x.out)-1, Value{Bits: uint64(choose(x))}) })
		g.out = append(g.out, chosen)
		if op.NumSuccessors() == 0 {
			c.emit(instr{code: leave, cost: c.takeCost(), general: new(general)})
			return
		}
		cases := make([]num.Int, op.NumSuccessors()-1)
		for i := range cases {
			cases[i] = num.NewInt(64, int64(i+1))
		}
		code := Code{c, op}
		code.Switch(Reg{chosen}, cases, func(i int) { code.Jump(code.labelOf(op.Successor(i))) })
	})
}

// Steps returns about how many steps have been taken since New or Reset.
func (m *Machine) Steps() int64 { return m.steps - m.fuel }

// Block describes a live allocation.
type Block struct {
	Start    Address
	Size     int64
	Lifetime Lifetime
	Symbol   *ir.Op // the global or the function that it stands for, or nil
}

// BlockOf returns the allocation that a pointer was derived from, unless there is none or it has ended.
func (m *Machine) BlockOf(address Address) (Block, bool) {
	number := address >> offsetBits
	if number-1 >= uint64(len(m.allocations)) || m.allocations[number-1].freed {
		return Block{}, false
	}
	a := m.allocations[number-1]
	return Block{number<<offsetBits | offsetBias, int64(len(a.data)), a.lifetime, a.symbol}, true
}

// sizesAmong returns the shapes, sizes and indices among the arguments of a message.
func sizesAmong(args []any) (sizes [][]int64) {
	for _, arg := range args {
		switch arg := arg.(type) {
		case int64:
			sizes = append(sizes, []int64{arg})
		case []int64:
			sizes = append(sizes, slices.Clone(arg))
		case ir.Shaped:
			sizes = append(sizes, ir.ShapeOf(arg))
		}
	}
	return sizes
}
