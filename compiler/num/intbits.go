package num

import (
	"math/big"
	"math/bits"
	"slices"
)

// The bitwise operations.
var (
	And = &IntBinary{
		Word: func(x, y uint64, _ uint, _ Flags) (uint64, Fault) { return x & y, OK },
		wide: func(x, y Int, _ Flags) (Int, Fault) { return wrapping((*big.Int).And, x, y, 0) },
	}
	Or = &IntBinary{
		Word: func(x, y uint64, _ uint, flags Flags) (uint64, Fault) {
			return x | y, NotDisjoint.when(flags&Disjoint != 0 && x&y != 0)
		},
		wide: func(x, y Int, flags Flags) (Int, Fault) {
			r, _ := wrapping((*big.Int).Or, x, y, 0)
			return r, NotDisjoint.when(flags&Disjoint != 0 && !x.And(y).IsZero())
		},
	}
	Xor = &IntBinary{
		Word: func(x, y uint64, _ uint, _ Flags) (uint64, Fault) { return x ^ y, OK },
		wide: func(x, y Int, _ Flags) (Int, Fault) { return wrapping((*big.Int).Xor, x, y, 0) },
	}
	Not = &IntUnary{
		Word: func(x uint64, width uint, _ Flags) (uint64, Fault) { return x ^ Mask(width), OK },
		wide: func(x Int, _ Flags) (Int, Fault) { return x.Not(), OK },
	}
)

// The shifts: left, logical right and arithmetic right. The amount is unsigned, and gives poison
// unless it is less than the width.
var (
	Shl = &IntBinary{
		Word: func(x, y uint64, width uint, flags Flags) (uint64, Fault) {
			if y >= uint64(width) {
				return 0, ShiftTooWide
			}
			r := x << y & Mask(width)
			if flags == 0 {
				return r, OK
			}
			return r, flags.wrap(SignExtend(r, width)>>y != SignExtend(x, width), r>>y != x)
		},
		wide: func(x, y Int, flags Flags) (Int, Fault) {
			n, ok := shiftAmount(x, y)
			if !ok {
				return Zero(x.Width()), ShiftTooWide
			}
			r := FromBig(x.Width(), new(big.Int).Lsh(x.Big(false), uint(n)))
			return r, flags.wrap(x.SignificantBits()+n > x.Width(), x.BitLen()+n > x.Width())
		},
	}
	LShr = &IntBinary{
		Word: func(x, y uint64, width uint, flags Flags) (uint64, Fault) {
			return x >> y, rightShiftFault(x, y, width, flags)
		},
		wide: func(x, y Int, flags Flags) (Int, Fault) { return shiftRightWide(x, y, false, flags) },
	}
	AShr = &IntBinary{
		Word: func(x, y uint64, width uint, flags Flags) (uint64, Fault) {
			return uint64(SignExtend(x, width)>>y) & Mask(width), rightShiftFault(x, y, width, flags)
		},
		wide: func(x, y Int, flags Flags) (Int, Fault) { return shiftRightWide(x, y, true, flags) },
	}
)

// shiftAmount returns y if it is a valid amount by which to shift x, and else the width of x.
func shiftAmount(x, y Int) (n int, ok bool) {
	n = int(min(y.clampedWord(), uint64(x.width)))
	return n, n < x.Width()
}

func rightShiftFault(x, y uint64, width uint, flags Flags) Fault {
	if y >= uint64(width) {
		return ShiftTooWide
	}
	return flags.exact(x&Mask(uint(y)) != 0)
}

func shiftRightWide(x, y Int, signed bool, flags Flags) (Int, Fault) {
	n, ok := shiftAmount(x, y)
	r := FromBig(x.Width(), new(big.Int).Rsh(x.Big(signed), uint(n)))
	return r, choose(ok, flags.exact(x.TrailingZeros() < n), ShiftTooWide)
}

// The funnel shifts join x above y, and shift that by z modulo the width. FunnelShl keeps the
// upper half and FunnelShr the lower. With x == y they are rotations.
var (
	FunnelShl = &IntTernary{
		Word: func(x, y, z uint64, width uint) uint64 {
			n := uint(z % uint64(max(width, 1)))
			return (x<<n | y>>(width-n)) & Mask(width)
		},
		wide: func(x, y, z Int) Int { return x.Concat(y).Extract(x.Width()-funnelAmount(z), x.Width()) },
	}
	FunnelShr = &IntTernary{
		Word: func(x, y, z uint64, width uint) uint64 {
			n := uint(z % uint64(max(width, 1)))
			return (x<<(width-n) | y>>n) & Mask(width)
		},
		wide: func(x, y, z Int) Int { return x.Concat(y).Extract(funnelAmount(z), x.Width()) },
	}
)

func funnelAmount(z Int) int { return int(URem.value(z, NewUint(z.Width(), uint64(z.width))).lo) }

// The bit counts.
var (
	PopCount = &IntUnary{
		Word: func(x uint64, _ uint, _ Flags) (uint64, Fault) { return uint64(bits.OnesCount64(x)), OK },
		wide: func(x Int, _ Flags) (Int, Fault) { return NewInt(x.Width(), int64(x.OnesCount())), OK },
	}
	LeadingZeros = &IntUnary{
		Word: func(x uint64, width uint, flags Flags) (uint64, Fault) {
			return uint64(int(width) - bits.Len64(x)), flags.zero(x == 0)
		},
		wide: func(x Int, flags Flags) (Int, Fault) {
			return NewInt(x.Width(), int64(x.LeadingZeros())), flags.zero(x.IsZero())
		},
	}
	TrailingZeros = &IntUnary{
		Word: func(x uint64, width uint, flags Flags) (uint64, Fault) {
			return uint64(min(int(width), bits.TrailingZeros64(x))), flags.zero(x == 0)
		},
		wide: func(x Int, flags Flags) (Int, Fault) {
			return NewInt(x.Width(), int64(x.TrailingZeros())), flags.zero(x.IsZero())
		},
	}
)

// ByteSwap reverses the bytes of an integer whose width is a multiple of eight.
var ByteSwap = &IntUnary{
	Word: func(x uint64, width uint, _ Flags) (uint64, Fault) { return bits.ReverseBytes64(x) >> (64 - width), OK },
	wide: func(x Int, _ Flags) (Int, Fault) { return reversed(x.AppendBytes(nil), x.Width()), OK },
}

// BitReverse reverses the bits of an integer.
var BitReverse = &IntUnary{
	Word: func(x uint64, width uint, _ Flags) (uint64, Fault) { return bits.Reverse64(x) >> (64 - width), OK },
	wide: func(x Int, _ Flags) (Int, Fault) {
		b := x.AppendBytes(nil)
		for i := range b {
			b[i] = bits.Reverse8(b[i])
		}
		return reversed(b, x.Width()), OK
	},
}

// reversed returns the top width bits of the big-endian number b.
func reversed(b []byte, width int) Int {
	slices.Reverse(b)
	return FromBytes(8*len(b), b).Extract(8*len(b)-width, width)
}
