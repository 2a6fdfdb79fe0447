package record

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// AddAttrs lets a dialect read these attributes. Call it from the dialect's load function, after
// setting any syntax hooks of its own.
func AddAttrs(d *ir.Dialect, defs ...*Def) {
	hooks := hooksOf(d)
	if hooks.Attrs == nil {
		hooks.Attrs = make(map[string]syntax.AttrHook, len(defs))
	}
	for _, def := range defs {
		hooks.Attrs[def.mnemonic()] = func(p *syntax.Parser, _ ir.Type) ir.Attr { return parseWith(p, def, def.NewAttr) }
	}
}

// AddTypes is [AddAttrs] for types.
func AddTypes(d *ir.Dialect, defs ...*Def) {
	hooks := hooksOf(d)
	if hooks.Types == nil {
		hooks.Types = make(map[string]syntax.TypeHook, len(defs))
	}
	for _, def := range defs {
		hooks.Types[def.mnemonic()] = func(p *syntax.Parser) ir.Type { return parseWith(p, def, def.NewType) }
	}
}

func hooksOf(d *ir.Dialect) *syntax.DialectHooks {
	hooks, ok := d.Syntax.(*syntax.DialectHooks)
	if !ok {
		hooks = &syntax.DialectHooks{}
		d.Syntax = hooks
	}
	return hooks
}

func parseWith[T any](p *syntax.Parser, d *Def, construct func(...ir.Attr) (T, error)) T {
	pos := p.Pos()
	made, err := construct(d.parse(p)...)
	p.Check(pos, err)
	return made
}

func (d *Def) parse(p *syntax.Parser) []ir.Attr {
	if d.Parse != nil {
		return d.Parse(p)
	}
	values := make([]ir.Attr, len(d.Fields))
	if len(d.Fields) == 0 || d.BareIfEmpty && !p.At("<") {
		return values
	}
	p.Expect("<")
	p.Nested(func() {
		if d.Separator == "" {
			d.parseNamed(p, values)
		} else {
			d.parsePositional(p, values)
		}
	})
	p.Expect(">")
	return values
}

func (d *Def) parsePositional(p *syntax.Parser, values []ir.Attr) {
	for i, f := range d.Fields {
		if f.Optional && p.At(">") {
			return
		}
		if i > 0 {
			p.Expect(strings.TrimSpace(d.Separator))
		}
		d.parseField(p, i, values)
	}
}

func (d *Def) parseNamed(p *syntax.Parser, values []ir.Attr) {
	isOptional := func(f Field) bool { return f.Optional }
	isRequired := func(f Field) bool { return !f.Optional }
	if !slices.ContainsFunc(d.Fields, isOptional) {
		for i := range d.Fields {
			if i > 0 {
				p.Expect(",")
			}
			d.parseEntry(p, values)
		}
		return
	}
	if !slices.ContainsFunc(d.Fields, isRequired) && p.At(">") {
		return
	}
	d.parseEntry(p, values)
	for p.Accept(",") {
		d.parseEntry(p, values)
	}
	for i, f := range d.Fields {
		if !f.Optional && values[i] == nil {
			p.Fail(p.Pos(), "struct is missing required parameter: %s", f.Name)
		}
	}
}

// parseEntry consumes "name = value".
func (d *Def) parseEntry(p *syntax.Parser, values []ir.Attr) {
	var name string
	if !p.Try(func() { name = p.Keyword() }) {
		p.Fail(p.Pos(), "expected a parameter name in struct")
	}
	p.Expect("=")
	i := d.index(name)
	if i < 0 || values[i] != nil {
		p.Fail(p.Pos(), "duplicate or unknown struct parameter name: %s", name)
	}
	d.parseField(p, i, values)
}

func (d *Def) parseField(p *syntax.Parser, i int, values []ir.Attr) {
	f := &d.Fields[i]
	parse := func() { values[i] = f.Kind.Parse(p, values) }
	if d.Class == "" {
		parse()
	} else {
		Parameter(p, d.Class, f.Name, f.Kind.Class, parse)
	}
}

// Parameter calls parse. If that fails, it adds the error with which MLIR names the field that
// it was reading. It is for syntax that is written by hand.
func Parameter(p *syntax.Parser, class, field, fieldClass string, parse func()) {
	if !p.Try(parse) {
		p.Fail(p.Pos(), "failed to parse %s parameter '%s' which is to be a `%s`", class, field, fieldClass)
	}
}

// PrintStripped writes what follows the name.
func (v Values) PrintStripped(w *ir.Writer) {
	d := v.def
	if d.Print != nil {
		d.Print(w, v)
		return
	}
	isEmpty := !slices.ContainsFunc(v.values, func(a ir.Attr) bool { return a != nil })
	if len(d.Fields) == 0 || d.BareIfEmpty && isEmpty {
		return
	}
	w.Byte('<')
	written := 0
	for i, value := range v.values {
		if value == nil {
			continue
		}
		if d.Separator == "" {
			w.Comma(written).Str(d.Fields[i].Name).Str(" = ")
		} else if written > 0 {
			w.Str(d.Separator)
		}
		d.Fields[i].Kind.Print(w, value)
		written++
	}
	w.Byte('>')
}
