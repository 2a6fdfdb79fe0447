package llvm

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// The families of records that a field may ask for.
const (
	diNode     = "DINodeAttr"
	diType     = diNode + " DITypeAttr DIScopeAttr"
	diScope    = diNode + " DIScopeAttr"
	diVariable = diNode + " DIVariableAttr"
	tbaaNode   = "TBAANodeAttr"
)

// schemaRow declares a record. Each field is name:class. A question mark after the name makes it
// optional, and an ellipsis after the class a list, with any brackets that follow.
type schemaRow struct {
	mnemonic, owner, family, fields, joint string
	inline                                 bool // it has no alias
	verify                                 func(*Record) error
}

func loopSchemas() []schemaRow {
	followups := func(names string) (fields string) {
		for _, name := range strings.Fields(names + " All") {
			fields += " followup" + name + "?:LoopAnnotationAttr"
		}
		return fields
	}
	const disable = "disable?:BoolAttr "
	return []schemaRow{
		{mnemonic: "loop_vectorize", owner: "LoopVectorizeAttr",
			fields: disable + "predicateEnable?:BoolAttr scalableEnable?:BoolAttr width?:IntegerAttr" + followups("Vectorized Epilogue")},
		{mnemonic: "loop_interleave", owner: "LoopInterleaveAttr", fields: "count:IntegerAttr"},
		{mnemonic: "loop_unroll", owner: "LoopUnrollAttr",
			fields: disable + "count?:IntegerAttr runtimeDisable?:BoolAttr full?:BoolAttr" + followups("Unrolled Remainder")},
		{mnemonic: "loop_unroll_and_jam", owner: "LoopUnrollAndJamAttr",
			fields: disable + "count?:IntegerAttr" + followups("Outer Inner RemainderOuter RemainderInner")},
		{mnemonic: "loop_licm", owner: "LoopLICMAttr", fields: disable + "versioningDisable?:BoolAttr"},
		{mnemonic: "loop_distribute", owner: "LoopDistributeAttr", fields: disable + followups("Coincident Sequential Fallback")},
		{mnemonic: "loop_pipeline", owner: "LoopPipelineAttr", fields: disable + "initiationinterval?:IntegerAttr"},
		{mnemonic: "loop_peeled", owner: "LoopPeeledAttr", fields: "count?:IntegerAttr"},
		{mnemonic: "loop_unswitch", owner: "LoopUnswitchAttr", fields: "partialDisable?:BoolAttr"},
		{mnemonic: "loop_annotation", owner: "LoopAnnotationAttr", fields: `disableNonforced?:BoolAttr
			vectorize?:LoopVectorizeAttr interleave?:LoopInterleaveAttr unroll?:LoopUnrollAttr unrollAndJam?:LoopUnrollAndJamAttr
			licm?:LoopLICMAttr distribute?:LoopDistributeAttr pipeline?:LoopPipelineAttr peeled?:LoopPeeledAttr
			unswitch?:LoopUnswitchAttr mustProgress?:BoolAttr isVectorized?:BoolAttr startLoc?:FusedLoc endLoc?:FusedLoc
			parallelAccesses?:AccessGroupAttr...`},
	}
}

var debugSchemas = []schemaRow{
	{mnemonic: "di_null_type", owner: "LLVM_DINullTypeAttr", family: diType},
	{mnemonic: "di_basic_type", owner: "LLVM_DIBasicTypeAttr", family: diType,
		fields: "tag?:DW_TAG_ name:StringAttr sizeInBits?:uint64_t encoding?:DW_ATE_"},
	{mnemonic: "di_compile_unit", owner: "LLVM_DICompileUnitAttr", family: diScope, fields: `id:DistinctAttr sourceLanguage:DW_LANG_
		file:DIFileAttr producer?:StringAttr isOptimized:bool emissionKind:DIEmissionKind nameTableKind?:DINameTableKind
		splitDebugFilename?:StringAttr`},
	{mnemonic: "di_composite_type", owner: "LLVM_DICompositeTypeAttr", family: diType, fields: `recId?:DistinctAttr isRecSelf?:bool
		tag?:DW_TAG_ name?:StringAttr file?:DIFileAttr line?:uint32_t scope?:DIScopeAttr baseType?:DITypeAttr flags?:DIFlags
		sizeInBits?:uint64_t alignInBits?:uint64_t dataLocation?:DIExpressionAttr rank?:DIExpressionAttr
		allocated?:DIExpressionAttr associated?:DIExpressionAttr elements?:DINodeAttr...`},
	{mnemonic: "di_derived_type", owner: "LLVM_DIDerivedTypeAttr", family: diType, fields: `tag?:DW_TAG_ name?:StringAttr
		baseType?:DITypeAttr sizeInBits?:uint64_t alignInBits?:uint32_t offsetInBits?:uint64_t
		dwarfAddressSpace?:std::optional<unsigned> extraData?:DINodeAttr`},
	{mnemonic: "di_file", owner: "LLVM_DIFileAttr", family: diScope, joint: " in ", fields: "name:StringAttr directory:StringAttr"},
	{mnemonic: "di_global_variable_expression", owner: "LLVM_DIGlobalVariableExpressionAttr",
		fields: "var:DIGlobalVariableAttr expr?:DIExpressionAttr"},
	{mnemonic: "di_global_variable", owner: "LLVM_DIGlobalVariable", family: diVariable, fields: `scope?:DIScopeAttr name?:StringAttr
		linkageName?:StringAttr file:DIFileAttr line:unsigned type:DITypeAttr isLocalToUnit?:bool isDefined?:bool alignInBits?:unsigned`},
	{mnemonic: "di_lexical_block", owner: "LLVM_DILexicalBlockAttr", family: diScope,
		fields: "scope:DIScopeAttr file?:DIFileAttr line?:unsigned column?:unsigned"},
	{mnemonic: "di_lexical_block_file", owner: "LLVM_DILexicalBlockFile", family: diScope,
		fields: "scope:DIScopeAttr file?:DIFileAttr discriminator:unsigned"},
	{mnemonic: "di_local_variable", owner: "LLVM_DILocalVariableAttr", family: diVariable, fields: `scope:DIScopeAttr name?:StringAttr
		file?:DIFileAttr line?:unsigned arg?:unsigned alignInBits?:unsigned type?:DITypeAttr flags?:DIFlags`},
	{mnemonic: "di_subprogram", owner: "LLVM_DISubprogramAttr", family: diScope, fields: `recId?:DistinctAttr isRecSelf?:bool
		id?:DistinctAttr compileUnit?:DICompileUnitAttr scope?:DIScopeAttr name?:StringAttr linkageName?:StringAttr file?:DIFileAttr
		line?:unsigned scopeLine?:unsigned subprogramFlags?:DISubprogramFlags type?:DISubroutineTypeAttr
		retainedNodes?:DINodeAttr... annotations?:DINodeAttr...`},
	{mnemonic: "di_module", owner: "LLVM_DIModuleAttr", family: diScope, fields: `file?:DIFileAttr scope?:DIScopeAttr name?:StringAttr
		configMacros?:StringAttr includePath?:StringAttr apinotes?:StringAttr line?:unsigned isDecl?:bool`},
	{mnemonic: "di_namespace", owner: "LLVM_DINamespaceAttr", family: diScope,
		fields: "name?:StringAttr scope?:DIScopeAttr exportSymbols:bool"},
	{mnemonic: "di_imported_entity", owner: "LLVM_DIImportedEntityAttr", family: diNode, fields: `tag?:DW_TAG_ scope:DIScopeAttr
		entity:DINodeAttr file?:DIFileAttr line?:unsigned name?:StringAttr elements?:DINodeAttr...`},
	{mnemonic: "di_annotation", owner: "LLVM_DIAnnotationAttr", family: diNode, inline: true, fields: "name:StringAttr value:StringAttr"},
	{mnemonic: "di_subrange", owner: "LLVM_DISubrangeAttr", family: diNode, inline: true,
		fields: "count?:Attribute lowerBound?:Attribute upperBound?:Attribute stride?:Attribute"},
	{mnemonic: "di_generic_subrange", owner: "LLVM_DIGenericSubrangeAttr", family: diNode, inline: true,
		fields: "count?:Attribute lowerBound:Attribute upperBound?:Attribute stride:Attribute"},
	{mnemonic: "di_common_block", owner: "LLVM_DICommonBlockAttr", family: diScope,
		fields: "scope:DIScopeAttr decl?:DIGlobalVariableAttr name:StringAttr file?:DIFileAttr line?:unsigned"},
	{mnemonic: "di_subroutine_type", owner: "LLVM_DISubroutineTypeAttr", family: diType,
		fields: "callingConvention?:DW_CC_ types?:DITypeAttr..."},
	{mnemonic: "di_label", owner: "LLVM_DILabelAttr", family: diNode,
		fields: "scope:DIScopeAttr name?:StringAttr file?:DIFileAttr line?:unsigned"},
	{mnemonic: "di_string_type", owner: "LLVM_DIStringTypeAttr", family: diType, fields: `tag?:DW_TAG_ name:StringAttr
		sizeInBits?:uint64_t alignInBits?:uint32_t stringLength?:DIVariableAttr stringLengthExp?:DIExpressionAttr
		stringLocationExp?:DIExpressionAttr encoding?:DW_ATE_`},
}

var aliasingSchemas = []schemaRow{
	{mnemonic: "alias_scope_domain", owner: "LLVM_AliasScopeDomainAttr", fields: "id:Attribute description?:StringAttr"},
	{mnemonic: "alias_scope", owner: "LLVM_AliasScopeAttr", verify: verifyScope,
		fields: "id:Attribute domain:AliasScopeDomainAttr description?:StringAttr"},
	{mnemonic: "access_group", owner: "LLVM_AccessGroupAttr", fields: "id:DistinctAttr"},
	{mnemonic: "tbaa_root", owner: "LLVM_TBAARootAttr", family: tbaaNode, fields: "id?:StringAttr"},
	{mnemonic: "tbaa_member", owner: "LLVM_TBAAMemberAttr", inline: true, joint: ", ", fields: "typeDesc:TBAANodeAttr offset:int64_t"},
	{mnemonic: "tbaa_type_desc", owner: "LLVM_TBAATypeDescriptorAttr", family: tbaaNode, fields: "id:StringRef members:TBAAMemberAttr...{}"},
	{mnemonic: "tbaa_tag", owner: "LLVM_TBAATagAttr",
		fields: "base_type:TBAATypeDescriptorAttr access_type:TBAATypeDescriptorAttr offset:int64_t constant?:bool"},
	{mnemonic: "mmra_tag", owner: "LLVM_MMRATagAttr", joint: ":", fields: "prefix:StringRef suffix:StringRef"},
}

// None of these has an alias.
var plainSchemas = []schemaRow{
	{mnemonic: "address_space", owner: "LLVM_AddressSpaceAttr", joint: ", ", fields: "addressSpace:unsigned"},
	{mnemonic: "framePointerKind", owner: "FramePointerKindAttr", joint: ", ", fields: "framePointerKind:FramePointerKind"},
	{mnemonic: "uwtableKind", owner: "UWTableKindAttr", joint: ", ", fields: "uwtableKind:UWTableKind"},
	{mnemonic: "memory_effects", owner: "LLVM_MemoryEffectsAttr", fields: `other:ModRefInfo argMem:ModRefInfo
		inaccessibleMem:ModRefInfo errnoMem:ModRefInfo targetMem0:ModRefInfo targetMem1:ModRefInfo`},
	{mnemonic: "constant_range", owner: "LLVM_ConstantRangeAttr", joint: ", ", fields: "type:IntegerType lower:APInt upper:APInt"},
	{mnemonic: "vscale_range", owner: "LLVM_VScaleRangeAttr", fields: "minRange:IntegerAttr maxRange:IntegerAttr"},
	{mnemonic: "target_features", owner: "LLVM_TargetFeaturesAttr", joint: ", ", fields: "features:StringAttr...[]", verify: verifyFeatures},
	{mnemonic: "target", owner: "LLVM_TargetAttr", fields: "triple:StringAttr chip:StringAttr features?:TargetFeaturesAttr"},
	{mnemonic: "blocktag", owner: "LLVM_BlockTagAttr", fields: "id:uint32_t"},
	{mnemonic: "blockaddress", owner: "LLVM_BlockAddressAttr", fields: "function:FlatSymbolRefAttr tag:BlockTagAttr"},
	{mnemonic: "vec_type_hint", owner: "LLVM_VecTypeHintAttr", fields: "hint:TypeAttr is_signed?:bool"},
	{mnemonic: "dereferenceable", owner: "LLVM_DereferenceableAttr", fields: "bytes:uint64_t mayBeNull?:bool"},
	{mnemonic: "dependent_libraries", owner: "LLVM_DependentLibrariesAttr", joint: ", ", fields: "libs?:StringAttr..."},
	{mnemonic: "mlir.workgroup_attribution", owner: "WorkgroupAttributionAttr", joint: ", ",
		fields: "num_elements:IntegerAttr element_type:TypeAttr"},
	{mnemonic: "mlir.module_flag", owner: "ModuleFlagAttr", joint: ", ", verify: verifyModuleFlag,
		fields: "behavior:ModFlagBehavior key:StringAttr value:Attribute"},
	{mnemonic: "cgprofile_entry", owner: "ModuleFlagCGProfileEntryAttr", fields: "from?:FlatSymbolRefAttr to?:FlatSymbolRefAttr count:uint64_t"},
	{mnemonic: "profile_summary_detailed", owner: "ModuleFlagProfileSummaryDetailedAttr",
		fields: "cut_off:uint32_t min_count:uint64_t num_counts:uint32_t"},
	{mnemonic: "profile_summary", owner: "ModuleFlagProfileSummaryAttr", fields: `format:ProfileSummaryFormatKind total_count:uint64_t
		max_count:uint64_t max_internal_count:uint64_t max_function_count:uint64_t num_counts:uint64_t num_functions:uint64_t
		is_partial_profile?:std::optional<uint64_t> partial_profile_ratio?:FloatAttr
		detailed_summary:ModuleFlagProfileSummaryDetailedAttr...`},
}

type schemaTable struct{ byMnemonic, byClass map[string]*schema }

// schemas reads the rows on first use: most inputs have no record at all.
var schemas = sync.OnceValue(func() schemaTable {
	table := schemaTable{map[string]*schema{}, map[string]*schema{}}
	add := func(rows []schemaRow, aliased bool) {
		for _, row := range rows {
			s := &schema{mnemonic: row.mnemonic, owner: row.owner, family: row.family, joint: row.joint,
				verify: row.verify, aliased: aliased && !row.inline}
			for _, spec := range strings.Fields(row.fields) {
				var f field
				f.name, f.class, _ = strings.Cut(spec, ":")
				f.name, f.optional = strings.CutSuffix(f.name, "?")
				f.class, f.brackets, f.list = strings.Cut(f.class, "...")
				s.fields = append(s.fields, f)
			}
			class := strings.TrimSuffix(strings.TrimPrefix(row.owner, "LLVM_"), "Attr") + "Attr"
			table.byMnemonic[s.mnemonic], table.byClass[class] = s, s
		}
	}
	add(slices.Concat(loopSchemas(), debugSchemas, aliasingSchemas), true)
	add(plainSchemas, false)
	table.byClass["DIExpressionAttr"] = expressionSchema
	return table
})

func newRecord(mnemonic string, values ...ir.Attr) *Record {
	return schemas().byMnemonic[mnemonic].record(values)
}

// NoMemoryEffects returns the "memory_effects" of a function that touches no memory.
func NoMemoryEffects() ir.Attr {
	return newRecord("memory_effects", slices.Repeat([]ir.Attr{ir.IntOf(ir.I64, 0)}, 6)...)
}

// emptyExpression returns the "di_expression" with no steps. It does not read the table of
// schemas, since loading the dialect needs it.
func emptyExpression() ir.Attr { return expressionSchema.record([]ir.Attr{nil}) }

var expressionSchema = &schema{mnemonic: "di_expression", owner: "LLVM_DIExpressionAttr", joint: ", ",
	fields: []field{{name: "operations", class: "DIExpressionElemAttr", optional: true, list: true, brackets: "[]"}}}

func verifyScope(r *Record) error {
	if id := r.Get("id"); !ir.Is[*ir.StringAttr](id) && !ir.Is[*ir.DistinctAttr](id) {
		return errors.New("id of an alias scope must be a StringAttr or a DistrinctAttr") // MLIR's spelling
	}
	return nil
}

func verifyFeatures(r *Record) error {
	for _, feature := range r.List("features") {
		switch text := feature.(*ir.StringAttr).Value; {
		case text == "":
			return errors.New("target features can not be null or empty")
		case text[0] != '+' && text[0] != '-':
			return errors.New("target features must start with '+' or '-'")
		case strings.Contains(text, ","):
			return errors.New("target features can not contain ','")
		}
	}
	return nil
}

func verifyModuleFlag(r *Record) error {
	switch key, value := r.Get("key").(*ir.StringAttr), r.Get("value"); key.Value {
	case "CG Profile":
		if !ir.ArrayOfKind("", recordKind("cgprofile_entry", "")).Accepts(value) {
			return errors.New("'CG Profile' key expects an array of '#llvm.cgprofile_entry'")
		}
	case "ProfileSummary":
		if !isRecord(value, "profile_summary") {
			return errors.New("'ProfileSummary' key expects a '#llvm.profile_summary' attribute")
		}
	default:
		if !ir.Is[*ir.IntAttr](value) && !ir.Is[*ir.StringAttr](value) {
			return fmt.Errorf("only integer and string values are currently supported for unknown key '%v'", key)
		}
	}
	return nil
}
