package ir

import (
	"cmp"
	"math"
	"slices"
)

// IntegerSet is the attribute affine_set<(dims)[symbols] : (constraints)>: the
// points that meet every constraint. It is immutable and interned.
type IntegerSet struct {
	AttrBase
	NumDims     int
	NumSymbols  int
	Constraints []AffineConstraint
}

// AffineConstraint is Expr == 0 if IsEq is set, and Expr >= 0 otherwise.
type AffineConstraint struct {
	Expr *AffineExpr
	IsEq bool
}

// EmptyIntegerSet returns the set whose one constraint is 1 == 0.
func EmptyIntegerSet(numDims, numSymbols int) *IntegerSet {
	return NewIntegerSet(numDims, numSymbols, AffineConstraint{AffineConst(1), true})
}

// NumInputs returns the number of dimensions and symbols together.
func (s *IntegerSet) NumInputs() int { return s.NumDims + s.NumSymbols }

// AsMap returns the map from the inputs of s to the expressions of its
// constraints. With [IntegerSet.WithMap], it lends sets every operation on maps.
func (s *IntegerSet) AsMap() *AffineMap {
	exprs := affineExprsOf(s.Constraints, func(c AffineConstraint) *AffineExpr { return c.Expr })
	return NewAffineMap(s.NumDims, s.NumSymbols, exprs...)
}

// WithMap returns the set with the inputs and expressions of m, and the relations of s.
func (s *IntegerSet) WithMap(m *AffineMap) *IntegerSet {
	constraints := slices.Clone(s.Constraints)
	for i := range constraints {
		constraints[i].Expr = m.Results[i]
	}
	return NewIntegerSet(m.NumDims, m.NumSymbols, constraints...)
}

// Contains reports whether s holds a point, given as the dimensions and then the symbols.
func (s *IntegerSet) Contains(inputs []int64) (bool, error) {
	holds := true
	for _, c := range s.Constraints {
		v, err := c.Expr.Eval(inputs[:s.NumDims], inputs[s.NumDims:])
		if err != nil {
			return false, err
		}
		holds = holds && (v == 0 || v > 0 && !c.IsEq)
	}
	return holds, nil
}

// IsEmpty reports whether s is proved to have no points. The proof eliminates
// one variable after another, which can miss a set that has only fractional
// points, and it gives up when the system or its numbers grow too large.
func (s *IntegerSet) IsEmpty() bool {
	f := flattener{numDims: s.NumDims, numSymbols: s.NumSymbols}
	var rows []linearConstraint
	for _, c := range s.Constraints {
		rows = append(rows, linearConstraint{f.flatten(c.Expr), c.IsEq})
	}
	for i, l := range f.locals {
		if l.divisor == 0 {
			continue // nothing is known of a semi-affine term
		}
		quotient := linearForm{terms: []linearTerm{{f.numInputs() + i, 1}}}
		remainder := f.combine(1, l.dividend, -l.divisor, quotient)
		slack := f.combine(1, linearForm{constant: l.divisor - 1}, -1, remainder)
		rows = append(rows, linearConstraint{linearForm: remainder}, linearConstraint{linearForm: slack})
	}
	for ok := !f.failed; ok && !f.wrapped && len(rows) > 0; {
		var feasible bool
		if rows, feasible = tighten(rows); !feasible {
			return true
		}
		rows, ok = f.eliminateVariable(rows)
	}
	return false
}

type linearConstraint struct {
	linearForm
	isEq bool
}

// tighten divides each row by its common factor, and drops those that say
// nothing new. It reports false if a row has no integer solution.
func tighten(rows []linearConstraint) ([]linearConstraint, bool) {
	kept := rows[:0]
	for _, row := range rows {
		common := int64(row.coefficientGCD())
		if common < 0 {
			common = 1 // 2^63 does not fit
		}
		switch {
		case common == 0 && (row.constant < 0 || row.isEq && row.constant > 0):
			return nil, false
		case common == 0:
		case row.isEq && row.constant%common != 0:
			return nil, false
		default:
			kept = append(kept, linearConstraint{row.dividedBy(common), row.isEq})
		}
	}
	slices.SortStableFunc(kept, func(a, b linearConstraint) int {
		return cmp.Or(slices.CompareFunc(a.terms, b.terms, func(s, t linearTerm) int {
			return cmp.Or(cmp.Compare(s.variable, t.variable), cmp.Compare(s.coefficient, t.coefficient))
		}), cmp.Compare(a.constant, b.constant))
	})
	// Of the inequalities that differ only in their constant, the first is the tightest.
	return slices.CompactFunc(kept, func(a, b linearConstraint) bool {
		return !a.isEq && !b.isEq && slices.Equal(a.terms, b.terms)
	}), true
}

// maxEliminationRows bounds the system, which can square with each variable eliminated.
const maxEliminationRows = 4096

// eliminateVariable returns consequences of rows that have one variable fewer,
// or false if there would be too many.
func (w *wrapWatch) eliminateVariable(rows []linearConstraint) ([]linearConstraint, bool) {
	var result []linearConstraint
	if i := slices.IndexFunc(rows, func(row linearConstraint) bool { return row.isEq }); i >= 0 {
		// The smallest coefficient loses the least of what divisibility tells.
		variable := slices.MinFunc(rows[i].terms, func(a, b linearTerm) int {
			return cmp.Compare(magnitude(a.coefficient), magnitude(b.coefficient))
		}).variable
		for _, row := range rows {
			result = append(result, w.cancel(variable, row, rows[i]))
		}
		return result, true
	}
	variable := cheapestVariable(rows)
	var lower, upper []linearConstraint
	for _, row := range rows {
		switch c := row.coefficientOf(variable); {
		case c > 0:
			lower = append(lower, row)
		case c < 0:
			upper = append(upper, row)
		default:
			result = append(result, row)
		}
	}
	if len(result)+len(lower)*len(upper) > maxEliminationRows {
		return nil, false
	}
	for _, l := range lower {
		for _, u := range upper {
			result = append(result, w.cancel(variable, l, u))
		}
	}
	return result, true
}

// cancel returns a positive multiple of row plus the multiple of pivot that removes variable.
func (w *wrapWatch) cancel(variable int, row, pivot linearConstraint) linearConstraint {
	r, p := row.coefficientOf(variable), pivot.coefficientOf(variable)
	if r == 0 {
		return row
	}
	if p < 0 {
		p = w.mul(p, -1)
	} else {
		r = w.mul(r, -1)
	}
	return linearConstraint{w.combine(p, row.linearForm, r, pivot.linearForm), row.isEq}
}

func (f linearForm) coefficientOf(variable int) int64 {
	if i := slices.IndexFunc(f.terms, func(t linearTerm) bool { return t.variable == variable }); i >= 0 {
		return f.terms[i].coefficient
	}
	return 0
}

// cheapestVariable returns the variable with the fewest pairs of a lower and an upper bound.
func cheapestVariable(rows []linearConstraint) int {
	lower, upper := map[int]int{}, map[int]int{}
	for _, row := range rows {
		for _, t := range row.terms {
			if t.coefficient > 0 {
				lower[t.variable]++
			} else {
				upper[t.variable]++
			}
		}
	}
	best, fewest := 0, math.MaxInt
	for _, row := range rows {
		for _, t := range row.terms {
			if pairs := lower[t.variable] * upper[t.variable]; pairs < fewest {
				best, fewest = t.variable, pairs
			}
		}
	}
	return best
}
