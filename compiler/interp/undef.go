package interp

import (
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Undef returns a value of any type whose bits may each be anything. Unlike poison, such bits do
// not spoil the others: a mask or a truncation can get rid of them.
func (m *Machine) Undef() Value { return m.partlyUndefined(0, 1<<64-1) }

// partlyUndefined returns a scalar with some bits that are undef.
func (m *Machine) partlyUndefined(bits, undef uint64) Value {
	switch {
	case undef == 0:
		return Value{Bits: bits}
	case m.options.Reading == Strict: // passes turn undef into poison
		return Value{Poison: true}
	}
	return Value{Bits: bits &^ undef, Poison: true, Undef: undef}
}

// applyToUndefined runs a kernel on words of which at least one has Poison set.
func (f *frame) applyToUndefined(in *instr, x, y, z Value) Value {
	m, k := f.Machine, in.kernel
	mask := func(s slot) uint64 { return num.Mask(uint(m.Width(f.function.types[s]))) }
	_, fault := k.Word(x.Bits, y.Bits, z.Bits)
	m.stopOnFault(fault, k.Divides && y.Poison)
	for _, v := range [...]Value{x, y, z} {
		if v.Poison && v.Undef == 0 {
			return Value{Poison: true}
		}
	}
	// Each operand is tried with its undef bits all clear and all set.
	x.Undef &= mask(in.a)
	y.Undef &= mask(in.b)
	first, _ := k.Word(x.Bits, y.Bits, z.Bits)
	var differ uint64
	for _, a := range [...]uint64{x.Bits, x.Bits | x.Undef} {
		for _, b := range [...]uint64{y.Bits, y.Bits | y.Undef} {
			bits, fault := k.Word(a, b, z.Bits)
			if fault != num.OK {
				return Value{Poison: true}
			}
			differ |= bits ^ first
		}
	}
	if !k.form.isBitwise(y.Poison) {
		differ = mask(in.dst)
	}
	return m.partlyUndefined(first, differ)
}

// isBitwise reports whether each bit of the result depends on at most one bit of each operand that
// may be undef.
func (f *form) isBitwise(secondIsUndef bool) bool {
	switch f.kernel {
	case num.And, num.Or, num.Xor, num.Trunc, num.ZExt, num.SExt:
		return true
	case num.Shl, num.LShr, num.AShr:
		return !secondIsUndef
	}
	return false
}

// selected returns what a select gives.
func selected(condition, yes, no Value) Value {
	switch {
	case condition.Poison && condition.Undef != 0 && !yes.Poison && yes == no:
		return yes
	case condition.Poison:
		return Value{Poison: true}
	case condition.Bits != 0:
		return yes
	}
	return no
}
