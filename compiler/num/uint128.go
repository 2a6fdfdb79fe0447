package num

import (
	"cmp"
	"encoding/binary"
	"math/big"
	"math/bits"
)

// uint128 holds the bits or the significand of any float, so rounding never allocates.
type uint128 struct{ hi, lo uint64 }

func bit128(n int) uint128  { return uint128{lo: 1}.shl(n) }
func mask128(n int) uint128 { return bit128(n).dec() }

// low128 returns the low 128 bits of x.
func low128(x Int) uint128 {
	var hi [8]byte
	copy(hi[:], x.hi)
	return uint128{binary.LittleEndian.Uint64(hi[:]), x.lo}
}

func (a uint128) toInt(width int) Int {
	if a.hi == 0 {
		return NewUint(width, a.lo)
	}
	var b [16]byte
	binary.LittleEndian.PutUint64(b[:], a.lo)
	binary.LittleEndian.PutUint64(b[8:], a.hi)
	return FromBytes(width, b[:])
}

func (a uint128) big() *big.Int         { return a.toInt(128).Big(false) }
func (a uint128) isZero() bool          { return a.hi|a.lo == 0 }
func (a uint128) bit(n int) bool        { return a.shr(n).lo&1 != 0 }
func (a uint128) or(b uint128) uint128  { return uint128{a.hi | b.hi, a.lo | b.lo} }
func (a uint128) and(b uint128) uint128 { return uint128{a.hi & b.hi, a.lo & b.lo} }
func (a uint128) xor(b uint128) uint128 { return uint128{a.hi ^ b.hi, a.lo ^ b.lo} }
func (a uint128) dec() uint128          { return uint128{a.hi - bit(a.lo == 0), a.lo - 1} }

func (a uint128) add(b uint128) uint128 {
	lo, carry := bits.Add64(a.lo, b.lo, 0)
	return uint128{a.hi + b.hi + carry, lo}
}

func (a uint128) cmp(b uint128) int {
	if a.hi != b.hi {
		return cmp.Compare(a.hi, b.hi)
	}
	return cmp.Compare(a.lo, b.lo)
}

func (a uint128) len() int {
	if a.hi != 0 {
		return 64 + bits.Len64(a.hi)
	}
	return bits.Len64(a.lo)
}

// The shifts rely on a negative count becoming a huge one, which gives zero.

func (a uint128) shl(n int) uint128 {
	s := uint(n)
	return uint128{a.hi<<s | a.lo>>(64-s) | a.lo<<(s-64), a.lo << s}
}

func (a uint128) shr(n int) uint128 {
	s := uint(n)
	return uint128{a.hi >> s, a.lo>>s | a.hi<<(64-s) | a.hi>>(s-64)}
}

func (a uint128) sub(b uint128) uint128 {
	lo, borrow := bits.Sub64(a.lo, b.lo, 0)
	return uint128{a.hi - b.hi - borrow, lo}
}
