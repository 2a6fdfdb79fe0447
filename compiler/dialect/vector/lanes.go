package vector

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Rearrangement is the interface of an operation whose results are lanes of its vector operands.
type Rearrangement struct {
	// Picker returns where the lanes of one result come from. Shape gives the sizes that a vector type has
	// when the program runs.
	Picker func(op *ir.Op, result int, shape func(ir.Type) []int64) Picker
}

// Picker gives the operand, and the lane in it, that a lane of a result comes from. Lanes count in
// row-major order. A lane that the operand does not have stands for poison.
type Picker func(lane int) (operand, from int)

// runRearrangement is the meaning of every Rearrangement.
func runRearrangement(x interp.Step) {
	var operands [2]*interp.Array
	for i := range x.Op.NumOperands() {
		operands[i] = x.Array(i)
	}
	for i := range x.Op.NumResults() {
		result := newResult(x, i)
		pick := ir.As[*Rearrangement](x.Op).Picker(x.Op, i, x.ShapeOf)
		for lane := range result.Len() {
			if operand, from := pick(lane); from >= 0 && from < operands[operand].Len() {
				result.Set(lane, operands[operand].At(from))
			} else {
				result.Set(lane, poison)
			}
		}
	}
}

// strided returns the Picker for a result of that shape whose dimensions step through operand 0 by
// the strides, from a first lane.
func strided(shape, strides []int64, first int64) Picker {
	return func(lane int) (operand, from int) {
		rest, at := int64(lane), first
		for i := len(shape) - 1; i >= 0; i-- {
			at += rest % shape[i] * strides[i]
			rest /= shape[i]
		}
		return 0, int(at)
	}
}

var poison = interp.Value{Poison: true}

// newResult sets a vector result to zeros, and returns it for the meaning to fill.
func newResult(x interp.Step, i int) *interp.Array {
	return x.NewResult(i, x.ShapeOf(x.Op.Result(i).Type()))
}

func product(shape []int64) int {
	count := 1
	for _, size := range shape {
		count *= int(size)
	}
	return count
}

// Offset returns the sum of each index times its stride.
func Offset(indices, strides []int64) int {
	var at int64
	for i, index := range indices {
		at += index * strides[i]
	}
	return int(at)
}
