package transform

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// SymbolDCE erases dead symbols.
var SymbolDCE = &pass.Def{
	Name:    "symbol-dce",
	Title:   "SymbolDCE",
	Summary: "Erase the private symbols that nothing refers to",
	Run:     func(_ *pass.Run, op *ir.Op) error { return eraseDeadSymbols(op) },
}

// SymbolPrivatize makes symbols private.
var SymbolPrivatize = &pass.Def{
	Name:    "symbol-privatize",
	Title:   "SymbolPrivatize",
	Summary: "Make symbols private",
	Options: []pass.Option{{Name: "exclude", Kind: pass.String, List: true, Help: "Symbols to leave as they are"}},
	Run:     func(r *pass.Run, op *ir.Op) error { privatize(op, r.Strings("exclude")); return nil },
}

// privatize hides the symbols directly within op, but for those excluded.
func privatize(op *ir.Op, exclude []string) {
	for _, region := range op.Regions() {
		for symbol := range region.Ops() {
			if symbol.IsSymbol() && !slices.Contains(exclude, symbol.SymbolName()) {
				symbol.SetVisibility("private")
			}
		}
	}
}

// eraseDeadSymbols erases the symbols that nothing outside the table can reach.
func eraseDeadSymbols(table *ir.Op) error {
	if !table.Has(ir.SymbolTable) {
		return table.Errorf(" was scheduled to run under SymbolDCE, but does not define a symbol table")
	}
	s := symbolLiveness{live: map[*ir.Op]bool{}, hidden: map[*ir.Op]bool{}}
	s.markRoots(table, table.Parent() == nil || isHidden(table))
	for len(s.pending) > 0 {
		op := s.pending[len(s.pending)-1]
		s.pending = s.pending[:len(s.pending)-1]
		if err := s.scan(op); err != nil {
			return err
		}
	}
	table.WalkDown(func(op *ir.Op) bool {
		dead := op != table && op.IsSymbol() && op.Parent().Has(ir.SymbolTable) && !s.live[op] && op.Unused()
		if dead {
			op.Erase()
		}
		return !dead
	})
	return nil
}

func isHidden(table *ir.Op) bool { return !table.IsSymbol() || table.Visibility() == "private" }

type symbolLiveness struct {
	live    map[*ir.Op]bool
	hidden  map[*ir.Op]bool // for each table: whether nothing outside the pass's operation can name it
	pending []*ir.Op
	symbols ir.Symbols
}

func (s *symbolLiveness) mark(op *ir.Op) {
	if !s.live[op] {
		s.live[op] = true
		s.pending = append(s.pending, op)
	}
}

// markRoots marks the operations of a table that stay whether or not anything refers to them.
func (s *symbolLiveness) markRoots(table *ir.Op, hidden bool) {
	s.hidden[table] = hidden
	for op := range table.Region(0).Ops() {
		visibility := op.Visibility()
		if !op.IsSymbol() || visibility == "public" || visibility == "nested" && !hidden || !op.Unused() {
			s.mark(op)
		}
	}
}

// scan marks what a live operation refers to.
func (s *symbolLiveness) scan(live *ir.Op) (err error) {
	live.WalkDown(func(op *ir.Op) bool {
		if op.MayBeSymbolTable() && err == nil {
			err = live.PlainErrorf("operation contains potentially unknown symbol table, meaning that we can't reliable compute symbol uses")
		}
		for ref := range op.SymbolRefs() {
			s.markPath(op.ParentWith(ir.SymbolTable), ref)
		}
		if op.Has(ir.SymbolTable) {
			s.markRoots(op, s.hidden[op.Parent()] || !op.Parent().Has(ir.SymbolTable) || isHidden(op))
			return false
		}
		return true
	})
	return err
}

// markPath marks the symbol that a reference names, and the tables on the way to it.
func (s *symbolLiveness) markPath(op *ir.Op, ref *ir.SymbolRefAttr) {
	var path []*ir.Op
	for _, name := range slices.Concat([]string{ref.Root}, ref.Nested.Slice()) {
		if !op.Has(ir.SymbolTable) {
			return
		}
		op = s.symbols.In(op, name)
		if op == nil {
			return
		}
		path = append(path, op)
	}
	for _, each := range path {
		s.mark(each)
	}
}
