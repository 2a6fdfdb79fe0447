package comb

import (
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/hw"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// computed is the meaning of an operation that has a result for any operands.
func computed(compute func(op *ir.Op, in []num.Int) num.Int) interp.Elementwise {
	return interp.Elementwise{Kernel: func(s interp.Site) interp.Kernel {
		return interp.Kernel{Eval: func(in, out []num.Int) num.Fault {
			out[0] = compute(s.Op, in)
			return num.OK
		}}
	}}
}

// chained applies a kernel to each operand in turn. Wires have no poison: too large a shift gives
// the kernel's value, with every bit shifted out.
func chained(k *num.IntBinary) interp.Elementwise {
	return computed(func(_ *ir.Op, in []num.Int) num.Int {
		result := in[0]
		for _, x := range in[1:] {
			result, _ = k.Eval(result, x, 0)
		}
		return result
	})
}

// division never stops the program: it gives poison for a divisor of zero, and wraps on overflow.
func division(k *num.IntBinary, byMinusOne func(num.Int) num.Int) interp.Elementwise {
	return interp.Elementwise{Kernel: func(interp.Site) interp.Kernel {
		return interp.Kernel{Eval: func(in, out []num.Int) (fault num.Fault) {
			switch {
			case in[1].IsZero():
				out[0], fault = in[1], num.ZeroOperand
			case in[1].IsAllOnes() && byMinusOne != nil:
				out[0] = byMinusOne(in[0])
			default:
				out[0], fault = k.Eval(in[0], in[1], 0)
			}
			return fault
		}}
	}}
}

func zeroLike(x num.Int) num.Int { return num.Zero(x.Width()) }

func concat(_ *ir.Op, in []num.Int) num.Int {
	switch len(in) {
	case 0:
		return num.Zero(0)
	case 1:
		return in[0]
	}
	return concat(nil, in[:len(in)/2]).Concat(concat(nil, in[len(in)/2:]))
}

func replicate(op *ir.Op, in []num.Int) num.Int {
	result, width := in[0], ir.BitWidth(op.Type())
	for result.Width() < width {
		result = result.Concat(result)
	}
	return result.Extract(0, width)
}

// mux(true, x, y) => x, mux(false, x, y) => y, mux(c, x, x) => x
func foldMux(op *ir.Op, known []ir.Attr) ir.Mixed {
	condition, isKnown := known[0].(*ir.IntAttr)
	switch {
	case op.Operand(1) == op.Operand(2), isKnown && condition.Bool():
		return ir.Mixed{Value: op.Operand(1)}
	case isKnown:
		return ir.Mixed{Value: op.Operand(2)}
	}
	return ir.Mixed{}
}

func materialize(value ir.Attr, t ir.Type, loc ir.Loc) *ir.Op {
	if n, ok := value.(*ir.IntAttr); !ok || n.Type() != t || !ir.IsSignlessInt(t) {
		return nil
	}
	return ir.NewOp(hw.Constant, loc, ir.Spec{Types: []ir.Type{t}, Attrs: []ir.NamedAttr{ir.Named("value", value)}})
}
