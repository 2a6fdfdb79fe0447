package fromtosa

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/tosa"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// picked builds a result whose elements are those of the first operand, at the indices that where
// makes of their own.
func (l *lowering) picked(sizes []ir.Mixed, where func(indices []*ir.Value)) *ir.Value {
	return l.each(sizes, elemOf(l.in[0]), nil, func([]*ir.Value) *ir.Value {
		indices := l.counters(len(sizes))
		where(indices)
		return l.New(tensor.Extract, append([]*ir.Value{l.in[0]}, indices...)...)
	})
}

func lowerReverse(l *lowering) *ir.Value {
	axis, sizes := l.op.Int("axis"), l.sizes(l.in[0])
	last := l.value(l.sum(sizes[axis], known(-1)))
	return l.picked(sizes, func(indices []*ir.Value) { indices[axis] = l.subtract(last, indices[axis]) })
}

func lowerTile(l *lowering) *ir.Value {
	in, multiples := l.sizes(l.in[0]), l.shapeOperand(1)
	sizes := l.resultSizes(func(dim int) ir.Mixed { return l.product(in[dim], multiples[dim]) })
	return l.picked(sizes, func(indices []*ir.Value) {
		for dim, multiple := range multiples {
			if !shaped.Is(multiple, 1) {
				indices[dim] = l.New(arith.RemUI, indices[dim], l.value(in[dim]))
			}
		}
	})
}

// rowIndex reads the index of a gather or a scatter for a batch and a position.
func (l *lowering) rowIndex(batch, position *ir.Value) *ir.Value {
	return l.NewAs(arith.IndexCast, ir.Index, l.element(l.in[1], batch, position))
}

func lowerGather(l *lowering) *ir.Value {
	sizes := l.resultSizes(func(dim int) ir.Mixed {
		if dim == 1 {
			return l.sizes(l.in[1])[1]
		}
		return l.sizes(l.in[0])[dim]
	})
	return l.picked(sizes, func(indices []*ir.Value) { indices[1] = l.rowIndex(indices[0], indices[1]) })
}

// sample is where a result of a resize lies between two inputs, along one dimension.
type sample struct {
	inputs    [2]*ir.Value
	rest      *ir.Value // the distance from the first, in units of 1/numerator
	numerator *ir.Value
}

func lowerResize(l *lowering) *ir.Value {
	in, scales, offsets, borders := l.sizes(l.in[0]), l.shapeOperand(1), l.shapeOperand(2), l.shapeOperand(3)
	sizes := l.resultSizes(func(dim int) ir.Mixed {
		if dim == 0 || dim == 3 {
			return in[dim]
		}
		i := dim - 1
		return l.steps(l.calculate(arith.SubI, l.sum(l.spread(in[dim], scales[2*i]), borders[i]), offsets[i]), scales[2*i+1])
	})
	sampleAlong := func(i int) sample {
		numerator, zero := l.value(scales[2*i]), l.index(0)
		at := l.value(l.sum(l.product(l.counter(1+i).Mixed(), scales[2*i+1]), offsets[i]))
		rest := l.New(arith.RemSI, l.add(l.New(arith.RemSI, at, numerator), numerator), numerator)
		whole, last := l.New(arith.DivSI, l.subtract(at, rest), numerator), l.value(l.sum(in[1+i], known(-1)))
		within := func(index *ir.Value) *ir.Value { return l.New(arith.MinSI, l.New(arith.MaxSI, index, zero), last) }
		return sample{[2]*ir.Value{within(whole), within(l.add(whole, l.index(1)))}, rest, numerator}
	}
	return l.giveEach(sizes, nil, func([]*ir.Value) *ir.Value {
		batch, y, x, channel := l.counter(0), sampleAlong(0), sampleAlong(1), l.counter(3)
		read := func(row, column *ir.Value) *ir.Value {
			return l.convert(l.element(l.in[0], batch, row, column, channel), l.elem(0), l.resultElem())
		}
		if !tosa.IsBilinear(l.op) {
			return read(l.nearest(y), l.nearest(x))
		}
		rowWeights, columnWeights := l.weights(y), l.weights(x)
		var total *ir.Value
		for corner := range 4 {
			term := l.multiply(l.multiply(read(y.inputs[corner/2], x.inputs[corner%2]), rowWeights[corner/2]), columnWeights[corner%2])
			if corner > 0 {
				term = l.add(total, term)
			}
			total = term
		}
		return total
	})
}

func (l *lowering) nearest(s sample) *ir.Value {
	return l.New(arith.Select, l.compare(num.SGE, l.add(s.rest, s.rest), s.numerator), s.inputs[1], s.inputs[0])
}

// weights returns how much each of two inputs counts. As floats they add up to 1.
func (l *lowering) weights(s sample) [2]*ir.Value {
	t := l.resultElem()
	number := func(index *ir.Value) *ir.Value { return l.convert(l.NewAs(arith.IndexCast, ir.I64, index), ir.I64, t) }
	whole, second := number(s.numerator), number(s.rest)
	if ir.IsFloat(t) {
		whole, second = l.number(t, 1), l.New(arith.DivF, second, whole)
	}
	return [2]*ir.Value{l.subtract(whole, second), second}
}
