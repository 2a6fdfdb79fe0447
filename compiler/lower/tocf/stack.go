package tocf

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// KeepStackBounded prepares for branches the loops whose rounds each end their stack memory, as branches
// will not. An allocation of a modest, fixed size moves out of the loops. A body that has any
// other restores the stack pointer.
func KeepStackBounded(root *ir.Op) {
	var allocations []*ir.Op
	root.Walk(func(op *ir.Op) {
		if rewrite.IsStackAllocation(op) {
			allocations = append(allocations, op)
		}
	})
	restored := map[*ir.Block]bool{}
	for _, allocation := range slices.Backward(allocations) {
		body, _ := rewrite.FrameOf(allocation)
		switch {
		case !isLoopBody(body):
		case rewrite.MayShareCell(allocation):
			entry := body
			for isLoopBody(entry) {
				entry, _ = rewrite.FrameOf(entry.Parent())
			}
			allocation.MoveBefore(entry.First())
		case !restored[body]:
			restored[body] = true
			saved := ir.Before(body.First()).NewAs(llvm.Intrinsic("stacksave"), llvm.Ptr)
			ir.Before(body.Last()).Do(llvm.Intrinsic("stackrestore"), saved)
		}
	}
}

func isLoopBody(block *ir.Block) bool {
	loop := block.Parent()
	return loop.Has(ir.Loop) && loop.Block() != nil
}
