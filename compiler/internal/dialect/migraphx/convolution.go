package migraphx

import (
	"math"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/linalg"
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

func convolutionOps() []*ir.OpDef {
	convolution := func(name string, in, out *ir.Constraint, backwards bool, m meaning) *ir.OpDef {
		return declare(&ir.OpDef{
			Name:     name,
			Operands: ir.Slots(in, "input", "filter"),
			Results:  ir.Slots(out, "output"),
			Attrs: []ir.AttrSlot{
				ir.Required("padding", ir.I64ListKind), ir.Required("stride", ir.I64ListKind), ir.Required("dilation", ir.I64ListKind),
				ir.Required("group", ir.I64Kind), ir.Optional("padding_mode", ir.I64Kind), ir.Optional("perf_config", ir.StringKind),
			},
			Verify: func(op *ir.Op) error { return verifyConvolution(op, backwards) },
		}, m)
	}
	return []*ir.OpDef{
		convolution("convolution", floats, floats, false, expandConvolution),
		convolution("quant_convolution", quantized, accumulated, false, expandConvolution),
		convolution("backwards_data_convolution", floats, floats, true, expandBackwards),
	}
}

// sliding says how a filter moves over an image, with an entry for each spatial dimension. A
// convolution turns an image into features, and the backwards one features into an image.
type sliding struct {
	low, high, stride, dilation []int64
	groups                      int64
}

// slidingOf reads an operation's attributes. A padding with one entry a dimension is for both sides.
func slidingOf(op *ir.Op) sliding {
	padding, stride := op.Ints("padding"), op.Ints("stride")
	return sliding{padding[:len(stride)], padding[len(padding)-len(stride):], stride, op.Ints("dilation"), op.Int("group")}
}

func verifyConvolution(op *ir.Op, backwards bool) error {
	image, filter, features := shapeOf(op.Operand(0)), shapeOf(op.Operand(1)), shapeOf(op.Result(0))
	spatial := len(image) - 2
	if spatial < 1 || len(filter) != len(image) || len(features) != len(image) {
		return op.Errorf("input, filter and result must have the same rank, of at least 3")
	}
	for _, name := range [...]string{"padding", "stride", "dilation"} {
		list, least := op.Ints(name), int64(1)
		if name == "padding" {
			least = 0
		}
		if len(list) != spatial && (name != "padding" || len(list) != 2*spatial) {
			return op.Errorf("%s has %d entries for %d spatial dimensions", name, len(list), spatial)
		}
		if slices.Min(list) < least || slices.Max(list) > math.MaxInt32 {
			return op.Errorf("each entry of %s must be from %d to %d", name, least, math.MaxInt32)
		}
	}
	if mode := op.Int("padding_mode"); mode != 0 {
		return op.Errorf("padding_mode %d is not supported: use 0, and give the amounts in padding", mode)
	}
	s := slidingOf(op)
	if s.groups < 1 {
		return op.Errorf("group must be positive")
	}
	if backwards {
		image, features = features, image
	}
	if !slices.Contains(slices.Concat(image, filter), ir.Dynamic) {
		want, err := s.features(op, image, filter)
		switch {
		case err != nil:
			return err
		case !backwards:
			err = verifyResultShape(op, want)
		case !ir.CompatibleDims(features, want):
			err = op.Errorf("input shape [%s] does not match [%s], the convolution of the result", lengths(features), lengths(want))
		}
		if err != nil {
			return err
		}
	}
	return verifyAccumulator(op)
}

// features returns the shape of an image's convolution.
func (s sliding) features(op *ir.Op, image, filter []int64) ([]int64, error) {
	if filter[0]%s.groups != 0 || image[1]%s.groups != 0 || image[1]/s.groups != filter[1] {
		return nil, op.Errorf("a filter of shape [%s] does not fit %d channels in %d groups", lengths(filter), image[1], s.groups)
	}
	shape := []int64{image[0], filter[0]}
	for i, padded := range s.padded(image)[2:] {
		if taps := filter[i+2]; taps < 1 || padded < 1 || taps-1 > (padded-1)/s.dilation[i] {
			return nil, op.Errorf("the filter does not fit the padded image along dimension %d", i+2)
		}
		shape = append(shape, (padded-1-(filter[i+2]-1)*s.dilation[i])/s.stride[i]+1)
	}
	return shape, nil
}

func (s sliding) padded(image []int64) []int64 {
	shape := slices.Clone(image)
	for i := range s.low {
		shape[i+2] += s.low[i] + s.high[i]
	}
	return shape
}

// grouped splits one dimension of a shape into the groups and what each has.
func (s sliding) grouped(shape []int64, dim int) []int64 {
	return slices.Concat(shape[:dim], []int64{s.groups, shape[dim] / s.groups}, shape[dim+1:])
}

// maps returns the indexing maps of the grouped operands. The loops are over the batch, the groups,
// the features' channels and positions, the image's channels, and the filter's positions.
func (s sliding) maps() (image, filter, features *affinemap.Map) {
	n := len(s.stride)
	loops := affinemap.Dims(0, 4+2*n)
	batch, group, feature, positions, channel, taps := loops[0], loops[1], loops[2], loops[3:3+n], loops[3+n], loops[4+n:]
	pixels := []*affinemap.Expr{batch, group, channel}
	for i := range n {
		pixels = append(pixels, positions[i].MulConst(s.stride[i]).Add(taps[i].MulConst(s.dilation[i])))
	}
	of := func(exprs []*affinemap.Expr) *affinemap.Map { return affinemap.New(len(loops), 0, exprs...) }
	return of(pixels), of(append([]*affinemap.Expr{group, feature, channel}, taps...)), of(loops[:3+n])
}

// convolve sums the products of an input and the filter into a result of some shape, all ungrouped.
func (e *expansion) convolve(s sliding, input *ir.Value, shape []int64, maps ...*affinemap.Map) *ir.Value {
	to := e.out.elem
	if slices.Contains(shapeOf(e.in[1]), 0) {
		return e.zeros(shape)
	}
	inputs := []*ir.Value{
		reshape(e.Builder, input, s.grouped(shapeOf(input), 1)),
		reshape(e.Builder, e.in[1], s.grouped(shapeOf(e.in[1]), 0)),
	}
	sums := linalg.NewGeneric(e.Builder, maps, inputs, e.zeros(s.grouped(shape, 1)), func(x []*ir.Value) *ir.Value {
		product := e.New(byKind(to, arith.MulF, arith.MulI, arith.MulI), e.cast(x[0], e.elem(0), to), e.cast(x[1], e.elem(1), to))
		return e.New(byKind(to, arith.AddF, arith.AddI, arith.AddI), x[2], product)
	})
	sums.Op().SetAttr("perf_config", e.tuning().Value)
	return reshape(e.Builder, sums, shape)
}

// withChannels puts zeros for the batch and the channels before a list for the spatial dimensions.
func withChannels(spatial []int64) []int64 { return append([]int64{0, 0}, spatial...) }

func expandConvolution(e *expansion) *ir.Value {
	s, input := slidingOf(e.op), e.in[0]
	if !slices.Equal(s.padded(shapeOf(input)), shapeOf(input)) {
		padding := tensor.Padding{Low: shaped.Indexes(withChannels(s.low)...), High: shaped.Indexes(withChannels(s.high)...)}
		input = tensor.NewPad(e.Builder, nil, input, padding, arith.NewZero(e.Builder, elemOf(input)))
	}
	image, filter, features := s.maps()
	return e.convolve(s, input, e.out.shape, image, filter, features)
}

// Each feature is spread over the window that it would come from, and the padding is then cut off.
func expandBackwards(e *expansion) *ir.Value {
	s := slidingOf(e.op)
	image, filter, features := s.maps()
	padded := e.convolve(s, e.in[0], s.padded(e.out.shape), features, filter, image)
	if slices.Equal(shapeOf(padded), e.out.shape) {
		return padded
	}
	return tensor.NewExtractSlice(e.Builder, padded, Window(withChannels(s.low), e.out.shape), nil)
}

// paddedFits reports whether the padded image of a convolution is within the limit on elements.
func paddedFits(op *ir.Op) bool {
	fits := func(v *ir.Value) bool {
		n, ok := ir.ShapeProduct(slidingOf(op).padded(shapeOf(v)))
		return ok && n <= maxElements
	}
	return op.Def.AttrIndex("padding") < 0 || fits(op.Operand(0)) && fits(op.Result(0))
}
