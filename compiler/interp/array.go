package interp

import (
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Array is a tensor, a vector, a complex number or an aggregate: elements in row-major order. Once
// it is in a Value, only [Step.Update] may change it. Several goroutines may read and set distinct
// elements at once.
type Array struct {
	Shape []int64
	*buffer
}

// buffer holds the elements of one or more arrays. Integers and floats of up to 64 bits, and complex
// numbers made of them, are packed. Any other element is a Value.
type buffer struct {
	elem   ir.Type // nil if the elements differ in type
	length int
	size   int // of each packed number in bytes, and 0 if they are boxed
	parts  int // the numbers in each element: 2 for a complex one
	data   []byte
	poison atomic.Pointer[bitmap] // a bit for each number; nil until one is poison
	boxed  []Value
	seen   uint64 // the last census that counted it
}

// Number is a Go type in which packed elements can be read.
type Number interface {
	~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~float32 | ~float64
}

// Elements returns an array's own packed numbers, for a tight loop. Each takes the least of 1, 2, 4
// or 8 bytes that holds it, zero-extended, and T must have that size. The two parts of a complex
// number are adjacent. Poison is kept apart: see IsPoison and SetPoison.
func Elements[T Number](a *Array) []T {
	if int(unsafe.Sizeof(T(0))) != a.size {
		panic("interp.Elements: the type does not have the size of the array's numbers")
	}
	return viewAs[T](a.data)
}

func viewAs[T Number](data []byte) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(data))), len(data)/int(unsafe.Sizeof(T(0))))
}

// alignedBytes returns n zero bytes at the start of whole words, so aligned for any Number.
func alignedBytes(n int) []byte {
	words := make([]uint64, (n+7)/8)
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), n)
}

// packing returns how elements of a type are kept, as a buffer's size and parts.
func (m *Machine) packing(elem ir.Type) (size, parts int) {
	if elem == nil {
		return 0, 1
	}
	scalar, parts := ir.DenseScalar(elem)
	if scalar == nil || m.Width(scalar) > 64 {
		return 0, 1
	}
	return wordSize(m.Width(scalar)), parts
}

// wordSize returns the least of 1, 2, 4 and 8 bytes that holds a number of bits.
func wordSize(width int) int { return 1 << bits.Len(uint(max(width, 1)-1)/8) }

// NewZeros returns an array whose elements have no bit set. The type of the elements is nil if they
// differ. Its size counts against the limits.
func (m *Machine) NewZeros(elem ir.Type, shape []int64) *Array {
	for _, size := range shape {
		if size < 0 {
			m.Undefined("a dimension has the negative size %d", size)
		}
	}
	elem = ir.StorageOf(elem)
	size, parts := m.packing(elem)
	each := m.bytesPerElement(elem, size*parts)
	n, ok := ir.ShapeProduct(shape)
	if !ok || n > m.options.MaxMemory/each {
		m.exceedMemory()
	}
	m.Charge(n)
	m.hold(n * each)
	return m.newArray(elem, shape, int(n))
}

// newArray is NewZeros for n elements, which count against no limit.
func (m *Machine) newArray(elem ir.Type, shape []int64, n int) *Array {
	size, parts := m.packing(elem)
	both := &struct {
		Array
		own buffer
	}{own: buffer{elem: elem, length: n, size: size, parts: parts}}
	both.Array = Array{shape, &both.own}
	if size == 0 {
		both.own.boxed = make([]Value, n)
	} else {
		both.own.data = alignedBytes(n * size * parts)
	}
	if ir.Is[*ir.ComplexType](elem) && size == 0 {
		both.Fill(Fields(Value{}, Value{}))
	}
	return &both.Array
}

// NewArray is like NewZeros, but each element is poison.
func (m *Machine) NewArray(elem ir.Type, shape []int64) *Array {
	a := m.NewZeros(elem, shape)
	a.Fill(Value{Poison: true})
	return a
}

// NewResult sets result i to an array from NewZeros, which it returns for the meaning to fill.
func (x Step) NewResult(i int, shape []int64) *Array {
	a := x.NewZeros(ir.ElemOrSelf(x.Op.Result(i).Type()), shape)
	x.Out(i, a.Value())
	return a
}

// FromValues returns an array with the given elements.
func (m *Machine) FromValues(elem ir.Type, shape []int64, values []Value) *Array {
	a := m.NewZeros(elem, shape)
	for i := range a.length {
		a.Set(i, values[i])
	}
	return a
}

// CopyArray returns a new array with the same elements.
func (m *Machine) CopyArray(from *Array) *Array {
	to := m.NewZeros(from.elem, from.Shape)
	to.CopyFrom(0, from, 0, from.length)
	return to
}

// Fields returns a complex number or an aggregate.
func Fields(elems ...Value) Value {
	all := &struct {
		Array
		own   buffer
		shape [1]int64
	}{own: buffer{length: len(elems), parts: 1, boxed: elems}, shape: [1]int64{int64(len(elems))}}
	all.Array = Array{all.shape[:], &all.own}
	return all.Value()
}

// ShapeOf returns the static shape of a type, with each scalable dimension multiplied by VScale.
func (m *Machine) ShapeOf(t ir.Type) []int64 {
	if vector, ok := t.(*ir.VectorType); ok {
		return m.layout.Shape(vector)
	}
	return ir.ShapeOf(t)
}

// VScale returns how many times its stated size a scalable dimension has.
func (m *Machine) VScale() int64 { return m.options.VScale }

// Value returns the array as a Value.
func (a *Array) Value() Value { return Value{Ref: a} }

// Reshaped returns an array that shares the elements, and has a shape with as many.
func (a *Array) Reshaped(shape []int64) *Array { return &Array{shape, a.buffer} }

// Len returns the number of elements.
func (a *Array) Len() int { return a.length }

// ElemType returns the type that the array was made with, which is nil if its elements differ.
func (a *Array) ElemType() ir.Type { return a.elem }

// Offset returns the position of an element, and false if it is out of bounds.
func (a *Array) Offset(indices []int64) (offset int, ok bool) {
	for i, index := range indices {
		if index < 0 || index >= a.Shape[i] {
			return 0, false
		}
		offset = offset*int(a.Shape[i]) + int(index)
	}
	return offset, true
}

// At returns element i.
func (a *Array) At(i int) Value {
	switch {
	case a.size == 0:
		return a.boxed[i]
	case a.parts == 1:
		return a.number(i)
	}
	re, im := a.number(2*i), a.number(2*i+1)
	if re.Poison && im.Poison {
		return Value{Poison: true}
	}
	return Fields(re, im)
}

// Set changes element i.
func (a *Array) Set(i int, v Value) {
	switch {
	case a.size == 0:
		a.boxed[i] = v
	case a.parts == 1:
		a.setNumber(i, v)
	default:
		a.setNumber(2*i, v.Elem(0))
		a.setNumber(2*i+1, v.Elem(1))
	}
}

func (a *Array) number(i int) Value {
	return Value{Bits: a.Bits(i), Poison: a.poison.Load().has(i)}
}

func (a *Array) setNumber(i int, v Value) {
	a.SetBits(i, v.Bits)
	a.markNumber(i, v.Poison)
}

func (a *Array) markNumber(i int, poison bool) {
	if poison {
		a.poisonBitmap().set(i)
	} else if marks := a.poison.Load(); marks.has(i) {
		marks.clear(i)
	}
}

func (a *Array) poisonBitmap() *bitmap {
	if a.poison.Load() == nil {
		a.poison.CompareAndSwap(nil, newBitmap(a.length*a.parts))
	}
	return a.poison.Load()
}

// Bits returns element i of an array of scalars of up to 64 bits, whether it is poison or not.
func (a *Array) Bits(i int) uint64 {
	switch a.size {
	case 1:
		return uint64(a.data[i])
	case 2:
		return uint64(viewAs[uint16](a.data)[i])
	case 4:
		return uint64(viewAs[uint32](a.data)[i])
	case 8:
		return viewAs[uint64](a.data)[i]
	}
	return a.boxed[i].Bits
}

// SetBits changes what Bits returns, and not whether the element is poison.
func (a *Array) SetBits(i int, bits uint64) {
	switch a.size {
	case 1:
		a.data[i] = uint8(bits)
	case 2:
		viewAs[uint16](a.data)[i] = uint16(bits)
	case 4:
		viewAs[uint32](a.data)[i] = uint32(bits)
	case 8:
		viewAs[uint64](a.data)[i] = bits
	default:
		a.boxed[i].Bits = bits
	}
}

// IsPoison reports whether element i is poison, or for a complex number either part.
func (a *Array) IsPoison(i int) bool {
	if a.size == 0 {
		v := a.boxed[i]
		return v.Poison || ir.Is[*ir.ComplexType](a.elem) && (v.Elem(0).Poison || v.Elem(1).Poison)
	}
	marks := a.poison.Load()
	return marks.has(i*a.parts) || a.parts == 2 && marks.has(2*i+1)
}

// SetPoison makes element i poison.
func (a *Array) SetPoison(i int) { a.Set(i, Value{Poison: true}) }

// HasPoison reports whether IsPoison holds for any element.
func (a *Array) HasPoison() bool {
	for i := range a.boxed {
		if a.IsPoison(i) {
			return true
		}
	}
	return a.poison.Load().any()
}

// Values returns the elements in a new slice, which takes far more memory than the array.
func (a *Array) Values() []Value {
	values := make([]Value, a.length)
	for i := range values {
		values[i] = a.At(i)
	}
	return values
}

// Fill sets every element.
func (a *Array) Fill(v Value) {
	if a.size == 0 || a.length == 0 {
		for i := range a.boxed {
			a.boxed[i] = v
		}
		return
	}
	a.poison.Store(nil)
	if v.Poison {
		a.poisonBitmap().setAll(a.length * a.parts)
		return
	}
	a.Set(0, v)
	if a.IsPoison(0) { // one part of a complex number
		for i := range a.length {
			a.Set(i, v)
		}
		return
	}
	repeatPrefix(a.data, a.size*a.parts)
}

// repeatPrefix fills a slice with copies of its first n bytes.
func repeatPrefix(data []byte, n int) {
	for n < len(data) {
		n += copy(data[n:], data[:n])
	}
}

// CopyFrom sets n elements from position at on to those of another array from start on.
func (a *Array) CopyFrom(at int, from *Array, start, n int) {
	if a.size != from.size || a.parts != from.parts {
		for i := range n {
			a.Set(at+i, from.At(start+i))
		}
		return
	}
	if a.size == 0 {
		copy(a.boxed[at:at+n], from.boxed[start:start+n])
		return
	}
	at, start, n = at*a.parts, start*a.parts, n*a.parts
	copy(a.data[at*a.size:(at+n)*a.size], from.data[start*a.size:(start+n)*a.size])
	if marks := from.poison.Load(); marks.anyIn(start, n) {
		for i := range n {
			a.markNumber(at+i, marks.has(start+i))
		}
	} else {
		a.poison.Load().clearRange(at, n)
	}
}

// EachIndex calls visit with each position within a shape, in row-major order. The slice is reused.
func EachIndex(shape []int64, visit func(indices []int64)) {
	for _, size := range shape {
		if size <= 0 {
			return
		}
	}
	for indices := make([]int64, len(shape)); ; {
		visit(indices)
		if !advance(indices, shape) {
			return
		}
	}
}

// advance moves to the next position within a shape, and reports false if there is none.
func advance(indices, shape []int64) bool {
	for dim := len(shape) - 1; dim >= 0; dim-- {
		indices[dim]++
		if indices[dim] < shape[dim] {
			return true
		}
		indices[dim] = 0
	}
	return false
}

// positionOf returns the indices of the nth position within a shape.
func positionOf(n int64, shape []int64) []int64 {
	indices := make([]int64, len(shape))
	for dim := len(shape) - 1; dim >= 0; dim-- {
		indices[dim] = n % shape[dim]
		n /= shape[dim]
	}
	return indices
}
