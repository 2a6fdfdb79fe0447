package interp

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/internal/grow"
)

// slot is an index in a frame's values.
type slot = int32

// function is a compiled function, with the regions inside it.
type function struct {
	code     []instr
	entry    body
	initial  []Value // a new frame's slots: the constants are in place
	idle     []*frame
	external External
}

// body is a compiled region.
type body struct {
	start int32
	args  []slot
	cost  int64 // the steps that its entry block takes
}

type compiler struct {
	*Machine
	*function
	slots   ir.Table[*ir.Value, slot]
	starts  ir.Table[*ir.Block, int32]
	jumps   []jumpTo
	copies  map[*ir.Use]bool // see ownership
	pending []*general       // those whose regions are not compiled yet
	nesting int              // that of the operations being compiled
}

// lowering is a meaning that the compiler turns into instructions.
type lowering interface {
	compile(c *compiler, op *ir.Op)
}

func (m *Machine) compileFunction(op *ir.Op) *function {
	if run, ok := op.Def.Eval.(Callable); ok {
		return &function{external: func(x Step, args []Value) []Value { return run(x, op, args) }}
	}
	if len(op.Regions()) > 0 && op.Body() != nil { // a function, or the initializer of a global
		return m.compile(func(c *compiler) {
			c.copies = findOwnership(op)
			c.entry = c.region(op.Region(0))
		})
	}
	if !op.IsFunction() {
		m.Undefined("a call to @%s, which is not a function", op.SymbolName())
	}
	var external External
	if m.options.External != nil {
		external = m.options.External(op.SymbolName())
	}
	if external == nil {
		m.Unsupported("call to the external function '%s', which is not built in", op.SymbolName())
	}
	return &function{external: external}
}

func (m *Machine) compileAlone(op *ir.Op) *function {
	return m.compile(func(c *compiler) {
		c.entry = body{args: c.slotsOf(op.Operands()), cost: 1}
		c.op(op)
		c.emit(instr{code: leave, general: &general{Op: op, in: c.slotsOf(op.Results())}})
	})
}

func (m *Machine) compile(entry func(*compiler)) *function {
	c, at := &compiler{Machine: m, function: new(function)}, m.at
	defer c.slots.Reset()
	defer c.starts.Reset()
	entry(c)
	for i := 0; i < len(c.pending); i++ {
		g := c.pending[i]
		c.nesting = g.nesting + 1
		for _, r := range g.Op.Regions() {
			g.bodies = append(g.bodies, c.region(r))
		}
	}
	c.link()
	m.at = at
	return c.function
}

func (c *compiler) newSlot() slot {
	c.initial = append(c.initial, Value{Poison: true})
	return slot(len(c.initial) - 1)
}

func (c *compiler) slot(v *ir.Value) slot {
	s, ok := c.slots.Lookup(v)
	if !ok {
		s = c.newSlot()
		c.slots.Set(v, s)
	}
	return s
}

func (c *compiler) slotsOf(values []*ir.Value) []slot {
	slots := make([]slot, len(values))
	for i, v := range values {
		slots[i] = c.slot(v)
	}
	return slots
}

func (c *compiler) next() int32 { return int32(len(c.code)) }

func (c *compiler) emit(in instr) int32 {
	c.code = grow.Append(c.code, in)
	return c.next() - 1
}

func (c *compiler) region(r *ir.Region) body {
	compiled := body{start: c.next(), cost: 1}
	if !r.Empty() {
		compiled.args, compiled.cost = c.slotsOf(r.Entry().Args()), int64(r.Entry().Len()+1)
	}
	for b := range r.Blocks() {
		c.starts.Set(b, c.next())
		c.coalesce(b)
		for op := range b.Ops() {
			c.op(op)
		}
	}
	c.emit(instr{code: leave, general: new(general)})
	return compiled
}

// op compiles one operation. What cannot run is an error only if control gets there.
func (c *compiler) op(op *ir.Op) {
	c.at = op
	if err := c.Protect(func() {
		if tooWide(op, c.layout.IndexWidth) {
			c.Unsupported("'%s' cannot be run: it has integers wider than the limit of %d bits", op.Name(), MaxWidth)
		}
		if op.Has(ir.ReturnLike) {
			c.checkReturn(op)
		}
		c.meaningOf(op, op.Def.Eval)
	}); err != nil {
		c.do(op, func(Step) { panic(err) })
	}
}

// checkReturn refuses what no verifier does: the return of one dialect, with other types, in the
// function of another. A conversion leaves that when it lowers only one of the two.
func (c *compiler) checkReturn(op *ir.Op) {
	function := op.Parent()
	if !function.IsFunction() || function.Def.Dialect() == op.Def.Dialect() {
		return
	}
	if _, results := function.Signature(); !slices.Equal(op.OperandTypes(), results) {
		c.Unsupported("'%s' cannot be run: its types are not those of its function's results", op.Name())
	}
}

func (c *compiler) meaningOf(op *ir.Op, meaning ir.Meaning) {
	switch meaning := meaning.(type) {
	case lowering:
		meaning.compile(c, op)
	case Do:
		c.do(op, meaning)
	case Prepare:
		c.do(op, meaning(op))
	default:
		c.implied(op)
	}
}

// implied compiles an operation whose traits and interfaces say what it does.
func (c *compiler) implied(op *ir.Op) {
	switch call := ir.As[*ir.Call](op); {
	case op.Has(ir.ConstantLike) && op.ConstantAttr() != nil:
		c.constant(op, c.FromAttr(op.ConstantAttr(), op.Type()))
	case op.Has(ir.Terminator) && op.NumSuccessors() == 0:
		c.emit(instr{code: leave, general: c.running(op, nil)})
	case call != nil:
		c.call(op, call)
	case op.Is(ir.UnrealizedCast):
		c.do(op, runCast)
	default:
		c.Unsupported("'%s' cannot be run: it has no meaning here", op.Name())
	}
}

func (c *compiler) constant(op *ir.Op, v Value) {
	s := c.slot(op.Result(0))
	c.initial[s] = v
}

func (c *compiler) general(op *ir.Op, do Do) *general {
	g := &general{Op: op, do: do, in: c.operandSlots(op, 0, op.NumOperands()), out: c.slotsOf(op.Results()), nesting: c.nesting}
	g.widths = make([]int32, len(g.in))
	for i := range g.in {
		_, owns := c.copies[op.Use(i)]
		g.widths[i], g.inPlace = int32(c.Width(op.Operand(i).Type())), g.inPlace || owns
	}
	return g
}

// running is general for an operation whose meaning may run its regions.
func (c *compiler) running(op *ir.Op, do Do) *general {
	g := c.general(op, do)
	if len(op.Regions()) > 0 {
		c.pending = append(c.pending, g)
	}
	return g
}

func (c *compiler) do(op *ir.Op, do Do) { c.emit(instr{code: run, general: c.running(op, do)}) }

func (c *compiler) call(op *ir.Op, call *ir.Call) {
	ref, value := call.Callee(op)
	args := c.slotsOf(call.Args(op))
	var callee *ir.Op
	if ref != nil {
		callee = c.Symbol(ref)
	}
	pointer := slices.Index(op.Operands(), value)
	var compiled *function
	values := make([]Value, len(args)) // a body copies them before it can come back here
	c.do(op, func(x Step) {
		for i, s := range args {
			values[i] = x.slots[s]
		}
		if compiled != nil && compiled.external == nil {
			x.outsFrom(x.callBody(compiled, values))
			return
		}
		target := callee
		if target == nil {
			if target, _ = x.Defined(pointer).Ref.(*ir.Op); target == nil {
				x.Undefined("a call through a pointer that is not a function")
			}
		}
		x.Outs(x.Call(target, slices.Clone(values)))
		compiled = x.functions[callee]
	})
}
