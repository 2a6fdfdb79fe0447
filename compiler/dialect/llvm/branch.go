package llvm

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/cf"
	"github.com/mlirtest/mlirtest/compiler/dialect/ub"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/record"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

var (
	weightsSlot = ir.Optional("branch_weights", ir.I32ArrayKind)
	loopSlot    = ir.Optional("loop_annotation", recordKind("loop_annotation", ""))
)

// Br jumps to a block.
var Br = &ir.OpDef{
	Name:       "llvm.br",
	Operands:   []ir.Slot{ir.Many("destOperands", anyType)},
	Attrs:      []ir.AttrSlot{loopSlot},
	Successors: cf.Br.Successors,
	Traits:     ir.Pure | ir.Terminator,
	Format:     cf.Br.Format,
	Eval:       interp.Jump,
	Impls:      []any{cf.Jump},
}

// CondBr jumps to one of two blocks.
var CondBr = &ir.OpDef{
	Name:       "llvm.cond_br",
	Operands:   []ir.Slot{ir.One("condition", ir.OnlyI1), ir.Many("trueDestOperands", anyType), ir.Many("falseDestOperands", anyType)},
	Attrs:      []ir.AttrSlot{weightsSlot, loopSlot},
	Successors: cf.CondBr.Successors,
	Traits:     ir.Pure | ir.Terminator | ir.SizedOperands,
	Format:     cf.CondBr.Format,
	Verify:     cf.VerifyWeights,
	Eval:       interp.CondJump,
}

// Switch jumps to the block for an integer's value. cf.NewSwitch builds one, and cf.Cases reads it.
var Switch = &ir.OpDef{
	Name:       "llvm.switch",
	Operands:   append([]ir.Slot{ir.One("value", ir.AnySignlessInt)}, cf.Switch.Operands[1:]...),
	Attrs:      slices.Concat(cf.Switch.Attrs, []ir.AttrSlot{weightsSlot}),
	Successors: cf.Switch.Successors,
	Traits:     ir.Pure | ir.Terminator | ir.SizedOperands,
	Format: "$value `:` type($value) `,` custom<Cases>(ref(type($value)), $defaultOperands, type($defaultOperands), " +
		"$case_values, $caseOperands, type($caseOperands)) attr-dict",
	Syntax: syntax.Directives(&syntax.Directive{Name: "Cases", Parse: parseCases, Print: printCases}),
	Verify: verifySwitch,
	Eval:   interp.Switch(cf.CaseValues),
}

// IndirectBr jumps to the block whose address it is given.
var IndirectBr = &ir.OpDef{
	Name:       "llvm.indirectbr",
	Operands:   []ir.Slot{ir.One("addr", pointer), ir.Lists("succOperands", ir.AnyType, "indbr_operand_segments")},
	Attrs:      []ir.AttrSlot{ir.Required("indbr_operand_segments", ir.I32ArrayKind)},
	Successors: []ir.SuccessorSlot{{Name: "successors", Operands: "succOperands", Variadic: true}},
	Traits:     ir.Pure | ir.Terminator,
	Format:     "$addr `:` type($addr) `,` custom<Targets>($succOperands, type($succOperands)) attr-dict",
	Syntax:     syntax.Directives(&syntax.Directive{Name: "Targets", Parse: parseTargets, Print: printTargets}),
	Eval:       only(func(op *ir.Op) bool { return op.NumSuccessors() > 0 }, interp.Switch(targetAddresses)),
}

// BlockTag names its block for a BlockAddress.
var BlockTag = &ir.OpDef{
	Name:   "llvm.blocktag",
	Attrs:  []ir.AttrSlot{ir.Required("tag", recordKind("blocktag", ""))},
	Format: "$tag attr-dict",
	Eval:   doNothing,
}

// Unreachable ends a block that it is undefined behaviour to reach.
var Unreachable = &ir.OpDef{Name: "llvm.unreachable", Traits: ir.Terminator, Format: "attr-dict", Eval: ub.Unreachable.Eval}

// NewBr builds a jump.
func NewBr(b *ir.Builder, to *ir.Block, args ...*ir.Value) *ir.Op {
	return b.CreateChecked(Br, ir.Spec{Operands: args, Successors: []*ir.Block{to}})
}

// NewCondBr builds a conditional branch.
func NewCondBr(b *ir.Builder, condition *ir.Value, yes *ir.Block, yesArgs []*ir.Value, no *ir.Block, noArgs []*ir.Value) *ir.Op {
	return b.CreateChecked(CondBr, cf.CondBrSpec(condition, yes, yesArgs, no, noArgs))
}

func parseCases(p *syntax.OpParser, _ []string) {
	t := p.SlotTypes("value")[0]
	var fallback cf.Case
	var cases []cf.Case
	fallback.To, fallback.Args = p.Edge()
	p.Expect("[")
	for more := !p.At("]"); more; more = p.Accept(",") {
		c := cf.Case{Value: p.Bits(max(ir.BitWidth(t), 64)).Resize(ir.BitWidth(t), true)}
		p.Expect(":")
		c.To, c.Args = p.Edge()
		cases = append(cases, c)
	}
	p.Expect("]")
	cf.SetCases(p, t, fallback, cases)
}

func printCases(p *syntax.Printer, op *ir.Op, _ []string) {
	fallback, cases := cf.Cases(op)
	p.Edge(fallback.To, fallback.Args)
	p.Str(" [")
	for i, c := range cases {
		if i > 0 {
			p.Byte(',')
		}
		p.Newline()
		p.Print("  ", c.Value.Text(true), ": ")
		p.Edge(c.To, c.Args)
	}
	p.Newline()
	p.Byte(']')
}

func verifySwitch(op *ir.Op) error {
	if err := cf.VerifyWeights(op); err != nil {
		return err
	}
	dense, values := ir.AttrAs[*ir.DenseAttr](op, "case_values"), 0
	if dense != nil {
		values = dense.Len()
	}
	if values != op.NumSuccessors()-1 {
		return op.Errorf("expects number of case values to match number of case destinations")
	}
	if dense != nil && dense.ShapedType().Elem() != op.Operand(0).Type() {
		return op.PlainErrorf("expects case value type to match condition value type")
	}
	return nil
}

func parseTargets(p *syntax.OpParser, _ []string) {
	var sizes []int64
	p.ListIn(syntax.Squares, "successor blocks", func() {
		to, args := p.Edge()
		p.AddSuccessors(to)
		p.AddValues("succOperands", args...)
		sizes = append(sizes, int64(len(args)))
	})
	p.SetAttr("indbr_operand_segments", ir.I32Array(sizes))
}

func printTargets(p *syntax.Printer, op *ir.Op, _ []string) {
	p.Byte('[')
	args := op.Group("succOperands")
	for i, n := range op.Ints("indbr_operand_segments") {
		if i > 0 {
			p.Byte(',')
		}
		p.Newline()
		p.Edge(op.Successor(i), args[:n])
		args = args[n:]
	}
	if op.NumSuccessors() > 0 {
		p.Newline()
	}
	p.Byte(']')
}

// tagAddress returns the run-time address of the block with a tag. It is never null.
func tagAddress(tag ir.Attr) uint64 { return uint64(tag.(*record.Attr).Int("id")) + 1 }

// targetAddresses returns the address of each successor of an IndirectBr but the first, which it
// takes for any other.
func targetAddresses(op *ir.Op) []num.Int {
	addresses := slices.Repeat([]num.Int{num.Zero(64)}, op.NumSuccessors()-1)
	for i := range addresses {
		for inner := range op.Successor(i + 1).Ops() {
			if inner.Is(BlockTag) {
				addresses[i] = num.NewUint(64, tagAddress(inner.Attr("tag")))
			}
		}
	}
	return addresses
}
