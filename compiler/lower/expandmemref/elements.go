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
	var lower, upper, steps []*ir.Value
	for _, size := range ir.ShapeOf(from.Type()) {
		lower, upper, steps = append(lower, arith.NewIndex(b, 0)), append(upper, arith.NewIndex(b, size)), append(steps, arith.NewIndex(b, 1))
	}
	scf.NewLoopNest(b, lower, upper, steps, nil, func(indices, _ []*ir.Value) []*ir.Value {
		memref.NewStore(b, memref.NewLoad(b, from, indices...), to, indices...)
		return nil
	})
	op.Erase()
	return true
}
