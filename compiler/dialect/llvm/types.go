package llvm

import (
	"fmt"
	"math"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
)

// ownType is one of this dialect's types.
type ownType interface {
	ir.Type
	printBare(w *ir.Writer) // without "!llvm."
}

// KeywordType is a type with no parameters.
type KeywordType struct {
	ir.TypeBase
	Name string
}

// The types with no parameters.
var (
	Void     = ir.Unique(&KeywordType{Name: "void"})
	Token    = ir.Unique(&KeywordType{Name: "token"})
	Label    = ir.Unique(&KeywordType{Name: "label"})
	Metadata = ir.Unique(&KeywordType{Name: "metadata"})
	X86AMX   = ir.Unique(&KeywordType{Name: "x86_amx"})
)

// FloatPairType is the type of PPCFP128.
type FloatPairType struct{ KeywordType }

// PPCFP128 is PowerPC's float made of two doubles. The interpreter has no arithmetic for it.
var PPCFP128 = ir.Unique(&FloatPairType{KeywordType{Name: "ppc_fp128"}})

// VectorElement lets a vector hold it.
func (*FloatPairType) VectorElement() {}

// PointerType is an opaque pointer.
type PointerType struct {
	ir.TypeBase
	Space uint32
}

// Ptr is the pointer into address space 0.
var Ptr = ir.Unique(&PointerType{})

var pointerTypes ir.Interner[PointerType]

// Pointer returns the pointer into an address space.
func Pointer(space uint32) *PointerType {
	if space == 0 {
		return Ptr
	}
	return pointerTypes.Get(new(ir.Key).Int(int64(space)), func() *PointerType { return &PointerType{Space: space} })
}

// VectorElement lets a vector hold pointers.
func (*PointerType) VectorElement() {}

// AddressSpace implements [layout.Pointer].
func (t *PointerType) AddressSpace() int64 { return int64(t.Space) }

// composite is what a type made of others works out once.
type composite struct {
	foreign bool // something in it is not compatible with LLVM
}

func (c *composite) isForeign() bool { return c.foreign }

// ArrayType is a fixed number of elements of one type.
type ArrayType struct {
	ir.TypeBase
	composite
	Elem ir.Type
	Len  uint64
}

var arrayTypes ir.Interner[ArrayType]

// Array returns the type of n elements.
func Array(n uint64, elem ir.Type) (*ArrayType, error) {
	if !isStorable(elem) {
		return nil, fmt.Errorf("invalid array element type: '%v'", elem)
	}
	return arrayTypes.Get(new(ir.Key).Int(int64(n)).Type(elem), func() *ArrayType {
		return &ArrayType{Elem: elem, Len: n, composite: composite{!IsCompatible(elem)}}
	}), nil
}

// NumFields returns the length.
func (t *ArrayType) NumFields() int { return int(min(t.Len, math.MaxInt)) }

// Field returns the element type.
func (t *ArrayType) Field(int) ir.Type { return t.Elem }

// Arrange implements [layout.Aggregate].
func (t *ArrayType) Arrange(l *layout.Layout) layout.Arrangement { return l.Repeated(t.Elem, t.Len, 0) }

// StructKind says how a struct is identified, and whether it has a body.
type StructKind uint8

// The kinds of struct.
const (
	Literal    StructKind = iota // it has no name
	Identified                   // it has a name and a body
	Opaque                       // it has only a name
	Enclosing                    // it stands for the struct of that name that it is written inside
)

// StructType is a sequence of fields. An identified struct is interned with its body, so that files
// in one process may use a name differently; the parser holds each file to one body for a name.
type StructType struct {
	ir.TypeBase
	composite
	Kind   StructKind
	Name   string
	Packed bool
	Fields ir.List[ir.Type]
}

var structTypes ir.Interner[StructType]

// Struct returns a literal struct that is not packed.
func Struct(fields ...ir.Type) (*StructType, error) { return NewStruct(Literal, "", false, fields) }

// NewStruct returns any struct.
func NewStruct(kind StructKind, name string, packed bool, fields []ir.Type) (*StructType, error) {
	for _, field := range fields {
		if !isStorable(field) {
			return nil, fmt.Errorf("invalid LLVM structure element type: '%v'", field)
		}
	}
	return structTypes.Get(new(ir.Key).Int(int64(kind)).String(name).Bool(packed).Types(fields), func() *StructType {
		t := &StructType{Kind: kind, Name: name, Packed: packed, Fields: ir.ListOf(fields)}
		t.foreign = !allCompatible(fields)
		return t
	}), nil
}

// NumFields returns the number of fields.
func (t *StructType) NumFields() int { return t.Fields.Len() }

// Field returns the type of field i.
func (t *StructType) Field(i int) ir.Type { return t.Fields.At(i) }

// Arrange implements [layout.Aggregate].
func (t *StructType) Arrange(l *layout.Layout) layout.Arrangement {
	return l.Struct(t.Fields.Slice(), t.Packed)
}

// FunctionType is the type of a function, which has one result or Void.
type FunctionType struct {
	ir.TypeBase
	Result   ir.Type
	Params   ir.List[ir.Type]
	Variadic bool
}

var functionTypes ir.Interner[FunctionType]

// Function returns a function type.
func Function(result ir.Type, params []ir.Type, variadic bool) (*FunctionType, error) {
	if ir.Is[*FunctionType](result) || result == Metadata || result == Label {
		return nil, fmt.Errorf("invalid function result type: '%v'", result)
	}
	for _, param := range params {
		if ir.Is[*FunctionType](param) || param == Void {
			return nil, fmt.Errorf("invalid function argument type: '%v'", param)
		}
	}
	return functionTypes.Get(new(ir.Key).Type(result).Types(params).Bool(variadic), func() *FunctionType {
		return &FunctionType{Result: result, Params: ir.ListOf(params), Variadic: variadic}
	}), nil
}

// Results returns the result, or nothing if that is Void.
func (t *FunctionType) Results() []ir.Type {
	if t.Result == Void {
		return nil
	}
	return []ir.Type{t.Result}
}

func (t *FunctionType) isForeign() bool {
	return !IsCompatible(t.Result) || !allCompatible(t.Params.Slice())
}

func resultOrVoid(results []ir.Type) ir.Type {
	if len(results) == 0 {
		return Void
	}
	return results[0]
}

// TargetType is a type that only one target understands.
type TargetType struct {
	ir.TypeBase
	Name  string
	Types ir.List[ir.Type]
	Ints  ir.List[int64]
}

var targetTypes ir.Interner[TargetType]

// Target returns a target extension type.
func Target(name string, types []ir.Type, ints []int64) *TargetType {
	return targetTypes.Get(new(ir.Key).String(name).Types(types).Ints(ints), func() *TargetType {
		return &TargetType{Name: name, Types: ir.ListOf(types), Ints: ir.ListOf(ints)}
	})
}

func (t *TargetType) isForeign() bool { return !allCompatible(t.Types.Slice()) }

// hasZero reports whether the type has a zero value, and so may be that of a global.
func (t *TargetType) hasZero() bool { return strings.HasPrefix(t.Name, "spirv.") }

func (t *TargetType) fitsInMemory() bool { return t.hasZero() || t.Name == "aarch64.svcount" }

func isStorable(t ir.Type) bool {
	return t != Void && t != Label && t != Metadata && t != Token && !ir.Is[*FunctionType](t)
}
