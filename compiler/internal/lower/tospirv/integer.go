package tospirv

import (
	"sync"

	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/index"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Sign extension keeps the unsigned order too, so it serves every comparison.
var integerPatterns = sync.OnceValue(func() patterns {
	return patterns{
		arith.AddI: logicalOr(spirv.LogicalNotEqual, wrapping(spirv.IAdd)),
		arith.SubI: logicalOr(spirv.LogicalNotEqual, wrapping(spirv.ISub)),
		arith.MulI: logicalOr(spirv.LogicalAnd, wrapping(spirv.IMul)),
		arith.AndI: logicalOr(spirv.LogicalAnd, becomes(spirv.BitwiseAnd)),
		arith.OrI:  logicalOr(spirv.LogicalOr, becomes(spirv.BitwiseOr)),
		arith.XOrI: logicalOr(spirv.LogicalNotEqual, becomes(spirv.BitwiseXor)),

		arith.ShLI:  logicalOr(spirv.LogicalOr, wrapping(spirv.ShiftLeftLogical)), // only a shift by 0 is defined
		arith.ShRSI: onIntegers(spirv.ShiftRightArithmetic, signBits),
		arith.ShRUI: onIntegers(spirv.ShiftRightLogical, zeroBits),

		arith.DivSI:      onIntegers(spirv.SDiv, signBits),
		arith.DivUI:      unsignedOp(onIntegers(spirv.UDiv, zeroBits)),
		arith.RemSI:      fromIntegers(signBits, buildRemainder),
		arith.RemUI:      unsignedOp(onIntegers(spirv.UMod, zeroBits)),
		arith.CeilDivSI:  fromIntegers(signBits, buildRounding(spirv.LogicalEqual, spirv.IAdd)),
		arith.CeilDivUI:  fromIntegers(zeroBits, buildCeilDivU),
		arith.FloorDivSI: fromIntegers(signBits, buildRounding(spirv.LogicalNotEqual, spirv.ISub)),

		arith.MaxSI: either(onIntegers(spirv.GLSMax, signBits), onIntegers(spirv.CLSMax, signBits)),
		arith.MaxUI: either(onIntegers(spirv.GLUMax, signBits), onIntegers(spirv.CLUMax, signBits)),
		arith.MinSI: either(onIntegers(spirv.GLSMin, signBits), onIntegers(spirv.CLSMin, signBits)),
		arith.MinUI: either(onIntegers(spirv.GLUMin, signBits), onIntegers(spirv.CLUMin, signBits)),

		arith.AddUIExtended: lowerAddWithCarry,
		arith.MulSIExtended: lowerWideProduct(spirv.SMulExtended, signBits),
		arith.MulUIExtended: lowerWideProduct(spirv.UMulExtended, zeroBits),

		arith.CmpI: lowerCmpI,
	}
})

var indexPatterns = sync.OnceValue(func() patterns {
	like := integerPatterns()
	return patterns{
		index.Add:       becomes(spirv.IAdd),
		index.Sub:       becomes(spirv.ISub),
		index.Mul:       becomes(spirv.IMul),
		index.DivS:      becomes(spirv.SDiv),
		index.DivU:      becomes(spirv.UDiv),
		index.RemS:      becomes(spirv.SRem),
		index.RemU:      becomes(spirv.UMod),
		index.Shl:       becomes(spirv.ShiftLeftLogical),
		index.ShrS:      becomes(spirv.ShiftRightArithmetic),
		index.ShrU:      becomes(spirv.ShiftRightLogical),
		index.And:       becomes(spirv.BitwiseAnd),
		index.Or:        becomes(spirv.BitwiseOr),
		index.XOr:       becomes(spirv.BitwiseXor),
		index.MaxS:      like[arith.MaxSI],
		index.MaxU:      like[arith.MaxUI],
		index.MinS:      like[arith.MinSI],
		index.MinU:      like[arith.MinUI],
		index.CeilDivS:  like[arith.CeilDivSI],
		index.CeilDivU:  like[arith.CeilDivUI],
		index.FloorDivS: like[arith.FloorDivSI],

		index.CastS:        lowerIndexCast(signBits),
		index.CastU:        lowerIndexCast(zeroBits),
		index.Constant:     computed(func(l *lowering, op *ir.Op, t ir.Type) *ir.Value { return l.number(t, op.Int("value")) }),
		index.BoolConstant: lowerConstant,
		index.SizeOf:       computed(func(l *lowering, _ *ir.Op, t ir.Type) *ir.Value { return l.number(t, bitsIn(t)) }),
		index.Cmp: computed(func(l *lowering, op *ir.Op, _ ir.Type) *ir.Value {
			return l.test(intComparisons[index.PredicateOf(op)], l.r.In...)
		}),
	}
})

// logicalOr is the pattern for integers, with another instruction for booleans.
func logicalOr(logical *ir.OpDef, integers pattern) pattern {
	booleans := becomes(logical)
	return func(l *lowering, op *ir.Op) error {
		if isBool(op.Type()) {
			return booleans(l, op)
		}
		return integers(l, op)
	}
}

// fromIntegers is the pattern that computes a result from the operands as SPIR-V integers.
func fromIntegers(upper extension, build func(l *lowering, op *ir.Op, in []*ir.Value) *ir.Value) pattern {
	return computed(func(l *lowering, op *ir.Op, t ir.Type) *ir.Value {
		return l.resize(build(l, op, l.integers(op, upper)), t, upper)
	})
}

func onIntegers(def *ir.OpDef, upper extension) pattern {
	return fromIntegers(upper, func(l *lowering, _ *ir.Op, in []*ir.Value) *ir.Value { return l.do(def, in...) })
}

// wrapping is the pattern of an operation with overflow flags, which a target may take as hints.
func wrapping(def *ir.OpDef) pattern {
	return computed(func(l *lowering, op *ir.Op, _ ir.Type) *ir.Value {
		x, y := l.r.In[0], l.r.In[1]
		if op.Is(arith.ShLI) {
			y = l.integer(op.Operand(1), signBits)
		}
		v := l.do(def, x, y)
		flags := op.FindInt("overflowFlags")
		if flags != 0 && !l.whole && !l.emulated(op.Type()) && l.target.Has("SPV_KHR_no_integer_wrap_decoration") {
			for _, flag := range [...][2]string{{"nsw", "no_signed_wrap"}, {"nuw", "no_unsigned_wrap"}} {
				if bit, _ := arith.Overflow.Value(flag[0]); flags&bit != 0 {
					v.Op().SetAttr(flag[1], ir.Unit)
				}
			}
		}
		return v
	})
}

// unsignedOp refuses an emulated type where MLIR's passes do, whose users expect that error.
func unsignedOp(lower pattern) pattern {
	return func(l *lowering, op *ir.Op) error {
		if t := op.Operand(0).Type(); !l.whole && !ir.IsTensor(t) && l.emulated(t) {
			refusal := op.PlainErrorf("bitwidth emulation is not implemented yet on unsigned op")
			if !op.Is(arith.CmpI) {
				refusal.Message += " pattern version"
			}
			l.run.Emit(refusal)
			return convert.ErrDeclined
		}
		return lower(l, op)
	}
}

// buildRemainder divides magnitudes, since Vulkan leaves SRem undefined for negative operands.
func buildRemainder(l *lowering, op *ir.Op, in []*ir.Value) *ir.Value {
	abs, x := spirv.GLSAbs, in[0]
	if l.kernel() && l.whole {
		return l.do(spirv.SRem, in...)
	}
	if l.kernel() && !l.target.Has("Shader") {
		abs = spirv.CLSAbs
	}
	magnitude := l.do(abs, x)
	remainder := l.do(spirv.UMod, magnitude, l.do(abs, in[1]))
	positive, negated := l.test(spirv.IEqual, x, magnitude), l.do(spirv.SNegate, remainder)
	result := l.choose(positive, remainder, negated)
	if l.width(op.Type()) < l.width(x.Type()) || arith.IsInt(x.Constant(), func(n num.Int) bool { return !n.IsMinSigned() }) {
		return result
	}
	// The least integer is its own magnitude too.
	least := l.constant(arith.Splat(x.Type(), num.MinSigned(l.width(x.Type()))))
	return l.choose(l.test(spirv.IEqual, x, least), negated, result)
}

// x == 0 ? 0 : (x - 1) / y + 1
func buildCeilDivU(l *lowering, _ *ir.Op, in []*ir.Value) *ir.Value {
	zero, one := l.number(in[0].Type(), 0), l.number(in[0].Type(), 1)
	above := l.do(spirv.IAdd, l.do(spirv.UDiv, l.do(spirv.ISub, in[0], one), in[1]), one)
	return l.choose(l.test(spirv.IEqual, in[0], zero), zero, above)
}

// buildRounding steps an inexact quotient if the operands' signs compare as given. To adjust the
// dividend instead would overflow at the ends of its range.
func buildRounding(signs, step *ir.OpDef) func(*lowering, *ir.Op, []*ir.Value) *ir.Value {
	return func(l *lowering, _ *ir.Op, in []*ir.Value) *ir.Value {
		x, y, zero := in[0], in[1], l.number(in[0].Type(), 0)
		quotient := l.do(spirv.SDiv, x, y)
		inexact := l.test(spirv.INotEqual, x, l.do(spirv.IMul, quotient, y))
		towards := l.test(signs, l.test(spirv.SLessThan, x, zero), l.test(spirv.SLessThan, y, zero))
		return l.choose(l.test(spirv.LogicalAnd, inexact, towards), l.do(step, quotient, l.number(x.Type(), 1)), quotient)
	}
}

func (l *lowering) halves(def *ir.OpDef, in []*ir.Value) (low, high *ir.Value) {
	pair := spirv.NewWide(l.Builder, def, in[0], in[1])
	return spirv.NewExtract(l.Builder, pair, 0), spirv.NewExtract(l.Builder, pair, 1)
}

func lowerAddWithCarry(l *lowering, op *ir.Op) error {
	t, err := l.elementwiseType(op)
	if err != nil {
		return err
	}
	in, width := l.integers(op, zeroBits), l.width(op.Type())
	var sum, carry *ir.Value
	if wide := in[0].Type(); width < l.width(wide) {
		sum = l.do(spirv.IAdd, in...)
		carry = l.do(spirv.ShiftRightLogical, sum, l.number(wide, int64(width)))
	} else {
		sum, carry = l.halves(spirv.IAddCarry, in)
	}
	return l.replace(op, l.resize(sum, t, anyBits), l.test(spirv.IEqual, carry, l.number(carry.Type(), 1)))
}

func lowerWideProduct(def *ir.OpDef, upper extension) pattern {
	return func(l *lowering, op *ir.Op) error {
		t, err := l.elementwiseType(op)
		if err != nil {
			return err
		}
		low, high := l.halves(def, l.integers(op, upper))
		if wide, width := low.Type(), l.width(op.Type()); width < l.width(wide) {
			high = l.do(spirv.BitwiseOr,
				l.do(spirv.ShiftRightLogical, low, l.number(wide, int64(width))),
				l.do(spirv.ShiftLeftLogical, high, l.number(wide, int64(l.width(wide)-width))))
		}
		return l.replace(op, l.resize(low, t, anyBits), l.resize(high, t, anyBits))
	}
}

var intComparisons = [...]*ir.OpDef{
	num.EQ: spirv.IEqual, num.NE: spirv.INotEqual,
	num.SLT: spirv.SLessThan, num.SLE: spirv.SLessThanEqual, num.SGT: spirv.SGreaterThan, num.SGE: spirv.SGreaterThanEqual,
	num.ULT: spirv.ULessThan, num.ULE: spirv.ULessThanEqual, num.UGT: spirv.UGreaterThan, num.UGE: spirv.UGreaterThanEqual,
}

func lowerCmpI(l *lowering, op *ir.Op) error {
	p, booleans := arith.IntPredicateOf(op), isBool(op.Operand(0).Type())
	unsigned := p != num.EQ && p != num.NE && !p.IsSigned()
	compare := computed(func(l *lowering, op *ir.Op, _ ir.Type) *ir.Value {
		switch {
		case booleans && p == num.EQ:
			return l.test(spirv.LogicalEqual, l.r.In...)
		case booleans && p == num.NE:
			return l.test(spirv.LogicalNotEqual, l.r.In...)
		case booleans && unsigned:
			return l.test(intComparisons[p], l.integers(op, zeroBits)...)
		}
		return l.test(intComparisons[p], l.integers(op, signBits)...)
	})
	if unsigned {
		compare = unsignedOp(compare)
	}
	return compare(l, op)
}
