package ir

import (
	"strconv"
)

// AffineNamer appends the name of a dimension or symbol to buf.
type AffineNamer func(buf []byte, input *AffineExpr) []byte

// String returns the operator as it is written, or the name of the leaf.
func (k AffineKind) String() string {
	return [...]string{"+", "*", "mod", "floordiv", "ceildiv", "constant", "dimension", "symbol"}[k]
}

// String returns e as it is written in an affine map.
func (e *AffineExpr) String() string { return string(e.Append(nil, nil)) }

// Append appends the text of e to buf. Inputs are written by name, or as d0
// and s0 if it is nil.
func (e *AffineExpr) Append(buf []byte, name AffineNamer) []byte {
	switch {
	case e.IsConst():
		return strconv.AppendInt(buf, e.Value, 10)
	case e.isInput() && name != nil:
		return name(buf, e)
	case e.IsDim():
		return strconv.AppendInt(append(buf, 'd'), int64(e.Pos), 10)
	case e.IsSymbol():
		return strconv.AppendInt(append(buf, 's'), int64(e.Pos), 10)
	case e.Kind == AffineKindAdd:
		return e.RHS.appendSummand(e.LHS.Append(buf, name), name)
	case e.Kind == AffineKindMul && e.RHS.Is(-1):
		return e.LHS.appendOperand(append(buf, '-'), name)
	}
	buf = append(e.LHS.appendOperand(buf, name), ' ')
	buf = append(append(buf, e.Kind.String()...), ' ')
	return e.RHS.appendOperand(buf, name)
}

// appendOperand appends e, in parentheses unless it is a leaf.
func (e *AffineExpr) appendOperand(buf []byte, name AffineNamer) []byte {
	if !e.IsBinary() {
		return e.Append(buf, name)
	}
	return append(e.Append(append(buf, '('), name), ')')
}

// appendSummand appends " + e", or a subtraction if e is negative.
func (e *AffineExpr) appendSummand(buf []byte, name AffineNamer) []byte {
	switch base, factor := e.scaled(); {
	case e.IsConst() && e.Value < 0:
		return strconv.AppendInt(append(buf, " - "...), -e.Value, 10)
	case factor == -1 && base.Kind == AffineKindAdd:
		return base.appendOperand(append(buf, " - "...), name)
	case factor == -1:
		return base.Append(append(buf, " - "...), name)
	case factor < 0:
		buf = base.appendOperand(append(buf, " - "...), name)
		return strconv.AppendInt(append(buf, " * "...), -factor, 10)
	}
	return e.Append(append(buf, " + "...), name)
}

// appendAffineExprs appends exprs to buf, with commas between them.
func appendAffineExprs(buf []byte, exprs []*AffineExpr, name AffineNamer) []byte {
	for i, e := range exprs {
		if i > 0 {
			buf = append(buf, ", "...)
		}
		buf = e.Append(buf, name)
	}
	return buf
}

// appendAffineInputs appends the "(d0, d1)[s0]" that begins a map or set.
func appendAffineInputs(buf []byte, numDims, numSymbols int) []byte {
	buf = append(appendAffineExprs(append(buf, '('), AffineDims(0, numDims), nil), ')')
	if numSymbols > 0 {
		buf = append(appendAffineExprs(append(buf, '['), AffineSymbols(0, numSymbols), nil), ']')
	}
	return buf
}

// Append appends m to buf without the affine_map<> around it: (d0) -> (d0 + 1).
func (m *AffineMap) Append(buf []byte) []byte {
	buf = append(appendAffineInputs(buf, m.NumDims, m.NumSymbols), " -> ("...)
	return append(appendAffineExprs(buf, m.Results.Slice(), nil), ')')
}

// Append appends s to buf without the affine_set<> around it: (d0) : (d0 >= 0).
func (s *IntegerSet) Append(buf []byte) []byte {
	buf = append(appendAffineInputs(buf, s.NumDims, s.NumSymbols), " : ("...)
	for i, c := range s.Constraints.All() {
		if i > 0 {
			buf = append(buf, ", "...)
		}
		relation := " >= 0"
		if c.IsEq {
			relation = " == 0"
		}
		buf = append(c.Expr.Append(buf, nil), relation...)
	}
	return append(buf, ')')
}

// Print implements [Entity].
func (m *AffineMap) Print(w *Writer) { w.Buf = append(m.Append(w.Str("affine_map<").Buf), '>') }

// Alias implements [Aliased].
func (*AffineMap) Alias() string { return "map" }

// Print implements [Entity].
func (s *IntegerSet) Print(w *Writer) { w.Buf = append(s.Append(w.Str("affine_set<").Buf), '>') }

// Alias implements [Aliased].
func (*IntegerSet) Alias() string { return "set" }

// AffineExprs writes "a, b, c". If operand is not nil, it writes each dimension
// and symbol, given its place among the numDims dimensions and then the
// symbols, and a symbol is wrapped as symbol(...): the form of affine.load's indices.
func (w *Writer) AffineExprs(exprs []*AffineExpr, numDims int, operand func(input int)) *Writer {
	var name AffineNamer
	if operand != nil {
		name = func(buf []byte, input *AffineExpr) []byte {
			if w.Buf = buf; input.IsDim() {
				operand(input.Pos)
				return w.Buf
			}
			w.Str("symbol(")
			operand(input.inputIndex(numDims))
			return w.Byte(')').Buf
		}
	}
	w.Buf = appendAffineExprs(w.Buf, exprs, name)
	return w
}
