package interp

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// passingShapelessPoison makes an operation that may be speculated give poison if a memref, or a
// tensor with dynamic sizes, is poison as a whole. Such an operand has no sizes for the meaning to
// use, and undefined behaviour would make it wrong to move the operation out of a loop.
func passingShapelessPoison(op *ir.Op, do Do) Do {
	if do == nil || op.NumResults() == 0 || len(op.Regions()) > 0 || !analysis.IsPure(op) {
		return do
	}
	var shapeless []int
	for i, t := range op.OperandTypes() {
		if ir.IsMemRef(t) || ir.IsTensor(t) && !ir.HasStaticShape(t) {
			shapeless = append(shapeless, i)
		}
	}
	if len(shapeless) == 0 {
		return do
	}
	return func(x Step) {
		if !slices.ContainsFunc(shapeless, func(i int) bool { return x.In(i).Poison }) {
			do(x)
			return
		}
		for i := range op.NumResults() {
			x.Out(i, Value{Poison: true})
		}
	}
}
