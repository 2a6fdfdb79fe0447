package rewrite

import "github.com/mlirtest/mlirtest/compiler/ir"

// IsStackAllocation reports whether op allocates until the end of its allocation scope.
func IsStackAllocation(op *ir.Op) bool { return ir.As[*Allocator](op) != nil }

// MayAllocateEarly reports whether op is a stack allocation that may run sooner than it would, even
// where it would not have run at all.
func MayAllocateEarly(op *ir.Op) bool {
	allocator := ir.As[*Allocator](op)
	return allocator != nil && allocator.Modest != nil && allocator.Modest(op)
}

// FrameOf returns the entry block of the region that ends any stack memory made at op. It also
// reports whether op may run more than once before that end.
func FrameOf(op *ir.Op) (entry *ir.Block, repeats bool) {
	for {
		repeats = repeats || mayBeInCycle(op.Block())
		parent := op.Parent()
		if parent.Block() == nil || parent.MayHave(ir.AllocaScope) || parent.MayHave(ir.Isolated) {
			return op.ParentRegion().Entry(), repeats
		}
		repeats = repeats || parent.Has(ir.Loop)
		op = parent
	}
}

// cycleSearchLimit is how many blocks mayBeInCycle looks at, so that it may be asked of each.
const cycleSearchLimit = 256

// mayBeInCycle reports whether branches may lead from a block back to it.
func mayBeInCycle(block *ir.Block) bool {
	if block.IsEntry() {
		return false
	}
	seen := map[*ir.Block]bool{}
	for queue := []*ir.Block{block}; len(queue) > 0; queue = queue[1:] {
		last := queue[0].Last()
		if last == nil {
			continue
		}
		for _, next := range last.Successors() {
			if next == block || len(seen) > cycleSearchLimit {
				return true
			}
			if !seen[next] {
				seen[next] = true
				queue = append(queue, next)
			}
		}
	}
	return false
}

// StackAllocations returns those in a block, at any depth, that no scope within the block ends.
func StackAllocations(block *ir.Block) (found []*ir.Op) {
	for op := range block.Ops() {
		op.WalkDown(func(op *ir.Op) bool {
			if IsStackAllocation(op) {
				found = append(found, op)
			}
			return !op.MayHave(ir.AllocaScope) && !op.MayHave(ir.Isolated)
		})
	}
	return found
}

// MayShareCell reports whether one cell, allocated early, may serve a stack allocation in every
// instance of its scope. It may not if one instance can run the allocation twice.
func MayShareCell(allocation *ir.Op) bool {
	if !MayAllocateEarly(allocation) {
		return false
	}
	_, repeats := FrameOf(allocation)
	return !repeats
}
