package fromtosa

import (
	gomath "math"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/linalg"
	"github.com/mlirtest/mlirtest/compiler/dialect/math"
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/tosa"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// extreme builds the number of the first operand's type that leaves any other as it is in a maximum,
// or else in a minimum.
func (l *lowering) extreme(forMaximum bool) *ir.Value {
	t := l.elem(0)
	if !ir.IsFloat(t) {
		low, high := limits(ir.BitWidth(t), tosa.IsUnsigned(t))
		if forMaximum {
			high = low
		}
		return l.constant(ir.Scalar(signless(t), high))
	}
	format := ir.FloatFormat(t)
	start := format.Largest(forMaximum)
	if tosa.IgnoresNaN(l.op) && format.HasNaN() {
		start = format.NaN(false)
	} else if format.HasInf() {
		start = format.Inf(forMaximum)
	}
	return l.constant(ir.NewFloat(start))
}

// reduced combines the first operand's elements along the axis, and drops that dimension.
func (l *lowering) reduced(combine *ir.OpDef, start *ir.Value) *ir.Value {
	axis := int(l.op.Int("axis"))
	in := l.converted(l.in[0], signless(l.elem(0)), nil)
	sizes := slices.Delete(l.sizes(in), axis, axis+1)
	return l.sized(linalg.NewReduce(l.Builder, combine, in, l.filled(sizes, start), []int64{int64(axis)}), sizes)
}

func lowerReduction(l *lowering) *ir.Value {
	t := signless(l.elem(0))
	var result *ir.Value
	switch l.op.Name() {
	case "tosa.reduce_all":
		result = l.reduced(arith.AndI, l.integer(t, -1))
	case "tosa.reduce_any":
		result = l.reduced(arith.OrI, l.zero(t))
	case "tosa.reduce_sum":
		result = l.reduced(byKind(t, arith.AddF, arith.AddI, arith.AddI), l.zero(t))
	case "tosa.reduce_product":
		result = l.reduced(byKind(t, arith.MulF, arith.MulI, arith.MulI), l.number(t, 1))
	case "tosa.reduce_max":
		result = l.reduced(l.maximum(), l.extreme(true))
	default:
		result = l.reduced(l.minimum(), l.extreme(false))
	}
	result = l.converted(result, elemOf(l.in[0]), nil)

	// The axis comes back as a dimension of size 1, in a group with a neighbour.
	axis, sizes := l.op.Int("axis"), l.sizes(result)
	groups := make(shaped.Groups, len(sizes))
	for dim := range int64(len(sizes) + 1) {
		group := dim
		if dim > axis || dim == int64(len(sizes)) {
			group--
		}
		if group >= 0 {
			groups[group] = append(groups[group], dim)
		}
	}
	return tensor.NewExpand(l.Builder, result, groups, slices.Insert(sizes, int(axis), known(1)))
}

// number builds a whole number as an integer or a float.
func (l *lowering) number(t ir.Type, n int64) *ir.Value {
	if ir.IsFloat(t) {
		return l.float(t, float64(n))
	}
	return l.integer(t, n)
}

// The result is the least index at which the greatest element stands.
func lowerArgMax(l *lowering) *ir.Value {
	axis, rank, t := l.op.Int("axis"), ir.Rank(l.in[0].Type()), signless(l.resultElem())
	greatest := l.reduced(l.maximum(), l.extreme(true))
	others := linalg.Projection(rank, linalg.Others(rank, []int64{axis}))
	none := l.integer(t, -1)
	first := l.generic([]*affinemap.Map{affinemap.Identity(rank), others, others}, []*ir.Value{l.in[0], greatest}, l.filled(l.sizes(greatest), none),
		func(x []*ir.Value) *ir.Value {
			matches := comparing(num.FOEQ, num.EQ, num.EQ)(l, x)
			if ir.IsFloat(x[0].Type()) {
				isNaN := func(v *ir.Value) *ir.Value { return arith.NewCmpF(l.Builder, num.FUNO, v, v) }
				matches = l.New(arith.OrI, matches, l.New(arith.AndI, isNaN(x[0]), isNaN(x[1])))
			}
			here := l.NewAs(arith.IndexCast, t, l.counter(int(axis)))
			return l.New(arith.Select, l.New(arith.AndI, matches, l.compare(num.EQ, x[2], none)), here, x[2])
		})
	return l.converted(first, elemOf(l.op.Result(0)), nil)
}

// Each result is a sum over a whole image. The loops are the batch, the result's row and column, and
// the input's.
func lowerFourier(l *lowering) []*ir.Value {
	if !l.prepare(floats) {
		return nil
	}
	t, in := l.elem(0), l.sizes(l.in[0])
	sizes := l.resultSizes(func(dim int) ir.Mixed {
		if dim == 2 && len(l.in) == 1 {
			return l.steps(in[dim], known(2))
		}
		return in[dim]
	})
	turn := 2 * gomath.Pi
	if len(l.in) == 2 && l.op.Flag("inverse") {
		turn = -turn
	}
	toFloat := func(index *ir.Value) *ir.Value { return l.convert(l.NewAs(arith.IndexCast, ir.I64, index), ir.I64, t) }
	fraction := func(dim int) *ir.Value {
		size := l.value(in[dim])
		return l.New(arith.DivF, toFloat(l.New(arith.RemUI, l.multiply(l.counter(dim), l.counter(dim+2)), size)), toFloat(size))
	}
	maps := append(slices.Repeat([]*affinemap.Map{linalg.Projection(5, []int64{0, 3, 4})}, len(l.in)), linalg.Projection(5, []int64{0, 1, 2}))
	results := make([]*ir.Value, 2)
	for part := range results {
		sums := l.generic(maps, l.in, l.zeros(sizes, t), func(x []*ir.Value) *ir.Value {
			angle := l.multiply(l.float(t, turn), l.add(fraction(1), fraction(2)))
			ofReal, ofImaginary := math.Cos, math.Sin
			if part == 1 {
				ofReal, ofImaginary = math.Sin, math.Cos
			}
			term := l.multiply(x[0], l.New(ofReal, angle))
			if part == 1 {
				term = l.New(arith.NegF, term)
			}
			if len(l.in) == 2 {
				term = l.add(term, l.multiply(x[1], l.New(ofImaginary, angle)))
			}
			return l.add(x[len(l.in)], term)
		})
		results[part] = l.castTo(sums, l.op.Result(part).Type())
	}
	return results
}
