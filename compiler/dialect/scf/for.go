package scf

import (
	"math/big"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// For counts from a lower bound to just below an upper one. Its body takes the counter and the
// carried values, and yields their next values.
var For = &ir.OpDef{
	Name: "scf.for",
	Operands: []ir.Slot{
		ir.One("lowerBound", ir.AnySignlessIntOrIndex), ir.One("upperBound", ir.AnySignlessIntOrIndex),
		ir.One("step", ir.AnySignlessIntOrIndex), ir.Many("initArgs", ir.AnyType),
	},
	Results:    anyResults,
	Attrs:      []ir.AttrSlot{ir.Optional("unsignedCmp", ir.UnitKind)},
	Regions:    oneBody,
	Traits:     ir.RecursivelyPure | ir.Loop | ir.AllocaScope,
	Rules:      []ir.TypeRule{ir.AllMatch("lowerBound", "upperBound", "step")},
	Terminator: "scf.yield",
	Syntax:     &syntax.Hooks{Parse: parseFor, Print: printFor},
	Verify:     verifyFor,
	VerifyRegions: func(op *ir.Op) error {
		if op.Body().Arg(0).Type() != op.Operand(0).Type() {
			return op.Errorf("expected induction variable to be same type as bounds and step")
		}
		return nil
	},
	// With any other step, the counter may never land beyond the upper bound.
	Speculate: func(op *ir.Op) bool { step, ok := op.Operand(2).ConstInt(); return ok && step == 1 },
	Eval: interp.Inline(func(c interp.Code) {
		c.For(interp.Range{Lower: c.Defined(0), Upper: c.Defined(1), Step: c.Operand(2), Unsigned: c.Op.Flag("unsignedCmp")}, 3)
	}),
	Impls: []any{
		&ir.Carried{Values: func(op *ir.Op) (inits, args, yielded, results []*ir.Value) {
			return op.Group("initArgs"), op.Body().Args()[1:], op.Body().Last().Operands(), op.Results()
		}},
		&ir.RegionFlow{Edges: forEdges},
		&analysis.Branching{Tested: func(op *ir.Op) []*ir.Value { return op.Operands()[:firstInit] }},
		&analysis.Counted{Runs: func(op *ir.Op) bool { return isPositive(TripCount(op)) }},
	},
}

// firstInit is the position of a For's first carried value among its operands.
const firstInit = 3

// NewFor builds a loop. Body builds within it, and returns the next carried values. If body is nil,
// the loop's block has only a Yield if nothing is carried, and is otherwise left empty.
func NewFor(b *ir.Builder, lower, upper, step *ir.Value, inits []*ir.Value,
	body func(counter *ir.Value, carried []*ir.Value) []*ir.Value) *ir.Op {
	op := b.CreateChecked(For, ir.Spec{Groups: [][]*ir.Value{{lower}, {upper}, {step}, inits}, Types: ir.TypesOf(inits)})
	block := op.Region(0).AddBlock(lower.Type())
	for _, init := range inits {
		block.AddArg(init.Type(), init.Loc())
	}
	if body != nil {
		yieldIn(b, block, func() []*ir.Value { return body(block.Arg(0), slices.Clone(block.Args()[1:])) })
	} else if len(inits) == 0 {
		yieldIn(b, block, nil)
	}
	return op
}

// yieldIn fills a block by calling body, which may be nil, and ends it with a Yield of what that returns.
func yieldIn(b *ir.Builder, block *ir.Block, body func() []*ir.Value) {
	b.In(block, func() {
		var yielded []*ir.Value
		if body != nil {
			yielded = body()
		}
		b.SetEnd(block)
		b.Do(Yield, yielded...)
	})
}

// NewLoopNest builds a For for each set of bounds, one within the other, and returns the results of
// the outermost. With no bounds, it calls body in place.
func NewLoopNest(b *ir.Builder, lower, upper, steps, inits []*ir.Value,
	body func(counters, carried []*ir.Value) []*ir.Value) []*ir.Value {
	var nest func(counters, carried []*ir.Value) []*ir.Value
	nest = func(counters, carried []*ir.Value) []*ir.Value {
		depth := len(counters)
		if depth == len(lower) {
			return body(counters, carried)
		}
		return NewFor(b, lower[depth], upper[depth], steps[depth], carried, func(i *ir.Value, carried []*ir.Value) []*ir.Value {
			return nest(append(counters, i), carried)
		}).Results()
	}
	return nest(nil, inits)
}

func parseFor(p *syntax.OpParser) {
	if p.Accept("unsigned") {
		p.SetAttr("unsignedCmp", ir.Unit)
	}
	counter := p.Argument(0)
	counter.Type = ir.Index
	p.Expect("=")
	lower := p.Operand()
	p.Expect("to")
	upper := p.Operand()
	p.Expect("step")
	step := p.Operand()
	var args []syntax.Argument
	var inits []syntax.Ref
	var types []ir.Type
	if p.Accept("iter_args") {
		args, inits = p.Assignments()
		p.Expect("->")
		types = p.ResultTypes()
	}
	if len(args) != len(types) {
		p.Fail(p.NamePos, "mismatch in number of loop-carried values and defined values")
	}
	if p.Accept(":") {
		counter.Type = p.Type()
	}
	p.SetRegion("region", p.Region(slices.Insert(setTypes(args, types), 0, counter)))
	p.AddValues("lowerBound", p.Resolve(lower, counter.Type))
	p.AddValues("upperBound", p.Resolve(upper, counter.Type))
	p.AddValues("step", p.Resolve(step, counter.Type))
	p.AddValues("initArgs", p.ResolveAll(inits, types, p.NamePos)...)
	p.AddTypes("results", types...)
	p.AttrDict()
}

func printFor(p *syntax.Printer, op *ir.Op) {
	if op.Flag("unsignedCmp") {
		p.Str(" unsigned")
	}
	counter := op.Body().Arg(0)
	p.Print(" ", counter, " = ", op.Operand(0), " to ", op.Operand(1), " step ", op.Operand(2))
	if op.NumResults() > 0 {
		printAssignments(p, " iter_args", op.Body().Args()[1:], op.Group("initArgs"))
		p.Print(" -> (", op.ResultTypes(), ")")
	}
	p.Byte(' ')
	if !ir.IsIndex(counter.Type()) {
		p.Print(" : ", counter.Type(), " ")
	}
	p.Region(op.Region(0), syntax.TerminatorIf(op.NumResults() > 0))
	p.AttrDict(op, "unsignedCmp")
}

func verifyFor(op *ir.Op) error {
	if op.NumOperands()-firstInit != op.NumResults() {
		return op.Errorf("mismatch in number of loop-carried values and defined values")
	}
	if op.Body().NumArgs() == 0 {
		return op.Errorf("expected body to have an argument for the induction variable")
	}
	return nil
}

func forEdges(op, from *ir.Op, _ []ir.Attr) []ir.Edge {
	again, leave := ir.Edge{To: op.Region(0), Inputs: op.Body().Args()[1:]}, ir.Edge{Inputs: op.Results()}
	if from == op {
		again.First, leave.First = firstInit, firstInit
	}
	return []ir.Edge{again, leave}
}

// TripCount returns how many times a For's body runs, or nil if that is not known.
func TripCount(op *ir.Op) *big.Int {
	return tripCount(op.Operand(0).Mixed(), op.Operand(1).Mixed(), op.Operand(2).Mixed(), !op.Flag("unsignedCmp"))
}

func isPositive(trips *big.Int) bool { return trips != nil && trips.Sign() > 0 }

// tripCount works without a width, so that no distance between two bounds overflows.
func tripCount(lower, upper, step ir.Mixed, signed bool) *big.Int {
	// A loop whose step is not positive has undefined behaviour unless it never runs.
	stride := bigConstant(step, signed)
	if lower == upper || stride != nil && stride.Sign() <= 0 {
		return new(big.Int)
	}
	var distance *big.Int
	if from, to := bigConstant(lower, signed), bigConstant(upper, signed); from != nil && to != nil {
		distance = to.Sub(to, from)
	} else {
		distance = offsetFrom(lower.Value, upper.Value, signed)
		if distance == nil {
			return nil
		}
	}
	if distance.Sign() <= 0 {
		return new(big.Int)
	}
	if stride == nil {
		return nil
	}
	distance.Add(distance, stride).Sub(distance, big.NewInt(1))
	return distance.Quo(distance, stride)
}

func bigConstant(m ir.Mixed, signed bool) *big.Int {
	a := m.Attr
	if m.Value != nil {
		a = m.Value.Constant()
	}
	if n, ok := a.(*ir.IntAttr); ok {
		return n.Value.Big(signed)
	}
	return nil
}

// offsetFrom returns c if sum is base + c and promises not to overflow, and otherwise nil.
func offsetFrom(base, sum *ir.Value, signed bool) *big.Int {
	if sum == nil || sum.DefinedBy(arith.AddI) == nil {
		return nil
	}
	add, promise := sum.Op(), num.NUW
	if signed {
		promise = num.NSW
	}
	if add.Operand(0) != base || (interp.Site{Op: add}).Flags()&promise == 0 {
		return nil
	}
	return bigConstant(add.Operand(1).Mixed(), signed)
}
