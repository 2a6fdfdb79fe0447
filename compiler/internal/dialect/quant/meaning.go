package quant

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/record"
)

// Scaling is how a uniform type maps its stored integers to real numbers.
type Scaling struct {
	Storage  ir.Type
	Min, Max int64

	// Scales and ZeroPoints are tensors of the expressed type, and have one shape.
	Scales, ZeroPoints *ir.DenseAttr

	// An element's place along dimension i of those is its index along Dims[i], divided by
	// BlockSizes[i]. Where the size is 0, the place is 0.
	Dims, BlockSizes []int64
}

// ScalingOf returns the scaling that a quant.qcast or a quant.dcast applies. It reports false if its
// type is not uniform, and so does not say.
func ScalingOf(op *ir.Op) (s Scaling, ok bool) {
	container, _ := sides(op)
	t := ir.ElemOrSelf(container).(*record.Type)
	if !uniformType.Declares(t) {
		return s, false
	}
	s = Scaling{Storage: t.TypeAt("storage"), Min: t.Int("min"), Max: t.Int("max")}
	scales, zeroPoints := denseField(t.Values, "scales"), denseField(t.Values, "zeroPoints")
	shape, expressed := scales.ShapedType().Shape(), t.TypeAt("expressed")
	if t.Get("axis") != nil {
		s.Dims, s.BlockSizes = []int64{t.Int("axis")}, []int64{1}
	} else if t.Get("blocks") != nil {
		s.BlockSizes = make([]int64, len(shape))
		for dim := range shape {
			s.Dims = append(s.Dims, int64(dim))
		}
		dims, sizes := blocksOf(t.Values)
		for i, dim := range dims {
			s.BlockSizes[dim] = sizes[i]
		}
	}
	format, signed := ir.FloatFormat(expressed), t.Get("blocks") == nil || !ir.IsUnsignedInt(s.Storage)
	var scaleBits, zeroPointBits []num.Int
	for i := range scales.Len() {
		scale, _ := scales.FloatAt(i).Convert(format, num.NearestEven)
		zeroPoint, _ := num.FromInt(format, zeroPoints.IntAt(i), signed, num.NearestEven)
		scaleBits, zeroPointBits = append(scaleBits, scale.Bits()), append(zeroPointBits, zeroPoint.Bits())
	}
	table := ir.Must(ir.Tensor(shape, expressed, nil))
	s.Scales, s.ZeroPoints = ir.Must(ir.DenseInts(table, scaleBits...)), ir.Must(ir.DenseInts(table, zeroPointBits...))
	return s, true
}

// stored = clamp(round(x / scale + zeroPoint)), where a tie rounds to even
func runQuantize(x interp.Step) {
	format := ir.FloatFormat(x.Op.Operand(0).Type())
	runScaled(x, func(s *Scaling, v interp.Value, scale, zeroPoint num.Float) interp.Value {
		rounded := num.RoundEven.Eval(num.FAdd.Eval(num.FDiv.Eval(v.Float(format), scale), zeroPoint))
		if rounded.IsNaN() {
			return interp.Value{Poison: true}
		}
		return x.FromInt(s.Storage, int64(min(max(rounded.Float64(), float64(s.Min)), float64(s.Max))))
	})
}

// x = (stored - zeroPoint) * scale
func runDequantize(x interp.Step) {
	runScaled(x, func(s *Scaling, v interp.Value, scale, zeroPoint num.Float) interp.Value {
		stored, _ := num.FromInt(scale.Format(), v.Int(ir.BitWidth(s.Storage)), !ir.IsUnsignedInt(s.Storage), num.NearestEven)
		return interp.FromBits(num.FMul.Eval(num.FSub.Eval(stored, zeroPoint), scale).Bits())
	})
}

// runScaled converts a scalar, or each element of a tensor, with its own scale and zero point.
func runScaled(x interp.Step, convert func(s *Scaling, v interp.Value, scale, zeroPoint num.Float) interp.Value) {
	s, ok := ScalingOf(x.Op)
	if !ok {
		x.Unsupported("'%s' can only run on a uniform quantized type", x.Op.Name())
	}
	one := func(v interp.Value, place int) interp.Value {
		if v.Poison {
			return v
		}
		return convert(&s, v, s.Scales.FloatAt(place), s.ZeroPoints.FloatAt(place))
	}
	if !ir.IsTensor(x.Op.Type()) {
		x.Out(0, one(x.In(0), 0))
		return
	}
	in, counts := x.Array(0), s.Scales.ShapedType().Shape()
	for i, dim := range s.Dims {
		if dim >= int64(len(in.Shape)) || s.BlockSizes[i] != 0 && in.Shape[dim] != counts[i]*s.BlockSizes[i] {
			x.Undefined("the shape %v does not match the scales of its quantized type", in.Shape)
		}
	}
	out, next := x.NewResult(0, in.Shape), 0
	interp.EachIndex(in.Shape, func(indices []int64) {
		place := int64(0)
		for i, dim := range s.Dims {
			if s.BlockSizes[i] != 0 {
				place = place*counts[i] + indices[dim]/s.BlockSizes[i]
			}
		}
		out.Set(next, one(in.At(next), int(place)))
		next++
	})
}
