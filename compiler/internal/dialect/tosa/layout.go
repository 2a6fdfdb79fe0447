package tosa

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/linalg"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Inferred stands in a shape operand for a size that follows from the others.
const Inferred = -1

// layoutOps declares the operators that only move elements.
func layoutOps(c *constraints) []*ir.OpDef {
	def := func(name string, more []ir.Slot, attrs []ir.AttrSlot, verify func(*ir.Op) error, shapes func(*inference), move func(*run)) *ir.OpDef {
		return declare(&ir.OpDef{
			Name:     name,
			Operands: append(ir.Slots(c.atLeast1D, "input1"), more...),
			Results:  ir.Slots(c.atLeast1D, "output"),
			Attrs:    attrs,
			Verify:   func(op *ir.Op) error { return firstError(verifyKeepsElements(op, 0), verify(op)) },
		}, operator{shapes: shapes, run: func(r *run) {
			r.needSameElements(0)
			move(r)
		}})
	}
	axis := []ir.AttrSlot{axisSlot()}

	concat := def("tosa.concat", nil, axis, nil, concatShape, runConcat)
	concat.Operands[0].Arity, concat.Verify = ir.Variadic, verifyConcat

	reshape := def("tosa.reshape", ir.Slots(c.shape, "shape"), nil, verifyReshape, reshapeShape,
		func(r *run) { r.give(r.in[0].Reshaped(r.shapes[0])) })
	reshape.Operands[0].Type, reshape.Results[0].Type = c.tensor, c.tensor

	transpose := def("tosa.transpose", nil, []ir.AttrSlot{ir.Required("perms", ir.I32ArrayKind)}, verifyTranspose, transposeShape, runTranspose)
	transpose.Rules = []ir.TypeRule{ir.Holds("all of {input1, output} have same element type", func(op *ir.Op) bool {
		return elemOf(op.Operand(0)) == elemOf(op.Result(0))
	})}

	padValue := unrankedOr("tosa-conformant unranked tensor of "+intOrFloatSummary+" values or tosa-conformant scalar tensor of number values",
		c.zeroPoint, tensorOf("", isNumber, isScalarShape))
	return []*ir.OpDef{
		inferTypes(concat), reshape, transpose,
		def("tosa.pad", []ir.Slot{ir.One("padding", c.shape), ir.One("pad_const", padValue)}, nil, verifyPad, padShape, runPad),
		def("tosa.slice", ir.Slots(c.shape, "start", "size"), nil, verifySlice, sliceShape, runSlice),
		def("tosa.tile", ir.Slots(c.shape, "multiples"), nil, verifyTile, tileShape, runTile),
		def("tosa.reverse", nil, axis, verifyReverse, reverseShape, runReverse),
	}
}

// offsetOf returns the position of an element among those of a shape.
func offsetOf(indices, shape []int64) int64 {
	offset := int64(0)
	for dim, index := range indices {
		offset = offset*shape[dim] + index
	}
	return offset
}

func verifyConcat(op *ir.Op) error {
	first := -1 // the first operand that has a rank
	for i := range op.NumOperands() {
		if err := verifyKeepsElements(op, i); err != nil {
			return err
		}
		if first < 0 && shapeOf(op.Operand(i)) != nil {
			first = i
		}
	}
	if op.NumOperands() == 0 {
		return op.Errorf("expect at least one input")
	}
	if first < 0 {
		return nil
	}
	axis, want := int(op.Int("axis")), shapeOf(op.Operand(first))
	if axis < 0 || axis >= len(want) {
		return op.Errorf("expect axis to be within range 0 < axis < rank(input1[firstRankedTensorIdx]), got %d", axis)
	}
	if slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool { return shapeOf(v) == nil }) {
		return nil
	}
	total := int64(0)
	for i := range op.NumOperands() {
		shape := shapeOf(op.Operand(i))
		if len(shape) != len(want) {
			return op.Errorf("expect all operands to have the same rank, but got %d vs %d on operands 0 and %d", len(want), len(shape), i)
		}
		for dim, size := range shape {
			if dim != axis && differ(size, want[dim]) {
				return op.Errorf("expect all operand shapes to have the same sizes on non-axis dimensions, but got %d vs %d "+
					"at index %d on operands 0 and %d", size, want[dim], dim, i)
			}
		}
		total = sum(total, shape[axis])
	}
	out := shapeOf(op.Result(0))
	if out != nil && len(out) != len(want) {
		return op.Errorf("expect output rank to match inputs rank, got %d vs %d", len(out), len(want))
	}
	if out != nil && differ(total, out[axis]) {
		return op.Errorf("requires sum of axis dimensions of input1 equal to output axis dimension, got %d and %d", total, out[axis])
	}
	return nil
}

func concatShape(s *inference) {
	first := slices.IndexFunc(s.in, func(shape []int64) bool { return shape != nil })
	if first < 0 {
		s.give(nil)
		return
	}
	axis, shape := int(s.op.Int("axis")), slices.Clone(s.in[first])
	if axis < 0 || axis >= len(shape) {
		s.fail("an operand of rank %d has no axis %d", len(shape), axis)
		return
	}
	shape[axis] = 0
	for i := range s.in {
		for dim, size := range s.dims(i, len(shape)) {
			if dim == axis {
				shape[dim] = sum(shape[dim], size)
			} else if differ(shape[dim], size) {
				s.fail("Cannot concat tensors with different sizes on the non-axis dimension %d", dim)
				return
			} else if size != ir.Dynamic {
				shape[dim] = size
			}
		}
	}
	s.give(shape)
}

func runConcat(r *run) {
	out, axis := r.result(), r.op.Int("axis")
	strides, offset := ir.RowMajorStrides(out.Shape), int64(0)
	for i, part := range r.in {
		r.needSameElements(i)
		r.SetStrided(out, offset, strides, part)
		offset += part.Shape[axis] * strides[axis]
	}
}

func verifyReshape(op *ir.Op) error {
	// Other operators let mxint8 stand for any element type, but a reshape does not.
	if from, to := elemOf(op.Operand(0)), elemOf(op.Result(0)); from != to {
		return op.Errorf("expect input and output to have same element type, got '%v' and '%v'", from, to)
	}
	sizes, known := ConstantSizes(op.Operand(1))
	if !known {
		return nil
	}
	if first := slices.Index(sizes, Inferred); first >= 0 && slices.Contains(sizes[first+1:], Inferred) {
		return op.Errorf("expected at most one target dimension to be -1")
	}
	out := shapeOf(op.Result(0))
	if out == nil {
		return nil
	}
	if len(sizes) != len(out) {
		return op.Errorf("new shape does not match result rank")
	}
	given, complete := int64(1), true
	for dim, size := range sizes {
		if size != Inferred && differ(size, out[dim]) {
			return op.Errorf("new shape is inconsistent with result shape")
		}
		if size != ir.Dynamic && size < Inferred {
			return op.Errorf("new shape has invalid tensor dimension size %d", size)
		}
		given, complete = given*max(size, 1), complete && size > 0
	}
	have, static := ir.NumElements(op.Operand(0).Type())
	if !static {
		return nil
	}
	if want, ok := ir.NumElements(op.Type()); ok && want != have {
		return op.Errorf("cannot reshape %d elements into %d", have, want)
	}
	if complete && given != have || given > have {
		return op.Errorf("cannot reshape %d elements into %d", have, given)
	}
	return nil
}

func reshapeShape(s *inference) {
	sizes, known := s.sizes(1)
	if !known {
		s.give(unknownSizes(LengthOf(s.op.Operand(1))))
		return
	}
	shape, have := append([]int64{}, sizes...), ir.Dynamic
	if s.in[0] != nil {
		have = shaped.Product(s.in[0])
	}
	if at := slices.Index(shape, Inferred); at >= 0 {
		shape[at] = 1
		others := shaped.Product(shape)
		shape[at] = ir.Dynamic
		if have != ir.Dynamic && others > 0 {
			shape[at] = have / others
		}
	}
	if differ(have, shaped.Product(shape)) {
		s.fail("%d elements do not fill the shape [%s]", have, list(sizes))
	}
	s.give(shape)
}

func verifyTranspose(op *ir.Op) error {
	perms, in, out := op.Ints("perms"), shapeOf(op.Operand(0)), shapeOf(op.Result(0))
	switch {
	case in != nil && len(perms) != len(in):
		return op.Errorf("expected perms attribute to have size %d (input rank) but got size %d", len(in), len(perms))
	case in != nil && out != nil && len(in) != len(out):
		return op.Errorf("expected input tensor rank to equal result tensor rank")
	case out != nil && len(perms) != len(out):
		return op.Errorf("expected perms attribute to have size %d (output rank) but got size %d", len(out), len(perms))
	case !linalg.IsPermutation(perms):
		return op.Errorf("expected valid permutation indices")
	case in == nil || out == nil:
		return nil
	case differ(shaped.Product(in), shaped.Product(out)):
		return op.Errorf("expected input1 and output to have same numbers of elements, got %d and %d", shaped.Product(in), shaped.Product(out))
	}
	for dim, from := range perms {
		if differ(in[from], out[dim]) {
			return op.Errorf("expected output tensor dim %d to match input dim %d with value of %d", dim, from, in[from])
		}
	}
	return nil
}

func transposeShape(s *inference) {
	perms := s.op.Ints("perms")
	if s.in[0] != nil {
		s.give(linalg.Permuted(s.dims(0, len(perms)), perms))
	} else {
		s.give(nil)
	}
}

func runTranspose(r *run) {
	r.give(r.Strided(r.in[0], r.shapes[0], 0, linalg.Permuted(ir.RowMajorStrides(r.in[0].Shape), r.op.Ints("perms"))))
}

func verifyPad(op *ir.Op) error {
	in, out := shapeOf(op.Operand(0)), shapeOf(op.Result(0))
	if err := verifyKeepsElements(op, 2); err != nil || in == nil || out == nil {
		return err
	}
	if len(in) != len(out) {
		return op.Errorf("expect same input and output tensor rank, but got inputRank: %d, outputRank: %d", len(in), len(out))
	}
	padding, known := ConstantSizes(op.Operand(1))
	if !known {
		return nil
	}
	if len(padding) != 2*len(in) {
		return op.Errorf("padding tensor must have %d * 2 = %d elements, but got %d", len(in), 2*len(in), len(padding))
	}
	for dim, size := range in {
		before, after := padding[2*dim], padding[2*dim+1]
		if min(before, after) < Inferred {
			return op.Errorf("invalid padding values at dimension %d: values must be non-negative or -1 for dynamic padding, got [%d, %d]",
				dim, before, after)
		}
		if size != ir.Dynamic && out[dim] != ir.Dynamic && out[dim] != size+before+after {
			return op.Errorf("mismatch in output shape at dimension %d: expected %d + %d + %d = %d, but got %d",
				dim, size, before, after, size+before+after, out[dim])
		}
	}
	return nil
}

func padShape(s *inference) {
	padding, known := s.sizes(1)
	if s.in[0] == nil || !known {
		s.give(unknownSizes(LengthOf(s.op.Operand(1)) / 2))
		return
	}
	if len(padding) != 2*len(s.in[0]) {
		s.fail("it has %d amounts of padding for %d dimensions", len(padding), len(s.in[0]))
		return
	}
	shape := unknownSizes(len(s.in[0]))
	for dim, size := range s.in[0] {
		if before, after := padding[2*dim], padding[2*dim+1]; min(before, after) >= 0 {
			shape[dim] = sum(size, before, after)
		} else {
			s.fail("its padding [%s] is negative", list(padding))
		}
	}
	s.give(shape)
}

func runPad(r *run) {
	r.needSameElements(2)
	if r.in[2].Len() != 1 {
		r.Undefined("'tosa.pad' has %d values to pad with", r.in[2].Len())
	}
	out := r.result()
	out.Fill(r.in[2].At(0))
	corner := make([]int64, len(out.Shape))
	for dim := range corner {
		corner[dim] = r.sizes(1)[2*dim]
	}
	r.SetStrided(out, offsetOf(corner, out.Shape), ir.RowMajorStrides(out.Shape), r.in[0])
}

func verifySlice(op *ir.Op) error {
	switch in, out := shapeOf(op.Operand(0)), shapeOf(op.Result(0)); {
	case in == nil:
		return nil
	case out != nil && len(in) != len(out):
		return op.Errorf("expect input1 and output to have the same ranks, got %d and %d", len(in), len(out))
	case LengthOf(op.Operand(1)) != len(in):
		return op.Errorf("length of start is not equal to rank of input shape")
	case LengthOf(op.Operand(2)) != len(in):
		return op.Errorf("length of size is not equal to rank of input shape")
	}
	return nil
}

// A size of -1 takes the rest of its dimension.
func sliceShape(s *inference) {
	starts, knownStarts := s.sizes(1)
	sizes, knownSizes := s.sizes(2)
	shape := unknownSizes(LengthOf(s.op.Operand(2)))
	if !knownStarts || !knownSizes {
		s.give(shape)
		return
	}
	if len(starts) != len(sizes) {
		s.fail("it has %d starts and %d sizes", len(starts), len(sizes))
		return
	}
	for dim, limit := range s.dims(0, len(sizes)) {
		start, size := starts[dim], sizes[dim]
		if size == Inferred && start >= 0 {
			size = sum(limit, -start)
		}
		if start < 0 || size != ir.Dynamic && (size <= 0 || limit != ir.Dynamic && size > limit-start) {
			s.fail("the slice at [%s] of size [%s] is not within the shape [%s]", list(starts), list(sizes), dimList(s.in[0]))
		} else {
			shape[dim] = size
		}
	}
	s.give(shape)
}

func runSlice(r *run) {
	in := r.in[0]
	r.give(r.Strided(in, r.shapes[0], offsetOf(r.sizes(1), in.Shape), ir.RowMajorStrides(in.Shape)))
}

func verifyTile(op *ir.Op) error {
	switch in, out, length := shapeOf(op.Operand(0)), shapeOf(op.Result(0)), LengthOf(op.Operand(1)); {
	case in != nil && len(in) != length:
		return op.Errorf("expect 'multiples' to have rank %d but got %d.", len(in), length)
	case in != nil && out != nil && len(in) != len(out):
		return op.Errorf("expect same input and output tensor rank.")
	case in == nil && out != nil && len(out) != length:
		return op.Errorf("expect 'multiples' array to have length %d but got %d.", len(out), length)
	}
	multiples, _ := ConstantSizes(op.Operand(1))
	if slices.ContainsFunc(multiples, func(n int64) bool { return n <= 0 && n != Inferred }) {
		return op.Errorf("expect element of 'multiples' to be positive integer or -1.")
	}
	return nil
}

// A multiple of -1 can only be had from the type of the result.
func tileShape(s *inference) {
	multiples, known := s.sizes(1)
	shape := unknownSizes(LengthOf(s.op.Operand(1)))
	if !known {
		s.give(shape)
		return
	}
	declared := shapeOf(s.op.Result(0))
	for dim, size := range s.dims(0, len(shape)) {
		switch {
		case multiples[dim] > 0:
			shape[dim] = shaped.Mul(size, multiples[dim])
		case multiples[dim] == Inferred && declared != nil && declared[dim] != ir.Dynamic && (size == ir.Dynamic || declared[dim]%size == 0):
			shape[dim] = declared[dim]
		default:
			s.fail("nothing says how often to repeat dimension %d", dim)
		}
	}
	s.give(shape)
}

// Each dimension is read as two: which copy, and where in it.
func runTile(r *run) {
	in := r.in[0]
	var shape, strides []int64
	for dim, stride := range ir.RowMajorStrides(in.Shape) {
		shape, strides = append(shape, r.shapes[0][dim]/in.Shape[dim], in.Shape[dim]), append(strides, 0, stride)
	}
	r.give(r.Strided(in, shape, 0, strides).Reshaped(r.shapes[0]))
}

func verifyReverse(op *ir.Op) error {
	switch axis, in, out := int(op.Int("axis")), shapeOf(op.Operand(0)), shapeOf(op.Result(0)); {
	case axis < 0:
		return op.Errorf("expected non-negative reverse axis")
	case in != nil && axis >= len(in):
		return op.Errorf("expect input tensor rank (%d) to be larger than reverse axis (%d)", len(in), axis)
	case in != nil && out != nil && len(in) != len(out):
		return op.Errorf("expect output tensor rank to be equal to input tensor rank")
	case out != nil && axis >= len(out):
		return op.Errorf("expect output tensor rank (%d) to be larger than reverse axis (%d)", len(out), axis)
	}
	return nil
}

func reverseShape(s *inference) {
	s.axis()
	s.give(s.in[0])
}

func runReverse(r *run) {
	in, axis := r.in[0], r.op.Int("axis")
	strides := ir.RowMajorStrides(in.Shape)
	last := (in.Shape[axis] - 1) * strides[axis]
	strides[axis] = -strides[axis]
	r.give(r.Strided(in, in.Shape, last, strides))
}
