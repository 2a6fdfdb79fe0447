package shaped

import "github.com/mlirtest/mlirtest/compiler/ir"

// DroppedDims marks the dimensions of size 1 that full loses to become reduced, keeping the earliest
// that match. It reports false if there is no way. With anyDynamic, a dynamic size on either side
// matches any size but 1.
func DroppedDims(full, reduced []int64, anyDynamic bool) (dropped []bool, ok bool) {
	dropped = make([]bool, len(full))
	for i, size := range full {
		switch {
		case len(reduced) > 0 && (size == reduced[0] || anyDynamic && size != 1 && (size == ir.Dynamic || reduced[0] == ir.Dynamic)):
			reduced = reduced[1:]
		case size == 1:
			dropped[i] = true
		default:
			return nil, false
		}
	}
	return dropped, len(reduced) == 0
}

// WithoutDropped returns the entries that are not dropped, in a new slice.
func WithoutDropped[T any](list []T, dropped []bool) []T {
	kept := make([]T, 0, len(list))
	for i, entry := range list {
		if !dropped[i] {
			kept = append(kept, entry)
		}
	}
	return kept
}

// Reduction says whether a type is another with some dimensions of size 1 left out.
type Reduction uint8

// The answers.
const (
	Reduces Reduction = iota
	RankTooLarge
	SizeMismatch
	ElemMismatch
)

// RankReduction compares the shapes and elements of two ranked types.
func RankReduction(full, reduced ir.Shaped) Reduction {
	if len(reduced.Shape()) > len(full.Shape()) {
		return RankTooLarge
	}
	if _, ok := DroppedDims(full.Shape(), reduced.Shape(), false); !ok {
		return SizeMismatch
	}
	if full.Elem() != reduced.Elem() {
		return ElemMismatch
	}
	return Reduces
}
