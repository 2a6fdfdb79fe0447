package vector

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Load reads a vector that starts at an element of a memref.
var Load = &ir.OpDef{
	Name:     "vector.load",
	Operands: []ir.Slot{ir.One("base", ir.AnyMemRef).With(ir.Read), ir.Many("indices", ir.OnlyIndex)},
	Results:  []ir.Slot{ir.One("result", anyVector)},
	Format:   "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)",
	Verify:   func(op *ir.Op) error { return verifyAccess(op, op.Type(), "result") },
	Eval:     interp.Do(func(x interp.Step) { shaped.LoadVector(x, x.Ints("indices")) }),
}

// Store writes a vector that starts at an element of a memref.
var Store = &ir.OpDef{
	Name: "vector.store",
	Operands: []ir.Slot{
		ir.One("valueToStore", anyVector), ir.One("base", ir.AnyMemRef).With(ir.Write), ir.Many("indices", ir.OnlyIndex),
	},
	Format: "$valueToStore `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($valueToStore)",
	Verify: func(op *ir.Op) error { return verifyAccess(op, op.Operand(0).Type(), "valueToStore") },
	Eval:   interp.Do(func(x interp.Step) { shaped.StoreVector(x, x.Ints("indices")) }),
}

var anyVector = ir.OfClass("vector of any type values", ir.VectorClass)

func verifyAccess(op *ir.Op, vector ir.Type, name string) error {
	base := op.Get("base").Type()
	if elem := ir.ElemOrSelf(base); elem != vector && elem != ir.ElemOrSelf(vector) {
		return op.Errorf("base and %s element types should match", name)
	}
	if _, n := op.GroupSpan("indices"); n != ir.Rank(base) {
		return op.Errorf("requires %d indices", ir.Rank(base))
	}
	return nil
}
