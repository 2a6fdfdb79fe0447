package syntax

import (
	"math"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Attr consumes an attribute.
func (p *Parser) Attr() ir.Attr { return p.AttrOfType(nil) }

// AttrOfType consumes an attribute. Unless t is nil, one that has a type is written
// without it and is given t.
func (p *Parser) AttrOfType(t ir.Type) ir.Attr {
	a := p.OptionalAttr(t)
	if a == nil {
		p.wrongToken("expected attribute value")
	}
	return a
}

// OptionalAttr is AttrOfType, but returns nil if no attribute starts here.
func (p *Parser) OptionalAttr(t ir.Type) ir.Attr {
	p.enter()
	a := p.attr(t)
	p.leave()
	return a
}

func (p *Parser) attr(t ir.Type) ir.Attr {
	switch p.tok.Kind {
	case IntLit, FloatLit:
		return p.numberAttr(t)
	case StringLit:
		return ir.TypedStr(p.String(), p.attrType(t, ir.None))
	case AtIdent:
		return p.symbolRef()
	case HashIdent:
		return p.extendedAttr(t)
	}
	switch p.tok.Text {
	case "-":
		return p.numberAttr(t)
	case "true", "false":
		return ir.Bool(p.Next().Text == "true")
	case "unit":
		p.next()
		return ir.Unit
	case "[":
		p.next()
		elems := make([]ir.Attr, 0, 8)
		p.listUntil("]", func() { elems = append(elems, p.Attr()) })
		return ir.Array(elems...)
	case "{":
		return p.Dict()
	case "affine_map":
		p.next()
		p.ExpectIn("<", " in affine map")
		m := p.AffineMap()
		p.ExpectIn(">", " in affine map")
		return m
	case "affine_set":
		p.next()
		p.ExpectIn("<", " in integer set")
		s := p.IntegerSet()
		p.ExpectIn(">", " in integer set")
		return s
	case "loc":
		p.next()
		p.ExpectIn("(", " in inline location")
		loc := p.location()
		p.ExpectIn(")", " in inline location")
		return ir.LocOf(loc)
	case "array":
		return p.denseArray()
	case "dense":
		return p.denseAttr(t)
	case "dense_resource":
		return p.resourceAttr(t)
	case "sparse":
		return p.sparseAttr(t)
	case "strided":
		return p.stridedLayout()
	case "distinct":
		return p.distinctAttr(t)
	}
	if t := p.OptionalType(); t != nil {
		return ir.TypeOf(t)
	}
	return nil
}

// attrType returns the given type, or else the ": type" that follows, or else the fallback.
func (p *Parser) attrType(given, fallback ir.Type) ir.Type {
	switch {
	case given != nil:
		return given
	case p.Accept(":"):
		return p.Type()
	}
	return fallback
}

// Dict consumes "{a = 1, b}".
func (p *Parser) Dict() *ir.DictAttr {
	entries := p.spareEntries[:0]
	p.spareEntries = nil // a dictionary inside this one needs its own
	p.spareEntries = p.AppendDict(entries)
	return ir.Dict(p.spareEntries)
}

// AppendDict consumes "{a = 1, b}" and appends its entries in the order written.
func (p *Parser) AppendDict(entries []ir.NamedAttr) []ir.NamedAttr {
	const searchable = 16 // later names go in a map
	first := len(entries)
	var later map[string]bool
	p.ListIn(Braces, " in attribute dictionary", func() {
		pos := p.Pos()
		name, ok := p.OptionalKeywordOrString()
		if !ok {
			p.wrongToken("expected attribute name")
		}
		if name == "" {
			p.fail(pos, "expected valid attribute name")
		}
		early := entries[first:min(len(entries), first+searchable)]
		if later[name] || slices.ContainsFunc(early, func(e ir.NamedAttr) bool { return e.Name == name }) {
			p.fail(pos, "duplicate key '%s' in dictionary attribute", name)
		}
		if len(early) == searchable {
			put(&later, name, true)
		}
		entry := ir.NamedAttr{Name: name, Value: ir.Unit}
		if p.Accept("=") {
			entry.Value = p.Attr()
		}
		entries = append(entries, entry)
	})
	return entries
}

func (p *Parser) symbolRef() ir.Attr {
	root := p.SymbolName()
	var nested []string
	for p.At(":") {
		colon := p.Next().Pos
		if !p.Accept(":") {
			if p.tok.Kind != EOF { // else MLIR's error points past the colon
				p.Seek(colon)
			}
			break
		}
		name, ok := p.OptionalSymbolName()
		if !ok {
			p.fail(p.Pos(), "expected nested symbol reference identifier")
		}
		nested = append(nested, name)
	}
	return ir.SymbolRef(root, nested...)
}

func (p *Parser) stridedLayout() ir.Attr {
	p.next()
	p.ExpectIn("<", " after 'strided'")
	strides := make([]int64, 0, 8)
	p.List(Squares, func() { strides = append(strides, p.strideOrOffset()) })
	if p.Accept(">") {
		return ir.Strided(strides, 0)
	}
	p.Expect(",")
	p.expect("offset", "expected 'offset' after comma")
	p.ExpectIn(":", " after 'offset'")
	offset := p.strideOrOffset()
	p.Expect(">")
	return ir.Strided(strides, offset)
}

func (p *Parser) strideOrOffset() int64 {
	if p.Accept("?") {
		return ir.Dynamic
	}
	pos, negative := p.Pos(), p.Accept("-")
	v, ok := uintValue(p.tok, math.MaxInt64)
	if !ok {
		p.fail(pos, "expected a 64-bit signed integer or '?'")
	}
	p.next()
	if negative {
		return -int64(v)
	}
	return int64(v)
}

func (p *Parser) distinctAttr(t ir.Type) ir.Attr {
	pos := p.Next().Pos
	p.ExpectIn("[", " after 'distinct'")
	if p.tok.Kind != IntLit {
		p.wrongToken("expected distinct ID")
	}
	id, ok := uintValue(p.Next(), math.MaxUint64)
	if !ok {
		p.failHere("expected an unsigned 64-bit integer")
	}
	p.ExpectIn("]", " to close distinct ID")
	p.ExpectIn("<", " after distinct ID")
	var value ir.Attr = ir.Unit
	if !p.At(">") && !p.Try(func() { value = p.AttrOfType(t) }) {
		p.failHere("expected attribute")
	}
	p.ExpectIn(">", " to close distinct attribute")
	a := p.distinct[id]
	if a == nil {
		a = ir.Distinct(value)
		put(&p.distinct, id, a)
	} else if a.Value != value {
		p.fail(pos, "referenced attribute does not match previous definition: %s", a.Value)
	}
	return a
}
