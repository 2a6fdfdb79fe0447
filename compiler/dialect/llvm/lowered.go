package llvm

import (
	"math"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// The types that others are lowered to, so that a half-converted program runs.
var _ = []interp.Lowered{(*PointerType)(nil), (*ArrayType)(nil), (*StructType)(nil)}

// Lower returns a function's address, or a memref as a bare pointer.
func (*PointerType) Lower(m *interp.Machine, v interp.Value, from ir.Type) (interp.Value, bool) {
	r, isMemRef := v.Ref.(*interp.MemRef)
	if t, ok := from.(*ir.MemRefType); ok && isMemRef {
		// The pointer leaves out whatever offset the type gives.
		_, offset, _ := t.Strides()
		if offset == ir.Dynamic {
			offset = 0
		}
		return interp.Value{Bits: r.Data + interp.Address((r.Offset-offset)*m.SizeOf(r.Elem))}, true
	}
	return v, ir.Is[*ir.FunctionType](from) || IsPointer(from)
}

// Raise is the inverse of Lower. As in C, a memref's first size alone may be unknown.
func (*PointerType) Raise(_ *interp.Machine, v interp.Value, to ir.Type) (interp.Value, bool) {
	t, ok := to.(*ir.MemRefType)
	if !ok {
		return v, ir.Is[*ir.FunctionType](to)
	}
	strides, offset, ok := t.Strides()
	sizes := slices.Clone(t.Shape())
	if len(sizes) > 0 && sizes[0] == ir.Dynamic {
		sizes[0] = math.MaxInt64 // the allocation still bounds each access
	}
	if !ok || offset == ir.Dynamic || ir.NumDynamic(strides)+ir.NumDynamic(sizes) > 0 {
		return v, false
	}
	return interp.Value{Ref: &interp.MemRef{Base: v.Bits, Data: v.Bits, Offset: offset, Sizes: sizes, Strides: strides, Elem: t.Elem()}}, true
}

// Lower returns a vector of several dimensions as nested arrays of vectors.
func (t *ArrayType) Lower(m *interp.Machine, v interp.Value, from ir.Type) (interp.Value, bool) {
	if !t.standsFor(from) {
		return v, false
	}
	flat := v.Ref.(*interp.Array).Values()
	return nest(m, &flat, ir.ElemOrSelf(from), t), true
}

// Raise is the inverse of Lower.
func (t *ArrayType) Raise(m *interp.Machine, v interp.Value, to ir.Type) (interp.Value, bool) {
	if !t.standsFor(to) {
		return v, false
	}
	array, next := m.NewZeros(ir.ElemOrSelf(to), m.ShapeOf(to)), 0
	var flatten func(v interp.Value, t ir.Type)
	flatten = func(v interp.Value, t ir.Type) {
		n, part := runParts(m, t)
		if part == nil {
			array.Set(next, m.Convert(v, t, ir.ElemOrSelf(to)))
			next++
		}
		for i := range n {
			flatten(v.Elem(i), part(i))
		}
	}
	flatten(v, t)
	return interp.Value{Ref: array}, true
}

func (t *ArrayType) standsFor(vector ir.Type) bool {
	if !ir.IsVector(vector) {
		return false
	}
	leaf, count, _ := Leaves(t)
	_, want, _ := Leaves(vector)
	return count == want && isMachineScalar(leaf)
}

func standsForComplex(t, pair ir.Type) bool {
	s, isStruct := t.(*StructType)
	c, isComplex := pair.(*ir.ComplexType)
	return isStruct && isComplex && slices.Equal(s.Fields.Slice(), []ir.Type{c.Elem, c.Elem})
}

// Descriptor returns the struct that stands for a memref of that rank: the allocated and the
// aligned pointer, the offset, and unless the rank is 0 the sizes and the strides.
func Descriptor(pointer, index ir.Type, rank int) *StructType {
	if rank == 0 {
		return ir.Must(Struct(pointer, pointer, index))
	}
	list := ir.Must(Array(uint64(rank), index))
	return ir.Must(Struct(pointer, pointer, index, list, list))
}

// describes reports whether t is the descriptor of a ranked memref.
func (t *StructType) describes(memref ir.Type) bool {
	ranked, ok := memref.(*ir.MemRefType)
	return ok && t.Fields.Len() >= 3 && IsPointer(t.Fields.At(0)) && ir.IsInt(t.Fields.At(2)) &&
		t == Descriptor(t.Fields.At(0), t.Fields.At(2), ranked.Rank())
}

// describesUnranked reports whether t is a rank and a pointer to a descriptor, for such a memref.
func (t *StructType) describesUnranked(memref ir.Type) bool {
	return ir.Is[*ir.UnrankedMemRefType](memref) && t.Fields.Len() == 2 && ir.IsInt(t.Fields.At(0)) && IsPointer(t.Fields.At(1))
}

// Lower returns a memref's descriptor, or a complex number as a pair.
func (t *StructType) Lower(m *interp.Machine, v interp.Value, from ir.Type) (interp.Value, bool) {
	r, _ := v.Ref.(*interp.MemRef)
	switch {
	case t.describes(from):
		return describe(m, r, t.Fields.At(2)), true
	case t.describesUnranked(from):
		index := t.Fields.At(0)
		ranked := Descriptor(Ptr, index, len(r.Sizes))
		at := m.Allocate(m.SizeOf(ranked), interp.Heap) // the caller of a function that returns it frees it
		m.Store(at, ranked, describe(m, r, index))
		return interp.Fields(m.FromInt(index, int64(len(r.Sizes))), interp.Value{Bits: at}), true
	}
	return v, standsForComplex(t, from)
}

// Raise is the inverse of Lower.
func (t *StructType) Raise(m *interp.Machine, v interp.Value, to ir.Type) (interp.Value, bool) {
	switch {
	case t.describes(to):
		return described(m, v, t.Fields.At(2), ir.Rank(to), ir.ElemOrSelf(to)), true
	case t.describesUnranked(to):
		rank, at := v.Elem(0), v.Elem(1)
		if rank.Poison || at.Poison || rank.Bits > uint64(m.Remaining(at.Bits)) {
			return interp.Value{Poison: true}, true
		}
		ranked := m.Load(at.Bits, Descriptor(Ptr, t.Fields.At(0), int(rank.Bits)))
		// A lowering may cast the descriptor back before it fills in the memory behind it.
		raised := described(m, ranked, t.Fields.At(0), int(rank.Bits), ir.ElemOrSelf(to))
		return raised, !raised.Poison
	}
	return v, standsForComplex(t, to)
}

func describe(m *interp.Machine, r *interp.MemRef, index ir.Type) interp.Value {
	fields := []interp.Value{{Bits: r.Base}, {Bits: r.Data}, m.FromInt(index, r.Offset)}
	for _, list := range [][]int64{r.Sizes, r.Strides} {
		if len(list) > 0 {
			fields = append(fields, compose(m, nil, len(list), func(i int) interp.Value { return m.FromInt(index, list[i]) }))
		}
	}
	return interp.Fields(fields...)
}

// described returns the memref of a descriptor, or poison if any field is.
func described(m *interp.Machine, v interp.Value, index ir.Type, rank int, elem ir.Type) interp.Value {
	poison := v.Elem(0).Poison || v.Elem(1).Poison
	number := func(field interp.Value) int64 {
		poison = poison || field.Poison
		return field.Int(m.Width(index)).Int64()
	}
	r := &interp.MemRef{Base: v.Elem(0).Bits, Data: v.Elem(1).Bits, Offset: number(v.Elem(2)), Elem: elem}
	for i := range rank {
		r.Sizes, r.Strides = append(r.Sizes, number(v.Elem(3).Elem(i))), append(r.Strides, number(v.Elem(4).Elem(i)))
	}
	return interp.Value{Ref: r, Poison: poison}
}
