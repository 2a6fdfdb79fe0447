package interp

import (
	"math/bits"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Aggregate is implemented by a dialect's type whose values are an [Array] of fields. Any other
// type of a dialect takes eight bytes, as a pointer does.
type Aggregate interface {
	Layout() (size, align int64)
	NumFields() int
	Field(i int) (t ir.Type, offset int64)
}

// Layout returns the bytes that a value of type t takes in an array, and its alignment, as on a
// 64-bit machine.
func Layout(t ir.Type) (size, align int64) {
	switch t := t.(type) {
	case *ir.IntegerType, *ir.FloatType:
		size = int64(ir.BitWidth(t)+7) / 8
		align = min(powerOfTwo(size), 16)
		return (size + align - 1) / align * align, align
	case *ir.ComplexType:
		size, align = Layout(t.Elem)
		return 2 * size, align
	case *ir.VectorType:
		size, _ = Layout(t.Elem())
		shape := append([]int64{1}, t.Shape()...)
		align = powerOfTwo(size * shape[len(shape)-1])
		rows, _ := ir.ShapeProduct(shape[:len(shape)-1])
		return rows * align, align
	case Aggregate:
		return t.Layout()
	}
	return 8, 8
}

// SizeOf returns the first result of Layout.
func SizeOf(t ir.Type) int64 {
	size, _ := Layout(t)
	return size
}

func powerOfTwo(n int64) int64 { return 1 << bits.Len64(uint64(max(n, 1)-1)) }

// parts returns the shape of a composite type and where each of its elements is; nil for a scalar.
func parts(t ir.Type) (shape []int64, part func(i int) (ir.Type, int64)) {
	switch t := t.(type) {
	case *ir.ComplexType:
		return []int64{2}, func(i int) (ir.Type, int64) { return t.Elem, int64(i) * SizeOf(t.Elem) }
	case *ir.VectorType:
		_, rowSize := Layout(t)
		row := append([]int64{1}, t.Shape()...)[t.Rank()]
		return t.Shape(), func(i int) (ir.Type, int64) {
			return t.Elem(), int64(i)/row*rowSize + int64(i)%row*SizeOf(t.Elem())
		}
	case Aggregate:
		return []int64{int64(t.NumFields())}, t.Field
	}
	return nil, nil
}

// Load reads a value of type t.
func (m *Machine) Load(address Address, t ir.Type) Value {
	if bits, ok := m.loadWord(address, m.wordBytes(t)); ok {
		return Value{Bits: bits}
	}
	if shape, part := parts(t); part != nil {
		array := m.NewZeros(vectorElem(t), shape)
		for i := range array.Len() {
			elem, offset := part(i)
			array.Set(i, m.Load(address+Address(offset), elem))
		}
		return Value{Ref: array}
	}
	width := m.scalarWidth(t)
	size := int64(width+7) / 8
	a, at := m.span(address, size, false)
	if slices.Contains(a.defined[at:at+size], 0) {
		if boxed, ok := a.boxes[at]; ok && !ir.IsIntOrIndexOrFloat(t) {
			return boxed
		}
		return Value{Poison: true}
	}
	return FromBits(num.FromBytes(width, a.data[at:at+size]))
}

// vectorElem returns the type of a vector's elements, and nil for any other type.
func vectorElem(t ir.Type) ir.Type {
	if vector, ok := t.(*ir.VectorType); ok {
		return vector.Elem()
	}
	return nil
}

func (m *Machine) scalarWidth(t ir.Type) int {
	if ir.IsIntOrIndexOrFloat(t) {
		return m.Width(t)
	}
	return 64
}

// Store writes a value of type t.
func (m *Machine) Store(address Address, t ir.Type, v Value) {
	if m.storeWord(address, m.wordBytes(t), &v) {
		return
	}
	if shape, part := parts(t); part != nil {
		n, _ := ir.ShapeProduct(shape)
		m.Charge(n)
		for i := range int(n) {
			elem, offset := part(i)
			m.Store(address+Address(offset), elem, v.Elem(i))
		}
		return
	}
	width := m.scalarWidth(t)
	size := int64(width+7) / 8
	a, at := m.span(address, size, true)
	boxed := v.Ref != nil && !ir.IsIntOrIndexOrFloat(t)
	if boxed {
		a.box(at, v)
	} else if a.boxes != nil {
		delete(a.boxes, at)
	}
	v.Int(width).AppendBytes(a.data[at:at])
	for i := at; i < at+size; i++ {
		a.defined[i] = byte(bit(!v.Poison && !boxed))
	}
}
