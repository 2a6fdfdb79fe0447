package spirv

import (
	"math"
	"slices"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/record"
)

// records has the declarations of the attributes with named fields.
var records = sync.OnceValue(func() []*record.Def {
	number, array := record.Range(math.MinInt32, maxWord), record.Full(ir.ArrayKind)
	limit := func(name string, usual int64) record.Field {
		return record.Defaulted(name, number, func() ir.Attr { return record.Int(usual) })
	}
	matrix := []record.Field{
		record.Required("m_size", number), record.Required("n_size", number), record.Required("k_size", number),
		record.Required("a_type", record.AnyType), record.Required("b_type", record.AnyType),
		record.Required("c_type", record.AnyType), record.Required("result_type", record.AnyType),
	}
	scope := record.Required("scope", record.Stripped(Enum("Scope").Kind()))
	return []*record.Def{
		{Name: resourceLimitsRecord, Fields: []record.Field{
			limit("max_compute_shared_memory_size", 16384),
			limit("max_compute_workgroup_invocations", 128),
			record.Defaulted("max_compute_workgroup_size", array, func() ir.Attr { return i32List(128, 128, 64) }),
			limit("subgroup_size", 32),
			record.Optional("min_subgroup_size", number),
			record.Optional("max_subgroup_size", number),
			record.Optional("cooperative_matrix_properties_khr", array),
			record.Optional("cooperative_matrix_properties_nv", array),
		}},
		{Name: entryPointABIRecord, Fields: []record.Field{
			record.Optional("workgroup_size", record.Stripped(ir.I32ArrayKind)),
			record.Optional("subgroup_size", number),
			record.Optional("target_width", number),
		}},
		{Name: linkageRecord, Fields: []record.Field{
			record.Required("linkage_name", record.Full(ir.StringKind)),
			record.Required("linkage_type", record.Stripped(Enum("LinkageType").Kind())),
		}},
		{Name: "spirv.coop_matrix_props_khr", Fields: append(slices.Clone(matrix), record.Required("acc_sat", record.Bool), scope)},
		{Name: "spirv.coop_matrix_props_nv", Fields: append(slices.Clone(matrix), scope)},
		{Name: "spirv.cache_control_load_intel", Fields: []record.Field{
			record.Required("cache_level", number), record.Required("load_cache_control", record.Keyword(Enum("LoadCacheControl"))),
		}},
		{Name: "spirv.cache_control_store_intel", Fields: []record.Field{
			record.Required("cache_level", number), record.Required("store_cache_control", record.Keyword(Enum("StoreCacheControl"))),
		}},
	}
})

// The records that other code refers to.
const (
	resourceLimitsRecord = "spirv.resource_limits"
	entryPointABIRecord  = "spirv.entry_point_abi"
	linkageRecord        = "spirv.linkage_attributes"
)

func recordNamed(name string) *record.Def {
	return records()[slices.IndexFunc(records(), func(d *record.Def) bool { return d.Name == name })]
}

// recordKind returns the kind of a record that formats write in full.
func recordKind(name string) *ir.AttrKind {
	return &ir.AttrKind{Is: func(a ir.Attr) bool { return recordNamed(name).Declares(a) }}
}

// Linkage returns the "linkage_attributes" for a name. Kind is "Export", "Import" or "LinkOnceODR".
func Linkage(name, kind string) *record.Attr {
	return ir.Must(recordNamed(linkageRecord).NewAttr(ir.Str(name), EnumAttr("LinkageType", kind)))
}

// i32List returns [1 : i32, 2 : i32].
func i32List(values ...int64) ir.Attr {
	elems := make([]ir.Attr, len(values))
	for i, n := range values {
		elems[i] = ir.IntOf(ir.I32, n)
	}
	return ir.Array(elems...)
}
