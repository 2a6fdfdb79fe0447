package fromtosa

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/tosa"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// applyScaleRules are those of --tosa-to-arith=include-apply-rescale.
func applyScaleRules(name string) rule {
	if name == "tosa.apply_scale" {
		return rule{replace: lowerApplyScale}
	}
	return rule{}
}

func lowerApplyScale(l *lowering) []*ir.Value {
	scaled := func(x []*ir.Value) *ir.Value {
		result := ir.WithElemOrSelf(x[0].Type(), signless(elemOf(l.op.Result(0))))
		if l.narrow && ir.BitWidth(elemOf(x[0])) <= 32 && ir.BitWidth(elemOf(x[1])) <= 32 {
			return l.resized(l.scaleInWords(l.widened(x[0], 32), l.widened(x[1], 32), l.widened(x[2], 32)), result)
		}
		return l.resized(l.scale(l.widened(x[0], 64), l.widened(x[1], 64), l.widened(x[2], 64), tosa.RoundsTwice(l.op)), result)
	}
	t := l.op.Type()
	if ir.IsTensor(t) {
		first := slices.IndexFunc(l.in, isRanked)
		if first < 0 || slices.ContainsFunc(l.in, func(v *ir.Value) bool { return ir.IsTensor(v.Type()) && !isRanked(v) }) {
			return []*ir.Value{l.refuse("an operand has no rank")}
		}
		inputs := slices.Clone(l.in)
		for i, v := range inputs {
			if !isRanked(v) {
				inputs[i] = l.filled(nil, l.retyped(v, signless(v.Type())))
			}
		}
		return []*ir.Value{l.castTo(l.giveEach(l.sizes(l.in[first]), inputs, scaled), t)}
	}
	operands := make([]*ir.Value, len(l.in))
	for i, v := range l.in {
		if ir.IsVector(v.Type()) != ir.IsVector(t) {
			return []*ir.Value{l.refuse("it has both scalars and vectors")}
		}
		operands[i] = l.retyped(v, ir.WithElemOrSelf(t, signless(elemOf(v))))
	}
	return []*ir.Value{l.retyped(scaled(operands), t)}
}

// resized extends or truncates a signed integer, or a vector of them.
func (l *lowering) resized(x *ir.Value, t ir.Type) *ir.Value {
	switch from, to := ir.BitWidth(elemOf(x)), ir.BitWidth(ir.ElemOrSelf(t)); {
	case from < to:
		return l.NewAs(arith.ExtSI, t, x)
	case from > to:
		return l.NewAs(arith.TruncI, t, x)
	}
	return x
}

func (l *lowering) widened(x *ir.Value, width int) *ir.Value {
	return l.resized(x, ir.WithElemOrSelf(x.Type(), ir.Int(width)))
}

// secondRounding returns what DOUBLE_ROUND adds to a product: 2^30 away from zero, if the shift is over 31.
func (l *lowering) secondRounding(value, shift *ir.Value) *ir.Value {
	zero := l.like(value, 0)
	away := l.New(arith.Select, l.compare(num.SGE, value, zero), l.like(value, 1<<30), l.like(value, -1<<30))
	return l.New(arith.Select, l.compare(num.SGT, shift, l.like(shift, 31)), away, zero)
}

// scale builds value * multiplier / 2^shift, rounded half up, in 64 bits.
func (l *lowering) scale(value, multiplier, shift *ir.Value, roundTwice bool) *ir.Value {
	total := l.New(arith.AddI, l.New(arith.MulI, value, multiplier), l.half(shift))
	if roundTwice {
		total = l.New(arith.AddI, total, l.secondRounding(value, shift))
	}
	return l.New(arith.ShRSI, total, shift)
}

// scaleInWords is scale with the product held as two words of 32 bits.
func (l *lowering) scaleInWords(value, multiplier, shift *ir.Value) *ir.Value {
	product := l.Do(arith.MulSIExtended, value, multiplier)
	low, high := product.Result(0), product.Result(1)
	addWords := func(lowTerm, highTerm *ir.Value) {
		low = l.New(arith.AddI, low, lowTerm)
		carry := l.NewAs(arith.ExtUI, low.Type(), l.compare(num.ULT, low, lowTerm))
		high = l.New(arith.AddI, l.New(arith.AddI, high, highTerm), carry)
	}
	zero, one, lastBit := l.like(shift, 0), l.like(shift, 1), l.like(shift, 31)
	place := l.New(arith.SubI, shift, one)
	half, inHigh := l.New(arith.ShLI, one, l.New(arith.AndI, place, lastBit)), l.compare(num.SGT, place, lastBit)
	addWords(l.New(arith.Select, inHigh, zero, half), l.New(arith.Select, inHigh, half, zero))
	if tosa.RoundsTwice(l.op) {
		second := l.secondRounding(value, shift)
		addWords(second, l.New(arith.ShRSI, second, lastBit))
	}
	within := l.New(arith.AndI, shift, lastBit)
	rest := l.New(arith.AndI, l.New(arith.SubI, zero, shift), lastBit) // 32 - shift
	both := l.New(arith.OrI, l.New(arith.ShRUI, low, within), l.New(arith.ShLI, high, rest))
	return l.New(arith.Select, l.compare(num.SGT, shift, lastBit), l.New(arith.ShRSI, high, within), both)
}

func lowerRescale(l *lowering) *ir.Value {
	inUnsigned, outUnsigned := l.op.Flag("input_unsigned"), l.op.Flag("output_unsigned")
	wide := func(x *ir.Value, unsigned bool) *ir.Value { return arith.CastInt(l.Builder, x, ir.I64, !unsigned) }
	inZero, outZero := wide(l.scalar(3), inUnsigned), wide(l.scalar(4), outUnsigned)
	inputs, factors := l.in[:3], []*ir.Value(nil)
	if !l.op.Flag("per_channel") {
		inputs, factors = l.in[:1], []*ir.Value{l.scalar(1), l.scalar(2)}
	}
	return l.giveEach(l.sizes(l.in[0]), inputs, func(x []*ir.Value) *ir.Value {
		x = append(x, factors...)
		scaled := l.scale(l.subtract(wide(x[0], inUnsigned), inZero), wide(x[1], false), wide(x[2], false), tosa.RoundsTwice(l.op))
		return l.clip(l.add(scaled, outZero), ir.BitWidth(l.resultElem()), outUnsigned)
	})
}

func lowerTable(l *lowering) *ir.Value {
	width, table := ir.BitWidth(l.elem(0)), l.in[1]
	if width != 8 && width != 16 || !ir.IsInt(l.elem(1)) || !ir.IsInt(l.resultElem()) {
		return l.refuse("it is not defined from '%v' to '%v'", l.elem(0), l.resultElem())
	}
	entry := func(i *ir.Value) *ir.Value {
		return l.convert(l.element(table, l.NewAs(arith.IndexCast, ir.Index, i)), l.elem(1), ir.I64)
	}
	return l.giveEach(l.sizes(l.in[0]), l.in[:1], func(x []*ir.Value) *ir.Value {
		at := l.widened(x[0], 64)
		at = l.add(at, l.like(at, 1<<(width-1)))
		if width == 8 {
			return l.resized(entry(at), signless(l.resultElem()))
		}
		seven := l.like(at, 7)
		index, fraction := l.New(arith.ShRUI, at, seven), l.New(arith.AndI, at, l.like(at, 0x7f))
		base := entry(index)
		slope := l.subtract(entry(l.add(index, l.like(at, 1))), base)
		return l.resized(l.add(l.New(arith.ShLI, base, seven), l.multiply(slope, fraction)), signless(l.resultElem()))
	})
}
