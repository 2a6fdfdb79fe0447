package num

import (
	"bytes"
	"encoding/binary"
	"math/big"
	"math/bits"
	"slices"
	"strconv"
)

// Int is a bit pattern of a fixed width, which may be zero. It has no sign of its own: each
// operation says how it reads the bits. Two Ints are == when their widths and bits agree.
// Up to 64 bits nothing allocates.
type Int struct {
	lo    uint64 // bits 0 to 63; those at or above the width are zero
	width uint32
	hi    string // the remaining bits, little-endian, without trailing zero bytes
}

// Mask returns a word with its low width bits set.
func Mask(width uint) uint64 { return 1<<width - 1 }

// SignExtend reads the low width bits of a word as a signed number. The width is at most 64.
func SignExtend(word uint64, width uint) int64 {
	return int64(word<<(64-width)) >> (64 - width)
}

// NewInt returns v, truncated or sign-extended to the width.
func NewInt(width int, v int64) Int {
	if width > 64 && v < 0 {
		return FromBig(width, big.NewInt(v))
	}
	return NewUint(width, uint64(v))
}

// NewUint returns v, truncated or zero-extended to the width.
func NewUint(width int, v uint64) Int {
	return Int{lo: v & Mask(uint(width)), width: uint32(width)}
}

// Bool returns b as one bit.
func Bool(b bool) Int { return Int{lo: bit(b), width: 1} }

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// Zero returns the Int of the width with no bit set.
func Zero(width int) Int { return Int{width: uint32(width)} }

// AllOnes returns the Int of the width with every bit set: -1, or the largest unsigned value.
func AllOnes(width int) Int { return NewInt(width, -1) }

// MinSigned returns the most negative value of the width.
func MinSigned(width int) Int {
	if width <= 64 {
		return NewUint(width, 1<<uint(width-1))
	}
	return FromBig(width, pow2(width-1))
}

// MaxSigned returns the largest signed value of the width.
func MaxSigned(width int) Int {
	if width <= 64 {
		return NewUint(width, Mask(uint(width))>>1)
	}
	return FromBig(width, bigMask(width-1))
}

func pow2(n int) *big.Int { return new(big.Int).SetBit(new(big.Int), n, 1) }

func bigMask(n int) *big.Int {
	m := pow2(n)
	return m.Sub(m, big.NewInt(1))
}

// FromBig returns v modulo 2 to the power of the width.
func FromBig(width int, v *big.Int) Int {
	switch {
	case v.IsUint64():
		return NewUint(width, v.Uint64())
	case width <= 64 && v.IsInt64():
		return NewUint(width, uint64(v.Int64()))
	case v.Sign() < 0:
		v = new(big.Int).And(v, bigMask(width))
	}
	b := v.Bytes()
	slices.Reverse(b)
	return FromBytes(width, b)
}

// FromBytes returns the little-endian bytes b, truncated or zero-extended to the width.
func FromBytes(width int, b []byte) Int {
	switch len(b) {
	case 4:
		return NewUint(width, uint64(binary.LittleEndian.Uint32(b)))
	case 8:
		return NewUint(width, binary.LittleEndian.Uint64(b))
	}
	var low uint64
	for i, c := range b[:min(len(b), 8)] {
		low |= uint64(c) << (8 * i & 63)
	}
	x := NewUint(width, low)
	if width <= 64 || len(b) <= 8 {
		return x
	}
	size := (width + 7) / 8
	hi := bytes.Clone(b[8:min(len(b), size)])
	if len(b) >= size && width%8 != 0 {
		hi[len(hi)-1] &= 1<<(width%8) - 1
	}
	x.hi = string(bytes.TrimRight(hi, "\x00"))
	return x
}

// AppendBytes appends x as (width+7)/8 little-endian bytes.
func (x Int) AppendBytes(dst []byte) []byte {
	size := (x.Width() + 7) / 8
	switch size {
	case 4:
		return binary.LittleEndian.AppendUint32(dst, uint32(x.lo))
	case 8:
		return binary.LittleEndian.AppendUint64(dst, x.lo)
	}
	for i := range min(size, 8) {
		dst = append(dst, byte(x.lo>>(8*i)))
	}
	if size > 8 {
		dst = append(dst, x.hi...)
		dst = append(dst, make([]byte, size-8-len(x.hi))...)
	}
	return dst
}

// Width returns the number of bits.
func (x Int) Width() int { return int(x.width) }

// Uint64 returns x zero-extended or truncated to 64 bits.
func (x Int) Uint64() uint64 { return x.lo }

// Int64 returns x sign-extended or truncated to 64 bits. One set bit of width 1 is -1.
func (x Int) Int64() int64 { return SignExtend(x.lo, uint(min(x.width, 64))) }

// IsUint64 reports whether Uint64 loses nothing.
func (x Int) IsUint64() bool { return x.hi == "" }

// IsInt64 reports whether Int64 loses nothing.
func (x Int) IsInt64() bool { return x.width <= 64 || x.SignificantBits() <= 64 }

// Big returns the value of x, read as signed or as unsigned. The caller owns the result.
func (x Int) Big(signed bool) *big.Int {
	b := append(binary.LittleEndian.AppendUint64(nil, x.lo), x.hi...)
	slices.Reverse(b)
	v := new(big.Int).SetBytes(b)
	if signed && x.IsNegative() {
		v.Sub(v, pow2(x.Width()))
	}
	return v
}

// Bit reports whether bit i is set, counting from the least significant.
func (x Int) Bit(i int) bool {
	if i < 64 {
		return x.lo>>uint(i)&1 != 0
	}
	at := i/8 - 8
	return at < len(x.hi) && x.hi[at]>>(i%8)&1 != 0
}

// IsZero reports whether no bit is set.
func (x Int) IsZero() bool { return x.lo == 0 && x.hi == "" }

// IsOne reports whether only the lowest bit is set.
func (x Int) IsOne() bool { return x.lo == 1 && x.hi == "" }

// IsAllOnes reports whether every bit is set.
func (x Int) IsAllOnes() bool { return x.OnesCount() == x.Width() }

// IsNegative reports whether the highest bit is set.
func (x Int) IsNegative() bool { return x.Bit(x.Width() - 1) }

// IsMinSigned reports whether only the highest bit is set.
func (x Int) IsMinSigned() bool { return x.IsNegative() && x.IsPowerOfTwo() }

// IsMaxSigned reports whether all bits but the highest are set.
func (x Int) IsMaxSigned() bool { return !x.IsNegative() && x.OnesCount() == x.Width()-1 }

// IsPowerOfTwo reports whether exactly one bit is set.
func (x Int) IsPowerOfTwo() bool { return x.OnesCount() == 1 }

// OnesCount returns the number of set bits.
func (x Int) OnesCount() int {
	n := bits.OnesCount64(x.lo)
	for i := range len(x.hi) {
		n += bits.OnesCount8(x.hi[i])
	}
	return n
}

// BitLen returns the smallest width that holds x as an unsigned number.
func (x Int) BitLen() int {
	if n := len(x.hi); n > 0 {
		return 64 + 8*(n-1) + bits.Len8(x.hi[n-1])
	}
	return bits.Len64(x.lo)
}

// SignificantBits returns the smallest width that holds x as a signed number.
func (x Int) SignificantBits() int {
	n := x.Width() - 1
	if !x.IsNegative() {
		return min(x.BitLen(), n) + 1
	}
	for x.Bit(n - 1) {
		n--
	}
	return n + 1
}

// LeadingZeros returns the number of clear bits above the highest set one.
func (x Int) LeadingZeros() int { return x.Width() - x.BitLen() }

// TrailingZeros returns the number of clear bits below the lowest set one; for zero, the width.
func (x Int) TrailingZeros() int {
	if x.lo != 0 {
		return bits.TrailingZeros64(x.lo)
	}
	for i := range len(x.hi) {
		if x.hi[i] != 0 {
			return 64 + 8*i + bits.TrailingZeros8(x.hi[i])
		}
	}
	return x.Width()
}

// Resize truncates x to the width, or extends it with its sign bit or with zeros.
func (x Int) Resize(width int, signed bool) Int {
	switch {
	case x.width <= 64 && signed:
		return NewInt(width, x.Int64())
	case x.width <= 64 || width <= 64:
		return NewUint(width, x.lo)
	}
	return FromBig(width, x.Big(signed))
}

// AppendText appends x in decimal, read as signed or as unsigned.
func (x Int) AppendText(dst []byte, signed bool) []byte {
	switch {
	case signed && x.width <= 64:
		return strconv.AppendInt(dst, x.Int64(), 10)
	case x.hi == "":
		return strconv.AppendUint(dst, x.lo, 10)
	}
	return x.Big(signed).Append(dst, 10)
}

// Text returns x in decimal, read as signed or as unsigned.
func (x Int) Text(signed bool) string { return string(x.AppendText(nil, signed)) }

// String returns x in signed decimal.
func (x Int) String() string { return x.Text(true) }
