package spirv

import (
	"cmp"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// StructType is !spirv.struct.
//
// One with a name may point to itself. Types are immutable and shared by all the files that a
// process reads, so such a struct is kept as it is written, with a [StructRef] inside, and Member
// unrolls it by one level.
type StructType struct {
	ownType
	Name        string
	HasOffsets  bool
	Decorations ir.List[Decoration]

	members []Member
	named   bool // it, or a struct inside it, has a name
}

// Member is one member of a struct.
type Member struct {
	Type        ir.Type
	Offset      int64 // in bytes, if the struct has offsets
	Decorations ir.List[Decoration]
}

// Decoration is a case of the enumeration of that name, with its value if it has one.
type Decoration struct {
	Kind  int64
	Value ir.Attr
}

// Block returns the decorations of a struct that is a shader's interface.
func Block() []Decoration {
	kind, _ := Enum("Decoration").Value("Block")
	return []Decoration{{Kind: kind}}
}

var structTypes ir.Interner[StructType]

// Struct returns the struct of these types, with no name, offsets or decorations.
func Struct(types ...ir.Type) *StructType {
	members := make([]Member, len(types))
	for i, t := range types {
		members[i].Type = t
	}
	return NewStruct("", members, false, nil)
}

// NewStruct returns any struct type. The name may be empty.
func NewStruct(name string, members []Member, hasOffsets bool, decorations []Decoration) *StructType {
	t := &StructType{Name: name, HasOffsets: hasOffsets && len(members) > 0, members: slices.Clone(members), named: name != ""}
	key := new(ir.Key).String(name).Bool(t.HasOffsets)
	t.Decorations = sortDecorations(key, decorations)
	for i := range t.members {
		m := &t.members[i]
		if name != "" {
			m.Type = replacing(name, structRef(name)).replace(m.Type)
		}
		t.named = t.named || hasNamedStruct(m.Type)
		m.Decorations = sortDecorations(key.Type(m.Type).Int(m.Offset), m.Decorations.Slice())
	}
	return structTypes.Get(key, func() *StructType { return t })
}

// sortDecorations returns a sorted copy, which it adds to the key.
func sortDecorations(key *ir.Key, list []Decoration) ir.List[Decoration] {
	list = slices.Clone(list)
	slices.SortStableFunc(list, func(a, b Decoration) int { return cmp.Compare(a.Kind, b.Kind) })
	key.Int(int64(len(list)))
	for _, d := range list {
		key.Int(d.Kind).Attr(d.Value)
	}
	return ir.ListOf(list)
}

// Member returns member i.
func (t *StructType) Member(i int) Member {
	m := t.members[i]
	if t.Name != "" {
		m.Type = replacing(t.Name, t).replace(m.Type)
	}
	return m
}

// inner returns what a pointer or an array is made of, and nil for any other type.
func inner(t ir.Type) ir.Type {
	switch t := t.(type) {
	case *PointerType:
		return t.Pointee
	case *ArrayType, *RuntimeArrayType:
		return ElemType(t, 0)
	}
	return nil
}

func hasNamedStruct(t ir.Type) bool {
	for inner(t) != nil {
		t = inner(t)
	}
	s, ok := t.(*StructType)
	return ok && s.named || ir.Is[*StructRef](t)
}

// A renaming gives the type that replaces the struct with a name, or nil to keep it.
type renaming func(name string) ir.Type

// replacing returns the renaming of one struct.
func replacing(name string, with ir.Type) renaming {
	return func(other string) ir.Type {
		if other != name {
			return nil
		}
		return with
	}
}

// replace applies the renaming to each mention of a named struct in t.
func (r renaming) replace(t ir.Type) ir.Type {
	switch t := t.(type) {
	case *PointerType:
		return Pointer(r.replace(t.Pointee), t.Storage)
	case *ArrayType:
		return ir.Must(Array(r.replace(t.Elem), t.Len, t.Stride))
	case *RuntimeArrayType:
		return RuntimeArray(r.replace(t.Elem), t.Stride)
	case *StructRef:
		return cmp.Or(r(t.Name), ir.Type(t))
	case *StructType:
		if t.Name != "" && r(t.Name) != nil {
			return r(t.Name)
		}
		if t.named {
			return t.replaceInMembers(r)
		}
	}
	return t
}

func (t *StructType) replaceInMembers(r renaming) *StructType {
	members, changed := slices.Clone(t.members), false
	for i, m := range t.members {
		members[i].Type = r.replace(m.Type)
		changed = changed || members[i].Type != m.Type
	}
	if !changed {
		return t
	}
	return NewStruct(t.Name, members, t.HasOffsets, t.Decorations.Slice())
}

// Print writes !spirv.struct<name, (f32 [0, NonWritable], i32 [4]), Block>.
func (t *StructType) Print(w *ir.Writer) {
	w.Str("!spirv.struct<")
	if t.Name != "" {
		w.Str(t.Name).Str(", ")
	}
	w.Byte('(')
	for i, m := range t.members {
		w.Comma(i).Type(m.Type)
		if t.HasOffsets {
			printDecorations(w.Str(" [").Int(m.Offset), 1, m.Decorations.Slice()).Byte(']')
		} else if m.Decorations.Len() > 0 {
			printDecorations(w.Str(" ["), 0, m.Decorations.Slice()).Byte(']')
		}
	}
	printDecorations(w.Byte(')'), 1, t.Decorations.Slice()).Byte('>')
}

// printDecorations continues a list that has that many items before.
func printDecorations(w *ir.Writer, before int, list []Decoration) *ir.Writer {
	for i, d := range list {
		w.Comma(before + i).Str(Enum("Decoration").Name(d.Kind))
		if d.Value != nil {
			w.Byte('=').AttrWithoutType(d.Value)
		}
	}
	return w
}

// StructRef stands, inside a struct, for the enclosing one with that name.
type StructRef struct {
	ownType
	Name string
}

var structRefs ir.Interner[StructRef]

func structRef(name string) *StructRef {
	return structRefs.Get(new(ir.Key).String(name), func() *StructRef { return &StructRef{Name: name} })
}

// Print writes !spirv.struct<name>.
func (t *StructRef) Print(w *ir.Writer) { w.Str("!spirv.struct<").Str(t.Name).Byte('>') }
