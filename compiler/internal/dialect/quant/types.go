package quant

import (
	"errors"
	"fmt"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/record"
)

// anyValue is the kind of the fields that this package's parser and printer handle themselves.
var anyValue = &record.Kind{}

// uniformType is !quant.uniform<i8<-8:7>:f32, 0.5:1>, which stands for (stored - 1) * 0.5.
//
// Its scales and zero points are tensors. Of rank 0 they cover a whole value. With an axis there is
// one for each position along it. With blocks, which lists pairs of a dimension and a size, there is
// one for each block.
var uniformType = &record.Def{
	Name: "quant.uniform",
	Fields: []record.Field{
		{Name: "storage", Kind: record.AnyType},
		{Name: "min", Kind: record.Int64},
		{Name: "max", Kind: record.Int64},
		{Name: "expressed", Kind: record.AnyType},
		{Name: "scales", Kind: anyValue},
		{Name: "zeroPoints", Kind: anyValue},
		{Name: "axis", Kind: record.Int64, Optional: true},
		{Name: "blocks", Kind: anyValue, Optional: true},
	},
	Verify:  verifyUniform,
	Print:   printUniform,
	Storage: storageField,
}

// anyType is !quant.any<i8:f32>, which says how a value is stored and not what it stands for.
var anyType = &record.Def{
	Name: "quant.any",
	Fields: []record.Field{
		{Name: "storage", Kind: record.AnyType},
		{Name: "min", Kind: record.Int64},
		{Name: "max", Kind: record.Int64},
		{Name: "expressed", Kind: record.AnyType, Optional: true},
	},
	Verify:  verifyRange,
	Print:   func(w *ir.Writer, v record.Values) { printStorage(w, v).Byte('>') },
	Storage: storageField,
}

// calibratedType is !quant.calibrated<f32<-1.0:1.0>>: a float of a known range, with no storage yet.
var calibratedType = &record.Def{
	Name: "quant.calibrated",
	Fields: []record.Field{
		{Name: "expressed", Kind: record.AnyType},
		{Name: "min", Kind: anyValue},
		{Name: "max", Kind: anyValue},
	},
	Verify: func(v record.Values) error {
		if low, high := floatField(v, "min").Float64(), floatField(v, "max").Float64(); high <= low {
			return fmt.Errorf("illegal min and max: (%e:%e)", low, high)
		}
		return nil
	},
	Print: func(w *ir.Writer, v record.Values) {
		w.Byte('<').Type(v.TypeAt("expressed")).Byte('<').Str(floatField(v, "min").String())
		w.Byte(':').Str(floatField(v, "max").String()).Str(">>")
	},
}

func storageField(v record.Values) ir.Type { return v.TypeAt("storage") }

func floatField(v record.Values, name string) num.Float { return v.Get(name).(*ir.FloatAttr).Value }

func denseField(v record.Values, name string) *ir.DenseAttr { return v.Get(name).(*ir.DenseAttr) }

// blocksOf returns the dimensions that a uniform type divides into blocks, and the size for each.
func blocksOf(v record.Values) (dims, sizes []int64) {
	pairs := v.Get("blocks").(*ir.DenseArrayAttr).Ints()
	for i := 0; i < len(pairs); i += 2 {
		dims, sizes = append(dims, pairs[i]), append(sizes, pairs[i+1])
	}
	return dims, sizes
}

// IsQuantized reports whether t is one of the dialect's types.
func IsQuantized(t ir.Type) bool {
	return uniformType.Declares(t) || anyType.Declares(t) || calibratedType.Declares(t)
}

// HasOneScale reports whether t is a uniform type whose scale is the same for every element.
func HasOneScale(t ir.Type) bool {
	return uniformType.Declares(t) && len(denseField(t.(*record.Type).Values, "scales").ShapedType().Shape()) == 0
}

// rangeOf returns the least and the greatest number of a storage type.
func rangeOf(storage ir.Type) (low, high int64) {
	width := ir.BitWidth(storage)
	if ir.IsUnsignedInt(storage) {
		return 0, 1<<width - 1
	}
	return -1 << (width - 1), 1<<(width-1) - 1
}

func verifyRange(v record.Values) error {
	if v.Int("max") <= v.Int("min") {
		return fmt.Errorf("illegal storage min and storage max: (%d:%d)", v.Int("min"), v.Int("max"))
	}
	return nil
}

func verifyUniform(v record.Values) error {
	if err := verifyRange(v); err != nil {
		return err
	}
	if axis := v.Int("axis"); axis < 0 {
		return fmt.Errorf("illegal quantized dimension: %d", axis)
	}
	if v.Get("blocks") == nil {
		return nil
	}
	dims, sizes := blocksOf(v)
	for i, dim := range dims {
		if dim < 0 {
			return fmt.Errorf("illegal quantized dimension: %d", dim)
		}
		if sizes[i] <= 0 {
			return fmt.Errorf("illegal block size: %d", sizes[i])
		}
	}
	return nil
}

// verifyContainer checks that a scalar or tensor has a place for each scale of its element type.
func verifyContainer(container ir.Type) error {
	t := ir.ElemOrSelf(container).(*record.Type)
	switch {
	case !uniformType.Declares(t):
		return nil
	case t.Get("blocks") != nil:
		return verifyBlocks(t.Values, container)
	case t.Get("axis") == nil || ir.Is[*ir.UnrankedTensorType](container):
		return nil
	case !ir.IsTensor(container):
		return errors.New("scalar types may not use per-axis quantization")
	}
	shape, axis := ir.ShapeOf(container), t.Int("axis")
	if axis >= int64(len(shape)) {
		return errors.New("quantized dimension must be less than tensor rank")
	}
	if shape[axis] != ir.Dynamic && shape[axis] != int64(denseField(t.Values, "scales").Len()) {
		return errors.New("quantized dimension size does not match number of scales")
	}
	return nil
}

func verifyBlocks(v record.Values, container ir.Type) error {
	if !ir.IsTensor(container) {
		return errors.New("scalar types may not use sub-channel quantization")
	}
	if ir.Is[*ir.UnrankedTensorType](container) {
		return errors.New("tensor containing the sub-channel quantized type must be ranked")
	}
	shape := ir.ShapeOf(container)
	want := make([]int64, len(shape)) // how many scales there are along each dimension
	for i := range want {
		want[i] = 1
	}
	dims, sizes := blocksOf(v)
	for i, dim := range dims {
		switch {
		case dim >= int64(len(shape)):
			return fmt.Errorf("quantized dimension %d must be less than tensor rank %d", dim, len(shape))
		case shape[dim] == ir.Dynamic:
			want[dim] = ir.Dynamic
		case shape[dim]%sizes[i] != 0:
			return fmt.Errorf("tensor dimension size %d at axis %d must be divisible by the corresponding block size %d",
				shape[dim], dim, sizes[i])
		default:
			want[dim] = shape[dim] / sizes[i]
		}
	}
	for _, size := range shape {
		if size == 0 {
			return errors.New("tensor dimension size of zero is not allowed with sub-channel quantization")
		}
	}
	have := denseField(v, "scales").ShapedType().Shape()
	if len(have) != len(shape) {
		return fmt.Errorf("%s %d must match the rank of the tensor %d", "Rank of scales", len(have), len(shape))
	}
	for axis, size := range have {
		if want[axis] != ir.Dynamic && want[axis] != size {
			// MLIR gives the expected size in both places, and tests rely on that.
			return fmt.Errorf("dimension size %d of scales tensor at axis %d should match "+
				"(tensor dimension at axis / block sizes at axis) = %d", want[axis], axis, want[axis])
		}
	}
	return nil
}
