package interp

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Layout returns the data layout of the code that is running.
func (m *Machine) Layout() *layout.Layout { return m.layout }

// SizeOf returns the bytes that a value of type t takes in an array.
func (m *Machine) SizeOf(t ir.Type) int64 { return m.layout.SizeOf(t) }

// UseLayoutOf gives the machine the data layout that applies at an operation. Call does so itself;
// this is for a caller that first makes arguments in memory.
func (m *Machine) UseLayoutOf(op *ir.Op) {
	descriptions := layout.Descriptions(op)
	if m.layout != nil && slices.Equal(descriptions, m.described) {
		return
	}
	l := layout.Of(op)
	if m.options.IndexWidth != 0 {
		l.IndexWidth = m.options.IndexWidth
	}
	if l.IndexWidth < 1 || l.IndexWidth > 64 {
		m.at = op
		m.Unsupported("an index of %d bits cannot be run", l.IndexWidth)
	}
	l.VScale = m.options.VScale
	m.layout, m.described = l, descriptions
	m.ForgetCode()
}

// parts returns the shape of a composite type and where each of its elements is; nil for a scalar.
func (m *Machine) parts(t ir.Type) (shape []int64, part func(i int) (ir.Type, int64)) {
	switch t := t.(type) {
	case *ir.ComplexType:
		return []int64{2}, func(i int) (ir.Type, int64) { return t.Elem, int64(i) * m.SizeOf(t.Elem) }
	case *ir.VectorType:
		shape, size := m.ShapeOf(t), m.SizeOf(t.Elem())
		rowSize, _ := m.layout.Row(t)
		row := append([]int64{1}, shape...)[t.Rank()]
		return shape, func(i int) (ir.Type, int64) { return t.Elem(), int64(i)/row*rowSize + int64(i)%row*size }
	case layout.Aggregate:
		where := m.layout.Arrangement(t)
		return []int64{int64(t.NumFields())}, func(i int) (ir.Type, int64) { return t.Field(i), where.Offset(i) }
	}
	return nil, nil
}

// Load reads a value of type t.
func (m *Machine) Load(address Address, t ir.Type) Value {
	if bits, ok := m.loadWord(address, m.wordBytes(t)); ok {
		return Value{Bits: bits}
	}
	if shape, part := m.parts(t); part != nil {
		array := m.NewZeros(vectorElem(t), shape)
		for i := range array.Len() {
			elem, offset := part(i)
			array.Set(i, m.Load(address+Address(offset), elem))
		}
		return array.Value()
	}
	width := m.storedWidth(t)
	a, at := m.span(address, int64(width+7)/8, false)
	data, known := a.read(at, int64(width+7)/8)
	if known == nil {
		return FromBits(m.decode(width, data))
	}
	if boxed, ok := a.boxes[at]; ok && !ir.IsIntOrIndexOrFloat(t) {
		return boxed
	}
	for i := range known {
		if known[i] == 0 && data[i] == poisonByte {
			return Value{Poison: true}
		}
	}
	unknown := m.decode(width, known).Not()
	switch {
	case unknown.IsZero():
		return FromBits(m.decode(width, data))
	case width > 64:
		return Value{Poison: true}
	}
	return m.partlyUndefined(m.decode(width, data).Uint64(), unknown.Uint64())
}

// vectorElem returns the type of a vector's elements, and nil for any other type.
func vectorElem(t ir.Type) ir.Type {
	if vector, ok := t.(*ir.VectorType); ok {
		return vector.Elem()
	}
	return nil
}

// storedWidth returns how many bits of memory a scalar fills.
func (m *Machine) storedWidth(t ir.Type) int {
	if pointer, ok := t.(layout.Pointer); ok {
		return min(m.layout.PointerWidth(pointer.AddressSpace()), 64)
	}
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
	if shape, part := m.parts(t); part != nil {
		n, _ := ir.ShapeProduct(shape)
		m.Charge(n)
		for i := range int(n) {
			elem, offset := part(i)
			m.Store(address+Address(offset), elem, v.Elem(i))
		}
		return
	}
	width := m.storedWidth(t)
	size := int64(width+7) / 8
	a, at := m.span(address, size, true)
	delete(a.boxes, at)
	switch {
	case !ir.IsIntOrIndexOrFloat(t) && (v.Ref != nil || v.Bits > num.Mask(uint(width))): // it has no bytes that fit
		a.box(at, v)
		a.poison(at, size)
	case v.Poison && (v.Undef == 0 || width > 64):
		a.poison(at, size)
	case v.Poison:
		a.write(at, m.encode(num.NewUint(width, v.Bits&^v.Undef)), m.encode(num.NewUint(width, ^v.Undef)))
	default:
		a.write(at, m.encode(v.Int(width)), nil)
	}
}

// encode returns the bytes of an integer in the target's order.
func (m *Machine) encode(n num.Int) []byte {
	data := n.AppendBytes(nil)
	if m.layout.BigEndian {
		slices.Reverse(data)
	}
	return data
}

// decode is the inverse of encode.
func (m *Machine) decode(width int, data []byte) num.Int {
	if m.layout.BigEndian {
		data = slices.Clone(data)
		slices.Reverse(data)
	}
	return num.FromBytes(width, data)
}
