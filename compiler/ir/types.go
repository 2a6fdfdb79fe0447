package ir

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/mlirtest/mlirtest/compiler/num"
)

// The most common types.
var (
	I1    = Int(1)
	I8    = Int(8)
	I16   = Int(16)
	I32   = Int(32)
	I64   = Int(64)
	F16   = Float(num.F16)
	BF16  = Float(num.BF16)
	F32   = Float(num.F32)
	F64   = Float(num.F64)
	Index = Unique(&IndexType{})
	None  = Unique(&NoneType{})
)

// Unique makes e, which is new, a type or attribute equal only to itself. It is
// the constructor of one that has no parameters: var Void = ir.Unique(&VoidType{}).
func Unique[E Entity](e E) E {
	e.header().init(e, nesting{})
	return e
}

// Signedness says how an integer type's bits are read.
type Signedness uint8

// The kinds of integer type: i32, si32 and ui32.
const (
	Signless Signedness = iota
	Signed
	Unsigned
)

// MaxIntWidth is the width of the widest integer type.
const MaxIntWidth = 1<<24 - 1

// An IntegerType is iN, siN or uiN.
type IntegerType struct {
	TypeBase
	Width int
	Sign  Signedness
}

var (
	integerTypes Interner[IntegerType]
	narrowInts   [65]atomic.Pointer[IntegerType] // spares the commonest types a hash
)

// Integer returns the integer type of a width, which is at most MaxIntWidth.
func Integer(width int, sign Signedness) *IntegerType {
	var k Key
	return integerTypes.Get(k.Int(int64(width)).Int(int64(sign)), func() *IntegerType {
		return &IntegerType{Width: width, Sign: sign}
	})
}

// Int returns the signless type iN.
func Int(width int) *IntegerType {
	if width >= len(narrowInts) {
		return Integer(width, Signless)
	}
	t := narrowInts[width].Load()
	if t == nil {
		t = Integer(width, Signless)
		narrowInts[width].Store(t)
	}
	return t
}

// SInt returns siN.
func SInt(width int) *IntegerType { return Integer(width, Signed) }

// UInt returns uiN.
func UInt(width int) *IntegerType { return Integer(width, Unsigned) }

// Print implements Type.
func (t *IntegerType) Print(w *Writer) {
	w.Str([...]string{Signless: "i", Signed: "si", Unsigned: "ui"}[t.Sign]).Int(int64(t.Width))
}

// A FloatType is f32, bf16 or any other float format.
type FloatType struct {
	TypeBase
	Format num.Format
}

var floatTypes = func() (types [num.F4E2M1FN + 1]*FloatType) {
	for f := num.F16; f <= num.F4E2M1FN; f++ {
		types[f] = Unique(&FloatType{Format: f})
	}
	return types
}()

// Float returns the type of a float format.
func Float(format num.Format) *FloatType { return floatTypes[format] }

// Print implements Type.
func (t *FloatType) Print(w *Writer) { w.Str(t.Format.String()) }

// IndexType is the type of Index.
type IndexType struct{ TypeBase }

// IndexWidth is the width in which index constants are stored.
const IndexWidth = 64

// Print implements Type.
func (*IndexType) Print(w *Writer) { w.Str("index") }

// NoneType is the type of None.
type NoneType struct{ TypeBase }

// Print implements Type.
func (*NoneType) Print(w *Writer) { w.Str("none") }

// A FunctionType is (inputs) -> results.
type FunctionType struct {
	TypeBase
	Inputs, Results List[Type]
}

var functionTypes Interner[FunctionType]

// Func returns (inputs) -> results.
func Func(inputs, results []Type) *FunctionType {
	var k Key
	return functionTypes.Get(k.Types(inputs).Types(results), func() *FunctionType {
		return &FunctionType{Inputs: ListOf(inputs), Results: ListOf(results)}
	})
}

// frozen copies a list for an interned value. An append to the copy reallocates.
func frozen[E any](list []E) []E { return slices.Clip(slices.Clone(list)) }

// frozenStrings copies the bytes too, which may be part of a whole source file.
func frozenStrings(list []string) []string {
	list = frozen(list)
	for i, s := range list {
		list[i] = strings.Clone(s)
	}
	return list
}

// Print implements Type.
func (t *FunctionType) Print(w *Writer) { w.Signature(t.Inputs.elems, t.Results.elems) }

// Signature writes "(inputs) -> results".
func (w *Writer) Signature(inputs, results []Type) *Writer {
	return w.Byte('(').Types(inputs).Str(") -> ").ResultTypes(results)
}

// ResultTypes writes what follows an arrow: one type bare, and others in parentheses.
func (w *Writer) ResultTypes(results []Type) *Writer {
	if len(results) == 1 && !Is[*FunctionType](results[0]) {
		return w.Type(results[0])
	}
	return w.Byte('(').Types(results).Byte(')')
}

// A ComplexType is complex<elem>.
type ComplexType struct {
	TypeBase
	Elem Type
}

var complexTypes Interner[ComplexType]

// Complex returns complex<elem>.
func Complex(elem Type) (*ComplexType, error) {
	if !IsIntOrFloat(elem) {
		return nil, errors.New("invalid element type for complex")
	}
	var k Key
	return complexTypes.Get(k.Type(elem), func() *ComplexType { return &ComplexType{Elem: elem} }), nil
}

// Print implements Type.
func (t *ComplexType) Print(w *Writer) { w.Str("complex<").Type(t.Elem).Byte('>') }

// A TupleType is tuple<elems>.
type TupleType struct {
	TypeBase
	Elems List[Type]
}

var tupleTypes Interner[TupleType]

// Tuple returns tuple<elems>.
func Tuple(elems ...Type) *TupleType {
	var k Key
	return tupleTypes.Get(k.Types(elems), func() *TupleType { return &TupleType{Elems: ListOf(elems)} })
}

// Print implements Type.
func (t *TupleType) Print(w *Writer) { w.Str("tuple<").Types(t.Elems.elems).Byte('>') }

// Alias implements Aliased: long tuples have one.
func (t *TupleType) Alias() string {
	if len(t.Elems.elems) > 16 {
		return "tuple"
	}
	return ""
}

// An OpaqueType is a type of an unregistered dialect, kept as text.
type OpaqueType struct {
	TypeBase
	Dialect, Body string
}

var opaqueTypes Interner[OpaqueType]

// NewOpaqueType returns !dialect<body>.
func NewOpaqueType(dialect, body string) (*OpaqueType, error) {
	if err := verifyNamespace(dialect); err != nil {
		return nil, err
	}
	var k Key
	return opaqueTypes.Get(k.String(dialect).String(body), func() *OpaqueType {
		return &OpaqueType{Dialect: strings.Clone(dialect), Body: strings.Clone(body)}
	}), nil
}

func verifyNamespace(dialect string) error {
	if !IsKeyword(dialect) {
		return fmt.Errorf(`invalid dialect namespace '"%s"'`, dialect)
	}
	return nil
}

// Print implements Type.
func (t *OpaqueType) Print(w *Writer) { w.dialectSymbol('!', t.Dialect, t.Body) }

// Is reports whether a type or attribute is a T, as in ir.Is[*ir.VectorType](t).
func Is[T any](e Entity) bool {
	_, ok := e.(T)
	return ok
}

func hasSign(t Type, sign Signedness) bool {
	i, ok := t.(*IntegerType)
	return ok && i.Sign == sign
}

// IsInt reports whether t is an integer type of any signedness.
func IsInt(t Type) bool { return Is[*IntegerType](t) }

// IsSignlessInt reports whether t is iN.
func IsSignlessInt(t Type) bool { return hasSign(t, Signless) }

// IsSignedInt reports whether t is siN.
func IsSignedInt(t Type) bool { return hasSign(t, Signed) }

// IsUnsignedInt reports whether t is uiN.
func IsUnsignedInt(t Type) bool { return hasSign(t, Unsigned) }

// IsIndex reports whether t is index.
func IsIndex(t Type) bool { return Is[*IndexType](t) }

// IsIntOrIndex reports whether t is index or an integer type of any signedness.
func IsIntOrIndex(t Type) bool { return IsInt(t) || IsIndex(t) }

// IsSignlessIntOrIndex reports whether t is index or iN.
func IsSignlessIntOrIndex(t Type) bool { return IsSignlessInt(t) || IsIndex(t) }

// IsFloat reports whether t is a float type.
func IsFloat(t Type) bool { return Is[*FloatType](t) }

// IsIntOrFloat reports whether t is an integer or float type.
func IsIntOrFloat(t Type) bool { return IsInt(t) || IsFloat(t) }

// IsIntOrIndexOrFloat reports whether t is an integer, index or float type.
func IsIntOrIndexOrFloat(t Type) bool { return IsIntOrFloat(t) || IsIndex(t) }

// BitWidth returns the width of an integer or float type, IndexWidth for index,
// and 0 for any other type.
func BitWidth(t Type) int {
	switch t := t.(type) {
	case *IntegerType:
		return t.Width
	case *FloatType:
		return t.Format.Width()
	case *IndexType:
		return IndexWidth
	}
	return 0
}
