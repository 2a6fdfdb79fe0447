package tosa

import (
	"math"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

func fourierOps(c *constraints) []*ir.OpDef {
	results := ir.Slots(c.ofRank[3], "output_real", "output_imag")
	return []*ir.OpDef{
		declare(&ir.OpDef{
			Name:      "tosa.fft2d",
			Operands:  ir.Slots(c.ofRank[3], "input_real", "input_imag"),
			Results:   results,
			Attrs:     []ir.AttrSlot{ir.Required("inverse", ir.BoolKind), localBoundSlot()},
			Traits:    ir.SameElemTypes,
			NameValue: ir.NameBySlot,
			Verify:    verifyFFT,
		}, operator{shapes: fourierShape, run: runFourier}),
		declare(&ir.OpDef{
			Name:      "tosa.rfft2d",
			Operands:  ir.Slots(c.ofRank[3], "input_real"),
			Results:   results,
			Attrs:     []ir.AttrSlot{localBoundSlot()},
			Traits:    ir.SameElemTypes,
			NameValue: ir.NameBySlot,
			Verify:    verifyRFFT,
		}, operator{shapes: fourierShape, run: runFourier}),
	}
}

func isPowerOfTwo(size int64) bool { return size > 0 && size&(size-1) == 0 }

// verifyFourierSizes checks the height and the width of the images, where every operand shows them.
func verifyFourierSizes(op *ir.Op) error {
	for i, names := range imageAxes(2) {
		size, other := shapeOf(op.Operand(0))[1+i], shapeOf(op.Operand(op.NumOperands() - 1))[1+i]
		if size != ir.Dynamic && other != ir.Dynamic && !isPowerOfTwo(size) {
			return op.Errorf("expected %s to be a power of two, got %d", names.size, size)
		}
	}
	return nil
}

func verifyFloatResults(op *ir.Op) error {
	if !ir.IsFloat(elemOf(op.Result(0))) {
		return op.Errorf("requires a floating point type")
	}
	return nil
}

func verifyFFT(op *ir.Op) error {
	values := append(op.Operands(), op.Results()...)
	for i, a := range values {
		for _, b := range values[:i] {
			if !compatible(shapeOf(a), shapeOf(b)) {
				return op.Errorf("requires the same shape for all operands and results")
			}
		}
	}
	if err := verifyFloatResults(op); err != nil || shapeOf(op.Operand(0)) == nil || shapeOf(op.Operand(1)) == nil {
		return err
	}
	return verifyFourierSizes(op)
}

func verifyRFFT(op *ir.Op) error {
	if err := verifyFloatResults(op); err != nil {
		return err
	}
	in, out := shapeOf(op.Operand(0)), shapeOf(op.Result(0))
	if !compatible(out, shapeOf(op.Result(1))) {
		return op.Errorf("expected output shapes to match, got %s", ir.QuoteTypes(op.ResultTypes()))
	}
	if in == nil {
		return nil
	}
	if err := verifyFourierSizes(op); err != nil || out == nil {
		return err
	}
	if !compatible(in[:2], out[:2]) {
		return op.Errorf("expected batch and height dimensions of input/output to match, got input='%v' output='%v'",
			op.Operand(0).Type(), op.Result(0).Type())
	}
	if in[2] != ir.Dynamic && differ(out[2], in[2]/2+1) {
		return op.Errorf("expected output width to be equal to input_width / 2 + 1, got %d", out[2])
	}
	return nil
}

func fourierShape(s *inference) {
	in, other := s.dims(0, 3), s.dims(len(s.in)-1, 3)
	shape := make([]int64, 3)
	for dim := range shape {
		shape[dim] = s.same("a size", in[dim], other[dim])
		if dim > 0 && shape[dim] != ir.Dynamic && !isPowerOfTwo(shape[dim]) {
			s.fail("%d is not a power of two", shape[dim])
		}
	}
	if len(s.in) == 1 && shape[2] != ir.Dynamic {
		shape[2] = shape[2]/2 + 1 // the other half mirrors this one
	}
	s.give(shape)
	s.give(shape)
}

// runFourier sums the specification's terms in its order, so it takes the square of an image's size.
func runFourier(r *run) {
	n, realIn := r.output(), r.in[0]
	var imagIn *interp.Array
	turn := 2 * math.Pi
	if len(r.in) > 1 {
		imagIn = r.in[1]
		turn = choose(r.op.Flag("inverse"), -turn, turn)
	}
	f, height, width := n.format, int(realIn.Shape[1]), int(realIn.Shape[2])
	fraction := func(a, b int) uint64 { return num.FDiv.Word(n.fromFloat(float64(a)), n.fromFloat(float64(b)), f) }
	cosines, sines := make([]uint64, height*width), make([]uint64, height*width)
	for i := range cosines {
		angle := num.FMul.Word(n.fromFloat(turn), num.FAdd.Word(fraction(i/width, height), fraction(i%width, width), f), f)
		cosines[i], sines[i] = num.Cos.Word(angle, f), num.Sin.Word(angle, f)
	}
	realOut, imagOut := r.result(), r.result()
	outWidth := int(realOut.Shape[2])
	r.Parallel(realOut.Len(), int64(len(cosines)), func(start, end int) {
		for i := start; i < end; i++ {
			image, y, x := i/outWidth/height*len(cosines), i/outWidth%height, i%outWidth
			var realSum, imagSum uint64
			poison := false
			for at := range cosines {
				angle := (at/width*y)%height*width + (at%width*x)%width
				re := realIn.At(image + at)
				realTerm, imagTerm := num.FMul.Word(re.Bits, cosines[angle], f), num.FNeg.Word(num.FMul.Word(re.Bits, sines[angle], f), f)
				if imagIn != nil {
					im := imagIn.At(image + at)
					realTerm = num.FAdd.Word(realTerm, num.FMul.Word(im.Bits, sines[angle], f), f)
					imagTerm = num.FAdd.Word(imagTerm, num.FMul.Word(im.Bits, cosines[angle], f), f)
					poison = poison || im.Poison
				}
				realSum, imagSum = num.FAdd.Word(realSum, realTerm, f), num.FAdd.Word(imagSum, imagTerm, f)
				poison = poison || re.Poison
			}
			store(realOut, i, realSum, poison)
			store(imagOut, i, imagSum, poison)
		}
	})
}
