// Package hashstack is a hash table that is also a stack, for what nested scopes define: leaving a
// scope forgets its entries. A large one is several times quicker than a map, which reads and hashes
// each key again to grow or to delete it.
package hashstack

import (
	"hash/maphash"
	"iter"

	"github.com/mlirtest/mlirtest/internal/ascii"
	"github.com/mlirtest/mlirtest/internal/grow"
)

// Stack holds entries in the order of their arrival. The zero Stack is empty.
type Stack[T any] struct {
	entries []T
	links   []link  // one for each entry
	buckets []int32 // the position of the newest entry, from 1
}

type link struct {
	hash  uint32
	older int32 // the next entry of its bucket, from 1
}

var seed = maphash.MakeSeed()

// Hash returns a hash for an entry that a string identifies. Names are mostly numbered in order, so
// two final digits are only added: neighbours then lie together in a large table.
func Hash(name string) uint64 {
	n := len(name)
	if n >= 2 && ascii.IsDigit(name[n-2]) && ascii.IsDigit(name[n-1]) {
		return maphash.String(seed, name[:n-2]) + uint64(name[n-2])*10 + uint64(name[n-1])
	}
	return maphash.String(seed, name)
}

// Len returns the number of entries.
func (s *Stack[T]) Len() int { return len(s.entries) }

func (s *Stack[T]) bucket(hash uint32) *int32 { return &s.buckets[hash&uint32(len(s.buckets)-1)] }

// Candidates yields the position and the content of the entries that may have this hash, newest
// first. The pointers hold until the next Push.
func (s *Stack[T]) Candidates(hash uint64) iter.Seq2[int, *T] {
	return func(yield func(int, *T) bool) {
		if len(s.entries) == 0 {
			return
		}
		for i := int(*s.bucket(uint32(hash))) - 1; i >= 0; i = int(s.links[i].older) - 1 {
			if s.links[i].hash == uint32(hash) && !yield(i, &s.entries[i]) {
				return
			}
		}
	}
}

// Push adds an entry.
func (s *Stack[T]) Push(hash uint64, entry T) {
	unlinked := len(s.entries)
	s.entries, s.links = grow.Append(s.entries, entry), grow.Append(s.links, link{hash: uint32(hash)})
	if 2*len(s.entries) > len(s.buckets) {
		s.buckets, unlinked = make([]int32, max(32, 4*len(s.buckets))), 0
	}
	for i := unlinked; i < len(s.links); i++ {
		head := s.bucket(s.links[i].hash)
		s.links[i].older, *head = *head, int32(i+1)
	}
}

// Truncate removes all but the first n entries.
func (s *Stack[T]) Truncate(n int) {
	if n == 0 && len(s.entries) > 1<<12 {
		*s = Stack[T]{} // quicker than emptying it, and a small table suits what comes next
		return
	}
	for i := len(s.links) - 1; i >= n; i-- {
		*s.bucket(s.links[i].hash) = s.links[i].older
	}
	clear(s.entries[n:])
	s.entries, s.links = s.entries[:n], s.links[:n]
}
