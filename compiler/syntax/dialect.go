package syntax

import (
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// A TypeHook reads a dialect's type from just after its mnemonic.
type TypeHook func(p *Parser) ir.Type

// An AttrHook reads a dialect's attribute from just after its mnemonic. t is the
// type that follows the attribute or that its context gives it, or nil.
type AttrHook func(p *Parser, t ir.Type) ir.Attr

// DialectHooks says how a dialect's types and attributes are read. A pointer to
// one goes in the Syntax field of its ir.Dialect.
type DialectHooks struct {
	Types map[string]TypeHook // by mnemonic
	Attrs map[string]AttrHook

	// OtherType and OtherAttr, if set, read whatever has no hook above. They start
	// at the mnemonic, not after it.
	OtherType TypeHook
	OtherAttr AttrHook
}

// IsDialectSyntax implements [ir.DialectSyntax].
func (*DialectHooks) IsDialectSyntax() {}

// State returns the file's one T, in which a dialect's hooks keep what they have read so far.
// The parts of a large file that ask for one are not read in parallel.
func State[T any](p *Parser) *T {
	for _, state := range p.states {
		if found, ok := state.(*T); ok {
			return found
		}
	}
	state := new(T)
	p.states = append(p.states, state)
	return state
}

// dialectHooks returns a dialect's hooks, which may be empty, and whether it is registered.
func (p *Parser) dialectHooks(name string) (hooks DialectHooks, known bool) {
	var d *ir.Dialect
	if p.config.Registry != nil {
		d = p.config.Registry.Dialect(name)
	}
	if d == nil {
		return hooks, name == "builtin"
	}
	if h, ok := d.Syntax.(*DialectHooks); ok {
		hooks = *h
	}
	return hooks, true
}

// attrHook returns the hook for one of a dialect's attributes or enumerations, or nil.
func (p *Parser) attrHook(dialect, mnemonic string) AttrHook {
	hooks, _ := p.dialectHooks(dialect)
	if hook := hooks.Attrs[mnemonic]; hook != nil || p.config.Registry == nil {
		return hook
	}
	if d := p.config.Registry.Dialect(dialect); d != nil {
		return enumHook(d, mnemonic)
	}
	return nil
}

// strippedType consumes the type that is named like "llvm.ptr", in full or as
// assembly formats write it, without that name.
func (p *Parser) strippedType(name string) ir.Type {
	dialect, mnemonic, _ := strings.Cut(name, ".")
	if hooks, _ := p.dialectHooks(dialect); p.tok.Kind != BangIdent && hooks.Types[mnemonic] != nil {
		return hooks.Types[mnemonic](p)
	}
	return p.Type()
}

// strippedAttr is strippedType for an attribute such as "arith.overflow". t may be nil.
func (p *Parser) strippedAttr(name string, t ir.Type) ir.Attr {
	dialect, mnemonic, _ := strings.Cut(name, ".")
	if hook := p.attrHook(dialect, mnemonic); p.tok.Kind != HashIdent && hook != nil {
		return hook(p, t)
	}
	return p.AttrOfType(t)
}

// A symbol is the text of a dialect's type or attribute: !dialect.body or !dialect<body>.
type symbol struct {
	dialect, body string
	pos, bodyPos  Pos
}

// opaqueBody returns the text to keep, which does not depend on the file's line endings.
func (s symbol) opaqueBody() string { return strings.ReplaceAll(s.body, "\r\n", "\n") }

// symbolOrAlias consumes what starts with # or !. It returns the value of an alias,
// or else the text.
func (p *Parser) symbolOrAlias() (symbol, ir.Entity) {
	name := p.Next()
	dialect, _, pretty := strings.Cut(name.Text[1:], ".")
	end, hasBrackets := name.End(), p.At("<") && p.Pos() == name.End()
	if !pretty && !hasBrackets {
		e := p.alias(name)
		if e == nil {
			p.wrongToken("undefined symbol alias id '%s'", dialect)
		}
		return symbol{}, e
	}
	if hasBrackets {
		end = p.skipBrackets()
	}
	start := name.Pos + Pos(len(dialect)) + 2
	if pretty {
		return symbol{dialect, p.src[start:end], start, start}, nil
	}
	return symbol{dialect, p.src[start : end-1], name.Pos, start}, nil
}

// A symbol inside another is skipped once more when its turn comes. Past rescannedDepth the first
// scan remembers where each ends, so that a deep nest takes linear time.
const rescannedDepth = 16

// skipBrackets consumes any text from the current '<' to its match, and returns where that ends.
func (p *Parser) skipBrackets() Pos {
	if end, ok := p.bracketEnds[p.Pos()]; ok {
		p.Seek(end)
		return end
	}
	open := make([]Pos, 0, 32)
	for i := int(p.Pos()); ; i++ {
		switch c := p.byteAt(i); c {
		case '<', '[', '(', '{':
			open = append(open, Pos(i))
		case '-':
			if p.byteAt(i+1) == '>' {
				i++
			}
		case '"':
			p.Seek(Pos(i))
			i = int(p.tok.End()) - 1
		case '>', ']', ')', '}', 0:
			start := open[len(open)-1]
			last := p.src[start]
			if c != ">])}"[strings.IndexByte("<[({", last)] {
				p.failHere("unbalanced '%c' character in pretty dialect name", last)
			}
			if len(open) > rescannedDepth && last == '<' {
				put(&p.bracketEnds, start, Pos(i+1))
			}
			open = open[:len(open)-1]
			if len(open) == 0 {
				p.Seek(Pos(i + 1))
				return Pos(i + 1)
			}
		}
	}
}

// inSymbol calls parse at the start of a symbol's body, and then carries on where it was.
func (p *Parser) inSymbol(s symbol, parse func()) {
	resume, customOp := p.tok, p.customOp
	p.customOp = ""
	p.Seek(s.bodyPos)
	parse()
	p.tok, p.customOp = resume, customOp
}

const allowUnregisteredHint = "created with unregistered dialect. If this is intended, please call " +
	"allowUnregisteredDialects() on the MLIRContext, or use -allow-unregistered-dialect with the MLIR opt tool used"

func (p *Parser) extendedType() (t ir.Type) {
	s, aliased := p.symbolOrAlias()
	if aliased != nil {
		return aliased.(ir.Type)
	}
	hooks, known := p.dialectHooks(s.dialect)
	if !known {
		opaque, err := ir.NewOpaqueType(s.dialect, s.opaqueBody())
		p.check(s.pos, err)
		if !p.config.AllowUnregistered {
			p.fail(s.pos, "`!\"%s\"<\"%s\">` type %s", s.dialect, s.body, allowUnregisteredHint)
		}
		return opaque
	}
	p.inSymbol(s, func() {
		switch hook := hooks.Types[p.tok.Text]; {
		case hook != nil:
			p.next()
			t = hook(p)
		case hooks.OtherType != nil:
			t = hooks.OtherType(p)
		case hooks.Types == nil:
			p.failHere("dialect '%s' provides no type parsing hook", s.dialect)
		default:
			p.failMnemonic("unknown  type `%s` in dialect `%s`", s.dialect) // MLIR has two spaces
		}
	})
	return t
}

func (p *Parser) failMnemonic(format, dialect string) {
	pos := p.Pos()
	p.fail(pos, format, p.Keyword(), dialect)
}

func (p *Parser) extendedAttr(expected ir.Type) ir.Attr {
	s, aliased := p.symbolOrAlias()
	a, ok := aliased.(ir.Attr)
	if !ok {
		a = p.dialectAttr(s, p.attrType(nil, expected))
	}
	if expected != nil {
		if typed, ok := a.(ir.TypedAttr); ok && typed.Type() != expected {
			p.failHere("attribute type different than expected: expected '%s', but got '%s'", expected, typed.Type())
		}
	}
	return a
}

func (p *Parser) dialectAttr(s symbol, t ir.Type) (a ir.Attr) {
	hooks, known := p.dialectHooks(s.dialect)
	if !known {
		if t == nil {
			t = ir.None
		}
		opaque, err := ir.NewOpaqueAttr(s.dialect, s.opaqueBody(), t)
		p.check(s.pos, err)
		if !p.config.AllowUnregistered {
			p.fail(s.pos, "#\"%s\"<\"%s\"> : '%s' attribute %s", s.dialect, s.body, t, allowUnregisteredHint)
		}
		return opaque
	}
	p.inSymbol(s, func() {
		switch hook := p.attrHook(s.dialect, p.tok.Text); {
		case hook != nil:
			p.next()
			a = hook(p, t)
		case hooks.OtherAttr != nil:
			a = hooks.OtherAttr(p, t)
		case hooks.Attrs == nil && (p.config.Registry == nil || p.config.Registry.Dialect(s.dialect).Enums == nil):
			p.failHere("dialect '%s' provides no attribute parsing hook", s.dialect)
		default:
			p.failMnemonic("unknown attribute `%s` in dialect `%s`", s.dialect)
		}
	})
	return a
}
