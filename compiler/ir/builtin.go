package ir

import (
	"slices"
	"strings"
)

// Builtin is the dialect that every tool has.
var Builtin = NewLazyDialect("builtin", func(d *Dialect) {
	d.Add(Module, UnrealizedCast)
	UnrealizedCast.FoldAll = foldUnrealizedCast
})

// Module is the top-level container.
var Module = &OpDef{
	Name:    "builtin.module",
	Attrs:   []AttrSlot{Optional(SymbolNameAttr, SymbolNameKind), Optional(VisibilityAttr, StringKind)},
	Regions: []RegionSlot{{Name: "bodyRegion", Blocks: OneBlock}},
	Traits: AffineScope | Isolated | NoRegionArgs | SymbolTable | OptionalSymbol |
		GraphRegions | NoTerminator | SingleBlock,
	Format:         "($sym_name^)? attr-dict-with-keyword $bodyRegion",
	DefaultDialect: "builtin",
	Verify:         verifyModule,
}

// UnrealizedCast stands between converted and unconverted IR until both sides agree.
var UnrealizedCast = &OpDef{
	Name:     "builtin.unrealized_conversion_cast",
	Operands: []Slot{Many("inputs", AnyType)},
	Results:  []Slot{Many("outputs", AnyType)},
	Traits:   Pure,
	Format:   "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict",
	Verify: func(op *Op) error {
		if op.NumResults() == 0 {
			return op.Errorf("expected at least one result for cast operation")
		}
		return nil
	},
}

// NewModule returns an empty module.
func NewModule(loc Loc) *Op {
	module := NewOp(Module, loc, Spec{})
	module.Region(0).AddBlock()
	return module
}

func verifyModule(op *Op) error {
	if op.attrs == nil {
		return nil
	}
	for _, attr := range op.attrs.Entries.elems {
		if !strings.Contains(attr.Name, ".") {
			return op.Errorf("can only contain attributes with dialect-prefixed names, found: '%s'", attr.Name)
		}
	}
	return nil
}

// A cast to the same types, or back to the types that another came from, is its source.
func foldUnrealizedCast(op *Op, _ []Attr) ([]Mixed, bool) {
	values, types := op.Operands(), op.ResultTypes()
	if !slices.Equal(TypesOf(values), types) {
		if len(values) == 0 {
			return nil, false
		}
		inner := values[0].Op()
		if !inner.Is(op.Def) || !slices.Equal(inner.Results(), values) || !slices.Equal(inner.OperandTypes(), types) {
			return nil, false
		}
		values = inner.Operands()
	}
	return MixedOf(values), true
}
