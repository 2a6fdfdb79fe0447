package ir

// AttrKind is a set of values that a declared attribute may have, and how a format writes them.
type AttrKind struct {
	Summary string          // completes "failed to satisfy constraint:"
	Is      func(Attr) bool // whether it is the right class of attribute, which the parser checks
	Valid   func(Attr) bool // if set, what the verifier asks besides of one that Is accepts
	Type    Type            // if set, the values' type, which formats leave out
	Enum    *Enum           // if set, it stands for Summary and Is
	Name    string          // what the parser says that it expected; a dialect's is written stripped
	Form    AttrForm
}

// AttrForm is a way in which formats write an attribute.
type AttrForm uint8

// The forms.
const (
	PlainForm      AttrForm = iota
	SymbolNameForm          // a string, as @name
	UnitForm                // nothing: it anchors an optional group
	ListForm                // a dense array, as [1, 2]
)

// Stores reports whether the attribute is of the right class.
func (k *AttrKind) Stores(a Attr) bool {
	if k.Enum != nil {
		return k.Enum.holds(a)
	}
	return k.Is(a)
}

// Accepts reports whether the attribute is valid.
func (k *AttrKind) Accepts(a Attr) bool { return k.Stores(a) && (k.Valid == nil || k.Valid(a)) }

// describe returns the summary.
func (k *AttrKind) describe() string {
	if k.Summary == "" && k.Enum != nil {
		return k.Enum.Summary
	}
	return k.Summary
}

// Where returns a narrower kind. Its summary is k's followed by a space and more.
func (k *AttrKind) Where(more string, valid func(Attr) bool) *AttrKind {
	narrow := *k
	narrow.Summary += " " + more
	narrow.Valid = func(a Attr) bool { return k.Accepts(a) && valid(a) }
	return &narrow
}

// AtLeast returns the kind narrowed to integers that are n or more. Summary is as for Where.
func (k *AttrKind) AtLeast(more string, n int64) *AttrKind {
	return k.Where(more, func(a Attr) bool { return a.(*IntAttr).Value.Int64() >= n })
}

// KindOf returns the kind of all attributes of Go type T. Name is as in [AttrKind].
func KindOf[T any](summary, name string) *AttrKind {
	return &AttrKind{Summary: summary, Name: name, Is: isAttr[T]}
}

func isAttr[T any](a Attr) bool { return Is[T](a) }

// IntKind returns the kind of integer attributes of type t.
func IntKind(summary string, t Type) *AttrKind {
	return &AttrKind{Summary: summary, Name: "builtin.integer", Is: isAttr[*IntAttr], Type: t,
		Valid: func(a Attr) bool { return a.(*IntAttr).Type() == t }}
}

// ArrayOfKind returns the kind of arrays whose elements are of another kind.
func ArrayOfKind(summary string, elem *AttrKind) *AttrKind {
	return &AttrKind{Summary: summary, Name: "builtin.array", Is: isAttr[*ArrayAttr], Valid: func(a Attr) bool {
		for _, each := range a.(*ArrayAttr).Elems.elems {
			if !elem.Accepts(each) {
				return false
			}
		}
		return true
	}}
}

// TypeOfKind returns the kind of type attributes that hold a type that satisfies is.
func TypeOfKind(summary string, is func(Type) bool) *AttrKind {
	return &AttrKind{Summary: summary, Name: "builtin.type", Is: isAttr[*TypeAttr],
		Valid: func(a Attr) bool { return is(a.(*TypeAttr).Value) }}
}

func denseArrayKind(summary string, elem Type) *AttrKind {
	return &AttrKind{Summary: summary, Type: elem, Form: ListForm, Is: func(a Attr) bool {
		array, ok := a.(*DenseArrayAttr)
		return ok && array.Elem == elem
	}}
}

// The kinds that several dialects use, with MLIR's summaries.
var (
	AnyKind   = KindOf[Attr]("any attribute", "")
	TypedKind = KindOf[TypedAttr]("TypedAttr instance", "")
	UnitKind  = &AttrKind{Summary: "unit attribute", Is: isAttr[*UnitAttr], Form: UnitForm}
	BoolKind  = &AttrKind{Summary: "bool attribute", Type: I1, Is: func(a Attr) bool {
		n, ok := a.(*IntAttr)
		return ok && n.Type() == Type(I1)
	}}
	IndexKind  = IntKind("index attribute", Index)
	I32Kind    = IntKind("32-bit signless integer attribute", I32)
	I64Kind    = IntKind("64-bit signless integer attribute", I64)
	StringKind = &AttrKind{Summary: "string attribute", Name: "builtin.string", Is: isAttr[*StringAttr], Type: None}

	SymbolNameKind = &AttrKind{Summary: "string attribute", Is: isAttr[*StringAttr], Form: SymbolNameForm}
	SymbolRefKind  = KindOf[*SymbolRefAttr]("symbol reference attribute", "builtin.symbol_ref")
	FlatSymbolKind = &AttrKind{Summary: "flat symbol reference attribute", Is: func(a Attr) bool {
		ref, ok := a.(*SymbolRefAttr)
		return ok && len(ref.Nested.elems) == 0
	}}

	TypeKind         = KindOf[*TypeAttr]("any type attribute", "builtin.type")
	FunctionTypeKind = TypeOfKind("type attribute of function type", FunctionClass.Is)
	ArrayKind        = KindOf[*ArrayAttr]("array attribute", "builtin.array")
	DictKind         = KindOf[*DictAttr]("dictionary of named attribute values", "builtin.dictionary")
	DictListKind     = ArrayOfKind("Array of dictionary attributes", DictKind)
	I32ListKind      = ArrayOfKind("32-bit integer array attribute", I32Kind)
	I64ListKind      = ArrayOfKind("64-bit integer array attribute", I64Kind)
	I32ArrayKind     = denseArrayKind("i32 dense array attribute", I32)
	I64ArrayKind     = denseArrayKind("i64 dense array attribute", I64)
	ElementsKind     = KindOf[ElementsAttr]("constant vector/tensor attribute", "")
)

// IntValue returns the value of an integer or enumeration attribute.
func IntValue(a Attr) (int64, bool) {
	switch a := a.(type) {
	case *IntAttr:
		return a.Int64(), true
	case *EnumAttr:
		return a.Value, true
	}
	return 0, false
}
