package ir

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/num"
)

// An ElementsAttr is a constant of a shaped type: dense, sparse or in a resource.
type ElementsAttr interface {
	TypedAttr
	ShapedType() Shaped
}

// elements holds the type of a builtin ElementsAttr.
type elements struct{ typ Shaped }

// Type implements TypedAttr.
func (a *elements) Type() Type { return a.typ }

// ShapedType implements ElementsAttr.
func (a *elements) ShapedType() Shaped { return a.typ }

// A DenseAttr is dense<[1, 2]> : tensor<2xi32>. Its elements are integers, floats
// or complex numbers, or strings if the element type is any other. If all are
// equal it is a splat, and stores one.
type DenseAttr struct {
	AttrBase
	elements
	len   int
	splat bool
	data  string // see Dense
	strs  []string
}

var denseAttrs Interner[DenseAttr]

// DenseScalar returns the type of the numbers in a dense element and how many
// there are: two for a complex type, and none for a type whose elements are strings.
func DenseScalar(elem Type) (scalar Type, parts int) {
	if c, ok := elem.(*ComplexType); ok {
		return c.Elem, 2
	}
	if IsIntOrIndexOrFloat(elem) {
		return elem, 1
	}
	return nil, 0
}

// DenseElemSize returns the number of bytes that Dense takes for one element.
func DenseElemSize(elem Type) int {
	scalar, parts := DenseScalar(elem)
	return parts * ((BitWidth(scalar) + 7) / 8)
}

// DenseLen returns how many elements a constant of type t has, or why it cannot have one.
func DenseLen(t Shaped) (int, error) {
	if !HasStaticShape(t) {
		return 0, errors.New("elements literal type must have static shape")
	}
	n, ok := NumElements(t)
	if !ok {
		return 0, fmt.Errorf("elements literal type '%s' has more than 2^63-1 elements", t)
	}
	return int(n), nil
}

func errDenseCount(t Shaped) error { return fmt.Errorf("wrong number of elements for type '%s'", t) }

// Dense returns a constant of numbers from their bytes: each number little-endian
// and padded to whole bytes, an i1 too. data holds every element, or one for a splat.
func Dense(t Shaped, data string) (*DenseAttr, error) {
	n, err := DenseLen(t)
	if err != nil {
		return nil, err
	}
	if _, parts := DenseScalar(t.Elem()); parts == 0 {
		return nil, fmt.Errorf("expected integer, float or complex elements, got '%s'", t.Elem())
	}
	size := DenseElemSize(t.Elem())
	if len(data) != size && (size == 0 || len(data)%size != 0 || len(data)/size != n) {
		return nil, errDenseCount(t)
	}
	// Data that equals itself shifted by one element repeats that element.
	if len(data) > size && data[size:] == data[:len(data)-size] {
		data = strings.Clone(data[:size])
	}
	var k Key
	return denseAttrs.Get(k.Type(t).String(data), func() *DenseAttr {
		return &DenseAttr{elements: elements{t}, len: n, splat: len(data) == size && (size > 0 || n > 0), data: data}
	}), nil
}

// DenseInts is Dense for bit patterns of the elements' width. A complex element takes two.
func DenseInts(t Shaped, values ...num.Int) (*DenseAttr, error) {
	var data []byte
	for _, v := range values {
		data = v.AppendBytes(data)
	}
	return Dense(t, string(data))
}

// DenseOf is Dense for elements as [DenseAttr.At] returns them.
func DenseOf(t Shaped, elems ...Attr) (*DenseAttr, error) {
	scalar, parts := DenseScalar(t.Elem())
	var data []byte
	var strs []string
	for i, elem := range elems {
		list := elems[i : i+1]
		if pair, ok := elem.(*ArrayAttr); ok {
			list = pair.Elems
		}
		for _, a := range list {
			if s, ok := a.(*StringAttr); ok && parts == 0 {
				strs = append(strs, s.Value)
			} else if v, ok := a.(*IntAttr); ok && v.typ == scalar {
				data = v.Value.AppendBytes(data)
			} else if v, ok := a.(*FloatAttr); ok && v.typ == scalar {
				data = v.Value.Bits().AppendBytes(data)
			} else {
				return nil, fmt.Errorf("%s is not an element of '%s'", elem, t)
			}
		}
	}
	if parts == 0 {
		return DenseStrings(t, strs...)
	}
	return Dense(t, string(data))
}

// DenseStrings returns a constant of strings: every element, or one for a splat.
func DenseStrings(t Shaped, values ...string) (*DenseAttr, error) {
	n, err := DenseLen(t)
	if err != nil {
		return nil, err
	}
	if _, parts := DenseScalar(t.Elem()); parts != 0 {
		return nil, fmt.Errorf("strings are not elements of '%s'", t)
	}
	if len(values) != 1 && len(values) != n {
		return nil, errDenseCount(t)
	}
	if len(values) > 1 && slices.Equal(values[1:], values[:n-1]) {
		values = values[:1]
	}
	var k Key
	k.Type(t)
	for _, s := range values {
		k.String(s)
	}
	return denseAttrs.Get(&k, func() *DenseAttr {
		return &DenseAttr{elements: elements{t}, len: n, splat: len(values) == 1, strs: frozenStrings(values)}
	}), nil
}

// WithType returns the same data under a type with as many elements of the same
// size. A splat can take any number.
func (a *DenseAttr) WithType(t Shaped) (*DenseAttr, error) {
	if a.IsStrings() {
		return DenseStrings(t, a.strs...)
	}
	return Dense(t, a.data)
}

// Len returns the number of elements, which for a splat may be huge.
func (a *DenseAttr) Len() int { return a.len }

// IsSplat reports whether one value stands for all the elements.
func (a *DenseAttr) IsSplat() bool { return a.splat }

// Splat returns the value of a splat, and nil if a is not one.
func (a *DenseAttr) Splat() Attr {
	if !a.splat {
		return nil
	}
	return a.At(0)
}

// IsStrings reports whether the elements are strings.
func (a *DenseAttr) IsStrings() bool {
	_, parts := DenseScalar(a.typ.Elem())
	return parts == 0
}

// Data returns the numbers as Dense takes them, with one element for a splat.
func (a *DenseAttr) Data() string { return a.data }

// PartAt returns the bits of the real (0) or imaginary (1) part of element i.
func (a *DenseAttr) PartAt(i, part int) num.Int {
	if a.splat {
		i = 0
	}
	scalar, parts := DenseScalar(a.typ.Elem())
	width := BitWidth(scalar)
	size := (width + 7) / 8
	return num.FromBytes(width, []byte(a.data[(i*parts+part)*size:][:size]))
}

// IntAt returns element i of an integer constant, or the bits of a float.
func (a *DenseAttr) IntAt(i int) num.Int { return a.PartAt(i, 0) }

// FloatAt returns element i of a float constant.
func (a *DenseAttr) FloatAt(i int) num.Float {
	return num.FromBits(a.typ.Elem().(*FloatType).Format, a.IntAt(i))
}

// StringAt returns element i of a string constant.
func (a *DenseAttr) StringAt(i int) string {
	if a.splat {
		i = 0
	}
	return a.strs[i]
}

// Ints returns all the elements of a small integer constant, sign-extended.
func (a *DenseAttr) Ints() []int64 {
	list := make([]int64, a.len)
	for i := range list {
		list[i] = a.IntAt(i).Int64()
	}
	return list
}

// At returns element i as an IntAttr, a FloatAttr, an ArrayAttr of two, or a StringAttr.
func (a *DenseAttr) At(i int) Attr {
	switch scalar, parts := DenseScalar(a.typ.Elem()); parts {
	case 0:
		return TypedStr(a.StringAt(i), a.typ.Elem())
	case 1:
		return Scalar(scalar, a.IntAt(i))
	default:
		return Array(Scalar(scalar, a.PartAt(i, 0)), Scalar(scalar, a.PartAt(i, 1)))
	}
}

const elidedElements = "dense_resource<__elided__>"

func (a *DenseAttr) elided(w *Writer) bool {
	return !a.splat && w.Options.ElideElements.exceededBy(int64(a.len))
}

// PrintUntyped implements Untyped.
func (a *DenseAttr) PrintUntyped(w *Writer) {
	if a.elided(w) {
		w.Str(elidedElements)
	} else if !w.exploring() {
		a.printLiteral(w.Str("dense<")).Byte('>')
	}
}

// Print implements Attr.
func (a *DenseAttr) Print(w *Writer) {
	a.PrintUntyped(w)
	w.ColonType(a.typ)
}

// printLiteral writes the elements, in hexadecimal if there are many.
func (a *DenseAttr) printLiteral(w *Writer) *Writer {
	limit := w.Options.HexElements
	if !limit.Set {
		limit = AtMost(100)
	}
	if a.splat || a.IsStrings() || limit.Max == -1 || !limit.exceededBy(int64(a.len)) {
		return a.printNested(w)
	}
	data := a.data
	if BitWidth(a.typ.Elem()) == 1 { // the hexadecimal form packs booleans
		packed := make([]byte, (len(data)+7)/8)
		for i := range len(data) {
			packed[i/8] |= data[i] & 1 << (i % 8)
		}
		data = string(packed)
	}
	return w.Str(`"0x`).hex(data).Byte('"')
}

func (a *DenseAttr) printNested(w *Writer) *Writer {
	if a.splat {
		return a.printElem(w, 0)
	}
	shape := a.typ.Shape()
	index := make([]int64, len(shape))
	closed := len(shape)
	for i := range a.len {
		w.Reserve(64).Comma(i)
		for ; closed > 0; closed-- {
			w.Byte('[')
		}
		a.printElem(w, i)
		for d, size := range slices.Backward(shape) {
			if index[d]++; index[d] < size {
				break
			}
			index[d] = 0
			w.Byte(']')
			closed++
		}
	}
	return w
}

func (a *DenseAttr) printElem(w *Writer, i int) *Writer {
	switch scalar, parts := DenseScalar(a.typ.Elem()); parts {
	case 0:
		return w.Quoted(a.StringAt(i))
	case 1:
		return w.element(scalar, a.IntAt(i))
	default:
		return w.Byte('(').element(scalar, a.PartAt(i, 0)).Byte(',').element(scalar, a.PartAt(i, 1)).Byte(')')
	}
}

// A SparseAttr is sparse<indices, values> : type. Elements not listed are zero.
type SparseAttr struct {
	AttrBase
	elements
	Indices, Values *DenseAttr
}

var sparseAttrs Interner[SparseAttr]

// Sparse returns a sparse constant from an Nxrank tensor of indices and N values.
func Sparse(t Shaped, indices, values *DenseAttr) (*SparseAttr, error) {
	if _, err := DenseLen(t); err != nil {
		return nil, err
	}
	shape, indexShape, valueShape := t.Shape(), indices.typ.Shape(), values.typ.Shape()
	rank := len(shape)
	if len(valueShape) != 1 {
		return nil, errors.New("expected 1-d tensor for sparse element values")
	}
	if !slices.Equal(indexShape, []int64{valueShape[0], int64(rank)}) && (rank != 1 || !slices.Equal(indexShape, valueShape)) {
		return nil, fmt.Errorf("expected shape ([%s]); inferred shape of indices literal ([%s]); inferred shape of values literal ([%s])",
			new(Writer).Ints(shape), new(Writer).Ints(indexShape), new(Writer).Ints(valueShape))
	}
	index := make([]int64, rank)
	for i := range values.len {
		inside := true
		for d, size := range shape {
			index[d] = indices.IntAt(i*rank + d).Int64()
			inside = inside && index[d] >= 0 && index[d] < size
		}
		if !inside {
			var list Writer
			for d, v := range index {
				list.Comma(d).Str(fmt.Sprint(uint64(v)))
			}
			return nil, fmt.Errorf("sparse index #%d is not contained within the value shape, with index=[%s], and type='%s'", i, &list, t)
		}
	}
	var k Key
	return sparseAttrs.Get(k.Type(t).Attr(indices).Attr(values), func() *SparseAttr {
		return &SparseAttr{elements: elements{t}, Indices: indices, Values: values}
	}), nil
}

// At returns element i in row-major order, as [DenseAttr.At] does.
func (a *SparseAttr) At(i int) Attr {
	for entry := range a.Values.len {
		if a.position(entry) == int64(i) {
			return a.Values.At(entry)
		}
	}
	if a.Values.IsStrings() {
		return TypedStr("", a.typ.Elem())
	}
	return Must(Dense(a.typ, string(make([]byte, DenseElemSize(a.typ.Elem()))))).At(0)
}

// position returns the place of a listed element in row-major order.
func (a *SparseAttr) position(entry int) (flat int64) {
	shape := a.typ.Shape()
	for d, size := range shape {
		flat = flat*size + a.Indices.IntAt(entry*len(shape)+d).Int64()
	}
	return flat
}

// Dense returns the same numbers as a dense constant. It returns nil for strings, or if that would
// take more than maxBytes.
func (a *SparseAttr) Dense(maxBytes int64) *DenseAttr {
	n, _ := NumElements(a.typ)
	size := int64(DenseElemSize(a.typ.Elem()))
	if a.Values.IsStrings() || n > maxBytes/max(size, 1) {
		return nil
	}
	data := make([]byte, n*size)
	for entry := a.Values.len - 1; entry >= 0; entry-- { // of two entries for one place, the first counts
		value := a.Values.data
		if !a.Values.splat {
			value = value[int64(entry)*size:]
		}
		copy(data[a.position(entry)*size:], value[:size])
	}
	return Must(Dense(a.typ, string(data)))
}

// PrintUntyped implements Untyped.
func (a *SparseAttr) PrintUntyped(w *Writer) {
	if a.Indices.elided(w) || a.Values.elided(w) {
		w.Str(elidedElements)
		return
	}
	if w.Str("sparse<"); a.Indices.len > 0 {
		a.Values.printLiteral(a.Indices.printNested(w).Str(", "))
	}
	w.Byte('>')
}

// Print implements Attr.
func (a *SparseAttr) Print(w *Writer) {
	a.PrintUntyped(w)
	w.ColonType(a.typ)
}
