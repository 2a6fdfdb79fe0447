package tensor

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// Concat joins tensors along one dimension.
var Concat = &ir.OpDef{
	Name:      "tensor.concat",
	Operands:  []ir.Slot{ir.Many("inputs", ir.AnyRankedTensor)},
	Results:   rankedResult,
	Attrs:     []ir.AttrSlot{ir.Required("dim", ir.I64Kind)},
	Traits:    ir.Pure,
	Format:    "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)",
	NameValue: ir.NameAll("concat"),
	Verify:    verifyConcat,
	Impls:     []any{reifyBy(concatSize)},
	Eval:      interp.Do(runConcat),
}

// newConcat builds a Concat.
func newConcat(b *ir.Builder, dim int, inputs ...*ir.Value) *ir.Value {
	shape, _ := concatShape(shapesOf(inputs), dim)
	return b.Create(Concat, ir.Spec{
		Operands: inputs,
		Types:    []ir.Type{unencoded(inputs[0].Type(), shape)},
		Attrs:    []ir.NamedAttr{ir.Named("dim", ir.IntOf(ir.I64, int64(dim)))},
	}).Result(0)
}

func shapesOf(values []*ir.Value) [][]int64 {
	shapes := make([][]int64, len(values))
	for i, v := range values {
		shapes[i] = shapeOf(v)
	}
	return shapes
}

// concatShape returns all that is known of some shapes joined along a dimension, and another
// dimension along which they disagree, or -1.
func concatShape(inputs [][]int64, dim int) (shape []int64, mismatch int) {
	shape = slices.Clone(inputs[0])
	for i := range shape {
		for _, input := range inputs[1:] {
			switch {
			case i == dim:
				shape[i] = shaped.Add(shape[i], input[i])
			case shape[i] == ir.Dynamic:
				shape[i] = input[i]
			case input[i] != ir.Dynamic && input[i] != shape[i]:
				return nil, i
			}
		}
	}
	return shape, -1
}

// inferredShape returns what the inputs of a Concat say of its shape.
func inferredShape(op *ir.Op) []int64 {
	shape, _ := concatShape(shapesOf(op.Operands()), int(op.Int("dim")))
	return shape
}

func verifyConcat(op *ir.Op) error {
	t, inputs, dim := typeOf(op.Result(0)), op.OperandTypes(), op.Int("dim")
	switch {
	case len(inputs) == 0:
		return op.Errorf("requires at least one input")
	case slices.ContainsFunc(inputs, func(input ir.Type) bool { return ir.Rank(input) != t.Rank() }):
		return op.Errorf("rank of concatenated inputs must match result rank")
	case slices.ContainsFunc(inputs, func(input ir.Type) bool { return ir.ElemOrSelf(input) != t.Elem() }):
		return op.Errorf("inputs and result element type must match")
	case dim >= int64(t.Rank()):
		return op.Errorf("concatenation dim must be less than the tensor rank")
	case dim < 0:
		return op.Errorf("concatenation dim must be non-negative")
	}
	shape, mismatch := concatShape(shapesOf(op.Operands()), int(dim))
	if mismatch >= 0 {
		return op.Errorf("static concatenation size mismatch along non-concatenated dimension %d", mismatch)
	}
	if !ir.CompatibleDims(shape, t.Shape()) {
		return op.Errorf("result type '%v'does not match inferred shape '%v' static sizes", t, unencoded(t, shape))
	}
	return nil
}

func concatSize(b *ir.Builder, op *ir.Op, dim int) ir.Mixed {
	if size := inferredShape(op)[dim]; size != ir.Dynamic {
		return arith.NewIndex(b, size).Mixed()
	}
	if int64(dim) != op.Int("dim") {
		return sizeAlong(b, op.Operand(0), dim)
	}
	sizes := make([]ir.Mixed, op.NumOperands())
	for i := range sizes {
		sizes[i] = sizeAlong(b, op.Operand(i), dim)
	}
	return sum(b, sizes...)
}

func runConcat(x interp.Step) {
	inputs, shapes := make([]*interp.Array, x.Op.NumOperands()), make([][]int64, x.Op.NumOperands())
	for i := range inputs {
		inputs[i] = x.Array(i)
		shapes[i] = inputs[i].Shape
	}
	dim := int(x.Op.Int("dim"))
	shape, mismatch := concatShape(shapes, dim)
	if mismatch >= 0 {
		x.Undefined("tensors of shapes %v are concatenated, but differ along dimension %d", shapes, mismatch)
	}
	result := x.NewResult(0, shape)
	for row, at := 0, 0; at < result.Len(); row++ {
		for _, input := range inputs {
			length := int(shaped.Product(input.Shape[dim:]))
			result.CopyFrom(at, input, row*length, length)
			at += length
		}
	}
	give(x, result)
}

func foldConcat(op *ir.Op, _ []ir.Attr) ir.Mixed {
	if op.NumOperands() == 1 && op.Operand(0).Type() == op.Type() {
		return op.Operand(0).Mixed()
	}
	return ir.Mixed{}
}

// concat(t) => cast(t)
func concatOfOne(op *ir.Op, r *rewrite.Rewriter) bool {
	return op.NumOperands() == 1 && replaceByCast(op, r, op.Operand(0))
}

// Each input is cast to have the sizes that the others show.
func refineConcatInputs(op *ir.Op, r *rewrite.Rewriter) (changed bool) {
	shape, dim := inferredShape(op), op.Int("dim")
	for i, input := range op.Operands() {
		shape[dim] = shapeOf(input)[dim]
		if t := unencoded(input.Type(), shape); t != typeOf(input) {
			r.SetOperand(op, i, r.NewAs(Cast, t, input))
			changed = true
		}
	}
	return changed
}

// concat(inputs) => cast(concat(inputs) with the sizes that they show)
func refineConcatResult(op *ir.Op, r *rewrite.Rewriter) bool {
	return !shaped.Refines(op.Type(), unencoded(op.Type(), inferredShape(op))) &&
		replaceByCast(op, r, newConcat(r.Builder, int(op.Int("dim")), op.Operands()...))
}
