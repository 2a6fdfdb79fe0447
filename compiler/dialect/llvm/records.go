package llvm

import (
	"slices"
	"strings"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/record"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// records has the declarations of the dialect's metadata, from alias scopes to debug information.
var records = sync.OnceValue(func() []*record.Def {
	k := newFieldKinds()
	return slices.Concat(loopRecords(k), debugRecords(k), aliasingRecords(k), plainRecords(k), []*record.Def{expressionRecord()})
})

// newRecord returns the attribute with a mnemonic such as "vscale_range", for values that are valid.
func newRecord(mnemonic string, values ...ir.Attr) *record.Attr {
	i := slices.IndexFunc(records(), func(d *record.Def) bool { return d.Name == "llvm."+mnemonic })
	return ir.Must(records()[i].NewAttr(values...))
}

// IsRecord reports whether an attribute is the dialect's metadata with that mnemonic, such as "alias_scope".
func IsRecord(a ir.Attr, mnemonic string) bool {
	r, ok := a.(*record.Attr)
	return ok && r.Def().Name == "llvm."+mnemonic
}

func recordKind(mnemonic, summary string) *ir.AttrKind {
	return &ir.AttrKind{Summary: summary, Name: "llvm." + mnemonic, Is: func(a ir.Attr) bool { return IsRecord(a, mnemonic) }}
}

// Elems returns the elements of an array attribute, and nil for any other.
func Elems(a ir.Attr) []ir.Attr {
	if array, ok := a.(*ir.ArrayAttr); ok {
		return array.Elems.Slice()
	}
	return nil
}

// fieldKinds are the kinds of field that many records have, each named as MLIR's parse errors name it.
type fieldKinds struct {
	unsigned, uint32, uint64, maybeUnsigned, maybeUint64    *record.Kind
	attribute, boolAttr, integerAttr, floatAttr, stringAttr *record.Kind
	typeAttr, symbol, distinct, fusedLoc                    *record.Kind
}

func newFieldKinds() *fieldKinds {
	return &fieldKinds{
		unsigned:      record.Unsigned(32),
		uint32:        record.Unsigned(32).Called("uint32_t"),
		uint64:        record.Unsigned(64).Called("uint64_t"),
		maybeUnsigned: record.Unsigned(32).Called("std::optional<unsigned>"),
		maybeUint64:   record.Unsigned(64).Called("std::optional<uint64_t>"),
		attribute:     record.Full(ir.AnyKind),
		boolAttr:      record.Full(ir.BoolKind).Called("BoolAttr"),
		integerAttr:   record.Full(ir.KindOf[*ir.IntAttr]("", "builtin.integer")).Called("IntegerAttr"),
		floatAttr:     record.Full(ir.KindOf[*ir.FloatAttr]("", "builtin.float")).Called("FloatAttr"),
		stringAttr:    record.Full(ir.KindOf[*ir.StringAttr]("", "builtin.string")).Called("StringAttr"),
		typeAttr:      record.Full(ir.TypeKind).Called("TypeAttr"),
		symbol:        record.Full(ir.FlatSymbolKind).Called("FlatSymbolRefAttr"),
		distinct:      record.Full(ir.KindOf[*ir.DistinctAttr]("", "")).Called("DistinctAttr"),
		fusedLoc:      record.Full(ir.KindOf[*ir.LocAttr]("", "builtin.fused_loc")).Called("FusedLoc"),
	}
}

func zeroByDefault(name string, kind *record.Kind) record.Field {
	return record.Defaulted(name, kind, func() ir.Attr { return record.Int(0) })
}

func emptyByDefault(name string, list *record.Kind) record.Field {
	return record.Defaulted(name, list, func() ir.Attr { return ir.Array() })
}

// nestedField is another record, written without its name.
func nestedField(mnemonic, class string) *record.Kind {
	return record.Stripped(recordKind(mnemonic, "")).Called(class)
}

// anyOfField is a record with a mnemonic from one of the lists.
func anyOfField(class string, lists ...[]string) *record.Kind {
	mnemonics := slices.Concat(lists...)
	return record.Full(&ir.AttrKind{Is: func(a ir.Attr) bool {
		return slices.ContainsFunc(mnemonics, func(mnemonic string) bool { return IsRecord(a, mnemonic) })
	}}).Called(class)
}

// enumField is an enumeration whose names may be in quotes.
func enumField(class string, e *ir.Enum) *record.Kind {
	kind := record.Keyword(e).Called(class)
	kind.Parse = func(p *syntax.Parser, _ []ir.Attr) ir.Attr { return record.Int(parseCase(p, e, e.Summary)) }
	kind.Print = func(w *ir.Writer, value ir.Attr) { w.KeywordOrString(e.Name(value.(*ir.IntAttr).Int64())) }
	return kind
}

// casesOf returns an enumeration with names in the form that sparse takes.
func casesOf(summary, names string) *ir.Enum {
	return &ir.Enum{Summary: summary, Cases: sparse(strings.Fields(names)...)}
}

// flagsOf returns a set of flags with a name for each bit, or a dash for a bit that has none.
func flagsOf(summary, names string) *ir.Enum {
	e := &ir.Enum{Summary: summary, Separator: "|"}
	for bit, name := range strings.Fields(names) {
		if name != "-" {
			e.Cases = append(e.Cases, ir.EnumCase{Name: name, Value: 1 << bit})
		}
	}
	return e
}
