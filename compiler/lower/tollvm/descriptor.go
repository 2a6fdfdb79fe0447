package tollvm

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// The fields of a ranked memref's descriptor. One of rank 0 has no sizes or strides.
const (
	allocatedField = iota
	alignedField
	offsetField
	sizesField
	stridesField
)

// The fields of an unranked memref's descriptor.
const (
	rankField   = iota
	rankedField // the address of a ranked descriptor
)

// eachField visits the position of each scalar in the descriptor of a memref type, in the order in
// which a call passes them.
func eachField(t ir.Type, visit func(position ...int64)) {
	if !ir.Is[*ir.MemRefType](t) {
		visit(rankField)
		visit(rankedField)
		return
	}
	visit(allocatedField)
	visit(alignedField)
	visit(offsetField)
	for _, list := range [...]int64{sizesField, stridesField} {
		for i := range int64(ir.Rank(t)) {
			visit(list, i)
		}
	}
}

// unpack returns the scalars in the descriptor of a memref of type t.
func (e emitter) unpack(descriptor *ir.Value, t ir.Type) (values []*ir.Value) {
	eachField(t, func(position ...int64) { values = append(values, e.extract(descriptor, position...)) })
	return values
}

// pack is the inverse of unpack.
func (e emitter) pack(t ir.Type, values []*ir.Value) *ir.Value {
	descriptor := e.poison(e.convert(t))
	lists := int64(min(len(values), sizesField))
	for i, v := range values[:lists] {
		descriptor = e.insert(descriptor, v, int64(i))
	}
	for rank, i := (int64(len(values))-lists)/2, int64(0); i < rank; i++ {
		descriptor = e.insert(descriptor, values[lists+i], sizesField, i)
		descriptor = e.insert(descriptor, values[lists+rank+i], stridesField, i)
	}
	return descriptor
}

// withPointers sets both pointers of a descriptor.
func (e emitter) withPointers(descriptor, allocated, aligned *ir.Value) *ir.Value {
	return e.insert(e.insert(descriptor, allocated, allocatedField), aligned, alignedField)
}

// describe builds a descriptor with no offset.
func (e emitter) describe(t ir.Type, allocated, aligned *ir.Value, sizes, strides []*ir.Value) *ir.Value {
	d := e.withPointers(e.poison(e.convert(t)), allocated, aligned)
	d = e.insert(d, e.index(0), offsetField)
	for i, size := range sizes {
		d = e.insert(d, size, sizesField, int64(i))
	}
	for i, stride := range strides {
		d = e.insert(d, stride, stridesField, int64(i))
	}
	return d
}

// describeStatic builds the descriptor of a memref whose type says all but where it is.
func (e emitter) describeStatic(t *ir.MemRefType, allocated, aligned *ir.Value) *ir.Value {
	strides, offset, _ := t.Strides()
	d := e.withPointers(e.poison(e.convert(t)), allocated, aligned)
	d = e.insert(d, e.index(offset), offsetField)
	for i, size := range t.Shape() {
		d = e.insert(d, e.index(size), sizesField, int64(i))
		d = e.insert(d, e.index(strides[i]), stridesField, int64(i))
	}
	return d
}

// staticOr returns a number from a memref's type, or from its descriptor if it is dynamic.
func (e emitter) staticOr(n int64, descriptor *ir.Value, position ...int64) *ir.Value {
	if n == ir.Dynamic {
		return e.extract(descriptor, position...)
	}
	return e.index(n)
}

// start returns the address of a memref's first element.
func (e emitter) start(v *ir.Value, t *ir.MemRefType) *ir.Value {
	if e.cArrays {
		return v
	}
	aligned := e.extract(v, alignedField)
	if _, offset, _ := t.Strides(); offset != 0 {
		return e.gep(aligned, e.convert(t.Elem()), e.staticOr(offset, v, offsetField).Mixed())
	}
	return aligned
}

// pointers returns the allocated and the aligned pointer of a memref of either kind.
func (e emitter) pointers(descriptor *ir.Value, t ir.Type) (allocated, aligned *ir.Value) {
	if ir.Is[*ir.MemRefType](t) {
		return e.extract(descriptor, allocatedField), e.extract(descriptor, alignedField)
	}
	return e.loadPointers(e.extract(descriptor, rankedField), pointer(e.space(t)))
}

// loadPointers reads the two pointers, of type t, from a ranked descriptor in memory.
func (e emitter) loadPointers(ranked *ir.Value, t ir.Type) (allocated, aligned *ir.Value) {
	return e.load(t, ranked), e.load(t, e.fieldAddress(ranked, t, alignedField))
}

func (e emitter) storePointers(ranked, allocated, aligned *ir.Value) {
	e.store(allocated, ranked)
	e.store(aligned, e.fieldAddress(ranked, aligned.Type(), alignedField))
}

// fieldAddress returns where the aligned pointer or the offset is in a ranked descriptor in memory,
// whose pointers have type t.
func (e emitter) fieldAddress(ranked *ir.Value, t ir.Type, field int64) *ir.Value {
	return e.gep(ranked, t, ir.KnownIndex(field))
}

// rankedSize returns the bytes in the ranked descriptor that an unranked one points to.
func (e emitter) rankedSize(unranked *ir.Value, space int64) *ir.Value {
	one, two := e.index(1), e.index(2)
	indexBytes := e.index(int64(ir.BitWidth(e.indexType)+7) / 8)
	pointers := e.New(llvm.Mul, two, e.index(e.pointerBytes(space)))
	numbers := e.New(llvm.Add, e.New(llvm.Mul, two, e.extract(unranked, rankField)), one)
	return e.New(llvm.Add, pointers, e.New(llvm.Mul, numbers, indexBytes))
}

// newUnranked starts op's result: an unranked descriptor that points to room for a ranked one.
func (l *lowering) newUnranked(op *ir.Op, rank *ir.Value) (descriptor, ranked, size *ir.Value) {
	descriptor = l.insert(l.poison(l.convert(op.Type())), rank, rankField)
	size = l.rankedSize(descriptor, l.space(op.Type()))
	ranked = l.descriptorRoom(op, size)
	return l.insert(descriptor, ranked, rankedField), ranked, size
}

// materialize rebuilds a memref from the parameters that a function takes for it.
func (c *types) materialize(b *ir.Builder, inputs []*ir.Value, to, original ir.Type) *ir.Value {
	if c.cArrays || !ir.IsMemRef(original) {
		return nil
	}
	e := emitter{b, c}
	var descriptor *ir.Value
	switch {
	case len(inputs) > 1:
		descriptor = e.pack(original, inputs)
	case llvm.IsPointer(inputs[0].Type()) && isStatic(original):
		descriptor = e.describeStatic(original.(*ir.MemRefType), inputs[0], inputs[0])
	default:
		return nil
	}
	if descriptor.Type() == to {
		return descriptor
	}
	return b.NewAs(ir.UnrealizedCast, to, descriptor)
}
