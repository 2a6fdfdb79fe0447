// Package expandmemref rewrites the memref operations that have no direct lowering in terms of
// memref.reinterpret_cast, memref.extract_strided_metadata and index arithmetic.
package expandmemref

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// Reshapes is --memref-expand.
var Reshapes = &pass.Def{
	Name:    "memref-expand",
	Title:   "ExpandOpsPass",
	Summary: "Turn each memref.reshape of a known rank into a memref.reinterpret_cast",
	Run: func(r *pass.Run, root *ir.Op) error {
		c := convert.Conversion{Legality: func(op *ir.Op) convert.Legality {
			switch dialect := op.Def.Dialect(); {
			case op.Is(memref.Reshape) && ir.HasStaticShape(op.Operand(1).Type()):
				return convert.Illegal
			case dialect == memref.Dialect || dialect == arith.Dialect:
				return convert.Legal
			}
			return convert.Optional
		}}
		c.Add(memref.Reshape, expandReshape)
		return c.Apply(r.Context, root)
	},
}

// maxRank bounds what a short input, with a long shape operand and an unranked result, may expand to.
const maxRank = 1 << 12

func expandReshape(op *ir.Op, r *convert.Rewriter) error {
	t, rank := memref.TypeOf(op.Result(0)), ir.ShapeOf(op.Operand(1).Type())[0]
	if t == nil {
		if rank > maxRank {
			return op.Errorf("has rank %d, and at most %d can be expanded", rank, maxRank)
		}
		t = ir.Must(ir.MemRef(slices.Repeat([]int64{ir.Dynamic}, int(rank)), ir.ElemOrSelf(op.Type()), nil, ir.MemorySpace(op.Type())))
	}
	if t.Space != ir.MemorySpace(r.In[0].Type()) {
		return op.Errorf("cannot be expanded, because it changes the memory space")
	}
	m := memref.Metadata{Base: r.In[0], Offset: ir.KnownIndex(0), Sizes: make([]ir.Mixed, rank), Strides: make([]ir.Mixed, rank)}
	stride := ir.KnownIndex(1)
	for i, static := range slices.Backward(t.Shape()) {
		var size *ir.Value
		if static == ir.Dynamic {
			size = memref.LoadSize(r.Builder, r.In[1], arith.NewIndex(r.Builder, int64(i)))
			m.Sizes[i] = size.Mixed()
		} else {
			size, m.Sizes[i] = arith.NewIndex(r.Builder, static), ir.KnownIndex(static)
		}
		m.Strides[i] = stride
		if n, ok := stride.ConstInt(); ok && static != ir.Dynamic {
			stride = ir.KnownIndex(n * static)
		} else if i > 0 {
			stride = r.New(arith.MulI, arith.AsIndex(r.Builder, stride), size).Mixed()
		}
	}
	view := reinterpret(r.Builder, t, m)
	if view.Type() != op.Type() {
		view = r.NewAs(memref.Cast, op.Type(), view)
	}
	r.Replace(op, view)
	return nil
}

// reinterpret builds the memref of type t with this metadata. Constants that the operation's lists
// cannot hold become operands.
func reinterpret(b *ir.Builder, t *ir.MemRefType, m memref.Metadata) *ir.Value {
	legalize := func(number *ir.Mixed, lowest int64) {
		if n, ok := number.ConstInt(); ok && n < lowest {
			*number = arith.AsIndex(b, *number).Mixed()
		}
	}
	m = m.Refined(t)
	strides, offset, _ := t.Strides()
	if offset != ir.Dynamic && offset < 0 {
		loose := ir.Must(ir.MemRef(t.Shape(), t.Elem(), ir.Strided(strides, ir.Dynamic), t.Space))
		return b.NewAs(memref.Cast, t, reinterpret(b, loose, m))
	}
	legalize(&m.Offset, 0)
	for i := range m.Sizes {
		legalize(&m.Sizes[i], 0)
		legalize(&m.Strides[i], shaped.AnyIndex)
	}
	return memref.NewReinterpretCast(b, t, m)
}
