package tollvm

import (
	"errors"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// cArrayPatterns are the rest of the memref dialect's patterns, for pointers to C arrays. Only a
// type with the identity layout converts, so a view that converts starts where its source does.
var cArrayPatterns = sync.OnceValue(func() patterns {
	return patterns{
		memref.Alloc:           lowerArrayAlloc,
		memref.Copy:            lowerArrayCopy,
		memref.Cast:            forward,
		memref.CollapseShape:   forward,
		memref.ExpandShape:     forward,
		memref.ReinterpretCast: forward,
		memref.Reshape:         forward,
		memref.SubView:         forward,
		memref.Transpose:       forward,
		memref.Dim:             func(*lowering, *ir.Op) error { return errUnknownSize }, // any other has folded
		memref.GetGlobal:       typed(func(l *lowering, op *ir.Op, _ ir.Type) *ir.Value { return l.globalAddress(op) }),
		memref.Alloca: typed(func(l *lowering, op *ir.Op, _ ir.Type) *ir.Value {
			t := memref.TypeOf(op.Result(0))
			return l.allocaFor(op, l.rowType(t), l.rows(t))
		}),
		memref.MemorySpaceCast: typed(func(l *lowering, _ *ir.Op, t ir.Type) *ir.Value {
			return l.cast(llvm.AddrSpaceCast, l.r.In[0], t)
		}),
		memref.ExtractAlignedPointer: typed(func(l *lowering, _ *ir.Op, t ir.Type) *ir.Value {
			return l.NewAs(llvm.PtrToInt, t, l.r.In[0])
		}),
		memref.View: typed(func(l *lowering, _ *ir.Op, _ ir.Type) *ir.Value {
			return l.gep(l.r.In[0], ir.I8, l.r.In[1].Mixed())
		}),
	}
})

var errUnknownSize = errors.New("a C array does not know its size; use-c-style-memref=0 keeps it")

// rows returns the first size of the array that is being allocated.
func (l *lowering) rows(t *ir.MemRefType) *ir.Value {
	if len(l.r.In) > 0 {
		return l.r.In[0]
	}
	return l.index(shaped.Product(t.Shape()[:min(t.Rank(), 1)]))
}

func lowerArrayAlloc(l *lowering, op *ir.Op) error {
	t, err := l.allocatable(op)
	if err != nil {
		return err
	}
	elem := l.integer(l.indexType, l.elemBytes(t))
	count := l.rows(t)
	if t.Rank() > 1 {
		count = l.New(llvm.Mul, count, l.index(shaped.Product(t.Shape()[1:])))
	}
	if count.Op().Is(llvm.Constant) { // Polygeist's output has a constant count last
		count, elem = elem, count
	}
	size := l.New(llvm.Mul, count, elem)
	var address *ir.Value
	if _, align := l.layout.Measure(l.convert(t.Elem())); max(align, op.Int("alignment")) > leastAlignment {
		address, _, err = l.allocateAligned(op, t, size)
	} else {
		address, err = l.callRuntime(op, "malloc", llvm.Ptr, size)
	}
	if err != nil {
		return err
	}
	return l.replace(op, l.inSpace(address, l.space(t)))
}

func lowerArrayCopy(l *lowering, op *ir.Op) error {
	for _, t := range op.OperandTypes() {
		if n, ok := ir.NumElements(t); ok {
			return l.copyBlock(op, l.r.In[1], l.r.In[0], l.index(n*l.elemBytes(t)))
		}
	}
	return errUnknownSize
}
