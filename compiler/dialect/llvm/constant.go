package llvm

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Constant gives a number, a string or an aggregate of them. An integer's attribute may have
// another type than the result, such as index.
var Constant = &ir.OpDef{
	Name:    "llvm.mlir.constant",
	Results: result(anyType),
	Attrs:   []ir.AttrSlot{ir.Required("value", ir.AnyKind)},
	Traits:  ir.Pure | ir.ConstantLike,
	Format:  "`(` $value `)` attr-dict `:` type($res)",
	Verify:  verifyConstant,
	Eval:    constantMeaning,
}

// The constants of any type.
var (
	Undef  = &ir.OpDef{Name: "llvm.mlir.undef"}
	Poison = &ir.OpDef{Name: "llvm.mlir.poison"}
	Zero   = &ir.OpDef{Name: "llvm.mlir.zero"}
)

func defineConstantOps(d *ir.Dialect) {
	d.Define(Undef, anyConstant(undefValue))
	d.Define(Poison, anyConstant(PoisonValue))
	d.Define(Zero, anyConstant(ZeroValue))
}

// None gives the empty token.
var None = &ir.OpDef{
	Name:    "llvm.mlir.none",
	Results: result(token),
	Traits:  ir.Pure,
	Format:  "attr-dict `:` type($res)",
	Eval:    interp.Constant(func(*interp.Machine, *ir.Op) interp.Value { return interp.Value{} }),
}

var constantMeaning = interp.Constant(func(m *interp.Machine, op *ir.Op) interp.Value {
	return valueOf(m, op.ConstantAttr(), op.Type())
})

func anyConstant(value ir.Attr) *ir.OpDef {
	return &ir.OpDef{
		Results: result(anyType),
		Traits:  ir.Pure | ir.ConstantLike,
		Format:  "attr-dict `:` type($res)",
		Fold:    func(*ir.Op, []ir.Attr) ir.Mixed { return ir.Known(value) },
		Verify: func(op *ir.Op) error {
			if t, ok := op.Type().(*TargetType); ok && value == ZeroValue && !t.hasZero() {
				return op.Errorf("target extension type does not support zero-initializer")
			}
			return nil
		},
		Eval: constantMeaning,
	}
}

// NewConstant builds a constant of type t.
func NewConstant(b *ir.Builder, t ir.Type, value ir.Attr) *ir.Value {
	return b.CreateChecked(Constant, ir.Spec{Types: []ir.Type{t}, Attrs: attrs("value", value)}).Result(0)
}

// newInt builds an integer constant whose attribute has its type.
func newInt(b *ir.Builder, t ir.Type, n int64) *ir.Value { return NewConstant(b, t, ir.IntOf(t, n)) }

// NewIndex builds an integer constant of type t whose attribute is an index.
func NewIndex(b *ir.Builder, t ir.Type, n int64) *ir.Value {
	return NewConstant(b, t, ir.IntOf(ir.Index, n))
}

// materialize returns a detached operation that gives the value, or nil.
func materialize(value ir.Attr, t ir.Type, loc ir.Loc) *ir.Op {
	def, spec := Constant, ir.Spec{Types: []ir.Type{t}}
	switch a := value.(type) {
	case *ZeroAttr:
		def = Zero
	case *UnsetAttr:
		def = Undef
		if a == PoisonValue {
			def = Poison
		}
	case *ir.SymbolRefAttr:
		def = AddressOf
		spec.Attrs = attrs("global_name", a)
		if !IsPointer(t) || a.Nested.Len() > 0 {
			return nil
		}
	case *ir.IntAttr, *ir.FloatAttr, ir.ElementsAttr:
		spec.Attrs = attrs("value", a)
		if a.(ir.TypedAttr).Type() != t || !IsCompatible(t) {
			return nil
		}
	default:
		return nil
	}
	return ir.NewOp(def, loc, spec)
}

// IntBits returns an integer constant as one of a type of that width holds it.
func IntBits(a *ir.IntAttr, width int) num.Int {
	return a.Value.Resize(width, a.Value.Width() > 1 && !ir.IsUnsignedInt(a.Type()))
}

// Leaves returns the type of the scalars in nested arrays and vectors, and how many there are.
func Leaves(t ir.Type) (leaf ir.Type, count int64, scalable bool) {
	var shape []int64
	for {
		switch outer := t.(type) {
		case *ArrayType:
			t, shape = outer.Elem, append(shape, int64(outer.NumFields()))
		case *ir.VectorType:
			t, shape, scalable = outer.Elem(), append(shape, outer.Shape()...), scalable || outer.IsScalable()
		default:
			count, _ = ir.ShapeProduct(shape)
			return t, count, scalable
		}
	}
}

func isStringType(t ir.Type, s *ir.StringAttr) bool {
	array, ok := t.(*ArrayType)
	return ok && array.Len == uint64(len(s.Value)) && ir.IsInt(array.Elem) && ir.BitWidth(array.Elem) == 8
}

func verifyConstant(op *ir.Op) error {
	value, t := op.Attr("value"), op.Type()
	if s, ok := value.(*ir.StringAttr); ok {
		if !isStringType(t, s) {
			return op.Errorf("expected array type of %d i8 elements for the string constant", len(s.Value))
		}
		return nil
	}
	switch t := t.(type) {
	case *StructType:
		return verifyStructConstant(op, t, value)
	case *TargetType:
		return op.Errorf("does not support target extension type.")
	}
	switch value := value.(type) {
	case *ir.IntAttr:
		if !ir.IsInt(t) {
			return op.Errorf("expected integer type")
		}
		return nil
	case *ir.FloatAttr:
		return verifyFloatConstant(op, value.Type(), t)
	case ir.ElementsAttr:
		return verifyElements(op, value)
	case *ir.ArrayAttr:
		if array, ok := t.(*ArrayType); ok {
			return verifyArrayOfStructs(op, array, value, 0)
		}
		return op.Errorf("expected array or struct type for array attribute")
	}
	return op.Errorf("only supports integer, float, string or elements attributes")
}

func verifyStructConstant(op *ir.Op, t *StructType, value ir.Attr) error {
	if !ir.Is[*ir.ArrayAttr](value) {
		return op.Errorf("expected array attribute for struct type")
	}
	if len(Elems(value)) != t.Fields.Len() {
		return op.Errorf("expected array attribute of size %d", t.Fields.Len())
	}
	for i, elem := range Elems(value) {
		switch {
		case !ir.IsSignlessIntOrIndex(t.Fields.At(i)) && !ir.IsFloat(t.Fields.At(i)):
			return op.Errorf("expected struct element types to be floating point type or integer type")
		case !ir.Is[*ir.IntAttr](elem) && !ir.Is[*ir.FloatAttr](elem):
			return op.Errorf("expected element of array attribute to be floating point or integer")
		case elem.(ir.TypedAttr).Type() != t.Fields.At(i):
			return op.Errorf("struct element at index %d is of wrong type", i)
		}
	}
	return nil
}

// A float that LLVM lacks is held in an integer of its width.
func verifyFloatConstant(op *ir.Op, have, t ir.Type) error {
	switch {
	case ir.IsFloat(t) && t != have:
		return op.Errorf("attribute and type have different float semantics")
	case ir.IsInt(t) && ir.BitWidth(t) != ir.BitWidth(have):
		return op.Errorf("expected integer type of width %d", ir.BitWidth(have))
	}
	return nil
}

func verifyElements(op *ir.Op, value ir.ElementsAttr) error {
	leaf, count, scalable := Leaves(op.Type())
	have, _ := ir.NumElements(value.ShapedType())
	switch elem := value.ShapedType().Elem(); {
	case scalable:
		if dense, ok := value.(*ir.DenseAttr); !ok || !dense.IsSplat() {
			return op.Errorf("scalable vector type requires a splat attribute")
		}
	case leaf == op.Type():
		return op.Errorf("expected vector or array type")
	case have != count:
		return op.Errorf("type and attribute have a different number of elements: %d vs. %d", count, have)
	case ir.IsFloat(elem):
		return verifyFloatConstant(op, elem, leaf)
	case ir.IsInt(elem) && !ir.IsInt(leaf):
		return op.Errorf("expected integer element type for integer elements attribute")
	}
	return nil
}

func verifyArrayOfStructs(op *ir.Op, t *ArrayType, value *ir.ArrayAttr, dim int) error {
	if uint64(value.Elems.Len()) != t.Len {
		return op.Errorf("array attribute size does not match array type size in dimension %d: %d vs. %d", dim, value.Elems.Len(), t.Len)
	}
	if !isAggregate(t.Elem) {
		return op.Errorf("for array with an array attribute must have a struct element type")
	}
	for i, elem := range value.Elems.All() {
		if elem == ZeroValue || elem == undefValue {
			continue
		}
		inner, isArray := elem.(*ir.ArrayAttr)
		switch t := t.Elem.(type) {
		case *ArrayType:
			if !isArray {
				return op.Errorf("nested attribute for sub-array in dimension %d at index %d must be a zero, or undef, or array attribute", dim, i)
			}
			if err := verifyArrayOfStructs(op, t, inner, dim+1); err != nil {
				return err
			}
		case *StructType:
			if !isArray {
				return op.Errorf("nested attribute for struct element at index %d must be a zero, or undef, or array attribute", i)
			}
			if inner.Elems.Len() != t.Fields.Len() {
				return op.Errorf("nested array attribute size for struct element at index %d must match struct size: %d vs. %d",
					i, inner.Elems.Len(), t.Fields.Len())
			}
		}
	}
	return nil
}
