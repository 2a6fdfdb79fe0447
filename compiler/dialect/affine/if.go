package affine

import (
	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// If runs its first region if its operands are a point of an integer set, and otherwise its second.
var If = &ir.OpDef{
	Name:       ifName,
	Operands:   []ir.Slot{ir.Many("operands", ir.AnyType)},
	Results:    []ir.Slot{ir.Many("results", ir.AnyType)},
	Attrs:      []ir.AttrSlot{ir.Required("condition", affinemap.SetAttrKind)},
	Regions:    []ir.RegionSlot{{Name: "thenRegion", Blocks: ir.OneBlock}, {Name: "elseRegion"}},
	Terminator: yieldName,
	Traits:     ir.RecursivelyPure | ir.NoRegionArgs,
	Speculate:  func(op *ir.Op) bool { return isTotal(ConditionOf(op).AsMap().Results.Slice()) },
	Syntax:     &syntax.Hooks{Parse: parseIf, Print: printIf},
	Verify:     verifyIf,
	Eval:       interp.Inline(inlineIf),
	Impls:      []any{&ir.RegionFlow{Edges: ifEdges}, &analysis.Branching{Tested: (*ir.Op).Operands}},
}

// ConditionOf returns the set of an affine.if.
func ConditionOf(op *ir.Op) *affinemap.IntegerSet {
	return ir.AttrAs[*affinemap.IntegerSet](op, "condition")
}

func parseIf(p *syntax.OpParser) {
	set := parseAttrAs[*affinemap.IntegerSet](p, nil)
	p.SetAttr("condition", set)
	p.AddValues("operands", parseInputsOf(p, "integer set", set.NumDims, set.NumSymbols)...)
	p.ThenElse()
}

func printIf(p *syntax.Printer, op *ir.Op) {
	set := ConditionOf(op)
	p.Print(" ", set)
	printInputs(p, Binding{set.AsMap(), op.Operands()})
	p.OptionalArrow(op.ResultTypes())
	p.ThenElse(op)
	p.AttrDict(op, "condition")
}

func verifyIf(op *ir.Op) error {
	set := ConditionOf(op)
	if op.NumOperands() != set.NumInputs() {
		return op.Errorf("operand count and condition integer set dimension and symbol count must match")
	}
	return checkerOf(op).inputs(0, op.NumOperands(), set.NumDims)
}

func ifEdges(op, from *ir.Op, _ []ir.Attr) []ir.Edge {
	if from != op {
		return []ir.Edge{{Inputs: op.Results()}}
	}
	otherwise := ir.Edge{To: op.Region(1), First: op.NumOperands()}
	if otherwise.To.Empty() {
		otherwise.To, otherwise.Inputs = nil, op.Results()
	}
	return []ir.Edge{{To: op.Region(0), First: op.NumOperands()}, otherwise}
}

func inlineIf(c interp.Code) {
	set, otherwise, done := ConditionOf(c.Op), c.NewLabel(), c.NewLabel()
	yield := func(exit *ir.Op) { c.Pass(c.Op.Results(), exit, 0) }
	for i, v := range emitDefinedMap(c, set.AsMap(), 0) {
		holds := num.SGE
		if set.Constraints.At(i).IsEq {
			holds = num.EQ
		}
		c.JumpUnless(c.Compare(holds, v, c.Index(0)), otherwise)
	}
	c.Region(c.Op.Region(0), yield)
	c.Jump(done)
	c.Bind(otherwise)
	c.Region(c.Op.Region(1), yield)
	c.Bind(done)
}

func foldIf(op *ir.Op, _ []ir.Attr) ([]ir.Mixed, bool) {
	set := ConditionOf(op)
	old := Binding{set.AsMap(), op.Operands()}
	b := old.composedIfApplied().Canonical()
	if b.equal(old) {
		return nil, false
	}
	op.SetAttr("condition", set.WithMap(b.Map))
	op.SetOperands(b.Operands)
	return nil, true
}

// if 0 == 0 { x } else { y } => x, and if 1 == 0 { x } else { y } => y
func inlineTakenBranch(op *ir.Op, r *rewrite.Rewriter) bool {
	constraints := ConditionOf(op).Constraints
	only := constraints.At(0)
	if constraints.Len() > 1 || !only.IsEq || !only.Expr.Is(0) && !only.Expr.Is(1) {
		return false
	}
	block := op.Region(int(only.Expr.Value)).Entry()
	if block == nil {
		r.Erase(op)
		return true
	}
	r.ReplaceByBlock(op, block)
	return true
}
