package syntax

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/internal/grow"
)

// A literal is the text of a dense or sparse constant. Its type comes after it, so
// it is read twice: first for its shape, and then for its values.
type literal struct {
	first Token
	shape []int64 // empty for a splat
	count int     // of numbers and strings; a complex element has two
	isHex bool    // it is one string, which for a type of numbers holds their bytes
}

func (p *Parser) literal(allowHex bool) literal {
	l := literal{first: p.tok, isHex: allowHex && p.tok.Kind == StringLit}
	l.shape = p.literalItem(&l.count)
	slices.Reverse(l.shape)
	return l
}

// literalItem reads a list or an element, and returns its shape, innermost size first.
func (p *Parser) literalItem(count *int) (shape []int64) {
	if !p.At("[") {
		p.literalElement(count)
		return nil
	}
	size := int64(0)
	p.enter()
	p.List(Squares, func() {
		inner := p.literalItem(count)
		size++
		if size > 1 && !slices.Equal(inner, shape) {
			p.failHere("tensor literal is invalid; ranks are not consistent between elements")
		}
		shape = inner
	})
	p.leave()
	return append(shape, size)
}

func (p *Parser) literalElement(count *int) {
	if p.Accept("(") {
		p.enter()
		p.literalElement(count)
		p.ExpectIn(",", " between complex elements")
		p.literalElement(count)
		p.ExpectIn(")", " after complex elements")
		p.leave()
		return
	}
	switch negative := p.Accept("-"); {
	case p.tok.Kind == IntLit || p.tok.Kind == FloatLit:
	case negative:
		p.failHere("expected integer or floating point literal")
	case p.tok.Kind != StringLit && !isBool(p.tok):
		p.failHere("expected element literal of primitive type")
	}
	*count++
	p.next()
}

// reread calls visit for each number or string of l.
func (p *Parser) reread(l literal, visit func(t Token, negative bool)) {
	resume := p.tok
	defer func() { p.tok = resume }() // also after an error, to which a dialect may add its own
	p.tok = l.first
	for range l.count {
		for p.tok.Kind == Punct && !p.At("-") {
			p.next()
		}
		negative := p.Accept("-")
		visit(p.Next(), negative)
	}
}

// elementsType returns t, or if that is nil the ": type" that follows, which must be static.
func (p *Parser) elementsType(pos Pos, t ir.Type) ir.Shaped {
	if t == nil {
		t = p.ColonType()
	}
	shaped, ok := t.(ir.Shaped)
	if !ok {
		p.fail(pos, "elements literal must be a shaped type")
	}
	_, err := ir.DenseLen(shaped)
	p.check(pos, err)
	return shaped
}

func (p *Parser) denseAttr(t ir.Type) ir.Attr {
	pos := p.Next().Pos
	var l literal
	p.ExpectIn("<", " after 'dense'")
	if !p.At(">") {
		l = p.literal(true)
	}
	p.Expect(">")
	return p.denseValue(pos, l, p.elementsType(pos, t))
}

func (p *Parser) denseValue(pos Pos, l literal, t ir.Shaped) *ir.DenseAttr {
	scalar, parts := ir.DenseScalar(t.Elem())
	if l.isHex && parts > 0 {
		return p.hexValue(pos, l.first, t)
	}
	n, _ := ir.NumElements(t)
	switch isList := len(l.shape) > 0; {
	case isList && !slices.Equal(l.shape, t.Shape()):
		p.fail(pos, "inferred shape of elements literal ([%s]) does not match type ([%s])",
			new(ir.Writer).Ints(l.shape), new(ir.Writer).Ints(t.Shape()))
	case l.count == 0 && n > 0:
		p.fail(pos, "parsed zero elements, but type ('%s') expected at least 1", t)
	case parts == 2 && !isList && n > 0 && l.count != 2:
		p.fail(pos, "parsed %d elements, but type ('%s') expected 2 elements", l.count, t.Elem())
	case parts == 2 && isList && int64(l.count) != 2*n:
		p.fail(pos, "parsed %d elements, but type ('%s') expected %d elements", l.count, t, 2*n)
	}
	var a *ir.DenseAttr
	var err error
	if parts == 0 {
		values := make([]string, 0, l.count)
		p.reread(l, func(tok Token, _ bool) {
			if tok.Kind != StringLit {
				p.fail(pos, "expected string token, got %s", tok.Text)
			}
			values = append(values, unquote(tok.Text))
		})
		a, err = ir.DenseStrings(t, values...)
	} else {
		data := make([]byte, 0, p.storageSize(pos, l.count, scalar))
		p.reread(l, func(tok Token, negative bool) { data = p.denseNumber(tok, negative, scalar).AppendBytes(data) })
		a, err = ir.Dense(t, asString(data))
	}
	p.check(pos, err)
	return a
}

// storageSize returns the bytes that count numbers take, which for a very wide type
// can be far more than their text does.
func (p *Parser) storageSize(pos Pos, count int, scalar ir.Type) int64 {
	size := int64(count) * int64(ir.DenseElemSize(scalar))
	p.checkExpansion(pos, size)
	return size
}

func (p *Parser) denseNumber(tok Token, negative bool, t ir.Type) num.Int {
	switch f, isFloat := t.(*ir.FloatType); {
	case isFloat:
		return p.floatValue(tok, negative, f.Format).Bits()
	case negative && ir.IsUnsignedInt(t):
		p.fail(tok.Pos, "expected unsigned integer elements, but parsed negative value")
	case tok.Kind == FloatLit:
		p.fail(tok.Pos, "expected integer elements, but parsed floating-point")
	case tok.Kind == Ident:
		return p.boolElement(tok, t)
	}
	if tok.Kind == IntLit {
		if v, ok := p.intOfType(tok, negative, t); ok {
			return v
		}
	}
	p.fail(tok.Pos, "integer constant out of range for type")
	return num.Int{}
}

func (p *Parser) boolElement(tok Token, t ir.Type) num.Int {
	if ir.BitWidth(t) != 1 {
		p.fail(tok.Pos, "expected i1 type for 'true' or 'false' values")
	}
	return num.Bool(tok.Text == "true")
}

func (p *Parser) hexValue(pos Pos, tok Token, t ir.Shaped) *ir.DenseAttr {
	data, ok := hexString(tok)
	if !ok {
		p.fail(tok.Pos, "expected string containing hex digits starting with `0x`")
	}
	if ir.BitWidth(t.Elem()) == 1 {
		n, _ := ir.NumElements(t)
		data, ok = unpackBools(data, n)
	}
	a, err := ir.Dense(t, data)
	if !ok || err != nil {
		p.fail(pos, "elements hex data size is invalid for provided type: '%s'", t)
	}
	return a
}

// unpackBools turns n bits into n bytes. One byte of equal bits is a splat.
func unpackBools(packed string, n int64) (string, bool) {
	if packed == "\x00" || packed == "\xff" {
		n = 1
	}
	if int64(len(packed)) != (n+7)/8 {
		return "", false
	}
	data := make([]byte, n)
	for i := range data {
		data[i] = packed[i/8] >> (i % 8) & 1
	}
	return string(data), true
}

func (p *Parser) sparseAttr(given ir.Type) ir.Attr {
	pos := p.Next().Pos
	p.expect("<", "Expected '<' after 'sparse'")
	var indices, values literal
	if !p.At(">") {
		indices = p.literal(false)
		p.Expect(",")
		values = p.literal(true)
	}
	p.Expect(">")
	t := p.elementsType(pos, given)
	part := func(l literal, elem ir.Type, splatShape ...int64) *ir.DenseAttr {
		if len(l.shape) > 0 {
			splatShape = l.shape
		}
		tensor, err := ir.Tensor(splatShape, elem, nil)
		p.check(pos, err)
		return p.denseValue(l.first.Pos, l, tensor)
	}
	indexAttr := part(indices, ir.I64, int64(min(indices.count, 1)), int64(len(t.Shape())))
	a, err := ir.Sparse(t, indexAttr, part(values, t.Elem(), indexAttr.ShapedType().Shape()[0]))
	p.check(pos, err)
	return a
}

func (p *Parser) denseArray() ir.Attr {
	p.next()
	p.ExpectIn("<", " after 'array'")
	pos := p.Pos()
	var elem ir.Type
	if !p.Try(func() { elem = p.Type() }) {
		p.fail(pos, "expected an integer or floating point type")
	}
	p.check(pos, ir.VerifyDenseArrayElem(elem))
	values := make([]num.Int, 0, 8)
	if !p.Accept(">") {
		p.ExpectIn(":", " after dense array type")
		p.List(Bare, func() {
			values = grow.Append(values, p.arrayElement(elem))
			p.storageSize(pos, len(values), elem)
		})
		p.ExpectIn(">", " to close an array attribute")
	}
	return ir.Must(ir.DenseArray(elem, values))
}

func (p *Parser) arrayElement(t ir.Type) num.Int {
	if f, ok := t.(*ir.FloatType); ok {
		return p.Float(f.Format).Bits()
	}
	negative := p.Accept("-")
	if isBool(p.tok) {
		return p.boolElement(p.Next(), t)
	}
	if p.tok.Kind != IntLit {
		p.failHere("expected integer literal")
	}
	if ir.BitWidth(t) == 1 {
		p.failHere("expected 'true' or 'false' values for i1 type")
	}
	v, ok := p.intOfType(p.Next(), negative, t)
	if !ok {
		p.failHere("integer constant out of range")
	}
	return v
}

// StrippedArray consumes "[1, 2, 3]", the form of array<elem: 1, 2, 3> in assembly formats.
func (p *Parser) StrippedArray(elem ir.Type) *ir.DenseArrayAttr {
	pos := p.Pos()
	values := make([]num.Int, 0, 8)
	p.List(Squares, func() {
		if f, ok := elem.(*ir.FloatType); ok {
			values = append(values, p.Float(f.Format).Bits())
		} else {
			values = append(values, p.Bits(ir.BitWidth(elem)))
		}
	})
	a, err := ir.DenseArray(elem, values)
	p.Check(pos, err)
	return a
}
