package affinemap

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Map is the attribute affine_map<(dims)[symbols] -> (results)>. It is
// immutable and interned.
type Map struct {
	ir.AttrBase
	NumDims    int
	NumSymbols int
	Results    ir.List[*Expr]
}

// Dims returns the dimensions at positions from up to, but not including, to.
func Dims(from, to int) []*Expr { return inputRange(Dim, from, to) }

// Symbols returns the symbols at positions from up to, but not including, to.
func Symbols(from, to int) []*Expr { return inputRange(Symbol, from, to) }

func inputRange(input func(int) *Expr, from, to int) []*Expr {
	exprs := make([]*Expr, to-from)
	for i := range exprs {
		exprs[i] = input(from + i)
	}
	return exprs
}

// exprsOf returns what f makes of each item.
func exprsOf[T any](items []T, f func(T) *Expr) []*Expr {
	exprs := make([]*Expr, len(items))
	for i, item := range items {
		exprs[i] = f(item)
	}
	return exprs
}

// Identity returns (d0, ..., dn-1) -> (d0, ..., dn-1).
func Identity(n int) *Map { return MinorIdentity(n, n) }

// MinorIdentity returns the map from numDims dimensions to the last numResults of them.
func MinorIdentity(numDims, numResults int) *Map {
	return New(numDims, 0, Dims(numDims-numResults, numDims)...)
}

// OfConstants returns () -> (values).
func OfConstants(values ...int64) *Map {
	return New(0, 0, exprsOf(values, Const)...)
}

// Concat returns one map with the results of all. They share their
// dimensions, and each one's symbols follow those of the one before.
func Concat(maps ...*Map) *Map {
	var numDims, numSymbols int
	var results []*Expr
	for _, m := range maps {
		for _, e := range m.Results.All() {
			results = append(results, e.shiftSymbols(numSymbols, 0))
		}
		numDims = max(numDims, m.NumDims)
		numSymbols += m.NumSymbols
	}
	return New(numDims, numSymbols, results...)
}

// NumInputs returns the number of dimensions and symbols together.
func (m *Map) NumInputs() int { return m.NumDims + m.NumSymbols }

// TooLarge reports whether any result is past the limits on an expression.
func (m *Map) TooLarge() bool {
	return slices.ContainsFunc(m.Results.Slice(), (*Expr).TooLarge)
}

// IsIdentity reports whether the results are the dimensions, in order.
func (m *Map) IsIdentity() bool { return m.Results.Len() == m.NumDims && m.yieldsLastDims() }

func (m *Map) yieldsLastDims() bool {
	for i, e := range m.Results.All() {
		if !e.IsDim() || e.Pos != m.NumDims-m.Results.Len()+i {
			return false
		}
	}
	return true
}

// IsPermutation reports whether m has no symbols and yields each dimension once.
func (m *Map) IsPermutation() bool {
	return m.Results.Len() == m.NumDims && m.IsProjectedPermutation(false)
}

// IsProjectedPermutation reports whether m has no symbols and yields distinct
// dimensions. With allowZeros, the constant 0 may take the place of one.
func (m *Map) IsProjectedPermutation(allowZeros bool) bool {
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
func (m *Map) SingleConstant() (int64, bool) {
	if m.Results.Len() != 1 {
		return 0, false
	}
	return m.Results.At(0).Value, m.Results.At(0).IsConst()
}

// Constants returns the results of m, if all of them are constants.
func (m *Map) Constants() ([]int64, bool) {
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
func (m *Map) UsedInputs() []bool {
	used := make([]bool, m.NumInputs())
	for _, e := range m.Results.All() {
		e.Walk(func(x *Expr) {
			if x.isInput() {
				used[x.inputIndex(m.NumDims)] = true
			}
		})
	}
	return used
}

// inputIndex returns the place of a dimension or symbol among all the inputs.
func (e *Expr) inputIndex(numDims int) int {
	if e.IsSymbol() {
		return numDims + e.Pos
	}
	return e.Pos
}

// Eval returns the results for inputs, which are the dimensions and then the symbols.
func (m *Map) Eval(inputs []int64) ([]int64, error) {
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
func (m *Map) PartialFold(known func(input int) (int64, bool)) (*Map, error) {
	var firstErr error
	folded := m.mapResults(m.NumDims, m.NumSymbols, func(e *Expr) *Expr {
		type partial struct {
			value int64
			known bool
		}
		result := foldExpr(e, func(x *Expr, l, r partial) partial {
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
			return Const(result.value)
		}
		return e
	})
	return folded, firstErr
}

// WithResults returns the map from the inputs of m to results.
func (m *Map) WithResults(results ...*Expr) *Map {
	return New(m.NumDims, m.NumSymbols, results...)
}

func (m *Map) mapResults(numDims, numSymbols int, f func(*Expr) *Expr) *Map {
	results := make([]*Expr, 0, 8)
	for _, e := range m.Results.All() {
		results = append(results, f(e))
	}
	if numDims == m.NumDims && numSymbols == m.NumSymbols && slices.Equal(results, m.Results.Slice()) {
		return m
	}
	return New(numDims, numSymbols, results...)
}

// SubMap keeps the results at positions, in that order.
func (m *Map) SubMap(positions ...int) *Map {
	return m.WithResults(exprsOf(positions, func(i int) *Expr { return m.Results.At(i) })...)
}

// RemoveDuplicateResults drops each result that repeats the one before it.
func (m *Map) RemoveDuplicateResults() *Map {
	return m.WithResults(slices.Compact(m.Results.Slice())...)
}

// ReplaceDimsAndSymbols applies [Expr.ReplaceDimsAndSymbols] to every
// result, and gives the map new numbers of inputs.
func (m *Map) ReplaceDimsAndSymbols(dims, symbols []*Expr, numDims, numSymbols int) *Map {
	return m.mapResults(numDims, numSymbols, func(e *Expr) *Expr {
		return e.ReplaceDimsAndSymbols(dims, symbols)
	})
}

// ShiftDims inserts shift unused dimensions before the one at from.
func (m *Map) ShiftDims(shift, from int) *Map {
	return m.mapResults(m.NumDims+shift, m.NumSymbols, func(e *Expr) *Expr {
		return e.ShiftDims(shift, from)
	})
}

// ShiftSymbols inserts shift unused symbols before the one at from.
func (m *Map) ShiftSymbols(shift, from int) *Map {
	return m.mapResults(m.NumDims, m.NumSymbols+shift, func(e *Expr) *Expr {
		return e.shiftSymbols(shift, from)
	})
}

// Compose returns the map that applies inner and then m, which must have a
// dimension for each result of inner. The symbols of m come before those of inner.
func (m *Map) Compose(inner *Map) *Map {
	inner = inner.ShiftSymbols(m.NumSymbols, 0)
	return m.ReplaceDimsAndSymbols(inner.Results.Slice(), nil, inner.NumDims, inner.NumSymbols)
}

// DropInputs removes the inputs for which drop returns true, given a place
// among the dimensions and then the symbols. Any use of one becomes 0.
func (m *Map) DropInputs(drop func(input int) bool) *Map {
	renumber := func(input func(int) *Expr, first, count int) (exprs []*Expr, kept int) {
		for i := range count {
			if drop(first + i) {
				exprs = append(exprs, Const(0))
			} else {
				exprs = append(exprs, input(kept))
				kept++
			}
		}
		return exprs, kept
	}
	dims, numDims := renumber(Dim, 0, m.NumDims)
	symbols, numSymbols := renumber(Symbol, m.NumDims, m.NumSymbols)
	return m.ReplaceDimsAndSymbols(dims, symbols, numDims, numSymbols)
}

// Simplify applies [Expr.Simplify] to every result.
func (m *Map) Simplify() *Map {
	return m.mapResults(m.NumDims, m.NumSymbols, (*Expr).Simplify)
}
