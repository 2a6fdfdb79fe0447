package rewrite

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// DropOperands removes the operands that dead selects, which must be in optional or variadic slots.
func (r *Rewriter) DropOperands(op *ir.Op, dead func(*ir.Use) bool) {
	groups := make([][]*ir.Value, len(op.Def.Operands))
	for slot := range groups {
		start, n := op.Span(slot)
		for i := start; i < start+n; i++ {
			if !dead(op.Use(i)) {
				groups[slot] = append(groups[slot], op.Operand(i))
			}
		}
	}
	for slot, group := range groups {
		op.SetGroup(op.Def.Operands[slot].Name, group...)
	}
	r.Modified(op)
}

// DropResults replaces op by one without the unused results that dead selects, if there are any.
func (r *Rewriter) DropResults(op *ir.Op, dead func(*ir.Value) bool) {
	kept := slices.DeleteFunc(op.Results(), dead)
	if len(kept) == op.NumResults() {
		return
	}
	smaller := r.Retyped(op, ir.TypesOf(kept))
	for i, result := range kept {
		r.ReplaceUses(result, smaller.Result(i))
	}
	r.Erase(op)
}

// Retyped builds, just before op, a copy of it with other result types, and moves op's regions there.
func (r *Rewriter) Retyped(op *ir.Op, types []ir.Type) *ir.Op {
	return r.At(op).Create(op.Def, ir.Spec{Operands: op.Operands(), Types: types, Attrs: op.Attrs(), Regions: op.Regions(), Exact: true})
}
