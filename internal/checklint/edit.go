package checklint

import (
	"cmp"
	"slices"

	"github.com/mlirtest/mlirtest/internal/source"
)

// An Edit replaces a piece of one line. Its text has no line ending, so no other line moves.
type Edit struct {
	Span
	Text string
}

// Apply returns a file's text with the edits made. Of two that overlap, it makes the first.
func Apply(file *source.File, edits []Edit) []byte {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return a.Compare(b.Span) })
	var text []byte
	done := 0
	for _, e := range slices.Compact(edits) {
		if start, ok := file.Offset(e.Line, e.Col); ok && start >= done {
			text = append(append(text, file.Data[done:start]...), e.Text...)
			done = start + e.Width
		}
	}
	return append(text, file.Data[done:]...)
}

// Compare orders spans by where they start.
func (s Span) Compare(other Span) int {
	return cmp.Or(cmp.Compare(s.Line, other.Line), cmp.Compare(s.Col, other.Col))
}
