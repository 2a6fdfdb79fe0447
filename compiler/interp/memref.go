package interp

import "github.com/mlirtest/mlirtest/compiler/ir"

// MemRef is a strided view of memory, with the fields of LLVM's descriptor. It never changes once
// it is in a Value.
type MemRef struct {
	Base, Data     Address // what was allocated, and where element 0 would be with no offset
	Offset         int64   // in elements, as the strides are
	Sizes, Strides []int64
	Elem           ir.Type
}

// AddressOf returns where an element is, with no check of the indices.
func (m *Machine) AddressOf(r *MemRef, indices []int64) Address {
	offset := r.Offset
	for i, index := range indices {
		offset += index * r.Strides[i]
	}
	return r.Data + Address(offset*m.SizeOf(r.Elem))
}

// Element returns where an element is. An index out of bounds is undefined behaviour.
func (m *Machine) Element(r *MemRef, indices []int64) Address {
	return r.Data + Address(m.checkedOffset(r, indices)*m.SizeOf(r.Elem))
}

func (m *Machine) checkedOffset(r *MemRef, indices []int64) int64 {
	offset := r.Offset
	for i, index := range indices {
		if index < 0 || index >= r.Sizes[i] {
			m.Undefined("index %d is out of bounds for dimension %d, of size %d", index, i, r.Sizes[i])
		}
		offset += index * r.Strides[i]
	}
	return offset
}

// NewMemRef allocates memory for a row-major memref.
func (m *Machine) NewMemRef(elem ir.Type, sizes []int64, lifetime Lifetime) *MemRef {
	return m.NewStridedMemRef(elem, sizes, ir.RowMajorStrides(sizes), 0, lifetime)
}

// NewStridedMemRef allocates memory for every element that a view can reach.
func (m *Machine) NewStridedMemRef(elem ir.Type, sizes, strides []int64, offset int64, lifetime Lifetime) *MemRef {
	lowest, highest := min(offset, 0), max(offset, 0)
	for i, size := range sizes {
		if size < 0 {
			m.Undefined("a dimension has the negative size %d", size)
		}
		reach, ok := ir.ShapeProduct([]int64{max(size-1, 0), max(strides[i], -strides[i], 0)})
		if !ok || reach > m.options.MaxMemory {
			m.exceedMemory()
		}
		if strides[i] < 0 {
			lowest -= reach
		} else {
			highest += reach
		}
	}
	size := m.SizeOf(elem)
	bytes, ok := ir.ShapeProduct([]int64{highest - lowest + 1, size})
	if !ok {
		m.exceedMemory()
	}
	base := m.Allocate(bytes, lifetime)
	return &MemRef{Base: base, Data: base + Address(-lowest*size), Offset: offset, Sizes: sizes, Strides: strides, Elem: elem}
}

// ReadAll returns a memref's elements.
func (m *Machine) ReadAll(r *MemRef) *Array {
	array, next := m.NewZeros(r.Elem, r.Sizes), 0
	EachIndex(r.Sizes, func(indices []int64) {
		array.Set(next, m.Load(m.AddressOf(r, indices), r.Elem))
		next++
	})
	return array
}

// WriteAll sets a memref's elements from as many others.
func (m *Machine) WriteAll(r *MemRef, from *Array) {
	m.Charge(int64(from.Len()))
	next := 0
	EachIndex(r.Sizes, func(indices []int64) {
		m.Store(m.AddressOf(r, indices), r.Elem, from.At(next))
		next++
	})
}
