package tensor

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

const castFormat = "$source attr-dict `:` type($source) `to` type($dest)"

// Cast changes how much the type says about a tensor's shape.
var Cast = &ir.OpDef{
	Name:      "tensor.cast",
	Operands:  []ir.Slot{ir.One("source", ir.AnyTensor)},
	Results:   []ir.Slot{ir.One("dest", ir.AnyTensor)},
	Traits:    ir.Pure,
	Format:    castFormat,
	NameValue: ir.NameAll("cast"),
	Impls:     []any{&ir.Cast{Compatible: CanCast}},
	Eval:      passOn,
}

var numbers = tensorWhere("tensor of signless integer or unsigned integer or signed integer or floating-point values",
	ir.TensorClass, func(t ir.Type) bool { return ir.IsIntOrFloat(ir.ElemOrSelf(t)) })

// Bitcast reads the bits of each element as another type of the same width.
var Bitcast = &ir.OpDef{
	Name:     "tensor.bitcast",
	Operands: []ir.Slot{ir.One("source", numbers)},
	Results:  []ir.Slot{ir.One("dest", numbers)},
	Traits:   ir.Pure,
	Format:   castFormat,
	Impls: []any{&ir.Cast{Compatible: func(from, to ir.Type) bool {
		return ir.BitWidth(ir.ElemOrSelf(from)) == ir.BitWidth(ir.ElemOrSelf(to)) && ir.CompatibleShapes(from, to)
	}}},
	Eval: passOn,
}

var passOn = interp.Do(func(x interp.Step) {
	if v := x.In(0); v.Poison {
		x.Out(0, v)
	} else {
		give(x, x.Array(0))
	}
})

// CanCast reports whether a Cast may lead from one tensor type to another.
func CanCast(from, to ir.Type) bool {
	return ir.ElemOrSelf(from) == ir.ElemOrSelf(to) && ir.CompatibleShapes(from, to)
}
