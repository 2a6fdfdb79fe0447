package interp

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/sidetable"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/internal/grow"
)

// slot is an index in a frame's values.
type slot = int32

// function is a compiled function, with the regions inside it.
type function struct {
	code       []instr
	entry      body
	initial    []Value   // a new frame's slots: the constants are in place
	types      []ir.Type // of each slot
	isConstant []bool
	idle       []*frame
	external   External
	takes      []bool // for each argument, whether the function may change its array
	results    []ir.Type
	tier
}

// body is a compiled region.
type body struct {
	start, end int32
	args       []slot
}

type compiler struct {
	*Machine
	*function
	slots     sidetable.Table[*ir.Value, slot]
	blocks    sidetable.Table[*ir.Block, Label]
	labels    []int32          // the position of each, or -1
	copies    map[*ir.Use]bool // see ownership
	copied    []slot           // the copies made for the current operation
	extra     []slot           // see Code.Run
	pending   []*general       // those whose regions are not compiled yet
	nesting   int              // that of the operations being compiled
	uncharged int32            // the operations since the last jump
}

// lowering is a meaning that the compiler turns into instructions.
type lowering interface {
	compile(c *compiler, op *ir.Op)
}

// instructions is a meaning that emits its own code, and is not folded by evaluation.
type instructions func(c *compiler, op *ir.Op)

func (b instructions) compile(c *compiler, op *ir.Op)      { b(c, op) }
func (instructions) Constants(*ir.Op, []ir.Attr) []ir.Attr { return nil }

// compiled returns the code of a function, or of the initializer of a global.
func (m *Machine) compiled(op *ir.Op) *function {
	f := m.functions[op]
	if f == nil {
		f = m.compileFunction(op)
		m.functions[op] = f
	}
	return f
}

// hasOrdinaryBody reports whether calling an operation runs its region.
func hasOrdinaryBody(op *ir.Op) bool {
	_, special := op.Def.Eval.(Callable)
	return !special && len(op.Regions()) > 0 && op.Body() != nil
}

func (m *Machine) compileFunction(op *ir.Op) *function {
	if hasOrdinaryBody(op) {
		owned := m.ownershipOf(op)
		return m.compile(func(c *compiler) {
			c.copies, c.takes = owned.copies, owned.takes
			if op.IsFunction() {
				_, c.results = op.Signature()
			}
			c.emit(instr{code: header, op: op})
			c.entry = c.region(op.Region(0))
			c.entry.start = 0
		})
	}
	if run, ok := op.Def.Eval.(Callable); ok {
		return &function{external: func(x Step, args []Value) []Value { return run(x, op, args) }}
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
		c.entry = body{args: c.slotsOf(op.Operands())}
		c.op(op)
		c.emit(instr{code: leave, cost: c.takeCost(), general: c.generalOn(op, c.slotsOf(op.Results()), nil)})
	})
}

func (m *Machine) compile(entry func(*compiler)) *function {
	c, at := &compiler{Machine: m, function: new(function)}, m.at
	defer c.slots.Reset()
	defer c.blocks.Reset()
	entry(c)
	for i := 0; i < len(c.pending); i++ {
		g := c.pending[i]
		c.nesting = g.nesting + 1
		for _, r := range g.Op.Regions() {
			g.bodies = append(g.bodies, c.region(r))
		}
	}
	c.link()
	c.probeComparisons()
	m.at = at
	return c.function
}

func (c *compiler) newSlot(t ir.Type) slot {
	c.initial = append(c.initial, Value{Poison: true})
	c.types = append(c.types, t)
	c.isConstant = append(c.isConstant, false)
	return slot(len(c.initial) - 1)
}

func (c *compiler) slot(v *ir.Value) slot {
	s, ok := c.slots.Lookup(v)
	if !ok {
		s = c.newSlot(v.Type())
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

func (c *compiler) emit(in instr) { c.code = grow.Append(c.code, in) }

func (c *compiler) region(r *ir.Region) body {
	compiled := body{start: c.next()}
	if !r.Empty() {
		compiled.args = c.slotsOf(r.Entry().Args())
	}
	Code{c, r.Parent()}.Region(r, c.op)
	c.emit(instr{code: leave, cost: c.takeCost(), general: new(general)})
	compiled.end = c.next()
	return compiled
}

// op compiles one operation. What cannot run is an error only if control gets there.
func (c *compiler) op(op *ir.Op) {
	c.at = op
	c.uncharged++
	outer := c.copied
	c.copied = nil
	if err := c.Protect(func() {
		if tooWide(op, c.layout.IndexWidth) {
			c.Unsupported("'%s' cannot be run: it has integers wider than the limit of %d bits", op.Name(), MaxWidth)
		}
		if op.Has(ir.ReturnLike) {
			c.checkReturn(op)
		}
		c.meaningOf(op, c.probed(op))
	}); err != nil {
		c.do(op, func(Step) { panic(err) })
	}
	for _, s := range c.copied {
		c.release(s)
	}
	c.copied = outer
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
		g := c.general(op, nil)
		c.emit(instr{code: leave, cost: c.takeCost(), general: g})
	case call != nil:
		c.call(op, call)
	case op.Is(ir.UnrealizedCast):
		c.do(op, runCast).shortcut = castShortcut(op, c.Machine)
	default:
		c.Unsupported("'%s' cannot be run: it has no meaning here", op.Name())
	}
}

func (c *compiler) constant(op *ir.Op, v Value) {
	s := c.slot(op.Result(0))
	c.initial[s], c.isConstant[s] = v, true
}

// general prepares an operation to run on its own operands and results. Its meaning may run its regions.
func (c *compiler) general(op *ir.Op, do Do) *general {
	g := c.generalOn(op, append(c.operandSlots(op, 0, op.NumOperands()), c.extra...), c.slotsOf(op.Results()))
	g.do = do
	for i := range op.NumOperands() {
		_, owns := c.copies[op.Use(i)]
		g.inPlace = g.inPlace || owns
	}
	if len(op.Regions()) > 0 {
		c.pending = append(c.pending, g)
	}
	return g
}

func (c *compiler) generalOn(op *ir.Op, in, out []slot) *general {
	g := &general{Op: op, in: in, out: out, nesting: c.nesting, widths: make([]int32, len(in))}
	for i, s := range in {
		g.widths[i] = int32(c.Width(c.types[s]))
	}
	return g
}

func (c *compiler) do(op *ir.Op, do Do) *general {
	g := c.general(op, passingShapelessPoison(op, do))
	c.emit(instr{code: run, general: g})
	return g
}

func (c *compiler) call(op *ir.Op, call *ir.Call) {
	ref, value := call.Callee(op)
	first, count := firstArg(op, call), len(call.Args(op))
	if ref == nil {
		pointer := slices.Index(op.Operands(), value)
		c.do(op, func(x Step) {
			target := x.FunctionAt(x.Defined(pointer))
			if target == nil {
				x.Undefined("a call through a pointer that is not a function")
			}
			x.Outs(x.Call(target, x.Range(first, count)))
		})
		return
	}
	callee := c.Symbol(ref)
	if !hasOrdinaryBody(callee) {
		c.do(op, func(x Step) { x.Outs(x.Call(callee, x.Range(first, count))) })
		return
	}
	c.directCall(op, callee, first, count)
}

// firstArg returns where the arguments of a call start among its operands.
func firstArg(op *ir.Op, call *ir.Call) int {
	args, operands := call.Args(op), op.Operands()
	for first := range len(operands) - len(args) {
		if slices.Equal(operands[first:first+len(args)], args) {
			return first
		}
	}
	return len(operands) - len(args)
}

// directCall compiles a call of a known body, whose arguments are count operands from first.
func (c *compiler) directCall(op, callee *ir.Op, first, count int) {
	site := &callSite{callee: callee, first: first, count: count}
	for i, takes := range c.ownershipOf(callee).takes {
		if !takes || i >= count {
			continue
		}
		if _, owned := c.copies[op.Use(first+i)]; !owned {
			site.toCopy = append(site.toCopy, i)
		}
	}
	args := make([]Value, count) // a body copies them before it can come back here
	c.do(op, func(x Step) {
		if site.compiled == nil {
			site.compiled = x.compiled(callee)
		}
		for i := range args {
			args[i] = x.In(first + i)
		}
		for _, i := range site.toCopy {
			args[i] = x.ownCopy(args[i])
		}
		x.outsFrom(x.callBody(site.compiled, args))
		clear(args)
	}).shortcut = site
}
