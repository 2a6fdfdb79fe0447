package bufferization

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Clone gives a new buffer with the elements of another.
var Clone = &ir.OpDef{
	Name:     "bufferization.clone",
	Operands: []ir.Slot{ir.One("input", ir.AnyRankOfMemRef).With(ir.Read)},
	Results:  []ir.Slot{ir.One("output", ir.AnyRankOfMemRef).With(ir.Allocate | ir.Write)},
	Format:   "$input attr-dict `:` type($input) `to` type($output)",
	Eval: interp.Do(func(x interp.Step) {
		elements, t := x.ReadAll(x.MemRef(0)), x.Op.Type()
		if elements.ElemType() != ir.ElemOrSelf(t) || ir.Rank(t) >= 0 && !ir.CompatibleDims(elements.Shape, ir.ShapeOf(t)) {
			x.Undefined("the clone of a '%v' of shape %v is not a '%v'", x.Op.Operand(0).Type(), elements.Shape, t)
		}
		giveCopy(x, elements)
	}),
}

// giveCopy makes the result a new memref on the heap with these elements.
func giveCopy(x interp.Step, elements *interp.Array) {
	strides, offset := make([]int64, len(elements.Shape)), int64(0)
	stated := slices.Repeat([]int64{ir.Dynamic}, len(strides))
	if t, ok := x.Op.Type().(*ir.MemRefType); ok {
		if s, o, ok := t.Strides(); ok {
			stated, offset = s, max(o, 0)
		}
	}
	free := int64(1)
	for i, size := range slices.Backward(elements.Shape) {
		strides[i] = stated[i]
		if strides[i] == ir.Dynamic {
			strides[i] = free
		}
		free = max(free, strides[i]*size)
	}
	copied := x.NewStridedMemRef(elements.ElemType(), elements.Shape, strides, offset, interp.Heap)
	x.WriteAll(copied, elements)
	x.Out(0, interp.Value{Ref: copied})
}

// Dealloc frees, once each, the allocations of those memrefs whose condition holds, except any that
// a retained memref is a view of. For each of those it says whether it would have been freed.
var Dealloc = &ir.OpDef{
	Name: "bufferization.dealloc",
	Operands: []ir.Slot{
		ir.Many("memrefs", ir.AnyRankOfMemRef), ir.Many("conditions", ir.OnlyI1), ir.Many("retained", ir.AnyRankOfMemRef),
	},
	Results: []ir.Slot{ir.Many("updatedConditions", ir.OnlyI1)},
	Traits:  ir.SizedOperands,
	Infer: func(op *ir.Op) ([]ir.Type, error) {
		return slices.Repeat([]ir.Type{ir.I1}, len(op.Group("retained"))), nil
	},
	Format: "(` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)? " +
		"(`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict",
	Verify: verifyDealloc,
	Eval:   interp.Do(runDealloc),
}

func verifyDealloc(op *ir.Op) error {
	if len(op.Group("memrefs")) != len(op.Group("conditions")) {
		return op.Errorf("must have the same number of conditions as memrefs to deallocate")
	}
	if len(op.Group("retained")) != op.NumResults() {
		return op.Errorf("must have the same number of updated conditions (results) as retained operands")
	}
	return nil
}

func runDealloc(x interp.Step) {
	_, n := x.Op.GroupSpan("memrefs")
	var doomed []interp.Address
	for i := range n {
		if x.Bool(n + i) {
			doomed = append(doomed, x.MemRef(i).Base)
		}
	}
	retained := make([]interp.Address, x.Op.NumResults())
	for i := range retained {
		retained[i] = x.MemRef(2*n + i).Base
		x.Out(i, interp.FromBool(slices.Contains(doomed, retained[i])))
	}
	for i, base := range doomed {
		if !slices.Contains(retained, base) && !slices.Contains(doomed[:i], base) {
			x.Free(base)
		}
	}
}
