package ir

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/num"
)

// Bits adds a bit pattern, without its width.
func (k *Key) Bits(v num.Int) *Key {
	if v.Width() <= 64 {
		return k.uint(v.Uint64())
	}
	return k.String(string(v.AppendBytes(nil)))
}

// typed holds the type of a builtin TypedAttr.
type typed struct{ typ Type }

// Type implements TypedAttr.
func (a *typed) Type() Type { return a.typ }

// ColonType writes " : t", or nothing if t is None.
func (w *Writer) ColonType(t Type) *Writer {
	if t == Type(None) {
		return w
	}
	return w.Str(" : ").Type(t)
}

// An IntAttr is a constant of an integer or index type. Those of type i1 are
// written true and false.
type IntAttr struct {
	AttrBase
	typed
	Value num.Int
}

var intAttrs Interner[IntAttr]

// NewInt returns v as a constant of the integer or index type t, whose width it must have.
func NewInt(t Type, v num.Int) *IntAttr {
	if !IsIntOrIndex(t) || BitWidth(t) != v.Width() {
		panic(fmt.Sprintf("an integer of %d bits cannot have type %s", v.Width(), t))
	}
	var k Key
	return intAttrs.Get(k.Type(t).Bits(v), func() *IntAttr { return &IntAttr{typed: typed{t}, Value: v} })
}

// IntOf returns v, truncated or sign-extended, as a constant of the integer or index type t.
func IntOf(t Type, v int64) *IntAttr { return NewInt(t, num.NewInt(BitWidth(t), v)) }

// Bool returns true or false.
func Bool(b bool) *IntAttr { return NewInt(I1, num.Bool(b)) }

// Int64 returns the value, sign-extended unless its type is unsigned: true is -1.
func (a *IntAttr) Int64() int64 {
	if IsUnsignedInt(a.typ) {
		return int64(a.Value.Uint64())
	}
	return a.Value.Int64()
}

// Bool reports whether the value is not zero.
func (a *IntAttr) Bool() bool { return !a.Value.IsZero() }

func (a *IntAttr) hasDefaultType() bool { return a.typ == Type(I64) }

// PrintUntyped implements Untyped.
func (a *IntAttr) PrintUntyped(w *Writer) {
	if a.typ == Type(I1) {
		w.Bool(a.Bool())
	} else {
		w.Buf = a.Value.AppendText(w.Buf, !IsUnsignedInt(a.typ))
	}
}

// Print implements Attr.
func (a *IntAttr) Print(w *Writer) {
	a.PrintUntyped(w)
	if a.typ != Type(I1) {
		w.ColonType(a.typ)
	}
}

// Bool writes true or false.
func (w *Writer) Bool(b bool) *Writer {
	if b {
		return w.Str("true")
	}
	return w.Str("false")
}

// A FloatAttr is a constant of a float type.
type FloatAttr struct {
	AttrBase
	typed
	Value num.Float
}

var floatAttrs Interner[FloatAttr]

// NewFloat returns v as a constant of its format's type.
func NewFloat(v num.Float) *FloatAttr {
	t := Float(v.Format())
	var k Key
	return floatAttrs.Get(k.Type(t).Bits(v.Bits()), func() *FloatAttr { return &FloatAttr{typed: typed{t}, Value: v} })
}

// FloatOf returns the constant of the float type t that is nearest to v.
func FloatOf(t Type, v float64) *FloatAttr {
	return NewFloat(num.FromFloat64(t.(*FloatType).Format, v))
}

// hasDefaultType is false for the hexadecimal form, which would read back as an integer.
func (a *FloatAttr) hasDefaultType() bool {
	return a.typ == Type(F64) && !bytes.HasPrefix(a.Value.AppendText(nil), []byte("0x"))
}

// PrintUntyped implements Untyped.
func (a *FloatAttr) PrintUntyped(w *Writer) { w.Buf = a.Value.AppendLiteral(w.Buf) }

// Print implements Attr.
func (a *FloatAttr) Print(w *Writer) {
	a.PrintUntyped(w)
	w.ColonType(a.typ)
}

// Scalar returns the IntAttr or FloatAttr of type t that has the given bits.
func Scalar(t Type, bits num.Int) TypedAttr {
	if f, ok := t.(*FloatType); ok {
		return NewFloat(num.FromBits(f.Format, bits))
	}
	return NewInt(t, bits)
}

// A StringAttr is a string of bytes. Its type is None unless it was given one.
type StringAttr struct {
	AttrBase
	typed
	Value string
}

var stringAttrs Interner[StringAttr]

// Str returns "s".
func Str(s string) *StringAttr { return TypedStr(s, None) }

// TypedStr returns "s" : t.
func TypedStr(s string, t Type) *StringAttr {
	var k Key
	return stringAttrs.Get(k.String(s).Type(t), func() *StringAttr { return &StringAttr{typed: typed{t}, Value: strings.Clone(s)} })
}

// PrintUntyped implements Untyped.
func (a *StringAttr) PrintUntyped(w *Writer) { w.Quoted(a.Value) }

// Print implements Attr.
func (a *StringAttr) Print(w *Writer) { w.Quoted(a.Value).ColonType(a.typ) }

// A TypeAttr is a type used as an attribute.
type TypeAttr struct {
	AttrBase
	Value Type
}

var typeAttrs Interner[TypeAttr]

// TypeOf returns t as an attribute.
func TypeOf(t Type) *TypeAttr {
	var k Key
	return typeAttrs.Get(k.Type(t), func() *TypeAttr { return &TypeAttr{Value: t} })
}

// Print implements Attr.
func (a *TypeAttr) Print(w *Writer) { w.Type(a.Value) }

// UnitAttr is the type of Unit.
type UnitAttr struct{ AttrBase }

// Unit is the attribute whose presence is its only meaning.
var Unit = Unique(&UnitAttr{})

// Print implements Attr.
func (*UnitAttr) Print(w *Writer) { w.Str("unit") }

// An ArrayAttr is [a, b, c].
type ArrayAttr struct {
	AttrBase
	Elems List[Attr]
}

var arrayAttrs Interner[ArrayAttr]

// Array returns [elems].
func Array(elems ...Attr) *ArrayAttr {
	var k Key
	return arrayAttrs.Get(k.Attrs(elems), func() *ArrayAttr { return &ArrayAttr{Elems: ListOf(elems)} })
}

// Print implements Attr.
func (a *ArrayAttr) Print(w *Writer) {
	w.Byte('[')
	for i, elem := range a.Elems.elems {
		w.Reserve(64).Comma(i).attrMayElideType(elem)
	}
	w.Byte(']')
}

// A SymbolRefAttr is @root::@nested.
type SymbolRefAttr struct {
	AttrBase
	Root   string
	Nested List[string]
}

var symbolRefs Interner[SymbolRefAttr]

// SymbolRef returns @root::@nested.
func SymbolRef(root string, nested ...string) *SymbolRefAttr {
	var k Key
	k.String(root)
	for _, name := range nested {
		k.String(name)
	}
	return symbolRefs.Get(&k, func() *SymbolRefAttr {
		return &SymbolRefAttr{Root: strings.Clone(root), Nested: List[string]{frozenStrings(nested)}}
	})
}

// Leaf returns the last name in the path.
func (a *SymbolRefAttr) Leaf() string {
	if len(a.Nested.elems) == 0 {
		return a.Root
	}
	return a.Nested.elems[len(a.Nested.elems)-1]
}

// Print implements Attr.
func (a *SymbolRefAttr) Print(w *Writer) {
	w.SymbolName(a.Root)
	for _, name := range a.Nested.elems {
		w.Str("::").SymbolName(name)
	}
}

// A DistinctAttr gives an attribute an identity of its own: distinct[0]<value>.
type DistinctAttr struct {
	AttrBase
	Value Attr
}

// Distinct returns a new attribute that refers to value and equals no other.
func Distinct(value Attr) *DistinctAttr {
	a := &DistinctAttr{Value: value}
	a.init(a, value.header().nest)
	return a
}

func (*DistinctAttr) numberedInFileOrder() {}

// Alias implements Aliased.
func (a *DistinctAttr) Alias() string {
	if Is[*UnitAttr](a.Value) {
		return ""
	}
	return "distinct"
}

// Print implements Attr.
func (a *DistinctAttr) Print(w *Writer) {
	w.Str("distinct[").Int(int64(w.distinct.number(w, a))).Str("]<")
	if !Is[*UnitAttr](a.Value) {
		w.Attr(a.Value)
	}
	w.Byte('>')
}

// An OpaqueAttr is an attribute of an unregistered dialect, kept as text.
type OpaqueAttr struct {
	AttrBase
	typed
	Dialect, Body string
}

var opaqueAttrs Interner[OpaqueAttr]

// NewOpaqueAttr returns #dialect<body> : t, where t may be None.
func NewOpaqueAttr(dialect, body string, t Type) (*OpaqueAttr, error) {
	if err := verifyNamespace(dialect); err != nil {
		return nil, err
	}
	var k Key
	return opaqueAttrs.Get(k.String(dialect).String(body).Type(t), func() *OpaqueAttr {
		return &OpaqueAttr{typed: typed{t}, Dialect: strings.Clone(dialect), Body: strings.Clone(body)}
	}), nil
}

// PrintUntyped implements Untyped.
func (a *OpaqueAttr) PrintUntyped(w *Writer) { w.dialectSymbol('#', a.Dialect, a.Body) }

// Print implements Attr.
func (a *OpaqueAttr) Print(w *Writer) {
	a.PrintUntyped(w)
	w.ColonType(a.typ)
}
