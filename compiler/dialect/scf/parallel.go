package scf

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Parallel runs its body for each point of a box, in any order, and combines values with its Reduce.
var Parallel = &ir.OpDef{
	Name: "scf.parallel",
	Operands: []ir.Slot{
		ir.Many("lowerBound", ir.OnlyIndex), ir.Many("upperBound", ir.OnlyIndex), ir.Many("step", ir.OnlyIndex),
		ir.Many("initVals", ir.AnyType),
	},
	Results:    anyResults,
	Regions:    oneBody,
	Traits:     ir.RecursiveEffects | ir.Loop | ir.AllocaScope | ir.SizedOperands,
	Terminator: "scf.reduce",
	Syntax:     &syntax.Hooks{Parse: parseParallel, Print: printParallel},
	Verify:     verifyParallel,
	Eval:       interp.Inline(inlineParallel),
	Impls:      []any{unorderedFlow, countedBox, new(interp.Unordered)},
}

// Reduce ends a Parallel. Each operand has a region that combines it with the result so far.
var Reduce = &ir.OpDef{
	Name:          "scf.reduce",
	Operands:      []ir.Slot{ir.Many("values", ir.AnyType)},
	Regions:       []ir.RegionSlot{{Name: "reductions", Blocks: ir.OneBlock, Variadic: true}},
	Traits:        ir.RecursiveEffects | ir.Terminator,
	Parents:       []string{"scf.parallel"},
	Format:        "(`(` $values^ `:` type($values) `)`)? $reductions attr-dict",
	VerifyRegions: verifyReduce,
	Impls:         []any{new(interp.Unordered)},
}

// ReduceReturn gives the result of one of a Reduce's regions.
var ReduceReturn = &ir.OpDef{
	Name:     "scf.reduce.return",
	Operands: []ir.Slot{ir.One("result", ir.AnyType)},
	Traits:   ir.Pure | ir.Terminator,
	Parents:  []string{"scf.reduce"},
	Format:   "$result attr-dict `:` type($result)",
	Verify: func(op *ir.Op) error {
		if block := op.Block(); block.NumArgs() > 0 && block.Arg(0).Type() != op.Operand(0).Type() {
			return op.Errorf("must have type '%v' (the type of the reduction inputs)", block.Arg(0).Type())
		}
		return nil
	},
}

// unorderedFlow is the flow of a loop whose iterations pass nothing to each other.
var unorderedFlow = &ir.RegionFlow{Edges: func(op, from *ir.Op, _ []ir.Attr) []ir.Edge {
	return []ir.Edge{{To: op.Region(0), First: from.NumOperands()}, {First: from.NumOperands()}}
}}

var countedBox = &analysis.Counted{Runs: func(op *ir.Op) bool {
	lower, upper, steps := Bounds(op)
	for i := range steps {
		if !isPositive(tripCount(lower[i], upper[i], steps[i], true)) {
			return false
		}
	}
	return true
}}

// NewParallel builds a parallel loop. Body, which may be nil, builds within it. If there are no
// inits the block is then ended; otherwise the caller ends it, with [NewReduce].
func NewParallel(b *ir.Builder, lower, upper, steps, inits []*ir.Value, body func(counters []*ir.Value)) *ir.Op {
	op := b.CreateChecked(Parallel, ir.Spec{Groups: [][]*ir.Value{lower, upper, steps, inits}, Types: ir.TypesOf(inits)})
	block := op.Region(0).AddBlock(ir.TypesOf(steps)...)
	if body != nil {
		b.In(block, func() { body(slices.Clone(block.Args())) })
	}
	if len(inits) == 0 {
		b.In(block, func() { b.Do(Reduce) })
	}
	return op
}

// NewReduce builds the end of a Parallel. Combine builds within the region for values[i].
func NewReduce(b *ir.Builder, values []*ir.Value, combine func(i int, x, y *ir.Value) *ir.Value) *ir.Op {
	op := b.CreateChecked(Reduce, ir.Spec{Operands: values, Regions: make([]*ir.Region, len(values))})
	for i, v := range values {
		block := op.Region(i).AddBlock(v.Type(), v.Type())
		b.In(block, func() { b.Do(ReduceReturn, combine(i, block.Arg(0), block.Arg(1))) })
	}
	return op
}

// parseCounters consumes "(%i, %j)".
func parseCounters(p *syntax.OpParser) []syntax.Argument {
	counters := p.Arguments(syntax.Parens, 0)
	for i := range counters {
		counters[i].Type = ir.Index
	}
	return counters
}

func parseParallel(p *syntax.OpParser) {
	counters := parseCounters(p)
	for _, part := range [...]struct{ before, slot string }{{"=", "lowerBound"}, {"to", "upperBound"}, {"step", "step"}} {
		p.Expect(part.before)
		pos, refs := p.Pos(), p.Operands(syntax.Parens)
		if len(refs) != len(counters) {
			p.Fail(pos, "expected %d operands", len(counters))
		}
		p.AddValues(part.slot, p.ResolveAs(refs, ir.Index)...)
	}
	var inits []syntax.Ref
	if p.Accept("init") {
		inits = p.Operands(syntax.Parens)
	}
	types := p.OptionalArrowTypes()
	p.AddTypes("results", types...)
	p.SetRegion("region", p.Region(counters))
	p.AttrDict()
	p.AddValues("initVals", p.ResolveAll(inits, types, p.NamePos)...)
}

func printParallel(p *syntax.Printer, op *ir.Op) {
	p.Print(" (", op.Body().Args(), ") = (", op.Group("lowerBound"), ") to (", op.Group("upperBound"), ") step (", op.Group("step"), ")")
	if op.NumResults() > 0 {
		p.Print(" init (", op.Group("initVals"), ")")
	}
	p.OptionalArrow(op.ResultTypes())
	p.Byte(' ')
	p.Region(op.Region(0), syntax.ShowTerminator)
	p.AttrDict(op, ir.OperandSizesAttr)
}

func verifyParallel(op *ir.Op) error {
	steps, body := op.Group("step"), op.Body()
	switch {
	case len(steps) == 0:
		return op.Errorf("needs at least one tuple element for lowerBound, upperBound and step")
	case slices.ContainsFunc(steps, func(v *ir.Value) bool { n, ok := v.ConstInt(); return ok && n <= 0 }):
		return op.Errorf("constant step operand must be positive")
	case body.NumArgs() != len(steps):
		return op.Errorf("expects the same number of induction variables: %d as bound and step values: %d", body.NumArgs(), len(steps))
	case slices.ContainsFunc(body.Args(), func(v *ir.Value) bool { return !ir.IsIndex(v.Type()) }):
		return op.Errorf("expects arguments for the induction variable to be of index type")
	case len(op.Group("lowerBound")) != len(steps) || len(op.Group("upperBound")) != len(steps):
		return op.Errorf("expects a lower and an upper bound for each of its %d steps", len(steps))
	}
	if err := verifyTerminator(op, 0, Reduce, "expects body to terminate with 'scf.reduce'"); err != nil {
		return err
	}
	reduce, inits := body.Last(), op.Group("initVals")
	switch results := op.NumResults(); {
	case results != len(reduce.Regions()):
		return op.Errorf("expects number of results: %d to be the same as number of reductions: %d", results, len(reduce.Regions()))
	case results != len(inits):
		return op.Errorf("expects number of results: %d to be the same as number of initial values: %d", results, len(inits))
	case results != reduce.NumOperands():
		return nil // the Reduce reports it
	}
	for i, want := range op.ResultTypes() {
		if t := reduce.Operand(i).Type(); t != want {
			return reduce.Errorf("expects type of %d-th reduction operand: '%v' to be the same as the %d-th result type: '%v'", i, t, i, want)
		}
		if t := inits[i].Type(); t != want {
			return op.Errorf("expects type of %d-th initial value: '%v' to be the same as the %d-th result type: '%v'", i, t, i, want)
		}
	}
	return nil
}

func verifyReduce(op *ir.Op) error {
	if len(op.Regions()) != op.NumOperands() {
		return op.Errorf("expects number of reduction regions: %d to be the same as number of reduction operands: %d",
			len(op.Regions()), op.NumOperands())
	}
	for i, t := range op.OperandTypes() {
		switch block := op.Region(i).Entry(); {
		case !slices.Equal(block.ArgTypes(), []ir.Type{t, t}):
			return op.Errorf("expected two block arguments with type '%v' in the %d-th reduction region", t, i)
		case !block.Last().Is(ReduceReturn):
			return op.Errorf("reduction bodies must be terminated with an 'scf.reduce.return' op")
		}
	}
	return nil
}

// inlineParallel runs the iterations in row-major order, and keeps each total in its result.
func inlineParallel(c interp.Code) {
	firstInit, _ := c.Op.GroupSpan("initVals")
	ranges := make([]interp.Range, firstInit/3)
	for i := range ranges {
		ranges[i] = interp.Range{Lower: c.Defined(i), Upper: c.Defined(len(ranges) + i), Step: c.Defined(2*len(ranges) + i)}
	}
	totals := c.Op.Results()
	c.Pass(totals, c.Op, firstInit)
	c.CountAll(ranges, func(reduce *ir.Op) {
		for i, combiner := range reduce.Regions() {
			c.Move(c.Reg(combiner.Entry().Arg(0)), c.Reg(totals[i]))
			c.Pass(combiner.Entry().Args()[1:], reduce, i)
			c.Region(combiner, func(exit *ir.Op) { c.Pass(totals[i:i+1], exit, 0) })
		}
	})
}

// eachPoint runs a loop's body on each point of a box, in row-major order, with more arguments after
// the counters. It calls finish with the body's terminator.
func eachPoint(x interp.Step, lower, upper, steps []int64, more []interp.Value, finish func(exit interp.Step)) {
	for i := range lower {
		if lower[i] >= upper[i] {
			return
		}
		if steps[i] <= 0 {
			x.Undefined("the step of '%s' must be positive, but is %d", x.Op.Name(), steps[i])
		}
	}
	point, args := slices.Clone(lower), append(make([]interp.Value, len(lower)), more...)
	for dim := 0; dim >= 0; {
		for i, n := range point {
			args[i] = x.FromInt(ir.Index, n)
		}
		finish(x.Run(0, args...))
		for dim = len(point) - 1; dim >= 0; dim-- {
			if point[dim]+steps[dim] < point[dim] {
				x.Undefined("an induction variable of '%s' overflows", x.Op.Name())
			}
			point[dim] += steps[dim]
			if point[dim] < upper[dim] {
				break
			}
			point[dim] = lower[dim]
		}
	}
}
