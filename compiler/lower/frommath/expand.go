package frommath

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/math"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// ToIntrinsics leaves only the operations that LLVM's intrinsics compute to full accuracy. The rest
// become calls to the C library, or plainer arithmetic.
var ToIntrinsics = &pass.Def{
	Name:    "expand-math-for-llvm",
	Summary: "Replace the math operations that LLVM has no accurate intrinsic for",
	On:      "builtin.module",
	Run: func(_ *pass.Run, module *ir.Op) error {
		var symbols ir.Symbols
		return eachMathOp(module, func(op *ir.Op) error {
			switch op.Def {
			case math.ExpM1, math.Log1p, math.Erf, math.Erfc, math.Cbrt, math.Asinh, math.Acosh, math.Atanh:
				if libmName(op) == "" {
					return op.Errorf("cannot be lowered: the C library has no portable function for '%v'", op.Type())
				}
				return callLibm(op, &symbols)
			case math.Exp, math.Exp2, math.Log, math.Log2, math.Log10, math.PowF, math.Sin, math.Cos, math.Tan,
				math.Asin, math.Acos, math.Atan, math.Atan2, math.Sinh, math.Cosh, math.Tanh: // LLVM calls it for these
				return checkName(op, symbols.In(op.ParentWith(ir.SymbolTable), libmName(op)))
			}
			if results := expand(ir.Before(op), op); results != nil {
				op.ReplaceUses(results...)
				op.Erase()
			}
			return nil
		})
	},
}

// expand builds op's results from simpler operations, or returns nil if op is simple enough.
func expand(b *ir.Builder, op *ir.Op) []*ir.Value {
	x := op.Operand(0)
	switch op.Def {
	case math.ClampF:
		return []*ir.Value{b.New(arith.MaximumF, b.New(arith.MinimumF, x, op.Operand(2)), op.Operand(1))}
	case math.SinCos:
		return []*ir.Value{b.New(math.Sin, x), b.New(math.Cos, x)}
	case math.IPowI:
		return []*ir.Value{integerPower(b, x, op.Operand(1))}
	case math.FPowI:
		if op.Operand(1).Type() != ir.Type(ir.I32) {
			return []*ir.Value{floatPower(b, x, op.Operand(1))}
		}
	}
	return nil
}

func pick(b *ir.Builder, condition, yes, no *ir.Value) *ir.Value {
	return b.NewAs(arith.Select, yes.Type(), condition, yes, no)
}

func isOdd(b *ir.Builder, n *ir.Value) *ir.Value {
	return arith.NewCmpI(b, num.NE, b.New(arith.AndI, n, arith.NewInt(b, n.Type(), 1)), arith.NewInt(b, n.Type(), 0))
}

// integerPower squares and multiplies. A negative power of anything but 1 and -1 rounds to 0.
func integerPower(b *ir.Builder, x, n *ir.Value) *ir.Value {
	zero, one := arith.NewInt(b, x.Type(), 0), arith.NewInt(b, x.Type(), 1)
	bits := arith.NewIndex(b, int64(arith.ElemWidth(n.Type())))
	power := scf.NewFor(b, arith.NewIndex(b, 0), bits, arith.NewIndex(b, 1), []*ir.Value{one, x, n},
		func(_ *ir.Value, carried []*ir.Value) []*ir.Value {
			product, square, rest := carried[0], carried[1], carried[2]
			product = pick(b, isOdd(b, rest), b.New(arith.MulI, product, square), product)
			return []*ir.Value{product, b.New(arith.MulI, square, square), b.New(arith.ShRUI, rest, one)}
		}).Result(0)
	isFraction := b.New(arith.AndI, arith.NewCmpI(b, num.SLT, n, zero), arith.NewCmpI(b, num.NE, b.New(math.AbsI, x), one))
	return pick(b, isFraction, zero, power)
}

// floatPower takes the sign from the integer, whose last bit a float may lose.
func floatPower(b *ir.Builder, x, n *ir.Value) *ir.Value {
	if ir.IsIndex(ir.ElemOrSelf(n.Type())) {
		n = b.NewAs(arith.IndexCast, ir.WithElemOrSelf(n.Type(), ir.I64), n)
	}
	base := b.New(math.AbsF, x)
	if arith.ElemWidth(x.Type()) < 64 { // a narrow float would round the exponent
		base = b.NewAs(arith.ExtF, ir.WithElemOrSelf(x.Type(), ir.F64), base)
	}
	size := b.New(math.PowF, base, b.NewAs(arith.SIToFP, base.Type(), n))
	if size.Type() != x.Type() {
		size = b.NewAs(arith.TruncF, x.Type(), size)
	}
	return pick(b, isOdd(b, n), b.New(math.CopySign, size, x), size)
}
