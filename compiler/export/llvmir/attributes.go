package llvmir

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/record"
)

// keywordAttributes are the function attributes that LLVM writes without quotes, in its order.
const keywordAttributes = ` alwaysinline builtin cold convergent coro_only_destroy_when_complete coro_elide_safe
	disable_sanitizer_instrumentation fn_ret_thunk_extern hot hybrid_patchable inlinehint jumptable minsize mustprogress naked
	nobuiltin nocallback nocf_check nocreateundeforpoison nodivergencesource noduplicate nofree noimplicitfloat noinline nomerge
	noprofile norecurse noredzone noreturn nosanitize_bounds nosanitize_coverage nosync nounwind nonlazybind
	null_pointer_is_valid optforfuzzing optdebug optsize optnone presplitcoroutine returns_twice safestack sanitize_address
	sanitize_hwaddress sanitize_memtag sanitize_memory sanitize_numerical_stability sanitize_realtime
	sanitize_realtime_blocking sanitize_thread sanitize_type shadowcallstack skipprofile speculatable
	speculative_load_hardening ssp sspreq sspstrong strictfp willreturn memory alignstack uwtable vscale_range `

var keywordOrder = sync.OnceValue(func() []string { return strings.Fields(keywordAttributes) })

// group returns a reference to the group of these attributes, or "" if there are none.
func (e *exporter) group(attributes []string) string {
	if len(attributes) == 0 {
		return ""
	}
	rank := func(attribute string) uint {
		keyword, _, _ := strings.Cut(attribute, "(")
		return uint(slices.Index(keywordOrder(), keyword)) // those in quotes go last
	}
	slices.SortFunc(attributes, func(a, b string) int { return cmp.Or(cmp.Compare(rank(a), rank(b)), strings.Compare(a, b)) })
	return " #" + e.groups.add(strings.Join(slices.Compact(attributes), " "))
}

// passthrough returns attributes that are given as names, or pairs of a name and a value.
func (e *exporter) passthrough(list ir.Attr) []string {
	return mapped(llvm.Elems(list), func(a ir.Attr) string {
		words := texts(a)
		if name, ok := a.(*ir.StringAttr); ok {
			words = []string{name.Value, ""}
		} else if len(words) != 2 || len(llvm.Elems(a)) != 2 {
			e.refuse("expected the attribute %v to be a string or a pair of strings", a)
		}
		name, value := words[0], words[1]
		switch _, err := strconv.ParseUint(value, 10, 32); {
		case !slices.Contains(keywordOrder(), name):
			return quote(name) + when(value != "", "="+quote(value))
		case name == "alignstack" && err == nil:
			return name + "=" + value
		case name == "alignstack" || name == "memory" || name == "vscale_range" || value != "":
			e.refuse("LLVM attribute '%s' cannot be given with the value %q", name, value)
		}
		return name
	})
}

// functionAttributes returns the attributes of a function or of a call.
func (e *exporter) functionAttributes(op *ir.Op) []string {
	list := e.passthrough(op.FindAttr("passthrough"))
	pair := func(name, value string) { list = append(list, quote(name)+"="+quote(value)) }
	for _, attr := range op.AppendProps(nil) {
		fields, _ := attr.Value.(*record.Attr)
		switch name := attr.Name; name {
		case "convergent", "no_inline", "always_inline", "inline_hint", "no_unwind", "will_return":
			list = append(list, strings.ReplaceAll(name, "_", ""))
		case "optimize_none":
			list = append(list, "optnone")
		case "target_cpu", "tune_cpu", "reciprocal_estimates", "prefer_vector_width", "denormal_fp_math", "denormal_fp_math_f32",
			"fp_contract", "instrument_function_entry", "instrument_function_exit":
			pair(strings.ReplaceAll(name, "_", "-"), op.FindStr(name))
		case "no_infs_fp_math", "no_nans_fp_math", "no_signed_zeros_fp_math":
			pair(strings.ReplaceAll(name, "_", "-"), strconv.FormatBool(op.FindFlag(name)))
		case "arm_streaming":
			list = append(list, `"aarch64_pstate_sm_enabled"`)
		case "arm_locally_streaming":
			list = append(list, `"aarch64_pstate_sm_body"`)
		case "arm_streaming_compatible":
			list = append(list, `"aarch64_pstate_sm_compatible"`)
		case "arm_new_za", "arm_in_za", "arm_out_za", "arm_inout_za", "arm_preserves_za":
			list = append(list, quote("aarch64"+strings.TrimPrefix(name, "arm")))
		case "target_features":
			pair("target-features", strings.Join(texts(fields.Get("features")), ","))
		case "frame_pointer":
			pair("frame-pointer", fields.Case("framePointerKind"))
		case "uwtable_kind":
			if kind := fields.Case("uwtableKind"); kind != "none" {
				list = append(list, "uwtable"+when(kind == "sync", "(sync)"))
			}
		case "vscale_range":
			list = append(list, fmt.Sprintf("vscale_range(%d,%d)", fields.Int("minRange"), fields.Int("maxRange")))
		case "memory_effects":
			list = append(list, memoryEffects(fields))
		case "vec_type_hint", "work_group_size_hint", "reqd_work_group_size", "intel_reqd_sub_group_size":
			e.refuse("the attribute '%s' is not supported", name)
		}
	}
	return list
}

func memoryEffects(r *record.Attr) string {
	other := r.Case("other")
	var list []string
	for _, place := range []string{"argMem", "inaccessibleMem", "errnoMem", "targetMem0", "targetMem1"} {
		if effect := r.Case(place); effect != other {
			list = append(list, strings.ToLower(strings.Replace(place, "target", "target_", 1))+": "+effect)
		}
	}
	if other != "none" || list == nil {
		list = slices.Insert(list, 0, other)
	}
	return "memory(" + commas(list) + ")"
}

// parameterAttributes returns the attributes of an argument or a result, each after a space.
func (e *exporter) parameterAttributes(dict *ir.DictAttr) (text string) {
	if dict.Len() == 0 {
		return ""
	}
	for name := range strings.FieldsSeq(`allocalign allocptr inreg nest noalias nofree noundef nonnull readnone readonly returned
		signext writeonly zeroext byref byval elementtype inalloca preallocated sret align nocapture dereferenceable
		dereferenceable_or_null alignstack range`) {
		value := dict.Get("llvm." + name)
		if value != nil && name == "range" && !llvm.IsRecord(value, "constant_range") {
			e.refuse("the attribute 'llvm.range' must be a #llvm.constant_range, not %v", value)
		}
		switch a := value.(type) {
		case nil:
		case *ir.UnitAttr:
			text += " " + strings.Replace(name, "nocapture", "captures(none)", 1)
		case *ir.TypeAttr:
			text += " " + name + "(" + e.typ(a.Value) + ")"
		case *ir.IntAttr:
			text += cmp.Or(when(name == "align", " align "+a.Value.String()), " "+name+"("+a.Value.String()+")")
		default:
			bounds, ok := a.(*record.Attr)
			if !ok || !llvm.IsRecord(bounds, "constant_range") {
				e.refuse("the attribute 'llvm.%s' cannot have the value %v", name, a)
			}
			lower, upper := bounds.Get("lower").(*ir.IntAttr), bounds.Get("upper").(*ir.IntAttr)
			text += fmt.Sprintf(" range(%s %v, %v)", e.typ(lower.Type()), lower.Value, upper.Value)
		}
	}
	return text
}

// convention returns an operation's calling convention after a space, unless it is C's.
func convention(op *ir.Op) string {
	switch n := op.FindInt("CConv"); {
	case n == 0:
		return ""
	case n <= 20 && n != 10 && n != 11: // the ones that LLVM and MLIR spell alike
		return " " + llvm.CConv.Name(n)
	default:
		return " cc" + decimal(n)
	}
}

// flags returns the promises of an instruction, each after a space.
func flags(op *ir.Op) (text string) {
	for i, a := range op.Props() {
		n, _ := ir.IntValue(a)
		switch name := op.Def.Attrs[i].Name; {
		case a == nil:
		case name == llvm.OverflowAttr:
			text += when(num.Flags(n)&num.NUW != 0, " nuw") + when(num.Flags(n)&num.NSW != 0, " nsw")
		case name == llvm.ExactAttr:
			text += " exact"
		case name == "isDisjoint":
			text += " disjoint"
		case name == "nonNeg":
			text += " nneg"
		case name == llvm.FastMathAttr && n != 0 && mayBeFast(op):
			names := strings.Split(llvm.FastMath.Name(n), ", ")
			if last := len(names) - 1; names[last] == "reassoc" { // LLVM puts it first
				names = append(names[last:], names[:last]...)
			}
			text += " " + strings.Join(names, " ")
		}
	}
	return text
}

// mayBeFast reports whether LLVM allows fast-math flags on the operation.
func mayBeFast(op *ir.Op) bool {
	if op.NumResults() == 0 {
		return false
	}
	leaf, _, _ := llvm.Leaves(op.Type())
	return op.Is(llvm.FCmp) || llvm.IsFloat(leaf)
}
