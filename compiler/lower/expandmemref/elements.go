package expandmemref

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// CopyByLoops replaces a memref.copy of a static shape by loops, and reports whether it was one.
func CopyByLoops(op *ir.Op) bool {
	b, from, to := ir.Before(op), op.Operand(0), op.Operand(1)
	if !ir.HasStaticShape(from.Type()) || !ir.Is[*ir.MemRefType](to.Type()) {
		return false
	}
	if memref.IsBlockCopy(op) && memref.MayOverlap(from, to) && (!isWholeBuffer(from) || !isWholeBuffer(to)) {
		staged := memref.NewAlloc(b, memref.Alloca, ir.Must(ir.MemRef(ir.ShapeOf(from.Type()), ir.ElemOrSelf(from.Type()), nil, nil)))
		copyElements(b, from, staged)
		from = staged
	}
	copyElements(b, from, to)
	op.Erase()
	return true
}

// isWholeBuffer reports whether v is no part of a larger buffer, so that two such values are either
// the same or apart. That holds for what a kernel or a circuit gets from its host.
func isWholeBuffer(v *ir.Value) bool {
	if op := v.Op(); op != nil {
		return op.Is(memref.Alloc) || op.Is(memref.Alloca) || op.Is(memref.GetGlobal)
	}
	function := v.Region().Parent()
	return v.Block().IsEntry() && function.IsSymbol() && function.Visibility() == "public"
}

func copyElements(b *ir.Builder, from, to *ir.Value) {
	var lower, upper, steps []*ir.Value
	for _, size := range ir.ShapeOf(from.Type()) {
		lower, upper, steps = append(lower, arith.NewIndex(b, 0)), append(upper, arith.NewIndex(b, size)), append(steps, arith.NewIndex(b, 1))
	}
	scf.NewLoopNest(b, lower, upper, steps, nil, func(indices, _ []*ir.Value) []*ir.Value {
		memref.NewStore(b, memref.NewLoad(b, from, indices...), to, indices...)
		return nil
	})
}
