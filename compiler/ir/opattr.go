package ir

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/internal/suggest"
)

// Attr returns the declared attribute with that name, or nil if it is absent.
//
// It panics if the operation neither declares the name nor has such an attribute, so that a
// misspelling does not read as absent. So do AttrOrDefault, AttrAs, Int, Ints, Str, TypeAttr and
// Flag. Any operation may be asked for a dialect's attribute, such as "llvm.readnone", and an
// unregistered one for anything. Code for operations of several kinds uses [Op.FindAttr].
func (op *Op) Attr(name string) Attr {
	if i := op.Def.AttrIndex(name); i >= 0 {
		return op.prop(i)
	}
	return op.undeclaredAttr(name)
}

// AttrOrDefault is like Attr, but gives the declared default for an absent attribute.
func (op *Op) AttrOrDefault(name string) Attr {
	if i := op.Def.AttrIndex(name); i >= 0 {
		return op.propOrDefault(i)
	}
	return op.undeclaredAttr(name)
}

func (op *Op) propOrDefault(i int) Attr {
	if a := op.prop(i); a != nil {
		return a
	}
	return op.Def.DefaultAt(i)
}

func (op *Op) undeclaredAttr(name string) Attr {
	a := op.attrs.Get(name)
	if a == nil && !op.Has(Unregistered) && !strings.Contains(name, ".") {
		panic(op.Def.undeclaredMessage(name))
	}
	return a
}

func (d *OpDef) undeclaredMessage(name string) string {
	message := fmt.Sprintf("ir: '%s' declares no attribute %q", d.Name, name)
	declared := make([]string, len(d.Attrs))
	for i, slot := range d.Attrs {
		declared[i] = slot.Name
	}
	if meant, ok := suggest.Within(name, declared, 2); ok {
		return fmt.Sprintf("%s; did you mean %q?", message, meant)
	}
	return message + "; FindAttr looks for one that an operation may not declare"
}

// FindAttr is like Attr for a name that the operation may not declare.
func (op *Op) FindAttr(name string) Attr {
	if i := op.Def.AttrIndex(name); i >= 0 {
		return op.prop(i)
	}
	return op.attrs.Get(name)
}

// FindInt is like Int for a name that the operation may not declare.
func (op *Op) FindInt(name string) int64 {
	n, _ := IntValue(op.findOrDefault(name))
	return n
}

// FindFlag is like Flag for a name that the operation may not declare.
func (op *Op) FindFlag(name string) bool { return isSet(op.findOrDefault(name)) }

// FindStr is like Str for a name that the operation may not declare.
func (op *Op) FindStr(name string) string {
	if s := FindAttrAs[*StringAttr](op, name); s != nil {
		return s.Value
	}
	return ""
}

// FindAttrAs is like AttrAs for a name that the operation may not declare.
func FindAttrAs[T Attr](op *Op, name string) T {
	a, _ := op.findOrDefault(name).(T)
	return a
}

func (op *Op) findOrDefault(name string) Attr {
	if i := op.Def.AttrIndex(name); i >= 0 {
		return op.propOrDefault(i)
	}
	return op.attrs.Get(name)
}

// AttrAs returns the named attribute (or its default) if it is a T, and otherwise nil.
func AttrAs[T Attr](op *Op, name string) T {
	a, _ := op.AttrOrDefault(name).(T)
	return a
}

// Int returns an integer or enumeration attribute's value, or 0 if there is none.
func (op *Op) Int(name string) int64 {
	n, _ := IntValue(op.AttrOrDefault(name))
	return n
}

// Ints returns the elements of an integer array attribute, or nil, in a new slice.
func (op *Op) Ints(name string) []int64 { return slices.Clone(op.ints(name)) }

// ints is Ints without the copy.
func (op *Op) ints(name string) []int64 {
	switch a := op.AttrOrDefault(name).(type) {
	case *DenseArrayAttr:
		return a.words
	case *ArrayAttr:
		ints := make([]int64, len(a.Elems.elems))
		for i, elem := range a.Elems.elems {
			ints[i], _ = IntValue(elem)
		}
		return ints
	}
	return nil
}

// Str returns a string attribute's value, or "" if there is none.
func (op *Op) Str(name string) string {
	if s := AttrAs[*StringAttr](op, name); s != nil {
		return s.Value
	}
	return ""
}

// TypeAttr returns the type that a type attribute holds, or nil.
func (op *Op) TypeAttr(name string) Type {
	if t := AttrAs[*TypeAttr](op, name); t != nil {
		return t.Value
	}
	return nil
}

// Flag reports whether a unit attribute is present or a boolean one is true.
func (op *Op) Flag(name string) bool { return isSet(op.AttrOrDefault(name)) }

func isSet(a Attr) bool {
	if n, ok := a.(*IntAttr); ok {
		return !n.Value.IsZero()
	}
	return a != nil
}

// SetAttr sets an attribute. A nil value removes it.
func (op *Op) SetAttr(name string, value Attr) {
	switch i := op.Def.AttrIndex(name); {
	case i >= 0:
		op.setProp(i, value)
	case value != nil:
		op.attrs = op.attrs.With(name, value)
	case op.attrs != nil:
		op.SetDiscardable(op.attrs.Without(name))
	}
}

// Discardable returns the attributes that the definition does not declare; nil if there are none.
func (op *Op) Discardable() *DictAttr { return op.attrs }

// SetDiscardable replaces the attributes that the definition does not declare.
func (op *Op) SetDiscardable(attrs *DictAttr) {
	op.attrs = attrs
	if attrs.Len() == 0 {
		op.attrs = nil
	}
}

// Attrs returns every attribute, declared or not, sorted by name, in a new slice.
func (op *Op) Attrs() []NamedAttr { return op.AppendAttrs(nil) }

// AppendAttrs appends what Attrs returns.
func (op *Op) AppendAttrs(to []NamedAttr) []NamedAttr {
	start := len(to)
	to = op.AppendProps(to)
	if op.attrs != nil {
		to = append(to, op.attrs.Entries.elems...)
		slices.SortStableFunc(to[start:], func(a, b NamedAttr) int { return strings.Compare(a.Name, b.Name) })
	}
	return to
}

// AppendProps appends the declared attributes that are present, sorted by name.
func (op *Op) AppendProps(to []NamedAttr) []NamedAttr {
	for _, i := range op.Def.attrOrder {
		if op.prop(i) != nil {
			to = append(to, NamedAttr{op.Def.Attrs[i].Name, op.prop(i)})
		}
	}
	return to
}

// OpaqueProps returns the properties of an unregistered operation, or nil.
func (op *Op) OpaqueProps() Attr {
	if op.more == nil {
		return nil
	}
	return op.more.opaque
}

// SetOpaqueProps sets the properties of an unregistered operation.
func (op *Op) SetOpaqueProps(props Attr) {
	if op.more == nil {
		op.more = new(opMore)
	}
	op.more.opaque = props
}

// Named pairs a name with an attribute.
func Named(name string, value Attr) NamedAttr { return NamedAttr{Name: name, Value: value} }
