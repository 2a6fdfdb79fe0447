package tosa

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

func reductionOps(c *constraints) []*ir.OpDef {
	reduction := func(name string, fromZero bool, combine kernelOf) *ir.OpDef {
		return inferTypes(declare(&ir.OpDef{
			Name:     name,
			Operands: ir.Slots(c.atLeast1D, "input"),
			Results:  ir.Slots(c.atLeast1D, "output"),
			Attrs:    []ir.AttrSlot{axisSlot()},
			Verify:   verifyReduction,
		}, operator{shapes: reductionShape, run: func(r *run) { runReduction(r, fromZero, combine) }}))
	}
	return []*ir.OpDef{
		reduction("tosa.reduce_all", false, onIntegers(num.And)),
		reduction("tosa.reduce_any", false, onIntegers(num.Or)),
		reduction("tosa.reduce_sum", true, func(_ *ir.Op, n number) kernel { return n.add() }),
		reduction("tosa.reduce_product", false, func(_ *ir.Op, n number) kernel { return n.multiply() }),
		withNaNMode(reduction("tosa.reduce_max", false, maximum)),
		withNaNMode(reduction("tosa.reduce_min", false, minimum)),
		withNaNMode(declare(&ir.OpDef{
			Name:     "tosa.argmax",
			Operands: ir.Slots(c.atLeast1D, "input"),
			Results:  ir.Slots(c.tensor, "output"),
			Attrs:    []ir.AttrSlot{axisSlot()},
			Verify:   verifyArgMax,
		}, operator{shapes: argMaxShape, run: runArgMax})),
	}
}

func verifyReduction(op *ir.Op) error {
	axis, in, out := int(op.Int("axis")), shapeOf(op.Operand(0)), shapeOf(op.Result(0))
	switch {
	case axis < 0:
		return op.Errorf("reduce axis must not be negative")
	case in != nil && axis >= len(in):
		return op.Errorf("expect input tensor rank (%d) to be larger than reduce axis (%d)", len(in), axis)
	case out == nil:
		return nil
	case in != nil && len(in) != len(out):
		return op.Errorf("expect output tensor rank to be equal to input tensor rank")
	case axis >= len(out):
		return op.Errorf("expect output tensor rank (%d) to be larger than reduce axis (%d)", len(out), axis)
	case differ(out[axis], 1):
		return op.Errorf("expect reduced dimension size to be 1, got %d", out[axis])
	}
	return nil
}

func reductionShape(s *inference) {
	axis, ok := s.axis()
	if !ok {
		s.give(nil)
		return
	}
	shape := slices.Clone(s.in[0])
	shape[axis] = 1
	s.give(shape)
}

// runReduction combines the elements along the axis in order. It starts from the first, or from zero
// where that makes a difference: a sum of -0 alone is +0.
func runReduction(r *run, fromZero bool, of kernelOf) {
	combine := of(r.op, r.output())
	if combine == nil {
		r.unsupported(r.output().t)
	}
	in, out := r.in[0], r.result()
	_, length, inner := around(in.Shape, int(r.op.Int("axis")))
	anyPoison := in.HasPoison()
	r.Parallel(out.Len(), int64(length), func(start, end int) {
		for i := start; i < end; i++ {
			at := i/inner*inner*length + i%inner
			total, poison := uint64(0), false
			for k := range length {
				fault := num.OK
				if k == 0 && !fromZero {
					total = in.Bits(at)
				} else {
					total, fault = combine(total, in.Bits(at), 0)
				}
				poison = poison || fault != num.OK || anyPoison && in.IsPoison(at)
				at += inner
			}
			store(out, i, total, poison)
		}
	})
}

func verifyArgMax(op *ir.Op) error {
	if !ir.IsInt(elemOf(op.Result(0))) {
		return op.Errorf("result tensor is not of integer type")
	}
	axis, in, out := int(op.Int("axis")), shapeOf(op.Operand(0)), shapeOf(op.Result(0))
	if in == nil {
		return nil
	}
	if axis < 0 || axis >= len(in) {
		return op.Errorf("specified axis is outside the rank of the tensor")
	}
	if want := without(in, axis); !compatible(want, out) {
		return op.Errorf("expected output shape '%s', got '%s'", list(want), list(out))
	}
	return nil
}

func without(shape []int64, axis int) []int64 {
	return slices.Delete(slices.Clone(shape), axis, axis+1)
}

func argMaxShape(s *inference) {
	if axis, ok := s.axis(); ok {
		s.give(without(s.in[0], axis))
	} else {
		s.give(nil)
	}
}

// The first of the greatest elements wins. A NaN is the greatest of all, or with IGNORE the least.
func runArgMax(r *run) {
	n, index, ignoreNaN := r.operand(0), r.output(), IgnoresNaN(r.op)
	greater := n.comparison(num.FOGT, num.SGT, num.UGT)
	beats := func(x, best uint64) bool {
		if n.isNaN(x) != n.isNaN(best) {
			return n.isNaN(best) == ignoreNaN
		}
		holds, _ := greater(x, best, 0)
		return holds != 0
	}
	in, out := r.in[0], r.result()
	_, length, inner := around(in.Shape, int(r.op.Int("axis")))
	r.Parallel(out.Len(), int64(length), func(start, end int) {
		for i := start; i < end; i++ {
			first := i/inner*inner*length + i%inner
			best, poison := 0, false
			for k := range length {
				if beats(in.Bits(first+k*inner), in.Bits(first+best*inner)) {
					best = k
				}
				poison = poison || in.IsPoison(first+k*inner)
			}
			bits, fault := index.exact(int64(best))
			store(out, i, bits, poison || fault != num.OK)
		}
	})
}
