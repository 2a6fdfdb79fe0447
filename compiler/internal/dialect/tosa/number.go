package tosa

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// IsUnsigned reports whether operators read integers of type t as unsigned. The specification's
// integers are signless and read as signed, so this holds only for i1 and for MLIR's uiN.
func IsUnsigned(t ir.Type) bool { return ir.IsUnsignedInt(t) || isIntOfWidth(t, 1) }

// number is an integer or float type of up to 64 bits. Its methods work on zero-extended bits.
type number struct {
	t        ir.Type
	width    uint
	format   num.Format // 0 for an integer
	unsigned bool
}

// wide returns the type in which integers are worked out.
func wide() number { return number{t: ir.I64, width: 64} }

func (n number) isFloat() bool { return n.format != 0 }

// value reads an integer.
func (n number) value(bits uint64) int64 {
	if n.unsigned {
		return int64(bits)
	}
	return num.SignExtend(bits, n.width)
}

// wrap returns the low bits of an integer.
func (n number) wrap(v int64) uint64 { return uint64(v) & num.Mask(n.width) }

// exact returns the bits of an integer, which is poison if it does not fit.
func (n number) exact(v int64) (uint64, num.Fault) {
	if n.value(n.wrap(v)) != v {
		return n.wrap(v), num.SignedWrap
	}
	return n.wrap(v), num.OK
}

// clip returns the bits of the integer of this type that is nearest to v.
func (n number) clip(v int64) uint64 {
	switch {
	case n.unsigned && v < 0:
		return 0
	case n.unsigned:
		return min(uint64(v), num.Mask(n.width))
	}
	highest := int64(num.Mask(n.width) >> 1)
	return n.wrap(min(max(v, -highest-1), highest))
}

func (n number) float(bits uint64) float64 { return num.FromWord(n.format, bits).Float64() }

func (n number) fromFloat(v float64) uint64 { return num.FromFloat64(n.format, v).Word() }

func (n number) isZero(bits uint64) bool {
	return bits == 0 || n.isFloat() && num.FromWord(n.format, bits).IsZero()
}

func (n number) isNaN(bits uint64) bool { return n.isFloat() && num.FromWord(n.format, bits).IsNaN() }

// noOverflow returns the flag that makes a sum or a difference poison if it does not fit.
func (n number) noOverflow() num.Flags {
	if n.unsigned {
		return num.NUW
	}
	return num.NSW
}

// binary returns the kernel that is one function on floats, and another on integers.
func (n number) binary(float *num.FloatBinary, integer *num.IntBinary, flags num.Flags) kernel {
	format := n.format
	if n.isFloat() {
		return func(x, y, _ uint64) (uint64, num.Fault) { return float.Word(x, y, format), num.OK }
	}
	width := n.width
	return func(x, y, _ uint64) (uint64, num.Fault) { return integer.Word(x, y, width, flags) }
}

// The specification's arithmetic: a sum must fit, and a product keeps its low bits.
func (n number) add() kernel      { return n.binary(num.FAdd, num.Add, n.noOverflow()) }
func (n number) subtract() kernel { return n.binary(num.FSub, num.Sub, n.noOverflow()) }
func (n number) multiply() kernel { return n.binary(num.FMul, num.Mul, 0) }

func (n number) maximum(ignoreNaN bool) kernel {
	return n.binary(choose(ignoreNaN, num.MaxNum, num.Maximum), choose(n.unsigned, num.UMax, num.SMax), 0)
}

func (n number) minimum(ignoreNaN bool) kernel {
	return n.binary(choose(ignoreNaN, num.MinNum, num.Minimum), choose(n.unsigned, num.UMin, num.SMin), 0)
}

// comparison returns the kernel that gives 1 where a predicate holds.
func (n number) comparison(float num.FloatPredicate, signed, unsigned num.IntPredicate) kernel {
	if n.isFloat() {
		return func(x, y, _ uint64) (uint64, num.Fault) { return bit(float.Word(x, y, n.format)), num.OK }
	}
	predicate := choose(n.unsigned, unsigned, signed)
	return func(x, y, _ uint64) (uint64, num.Fault) { return bit(predicate.Word(x, y, n.width)), num.OK }
}

// convert is what tosa.cast does to an element. A float rounds to nearest, and saturates as an integer.
func convert(x uint64, from, to number) (uint64, num.Fault) {
	switch {
	case !to.isFloat() && to.width == 1:
		return bit(!from.isZero(x)), num.OK
	case from.isFloat() && to.isFloat():
		return num.ConvertWord(x, from.format, to.format, num.NearestEven), num.OK
	case to.isFloat():
		return choose(from.unsigned, num.UIToFP, num.SIToFP).Word(x, from.width, to.format, 0)
	case !from.isFloat():
		return to.wrap(from.value(x)), num.OK
	case from.isNaN(x):
		return 0, num.OutOfRange
	}
	rounded := num.RoundEven.Word(num.ConvertWord(x, from.format, num.F64, num.NearestEven), num.F64)
	saturated, _ := choose(to.unsigned, num.FPToUI, num.FPToSI).Word(rounded, num.F64, to.width)
	return saturated, num.OK
}

func choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

func bit(b bool) uint64 { return choose[uint64](b, 1, 0) }
