// Package quant is MLIR's quant dialect: integers that stand for real numbers, and the casts
// between the two. At run time a quantized value is its stored integer.
package quant

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/record"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Dialect is the quant dialect.
var Dialect = ir.NewLazyDialect("quant", func(d *ir.Dialect) {
	floats := scalarOrTensor("floating-point", ir.IsFloat)
	quantized := scalarOrTensor("quantized type", IsQuantized)
	either := scalarOrTensor("signless integer or quantized type", func(t ir.Type) bool { return ir.IsSignlessInt(t) || IsQuantized(t) })

	storageCast := cast("quant.scast", either, either, func(x interp.Step) { x.Out(0, x.In(0)) })
	storageCast.Rules = append(storageCast.Rules,
		ir.Holds("input must be integer and result must be quantized, or vice versa", func(op *ir.Op) bool {
			return quantized.Match(op.Operand(0).Type()) != quantized.Match(op.Type())
		}))
	d.Add(storageCast,
		cast("quant.qcast", floats, quantized, runQuantize),
		cast("quant.dcast", quantized, floats, runDequantize))
	d.Syntax = &syntax.DialectHooks{OtherType: parseType}
	d.Impls = append(d.Impls, &rewrite.Inliner{})
})

func scalarOrTensor(summary string, is func(ir.Type) bool) *ir.Constraint {
	return &ir.Constraint{Summary: "scalar or tensor of " + summary, Match: func(t ir.Type) bool {
		return is(t) || ir.IsTensor(t) && is(ir.ElemOrSelf(t))
	}}
}

func cast(name string, from, to *ir.Constraint, run interp.Do) *ir.OpDef {
	return &ir.OpDef{
		Name:     name,
		Operands: ir.Slots(from, "input"),
		Results:  ir.Slots(to, "result"),
		Traits:   ir.Pure,
		Rules:    []ir.TypeRule{ir.Holds("input and result are both scalars or both tensors with matching shape", sameShape)},
		Format:   "$input attr-dict `:` type($input) `to` type($result)",
		Verify:   verifyCast,
		Eval:     run,
	}
}

func sameShape(op *ir.Op) bool {
	from, to := op.Operand(0).Type(), op.Type()
	return ir.IsTensor(from) == ir.IsTensor(to) && ir.Is[*ir.TensorType](from) == ir.Is[*ir.TensorType](to) &&
		slices.Equal(ir.ShapeOf(from), ir.ShapeOf(to))
}

// sides returns the type of a cast that is quantized, and then the other.
func sides(op *ir.Op) (quantized, plain ir.Type) {
	if from := op.Operand(0).Type(); IsQuantized(ir.ElemOrSelf(from)) {
		return from, op.Type()
	}
	return op.Type(), op.Operand(0).Type()
}

func verifyCast(op *ir.Op) error {
	container, other := sides(op)
	t, plain := ir.ElemOrSelf(container).(*record.Type), ir.ElemOrSelf(other)
	if ir.IsFloat(plain) && t.TypeAt("expressed") != plain {
		return op.PlainErrorf("expressed type in quantized type expected to match float type")
	}
	if storage := ir.StorageOf(t); ir.IsInt(plain) && (!ir.IsInt(storage) || ir.BitWidth(storage) != ir.BitWidth(plain)) {
		return op.PlainErrorf("storage type in quantized type expected to match integer type")
	}
	if err := verifyContainer(container); err != nil {
		return op.PlainErrorf("%v", err)
	}
	return nil
}
