package tospirv

import (
	"errors"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

var castPatterns = sync.OnceValue(func() patterns {
	return patterns{
		arith.ExtSI:       computed(buildExtSI),
		arith.ExtUI:       intCast(zeroBits),
		arith.TruncI:      computed(buildTruncI),
		arith.IndexCast:   intCast(signBits),
		arith.IndexCastUI: intCast(zeroBits),
		arith.SIToFP:      intToFloat(spirv.ConvertSToF, signBits),
		arith.UIToFP:      intToFloat(spirv.ConvertUToF, zeroBits),
		arith.FPToSI:      floatToInt(spirv.ConvertFToS),
		arith.FPToUI:      floatToInt(spirv.ConvertFToU),
		arith.ExtF:        lowerFloatCast,
		arith.TruncF:      lowerFloatCast,
		arith.Bitcast:     lowerBitcast,
	}
})

func intCast(upper extension) pattern {
	return computed(func(l *lowering, op *ir.Op, t ir.Type) *ir.Value { return l.castInt(op.Operand(0), t, upper) })
}

// castInt truncates or extends an unconverted integer to the converted type t.
func (l *lowering) castInt(source *ir.Value, t ir.Type, upper extension) *ir.Value {
	if isBool(source.Type()) {
		return l.fromBool(l.r.Value(source), t, upper)
	}
	return l.resize(l.integer(source, upper), t, upper)
}

// lowerIndexCast is intCast for the index dialect, whose own pass keeps any scalar type.
func lowerIndexCast(upper extension) pattern {
	converted := intCast(upper)
	return func(l *lowering, op *ir.Op) error {
		if l.anyInstruction && spirv.IsScalar(op.Type()) {
			return l.replace(op, l.castInt(op.Operand(0), op.Type(), upper))
		}
		return converted(l, op)
	}
}

func buildExtSI(l *lowering, op *ir.Op, t ir.Type) *ir.Value {
	source := op.Operand(0)
	v := l.castInt(source, t, signBits)
	if v != l.r.In[0] {
		return v
	}
	// The operand is extended already. MLIR's pass shifts it even so, and its users' tests look for that.
	if l.whole {
		return v
	}
	return l.extendSign(v, l.width(op.Type())-l.width(source.Type()))
}

func buildTruncI(l *lowering, op *ir.Op, t ir.Type) *ir.Value {
	x := l.r.In[0]
	switch {
	case x.Type() == t:
		return l.keepLow(x, l.width(op.Type()))
	case isBool(t):
		odd, no := l.resize(x, t, anyBits), l.number(t, 0)
		return l.choose(odd, l.number(t, 1), no)
	}
	return l.resize(x, t, anyBits)
}

func intToFloat(def *ir.OpDef, upper extension) pattern {
	return computed(func(l *lowering, op *ir.Op, t ir.Type) *ir.Value {
		if isBool(op.Operand(0).Type()) && ir.IsFloat(ir.ElemOrSelf(t)) {
			return l.fromBool(l.r.In[0], t, upper)
		}
		x := l.integer(op.Operand(0), upper)
		if ir.ElemOrSelf(op.Type()) == ir.Type(ir.BF16) && l.emulated(op.Type()) { // in an f16, a long integer overflows anyway
			x = l.shortenToOdd(x, upper)
		}
		return l.NewAs(def, t, x)
	})
}

func floatToInt(def *ir.OpDef) pattern {
	return computed(func(l *lowering, _ *ir.Op, t ir.Type) *ir.Value {
		if isBool(t) {
			return l.resize(l.NewAs(def, ir.WithElemOrSelf(t, ir.I32), l.r.In[0]), t, anyBits)
		}
		return l.NewAs(def, t, l.r.In[0])
	})
}

// roundingModes has SPIR-V's name for each of arith's modes but the last, which it lacks.
var roundingModes = [...]string{"RTE", "RTN", "RTP", "RTZ"}

func lowerFloatCast(l *lowering, op *ir.Op) error {
	t, err := l.elementwiseType(op)
	if err != nil {
		return err
	}
	x := l.r.In[0]
	switch emulated := l.isEmulatedFloat(op.Type()); {
	case emulated && op.FindInt(arith.RoundingAttr) != 0:
		return errors.New("an emulated float can be rounded only to nearest even")
	case x.Type() == t && ir.IsFloat(ir.ElemOrSelf(t)):
		return l.replace(op, x)
	case emulated && ir.ElemOrSelf(x.Type()) == ir.Type(ir.F64):
		return l.replace(op, l.truncateToOdd(x, t))
	}
	v := l.NewAs(spirv.FConvert, t, x)
	if op.FindAttr("roundingmode") != nil {
		mode := op.FindInt("roundingmode")
		if mode >= int64(len(roundingModes)) {
			return errors.New("SPIR-V has no such rounding mode")
		}
		v.Op().SetAttr("fp_rounding_mode", spirv.EnumAttr("FPRoundingMode", roundingModes[mode]))
	}
	return l.replace(op, v)
}

func lowerBitcast(l *lowering, op *ir.Op) error {
	t, x := l.r.Type(op.Type()), l.r.In[0]
	widened := func(source, converted ir.Type) bool {
		return ir.IsFloat(ir.ElemOrSelf(converted)) && l.emulated(source)
	}
	switch {
	case t == nil:
		return noForm(op.Type())
	case widened(op.Type(), t) || widened(op.Operand(0).Type(), x.Type()):
		return errors.New("an emulated float does not have the bits of the original")
	case x.Type() == t:
		return l.replace(op, x)
	}
	return l.replace(op, l.NewAs(spirv.Bitcast, t, x))
}
