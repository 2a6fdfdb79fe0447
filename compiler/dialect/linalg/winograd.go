package linalg

import (
	"slices"
	"strconv"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Winograd's algorithm F(m, r) gives m results of a filter of r taps from a tile of m + r - 1 inputs.
// In two dimensions it is At ((G g Gᵀ) ⊙ (Bt d Btᵀ)) Atᵀ, for a filter g and a tile d. Each of the
// three operations applies one of the matrices to both sides; a dimension of size 1 is left alone.

// winograd is one variant of the algorithm. The matrices are row by row, and are scaled as MLIR's
// are, since the transformed tensors show that.
type winograd struct {
	m, r      int64
	g, bt, at []float64
}

var winogradVariants = &ir.Enum{
	Summary: "allowed 32-bit signless integer cases: 0, 1, 2",
	Cases:   []ir.EnumCase{{Name: "F_2_3"}, {Name: "F_4_3", Value: 1}, {Name: "F_2_5", Value: 2}},
	Width:   32,
}

var winograds = [...]winograd{{
	m: 2, r: 3,
	g:  []float64{-1, 0, 0, 0.5, -0.5, 0.5, 0.5, 0.5, 0.5, 0, 0, 1},
	bt: []float64{-1, 0, 1, 0, 0, -1, 1, 0, 0, 1, 1, 0, 0, -1, 0, 1},
	at: []float64{1, 1, 1, 0, 0, -1, 1, 1},
}, {
	m: 4, r: 3,
	g: []float64{
		1, 0, 0,
		-1. / 3, 1. / 3, -1. / 3,
		-1. / 3, -1. / 3, -1. / 3,
		1. / 12, -1. / 6, 1. / 3,
		1. / 12, 1. / 6, 1. / 3,
		0, 0, 1,
	},
	bt: []float64{
		0.25, 0, -0.3125, 0, 0.0625, 0,
		0, 0.25, -0.25, -0.0625, 0.0625, 0,
		0, -0.25, -0.25, 0.0625, 0.0625, 0,
		0, 0.25, -0.125, -0.25, 0.125, 0,
		0, -0.25, -0.125, 0.25, 0.125, 0,
		0, 0.25, 0, -0.3125, 0, 0.0625,
	},
	at: []float64{
		4, 8, 8, 4, 4, 0,
		0, -8, 8, -8, 8, 0,
		0, 8, 8, 16, 16, 0,
		0, -8, 8, -32, 32, 16,
	},
}, {
	m: 2, r: 5,
	g: []float64{
		1, 0, 0, 0, 0,
		1. / 6, -1. / 6, 1. / 6, -1. / 6, 1. / 6,
		-1. / 6, -1. / 6, -1. / 6, -1. / 6, -1. / 6,
		-4. / 15, 2. / 15, -1. / 15, 1. / 30, -1. / 60,
		1. / 60, 1. / 30, 1. / 15, 2. / 15, 4. / 15,
		0, 0, 0, 0, 1,
	},
	bt: []float64{
		0.125, 0.1875, -0.25, -0.1875, 0.125, 0,
		0, 0.125, 0.0625, -0.3125, 0.125, 0,
		0, -0.125, -0.3125, -0.0625, 0.125, 0,
		0, 0.25, -0.125, -0.25, 0.125, 0,
		0, -0.125, -0.25, 0.125, 0.25, 0,
		0, 0.125, 0.1875, -0.25, -0.1875, 0.125,
	},
	at: []float64{
		8, 16, 16, 32, 16, 0,
		0, -16, 16, -16, 32, 8,
	},
}}

func winogradOf(op *ir.Op) *winograd { return &winograds[op.Int("fmr")] }

func (w *winograd) tile() int64 { return w.m + w.r - 1 }

func winogradOps() []*ir.OpDef {
	return []*ir.OpDef{
		transformation("linalg.winograd_filter_transform", "filter", 4, 4, verifyFilterTransform, transformFilter),
		transformation("linalg.winograd_input_transform", "input", 4, 6, verifyInputTransform, transformInput),
		transformation("linalg.winograd_output_transform", "value", 6, 4, verifyOutputTransform, transformOutput),
	}
}

func tensorOfRank(rank int) *ir.Constraint {
	return &ir.Constraint{
		Summary: strconv.Itoa(rank) + "D tensor of any type values",
		Class:   ir.RankedTensorClass,
		Match:   func(t ir.Type) bool { return ir.IsTensor(t) && ir.Rank(t) == rank },
	}
}

func transformation(name, input string, from, to int, verify func(*ir.Op) error, build func(*ir.Builder, *winograd, *ir.Value, *ir.Value) *ir.Value) *ir.OpDef {
	return composed(&ir.OpDef{
		Name:     name,
		Operands: []ir.Slot{ir.One(input, tensorOfRank(from)), ir.One("output", tensorOfRank(to))},
		Results:  ir.Slots(tensorOfRank(to), "result"),
		Attrs:    []ir.AttrSlot{ir.Required("fmr", winogradVariants.Kind())},
		Rules:    []ir.TypeRule{sameElems("all of {" + input + ", output} have same element type")},
		Format: "attr-dict `fmr` `(` $fmr `)` `ins` `(` $" + input + " `:` type($" + input + ") `)` " +
			"`outs` `(` $output `:` type($output) `)` `->` type($result)",
		Verify: verify,
	}, func(b *ir.Builder, op *ir.Op, operands []*ir.Value) ([]*ir.Value, error) {
		if !ir.IsFloat(elemOf(operands[0])) {
			return nil, op.Errorf("has a meaning only on floats")
		}
		return []*ir.Value{build(b, winogradOf(op), operands[0], operands[1])}, nil
	})
}

func verifyOutputShape(op *ir.Op, want ...int64) error {
	if !ir.CompatibleDims(want, shapeOf(op.Operand(1))) {
		return op.Errorf("the output shape is not expected")
	}
	return nil
}

// The filter goes from (filters, height, width, channels) to (tile, tile, channels, filters).
func verifyFilterTransform(op *ir.Op) error {
	w, filter := winogradOf(op), shapeOf(op.Operand(0))
	var tiles [2]int64
	for i, side := range []string{"height", "width"} {
		switch filter[1+i] {
		case w.r:
			tiles[i] = w.tile()
		case 1:
			tiles[i] = 1
		default:
			return op.Errorf("expect filter %s either equals to r or 1", side)
		}
	}
	if tiles == [2]int64{1, 1} {
		return op.Errorf("expect either filter height or width equals to r")
	}
	return verifyOutputShape(op, tiles[0], tiles[1], filter[3], filter[0])
}

// The input goes from (images, height, width, channels) to (tile, tile, rows, columns, images, channels).
func verifyInputTransform(op *ir.Op) error {
	w, input, output := winogradOf(op), shapeOf(op.Operand(0)), shapeOf(op.Operand(1))
	var tiles, counts [2]int64
	for i := range tiles {
		switch size := input[1+i]; {
		case size == ir.Dynamic:
			tiles[i], counts[i] = w.tile(), ir.Dynamic
		case output[i] == 1:
			tiles[i], counts[i] = 1, size
		default:
			tiles[i], counts[i] = w.tile(), (size-(w.r-1))/w.m
		}
	}
	return verifyOutputShape(op, tiles[0], tiles[1], counts[0], counts[1], input[0], input[3])
}

// The products go from (tile, tile, rows, columns, images, filters) to (images, height, width, filters).
func verifyOutputTransform(op *ir.Op) error {
	w, value := winogradOf(op), shapeOf(op.Operand(0))
	var sizes [2]int64
	for i, side := range []string{"height", "width"} {
		switch tile, count := value[i], value[2+i]; {
		case tile == ir.Dynamic || count == ir.Dynamic:
			sizes[i] = ir.Dynamic
		case tile == 1:
			sizes[i] = count
		case tile == w.tile():
			sizes[i] = shaped.Mul(w.m, count)
		default:
			return op.Errorf("expect input %s equals to input tile size", side)
		}
	}
	return verifyOutputShape(op, value[4], sizes[0], sizes[1], value[5])
}

// sandwich builds init + left x rightᵀ, where left and right are the matrix, or 1 on a side whose
// tile has size 1. Counters 0 and 1 run over their rows, 2 and 3 over their columns, and the rest
// are free. Position gets how far apart the tiles are on each side, and indexes x and init.
func (w *winograd) sandwich(b *ir.Builder, matrix []float64, rows int64, tiles []int64, x, init *ir.Value, loops int,
	position func(steps [2]int64) (from, to []*affinemap.Expr)) *ir.Value {
	var inputs []*ir.Value
	var maps []*affinemap.Map
	var steps [2]int64
	for side, tile := range tiles[:2] {
		numbers, shape := matrix, []int64{rows, int64(len(matrix)) / rows}
		steps[side] = w.m
		if tile == 1 {
			numbers, shape, steps[side] = []float64{1}, []int64{1, 1}, 1
		}
		elems := make([]ir.Attr, len(numbers))
		for i, n := range numbers {
			elems[i] = ir.FloatOf(elemOf(x), n)
		}
		inputs = append(inputs, arith.NewConstant(b, ir.Must(ir.DenseOf(ir.Must(ir.Tensor(shape, elemOf(x), nil)), elems...))))
		maps = append(maps, affinemap.New(loops, 0, affinemap.Dim(side), affinemap.Dim(2+side)))
	}
	from, to := position(steps)
	maps = append(maps, affinemap.New(loops, 0, from...), affinemap.New(loops, 0, to...))
	return NewGeneric(b, maps, append(inputs, x), init, func(args []*ir.Value) *ir.Value {
		return b.New(arith.AddF, args[3], b.New(arith.MulF, b.New(arith.MulF, args[0], args[2]), args[1]))
	})
}

func zeroed(b *ir.Builder, init *ir.Value) *ir.Value {
	return New(b, Fill, []*ir.Value{arith.NewZero(b, elemOf(init))}, init)
}

func transformFilter(b *ir.Builder, w *winograd, filter, init *ir.Value) *ir.Value {
	d := affinemap.Dims(0, 6)
	channel, kind := d[4], d[5]
	return w.sandwich(b, w.g, w.tile(), shapeOf(filter)[1:], filter, zeroed(b, init), len(d), func([2]int64) (from, to []*affinemap.Expr) {
		return []*affinemap.Expr{kind, d[2], d[3], channel}, []*affinemap.Expr{d[0], d[1], channel, kind}
	})
}

// inImage returns the position in the images of a place in a tile, given the counters of the rows
// and columns of tiles, the images and the channels.
func inImage(place, counters []*affinemap.Expr, steps [2]int64) []*affinemap.Expr {
	return []*affinemap.Expr{
		counters[2], counters[0].MulConst(steps[0]).Add(place[0]), counters[1].MulConst(steps[1]).Add(place[1]), counters[3],
	}
}

func transformInput(b *ir.Builder, w *winograd, input, init *ir.Value) *ir.Value {
	d := affinemap.Dims(0, 8)
	return w.sandwich(b, w.bt, w.tile(), shapeOf(init), input, zeroed(b, init), len(d), func(steps [2]int64) (from, to []*affinemap.Expr) {
		return inImage(d[2:4], d[4:], steps), slices.Concat(d[:2], d[4:])
	})
}

// transformOutput adds to its init, as the convolution that it finishes does.
func transformOutput(b *ir.Builder, w *winograd, value, init *ir.Value) *ir.Value {
	d := affinemap.Dims(0, 8)
	return w.sandwich(b, w.at, w.m, shapeOf(value), value, init, len(d), func(steps [2]int64) (from, to []*affinemap.Expr) {
		return d[2:], inImage(d[:2], d[4:], steps)
	})
}
