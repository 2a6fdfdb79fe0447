package tensor

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Extract reads one element.
var Extract = &ir.OpDef{
	Name:      "tensor.extract",
	Operands:  []ir.Slot{ir.One("tensor", ir.AnyRankedTensor), ir.Many("indices", ir.OnlyIndex)},
	Results:   []ir.Slot{ir.One("result", ir.AnyType)},
	Traits:    ir.Pure,
	Rules:     []ir.TypeRule{ir.Derived("result type matches element type of tensor", "tensor", "result", ir.ElemOrSelf)},
	Format:    "$tensor `[` $indices `]` attr-dict `:` type($tensor)",
	NameValue: ir.NameAll("extracted"),
	Verify:    verifyIndexed(0, "incorrect number of indices for extract_element"),
	Eval:      interp.Do(func(x interp.Step) { x.Out(0, *indexed(x, x.Array(0), 1)) }),
}

// Insert gives a tensor with one element changed.
var Insert = &ir.OpDef{
	Name:     "tensor.insert",
	Operands: []ir.Slot{ir.One("scalar", ir.AnyType), ir.One("dest", ir.AnyRankedTensor), ir.Many("indices", ir.OnlyIndex)},
	Results:  rankedResult,
	Traits:   ir.Pure,
	Rules: []ir.TypeRule{
		ir.Derived("result type matches type of dest", "dest", "result", nil),
		ir.Derived("scalar type matches element type of dest", "dest", "scalar", ir.ElemOrSelf),
	},
	Format:    "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)",
	NameValue: ir.NameAll("inserted"),
	Verify:    verifyIndexed(1, "incorrect number of indices"),
	Impls:     []any{intoDest},
	Eval: interp.Do(func(x interp.Step) {
		result := copyOf(x, 1)
		*indexed(x, result, 2) = x.In(0)
		x.Out(0, interp.Value{Ref: result})
	}),
}

// NewExtract builds an Extract.
func NewExtract(b *ir.Builder, tensor *ir.Value, indices ...*ir.Value) *ir.Value {
	return b.New(Extract, append([]*ir.Value{tensor}, indices...)...)
}

// NewInsert builds an Insert.
func NewInsert(b *ir.Builder, scalar, dest *ir.Value, indices ...*ir.Value) *ir.Value {
	return b.New(Insert, append([]*ir.Value{scalar, dest}, indices...)...)
}

// verifyIndexed checks that the operands after a tensor are one for each of its dimensions.
func verifyIndexed(tensor int, fault string) func(*ir.Op) error {
	return func(op *ir.Op) error {
		if op.NumOperands()-tensor-1 != ir.Rank(op.Operand(tensor).Type()) {
			return op.Errorf("%s", fault)
		}
		return nil
	}
}

// indexed returns the element of an array that the operands from first on name.
func indexed(x interp.Step, a *interp.Array, first int) *interp.Value {
	var buffer [8]int64
	return element(x, a, x.AppendInts(buffer[:0], first, len(a.Shape)))
}
