package ir

import (
	"math/bits"
	"strings"
)

// Enum declares an enumeration, or a set of flags. Without a Mnemonic its attributes are plain
// integers, which formats write as keywords; with one they are [EnumAttr]s.
type Enum struct {
	Summary string // completes "failed to satisfy constraint:"
	Cases   []EnumCase

	// Separator makes it a set of flags, and is printed between them. A case with several bits
	// stands for all of them.
	Separator string

	Mnemonic string // such as "arith.fastmath"; list the Enum in its dialect's Enums
	Bare     bool   // written #dialect<mnemonic value> rather than #dialect.mnemonic<value>
	Width    int    // of a plain integer; 0 means 64

	// The names that MLIR's parse errors give the C++ enumeration and the attribute's definition.
	Class, AttrClass string
}

// EnumCase is one name of an enumeration.
type EnumCase struct {
	Name  string
	Value int64
}

// Numbered returns cases with the values 0, 1, 2 and so on.
func Numbered(names ...string) []EnumCase {
	cases := make([]EnumCase, len(names))
	for i, name := range names {
		cases[i] = EnumCase{name, int64(i)}
	}
	return cases
}

// Kind returns the kind of the enumeration's attributes.
func (e *Enum) Kind() *AttrKind { return &AttrKind{Enum: e, Name: e.Mnemonic} }

// Zero returns the attribute with value 0, the usual default.
func (e *Enum) Zero() Attr { return e.Attr(0) }

var enumAttrs Interner[EnumAttr]

// Attr returns the attribute for a value.
func (e *Enum) Attr(value int64) Attr {
	if e.Mnemonic == "" {
		return IntOf(e.intType(), value)
	}
	return enumAttrs.Get(new(Key).String(e.Mnemonic).Int(value), func() *EnumAttr { return &EnumAttr{Enum: e, Value: value} })
}

func (e *Enum) intType() Type {
	if e.Width == 0 {
		return I64
	}
	return Int(e.Width)
}

func (e *Enum) holds(a Attr) bool {
	if e.Mnemonic != "" {
		value, ok := a.(*EnumAttr)
		return ok && value.Enum == e
	}
	n, ok := a.(*IntAttr)
	if !ok || n.Type() != e.intType() {
		return false
	}
	_, ok = e.spell(n.Int64())
	return ok
}

// Value returns the value of the case with that name.
func (e *Enum) Value(name string) (int64, bool) {
	for _, c := range e.Cases {
		if c.Name == name {
			return c.Value, true
		}
	}
	return 0, false
}

// Parse is the inverse of Name.
func (e *Enum) Parse(text string) (value int64, ok bool) {
	if e.Separator == "" {
		return e.Value(text)
	}
	for name := range strings.SplitSeq(text, strings.TrimSpace(e.Separator)) {
		flag, ok := e.Value(strings.TrimSpace(name))
		if !ok {
			return 0, false
		}
		value |= flag
	}
	return value, true
}

// Names returns the names of the cases, in order.
func (e *Enum) Names() []string {
	names := make([]string, len(e.Cases))
	for i, c := range e.Cases {
		names[i] = c.Name
	}
	return names
}

// Name returns a value's name, or the names of its flags.
func (e *Enum) Name(value int64) string {
	name, _ := e.spell(value)
	return name
}

func (e *Enum) spell(value int64) (string, bool) {
	for _, c := range e.Cases {
		if c.Value == value {
			return c.Name, true
		}
	}
	if e.Separator == "" {
		return "", false
	}
	var names []string
	for _, groups := range []bool{true, false} {
		for _, c := range e.Cases {
			if c.Value != 0 && value&c.Value == c.Value && bits.OnesCount64(uint64(c.Value)) > 1 == groups {
				names, value = append(names, c.Name), value&^c.Value
			}
		}
	}
	return strings.Join(names, e.Separator), value == 0
}

// EnumAttr is a value of an [Enum] that has a mnemonic.
type EnumAttr struct {
	AttrBase
	Enum  *Enum
	Value int64
}

// Print writes the full form.
func (a *EnumAttr) Print(w *Writer) {
	w.Byte('#')
	if !a.Enum.Bare {
		a.PrintStripped(w.Str(a.Enum.Mnemonic))
		return
	}
	dialect, mnemonic, _ := strings.Cut(a.Enum.Mnemonic, ".")
	a.PrintStripped(w.Str(dialect).Byte('<').Str(mnemonic).Byte(' '))
	w.Byte('>')
}

// PrintStripped writes the value alone.
func (a *EnumAttr) PrintStripped(w *Writer) {
	name := a.Enum.Name(a.Value)
	if a.Enum.Bare {
		w.Str(name)
	} else {
		w.Byte('<').Str(name).Byte('>')
	}
}
