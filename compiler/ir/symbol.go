package ir

import (
	"iter"
	"math"
	"slices"
	"strconv"
)

// The attributes of a [Symbol] operation.
const (
	SymbolNameAttr = "sym_name"
	VisibilityAttr = "sym_visibility"
)

// IsSymbol reports whether the operation defines a symbol.
func (op *Op) IsSymbol() bool {
	return op.Has(Symbol) || op.Has(OptionalSymbol) && op.FindAttr(SymbolNameAttr) != nil
}

// SymbolName returns the operation's symbol name, or "".
func (op *Op) SymbolName() string { return op.FindStr(SymbolNameAttr) }

// Visibility returns "public", "private" or "nested".
func (op *Op) Visibility() string {
	if v := op.FindStr(VisibilityAttr); v != "" {
		return v
	}
	return "public"
}

// SetVisibility sets what Visibility returns.
func (op *Op) SetVisibility(v string) {
	if v == "public" {
		op.SetAttr(VisibilityAttr, nil)
	} else {
		op.SetAttr(VisibilityAttr, Str(v))
	}
}

// MayBeSymbolTable reports whether the operation is unregistered and could be a symbol table.
func (op *Op) MayBeSymbolTable() bool {
	return op.Has(Unregistered) && op.Def.dialect == nil && len(op.Regions()) == 1
}

// NearestSymbolTable returns op or the closest operation around it that is a symbol table.
// It is nil if there is none, or if an unknown operation on the way may be one.
func (op *Op) NearestSymbolTable() *Op {
	table, _ := op.climbToTable(math.MaxInt)
	return table
}

// climbToTable is NearestSymbolTable, unless it has to stop some levels up and return where it is.
func (op *Op) climbToTable(levels int) (_ *Op, done bool) {
	for range levels {
		if op == nil || op.Has(SymbolTable) {
			return op, true
		}
		if op.MayBeSymbolTable() {
			return nil, true
		}
		op = op.Parent()
	}
	return op, false
}

// Symbols looks symbols up by name. It indexes each table on first use, so add symbols through it
// from then on, and move no operation to another table. The zero Symbols is ready; it is not safe
// for concurrent use.
type Symbols struct {
	tables map[*Op]map[string]*Op
	around map[*Op]*Op // the table of some operations in deep nests
	unique int
	memo   []any
}

func (s *Symbols) index(table *Op) map[string]*Op {
	index, ok := s.tables[table]
	if ok {
		return index
	}
	if body := table.Body(); body != nil {
		index = make(map[string]*Op, body.Len())
		for op := range body.Backward() {
			if name, ok := op.FindAttr(SymbolNameAttr).(*StringAttr); ok {
				index[name.Value] = op
			}
		}
	}
	if s.tables == nil {
		s.tables = map[*Op]map[string]*Op{}
	}
	s.tables[table] = index
	return index
}

// SymbolMemo returns a T, zero at first, that lasts as long as s: a place for a dialect's own index
// of what symbols hold.
func SymbolMemo[T any](s *Symbols) *T { return memoIn[T](&s.memo) }

// In returns the symbol with that name directly in a table, or nil.
func (s *Symbols) In(table *Op, name string) *Op {
	if op := s.index(table)[name]; op != nil && op.Parent() == table {
		return op
	}
	return nil
}

// Table is [Op.NearestSymbolTable], in a time that does not grow with the depth of a nest.
func (s *Symbols) Table(from *Op) *Op {
	const levels = 16
	above, done := from.climbToTable(levels)
	if done {
		return above
	}
	table, known := s.around[above]
	if !known {
		table = s.Table(above)
		if s.around == nil {
			s.around = map[*Op]*Op{}
		}
		s.around[above] = table
	}
	return table
}

// Lookup resolves a reference from the symbol table nearest to from. It returns nil if it cannot.
func (s *Symbols) Lookup(from *Op, ref *SymbolRefAttr) *Op {
	table := s.Table(from)
	if table == nil || ref == nil {
		return nil
	}
	op := s.In(table, ref.Root)
	for _, name := range ref.Nested.elems {
		if op == nil || !op.Has(SymbolTable) {
			return nil
		}
		op = s.In(op, name)
	}
	return op
}

// Add records a symbol that has been put in a table, and renames it if its name is taken.
func (s *Symbols) Add(symbol *Op) {
	table, wanted := symbol.Parent(), symbol.SymbolName()
	name := wanted
	for other := s.In(table, name); other != nil && other != symbol; other = s.In(table, name) {
		name = wanted + "_" + strconv.Itoa(s.unique)
		s.unique++
	}
	if name != wanted {
		symbol.SetAttr(SymbolNameAttr, Str(name))
	}
	s.index(table)[name] = symbol
}

// SymbolRefs yields each reference among the operation's own attributes.
func (op *Op) SymbolRefs() iter.Seq[*SymbolRefAttr] {
	return func(yield func(*SymbolRefAttr) bool) {
		for _, a := range op.Props() {
			if !symbolRefsIn(a, yield) {
				return
			}
		}
		if op.attrs == nil || symbolRefsIn(op.attrs, yield) {
			symbolRefsIn(op.OpaqueProps(), yield)
		}
	}
}

func symbolRefsIn(a Attr, yield func(*SymbolRefAttr) bool) bool {
	switch a := a.(type) {
	case *SymbolRefAttr:
		return yield(a)
	case *ArrayAttr:
		for _, elem := range a.Elems.elems {
			if !symbolRefsIn(elem, yield) {
				return false
			}
		}
	case *DictAttr:
		for _, entry := range a.Entries.elems {
			if !symbolRefsIn(entry.Value, yield) {
				return false
			}
		}
	}
	return true
}

func verifySymbol(op *Op) error {
	if _, ok := op.FindAttr(SymbolNameAttr).(*StringAttr); !ok {
		return op.Errorf("requires string attribute '%s'", SymbolNameAttr)
	}
	if a := op.FindAttr(VisibilityAttr); a != nil {
		v, ok := a.(*StringAttr)
		if !ok {
			return op.Errorf("requires visibility attribute '%s' to be a string attribute, but got %v", VisibilityAttr, a)
		}
		if v.Value != "public" && v.Value != "private" && v.Value != "nested" {
			return op.Errorf(`visibility expected to be one of ["public", "private", "nested"], but got %v`, v)
		}
	}
	if f := As[*Function](op); f != nil && !f.PublicDeclarations && op.Region(0).Empty() && op.Visibility() == "public" {
		return op.Errorf("symbol declaration cannot have public visibility")
	}
	if parent := op.Parent(); parent != nil && !parent.MayHave(SymbolTable) {
		return op.Errorf("symbol's parent must have the SymbolTable trait")
	}
	return nil
}

// verifySymbolTable checks a table, and the operations in it that refer to symbols.
func verifySymbolTable(table *Op, users []*Op) error {
	if len(table.Regions()) != 1 {
		return table.Errorf("Operations with a 'SymbolTable' must have exactly one region")
	}
	if table.Region(0).len != 1 {
		return table.Errorf("Operations with a 'SymbolTable' must have exactly one block")
	}
	var symbols Symbols
	distinct := len(symbols.index(table)) == table.Body().Len()
	for op := table.Body().First(); op != nil && !distinct; op = op.next {
		if name, ok := op.FindAttr(SymbolNameAttr).(*StringAttr); ok {
			if first := symbols.In(table, name.Value); first != op {
				return op.PlainErrorf("redefinition of symbol named '%s'", name.Value).
					Note(first.Loc, "see existing symbol definition here")
			}
		}
	}
	verify := func(users []*Op) error {
		for _, op := range users {
			if err := op.Def.VerifySymbols(op, &symbols); err != nil {
				return err
			}
		}
		return nil
	}
	if verify(users) != nil {
		return verify(symbolUsersIn(table))
	}
	return nil
}

// symbolUsersIn returns the operations whose references a table checks, in MLIR's order.
func symbolUsersIn(table *Op) (users []*Op) {
	for regions := slices.Clone(table.Regions()); len(regions) > 0; {
		r := regions[len(regions)-1]
		regions = regions[:len(regions)-1]
		for op := range r.Ops() {
			if op.Def.VerifySymbols != nil {
				users = append(users, op)
			}
			if !op.Has(SymbolTable) {
				regions = append(regions, op.Regions()...)
			}
		}
	}
	return users
}
