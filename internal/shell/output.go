package shell

import (
	"fmt"
	"slices"
)

// keptBytes is how much of a stream's start, and how much of its end, an Output keeps.
const keptBytes = 1 << 20

// Output is a captured stream. It keeps the first and the last MiB, however much is written.
type Output struct {
	head []byte
	tail []byte // a ring, once it is full
	size int64
	// abridged means that head is all there is to show, the note of the gap included.
	abridged bool
}

// Write appends to the stream. It never fails.
func (o *Output) Write(p []byte) (int, error) {
	n := min(len(p), keptBytes-len(o.head))
	o.head = append(o.head, p[:n]...)
	o.size += int64(n)
	for rest := p[n:]; len(rest) > 0; rest = rest[n:] {
		n = min(len(rest), keptBytes-len(o.tail))
		if n > 0 {
			o.tail = append(o.tail, rest[:n]...)
		} else {
			n = copy(o.tail[o.size%keptBytes:], rest)
		}
		o.size += int64(n)
	}
	return len(p), nil
}

// Len returns the number of bytes written, kept or not.
func (o *Output) Len() int64 { return o.size }

// Truncated reports whether the middle of the stream was dropped.
func (o *Output) Truncated() bool { return o.abridged || o.size > 2*keptBytes }

// Bytes returns the stream, with a line in place of any dropped part. Do not modify it.
func (o *Output) Bytes() []byte {
	if len(o.tail) == 0 {
		return o.head
	}
	if !o.Truncated() {
		return slices.Concat(o.head, o.tail)
	}
	oldest := o.size % keptBytes
	return slices.Concat(o.head, gap(o.size-2*keptBytes), o.tail[oldest:], o.tail[:oldest])
}

func gap(size int64) []byte { return fmt.Appendf(nil, "\n... %d bytes omitted ...\n", size) }

// fit takes a finished stream's size from a budget. If that is too small, it keeps only the ends.
func (o *Output) fit(budget *int) {
	const end = 1 << 10
	if kept := len(o.head) + len(o.tail); kept <= max(*budget, 2*end) {
		*budget -= kept
		return
	}
	text := o.Bytes()
	o.head, o.tail, o.abridged = slices.Concat(text[:end], gap(o.size-2*end), text[len(text)-end:]), nil, true
}

// String is Bytes as a string.
func (o *Output) String() string { return string(o.Bytes()) }
