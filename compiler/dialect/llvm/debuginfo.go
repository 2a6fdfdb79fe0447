package llvm

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/record"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// The families of debug information that a field may ask for.
var (
	diTypes = []string{
		"di_null_type", "di_basic_type", "di_composite_type", "di_derived_type", "di_subroutine_type", "di_string_type",
	}
	diScopes = []string{
		"di_compile_unit", "di_file", "di_lexical_block", "di_lexical_block_file", "di_subprogram",
		"di_module", "di_namespace", "di_common_block",
	}
	diVariables = []string{
		"di_global_variable", "di_local_variable",
	}
	diOtherNodes = []string{
		"di_imported_entity", "di_annotation", "di_subrange", "di_generic_subrange", "di_label",
	}
)

// debugRecords declares the attributes of debug information.
func debugRecords(k *fieldKinds) []*record.Def {
	tag := dwarfField("DW_TAG_", "tag")
	encoding := dwarfField("DW_ATE_", "encoding")
	file := nestedField("di_file", "DIFileAttr")
	scope := anyOfField("DIScopeAttr", diTypes, diScopes)
	anyType := anyOfField("DITypeAttr", diTypes)
	flags := diFlagsField()
	expression := nestedField("di_expression", "DIExpressionAttr")
	node := anyOfField("DINodeAttr", diTypes, diScopes, diVariables, diOtherNodes)
	return []*record.Def{
		{Name: "llvm.di_null_type", Class: "LLVM_DINullTypeAttr", Aliased: true},
		{Name: "llvm.di_basic_type", Class: "LLVM_DIBasicTypeAttr", Aliased: true, Fields: []record.Field{
			record.Optional("tag", tag), record.Required("name", k.stringAttr), zeroByDefault("sizeInBits", k.uint64),
			record.Optional("encoding", encoding),
		}},
		{Name: "llvm.di_compile_unit", Class: "LLVM_DICompileUnitAttr", Aliased: true, Fields: []record.Field{
			record.Required("id", k.distinct), record.Required("sourceLanguage", dwarfField("DW_LANG_", "language")),
			record.Required("file", file), record.Optional("producer", k.stringAttr),
			record.Required("isOptimized", record.Bool),
			record.Required("emissionKind", enumField("DIEmissionKind", casesOf("LLVM debug emission kind", "None Full LineTablesOnly DebugDirectivesOnly"))),
			zeroByDefault("nameTableKind", enumField("DINameTableKind", casesOf("LLVM debug name table kind", "Default GNU None Apple"))),
			record.Optional("splitDebugFilename", k.stringAttr),
		}},
		{Name: "llvm.di_composite_type", Class: "LLVM_DICompositeTypeAttr", Aliased: true, Fields: []record.Field{
			record.Optional("recId", k.distinct), zeroByDefault("isRecSelf", record.Bool), record.Optional("tag", tag),
			record.Optional("name", k.stringAttr), record.Optional("file", file), zeroByDefault("line", k.uint32),
			record.Optional("scope", scope), record.Optional("baseType", anyType), zeroByDefault("flags", flags),
			zeroByDefault("sizeInBits", k.uint64), zeroByDefault("alignInBits", k.uint64),
			record.Optional("dataLocation", expression), record.Optional("rank", expression),
			record.Optional("allocated", expression), record.Optional("associated", expression),
			emptyByDefault("elements", record.List(node, "")),
		}},
		{Name: "llvm.di_derived_type", Class: "LLVM_DIDerivedTypeAttr", Aliased: true, Fields: []record.Field{
			record.Optional("tag", tag), record.Optional("name", k.stringAttr), record.Optional("baseType", anyType),
			zeroByDefault("sizeInBits", k.uint64), zeroByDefault("alignInBits", k.uint32),
			zeroByDefault("offsetInBits", k.uint64), record.Optional("dwarfAddressSpace", k.maybeUnsigned),
			record.Optional("extraData", node),
		}},
		{Name: "llvm.di_file", Class: "LLVM_DIFileAttr", Aliased: true, Separator: " in ", Fields: []record.Field{
			record.Required("name", k.stringAttr), record.Required("directory", k.stringAttr),
		}},
		{Name: "llvm.di_global_variable_expression", Class: "LLVM_DIGlobalVariableExpressionAttr", Aliased: true, Fields: []record.Field{
			record.Required("var", nestedField("di_global_variable", "DIGlobalVariableAttr")),
			record.Optional("expr", expression),
		}},
		{Name: "llvm.di_global_variable", Class: "LLVM_DIGlobalVariable", Aliased: true, Fields: []record.Field{
			record.Optional("scope", scope), record.Optional("name", k.stringAttr),
			record.Optional("linkageName", k.stringAttr), record.Required("file", file), record.Required("line", k.unsigned),
			record.Required("type", anyType), zeroByDefault("isLocalToUnit", record.Bool),
			zeroByDefault("isDefined", record.Bool), zeroByDefault("alignInBits", k.unsigned),
		}},
		{Name: "llvm.di_lexical_block", Class: "LLVM_DILexicalBlockAttr", Aliased: true, Fields: []record.Field{
			record.Required("scope", scope), record.Optional("file", file), zeroByDefault("line", k.unsigned),
			zeroByDefault("column", k.unsigned),
		}},
		{Name: "llvm.di_lexical_block_file", Class: "LLVM_DILexicalBlockFile", Aliased: true, Fields: []record.Field{
			record.Required("scope", scope), record.Optional("file", file), record.Required("discriminator", k.unsigned),
		}},
		{Name: "llvm.di_local_variable", Class: "LLVM_DILocalVariableAttr", Aliased: true, Fields: []record.Field{
			record.Required("scope", scope), record.Optional("name", k.stringAttr), record.Optional("file", file),
			zeroByDefault("line", k.unsigned), zeroByDefault("arg", k.unsigned), zeroByDefault("alignInBits", k.unsigned),
			record.Optional("type", anyType), zeroByDefault("flags", flags),
		}},
		{Name: "llvm.di_subprogram", Class: "LLVM_DISubprogramAttr", Aliased: true, Fields: []record.Field{
			record.Optional("recId", k.distinct), zeroByDefault("isRecSelf", record.Bool), record.Optional("id", k.distinct),
			record.Optional("compileUnit", nestedField("di_compile_unit", "DICompileUnitAttr")),
			record.Optional("scope", scope), record.Optional("name", k.stringAttr),
			record.Optional("linkageName", k.stringAttr), record.Optional("file", file), zeroByDefault("line", k.unsigned),
			zeroByDefault("scopeLine", k.unsigned),
			zeroByDefault("subprogramFlags", enumField("DISubprogramFlags", flagsOf("LLVM DISubprogram flags",
				"Virtual PureVirtual LocalToUnit Definition Optimized Pure Elemental Recursive MainSubprogram Deleted - ObjCDirect"))),
			record.Optional("type", nestedField("di_subroutine_type", "DISubroutineTypeAttr")),
			emptyByDefault("retainedNodes", record.List(node, "")), emptyByDefault("annotations", record.List(node, "")),
		}},
		{Name: "llvm.di_module", Class: "LLVM_DIModuleAttr", Aliased: true, Fields: []record.Field{
			record.Optional("file", file), record.Optional("scope", scope), record.Optional("name", k.stringAttr),
			record.Optional("configMacros", k.stringAttr), record.Optional("includePath", k.stringAttr),
			record.Optional("apinotes", k.stringAttr), zeroByDefault("line", k.unsigned),
			zeroByDefault("isDecl", record.Bool),
		}},
		{Name: "llvm.di_namespace", Class: "LLVM_DINamespaceAttr", Aliased: true, Fields: []record.Field{
			record.Optional("name", k.stringAttr), record.Optional("scope", scope),
			record.Required("exportSymbols", record.Bool),
		}},
		{Name: "llvm.di_imported_entity", Class: "LLVM_DIImportedEntityAttr", Aliased: true, Fields: []record.Field{
			record.Optional("tag", tag), record.Required("scope", scope), record.Required("entity", node),
			record.Optional("file", file), zeroByDefault("line", k.unsigned), record.Optional("name", k.stringAttr),
			emptyByDefault("elements", record.List(node, "")),
		}},
		{Name: "llvm.di_annotation", Class: "LLVM_DIAnnotationAttr", Fields: []record.Field{
			record.Required("name", k.stringAttr), record.Required("value", k.stringAttr),
		}},
		{Name: "llvm.di_subrange", Class: "LLVM_DISubrangeAttr", Fields: []record.Field{
			record.Optional("count", k.attribute), record.Optional("lowerBound", k.attribute),
			record.Optional("upperBound", k.attribute), record.Optional("stride", k.attribute),
		}},
		{Name: "llvm.di_generic_subrange", Class: "LLVM_DIGenericSubrangeAttr", Fields: []record.Field{
			record.Optional("count", k.attribute), record.Required("lowerBound", k.attribute),
			record.Optional("upperBound", k.attribute), record.Required("stride", k.attribute),
		}},
		{Name: "llvm.di_common_block", Class: "LLVM_DICommonBlockAttr", Aliased: true, Fields: []record.Field{
			record.Required("scope", scope),
			record.Optional("decl", nestedField("di_global_variable", "DIGlobalVariableAttr")),
			record.Required("name", k.stringAttr), record.Optional("file", file), zeroByDefault("line", k.unsigned),
		}},
		{Name: "llvm.di_subroutine_type", Class: "LLVM_DISubroutineTypeAttr", Aliased: true, Fields: []record.Field{
			record.Optional("callingConvention", dwarfField("DW_CC_", "calling convention")),
			emptyByDefault("types", record.List(anyType, "")),
		}},
		{Name: "llvm.di_label", Class: "LLVM_DILabelAttr", Aliased: true, Fields: []record.Field{
			record.Required("scope", scope), record.Optional("name", k.stringAttr), record.Optional("file", file),
			zeroByDefault("line", k.unsigned),
		}},
		{Name: "llvm.di_string_type", Class: "LLVM_DIStringTypeAttr", Aliased: true, Fields: []record.Field{
			record.Optional("tag", tag), record.Required("name", k.stringAttr), zeroByDefault("sizeInBits", k.uint64),
			zeroByDefault("alignInBits", k.uint32),
			record.Optional("stringLength", anyOfField("DIVariableAttr", diVariables)),
			record.Optional("stringLengthExp", expression), record.Optional("stringLocationExp", expression),
			record.Optional("encoding", encoding),
		}},
	}
}

func expressionRecord() *record.Def {
	step := &record.Kind{Class: "DIExpressionElemAttr", Parse: parseExpressionStep, Print: printExpressionStep}
	return &record.Def{Name: "llvm.di_expression", Class: "LLVM_DIExpressionAttr", Separator: ", ", Fields: []record.Field{
		emptyByDefault("operations", record.List(step, "[]")),
	}}
}

// emptyExpression returns the "di_expression" with no steps.
func emptyExpression() ir.Attr { return newRecord("di_expression") }

// parseExpressionStep consumes "DW_OP_name(arguments)", and returns those words in an array.
func parseExpressionStep(p *syntax.Parser, _ []ir.Attr) ir.Attr {
	words := []ir.Attr{parseDWARF(p, "DW_OP_", "operation encoding")}
	p.List(syntax.OptionalParens, func() {
		switch {
		case p.AtInt():
			words = append(words, ir.Str(p.Bits(64).Text(false)))
		case words[0] == ir.Str("DW_OP_LLVM_convert") && p.Peek().Kind == syntax.Ident:
			words = append(words, parseDWARF(p, "DW_ATE_", "encoding"))
		default:
			p.Abort(p.Errorf(p.Pos(), "expected integer value"), p.Errorf(p.Pos(), "expected integer operand"))
		}
	})
	return ir.Array(words...)
}

func printExpressionStep(w *ir.Writer, step ir.Attr) {
	words := Elems(step)
	printWord(w, words[0])
	if len(words) == 1 {
		return
	}
	w.Byte('(')
	for i, argument := range words[1:] {
		printWord(w.Comma(i), argument)
	}
	w.Byte(')')
}

func printWord(w *ir.Writer, word ir.Attr) { w.Str(word.(*ir.StringAttr).Value) }

// dwarfField is a DWARF constant with that prefix, kept as its name. Errors call it what.
func dwarfField(prefix, what string) *record.Kind {
	parse := func(p *syntax.Parser, _ []ir.Attr) ir.Attr { return parseDWARF(p, prefix, what) }
	return &record.Kind{Class: "unsigned", Parse: parse, Print: printWord}
}

func parseDWARF(p *syntax.Parser, prefix, what string) ir.Attr {
	pos, name := p.Pos(), p.Keyword()
	if !strings.HasPrefix(name, prefix) {
		p.Fail(pos, "invalid debug info debug info %s name: %s", what, name) // MLIR repeats itself
	}
	return ir.Str(name)
}

func diFlagsField() *record.Kind {
	flags := flagsOf("LLVM DI flags", `- - FwdDecl AppleBlock ReservedBit4 Virtual Artificial Explicit Prototyped
		ObjcClassComplete ObjectPointer Vector StaticMember LValueReference RValueReference ExportSymbols SingleInheritance -
		IntroducedVirtual BitField NoReturn - TypePassByValue TypePassByReference EnumClass Thunk NonTrivial BigEndian
		LittleEndian AllCallsDescribed`)
	flags.Cases = slices.Concat(sparse("Zero", "Bit0", "Bit1", "1", "Private", "Protected", "Public"), flags.Cases,
		sparse("65536", "MultipleInheritance", "65536", "VirtualInheritance"))
	return enumField("DIFlags", flags)
}
