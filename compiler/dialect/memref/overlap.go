package memref

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
)

// overwritesSource reports whether a copy between two views of the same sizes would put an element
// where another one is to be read. Its result would then depend on the order of the elements.
func overwritesSource(x interp.Step, from, to *interp.MemRef) bool {
	if from.Base != to.Base {
		return false
	}
	size := interp.Address(x.SizeOf(from.Elem))
	fromLow, fromHigh := extent(x, from)
	toLow, toHigh := extent(x, to)
	if fromHigh+size <= toLow || toHigh+size <= fromLow {
		return false
	}
	var read, written []interp.Address
	interp.EachIndex(from.Sizes, func(indices []int64) {
		x.Charge(1)
		source, target := x.Element(from, indices), x.Element(to, indices)
		read = append(read, source)
		if target != source {
			written = append(written, target)
		}
	})
	slices.Sort(read)
	return slices.ContainsFunc(written, func(target interp.Address) bool {
		next, _ := slices.BinarySearch(read, target-size+1)
		return next < len(read) && read[next] < target+size
	})
}

// extent returns the lowest and the highest address of an element of a view that has some.
func extent(x interp.Step, view *interp.MemRef) (low, high interp.Address) {
	first, last := make([]int64, len(view.Sizes)), make([]int64, len(view.Sizes))
	for i, size := range view.Sizes {
		if view.Strides[i] < 0 {
			first[i] = size - 1
		} else {
			last[i] = size - 1
		}
	}
	return x.AddressOf(view, first), x.AddressOf(view, last)
}
