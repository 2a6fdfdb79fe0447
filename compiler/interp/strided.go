package interp

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Strided returns a new array whose element at each position is that of a at offset plus the
// position's indices times the strides. So it can slice, transpose, reverse and repeat. The caller
// checks the bounds.
func (m *Machine) Strided(a *Array, shape []int64, offset int64, strides []int64) *Array {
	result := m.NewZeros(a.elem, shape)
	rows := rowsOf(shape, offset, strides)
	m.share(rows.count, rows.perShare(), func(start, end int) {
		rows.each(start, end, func(row, at int) { result.copyRow(row*rows.length, 1, a, at, rows.stride, rows.length) })
	})
	return result
}

// SetStrided is the inverse of Strided: it writes each element of from to its place in dest.
func (m *Machine) SetStrided(dest *Array, offset int64, strides []int64, from *Array) {
	m.Charge(int64(from.length))
	rows := rowsOf(from.Shape, offset, strides)
	rows.each(0, rows.count, func(row, at int) { dest.copyRow(at, rows.stride, from, row*rows.length, 1, rows.length) })
}

// Broadcast repeats an array along its dimensions of size 1, and along any leading ones that it
// lacks, to a shape. It returns the array itself if that has the shape already.
func (m *Machine) Broadcast(a *Array, shape []int64) *Array {
	if slices.Equal(a.Shape, shape) {
		return a
	}
	leading := len(shape) - len(a.Shape)
	strides := make([]int64, len(shape))
	for dim, stride := range ir.RowMajorStrides(a.Shape) {
		switch {
		case leading >= 0 && a.Shape[dim] == shape[leading+dim]:
			strides[leading+dim] = stride
		case leading < 0 || a.Shape[dim] != 1:
			m.Undefined("the shape %v cannot be broadcast to %v", a.Shape, shape)
		}
	}
	return m.Strided(a, shape, 0, strides)
}

// rows is a strided view, as runs of elements along its last dimension.
type rows struct {
	count, length, stride int
	offset                int64
	shape, strides        []int64 // of the other dimensions
}

// rowsOf makes the rows as long as it can, by joining dimensions that follow on from each other.
func rowsOf(shape []int64, offset int64, strides []int64) rows {
	if slices.Contains(shape, 0) {
		return rows{length: 1}
	}
	r := rows{length: 1, stride: 1, offset: offset}
	last := len(shape)
	for ; last > 0; last-- {
		size, stride := int(shape[last-1]), int(strides[last-1])
		if r.length == 1 {
			r.stride = stride
		} else if size != 1 && stride != r.stride*r.length {
			break
		}
		r.length *= size
	}
	count, _ := ir.ShapeProduct(shape[:last])
	r.count, r.shape, r.strides = int(count), shape[:last], strides[:last]
	return r
}

func (r *rows) perShare() int { return max(4*stepsPerShare/r.length, 1) }

// each visits a range of rows, with the place of the first element of each.
func (r *rows) each(start, end int, visit func(row, at int)) {
	if start == end {
		return
	}
	indices := positionOf(int64(start), r.shape)
	for row := start; row < end; row++ {
		at := r.offset
		for dim, index := range indices {
			at += index * r.strides[dim]
		}
		visit(row, int(at))
		advance(indices, r.shape)
	}
}

// copyRow is CopyFrom with a stride in each array.
func (a *Array) copyRow(at, stride int, from *Array, start, fromStride, n int) {
	switch {
	case stride == 1 && fromStride == 1:
		a.CopyFrom(at, from, start, n)
	case a.size == 0 || a.size != from.size || a.parts != 1 || a.poison.Load() != nil || from.poison.Load() != nil:
		for i := range n {
			a.Set(at+i*stride, from.At(start+i*fromStride))
		}
	default:
		copyNumbers(a.size, a.data, at, stride, from.data, start, fromStride, n)
	}
}

// copyNumbers copies n numbers of a size. Positions and strides count numbers, not bytes.
func copyNumbers(size int, to []byte, at, stride int, from []byte, start, fromStride, n int) {
	switch size {
	case 1:
		copyStrided(to, at, stride, from, start, fromStride, n)
	case 2:
		copyStrided(viewAs[uint16](to), at, stride, viewAs[uint16](from), start, fromStride, n)
	case 4:
		copyStrided(viewAs[uint32](to), at, stride, viewAs[uint32](from), start, fromStride, n)
	default:
		copyStrided(viewAs[uint64](to), at, stride, viewAs[uint64](from), start, fromStride, n)
	}
}

func copyStrided[T Number](to []T, at, stride int, from []T, start, fromStride, n int) {
	if stride == 1 && fromStride == 1 {
		copy(to[at:at+n], from[start:start+n])
		return
	}
	for range n {
		to[at] = from[start]
		at += stride
		start += fromStride
	}
}
