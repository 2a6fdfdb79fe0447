package affinemap

import (
	"fmt"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// OfStrides returns the map from indices to offset + d0*strides[0] + ....
// Each [ir.Dynamic] value becomes a symbol, the offset first.
func OfStrides(strides []int64, offset int64) *Map {
	numSymbols := 0
	valueOrSymbol := func(v int64) *Expr {
		if v != ir.Dynamic {
			return Const(v)
		}
		numSymbols++
		return Symbol(numSymbols - 1)
	}
	address := valueOrSymbol(offset)
	for i, stride := range strides {
		address = address.Add(Dim(i).Mul(valueOrSymbol(stride)))
	}
	return New(len(strides), numSymbols, address)
}

// StridesAndOffset undoes [OfStrides]: it reads a map with one result
// as a stride for each dimension and an offset, which are [ir.Dynamic] where they
// depend on symbols. It fails if the result has a division or a remainder.
// An identity layout's strides come from the shape, not from here.
func (m *Map) StridesAndOffset() (strides []int64, offset int64, ok bool) {
	if m.Results.Len() != 1 || m.TooLarge() {
		return nil, 0, false
	}
	sums := make([]*Expr, m.NumDims+1) // the strides, then the offset
	for i := range sums {
		sums[i] = Const(0)
	}
	if !addStrides(sums, m.Results.At(0).Simplify(), Const(1)) {
		return nil, 0, false
	}
	values := make([]int64, len(sums))
	for i, sum := range sums {
		values[i] = ir.Dynamic
		sum = sum.Simplify()
		if sum.IsConst() {
			values[i] = sum.Value
		}
	}
	return values[:m.NumDims:m.NumDims], values[m.NumDims], true
}

// addStrides distributes e * factor over the strides and the offset in sums.
func addStrides(sums []*Expr, e, factor *Expr) bool {
	switch {
	case e.IsDim():
		sums[e.Pos] = sums[e.Pos].Add(factor)
	case !e.IsBinary():
		offset := len(sums) - 1
		sums[offset] = sums[offset].Add(e.Mul(factor))
	case e.Kind == KindAdd:
		return addStrides(sums, e.LHS, factor) && addStrides(sums, e.RHS, factor)
	case e.Kind == KindMul && e.LHS.IsSymbolic():
		return addStrides(sums, e.RHS, factor.Mul(e.LHS))
	case e.Kind == KindMul && e.RHS.IsSymbolic():
		return addStrides(sums, e.LHS, factor.Mul(e.RHS))
	default:
		return false
	}
	return true
}

// VerifyLayout implements [ir.Layout].
func (m *Map) VerifyLayout(shape []int64) error {
	if len(shape) != m.NumDims {
		return fmt.Errorf("memref layout mismatch between rank and affine map: %d != %d", len(shape), m.NumDims)
	}
	return nil
}

// Strides implements [ir.Layout].
func (m *Map) Strides([]int64) (strides []int64, offset int64, ok bool) {
	return m.StridesAndOffset()
}

// OfLayout returns a memref's layout as a map, or nil if it has no such form.
func OfLayout(t *ir.MemRefType) *Map {
	switch layout := t.Layout.(type) {
	case nil:
		return Identity(t.Rank())
	case *Map:
		return layout
	}
	if strides, offset, ok := t.Strides(); ok {
		return OfStrides(strides, offset)
	}
	return nil
}
