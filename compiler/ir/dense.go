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
	len          int
	splat        bool
	width, parts int    // of the numbers in an element
	data         string // see Dense
	strs         []string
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
	scalar, parts := DenseScalar(t.Elem())
	if parts == 0 {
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
		splat := len(data) == size && (size > 0 || n > 0)
		return &DenseAttr{elements: elements{t}, len: n, splat: splat, width: BitWidth(scalar), parts: parts, data: data}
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
			list = pair.Elems.elems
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
	size := (a.width + 7) / 8
	return num.FromBytes(a.width, []byte(a.data[(i*a.parts+part)*size:][:size]))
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
	return w.Str(`"0x`).Hex(data).Byte('"')
}

func (a *DenseAttr) printNested(w *Writer) *Writer {
	if a.splat {
		return a.printElem(w, 0)
	}
	shape := sharedShape(a.typ)
	index := make([]int64, len(shape))
	closed := len(shape)
	for i := range a.len {
		w.Reserve(64).Comma(i)
		for ; closed > 0; closed-- {
			w.Byte('[')
		}
		a.printElem(w, i)
		for d, size := range slices.Backward(shape) {
			index[d]++
			if index[d] < size {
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
