package tensor

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// The interfaces of Insert and InsertSlice, whose operand 1 is "dest".
var (
	intoDest    = &shaped.DestinationStyle{Slot: "dest"}
	updatesDest = &interp.Updater{Operand: 1}
)

// AbsorbCasts attaches the pattern op(cast(x)) => cast(op(x)), for casts that only forget sizes, to a
// shaped.DestinationStyle operation whose regions do not depend on its operands' shapes. Call it from
// the dialect's load function, before attaching the operation's own patterns.
func AbsorbCasts(d *ir.Dialect, def *ir.OpDef) {
	rewrite.Canonical(d, def, "FoldTensorCastProducerOp", absorbCasts)
}

func absorbCasts(op *ir.Op, r *rewrite.Rewriter) bool {
	if !slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool { return exactSource(v) != nil }) {
		return false
	}
	exact := r.Clone(op, new(ir.Mapping))
	shaped.FoldTensorCasts(exact)
	results := exact.Results()
	for i, result := range results {
		result.SetType(shaped.TiedInit(result).Type())
		results[i] = CastTo(r.Builder, result, op.Result(i).Type())
	}
	r.Replace(op, results...)
	return true
}
