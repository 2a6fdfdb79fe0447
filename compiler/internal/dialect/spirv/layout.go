package spirv

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
)

// strideOf returns the bytes from one element of an array, a vector or a matrix to the next.
func strideOf(l *layout.Layout, t ir.Type) int64 {
	var stride int64
	switch t := t.(type) {
	case *ArrayType:
		stride = t.Stride
	case *RuntimeArrayType:
		stride = t.Stride
	}
	if stride == 0 {
		return l.SizeOf(ElemType(t, 0))
	}
	return stride
}

// Arrange implements [layout.Aggregate].
func (t *ArrayType) Arrange(l *layout.Layout) layout.Arrangement {
	return l.Repeated(t.Elem, uint64(t.Len), t.Stride)
}

// NumFields implements [layout.Aggregate].
func (t *ArrayType) NumFields() int { return int(t.Len) }

// Field implements [layout.Aggregate].
func (t *ArrayType) Field(int) ir.Type { return t.Elem }

// Arrange implements [layout.Aggregate].
func (t *MatrixType) Arrange(l *layout.Layout) layout.Arrangement {
	return l.Repeated(t.Column, uint64(t.Columns), 0)
}

// NumFields implements [layout.Aggregate].
func (t *MatrixType) NumFields() int { return int(t.Columns) }

// Field implements [layout.Aggregate].
func (t *MatrixType) Field(int) ir.Type { return t.Column }

// Arrange implements [layout.Aggregate]. The members are at their offsets, or else as C would put them.
func (t *StructType) Arrange(l *layout.Layout) layout.Arrangement {
	fields := make([]ir.Type, len(t.members))
	for i := range fields {
		fields[i] = t.Field(i)
	}
	a := l.Struct(fields, false)
	if t.HasOffsets {
		a.Size = 0
		for i, m := range t.members {
			a.Offsets[i] = m.Offset
			a.Size = min(max(a.Size, m.Offset+l.SizeOf(m.Type)), layout.MaxSize)
		}
		a.Size = layout.RoundUp(a.Size, a.Align)
	}
	return a
}

// NumFields implements [layout.Aggregate].
func (t *StructType) NumFields() int { return len(t.members) }

// Field implements [layout.Aggregate].
func (t *StructType) Field(i int) ir.Type { return t.members[i].Type }

// AddressSpace implements [layout.Pointer]. Every storage class has the same pointers.
func (*PointerType) AddressSpace() int64 { return 0 }

// storedScalar returns the scalar in the struct and arrays that a memref is lowered to.
func storedScalar(t ir.Type) ir.Type {
	for isComposite(t) && NumElements(t) != 0 {
		t = ElemType(t, 0)
	}
	return t
}

// standsFor reports whether the memory behind the pointer has the bytes of a memref's. Narrow
// integers that are packed into words do; scalars whose width has changed do not.
func (t *PointerType) standsFor(m *interp.Machine, memref ir.Type) bool {
	if !ir.Is[*ir.MemRefType](memref) {
		return false
	}
	elem, _ := ir.DenseScalar(ir.ElemOrSelf(ir.ElemOrSelf(memref)))
	stored := storedScalar(t.Pointee)
	return m.SizeOf(elem) == m.SizeOf(stored) || ir.IsInt(elem) && ir.BitWidth(elem) >= 8 && ir.BitWidth(elem) < ir.BitWidth(stored) ||
		elem == ir.Type(ir.I1)
}

// Lower gives the pointer that a memref becomes: the lowered accesses add its offset themselves.
func (t *PointerType) Lower(m *interp.Machine, v interp.Value, from ir.Type) (interp.Value, bool) {
	if !t.standsFor(m, from) {
		return v, false
	}
	return interp.Value{Bits: v.Ref.(*interp.MemRef).Data}, true
}

// Raise gives the memref that a pointer stands for, if its type says all about it.
func (t *PointerType) Raise(m *interp.Machine, v interp.Value, to ir.Type) (interp.Value, bool) {
	if !t.standsFor(m, to) {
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
