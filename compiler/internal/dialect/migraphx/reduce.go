package migraphx

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/linalg"
	"github.com/mlirtest/mlirtest/compiler/dialect/math"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

func reductionOps() []*ir.OpDef {
	kept := func(reduce func(e *expansion) *ir.Value) meaning {
		return func(e *expansion) *ir.Value { return reshape(e.Builder, reduce(e), e.out.shape) }
	}
	return []*ir.OpDef{
		ofOne("softmax", verifySoftmax, expandSoftmax, "axis"),
		ofOne("reduce_sum", verifyReduction, kept(func(e *expansion) *ir.Value { return e.sum(e.in[0]) }), "axes"),
		ofOne("reduce_max", verifyReduction, kept(func(e *expansion) *ir.Value { return e.greatest(e.in[0]) }), "axes"),
		ofOne("reduce_mean", verifyReduction, kept(expandMean), "axes"),
	}
}

// axesOf returns the dimensions that an operation reduces, in order. A negative one counts from the end.
func axesOf(op *ir.Op) ([]int64, error) {
	axes, rank := []int64{op.FindInt("axis")}, int64(len(shapeOf(op.Operand(0))))
	if op.Def.AttrIndex("axes") >= 0 {
		axes = op.Ints("axes")
	}
	for i, axis := range axes {
		if axis < -rank || axis >= rank {
			return nil, op.Errorf("axis %d is out of range for an input of rank %d", axis, rank)
		}
		axes[i] = (axis + rank) % rank
	}
	slices.Sort(axes)
	if len(slices.Compact(slices.Clone(axes))) < len(axes) {
		return nil, op.Errorf("an axis is listed twice")
	}
	return axes, nil
}

func verifySoftmax(op *ir.Op) error {
	if _, err := axesOf(op); err != nil {
		return err
	}
	if err := onFloats(op); err != nil {
		return err
	}
	return verifyResultShape(op, shapeOf(op.Operand(0)))
}

func verifyReduction(op *ir.Op) error {
	axes, err := axesOf(op)
	if err != nil {
		return err
	}
	if err := onNumbers(op); err != nil {
		return err
	}
	shape := slices.Clone(shapeOf(op.Operand(0)))
	for _, axis := range axes {
		shape[axis] = 1
	}
	return verifyResultShape(op, shape)
}

// remaining returns the dimensions that are not reduced.
func (e *expansion) remaining() []int64 {
	return linalg.Others(len(e.out.shape), ir.Must(axesOf(e.op)))
}

// reduce combines the elements of v along the operation's axes, which it drops.
func (e *expansion) reduce(v *ir.Value, combine *ir.OpDef, start num.Int) *ir.Value {
	init := arith.NewConstant(e.Builder, arith.Splat(tensorOf(linalg.Permuted(shapeOf(v), e.remaining()), elemOf(v)), start))
	return linalg.NewReduce(e.Builder, combine, v, init, ir.Must(axesOf(e.op)))
}

func (e *expansion) sum(v *ir.Value) *ir.Value {
	return e.reduce(v, byKind(elemOf(v), arith.AddF, arith.AddI, arith.AddI), num.Zero(ir.BitWidth(elemOf(v))))
}

func (e *expansion) greatest(v *ir.Value) *ir.Value {
	t := e.out.elem
	least := num.MinSigned(ir.BitWidth(t))
	if float, ok := t.(*ir.FloatType); ok {
		least = float.Format.Inf(true).Bits()
		if !float.Format.Inf(true).IsInf() {
			least = float.Format.Largest(true).Bits()
		}
	} else if isUnsigned(t) {
		least = num.Zero(ir.BitWidth(t))
	}
	return e.reduce(v, byKind(t, arith.MaximumF, arith.MaxSI, arith.MaxUI), least)
}

// The sum is kept in a wider type, as a mean fits where the sum may not.
func expandMean(e *expansion) *ir.Value {
	t, count := e.out.elem, shaped.Product(linalg.Permuted(shapeOf(e.in[0]), ir.Must(axesOf(e.op))))
	wide := t
	if ir.IsInt(t) {
		wide = ir.Int(max(64, 2*ir.BitWidth(t)))
	} else if ir.BitWidth(t) < 32 {
		wide = ir.F32
	}
	sum := e.sum(e.converted(e.in[0], t, wide))
	return e.each(shapeOf(sum), t, []*ir.Value{sum}, func(x []*ir.Value) *ir.Value {
		if ir.IsInt(t) {
			return e.cast(e.New(byKind(t, nil, arith.DivSI, arith.DivUI), x[0], arith.NewInt(e.Builder, wide, count)), wide, t)
		}
		return e.cast(e.New(arith.DivF, x[0], arith.NewFloat(e.Builder, wide, float64(count))), wide, t)
	})
}

// exp(x - max(x)) / sum(exp(x - max(x))), in which no exponential overflows
func expandSoftmax(e *expansion) *ir.Value {
	rank := len(e.out.shape)
	maps := []*affinemap.Map{affinemap.Identity(rank), linalg.Projection(rank, e.remaining()), affinemap.Identity(rank)}
	powers := linalg.NewGeneric(e.Builder, maps, []*ir.Value{e.in[0], e.greatest(e.in[0])}, e.empty(), func(x []*ir.Value) *ir.Value {
		return e.New(math.Exp, e.New(arith.SubF, x[0], x[1]))
	})
	return linalg.NewGeneric(e.Builder, maps, []*ir.Value{powers, e.sum(powers)}, e.empty(), func(x []*ir.Value) *ir.Value {
		return e.New(arith.DivF, x[0], x[1])
	})
}
