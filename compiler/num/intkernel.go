package num

import (
	"cmp"
	"math/big"
)

// IntUnary is a kernel from an integer to another of its width.
type IntUnary struct {
	// Word is the kernel for widths up to 64, on zero-extended words.
	Word func(x uint64, width uint, flags Flags) (uint64, Fault)
	wide func(x Int, flags Flags) (Int, Fault)
}

// Eval applies the kernel at any width.
func (k *IntUnary) Eval(x Int, flags Flags) (Int, Fault) {
	if x.width > 64 {
		return k.wide(x, flags)
	}
	r, fault := k.Word(x.lo, uint(x.width), flags)
	return Int{lo: r, width: x.width}, fault
}

// IntBinary is a kernel from two integers of one width to a third.
type IntBinary struct {
	// Word is the kernel for widths up to 64, on zero-extended words.
	Word func(x, y uint64, width uint, flags Flags) (uint64, Fault)
	wide func(x, y Int, flags Flags) (Int, Fault)
}

// Eval applies the kernel at the width of x. The amount of a shift may have any width.
func (k *IntBinary) Eval(x, y Int, flags Flags) (Int, Fault) {
	if x.width > 64 {
		return k.wide(x, y, flags)
	}
	r, fault := k.Word(x.lo, y.clampedWord(), uint(x.width), flags)
	return Int{lo: r, width: x.width}, fault
}

// Overflows returns the wrapped result of Add, Sub, Mul or Shl, and whether it is not the true
// one. For an unsigned Add that is the carry.
func (k *IntBinary) Overflows(x, y Int, signed bool) (Int, bool) {
	r, fault := k.Eval(x, y, noWrap(signed))
	return r, fault != OK
}

func (k *IntBinary) value(x, y Int) Int {
	r, _ := k.Eval(x, y, 0)
	return r
}

// IntTernary is a kernel from three integers of one width to a fourth. It is always defined.
type IntTernary struct {
	// Word is the kernel for widths up to 64, on zero-extended words.
	Word func(x, y, z uint64, width uint) uint64
	wide func(x, y, z Int) Int
}

// Eval applies the kernel at any width.
func (k *IntTernary) Eval(x, y, z Int) Int {
	if x.width > 64 {
		return k.wide(x, y, z)
	}
	return Int{lo: k.Word(x.lo, y.lo, z.lo, uint(x.width)), width: x.width}
}

// clampedWord returns the unsigned value of x, or the largest word if that is less.
func (x Int) clampedWord() uint64 { return x.lo | -bit(x.hi != "") }

// bigOp is the shape of the arithmetic methods of big.Int.
type bigOp func(z, x, y *big.Int) *big.Int

// unbounded returns the true result of op, before it is cut to a width.
func unbounded(op bigOp, x, y Int, signed bool) *big.Int {
	return op(new(big.Int), x.Big(signed), y.Big(signed))
}

// wrapping is the wide form of a kernel whose result is the true one modulo 2^width.
func wrapping(op bigOp, x, y Int, flags Flags) (Int, Fault) {
	v := unbounded(op, x, y, false)
	signedWrap := flags&NSW != 0 && !fits(unbounded(op, x, y, true), x.Width(), true)
	return FromBig(x.Width(), v), flags.wrap(signedWrap, !fits(v, x.Width(), false))
}

// Add returns x + y, wrapped.
func (x Int) Add(y Int) Int { return Add.value(x, y) }

// Sub returns x - y, wrapped.
func (x Int) Sub(y Int) Int { return Sub.value(x, y) }

// Mul returns x × y, wrapped.
func (x Int) Mul(y Int) Int { return Mul.value(x, y) }

// Neg returns -x, wrapped.
func (x Int) Neg() Int { return Zero(x.Width()).Sub(x) }

// And returns the bits set in both x and y.
func (x Int) And(y Int) Int { return And.value(x, y) }

// Or returns the bits set in either x or y.
func (x Int) Or(y Int) Int { return Or.value(x, y) }

// Xor returns the bits set in just one of x and y.
func (x Int) Xor(y Int) Int { return Xor.value(x, y) }

// Not returns x with every bit flipped.
func (x Int) Not() Int { return x.Xor(AllOnes(x.Width())) }

// Shl returns x shifted left by n bits.
func (x Int) Shl(n int) Int { return Shl.value(x, NewInt(64, int64(n))) }

// LShr returns x shifted right by n bits, filled with zeros.
func (x Int) LShr(n int) Int { return LShr.value(x, NewInt(64, int64(n))) }

// Extract returns width bits of x, from bit low upwards.
func (x Int) Extract(low, width int) Int { return x.LShr(low).Resize(width, false) }

// Concat returns the bits of x followed, at the less significant end, by those of y.
func (x Int) Concat(y Int) Int {
	width := x.Width() + y.Width()
	return x.Resize(width, false).Shl(y.Width()).Or(y.Resize(width, false))
}

// Cmp returns -1, 0 or 1 as the value of x is below, at or above that of y.
// Their widths may differ.
func (x Int) Cmp(y Int, signed bool) int {
	switch {
	case x.width > 64 || y.width > 64:
		return x.Big(signed).Cmp(y.Big(signed))
	case signed:
		return cmp.Compare(x.Int64(), y.Int64())
	}
	return cmp.Compare(x.lo, y.lo)
}
