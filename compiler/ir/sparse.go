package ir

import (
	"errors"
	"fmt"
	"slices"
)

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
	shape, indexShape, valueShape := sharedShape(t), sharedShape(indices.typ), sharedShape(values.typ)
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
	shape := sharedShape(a.typ)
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
	w.Str("sparse<")
	if a.Indices.len > 0 {
		a.Values.printLiteral(a.Indices.printNested(w).Str(", "))
	}
	w.Byte('>')
}

// Print implements Attr.
func (a *SparseAttr) Print(w *Writer) {
	a.PrintUntyped(w)
	w.ColonType(a.typ)
}
