package interp

import (
	"iter"
	"sync/atomic"
)

// bitmap is a set of positions. A nil one is empty. Several goroutines may change distinct
// positions at once.
type bitmap struct{ words []atomic.Uint64 }

// newBitmap leaves a spare word, since machine code reads eight bytes from any one.
func newBitmap(n int) *bitmap { return &bitmap{make([]atomic.Uint64, (n+63)/64+1)} }

func (b *bitmap) has(i int) bool { return b != nil && b.words[i>>6].Load()>>(i&63)&1 != 0 }
func (b *bitmap) set(i int)      { b.words[i>>6].Or(1 << (i & 63)) }
func (b *bitmap) clear(i int)    { b.words[i>>6].And(^(1 << (i & 63))) }

func (b *bitmap) any() bool { return b != nil && b.anyIn(0, 64*len(b.words)) }

// masks yields each word that n positions from start touch, and their bits in it.
func (b *bitmap) masks(start, n int) iter.Seq2[*atomic.Uint64, uint64] {
	return func(yield func(*atomic.Uint64, uint64) bool) {
		for end := start + n; b != nil && start < end; {
			count := min(64-start&63, end-start)
			if !yield(&b.words[start>>6], ^uint64(0)>>(64-count)<<(start&63)) {
				return
			}
			start += count
		}
	}
}

func (b *bitmap) anyIn(start, n int) bool {
	for word, mask := range b.masks(start, n) {
		if word.Load()&mask != 0 {
			return true
		}
	}
	return false
}

func (b *bitmap) clearRange(start, n int) {
	for word, mask := range b.masks(start, n) {
		if word.Load()&mask != 0 {
			word.And(^mask)
		}
	}
}

func (b *bitmap) setAll(n int) {
	for word, mask := range b.masks(0, n) {
		word.Store(mask)
	}
}
