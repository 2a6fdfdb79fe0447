package tosa

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

func rescaleOps(c *constraints) []*ir.OpDef {
	vectorOf := func(summary string, elem func(ir.Type) bool) *ir.Constraint {
		return &ir.Constraint{Summary: "1D tensor of " + summary + " values", Match: func(t ir.Type) bool {
			return len(shapeOfType(t)) == 1 && elem(ir.ElemOrSelf(t))
		}}
	}
	like := func(summary string, elem func(ir.Type) bool) *ir.Constraint {
		tensors := tensorOf("", elem, anyShape)
		return &ir.Constraint{Summary: summary, Match: func(t ir.Type) bool {
			return elem(t) || tensors.Match(t) || ir.IsVector(t) && ir.Rank(t) > 0 && elem(ir.ElemOrSelf(t))
		}}
	}
	integers := like("signless-integer-like", isInteger)
	rounding, roundingSyntax := ir.Required("rounding_mode", roundingMode.Kind()), enumSyntax("rounding_mode", roundingMode, "rounding_mode")
	return []*ir.OpDef{
		declare(&ir.OpDef{
			Name: "tosa.rescale",
			Operands: []ir.Slot{
				ir.One("input", c.tensor),
				ir.One("multiplier", vectorOf("16-bit signless integer or 32-bit signless integer", signless(16, 32))),
				ir.One("shift", vectorOf("8-bit signless integer", signless(8))),
				ir.One("input_zp", c.zeroPoint),
				ir.One("output_zp", c.zeroPoint),
			},
			Results: ir.Slots(c.tensor, "output"),
			Attrs: []ir.AttrSlot{
				ir.Required("scale32", ir.BoolKind), rounding, ir.Required("per_channel", ir.BoolKind),
				ir.Required("input_unsigned", ir.BoolKind), ir.Required("output_unsigned", ir.BoolKind),
			},
			Syntax: roundingSyntax,
			Verify: verifyRescale,
		}, operator{shapes: rescaleShape, run: runRescale}),
		{
			Name:     "tosa.apply_scale",
			Operands: append(ir.Slots(integers, "value", "multiplier"), ir.One("shift", like("signless-integer-8-bit-like", signless(8)))),
			Results:  ir.Slots(integers, "output"),
			Attrs:    []ir.AttrSlot{rounding},
			Traits:   ir.Pure | ir.Elementwise,
			Syntax:   roundingSyntax,
			Eval:     interp.Elementwise{Kernel: applyScaleKernel}.Unfolded(),
		},
		declare(&ir.OpDef{
			Name:     "tosa.table",
			Operands: []ir.Slot{ir.One("input1", c.tensor), ir.One("table", c.ofRank[1])},
			Results:  ir.Slots(c.tensor, "output"),
			Verify:   verifyTable,
		}, operator{shapes: shapeOfInput, run: runTable}),
	}
}

func verifyRescale(op *ir.Op) error {
	in, out := op.Operand(0), op.Result(0)
	if !ir.IsInt(storageOf(in)) {
		return op.Errorf("expect input to have integer element type, got '%v'", storageOf(in))
	}
	if !ir.IsInt(storageOf(out)) {
		return op.Errorf("expect output to have integer element type, got '%v'", storageOf(out))
	}
	points := []zeroPoint{{"input", in, op.Operand(3)}, {"output", out, op.Operand(4)}}
	for _, p := range points {
		if want, have := storageOf(p.tensor), storageOf(p.value); !isIntOfWidth(have, ir.BitWidth(want)) {
			return op.Errorf("expected %s and %[1]s_zp to both be integer of the same bitwidth, but got '%v' vs. '%v'", p.name, want, have)
		}
	}
	for _, p := range points {
		unsigned := op.Flag(p.name + "_unsigned")
		value, known := constantScalar(p.value, !unsigned)
		if known && !allowsZeroPoint(ir.BitWidth(elemOf(p.value)), unsigned, value) {
			if unsigned && isIntOfWidth(elemOf(p.value), 16) {
				return op.Errorf("expect %s_zp of 0 or 32768 for unsigned int16 %[1]s, got %d", p.name, value)
			}
			return op.Errorf("expect %s_zp of 0, got %d", p.name, value)
		}
	}
	if t, width := elemOf(op.Operand(1)), choose(op.Flag("scale32"), 32, 16); ir.BitWidth(t) != width {
		return op.Errorf("expect i%d element type for multiplier for scale32=%t, got '%v'", width, op.Flag("scale32"), t)
	}
	shape, channels := shapeOf(in), int64(1)
	if shape == nil {
		return nil
	}
	if op.Flag("per_channel") {
		if len(shape) == 0 {
			return op.Errorf("requires input to be at least rank 1 when per_channel is true, but got rank 0")
		}
		channels = shape[len(shape)-1]
	}
	for i, name := range []string{"multiplier", "shift"} {
		if size := shapeOf(op.Operand(1 + i))[0]; size != ir.Dynamic && size != channels {
			return op.Errorf("expect shape of { %d } for %s input, got { %d }", channels, name, size)
		}
	}
	return nil
}

func allowsZeroPoint(width int, unsigned bool, value int64) bool {
	return value == 0 || width == 8 || width == 16 && unsigned && value == 32768
}

func rescaleShape(s *inference) {
	shape, channels := s.in[0], int64(1)
	if s.op.Flag("per_channel") {
		channels = ir.Dynamic
		if len(shape) > 0 {
			channels = shape[len(shape)-1]
		} else if shape != nil {
			s.fail("a tensor of rank 0 has no channels")
		}
	}
	s.same("the number of channels", s.same("the number of channels", channels, s.dims(1, 1)[0]), s.dims(2, 1)[0])
	s.give(shape)
}

// scale multiplies by multiplier / 2^shift, and rounds half up. It reports false where the
// specification gives no result. Narrow says that the multiplier has 16 bits, which allows any value
// whose result fits in 32.
func scale(value, multiplier, shift int64, narrow, roundTwice bool) (int64, bool) {
	if multiplier < 0 || shift < 2 || shift > 62 {
		return 0, false
	}
	half := int64(1) << (shift - 1)
	round := half
	if roundTwice && shift > 31 {
		round += choose[int64](value >= 0, 1<<30, -1<<30)
	}
	product, overflow := num.Mul.Word(uint64(value), uint64(multiplier), 64, num.NSW)
	total, carry := num.Add.Word(product, uint64(round), 64, num.NSW)
	result := int64(total) >> shift
	return result, overflow == num.OK && carry == num.OK && result == int64(int32(result)) && (narrow || -half <= value && value < half)
}

// The flags say whether elements are unsigned, whatever their types say.
func runRescale(r *run) {
	in, out, multipliers := r.operand(0), r.output(), r.operand(1)
	in.unsigned, out.unsigned = r.op.Flag("input_unsigned"), r.op.Flag("output_unsigned")
	inZero, outZero := in.value(r.scalar(3)), out.value(r.scalar(4))
	if !allowsZeroPoint(int(in.width), in.unsigned, inZero) || !allowsZeroPoint(int(out.width), out.unsigned, outZero) {
		r.Undefined("'tosa.rescale' from '%v' to '%v' cannot have the zero points %d and %d", in.t, out.t, inZero, outZero)
	}
	narrow, roundTwice := !r.op.Flag("scale32"), RoundsTwice(r.op)
	if narrow && roundTwice {
		r.Undefined("'tosa.rescale' cannot round twice without scale32")
	}
	factors, shifts := r.in[1], r.in[2]
	if len(r.shapes[0]) == 0 {
		factors, shifts = factors.Reshaped(nil), shifts.Reshaped(nil)
	}
	r.giveMapped(func(x, multiplier, shift uint64) (uint64, num.Fault) {
		scaled, ok := scale(in.value(x)-inZero, multipliers.value(multiplier), int64(int8(shift)), narrow, roundTwice)
		return out.clip(scaled + outZero), choose(ok, num.OK, num.SignedWrap)
	}, r.in[0], factors, shifts)
}

// A value of more than 32 bits can only be one that a rescale without scale32 passes. Such a rescale
// may pass a narrower one too, with its multiplier widened, so a multiplier below 2^15 counts as narrow.
func applyScaleKernel(s interp.Site) interp.Kernel {
	roundTwice, width := RoundsTwice(s.Op), s.OutWidth(0)
	return interp.Kernel{Eval: func(in, out []num.Int) num.Fault {
		multiplier := in[1].Int64()
		scaled, ok := scale(in[0].Int64(), multiplier, in[2].Int64(), in[0].Width() > 32 || multiplier < 1<<15, roundTwice)
		out[0] = num.NewInt(width, scaled)
		return choose(ok, num.OK, num.SignedWrap)
	}}
}

func verifyTable(op *ir.Op) error {
	in, out := shapeOf(op.Operand(0)), shapeOf(op.Result(0))
	if in == nil || out == nil {
		return nil
	}
	if len(in) != len(out) {
		return op.Errorf("expected input tensor rank to equal result tensor rank")
	}
	for dim, size := range out {
		if size != ir.Dynamic && size != in[dim] {
			return op.Errorf("dim(result, %d) = %d doesn't match dim(input, %[1]d) = %[3]d", dim, size, in[dim])
		}
	}
	return nil
}

// An i8 picks one of 256 entries. The top 9 bits of an i16 pick one of 513, and its low 7 say how far
// to go towards the next, which gives a result with 7 bits of fraction.
func runTable(r *run) {
	in, entries, out, table := r.operand(0), r.operand(1), r.output(), r.in[1]
	if in.isFloat() || entries.isFloat() || out.isFloat() || in.width != 8 && in.width != 16 {
		r.unsupported(in.t)
	}
	if r.in[0].HasPoison() || table.HasPoison() {
		r.Undefined("'tosa.table' has poison in an operand")
	}
	if needed := choose(in.width == 8, 256, 513); table.Len() < needed {
		r.Undefined("'tosa.table' has %d entries, but '%v' needs %d", table.Len(), in.t, needed)
	}
	entry := func(i uint64) int64 { return entries.value(table.Bits(int(i))) }
	r.giveMapped(func(x, _, _ uint64) (uint64, num.Fault) {
		if in.width == 8 {
			return out.wrap(entry(x ^ 0x80)), num.OK
		}
		index := (x ^ 0x8000) >> 7
		base := entry(index)
		slope := entry(index+1) - base
		return out.wrap(base<<7 + slope*int64(x&0x7f)), choose(slope == int64(int16(slope)), num.OK, num.SignedWrap)
	}, r.in[0])
}
