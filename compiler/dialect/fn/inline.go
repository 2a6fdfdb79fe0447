package fn

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/cf"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

var inliner = &rewrite.Inliner{
	CallLegal: func(call, callee *ir.Op) bool {
		return !call.FindFlag("no_inline") && !callee.FindFlag("no_inline") && stackStaysBounded(call, callee)
	},
	Branch:  func(b *ir.Builder, to *ir.Block, args []*ir.Value) { cf.NewBr(b, to, args...) },
	Inlined: allocateOutsideLoops,
}

// frameOutsideLoops is rewrite.FrameOf, but looks past the loops whose rounds run one after another,
// since MLIR's lowering of those does not end each round's stack memory.
func frameOutsideLoops(call *ir.Op) (entry *ir.Block, repeats bool) {
	entry, repeats = rewrite.FrameOf(call)
	for ir.As[*ir.Carried](entry.Parent()) != nil && entry.Parent().Block() != nil {
		entry, _ = rewrite.FrameOf(entry.Parent())
		repeats = true
	}
	return entry, repeats
}

// stackStaysBounded reports whether the callee's stack memory, which each call frees, will not pile
// up once it is inlined.
func stackStaysBounded(call, callee *ir.Op) bool {
	if _, repeats := frameOutsideLoops(call); !repeats {
		return true
	}
	for block := range callee.Region(0).Blocks() {
		for _, allocation := range rewrite.StackAllocations(block) {
			if !rewrite.MayShareCell(allocation) {
				return false
			}
		}
	}
	return true
}

// allocateOutsideLoops moves the stack allocations of an inlined body out of the loops around its call.
func allocateOutsideLoops(call *ir.Op, blocks []*ir.Block) {
	entry, repeats := frameOutsideLoops(call)
	if !repeats {
		return
	}
	for _, block := range slices.Backward(blocks) {
		for _, allocation := range slices.Backward(rewrite.StackAllocations(block)) {
			allocation.MoveBefore(entry.First())
		}
	}
}
