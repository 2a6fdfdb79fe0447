package tosa

import (
	"fmt"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

func resizeOps(c *constraints) []*ir.OpDef {
	shapeOfLength := func(length int64) *ir.Constraint {
		t := ir.Type(ir.Must(shapeType.NewType(ir.IntOf(ir.I64, length))))
		return &ir.Constraint{Summary: fmt.Sprintf("Tosa shape type of rank %d", length), Class: shapeClass, Match: func(other ir.Type) bool { return other == t }}
	}
	return []*ir.OpDef{declare(&ir.OpDef{
		Name: "tosa.resize",
		Operands: slices.Concat(ir.Slots(c.ofRank[4], "input"), ir.Slots(shapeOfLength(4), "scale"),
			ir.Slots(shapeOfLength(2), "offset", "border")),
		Results: ir.Slots(c.ofRank[4], "output"),
		Attrs:   []ir.AttrSlot{ir.Required("mode", resizeMode.Kind())},
		Syntax:  enumSyntax("mode", resizeMode, "resize mode"),
		Verify:  verifyResize,
	}, operator{shapes: resizeShape, run: runResize})}
}

func verifyResize(op *ir.Op) error {
	scales, knownScales := ConstantSizes(op.Operand(1))
	offsets, knownOffsets := ConstantSizes(op.Operand(2))
	borders, knownBorders := ConstantSizes(op.Operand(3))
	if !knownScales || !knownOffsets || !knownBorders {
		return nil
	}
	if slices.Min(scales) <= 0 {
		return op.Errorf("expect all scale values to be > 0, got %s", list(scales))
	}
	in, out := shapeOf(op.Operand(0)), shapeOf(op.Result(0))
	if in == nil || out == nil {
		return nil
	}
	for i, names := range imageAxes(2) {
		size := in[1+i]
		if size == ir.Dynamic || size == 1 {
			continue
		}
		span := (size-1)*scales[2*i] - offsets[i] + borders[i]
		if span%scales[2*i+1] != 0 {
			return op.Errorf("expected (input_%s - 1) * scale_%s_n - offset_%[2]s + border_%[2]s to be wholly divisible by scale_%[2]s_d, "+
				"got ((%d - 1) * %d - %d + %d) / %d", names.size, names.letter, size, scales[2*i], offsets[i], borders[i], scales[2*i+1])
		}
		if err := verifyCalculated(op, names, span/scales[2*i+1]+1, out[1+i]); err != nil {
			return err
		}
	}
	return nil
}

// MLIR lets a dimension of size 1 stretch to whatever the result's type says.
func resizeShape(s *inference) {
	in := s.dims(0, 4)
	shape := []int64{in[0], ir.Dynamic, ir.Dynamic, in[3]}
	scales, knownScales := s.sizes(1)
	offsets, knownOffsets := s.sizes(2)
	borders, knownBorders := s.sizes(3)
	if !knownScales || !knownOffsets || !knownBorders {
		s.give(shape)
		return
	}
	if slices.Min(scales) <= 0 {
		s.fail("its scale [%s] is not positive", list(scales))
		return
	}
	declared := shapeOf(s.op.Result(0))
	for i := range 2 {
		if in[1+i] == 1 && declared != nil && declared[1+i] != ir.Dynamic {
			shape[1+i] = declared[1+i]
		} else {
			shape[1+i] = s.steps(sum(spread(in[1+i], scales[2*i]), shaped.Mul(offsets[i], -1), borders[i]), scales[2*i+1])
		}
	}
	s.give(shape)
}

// sample is where a result lies between two inputs, along one dimension.
type sample struct {
	inputs  [2]int
	weights [2]uint64 // which add up to 1 as floats, and as integers to the scale's numerator
	nearest int
}

// samples returns the sample for each position along dimension i of the result's images.
func samples(r *run, i int, out number) []sample {
	numerator, denominator, offset := r.sizes(1)[2*i], r.sizes(1)[2*i+1], r.sizes(2)[i]
	last := r.in[0].Shape[1+i] - 1
	all := make([]sample, r.shapes[0][1+i])
	for position := range all {
		s, at := &all[position], int64(position)*denominator+offset
		whole, rest := at/numerator, at%numerator
		if rest < 0 {
			whole, rest = whole-1, rest+numerator
		}
		s.inputs = [2]int{int(min(max(whole, 0), last)), int(min(max(whole+1, 0), last))}
		s.nearest = s.inputs[bit(2*rest >= numerator)]
		s.weights = [2]uint64{out.wrap(numerator - rest), out.wrap(rest)}
		if out.isFloat() {
			fraction := num.FDiv.Word(out.fromFloat(float64(rest)), out.fromFloat(float64(numerator)), out.format)
			s.weights = [2]uint64{num.FSub.Word(out.fromFloat(1), fraction, out.format), fraction}
		}
	}
	return all
}

func runResize(r *run) {
	n := r.output()
	in, out := r.converted(r.in[0], r.operand(0), n, 0), r.result()
	rows, columns := samples(r, 0, n), samples(r, 1, n)
	height, width, channels := int(in.Shape[1]), int(in.Shape[2]), int(in.Shape[3])
	add, multiply, interpolates := n.binary(num.FAdd, num.Add, 0), n.multiply(), IsBilinear(r.op)
	r.Parallel(out.Len()/channels, int64(4*channels), func(start, end int) {
		for pixel := start; pixel < end; pixel++ {
			image, y, x := pixel/len(columns)/len(rows), &rows[pixel/len(columns)%len(rows)], &columns[pixel%len(columns)]
			first := func(row, column int) int { return ((image*height+row)*width + column) * channels }
			if !interpolates {
				out.CopyFrom(pixel*channels, in, first(y.nearest, x.nearest), channels)
				continue
			}
			for channel := range channels {
				total, poison := uint64(0), false
				for corner := range 4 {
					v := in.At(first(y.inputs[corner/2], x.inputs[corner%2]) + channel)
					term, _ := multiply(v.Bits, y.weights[corner/2], 0)
					term, _ = multiply(term, x.weights[corner%2], 0)
					if corner > 0 {
						term, _ = add(total, term, 0)
					}
					total, poison = term, poison || v.Poison
				}
				store(out, pixel*channels+channel, total, poison)
			}
		}
	})
}
