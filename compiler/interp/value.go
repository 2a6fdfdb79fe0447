package interp

import (
	endian "encoding/binary"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Value is a run-time value. It does not know its type.
//
//	integer, index or float of up to 64 bits   Bits, zero-extended
//	a wider one                                Ref is its bits, a num.Int
//	pointer                                    Bits is an Address
//	vector, tensor, complex or aggregate       Ref is an *Array
//	memref                                     Ref is a *MemRef
//	function                                   Ref is its *ir.Op
type Value struct {
	Bits   uint64
	Ref    any
	Poison bool   // it is not wholly defined
	Undef  uint64 // with Poison, the bits that are undef while the rest of Bits holds; 0 for true poison
}

const valueSize = 40 // in bytes, for the memory limit

// FromBits returns the integer or float with these bits.
func FromBits(bits num.Int) Value {
	if bits.Width() > 64 {
		return Value{Ref: bits}
	}
	return Value{Bits: bits.Uint64()}
}

// FromBool returns an i1.
func FromBool(b bool) Value {
	if b {
		return Value{Bits: 1}
	}
	return Value{}
}

// Int returns the bits of an integer or a float of that width.
func (v Value) Int(width int) num.Int {
	if wide, ok := v.Ref.(num.Int); ok && width > 64 {
		return wide
	}
	return num.NewUint(width, v.Bits)
}

// Float returns a float of that format.
func (v Value) Float(format num.Format) num.Float { return num.FromBits(format, v.Int(format.Width())) }

// Elem returns element i of an array, which is poison if the whole array is.
func (v Value) Elem(i int) Value {
	if v.Poison {
		return Value{Poison: true, Undef: v.Undef}
	}
	return v.Ref.(*Array).At(i)
}

// PoisonAttr is implemented by an attribute that stands for poison.
type PoisonAttr interface{ IsPoison() }

// Width returns the number of bits in a scalar, or in the elements of a vector or tensor.
// Pointers have 64.
func (m *Machine) Width(t ir.Type) int { return widthOf(t, m.layout.IndexWidth) }

func widthOf(t ir.Type, indexWidth int) int {
	t = ir.StorageOf(ir.ElemOrSelf(t))
	switch {
	case ir.IsIndex(t):
		return indexWidth
	case ir.IsIntOrFloat(t):
		return ir.BitWidth(t)
	}
	return 64
}

// tooWide reports whether an operand or result has integers wider than MaxWidth.
func tooWide(op *ir.Op, indexWidth int) bool {
	site, widest := Site{Op: op, IndexWidth: indexWidth}, 0
	for i := range op.NumOperands() {
		widest = max(widest, site.InWidth(i))
	}
	for i := range op.NumResults() {
		widest = max(widest, site.OutWidth(i))
	}
	return widest > MaxWidth
}

// FromInt returns n as an integer or index of type t.
func (m *Machine) FromInt(t ir.Type, n int64) Value { return FromBits(num.NewInt(m.Width(t), n)) }

// FromAttr returns the value of a constant of type t.
func (m *Machine) FromAttr(a ir.Attr, t ir.Type) Value {
	switch a := a.(type) {
	case PoisonAttr:
		return Value{Poison: true}
	case *ir.IntAttr:
		return FromBits(a.Value.Resize(m.Width(t), true))
	case *ir.FloatAttr:
		return FromBits(a.Value.Bits())
	case *ir.SymbolRefAttr:
		return Value{Ref: m.Symbol(a)}
	case *ir.ArrayAttr:
		if pair, ok := t.(*ir.ComplexType); ok && a.Elems.Len() == 2 {
			return Fields(m.FromAttr(a.Elems.At(0), pair.Elem), m.FromAttr(a.Elems.At(1), pair.Elem))
		}
	case *ir.DenseAttr:
		if ir.IsMemRef(t) {
			m.Unsupported("a constant of the type '%v' has no memory to refer to", t)
		} else if !a.IsStrings() {
			return m.fromDense(a).Value()
		}
	case *ir.SparseAttr:
		if dense := a.Dense(m.options.MaxMemory); dense != nil {
			return m.FromAttr(dense, t)
		} else if !a.Values.IsStrings() {
			m.exceedMemory()
		}
	case *ir.ResourceAttr:
		if blob := a.Resource.Blob; blob != nil {
			if dense, err := ir.Dense(a.ShapedType(), blob.Data); err == nil {
				return m.FromAttr(dense, t)
			}
		}
	}
	m.Unsupported("the constant %v has no run-time value", a)
	return Value{}
}

func (m *Machine) fromDense(a *ir.DenseAttr) *Array {
	t := a.ShapedType()
	array := m.NewZeros(t.Elem(), m.ShapeOf(t))
	switch {
	case a.IsSplat():
		array.Fill(m.denseElem(a, 0))
	case len(a.Data()) == len(array.data) && hostIsLittleEndian():
		copy(array.data, a.Data())
	case a.Len() != array.Len():
		m.Unsupported("the constant %v has no run-time value for this vscale", a)
	default:
		for i := range array.Len() {
			array.Set(i, m.denseElem(a, i))
		}
	}
	return array
}

func hostIsLittleEndian() bool { return endian.NativeEndian.Uint16([]byte{1, 0}) == 1 }

func (m *Machine) denseElem(a *ir.DenseAttr, i int) Value {
	scalar, parts := ir.DenseScalar(a.ShapedType().Elem())
	part := func(n int) Value { return FromBits(a.PartAt(i, n).Resize(m.Width(scalar), true)) }
	if parts == 2 {
		return Fields(part(0), part(1))
	}
	return part(0)
}
