package tollvm

import (
	"errors"
	"math/bits"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// leastAlignment is what aligned_alloc is asked for at the least, and what malloc gives.
const leastAlignment = 16

var errLayout = errors.New("only a memref with the identity layout can be allocated")

// heapFunction returns the name to call malloc, aligned_alloc or free by.
func (l *lowering) heapFunction(name string) string {
	switch {
	case !l.genericFunctions:
		return name
	case name == "malloc":
		name = "alloc"
	}
	return "_mlir_memref_to_llvm_" + name
}

// rowMajor builds the sizes, the strides and the number of elements of a new memref.
func (l *lowering) rowMajor(t *ir.MemRefType, dynamic []*ir.Value) (sizes, strides []*ir.Value, count *ir.Value) {
	for _, n := range t.Shape() {
		if n == ir.Dynamic {
			sizes, dynamic = append(sizes, dynamic[0]), dynamic[1:]
		} else {
			sizes = append(sizes, l.index(n))
		}
	}
	strides, count = make([]*ir.Value, len(sizes)), l.index(1)
	known := int64(1)
	for i, n := range slices.Backward(t.Shape()) {
		strides[i] = count
		first := known == 1
		known = shaped.Mul(known, n)
		switch {
		case first:
			count = sizes[i]
		case known == ir.Dynamic:
			count = l.New(llvm.Mul, count, sizes[i])
		default:
			count = l.index(known)
		}
	}
	return sizes, strides, count
}

// bytesOf builds the size of count values of type t, as the address that they would end at from null.
func (l *lowering) bytesOf(t ir.Type, count ir.Mixed) *ir.Value {
	return l.NewAs(llvm.PtrToInt, l.indexType, l.gep(l.NewAs(llvm.Zero, llvm.Ptr), t, count))
}

func (l *lowering) sizeOf(t ir.Type) *ir.Value { return l.bytesOf(t, ir.KnownIndex(1)) }

// roundUp builds the least multiple of alignment that is at least n.
func (l *lowering) roundUp(n, alignment *ir.Value) *ir.Value {
	bumped := l.New(llvm.Add, n, l.New(llvm.Sub, alignment, llvm.NewIndex(l.Builder, n.Type(), 1)))
	return l.New(llvm.Sub, bumped, l.New(llvm.URem, bumped, alignment))
}

// allocatable returns the type of a new memref, if it can be lowered.
func (l *lowering) allocatable(op *ir.Op) (*ir.MemRefType, error) {
	t := memref.TypeOf(op.Result(0))
	if !memref.IsIdentity(t) {
		return nil, errLayout
	}
	_, err := l.resultType(op)
	return t, err
}

func lowerAlloc(l *lowering, op *ir.Op) error {
	t, err := l.allocatable(op)
	if err != nil {
		return err
	}
	elem := l.convert(t.Elem())
	sizes, strides, count := l.rowMajor(t, l.r.In)
	allocate := l.padAndAlign
	if l.alignedAlloc {
		allocate = l.allocateAligned
	}
	allocated, aligned, err := allocate(op, t, l.bytesOf(elem, count.Mixed()))
	if err != nil {
		return err
	}
	return l.replace(op, l.describe(t, allocated, aligned, sizes, strides))
}

// mallocSuits reports whether elements of a type are left where malloc puts them.
func mallocSuits(elem ir.Type) bool { return ir.IsSignlessIntOrIndex(elem) || ir.IsFloat(elem) }

// padAndAlign takes enough from malloc to move the start to an aligned address.
func (l *lowering) padAndAlign(op *ir.Op, t *ir.MemRefType, size *ir.Value) (allocated, aligned *ir.Value, err error) {
	var alignment *ir.Value
	if op.Attr("alignment") != nil {
		alignment = l.index(op.Int("alignment"))
	} else if elem := t.Elem(); !mallocSuits(elem) {
		alignment = l.sizeOf(l.convert(elem))
	}
	if alignment != nil {
		size = l.New(llvm.Add, size, alignment)
	}
	if allocated, err = l.callRuntime(op, l.heapFunction("malloc"), llvm.Ptr, size); err != nil {
		return nil, nil, err
	}
	allocated = l.inSpace(allocated, l.space(t))
	if alignment == nil {
		return allocated, allocated, nil
	}
	// An index may be too narrow for an address.
	addressType := ir.Int(max(ir.BitWidth(l.indexType), l.layout.PointerWidth(l.space(t))))
	address := l.roundUp(l.NewAs(llvm.PtrToInt, addressType, allocated), l.cast(llvm.ZExt, alignment, addressType))
	return allocated, l.NewAs(llvm.IntToPtr, allocated.Type(), address), nil
}

// allocateAligned calls aligned_alloc, which wants a size that is a multiple of the alignment.
func (l *lowering) allocateAligned(op *ir.Op, t *ir.MemRefType, size *ir.Value) (allocated, aligned *ir.Value, err error) {
	known, n := l.elemBytes(t), op.Int("alignment")
	if n == 0 {
		n = max(leastAlignment, int64(1)<<bits.Len64(uint64(max(known, 1)-1)))
	}
	for _, dim := range t.Shape() {
		if dim != ir.Dynamic {
			known *= dim
		}
	}
	alignment := l.index(n)
	if known%n != 0 {
		size = l.roundUp(size, alignment)
	}
	if allocated, err = l.callRuntime(op, l.heapFunction("aligned_alloc"), llvm.Ptr, alignment, size); err != nil {
		return nil, nil, err
	}
	allocated = l.inSpace(allocated, l.space(t))
	return allocated, allocated, nil
}

func lowerAlloca(l *lowering, op *ir.Op) error {
	t, err := l.allocatable(op)
	if err != nil {
		return err
	}
	sizes, strides, count := l.rowMajor(t, l.r.In)
	address := l.allocaFor(op, l.convert(t.Elem()), count)
	return l.replace(op, l.describe(t, address, address, sizes, strides))
}

// allocaFor builds the llvm.alloca for a memref.alloca.
func (l *lowering) allocaFor(op *ir.Op, elem ir.Type, count *ir.Value) *ir.Value {
	return llvm.NewAlloca(l.Builder, pointer(l.space(op.Type())), elem, count, op.Int("alignment"))
}

func lowerDealloc(l *lowering, op *ir.Op) error {
	address := l.r.In[0]
	switch t := op.Operand(0).Type(); {
	case l.cStyle:
	case ir.Is[*ir.MemRefType](t):
		address = l.extract(address, allocatedField)
	default:
		address = l.load(pointer(l.space(t)), l.extract(address, rankedField))
	}
	if _, err := l.callRuntime(op, l.heapFunction("free"), llvm.Void, l.inSpace(address, 0)); err != nil {
		return err
	}
	return l.replace(op)
}
