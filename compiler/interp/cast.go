package interp

import "github.com/mlirtest/mlirtest/compiler/ir"

// Lowered is implemented by a dialect's type that other types are lowered to, so that a program
// runs while it is half converted. Each method reports false for a type that it does not stand for.
type Lowered interface {
	Lower(m *Machine, v Value, from ir.Type) (Value, bool)
	Raise(m *Machine, v Value, to ir.Type) (Value, bool)
}

// Constrained is implemented by a dialect's shaped type that cannot hold every array of its shape.
type Constrained interface {
	// Constrain returns an array like a that the type can hold.
	Constrain(m *Machine, a *Array) *Array
}

// Convert returns a value of one type as the value of another that stands for the same thing.
func (m *Machine) Convert(v Value, from, to ir.Type) Value {
	from, to = ir.StorageOf(from), ir.StorageOf(to)
	if from == to || v.Poison {
		return v
	}
	if lowered, ok := to.(Lowered); ok {
		if result, ok := lowered.Lower(m, v, from); ok {
			return result
		}
	}
	if lowered, ok := from.(Lowered); ok {
		if result, ok := lowered.Raise(m, v, to); ok {
			return result
		}
	}
	array, isArray := v.Ref.(*Array)
	switch {
	case ir.IsIntOrIndexOrFloat(from) && ir.IsIntOrIndexOrFloat(to) && (!ir.IsFloat(from) || !ir.IsFloat(to)):
		return FromBits(v.Int(m.Width(from)).Resize(m.Width(to), !ir.IsUnsignedInt(from) && m.Width(from) > 1))
	case ir.IsMemRef(from) && ir.IsMemRef(to):
		return v
	case isOneLane(from) && ir.IsIntOrIndexOrFloat(to):
		return m.Convert(v.Elem(0), ir.ElemOrSelf(from), to)
	case ir.IsIntOrIndexOrFloat(from) && isOneLane(to):
		return m.FromValues(ir.ElemOrSelf(to), ir.ShapeOf(to), []Value{m.Convert(v, from, ir.ElemOrSelf(to))}).Value()
	case isArray && ir.Is[ir.Shaped](from) && ir.Is[ir.Shaped](to) && !ir.IsMemRef(to):
		shape := array.Shape
		if n, _ := ir.NumElements(to); ir.HasStaticShape(to) && n == int64(array.Len()) {
			shape = ir.ShapeOf(to)
		}
		result := m.NewZeros(ir.ElemOrSelf(to), shape)
		if m.keepsBits(ir.ElemOrSelf(from), ir.ElemOrSelf(to)) {
			result.CopyFrom(0, array, 0, array.Len())
			return result.Value()
		}
		for i := range array.Len() {
			result.Set(i, m.Convert(array.At(i), ir.ElemOrSelf(from), ir.ElemOrSelf(to)))
		}
		return Value{Ref: result}
	}
	m.Unsupported("a cast from '%v' to '%v' cannot be run", from, to)
	return Value{}
}

// isOneLane reports whether t is a vector of one element, which some lowerings turn into a scalar.
func isOneLane(t ir.Type) bool {
	n, _ := ir.NumElements(t)
	return ir.IsVector(t) && !ir.IsScalable(t) && n == 1
}

// keepsBits reports whether Convert leaves a scalar as it is.
func (m *Machine) keepsBits(from, to ir.Type) bool {
	return from == to || ir.IsIntOrIndex(from) && ir.IsIntOrIndex(to) && m.Width(from) == m.Width(to)
}

func runCast(x Step) {
	if x.Op.NumOperands() != x.Op.NumResults() {
		x.Unsupported("a cast from %d values to %d cannot be run", x.Op.NumOperands(), x.Op.NumResults())
	}
	for i := range x.Op.NumResults() {
		from, to := x.Op.Operand(i).Type(), x.Op.Result(i).Type()
		v := x.Convert(x.In(i), from, to)
		if x.Reading() == Strict && ir.IsIntOrIndex(from) && ir.IsIntOrIndex(to) && !v.Poison {
			v.Poison = x.Convert(v, to, from).Int(x.Width(from)) != x.In(i).Int(x.Width(from))
		}
		x.Out(i, v)
	}
}
