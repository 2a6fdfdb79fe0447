package posix

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

// A large CHECK-DAG group scans the same text again for each directive. Once the scanning has
// cost several times what an index would, an index takes over.
const (
	scansBeforeIndex = 128
	minIndexedRange  = 1 << 12
	shortGram        = 4
	longGram         = 8
)

// literalSearch is the state of [Matcher.index].
type literalSearch struct {
	scanned [2]int // bytes, for the literals that each of the indexes would serve
	indexes [2]*gramIndex
}

// index returns the offset of the first occurrence of text between two offsets, or -1.
func (m *Matcher) index(text []byte, from, to int) int {
	which, width := 0, shortGram
	if len(text) >= longGram {
		which, width = 1, longGram
	}
	if m.scanned[which]/scansBeforeIndex > len(m.input) && len(text) >= width &&
		to-from >= minIndexedRange && len(m.input) < math.MaxInt32 {
		if m.indexes[which] == nil {
			m.indexes[which] = newGramIndex(m.input, width)
		}
		return m.indexes[which].find(m.input[:to], text, from)
	}
	at, end := scan(m.input[:to], text, from), to
	if at >= 0 {
		end = at
	}
	if len(text) >= width {
		m.scanned[which] += end - from
	}
	return at
}

// scan is bytes.Index from an offset. That function is quick only while the first byte of text
// is rare, so after a while this one looks for whichever byte is rarest in the input so far.
func scan(input, text []byte, from int) int {
	const sample = 1 << 12
	head := input[from:min(len(input), from+sample+len(text))]
	if i := bytes.Index(head, text); i >= 0 {
		return from + i
	} else if from+len(head) == len(input) {
		return -1
	}
	var counts [256]int32
	for _, c := range head[:sample/4] {
		counts[c]++
	}
	rarest := 0
	for i, c := range text {
		if counts[c] < counts[text[rarest]] {
			rarest = i
		}
	}
	for at := from + sample; ; at++ {
		i := bytes.Index(input[min(at+rarest, len(input)):], text[rarest:])
		if i < 0 {
			return -1
		}
		at += i
		if bytes.HasPrefix(input[at:], text) {
			return at
		}
		rarest /= 2 // the tail alone is not selective enough
	}
}

// gramIndex lists where each sequence of a fixed number of bytes occurs.
type gramIndex struct {
	width   int
	shift   int
	offsets []int32 // grouped by hash, and ascending within a group
	starts  []int32 // of each group
}

func newGramIndex(input []byte, width int) *gramIndex {
	hashBits := bits.Len(uint(len(input) / 8))
	x := &gramIndex{width, 64 - hashBits, make([]int32, len(input)-width+1), make([]int32, 1<<hashBits+1)}
	for at := range x.offsets {
		x.starts[x.hash(input[at:])]++
	}
	for i := 1; i < len(x.starts); i++ {
		x.starts[i] += x.starts[i-1]
	}
	for at := len(x.offsets) - 1; at >= 0; at-- {
		start := &x.starts[x.hash(input[at:])]
		*start--
		x.offsets[*start] = int32(at)
	}
	return x
}

func (x *gramIndex) hash(text []byte) uint64 {
	const golden = 0x9E3779B97F4A7C15
	if x.width == shortGram {
		return uint64(binary.LittleEndian.Uint32(text)) * golden >> x.shift
	}
	return binary.LittleEndian.Uint64(text) * golden >> x.shift
}

// find tries only the places that have the rarest sequence in text.
func (x *gramIndex) find(input, text []byte, from int) int {
	candidates, lead := x.offsets, 0
	for i := range len(text) - x.width + 1 {
		h := x.hash(text[i:])
		if group := x.offsets[x.starts[h]:x.starts[h+1]]; len(group) <= len(candidates) {
			candidates, lead = group, i
		}
	}
	first, _ := slices.BinarySearch(candidates, int32(from+lead))
	for _, offset := range candidates[first:] {
		at := int(offset) - lead
		if at+len(text) > len(input) {
			break
		}
		if bytes.HasPrefix(input[at:], text) {
			return at
		}
	}
	return -1
}
