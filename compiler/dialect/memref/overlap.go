package memref

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// IsBlockCopy reports whether the types of a Copy show that each side is one block of memory.
func IsBlockCopy(op *ir.Op) bool {
	return isContiguous(op.Operand(0).Type()) && isContiguous(op.Operand(1).Type())
}

// isContiguous reports whether a memref's elements are known to be adjacent and in row-major order.
func isContiguous(of ir.Type) bool {
	t, ok := of.(*ir.MemRefType)
	if !ok || IsIdentity(t) {
		return ok
	}
	strides, _, ok := t.Strides()
	if !ok || slices.Contains(t.Shape(), 0) {
		return false
	}
	for dim, dense := range ir.RowMajorStrides(t.Shape()) {
		if t.Shape()[dim] != 1 && (dense == ir.Dynamic || strides[dim] != dense) {
			return false
		}
	}
	return true
}

// ViewSource returns the memref whose memory v is a view of, or nil.
func ViewSource(v *ir.Value) *ir.Value {
	if op := v.Op(); op != nil && v.Index() == 0 {
		switch op.Def {
		case Cast, MemorySpaceCast, SubView, View, ReinterpretCast, Reshape, ExpandShape, CollapseShape, Transpose,
			AssumeAlignment, ExtractStridedMetadata:
			return op.Operand(0)
		}
	}
	return nil
}

// MayOverlap reports false if two memrefs that one operation uses are sure to share no memory.
func MayOverlap(a, b *ir.Value) bool {
	a, b = BehindViews(a), BehindViews(b)
	if a.Op().Is(GetGlobal) && b.Op().Is(GetGlobal) {
		return a.Op().Attr("name") == b.Op().Attr("name")
	}
	return a == b || !isAllocatedApart(a, b) && !isAllocatedApart(b, a)
}

// BehindViews returns what v is a view of. It stops early in a long chain, to take constant time.
func BehindViews(v *ir.Value) *ir.Value {
	const longest = 64
	for i := 0; i < longest && ViewSource(v) != nil; i++ {
		v = ViewSource(v)
	}
	return v
}

func isAllocation(v *ir.Value) bool { return v.Op().Is(Alloc) || v.Op().Is(Alloca) }

// isAllocatedApart reports whether v is an allocation that another value cannot point into.
func isAllocatedApart(v, other *ir.Value) bool {
	if !isAllocation(v) {
		return false
	}
	existedBefore := other.Dominates(v.Op()) && !other.Region().IsGraph()
	return existedBefore || isAllocation(other) || other.Op().Is(GetGlobal)
}

// overwritesSource reports whether a copy between two views of the same sizes would put an element
// where another one is to be read. Its result would then depend on the order of the elements.
func overwritesSource(x interp.Step, from, to *interp.MemRef) bool {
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
