package migraphx

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/linalg"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

var (
	quantized   = shapedOf("8-bit integer or narrow floating-point", func(t ir.Type) bool { return isByte(t) || ir.IsFloat(t) && ir.BitWidth(t) <= 8 })
	accumulated = shapedOf("32-bit float or 32-bit integer", func(t ir.Type) bool {
		return t == ir.Type(ir.F32) || signless(t) == ir.Type(ir.I32)
	})
)

func hasFormat(t ir.Type, format num.Format) bool { return t == ir.Type(ir.Float(format)) }

func dotOps() []*ir.OpDef {
	scales := shapedOf("f8E8M0FNU type or 32-bit float", func(t ir.Type) bool {
		return hasFormat(t, num.F8E8M0FNU) || hasFormat(t, num.F32)
	})
	return []*ir.OpDef{
		declare(&ir.OpDef{Name: "dot", Operands: ir.Slots(floats, "in_a", "in_b"), Results: ir.Slots(floats, "output"), Verify: verifyDot}, expandDot),
		declare(&ir.OpDef{
			Name:     "quant_dot",
			Operands: append(ir.Slots(quantized, "in_a", "in_b"), ir.Maybe("scaleA", scales), ir.Maybe("scaleB", scales)),
			Results:  ir.Slots(accumulated, "output"),
			Traits:   ir.SizedOperands,
			Format: "$in_a (`scaled` `by` $scaleA^)? `,` $in_b (`scaled` `by` $scaleB^)? attr-dict `:` " +
				"type($in_a) (`scaled` `by` type($scaleA)^)? `,` type($in_b) (`scaled` `by` type($scaleB)^)? `->` type($output)",
			Verify: verifyQuantDot,
		}, expandDot),
	}
}

// verifyDot lets the second operand be one matrix for the whole batch.
func verifyDot(op *ir.Op) error {
	a, b, out := shapeOf(op.Operand(0)), shapeOf(op.Operand(1)), shapeOf(op.Result(0))
	if min(len(a), len(b), len(out)) < 2 {
		return op.Errorf("expect operand to have rank greater or equal to 2")
	}
	mismatch := func(what string) error {
		return op.Errorf("%s dimension mismatch: the first operand ('%v') and the second operand ('%v') have incompatible %[1]s dimensions",
			what, op.Operand(0).Type(), op.Operand(1).Type())
	}
	switch batch := b[:len(b)-2]; {
	case shaped.Product(batch) != 1 && !slices.Equal(a[:len(a)-2], batch):
		return mismatch("batch")
	case a[len(a)-1] != b[len(b)-2]:
		return mismatch("contraction")
	case !slices.Equal(out, slices.Concat(a[:len(a)-1], b[len(b)-1:])):
		return op.Errorf("result type is inconsistent with input shapes")
	}
	return verifyAccumulator(op)
}

func verifyAccumulator(op *ir.Op) error {
	if ir.IsInt(elemOf(op.Result(0))) && (ir.IsFloat(elemOf(op.Operand(0))) || ir.IsFloat(elemOf(op.Operand(1)))) {
		return op.Errorf("cannot accumulate floating-point operands in '%v'", elemOf(op.Result(0)))
	}
	return nil
}

func verifyQuantDot(op *ir.Op) error {
	scaled := op.Get("scaleA") != nil
	if scaled != (op.Get("scaleB") != nil) {
		return op.Errorf("both scaleA and scaleB must be provided or neither")
	}
	for i := 2; i < op.NumOperands(); i++ {
		switch scale, input := shapeOf(op.Operand(i)), shapeOf(op.Operand(i-2)); {
		case len(scale) != len(input):
			return op.Errorf("%s shape must have the same number of dimensions as the input types", op.Def.Operands[i].Name)
		case !slices.Equal(scale, input):
			return op.Errorf("%s shape must have the same dimensions as the input types", op.Def.Operands[i].Name)
		}
	}
	switch a, b := elemOf(op.Operand(0)), elemOf(op.Operand(1)); {
	case !scaled && (hasFormat(a, num.F4E2M1FN) || hasFormat(b, num.F4E2M1FN)):
		return op.Errorf("Quant Dot ops requires scales to be provided to use f4E2M1FN element type")
	case scaled && a != b:
		return op.Errorf("input types must have the same element type")
	case scaled && !hasFormat(a, num.F4E2M1FN):
		return op.Errorf("Scaled quant dot ops only support f4E2M1FN element type")
	case scaled && !hasFormat(elemOf(op.Result(0)), num.F32):
		return op.Errorf("result type must be a float32 type for scaled quant dot ops")
	}
	return verifyDot(op)
}

// factor returns one operand of a product, scaled, in a type that linalg's own casts get right.
func (e *expansion) factor(i int) *ir.Value {
	v, from, to := e.in[i], e.elem(i), e.out.elem
	switch {
	case len(e.in) > 2:
		return e.each(shapeOf(v), to, []*ir.Value{v, e.in[i+2]}, func(x []*ir.Value) *ir.Value {
			return e.New(arith.MulF, e.cast(x[0], from, to), e.cast(x[1], e.elem(i+2), to))
		})
	case isUnsigned(from) || ir.BitWidth(from) == ir.BitWidth(to):
		return e.converted(v, from, to)
	}
	return v
}

// All of the batch dimensions become the one of a batch_matmul.
func expandDot(e *expansion) *ir.Value {
	a, b, shape := e.factor(0), e.factor(1), e.out.shape
	batch, rows, columns, inner := shape[:len(shape)-2], shape[len(shape)-2], shape[len(shape)-1], shapeOf(a)[len(shape)-1]
	if inner == 0 {
		return e.zeros(shape)
	}
	def, count := linalg.Matmul, []int64(nil)
	if len(batch) > 0 {
		def, count = linalg.BatchMatmul, []int64{shaped.Product(batch)}
	}
	matrices := func(rows, columns int64) []int64 { return slices.Concat(count, []int64{rows, columns}) }
	a = reshape(e.Builder, a, matrices(rows, inner))
	if shaped.Product(shapeOf(b)) == shaped.Product(matrices(inner, columns)) {
		b = reshape(e.Builder, b, matrices(inner, columns))
	} else {
		b = Stretch(e.Builder, reshape(e.Builder, b, []int64{inner, columns}), 1, matrices(inner, columns))
	}
	product := linalg.New(e.Builder, def, []*ir.Value{a, b}, e.zeros(matrices(rows, columns)), e.tuning())
	return reshape(e.Builder, product, shape)
}

// tuning returns the attribute in which rocMLIR passes a kernel's parameters on. It may have no value.
func (e *expansion) tuning() ir.NamedAttr {
	return ir.Named("perf_config", e.op.FindAttr("perf_config"))
}
