package interp

import (
	"cmp"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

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
	end := highest + 1
	if slices.Contains(sizes, 0) { // it has no first element
		end = offset
	}
	bytes, ok := ir.ShapeProduct([]int64{end - lowest, size})
	if !ok {
		m.exceedMemory()
	}
	base := m.Allocate(bytes, lifetime)
	return &MemRef{Base: base, Data: base + Address(-lowest*size), Offset: offset, Sizes: sizes, Strides: strides, Elem: elem}
}

// ReadAll returns a memref's elements.
func (m *Machine) ReadAll(r *MemRef) *Array {
	array, next := m.NewZeros(r.Elem, r.Sizes), 0
	if v, rows, ok := m.rowsIn(r, array); ok && v.isDefined(v.low, v.high-v.low) {
		rows.each(0, rows.count, func(row, at int) {
			copyNumbers(array.size, array.data, row*rows.length, 1, v.data, at, rows.stride, rows.length)
		})
		return array
	}
	EachIndex(r.Sizes, func(indices []int64) {
		array.Set(next, m.Load(m.AddressOf(r, indices), r.Elem))
		next++
	})
	return array
}

// WriteAll sets a memref's elements from as many others.
func (m *Machine) WriteAll(r *MemRef, from *Array) {
	m.Charge(int64(from.Len()))
	if v, rows, ok := m.rowsIn(r, from); ok && v.lifetime != ReadOnly && !from.HasPoison() && (v.isDense || v.isDefined(v.low, v.high-v.low)) {
		rows.each(0, rows.count, func(row, at int) {
			copyNumbers(from.size, v.data, at, rows.stride, from.data, row*rows.length, 1, rows.length)
		})
		v.define(v.low, v.high-v.low)
		return
	}
	next := 0
	EachIndex(r.Sizes, func(indices []int64) {
		m.Store(m.AddressOf(r, indices), r.Elem, from.At(next))
		next++
	})
}

// view is the bytes that a memref reaches, which are all within one live allocation.
type view struct {
	*allocation
	origin      int64 // the offset of its Data
	low, high   int64
	isInjective bool // no two positions share an element
	isDense     bool // and its elements leave no gap
}

// viewOf reports false if the memref is empty, or an access to it could fail.
func (m *Machine) viewOf(r *MemRef) (v view, ok bool) {
	a, origin := m.wordAt(r.Data, 0)
	size := m.SizeOf(r.Elem)
	if a == nil || size == 0 || max(r.Offset, -r.Offset) > offsetBias/size || r.Offset == ir.Dynamic {
		return v, false
	}
	v = view{allocation: a, origin: int64(origin), isInjective: true, isDense: true}
	v.low = v.origin + r.Offset*size
	v.high = v.low + size
	dims := make([]int, len(r.Sizes))
	for i := range dims {
		dims[i] = i
	}
	distance := func(dim int) int64 { return max(r.Strides[dim], -r.Strides[dim]) }
	slices.SortFunc(dims, func(i, j int) int { return cmp.Compare(distance(i), distance(j)) })
	for _, dim := range dims {
		reach, ok := ir.ShapeProduct([]int64{r.Sizes[dim] - 1, distance(dim), size})
		if !ok || r.Sizes[dim] < 1 || reach > offsetBias {
			return v, false
		}
		if r.Sizes[dim] > 1 {
			v.isInjective = v.isInjective && distance(dim)*size >= v.high-v.low
			v.isDense = v.isDense && distance(dim)*size == v.high-v.low
		}
		if r.Strides[dim] < 0 {
			v.low -= reach
		} else {
			v.high += reach
		}
	}
	return v, v.low >= 0 && v.high <= int64(len(a.data))
}

// rowsIn returns a memref's elements as rows of an allocation's numbers, if they are kept as those of
// an array are, and every access is sure to succeed.
func (m *Machine) rowsIn(r *MemRef, a *Array) (v view, all rows, ok bool) {
	v, ok = m.viewOf(r)
	size := int64(a.size)
	if !ok || a.parts != 1 || size == 0 || int64(m.wordBytes(r.Elem)) != size || m.SizeOf(r.Elem) != size ||
		v.origin%size != 0 || v.boxes != nil || !hostIsLittleEndian() {
		return v, all, false
	}
	return v, rowsOf(r.Sizes, v.origin/size+r.Offset, r.Strides), true
}
