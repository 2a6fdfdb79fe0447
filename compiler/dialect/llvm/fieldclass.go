package llvm

import (
	"strings"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// A record's field has one of these classes, which are named as MLIR's parse errors name them:
// a number, an enumeration, a DWARF constant, a builtin attribute, a record or a family of records.

// numberBits returns the size of a class of numbers, and 0 for any other class.
func numberBits(class string) int {
	switch class {
	case "bool":
		return 1
	case "unsigned", "uint32_t", "std::optional<unsigned>":
		return 32
	case "int64_t", "uint64_t", "std::optional<uint64_t>":
		return 64
	}
	return 0
}

// dwarfClasses has the prefix of each class of DWARF constant, and what errors call it.
var dwarfClasses = [...]struct{ prefix, what string }{
	{"DW_TAG_", "tag"}, {"DW_ATE_", "encoding"}, {"DW_LANG_", "language"}, {"DW_CC_", "calling convention"},
	{"DW_OP_", "operation encoding"},
}

func isDefault(class string, v ir.Attr) bool {
	if strings.HasPrefix(class, "std::optional") || numberBits(class) == 0 && fieldEnums()[class] == nil {
		return false
	}
	n, _ := ir.IntValue(v)
	return n == 0
}

func builtinKind(class string) *ir.AttrKind {
	switch class {
	case "Attribute":
		return ir.AnyKind
	case "BoolAttr":
		return ir.BoolKind
	case "IntegerAttr":
		return ir.KindOf[*ir.IntAttr]("", "builtin.integer")
	case "FloatAttr":
		return ir.KindOf[*ir.FloatAttr]("", "builtin.float")
	case "StringAttr":
		return ir.KindOf[*ir.StringAttr]("", "builtin.string")
	case "TypeAttr":
		return ir.TypeKind
	case "FlatSymbolRefAttr":
		return ir.FlatSymbolKind
	case "DistinctAttr":
		return ir.KindOf[*ir.DistinctAttr]("", "")
	case "FusedLoc":
		return ir.KindOf[*ir.LocAttr]("", "builtin.fused_loc")
	}
	return nil
}

// parseScalar consumes a field that is not a list. earlier has the fields so far.
func parseScalar(p *syntax.Parser, class string, earlier []ir.Attr) ir.Attr {
	if kind := builtinKind(class); kind != nil {
		return p.AttrOfKind(kind, class)
	}
	if bits := numberBits(class); bits > 0 {
		return ir.NewInt(ir.I64, p.Bits(bits).Resize(64, false))
	}
	if e := fieldEnums()[class]; e != nil {
		return ir.IntOf(ir.I64, parseCase(p, e, e.Summary))
	}
	switch {
	case class == "StringRef":
		return ir.Str(p.String())
	case class == "IntegerType":
		return ir.TypeOf(p.TypeOfClass(ir.IntegerClass))
	case class == "APInt":
		t := earlier[0].(*ir.TypeAttr).Value
		return ir.NewInt(t, p.Bits(ir.BitWidth(t)))
	case class == "DIExpressionElemAttr":
		return parseExpressionStep(p)
	case strings.HasPrefix(class, "DW_"):
		return parseDWARF(p, class)
	}
	if s := schemas().byClass[class]; s != nil {
		return p.AttrOfKind(recordKind(s.mnemonic, ""), class)
	}
	return p.AttrOfKind(&ir.AttrKind{Is: func(a ir.Attr) bool {
		r, ok := a.(*Record)
		return ok && strings.Contains(r.schema.family, class)
	}}, class)
}

func parseDWARF(p *syntax.Parser, prefix string) ir.Attr {
	pos, name := p.Pos(), p.Keyword()
	for _, class := range dwarfClasses {
		if class.prefix == prefix && !strings.HasPrefix(name, prefix) {
			p.Fail(pos, "invalid debug info debug info %s name: %s", class.what, name) // MLIR repeats itself
		}
	}
	return ir.Str(name)
}

// parseExpressionStep consumes "DW_OP_name(arguments)", and returns those words in an array.
func parseExpressionStep(p *syntax.Parser) ir.Attr {
	words := []ir.Attr{parseDWARF(p, "DW_OP_")}
	p.List(syntax.OptionalParens, func() {
		switch {
		case p.AtInt():
			words = append(words, ir.Str(p.Bits(64).Text(false)))
		case words[0] == ir.Str("DW_OP_LLVM_convert") && p.Peek().Kind == syntax.Ident:
			words = append(words, parseDWARF(p, "DW_ATE_"))
		default:
			p.Fail(p.Pos(), "expected integer operand")
		}
	})
	return ir.Array(words...)
}

func printScalar(w *ir.Writer, class string, v ir.Attr) {
	n, _ := ir.IntValue(v)
	switch e := fieldEnums()[class]; {
	case e != nil:
		w.KeywordOrString(e.Name(n))
	case class == "bool":
		w.Bool(n != 0)
	case class == "APInt" || numberBits(class) > 0:
		w.Str(v.(*ir.IntAttr).Value.Text(class == "APInt" || class == "int64_t"))
	case strings.HasPrefix(class, "DW_"):
		w.Str(v.(*ir.StringAttr).Value)
	case class == "DIExpressionElemAttr":
		words := Elems(v)
		for i, word := range words {
			w.Str([...]string{"", "(", ", "}[min(i, 2)]).Str(word.(*ir.StringAttr).Value)
		}
		if len(words) > 1 {
			w.Byte(')')
		}
	case schemas().byClass[class] != nil:
		w.Stripped(v)
	default:
		w.Attr(v)
	}
}

// fieldEnums has the enumerations that only records use, by class.
var fieldEnums = sync.OnceValue(func() map[string]*ir.Enum {
	named := func(summary, names string) *ir.Enum {
		return &ir.Enum{Summary: summary, Cases: sparse(strings.Fields(names)...)}
	}
	// A dash stands for a bit with no name.
	flags := func(summary, names string, first ...ir.EnumCase) *ir.Enum {
		e := &ir.Enum{Summary: summary, Separator: "|", Cases: first}
		for bit, name := range strings.Fields(names) {
			if name != "-" {
				e.Cases = append(e.Cases, ir.EnumCase{Name: name, Value: 1 << bit})
			}
		}
		return e
	}
	diFlags := flags("LLVM DI flags", `- - FwdDecl AppleBlock ReservedBit4 Virtual Artificial Explicit Prototyped
		ObjcClassComplete ObjectPointer Vector StaticMember LValueReference RValueReference ExportSymbols SingleInheritance -
		IntroducedVirtual BitField NoReturn - TypePassByValue TypePassByReference EnumClass Thunk NonTrivial BigEndian
		LittleEndian AllCallsDescribed`, sparse("Zero", "Bit0", "Bit1", "1", "Private", "Protected", "Public")...)
	diFlags.Cases = append(diFlags.Cases, sparse("65536", "MultipleInheritance", "65536", "VirtualInheritance")...)
	return map[string]*ir.Enum{
		"DIFlags": diFlags,
		"DISubprogramFlags": flags("LLVM DISubprogram flags",
			"Virtual PureVirtual LocalToUnit Definition Optimized Pure Elemental Recursive MainSubprogram Deleted - ObjCDirect"),
		"DIEmissionKind":           named("LLVM debug emission kind", "None Full LineTablesOnly DebugDirectivesOnly"),
		"DINameTableKind":          named("LLVM debug name table kind", "Default GNU None Apple"),
		"ModRefInfo":               named("LLVM ModRefInfo", "none read write readwrite"),
		"FramePointerKind":         named("LLVM FramePointerKind", "none non-leaf all reserved non-leaf-no-reserve"),
		"UWTableKind":              named("LLVM Unwind Behavior", "none sync async"),
		"ProfileSummaryFormatKind": named("LLVM ProfileSummary format kinds", "SampleProfile InstrProf CSInstrProf"),
		"ModFlagBehavior":          named("LLVM Module Flag Behavior", "1 error warning require override append append_unique max min"),
	}
})
