package ir

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/mlirtest/mlirtest/compiler/num"
)

// A DenseArrayAttr is array<i32: 1, 2, 3>.
type DenseArrayAttr struct {
	AttrBase
	Elem  Type
	words []int64
	wide  []num.Int // only for elements of more than 64 bits

	starts atomic.Pointer[[]int] // what segment has worked out
}

// segment reads the array as the lengths of adjacent lists, and returns where list i is. It keeps
// the sums, as a switch may have very many lists.
func (a *DenseArrayAttr) segment(i int) (start, n int) {
	starts := a.starts.Load()
	if starts == nil {
		sums := make([]int, len(a.words)+1)
		for at, size := range a.words {
			sums[at+1] = sums[at] + int(size)
		}
		starts = &sums
		a.starts.Store(starts)
	}
	return (*starts)[i], int(a.words[i])
}

var denseArrays Interner[DenseArrayAttr]

// VerifyDenseArrayElem says why a dense array cannot hold elem.
func VerifyDenseArrayElem(elem Type) error {
	if !IsIntOrIndexOrFloat(elem) {
		return fmt.Errorf("expected integer or float type, got: '%s'", elem)
	}
	if width := BitWidth(elem); width != 1 && width%8 != 0 {
		return errors.New("element type bitwidth must be a multiple of 8")
	}
	return nil
}

// DenseArray returns an array of integers or floats, given by their bit patterns.
func DenseArray(elem Type, values []num.Int) (*DenseArrayAttr, error) {
	if err := VerifyDenseArrayElem(elem); err != nil {
		return nil, err
	}
	width, words := BitWidth(elem), make([]int64, len(values))
	for i, v := range values {
		words[i] = v.Int64()
		if width == 1 || IsUnsignedInt(elem) {
			words[i] = int64(v.Uint64())
		}
	}
	if width <= 64 {
		values = nil
	}
	return denseArray(elem, words, values), nil
}

func denseArray(elem Type, words []int64, wide []num.Int) *DenseArrayAttr {
	var k Key
	k.Type(elem).Ints(words)
	for _, v := range wide {
		k.Bits(v)
	}
	return denseArrays.Get(&k, func() *DenseArrayAttr {
		return &DenseArrayAttr{Elem: elem, words: frozen(words), wide: frozen(wide)}
	})
}

// I64Array returns array<i64: values>.
func I64Array(values []int64) *DenseArrayAttr { return denseArray(I64, values, nil) }

// I32Array returns array<i32: values>, truncating each.
func I32Array(values []int64) *DenseArrayAttr {
	words := make([]int64, 0, 16)
	for _, v := range values {
		words = append(words, int64(int32(v)))
	}
	return denseArray(I32, words, nil)
}

// Ints returns the elements of an integer array, with 1 for true, in a new slice. A nil
// array has none.
func (a *DenseArrayAttr) Ints() []int64 {
	if a == nil {
		return nil
	}
	return slices.Clone(a.words)
}

// Len returns the number of elements.
func (a *DenseArrayAttr) Len() int {
	if a == nil {
		return 0
	}
	return len(a.words)
}

// bitsAt returns the bit pattern of element i.
func (a *DenseArrayAttr) bitsAt(i int) num.Int {
	if len(a.wide) > 0 {
		return a.wide[i]
	}
	return num.NewInt(BitWidth(a.Elem), a.words[i])
}

// At returns element i as an IntAttr or FloatAttr.
func (a *DenseArrayAttr) At(i int) Attr { return Scalar(a.Elem, a.bitsAt(i)) }

// Print implements Attr.
func (a *DenseArrayAttr) Print(w *Writer) {
	w.Str("array<").Type(a.Elem)
	if a.Len() > 0 {
		a.printElems(w.Str(": "))
	}
	w.Byte('>')
}

// PrintStripped writes [1, 2, 3].
func (a *DenseArrayAttr) PrintStripped(w *Writer) { a.printElems(w.Byte('[')).Byte(']') }

func (a *DenseArrayAttr) printElems(w *Writer) *Writer {
	for i := range a.words {
		w.Reserve(64).Comma(i).element(a.Elem, a.bitsAt(i))
	}
	return w
}

// element writes an integer or float of a dense attribute.
func (w *Writer) element(t Type, bits num.Int) *Writer {
	if f, ok := t.(*FloatType); ok {
		w.Buf = num.FromBits(f.Format, bits).AppendLiteral(w.Buf)
	} else if bits.Width() == 1 {
		w.Bool(!bits.IsZero())
	} else {
		w.Buf = bits.AppendText(w.Buf, !IsUnsignedInt(t))
	}
	return w
}
