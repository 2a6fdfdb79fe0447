// Package dlti is MLIR's dlti dialect: the attributes in which a C front end describes its target.
// Package layout reads them.
package dlti

import (
	"iter"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Dialect is the dlti dialect.
var Dialect = ir.NewLazyDialect("dlti", func(d *ir.Dialect) {
	hooks := map[string]syntax.AttrHook{"dl_entry": parseEntry, "function_pointer_alignment": parseAlignment}
	for _, mnemonic := range []string{"dl_spec", "map", "target_system_spec", "target_device_spec"} {
		hooks[mnemonic] = func(p *syntax.Parser, _ ir.Type) ir.Attr { return parseTable(p, mnemonic) }
	}
	d.Syntax, d.VerifyAttr = &syntax.DialectHooks{Attrs: hooks}, verifyAttr
})

// table is any of the attributes that map types and strings to attributes, a lone entry included.
type table struct {
	ir.AttrBase
	mnemonic     string
	keys, values []ir.Attr // a type is held in an *ir.TypeAttr
}

var tables ir.Interner[table]

func newTable(mnemonic string, keys, values []ir.Attr) *table {
	var k ir.Key
	return tables.Get(k.String(mnemonic).Attrs(keys).Attrs(values), func() *table {
		return &table{mnemonic: mnemonic, keys: keys, values: values}
	})
}

// Print implements ir.Attr.
func (t *table) Print(w *ir.Writer) {
	separator := " = "
	if t.mnemonic == "dl_entry" {
		separator = ", "
	}
	w.Str("#dlti.").Str(t.mnemonic).Byte('<')
	for i, key := range t.keys {
		w.Comma(i).Attr(key).Str(separator).Attr(t.values[i])
	}
	w.Byte('>')
}

func optionalKey(p *syntax.Parser) ir.Attr {
	if name, ok := p.OptionalString(); ok {
		return ir.Str(name)
	}
	if t := p.OptionalType(); t != nil {
		return ir.TypeOf(t)
	}
	return nil
}

func parseEntry(p *syntax.Parser, _ ir.Type) ir.Attr {
	p.Expect("<")
	key := optionalKey(p)
	if key == nil {
		p.Fail(p.Pos(), "expected a type or a quoted string")
	}
	p.Expect(",")
	value := p.Attr()
	p.Expect(">")
	return newTable("dl_entry", []ir.Attr{key}, []ir.Attr{value})
}

func parseTable(p *syntax.Parser, mnemonic string) ir.Attr {
	var keys, values []ir.Attr
	start, seen := p.Pos()-syntax.Pos(len(mnemonic)), map[ir.Attr]bool{}
	p.List(syntax.Angles, func() {
		pos, key := p.Pos(), optionalKey(p)
		if key != nil {
			p.Expect("=")
			values = append(values, p.Attr())
		} else if entry, ok := p.Attr().(*table); ok && entry.mnemonic == "dl_entry" {
			key, values = entry.keys[0], append(values, entry.values[0])
		} else {
			p.Fail(pos, "invalid kind of attribute specified")
		}
		if seen[key] {
			p.Fail(start, "repeated DLTI key: %v", key)
		}
		keys, seen[key] = append(keys, key), true
	})
	return newTable(mnemonic, keys, values)
}

// FunctionAlignment is how pointers to functions are aligned.
type FunctionAlignment struct {
	ir.AttrBase
	Bits      int64
	Dependent bool // on the function's own alignment too
}

var alignments ir.Interner[FunctionAlignment]

// Print implements ir.Attr.
func (a *FunctionAlignment) Print(w *ir.Writer) {
	w.Str("#dlti.function_pointer_alignment<").Int(a.Bits).Str(", function_dependent = ").Bool(a.Dependent).Byte('>')
}

func parseAlignment(p *syntax.Parser, _ ir.Type) ir.Attr {
	p.Expect("<")
	bits := p.Int()
	p.Expect(",")
	p.Expect("function_dependent")
	p.Expect("=")
	dependent := p.Accept("true")
	if !dependent {
		p.Expect("false")
	}
	p.Expect(">")
	var k ir.Key
	return alignments.Get(k.Int(bits).Bool(dependent), func() *FunctionAlignment { return &FunctionAlignment{Bits: bits, Dependent: dependent} })
}

func verifyAttr(op *ir.Op, attr ir.NamedAttr) error {
	mnemonic := attr.Name[len("dlti."):]
	switch t, ok := attr.Value.(*table); {
	case mnemonic != "dl_spec" && mnemonic != "map" && mnemonic != "target_system_spec":
		return op.PlainErrorf("attribute '%s' not supported by dialect", attr.Name)
	case !ok || t.mnemonic != mnemonic:
		return op.PlainErrorf("'%s' is expected to be a #%[1]s attribute", attr.Name)
	case mnemonic == "dl_spec" && t.indexEntry() != nil && !ir.Is[*ir.IntAttr](t.indexEntry()):
		return op.PlainErrorf("expected integer attribute in the data layout entry for 'index'")
	}
	return nil
}

func (t *table) indexEntry() ir.Attr {
	if i := slices.Index(t.keys, ir.Attr(ir.TypeOf(ir.Index))); i >= 0 {
		return t.values[i]
	}
	return nil
}

// Entries implements [layout.Spec].
func (t *table) Entries() iter.Seq2[ir.Attr, ir.Attr] {
	return func(yield func(key, value ir.Attr) bool) {
		for i, key := range t.keys {
			if !yield(key, t.values[i]) {
				return
			}
		}
	}
}

var _ layout.Spec = (*table)(nil)
