package spirv

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// This file makes meanings for the instructions that no single kernel computes.

// onBits is the elementwise meaning of a function of the operands' bits. It is not folded.
func onBits(f func(s interp.Site, in []num.Int) num.Int) interp.Elementwise {
	return interp.Elementwise{Kernel: func(s interp.Site) interp.Kernel {
		return interp.Kernel{Eval: func(in, out []num.Int) num.Fault {
			out[0] = f(s, in)
			return num.OK
		}}
	}}.Unfolded()
}

// onFloats is onBits for floats of one format.
func onFloats(f func(in []num.Float) num.Float) interp.Elementwise {
	return onBits(func(s interp.Site, bits []num.Int) num.Int {
		in := make([]num.Float, len(bits))
		for i := range in {
			in[i] = num.FromBits(s.InFormat(0), bits[i])
		}
		return f(in).Bits()
	})
}

// mapLanes applies f to each lane of the operands, for a result of t's shape. A scalar operand is in
// every lane, and a lane with any poison gives poison.
func mapLanes(x interp.Step, t ir.Type, f func(in []interp.Value) interp.Value) interp.Value {
	in := make([]interp.Value, x.Op.NumOperands())
	lane := func(at int) interp.Value {
		for i := range in {
			in[i] = x.In(i)
			if ir.IsVector(x.Op.Operand(i).Type()) {
				in[i] = in[i].Elem(at)
			}
			if in[i].Poison {
				return in[i]
			}
		}
		return f(in)
	}
	if !ir.IsVector(t) {
		return lane(0)
	}
	result := x.NewZeros(ir.ElemOrSelf(t), ir.ShapeOf(t))
	for i := range result.Len() {
		result.Set(i, lane(i))
	}
	return interp.Value{Ref: result}
}

// flatten appends the scalars in a scalar, a vector or a matrix, column by column.
func flatten(to []interp.Value, v interp.Value, t ir.Type) []interp.Value {
	if !isComposite(t) {
		return append(to, v)
	}
	for i := range NumElements(t) {
		to = flatten(to, v.Elem(int(i)), ElemType(t, i))
	}
	return to
}

// assemble is the inverse of flatten. It takes the scalars from next.
func assemble(t ir.Type, next func() interp.Value) interp.Value {
	if !isComposite(t) {
		return next()
	}
	parts := make([]interp.Value, NumElements(t))
	for i := range parts {
		parts[i] = assemble(ElemType(t, int64(i)), next)
	}
	return interp.Fields(parts...)
}

// onScalars is the meaning of a function from the flattened operands to the flattened result. Any
// poison makes all of the result poison.
func onScalars(f func(op *ir.Op, in [][]num.Int) []num.Int) interp.Do {
	return func(x interp.Step) {
		in := make([][]num.Int, x.Op.NumOperands())
		for i, t := range x.Op.OperandTypes() {
			if ir.Is[*CoopMatrixType](t) {
				x.Unsupported("cooperative matrices cannot be run")
			}
			for _, v := range flatten(nil, x.In(i), t) {
				if v.Poison {
					x.Out(0, v)
					return
				}
				in[i] = append(in[i], v.Int(x.Width(storedScalar(t))))
			}
		}
		out := f(x.Op, in)
		x.Out(0, assemble(x.Op.Type(), func() interp.Value {
			v := interp.FromBits(out[0])
			out = out[1:]
			return v
		}))
	}
}

// onVectors is onScalars for floats of one format.
func onVectors(f func(in [][]num.Float) []num.Float) interp.Do {
	return onScalars(func(op *ir.Op, bits [][]num.Int) (out []num.Int) {
		format := storedScalar(op.Type()).(*ir.FloatType).Format
		in := make([][]num.Float, len(bits))
		for i := range bits {
			for _, each := range bits[i] {
				in[i] = append(in[i], num.FromBits(format, each))
			}
		}
		for _, each := range f(in) {
			out = append(out, each.Bits())
		}
		return out
	})
}

// each returns the n floats that f gives.
func each(n int, f func(i int) num.Float) []num.Float {
	all := make([]num.Float, n)
	for i := range all {
		all[i] = f(i)
	}
	return all
}

func dot(x, y []num.Float) num.Float {
	sum := num.FMul.Eval(x[0], y[0])
	for i := 1; i < len(x); i++ {
		sum = num.FAdd.Eval(sum, num.FMul.Eval(x[i], y[i]))
	}
	return sum
}

// scaled is the meaning of a product of a vector or a matrix with a scalar.
func scaled(in [][]num.Float) []num.Float {
	return each(len(in[0]), func(i int) num.Float { return num.FMul.Eval(in[0][i], in[1][0]) })
}
