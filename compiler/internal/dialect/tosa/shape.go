package tosa

import (
	"errors"
	"math/bits"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// maxSizes is the most numbers that a constant shape is expanded to. A splat may claim any number.
const maxSizes = 1 << 16

var errTooManySizes = errors.New("a shape may have at most 65536 sizes")

// shapeOps declares the operations that compute values of a shape type.
func shapeOps(c *constraints) []*ir.OpDef {
	output := ir.Slots(c.shape, "output")
	def := func(name string, operands []ir.Slot, attrs []ir.AttrSlot, verify func(*ir.Op) error, sizes func(r *run) []int64) *ir.OpDef {
		return declare(&ir.OpDef{Name: name, Operands: operands, Results: output, Attrs: attrs, Verify: verify}, operator{
			shapes: func(s *inference) { s.give([]int64{int64(LengthOf(s.op.Result(0)))}) },
			run: func(r *run) {
				out, computed := r.NewZeros(ir.I64, r.shapes[0]), sizes(r)
				if len(computed) != out.Len() {
					r.Undefined("'%s' gives %d sizes to a value of type '%v'", name, len(computed), r.op.Type())
				}
				copy(interp.Elements[int64](out), computed)
				r.give(out)
			},
		})
	}
	// each declares an operation on each size, which is valid only where f reports true.
	each := func(name string, f func(x, y int64) (int64, bool), operands ...string) *ir.OpDef {
		d := def(name, ir.Slots(c.shape, operands...), nil, nil, func(r *run) []int64 {
			sizes, others := slices.Clone(r.sizes(0)), r.sizes(len(operands)-1)
			for i, size := range sizes {
				var ok bool
				if sizes[i], ok = f(size, others[i]); !ok {
					r.Undefined("'%s' is not defined for [%s]", name, list([]int64{size, others[i]}[:len(operands)]))
				}
			}
			return sizes
		})
		d.Impls = slices.Insert(d.Impls, 0, any(sameLengths{}))
		return d
	}
	exact := func(f *num.IntBinary) func(x, y int64) (int64, bool) {
		return func(x, y int64) (int64, bool) {
			result, fault := f.Word(uint64(x), uint64(y), 64, num.NSW)
			return int64(result), fault == num.OK
		}
	}
	division := func(f func(x, y int64) int64) func(x, y int64) (int64, bool) {
		return func(x, y int64) (int64, bool) { return f(x, max(y, 1)), x >= 0 && y > 0 }
	}
	index := scalarOf("32-bit signless integer", signless(32))
	return []*ir.OpDef{
		{
			Name:    "tosa.const_shape",
			Results: output,
			Attrs:   []ir.AttrSlot{ir.Required("values", indexElementsKind())},
			Traits:  ir.Pure | ir.ConstantLike,
			Format:  functionalFormat,
			Verify:  verifyConstShape,
			Fold:    foldToValues,
			Eval:    interp.Constant(constantShape),
		},
		each("tosa.add_shape", exact(num.Add), "input1", "input2"),
		each("tosa.sub_shape", exact(num.Sub), "input1", "input2"),
		each("tosa.mul_shape", exact(num.Mul), "input1", "input2"),
		each("tosa.max_shape", exact(num.SMax), "input1", "input2"),
		each("tosa.min_shape", exact(num.SMin), "input1", "input2"),
		each("tosa.div_floor_shape", division(func(x, y int64) int64 { return x / y }), "input1", "input2"),
		each("tosa.div_ceil_shape", division(func(x, y int64) int64 { return x/y + min(x%y, 1) }), "input1", "input2"),
		each("tosa.mod_shape", division(func(x, y int64) int64 { return x % y }), "input1", "input2"),
		each("tosa.exp2_shape", func(x, _ int64) (int64, bool) { return 1 << uint64(x), x >= 0 && x < 63 }, "input"),
		each("tosa.log2_ceil_shape", func(x, _ int64) (int64, bool) { return int64(bits.Len64(uint64(x - 1))), x > 0 }, "input"),
		each("tosa.log2_floor_shape", func(x, _ int64) (int64, bool) { return int64(bits.Len64(uint64(x)) - 1), x > 0 }, "input"),
		def("tosa.dim", ir.Slots(c.atLeast1D, "input1"), []ir.AttrSlot{axisSlot()}, verifyDim, runDim),
		def("tosa.concat_shape", []ir.Slot{ir.Many("input", c.shape)}, nil, verifyConcatShape, func(r *run) (sizes []int64) {
			for i := range r.in {
				sizes = append(sizes, r.sizes(i)...)
			}
			return sizes
		}),
		def("tosa.slice_shape", append(ir.Slots(c.shape, "input"), ir.Slots(index, "start", "size")...), nil, verifySliceShape, runSliceShape),
	}
}

func sizesType(length int) *ir.TensorType {
	return ir.Must(ir.Tensor([]int64{int64(length)}, ir.Index, nil))
}

// ConstantSizes returns the numbers in a value of a shape type, if a tosa.const_shape defines it.
func ConstantSizes(v *ir.Value) ([]int64, bool) {
	if op := v.Op(); op != nil && op.Name() == "tosa.const_shape" && LengthOf(v) <= maxSizes {
		// This may be asked of an operation that is not verified yet.
		if values, ok := op.Attr("values").(*ir.DenseAttr); ok && values.Len() >= LengthOf(v) && values.Len() <= maxSizes {
			return values.Ints()[:LengthOf(v)], true
		}
	}
	return nil, false
}

// Sizes have 64 bits, whatever the width of index.
func constantShape(m *interp.Machine, op *ir.Op) interp.Value {
	sizes, ok := ConstantSizes(op.Result(0))
	if !ok {
		m.Unsupported("%v", errTooManySizes)
	}
	a := m.NewZeros(ir.I64, []int64{int64(len(sizes))})
	copy(interp.Elements[int64](a), sizes)
	return a.Value()
}

// resolvableShapes checks that each operand of a shape type comes from an operation of this dialect.
type resolvableShapes struct{}

func (resolvableShapes) Check(op *ir.Op) error {
	for i := range op.NumOperands() {
		if v := op.Operand(i); IsShape(v.Type()) && (v.IsArg() || v.Op().Def.Dialect() != op.Def.Dialect()) {
			return op.Errorf("shape operand is not compile time resolvable")
		}
	}
	return nil
}

// sameLengths checks that the operands and the result have one shape type.
type sameLengths struct{}

func (sameLengths) Check(op *ir.Op) error {
	if op.Operand(0).Type() != op.Operand(op.NumOperands()-1).Type() {
		return op.Errorf("operands don't have matching ranks")
	}
	if op.Operand(0).Type() != op.Type() {
		return op.Errorf("result shape has different rank than operands")
	}
	return nil
}

// The empty shape may also be written with one element.
func verifyConstShape(op *ir.Op) error {
	shape, length := valuesOf(op).ShapedType().Shape(), int64(LengthOf(op.Result(0)))
	if len(shape) != 1 {
		return op.Errorf("expect elements in attribute values with rank 1")
	}
	if shape[0] != length && (shape[0] != 1 || length != 0) {
		return op.Errorf("expect number of elements in attribute values (%d) to be equal to the rank (%d) for the result shape type", shape[0], length)
	}
	return nil
}

func verifyDim(op *ir.Op) error {
	if length := LengthOf(op.Result(0)); length != 1 {
		return op.Errorf("expect output shape type to contain one element, got '%v'", op.Type())
	}
	if in, axis := shapeOf(op.Operand(0)), op.Int("axis"); in != nil && (axis < 0 || axis >= int64(len(in))) {
		return op.Errorf("expect axis to be in the range [0, %d), got %d", len(in), axis)
	}
	return nil
}

func runDim(r *run) []int64 {
	shape, axis := r.in[0].Shape, r.op.Int("axis")
	if axis < 0 || axis >= int64(len(shape)) {
		r.Undefined("a tensor of rank %d has no axis %d", len(shape), axis)
	}
	return shape[axis : axis+1]
}

func verifyConcatShape(op *ir.Op) error {
	total := 0
	for _, v := range op.Operands() {
		total += LengthOf(v)
	}
	if length := LengthOf(op.Result(0)); length != total {
		return op.Errorf("requires output shape rank to be equal to the sum of the input shape ranks (%d), got %d", total, length)
	}
	return nil
}

func verifySliceShape(op *ir.Op) error {
	start, knownStart := constantScalar(op.Operand(1), true)
	size, knownSize := constantScalar(op.Operand(2), true)
	switch have, want := int64(LengthOf(op.Operand(0))), int64(LengthOf(op.Result(0))); {
	case knownStart && start < 0:
		return op.Errorf("expected non-negative start index, got %d", start)
	case !knownSize:
		return nil
	case size <= 0:
		return op.Errorf("expected positive size, got %d", size)
	case size != want:
		return op.Errorf("expected output type size to be equal to size attribute, got %d vs %d", want, size)
	case knownStart && start+size > have:
		return op.Errorf("expected start + size to be less than or equal to input shape rank (%d), got %d", have, start+size)
	}
	return nil
}

func runSliceShape(r *run) []int64 {
	sizes, start, size := r.sizes(0), int(int32(r.scalar(1))), int(int32(r.scalar(2)))
	if start < 0 || size <= 0 || start+size > len(sizes) {
		r.Undefined("%d sizes from position %d are not within a shape of %d", size, start, len(sizes))
	}
	return sizes[start : start+size]
}
