package num

import (
	"math/big"
	"math/bits"
)

func signOf(word uint64, width uint) bool { return word>>(width-1)&1 != 0 }

// Add is x + y.
var Add = &IntBinary{
	Word: func(x, y uint64, width uint, flags Flags) (uint64, Fault) {
		r := (x + y) & Mask(width)
		if flags == 0 {
			return r, OK
		}
		return r, flags.wrap(signOf((x^r)&(y^r), width), r < x)
	},
	wide: func(x, y Int, flags Flags) (Int, Fault) { return wrapping((*big.Int).Add, x, y, flags) },
}

// Sub is x - y.
var Sub = &IntBinary{
	Word: func(x, y uint64, width uint, flags Flags) (uint64, Fault) {
		r := (x - y) & Mask(width)
		if flags == 0 {
			return r, OK
		}
		return r, flags.wrap(signOf((x^y)&(x^r), width), x < y)
	},
	wide: func(x, y Int, flags Flags) (Int, Fault) { return wrapping((*big.Int).Sub, x, y, flags) },
}

// Mul is x × y.
var Mul = &IntBinary{
	Word: func(x, y uint64, width uint, flags Flags) (uint64, Fault) {
		r := x * y & Mask(width)
		if flags == 0 {
			return r, OK
		}
		signFill := -bit(signOf(r, width)) & Mask(width)
		return r, flags.wrap(signedHigh(x, y, width) != signFill, unsignedHigh(x, y, width) != 0)
	},
	wide: func(x, y Int, flags Flags) (Int, Fault) { return wrapping((*big.Int).Mul, x, y, flags) },
}

// The upper half of a product of twice the width. Mul gives the lower half.
var (
	UMulHigh = &IntBinary{
		Word: func(x, y uint64, width uint, _ Flags) (uint64, Fault) { return unsignedHigh(x, y, width), OK },
		wide: func(x, y Int, _ Flags) (Int, Fault) { return wideHigh(x, y, false), OK },
	}
	SMulHigh = &IntBinary{
		Word: func(x, y uint64, width uint, _ Flags) (uint64, Fault) { return signedHigh(x, y, width), OK },
		wide: func(x, y Int, _ Flags) (Int, Fault) { return wideHigh(x, y, true), OK },
	}
)

func unsignedHigh(x, y uint64, width uint) uint64 {
	hi, lo := bits.Mul64(x, y)
	return hi<<(64-width) | lo>>width
}

// Read as unsigned, a negative factor is 2^width too large, which adds the other to the top half.
func signedHigh(x, y uint64, width uint) uint64 {
	excess := y*bit(signOf(x, width)) + x*bit(signOf(y, width))
	return (unsignedHigh(x, y, width) - excess) & Mask(width)
}

func wideHigh(x, y Int, signed bool) Int {
	v := unbounded((*big.Int).Mul, x, y, signed)
	return FromBig(x.Width(), v.Rsh(v, uint(x.width)))
}

// The saturating operations give the nearest value in range instead of wrapping.
var (
	UAddSat = &IntBinary{
		Word: func(x, y uint64, width uint, _ Flags) (uint64, Fault) { return x + min(y, Mask(width)-x), OK },
		wide: func(x, y Int, _ Flags) (Int, Fault) { return saturate(Add, x, y, false, false) },
	}
	USubSat = &IntBinary{
		Word: func(x, y uint64, _ uint, _ Flags) (uint64, Fault) { return x - min(x, y), OK },
		wide: func(x, y Int, _ Flags) (Int, Fault) { return saturate(Sub, x, y, false, true) },
	}
	UShlSat = &IntBinary{
		Word: func(x, y uint64, width uint, _ Flags) (uint64, Fault) { return saturateWord(Shl, x, y, width, false) },
		wide: func(x, y Int, _ Flags) (Int, Fault) { return saturate(Shl, x, y, false, false) },
	}
	SAddSat = &IntBinary{
		Word: func(x, y uint64, width uint, _ Flags) (uint64, Fault) { return saturateWord(Add, x, y, width, true) },
		wide: func(x, y Int, _ Flags) (Int, Fault) { return saturate(Add, x, y, true, x.IsNegative()) },
	}
	SSubSat = &IntBinary{
		Word: func(x, y uint64, width uint, _ Flags) (uint64, Fault) { return saturateWord(Sub, x, y, width, true) },
		wide: func(x, y Int, _ Flags) (Int, Fault) { return saturate(Sub, x, y, true, x.IsNegative()) },
	}
	SShlSat = &IntBinary{
		Word: func(x, y uint64, width uint, _ Flags) (uint64, Fault) { return saturateWord(Shl, x, y, width, true) },
		wide: func(x, y Int, _ Flags) (Int, Fault) { return saturate(Shl, x, y, true, x.IsNegative()) },
	}
)

// saturate applies k, and replaces a wrapped result with the lowest or the highest value.
func saturate(k *IntBinary, x, y Int, signed, lowest bool) (Int, Fault) {
	r, fault := k.Eval(x, y, noWrap(signed))
	if fault == SignedWrap || fault == UnsignedWrap {
		return limit(x.Width(), signed, lowest), OK
	}
	return r, fault
}

func saturateWord(k *IntBinary, x, y uint64, width uint, signed bool) (uint64, Fault) {
	r, fault := saturate(k, NewUint(int(width), x), NewUint(64, y), signed, signed && signOf(x, width))
	return r.lo, fault
}

// The lesser or greater of two integers, read as unsigned or as signed.
var (
	UMin = &IntBinary{
		Word: func(x, y uint64, _ uint, _ Flags) (uint64, Fault) { return min(x, y), OK },
		wide: func(x, y Int, _ Flags) (Int, Fault) { return choose(ULT.Eval(x, y), x, y), OK },
	}
	UMax = &IntBinary{
		Word: func(x, y uint64, _ uint, _ Flags) (uint64, Fault) { return max(x, y), OK },
		wide: func(x, y Int, _ Flags) (Int, Fault) { return choose(UGT.Eval(x, y), x, y), OK },
	}
	SMin = &IntBinary{
		Word: func(x, y uint64, width uint, _ Flags) (uint64, Fault) { return choose(SLT.Word(x, y, width), x, y), OK },
		wide: func(x, y Int, _ Flags) (Int, Fault) { return choose(SLT.Eval(x, y), x, y), OK },
	}
	SMax = &IntBinary{
		Word: func(x, y uint64, width uint, _ Flags) (uint64, Fault) { return choose(SGT.Word(x, y, width), x, y), OK },
		wide: func(x, y Int, _ Flags) (Int, Fault) { return choose(SGT.Eval(x, y), x, y), OK },
	}
)

func choose[T any](first bool, x, y T) T {
	if first {
		return x
	}
	return y
}

// Neg is -x.
var Neg = &IntUnary{
	Word: func(x uint64, width uint, flags Flags) (uint64, Fault) { return Sub.Word(0, x, width, flags) },
	wide: func(x Int, flags Flags) (Int, Fault) { return Sub.Eval(Zero(x.Width()), x, flags) },
}

// Abs is the magnitude of a signed x. The most negative value gives itself, or poison under NSW.
var Abs = &IntUnary{
	Word: func(x uint64, width uint, flags Flags) (uint64, Fault) {
		if signOf(x, width) {
			return Neg.Word(x, width, flags&NSW)
		}
		return x, OK
	},
	wide: func(x Int, flags Flags) (Int, Fault) {
		if x.IsNegative() {
			return Neg.Eval(x, flags&NSW)
		}
		return x, OK
	},
}

// IPow is x to the power y, both signed. A negative power is 1 / x^-y, truncated.
var IPow = &IntBinary{
	Word: func(x, y uint64, width uint, _ Flags) (uint64, Fault) {
		if signOf(y, width) && x != 1 && x != Mask(width) {
			return 0, DivisionByZero.when(x == 0)
		}
		return powWord(x, y) & Mask(width), OK
	},
	wide: func(x, y Int, _ Flags) (Int, Fault) {
		if y.IsNegative() && !x.IsOne() && !x.IsAllOnes() {
			return Zero(x.Width()), DivisionByZero.when(x.IsZero())
		}
		return FromBig(x.Width(), new(big.Int).Exp(x.Big(false), y.Big(false), pow2(x.Width()))), OK
	},
}

// powWord returns base to the power n, modulo 2^64.
func powWord(base, n uint64) uint64 {
	result := uint64(1)
	for ; n != 0; n >>= 1 {
		if n&1 != 0 {
			result *= base
		}
		base *= base
	}
	return result
}
