// Package record declares a dialect's types and attributes, as [ir.OpDef] declares its operations.
// A [Def] lists the fields, and gives a constructor, a parser and a printer. Start at the example.
package record

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Def declares a type or an attribute. It is written as its name and <field = value, ...>.
type Def struct {
	Name   string // such as "toy.matrix"
	Fields []Field
	Verify func(v Values) error // refuses values that do not go together

	// Separator, if set, makes the fields positional: they have no names, and this is between them.
	Separator string
	// BareIfEmpty leaves out the brackets when no field has a value, as when there are no fields.
	BareIfEmpty bool
	// Aliased prints each value once, at the top of the file, under the name without its dialect.
	Aliased bool
	// Class, if set, is its name in the error that MLIR adds when a field does not parse.
	Class string

	// Parse and Print are for an irregular syntax, and cover all that follows the name. Parse
	// returns a value or nil for each field.
	Parse func(p *syntax.Parser) []ir.Attr
	Print func(w *ir.Writer, v Values)

	// Storage, if set, gives the integer type in which values of a scalar type are kept; see [ir.Stored].
	Storage func(v Values) ir.Type

	attrs ir.Interner[Attr]
	types ir.Interner[Type]
}

// Field is one named value of a type or an attribute.
type Field struct {
	Name     string
	Kind     *Kind
	Optional bool
	Default  func() ir.Attr // of an optional field; a value that equals it is not printed
}

// Required declares a field that must be present.
func Required(name string, kind *Kind) Field { return Field{Name: name, Kind: kind} }

// Optional declares a field that may be absent.
func Optional(name string, kind *Kind) Field { return Field{Name: name, Kind: kind, Optional: true} }

// Defaulted declares a field that has a value when it is left out.
func Defaulted(name string, kind *Kind, value func() ir.Attr) Field {
	return Field{Name: name, Kind: kind, Optional: true, Default: value}
}

// Attr is an attribute that a [Def] declares.
type Attr struct {
	ir.AttrBase
	Values
}

// Print implements [ir.Attr].
func (a *Attr) Print(w *ir.Writer) { a.PrintStripped(w.Byte('#').Str(a.def.Name)) }

// Type is a type that a [Def] declares.
type Type struct {
	ir.TypeBase
	Values
}

// Print implements [ir.Type].
func (t *Type) Print(w *ir.Writer) { t.PrintStripped(w.Byte('!').Str(t.def.Name)) }

// Storage implements [ir.Stored].
func (t *Type) Storage() ir.Type {
	if t.def.Storage == nil {
		return nil
	}
	return t.def.Storage(t.Values)
}

// NewAttr returns the attribute with these values, in the order of the fields. An optional field
// may be nil, or be left off the end.
func (d *Def) NewAttr(values ...ir.Attr) (*Attr, error) {
	v, err := d.check(values)
	if err != nil {
		return nil, err
	}
	return d.attrs.Get(v.key(), func() *Attr { return &Attr{Values: v} }), nil
}

// NewType is [Def.NewAttr] for a type.
func (d *Def) NewType(values ...ir.Attr) (*Type, error) {
	v, err := d.check(values)
	if err != nil {
		return nil, err
	}
	return d.types.Get(v.key(), func() *Type { return &Type{Values: v} }), nil
}

// check returns a verified copy of values, with nil in place of each default.
func (d *Def) check(values []ir.Attr) (Values, error) {
	if len(values) > len(d.Fields) {
		return Values{}, fmt.Errorf("%s has %d fields, but got %d values", d.Name, len(d.Fields), len(values))
	}
	v := Values{def: d, values: make([]ir.Attr, len(d.Fields))}
	copy(v.values, values)
	for i, f := range d.Fields {
		switch value := v.values[i]; {
		case value == nil && !f.Optional:
			return Values{}, fmt.Errorf("%s needs a value for '%s'", d.Name, f.Name)
		case value == nil:
		case f.Kind.Holds != nil && !f.Kind.Holds(value):
			return Values{}, fmt.Errorf("'%s' of %s cannot be %v", f.Name, d.Name, value)
		case f.Default != nil && value == f.Default():
			v.values[i] = nil
		}
	}
	if d.Verify != nil {
		return v, d.Verify(v)
	}
	return v, nil
}

// Declares reports whether a type or an attribute, which may be nil, is one of d's.
func (d *Def) Declares(e ir.Entity) bool {
	switch e := e.(type) {
	case *Attr:
		return e != nil && e.def == d
	case *Type:
		return e != nil && e.def == d
	}
	return false
}

// AttrKind returns the kind of d's attributes, for an operation to declare one with.
// Summary completes "failed to satisfy constraint:".
func (d *Def) AttrKind(summary string) *ir.AttrKind {
	return &ir.AttrKind{Summary: summary, Name: d.Name, Is: func(a ir.Attr) bool { return d.Declares(a) }}
}

// Constraint returns the constraint that d's types meet, for an operand or a result.
// Summary completes "operand #0 must be".
func (d *Def) Constraint(summary string) *ir.Constraint {
	return ir.OfClass(summary, &ir.TypeClass{Name: d.Name, Is: func(t ir.Type) bool { return d.Declares(t) }})
}

// mnemonic returns the name without its dialect.
func (d *Def) mnemonic() string {
	_, mnemonic, _ := strings.Cut(d.Name, ".")
	return mnemonic
}

func (d *Def) index(field string) int {
	return slices.IndexFunc(d.Fields, func(f Field) bool { return f.Name == field })
}
