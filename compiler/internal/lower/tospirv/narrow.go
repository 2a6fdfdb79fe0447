package tospirv

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// extension says what an instruction needs in the bits above an emulated integer.
type extension uint8

const (
	anyBits extension = iota
	signBits
	zeroBits
)

// width returns the width of an unconverted type's elements.
func (l *lowering) width(t ir.Type) int { return ir.BitWidth(l.represent(ir.ElemOrSelf(t))) }

// emulated reports whether the elements of an unconverted type become wider ones.
func (l *lowering) emulated(t ir.Type) bool { return l.width(t) < l.width(l.r.Type(t)) }

// integer returns an unconverted value as a SPIR-V integer, which a boolean is not.
func (l *lowering) integer(source *ir.Value, upper extension) *ir.Value {
	v, width := l.r.Value(source), l.width(source.Type())
	t := v.Type()
	switch spare := l.width(t) - width; {
	case isBool(t):
		return l.fromBool(v, ir.WithElemOrSelf(t, ir.I32), upper)
	case spare == 0 || upper == anyBits || isExtended(source, v, width, upper):
		return v
	case upper == zeroBits:
		return l.keepLow(v, width)
	default:
		return l.extendSign(v, spare)
	}
}

// integers is integer for each operand.
func (l *lowering) integers(op *ir.Op, upper extension) []*ir.Value {
	values := op.Operands()
	for i, v := range values {
		values[i] = l.integer(v, upper)
	}
	return values
}

func (l *lowering) keepLow(v *ir.Value, width int) *ir.Value {
	return l.do(spirv.BitwiseAnd, v, l.number(v.Type(), int64(num.Mask(uint(width)))))
}

// extendSign fills the upper bits, that many, with the bit below them.
func (l *lowering) extendSign(v *ir.Value, spare int) *ir.Value {
	amount := l.number(v.Type(), int64(spare))
	return l.do(spirv.ShiftRightArithmetic, l.do(spirv.ShiftLeftLogical, v, amount), amount)
}

// isExtended reports whether v, the emulated form of source, is known to have such upper bits.
func isExtended(source, v *ir.Value, width int, upper extension) bool {
	if n, ok := arith.SplatInt(v.Constant()); ok {
		return n.Resize(width, false).Resize(n.Width(), upper == signBits) == n
	}
	if upper == zeroBits {
		masked := v.DefinedBy(spirv.BitwiseAnd)
		return masked != nil && arith.IsInt(masked.Operand(1).Constant(), func(mask num.Int) bool { return mask.BitLen() <= width })
	}
	if shift := v.DefinedBy(spirv.ShiftRightArithmetic); shift != nil {
		return arith.IsInt(shift.Operand(1).Constant(), func(n num.Int) bool { return n.Int64() >= int64(n.Width()-width) })
	}
	if cast := source.DefinedBy(ir.UnrealizedCast); cast != nil && cast.NumOperands() == 1 {
		source = cast.Operand(0)
	}
	block := source.Block()
	return source.IsArg() && block.Region() != nil && block.IsEntry() && block.Parent().IsFunction()
}

// fromBool builds 0 for false, and 1 or its extension -1 for true, as an integer or a float.
func (l *lowering) fromBool(v *ir.Value, t ir.Type, upper extension) *ir.Value {
	if upper == signBits {
		return l.choose(v, l.number(t, -1), l.number(t, 0))
	}
	zero := l.number(t, 0)
	return l.choose(v, l.number(t, 1), zero)
}

// resize truncates or extends an integer to type t, which may be a boolean.
func (l *lowering) resize(v *ir.Value, t ir.Type, upper extension) *ir.Value {
	switch {
	case v.Type() == t:
		return v
	case isBool(t):
		one := l.number(v.Type(), 1)
		return l.test(spirv.IEqual, l.do(spirv.BitwiseAnd, v, one), one)
	case upper == zeroBits:
		return l.NewAs(spirv.UConvert, t, v)
	}
	return l.NewAs(spirv.SConvert, t, v)
}

// needsWideIndex reports whether folding op, which takes an index to have 64 bits, could give what
// the program does not compute with 32.
func needsWideIndex(op *ir.Op) bool {
	if op.Def.Dialect() != arith.Dialect || op.NumOperands() == 0 || !ir.IsIndex(ir.ElemOrSelf(op.Operand(0).Type())) {
		return false
	}
	unsigned := false
	switch op.Def {
	case arith.AddI, arith.SubI, arith.MulI, arith.AndI, arith.OrI, arith.XOrI:
		return false
	case arith.AddUIExtended, arith.MulSIExtended, arith.MulUIExtended:
		return true
	case arith.IndexCast, arith.IndexCastUI:
		if !op.Operand(0).IsArg() && op.Operand(0).Constant() == nil && arith.ElemWidth(op.Type()) > 32 {
			return true
		}
		unsigned = op.Is(arith.IndexCastUI)
	case arith.DivUI, arith.CeilDivUI, arith.RemUI, arith.ShRUI:
		unsigned = true
	}
	return slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool {
		return v.Constant() != nil && !arith.IsInt(v.Constant(), func(n num.Int) bool {
			return n.SignificantBits() <= 32 && (!unsigned || !n.IsNegative())
		})
	})
}
