package cf

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/ub"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

func attachPatterns(d *ir.Dialect) {
	rewrite.Canonical(d, Assert, "EraseTrueAssert", eraseTrueAssert)

	rewrite.Canonical(d, Br, "SimplifyBrToBlockWithSinglePred", joinBlocks)
	rewrite.Canonical(d, Br, "SimplifyPassThroughBr", skipForwarders)

	rewrite.Canonical(d, CondBr, "SimplifyConstCondBranchPred", takeKnownEdge)
	rewrite.Canonical(d, CondBr, "SimplifyPassThroughCondBranch", skipForwarders)
	rewrite.Canonical(d, CondBr, "SimplifyCondBranchIdenticalSuccessors", joinEdges)
	rewrite.Canonical(d, CondBr, "SimplifyCondBranchFromCondBranchOnSameCondition", repeatDecision)
	rewrite.Canonical(d, CondBr, "CondBranchTruthPropagation", propagateCondition)
	rewrite.Canonical(d, CondBr, "DropUnreachableCondBranch", avoidUnreachable)

	rewrite.Canonical(d, Switch, "SimplifySwitchWithOnlyDefault", takeOnlyEdge)
	rewrite.Canonical(d, Switch, "DropSwitchCasesThatMatchDefault", dropCasesLikeDefault)
	rewrite.Canonical(d, Switch, "SimplifyConstSwitchValue", takeKnownEdge)
	rewrite.Canonical(d, Switch, "SimplifyPassThroughSwitch", skipForwarders)
	rewrite.Canonical(d, Switch, "SimplifySwitchFromSwitchOnSameCondition", repeatCase)
	rewrite.Canonical(d, Switch, "SimplifySwitchFromDefaultSwitchOnSameCondition", dropExcludedCases)
}

// assert true => nothing
func eraseTrueAssert(op *ir.Op, r *rewrite.Rewriter) bool {
	if !arith.IsInt(op.Operand(0).Constant(), num.Int.IsOne) {
		return false
	}
	r.Erase(op)
	return true
}

// A jump that is the only way into a block joins the two blocks.
func joinBlocks(op *ir.Op, r *rewrite.Rewriter) bool {
	from, to := op.Block(), op.Successor(0)
	if to == from || to.SinglePred() == nil {
		return false
	}
	args := op.Operands()
	// Only a loop that cannot be reached passes a block its own arguments.
	if slices.ContainsFunc(args, func(v *ir.Value) bool { return v.Block() == to }) {
		return false
	}
	r.Erase(op)
	r.MergeBlocks(to, from, args...)
	return true
}

// take replaces a branch by a jump along its edge i, and returns true.
func take(op *ir.Op, i int, r *rewrite.Rewriter) bool {
	r.ReplaceOp(op, NewBr(r.Builder, op.Successor(i), op.SuccessorOperands(i)...))
	return true
}

// takeFor replaces a branch by the jump that it makes if its first operand has that value.
func takeFor(op *ir.Op, value ir.Attr, r *rewrite.Rewriter) bool {
	return ir.Is[*ir.IntAttr](value) && take(op, ir.As[*ir.Branch](op).Taken(op, []ir.Attr{value}), r)
}

// A branch on a constant is a jump.
func takeKnownEdge(op *ir.Op, r *rewrite.Rewriter) bool {
	return takeFor(op, op.Operand(0).Constant(), r)
}

// A switch with no cases is a jump.
func takeOnlyEdge(op *ir.Op, r *rewrite.Rewriter) bool {
	return op.NumSuccessors() == 1 && take(op, 0, r)
}

// cond_br c, ^a(x), ^a(y) => br ^a(select(c, x, y)), if x is y or nothing else leads to ^a
func joinEdges(op *ir.Op, r *rewrite.Rewriter) bool {
	to := op.Successor(0)
	if to != op.Successor(1) {
		return false
	}
	args, others := op.SuccessorOperands(0), op.SuccessorOperands(1)
	if !slices.Equal(args, others) {
		for edge := range to.Uses() {
			if edge.Owner() != op {
				return false
			}
		}
	}
	for i, other := range others {
		if args[i] != other {
			args[i] = r.New(arith.Select, op.Operand(0), args[i], other)
		}
	}
	r.ReplaceOp(op, NewBr(r.Builder, to, args...))
	return true
}

// sameDecision returns the only edge into a branch's block, if that is of a branch of the same kind
// on the same value. Otherwise it returns nil.
func sameDecision(op *ir.Op) *ir.BlockUse {
	if op.Block().SinglePred() != nil {
		for edge := range op.Block().Uses() {
			if earlier := edge.Owner(); earlier.Is(op.Def) && earlier.Operand(0) == op.Operand(0) {
				return edge
			}
		}
	}
	return nil
}

// A condition that led here is still the same.
func repeatDecision(op *ir.Op, r *rewrite.Rewriter) bool {
	edge := sameDecision(op)
	return edge != nil && take(op, edge.Index(), r)
}

// A condition is a constant within a block that only one of its edges leads to. This looks through
// the block rather than the condition's uses, which any number of branches may share.
func propagateCondition(op *ir.Op, r *rewrite.Rewriter) (changed bool) {
	condition := op.Operand(0)
	for side := range 2 {
		to := op.Successor(side)
		if to.SinglePred() == nil || condition.HasOneUse() {
			continue
		}
		var known *ir.Value
		for user := range to.Backward() {
			for i := range user.NumOperands() {
				if user.Operand(i) != condition {
					continue
				}
				if known == nil {
					known = arith.NewBool(r.Builder, side == 0)
				}
				r.SetOperand(user, i, known)
				changed = true
			}
		}
	}
	return changed
}

// A branch never takes an edge straight to ub.unreachable.
func avoidUnreachable(op *ir.Op, r *rewrite.Rewriter) bool {
	for side := range 2 {
		if op.Successor(side).First().Is(ub.Unreachable) {
			return take(op, 1-side, r)
		}
	}
	return false
}

// A case that does what the default does is not needed.
func dropCasesLikeDefault(op *ir.Op, r *rewrite.Rewriter) bool {
	fallback, cases := Cases(op)
	var needless []num.Int
	for _, c := range cases {
		if c.To == fallback.To && slices.Equal(c.Args, fallback.Args) {
			needless = append(needless, c.Value)
		}
	}
	return dropCases(op, needless, r)
}

// A flag whose case led here still has that value.
func repeatCase(op *ir.Op, r *rewrite.Rewriter) bool {
	edge := sameDecision(op)
	return edge != nil && edge.Index() > 0 && takeFor(op, ir.FindAttrAs[*ir.DenseAttr](edge.Owner(), "case_values").At(edge.Index()-1), r)
}

// A flag whose default led here has none of that switch's values.
func dropExcludedCases(op *ir.Op, r *rewrite.Rewriter) bool {
	edge := sameDecision(op)
	return edge != nil && edge.Index() == 0 && dropCases(op, CaseValues(edge.Owner()), r)
}

// dropCases removes a switch's cases for these values, and reports whether it had any.
func dropCases(op *ir.Op, values []num.Int, r *rewrite.Rewriter) bool {
	if len(values) == 0 {
		return false
	}
	dropped := make(map[num.Int]bool, len(values))
	for _, value := range values {
		dropped[value] = true
	}
	fallback, cases := Cases(op)
	kept := slices.DeleteFunc(cases, func(c Case) bool { return dropped[c.Value] })
	if len(kept) == len(cases) {
		return false
	}
	r.ReplaceOp(op, NewSwitch(r.Builder, Switch, op.Operand(0), fallback, kept))
	return true
}
