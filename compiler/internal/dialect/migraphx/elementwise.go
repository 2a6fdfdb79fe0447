package migraphx

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/math"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// positionwise is the interface of an operation whose operands and result have one shape, and that
// computes each element from those at the same position.
type positionwise struct{}

// elementwise declares an operation whose operands and result are all of a kind.
func elementwise(name string, operands []string, verify func(*ir.Op) error, m meaning) *ir.OpDef {
	all := append(operands[:len(operands):len(operands)], "output")
	return declare(&ir.OpDef{
		Name:     name,
		Operands: ir.Slots(anyShaped, operands...),
		Rules:    []ir.TypeRule{sameElems(all...), sameShapes(all...)},
		Verify:   verify,
		Impls:    []any{new(positionwise)},
	}, m)
}

func elementwiseOps() []*ir.OpDef {
	one, two := []string{"inA"}, []string{"inA", "inB"}
	return []*ir.OpDef{
		elementwise("add", two, onNumbers, asNamed("add")),
		elementwise("sub", two, onNumbers, asNamed("sub")),
		elementwise("mul", two, onNumbers, asNamed("mul")),
		elementwise("div", two, onNumbers, expandDiv),
		elementwise("pow", two, onNumbers, floatsAs("powf", integerPower)),
		elementwise("max", two, onNumbers, func(e *expansion) *ir.Value { return e.extreme("max", arith.MaxUI, e.in...) }),
		elementwise("greater", two, nil, comparison(num.FOGT, num.SGT, num.UGT)),
		elementwise("equal", two, nil, comparison(num.FOEQ, num.EQ, num.EQ)),
		elementwise("clip", []string{"x", "minVals", "maxVals"}, onNumbers, expandClip),

		elementwise("abs", one, onNumbers, floatsAs("abs", integerAbs)),
		elementwise("neg", one, onNumbers, floatsAs("negf", integerNeg)),
		elementwise("ceil", one, onNumbers, floatsAs("ceil", unchanged)),
		elementwise("floor", one, onNumbers, floatsAs("floor", unchanged)),
		elementwise("relu", one, onNumbers, expandRelu),
		elementwise("erf", one, onFloats, asNamed("erf")),
		elementwise("exp", one, onFloats, asNamed("exp")),
		elementwise("log", one, onFloats, asNamed("log")),
		elementwise("recip", one, onFloats, asNamed("reciprocal")),
		elementwise("rsqrt", one, onFloats, asNamed("rsqrt")),
		elementwise("sqrt", one, onFloats, asNamed("sqrt")),
		elementwise("tanh", one, onFloats, asNamed("tanh")),
		elementwise("sigmoid", one, onFloats, expandSigmoid),

		declare(&ir.OpDef{
			Name:     "where",
			Operands: append(ir.Slots(shapedOf("8-bit integer", isByte), "cond"), ir.Slots(anyShaped, two...)...),
			Rules:    []ir.TypeRule{sameElems("inA", "inB", "output"), sameShapes("inA", "inB", "output", "cond")},
			Impls:    []any{new(positionwise)},
		}, expandWhere),
		declare(&ir.OpDef{
			Name:     "convert",
			Operands: ir.Slots(numbers, "inA"),
			Results:  ir.Slots(numbers, "output"),
			Rules:    []ir.TypeRule{sameShapes("inA", "output")},
			Format:   "$inA attr-dict `:` type($inA) `to` type($output)",
			Impls:    []any{new(positionwise)},
		}, func(e *expansion) *ir.Value { return e.converted(e.in[0], e.elem(0), e.out.elem) }),
	}
}

func isByte(t ir.Type) bool { return ir.IsInt(t) && ir.BitWidth(t) == 8 }

func onNumbers(op *ir.Op) error {
	if t := elemOf(op.Result(0)); !ir.IsIntOrFloat(t) || ir.BitWidth(t) < 2 {
		return op.Errorf("only supports floats and integers of more than one bit, but got '%v'", t)
	}
	return nil
}

func onFloats(op *ir.Op) error {
	if t := elemOf(op.Result(0)); !ir.IsFloat(t) {
		return op.Errorf("only support floating point, but got '%v'", t)
	}
	return nil
}

func asNamed(name string) meaning {
	return func(e *expansion) *ir.Value { return e.named(name, e.in...) }
}

// floatsAs is asNamed for a linalg operation that takes no integers.
func floatsAs(name string, integers meaning) meaning {
	return func(e *expansion) *ir.Value {
		if ir.IsInt(e.out.elem) {
			return integers(e)
		}
		return e.named(name, e.in...)
	}
}

func unchanged(e *expansion) *ir.Value { return e.in[0] }

func expandDiv(e *expansion) *ir.Value {
	if isUnsigned(e.out.elem) {
		return e.named("div_unsigned", e.in...)
	}
	return e.named("div", e.in...)
}

func integerPower(e *expansion) *ir.Value {
	t, wide := e.out.elem, e.out.elem
	if isUnsigned(t) { // so that a large exponent is not taken for a negative one
		wide = ir.Int(2 * ir.BitWidth(t))
	}
	return e.pointwise(func(x []*ir.Value) *ir.Value {
		return e.cast(e.New(math.IPowI, e.cast(x[0], t, wide), e.cast(x[1], t, wide)), wide, t)
	})
}

func integerAbs(e *expansion) *ir.Value {
	if isUnsigned(e.out.elem) {
		return e.in[0]
	}
	return e.pointwise(func(x []*ir.Value) *ir.Value { return e.New(math.AbsI, x[0]) })
}

func integerNeg(e *expansion) *ir.Value { return e.named("sub", e.zeros(e.out.shape), e.in[0]) }

// extreme builds linalg's max or min, which are signed, or else applies their unsigned counterpart.
func (e *expansion) extreme(name string, unsigned *ir.OpDef, inputs ...*ir.Value) *ir.Value {
	if !isUnsigned(e.out.elem) {
		return e.named(name, inputs...)
	}
	return e.each(e.out.shape, e.out.elem, inputs, func(x []*ir.Value) *ir.Value { return e.New(unsigned, x[0], x[1]) })
}

func expandRelu(e *expansion) *ir.Value {
	return e.extreme("max", arith.MaxUI, e.in[0], e.zeros(e.out.shape))
}

func expandClip(e *expansion) *ir.Value {
	return e.extreme("min", arith.MinUI, e.extreme("max", arith.MaxUI, e.in[0], e.in[1]), e.in[2])
}

// 1 / (1 + exp(-x))
func expandSigmoid(e *expansion) *ir.Value {
	return e.pointwise(func(x []*ir.Value) *ir.Value {
		one := arith.NewFloat(e.Builder, e.out.elem, 1)
		return e.New(arith.DivF, one, e.New(arith.AddF, one, e.New(math.Exp, e.New(arith.NegF, x[0]))))
	})
}

// comparison gives 0 or 1 in the operands' type.
func comparison(float num.FloatPredicate, signed, unsigned num.IntPredicate) meaning {
	return func(e *expansion) *ir.Value {
		return e.pointwise(func(x []*ir.Value) *ir.Value {
			var holds *ir.Value
			switch t := e.out.elem; {
			case ir.IsFloat(t):
				holds = arith.NewCmpF(e.Builder, float, x[0], x[1])
			case isUnsigned(t):
				holds = arith.NewCmpI(e.Builder, unsigned, x[0], x[1])
			default:
				holds = arith.NewCmpI(e.Builder, signed, x[0], x[1])
			}
			return e.cast(holds, ir.I1, e.out.elem)
		})
	}
}

func expandWhere(e *expansion) *ir.Value {
	return e.pointwise(func(x []*ir.Value) *ir.Value {
		return e.New(arith.Select, arith.NewCmpI(e.Builder, num.NE, x[0], arith.NewZero(e.Builder, ir.I8)), x[1], x[2])
	})
}
