package fromtosa

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/math"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/tosa"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// genericRules are those of --tosa-to-linalg.
func genericRules(name string) rule {
	switch name {
	case "tosa.identity":
		return rule{build: func(l *lowering) *ir.Value { return l.in[0] }}
	case "tosa.cast":
		return rule{elems: numbers, build: func(l *lowering) *ir.Value { return l.converted(l.in[0], elemOf(l.op.Result(0)), nil) }}
	case "tosa.mul":
		return rule{elems: numbers, build: lowerMul}
	case "tosa.negate":
		return rule{elems: numbers, build: lowerNegate}
	case "tosa.rescale":
		return rule{elems: integers, build: lowerRescale}
	case "tosa.table":
		return rule{elems: integers, build: lowerTable}
	case "tosa.reduce_all", "tosa.reduce_any":
		return rule{elems: integers, build: lowerReduction}
	case "tosa.reduce_sum", "tosa.reduce_product", "tosa.reduce_max", "tosa.reduce_min":
		return rule{elems: numbers, build: lowerReduction}
	case "tosa.argmax":
		return rule{elems: numbers, build: lowerArgMax}
	case "tosa.reverse":
		return rule{build: lowerReverse}
	case "tosa.tile":
		return rule{build: lowerTile}
	case "tosa.gather":
		return rule{build: lowerGather}
	case "tosa.resize":
		return rule{elems: numbers, build: lowerResize}
	case "tosa.fft2d", "tosa.rfft2d":
		return rule{replace: lowerFourier}
	}
	if allowed, body := elementwiseBody(name); body != nil {
		return rule{elems: allowed, build: func(l *lowering) *ir.Value {
			return l.broadcast(l.in, func(x []*ir.Value) *ir.Value { return body(l, x) })
		}}
	}
	return rule{}
}

// scalarBody builds one element of the result from those of the operands.
type scalarBody func(l *lowering, x []*ir.Value) *ir.Value

// elementwiseBody returns what an operator that broadcasts its operands takes and does, or nil.
func elementwiseBody(name string) (elements, scalarBody) {
	switch name {
	case "tosa.ceil":
		return floats, applying(math.Ceil)
	case "tosa.floor":
		return floats, applying(math.Floor)
	case "tosa.cos":
		return floats, applying(math.Cos)
	case "tosa.sin":
		return floats, applying(math.Sin)
	case "tosa.exp":
		return floats, applying(math.Exp)
	case "tosa.log":
		return floats, applying(math.Log)
	case "tosa.erf":
		return floats, applying(math.Erf)
	case "tosa.tanh":
		return floats, applying(math.Tanh)
	case "tosa.pow":
		return floats, applying(math.PowF)
	case "tosa.reciprocal":
		return floats, func(l *lowering, x []*ir.Value) *ir.Value { return l.oneOver(x[0]) }
	case "tosa.rsqrt":
		return floats, func(l *lowering, x []*ir.Value) *ir.Value { return l.oneOver(l.New(math.Sqrt, x[0])) }
	case "tosa.sigmoid":
		return floats, sigmoid
	case "tosa.clz":
		return integers, applying(math.CtLz)
	case "tosa.intdiv":
		return integers, applying(arith.DivSI)
	case "tosa.bitwise_and", "tosa.logical_and":
		return integers, applying(arith.AndI)
	case "tosa.bitwise_or", "tosa.logical_or":
		return integers, applying(arith.OrI)
	case "tosa.bitwise_xor", "tosa.logical_xor":
		return integers, applying(arith.XOrI)
	case "tosa.bitwise_not", "tosa.logical_not":
		return integers, func(l *lowering, x []*ir.Value) *ir.Value { return l.New(arith.XOrI, x[0], l.like(x[0], -1)) }
	case "tosa.logical_left_shift":
		return integers, applying(arith.ShLI)
	case "tosa.logical_right_shift":
		return integers, applying(arith.ShRUI)
	case "tosa.arithmetic_right_shift":
		return integers, arithmeticRightShift
	case "tosa.abs":
		return numbers, absolute
	case "tosa.add":
		return numbers, func(l *lowering, x []*ir.Value) *ir.Value { return l.add(x[0], x[1]) }
	case "tosa.sub":
		return numbers, func(l *lowering, x []*ir.Value) *ir.Value { return l.subtract(x[0], x[1]) }
	case "tosa.maximum":
		return numbers, func(l *lowering, x []*ir.Value) *ir.Value { return l.New(l.maximum(), x...) }
	case "tosa.minimum":
		return numbers, func(l *lowering, x []*ir.Value) *ir.Value { return l.New(l.minimum(), x...) }
	case "tosa.clamp":
		return numbers, clamp
	case "tosa.equal":
		return numbers, comparing(num.FOEQ, num.EQ, num.EQ)
	case "tosa.greater":
		return numbers, comparing(num.FOGT, num.SGT, num.UGT)
	case "tosa.greater_equal":
		return numbers, comparing(num.FOGE, num.SGE, num.UGE)
	case "tosa.select":
		return numbers, applying(arith.Select)
	}
	return anyElements, nil
}

// broadcast builds the result from inputs of its rank. A dynamic size is the greatest of theirs.
func (l *lowering) broadcast(inputs []*ir.Value, body func(x []*ir.Value) *ir.Value) *ir.Value {
	sizes := l.resultSizes(func(dim int) ir.Mixed {
		var greatest ir.Mixed
		for _, input := range inputs {
			if size := l.sizes(input)[dim]; !greatest.Ok() || shaped.Is(greatest, 1) {
				greatest = size
			} else if !shaped.Is(size, 1) && !shaped.Same(size, greatest) {
				greatest = l.calculate(arith.MaxUI, greatest, size)
			}
		}
		return greatest
	})
	return l.giveEach(sizes, inputs, body)
}

func applying(def *ir.OpDef) scalarBody {
	return func(l *lowering, x []*ir.Value) *ir.Value { return l.New(def, x...) }
}

func comparing(float num.FloatPredicate, signed, unsigned num.IntPredicate) scalarBody {
	return func(l *lowering, x []*ir.Value) *ir.Value {
		switch t := l.elem(0); {
		case ir.IsFloat(t):
			return arith.NewCmpF(l.Builder, float, x[0], x[1])
		case tosa.IsUnsigned(t):
			return l.compare(unsigned, x[0], x[1])
		}
		return l.compare(signed, x[0], x[1])
	}
}

// maximum and minimum return the operation for the first operand's type, and for the nan_mode.
func (l *lowering) maximum() *ir.OpDef {
	if l.ignoresNaN() {
		return arith.MaxNumF
	}
	return byKind(l.elem(0), arith.MaximumF, arith.MaxSI, arith.MaxUI)
}

func (l *lowering) minimum() *ir.OpDef {
	if l.ignoresNaN() {
		return arith.MinNumF
	}
	return byKind(l.elem(0), arith.MinimumF, arith.MinSI, arith.MinUI)
}

func (l *lowering) ignoresNaN() bool { return ir.IsFloat(l.elem(0)) && tosa.IgnoresNaN(l.op) }

func (l *lowering) oneOver(x *ir.Value) *ir.Value {
	return l.New(arith.DivF, l.float(x.Type(), 1), x)
}

func sigmoid(l *lowering, x []*ir.Value) *ir.Value {
	return l.oneOver(l.add(l.float(x[0].Type(), 1), l.New(math.Exp, l.New(arith.NegF, x[0]))))
}

func absolute(l *lowering, x []*ir.Value) *ir.Value {
	if def := byKind(l.elem(0), math.AbsF, math.AbsI, nil); def != nil {
		return l.New(def, x[0])
	}
	return x[0]
}

func clamp(l *lowering, x []*ir.Value) *ir.Value {
	bound := func(name string) *ir.Value {
		if n, ok := l.op.Attr(name).(*ir.IntAttr); ok {
			return l.constant(ir.Scalar(x[0].Type(), n.Value))
		}
		return l.constant(l.op.Attr(name).(ir.TypedAttr))
	}
	return l.New(l.minimum(), l.New(l.maximum(), x[0], bound("min_val")), bound("max_val"))
}

// The last bit that is shifted out is bit y of 2x, which is 0 when y is.
func arithmeticRightShift(l *lowering, x []*ir.Value) *ir.Value {
	shifted := l.New(arith.ShRSI, x[0], x[1])
	if !l.op.Flag("round") {
		return shifted
	}
	return l.add(shifted, l.New(arith.AndI, l.New(arith.ShRUI, l.add(x[0], x[0]), x[1]), l.like(shifted, 1)))
}

func lowerMul(l *lowering) *ir.Value {
	from, to := l.elem(0), l.resultElem()
	if !ir.IsInt(from) || ir.BitWidth(from) != 32 || l.isZero(2) {
		return l.broadcast(l.in[:2], func(x []*ir.Value) *ir.Value {
			return l.multiply(l.convert(x[0], from, to), l.convert(x[1], from, to))
		})
	}
	shift := l.NewAs(arith.ExtUI, ir.I64, l.scalar(2))
	half := l.half(shift)
	return l.broadcast(l.in[:2], func(x []*ir.Value) *ir.Value {
		product := l.multiply(l.convert(x[0], from, ir.I64), l.convert(x[1], from, ir.I64))
		// Shifting each term by itself keeps the rounding from overflowing.
		carry := l.NewAs(arith.ExtUI, ir.I64, l.compare(num.NE, l.New(arith.AndI, product, half), l.like(half, 0)))
		return l.convert(l.add(l.New(arith.ShRSI, product, shift), carry), ir.I64, to)
	})
}

// half returns 2^(shift-1), or 0 for a shift of 0.
func (l *lowering) half(shift *ir.Value) *ir.Value {
	one := l.like(shift, 1)
	return l.New(arith.ShRUI, l.New(arith.ShLI, one, shift), one)
}

func lowerNegate(l *lowering) *ir.Value {
	t := l.elem(0)
	if ir.IsFloat(t) {
		return l.broadcast(l.in[:1], func(x []*ir.Value) *ir.Value { return l.New(arith.NegF, x[0]) })
	}
	width, unsigned := ir.BitWidth(t), tosa.IsUnsigned(t)
	wide := ir.Int(max(width, 32))
	if unsigned && width >= 32 {
		wide = ir.Int(2 * width)
	}
	offset := l.zero(wide)
	for _, operand := range []int{1, 2} {
		if zeroPoint := l.zeroPoint(operand, wide); zeroPoint != nil {
			offset = l.add(offset, zeroPoint)
		}
	}
	return l.broadcast(l.in[:1], func(x []*ir.Value) *ir.Value {
		return l.clip(l.subtract(offset, l.convert(x[0], t, wide)), width, unsigned)
	})
}
