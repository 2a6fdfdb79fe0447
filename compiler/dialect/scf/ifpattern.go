package scf

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// negated returns c if the condition is c xor true, and otherwise nil.
func negated(condition *ir.Value) *ir.Value {
	if xor := condition.DefinedBy(arith.XOrI); xor != nil && arith.IsInt(xor.Operand(1).Constant(), num.Int.IsOne) {
		return xor.Operand(0)
	}
	return nil
}

// yielded returns what a branch yields, which is nothing if it has no block.
func yielded(region *ir.Region) []*ir.Value {
	if region.Empty() {
		return nil
	}
	return region.Entry().Last().Operands()
}

// if !c { a } else { b } => if c { b } else { a }
func swapNegatedBranches(op *ir.Op, _ []ir.Attr) ([]ir.Mixed, bool) {
	condition := negated(op.Operand(0))
	if condition == nil || !hasElse(op) {
		return nil, false
	}
	op.SetOperand(0, condition)
	var then ir.Region
	then.Splice(op.Region(0), nil)
	op.Region(0).Splice(op.Region(1), nil)
	op.Region(1).Splice(&then, nil)
	return nil, true
}

// if c { a }; if c { b } => if c { a; b }, and likewise for opposite conditions
func joinAdjacentIfs(second *ir.Op, r *rewrite.Rewriter) bool {
	first := second.Prev()
	if !first.Is(If) {
		return false
	}
	condition, later := first.Operand(0), slices.Clone(second.Regions())
	if other := second.Operand(0); negated(other) == condition || negated(condition) == other {
		slices.Reverse(later)
	} else if other != condition {
		return false
	}
	// Each join copies the results, so in a long run they double at a time.
	const manyResults = 128
	if next := second.Next(); first.NumResults() > manyResults+2*second.NumResults() && next.Is(If) && next.Operand(0) == second.Operand(0) {
		return joinAdjacentIfs(next, r.At(next))
	}
	for side, region := range later {
		for i, v := range yielded(first.Region(side)) {
			replaceWithin(r, region, first.Result(i), v)
		}
	}
	joined := r.Create(If, ir.Spec{
		Operands: []*ir.Value{condition}, Types: append(first.ResultTypes(), second.ResultTypes()...), Regions: first.Regions(),
	})
	for side, region := range later {
		switch into := joined.Region(side); {
		case into.Empty():
			into.Splice(region, nil)
		case !region.Empty():
			passed, middle := yielded(into), into.Entry().Last()
			r.MergeBlocks(region.Entry(), into.Entry())
			r.Erase(middle)
			yieldInstead(r, into.Entry(), append(passed, yielded(into)...))
		}
	}
	results, n := joined.Results(), first.NumResults()
	r.Replace(first, results[:n]...)
	r.Replace(second, results[n:]...)
	return true
}

// if a { if b { x } } => if a and b { x }, when neither does anything otherwise. The outer test
// may be what keeps the inner one from branching on poison.
func joinNestedIfs(op *ir.Op, r *rewrite.Rewriter) bool {
	inner := soleOp(op.Body())
	if !inner.Is(If) || !isIdle(op.Region(1)) || !isIdle(inner.Region(1)) || !analysis.DefinedWith(inner.Operand(0), op.Operand(0)) {
		return false
	}
	then, otherwise := yielded(op.Region(0)), yielded(op.Region(1))
	var selected []int // the results that depend on the outer condition alone
	for i, v := range then {
		switch {
		case v.Op() != inner:
			selected = append(selected, i)
		case terminator(inner, 1).Operand(v.Index()) != otherwise[i]:
			return false
		default:
			then[i] = terminator(inner, 0).Operand(v.Index())
		}
	}
	joined := NewIf(r.Builder, r.New(arith.AndI, op.Operand(0), inner.Operand(0)), op.ResultTypes(), nil, nil)
	results := joined.Results()
	r.SetBefore(joined)
	for _, i := range selected {
		results[i] = r.New(arith.Select, op.Operand(0), then[i], otherwise[i])
	}
	r.MergeBlocks(inner.Body(), joined.Region(0).AddBlock())
	yieldInstead(r, joined.Body(), then)
	if len(otherwise) > 0 {
		yieldIn(r.At(op).Builder, joined.Region(1).AddBlock(), func() []*ir.Value { return otherwise })
	}
	r.Replace(op, results...)
	return true
}

// The condition is true within the first region, and false within the second.
func propagateCondition(op *ir.Op, r *rewrite.Rewriter) bool {
	if op.Operand(0).Constant() != nil {
		return false
	}
	var known [2]*ir.Value
	for _, use := range conditionUses(op, r) {
		for side, region := range op.Regions() {
			if region.Ancestor(use.Owner()) == nil {
				continue
			}
			if known[side] == nil {
				known[side] = arith.NewBool(r.Builder, side == 0)
			}
			r.SetOperand(use.Owner(), use.Index(), known[side])
		}
	}
	return known[0] != nil || known[1] != nil
}

// fewUses is how many uses of a condition are cheap enough to look at again for each If.
const fewUses = 32

// conditionUses returns at least those uses of an If's condition that are within it. Any number of
// operations may share a condition, so it may look through the regions instead of the uses.
func conditionUses(op *ir.Op, r *rewrite.Rewriter) (uses []*ir.Use) {
	condition := op.Operand(0)
	for use := range condition.Uses() {
		if use.Owner() != op {
			uses = append(uses, use)
		}
		if len(uses) == fewUses {
			break
		}
	}
	if len(uses) < fewUses {
		return uses
	}
	if next := op.Next(); next.Is(If) && next.Operand(0) == condition {
		return nil // it is about to be joined, and a run of them must not be read again at each step
	}
	uses = uses[:0]
	op.Walk(func(user *ir.Op) {
		r.Searched(1)
		for i := range user.NumOperands() {
			if user.Operand(i) == condition {
				uses = append(uses, user.Use(i))
			}
		}
	})
	slices.Reverse(uses)
	return uses
}

// A result that is one of two values from outside is a select.
func selectOuterValues(op *ir.Op, r *rewrite.Rewriter) bool {
	then, otherwise := yielded(op.Region(0)), yielded(op.Region(1))
	inner := make([]bool, len(then))
	var kept [2][]*ir.Value
	for i := range then {
		inner[i] = then[i].Block().Parent() == op || otherwise[i].Block().Parent() == op
		if inner[i] {
			kept[0], kept[1] = append(kept[0], then[i]), append(kept[1], otherwise[i])
		}
	}
	if len(kept[0]) == len(then) {
		return false
	}
	smaller := r.Create(If, ir.Spec{Operands: op.Operands(), Types: ir.TypesOf(kept[0]), Regions: op.Regions()})
	r.SetBefore(smaller)
	results, remaining := make([]*ir.Value, len(then)), smaller.Results()
	for i := range results {
		switch {
		case inner[i]:
			results[i], remaining = remaining[0], remaining[1:]
		case then[i] == otherwise[i]:
			results[i] = then[i]
		default:
			results[i] = r.New(arith.Select, op.Operand(0), then[i], otherwise[i])
		}
	}
	for side, values := range kept {
		yieldInstead(r, smaller.Region(side).Entry(), values)
	}
	r.Replace(op, results...)
	return true
}

// A result that both regions agree on is that value, and one that is true in one region and false in
// the other is the condition or its negation.
func forwardKnownResults(op *ir.Op, r *rewrite.Rewriter) (changed bool) {
	otherwise := yielded(op.Region(1))
	for i, v := range yielded(op.Region(0)) {
		switch then, other := v.Constant(), otherwise[i].Constant(); {
		case op.Result(i).Unused():
			continue
		case v == otherwise[i]:
		case then == ir.Bool(true) && other == ir.Bool(false):
			v = op.Operand(0)
		case then == ir.Bool(false) && other == ir.Bool(true):
			v = r.New(arith.XOrI, op.Operand(0), arith.NewBool(r.Builder, true))
		default:
			continue
		}
		r.ReplaceUses(op.Result(i), v)
		changed = true
	}
	return changed
}
