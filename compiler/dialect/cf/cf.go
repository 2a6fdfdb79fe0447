// Package cf is MLIR's cf dialect: unstructured control flow.
package cf

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// Dialect is the cf dialect.
var Dialect = ir.NewLazyDialect("cf", func(d *ir.Dialect) {
	d.Add(Assert, Br, CondBr, Switch)
	d.Impls = append(d.Impls, &rewrite.Inliner{})
	attachPatterns(d)
})

// Assert stops the program with a message if its operand is false.
var Assert = &ir.OpDef{
	Name:     "cf.assert",
	Operands: []ir.Slot{ir.One("arg", ir.OnlyI1)},
	Attrs:    []ir.AttrSlot{ir.Required("msg", ir.StringKind)},
	Format:   "$arg `,` $msg attr-dict",
	Effects:  ir.Always(ir.Write),
	Eval:     interp.Assertion(func(x interp.Step) { x.Stop(interp.Aborted, "assertion failed: %s", x.Op.Str("msg")) }),
}

// Br jumps to a block.
var Br = &ir.OpDef{
	Name:       "cf.br",
	Operands:   []ir.Slot{ir.Many("destOperands", ir.AnyType)},
	Successors: []ir.SuccessorSlot{{Name: "dest", Operands: "destOperands"}},
	Traits:     ir.Pure | ir.Terminator,
	Format:     "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict",
	Eval:       interp.Jump,
	Impls:      []any{Jump},
}

// CondBr jumps to one of two blocks.
var CondBr = &ir.OpDef{
	Name: "cf.cond_br",
	Operands: []ir.Slot{
		ir.One("condition", ir.OnlyI1), ir.Many("trueDestOperands", ir.AnyType), ir.Many("falseDestOperands", ir.AnyType),
	},
	Attrs: []ir.AttrSlot{ir.Optional("branch_weights", ir.I32ArrayKind)},
	Successors: []ir.SuccessorSlot{
		{Name: "trueDest", Operands: "trueDestOperands"}, {Name: "falseDest", Operands: "falseDestOperands"},
	},
	Traits: ir.Pure | ir.Terminator | ir.SizedOperands,
	Format: "$condition (`weights` `(` $branch_weights^ `)`)? `,` " +
		"$trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,` " +
		"$falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict",
	Verify: VerifyWeights,
	Eval:   interp.CondJump,
	Impls:  []any{conditional},
}

// The [ir.Branch] of the branches of any dialect that work like Br and CondBr.
var (
	Jump        = &ir.Branch{Taken: func(*ir.Op, []ir.Attr) int { return 0 }}
	conditional = &ir.Branch{Taken: func(_ *ir.Op, known []ir.Attr) int {
		switch condition, ok := known[0].(*ir.IntAttr); {
		case !ok:
			return -1
		case condition.Bool():
			return 0
		}
		return 1
	}}
)

// NewAssert builds a check that stops the program with a message. It panics unless the condition is an i1.
func NewAssert(b *ir.Builder, condition *ir.Value, message string) *ir.Op {
	return ir.Must(b.Draft(Assert).Operand("arg", condition).Attr("msg", ir.Str(message)).Build())
}

// NewBr builds a jump.
func NewBr(b *ir.Builder, to *ir.Block, args ...*ir.Value) *ir.Op {
	return b.CreateChecked(Br, ir.Spec{Operands: args, Successors: []*ir.Block{to}})
}

// NewCondBr builds a conditional branch.
func NewCondBr(b *ir.Builder, condition *ir.Value, yes *ir.Block, yesArgs []*ir.Value, no *ir.Block, noArgs []*ir.Value) *ir.Op {
	return b.CreateChecked(CondBr, CondBrSpec(condition, yes, yesArgs, no, noArgs))
}

// CondBrSpec returns the content of a CondBr, or of another dialect's operation with the same slots.
func CondBrSpec(condition *ir.Value, yes *ir.Block, yesArgs []*ir.Value, no *ir.Block, noArgs []*ir.Value) ir.Spec {
	return ir.Spec{Groups: [][]*ir.Value{{condition}, yesArgs, noArgs}, Successors: []*ir.Block{yes, no}}
}

// VerifyWeights checks an operation's "branch_weights" against its successors.
func VerifyWeights(op *ir.Op) error {
	weights := op.Ints("branch_weights")
	switch {
	case len(weights) == 0:
		return nil
	case len(weights) != op.NumSuccessors():
		return op.PlainErrorf("expects number of branch weights to match number of successors: %d vs %d",
			len(weights), op.NumSuccessors())
	case !slices.ContainsFunc(weights, func(w int64) bool { return w != 0 }):
		return op.PlainErrorf("branch weights cannot all be zero")
	}
	return nil
}

// DropUnreachable removes the blocks that control cannot get to from the region's entry.
func DropUnreachable(region *ir.Region) {
	dead := slices.DeleteFunc(slices.Collect(region.Blocks()), (*ir.Block).Reachable)
	for _, block := range dead {
		block.DropReferences()
	}
	for _, block := range dead {
		block.Detach()
	}
}
