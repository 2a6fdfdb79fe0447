package linalg

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/bufferization"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/dialect/math"
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// composite is the interface of an operation that is defined by nests. It builds the results from
// the given operands, after making all of its checks.
type composite func(b *ir.Builder, op *ir.Op, operands []*ir.Value) ([]*ir.Value, error)

// composed completes the definition of a composite operation, whose init is its second operand.
func composed(def *ir.OpDef, build composite) *ir.OpDef {
	def.Impls = []any{build, &shaped.DestinationStyle{Slot: def.Operands[1].Name}}
	def.Eval = fn.Expansion(build)
	if def.Traits&ir.NoEffects == 0 { // it computes, and does not just move elements
		def.Impls = append(def.Impls, &interp.Approximate{Accumulates: true})
	}
	return def
}

// IsComposite reports whether op is one of linalg's operations that are not one nest of loops.
func IsComposite(op *ir.Op) bool { return ir.As[composite](op) != nil }

// Decompose replaces a composite operation by generic ones on tensors.
func Decompose(op *ir.Op) error {
	results, err := ir.As[composite](op)(ir.Before(op), op, op.Operands())
	if err != nil {
		return err
	}
	op.ReplaceUses(results...)
	op.Erase()
	return nil
}

func sameElems(summary string) ir.TypeRule {
	return ir.Holds(summary, func(op *ir.Op) bool {
		return ir.ElemOrSelf(op.Operand(0).Type()) == ir.ElemOrSelf(op.Operand(1).Type())
	})
}

// Softmax turns the elements along one dimension into probabilities.
var Softmax = &ir.OpDef{Name: "linalg.softmax", Lazy: func(name string) *ir.OpDef {
	return composed(&ir.OpDef{
		Name:     name,
		Operands: ir.Slots(ir.AnyShaped, "input", "output"),
		Results:  []ir.Slot{ir.Many("result", ir.AnyRankedTensor)},
		Attrs:    []ir.AttrSlot{ir.Required("dimension", ir.I64Kind)},
		Rules:    []ir.TypeRule{sameElems("input and output have same element type")},
		Format: "attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)` " +
			"`outs` `(` $output `:` type($output) `)` (`->` type($result)^)?",
		Effects: softmaxEffects,
		Verify:  verifySoftmax,
	}, decomposeSoftmax)
}}

func softmaxEffects(op *ir.Op) (all []ir.Effect) {
	for i, kind := range []ir.EffectKind{ir.Read, ir.Write} {
		if ir.IsMemRef(op.Operand(i).Type()) {
			all = append(all, ir.Effect{Kind: kind, On: op.Operand(i)})
		}
	}
	return all
}

func verifySoftmax(op *ir.Op) error {
	input, output := op.Operand(0).Type(), op.Operand(1).Type()
	if ir.Rank(input) < 0 || ir.Rank(output) < 0 || !ir.CompatibleDims(ir.ShapeOf(input), ir.ShapeOf(output)) {
		return op.Errorf("incompatible output shape")
	}
	if dim := op.Int("dimension"); dim < 0 || dim >= int64(ir.Rank(input)) {
		return op.Errorf("incorrect dimension specified")
	}
	return nil
}

// decomposeSoftmax builds exp(x - max(x)) / sum(exp(x - max(x))). The maximum keeps exp from overflowing.
func decomposeSoftmax(b *ir.Builder, op *ir.Op, operands []*ir.Value) ([]*ir.Value, error) {
	input, output, elem := operands[0], operands[1], elemOf(operands[0])
	if !ir.IsFloat(elem) {
		return nil, op.Errorf("has a meaning only on tensors and memrefs of floats")
	}
	if ir.IsMemRef(input.Type()) {
		input = bufferization.NewToTensor(b, input)
	}
	sizes, dim := tensor.Sizes(b, input), int(op.Int("dimension"))
	init := output
	if ir.IsMemRef(output.Type()) {
		init = tensor.NewEmpty(b, sizes, elem)
	}
	all, others := affinemap.Identity(len(sizes)), Projection(len(sizes), Others(len(sizes), []int64{int64(dim)}))
	reduce := func(x *ir.Value, combine *ir.OpDef, identity ir.TypedAttr) *ir.Value {
		empty := tensor.NewEmpty(b, slices.Delete(slices.Clone(sizes), dim, dim+1), elem)
		start := New(b, Fill, []*ir.Value{arith.NewConstant(b, identity)}, empty)
		return NewGeneric(b, []*affinemap.Map{all, others}, []*ir.Value{x}, start, func(args []*ir.Value) *ir.Value {
			return b.New(combine, args...)
		})
	}
	maps := []*affinemap.Map{all, others, all}
	largest := reduce(input, arith.MaxNumF, arith.RMWMaxNumF.Identity(elem))
	powers := NewGeneric(b, maps, []*ir.Value{input, largest}, init, func(args []*ir.Value) *ir.Value {
		return b.New(math.Exp, b.New(arith.SubF, args[0], args[1]))
	})
	total := reduce(powers, arith.AddF, arith.Zero(elem))
	result := NewGeneric(b, maps[1:], []*ir.Value{total}, powers, func(args []*ir.Value) *ir.Value {
		return b.New(arith.DivF, args[1], args[0])
	})
	if ir.IsMemRef(output.Type()) {
		bufferization.NewStore(b, result, output)
		return nil, nil
	}
	return []*ir.Value{result}, nil
}
