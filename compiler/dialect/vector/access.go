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
	Verify:   verifyLoad,
	Eval:     interp.Do(func(x interp.Step) { shaped.LoadVector(x, x.Ints("indices")) }),
}

// Store writes a vector that starts at an element of a memref.
var Store = &ir.OpDef{
	Name: "vector.store",
	Operands: []ir.Slot{
		ir.One("valueToStore", anyVector), ir.One("base", ir.AnyMemRef).With(ir.Write), ir.Many("indices", ir.OnlyIndex),
	},
	Format: "$valueToStore `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($valueToStore)",
	Verify: verifyStore,
	Eval:   interp.Do(func(x interp.Step) { shaped.StoreVector(x, x.Ints("indices")) }),
}

var anyVector = ir.OfClass("vector of any type values", ir.VectorClass)

// accessErrors has the messages in which a load and a store differ.
type accessErrors struct{ rank, vector, element string }

func verifyLoad(op *ir.Op) error {
	return verifyAccess(op, op.Type().(*ir.VectorType), accessErrors{
		rank:    "destination memref has lower rank than the result vector",
		vector:  "base memref and result vector types should match",
		element: "base and result element types should match",
	})
}

func verifyStore(op *ir.Op) error {
	return verifyAccess(op, op.Operand(0).Type().(*ir.VectorType), accessErrors{
		rank:    "source memref has lower rank than the vector to store",
		vector:  "base memref and valueToStore vector types should match",
		element: "base and valueToStore element type should match",
	})
}

func verifyAccess(op *ir.Op, vector *ir.VectorType, wrong accessErrors) error {
	base := op.Get("base").Type().(*ir.MemRefType)
	count, _ := ir.NumElements(vector)
	strides, _, strided := base.Strides()
	adjacent := strided && (len(strides) == 0 || strides[len(strides)-1] == 1)
	_, indices := op.GroupSpan("indices")
	switch elem := base.Elem(); {
	case !adjacent && (count != 1 || vector.IsScalable()):
		return op.Errorf("most minor memref dim must have unit stride")
	case ir.Rank(base) < ir.Rank(vector):
		return op.Errorf("%s", wrong.rank)
	case ir.IsVector(elem) && elem != vector:
		return op.Errorf("%s", wrong.vector)
	case ir.ElemOrSelf(elem) != vector.Elem():
		return op.Errorf("%s", wrong.element)
	case indices != ir.Rank(base):
		return op.Errorf("requires %d indices", ir.Rank(base))
	}
	return nil
}
