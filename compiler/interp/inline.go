package interp

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Inline is the meaning of an operation that emits instructions into the code around it, as a loop
// or a piece of index arithmetic does. What it emits can become machine code.
type Inline func(c Code)

// Constants returns nil: such an operation is not folded by evaluation.
func (Inline) Constants(*ir.Op, []ir.Attr) []ir.Attr { return nil }

func (f Inline) compile(c *compiler, op *ir.Op) { f(Code{c, op}) }

// Code emits the instructions of one operation, Op. The Machine's methods are at hand.
type Code struct {
	*compiler
	Op *ir.Op
}

// At returns a Code that emits for another operation, such as a terminator.
func (c Code) At(op *ir.Op) Code { return Code{c.compiler, op} }

// Reg holds a value while the code runs.
type Reg struct{ slot slot }

// Reg returns where a value is.
func (c Code) Reg(v *ir.Value) Reg { return Reg{c.slot(v)} }

// Operand returns where operand i is.
func (c Code) Operand(i int) Reg { return c.Reg(c.Op.Operand(i)) }

// Constant returns a register that always holds a value.
func (c Code) Constant(t ir.Type, v Value) Reg {
	s := c.newSlot(t)
	c.initial[s], c.isConstant[s] = v, true
	return Reg{s}
}

// Index returns a register that always holds an index.
func (c Code) Index(n int64) Reg { return c.Constant(ir.Index, c.FromInt(ir.Index, n)) }

// Move sets one register from another.
func (c Code) Move(to, from Reg) { c.emit(instr{code: move, dst: to.slot, a: from.slot}) }

// Apply returns a new register with the result of a kernel on two integers of one type.
func (c Code) Apply(k *num.IntBinary, flags num.Flags, x, y Reg) Reg {
	t := c.types[x.slot]
	return c.compute(intBinary(k, uint(c.Width(t)), flags), t, x, y)
}

// Compare returns a new register that says whether a predicate holds of two integers of one type.
func (c Code) Compare(p num.IntPredicate, x, y Reg) Reg {
	return c.compute(intCompare(p, uint(c.Width(c.types[x.slot]))), ir.I1, x, y)
}

func (c Code) compute(k Kernel, t ir.Type, x, y Reg) Reg {
	dst := c.newSlot(t)
	if c.Width(c.types[x.slot]) <= 64 {
		c.emit(instr{code: word, kernel: &k, op: c.Op, dst: dst, a: x.slot, b: y.slot, c: y.slot})
		return Reg{dst}
	}
	g := c.generalOn(c.Op, []slot{x.slot, y.slot}, []slot{dst})
	g.do = k.onScalars(g)
	c.emit(instr{code: run, general: g})
	return Reg{dst}
}

// Inlined emits the meaning of another operation, which need not be in any block.
func (c Code) Inlined(op *ir.Op) { c.op(op) }

// Require calls fail unless a condition is true. That must stop the run, and has the given
// registers in place of operands.
func (c Code) Require(condition Reg, fail Do, shown ...Reg) { c.require(check, condition, fail, shown) }

// RequireDefined calls fail, which must stop the run, if a register holds poison.
func (c Code) RequireDefined(r Reg, fail Do) { c.require(defined, r, fail, nil) }

func (c Code) require(code opcode, r Reg, fail Do, shown []Reg) {
	g := c.generalOn(c.Op, slotsIn(shown), nil)
	g.do = fail
	c.emit(instr{code: code, a: r.slot, general: g})
}

// Defined is like Operand. It is undefined behaviour if the operand is poison.
func (c Code) Defined(i int) Reg {
	r := c.Operand(i)
	if !c.isConstant[r.slot] || c.initial[r.slot].Poison {
		c.RequireDefined(r, func(x Step) { x.failOnPoison(i) })
	}
	return r
}

// Run emits a meaning that is a Do, or a shortcut for one, with more operands after the operation's own.
func (c Code) Run(meaning ir.Meaning, more ...Reg) {
	c.extra = slotsIn(more)
	defer func() { c.extra = nil }()
	c.meaningOf(c.Op, meaning)
}

func slotsIn(regs []Reg) []slot {
	slots := make([]slot, len(regs))
	for i, r := range regs {
		slots[i] = r.slot
	}
	return slots
}

// Range is the values that a loop's counter takes: from Lower, while it is below Upper, Step apart.
type Range struct {
	Lower, Upper, Step Reg
	Unsigned           bool
	MayWrap            bool // it is no error if a step past the last value overflows
}

func (r Range) less() num.IntPredicate {
	if r.Unsigned {
		return num.ULT
	}
	return num.SLT
}

// SkipIfEmpty goes to a label if a range has no value, and otherwise checks that its step is positive.
func (c Code) SkipIfEmpty(r Range, to Label) {
	if c.Reading() == Strict { // passes divide by the step before they know whether the loop runs
		c.requirePositiveStep(r)
	}
	c.JumpUnless(c.Compare(r.less(), r.Lower, r.Upper), to)
	c.requirePositiveStep(r)
}

func (c Code) requirePositiveStep(r Range) {
	t := c.types[r.Step.slot]
	c.Require(c.Compare(r.less(), c.Constant(t, c.FromInt(t, 0)), r.Step), func(x Step) {
		if x.In(0).Poison {
			x.Undefined("the step of '%s' is poison", x.Op.Name())
		}
		x.Undefined("the step of '%s' must be positive, but is %s", x.Op.Name(), x.In(0).Int(x.Width(t)).Text(!r.Unsigned))
	}, r.Step)
}

// Count emits a loop over a range that has passed SkipIfEmpty. It calls body to emit one trip.
func (c Code) Count(counter *ir.Value, r Range, body func()) {
	now, done := c.Reg(counter), c.NewLabel()
	c.Move(now, r.Lower)
	start := c.Loop()
	body()
	rest := c.Apply(num.Sub, 0, r.Upper, now)
	c.Move(now, c.Apply(num.Add, 0, now, r.Step))
	c.branch(c.Compare(num.ULT, r.Step, rest), start, done)
	c.Bind(done)
	if !r.MayWrap {
		c.Require(c.Compare(r.less().Inverse(), now, r.Upper), func(x Step) {
			x.Undefined("the induction variable of '%s' overflows", x.Op.Name())
		})
	}
}

// For emits a loop whose one block takes a counter and the values that it carries, and ends by giving
// their next ones. Those start as the operands from firstInit on, and end as the results.
func (c Code) For(r Range, firstInit int) {
	body, done := c.Op.Body(), c.NewLabel()
	carried := body.Args()[1:]
	c.Pass(carried, c.Op, firstInit)
	c.SkipIfEmpty(r, done)
	c.Count(body.Arg(0), r, func() {
		c.Region(c.Op.Region(0), func(yield *ir.Op) { c.Pass(carried, yield, 0) })
	})
	c.Bind(done)
	for i, result := range c.Op.Results() {
		c.Move(c.Reg(result), c.Reg(carried[i]))
		c.release(c.slot(carried[i]))
	}
}

// CountAll emits loops over some ranges, the last innermost, whose counters are the first arguments of
// the operation's block. It calls finish with that block's terminator.
func (c Code) CountAll(ranges []Range, finish func(terminator *ir.Op)) {
	done := c.NewLabel()
	for _, r := range ranges {
		c.SkipIfEmpty(r, done)
	}
	var count func(dim int)
	count = func(dim int) {
		if dim == len(ranges) {
			c.Region(c.Op.Region(0), finish)
		} else {
			c.Count(c.Op.Body().Arg(dim), ranges[dim], func() { count(dim + 1) })
		}
	}
	count(0)
	c.Bind(done)
}

// Assertion is the meaning of an operation that calls fail, which must stop the run, unless operand 0
// is true.
func Assertion(fail Do) ir.Meaning {
	return Inline(func(c Code) { c.Require(c.Defined(0), fail) })
}

// Nothing is the meaning of an operation that has no result and no effect on a run.
var Nothing ir.Meaning = Inline(func(Code) {})
