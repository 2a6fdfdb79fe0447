package spirv

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// hugeSize is more than any machine allocates. Sizes stop there rather than overflow.
const hugeSize = 1 << 48

// strideOf returns the bytes from one element of an array, a vector or a matrix to the next.
func strideOf(t ir.Type) int64 {
	var stride int64
	switch t := t.(type) {
	case *ArrayType:
		stride = t.Stride
	case *RuntimeArrayType:
		stride = t.Stride
	}
	if stride == 0 {
		return interp.SizeOf(ElemType(t, 0))
	}
	return stride
}

// repeatedLayout is the layout of a type whose parts are all alike.
func repeatedLayout(t ir.Type, stride int64) (size, align int64) {
	size, align = interp.Layout(ElemType(t, 0))
	if stride != 0 {
		size = stride
	}
	size, ok := ir.ShapeProduct([]int64{NumElements(t), size})
	if !ok {
		return hugeSize, align
	}
	return min(size, hugeSize), align
}

// Layout implements [interp.Aggregate].
func (t *ArrayType) Layout() (size, align int64) { return repeatedLayout(t, t.Stride) }

// NumFields implements [interp.Aggregate].
func (t *ArrayType) NumFields() int { return int(t.Len) }

// Field implements [interp.Aggregate].
func (t *ArrayType) Field(i int) (ir.Type, int64) { return t.Elem, int64(i) * strideOf(t) }

// Layout implements [interp.Aggregate].
func (t *MatrixType) Layout() (size, align int64) { return repeatedLayout(t, 0) }

// NumFields implements [interp.Aggregate].
func (t *MatrixType) NumFields() int { return int(t.Columns) }

// Field implements [interp.Aggregate].
func (t *MatrixType) Field(i int) (ir.Type, int64) { return t.Column, int64(i) * strideOf(t) }

// structLayout is where a struct's members are: at their offsets, or else as C would put them.
type structLayout struct {
	size, align int64
	offsets     []int64
}

func layOut(t *StructType) structLayout {
	l := structLayout{align: 1}
	roundUp := func(n, to int64) int64 { return (n + to - 1) / to * to }
	for _, m := range t.members {
		size, align := interp.Layout(m.Type)
		offset := m.Offset
		if !t.HasOffsets {
			offset = roundUp(l.size, align)
		}
		l.offsets = append(l.offsets, offset)
		l.size, l.align = min(max(l.size, offset+size), hugeSize), max(l.align, align)
	}
	l.size = roundUp(l.size, l.align)
	return l
}

// Layout implements [interp.Aggregate].
func (t *StructType) Layout() (size, align int64) { return t.layout.size, t.layout.align }

// NumFields implements [interp.Aggregate].
func (t *StructType) NumFields() int { return len(t.members) }

// Field implements [interp.Aggregate].
func (t *StructType) Field(i int) (ir.Type, int64) { return t.members[i].Type, t.layout.offsets[i] }

// storedScalar returns the scalar in the struct and arrays that a memref is lowered to.
func storedScalar(t ir.Type) ir.Type {
	for isComposite(t) && NumElements(t) != 0 {
		t = ElemType(t, 0)
	}
	return t
}

// standsFor reports whether the memory behind the pointer has the bytes of a memref's. Narrow
// integers that are packed into words do; scalars whose width has changed do not.
func (t *PointerType) standsFor(memref ir.Type) bool {
	if !ir.Is[*ir.MemRefType](memref) {
		return false
	}
	elem, _ := ir.DenseScalar(ir.ElemOrSelf(ir.ElemOrSelf(memref)))
	stored := storedScalar(t.Pointee)
	return interp.SizeOf(elem) == interp.SizeOf(stored) || ir.IsInt(elem) && ir.BitWidth(elem) >= 8 && ir.BitWidth(elem) < ir.BitWidth(stored) ||
		elem == ir.Type(ir.I1)
}

// Lower gives the pointer that a memref becomes: the lowered accesses add its offset themselves.
func (t *PointerType) Lower(_ *interp.Machine, v interp.Value, from ir.Type) (interp.Value, bool) {
	if !t.standsFor(from) {
		return v, false
	}
	return interp.Value{Bits: v.Ref.(*interp.MemRef).Data}, true
}

// Raise gives the memref that a pointer stands for, if its type says all about it.
func (t *PointerType) Raise(_ *interp.Machine, v interp.Value, to ir.Type) (interp.Value, bool) {
	if !t.standsFor(to) {
		return v, false
	}
	memref := to.(*ir.MemRefType)
	strides, offset, ok := memref.Strides()
	if !ok || !ir.HasStaticShape(to) || offset == ir.Dynamic || ir.NumDynamic(strides) > 0 {
		return v, false
	}
	return interp.Value{Ref: &interp.MemRef{
		Base: v.Bits, Data: v.Bits, Offset: offset, Sizes: memref.Shape(), Strides: strides, Elem: memref.Elem(),
	}}, true
}

// Lower gives the array that a tensor becomes: its elements in row-major order.
func (t *ArrayType) Lower(m *interp.Machine, v interp.Value, from ir.Type) (interp.Value, bool) {
	return t.reshape(m, v, from, []int64{t.Len}, ir.ElemOrSelf(from), t.Elem)
}

// Raise is the inverse of Lower.
func (t *ArrayType) Raise(m *interp.Machine, v interp.Value, to ir.Type) (interp.Value, bool) {
	return t.reshape(m, v, to, ir.ShapeOf(to), t.Elem, ir.ElemOrSelf(to))
}

func (t *ArrayType) reshape(m *interp.Machine, v interp.Value, tensor ir.Type, shape []int64, from, to ir.Type) (interp.Value, bool) {
	if n, _ := ir.NumElements(tensor); !ir.IsTensor(tensor) || !ir.HasStaticShape(tensor) || n != t.Len {
		return v, false
	}
	result := m.NewZeros(to, shape)
	for i := range result.Len() {
		result.Set(i, m.Convert(v.Elem(i), from, to))
	}
	return interp.Value{Ref: result}, true
}
