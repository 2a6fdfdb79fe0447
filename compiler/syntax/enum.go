package syntax

import (
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// enumKeyword consumes a value of an enumeration that is stored as a plain integer.
func (p *Parser) enumKeyword(e *ir.Enum, attr string, optional bool) ir.Attr {
	pos := p.Pos()
	if value, ok := e.Value(p.tok.Text); ok && p.tok.Kind == Ident {
		p.next()
		return e.Attr(value)
	}
	text, ok := p.OptionalString()
	if !ok && optional {
		return nil
	}
	if !ok {
		p.Fail(pos, "expected string or keyword containing one of the following enum values for attribute '%s' [%s]",
			attr, strings.Join(e.Names(), ", "))
	}
	value, ok := e.Parse(text)
	if !ok {
		p.Fail(pos, "invalid %s attribute specification: \"%s\"", attr, text)
	}
	return e.Attr(value)
}

// enumHook returns the hook for an attribute that is one of a dialect's Enums, or nil.
func enumHook(d *ir.Dialect, mnemonic string) AttrHook {
	for _, e := range d.Enums {
		if e.Mnemonic[len(d.Name)+1:] == mnemonic {
			return func(p *Parser, _ ir.Type) ir.Attr { return p.enumAttr(e) }
		}
	}
	return nil
}

func (p *Parser) enumAttr(e *ir.Enum) ir.Attr {
	if !e.Bare {
		p.Expect("<")
	}
	var value int64
	if !p.Try(func() { value = p.EnumValue(e) }) {
		p.Fail(p.Pos(), "failed to parse %s parameter 'value' which is to be a `%s`", e.AttrClass, e.Class)
	}
	if !e.Bare {
		p.Expect(">")
	}
	return e.Attr(value)
}

// EnumValue consumes the name of a case, or for a set of flags several names.
func (p *Parser) EnumValue(e *ir.Enum) (value int64) {
	for more := true; more; more = e.Separator != "" && p.Accept(strings.TrimSpace(e.Separator)) {
		pos := p.Pos()
		flag, ok := e.Value(p.KeywordOrString())
		if !ok {
			p.Fail(pos, "expected %s to be one of: %s", e.Class, strings.Join(e.Names(), ", "))
		}
		value |= flag
	}
	return value
}
