package tolinalg

import (
	"cmp"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/dialect/linalg"
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/migraphx"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// layout is how the elements of a shaped type lie in memory.
type layout struct {
	strides []int64
	stored  []int64 // the lengths, with 1 for a broadcast dimension
	order   []int64 // the dimensions, from the largest stride to the smallest

	// padded has the lengths, in logical order, of a box that fills the memory and has the stored
	// elements in one corner. It is nil if the strides do not divide each other so.
	padded []int64
}

func layoutOf(t *migraphx.ShapedType) layout {
	l := layout{strides: t.Strides(), stored: slices.Clone(t.Shape()), order: linalg.Others(len(t.Shape()), nil)}
	for dim, stride := range l.strides {
		if stride == 0 {
			l.stored[dim] = 1
		}
	}
	slices.SortStableFunc(l.order, func(a, b int64) int {
		return cmp.Or(cmp.Compare(l.strides[b], l.strides[a]), cmp.Compare(l.stored[b], l.stored[a]))
	})
	padded, room := slices.Clone(l.stored), ir.Must(t.Memory()).Shape()[0]
	for _, dim := range l.order {
		if stride := l.strides[dim]; stride > 0 {
			if room%stride != 0 || room/stride < l.stored[dim] {
				return l
			}
			padded[dim], room = room/stride, stride
		}
	}
	if room == 1 {
		l.padded = append([]int64{}, padded...)
	}
	return l
}

// transposed reports whether the box lies in memory in another order than the logical one.
func (l layout) transposed() bool {
	return !slices.IsSorted(slices.DeleteFunc(slices.Clone(l.order), func(dim int64) bool { return l.padded[dim] == 1 }))
}

// copyAcross copies each stored element between its logical position and its offset in memory.
func (l layout) copyAcross(b *ir.Builder, from, to *ir.Value, toMemory bool) *ir.Value {
	offset := affinemap.Const(0)
	for dim, stride := range l.strides {
		offset = offset.Add(affinemap.Dim(dim).MulConst(stride))
	}
	maps := []*affinemap.Map{affinemap.New(len(l.strides), 0, offset), affinemap.Identity(len(l.strides))}
	if toMemory {
		slices.Reverse(maps)
	}
	return linalg.NewGeneric(b, maps, []*ir.Value{from}, to, func(x []*ir.Value) *ir.Value { return x[0] })
}

// readMemory builds the logical tensor of a value from the flat one.
func readMemory(b *ir.Builder, v *ir.Value, t *migraphx.ShapedType) *ir.Value {
	if slices.Contains(t.Shape(), 0) {
		return migraphx.NewEmpty(b, t.Shape(), t.Elem())
	}
	l := layoutOf(t)
	switch {
	case l.padded == nil:
		v = l.copyAcross(b, v, migraphx.NewEmpty(b, l.stored, t.Elem()), false)
	case l.transposed():
		v = migraphx.Permute(b, migraphx.Unflatten(b, v, linalg.Permuted(l.padded, l.order)), linalg.Inverse(l.order))
	default:
		v = migraphx.Unflatten(b, v, l.padded)
	}
	return migraphx.Stretch(b, corner(b, v, l.stored), 0, t.Shape())
}

// writeMemory builds the flat tensor of a value from the logical one. The padding is undefined.
func writeMemory(b *ir.Builder, v *ir.Value, t *migraphx.ShapedType) *ir.Value {
	memory := ir.Must(t.Memory())
	if slices.Contains(t.Shape(), 0) {
		return migraphx.NewEmpty(b, memory.Shape(), t.Elem())
	}
	l := layoutOf(t)
	v = corner(b, v, l.stored)
	if l.padded == nil {
		return l.copyAcross(b, v, migraphx.NewEmpty(b, memory.Shape(), t.Elem()), true)
	}
	box := l.padded
	if l.transposed() {
		v, box = migraphx.Permute(b, v, l.order), linalg.Permuted(box, l.order)
	}
	if shape := ir.ShapeOf(v.Type()); !slices.Equal(shape, box) {
		v = tensor.NewInsertSlice(b, v, migraphx.NewEmpty(b, box, t.Elem()), migraphx.Window(nil, shape))
	}
	return migraphx.Flatten(b, v)
}

// corner returns the first elements along each dimension.
func corner(b *ir.Builder, v *ir.Value, sizes []int64) *ir.Value {
	if slices.Equal(ir.ShapeOf(v.Type()), sizes) {
		return v
	}
	return tensor.NewExtractSlice(b, v, migraphx.Window(nil, sizes), nil)
}

// canWrite refuses a result whose memory may have no room for each of its different elements.
func canWrite(v *ir.Value) error {
	t := migraphx.TypeOf(v)
	if slices.Contains(t.Shape(), 0) {
		return nil
	}
	l, span := layoutOf(t), int64(1)
	for _, dim := range slices.Backward(l.order) {
		switch stride := l.strides[dim]; {
		case stride == 0 && !migraphx.Repeats(v, int(dim)):
			return v.Op().Errorf("has a stride of 0 along dimension %d, where its elements may differ: "+
				"writing to tensors with broadcasts is unsupported", dim)
		case l.stored[dim] > 1 && stride < span:
			return v.Op().Errorf("result '%v' cannot be written to memory: the stride %d of dimension %d "+
				"is less than the %d elements that the smaller strides span", t, stride, dim, span)
		default:
			span += (l.stored[dim] - 1) * stride
		}
	}
	return nil
}
