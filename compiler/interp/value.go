package interp

import (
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
	Poison bool // also for memory that was never written
}

const valueSize = 32 // in bytes, for the memory limit

// Array holds elements in row-major order. Once it is in a Value, only [Step.Update] may change it.
type Array struct {
	Shape []int64
	Elems []Value
}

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

// Fields returns a complex number or an aggregate.
func Fields(elems ...Value) Value {
	return Value{Ref: &Array{Shape: []int64{int64(len(elems))}, Elems: elems}}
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
		return Value{Poison: true}
	}
	return v.Ref.(*Array).Elems[i]
}

// Offset returns the position in Elems of an element, and false if it is out of bounds.
func (a *Array) Offset(indices []int64) (offset int, ok bool) {
	for i, index := range indices {
		if index < 0 || index >= a.Shape[i] {
			return 0, false
		}
		offset = offset*int(a.Shape[i]) + int(index)
	}
	return offset, true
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
		dim := len(shape) - 1
		for ; dim >= 0; dim-- {
			if indices[dim]++; indices[dim] < shape[dim] {
				break
			}
			indices[dim] = 0
		}
		if dim < 0 {
			return
		}
	}
}

// PoisonAttr is implemented by an attribute that stands for poison.
type PoisonAttr interface{ IsPoison() }

// Width returns the number of bits in a scalar, or in the elements of a vector or tensor.
// Pointers have 64.
func (m *Machine) Width(t ir.Type) int { return widthOf(t, m.options.IndexWidth) }

func widthOf(t ir.Type, indexWidth int) int {
	switch t = ir.ElemOrSelf(t); {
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

// NewArray returns an array of poison. Its size counts against the limits.
func (m *Machine) NewArray(shape []int64) *Array {
	for _, size := range shape {
		if size < 0 {
			m.Undefined("a dimension has the negative size %d", size)
		}
	}
	n, ok := ir.ShapeProduct(shape)
	if !ok || n > m.options.MaxMemory/valueSize {
		m.exceedMemory()
	}
	m.Charge(n)
	elems := make([]Value, n)
	m.hold(elems, valueSize)
	for i := range elems {
		elems[i].Poison = true
	}
	return &Array{Shape: shape, Elems: elems}
}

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
		if pair, ok := t.(*ir.ComplexType); ok && len(a.Elems) == 2 {
			return Fields(m.FromAttr(a.Elems[0], pair.Elem), m.FromAttr(a.Elems[1], pair.Elem))
		}
	case *ir.DenseAttr:
		if ir.IsMemRef(t) {
			m.Unsupported("a constant of the type '%v' has no memory to refer to", t)
		} else if a.IsSplat() && !a.IsStrings() {
			shared := m.denseElem(a, 0)
			return m.fromElements(a.ShapedType(), func(int) Value { return shared })
		} else if !a.IsStrings() {
			return m.fromElements(a.ShapedType(), func(i int) Value { return m.denseElem(a, i) })
		}
	case *ir.SparseAttr:
		if dense := a.Dense(m.options.MaxMemory / valueSize); dense != nil {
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

func (m *Machine) fromElements(t ir.Shaped, at func(int) Value) Value {
	array := m.NewArray(t.Shape())
	for i := range array.Elems {
		array.Elems[i] = at(i)
	}
	return Value{Ref: array}
}

func (m *Machine) denseElem(a *ir.DenseAttr, i int) Value {
	scalar, parts := ir.DenseScalar(a.ShapedType().Elem())
	part := func(n int) Value { return FromBits(a.PartAt(i, n).Resize(m.Width(scalar), true)) }
	if parts == 2 {
		return Fields(part(0), part(1))
	}
	return part(0)
}
