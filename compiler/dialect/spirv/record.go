package spirv

import (
	"math"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// record declares an attribute that is written as <name = value, ...>.
type record struct {
	mnemonic string
	optional bool // whether fields may be left out
	fields   []field
}

// field is one named value of a record.
type field struct {
	name     string
	form     fieldForm
	class    string // of an enumeration
	fallback int64  // if not 0, the integer that is the same as none
}

type fieldForm uint8

const (
	intField fieldForm = iota
	boolField
	typeField
	stringField
	arrayField
	sizesField   // array<i32: ...>, stripped
	enumField    // <Case>
	keywordField // Case
)

var (
	resourceLimits = &record{"resource_limits", true, []field{
		{name: "max_compute_shared_memory_size", fallback: 16384},
		{name: "max_compute_workgroup_invocations", fallback: 128},
		{name: "max_compute_workgroup_size", form: arrayField},
		{name: "subgroup_size", fallback: 32},
		{name: "min_subgroup_size"},
		{name: "max_subgroup_size"},
		{name: "cooperative_matrix_properties_khr", form: arrayField},
		{name: "cooperative_matrix_properties_nv", form: arrayField},
	}}
	entryPointABI = &record{"entry_point_abi", true, []field{
		{name: "workgroup_size", form: sizesField}, {name: "subgroup_size"}, {name: "target_width"},
	}}
	linkage = &record{"linkage_attributes", false, []field{
		{name: "linkage_name", form: stringField}, {name: "linkage_type", form: enumField, class: "LinkageType"},
	}}
	records = []*record{
		resourceLimits, entryPointABI, linkage,
		{"coop_matrix_props_khr", false, []field{
			{name: "m_size"}, {name: "n_size"}, {name: "k_size"}, {name: "a_type", form: typeField},
			{name: "b_type", form: typeField}, {name: "c_type", form: typeField}, {name: "result_type", form: typeField},
			{name: "acc_sat", form: boolField}, {name: "scope", form: enumField, class: "Scope"},
		}},
		{"coop_matrix_props_nv", false, []field{
			{name: "m_size"}, {name: "n_size"}, {name: "k_size"}, {name: "a_type", form: typeField},
			{name: "b_type", form: typeField}, {name: "c_type", form: typeField}, {name: "result_type", form: typeField},
			{name: "scope", form: enumField, class: "Scope"},
		}},
		{"cache_control_load_intel", false, []field{
			{name: "cache_level"}, {name: "load_cache_control", form: keywordField, class: "LoadCacheControl"},
		}},
		{"cache_control_store_intel", false, []field{
			{name: "cache_level"}, {name: "store_cache_control", form: keywordField, class: "StoreCacheControl"},
		}},
	}
)

// RecordAttr is an attribute with named fields, such as #spirv.resource_limits,
// #spirv.entry_point_abi or #spirv.linkage_attributes.
type RecordAttr struct {
	ir.AttrBase
	record *record
	values []ir.Attr
}

var recordAttrs ir.Interner[RecordAttr]

func (r *record) attr(values []ir.Attr) *RecordAttr {
	return recordAttrs.Get(new(ir.Key).String(r.mnemonic).Attrs(values), func() *RecordAttr {
		return &RecordAttr{record: r, values: values}
	})
}

// Linkage returns the "linkage_attributes" for a name. Kind is "Export", "Import" or "LinkOnceODR".
func Linkage(name, kind string) *RecordAttr {
	return linkage.attr([]ir.Attr{ir.Str(name), EnumAttr("LinkageType", kind)})
}

func (r *record) index(name string) int {
	return slices.IndexFunc(r.fields, func(f field) bool { return f.name == name })
}

func (r *record) kind() *ir.AttrKind {
	return &ir.AttrKind{Is: func(a ir.Attr) bool {
		value, ok := a.(*RecordAttr)
		return ok && value.record == r
	}}
}

// Get returns a field's value, or nil if it is left out or has its default. Integers are i64.
func (a *RecordAttr) Get(name string) ir.Attr {
	if i := a.record.index(name); i >= 0 {
		return a.values[i]
	}
	return nil
}

// Print writes the fields that do not have their defaults.
func (a *RecordAttr) Print(w *ir.Writer) {
	w.Str("#spirv.").Str(a.record.mnemonic).Byte('<')
	shown := 0
	for i, f := range a.record.fields {
		if a.values[i] == nil {
			continue
		}
		w.Comma(shown).Str(f.name).Str(" = ")
		shown++
		switch n, _ := ir.IntValue(a.values[i]); f.form {
		case intField:
			w.Int(n)
		case keywordField:
			w.Str(Enum(f.class).Name(n))
		case sizesField, enumField:
			w.Stripped(a.values[i])
		default:
			w.Attr(a.values[i])
		}
	}
	w.Byte('>')
}

func (r *record) parse(p *syntax.Parser, _ ir.Type) ir.Attr {
	values, seen := make([]ir.Attr, len(r.fields)), make([]bool, len(r.fields))
	p.Expect("<")
	for n, more := 1, !r.optional || !p.At(">"); more; n++ {
		name, ok := p.OptionalKeyword()
		if !ok {
			p.Fail(p.Pos(), "expected a parameter name in struct")
		}
		p.Expect("=")
		i := r.index(name)
		if i < 0 || seen[i] {
			p.Fail(p.Pos(), "duplicate or unknown struct parameter name: %s", name)
		}
		values[i], seen[i] = r.fields[i].parse(p), true
		if r.optional {
			more = p.Accept(",")
		} else if more = n < len(r.fields); more {
			p.Expect(",")
		}
	}
	p.Expect(">")
	return r.attr(values)
}

// parse reads a field's value. It returns nil for the default.
func (f field) parse(p *syntax.Parser) ir.Attr {
	switch f.form {
	case boolField:
		return ir.Bool(p.Int() != 0)
	case typeField:
		return ir.TypeOf(p.Type())
	case stringField:
		return p.AttrOfKind(ir.StringKind, f.name)
	case sizesField:
		return p.AttrOfKind(ir.I32ArrayKind, f.name)
	case enumField:
		return p.AttrOfKind(Enum(f.class).Kind(), f.name)
	case keywordField:
		return Enum(f.class).Attr(p.EnumValue(Enum(f.class)))
	case arrayField:
		if a := p.AttrOfKind(ir.ArrayKind, f.name); f.name != "max_compute_workgroup_size" || a != i32List(128, 128, 64) {
			return a
		}
	default:
		if n := p.IntIn(math.MinInt32, maxWord); n != f.fallback || n == 0 {
			return ir.IntOf(ir.I64, n)
		}
	}
	return nil
}

// i32List returns [1 : i32, 2 : i32].
func i32List(values ...int64) ir.Attr {
	elems := make([]ir.Attr, len(values))
	for i, n := range values {
		elems[i] = ir.IntOf(ir.I32, n)
	}
	return ir.Array(elems...)
}
