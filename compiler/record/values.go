package record

import (
	"fmt"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Values are the fields of one type or attribute. Asking for a field that its [Def] does not
// declare is a panic.
type Values struct {
	def    *Def
	values []ir.Attr // one for each field, and nil for one that is absent or has its default
}

// Def returns the declaration.
func (v Values) Def() *Def { return v.def }

// Alias implements [ir.Aliased].
func (v Values) Alias() string {
	if v.def.Aliased {
		return v.def.mnemonic()
	}
	return ""
}

// Has reports whether the field is declared, and has a value other than its default.
func (v Values) Has(field string) bool {
	i := v.def.index(field)
	return i >= 0 && v.values[i] != nil
}

// Get returns a field's value, its default, or else nil.
func (v Values) Get(field string) ir.Attr {
	i := v.mustIndex(field)
	if fallback := v.def.Fields[i].Default; v.values[i] == nil && fallback != nil {
		return fallback()
	}
	return v.values[i]
}

// Int returns a number, a boolean or the value of an enumeration, and 0 if the field is absent.
func (v Values) Int(field string) int64 {
	n, _ := ir.IntValue(v.Get(field))
	return n
}

// Str returns a string, and "" if the field is absent.
func (v Values) Str(field string) string {
	if s, ok := v.Get(field).(*ir.StringAttr); ok {
		return s.Value
	}
	return ""
}

// TypeAt returns a field that is a type, or nil.
func (v Values) TypeAt(field string) ir.Type {
	if t, ok := v.Get(field).(*ir.TypeAttr); ok {
		return t.Value
	}
	return nil
}

// List returns the elements of a list.
func (v Values) List(field string) []ir.Attr { return elements(v.Get(field)) }

// Case returns the name of the value of an enumeration.
func (v Values) Case(field string) string {
	return v.def.Fields[v.mustIndex(field)].Kind.Enum.Name(v.Int(field))
}

// All returns a copy of the values in the order of the fields, as [Def.NewAttr] takes them.
func (v Values) All() []ir.Attr { return slices.Clone(v.values) }

func (v Values) mustIndex(field string) int {
	i := v.def.index(field)
	if i < 0 {
		panic(fmt.Sprintf("record: %s has no field '%s'", v.def.Name, field))
	}
	return i
}

func (v Values) key() *ir.Key {
	key := new(ir.Key)
	for _, value := range v.values {
		key.Attr(value)
	}
	return key
}

func elements(list ir.Attr) []ir.Attr {
	if array, ok := list.(*ir.ArrayAttr); ok {
		return array.Elems.Slice()
	}
	return nil
}
