package ir

// StridedLayoutMap returns the map from indices to offset + d0*strides[0] + ....
// Each [Dynamic] value becomes a symbol, the offset first.
func StridedLayoutMap(strides []int64, offset int64) *AffineMap {
	numSymbols := 0
	valueOrSymbol := func(v int64) *AffineExpr {
		if v != Dynamic {
			return AffineConst(v)
		}
		numSymbols++
		return AffineSymbol(numSymbols - 1)
	}
	address := valueOrSymbol(offset)
	for i, stride := range strides {
		address = address.Add(AffineDim(i).Mul(valueOrSymbol(stride)))
	}
	return NewAffineMap(len(strides), numSymbols, address)
}

// StridesAndOffset undoes [StridedLayoutMap]: it reads a map with one result
// as a stride for each dimension and an offset, which are [Dynamic] where they
// depend on symbols. It fails if the result has a division or a remainder.
// An identity layout's strides come from the shape, not from here.
func (m *AffineMap) StridesAndOffset() (strides []int64, offset int64, ok bool) {
	if m.Results.Len() != 1 || m.TooLarge() {
		return nil, 0, false
	}
	sums := make([]*AffineExpr, m.NumDims+1) // the strides, then the offset
	for i := range sums {
		sums[i] = AffineConst(0)
	}
	if !addStrides(sums, m.Results.At(0).Simplify(), AffineConst(1)) {
		return nil, 0, false
	}
	values := make([]int64, len(sums))
	for i, sum := range sums {
		values[i] = Dynamic
		if sum = sum.Simplify(); sum.IsConst() {
			values[i] = sum.Value
		}
	}
	return values[:m.NumDims:m.NumDims], values[m.NumDims], true
}

// addStrides distributes e * factor over the strides and the offset in sums.
func addStrides(sums []*AffineExpr, e, factor *AffineExpr) bool {
	switch {
	case e.IsDim():
		sums[e.Pos] = sums[e.Pos].Add(factor)
	case !e.IsBinary():
		offset := len(sums) - 1
		sums[offset] = sums[offset].Add(e.Mul(factor))
	case e.Kind == AffineKindAdd:
		return addStrides(sums, e.LHS, factor) && addStrides(sums, e.RHS, factor)
	case e.Kind == AffineKindMul && e.LHS.IsSymbolic():
		return addStrides(sums, e.RHS, factor.Mul(e.LHS))
	case e.Kind == AffineKindMul && e.RHS.IsSymbolic():
		return addStrides(sums, e.LHS, factor.Mul(e.RHS))
	default:
		return false
	}
	return true
}
