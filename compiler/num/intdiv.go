package num

import "math/big"

// The divisions truncate unless their name says otherwise. A zero divisor is undefined
// behaviour, and so is a signed quotient that does not fit.
var (
	UDiv = &IntBinary{
		Word: func(x, y uint64, _ uint, flags Flags) (uint64, Fault) {
			if y == 0 {
				return 0, DivisionByZero
			}
			return x / y, flags.exact(x%y != 0)
		},
		wide: func(x, y Int, flags Flags) (Int, Fault) { return divideWide(x, y, false, TowardZero, flags) },
	}
	UCeilDiv = &IntBinary{
		Word: func(x, y uint64, _ uint, flags Flags) (uint64, Fault) {
			if y == 0 {
				return 0, DivisionByZero
			}
			return x/y + bit(x%y != 0), flags.exact(x%y != 0)
		},
		wide: func(x, y Int, flags Flags) (Int, Fault) { return divideWide(x, y, false, Upward, flags) },
	}
	SDiv = &IntBinary{
		Word: func(x, y uint64, width uint, flags Flags) (uint64, Fault) {
			return divideSigned(x, y, width, TowardZero, flags)
		},
		wide: func(x, y Int, flags Flags) (Int, Fault) { return divideWide(x, y, true, TowardZero, flags) },
	}
	SCeilDiv = &IntBinary{
		Word: func(x, y uint64, width uint, flags Flags) (uint64, Fault) {
			return divideSigned(x, y, width, Upward, flags)
		},
		wide: func(x, y Int, flags Flags) (Int, Fault) { return divideWide(x, y, true, Upward, flags) },
	}
	SFloorDiv = &IntBinary{
		Word: func(x, y uint64, width uint, flags Flags) (uint64, Fault) {
			return divideSigned(x, y, width, Downward, flags)
		},
		wide: func(x, y Int, flags Flags) (Int, Fault) { return divideWide(x, y, true, Downward, flags) },
	}
)

// quotientStep returns what to add to a truncated quotient that left a remainder.
func quotientStep(negative bool, mode Rounding) int64 {
	if !mode.leavesZero(negative) {
		return 0
	}
	return choose[int64](negative, -1, 1)
}

func divideSigned(x, y uint64, width uint, mode Rounding, flags Flags) (uint64, Fault) {
	a, b := SignExtend(x, width), SignExtend(y, width)
	switch {
	case b == 0:
		return 0, DivisionByZero
	case b == -1 && x == 1<<(width-1):
		return x, DivisionOverflow
	}
	q, leftOver := a/b, a%b != 0
	if mode != TowardZero && leftOver {
		q += quotientStep(a^b < 0, mode)
	}
	return uint64(q) & Mask(width), flags.exact(leftOver)
}

func divideWide(x, y Int, signed bool, mode Rounding, flags Flags) (Int, Fault) {
	switch {
	case y.IsZero():
		return Zero(x.Width()), DivisionByZero
	case signed && y.IsAllOnes() && x.IsMinSigned():
		return x, DivisionOverflow
	}
	q, r := new(big.Int).QuoRem(x.Big(signed), y.Big(signed), new(big.Int))
	if r.Sign() != 0 {
		q.Add(q, big.NewInt(quotientStep(signed && x.IsNegative() != y.IsNegative(), mode)))
	}
	return FromBig(x.Width(), q), flags.exact(r.Sign() != 0)
}

// URem is the remainder of UDiv.
var URem = &IntBinary{
	Word: func(x, y uint64, _ uint, _ Flags) (uint64, Fault) {
		if y == 0 {
			return 0, DivisionByZero
		}
		return x % y, OK
	},
	wide: func(x, y Int, _ Flags) (Int, Fault) { return remainderWide(x, y) },
}

// SRem is the signed remainder with the sign of x. It is undefined wherever SDiv is, since native
// code traps there.
var SRem = &IntBinary{
	Word: func(x, y uint64, width uint, _ Flags) (uint64, Fault) {
		q, fault := SDiv.Word(x, y, width, 0)
		return (x - q*y) & Mask(width), fault
	},
	wide: func(x, y Int, _ Flags) (Int, Fault) {
		q, fault := SDiv.Eval(x, y, 0)
		return x.Sub(q.Mul(y)), fault
	},
}

// SMod is the signed remainder with the sign of y: what SFloorDiv leaves.
var SMod = &IntBinary{
	Word: func(x, y uint64, width uint, _ Flags) (uint64, Fault) {
		r, fault := SRem.Word(x, y, width, 0)
		return choose(r != 0 && signOf(r^y, width), (r+y)&Mask(width), r), fault
	},
	wide: func(x, y Int, _ Flags) (Int, Fault) {
		r, fault := SRem.Eval(x, y, 0)
		return choose(!r.IsZero() && r.IsNegative() != y.IsNegative(), r.Add(y), r), fault
	},
}

func remainderWide(x, y Int) (Int, Fault) {
	if y.IsZero() {
		return Zero(x.Width()), DivisionByZero
	}
	return FromBig(x.Width(), unbounded((*big.Int).Rem, x, y, false)), OK
}
