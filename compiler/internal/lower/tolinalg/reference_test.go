package tolinalg_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// array is a tensor of any element type, for the plain loops that the lowering is compared with.
type array struct {
	shape []int
	elem  string
	data  []float64
}

// parseArray reads a type such as "2x3xf32", and gives the array no data.
func parseArray(text string) array {
	parts := strings.Split(text, "x")
	a := array{elem: parts[len(parts)-1]}
	for _, part := range parts[:len(parts)-1] {
		length, _ := strconv.Atoi(part)
		a.shape = append(a.shape, length)
	}
	return a
}

// each visits every position of a shape, the last dimension fastest.
func each(shape []int, visit func(at []int)) {
	var walk func(at []int)
	walk = func(at []int) {
		if len(at) == len(shape) {
			visit(slices.Clone(at))
			return
		}
		for i := range shape[len(at)] {
			walk(append(at, i))
		}
	}
	walk(nil)
}

func (a array) offset(at []int) (offset int) {
	for dim, length := range a.shape {
		offset = offset*length + at[dim]
	}
	return offset
}

// at returns an element. The position may be that of a broadcast of the array.
func (a array) at(at ...int) float64 {
	at = slices.Clone(at[len(at)-len(a.shape):])
	for dim, length := range a.shape {
		if length == 1 {
			at[dim] = 0
		}
	}
	return a.data[a.offset(at)]
}

// A reference gives one element of an operation's result.
type reference func(in []array, at []int) float64

func mapped(f func(x ...float64) float64) reference {
	return func(in []array, at []int) float64 {
		var x []float64
		for _, a := range in {
			x = append(x, a.at(at...))
		}
		return f(x...)
	}
}

func unary(f func(x float64) float64) reference {
	return mapped(func(x ...float64) float64 { return f(x[0]) })
}

func binary(f func(x, y float64) float64) reference {
	return mapped(func(x ...float64) float64 { return f(x[0], x[1]) })
}

func moved(from func(at []int) []int) reference {
	return func(in []array, at []int) float64 { return in[0].at(from(at)...) }
}

func truth(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func quantize(low, high float64) reference {
	return mapped(func(x ...float64) float64 {
		return min(max(math.RoundToEven(float64(float32(x[0]/x[1])))+append(x, 0)[2], low), high)
	})
}

// unpack splits the bytes along the first dimension.
func unpack(signed bool) reference {
	return func(in []array, at []int) float64 {
		half := int(in[0].at(at[0]/2, at[1])) >> (at[0] % 2 * 4) & 15
		if signed && half > 7 {
			half -= 16
		}
		return float64(half)
	}
}

func dot(in []array, at []int) (sum float64) {
	batch, row, column := at[:len(at)-2], at[len(at)-2], at[len(at)-1]
	for k := range in[0].shape[len(at)-1] {
		left, right := slices.Concat(batch, []int{row, k}), slices.Concat(batch, []int{k, column})
		product := in[0].at(left...) * in[1].at(right...)
		if len(in) > 2 {
			product *= in[2].at(left...) * in[3].at(right...)
		}
		sum += product
	}
	return sum
}

type window struct {
	low, stride, dilation []int
	groups                int
}

// pixel returns the place in the image that a tap of the filter sees from a position.
func (w window) pixel(position, tap []int) (pixel []int) {
	for i := range position {
		pixel = append(pixel, position[i]*w.stride[i]+tap[i]*w.dilation[i]-w.low[i])
	}
	return pixel
}

func (w window) convolve(in []array, at []int) (sum float64) {
	image, filter := in[0], in[1]
	group := at[1] / (filter.shape[0] / w.groups)
	each(filter.shape[1:], func(tap []int) {
		pixel := w.pixel(at[2:], tap[1:])
		for i, p := range pixel {
			if p < 0 || p >= image.shape[i+2] {
				return
			}
		}
		sum += image.at(append([]int{at[0], group*filter.shape[1] + tap[0]}, pixel...)...) * filter.at(append([]int{at[1]}, tap...)...)
	})
	return sum
}

func (w window) backwards(in []array, at []int) (sum float64) {
	features, filter := in[0], in[1]
	each(features.shape[1:], func(from []int) {
		each(filter.shape[2:], func(tap []int) {
			if from[0]/(filter.shape[0]/w.groups) == at[1]/filter.shape[1] && slices.Equal(w.pixel(from[1:], tap), at[2:]) {
				sum += features.at(append([]int{at[0]}, from...)...) * filter.at(append([]int{from[0], at[1] % filter.shape[1]}, tap...)...)
			}
		})
	})
	return sum
}

// reduced combines the elements that differ from a position only along some axes.
func reduced(combine func([]float64) float64, axes ...int) reference {
	return func(in []array, at []int) float64 {
		var all []float64
		each(in[0].shape, func(other []int) {
			for dim := range other {
				if other[dim] != at[dim] && !slices.Contains(axes, dim) {
					return
				}
			}
			all = append(all, in[0].at(other...))
		})
		return combine(all)
	}
}

func total(all []float64) (sum float64) {
	for _, x := range all {
		sum += x
	}
	return sum
}

func mean(all []float64) float64 { return total(all) / float64(len(all)) }

func softmax(axis int) reference {
	denominator := reduced(func(all []float64) (sum float64) {
		for _, x := range all {
			sum += math.Exp(x)
		}
		return sum
	}, axis)
	return func(in []array, at []int) float64 { return math.Exp(in[0].at(at...)) / denominator(in, at) }
}

// operation is one use of an operation. The last type is the result's.
type operation struct {
	name, attrs, types string
	want               reference
}

func (o operation) String() string { return fmt.Sprint(o.name, " ", o.types) }

func operations() (all []operation) {
	elementwise := func(name string, operands int, elems string, want reference) {
		for elem := range strings.FieldsSeq(elems) {
			all = append(all, operation{name, "", strings.Repeat("2x3x4x"+elem+" ", operands+1), want})
		}
	}
	const numbers = "f32 si8 ui8"
	elementwise("add", 2, numbers, binary(func(x, y float64) float64 { return x + y }))
	elementwise("sub", 2, numbers, binary(func(x, y float64) float64 { return x - y }))
	elementwise("mul", 2, numbers, binary(func(x, y float64) float64 { return x * y }))
	elementwise("div", 2, numbers, binary(func(x, y float64) float64 { return x / y }))
	elementwise("max", 2, numbers, binary(math.Max))
	elementwise("pow", 2, "f32", binary(math.Pow))
	elementwise("pow", 2, "ui8", binary(func(x, y float64) float64 {
		power := uint8(1)
		for range int(y) {
			power *= uint8(x)
		}
		return float64(power)
	}))
	elementwise("greater", 2, numbers, binary(func(x, y float64) float64 { return truth(x > y) }))
	elementwise("equal", 2, "f32 i1", binary(func(x, y float64) float64 { return truth(x == y) }))
	elementwise("clip", 3, numbers, mapped(func(x ...float64) float64 { return min(max(x[0], x[1]), x[2]) }))
	elementwise("abs", 1, numbers, unary(math.Abs))
	elementwise("neg", 1, numbers, unary(func(x float64) float64 { return -x }))
	elementwise("relu", 1, numbers, unary(func(x float64) float64 { return max(x, 0) }))
	elementwise("ceil", 1, "f32 i8", unary(math.Ceil))
	elementwise("floor", 1, "f32 i8", unary(math.Floor))
	elementwise("erf", 1, "f32", unary(math.Erf))
	elementwise("exp", 1, "f32", unary(math.Exp))
	elementwise("log", 1, "f32", unary(math.Log))
	elementwise("sqrt", 1, "f32", unary(math.Sqrt))
	elementwise("tanh", 1, "f32", unary(math.Tanh))
	elementwise("recip", 1, "f32", unary(func(x float64) float64 { return 1 / x }))
	elementwise("rsqrt", 1, "f32", unary(func(x float64) float64 { return 1 / math.Sqrt(x) }))
	elementwise("sigmoid", 1, "f64", unary(func(x float64) float64 { return 1 / (1 + math.Exp(-x)) }))

	same := unary(func(x float64) float64 { return x })
	inOrder := func(shape ...int) reference {
		return func(in []array, at []int) float64 { return in[0].data[array{shape: shape}.offset(at)] }
	}
	dequantize := mapped(func(x ...float64) float64 { return (x[0] - append(x, 0)[2]) * x[1] })
	const sliding = "padding = [1, 0, 2, 1], stride = [2, 1], dilation = [1, 2], group = 2"
	w := window{[]int{1, 0}, []int{2, 1}, []int{1, 2}, 2}
	return append(all, []operation{
		{"add", "", "f32 f32 f32", binary(func(x, y float64) float64 { return x + y })},
		{"neg", "", "2x0xf32 2x0xf32", nil},
		{"where", "", "2x3xui8 2x3xf32 2x3xf32 2x3xf32", mapped(func(x ...float64) float64 { return x[1+int(truth(x[0] == 0))] })},
		{"convert", "", "2x3xui8 2x3xf32", same},
		{"convert", "", "2x3xsi8 2x3xf32", same},
		{"convert", "", "2x3xui8 2x3xsi32", same},
		{"convert", "", "2x3xi8 2x3xui32", same},
		{"convert", "", "2x3xi32 2x3xi8", same},
		{"convert", "", "2x3xf32 2x3xi32", same},
		{"convert", "", "2x3xf16 2x3xbf16", same},
		{"quantizelinear", "", "3x4xf32 3x4xf32 3x4xi8 3x4xi8", quantize(-128, 127)},
		{"quantizelinear", "", "3x4xf32 4xf32 3x1xui8 3x4xui8", quantize(0, 255)},
		{"quantizelinear", "", "3x4xf32 3x4xf32 3x4xui32", quantize(0, math.MaxUint32)},
		{"dequantizelinear", "", "3x4xui8 3x4xf32 3x4xui8 3x4xf32", dequantize},
		{"dequantizelinear", "", "3x4xi8 4xf32 3x4xf32", dequantize},
		{"unpack", "axis = 0", "2x3xui8 4x3xui8", unpack(false)},
		{"unpack", "axis = 0", "2x3xsi8 4x3xsi8", unpack(true)},
		{"transpose", "permutation = [2, 0, 1]", "2x3x4xf32 4x2x3xf32", moved(func(at []int) []int { return []int{at[1], at[2], at[0]} })},
		{"reshape", "dims = [4, -1]", "2x3x4xf32 4x6xf32", inOrder(4, 6)},
		{"reshape", "dims = []", "1x1xf32 f32", inOrder()},
		{"slice", "axes = [2, 0], starts = [1, 1], ends = [3, 3]", "3x2x4xf32 2x2x2xf32", moved(func(at []int) []int { return []int{at[0] + 1, at[1], at[2] + 1} })},
		{"broadcast", "axis = 1, out_lens = [2, 3, 4]", "3xf32 2x3x4xf32", moved(func(at []int) []int { return at[1:2] })},
		{"multibroadcast", "out_lens = [2, 3, 4]", "3x1xf32 2x3x4xf32", same},
		{"multibroadcast", "out_lens = [2, 3]", "f32 2x3xf32", same},
		{"dot", "", "2x3xf32 3x4xf32 2x4xf32", dot},
		{"dot", "", "2x0xf32 0x4xf32 2x4xf32", dot},
		{"dot", "", "2x2x3xf16 2x3x4xf16 2x2x4xf32", dot},
		{"dot", "", "2x1x3x2x3xf32 2x1x3x3x2xf32 2x1x3x2x2xf32", dot},
		{"dot", "", "2x3x2x3xf32 3x4xf32 2x3x2x4xf32", dot},
		{"dot", "", "3x2x3xf32 1x3x4xf32 3x2x4xf32", dot},
		{"quant_dot", "", "2x2x3xui8 2x3x4xsi8 2x2x4xi32", dot},
		{"quant_dot", "", "2x3xf4E2M1FN 3x4xf4E2M1FN 2x3xf32 3x4xf8E8M0FNU 2x4xf32", dot},
		{"convolution", sliding, "2x4x4x5xf32 6x2x3x2xf32 2x6x3x4xf32", w.convolve},
		{"convolution", "padding = [1], stride = [1], dilation = [1], group = 1", "1x2x4xf32 3x2x3xf32 1x3x4xf32", window{[]int{1}, []int{1}, []int{1}, 1}.convolve},
		{"quant_convolution", sliding, "1x4x4x5xui8 2x2x3x2xi8 1x2x3x4xi32", w.convolve},
		{"backwards_data_convolution", sliding, "1x6x3x4xf32 6x2x3x2xf32 1x4x4x5xf32", w.backwards},
		{"softmax", "axis = 1", "2x3x4xf32 2x3x4xf32", softmax(1)},
		{"softmax", "axis = -1", "4xf32 4xf32", softmax(0)},
		{"reduce_sum", "axes = [2, 0]", "2x3x4xf32 1x3x1xf32", reduced(total, 0, 2)},
		{"reduce_sum", "axes = [0, 1]", "2x3xi32 1x1xi32", reduced(total, 0, 1)},
		{"reduce_mean", "axes = [1]", "2x3x4xf32 2x1x4xf32", reduced(mean, 1)},
		{"reduce_mean", "axes = [1]", "2x3xui8 2x1xui8", reduced(mean, 1)},
		{"reduce_max", "axes = [0]", "2x9xf32 1x9xf32", reduced(slices.Max, 0)},
		{"reduce_max", "axes = [0]", "2x9xsi8 1x9xsi8", reduced(slices.Max, 0)},
		{"reduce_max", "axes = [0]", "2x9xui8 1x9xui8", reduced(slices.Max, 0)},
	}...)
}
