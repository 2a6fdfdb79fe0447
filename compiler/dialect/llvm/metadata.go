package llvm

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/record"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// loopRecords declares the hints on loops.
func loopRecords(k *fieldKinds) []*record.Def {
	annotation := nestedField("loop_annotation", "LoopAnnotationAttr")
	return []*record.Def{
		{Name: "llvm.loop_vectorize", Class: "LoopVectorizeAttr", Aliased: true, Fields: []record.Field{
			record.Optional("disable", k.boolAttr), record.Optional("predicateEnable", k.boolAttr),
			record.Optional("scalableEnable", k.boolAttr), record.Optional("width", k.integerAttr),
			record.Optional("followupVectorized", annotation), record.Optional("followupEpilogue", annotation),
			record.Optional("followupAll", annotation),
		}},
		{Name: "llvm.loop_interleave", Class: "LoopInterleaveAttr", Aliased: true, Fields: []record.Field{
			record.Required("count", k.integerAttr),
		}},
		{Name: "llvm.loop_unroll", Class: "LoopUnrollAttr", Aliased: true, Fields: []record.Field{
			record.Optional("disable", k.boolAttr), record.Optional("count", k.integerAttr),
			record.Optional("runtimeDisable", k.boolAttr), record.Optional("full", k.boolAttr),
			record.Optional("followupUnrolled", annotation), record.Optional("followupRemainder", annotation),
			record.Optional("followupAll", annotation),
		}},
		{Name: "llvm.loop_unroll_and_jam", Class: "LoopUnrollAndJamAttr", Aliased: true, Fields: []record.Field{
			record.Optional("disable", k.boolAttr), record.Optional("count", k.integerAttr),
			record.Optional("followupOuter", annotation), record.Optional("followupInner", annotation),
			record.Optional("followupRemainderOuter", annotation), record.Optional("followupRemainderInner", annotation),
			record.Optional("followupAll", annotation),
		}},
		{Name: "llvm.loop_licm", Class: "LoopLICMAttr", Aliased: true, Fields: []record.Field{
			record.Optional("disable", k.boolAttr), record.Optional("versioningDisable", k.boolAttr),
		}},
		{Name: "llvm.loop_distribute", Class: "LoopDistributeAttr", Aliased: true, Fields: []record.Field{
			record.Optional("disable", k.boolAttr), record.Optional("followupCoincident", annotation),
			record.Optional("followupSequential", annotation), record.Optional("followupFallback", annotation),
			record.Optional("followupAll", annotation),
		}},
		{Name: "llvm.loop_pipeline", Class: "LoopPipelineAttr", Aliased: true, Fields: []record.Field{
			record.Optional("disable", k.boolAttr), record.Optional("initiationinterval", k.integerAttr),
		}},
		{Name: "llvm.loop_peeled", Class: "LoopPeeledAttr", Aliased: true, Fields: []record.Field{
			record.Optional("count", k.integerAttr),
		}},
		{Name: "llvm.loop_unswitch", Class: "LoopUnswitchAttr", Aliased: true, Fields: []record.Field{
			record.Optional("partialDisable", k.boolAttr),
		}},
		{Name: "llvm.loop_annotation", Class: "LoopAnnotationAttr", Aliased: true, Fields: []record.Field{
			record.Optional("disableNonforced", k.boolAttr),
			record.Optional("vectorize", nestedField("loop_vectorize", "LoopVectorizeAttr")),
			record.Optional("interleave", nestedField("loop_interleave", "LoopInterleaveAttr")),
			record.Optional("unroll", nestedField("loop_unroll", "LoopUnrollAttr")),
			record.Optional("unrollAndJam", nestedField("loop_unroll_and_jam", "LoopUnrollAndJamAttr")),
			record.Optional("licm", nestedField("loop_licm", "LoopLICMAttr")),
			record.Optional("distribute", nestedField("loop_distribute", "LoopDistributeAttr")),
			record.Optional("pipeline", nestedField("loop_pipeline", "LoopPipelineAttr")),
			record.Optional("peeled", nestedField("loop_peeled", "LoopPeeledAttr")),
			record.Optional("unswitch", nestedField("loop_unswitch", "LoopUnswitchAttr")),
			record.Optional("mustProgress", k.boolAttr), record.Optional("isVectorized", k.boolAttr),
			record.Optional("startLoc", k.fusedLoc), record.Optional("endLoc", k.fusedLoc),
			emptyByDefault("parallelAccesses", record.List(nestedField("access_group", "AccessGroupAttr"), "")),
		}},
	}
}

// aliasingRecords declares what accesses to memory say of one another.
func aliasingRecords(k *fieldKinds) []*record.Def {
	descriptor := nestedField("tbaa_type_desc", "TBAATypeDescriptorAttr")
	return []*record.Def{
		{Name: "llvm.alias_scope_domain", Class: "LLVM_AliasScopeDomainAttr", Aliased: true, Fields: []record.Field{
			record.Required("id", k.attribute), record.Optional("description", k.stringAttr),
		}},
		{Name: "llvm.alias_scope", Class: "LLVM_AliasScopeAttr", Aliased: true, Verify: verifyScope, Fields: []record.Field{
			record.Required("id", k.attribute),
			record.Required("domain", nestedField("alias_scope_domain", "AliasScopeDomainAttr")),
			record.Optional("description", k.stringAttr),
		}},
		{Name: "llvm.access_group", Class: "LLVM_AccessGroupAttr", Aliased: true, Fields: []record.Field{
			record.Required("id", k.distinct),
		}},
		{Name: "llvm.tbaa_root", Class: "LLVM_TBAARootAttr", Aliased: true, BareIfEmpty: true, Fields: []record.Field{
			record.Optional("id", k.stringAttr),
		}},
		{Name: "llvm.tbaa_member", Class: "LLVM_TBAAMemberAttr", Separator: ", ", Fields: []record.Field{
			record.Required("typeDesc", anyOfField("TBAANodeAttr", []string{"tbaa_root", "tbaa_type_desc"})),
			record.Required("offset", record.Int64),
		}},
		{Name: "llvm.tbaa_type_desc", Class: "LLVM_TBAATypeDescriptorAttr", Aliased: true, Fields: []record.Field{
			record.Required("id", record.String),
			record.Required("members", record.List(nestedField("tbaa_member", "TBAAMemberAttr"), "{}")),
		}},
		{Name: "llvm.tbaa_tag", Class: "LLVM_TBAATagAttr", Aliased: true, Fields: []record.Field{
			record.Required("base_type", descriptor), record.Required("access_type", descriptor),
			record.Required("offset", record.Int64), zeroByDefault("constant", record.Bool),
		}},
		{Name: "llvm.mmra_tag", Class: "LLVM_MMRATagAttr", Aliased: true, Separator: ":", Fields: []record.Field{
			record.Required("prefix", record.String), record.Required("suffix", record.String),
		}},
	}
}

// plainRecords declares the attributes of functions, parameters and modules.
func plainRecords(k *fieldKinds) []*record.Def {
	access := enumField("ModRefInfo", casesOf("LLVM ModRefInfo", "none read write readwrite"))
	bound := boundField()
	return []*record.Def{
		{Name: "llvm.address_space", Class: "LLVM_AddressSpaceAttr", Separator: ", ", Fields: []record.Field{
			record.Required("addressSpace", k.unsigned),
		}},
		{Name: "llvm.framePointerKind", Class: "FramePointerKindAttr", Separator: ", ", Fields: []record.Field{
			record.Required("framePointerKind", enumField("FramePointerKind", casesOf("LLVM FramePointerKind", "none non-leaf all reserved non-leaf-no-reserve"))),
		}},
		{Name: "llvm.uwtableKind", Class: "UWTableKindAttr", Separator: ", ", Fields: []record.Field{
			record.Required("uwtableKind", enumField("UWTableKind", casesOf("LLVM Unwind Behavior", "none sync async"))),
		}},
		{Name: "llvm.memory_effects", Class: "LLVM_MemoryEffectsAttr", Fields: []record.Field{
			record.Required("other", access), record.Required("argMem", access), record.Required("inaccessibleMem", access),
			record.Required("errnoMem", access), record.Required("targetMem0", access),
			record.Required("targetMem1", access),
		}},
		{Name: "llvm.constant_range", Class: "LLVM_ConstantRangeAttr", Separator: ", ", Fields: []record.Field{
			record.Required("type", integerTypeField()), record.Required("lower", bound), record.Required("upper", bound),
		}},
		{Name: "llvm.vscale_range", Class: "LLVM_VScaleRangeAttr", Fields: []record.Field{
			record.Required("minRange", k.integerAttr), record.Required("maxRange", k.integerAttr),
		}},
		{Name: "llvm.target_features", Class: "LLVM_TargetFeaturesAttr", Separator: ", ", Verify: verifyFeatures, Fields: []record.Field{
			record.Required("features", record.List(k.stringAttr, "[]")),
		}},
		{Name: "llvm.target", Class: "LLVM_TargetAttr", Fields: []record.Field{
			record.Required("triple", k.stringAttr), record.Required("chip", k.stringAttr),
			record.Optional("features", nestedField("target_features", "TargetFeaturesAttr")),
		}},
		{Name: "llvm.blocktag", Class: "LLVM_BlockTagAttr", Fields: []record.Field{
			record.Required("id", k.uint32),
		}},
		{Name: "llvm.blockaddress", Class: "LLVM_BlockAddressAttr", Fields: []record.Field{
			record.Required("function", k.symbol), record.Required("tag", nestedField("blocktag", "BlockTagAttr")),
		}},
		{Name: "llvm.vec_type_hint", Class: "LLVM_VecTypeHintAttr", Fields: []record.Field{
			record.Required("hint", k.typeAttr), zeroByDefault("is_signed", record.Bool),
		}},
		{Name: "llvm.dereferenceable", Class: "LLVM_DereferenceableAttr", Fields: []record.Field{
			record.Required("bytes", k.uint64), zeroByDefault("mayBeNull", record.Bool),
		}},
		{Name: "llvm.dependent_libraries", Class: "LLVM_DependentLibrariesAttr", Separator: ", ", Fields: []record.Field{
			emptyByDefault("libs", record.List(k.stringAttr, "")),
		}},
		{Name: "llvm.mlir.workgroup_attribution", Class: "WorkgroupAttributionAttr", Separator: ", ", Fields: []record.Field{
			record.Required("num_elements", k.integerAttr), record.Required("element_type", k.typeAttr),
		}},
		{Name: "llvm.mlir.module_flag", Class: "ModuleFlagAttr", Separator: ", ", Verify: verifyModuleFlag, Fields: []record.Field{
			record.Required("behavior", enumField("ModFlagBehavior", casesOf("LLVM Module Flag Behavior", "1 error warning require override append append_unique max min"))),
			record.Required("key", k.stringAttr), record.Required("value", k.attribute),
		}},
		{Name: "llvm.cgprofile_entry", Class: "ModuleFlagCGProfileEntryAttr", Fields: []record.Field{
			record.Optional("from", k.symbol), record.Optional("to", k.symbol), record.Required("count", k.uint64),
		}},
		{Name: "llvm.profile_summary_detailed", Class: "ModuleFlagProfileSummaryDetailedAttr", Fields: []record.Field{
			record.Required("cut_off", k.uint32), record.Required("min_count", k.uint64),
			record.Required("num_counts", k.uint32),
		}},
		{Name: "llvm.profile_summary", Class: "ModuleFlagProfileSummaryAttr", Fields: []record.Field{
			record.Required("format", enumField("ProfileSummaryFormatKind", casesOf("LLVM ProfileSummary format kinds", "SampleProfile InstrProf CSInstrProf"))),
			record.Required("total_count", k.uint64), record.Required("max_count", k.uint64),
			record.Required("max_internal_count", k.uint64), record.Required("max_function_count", k.uint64),
			record.Required("num_counts", k.uint64), record.Required("num_functions", k.uint64),
			record.Optional("is_partial_profile", k.maybeUint64), record.Optional("partial_profile_ratio", k.floatAttr),
			record.Required("detailed_summary", record.List(nestedField("profile_summary_detailed", "ModuleFlagProfileSummaryDetailedAttr"), "")),
		}},
	}
}

// NoMemoryEffects returns the "memory_effects" of a function that touches no memory.
func NoMemoryEffects() ir.Attr {
	return newRecord("memory_effects", slices.Repeat([]ir.Attr{record.Int(0)}, 6)...)
}

func integerTypeField() *record.Kind {
	kind := record.AnyType.Called("IntegerType")
	kind.Parse = func(p *syntax.Parser, _ []ir.Attr) ir.Attr { return ir.TypeOf(p.TypeOfClass(ir.IntegerClass)) }
	return kind
}

// boundField is a number of the integer type in the first field.
func boundField() *record.Kind {
	return &record.Kind{
		Class: "APInt",
		Parse: func(p *syntax.Parser, earlier []ir.Attr) ir.Attr {
			t := earlier[0].(*ir.TypeAttr).Value
			return ir.NewInt(t, p.Bits(ir.BitWidth(t)))
		},
		Print: func(w *ir.Writer, bound ir.Attr) { w.Str(bound.(*ir.IntAttr).Value.Text(true)) },
	}
}

func verifyScope(r record.Values) error {
	if id := r.Get("id"); !ir.Is[*ir.StringAttr](id) && !ir.Is[*ir.DistinctAttr](id) {
		return errors.New("id of an alias scope must be a StringAttr or a DistrinctAttr") // MLIR's spelling
	}
	return nil
}

func verifyFeatures(r record.Values) error {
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

func verifyModuleFlag(r record.Values) error {
	key := r.Get("key").(*ir.StringAttr)
	value := r.Get("value")
	switch key.Value {
	case "CG Profile":
		if !ir.ArrayOfKind("", recordKind("cgprofile_entry", "")).Accepts(value) {
			return errors.New("'CG Profile' key expects an array of '#llvm.cgprofile_entry'")
		}
	case "ProfileSummary":
		if !IsRecord(value, "profile_summary") {
			return errors.New("'ProfileSummary' key expects a '#llvm.profile_summary' attribute")
		}
	default:
		if !ir.Is[*ir.IntAttr](value) && !ir.Is[*ir.StringAttr](value) {
			return fmt.Errorf("only integer and string values are currently supported for unknown key '%v'", key)
		}
	}
	return nil
}
