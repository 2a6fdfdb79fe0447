package llvmir

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/record"
)

// metadata is a module's metadata nodes, and the names that some have.
type metadata struct {
	nodes numbered
	named ir.Writer

	descriptors map[*record.Attr]string // of types, which share too much to be walked at each use
}

// node returns a reference to the node with these operands.
func (m *metadata) node(operands ...string) string {
	return "!" + m.nodes.add("!{"+commas(operands)+"}")
}

// distinct returns a reference to the node that stands for key. Its operands may refer to it.
func (m *metadata) distinct(key any, operands func(self string) []string) string {
	i, isNew := m.nodes.number(key)
	self := "!" + strconv.Itoa(i)
	if isNew {
		text := "distinct !{" + commas(operands(self)) + "}"
		m.nodes.texts[i] = text
	}
	return self
}

func (m *metadata) name(name string, nodes []string) {
	if len(nodes) > 0 {
		line(&m.named, "!", name, " = !{", commas(nodes), "}")
	}
}

func metaString(s string) string { return "!" + quote(s) }

// optionalStrings returns those of a record's fields that are strings.
func optionalStrings(r *record.Attr, names ...string) (operands []string) {
	for _, name := range names {
		if !r.Has(name) {
			continue
		}
		if s, ok := r.Get(name).(*ir.StringAttr); ok {
			operands = append(operands, metaString(s.Value))
		}
	}
	return operands
}

func (e *exporter) moduleMetadata() {
	single := func(text string) string { return e.node(metaString(text)) }
	for _, name := range []string{"llvm.ident", "llvm.commandline"} {
		if text := e.module.Str(name); text != "" {
			e.name(name, []string{single(text)})
		}
	}
	e.name("llvm.dependent-libraries", mapped(texts(e.module.Attr("llvm.dependent_libraries")), single))
	var options, flags []string
	versioned := false
	for op := range e.module.Body().Ops() {
		e.at = op
		if op.Is(llvm.LinkerOptions) {
			options = append(options, e.node(mapped(texts(op.Attr("options")), metaString)...))
		} else if op.Is(llvm.ModuleFlags) {
			for _, flag := range llvm.Elems(op.Attr("flags")) {
				flags = append(flags, e.moduleFlag(flag.(*record.Attr)))
				versioned = versioned || flag.(*record.Attr).Get("key") == ir.Str(debugVersion)
			}
		}
	}
	if !versioned {
		flags = append(flags, e.node("i32 2", metaString(debugVersion), "i32 3"))
	}
	e.name("llvm.linker.options", options)
	e.name("llvm.module.flags", flags)
}

const debugVersion = "Debug Info Version"

func (e *exporter) moduleFlag(flag *record.Attr) string {
	operands := append([]string{"i32 " + decimal(flag.Int("behavior"))}, optionalStrings(flag, "key", "value")...)
	if n, ok := flag.Get("value").(*ir.IntAttr); ok {
		operands = append(operands, "i32 "+e.constant(n, ir.I32))
	}
	if len(operands) != 3 {
		e.refuse("the module flag %v is not supported", flag.Get("key"))
	}
	return e.node(operands...)
}

// attachments returns the metadata that follows an instruction.
func (e *exporter) attachments(op *ir.Op) (text string) {
	attach := func(kind, node string) { text += ", !" + kind + " " + node }
	for i, a := range op.Props() {
		if a == nil {
			continue
		}
		list := llvm.Elems(a)
		switch op.Def.Attrs[i].Name {
		case "branch_weights":
			if weights := op.Ints("branch_weights"); len(weights) > 0 {
				attach("prof", e.node(append([]string{metaString("branch_weights")}, mapped(weights, i32)...)...))
			}
		case "nontemporal":
			attach("nontemporal", e.node("i32 1"))
		case "invariant":
			attach("invariant.load", e.node())
		case "invariantGroup":
			attach("invariant.group", e.node())
		case "dereferenceable":
			r := a.(*record.Attr)
			attach("dereferenceable"+when(r.Int("mayBeNull") != 0, "_or_null"), e.node("i64 "+decimal(r.Int("bytes"))))
		case "alias_scopes":
			attach("alias.scope", e.node(mapped(list, e.aliasing)...))
		case "noalias_scopes":
			attach("noalias", e.node(mapped(list, e.aliasing)...))
		case "access_groups":
			if groups := mapped(list, e.aliasing); len(groups) == 1 {
				attach("llvm.access.group", groups[0])
			} else if len(groups) > 1 {
				attach("llvm.access.group", e.node(groups...))
			}
		case "tbaa":
			if len(list) == 1 { // LLVM has no way to say more
				attach("tbaa", e.aliasing(list[0]))
			}
		case "loop_annotation":
			attach("llvm.loop", e.loop(a.(*record.Attr)))
		}
	}
	return text
}

func i32(n int64) string { return "i32 " + decimal(n) }

// aliasing returns the node of a scope, an access group or a part of the type-based analysis.
func (e *exporter) aliasing(a ir.Attr) string {
	r := a.(*record.Attr)
	offset := func(r *record.Attr) string { return "i64 " + decimal(r.Int("offset")) }
	switch r.Def().Name {
	case "llvm.access_group":
		return e.distinct(r, func(string) []string { return nil })
	case "llvm.tbaa_tag":
		operands := []string{e.aliasing(r.Get("base_type")), e.aliasing(r.Get("access_type")), offset(r)}
		if r.Int("constant") != 0 {
			operands = append(operands, "i64 1")
		}
		return e.node(operands...)
	case "llvm.tbaa_type_desc":
		if node, ok := e.descriptors[r]; ok {
			return node
		}
		operands := optionalStrings(r, "id")
		for _, member := range r.List("members") {
			operands = append(operands, e.aliasing(member.(*record.Attr).Get("typeDesc")), offset(member.(*record.Attr)))
		}
		e.descriptors[r] = e.node(operands...)
		return e.descriptors[r]
	}
	var rest []string
	if r.Has("domain") {
		domain := r.Get("domain")
		rest = append(rest, e.aliasing(domain))
	}
	rest = append(rest, optionalStrings(r, "description")...)
	if id := optionalStrings(r, "id"); id != nil {
		return e.node(append(id, rest...)...)
	}
	return e.distinct(r, func(self string) []string { return append([]string{self}, rest...) })
}

// loopHints says how each field of a loop annotation is written, as field=name:form. A "flag" is
// there if the field is true, "not" is its inverse as a value, and "choice" is name.disable or
// name.enable.
const loopHints = `disableNonforced=disable_nonforced:flag mustProgress=mustprogress:flag isVectorized=isvectorized:i32
	vectorize.disable=vectorize.enable:not vectorize.predicateEnable=vectorize.predicate.enable:i1
	vectorize.scalableEnable=vectorize.scalable.enable:i1 vectorize.width=vectorize.width:i32
	vectorize.followupVectorized=vectorize.followup_vectorized vectorize.followupEpilogue=vectorize.followup_epilogue
	vectorize.followupAll=vectorize.followup_all interleave.count=interleave.count:i32
	unroll.disable=unroll:choice unroll.count=unroll.count:i32 unroll.runtimeDisable=unroll.runtime.disable:flag
	unroll.full=unroll.full:flag unroll.followupUnrolled=unroll.followup_unrolled
	unroll.followupRemainder=unroll.followup_remainder unroll.followupAll=unroll.followup_all
	unrollAndJam.disable=unroll_and_jam:choice unrollAndJam.count=unroll_and_jam.count:i32
	unrollAndJam.followupOuter=unroll_and_jam.followup_outer unrollAndJam.followupInner=unroll_and_jam.followup_inner
	unrollAndJam.followupRemainderOuter=unroll_and_jam.followup_remainder_outer
	unrollAndJam.followupRemainderInner=unroll_and_jam.followup_remainder_inner unrollAndJam.followupAll=unroll_and_jam.followup_all
	licm.disable=llvm.licm.disable:flag licm.versioningDisable=licm_versioning.disable:flag
	distribute.disable=distribute.enable:not distribute.followupCoincident=distribute.followup_coincident
	distribute.followupSequential=distribute.followup_sequential distribute.followupFallback=distribute.followup_fallback
	distribute.followupAll=distribute.followup_all pipeline.disable=pipeline.disable:i1
	pipeline.initiationinterval=pipeline.initiationinterval:i32 peeled.count=peeled.count:i32
	unswitch.partialDisable=unswitch.partial.disable:flag`

func (e *exporter) loop(annotation *record.Attr) string {
	return e.distinct(annotation, func(self string) []string {
		operands := []string{self}
		for _, field := range []string{"startLoc", "endLoc"} {
			if at, ok := annotation.Get(field).(*ir.LocAttr); ok {
				if node := e.locationNode(e.location(at.Loc, nil, nil)); node != "" {
					operands = append(operands, node)
				}
			}
		}
		for hint := range strings.FieldsSeq(loopHints) {
			path, rest, _ := strings.Cut(hint, "=")
			name, form, _ := strings.Cut(rest, ":")
			value := ir.Attr(annotation)
			for field := range strings.SplitSeq(path, ".") {
				if r, ok := value.(*record.Attr); ok {
					value = r.Get(field)
				}
			}
			if value != nil {
				operands = append(operands, e.loopHint(when(!strings.HasPrefix(name, "llvm."), "llvm.loop.")+name, form, value)...)
			}
		}
		if groups := annotation.List("parallelAccesses"); len(groups) > 0 {
			operands = append(operands, e.node(append([]string{metaString("llvm.loop.parallel_accesses")}, mapped(groups, e.aliasing)...)...))
		}
		return operands
	})
}

func (e *exporter) loopHint(name, form string, value ir.Attr) []string {
	n, _ := ir.IntValue(value)
	operands := []string{metaString(name)}
	switch form {
	case "flag":
		if n == 0 {
			return nil
		}
	case "choice":
		operands[0] = metaString(name + cmp.Or(when(n == 0, ".enable"), ".disable"))
	case "i1", "not":
		operands = append(operands, "i1 "+strconv.FormatBool(n != 0 == (form == "i1")))
	case "i32":
		operands = append(operands, "i32 "+e.constant(value, ir.I32))
	default:
		operands = append(operands, e.loop(value.(*record.Attr)))
	}
	return []string{e.node(operands...)}
}
