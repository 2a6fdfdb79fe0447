package spirv

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/ub"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Selection holds the blocks of a choice: first its header, and last its merge block.
var Selection = &ir.OpDef{Name: "spirv.mlir.selection", Lazy: func(name string) *ir.OpDef {
	return construct(name, "selection_control", selectionControls, verifySelection)
}}

// Loop holds the blocks of a loop: its entry, its header, any others, its continue block and its
// merge block.
var Loop = &ir.OpDef{Name: "spirv.mlir.loop", Lazy: func(name string) *ir.OpDef {
	return construct(name, "loop_control", loopControls, verifyLoop)
}}

// Merge ends a Selection or a Loop, and gives its results.
var Merge = &ir.OpDef{
	Name:     "spirv.mlir.merge",
	Operands: []ir.Slot{ir.Many("operands", ir.AnyType)},
	Traits:   ir.Pure | ir.Terminator | ir.ReturnLike,
	Parents:  []string{"spirv.mlir.selection", "spirv.mlir.loop"},
	Format:   "attr-dict ($operands^ `:` type($operands))?",
}

func structuredOps() []*ir.OpDef { return []*ir.OpDef{Selection, Loop, Merge} }

// roles keeps the merge block, and a loop's continue block.
var roles = &rewrite.Construct{
	Exit: Merge,
	Required: func(b *ir.Block) bool {
		return b.Next() == nil || b.Next().Next() == nil && b.Parent().Name() == "spirv.mlir.loop"
	},
	Filler: func(b *ir.Builder, t ir.Type) *ir.Value {
		if !anyType.Match(t) {
			return b.NewAs(ub.Poison, t)
		}
		return b.NewAs(Undef, t)
	},
}

// keepsForeign holds on to the constants that the body of a function in a spirv.module may not have.
var keepsForeign = &rewrite.KeepsConstants{Of: func(op *ir.Op, d *ir.Dialect) bool {
	return d.Name != "spirv" && op.Parent().Name() == "spirv.func" &&
		op.Parent().Parent() != nil && op.Parent().Parent().Name() == "spirv.module"
}}

// IsConstruct reports whether op is a Selection or a Loop.
func IsConstruct(op *ir.Op) bool { return op.Is(Selection) || op.Is(Loop) }

// NewConstruct builds a Selection or a Loop with no results, whose region has only its merge block.
func NewConstruct(b *ir.Builder, def *ir.OpDef) *ir.Op {
	def.Load()
	control := def.Attrs[0]
	op := b.Create(def, ir.Spec{Attrs: []ir.NamedAttr{ir.Named(control.Name, control.Kind.Enum.Zero())}})
	b.In(op.Region(0).AddBlock(), func() { b.Do(Merge) })
	return op
}

func construct(name, control string, controls *ir.Enum, verify func(*ir.Op) error) *ir.OpDef {
	return &ir.OpDef{
		Name:    name,
		Results: []ir.Slot{ir.Many("results", ir.AnyType)},
		Attrs:   []ir.AttrSlot{ir.Required(control, controls.Kind())},
		Regions: []ir.RegionSlot{{Name: "body"}},
		Rules:   inFunction,
		Syntax:  &syntax.Hooks{Parse: parseConstruct, Print: printConstruct},
		VerifyRegions: func(op *ir.Op) error {
			if err := verifyMerge(op); err != nil || op.Region(0).Empty() {
				return err
			}
			return verify(op)
		},
		Eval:  interp.InPlace,
		Impls: []any{roles, keepsForeign},
	}
}

func parseConstruct(p *syntax.OpParser) {
	control := p.Def.Attrs[0]
	var flags int64
	if p.Accept("control") {
		p.Expect("(")
		flags = parseKeywordCase(p.Parser, control.Kind.Enum, control.Name)
		p.Expect(")")
	}
	p.SetAttr(control.Name, control.Kind.Enum.Attr(flags))
	if p.Accept("->") {
		p.AddTypes("results", p.Types()...)
	}
	p.SetRegionAsIs("body", p.Region(nil))
}

func printConstruct(p *syntax.Printer, op *ir.Op) {
	if control := op.Def.Attrs[0].Name; op.Int(control) != 0 {
		p.Print(" control(", enumName(op, control), ")")
	}
	if op.NumResults() > 0 {
		p.Print(" -> ", op.ResultTypes())
	}
	p.Byte(' ')
	p.Region(op.Region(0), syntax.ShowTerminator)
}

func verifyMerge(op *ir.Op) error {
	body := op.Region(0)
	if body.Empty() {
		return nil
	}
	if last := body.Last(); last.Len() != 1 || !last.Last().Is(Merge) {
		return op.Errorf("last block must be the merge block with only one 'spirv.mlir.merge' op")
	}
	for block := range body.Blocks() {
		if block != body.Last() && block.Last().Is(Merge) {
			return op.Errorf("should not have 'spirv.mlir.merge' op outside the merge block")
		}
	}
	if given := body.Last().Last().OperandTypes(); !slices.Equal(given, op.ResultTypes()) {
		return op.Errorf("result types do not match types yielded with `spirv.mlir.merge`")
	}
	return nil
}

func verifySelection(op *ir.Op) error {
	if op.Region(0).Len() == 1 {
		return op.Errorf("must have a selection header block")
	}
	return nil
}

func verifyLoop(op *ir.Op) error {
	body := op.Region(0)
	entry := body.Entry()
	header := entry.Next()
	switch {
	case body.Len() == 1:
		return op.Errorf("must have an entry block branching to the loop header block")
	case body.Len() == 2:
		return op.Errorf("must have a loop header block branched from the entry block")
	case entry.Len() != 1 || !entry.Last().Is(Branch) || entry.Succ(0) != header:
		return op.Errorf("entry block must only have one 'spirv.Branch' op to the second block")
	case body.Len() == 3:
		return op.Errorf("requires a loop continue block branching to the loop header block")
	}
	latch := body.Last().Prev()
	if !slices.Contains(latch.Last().Successors(), header) {
		return op.Errorf("second to last block must be the loop continue block that branches to the loop header block")
	}
	for block := header.Next(); block != latch; block = block.Next() {
		if slices.Contains(block.Last().Successors(), header) {
			return op.Errorf("can only have the entry and loop continue block branching to the loop header block")
		}
	}
	return nil
}
