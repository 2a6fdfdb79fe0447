package tolinalg

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/linalg"
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// Elementwise is --convert-elementwise-to-linalg.
var Elementwise = &pass.Def{
	Name:    "convert-elementwise-to-linalg",
	Title:   "ConvertElementwiseToLinalgPass",
	Summary: "Turn each elementwise operation on ranked tensors into a linalg.generic",
	Run: func(_ *pass.Run, root *ir.Op) error {
		root.Walk(func(op *ir.Op) {
			if mapsOverTensors(op) {
				elementwiseToGeneric(op)
			}
		})
		return nil
	},
}

func isRanked(t ir.Type) bool { return ir.Is[*ir.TensorType](t) }

// mapsOverTensors reports whether op applies a scalar operation to each element of ranked tensors.
// A select with one condition for all picks a whole tensor instead.
func mapsOverTensors(op *ir.Op) bool {
	if !op.Has(ir.Elementwise) || op.NumResults() == 0 || !isRanked(op.Result(0).Type()) || len(op.Regions()) > 0 {
		return false
	}
	isUnranked := func(t ir.Type) bool { return ir.IsTensor(t) && !isRanked(t) }
	types := op.OperandTypes()
	return slices.ContainsFunc(types, isRanked) && !slices.ContainsFunc(slices.Concat(types, op.ResultTypes()), isUnranked) &&
		(!op.Is(arith.Select) || isRanked(types[0]))
}

func elementwiseToGeneric(op *ir.Op) {
	b, operands := ir.Before(op), op.Operands()
	inputs := slices.DeleteFunc(op.Operands(), func(v *ir.Value) bool { return !isRanked(v.Type()) })
	sizes := tensor.Sizes(b, inputs[0])
	var inits []*ir.Value
	var elems []ir.Type
	for _, t := range op.ResultTypes() {
		inits, elems = append(inits, emptyOf(b, t, sizes)), append(elems, ir.ElemOrSelf(t))
	}
	maps := slices.Repeat([]*affinemap.Map{affinemap.Identity(len(sizes))}, len(inputs)+len(inits))
	op.ReplaceUses(linalg.NewGenerics(b, maps, inputs, inits, func(args []*ir.Value) []*ir.Value {
		for i, v := range operands {
			if isRanked(v.Type()) {
				operands[i], args = args[0], args[1:]
			}
		}
		return b.Create(op.Def, ir.Spec{Operands: operands, Types: elems, Attrs: op.Attrs()}).Results()
	})...)
	op.Erase()
}

// emptyOf builds a tensor.empty of type t, given all of its sizes.
func emptyOf(b *ir.Builder, t ir.Type, sizes []ir.Mixed) *ir.Value {
	var dynamic []*ir.Value
	for i, size := range ir.ShapeOf(t) {
		if size == ir.Dynamic {
			dynamic = append(dynamic, arith.AsIndex(b, sizes[i]))
		}
	}
	return b.NewAs(tensor.Empty, t, dynamic...)
}

// Tensor is --convert-tensor-to-linalg.
var Tensor = &pass.Def{
	Name:    "convert-tensor-to-linalg",
	Title:   "ConvertTensorToLinalgPass",
	Summary: "Turn each tensor.pad into a filled tensor with the source inserted",
	Run: func(_ *pass.Run, root *ir.Op) error {
		root.Walk(func(op *ir.Op) {
			if op.Is(tensor.Pad) {
				padToFill(op)
			}
		})
		return nil
	},
}

// padToFill leaves a body that is undefined where the source goes, or that has effects: filling
// would run it there.
func padToFill(op *ir.Op) {
	if !analysis.IsPure(op) {
		return
	}
	b, source := ir.Before(op), op.Operand(0)
	filled := emptyOf(b, op.Type(), shaped.ReifySizes(b, op.Result(0)))
	if value := tensor.PaddingValue(op); value != nil {
		if value.Block() == op.Body() {
			value = b.Clone(value.Op(), nil).Result(0)
		}
		filled = linalg.New(b, linalg.Fill, []*ir.Value{value}, filled)
	} else {
		empty := filled.Op()
		filled = b.Create(tensor.Generate, ir.Spec{Operands: empty.Operands(), Types: op.ResultTypes(), Regions: op.Regions()}).Result(0)
		empty.Erase()
	}
	sizes := tensor.Sizes(b, source)
	for i, size := range ir.ShapeOf(source.Type()) {
		if size == ir.Dynamic {
			sizes[i] = arith.AsIndex(b, sizes[i]).Mixed()
		}
	}
	place := shaped.Slice{Offsets: shaped.List(op, "low", "static_low"), Sizes: sizes, Strides: shaped.Repeat(1, len(sizes))}
	op.ReplaceUses(tensor.NewInsertSlice(b, source, filled, place))
	op.Erase()
}
