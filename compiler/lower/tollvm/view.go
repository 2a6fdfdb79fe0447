package tollvm

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

func buildCast(l *lowering, op *ir.Op, t ir.Type) *ir.Value {
	source, from := l.r.In[0], op.Operand(0).Type()
	switch {
	case source.Type() == t:
		return source
	case ir.Is[*ir.MemRefType](from):
		allocator := l.emitter
		if frame := l.cells[op]; frame != nil {
			allocator = l.atStartOf(frame)
		}
		ranked := allocator.alloca(source.Type(), llvm.NewIndex(allocator.Builder, ir.I64, 1))
		l.store(source, ranked)
		return l.pack(op.Type(), []*ir.Value{l.index(int64(ir.Rank(from))), ranked})
	}
	return l.load(t, l.extract(source, rankedField))
}

func buildSpaceCast(l *lowering, op *ir.Op, _ ir.Type) *ir.Value {
	source, from, space := l.r.In[0], op.Operand(0).Type(), l.space(op.Type())
	if ir.Is[*ir.MemRefType](from) {
		fields := l.unpack(source, from)
		for _, i := range [...]int{allocatedField, alignedField} {
			fields[i] = l.inSpace(fields[i], space)
		}
		return l.pack(op.Type(), fields)
	}
	rank, old := l.extract(source, rankField), l.extract(source, rankedField)
	result, ranked, size := l.newUnranked(op, rank)
	allocated, aligned := l.loadPointers(old, pointer(l.space(from)))
	l.storePointers(ranked, l.inSpace(allocated, space), l.inSpace(aligned, space))
	numbers := l.fieldAddress(old, allocated.Type(), offsetField)
	l.memcpy(l.fieldAddress(ranked, pointer(space), offsetField), numbers, l.New(llvm.Sub, size, l.index(2*l.pointerBytes(space))))
	return result
}

// sameBuffer starts a descriptor of type t with the pointers of op's first operand.
func (l *lowering) sameBuffer(op *ir.Op, t ir.Type) *ir.Value {
	d := l.poison(t)
	allocated, aligned := l.pointers(l.r.In[0], op.Operand(0).Type())
	return l.withPointers(d, allocated, aligned)
}

// number returns a constant or an operand as a lowered index.
func (l *lowering) number(m ir.Mixed) *ir.Value {
	if m.Value != nil {
		return l.r.Value(m.Value)
	}
	n, _ := m.ConstInt()
	return l.index(n)
}

func buildReinterpretCast(l *lowering, op *ir.Op, t ir.Type) *ir.Value {
	m := memref.MetadataOf(op)
	d := l.insert(l.sameBuffer(op, t), l.number(m.Offset), offsetField)
	for i, size := range m.Sizes {
		d = l.insert(d, l.number(size), sizesField, int64(i))
		d = l.insert(d, l.number(m.Strides[i]), stridesField, int64(i))
	}
	return d
}

func buildTranspose(l *lowering, op *ir.Op, t ir.Type) *ir.Value {
	source, order := l.r.In[0], ir.AttrAs[*affinemap.Map](op, "permutation")
	if order.IsIdentity() {
		return source
	}
	d := l.poison(t)
	for _, field := range [...]int64{allocatedField, alignedField, offsetField} {
		d = l.insert(d, l.extract(source, field), field)
	}
	for i, dim := range order.Results.All() {
		for _, list := range [...]int64{sizesField, stridesField} {
			d = l.insert(d, l.extract(source, list, int64(dim.Pos)), list, int64(i))
		}
	}
	return d
}

func buildView(l *lowering, op *ir.Op, t ir.Type) *ir.Value {
	source, view := l.r.In[0], memref.TypeOf(op.Result(0))
	d := l.poison(t)
	d = l.insert(d, l.extract(source, allocatedField), allocatedField)
	d = l.insert(d, l.gep(l.extract(source, alignedField), ir.I8, l.r.In[1].Mixed()), alignedField)
	d = l.insert(d, l.index(0), offsetField)
	strides, _, _ := view.Strides()
	var stride, inner *ir.Value
	for i, m := range slices.Backward(shaped.Join(view.Shape(), op.Group("sizes"))) {
		size := l.number(m)
		if d = l.insert(d, size, sizesField, int64(i)); strides[i] != ir.Dynamic {
			stride = l.index(strides[i])
		} else {
			stride = l.New(llvm.Mul, stride, inner)
		}
		d, inner = l.insert(d, stride, stridesField, int64(i)), size
	}
	return d
}

func lowerReshape(l *lowering, op *ir.Op) error {
	t, err := l.resultType(op)
	if err != nil {
		return err
	}
	if ranked, ok := op.Type().(*ir.MemRefType); ok {
		return l.replace(op, l.reshapeRanked(op, ranked, t))
	}
	if err := convert.NeedBlocks(op); err != nil {
		return err
	}
	return l.replace(op, l.reshapeUnranked(op))
}

// sizeAt loads a size from the shape operand of a reshape.
func (l *lowering) sizeAt(op *ir.Op, sizes, dim *ir.Value, certain bool) *ir.Value {
	elem := l.convert(ir.ElemOrSelf(op.Operand(1).Type()))
	return l.resize(l.load(elem, l.step(sizes, elem, dim, certain)), l.indexType, llvm.SExt)
}

func (l *lowering) reshapeRanked(op *ir.Op, to *ir.MemRefType, t ir.Type) *ir.Value {
	d := l.insert(l.sameBuffer(op, t), l.index(0), offsetField)
	strides, _, _ := to.Strides()
	var stride *ir.Value
	for i, n := range slices.Backward(to.Shape()) {
		if strides[i] != ir.Dynamic {
			stride = l.index(strides[i])
		}
		var size *ir.Value
		if n == ir.Dynamic {
			dim := l.index(int64(i))
			size = l.sizeAt(op, l.extract(l.r.In[1], alignedField), dim, true)
			if ir.IsIndex(ir.ElemOrSelf(op.Operand(1).Type())) { // MLIR's output has this round trip
				size = l.NewAs(ir.UnrealizedCast, l.indexType, l.NewAs(ir.UnrealizedCast, ir.Index, size))
			}
		} else {
			size = l.index(n)
		}
		d = l.insert(l.insert(d, size, sizesField, int64(i)), stride, stridesField, int64(i))
		stride = l.New(llvm.Mul, stride, size)
	}
	return d
}

// reshapeUnranked fills in the sizes and strides in a loop, from the last dimension to the first.
func (l *lowering) reshapeUnranked(op *ir.Op) *ir.Value {
	source, shape, from := l.r.In[0], l.r.In[1], op.Operand(0).Type()
	index, address := l.indexType, pointer(l.space(from))
	rank := l.extract(shape, sizesField, 0)
	result, ranked, _ := l.newUnranked(op, rank)
	var allocated, aligned, offset *ir.Value
	if ir.Is[*ir.MemRefType](from) {
		allocated, aligned = l.pointers(source, from)
		offset = l.extract(source, offsetField)
	} else {
		old := l.extract(source, rankedField)
		allocated, aligned = l.loadPointers(old, address)
		offset = l.load(index, l.fieldAddress(old, address, offsetField))
	}
	l.storePointers(ranked, allocated, aligned)
	l.store(offset, l.fieldAddress(ranked, address, offsetField))
	sizes := l.gep(ranked, structOf(address, address, index, index), shaped.Indexes(0, sizesField)...)
	strides, given, one := l.gep(sizes, index, rank.Mixed()), l.extract(shape, alignedField), l.index(1)
	last := l.New(llvm.Sub, rank, one)

	rest := splitAt(l.Builder, op)
	test, body := blockBefore(l.Builder, rest, index, index), blockBefore(l.Builder, rest)
	dim, stride := test.Arg(0), test.Arg(1)
	llvm.NewBr(l.Builder, test, last, one)
	l.SetEnd(test)
	llvm.NewCondBr(l.Builder, l.compare(num.SGE, dim, l.index(0)), body, nil, rest, nil)
	l.SetEnd(body)
	size := l.sizeAt(op, given, dim, false)
	l.store(size, l.gep(sizes, index, dim.Mixed()))
	l.store(stride, l.gep(strides, index, dim.Mixed()))
	next := l.New(llvm.Mul, stride, size)
	llvm.NewBr(l.Builder, test, l.New(llvm.Sub, dim, one), next)
	return result
}
