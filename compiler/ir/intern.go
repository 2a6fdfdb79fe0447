package ir

import (
	"encoding/binary"
	"hash/maphash"
	"math"
	"sync"
	"sync/atomic"
	"weak"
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
	table  atomic.Pointer[[]atomic.Pointer[internEntry[T]]] // open addressing, at most half full
	mu     sync.Mutex
	used   int
	strong int
}

type internEntry[T any] struct {
	hash   uint64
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
	hash := maphash.Bytes(hashSeeds[0], text)
	if v, _ := in.find(hash, text); v != nil {
		return v
	}
	v := build() // outside the lock, as it may intern other values
	if e, ok := any(v).(Entity); ok {
		e.header().init(e, key.nest)
	}
	return in.insert(&internEntry[T]{hash: hash, key: string(text), strong: v}, key)
}

// find returns the live value for a key, or else the slot where it belongs.
func (in *Interner[T]) find(hash uint64, key []byte) (*T, *atomic.Pointer[internEntry[T]]) {
	table := in.table.Load()
	if table == nil {
		return nil, nil
	}
	slots := *table
	for i := hash; ; i++ {
		slot := &slots[i&uint64(len(slots)-1)]
		e := slot.Load()
		if e == nil {
			return nil, slot
		}
		if e.hash == hash && e.key == string(key) {
			return e.value(), slot
		}
	}
}

func (in *Interner[T]) insert(e *internEntry[T], key *Key) *T {
	in.mu.Lock()
	defer in.mu.Unlock()
	if table := in.table.Load(); table == nil || 2*in.used >= len(*table) {
		in.rehash(table)
	}
	other, slot := in.find(e.hash, key.bytes())
	if other != nil {
		return other
	}
	v := e.strong
	if in.strong < strongEntries && key.nest.size <= strongSize {
		in.strong++
	} else {
		e.strong, e.weak = nil, weak.Make(v)
	}
	if slot.Swap(e) == nil {
		in.used++
	}
	return v
}

// rehash moves the live entries to a table with room for as many again.
func (in *Interner[T]) rehash(old *[]atomic.Pointer[internEntry[T]]) {
	live := make([]*internEntry[T], 0, in.used)
	if old != nil {
		for i := range *old {
			if e := (*old)[i].Load(); e != nil && e.value() != nil {
				live = append(live, e)
			}
		}
	}
	size := 32
	for size < 4*len(live) {
		size *= 2
	}
	slots := make([]atomic.Pointer[internEntry[T]], size)
	for _, e := range live {
		i := e.hash & uint64(size-1)
		for slots[i].Load() != nil {
			i = (i + 1) & uint64(size-1)
		}
		slots[i].Store(e)
	}
	in.used = len(live)
	in.table.Store(&slots)
}
