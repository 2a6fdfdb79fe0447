package llvm

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Record is an attribute with named fields: all of the dialect's metadata, from alias scopes to
// debug information. The table in schemas.go says which there are.
type Record struct {
	ir.AttrBase
	schema *schema
	values []ir.Attr // one for each field, and nil for one that is absent or has its default
}

type schema struct {
	mnemonic string
	owner    string // the name that parse errors give it
	family   string // the abstract classes that it belongs to
	fields   []field
	aliased  bool
	joint    string // if set, the fields have no names and this is between them
	verify   func(r *Record) error
}

type field struct {
	name, class    string
	optional, list bool
	brackets       string // around a list
}

var records ir.Interner[Record]

func (s *schema) record(values []ir.Attr) *Record {
	key := new(ir.Key).String(s.mnemonic)
	for _, v := range values {
		key.Attr(v)
	}
	return records.Get(key, func() *Record { return &Record{schema: s, values: values} })
}

func (s *schema) index(name string) int {
	return slices.IndexFunc(s.fields, func(f field) bool { return f.name == name })
}

// Mnemonic returns what the record is, such as "alias_scope".
func (r *Record) Mnemonic() string { return r.schema.mnemonic }

// Get returns a field, or nil. Numbers and enumerations are integers, and lists are arrays.
func (r *Record) Get(name string) ir.Attr {
	if i := r.schema.index(name); i >= 0 {
		return r.values[i]
	}
	return nil
}

// Int returns a field that is a number, a boolean or an enumeration, or else 0.
func (r *Record) Int(name string) int64 {
	n, _ := ir.IntValue(r.Get(name))
	return n
}

// List returns the elements of a field that is a list.
func (r *Record) List(name string) []ir.Attr { return Elems(r.Get(name)) }

// Case returns the name of the value of a field that is an enumeration.
func (r *Record) Case(name string) string {
	return fieldEnums()[r.schema.fields[r.schema.index(name)].class].Name(r.Int(name))
}

// Elems returns the elements of an array attribute, and nil for any other.
func Elems(a ir.Attr) []ir.Attr {
	if array, ok := a.(*ir.ArrayAttr); ok {
		return array.Elems
	}
	return nil
}

func isRecord(a ir.Attr, mnemonic string) bool {
	r, ok := a.(*Record)
	return ok && r.schema.mnemonic == mnemonic
}

func recordKind(mnemonic, summary string) *ir.AttrKind {
	return &ir.AttrKind{Summary: summary, Name: "llvm." + mnemonic, Is: func(a ir.Attr) bool { return isRecord(a, mnemonic) }}
}

// Alias returns the name under which the record is printed at the top of a file, if any.
func (r *Record) Alias() string {
	if r.schema.aliased {
		return r.schema.mnemonic
	}
	return ""
}

// Print writes the full form.
func (r *Record) Print(w *ir.Writer) { r.PrintStripped(w.Str("#llvm.").Str(r.schema.mnemonic)) }

// PrintStripped writes the fields.
func (r *Record) PrintStripped(w *ir.Writer) {
	s := r.schema
	if s.mayBeBare() && !slices.ContainsFunc(r.values, func(a ir.Attr) bool { return a != nil }) {
		return
	}
	w.Byte('<')
	written := 0
	for i, v := range r.values {
		if v == nil {
			continue
		}
		if s.joint == "" {
			w.Comma(written).Str(s.fields[i].name).Str(" = ")
		} else if written > 0 {
			w.Str(s.joint)
		}
		s.fields[i].print(w, v)
		written++
	}
	w.Byte('>')
}

// mayBeBare reports whether a record with no fields is written without brackets.
func (s *schema) mayBeBare() bool { return len(s.fields) == 0 || s.mnemonic == "tbaa_root" }

func (f *field) print(w *ir.Writer, v ir.Attr) {
	if !f.list {
		printScalar(w, f.class, v)
		return
	}
	w.Str(f.brackets[:len(f.brackets)/2])
	for i, elem := range Elems(v) {
		printScalar(w.Comma(i), f.class, elem)
	}
	w.Str(f.brackets[len(f.brackets)/2:])
}

func (s *schema) parse(p *syntax.Parser, _ ir.Type) ir.Attr {
	pos, values := p.Pos(), make([]ir.Attr, len(s.fields))
	if len(s.fields) == 0 || s.mayBeBare() && !p.At("<") {
		return s.record(values)
	}
	p.Expect("<")
	p.Nested(func() {
		if s.joint == "" {
			s.parseNamed(p, values)
			return
		}
		for i := range s.fields {
			if i > 0 {
				p.Expect(strings.TrimSpace(s.joint))
			}
			if !s.fields[i].optional || !p.At(">") {
				s.parseField(p, i, values)
			}
		}
	})
	p.Expect(">")
	r := s.record(values)
	if s.verify != nil {
		p.Check(pos, s.verify(r))
	}
	return r
}

func (s *schema) parseNamed(p *syntax.Parser, values []ir.Attr) {
	seen := make([]bool, len(s.fields))
	required := slices.ContainsFunc(s.fields, func(f field) bool { return !f.optional })
	for more := required || !p.At(">"); more; more = p.Accept(",") {
		var name string
		if !p.Try(func() { name = p.Keyword() }) {
			p.Fail(p.Pos(), "expected a parameter name in struct")
		}
		p.Expect("=")
		i := s.index(name)
		if i < 0 || seen[i] {
			p.Fail(p.Pos(), "duplicate or unknown struct parameter name: %s", name)
		}
		seen[i] = true
		s.parseField(p, i, values)
	}
	for i, f := range s.fields {
		if !f.optional && !seen[i] {
			p.Fail(p.Pos(), "struct is missing required parameter: %s", f.name)
		}
	}
}

func (s *schema) parseField(p *syntax.Parser, i int, values []ir.Attr) {
	f := &s.fields[i]
	if !f.list {
		class := f.class
		if strings.HasPrefix(class, "DW_") {
			class = "unsigned"
		}
		parameter(p, s.owner, f.name, class, func() { values[i] = parseScalar(p, f.class, values) })
		if f.optional && isDefault(f.class, values[i]) {
			values[i] = nil
		}
		return
	}
	delimiter := map[string]syntax.Delimiter{"[]": syntax.Squares, "{}": syntax.Braces}[f.brackets]
	var list []ir.Attr
	parameter(p, s.owner, f.name, "::llvm::ArrayRef<"+f.class+">", func() {
		p.List(delimiter, func() { list = append(list, parseScalar(p, f.class, values)) })
	})
	if len(list) > 0 || !f.optional {
		values[i] = ir.Array(list...)
	}
}
