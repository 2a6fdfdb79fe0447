package ir

import (
	"slices"
	"strings"
)

// A NamedAttr is an entry of a dictionary.
type NamedAttr struct {
	Name  string
	Value Attr
}

// A DictAttr is {a = 1, b}. Its methods treat a nil *DictAttr as empty, but a nil
// one must not be used as an Attr.
type DictAttr struct {
	AttrBase
	Entries List[NamedAttr] // sorted by name
}

var dictAttrs Interner[DictAttr]

// Dict returns the dictionary of entries, which may be in any order. Of two with
// the same name the later one counts, and one with a nil value is left out.
func Dict(entries []NamedAttr) *DictAttr {
	for i, e := range entries {
		if e.Value == nil || i > 0 && entries[i-1].Name >= e.Name {
			entries = normalized(entries)
			break
		}
	}
	var k Key
	for _, e := range entries {
		k.String(e.Name).Attr(e.Value)
	}
	return dictAttrs.Get(&k, func() *DictAttr {
		d := &DictAttr{Entries: ListOf(entries)}
		for i, e := range entries {
			d.Entries.elems[i].Name = strings.Clone(e.Name)
		}
		return d
	})
}

func normalized(entries []NamedAttr) []NamedAttr {
	byName := func(a, b NamedAttr) int { return strings.Compare(a.Name, b.Name) }
	sameName := func(a, b NamedAttr) bool { return a.Name == b.Name }
	sorted := slices.Clone(entries)
	slices.SortFunc(sorted, byName)
	if len(slices.CompactFunc(sorted, sameName)) < len(entries) { // only now is the slow, stable sort needed
		copy(sorted, entries)
		slices.Reverse(sorted)
		slices.SortStableFunc(sorted, byName)
		sorted = slices.CompactFunc(sorted, sameName)
	}
	return slices.DeleteFunc(sorted, func(e NamedAttr) bool { return e.Value == nil })
}

// All returns the entries, in a new slice.
func (d *DictAttr) All() []NamedAttr { return slices.Clone(d.shared()) }

func (d *DictAttr) shared() []NamedAttr {
	if d == nil {
		return nil
	}
	return d.Entries.elems
}

// Len returns the number of entries.
func (d *DictAttr) Len() int { return len(d.shared()) }

func (d *DictAttr) search(name string) (int, bool) {
	return slices.BinarySearchFunc(d.shared(), name, func(e NamedAttr, name string) int {
		return strings.Compare(e.Name, name)
	})
}

// Get returns the value for name, or nil.
func (d *DictAttr) Get(name string) Attr {
	if i, ok := d.search(name); ok {
		return d.Entries.elems[i].Value
	}
	return nil
}

// With returns d with name set to value, or removed if value is nil.
func (d *DictAttr) With(name string, value Attr) *DictAttr {
	i, found := d.search(name)
	if !found && value == nil {
		return d
	}
	entries := append(make([]NamedAttr, 0, 8), d.shared()[:i]...)
	if value != nil {
		entries = append(entries, NamedAttr{name, value})
	}
	if found {
		i++
	}
	return Dict(append(entries, d.shared()[i:]...))
}

// Without returns d without name.
func (d *DictAttr) Without(name string) *DictAttr { return d.With(name, nil) }

// Print implements Attr.
func (d *DictAttr) Print(w *Writer) { w.Dict(d.Entries.elems) }

// Dict writes "{a = 1, b}", in the order given.
func (w *Writer) Dict(entries []NamedAttr) *Writer {
	w.Byte('{')
	for i, e := range entries {
		w.Reserve(64).Comma(i).namedAttr(e)
	}
	return w.Byte('}')
}

// namedAttr writes "name = value", or the name alone for Unit.
func (w *Writer) namedAttr(e NamedAttr) *Writer {
	w.KeywordOrString(e.Name)
	if !Is[*UnitAttr](e.Value) {
		w.Str(" = ").Attr(e.Value)
	}
	return w
}
