package shaped

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// CopyElements does what a DMA with no stride does: it copies n adjacent elements of type t.
func CopyElements(x interp.Step, to, from interp.Address, t ir.Type, n int64) {
	bytes, ok := ir.ShapeProduct([]int64{n, x.SizeOf(t)})
	if !ok {
		x.Undefined("%d elements cannot be transferred", n)
	}
	x.Copy(to, from, bytes)
}

// LoadVector runs an operation that loads its result, a vector, from the memref in operand 0.
func LoadVector(x interp.Step, start []int64) {
	memref, vector := x.MemRef(0), x.NewResult(0, x.ShapeOf(x.Op.Type()))
	eachLane(x, memref, start, x.Op.Type(), func(i int, at interp.Address) { vector.Set(i, x.Load(at, memref.Elem)) })
}

// StoreVector runs an operation that stores the vector in operand 0 to the memref in operand 1.
func StoreVector(x interp.Step, start []int64) {
	vector, memref := x.Array(0), x.MemRef(1)
	eachLane(x, memref, start, x.Op.Operand(0).Type(), func(i int, at interp.Address) { x.Store(at, memref.Elem, vector.At(i)) })
}

// eachLane visits the place of each element of a vector, whose dimensions are the memref's last.
func eachLane(x interp.Step, memref *interp.MemRef, start []int64, t ir.Type, visit func(int, interp.Address)) {
	leading := len(start) - ir.Rank(t)
	if leading < 0 || t.(*ir.VectorType).IsScalable() || ir.ElemOrSelf(t) != memref.Elem {
		x.Unsupported("'%s' of '%v' cannot be run on this memref", x.Op.Name(), t)
	}
	at, lane := slices.Clone(start), 0
	interp.EachIndex(ir.ShapeOf(t), func(indices []int64) {
		for i, n := range indices {
			at[leading+i] = start[leading+i] + n
		}
		visit(lane, x.Element(memref, at))
		lane++
	})
}
