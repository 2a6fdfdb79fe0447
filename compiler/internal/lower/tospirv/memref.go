package tospirv

import (
	"errors"
	"fmt"
	"strconv"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

var memRefPatterns = sync.OnceValue(func() patterns {
	return patterns{
		memref.Load:            lowerLoad,
		memref.Store:           lowerStore,
		memref.AtomicRMW:       lowerAtomicRMW,
		memref.Alloc:           lowerAlloc,
		memref.Alloca:          lowerAlloca,
		memref.Dealloc:         lowerDealloc,
		memref.Cast:            computed(buildSamePointer),
		memref.ReinterpretCast: computed(buildReinterpretCast),
		memref.MemorySpaceCast: computed(buildMemorySpaceCast),
		memref.ExtractAlignedPointer: computed(func(l *lowering, _ *ir.Op, t ir.Type) *ir.Value {
			return l.NewAs(spirv.ConvertPtrToU, t, l.r.In[0])
		}),
	}
})

// allocated returns the pointer type for memory that an operation may allocate in that class alone.
func (l *lowering) allocated(v *ir.Value, want spirv.StorageClass) (*spirv.PointerType, error) {
	t, ranked := v.Type().(*ir.MemRefType)
	if !ranked || !ir.HasStaticShape(t) {
		return nil, errors.New("SPIR-V allocates only memory of a static size")
	}
	if storage, _ := spirv.StorageClassOf(t.Space); storage != want {
		return nil, fmt.Errorf("its memory is not in the %v storage class", want)
	}
	pointer, ok := l.r.Type(t).(*spirv.PointerType)
	if !ok || !l.whole && !ir.IsIntOrFloat(ir.ElemOrSelf(t.Elem())) {
		return nil, noForm(t)
	}
	return pointer, nil
}

func lowerAlloca(l *lowering, op *ir.Op) error {
	t, err := l.allocated(op.Result(0), spirv.Function)
	if err != nil {
		return err
	}
	return l.replace(op, spirv.NewVariable(l.Builder, t.Pointee, nil))
}

// lowerAlloc gives workgroup memory a global variable.
func lowerAlloc(l *lowering, op *ir.Op) error {
	t, err := l.allocated(op.Result(0), spirv.Workgroup)
	if err != nil {
		return err
	}
	module := op.NearestSymbolTable()
	if module == nil || op.Parent() == module || !l.target.AllowsType(t, spirv.NoStorage) {
		return convert.ErrDeclined
	}
	name := l.workgroupName(module)
	l.SetStart(module.Body())
	global := spirv.NewGlobalVariable(l.Builder, name, t)
	l.SetBefore(op)
	l.r.Replace(op, spirv.NewAddressOf(l.Builder, global))
	return nil
}

func (l *lowering) workgroupName(module *ir.Op) string {
	n, counted := l.workgroups[module]
	if !counted {
		for op := range module.Body().Ops() {
			if op.Is(spirv.GlobalVariable) {
				n++
			}
		}
	}
	for ; ; n++ {
		if name := "__workgroup_mem__" + strconv.Itoa(n); l.r.Symbols.In(module, name) == nil {
			l.workgroups[module] = n + 1
			return name
		}
	}
}

func lowerDealloc(l *lowering, op *ir.Op) error {
	if _, err := l.allocated(op.Operand(0), spirv.Workgroup); err != nil {
		return err
	}
	return l.replace(op)
}

// buildSamePointer is for a view whose elements are where the source's are.
func buildSamePointer(l *lowering, _ *ir.Op, t ir.Type) *ir.Value {
	source := l.r.In[0]
	switch array, sized := spirv.PointerOf(source).Pointee.(*spirv.ArrayType); {
	case source.Type() == t:
		return source
	case l.whole && sized && array.Elem == t.(*spirv.PointerType).Pointee: // it forgets the size
		return spirv.NewAccessChain(l.Builder, source, l.number(l.index, 0))
	}
	return nil
}

// buildReinterpretCast moves the pointer by a dynamic offset. Each access adds a static one.
func buildReinterpretCast(l *lowering, op *ir.Op, t ir.Type) *ir.Value {
	dynamicOffset := func(v *ir.Value) bool {
		_, offset, ok := memref.TypeOf(v).Strides()
		return !ok || offset == ir.Dynamic
	}
	source, offset := l.r.In[0], memref.MetadataOf(op).Offset
	n, known := offset.ConstInt()
	switch {
	case source.Type() != t || dynamicOffset(op.Operand(0)):
		return nil
	case known && n == 0 || !dynamicOffset(op.Result(0)):
		return source
	case offset.Value == nil:
		return l.do(spirv.InBoundsPtrAccessChain, source, l.constant(arith.IntLike(l.index, n)))
	}
	return l.do(spirv.InBoundsPtrAccessChain, source, l.r.Value(offset.Value))
}

// buildMemorySpaceCast goes through the Generic class, which only kernels have.
func buildMemorySpaceCast(l *lowering, _ *ir.Op, t ir.Type) *ir.Value {
	v := l.r.In[0]
	if !l.kernel() {
		return nil
	}
	if from := spirv.PointerOf(v); from.Storage != spirv.Generic {
		v = l.NewAs(spirv.PtrCastToGeneric, spirv.Pointer(from.Pointee, spirv.Generic), v)
	}
	if v.Type() != t {
		v = l.NewAs(spirv.GenericCastToPtr, t, v)
	}
	return v
}
