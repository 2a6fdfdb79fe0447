package scf

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// While runs its "before" region, and for as long as the Condition there holds, its "after" region
// and then the first again.
var While = &ir.OpDef{
	Name:     "scf.while",
	Operands: []ir.Slot{ir.Many("inits", ir.AnyType)},
	Results:  anyResults,
	Regions:  []ir.RegionSlot{{Name: "before", Blocks: ir.OneBlock}, {Name: "after", Blocks: ir.OneBlock}},
	Traits:   ir.RecursiveEffects | ir.Loop | ir.SingleBlock,
	Syntax:   &syntax.Hooks{Parse: parseWhile, Print: printWhile},
	Verify: func(op *ir.Op) error {
		if err := verifyTerminator(op, 0, Condition, "expects the 'before' region to terminate with 'scf.condition'"); err != nil {
			return err
		}
		return verifyTerminator(op, 1, Yield, "expects the 'after' region to terminate with 'scf.yield'")
	},
	Eval:  interp.Inline(inlineWhile),
	Impls: []any{&ir.RegionFlow{Edges: whileEdges}},
}

// Condition passes values to the "after" region of its While, or else to the loop's results.
var Condition = &ir.OpDef{
	Name:     "scf.condition",
	Operands: []ir.Slot{ir.One("condition", ir.OnlyI1), ir.Many("args", ir.AnyType)},
	Traits:   ir.Pure | ir.Terminator,
	Parents:  []string{"scf.while"},
	Format:   "`(` $condition `)` attr-dict ($args^ `:` type($args))?",
}

// NewWhile builds a loop with results of these types. Before and after build within a region each,
// given its arguments, and return the operands of its terminator. A nil one leaves its block empty.
func NewWhile(b *ir.Builder, types []ir.Type, inits []*ir.Value,
	before func(args []*ir.Value) (condition *ir.Value, passed []*ir.Value), after func(args []*ir.Value) []*ir.Value) *ir.Op {
	op := b.CreateChecked(While, ir.Spec{Operands: inits, Types: types})
	test, body := op.Region(0).AddBlock(ir.TypesOf(inits)...), op.Region(1).AddBlock(types...)
	if before != nil {
		b.In(test, func() {
			condition, passed := before(slices.Clone(test.Args()))
			b.SetEnd(test)
			b.CreateChecked(Condition, ir.Spec{Groups: [][]*ir.Value{{condition}, passed}})
		})
	}
	if after != nil {
		yieldIn(b, body, func() []*ir.Value { return after(slices.Clone(body.Args())) })
	}
	return op
}

func parseWhile(p *syntax.OpParser) {
	var args []syntax.Argument
	var inits []syntax.Ref
	if p.At("(") {
		args, inits = p.Assignments()
	}
	pos := p.Pos()
	p.Expect(":")
	t := p.Type()
	signature, ok := t.(*ir.FunctionType)
	if !ok {
		p.Fail(pos, "invalid kind of type specified: expected builtin.function, but found '%v'", t)
	}
	if signature.Inputs.Len() != len(inits) {
		p.Fail(pos, "expected as many input types as operands (expected %d got %d)", len(inits), signature.Inputs.Len())
	}
	p.AddTypes("results", signature.Results.Slice()...)
	p.AddValues("inits", p.ResolveAll(inits, signature.Inputs.Slice(), pos)...)
	p.SetRegionAsIs("before", p.Region(setTypes(args, signature.Inputs.Slice())))
	p.Expect("do")
	p.SetRegionAsIs("after", p.Region(nil))
	p.AttrDictWithKeyword()
}

func printWhile(p *syntax.Printer, op *ir.Op) {
	printAssignments(p, " ", op.Body().Args(), op.Operands())
	p.Str(" : ").Signature(op.OperandTypes(), op.ResultTypes()).Byte(' ')
	p.Region(op.Region(0), syntax.ShowTerminator)
	p.Str(" do ")
	p.Region(op.Region(1), syntax.ShowArgs|syntax.ShowTerminator)
	p.AttrDictWithKeyword(op)
}

func whileEdges(op, from *ir.Op, known []ir.Attr) []ir.Edge {
	if !from.Is(Condition) {
		return []ir.Edge{{To: op.Region(0), Inputs: op.Body().Args()}}
	}
	edges := []ir.Edge{{Inputs: op.Results(), First: 1}, {To: op.Region(1), Inputs: op.Region(1).Entry().Args(), First: 1}}
	switch condition := knownInt(known, 0); {
	case condition == nil:
		return edges
	case condition.Bool():
		return edges[1:]
	}
	return edges[:1]
}

func inlineWhile(c interp.Code) {
	before, after := c.Op.Region(0), c.Op.Region(1)
	condition, done := before.Entry().Last(), c.NewLabel()
	c.Pass(before.Entry().Args(), c.Op, 0)
	start := c.Loop()
	c.Region(before, func(*ir.Op) { c.At(condition).JumpUnless(c.At(condition).Defined(0), done) })
	c.Pass(after.Entry().Args(), condition, 1)
	c.Region(after, func(yield *ir.Op) { c.Pass(before.Entry().Args(), yield, 0) })
	c.Jump(start)
	c.Bind(done)
	c.Pass(c.Op.Results(), condition, 1)
}
