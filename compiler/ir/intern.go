package ir

import (
	"encoding/binary"
	"hash/maphash"
	"math"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/mlirtest/mlirtest/internal/grow"
)

const (
	// strongEntries is how many values an Interner keeps alive itself. A weak
	// pointer costs more to make and to read, so only the overflow pays for one.
	strongEntries = 1 << 15
	// strongSize is the size of the largest value that it keeps alive.
	strongSize = 1024
	// longString is the length past which a key holds a 128-bit digest of a
	// string, so that a large constant is not stored twice.
	longString = 256
)

var (
	hashSeeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}
	lastID    atomic.Uint64

	keepInterned atomic.Bool
)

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
	aliasable bool   // it or something inside it is printed late: see Writer.Finish
}

func (n *nesting) grow(size int) {
	n.size = uint32(min(uint64(n.size)+uint64(size), math.MaxUint32))
}

func (n *nesting) include(child nesting) {
	n.depth = max(n.depth, child.depth)
	n.grow(int(child.size))
	n.aliasable = n.aliasable || child.aliasable
}

func (k *Key) bytes() []byte {
	if k.large != nil {
		return k.large
	}
	return k.small[:k.n]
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

// An Interner keeps one *T for each key, so that == on the pointers is equality.
// The zero value is ready, it is safe for concurrent use, and a hit takes no lock.
// Values that nothing else refers to are collected once it holds many.
type Interner[T any] struct {
	table        atomic.Pointer[internTable[T]]
	mu           sync.Mutex
	used, strong int // how many entries there are, and how many of them keep their values alive
}

// KeepInterned makes every [Interner] keep all its small values for good, which is quicker. It
// suits a process that ends after one compilation.
func KeepInterned() { keepInterned.Store(true) }

// An internTable uses open addressing, and is at most half full. A slot has its entry's hash, so
// that neither a miss nor growth has to read the keys, which are all over the heap.
type internTable[T any] struct {
	slots   []uint64         // the hash above the entry's position, or 0; atomic once the table is shared
	entries []internEntry[T] // each is written once, before its slot
}

type internEntry[T any] struct {
	key    string
	strong *T
	weak   weak.Pointer[T]
}

func (e *internEntry[T]) value() *T {
	if e.strong != nil {
		return e.strong
	}
	return e.weak.Value()
}

// Get returns the value for key, calling build if there is none yet. build must
// return a new value, and must copy any slice that its caller may change.
func (in *Interner[T]) Get(key *Key, build func() *T) *T {
	text := key.bytes()
	hash := maphash.Bytes(hashSeeds[0], text)>>32 | 1<<31
	if table := in.table.Load(); table != nil {
		if v, _ := table.find(hash, text); v != nil {
			return v
		}
	}
	v := build() // outside the lock, as it may intern other values
	if e, ok := any(v).(Entity); ok {
		e.header().init(e, key.nest)
	}
	return in.insert(v, hash, key)
}

// find returns the live value for a key, or else the free slot where it belongs.
func (t *internTable[T]) find(hash uint64, key []byte) (*T, *uint64) {
	for i := hash; ; i++ {
		slot := &t.slots[i&uint64(len(t.slots)-1)]
		content := atomic.LoadUint64(slot)
		if content == 0 {
			return nil, slot
		}
		if e := &t.entries[uint32(content)]; content>>32 == hash && e.key == string(key) {
			if v := e.value(); v != nil {
				return v, slot
			}
		}
	}
}

func (in *Interner[T]) insert(v *T, hash uint64, key *Key) *T {
	in.mu.Lock()
	defer in.mu.Unlock()
	table := in.table.Load()
	if table == nil || in.used == len(table.entries) {
		table = in.rehash(table)
	}
	other, slot := table.find(hash, key.bytes())
	if other != nil {
		return other
	}
	e := &table.entries[in.used]
	e.key = string(key.bytes())
	if key.nest.size <= strongSize && (in.strong < strongEntries || keepInterned.Load()) {
		e.strong = v
		in.strong++
	} else {
		e.weak = weak.Make(v)
	}
	atomic.StoreUint64(slot, hash<<32|uint64(in.used))
	in.used++
	return v
}

// rehash moves the live entries to a table with room for as many again.
func (in *Interner[T]) rehash(old *internTable[T]) *internTable[T] {
	if old == nil {
		old = new(internTable[T])
	}
	moved := make([]uint32, in.used) // each live entry's new position, from 1
	in.used = 0
	for i := range moved {
		if old.entries[i].value() != nil {
			in.used++
			moved[i] = uint32(in.used)
		}
	}
	size := 16
	for size < 4*in.used {
		size *= 2
	}
	table := &internTable[T]{make([]uint64, size), make([]internEntry[T], size/2)}
	for i, to := range moved {
		if to > 0 {
			table.entries[to-1] = old.entries[i]
		}
	}
	for _, content := range old.slots {
		if content == 0 || moved[uint32(content)] == 0 {
			continue
		}
		hash, mask := content>>32, uint64(size-1)
		i := hash & mask
		for table.slots[i] != 0 {
			i = (i + 1) & mask
		}
		table.slots[i] = hash<<32 | uint64(moved[uint32(content)]-1)
	}
	in.table.Store(table)
	return table
}
