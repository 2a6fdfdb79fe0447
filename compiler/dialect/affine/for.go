package affine

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// For counts from the greatest result of one map up to the least result of another.
var For = &ir.OpDef{
	Name: forName,
	Operands: []ir.Slot{
		ir.Many(lower.operands, ir.OnlyIndex), ir.Many(upper.operands, ir.OnlyIndex), ir.Many("inits", ir.AnyType),
	},
	Results: []ir.Slot{ir.Many("results", ir.AnyType)},
	Attrs: []ir.AttrSlot{
		ir.Required(lower.forMap, affinemap.MapAttrKind), ir.Required(upper.forMap, affinemap.MapAttrKind), ir.Required("step", ir.IndexKind),
	},
	Regions:    []ir.RegionSlot{{Name: "region", Blocks: ir.OneBlock}},
	Terminator: yieldName,
	Traits:     ir.SizedOperands | ir.RecursivelyPure | ir.Loop | ir.AllocaScope,
	// With a longer step the counter could wrap around, and the loop never end.
	Speculate: func(op *ir.Op) bool {
		return op.Int("step") == 1 && isTotal(lower.of(op).Results.Slice()) && isTotal(upper.of(op).Results.Slice())
	},
	Syntax:        &syntax.Hooks{Parse: parseFor, Print: printFor},
	VerifyRegions: verifyFor,
	Eval:          interp.Inline(inlineFor),
	Impls: []any{
		&ir.Carried{Values: carriedValues},
		&ir.RegionFlow{Edges: forEdges},
		&analysis.Branching{Tested: func(op *ir.Op) []*ir.Value { return op.Operands()[:op.NumOperands()-op.NumResults()] }},
		&analysis.Counted{Runs: func(op *ir.Op) bool { trips, known := tripCount(op); return known && trips > 0 }},
	},
}

// side holds what differs between the lower and the upper bounds of a loop.
type side struct {
	name, keyword       string
	pick                func([]int64) int64
	operands, forMap    string // of an affine.for
	parallelMap, groups string // of an affine.parallel
}

var (
	lower = &side{"lower", "max", slices.Max[[]int64], "lowerBoundOperands", "lowerBoundMap", "lowerBoundsMap", "lowerBoundsGroups"}
	upper = &side{"upper", "min", slices.Min[[]int64], "upperBoundOperands", "upperBoundMap", "upperBoundsMap", "upperBoundsGroups"}
)

func (s *side) of(loop *ir.Op) *affinemap.Map { return ir.AttrAs[*affinemap.Map](loop, s.forMap) }

func (s *side) bound(loop *ir.Op) Binding { return Binding{s.of(loop), loop.Group(s.operands)} }

func (s *side) setBound(loop *ir.Op, b Binding) {
	loop.SetGroup(s.operands, b.Operands...)
	loop.SetAttr(s.forMap, b.Map)
}

// Range is how one counter of a loop runs: from the greatest result of Lower, up to but not
// including the least result of Upper.
type Range struct {
	Lower, Upper Binding
	Step         int64
}

// RangesOf returns the range of each counter of an affine.for or an affine.parallel.
func RangesOf(loop *ir.Op) (ranges []Range) {
	if loop.Name() == forName {
		return []Range{{lower.bound(loop), upper.bound(loop), loop.Int("step")}}
	}
	from, to := lower.eachBound(loop), upper.eachBound(loop)
	for i, step := range listed(loop, "steps") {
		ranges = append(ranges, Range{from[i], to[i], step})
	}
	return ranges
}

// tripsBetween returns how many values a counter with a positive step takes.
func tripsBetween(from, to, step int64) uint64 {
	if from >= to {
		return 0
	}
	return (uint64(to-from)-1)/uint64(step) + 1
}

// tripCount returns how often an affine.for with constant bounds runs.
func tripCount(loop *ir.Op) (trips uint64, known bool) {
	from, hasFrom := lower.of(loop).SingleConstant()
	to, hasTo := upper.of(loop).SingleConstant()
	if step := loop.Int("step"); hasFrom && hasTo && step > 0 {
		return tripsBetween(from, to, step), true
	}
	return 0, false
}

func parseFor(p *syntax.OpParser) {
	args := []syntax.Argument{p.Argument(0)}
	args[0].Type = ir.Index
	p.Expect("=")
	lower.parseBound(p)
	p.ExpectIn("to", " between bounds")
	upper.parseBound(p)
	p.SetAttr("step", parseStep(p))
	if p.Accept("iter_args") {
		carried, inits := p.Assignments()
		p.Expect("->")
		types := p.ResultTypes()
		for i := range min(len(types), len(inits)) {
			carried[i].Type = types[i]
			p.AddValues("inits", p.Resolve(inits[i], types[i]))
		}
		if len(types) != len(inits) {
			p.Fail(p.NamePos, "mismatch between the number of loop-carried values and results")
		}
		p.AddTypes("results", types...)
		args = append(args, carried...)
	}
	p.SetRegion("region", p.Region(args))
	p.AttrDict()
}

func parseStep(p *syntax.OpParser) ir.Attr {
	if !p.Accept("step") {
		return ir.IntOf(ir.Index, 1)
	}
	pos := p.Pos()
	step := parseAttrAs[*ir.IntAttr](p, ir.Index)
	if step.Int64() < 0 {
		p.Fail(pos, "expected step to be representable as a positive signed integer")
	}
	return step
}

func (s *side) parseBound(p *syntax.OpParser) {
	prefixed := p.Accept(s.keyword)
	if refs := p.Operands(syntax.Bare); len(refs) > 0 {
		if len(refs) > 1 {
			p.Fail(p.NamePos, "expected only one loop bound operand")
		}
		p.AddValues(s.operands, p.Resolve(refs[0], ir.Index))
		p.SetAttr(s.forMap, affinemap.New(0, 1, affinemap.Symbol(0)))
		return
	}
	pos := p.Pos()
	switch bound := p.AttrOfType(ir.Index).(type) {
	case *ir.IntAttr:
		p.SetAttr(s.forMap, affinemap.OfConstants(bound.Int64()))
	case *affinemap.Map:
		p.AddValues(s.operands, parseInputsOf(p, "affine map", bound.NumDims, bound.NumSymbols)...)
		if bound.Results.Len() > 1 && !prefixed {
			p.Fail(pos, "%s loop bound affine map with multiple results requires '%s' prefix", s.name, s.keyword)
		}
		p.SetAttr(s.forMap, bound)
	default:
		p.Fail(p.NamePos, "expected valid affine map representation for loop bounds")
	}
}

// parseInputsOf is parseInputs for the given numbers of operands.
func parseInputsOf(p *syntax.OpParser, what string, numDims, numSymbols int) []*ir.Value {
	operands, dims := parseInputs(p)
	if dims != numDims {
		p.Fail(p.NamePos, "dim operand count and %s dim count must match", what)
	}
	if len(operands) != numDims+numSymbols {
		p.Fail(p.NamePos, "symbol operand count and %s symbol count must match", what)
	}
	return operands
}

func printFor(p *syntax.Printer, op *ir.Op) {
	args := op.Body().Args()
	p.Print(" ", args[0])
	p.ArgumentLoc(args[0])
	p.Str(" = ")
	lower.printBound(p, op)
	p.Str(" to ")
	upper.printBound(p, op)
	if step := op.Int("step"); step != 1 {
		p.Str(" step ").Int(step)
	}
	if op.NumResults() > 0 {
		p.Str(" iter_args(")
		for i, init := range op.Group("inits") {
			p.Comma(i)
			p.Print(args[i+1], " = ", init)
		}
		p.Print(") -> (", op.ResultTypes(), ")")
	}
	p.Byte(' ')
	p.Region(op.Region(0), syntax.TerminatorIf(op.NumResults() > 0))
	p.AttrDict(op, lower.forMap, upper.forMap, "step", ir.OperandSizesAttr)
}

func (s *side) printBound(p *syntax.Printer, loop *ir.Op) {
	b := s.bound(loop)
	switch first := b.Map.Results.At(0); {
	case b.Map.Results.Len() > 1:
		p.Str(s.keyword).Byte(' ')
	case first.IsConst() && len(b.Operands) == 0:
		p.Int(first.Value)
		return
	case first.IsSymbol() && len(b.Operands) == 1:
		p.Value(b.Operands[0])
		return
	}
	p.Attr(b.Map)
	printInputs(p, b)
}

func verifyFor(op *ir.Op) error {
	args := op.Body().Args()
	if len(args) == 0 || !ir.IsIndex(args[0].Type()) {
		return op.Errorf("expected body to have a single index argument for the induction variable")
	}
	if step := op.Int("step"); step < 0 { // MLIR refuses this only in the custom form
		return op.Errorf("expected step to be representable as a positive signed integer")
	}
	c := checkerOf(op)
	for _, s := range [...]*side{lower, upper} {
		start, n := op.GroupSpan(s.operands)
		if n != s.of(op).NumInputs() {
			return op.Errorf("expected %d operands for the %s bound map, but got %d", s.of(op).NumInputs(), s.name, n)
		}
		if err := c.inputs(start, n, s.of(op).NumDims); err != nil {
			return err
		}
	}
	for _, s := range [...]*side{lower, upper} {
		if s.of(op).Results.Len() == 0 {
			return s.errNoResult(op)
		}
	}
	return nil
}

func (s *side) errNoResult(op *ir.Op) error {
	return op.Errorf("expected %s bound map to have at least one result", s.name)
}

func carriedValues(op *ir.Op) (inits, args, yielded, results []*ir.Value) {
	return op.Group("inits"), carriedArgs(op), op.Body().Last().Operands(), op.Results()
}

// carriedArgs returns the arguments after the counter, which a loop that is not verified may lack.
func carriedArgs(op *ir.Op) []*ir.Value { return op.Body().Args()[min(1, op.Body().NumArgs()):] }

func forEdges(op, from *ir.Op, _ []ir.Attr) []ir.Edge {
	first := 0
	if from == op {
		first, _ = op.GroupSpan("inits")
	}
	enter := ir.Edge{To: op.Region(0), Inputs: carriedArgs(op), First: first}
	leave := ir.Edge{Inputs: op.Results(), First: first}
	switch trips, known := tripCount(op); {
	case known && from == op && trips > 0:
		return []ir.Edge{enter}
	case known && trips <= 1:
		return []ir.Edge{leave}
	}
	return []ir.Edge{enter, leave}
}

func inlineFor(c interp.Code) {
	from, to := lower.of(c.Op), upper.of(c.Op)
	firstInit, _ := c.Op.GroupSpan("inits")
	c.For(emitRange(c, from, to, 0, from.NumInputs(), c.Op.Int("step")), firstInit)
}

func foldFor(op *ir.Op, known []ir.Attr) ([]ir.Mixed, bool) {
	changed := foldBounds(op, known)
	if op.NumResults() == 0 {
		return nil, changed
	}
	if results := resultsWithoutRunning(op); results != nil {
		return ir.MixedOf(results), true
	}
	return nil, changed
}

func foldBounds(op *ir.Op, known []ir.Attr) (changed bool) {
	for _, s := range [...]*side{lower, upper} {
		old := s.bound(op)
		if _, constant := old.Map.SingleConstant(); constant && len(old.Operands) == 0 {
			continue
		}
		b := s.simplifyBound(old, known)
		if known = known[len(old.Operands):]; !b.equal(old) {
			s.setBound(op, b)
			changed = true
		}
	}
	return changed
}

func (s *side) simplifyBound(b Binding, known []ir.Attr) Binding {
	folded, _ := foldKnown(b.Map, known) // a result with no value stays as it is
	if values, ok := folded.Constants(); ok {
		return Binding{Map: affinemap.OfConstants(s.pick(values))}
	}
	// The order of these steps shows in the order of the operands that remain.
	if s == lower {
		b = b.composed().Canonical().withoutDominated(true)
	} else {
		b = b.withoutDominated(false).composed().Canonical()
	}
	return Binding{b.Map.RemoveDuplicateResults(), b.Operands}
}

// resultsWithoutRunning returns the results of a loop that never runs or only yields, or nil.
func resultsWithoutRunning(op *ir.Op) []*ir.Value {
	inits, body := op.Group("inits"), op.Body()
	trips, known := tripCount(op)
	if known && trips == 0 {
		return inits
	}
	if body.Len() != 1 {
		return nil
	}
	results := body.Last().Operands()
	for i, v := range results {
		switch carried := v.Index() - 1; {
		case v.Block() != body && known:
		case v.Block() == body && carried >= 0 && (carried == i || trips == 1):
			results[i] = inits[carried]
		default:
			return nil
		}
	}
	return results
}
