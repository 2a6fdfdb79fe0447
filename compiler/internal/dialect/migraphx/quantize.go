package migraphx

import (
	gomath "math"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/linalg"
	"github.com/mlirtest/mlirtest/compiler/dialect/math"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

func quantizationOps() []*ir.OpDef {
	const format = "$input `,` $scale (`,` $bias^)? attr-dict `:` type($input) `,` type($scale) (`,` type($bias)^)? `->` type($output)"
	nibbles := shapedOf("8-bit or 4-bit integer", func(t ir.Type) bool { return isByte(t) || ir.IsInt(t) && ir.BitWidth(t) == 4 })
	return []*ir.OpDef{
		declare(&ir.OpDef{
			Name:     "quantizelinear",
			Operands: append(ir.Slots(floats, "input", "scale"), ir.Maybe("bias", numbers)),
			Results:  ir.Slots(numbers, "output"),
			Rules: []ir.TypeRule{sameElems("input", "scale"), ir.Holds("output and bias must have the same element type", func(op *ir.Op) bool {
				return op.Get("bias") == nil || elemOf(op.Get("bias")) == elemOf(op.Result(0))
			})},
			Format: format,
			Verify: verifyQuantization,
		}, expandQuantize),
		declare(&ir.OpDef{
			Name:     "dequantizelinear",
			Operands: []ir.Slot{ir.One("input", numbers), ir.One("scale", floats), ir.Maybe("bias", numbers)},
			Results:  ir.Slots(floats, "output"),
			Rules:    []ir.TypeRule{sameElems("scale", "output")},
			Format:   format,
			Verify:   verifyQuantization,
		}, expandDequantize),
		declare(&ir.OpDef{
			Name:     "unpack",
			Operands: ir.Slots(nibbles, "in"),
			Results:  ir.Slots(nibbles, "out"),
			Attrs:    []ir.AttrSlot{ir.Required("axis", ir.I64Kind)},
			Verify:   verifyUnpack,
		}, expandUnpack),
	}
}

// verifyQuantization lets the scale and the bias be broadcast, as by multibroadcast.
func verifyQuantization(op *ir.Op) error {
	shape := shapeOf(op.Operand(0))
	for i := 1; i < op.NumOperands(); i++ {
		if from := shapeOf(op.Operand(i)); !stretches(from, len(shape)-len(from), shape) {
			return op.Errorf("%s of shape [%s] cannot be broadcast to the input's [%s]", op.Def.Operands[i].Name, lengths(from), lengths(shape))
		}
	}
	return verifyResultShape(op, shape)
}

// roomy returns a float type in which numbers of these types can be added with no needless rounding.
func roomy(types ...ir.Type) ir.Type {
	if slices.ContainsFunc(types, func(t ir.Type) bool { return ir.BitWidth(t) > 32 || ir.IsInt(t) && ir.BitWidth(t) > 16 }) {
		return ir.F64
	}
	return ir.F32
}

// rangeOf returns the least and the greatest number of a type, rounded towards zero.
func rangeOf(t ir.Type) (low, high float64) {
	if float, ok := t.(*ir.FloatType); ok {
		return -float.Format.Largest(false).Float64(), float.Format.Largest(false).Float64()
	}
	limit := gomath.Ldexp(1, ir.BitWidth(t))
	if !isUnsigned(t) {
		limit /= 2
		low = -limit
	}
	return low, gomath.Floor(gomath.Nextafter(limit, 0))
}

// The quotient is rounded to the nearest number of the result's type, ties to even.
func expandQuantize(e *expansion) *ir.Value {
	from, to := e.elem(0), e.out.elem
	wide, atLeast, atMost := roomy(from, to), arith.MaximumF, arith.MinimumF
	low, high := rangeOf(to)
	return e.pointwise(func(x []*ir.Value) *ir.Value {
		v := e.cast(e.New(arith.DivF, x[0], x[1]), from, wide)
		if ir.IsInt(to) {
			v, atLeast, atMost = e.New(math.RoundEven, v), arith.MaxNumF, arith.MinNumF // no integer is a NaN
		}
		if len(e.in) > 2 {
			v = e.New(arith.AddF, v, e.cast(x[2], to, wide))
		}
		v = e.New(atLeast, v, arith.NewFloat(e.Builder, wide, low))
		return e.cast(e.New(atMost, v, arith.NewFloat(e.Builder, wide, high)), wide, to)
	})
}

func expandDequantize(e *expansion) *ir.Value {
	to := e.out.elem
	return e.pointwise(func(x []*ir.Value) *ir.Value {
		wide := roomy(e.elem(0), e.elem(len(e.in)-1), to)
		v := e.cast(x[0], e.elem(0), wide)
		if len(e.in) > 2 {
			v = e.New(arith.SubF, v, e.cast(x[2], e.elem(2), wide))
		}
		return e.cast(e.New(arith.MulF, v, e.cast(x[1], to, wide)), wide, to)
	})
}

func verifyUnpack(op *ir.Op) error {
	shape, out, axis := slices.Clone(shapeOf(op.Operand(0))), shapeOf(op.Result(0)), op.Int("axis")
	if axis < 0 || axis >= int64(len(shape)) {
		return op.Errorf("axis out of range of shape: %d", axis)
	}
	if isByte(elemOf(op.Operand(0))) && shape[axis] != ir.Dynamic {
		shape[axis] *= 2
		if len(out) == len(shape) && out[axis] != shape[axis] {
			return op.Errorf("expected length along input axis to be half the length along output axis")
		}
	}
	return verifyResultShape(op, shape)
}

// Only an explicitly signed input has halves that are negative.
func expandUnpack(e *expansion) *ir.Value {
	half := ir.UInt(4)
	if ir.IsSignedInt(e.elem(0)) {
		half = ir.SInt(4)
	}
	if !isByte(e.elem(0)) {
		return e.converted(e.in[0], half, e.out.elem)
	}
	which := e.op.Int("axis") + 1
	shape := slices.Insert(slices.Clone(shapeOf(e.in[0])), int(which), 2)
	maps := []*affinemap.Map{linalg.Projection(len(shape), linalg.Others(len(shape), []int64{which})), affinemap.Identity(len(shape))}
	halves := linalg.NewGeneric(e.Builder, maps, e.in, NewEmpty(e.Builder, shape, e.out.elem), func(x []*ir.Value) *ir.Value {
		position := e.Create(linalg.Index, ir.Spec{Attrs: []ir.NamedAttr{ir.Named("dim", ir.IntOf(ir.I64, which))}}).Result(0)
		shift := e.New(arith.MulI, e.NewAs(arith.IndexCast, ir.I8, position), arith.NewInt(e.Builder, ir.I8, 4))
		return e.cast(e.cast(e.New(arith.ShRUI, x[0], shift), ir.I8, half), half, e.out.elem)
	})
	return reshape(e.Builder, halves, e.out.shape)
}
