package tosa

import (
	"math/bits"

	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

func poolingOps(c *constraints) []*ir.OpDef {
	attrs := func() []ir.AttrSlot {
		return []ir.AttrSlot{intsSlot("kernel", 2), intsSlot("stride", 2), intsSlot("pad", 4)}
	}
	return []*ir.OpDef{
		withNaNMode(declare(&ir.OpDef{
			Name:     "tosa.max_pool2d",
			Operands: ir.Slots(c.ofRank[4], "input"),
			Results:  ir.Slots(c.ofRank[4], "output"),
			Attrs:    attrs(),
			Verify:   func(op *ir.Op) error { return firstError(verifyKeepsElements(op, 0), verifyPool(op)) },
		}, operator{shapes: poolShape, run: runMaxPool})),
		declare(&ir.OpDef{
			Name:     "tosa.avg_pool2d",
			Operands: append(ir.Slots(c.ofRank[4], "input"), ir.Slots(c.zeroPoint, "input_zp", "output_zp")...),
			Results:  ir.Slots(c.ofRank[4], "output"),
			Attrs:    append(attrs(), accumulatorSlot()),
			Verify:   verifyAveragePool,
		}, operator{shapes: poolShape, run: runAveragePool}),
	}
}

func verifyPool(op *ir.Op) error {
	err := firstError(verifyAtLeast(op, "kernel", "kernel", 1), verifyAtLeast(op, "stride", "stride", 1), verifyAtLeast(op, "pad", "padding", 0))
	if err != nil {
		return err
	}
	kernel, strides, pad, axes := op.Ints("kernel"), op.Ints("stride"), op.Ints("pad"), imageAxes(2)
	for _, i := range []int{1, 0} {
		names := axes[i]
		if max(pad[2*i], pad[2*i+1]) >= kernel[i] {
			return op.Errorf("expected %s/%s padding to be less than the %s of the kernel, got pad_%[1]s=%[4]d, pad_%[2]s=%[5]d, kernel_%s=%d",
				names.before, names.after, names.size, pad[2*i], pad[2*i+1], names.letter, kernel[i])
		}
	}
	in, out := shapeOf(op.Operand(0)), shapeOf(op.Result(0))
	if in == nil || out == nil {
		return nil
	}
	for i, names := range axes {
		if in[1+i] == ir.Dynamic {
			continue
		}
		span := in[1+i] + pad[2*i] + pad[2*i+1] - kernel[i]
		if span%strides[i] != 0 {
			return op.Errorf("expected input_%s + pad_%s + pad_%s - kernel_%s to be wholly divisible by stride_%[4]s, got (%d + %d + %d - %d) / %d",
				names.size, names.before, names.after, names.letter, in[1+i], pad[2*i], pad[2*i+1], kernel[i], strides[i])
		}
		if err := verifyCalculated(op, names, span/strides[i]+1, out[1+i]); err != nil {
			return err
		}
	}
	return nil
}

func verifyAveragePool(op *ir.Op) error {
	if err := verifyPool(op); err != nil {
		return err
	}
	if ir.IsInt(storageOf(op.Operand(0))) && !isIntOfWidth(op.TypeAttr("acc_type"), 32) {
		return op.Errorf("accumulator type for integer tensor is not i32")
	}
	return firstError(verifyFloatAccumulator(op),
		verifyZeroPoints(op, zeroPoint{"input", op.Operand(0), op.Operand(1)}, zeroPoint{"output", op.Result(0), op.Operand(2)}))
}

func poolShape(s *inference) {
	in, kernel, strides, pad := s.dims(0, 4), s.op.Ints("kernel"), s.op.Ints("stride"), s.op.Ints("pad")
	size := func(i int) int64 { return s.steps(sum(in[1+i], pad[2*i], pad[2*i+1], -kernel[i]), strides[i]) }
	s.give([]int64{in[0], size(0), size(1), in[3]})
}

// pool combines the inputs in each window, which leaves out the padding, and gives finish the total
// and how many there were. It starts from the first, or from zero.
func pool(r *run, in *interp.Array, fromZero bool, combine kernel, finish func(total uint64, count int64) (uint64, num.Fault)) {
	out := r.result()
	w := slidingWindow(in.Shape[1:3], r.op.Ints("kernel"), out.Shape[1:3], r.op.Ints("pad"), r.op.Ints("stride"), []int64{1, 1})
	channels, anyPoison := int(in.Shape[3]), in.HasPoison()
	places := shaped.Mul(shaped.Product(w.kernel), int64(channels))
	if places == ir.Dynamic {
		r.Stop(interp.OverLimit, "the kernel of '%s' is too large", r.op.Name())
	}
	r.Parallel(out.Len()/channels, places, func(start, end int) {
		var pixels []int
		for result := start; result < end; result++ {
			pixels = pixels[:0]
			w.each(result, func(_, pixel int) {
				if pixel >= 0 {
					pixels = append(pixels, pixel)
				}
			})
			for channel := range channels {
				total, poison := uint64(0), false
				for k, pixel := range pixels {
					at, fault := pixel*channels+channel, num.OK
					if k == 0 && !fromZero {
						total = in.Bits(at)
					} else {
						total, fault = combine(total, in.Bits(at), 0)
					}
					poison = poison || fault != num.OK || anyPoison && in.IsPoison(at)
				}
				finished, fault := finish(total, int64(len(pixels)))
				store(out, result*channels+channel, finished, poison || fault != num.OK)
			}
		}
	})
}

func runMaxPool(r *run) {
	r.needSameElements(0)
	pool(r, r.in[0], false, maximum(r.op, r.output()), func(total uint64, _ int64) (uint64, num.Fault) { return total, num.OK })
}

// An integer sum is not divided, but scaled by the specification's approximate reciprocal of the count.
func runAveragePool(r *run) {
	total, out, outZero := r.numberOf(r.op.TypeAttr("acc_type")), r.output(), r.zeroPoint(2)
	if total.isFloat() != out.isFloat() {
		r.unsupported(out.t)
	}
	in := r.converted(r.in[0], r.operand(0), total, r.zeroPoint(1))
	pool(r, in, true, total.add(), func(sum uint64, count int64) (uint64, num.Fault) {
		if total.isFloat() {
			return convert(num.FDiv.Word(sum, total.fromFloat(float64(count)), total.format), total, out)
		}
		k := int64(bits.Len64(uint64(count - 1)))
		mean, ok := scale(total.value(sum), (1<<30+1)<<k/count, 30+k, false, false)
		return out.clip(mean + outZero), choose(ok, num.OK, num.SignedWrap)
	})
}
