package ir

import (
	"encoding/binary"
	"hash/maphash"
	"math"

	"github.com/mlirtest/mlirtest/internal/grow"
)

// longString is the length past which a key holds a string's digest, so that a large constant is
// not copied.
const longString = 256

var hashSeeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

// A Key spells out the parameters of a type or attribute. Declare it as a local
// variable and add every parameter in a fixed order:
//
//	var k ir.Key
//	return pointers.Get(k.Type(elem).Int(space), func() *Pointer { return &Pointer{Elem: elem, Space: space} })
type Key struct {
	n     int
	small [112]byte
	large []byte // replaces small once that is full
	nest  nesting
}

// nesting sums up what a type or attribute contains.
type nesting struct {
	depth     uint32
	size      uint32 // about the bytes it prints as without aliases; saturates
	holdsLate bool   // see Summary
}

func (n *nesting) grow(size int) {
	n.size = uint32(min(uint64(n.size)+uint64(size), math.MaxUint32))
}

func (n *nesting) include(child nesting) {
	n.depth = max(n.depth, child.depth)
	n.grow(int(child.size))
	n.holdsLate = n.holdsLate || child.holdsLate
}

func (k *Key) bytes() []byte {
	if k.large != nil {
		return k.large
	}
	return k.small[:k.n]
}

// A digest stands for a key. It is the key itself and its length if those fit, as they mostly do,
// and otherwise 120 bits of hashes with random seeds.
type digest [2]uint64

func (k *Key) digest() digest {
	const lengthShift = 56
	if k.large == nil && k.n < 16 {
		return digest{binary.LittleEndian.Uint64(k.small[:]), binary.LittleEndian.Uint64(k.small[8:]) | uint64(k.n)<<lengthShift}
	}
	return digest{maphash.Bytes(hashSeeds[0], k.bytes()), maphash.Bytes(hashSeeds[1], k.bytes()) | 0xFF<<lengthShift}
}

// fits reports whether n more bytes go in the small buffer.
func (k *Key) fits(n int) bool {
	if k.large == nil {
		if k.n+n <= len(k.small) {
			return true
		}
		k.large = append(make([]byte, 0, 2*len(k.small)+n), k.small[:k.n]...)
	}
	k.large = grow.Room(k.large, n)
	return false
}

func (k *Key) uint(v uint64) *Key {
	if k.fits(binary.MaxVarintLen64) {
		k.n += binary.PutUvarint(k.small[k.n:], v)
	} else {
		k.large = binary.AppendUvarint(k.large, v)
	}
	return k
}

// AddSize counts more bytes in the [Summary] of the value, for parts that the key holds only by number.
func (k *Key) AddSize(bytes int) *Key {
	k.nest.grow(bytes)
	return k
}

// Int adds an integer.
func (k *Key) Int(v int64) *Key { return k.uint(uint64(v<<1 ^ v>>63)) }

// Bool adds a flag.
func (k *Key) Bool(v bool) *Key {
	if v {
		return k.uint(1)
	}
	return k.uint(0)
}

// Ints adds a list of integers.
func (k *Key) Ints(list []int64) *Key {
	k.uint(uint64(len(list))).nest.grow(len(list))
	for _, v := range list {
		k.Int(v)
	}
	return k
}

// String adds a string.
func (k *Key) String(s string) *Key {
	k.uint(uint64(len(s))).nest.grow(len(s))
	switch {
	case len(s) > longString:
		k.uint(maphash.String(hashSeeds[0], s)).uint(maphash.String(hashSeeds[1], s))
	case k.fits(len(s)):
		k.n += copy(k.small[k.n:], s)
	default:
		k.large = append(k.large, s...)
	}
	return k
}

func (k *Key) child(b *base) *Key {
	k.nest.include(b.nest)
	return k.uint(b.id)
}

// Type adds a type, which may be nil.
func (k *Key) Type(t Type) *Key {
	if t == nil {
		return k.uint(0)
	}
	return k.child(t.header())
}

// Types adds a list of types.
func (k *Key) Types(list []Type) *Key {
	k.uint(uint64(len(list)))
	for _, t := range list {
		k.Type(t)
	}
	return k
}

// Attr adds an attribute, which may be nil.
func (k *Key) Attr(a Attr) *Key {
	if a == nil {
		return k.uint(0)
	}
	return k.child(a.header())
}

// Attrs adds a list of attributes.
func (k *Key) Attrs(list []Attr) *Key {
	k.uint(uint64(len(list)))
	for _, a := range list {
		k.Attr(a)
	}
	return k
}
