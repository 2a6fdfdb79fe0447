package scf

import (
	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// If runs its first region if a condition holds, and otherwise its second, which may be empty.
var If = &ir.OpDef{
	Name:       "scf.if",
	Operands:   []ir.Slot{ir.One("condition", ir.OnlyI1)},
	Results:    anyResults,
	Regions:    []ir.RegionSlot{{Name: "thenRegion", Blocks: ir.OneBlock}, {Name: "elseRegion", Blocks: ir.AtMostOneBlock}},
	Traits:     ir.RecursivelyPure | ir.NoRegionArgs,
	Terminator: "scf.yield",
	Syntax:     &syntax.Hooks{Parse: parseIf, Print: printIf},
	Verify: func(op *ir.Op) error {
		if op.NumResults() > 0 && !hasElse(op) {
			return op.Errorf("must have an else block if defining values")
		}
		return nil
	},
	Eval: interp.Inline(func(c interp.Code) {
		otherwise, done := c.NewLabel(), c.NewLabel()
		c.JumpUnless(c.Defined(0), otherwise)
		inlineForResults(c, 0, done)
		c.Bind(otherwise)
		inlineForResults(c, 1, done)
		c.Bind(done)
	}),
	Impls: []any{oneRegionRuns(func(op *ir.Op, known []ir.Attr) []*ir.Region {
		switch condition := knownInt(known, 0); {
		case condition == nil:
			return op.Regions()
		case condition.Bool():
			return op.Regions()[:1]
		}
		return op.Regions()[1:]
	}), &analysis.Branching{Tested: (*ir.Op).Operands}},
}

func hasElse(op *ir.Op) bool { return !op.Region(1).Empty() }

// NewIf builds a conditional with results of these types. Then and otherwise build within a region
// each, and return what it yields. A nil one leaves its region without a block.
func NewIf(b *ir.Builder, condition *ir.Value, types []ir.Type, then, otherwise func() []*ir.Value) *ir.Op {
	op := b.CreateChecked(If, ir.Spec{Operands: []*ir.Value{condition}, Types: types})
	for i, body := range [...]func() []*ir.Value{then, otherwise} {
		if body != nil {
			yieldIn(b, op.Region(i).AddBlock(), body)
		}
	}
	return op
}

func parseIf(p *syntax.OpParser) {
	p.AddValues("condition", p.Resolve(p.Operand(), ir.I1))
	p.ThenElse()
}

func printIf(p *syntax.Printer, op *ir.Op) {
	p.Print(" ", op.Operand(0))
	if op.NumResults() > 0 {
		p.Print(" -> (", op.ResultTypes(), ")")
	}
	p.ThenElse(op)
	p.AttrDict(op)
}
