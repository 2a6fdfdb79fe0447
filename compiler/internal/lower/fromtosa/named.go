package fromtosa

import (
	"encoding/binary"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/linalg"
	"github.com/mlirtest/mlirtest/compiler/dialect/math"
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/tosa"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// namedRules are those of --tosa-to-linalg-named.
func namedRules(name string) rule {
	switch name {
	case "tosa.conv2d", "tosa.conv3d", "tosa.depthwise_conv2d", "tosa.transpose_conv2d":
		return rule{elems: numbers, build: lowerConvolution}
	case "tosa.matmul":
		return rule{elems: numbers, build: lowerMatmul}
	case "tosa.max_pool2d":
		return rule{elems: numbers, build: lowerMaxPool}
	case "tosa.avg_pool2d":
		return rule{elems: numbers, build: lowerAveragePool}
	case "tosa.transpose":
		return rule{build: func(l *lowering) *ir.Value { return l.transposed(l.in[0], l.op.Ints("perms")) }}
	}
	return rule{}
}

func (l *lowering) transposed(v *ir.Value, permutation []int64) *ir.Value {
	sizes := linalg.Permuted(l.sizes(v), permutation)
	return l.sized(linalg.NewTranspose(l.Builder, v, l.empty(sizes, elemOf(v)), permutation), sizes)
}

// accumulable returns an operand as numbers of the accumulator's type, less its zero point.
func (l *lowering) accumulable(operand, zeroPoint int, total ir.Type) *ir.Value {
	if !ir.IsInt(total) {
		return l.converted(l.in[operand], total, nil)
	}
	return l.converted(l.in[operand], total, l.zeroPoint(zeroPoint, total))
}

// accumulates reports whether all of some operands are integers, or all floats, as a type of sum is.
func (l *lowering) accumulates(total ir.Type, operands ...int) bool {
	for _, i := range operands {
		if t := l.elem(i); !ir.IsIntOrFloat(t) || ir.IsFloat(t) != ir.IsFloat(total) {
			l.refuse("it cannot sum '%v' as '%v'", t, total)
		}
	}
	return l.refused == ""
}

func lowerMatmul(l *lowering) *ir.Value {
	total := signless(tosa.MatmulAccumulator(l.resultElem()))
	if !l.accumulates(total, 0, 1) {
		return nil
	}
	a, b := l.accumulable(0, 2, total), l.accumulable(1, 3, total)
	sizes := l.resultSizes(func(dim int) ir.Mixed {
		if dim == 2 {
			return l.sizes(b)[2]
		}
		return l.sizes(a)[dim]
	})
	sums := linalg.New(l.Builder, linalg.BatchMatmul, []*ir.Value{a, b}, l.zeros(sizes, total))
	return l.converted(l.sized(sums, sizes), elemOf(l.op.Result(0)), nil)
}

// padded adds a value around each image of a batch. Pad has the amounts before and after each dimension.
func (l *lowering) padded(images *ir.Value, pad []int64, value *ir.Value) *ir.Value {
	if slices.Max(pad) == 0 {
		return images
	}
	padding := tensor.Padding{Low: shaped.Repeat(0, len(pad)/2+2), High: shaped.Repeat(0, len(pad)/2+2)}
	for i := range len(pad) / 2 {
		padding.Low[1+i], padding.High[1+i] = known(pad[2*i]), known(pad[2*i+1])
	}
	return tensor.NewPad(l.Builder, nil, images, padding, value)
}

// windowed builds one of linalg's convolutions or poolings.
func (l *lowering) windowed(name string, images, kernel, init *ir.Value, strides, dilations []int64) *ir.Value {
	dense := func(values []int64) ir.Attr {
		var data []byte
		for _, n := range values {
			data = binary.LittleEndian.AppendUint64(data, uint64(n))
		}
		return ir.Must(ir.Dense(ir.Must(ir.Tensor([]int64{int64(len(values))}, ir.I64, nil)), string(data)))
	}
	result := linalg.New(l.Builder, linalg.Named(name), []*ir.Value{images, kernel}, init,
		ir.Named("strides", dense(strides)), ir.Named("dilations", dense(dilations)))
	return l.sized(result, l.knownSizes[init])
}

// windowSizes returns the sizes of the result of a window that slides over the first operand.
func (l *lowering) windowSizes(kernel []ir.Mixed, channels func() ir.Mixed, dilations []int64) []ir.Mixed {
	pad, strides := l.op.Ints("pad"), l.op.Ints("stride")
	return l.resultSizes(func(dim int) ir.Mixed {
		i := dim - 1
		in := l.sizes(l.in[0])
		switch dim {
		case 0:
			return in[0]
		case len(in) - 1:
			return channels()
		default:
			return l.steps(l.sum(in[dim], known(pad[2*i]+pad[2*i+1]-1), l.spread(kernel[i], known(-dilations[i]))), known(strides[i]))
		}
	})
}

// The sums start from zero and the bias comes last, as the specification rounds them.
func lowerConvolution(l *lowering) *ir.Value {
	total := l.op.TypeAttr("acc_type")
	if !l.accumulates(total, 0, 1) || !l.accumulates(l.resultElem(), 2) {
		return nil
	}
	images, weights := l.accumulable(0, 3, total), l.accumulable(1, 4, total)
	var sums *ir.Value
	switch l.op.Name() {
	case "tosa.transpose_conv2d":
		sums = l.transposedSums(images, weights)
	case "tosa.depthwise_conv2d":
		sums = l.depthwiseSums(images, weights)
	default:
		sums = l.plainSums(images, weights)
	}
	return l.giveEach(l.sizes(sums), []*ir.Value{sums, l.in[2]}, func(x []*ir.Value) *ir.Value {
		return l.add(l.convert(x[0], total, l.resultElem()), l.convert(x[1], l.elem(2), l.resultElem()))
	})
}

func (l *lowering) plainSums(images, weights *ir.Value) *ir.Value {
	filters, dilations := l.sizes(weights), l.op.Ints("dilation")
	sizes := l.windowSizes(filters[1:], func() ir.Mixed { return filters[0] }, dilations)
	name := "conv_2d_nhwc_fhwc"
	if len(dilations) == 3 {
		name, weights = "conv_3d_ndhwc_dhwcf", l.transposed(weights, []int64{1, 2, 3, 4, 0})
	} else if l.filtersLast {
		name, weights = "conv_2d_nhwc_hwcf", l.transposed(weights, []int64{1, 2, 3, 0})
	}
	images = l.padded(images, l.op.Ints("pad"), l.zero(elemOf(images)))
	return l.windowed(name, images, weights, l.zeros(sizes, elemOf(images)), l.op.Ints("stride"), dilations)
}

func (l *lowering) depthwiseSums(images, weights *ir.Value) *ir.Value {
	filters, dilations := l.sizes(weights), l.op.Ints("dilation")
	sizes := l.windowSizes(filters, func() ir.Mixed { return l.product(filters[2:]...) }, dilations)
	images = l.padded(images, l.op.Ints("pad"), l.zero(elemOf(images)))
	init := l.zeros(slices.Concat(sizes[:3], filters[2:]), elemOf(images))
	sums := l.windowed("depthwise_conv_2d_nhwc_hwcm", images, weights, init, l.op.Ints("stride"), dilations)
	collapsed := tensor.NewCollapse(l.Builder, sums, shaped.Groups{{0}, {1}, {2}, {3, 4}})
	return l.sized(tensor.CastTo(l.Builder, collapsed, tensorOf(sizes, elemOf(images))), sizes)
}

// A transposed convolution is a plain one with the kernel reversed, over the input with zeros between
// and around its pixels.
func (l *lowering) transposedSums(images, weights *ir.Value) *ir.Value {
	in, filters, pad, strides := l.sizes(images), l.sizes(weights), l.op.Ints("out_pad"), l.op.Ints("stride")
	sizes := l.resultSizes(func(dim int) ir.Mixed {
		i := dim - 1
		switch dim {
		case 0:
			return in[0]
		case 3:
			return filters[0]
		default:
			return l.sum(l.spread(in[dim], known(strides[i])), known(pad[2*i]+pad[2*i+1]), filters[dim])
		}
	})
	spaced := slices.Clone(in)
	place := shaped.Slice{Offsets: shaped.Repeat(0, 4), Sizes: in, Strides: shaped.Indexes(1, strides[0], strides[1], 1)}
	var last [2]*ir.Value
	for i := range last {
		reach := l.sum(filters[1+i], known(-1))
		spaced[1+i], place.Offsets[1+i], last[i] = l.sum(sizes[1+i], reach), l.sum(reach, known(pad[2*i])), l.value(reach)
	}
	t := elemOf(images)
	reversed := l.each(filters, t, nil, func([]*ir.Value) *ir.Value {
		return l.element(weights, l.counter(0), l.subtract(last[0], l.counter(1)), l.subtract(last[1], l.counter(2)), l.counter(3))
	})
	images = tensor.NewInsertSlice(l.Builder, images, l.zeros(spaced, t), place)
	return l.windowed("conv_2d_nhwc_fhwc", images, reversed, l.zeros(sizes, t), []int64{1, 1}, []int64{1, 1})
}

// poolParts returns the padded images of a pooling, its window and its initial results. Start is the
// number that leaves any other as it is.
func (l *lowering) poolParts(images, start *ir.Value) (padded, window, init *ir.Value) {
	kernel := shaped.Indexes(l.op.Ints("kernel")...)
	sizes := l.windowSizes(kernel, func() ir.Mixed { return l.sizes(l.in[0])[3] }, []int64{1, 1})
	return l.padded(images, l.op.Ints("pad"), start), l.empty(kernel, start.Type()), l.filled(sizes, start)
}

func lowerMaxPool(l *lowering) *ir.Value {
	strides := l.op.Ints("stride")
	images, window, init := l.poolParts(l.converted(l.in[0], signless(l.elem(0)), nil), l.extreme(true))
	if l.ignoresNaN() || ir.BitWidth(l.elem(0)) == 1 { // no named operation does either
		at := func(i int) *affinemap.Expr {
			return affinemap.Dim(1 + i).MulConst(strides[i]).Add(affinemap.Dim(4 + i))
		}
		maps := []*affinemap.Map{
			affinemap.New(6, 0, affinemap.Dim(0), at(0), at(1), affinemap.Dim(3)),
			linalg.Projection(6, []int64{4, 5}),
			linalg.Projection(6, []int64{0, 1, 2, 3}),
		}
		greatest := l.generic(maps, []*ir.Value{images, window}, init, func(x []*ir.Value) *ir.Value { return l.New(l.maximum(), x[2], x[0]) })
		return l.converted(greatest, elemOf(l.in[0]), nil)
	}
	name := "pooling_nhwc_max"
	if tosa.IsUnsigned(l.elem(0)) {
		name += "_unsigned"
	}
	return l.converted(l.windowed(name, images, window, init, strides, []int64{1, 1}), elemOf(l.in[0]), nil)
}

func lowerAveragePool(l *lowering) *ir.Value {
	total, out := l.op.TypeAttr("acc_type"), l.resultElem()
	if !l.accumulates(total, 0) || !l.accumulates(out, 0) {
		return nil
	}
	kernel, strides, pad, in := l.op.Ints("kernel"), l.op.Ints("stride"), l.op.Ints("pad"), l.sizes(l.in[0])
	images, window, init := l.poolParts(l.accumulable(0, 1, total), l.zero(total))
	sums, outZero := l.windowed("pooling_nhwc_sum", images, window, init, strides, []int64{1, 1}), l.zeroPoint(2, ir.I64)

	// inside returns how many of a window's places along a dimension are not padding.
	inside := func(i int) ir.Mixed {
		if pad[2*i] == 0 && pad[2*i+1] == 0 {
			return known(kernel[i])
		}
		start := l.sum(l.product(l.counter(1+i).Mixed(), known(strides[i])), known(-pad[2*i]))
		return l.calculate(arith.SubI, l.calculate(arith.MinSI, l.sum(start, known(kernel[i])), in[1+i]), l.calculate(arith.MaxSI, start, known(0)))
	}
	return l.giveEach(l.sizes(sums), []*ir.Value{sums}, func(x []*ir.Value) *ir.Value {
		count := arith.CastInt(l.Builder, l.value(l.product(inside(0), inside(1))), ir.I64, true)
		if ir.IsFloat(total) {
			return l.convert(l.New(arith.DivF, x[0], l.convert(count, ir.I64, total)), total, out)
		}
		bits := l.subtract(l.like(count, 64), l.New(math.CtLz, l.subtract(count, l.like(count, 1))))
		multiplier := l.New(arith.DivUI, l.New(arith.ShLI, l.like(count, 1<<30+1), bits), count)
		mean := l.scale(l.widened(x[0], 64), multiplier, l.add(bits, l.like(count, 30)), false)
		if outZero != nil {
			mean = l.add(mean, outZero)
		}
		return l.clip(mean, ir.BitWidth(out), tosa.IsUnsigned(out))
	})
}
