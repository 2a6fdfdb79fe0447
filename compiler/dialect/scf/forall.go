package scf

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Forall runs its body for each point of a box, in any order. The body takes the counters and the
// shared outputs, parts of which its InParallel replaces to make the results.
var Forall = &ir.OpDef{
	Name: "scf.forall",
	Operands: []ir.Slot{
		ir.Many("dynamicLowerBound", ir.OnlyIndex), ir.Many("dynamicUpperBound", ir.OnlyIndex),
		ir.Many("dynamicStep", ir.OnlyIndex), ir.Many("outputs", ir.AnyRankedTensor),
	},
	Results: anyResults,
	Attrs: []ir.AttrSlot{
		ir.Required("staticLowerBound", ir.I64ArrayKind), ir.Required("staticUpperBound", ir.I64ArrayKind),
		ir.Required("staticStep", ir.I64ArrayKind),
		ir.Optional("mapping", ir.ArrayOfKind("Device Mapping array attribute", &ir.AttrKind{Is: isDeviceMapping})),
	},
	Regions:    oneBody,
	Traits:     ir.RecursiveEffects | ir.Loop | ir.AllocaScope | ir.SizedOperands,
	Terminator: "scf.forall.in_parallel",
	Syntax:     &syntax.Hooks{Parse: parseForall, Print: printForall},
	Verify:     verifyForall,
	Eval:       interp.PerOp(forallMeaning),
	Impls:      []any{unorderedFlow, countedBox, new(interp.Unordered), &shaped.DestinationStyle{Slot: "outputs"}},
}

// InParallel ends a Forall, and holds the operations that write to its shared outputs.
var InParallel = &ir.OpDef{
	Name:    "scf.forall.in_parallel",
	Regions: oneBody,
	Traits:  ir.Pure | ir.Terminator | ir.NoTerminator | ir.SingleBlock | ir.GraphRegions,
	Parents: []string{"scf.forall"},
	Format:  "$region attr-dict",
	Verify:  verifyInParallel,
}

// DeviceMapping is implemented by an attribute that says which processors run a Forall's dimension.
type DeviceMapping interface{ DeviceMapping() }

func isDeviceMapping(a ir.Attr) bool { return ir.Is[DeviceMapping](a) || ir.Is[*ir.OpaqueAttr](a) }

// forallLists describes a Forall's lower bounds, upper bounds and steps.
var forallLists = [3]struct{ before, what, slot, attr string }{
	{"=", "lower bound", "dynamicLowerBound", "staticLowerBound"},
	{"to", "upper bound", "dynamicUpperBound", "staticUpperBound"},
	{"step", "step", "dynamicStep", "staticStep"},
}

// Bounds returns the box of a Forall or a Parallel, with an entry for each dimension.
func Bounds(op *ir.Op) (lower, upper, steps []ir.Mixed) {
	list := func(i int) []ir.Mixed {
		if op.Name() == "scf.forall" {
			return shaped.Join(op.Ints(forallLists[i].attr), op.OperandRange(op.Span(i)))
		}
		return ir.MixedOf(op.OperandRange(op.Span(i)))
	}
	return list(0), list(1), list(2)
}

func forallRank(op *ir.Op) int { return len(op.Ints("staticLowerBound")) }

// sharedArgs returns the arguments of a Forall's body that stand for its outputs.
func sharedArgs(op *ir.Op) []*ir.Value { return op.Body().Args()[forallRank(op):] }

// destination returns the tensor that an operation within an InParallel writes to, or nil if it is
// not such an operation.
func destination(op *ir.Op) *ir.Value {
	if !op.Is(tensor.ParallelInsertSlice) || op.NumOperands() < 2 {
		return nil
	}
	return op.Operand(1)
}

func parseForall(p *syntax.OpParser) {
	counters := parseCounters(p)
	parseList := func(i int) {
		refs, static := shaped.ParseList(p, syntax.Parens)
		p.AddValues(forallLists[i].slot, p.ResolveAs(refs, ir.Index)...)
		p.SetAttr(forallLists[i].attr, ir.I64Array(static))
	}
	if p.Accept("in") {
		parseList(1)
		p.SetAttr("staticLowerBound", ir.I64Array(make([]int64, len(counters))))
		p.SetAttr("staticStep", ir.I64Array(slices.Repeat([]int64{1}, len(counters))))
	} else {
		for i, list := range forallLists {
			p.Expect(list.before)
			parseList(i)
		}
	}
	var args []syntax.Argument
	pos := p.Pos()
	if p.Accept("shared_outs") {
		var outputs []syntax.Ref
		args, outputs = p.Assignments()
		types := p.OptionalArrowTypes()
		p.AddValues("outputs", p.ResolveAll(outputs, types, pos)...)
		p.AddTypes("results", types...)
		setTypes(args, types)
	}
	p.SetRegion("region", p.Region(append(counters, args...)))
	p.AttrDict()
}

func printForall(p *syntax.Printer, op *ir.Op) {
	p.Print(" (", op.Body().Args()[:forallRank(op)], ")")
	printList := func(before string, i int) {
		p.Print(" ", before, " ")
		shaped.PrintList(p, syntax.Parens, op.Ints(forallLists[i].attr), op.Group(forallLists[i].slot))
	}
	if lower, _, steps := Bounds(op); shaped.All(lower, 0) && shaped.All(steps, 1) {
		printList("in", 1)
	} else {
		for i, list := range forallLists {
			printList(list.before, i)
		}
	}
	printAssignments(p, " shared_outs", sharedArgs(op), op.Group("outputs"))
	p.Byte(' ')
	if op.NumResults() > 0 {
		p.Print("-> (", op.ResultTypes(), ") ")
	}
	p.Region(op.Region(0), syntax.TerminatorIf(op.NumResults() > 0))
	p.AttrDict(op, ir.OperandSizesAttr, "staticLowerBound", "staticUpperBound", "staticStep")
}

func verifyForall(op *ir.Op) error {
	rank, outputs, body := forallRank(op), op.Group("outputs"), op.Body()
	if op.NumResults() != len(outputs) {
		return op.Errorf("produces %d results, but has only %d outputs", op.NumResults(), len(outputs))
	}
	if body.NumArgs() != rank+len(outputs) {
		return op.Errorf("region expects %d arguments", rank)
	}
	for i, arg := range body.Args()[:rank] {
		if !ir.IsIndex(arg.Type()) {
			return op.Errorf("expects %d-th block argument to be an index", i)
		}
	}
	for i, output := range outputs {
		if body.Arg(rank+i).Type() != output.Type() {
			return op.Errorf("type mismatch between %d-th output and corresponding block argument", i)
		}
	}
	if isMapped(op) && ir.AttrAs[*ir.ArrayAttr](op, "mapping").Elems.Len() != rank {
		return op.Errorf("mapping attribute size must match op rank")
	}
	for _, list := range forallLists {
		_, values := op.GroupSpan(list.slot)
		if err := shaped.VerifyList(op, list.what, rank, op.Ints(list.attr), values); err != nil {
			return err
		}
	}
	return nil
}

// isMapped reports whether a Forall's dimensions are given to processors.
func isMapped(op *ir.Op) bool {
	mapping := ir.AttrAs[*ir.ArrayAttr](op, "mapping")
	return mapping != nil && mapping.Elems.Len() > 0
}

func verifyInParallel(op *ir.Op) error {
	if op.Body().NumArgs() > 0 {
		return op.Errorf("region cannot have any arguments")
	}
	for write := range op.Body().Ops() {
		switch dest := destination(write); {
		case dest == nil:
			return op.Errorf("expected only ParallelCombiningOpInterface ops")
		case !dest.IsArg() || dest.Block() != op.Block() || dest.Index() < forallRank(op.Parent()):
			return write.Errorf("may only insert into an output block argument")
		}
	}
	return nil
}

// forallMeaning is plain loops if there is no output to share.
func forallMeaning(op *ir.Op) ir.Meaning {
	if op.NumResults() > 0 {
		return interp.Do(runForall)
	}
	return interp.Inline(func(c interp.Code) {
		var box [3][]interp.Reg
		for i, list := range forallLists {
			next, _ := op.GroupSpan(list.slot)
			for _, n := range op.Ints(list.attr) {
				if n == ir.Dynamic {
					box[i] = append(box[i], c.Defined(next))
					next++
				} else {
					box[i] = append(box[i], c.Index(n))
				}
			}
		}
		ranges := make([]interp.Range, len(box[0]))
		for i := range ranges {
			ranges[i] = interp.Range{Lower: box[0][i], Upper: box[1][i], Step: box[2][i]}
		}
		c.CountAll(ranges, func(*ir.Op) {})
	})
}

// runForall lets every iteration read the outputs as they were before the loop. The operations in
// its InParallel get, as their state, a function from a shared output to the result to write to.
func runForall(x interp.Step) {
	var box [3][]int64
	for i, list := range forallLists {
		box[i] = shaped.ReadList(x, x.Op.Ints(list.attr), list.slot)
	}
	first, n := x.Op.GroupSpan("outputs")
	results := make([]*interp.Array, n)
	for i := range results {
		results[i] = x.CopyArray(x.Array(first + i))
	}
	resultFor := func(shared *ir.Value) *interp.Array { return results[shared.Index()-len(box[0])] }
	eachPoint(x, box[0], box[1], box[2], x.Range(first, n), func(exit interp.Step) {
		exit.WithState(resultFor, func() { exit.Run(0) })
	})
	for i, result := range results {
		x.Out(i, interp.Value{Ref: result})
	}
}
