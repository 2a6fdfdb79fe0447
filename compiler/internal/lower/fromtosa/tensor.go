package fromtosa

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/linalg"
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/tosa"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// tensorRules are those of --tosa-to-tensor.
func tensorRules(name string) rule {
	switch name {
	case "tosa.concat":
		return rule{build: lowerConcat}
	case "tosa.pad":
		return rule{build: lowerPad}
	case "tosa.reshape":
		return rule{build: lowerReshape}
	case "tosa.slice":
		return rule{build: lowerSlice}
	}
	return rule{}
}

// constantRules are those of --tosa-to-arith.
func constantRules(name string) rule {
	if name == "tosa.const" {
		return rule{replace: func(l *lowering) []*ir.Value {
			return []*ir.Value{l.castTo(l.elements(l.op.Attr("values").(ir.ElementsAttr), elemOf(l.op.Result(0))), l.op.Type())}
		}}
	}
	return rule{}
}

// elements builds a constant tensor with elements of a type. An arith.constant can only hold signless integers.
func (l *lowering) elements(values ir.ElementsAttr, elem ir.Type) *ir.Value {
	plain := tosa.SignlessValues(values)
	if plain == nil {
		return l.refuse("its values cannot be read as signless numbers")
	}
	return l.retyped(arith.NewConstant(l.Builder, plain), ir.Must(values.ShapedType().WithElem(elem)))
}

func tensorOf(sizes []ir.Mixed, elem ir.Type) *ir.TensorType {
	return ir.Must(ir.Tensor(shaped.Static(sizes), elem, nil))
}

// keepsElements reports whether some operands have the element type of the result.
func (l *lowering) keepsElements(operands ...*ir.Value) bool {
	for _, v := range operands {
		if want := elemOf(l.op.Result(0)); elemOf(v) != want {
			l.refuse("it is not defined from '%v' to '%v'", elemOf(v), want)
		}
	}
	return l.refused == ""
}

func lowerConcat(l *lowering) *ir.Value {
	if !l.keepsElements(l.in...) {
		return nil
	}
	return l.Create(tensor.Concat, ir.Spec{
		Operands: l.in,
		Types:    []ir.Type{ir.Must(ir.Tensor(l.shape, elemOf(l.in[0]), nil))},
		Attrs:    []ir.NamedAttr{ir.Named("dim", ir.IntOf(ir.I64, l.op.Int("axis")))},
	}).Result(0)
}

func lowerPad(l *lowering) *ir.Value {
	amounts := l.shapeOperand(1)
	if len(amounts) != 2*ir.Rank(l.in[0].Type()) {
		return l.refuse("it has %d amounts of padding for %d dimensions", len(amounts), ir.Rank(l.in[0].Type()))
	}
	if !l.keepsElements(l.in[0], l.in[2]) {
		return nil
	}
	var padding tensor.Padding
	for i := 0; i < len(amounts); i += 2 {
		padding.Low, padding.High = append(padding.Low, amounts[i]), append(padding.High, amounts[i+1])
	}
	return tensor.NewPad(l.Builder, nil, l.in[0], padding, l.onlyElement(l.in[2]))
}

func lowerSlice(l *lowering) *ir.Value {
	starts, given := l.shapeOperand(1), l.shapeOperand(2)
	if rank := ir.Rank(l.in[0].Type()); len(starts) != rank || len(given) != rank {
		return l.refuse("it has %d starts and %d sizes for %d dimensions", len(starts), len(given), rank)
	}
	in := l.sizes(l.in[0])
	sizes := l.resultSizes(func(dim int) ir.Mixed {
		return l.orInferred(given[dim], func() ir.Mixed { return l.calculate(arith.SubI, in[dim], starts[dim]) })
	})
	return tensor.NewExtractSlice(l.Builder, l.in[0], shaped.Slice{Offsets: starts, Sizes: sizes, Strides: shaped.Repeat(1, len(sizes))}, nil)
}

// Unless one collapse or one expansion of static sizes will do, a reshape collapses all dimensions into one, and expands that.
func lowerReshape(l *lowering) *ir.Value {
	in, given := l.in[0], l.shapeOperand(1)
	if ir.HasStaticShape(in.Type()) && slices.Equal(shapeOf(in), l.shape) {
		return in
	}
	sizes := l.resultSizes(func(dim int) ir.Mixed {
		return l.orInferred(given[dim], func() ir.Mixed {
			others := l.product(slices.Delete(slices.Clone(given), dim, dim+1)...)
			return l.calculate(arith.DivSI, l.product(l.sizes(in)...), others)
		})
	})
	if from := shapeOf(in); ir.NumDynamic(from) == 0 && ir.NumDynamic(l.shape) == 0 {
		if groups, ok := shaped.InferGroups(from, l.shape); ok && len(from) > len(l.shape) {
			return tensor.NewCollapse(l.Builder, in, groups)
		}
		if groups, ok := shaped.InferGroups(l.shape, from); ok && len(from) < len(l.shape) {
			return tensor.NewExpand(l.Builder, in, groups, sizes)
		}
	}
	oneGroup := func(rank int) shaped.Groups { return shaped.Groups{linalg.Others(rank, nil)} }
	flat := in
	if rank := len(shapeOf(in)); rank == 0 {
		flat = tensor.NewExpand(l.Builder, in, nil, shaped.Indexes(1))
	} else if rank > 1 {
		flat = tensor.NewCollapse(l.Builder, in, oneGroup(rank))
	}
	flat = l.castTo(flat, ir.Must(ir.Tensor([]int64{shaped.Product(shaped.Static(sizes))}, elemOf(in), nil)))
	switch {
	case flat == nil || len(sizes) == 1:
		return flat
	case len(sizes) == 0:
		return tensor.NewCollapse(l.Builder, flat, nil)
	}
	return tensor.NewExpand(l.Builder, flat, oneGroup(len(sizes)), sizes)
}
