package fuzz

import (
	"context"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// reduce returns a program from which no one thing can be removed without losing the bug.
func (c *campaign) reduce(ctx context.Context, program string, bug outcome, reason string) (smaller, itsReason string) {
	for n := 0; ctx.Err() == nil; n++ {
		module := ir.Must(c.load(program)) // it has loaded before
		edits := editsOf(module.Body().First())
		if n >= len(edits) {
			break
		}
		edits[n]()
		candidate := string(syntax.Print(module, syntax.PrintOptions{}))
		if found, why := c.try(ctx, candidate); found == bug {
			program, reason = candidate, why
			n = -1
		}
	}
	return program, reason
}

// editsOf lists the ways to make a function of one block smaller. Only one of them may be applied.
func editsOf(function *ir.Op) (edits []func()) {
	body := function.Body()
	exit := body.Last()
	updateSignature := func() { function.SetSignature(body.ArgTypes(), exit.OperandTypes()) }
	for i := range exit.NumOperands() {
		edits = append(edits, func() {
			exit.SetOperands(slices.Delete(exit.Operands(), i, i+1))
			updateSignature()
		})
	}
	for op := exit.Prev(); op != nil; op = op.Prev() {
		if op.Unused() {
			edits = append(edits, op.Erase)
			continue
		}
		for _, operand := range op.Operands() {
			if op.NumResults() == 1 && operand.Type() == op.Type() {
				edits = append(edits, func() {
					op.ReplaceUses(operand)
					op.Erase()
				})
			}
		}
	}
	if slices.ContainsFunc(body.Args(), (*ir.Value).Unused) {
		edits = append(edits, func() {
			body.EraseArgs((*ir.Value).Unused)
			updateSignature()
		})
	}
	return edits
}
