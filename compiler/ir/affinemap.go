package ir

import "slices"

// AffineMap is the attribute affine_map<(dims)[symbols] -> (results)>. It is
// immutable and interned.
type AffineMap struct {
	AttrBase
	NumDims    int
	NumSymbols int
	Results    List[*AffineExpr]
}

// AffineDims returns the dimensions at positions from up to, but not including, to.
func AffineDims(from, to int) []*AffineExpr { return affineInputs(AffineDim, from, to) }

// AffineSymbols returns the symbols at positions from up to, but not including, to.
func AffineSymbols(from, to int) []*AffineExpr { return affineInputs(AffineSymbol, from, to) }

func affineInputs(input func(int) *AffineExpr, from, to int) []*AffineExpr {
	exprs := make([]*AffineExpr, to-from)
	for i := range exprs {
		exprs[i] = input(from + i)
	}
	return exprs
}

// affineExprsOf returns what f makes of each item.
func affineExprsOf[T any](items []T, f func(T) *AffineExpr) []*AffineExpr {
	exprs := make([]*AffineExpr, len(items))
	for i, item := range items {
		exprs[i] = f(item)
	}
	return exprs
}

// IdentityMap returns (d0, ..., dn-1) -> (d0, ..., dn-1).
func IdentityMap(n int) *AffineMap { return MinorIdentityMap(n, n) }

// MinorIdentityMap returns the map from numDims dimensions to the last numResults of them.
func MinorIdentityMap(numDims, numResults int) *AffineMap {
	return NewAffineMap(numDims, 0, AffineDims(numDims-numResults, numDims)...)
}

// ConstantMap returns () -> (values).
func ConstantMap(values ...int64) *AffineMap {
	return NewAffineMap(0, 0, affineExprsOf(values, AffineConst)...)
}

// ConcatMaps returns one map with the results of all. They share their
// dimensions, and each one's symbols follow those of the one before.
func ConcatMaps(maps ...*AffineMap) *AffineMap {
	var numDims, numSymbols int
	var results []*AffineExpr
	for _, m := range maps {
		for _, e := range m.Results.All() {
			results = append(results, e.ShiftSymbols(numSymbols, 0))
		}
		numDims = max(numDims, m.NumDims)
		numSymbols += m.NumSymbols
	}
	return NewAffineMap(numDims, numSymbols, results...)
}

// NumInputs returns the number of dimensions and symbols together.
func (m *AffineMap) NumInputs() int { return m.NumDims + m.NumSymbols }

// TooLarge reports whether any result is past the limits on an expression.
func (m *AffineMap) TooLarge() bool {
	return slices.ContainsFunc(m.Results.Slice(), (*AffineExpr).TooLarge)
}

// IsIdentity reports whether the results are the dimensions, in order.
func (m *AffineMap) IsIdentity() bool { return m.Results.Len() == m.NumDims && m.yieldsLastDims() }

func (m *AffineMap) yieldsLastDims() bool {
	for i, e := range m.Results.All() {
		if !e.IsDim() || e.Pos != m.NumDims-m.Results.Len()+i {
			return false
		}
	}
	return true
}

// IsPermutation reports whether m has no symbols and yields each dimension once.
func (m *AffineMap) IsPermutation() bool {
	return m.Results.Len() == m.NumDims && m.IsProjectedPermutation(false)
}

// IsProjectedPermutation reports whether m has no symbols and yields distinct
// dimensions. With allowZeros, the constant 0 may take the place of one.
func (m *AffineMap) IsProjectedPermutation(allowZeros bool) bool {
	if m.NumSymbols > 0 || m.Results.Len() > m.NumDims {
		return false
	}
	seen := make([]bool, m.NumDims)
	for _, e := range m.Results.All() {
		if e.IsDim() && !seen[e.Pos] {
			seen[e.Pos] = true
		} else if !allowZeros || !e.Is(0) {
			return false
		}
	}
	return true
}

// SingleConstant returns the result of m, if it has just one and that is a constant.
func (m *AffineMap) SingleConstant() (int64, bool) {
	if m.Results.Len() != 1 {
		return 0, false
	}
	return m.Results.At(0).Value, m.Results.At(0).IsConst()
}

// Constants returns the results of m, if all of them are constants.
func (m *AffineMap) Constants() ([]int64, bool) {
	values := make([]int64, m.Results.Len())
	for i, e := range m.Results.All() {
		if !e.IsConst() {
			return nil, false
		}
		values[i] = e.Value
	}
	return values, true
}

// UsedInputs reports, for each dimension and then each symbol, whether a result uses it.
func (m *AffineMap) UsedInputs() []bool {
	used := make([]bool, m.NumInputs())
	for _, e := range m.Results.All() {
		e.Walk(func(x *AffineExpr) {
			if x.isInput() {
				used[x.inputIndex(m.NumDims)] = true
			}
		})
	}
	return used
}

// inputIndex returns the place of a dimension or symbol among all the inputs.
func (e *AffineExpr) inputIndex(numDims int) int {
	if e.IsSymbol() {
		return numDims + e.Pos
	}
	return e.Pos
}

// Eval returns the results for inputs, which are the dimensions and then the symbols.
func (m *AffineMap) Eval(inputs []int64) ([]int64, error) {
	values := make([]int64, m.Results.Len())
	for i, e := range m.Results.All() {
		var err error
		if values[i], err = e.Eval(inputs[:m.NumDims], inputs[m.NumDims:]); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// PartialFold replaces each result whose inputs are all known by its value.
// known is asked about a place among the dimensions and then the symbols. The
// error says why such a result has no value; that result stays as it was.
func (m *AffineMap) PartialFold(known func(input int) (int64, bool)) (*AffineMap, error) {
	var firstErr error
	folded := m.mapResults(m.NumDims, m.NumSymbols, func(e *AffineExpr) *AffineExpr {
		type partial struct {
			value int64
			known bool
		}
		result := foldAffine(e, func(x *AffineExpr, l, r partial) partial {
			switch {
			case x.IsConst():
				return partial{x.Value, true}
			case x.isInput():
				value, ok := known(x.inputIndex(m.NumDims))
				return partial{value, ok}
			case !l.known || !r.known:
				return partial{}
			}
			value, err := x.Kind.Eval(l.value, r.value)
			if firstErr == nil {
				firstErr = err
			}
			return partial{value, err == nil}
		})
		if result.known {
			return AffineConst(result.value)
		}
		return e
	})
	return folded, firstErr
}

// WithResults returns the map from the inputs of m to results.
func (m *AffineMap) WithResults(results ...*AffineExpr) *AffineMap {
	return NewAffineMap(m.NumDims, m.NumSymbols, results...)
}

func (m *AffineMap) mapResults(numDims, numSymbols int, f func(*AffineExpr) *AffineExpr) *AffineMap {
	results := make([]*AffineExpr, 0, 8)
	for _, e := range m.Results.All() {
		results = append(results, f(e))
	}
	if numDims == m.NumDims && numSymbols == m.NumSymbols && slices.Equal(results, m.Results.Slice()) {
		return m
	}
	return NewAffineMap(numDims, numSymbols, results...)
}

// SubMap keeps the results at positions, in that order.
func (m *AffineMap) SubMap(positions ...int) *AffineMap {
	return m.WithResults(affineExprsOf(positions, func(i int) *AffineExpr { return m.Results.At(i) })...)
}

// RemoveDuplicateResults drops each result that repeats the one before it.
func (m *AffineMap) RemoveDuplicateResults() *AffineMap {
	return m.WithResults(slices.Compact(m.Results.Slice())...)
}

// ReplaceDimsAndSymbols applies [AffineExpr.ReplaceDimsAndSymbols] to every
// result, and gives the map new numbers of inputs.
func (m *AffineMap) ReplaceDimsAndSymbols(dims, symbols []*AffineExpr, numDims, numSymbols int) *AffineMap {
	return m.mapResults(numDims, numSymbols, func(e *AffineExpr) *AffineExpr {
		return e.ReplaceDimsAndSymbols(dims, symbols)
	})
}

// ShiftDims inserts shift unused dimensions before the one at from.
func (m *AffineMap) ShiftDims(shift, from int) *AffineMap {
	return m.mapResults(m.NumDims+shift, m.NumSymbols, func(e *AffineExpr) *AffineExpr {
		return e.ShiftDims(shift, from)
	})
}

// ShiftSymbols inserts shift unused symbols before the one at from.
func (m *AffineMap) ShiftSymbols(shift, from int) *AffineMap {
	return m.mapResults(m.NumDims, m.NumSymbols+shift, func(e *AffineExpr) *AffineExpr {
		return e.ShiftSymbols(shift, from)
	})
}

// Compose returns the map that applies inner and then m, which must have a
// dimension for each result of inner. The symbols of m come before those of inner.
func (m *AffineMap) Compose(inner *AffineMap) *AffineMap {
	inner = inner.ShiftSymbols(m.NumSymbols, 0)
	return m.ReplaceDimsAndSymbols(inner.Results.Slice(), nil, inner.NumDims, inner.NumSymbols)
}

// DropInputs removes the inputs for which drop returns true, given a place
// among the dimensions and then the symbols. Any use of one becomes 0.
func (m *AffineMap) DropInputs(drop func(input int) bool) *AffineMap {
	renumber := func(input func(int) *AffineExpr, first, count int) (exprs []*AffineExpr, kept int) {
		for i := range count {
			if drop(first + i) {
				exprs = append(exprs, AffineConst(0))
			} else {
				exprs = append(exprs, input(kept))
				kept++
			}
		}
		return exprs, kept
	}
	dims, numDims := renumber(AffineDim, 0, m.NumDims)
	symbols, numSymbols := renumber(AffineSymbol, m.NumDims, m.NumSymbols)
	return m.ReplaceDimsAndSymbols(dims, symbols, numDims, numSymbols)
}

// Simplify applies [AffineExpr.Simplify] to every result.
func (m *AffineMap) Simplify() *AffineMap {
	return m.mapResults(m.NumDims, m.NumSymbols, (*AffineExpr).Simplify)
}
