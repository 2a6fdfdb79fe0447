package tollvm

import (
	"errors"
	"slices"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// descriptorPatterns are the rest of the memref dialect's patterns, for descriptors.
var descriptorPatterns = sync.OnceValue(func() patterns {
	return patterns{
		memref.Alloc:                  lowerAlloc,
		memref.Alloca:                 lowerAlloca,
		memref.GetGlobal:              lowerGetGlobal,
		memref.Copy:                   lowerCopy,
		memref.Dim:                    typed(buildDim),
		memref.Rank:                   typed(buildRank),
		memref.ExtractAlignedPointer:  typed(buildAlignedPointer),
		memref.ExtractStridedMetadata: lowerMetadata,
		memref.Cast:                   typed(buildCast),
		memref.MemorySpaceCast:        typed(buildSpaceCast),
		memref.ReinterpretCast:        typed(buildReinterpretCast),
		memref.Reshape:                lowerReshape,
		memref.Transpose:              typed(buildTranspose),
		memref.View:                   typed(buildView),
	}
})

func buildDim(l *lowering, op *ir.Op, t ir.Type) *ir.Value {
	source, dim := l.r.In[0], l.r.In[1]
	ranked, ok := op.Operand(0).Type().(*ir.MemRefType)
	if !ok {
		// The sizes follow the offset, whatever the rank is.
		address := pointer(l.space(op.Operand(0).Type()))
		offset := l.gep(l.extract(source, rankedField), structOf(address, address, t), shaped.Indexes(0, offsetField)...)
		return l.load(t, l.gep(offset, t, l.New(llvm.Add, l.index(1), dim).Mixed()))
	}
	if i, ok := op.Operand(1).ConstInt(); ok && i >= 0 && i < int64(ranked.Rank()) {
		return l.staticOr(ranked.Shape()[i], source, sizesField, i)
	}
	allocator := l.outsideLoops(op)
	one := allocator.index(1)
	sizes := l.extract(source, sizesField)
	address := allocator.alloca(sizes.Type(), one)
	l.store(sizes, address)
	return l.load(t, l.gep(address, sizes.Type(), ir.KnownIndex(0), dim.Mixed()))
}

func buildRank(l *lowering, op *ir.Op, _ ir.Type) *ir.Value {
	if t, ok := op.Operand(0).Type().(*ir.MemRefType); ok {
		return l.index(int64(t.Rank()))
	}
	return l.extract(l.r.In[0], rankField)
}

func buildAlignedPointer(l *lowering, op *ir.Op, t ir.Type) *ir.Value {
	source := op.Operand(0).Type()
	if ir.Is[*ir.MemRefType](source) {
		return l.NewAs(llvm.PtrToInt, t, l.extract(l.r.In[0], alignedField))
	}
	address := pointer(l.space(source))
	return l.NewAs(llvm.PtrToInt, t, l.load(address, l.fieldAddress(l.extract(l.r.In[0], rankedField), address, alignedField)))
}

func lowerMetadata(l *lowering, op *ir.Op) error {
	source, t := l.r.In[0], op.Operand(0).Type()
	allocated, aligned := l.pointers(source, t)
	results := []*ir.Value{l.describeStatic(memref.TypeOf(op.Result(0)), allocated, aligned)}
	eachField(t, func(position ...int64) {
		if position[0] >= offsetField {
			results = append(results, l.extract(source, position...))
		}
	})
	return l.replace(op, results...)
}

func lowerCopy(l *lowering, op *ir.Op) error {
	from := op.Operand(0).Type()
	elem := l.convert(ir.ElemOrSelf(from))
	if !memref.IsBlockCopy(op) {
		return l.copyStrided(op, elem)
	}
	count := l.index(1)
	for i := range int64(ir.Rank(from)) {
		count = l.New(llvm.Mul, count, l.extract(l.r.In[0], sizesField, i))
	}
	size := l.New(llvm.Mul, count, l.sizeOf(elem))
	first := func(v *ir.Value) *ir.Value {
		return l.gep(l.extract(v, alignedField), elem, l.extract(v, offsetField).Mixed())
	}
	source := first(l.r.In[0])
	return l.copyBlock(op, first(l.r.In[1]), source, size)
}

// copyBlock replaces a memref.copy by a transfer of size bytes.
func (l *lowering) copyBlock(op *ir.Op, to, from, size *ir.Value) error {
	if l.disjoint[op] {
		l.memcpy(to, from, size)
	} else {
		l.transfer("memmove", to, from, size)
	}
	return l.replace(op)
}

// copyStrided calls the runtime's memrefCopy, which takes unranked descriptors by pointer.
func (l *lowering) copyStrided(op *ir.Op, elem ir.Type) error {
	if ir.BitWidth(l.indexType) != 64 {
		return errors.New("it needs the runtime's memrefCopy, whose descriptors have an index of 64 bits")
	}
	saved, unranked := l.NewAs(llvm.Intrinsic("stacksave"), llvm.Ptr), slices.Clone(l.r.In)
	for i, v := range unranked {
		if t, ok := op.Operand(i).Type().(*ir.MemRefType); ok {
			rank := l.integer(l.indexType, int64(t.Rank()))
			unranked[i] = l.pack(ir.Must(ir.UnrankedMemRef(t.Elem(), t.Space)), []*ir.Value{rank, l.spill(v, ir.I64)})
		}
	}
	one := l.index(1)
	for i, v := range unranked {
		unranked[i] = l.alloca(v.Type(), one)
		l.store(v, unranked[i])
	}
	if _, err := l.callRuntime(op, "memrefCopy", llvm.Void, l.sizeOf(elem), unranked[0], unranked[1]); err != nil {
		return err
	}
	l.Do(llvm.Intrinsic("stackrestore"), saved)
	return l.replace(op)
}
