package affinemap

import "github.com/mlirtest/mlirtest/compiler/ir"

// IntegerSet is the attribute affine_set<(dims)[symbols] : (constraints)>: the
// points that meet every constraint. It is immutable and interned.
type IntegerSet struct {
	ir.AttrBase
	NumDims     int
	NumSymbols  int
	Constraints ir.List[Constraint]
}

// Constraint is Expr == 0 if IsEq is set, and Expr >= 0 otherwise.
type Constraint struct {
	Expr *Expr
	IsEq bool
}

// NumInputs returns the number of dimensions and symbols together.
func (s *IntegerSet) NumInputs() int { return s.NumDims + s.NumSymbols }

// AsMap returns the map from the inputs of s to the expressions of its
// constraints. With [IntegerSet.WithMap], it lends sets every operation on maps.
func (s *IntegerSet) AsMap() *Map {
	exprs := exprsOf(s.Constraints.Slice(), func(c Constraint) *Expr { return c.Expr })
	return New(s.NumDims, s.NumSymbols, exprs...)
}

// WithMap returns the set with the inputs and expressions of m, and the relations of s.
func (s *IntegerSet) WithMap(m *Map) *IntegerSet {
	constraints := s.Constraints.Slice()
	for i := range constraints {
		constraints[i].Expr = m.Results.At(i)
	}
	return NewIntegerSet(m.NumDims, m.NumSymbols, constraints...)
}
