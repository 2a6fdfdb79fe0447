package fromtosa

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/linalg"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/quant"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// quantRules lower the casts of the quant dialect.
func quantRules(name string) rule {
	switch name {
	case "quant.scast":
		return rule{replace: func(l *lowering) []*ir.Value { return []*ir.Value{l.retyped(l.op.Operand(0), l.op.Type())} }}
	case "quant.qcast":
		return rule{replace: func(l *lowering) []*ir.Value { return []*ir.Value{l.scaled(quantize)} }}
	case "quant.dcast":
		return rule{replace: func(l *lowering) []*ir.Value { return []*ir.Value{l.scaled(dequantize)} }}
	}
	return rule{}
}

func quantize(l *lowering, s *quant.Scaling, x, scale, zeroPoint *ir.Value) *ir.Value {
	stored := l.saturate(l.add(l.New(arith.DivF, x, scale), zeroPoint), ir.I64)
	stored = l.New(arith.MinSI, l.New(arith.MaxSI, stored, l.like(stored, s.Min)), l.like(stored, s.Max))
	return l.resized(stored, signless(s.Storage))
}

func dequantize(l *lowering, s *quant.Scaling, x, scale, zeroPoint *ir.Value) *ir.Value {
	return l.multiply(l.subtract(linalg.Convert(l.Builder, x, scale.Type(), !ir.IsUnsignedInt(s.Storage)), zeroPoint), scale)
}

// scaled converts a scalar, or each element of a tensor, with its own scale and zero point.
func (l *lowering) scaled(convert func(l *lowering, s *quant.Scaling, x, scale, zeroPoint *ir.Value) *ir.Value) *ir.Value {
	s, ok := quant.ScalingOf(l.op)
	if !ok {
		return l.refuse("its quantized type is not uniform")
	}
	in, scales, zeroPoints := l.in[0], l.constant(s.Scales), l.constant(s.ZeroPoints)
	body := func(x []*ir.Value) *ir.Value {
		place := make([]*ir.Value, len(s.Dims))
		for i, dim := range s.Dims {
			if s.BlockSizes[i] == 0 {
				place[i] = l.index(0)
			} else {
				place[i] = l.value(l.calculate(arith.DivSI, l.counter(int(dim)).Mixed(), known(s.BlockSizes[i])))
			}
		}
		return convert(l, &s, x[0], l.element(scales, place...), l.element(zeroPoints, place...))
	}
	switch {
	case !ir.IsTensor(in.Type()):
		return l.retyped(body([]*ir.Value{l.retyped(in, signless(in.Type()))}), l.op.Type())
	case !isRanked(in) || len(s.Dims) > 0 && slices.Max(s.Dims) >= int64(len(shapeOf(in))):
		return l.refuse("its operand has no rank that suits its scales")
	}
	return l.castTo(l.giveEach(l.sizes(in), l.in, body), l.op.Type())
}

// isStored reports whether a scalar or a tensor has elements that are kept as another type.
func isStored(t ir.Type) bool {
	elem := ir.ElemOrSelf(t)
	return ir.StorageOf(elem) != elem
}

// stripStoredTypes gives every quantized value the signless type of its integers, which memory can hold.
func stripStoredTypes(module *ir.Op) {
	strip := func(t ir.Type) ir.Type {
		if !isStored(t) {
			return t
		}
		return ir.WithElemOrSelf(t, signless(ir.ElemOrSelf(t)))
	}
	var casts []*ir.Op
	for op := range module.All() {
		convert.Retype(op, strip)
		if op.Is(ir.UnrealizedCast) {
			casts = append(casts, op)
		}
	}
	for _, cast := range casts {
		if slices.Equal(cast.OperandTypes(), cast.ResultTypes()) {
			cast.ReplaceUses(cast.Operands()...)
			cast.Erase()
		}
	}
}
