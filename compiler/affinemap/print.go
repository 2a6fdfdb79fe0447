package affinemap

import (
	"strconv"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// namer appends the name of a dimension or symbol to buf.
type namer func(buf []byte, input *Expr) []byte

// String returns the operator as it is written, or the name of the leaf.
func (k Kind) String() string {
	return [...]string{"+", "*", "mod", "floordiv", "ceildiv", "constant", "dimension", "symbol"}[k]
}

// String returns e as it is written in an affine map.
func (e *Expr) String() string { return string(e.appendText(nil, nil)) }

// appendText appends the text of e to buf. Inputs are written by name, or as d0
// and s0 if it is nil.
func (e *Expr) appendText(buf []byte, name namer) []byte {
	switch {
	case e.IsConst():
		return strconv.AppendInt(buf, e.Value, 10)
	case e.isInput() && name != nil:
		return name(buf, e)
	case e.IsDim():
		return strconv.AppendInt(append(buf, 'd'), int64(e.Pos), 10)
	case e.IsSymbol():
		return strconv.AppendInt(append(buf, 's'), int64(e.Pos), 10)
	case e.Kind == KindAdd:
		return e.RHS.appendSummand(e.LHS.appendText(buf, name), name)
	case e.Kind == KindMul && e.RHS.Is(-1):
		return e.LHS.appendOperand(append(buf, '-'), name)
	}
	buf = append(e.LHS.appendOperand(buf, name), ' ')
	buf = append(append(buf, e.Kind.String()...), ' ')
	return e.RHS.appendOperand(buf, name)
}

// appendOperand appends e, in parentheses unless it is a leaf.
func (e *Expr) appendOperand(buf []byte, name namer) []byte {
	if !e.IsBinary() {
		return e.appendText(buf, name)
	}
	return append(e.appendText(append(buf, '('), name), ')')
}

// appendSummand appends " + e", or a subtraction if e is negative.
func (e *Expr) appendSummand(buf []byte, name namer) []byte {
	switch base, factor := e.scaled(); {
	case e.IsConst() && e.Value < 0:
		return strconv.AppendInt(append(buf, " - "...), -e.Value, 10)
	case factor == -1 && base.Kind == KindAdd:
		return base.appendOperand(append(buf, " - "...), name)
	case factor == -1:
		return base.appendText(append(buf, " - "...), name)
	case factor < 0:
		buf = base.appendOperand(append(buf, " - "...), name)
		return strconv.AppendInt(append(buf, " * "...), -factor, 10)
	}
	return e.appendText(append(buf, " + "...), name)
}

// appendExprs appends exprs to buf, with commas between them.
func appendExprs(buf []byte, exprs []*Expr, name namer) []byte {
	for i, e := range exprs {
		if i > 0 {
			buf = append(buf, ", "...)
		}
		buf = e.appendText(buf, name)
	}
	return buf
}

// appendInputs appends the "(d0, d1)[s0]" that begins a map or set.
func appendInputs(buf []byte, numDims, numSymbols int) []byte {
	buf = append(appendExprs(append(buf, '('), Dims(0, numDims), nil), ')')
	if numSymbols > 0 {
		buf = append(appendExprs(append(buf, '['), Symbols(0, numSymbols), nil), ']')
	}
	return buf
}

// Append appends m to buf without the affine_map<> around it: (d0) -> (d0 + 1).
func (m *Map) Append(buf []byte) []byte {
	buf = append(appendInputs(buf, m.NumDims, m.NumSymbols), " -> ("...)
	return append(appendExprs(buf, m.Results.Slice(), nil), ')')
}

// appendText appends s to buf without the affine_set<> around it: (d0) : (d0 >= 0).
func (s *IntegerSet) appendText(buf []byte) []byte {
	buf = append(appendInputs(buf, s.NumDims, s.NumSymbols), " : ("...)
	for i, c := range s.Constraints.All() {
		if i > 0 {
			buf = append(buf, ", "...)
		}
		relation := " >= 0"
		if c.IsEq {
			relation = " == 0"
		}
		buf = append(c.Expr.appendText(buf, nil), relation...)
	}
	return append(buf, ')')
}

// Print implements [ir.Entity].
func (m *Map) Print(w *ir.Writer) { w.Buf = append(m.Append(w.Str("affine_map<").Buf), '>') }

// Alias implements [ir.Aliased].
func (*Map) Alias() string { return "map" }

// Print implements [ir.Entity].
func (s *IntegerSet) Print(w *ir.Writer) { w.Buf = append(s.appendText(w.Str("affine_set<").Buf), '>') }

// Alias implements [ir.Aliased].
func (*IntegerSet) Alias() string { return "set" }

// WriteExprs writes "a, b, c". If operand is not nil, it writes each dimension
// and symbol, given its place among the numDims dimensions and then the
// symbols, and a symbol is wrapped as symbol(...): the form of affine.load's indices.
func WriteExprs(w *ir.Writer, exprs []*Expr, numDims int, operand func(input int)) {
	var name namer
	if operand != nil {
		name = func(buf []byte, input *Expr) []byte {
			w.Buf = buf
			if input.IsDim() {
				operand(input.Pos)
				return w.Buf
			}
			w.Str("symbol(")
			operand(input.inputIndex(numDims))
			return w.Byte(')').Buf
		}
	}
	w.Buf = appendExprs(w.Buf, exprs, name)
}
