// Package cmplx is the one operation of MLIR's complex dialect that folding needs: complex.constant.
package cmplx

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// Dialect is the complex dialect.
var Dialect = ir.NewLazyDialect("complex", func(d *ir.Dialect) {
	d.Add(Constant)
	d.Constant, d.UnknownOps = Materialize, true
	d.Impls = append(d.Impls, &rewrite.Inliner{})
})

// Constant gives the complex number whose two parts its attribute lists.
var Constant = &ir.OpDef{
	Name: "complex.constant",
	Results: []ir.Slot{ir.One("complex", ir.OfClass("complex-type",
		&ir.TypeClass{Name: "builtin.complex", Is: func(t ir.Type) bool { return ir.Is[*ir.ComplexType](t) }}))},
	Attrs:     []ir.AttrSlot{ir.Required("value", ir.ArrayKind)},
	Traits:    ir.Pure | ir.ConstantLike,
	Format:    "$value attr-dict `:` type($complex)",
	NameValue: ir.NameAll("cst"),
	Verify:    verifyConstant,
}

func verifyConstant(op *ir.Op) error {
	parts, elem := ir.AttrAs[*ir.ArrayAttr](op, "value").Elems, op.Type().(*ir.ComplexType).Elem
	if len(parts) != 2 {
		return op.Errorf("requires 'value' to be a complex constant, represented as array of two values")
	}
	re, im := numberType(parts[0]), numberType(parts[1])
	if re == nil || im == nil {
		return op.Errorf("requires attribute's elements to be float or integer attributes")
	}
	if re != elem || im != elem {
		return op.Errorf("requires attribute's element types ('%v', '%v') to match the element type of the op's return type ('%v')", re, im, elem)
	}
	return nil
}

// numberType returns the type of an integer or a float, and nil for any other attribute.
func numberType(a ir.Attr) ir.Type {
	if ir.Is[*ir.IntAttr](a) || ir.Is[*ir.FloatAttr](a) {
		return a.(ir.TypedAttr).Type()
	}
	return nil
}

// Materialize is [arith.Materialize] for a dialect whose folds may also give complex numbers.
func Materialize(value ir.Attr, t ir.Type, loc ir.Loc) *ir.Op {
	if ir.Is[*ir.ArrayAttr](value) && ir.Is[*ir.ComplexType](t) {
		return ir.NewOp(Constant, loc, ir.Spec{Types: []ir.Type{t}, Attrs: []ir.NamedAttr{ir.Named("value", value)}})
	}
	return arith.Materialize(value, t, loc)
}
