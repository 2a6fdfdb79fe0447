package ir

import (
	"math/bits"
	"math/rand/v2"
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
)

var (
	lastID       atomic.Uint64
	keepInterned atomic.Bool
	slotSeeds    = digest{rand.Uint64(), rand.Uint64()} // so that no input can aim at one slot
)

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
// that a miss does not have to read the entries.
type internTable[T any] struct {
	slots  []uint64                        // the hash above the entry's position, or 0; atomic once the table is shared
	chunks []*[chunkEntries]internEntry[T] // each entry is written once, before its slot
}

// chunkEntries is how many entries are allocated together. A larger table takes the chunks over.
const chunkEntries = 32

func (t *internTable[T]) entry(position int) *internEntry[T] {
	return &t.chunks[uint(position)/chunkEntries][uint(position)%chunkEntries]
}

// put fills the first unused entry.
func (t *internTable[T]) put(position int, e internEntry[T]) {
	if position%chunkEntries == 0 {
		t.chunks[position/chunkEntries] = new([chunkEntries]internEntry[T])
	}
	*t.entry(position) = e
}

type internEntry[T any] struct {
	key    digest
	strong *T
	weak   weak.Pointer[T]
}

func (e *internEntry[T]) value() *T {
	if e.strong != nil {
		return e.strong
	}
	return e.weak.Value()
}

// hash returns 32 bits, of which the highest is set.
func (d digest) hash() uint64 {
	hi, lo := bits.Mul64(d[0]^slotSeeds[0], d[1]^slotSeeds[1])
	hi, lo = bits.Mul64(hi^lo, 0x9E3779B97F4A7C15)
	return (hi^lo)>>32 | 1<<31
}

// Get returns the value for key, calling build if there is none yet. build must
// return a new value, and must copy any slice that its caller may change.
func (in *Interner[T]) Get(key *Key, build func() *T) *T {
	d := key.digest()
	if table := in.table.Load(); table != nil {
		if v, _ := table.find(d); v != nil {
			return v
		}
	}
	v := build() // outside the lock, as it may intern other values
	if e, ok := any(v).(Entity); ok {
		e.header().init(e, key.nest)
	}
	return in.insert(v, d, key.nest.size <= strongSize)
}

// find returns the live value for a key, or else the free slot where it belongs.
func (t *internTable[T]) find(key digest) (*T, *uint64) {
	hash := key.hash()
	for i := hash; ; i++ {
		slot := &t.slots[i&uint64(len(t.slots)-1)]
		content := atomic.LoadUint64(slot)
		if content == 0 {
			return nil, slot
		}
		if content>>32 != hash {
			continue
		}
		if e := t.entry(int(uint32(content))); e.key == key {
			if v := e.value(); v != nil {
				return v, slot
			}
		}
	}
}

func (in *Interner[T]) insert(v *T, key digest, small bool) *T {
	in.mu.Lock()
	defer in.mu.Unlock()
	table := in.table.Load()
	if table == nil || in.used == len(table.slots)/2 {
		table = in.rehash(table)
	}
	other, slot := table.find(key)
	if other != nil {
		return other
	}
	e := internEntry[T]{key: key}
	if small && (in.strong < strongEntries || keepInterned.Load()) {
		e.strong = v
		in.strong++
	} else {
		e.weak = weak.Make(v)
	}
	table.put(in.used, e)
	atomic.StoreUint64(slot, key.hash()<<32|uint64(in.used))
	in.used++
	return v
}

// rehash moves the live entries to a table with room for as many again.
func (in *Interner[T]) rehash(old *internTable[T]) *internTable[T] {
	if old == nil {
		old = new(internTable[T])
	}
	table := &internTable[T]{chunks: make([]*[chunkEntries]internEntry[T], max(1, 2*len(old.chunks)))}
	if in.strong == in.used {
		copy(table.chunks, old.chunks)
	} else {
		all := in.used
		in.used = 0
		for position := range all {
			if e := old.entry(position); e.value() != nil {
				table.put(in.used, *e)
				in.used++
			}
		}
	}
	size := 2 * chunkEntries
	for size < 4*in.used {
		size *= 2
	}
	table.slots, table.chunks = make([]uint64, size), table.chunks[:size/2/chunkEntries]
	clear(table.slots) // a new page that is read before it is written faults twice
	for position := range in.used {
		hash, mask := table.entry(position).key.hash(), uint64(size-1)
		i := hash & mask
		for table.slots[i] != 0 {
			i = (i + 1) & mask
		}
		table.slots[i] = hash<<32 | uint64(position)
	}
	in.table.Store(table)
	return table
}
