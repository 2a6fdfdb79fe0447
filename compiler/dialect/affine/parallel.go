package affine

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Parallel runs its body, in any order, for each point of a box, and reduces what that yields. The
// results of each of its two maps form one group for each counter.
var Parallel = &ir.OpDef{
	Name:     parallelName,
	Operands: []ir.Slot{ir.Many("mapOperands", ir.OnlyIndex)},
	Results:  []ir.Slot{ir.Many("results", ir.AnyType)},
	Attrs: []ir.AttrSlot{
		ir.Required("reductions", ir.ArrayOfKind("Reduction ops", arith.RMWKinds.Kind())),
		ir.Required(lower.parallelMap, affinemap.MapAttrKind), ir.Required(lower.groups, groupsKind),
		ir.Required(upper.parallelMap, affinemap.MapAttrKind), ir.Required(upper.groups, groupsKind),
		ir.Required("steps", ir.I64ListKind),
	},
	Regions:    []ir.RegionSlot{{Name: "region", Blocks: ir.OneBlock}},
	Terminator: yieldName,
	Traits:     ir.RecursivelyPure | ir.Loop | ir.AllocaScope,
	Impls:      []any{&analysis.Branching{Tested: (*ir.Op).Operands}, new(interp.Unordered)},
	Speculate: func(op *ir.Op) bool {
		return isTotal(lower.ofParallel(op).Results.Slice()) && isTotal(upper.ofParallel(op).Results.Slice()) &&
			!slices.ContainsFunc(listed(op, "steps"), func(step int64) bool { return step <= 0 })
	},
	Syntax: &syntax.Hooks{Parse: parseParallel, Print: printParallel},
	Verify: verifyParallel,
	Eval:   interp.Inline(inlineParallel),
}

var groupsKind = &ir.AttrKind{Summary: "32-bit signless integer elements attribute", Is: func(a ir.Attr) bool {
	dense, ok := a.(*ir.DenseAttr)
	return ok && !dense.IsStrings() && ir.ElemOrSelf(dense.Type()) == ir.Type(ir.I32)
}}

// listed returns the numbers in an array attribute.
func listed(op *ir.Op, name string) []int64 {
	elems := ir.AttrAs[*ir.ArrayAttr](op, name).Elems
	numbers := make([]int64, elems.Len())
	for i, elem := range elems.All() {
		numbers[i], _ = ir.IntValue(elem)
	}
	return numbers
}

// ReductionsOf returns how an affine.parallel combines the values for each result.
func ReductionsOf(op *ir.Op) (kinds []arith.RMWKind) {
	for _, n := range listed(op, "reductions") {
		kinds = append(kinds, arith.RMWKind(n))
	}
	return kinds
}

func (s *side) ofParallel(op *ir.Op) *affinemap.Map {
	return ir.AttrAs[*affinemap.Map](op, s.parallelMap)
}

func (s *side) groupSizes(op *ir.Op) *ir.DenseAttr { return ir.AttrAs[*ir.DenseAttr](op, s.groups) }

// bounds returns the bounds of all of an affine.parallel's counters as one map.
func (s *side) bounds(op *ir.Op) Binding {
	m, start := s.ofParallel(op), 0
	if s == upper {
		start = op.NumOperands() - m.NumInputs()
	}
	return Binding{m, op.OperandRange(start, m.NumInputs())}
}

// eachBound returns the bound of each of an affine.parallel's counters.
func (s *side) eachBound(op *ir.Op) (each []Binding) {
	all := s.bounds(op)
	rest := all.Map.Results.Slice()
	for _, size := range s.groupSizes(op).Ints() {
		each, rest = append(each, all.withResults(rest[:size]...)), rest[size:]
	}
	return each
}

func parseParallel(p *syntax.OpParser) {
	counters := p.Arguments(syntax.Parens, 0)
	for i := range counters {
		counters[i].Type = ir.Index
	}
	p.Expect("=")
	lower.parseBounds(p)
	p.Expect("to")
	upper.parseBounds(p)
	p.SetAttr("steps", parseSteps(p, len(counters)))
	p.SetAttr("reductions", parseReductions(p))
	p.AddTypes("results", p.OptionalArrowTypes()...)
	p.SetRegion("region", p.Region(counters))
	p.AttrDict()
}

// parseBounds consumes "(%a + 1, max(%b, 0))".
func (s *side) parseBounds(p *syntax.OpParser) {
	var all inputs
	var results []*affinemap.Expr
	var sizes []num.Int
	seen := map[input]*affinemap.Expr{}
	group := func() {
		var own [2][]*affinemap.Expr // what stands for the group's dimensions and for its symbols
		operand := func(isSymbol bool) {
			key := input{p.Resolve(p.Operand(), ir.Index), role(isSymbol)}
			if seen[key] == nil {
				seen[key] = all.add(key.v, key.as)
			}
			if isSymbol {
				own[1] = append(own[1], seen[key])
			} else {
				own[0] = append(own[0], seen[key])
			}
		}
		var exprs []*affinemap.Expr
		if p.Accept(s.keyword) {
			exprs = p.AffineMapOfOperands(syntax.Parens, operand).Results.Slice()
		} else {
			exprs = append(exprs, p.AffineExprOfOperands(operand))
		}
		for _, e := range exprs {
			results = append(results, e.ReplaceDimsAndSymbols(own[0], own[1]))
		}
		sizes = append(sizes, num.NewInt(32, int64(len(exprs))))
	}
	if p.Expect("("); !p.Accept(")") {
		p.List(syntax.Bare, group)
		p.Expect(")")
	}
	b := all.bind(results)
	p.AddValues("mapOperands", b.Operands...)
	p.SetAttr(s.parallelMap, b.Map)
	p.SetAttr(s.groups, ir.Must(ir.DenseInts(ir.Must(ir.Tensor([]int64{int64(len(sizes))}, ir.I32, nil)), sizes...)))
}

func parseSteps(p *syntax.OpParser, counters int) ir.Attr {
	if !p.Accept("step") {
		return ir.Array(slices.Repeat([]ir.Attr{ir.IntOf(ir.I64, 1)}, counters)...)
	}
	var steps []ir.Attr
	for _, e := range p.AffineMapOfOperands(syntax.Parens, func(bool) { p.Operand() }).Results.All() {
		if !e.IsConst() {
			p.Fail(p.NamePos, "steps must be constant integers")
		}
		steps = append(steps, ir.IntOf(ir.I64, e.Value))
	}
	return ir.Array(steps...)
}

func parseReductions(p *syntax.OpParser) ir.Attr {
	var kinds []ir.Attr
	if p.Accept("reduce") {
		p.Expect("(")
		p.List(syntax.Bare, func() {
			pos := p.Pos()
			name := parseAttrAs[*ir.StringAttr](p, ir.None)
			kind, ok := arith.RMWKinds.Value(name.Value)
			if !ok {
				p.Fail(pos, "invalid reduction value: %v", name)
			}
			kinds = append(kinds, arith.RMWKinds.Attr(kind))
		})
		p.Expect(")")
	}
	return ir.Array(kinds...)
}

func printParallel(p *syntax.Printer, op *ir.Op) {
	p.Print(" (", op.Body().Args(), ") = (")
	lower.printBounds(p, op)
	p.Str(") to (")
	upper.printBounds(p, op)
	p.Byte(')')
	if steps := listed(op, "steps"); slices.ContainsFunc(steps, func(step int64) bool { return step != 1 }) {
		p.Str(" step (")
		for i, step := range steps {
			p.Comma(i).Int(step)
		}
		p.Byte(')')
	}
	if op.NumResults() > 0 {
		p.Str(" reduce (")
		for i, kind := range ReductionsOf(op) {
			p.Comma(i).Quoted(kind.String())
		}
		p.Print(") -> (", op.ResultTypes(), ")")
	}
	p.Byte(' ')
	p.Region(op.Region(0), syntax.TerminatorIf(op.NumResults() > 0))
	p.AttrDict(op, "reductions", lower.parallelMap, lower.groups, upper.parallelMap, upper.groups, "steps")
}

func (s *side) printBounds(p *syntax.Printer, op *ir.Op) {
	for i, b := range s.eachBound(op) {
		if p.Comma(i); b.Map.Results.Len() == 1 {
			printResults(p, b)
			continue
		}
		p.Str(s.keyword).Byte('(')
		printResults(p, b)
		p.Byte(')')
	}
}

func verifyParallel(op *ir.Op) error {
	counters, steps := op.Body().Args(), len(listed(op, "steps"))
	if from, to := lower.groupSizes(op).Len(), upper.groupSizes(op).Len(); from != len(counters) || to != from || steps != from {
		return op.Errorf("the number of region arguments (%d) and the number of map groups for lower (%d) and "+
			"upper bound (%d), and the number of steps (%d) must all match", len(counters), from, to, steps)
	}
	for _, s := range [...]*side{lower, upper} {
		if err := s.verifyGroups(op); err != nil {
			return err
		}
	}
	if err := verifyReductions(op); err != nil {
		return err
	}
	if slices.ContainsFunc(counters, func(v *ir.Value) bool { return !ir.IsIndex(v.Type()) }) {
		return op.Errorf("expected region arguments of index type")
	}
	from, to := lower.ofParallel(op), upper.ofParallel(op)
	if op.NumOperands() != from.NumInputs()+to.NumInputs() {
		return op.Errorf(inputCountMismatch)
	}
	c := checkerOf(op)
	if err := c.inputs(0, from.NumInputs(), from.NumDims); err != nil {
		return err
	}
	return c.inputs(from.NumInputs(), to.NumInputs(), to.NumDims)
}

func (s *side) verifyGroups(op *ir.Op) error {
	var results int64
	for _, size := range s.groupSizes(op).Ints() {
		if results += size; size <= 0 {
			return s.errNoResult(op)
		}
	}
	if results != int64(s.ofParallel(op).Results.Len()) {
		return op.Errorf("expected %s bounds map to have %d results", s.name, results)
	}
	return nil
}

func verifyReductions(op *ir.Op) error {
	kinds := ReductionsOf(op)
	if len(kinds) != op.NumResults() {
		return op.Errorf("a reduction must be specified for each output")
	}
	for i, kind := range kinds {
		if !canReduce(kind, op.Result(i).Type()) {
			return op.Errorf("result type cannot match reduction attribute")
		}
	}
	return nil
}

func canReduce(kind arith.RMWKind, t ir.Type) bool {
	switch kind {
	case arith.RMWAssign:
		return true
	case arith.RMWAddF, arith.RMWMulF, arith.RMWMaximumF, arith.RMWMinimumF:
		return ir.IsFloat(t)
	case arith.RMWAddI, arith.RMWMulI, arith.RMWAndI, arith.RMWOrI:
		return ir.IsInt(t)
	case arith.RMWMaxS, arith.RMWMinS:
		return ir.IsSignedInt(t)
	case arith.RMWMaxU, arith.RMWMinU:
		return ir.IsUnsignedInt(t)
	}
	return false
}

func foldParallel(op *ir.Op, _ []ir.Attr) ([]ir.Mixed, bool) {
	oldFrom, oldTo := lower.bounds(op), upper.bounds(op)
	from, to := oldFrom.composed(), oldTo.composed()
	if from.equal(oldFrom) && to.equal(oldTo) {
		return nil, false
	}
	op.SetOperands(slices.Concat(from.Operands, to.Operands))
	op.SetAttr(lower.parallelMap, from.Map)
	op.SetAttr(upper.parallelMap, to.Map)
	return nil, true
}

// reducer combines the values for one result of a running affine.parallel.
type reducer struct {
	identity ir.Attr // nil for an assignment, which is poison until the first value
	combiner *ir.Op  // a detached operation
}

func newReducer(kind arith.RMWKind, result *ir.Value) reducer {
	t := result.Type()
	if kind == arith.RMWAssign {
		return reducer{}
	}
	x, y := ir.Placeholder(t, result.Loc()), ir.Placeholder(t, result.Loc())
	return reducer{kind.Identity(t), ir.NewOp(kind.Op(), result.Loc(), ir.Spec{Operands: []*ir.Value{x, y}})}
}

// inlineParallel runs the iterations in row-major order, and keeps each total in its result.
func inlineParallel(c interp.Code) {
	var ranges []interp.Range
	steps := listed(c.Op, "steps")
	for i, r := range RangesOf(c.Op) {
		ranges = append(ranges, emitRange(c, r.Lower.Map, r.Upper.Map, 0, len(r.Lower.Operands), steps[i]))
	}
	var reducers []reducer
	for i, kind := range ReductionsOf(c.Op) {
		total := c.Op.Result(i)
		reducers = append(reducers, newReducer(kind, total))
		start := interp.Value{Poison: true}
		if identity := reducers[i].identity; identity != nil {
			start = c.FromAttr(identity, total.Type())
		}
		c.Move(c.Reg(total), c.Constant(total.Type(), start))
	}
	c.CountAll(ranges, func(yield *ir.Op) {
		for i, r := range reducers {
			total, next := c.Reg(c.Op.Result(i)), c.Reg(yield.Operand(i))
			if r.combiner != nil {
				c.Move(c.Reg(r.combiner.Operand(0)), total)
				c.Move(c.Reg(r.combiner.Operand(1)), next)
				c.Inlined(r.combiner)
				next = c.Reg(r.combiner.Result(0))
			}
			c.Move(total, next)
		}
	})
}
