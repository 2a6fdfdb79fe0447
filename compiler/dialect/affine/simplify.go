package affine

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// rebind replaces op by an operation with the same leading operands and another map.
func rebind(op *ir.Op, r *rewrite.Rewriter, b Binding) bool {
	spec := b.spec(op.OperandRange(0, op.NumOperands()-mapOf(op).NumInputs())...)
	spec.Types, spec.Attrs = op.ResultTypes(), append(op.AppendProps(nil), spec.Attrs...)
	r.ReplaceOp(op, r.Create(op.Def, spec))
	return true
}

// f(apply g(x)) => (f . g)(x), in its simplest form
func simplifyMap(op *ir.Op, r *rewrite.Rewriter) bool {
	old := BindingOf(op)
	b := old.composed().Canonical().withinRanges()
	return !b.equal(old) && rebind(op, r, b)
}

// min(x) => x
func extremumOfOne(op *ir.Op, r *rewrite.Rewriter) bool {
	if mapOf(op).Results.Len() != 1 {
		return false
	}
	r.Replace(op, NewApply(r.Builder, BindingOf(op).recast(symbol, isOnlyDimension)))
	return true
}

// min(x, y, x) => min(x, y)
func dropRepeatedResults(op *ir.Op, r *rewrite.Rewriter) bool {
	results, seen := mapOf(op).Results, map[*affinemap.Expr]bool{}
	distinct := slices.DeleteFunc(results.Slice(), func(e *affinemap.Expr) bool {
		repeated := seen[e]
		seen[e] = true
		return repeated
	})
	return len(distinct) < results.Len() && rebind(op, r, BindingOf(op).withResults(distinct...))
}

// min(min(x, y), z) => min(z, x, y)
func extremumOfExtremum(op *ir.Op, r *rewrite.Rewriter) bool {
	b := BindingOf(op)
	in := inputsOf(b)
	var kept, merged []*affinemap.Expr
	for _, e := range b.Map.Results.All() {
		if v := b.Operand(e); v != nil && v.DefinedBy(op.Def) != nil && v.Op() != op {
			merged = append(merged, in.absorb(BindingOf(v.Op()))...)
		} else {
			kept = append(kept, e)
		}
	}
	return merged != nil && sizeOf(merged)+sizeOf(kept) <= maxComposed && rebind(op, r, in.bind(append(kept, merged...)))
}

// min(x, y) => min(y, x), to put linear results in the order of their coefficients
func sortResults(op *ir.Op, r *rewrite.Rewriter) bool {
	m := mapOf(op)
	rows := make(map[*affinemap.Expr][]int64, m.Results.Len())
	for _, e := range m.Results.All() {
		rows[e] = e.Coefficients(m.NumDims, m.NumSymbols)
		if rows[e] == nil || !e.IsPure() {
			return false
		}
	}
	sorted := m.Results.Slice()
	slices.SortStableFunc(sorted, func(a, b *affinemap.Expr) int { return slices.Compare(rows[a], rows[b]) })
	return !slices.Equal(sorted, m.Results.Slice()) && rebind(op, r, BindingOf(op).withResults(sorted...))
}
