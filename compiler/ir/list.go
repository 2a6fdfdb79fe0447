package ir

import (
	"iter"
	"slices"
)

// A List is a list that cannot be changed. Types and attributes hold these and not slices, because
// every compilation in the process shares them. The zero List is empty.
type List[E any] struct{ elems []E }

// ListOf returns a list with a copy of the elements.
func ListOf[E any](elems []E) List[E] { return List[E]{frozen(elems)} }

// Len returns the number of elements.
func (l List[E]) Len() int { return len(l.elems) }

// At returns element i.
func (l List[E]) At(i int) E { return l.elems[i] }

// All yields each element with its position.
func (l List[E]) All() iter.Seq2[int, E] { return slices.All(l.elems) }

// Slice returns the elements in a new slice.
func (l List[E]) Slice() []E { return slices.Clone(l.elems) }
