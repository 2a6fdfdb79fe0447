package tosa

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// convolution is what sets the four convolutions apart. The input and the result are batches of
// images, with their channels last.
type convolution struct {
	dims       int  // of an image
	depthwise  bool // weights are [kernel..., input channel, multiplier] and not [output channel, kernel..., input channel]
	transposed bool // each input is spread over the results, rather than each result drawn from the inputs
}

func convolutionOps(c *constraints) []*ir.OpDef {
	def := func(name string, v convolution) *ir.OpDef {
		image := c.ofRank[v.dims+2]
		attrs := []ir.AttrSlot{intsSlot("pad", 2*v.dims), intsSlot("stride", v.dims), intsSlot("dilation", v.dims)}
		if v.transposed {
			attrs = []ir.AttrSlot{intsSlot("out_pad", 2*v.dims), intsSlot("stride", v.dims)}
		}
		return declare(&ir.OpDef{
			Name: name,
			Operands: slices.Concat(ir.Slots(image, "input", "weight"), ir.Slots(c.ofRank[1], "bias"),
				ir.Slots(c.zeroPoint, "input_zp", "weight_zp")),
			Results: ir.Slots(image, "output"),
			Attrs:   append(attrs, accumulatorSlot(), localBoundSlot()),
			Verify:  v.verify,
		}, operator{shapes: v.shape, run: v.run})
	}
	return []*ir.OpDef{
		def("tosa.conv2d", convolution{dims: 2}),
		def("tosa.conv3d", convolution{dims: 3}),
		def("tosa.depthwise_conv2d", convolution{dims: 2, depthwise: true}),
		def("tosa.transpose_conv2d", convolution{dims: 2, transposed: true}),
	}
}

// kernel returns the part of the weights' shape that lies over the image.
func (v convolution) kernel(weights []int64) []int64 {
	if v.depthwise {
		return weights[:v.dims]
	}
	return weights[1 : 1+v.dims]
}

// axisNames are the words that errors have for one dimension of an image.
type axisNames struct{ size, letter, before, after string }

// imageAxes returns the names for an image of two or three dimensions.
func imageAxes(dims int) []axisNames {
	return []axisNames{{"depth", "d", "front", "back"}, {"height", "y", "top", "bottom"}, {"width", "x", "left", "right"}}[3-dims:]
}

// verifyAtLeast checks that no number of an attribute is below a bound. What is its name in the error.
func verifyAtLeast(op *ir.Op, attr, what string, bound int64) error {
	if values := op.Ints(attr); slices.Min(values) < bound {
		return op.Errorf("expect all %s values to be >= %d, got %s", what, bound, list(values))
	}
	return nil
}

func (v convolution) verify(op *ir.Op) error {
	if err := verifyConvolutionTypes(op); err != nil {
		return err
	}
	verifySizes := choose(v.transposed, verifyTransposedSizes, v.verifySizes)
	if err := verifySizes(op); err != nil {
		return err
	}
	bias, out := shapeOf(op.Operand(2)), shapeOf(op.Result(0))
	if bias != nil && out != nil && differ(bias[0], out[v.dims+1]) && bias[0] != 1 {
		return op.Errorf("bias channels expected to be equal to output channels (%d) or 1, got %d", out[v.dims+1], bias[0])
	}
	return nil
}

func verifyConvolutionTypes(op *ir.Op) error {
	in, weight, bias, out := storageOf(op.Operand(0)), storageOf(op.Operand(1)), storageOf(op.Operand(2)), storageOf(op.Result(0))
	isFloat8 := func(t ir.Type) bool { return isFloatOf(t, num.F8E5M2, num.F8E4M3FN) }
	switch {
	case ir.IsFloat(bias) && ir.IsFloat(out) && bias != out:
		return op.Errorf("expect both bias and result to have same element type, got '%v' and '%v'", bias, out)
	case (isFloat8(in) || isFloat8(weight)) && in != weight:
		return op.Errorf("expect both input and weight to have same element type, got '%v' and '%v'", in, weight)
	case ir.IsFloat(in) != ir.IsFloat(weight):
		return op.Errorf("expect both input and weight to be float or not together, got '%v' and '%v'", in, weight)
	}
	err := verifyZeroPoints(op, zeroPoint{"input", op.Operand(0), op.Operand(3)}, zeroPoint{"weight", op.Operand(1), op.Operand(4)})
	if err != nil {
		return err
	}
	switch total := op.TypeAttr("acc_type"); {
	case isIntOfWidth(in, 8) && !isIntOfWidth(total, 32):
		return op.Errorf("accumulator type for i8 tensor is not i32")
	case isIntOfWidth(in, 16) && !isIntOfWidth(total, 48):
		return op.Errorf("accumulator type for i16 tensor is not i48")
	case isFloatOf(in, num.F8E5M2, num.F8E4M3) && !isFloatOf(total, num.F16):
		return op.Errorf("accumulator type for f8 tensor is not f16")
	}
	return verifyFloatAccumulator(op)
}

func verifyFloatAccumulator(op *ir.Op) error {
	switch in, total := storageOf(op.Operand(0)), op.TypeAttr("acc_type"); {
	case isFloatOf(in, num.F16) && !ir.IsFloat(total):
		return op.Errorf("accumulator type for f16 tensor is not f16/f32")
	case isFloatOf(in, num.BF16, num.F32) && !isFloatOf(total, num.F32):
		return op.Errorf("accumulator type for %v tensor is not f32", in)
	}
	return nil
}

func (v convolution) verifySizes(op *ir.Op) error {
	err := firstError(verifyAtLeast(op, "pad", "padding", 0), verifyAtLeast(op, "stride", "stride", 1), verifyAtLeast(op, "dilation", "dilation", 1))
	in, weights, out := shapeOf(op.Operand(0)), shapeOf(op.Operand(1)), shapeOf(op.Result(0))
	if err != nil || in == nil || weights == nil || out == nil {
		return err
	}
	pad, strides, dilations := op.Ints("pad"), op.Ints("stride"), op.Ints("dilation")
	for i, names := range imageAxes(v.dims) {
		size, kernel := in[1+i], v.kernel(weights)[i]
		if size == ir.Dynamic || kernel == ir.Dynamic {
			continue
		}
		span := size - 1 + pad[2*i] + pad[2*i+1] - (kernel-1)*dilations[i]
		if span%strides[i] != 0 {
			return op.Errorf("expected input_%s - 1 + pad_%s + pad_%s - (kernel_%[1]s - 1) * dilation_%[4]s to be wholly divisible by "+
				"stride_%[4]s, got (%d - 1 + %d + %d - (%d - 1) * %d) / %d", names.size, names.before, names.after, names.letter,
				size, pad[2*i], pad[2*i+1], kernel, dilations[i], strides[i])
		}
		if err := verifyCalculated(op, names, span/strides[i]+1, out[1+i]); err != nil {
			return err
		}
	}
	return nil
}

func verifyCalculated(op *ir.Op, names axisNames, calculated, declared int64) error {
	if declared != ir.Dynamic && calculated != declared {
		return op.Errorf("calculated output %s did not match expected: calculated=%d, expected=%d", names.size, calculated, declared)
	}
	return nil
}

func verifyTransposedSizes(op *ir.Op) error {
	pad, strides := op.Ints("out_pad"), op.Ints("stride")
	if slices.Min(strides) < 1 {
		return op.Errorf("expect all stride values to be >= 1, got [%s]", list(strides))
	}
	in, weights, out := shapeOf(op.Operand(0)), shapeOf(op.Operand(1)), shapeOf(op.Result(0))
	if weights == nil {
		return nil
	}
	for i, names := range imageAxes(2) {
		for side, name := range []string{names.before, names.after} {
			if kernel := weights[1+i]; kernel != ir.Dynamic && pad[2*i+side] <= -kernel {
				return op.Errorf("expected out_pad_%s > -K%c, but got: out_pad_%[1]s=%[3]d and K%[2]c=%[4]d", name, "HW"[i], pad[2*i+side], kernel)
			}
		}
	}
	if in == nil || out == nil {
		return nil
	}
	for i, names := range imageAxes(2) {
		size, kernel, before, after := in[1+i], weights[1+i], pad[2*i], pad[2*i+1]
		if differ(out[1+i], sum(spread(size, strides[i]), before, after, kernel)) {
			return op.Errorf("dimension mismatch: expected O%c == (I%[1]c - 1) * stride_%s + out_pad_%s + out_pad_%s + K%[1]c, "+
				"but got %[5]d != (%d - 1) * %d + %d + %d + %d", "HW"[i], names.letter, names.before, names.after,
				out[1+i], size, strides[i], before, after, kernel)
		}
	}
	return nil
}

func (v convolution) shape(s *inference) {
	last := v.dims + 1
	in, weights, bias := s.dims(0, last+1), s.dims(1, last+1), s.dims(2, 1)
	shape := append(make([]int64, 0, len(in)), in[0])
	strides, pad := s.op.Ints("stride"), s.op.Ints(choose(v.transposed, "out_pad", "pad"))
	for i, kernel := range v.kernel(weights) {
		if v.transposed {
			shape = append(shape, sum(spread(in[1+i], strides[i]), pad[2*i], pad[2*i+1], kernel))
		} else {
			shape = append(shape, s.steps(sum(in[1+i], -1, pad[2*i], pad[2*i+1], spread(kernel, -s.op.Ints("dilation")[i])), strides[i]))
		}
	}
	channels := weights[0]
	if v.depthwise {
		channels = shaped.Mul(s.same("the number of channels", in[last], weights[v.dims]), weights[last])
	} else {
		s.same("the number of channels", in[last], weights[last])
	}
	if bias[0] != 1 {
		channels = s.same("the number of output channels", channels, bias[0])
	}
	s.give(append(shape, channels))
}

// window says which inputs go into each result, along the dimensions of an image.
type window struct {
	in, kernel, out []int64
	// source returns the input that a result takes at a place in the kernel. It may be out of bounds.
	source func(dim int, result, place int64) int64
}

// slidingWindow returns the window that moves over a padded image.
func slidingWindow(in, kernel, out, pad, strides, dilations []int64) window {
	return window{in, kernel, out, func(dim int, result, place int64) int64 {
		return result*strides[dim] - pad[2*dim] + place*dilations[dim]
	}}
}

// each visits the kernel's places in order, for one pixel among those of all the results. It gives the
// pixel of the input at each place, or -1 for padding.
func (w *window) each(result int, visit func(place, pixel int)) {
	var position [3]int64
	batch := int64(result)
	for dim := len(w.out) - 1; dim >= 0; dim-- {
		position[dim], batch = batch%w.out[dim], batch/w.out[dim]
	}
	w.eachFrom(0, &position, 0, batch, visit)
}

func (w *window) eachFrom(dim int, position *[3]int64, place, pixel int64, visit func(place, pixel int)) {
	for k := range w.kernel[dim] {
		inner := int64(-1)
		if at := w.source(dim, position[dim], k); pixel >= 0 && at >= 0 && at < w.in[dim] {
			inner = pixel*w.in[dim] + at
		}
		if dim == len(w.kernel)-1 {
			visit(int(place*w.kernel[dim]+k), int(inner))
		} else {
			w.eachFrom(dim+1, position, place*w.kernel[dim]+k, inner, visit)
		}
	}
}

func (v convolution) window(r *run) window {
	in, kernel, out := r.in[0].Shape[1:1+v.dims], v.kernel(r.in[1].Shape), r.shapes[0][1:1+v.dims]
	strides := r.op.Ints("stride")
	if !v.transposed {
		return slidingWindow(in, kernel, out, r.op.Ints("pad"), strides, r.op.Ints("dilation"))
	}
	// The kernel is read backwards, so that inputs come in the specification's order.
	pad := r.op.Ints("out_pad")
	return window{in, kernel, out, func(dim int, result, place int64) int64 {
		at := result - pad[2*dim] - (kernel[dim] - 1 - place)
		return choose(at%strides[dim] == 0, at/strides[dim], -1)
	}}
}

// arranged returns the weights with the kernel first, then the input channels, then the output's.
func (v convolution) arranged(r *run, weights *interp.Array) *interp.Array {
	if v.depthwise {
		return weights
	}
	strides, offset := ir.RowMajorStrides(weights.Shape), int64(0)
	if v.transposed {
		for dim := 1; dim <= v.dims; dim++ {
			offset += (weights.Shape[dim] - 1) * strides[dim]
			strides[dim] = -strides[dim]
		}
	}
	return r.Strided(weights, slices.Concat(weights.Shape[1:], weights.Shape[:1]), offset, append(strides[1:], strides[0]))
}

// Sums start from zero in the accumulator's type, and the bias is added last, in the result's.
//
// The specification lets padding be skipped, or be multiplied like any zero. The two differ only
// for a weight that is infinite or a NaN. This multiplies, as a lowering through a padded tensor does.
func (v convolution) run(r *run) {
	total, out := r.numberOf(r.op.TypeAttr("acc_type")), r.output()
	inputs := r.converted(r.in[0], r.operand(0), total, r.zeroPoint(3))
	weights := v.arranged(r, r.converted(r.in[1], r.operand(1), total, r.zeroPoint(4)))
	sums, w := r.NewZeros(total.t, r.shapes[0]), v.window(r)

	inChannels, outChannels := int(inputs.Shape[v.dims+1]), int(sums.Shape[v.dims+1])
	step := products{count: inChannels, width: outChannels}
	if v.depthwise {
		step.width = outChannels / inChannels
		step.sumStep = step.width
	}
	add := productsOf(total, sums, inputs, weights, weights.Len()/outChannels)
	addPadding := func(products) {}
	if !allFinite(weights, total) {
		addPadding = productsOf(total, sums, r.NewZeros(total.t, []int64{int64(inChannels)}), weights, 0)
	}
	r.Parallel(sums.Len()/outChannels, int64(weights.Len()), func(start, end int) {
		for result := start; result < end; result++ {
			w.each(result, func(place, pixel int) {
				p := step
				p.sum, p.weight = result*outChannels, place*step.count*step.width
				if pixel < 0 {
					addPadding(p)
					return
				}
				p.input = pixel * inChannels
				add(p)
			})
		}
	})
	r.giveMapped(out.add(), r.converted(sums, total, out, 0), r.converted(r.in[2], r.operand(2), out, 0))
}

func allFinite(a *interp.Array, n number) bool {
	for i := range a.Len() {
		if a.IsPoison(i) || n.isFloat() && !num.FromWord(n.format, a.Bits(i)).IsFinite() {
			return false
		}
	}
	return true
}
