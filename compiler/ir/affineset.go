package ir

// IntegerSet is the attribute affine_set<(dims)[symbols] : (constraints)>: the
// points that meet every constraint. It is immutable and interned.
type IntegerSet struct {
	AttrBase
	NumDims     int
	NumSymbols  int
	Constraints List[AffineConstraint]
}

// AffineConstraint is Expr == 0 if IsEq is set, and Expr >= 0 otherwise.
type AffineConstraint struct {
	Expr *AffineExpr
	IsEq bool
}

// NumInputs returns the number of dimensions and symbols together.
func (s *IntegerSet) NumInputs() int { return s.NumDims + s.NumSymbols }

// AsMap returns the map from the inputs of s to the expressions of its
// constraints. With [IntegerSet.WithMap], it lends sets every operation on maps.
func (s *IntegerSet) AsMap() *AffineMap {
	exprs := affineExprsOf(s.Constraints.Slice(), func(c AffineConstraint) *AffineExpr { return c.Expr })
	return NewAffineMap(s.NumDims, s.NumSymbols, exprs...)
}

// WithMap returns the set with the inputs and expressions of m, and the relations of s.
func (s *IntegerSet) WithMap(m *AffineMap) *IntegerSet {
	constraints := s.Constraints.Slice()
	for i := range constraints {
		constraints[i].Expr = m.Results.At(i)
	}
	return NewIntegerSet(m.NumDims, m.NumSymbols, constraints...)
}
