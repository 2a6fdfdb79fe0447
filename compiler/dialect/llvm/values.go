package llvm

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Parts returns how many parts a vector, array or struct has, and the type of each. For a scalar
// the function is nil.
func Parts(t ir.Type) (n int, part func(i int) ir.Type) {
	switch t := t.(type) {
	case *ir.VectorType:
		count, _ := ir.ShapeProduct(t.Shape())
		return int(count), func(int) ir.Type { return t.Elem() }
	case *ArrayType:
		return t.NumFields(), func(int) ir.Type { return t.Elem }
	case *StructType:
		return t.Fields.Len(), func(i int) ir.Type { return t.Fields.At(i) }
	}
	return 0, nil
}

// runParts is like Parts, and counts the lanes that a scalable vector has when the program runs.
func runParts(m *interp.Machine, t ir.Type) (n int, part func(i int) ir.Type) {
	n, part = Parts(t)
	if ir.IsScalable(t) {
		n *= int(m.VScale())
	}
	return n, part
}

// compose returns a value of type t, which is a vector, array or struct, from its n parts.
func compose(m *interp.Machine, t ir.Type, n int, part func(i int) interp.Value) interp.Value {
	var elem ir.Type
	if ir.IsVector(t) {
		elem = ir.ElemOrSelf(t)
	}
	array := m.NewZeros(elem, []int64{int64(n)})
	for i := range n {
		array.Set(i, part(i))
	}
	return interp.Value{Ref: array}
}

// valueOf returns the run-time value of a constant of type t.
func valueOf(m *interp.Machine, a ir.Attr, t ir.Type) interp.Value {
	n, part := Parts(t)
	switch a := a.(type) {
	case *UnsetAttr:
		if a == undefValue {
			return m.Undef()
		}
		return interp.Value{Poison: true}
	case *ZeroAttr:
		return frozen(m, interp.Value{Poison: true}, t)
	case *ir.IntAttr:
		if ir.IsIntOrIndex(t) {
			return interp.FromBits(IntBits(a, m.Width(t)))
		}
	case *ir.FloatAttr:
		if ir.IsIntOrFloat(t) {
			return m.FromAttr(a, t)
		}
	case *ir.StringAttr:
		if isStringType(t, a) {
			return compose(m, t, n, func(i int) interp.Value { return interp.Value{Bits: uint64(a.Value[i])} })
		}
	case *ir.ArrayAttr:
		if part != nil && n == a.Elems.Len() {
			return compose(m, t, n, func(i int) interp.Value { return valueOf(m, a.Elems.At(i), part(i)) })
		}
	case ir.ElementsAttr:
		leaf, count, _ := Leaves(t)
		flat := m.FromAttr(a, a.Type()).Ref.(*interp.Array).Values()
		elem := a.ShapedType().Elem()
		if ir.IsScalable(a.Type()) {
			count *= m.VScale()
		}
		if int64(len(flat)) == count && (ir.IsIntOrIndexOrFloat(elem) && ir.IsIntOrFloat(leaf) || standsForComplex(leaf, elem)) {
			return nest(m, &flat, elem, t)
		}
	}
	m.Unsupported("the constant %v has no run-time value of type '%v'", a, t)
	return interp.Value{}
}

// nest takes enough from a list of elements to fill nested arrays and vectors of type t.
func nest(m *interp.Machine, flat *[]interp.Value, elem, t ir.Type) interp.Value {
	if n, part := runParts(m, t); part != nil && !ir.Is[*StructType](t) {
		return compose(m, t, n, func(i int) interp.Value { return nest(m, flat, elem, part(i)) })
	}
	next := (*flat)[0]
	*flat = (*flat)[1:]
	return m.Convert(next, elem, t)
}

// frozen returns v with zero for each part that is poison.
func frozen(m *interp.Machine, v interp.Value, t ir.Type) interp.Value {
	if n, part := runParts(m, t); part != nil {
		return compose(m, t, n, func(i int) interp.Value { return frozen(m, v.Elem(i), part(i)) })
	}
	if v.Poison && v.Undef != 0 {
		return interp.Value{Bits: v.Bits}
	}
	if v.Poison {
		return interp.Value{}
	}
	return v
}

// lanewise returns a value shaped like t, a scalar or a vector, from each lane of x's operands.
// A lane is poison if that of any operand is. A scalar operand stands for every lane.
func lanewise(x interp.Step, t ir.Type, compute func(in []interp.Value) interp.Value) interp.Value {
	in := x.Ins()
	lane := func(at int) interp.Value {
		for i := range in {
			if ir.IsVector(x.Op.Operand(i).Type()) {
				in[i] = x.In(i).Elem(at)
			}
			if in[i].Poison {
				return in[i]
			}
		}
		return compute(in)
	}
	if n, part := runParts(x.Machine, t); part != nil {
		return compose(x.Machine, t, n, lane)
	}
	return lane(0)
}

// elementwise is a meaning on package num's kernels, which LLVM leaves to its own optimizer to
// fold. The dialect accepts types that LLVM does not, and those cannot run.
func elementwise(meaning ir.Meaning) ir.Meaning {
	return interp.PerOp(func(op *ir.Op) ir.Meaning {
		for _, t := range append(op.OperandTypes(), op.Type()) {
			if !SameLanes(t, op.Type()) || !isMachineScalar(ir.ElemOrSelf(t)) {
				return nil
			}
		}
		return meaning
	})
}

func isMachineScalar(t ir.Type) bool { return ir.IsIntOrFloat(t) || IsPointer(t) }

// only is a meaning for the operations that satisfy ok.
func only(ok func(op *ir.Op) bool, meaning ir.Meaning) ir.Meaning {
	return interp.PerOp(func(op *ir.Op) ir.Meaning {
		if !ok(op) {
			return nil
		}
		return meaning
	})
}

var (
	doNothing = interp.Nothing
	identity  = interp.Inline(func(c interp.Code) { c.Move(c.Reg(c.Op.Result(0)), c.Operand(0)) })
)
