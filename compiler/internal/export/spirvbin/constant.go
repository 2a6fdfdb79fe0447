package spirvbin

import (
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// word returns the id of a 32-bit constant.
func (w *writer) word(n int64) id { return w.constant(ir.I32, ir.IntOf(ir.I32, n)) }

func (w *writer) undefined(t ir.Type) id { return w.once(opUndef, 1, w.typeID(t)) }

// literal returns a number's words, the low one first.
func literal(bits num.Int, t ir.Type) []uint32 {
	n := bits.Resize(64, ir.IsSignedInt(t)).Uint64()
	if bits.Width() > 32 {
		return []uint32{uint32(n), uint32(n >> 32)}
	}
	return []uint32{uint32(n)}
}

// scalarWords returns the opcode for an integer or float constant, and the words of its value.
func scalarWords(value ir.Attr) (uint32, []uint32) {
	switch n, ok := value.(*ir.IntAttr); {
	case !ok:
		return opConstant, literal(value.(*ir.FloatAttr).Value.Bits(), ir.None)
	case n.Value.Width() > 1:
		return opConstant, literal(n.Value, n.Type())
	case n.Bool():
		return opConstantTrue, nil
	}
	return opConstantFalse, nil
}

func (w *writer) constant(t ir.Type, value ir.Attr) id {
	switch value := value.(type) {
	case *ir.IntAttr, *ir.FloatAttr:
		opcode, words := scalarWords(value)
		return w.once(opcode, 1, append([]uint32{w.typeID(t)}, words...)...)
	case *ir.ArrayAttr:
		return w.composite(t, func(i int) id { return w.constant(spirv.ElemType(t, 0), value.Elems.At(i)) })
	case *ir.DenseAttr:
		if value.IsSplat() {
			return w.splat(t, value)
		}
		return w.elements(t, value.At, new(int))
	case *ir.SparseAttr:
		return w.elements(t, value.At, new(int))
	}
	w.fail("cannot be serialized: the constant %v has no SPIR-V form", value)
	return 0
}

// composite writes a constant from its parts.
func (w *writer) composite(t ir.Type, part func(i int) id) id {
	words, n := []uint32{w.typeID(t)}, spirv.NumElements(t)
	for i := 0; int64(i) < n && w.fits(n+2); i++ {
		words = append(words, part(i))
	}
	return w.once(opConstantComposite, 1, words...)
}

func (w *writer) splat(t ir.Type, value *ir.DenseAttr) id {
	elem := spirv.ElemType(t, 0)
	if elem == nil {
		return w.constant(t, value.Splat())
	}
	if value.PartAt(0, 0).IsZero() {
		return w.once(opConstantNull, 1, w.typeID(t))
	}
	part := w.splat(elem, value)
	return w.composite(t, func(int) id { return part })
}

// maxElements bounds a constant that is written element by element, as a sparse one may be huge.
const maxElements = 1 << 24

// elements fills t with the elements from *next on.
func (w *writer) elements(t ir.Type, at func(int) ir.Attr, next *int) id {
	if elem := spirv.ElemType(t, 0); elem != nil {
		return w.composite(t, func(int) id { return w.elements(elem, at, next) })
	}
	*next++
	if *next > maxElements {
		w.fail("cannot be serialized: the constant has more than %d elements", maxElements)
	}
	return w.constant(t, at(*next-1))
}
