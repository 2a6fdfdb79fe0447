// Package grow makes room in slices that may get very long. Append grows a long slice by only a
// quarter, and so leaves four times its size in garbage.
package grow

import "slices"

// Room returns list with the capacity for n more elements. If it must grow, it at least doubles.
func Room[T any](list []T, n int) []T {
	if cap(list)-len(list) < n {
		return slices.Grow(list, max(n, len(list)))
	}
	return list
}

// Append is the built-in append for one element, with the growth of [Room].
func Append[T any](list []T, elem T) []T { return append(Room(list, 1), elem) }
