// Package sidetable attaches data to operations, values and blocks for the length of a pass.
package sidetable

import (
	"sync/atomic"

	"github.com/mlirtest/mlirtest/internal/grow"
)

// A Slot is the word that a node lends to a table. A type becomes a [Node] by embedding one.
type Slot struct{ position atomic.Int32 } // one more than the node's index there, or 0

func (s *Slot) tableSlot() *atomic.Int32 { return &s.position }

// Node is an operation, a value or a block.
type Node interface {
	comparable
	tableSlot() *atomic.Int32
}

// Table maps operations, values or blocks to data several times faster than a Go map, and keeps
// its keys in the order of insertion. The zero Table is empty.
//
// A node lends one word to the first table that holds it, for its dense index there; other tables
// fall back on hashing. Call Reset when done, so that the next table gets the word.
type Table[K Node, V any] struct {
	keys   []K
	values []V
	spill  map[K]int32
}

// Index returns the key's position in the order of insertion, or -1.
func (t *Table[K, V]) Index(key K) int {
	if i := int(key.tableSlot().Load()) - 1; uint(i) < uint(len(t.keys)) && t.keys[i] == key {
		return i
	}
	if t.spill == nil {
		return -1
	}
	return int(t.spill[key]) - 1
}

// Has reports whether the key has been set.
func (t *Table[K, V]) Has(key K) bool { return t.Index(key) >= 0 }

// Lookup returns the key's data and whether it has been set.
func (t *Table[K, V]) Lookup(key K) (value V, ok bool) {
	if i := t.Index(key); i >= 0 {
		return t.values[i], true
	}
	return value, false
}

// Get returns the key's data, or the zero V.
func (t *Table[K, V]) Get(key K) V {
	value, _ := t.Lookup(key)
	return value
}

// Set stores the key's data.
func (t *Table[K, V]) Set(key K, value V) { *t.At(key) = value }

// At returns where the key's data is, adding the key if need be. The pointer holds until the next
// key is added.
func (t *Table[K, V]) At(key K) *V {
	if i := t.Index(key); i >= 0 {
		return &t.values[i]
	}
	var zero V
	t.keys, t.values = grow.Append(t.keys, key), grow.Append(t.values, zero)
	if n := int32(len(t.keys)); !key.tableSlot().CompareAndSwap(0, n) {
		if t.spill == nil {
			t.spill = map[K]int32{}
		}
		t.spill[key] = n
	}
	return &t.values[len(t.values)-1]
}

// Len returns how many keys have been set.
func (t *Table[K, V]) Len() int { return len(t.keys) }

// Keys returns the keys in the order of insertion. Do not change the slice.
func (t *Table[K, V]) Keys() []K { return t.keys }

// Reset empties the table and keeps its memory.
func (t *Table[K, V]) Reset() { t.Truncate(0) }

// Truncate removes all but the first n keys.
func (t *Table[K, V]) Truncate(n int) {
	for _, key := range t.keys[n:] {
		if _, spilled := t.spill[key]; spilled {
			delete(t.spill, key)
		} else {
			key.tableSlot().Store(0)
		}
	}
	clear(t.keys[n:])
	clear(t.values[n:])
	t.keys, t.values = t.keys[:n], t.values[:n]
}
