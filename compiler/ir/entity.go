package ir

// An Entity is a type or an attribute: an immutable value from an [Interner].
type Entity interface {
	// Print writes the full form, such as #arith.overflow<nsw>. It prints nested
	// types and attributes with [Writer.Type] and [Writer.Attr].
	Print(w *Writer)
	// String returns the full form, without aliases.
	String() string
	// ID is unique in the process. It differs between runs, so never order by it.
	ID() uint64
	header() *base
}

// A Type is a pointer to an interned struct that embeds [TypeBase].
type Type interface {
	Entity
	isType()
}

// An Attr is a pointer to an interned struct that embeds [AttrBase].
type Attr interface {
	Entity
	isAttr()
}

// A TypedAttr is an attribute that has a type, such as 1 : i32.
type TypedAttr interface {
	Attr
	Type() Type
}

// Stripped is implemented by a dialect's type or attribute that assembly formats
// print without its dialect and mnemonic: <nsw> for #arith.overflow<nsw>.
type Stripped interface{ PrintStripped(w *Writer) }

// Untyped is implemented by an attribute whose full form ends in ": type", to
// print it without.
type Untyped interface{ PrintUntyped(w *Writer) }

// Aliased is implemented by a type or attribute that is printed once, at the top
// of the file, under a name such as "map". An empty name means no alias.
type Aliased interface{ Alias() string }

// TypeBase is embedded in every type.
type TypeBase struct{ base }

// AttrBase is embedded in every attribute.
type AttrBase struct{ base }

func (*TypeBase) isType() {}
func (*AttrBase) isAttr() {}

type base struct {
	id   uint64
	self Entity
	nest nesting
	late bool // its text depends on the rest of the file
}

// numbered marks the attributes that the Writer numbers or lists in file order.
type numbered interface{ numberedInFileOrder() }

// affineAttr is an affine map or an integer set: the builtin attributes of package affinemap.
type affineAttr interface{ NumInputs() int }

func (b *base) init(self Entity, inside nesting) {
	b.id, b.self, b.nest = lastID.Add(1), self, inside
	_, b.late = self.(numbered)
	if a, ok := self.(Aliased); ok && a.Alias() != "" {
		b.late = true
	}
	b.nest.include(nesting{depth: inside.depth + 1, size: 4, holdsLate: b.late})
	switch self.(type) {
	case *TupleType, *LocAttr, *DistinctAttr, affineAttr:
	default:
		// Real debug information shares so much that it is only ever printed by alias.
		if b.late {
			b.nest.size = min(b.nest.size, strongSize+1)
		}
	}
}

func (b *base) header() *base { return b }

// ID returns a number that no other type or attribute has.
func (b *base) ID() uint64 { return b.id }

// String returns the full form, without aliases.
func (b *base) String() string {
	var w Writer
	b.self.Print(&w)
	return w.String()
}

// A Summary is what interning has worked out about a type or attribute and all that it contains.
type Summary struct {
	Depth int   // how deeply it nests
	Size  int64 // roughly how many bytes it prints as without aliases

	// Late says that its text depends on the rest of the file, as it has an alias or a number there.
	// HoldsLate says so of it or of anything inside it.
	Late, HoldsLate bool
}

// Summarize returns the summary of e, in constant time.
func Summarize(e Entity) Summary {
	b := e.header()
	return Summary{Depth: int(b.nest.depth), Size: int64(b.nest.size), Late: b.late, HoldsLate: b.nest.holdsLate}
}

// Must returns the result of a verifying constructor whose arguments are known to
// be valid, and panics if they are not.
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
