package scf

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/cf"
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

func attachPatterns(d *ir.Dialect) {
	rewrite.Canonical(d, ExecuteRegion, "SingleBlockExecuteInliner", inlineSingleBlock)
	rewrite.Canonical(d, ExecuteRegion, "MultiBlockExecuteInliner", inlineBlocks)

	rewrite.Canonical(d, For, "SimplifyTrivialLoops", dropTrivialFor)
	rewrite.Canonical(d, For, "ForOpTensorCastFolder", carryExactTensor)

	If.FoldAll = swapNegatedBranches
	rewrite.Canonical(d, If, "CombineIfs", joinAdjacentIfs)
	rewrite.Canonical(d, If, "CombineNestedIfs", joinNestedIfs)
	rewrite.Canonical(d, If, "ConditionPropagation", propagateCondition)
	rewrite.Canonical(d, If, "ConvertTrivialIfToSelect", selectOuterValues)
	rewrite.Canonical(d, If, "RemoveEmptyElseBranch", rewrite.DropEmptyElse)
	rewrite.Canonical(d, If, "RemoveStaticCondition", takeKnownBranch)
	rewrite.Canonical(d, If, "ReplaceIfYieldWithConditionOrValue", forwardKnownResults)

	rewrite.Canonical(d, IndexSwitch, "FoldConstantCase", takeKnownBranch)

	rewrite.Canonical(d, While, "WhileConditionTruth", assumeCondition)
	rewrite.Canonical(d, While, "WhileCmpCond", assumeComparison)
	rewrite.Canonical(d, While, "WhileOpAlignBeforeArgs", alignPassedArgs)
	rewrite.Canonical(d, While, "WhileMoveIfDown", sinkIfIntoBody)

	rewrite.Canonical(d, Parallel, "ParallelOpSingleOrZeroIterationDimsFolder", dropTrivialParallelDims)
	rewrite.Canonical(d, Parallel, "MergeNestedParallelLoops", joinNestedParallels)

	rewrite.CanonicalOn(d, Forall, tensor.Dim, "DimOfForallOp", dimOfOutput)
	rewrite.Canonical(d, Forall, "FoldTensorCastOfOutputIntoForallOp", shareExactTensors)
	rewrite.Canonical(d, Forall, "ForallOpControlOperandsFolder", foldConstantBounds)
	rewrite.Canonical(d, Forall, "ForallOpIterArgsFolder", dropIdleOutputs)
	rewrite.Canonical(d, Forall, "ForallOpSingleOrZeroIterationDimsFolder", dropTrivialForallDims)
	rewrite.Canonical(d, Forall, "ForallOpReplaceConstantInductionVar", fixSingleCounters)

	for _, def := range []*ir.OpDef{ExecuteRegion, For, If, IndexSwitch, While} {
		rewrite.CanonicalFlow(d, def)
	}
}

// inlineBefore moves a block's operations to just before op, and returns what its terminator passed.
func inlineBefore(r *rewrite.Rewriter, block *ir.Block, op *ir.Op, args ...*ir.Value) []*ir.Value {
	last := block.Last()
	r.InlineBlock(block, op, args...)
	passed := last.Operands()
	r.Erase(last)
	return passed
}

// replaceWithin makes the operations within a region use to in place of from.
func replaceWithin(r *rewrite.Rewriter, region *ir.Region, from, to *ir.Value) {
	r.ReplaceUsesIf(from, to, func(use *ir.Use) bool { return region.Ancestor(use.Owner()) != nil })
}

// yieldInstead ends a block with a Yield of other values.
func yieldInstead(r *rewrite.Rewriter, block *ir.Block, values []*ir.Value) {
	old := block.Last()
	r.At(old).Do(Yield, values...)
	r.Erase(old)
}

// isIdle reports whether a region has nothing but a terminator, if that.
func isIdle(region *ir.Region) bool { return region.Empty() || region.Entry().Len() == 1 }

// soleOp returns the operation of a block that has just one besides its terminator, or nil.
func soleOp(block *ir.Block) *ir.Op {
	if block.Len() != 2 {
		return nil
	}
	return block.First()
}

// A region of one block that runs once is that block's operations.
func inlineSingleBlock(op *ir.Op, r *rewrite.Rewriter) bool {
	if op.Region(0).Len() > 1 || op.Flag("no_inline") || !op.Body().Last().Is(Yield) {
		return false
	}
	r.Replace(op, inlineBefore(r, op.Body(), op)...)
	return true
}

// A region that runs once joins the blocks around it, where there may be several.
func inlineBlocks(op *ir.Op, r *rewrite.Rewriter) bool {
	if parent := op.Parent(); op.Flag("no_inline") || !parent.IsFunction() && !parent.Is(ExecuteRegion) {
		return false
	}
	// Taken one at a time, each would split a long block that the driver then joins again.
	const longBlock = 1000
	if block := op.Block(); block.Len() > longBlock {
		for later := block.Last(); later != op; {
			previous := later.Prev()
			if later.Is(ExecuteRegion) && later.Region(0).Len() > 1 && !later.Flag("no_inline") {
				spliceBlocks(later, r)
			}
			later = previous
		}
	}
	spliceBlocks(op, r)
	return true
}

func spliceBlocks(op *ir.Op, r *rewrite.Rewriter) {
	rest := r.SplitBlock(op.Block(), op)
	r.SetEnd(rest.Prev())
	cf.NewBr(r.Builder, op.Body())
	for block := range op.Region(0).Blocks() {
		if yield := block.Last(); yield.Is(Yield) {
			cf.NewBr(r.At(yield).Builder, rest, yield.Operands()...)
			r.Erase(yield)
		}
	}
	rest.Region().Splice(op.Region(0), rest)
	for _, result := range op.Results() {
		rest.AddArg(result.Type(), result.Loc())
	}
	r.Replace(op, rest.Args()...)
}

// An If or an IndexSwitch on a constant is the region that it chooses.
func takeKnownBranch(op *ir.Op, r *rewrite.Rewriter) bool {
	value := op.Operand(0).Constant()
	if !ir.Is[*ir.IntAttr](value) {
		return false
	}
	var results []*ir.Value
	if region := ir.As[*ir.RegionFlow](op).Edges(op, op, []ir.Attr{value})[0].To; region != nil {
		results = inlineBefore(r, region.Entry(), op)
	}
	r.Replace(op, results...)
	return true
}

// A For that never runs gives its initial values, one that runs once is its body, and one that
// runs and only yields values from outside gives those.
func dropTrivialFor(op *ir.Op, r *rewrite.Rewriter) bool {
	body := op.Body()
	switch trips := TripCount(op); {
	case trips == nil:
		return false
	case trips.Sign() == 0:
		r.Replace(op, op.Group("initArgs")...)
	case trips.BitLen() == 1 && !stackMayPileUp(op):
		r.Replace(op, inlineBefore(r, body, op, slices.Insert(op.Group("initArgs"), 0, op.Operand(0))...)...)
	case body.Len() > 1 || slices.ContainsFunc(body.Last().Operands(), func(v *ir.Value) bool { return v.Block() == body }):
		return false
	default:
		r.Replace(op, body.Last().Operands()...)
	}
	return true
}

// stackMayPileUp reports whether a loop that runs once must stay all the same, because it ends stack
// memory that would otherwise pile up in a loop around it.
func stackMayPileUp(loop *ir.Op) bool {
	_, repeats := rewrite.FrameOf(loop)
	return repeats && len(rewrite.StackAllocations(loop.Body())) > 0
}
