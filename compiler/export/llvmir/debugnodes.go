package llvmir

import (
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/record"
)

// debugInfo is what the export of debug information keeps for the whole module.
type debugInfo struct {
	units     []string                  // the compile units that have been written
	globalsOf map[ir.Attr][]ir.Attr     // each unit's global variable expressions
	awaited   map[int]*ir.Op            // the recursive nodes that were referred to first, and by what
	locations map[locationKey]*location // see location
}

// debugNode returns a reference to the node of a debug attribute, or "" for none.
func (e *exporter) debugNode(a ir.Attr) string {
	r, ok := a.(*record.Attr)
	switch {
	case !ok || llvm.IsRecord(r, "di_null_type"):
		return ""
	case llvm.IsRecord(r, "di_expression"):
		return expression(r)
	case llvm.IsRecord(r, "di_annotation"):
		return e.node(metaString(r.Str("name")), metaString(r.Str("value")))
	}
	i, _ := e.nodes.number(identity(r))
	switch {
	case e.nodes.texts[i] != "":
	case r.Has("isRecSelf"):
		e.awaited[i] = e.at
	default:
		e.nodes.texts[i] = "(being written)"
		text := e.debugText(&fields{exporter: e, of: r})
		e.nodes.texts[i] = text
		if llvm.IsRecord(r, "di_compile_unit") {
			e.units = append(e.units, "!"+strconv.Itoa(i))
		}
	}
	return "!" + strconv.Itoa(i)
}

// identity returns what stands for a node. MLIR writes a cycle as a stub with the same "recId".
func identity(r *record.Attr) ir.Attr {
	if r.Has("recId") {
		return r.Get("recId")
	}
	return r
}

func (e *exporter) debugText(f *fields) string {
	switch f.of.Def().Name {
	case "llvm.di_file":
		return "!DIFile(filename: " + quote(f.of.Str("name")) + ", directory: " + quote(f.of.Str("directory")) + ")"
	case "llvm.di_compile_unit":
		return f.compileUnit()
	case "llvm.di_subprogram":
		return f.subprogram()
	case "llvm.di_lexical_block":
		return f.same("scope", "file", "line", "column").as("distinct !DILexicalBlock")
	case "llvm.di_lexical_block_file":
		return f.same("scope", "file").add("discriminator", decimal(f.of.Int("discriminator"))).as("distinct !DILexicalBlockFile")
	case "llvm.di_module":
		return f.orNull("scope", "scope").same("name", "configMacros", "includePath", "apinotes", "file", "line").
			ifTrue("isDecl").as("!DIModule")
	case "llvm.di_namespace":
		return f.same("name").orNull("scope", "scope").ifTrue("exportSymbols").as("!DINamespace")
	case "llvm.di_common_block":
		return f.same("scope").orNull("declaration", "decl").same("name", "file", "line").as("!DICommonBlock")
	case "llvm.di_imported_entity":
		return f.tag("").same("name", "scope", "entity", "file", "line", "elements").as("!DIImportedEntity")
	case "llvm.di_label":
		return f.same("scope").add("name", quote(f.of.Str("name"))).orNull("file", "file").
			add("line", decimal(f.of.Int("line"))).as("!DILabel")
	case "llvm.di_local_variable":
		return f.same("name", "arg", "scope", "file", "line", "type").flags().field("align", "alignInBits").as("!DILocalVariable")
	case "llvm.di_global_variable":
		return f.same("name", "linkageName").orNull("scope", "scope").same("file", "line", "type").
			boolean("isLocal", "isLocalToUnit").boolean("isDefinition", "isDefined").field("align", "alignInBits").
			as("distinct !DIGlobalVariable")
	case "llvm.di_global_variable_expression":
		return f.same("var").add("expr", expression(f.of.Get("expr"))).as("!DIGlobalVariableExpression")
	}
	return f.typeText()
}

func (f *fields) typeText() string {
	switch f.of.Def().Name {
	case "llvm.di_basic_type":
		return f.tag("DW_TAG_base_type").same("name").field("size", "sizeInBits").word("encoding", "encoding").as("!DIBasicType")
	case "llvm.di_string_type":
		return f.tag("DW_TAG_string_type").same("name", "stringLength").field("stringLengthExpression", "stringLengthExp").
			field("stringLocationExpression", "stringLocationExp").size().word("encoding", "encoding").as("!DIStringType")
	case "llvm.di_derived_type":
		f.tag("").same("name").orNull("baseType", "baseType").size().field("offset", "offsetInBits").same("extraData")
		if f.of.Has("dwarfAddressSpace") {
			f.add("dwarfAddressSpace", decimal(f.of.Int("dwarfAddressSpace")))
		}
		return f.as("!DIDerivedType")
	case "llvm.di_composite_type":
		f.tag("").same("name", "scope", "file", "line", "baseType").size().flags()
		f.same("elements", "dataLocation", "associated", "allocated", "rank")
		switch f.of.Str("tag") {
		case "DW_TAG_class_type", "DW_TAG_enumeration_type", "DW_TAG_structure_type", "DW_TAG_union_type":
			return f.as("distinct !DICompositeType")
		}
		return f.as("!DICompositeType")
	case "llvm.di_subroutine_type":
		return f.word("cc", "callingConvention").add("types", f.tuple(f.of.List("types"))).as("!DISubroutineType")
	case "llvm.di_subrange":
		return f.bounds().as("!DISubrange")
	}
	return f.bounds().as("!DIGenericSubrange")
}

func (f *fields) compileUnit() string {
	f.word("language", "sourceLanguage").same("file", "producer").boolean("isOptimized", "isOptimized").add("runtimeVersion", "0")
	kinds := [...]string{"NoDebug", "FullDebug", "LineTablesOnly", "DebugDirectivesOnly"}
	f.same("splitDebugFilename").add("emissionKind", kinds[f.of.Int("emissionKind")])
	if globals := f.globalsOf[f.of]; len(globals) > 0 {
		f.add("globals", f.tuple(globals))
	}
	if f.of.Has("nameTableKind") {
		f.add("nameTableKind", f.of.Case("nameTableKind"))
	}
	return f.as("distinct !DICompileUnit")
}

func (f *fields) subprogram() string {
	f.same("name", "linkageName").orNull("scope", "scope").same("file", "line", "type", "scopeLine")
	flags := "0"
	if f.of.Has("subprogramFlags") {
		flags = flagNames("DISPFlag", f.of.Case("subprogramFlags"))
	}
	if strings.Contains(flags, "Virtual") {
		f.add("virtualIndex", "0")
	}
	f.add("spFlags", flags).field("unit", "compileUnit").same("retainedNodes", "annotations")
	return f.as(when(strings.Contains(flags, "DISPFlagDefinition"), "distinct ") + "!DISubprogram")
}

// flagNames turns "A|B" into "PrefixA | PrefixB".
func flagNames(prefix, names string) string {
	return prefix + strings.ReplaceAll(names, "|", " | "+prefix)
}

// expression returns a "di_expression", which LLVM writes in place. A nil one is empty.
func expression(a ir.Attr) string {
	var words []string
	if r, ok := a.(*record.Attr); ok {
		for _, step := range r.List("operations") {
			words = append(words, texts(step)...)
		}
	}
	return "!DIExpression(" + commas(words) + ")"
}

// fields collects the "name: value" pairs of one debug node. Its methods return f.
type fields struct {
	*exporter
	of    *record.Attr
	pairs []string
}

// as returns the node's text.
func (f *fields) as(kind string) string { return kind + "(" + commas(f.pairs) + ")" }

// add adds a pair, unless the value is "".
func (f *fields) add(name, value string) *fields {
	if value != "" {
		f.pairs = append(f.pairs, name+": "+value)
	}
	return f
}

// field adds a field of the attribute under LLVM's name for it, unless it is absent, zero or empty.
func (f *fields) field(name, field string) *fields {
	switch value := f.of.Get(field).(type) {
	case *ir.StringAttr:
		return f.add(name, when(value.Value != "", quote(value.Value)))
	case *ir.IntAttr:
		return f.add(name, when(value.Int64() != 0, value.Value.Text(false)))
	case *ir.ArrayAttr:
		if list := f.of.List(field); len(list) > 0 {
			f.add(name, f.tuple(list))
		}
		return f
	default:
		return f.add(name, f.debugNode(value))
	}
}

// same adds fields that have the same name in MLIR and LLVM.
func (f *fields) same(names ...string) *fields {
	for _, name := range names {
		f.field(name, name)
	}
	return f
}

// orNull adds a node that LLVM writes even when there is none.
func (f *fields) orNull(name, field string) *fields {
	return f.add(name, f.nodeOrNull(f.of.Get(field)))
}

func (e *exporter) nodeOrNull(a ir.Attr) string {
	if node := e.debugNode(a); node != "" {
		return node
	}
	return "null"
}

func (e *exporter) tuple(list []ir.Attr) string { return e.node(mapped(list, e.nodeOrNull)...) }

// word adds a DWARF constant.
func (f *fields) word(name, field string) *fields { return f.add(name, f.of.Str(field)) }

func (f *fields) boolean(name, field string) *fields {
	return f.add(name, strconv.FormatBool(f.of.Int(field) != 0))
}

func (f *fields) ifTrue(name string) *fields { return f.add(name, when(f.of.Int(name) != 0, "true")) }

// tag adds the DWARF tag, unless it is the one that LLVM implies.
func (f *fields) tag(implied string) *fields {
	if !f.of.Has("tag") {
		return f.add("tag", "0")
	}
	return f.add("tag", when(f.of.Str("tag") != implied, f.of.Str("tag")))
}

func (f *fields) size() *fields { return f.field("size", "sizeInBits").field("align", "alignInBits") }

func (f *fields) flags() *fields {
	if !f.of.Has("flags") {
		return f
	}
	// MLIR has a second name for each of the two bits that say who may access a member.
	names := strings.NewReplacer("Bit0", "Private", "Bit1", "Protected").Replace(f.of.Case("flags"))
	return f.add("flags", flagNames("DIFlag", names))
}

// bounds adds the fields of a subrange, each of which is a number, an expression or a variable.
func (f *fields) bounds() *fields {
	for _, name := range []string{"count", "lowerBound", "upperBound", "stride"} {
		if n, ok := f.of.Get(name).(*ir.IntAttr); ok {
			f.add(name, decimal(n.Int64()))
		} else {
			f.add(name, f.debugNode(f.of.Get(name)))
		}
	}
	return f
}
