package arith

import (
	"fmt"

	"github.com/mlirtest/mlirtest/compiler/dialect/ub"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Constant gives an integer, a float, or a vector or tensor of elements.
var Constant = &ir.OpDef{
	Name:      "arith.constant",
	Results:   []ir.Slot{ir.One("result", ir.AnyType)},
	Attrs:     []ir.AttrSlot{ir.Required("value", ir.TypedKind)},
	Traits:    ir.Pure | ir.ConstantLike,
	Rules:     []ir.TypeRule{ir.AllMatch("value", "result")},
	Format:    "attr-dict $value",
	NameValue: nameConstant,
	Verify: func(op *ir.Op) error {
		if fault := constantFault(op.Props()[0], op.Type()); fault != "" {
			return op.Errorf("%s", fault)
		}
		return nil
	},
}

// constantFault says why a Constant of type t cannot hold the value, or returns "".
func constantFault(value ir.Attr, t ir.Type) string {
	if ir.IsInt(t) && !ir.IsSignlessInt(t) {
		return "integer return type must be signless"
	}
	switch value.(type) {
	case *ir.IntAttr, *ir.FloatAttr, ir.ElementsAttr:
	default:
		return "value must be an integer, float, or elements attribute"
	}
	if vector, ok := t.(*ir.VectorType); ok && vector.IsScalable() {
		if dense, ok := value.(*ir.DenseAttr); !ok || !dense.IsSplat() {
			// The misspelling is MLIR's, and tests expect it.
			return "intializing scalable vectors with elements attribute is not supported unless it's a vector splat"
		}
	}
	return ""
}

func nameConstant(v *ir.Value) string {
	n, ok := v.Op().Props()[0].(*ir.IntAttr)
	switch {
	case !ok:
		return "cst"
	case v.Type() == ir.Type(ir.I1) && n.Bool():
		return "true"
	case v.Type() == ir.Type(ir.I1):
		return "false"
	}
	var buffer [48]byte
	name := n.Value.AppendText(append(buffer[:0], 'c'), true)
	if ir.IsInt(v.Type()) {
		name = num.NewInt(32, int64(n.Value.Width())).AppendText(append(name, "_i"...), true)
	}
	return string(name)
}

// Materialize returns a detached Constant or ub.poison that gives the value, or nil if neither can.
// It is the Constant hook of most dialects.
func Materialize(value ir.Attr, t ir.Type, loc ir.Loc) *ir.Op {
	if typed, ok := value.(ir.TypedAttr); ok && typed.Type() == t && constantFault(value, t) == "" {
		return newConstant(typed, loc)
	}
	return ub.Materialize(value, t, loc)
}

func newConstant(value ir.TypedAttr, loc ir.Loc) *ir.Op {
	return ir.NewOp(Constant, loc, ir.Spec{Types: []ir.Type{value.Type()}, Attrs: []ir.NamedAttr{ir.Named("value", value)}})
}

// NewConstant builds a constant.
func NewConstant(b *ir.Builder, value ir.TypedAttr) *ir.Value {
	return b.Insert(newConstant(value, b.Loc)).Result(0)
}

// NewIndex builds a constant of type index.
func NewIndex(b *ir.Builder, n int64) *ir.Value { return NewConstant(b, ir.IntOf(ir.Index, n)) }

// NewBool builds true or false.
func NewBool(b *ir.Builder, value bool) *ir.Value { return NewConstant(b, ir.Bool(value)) }

// NewInt builds an integer or index constant of type t, or a splat of one if t has a static shape.
// It panics for any other type.
func NewInt(b *ir.Builder, t ir.Type, n int64) *ir.Value {
	needConstantType("NewInt", t, ir.IsIntOrIndex, "an integer or index")
	return NewConstant(b, IntLike(t, n))
}

// NewFloat is like [NewInt] for a float type.
func NewFloat(b *ir.Builder, t ir.Type, x float64) *ir.Value {
	needConstantType("NewFloat", t, ir.IsFloat, "a float")
	return NewConstant(b, Splat(t, ir.FloatOf(ir.ElemOrSelf(t), x).Value.Bits()))
}

// NewZero is like [NewInt] for the zero of an integer, index or float type.
func NewZero(b *ir.Builder, t ir.Type) *ir.Value {
	needConstantType("NewZero", t, ir.IsIntOrIndexOrFloat, "an integer, index or float")
	return NewConstant(b, Zero(t))
}

func needConstantType(builder string, t ir.Type, isElem func(ir.Type) bool, wanted string) {
	if !isElem(ir.ElemOrSelf(t)) || ir.IsTensor(t) && !ir.HasStaticShape(t) {
		panic(fmt.Sprintf("arith.%s: '%v' is not %s type, or a static shape of one", builder, t, wanted))
	}
}

// AsIndex returns m's value, or builds an index constant for its integer attribute.
func AsIndex(b *ir.Builder, m ir.Mixed) *ir.Value {
	if m.Value != nil {
		return m.Value
	}
	return NewIndex(b, m.Attr.(*ir.IntAttr).Int64())
}

// AsIndexes applies [AsIndex] to each of a list.
func AsIndexes(b *ir.Builder, list []ir.Mixed) []*ir.Value {
	values := make([]*ir.Value, len(list))
	for i, m := range list {
		values[i] = AsIndex(b, m)
	}
	return values
}

// Splat returns the integer or float of type t that has these bits, or the vector or tensor that has
// them in every element. It returns nil if t's shape is not static.
func Splat(t ir.Type, bits num.Int) ir.TypedAttr {
	shaped, ok := t.(ir.Shaped)
	if !ok {
		return ir.Scalar(t, bits)
	}
	if dense, err := ir.Dense(shaped, string(bits.AppendBytes(nil))); err == nil {
		return dense
	}
	return nil
}

// IntLike returns n as an integer or index of type t, or as a splat; see [Splat].
// It panics if t is a float type and n is not 0, the only number that has the same bits in both.
func IntLike(t ir.Type, n int64) ir.TypedAttr {
	if n != 0 && ir.IsFloat(ir.ElemOrSelf(t)) {
		panic(fmt.Sprintf("arith.IntLike: the integer %d cannot have type '%v'", n, t))
	}
	return Splat(t, num.NewInt(ElemWidth(t), n))
}

// Zero returns the zero of an integer, index or float type, or of a static shape of those. For any
// other type it returns nil.
func Zero(t ir.Type) ir.TypedAttr {
	if !ir.IsIntOrIndexOrFloat(ir.ElemOrSelf(t)) {
		return nil
	}
	return IntLike(t, 0)
}

// ElemWidth returns the bits in an integer, index or float, or in each element of a shaped type.
func ElemWidth(t ir.Type) int { return ir.BitWidth(ir.ElemOrSelf(t)) }

// SplatInt returns the value of an integer constant, or the one value of a splat of integers. The
// attribute may be nil.
func SplatInt(a ir.Attr) (num.Int, bool) {
	switch a := a.(type) {
	case *ir.IntAttr:
		return a.Value, true
	case *ir.DenseAttr:
		if a.IsSplat() && ir.IsIntOrIndex(a.ShapedType().Elem()) {
			return a.IntAt(0), true
		}
	}
	return num.Int{}, false
}

// splatFloat is like [SplatInt] for floats.
func splatFloat(a ir.Attr) (num.Float, bool) {
	switch a := a.(type) {
	case *ir.FloatAttr:
		return a.Value, true
	case *ir.DenseAttr:
		if a.IsSplat() && ir.IsFloat(a.ShapedType().Elem()) {
			return a.FloatAt(0), true
		}
	}
	return num.Float{}, false
}

// IsInt reports whether a is an integer, or a splat of one, that passes a test such as num.Int.IsZero.
func IsInt(a ir.Attr, test func(num.Int) bool) bool {
	n, ok := SplatInt(a)
	return ok && test(n)
}

// isFloat is like [IsInt] for floats.
func isFloat(a ir.Attr, test func(num.Float) bool) bool {
	x, ok := splatFloat(a)
	return ok && test(x)
}
