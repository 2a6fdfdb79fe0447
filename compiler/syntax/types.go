package syntax

import (
	"math"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Type consumes a type.
func (p *Parser) Type() ir.Type {
	t := p.OptionalType()
	if t == nil {
		p.wrongToken("expected non-function type")
	}
	return t
}

// OptionalType consumes a type, or returns nil if none starts here.
func (p *Parser) OptionalType() ir.Type {
	if t := p.scalarType(); t != nil {
		p.next()
		return t
	}
	var t ir.Type
	p.enter()
	switch p.tok.Text {
	case "(":
		t = p.functionType()
	case "memref":
		t = p.memRefType()
	case "tensor":
		t = p.tensorType()
	case "vector":
		t = p.vectorType()
	case "complex":
		t = p.complexType()
	case "tuple":
		p.next()
		t = ir.Tuple(p.typeList(nil, Angles, " in tuple type")...)
	default:
		if p.tok.Kind == BangIdent {
			t = p.extendedType()
		}
	}
	p.leave()
	return t
}

// scalarType returns the type that the current token spells by itself, or nil.
func (p *Parser) scalarType() ir.Type {
	if p.tok.Kind != Ident {
		return nil
	}
	text := p.tok.Text
	switch text {
	case "i32":
		return ir.I32
	case "i64":
		return ir.I64
	case "i1":
		return ir.I1
	case "f32":
		return ir.F32
	case "index":
		return ir.Index
	case "none":
		return ir.None
	}
	sign := ir.Signless
	switch text[0] {
	case 'f', 'b', 't':
		if format, ok := num.FormatNamed(text); ok {
			return ir.Float(format)
		}
		return nil
	case 's':
		sign, text = ir.Signed, text[1:]
	case 'u':
		sign, text = ir.Unsigned, text[1:]
	}
	if len(text) < 2 || text[0] != 'i' || skip(text, 1, digit) != len(text) {
		return nil
	}
	width, err := strconv.ParseUint(text[1:], 10, 32)
	if err != nil {
		p.failHere("invalid integer width")
	}
	if width > ir.MaxIntWidth {
		p.failHere("integer bitwidth is limited to %d bits", ir.MaxIntWidth)
	}
	return ir.Integer(int(width), sign)
}

func (p *Parser) typeList(list []ir.Type, d Delimiter, context string) []ir.Type {
	p.ListIn(d, context, func() { list = append(list, p.Type()) })
	return list
}

// Types consumes one or more types separated by commas.
func (p *Parser) Types() []ir.Type { return p.typeList(nil, Bare, "") }

// ColonType consumes ": type".
func (p *Parser) ColonType() ir.Type {
	p.Expect(":")
	return p.Type()
}

// ResultTypes consumes what follows an arrow: one type, or a list in parentheses.
func (p *Parser) ResultTypes() []ir.Type {
	if p.At("(") {
		return p.typeList(nil, Parens, "")
	}
	return []ir.Type{p.Type()}
}

// OptionalArrowTypes consumes "-> results".
func (p *Parser) OptionalArrowTypes() []ir.Type {
	if !p.Accept("->") {
		return nil
	}
	return p.ResultTypes()
}

func (p *Parser) functionType() ir.Type {
	// One list on the stack holds the inputs and then the results.
	types := make([]ir.Type, 0, 8)
	add := func() { types = append(types, p.Type()) }
	p.List(Parens, add)
	inputs := len(types)
	p.ExpectIn("->", " in function type")
	if p.At("(") {
		p.List(Parens, add)
	} else {
		add()
	}
	return ir.Func(types[:inputs], types[inputs:])
}

func (p *Parser) complexType() ir.Type {
	p.next()
	p.ExpectIn("<", " in complex type")
	pos, elem := p.Pos(), p.Type()
	p.ExpectIn(">", " in complex type")
	t, err := ir.Complex(elem)
	p.check(pos, err)
	return t
}

func (p *Parser) vectorType() ir.Type {
	pos := p.Next().Pos
	p.ExpectIn("<", " in vector type")
	shape, scalable := make([]int64, 0, 8), make([]bool, 0, 8)
	for p.tok.Kind == IntLit || p.At("[") {
		bracket := p.Accept("[")
		size, end := p.staticDimension()
		shape, scalable = append(shape, size), append(scalable, bracket)
		if bracket {
			p.Seek(end)
			if !p.At("]") {
				p.wrongToken("missing ']' closing scalable dimension")
			}
			end = p.tok.End()
		}
		p.expectX(end)
	}
	elem := p.Type()
	p.ExpectIn(">", " in vector type")
	t, err := ir.Vector(shape, elem, scalable...)
	p.check(pos, err)
	return t
}

// shapePrefix reads "2x?x" onto shape, or "*x".
func (p *Parser) shapePrefix(shape []int64) (_ []int64, ranked bool) {
	if p.At("*") {
		p.expectX(p.tok.End())
		return nil, false
	}
	return p.appendDimensions(shape, true), true
}

func (p *Parser) tensorType() ir.Type {
	p.next()
	p.ExpectIn("<", " in tensor type")
	shape, ranked := p.shapePrefix(make([]int64, 0, 8))
	elemPos, elem := p.Pos(), p.Type()
	var encoding ir.Attr
	if p.Accept(",") {
		encoding = p.OptionalAttr(nil)
	}
	end := p.Pos()
	p.ExpectIn(">", " in tensor type")
	if !ir.IsTensorElement(elem) {
		p.fail(elemPos, "invalid tensor element type")
	}
	if !ranked {
		if encoding != nil {
			p.failHere("cannot apply encoding to unranked tensor")
		}
		return ir.Must(ir.UnrankedTensor(elem))
	}
	t, err := ir.Tensor(shape, elem, encoding)
	p.check(end, err)
	return t
}

func (p *Parser) memRefType() ir.Type {
	pos := p.Next().Pos
	p.ExpectIn("<", " in memref type")
	shape, ranked := p.shapePrefix(make([]int64, 0, 8))
	elemPos, elem := p.Pos(), p.Type()
	if !ir.IsMemRefElement(elem) {
		p.fail(elemPos, "invalid memref element type")
	}
	var layout ir.Layout
	var space ir.Attr
	if !p.Accept(">") {
		p.expect(",", "expected ',' or '>' in memref type")
		if p.At(">") {
			p.wrongToken("expected list element")
		}
		p.listUntil(">", func() {
			a := p.Attr()
			switch l, isLayout := a.(ir.Layout); {
			case !isLayout && space != nil:
				p.failHere("multiple memory spaces specified in memref type")
			case !isLayout:
				space = a
			case !ranked:
				p.failHere("cannot have affine map for unranked memref type")
			case space != nil:
				p.failHere("expected memory space to be last in memref type")
			default:
				layout = l
			}
		})
	}
	var t ir.Type
	var err error
	if ranked {
		t, err = ir.MemRef(shape, elem, layout, space)
	} else {
		t, err = ir.UnrankedMemRef(elem, space)
	}
	p.check(pos, err)
	return t
}

// Dimensions consumes the "2x?x" that precedes an element type. It may be empty.
func (p *Parser) Dimensions(allowDynamic bool) []int64 { return p.appendDimensions(nil, allowDynamic) }

func (p *Parser) atDimension() bool { return p.tok.Kind == IntLit || p.At("?") }

func (p *Parser) appendDimensions(shape []int64, allowDynamic bool) []int64 {
	for p.atDimension() {
		size, end := p.dimension(allowDynamic)
		shape = append(shape, size)
		p.expectX(end)
	}
	return shape
}

// Shape consumes "2x?x4", which has no final x. It may be empty.
func (p *Parser) Shape(allowDynamic bool) []int64 {
	var shape []int64
	for more := p.atDimension(); more; {
		size, end := p.dimension(allowDynamic)
		shape, more = append(shape, size), p.acceptX(end)
	}
	return shape
}

// dimension returns the size at the current token and where it ends, which for
// 0xf32 is inside the token. It consumes nothing.
func (p *Parser) dimension(allowDynamic bool) (size int64, end Pos) {
	if !p.At("?") {
		return p.staticDimension()
	}
	if !allowDynamic {
		p.failHere("expected static shape")
	}
	return ir.Dynamic, p.tok.End()
}

func (p *Parser) staticDimension() (size int64, end Pos) {
	if strings.HasPrefix(p.tok.Text, "0x") {
		return 0, p.Pos() + 1
	}
	v, ok := uintValue(p.tok, math.MaxInt64)
	if !ok {
		p.failHere("invalid dimension")
	}
	return int64(v), p.tok.End()
}

// acceptX continues at pos, and consumes the x of a dimension list if it is there.
// The lexer would take the x for the start of an identifier.
func (p *Parser) acceptX(pos Pos) bool {
	if p.byteAt(int(pos)) != 'x' {
		p.Seek(pos)
		if p.tok.Kind != Ident || p.tok.Text[0] != 'x' {
			return false
		}
		pos = p.Pos()
	}
	p.Seek(pos + 1)
	return true
}

func (p *Parser) expectX(pos Pos) {
	if !p.acceptX(pos) {
		p.wrongToken("expected 'x' in dimension list")
	}
}
