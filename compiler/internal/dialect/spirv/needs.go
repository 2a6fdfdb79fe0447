package spirv

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/record"
)

// Needs is what an operation, a type or an enumeration's case asks of a target.
type Needs struct {
	Since        Version    // the first version that has it
	Removed      Version    // if not 0, the first version that no longer has it
	Extensions   [][]string // one from each list
	Capabilities [][]string // one from each list
}

// parse adds needs that are written like "v1.3 ..v1.5 SPV_A|SPV_B Shader|Kernel".
func (n *Needs) parse(text string) {
	text, _, _ = strings.Cut(text, "<")
	for word := range strings.FieldsSeq(text) {
		minor := Version(word[len(word)-1] - '0')
		switch {
		case strings.HasPrefix(word, "v1."):
			n.Since = max(n.Since, minor)
		case strings.HasPrefix(word, "..v1."):
			if n.Removed == 0 || minor < n.Removed {
				n.Removed = minor + 1
			}
		case strings.HasPrefix(word, "SPV_"):
			n.Extensions = append(n.Extensions, strings.Split(word, "|"))
		default:
			n.Capabilities = append(n.Capabilities, strings.Split(word, "|"))
		}
	}
}

// AddCase adds what a value of the enumeration named class needs; for flags, each that is set.
func (n *Needs) AddCase(class string, value int64) {
	e := enums()[class]
	for i, c := range e.Cases {
		if c.Value == value || e.Separator != "" && c.Value&value != 0 {
			n.parse(e.needs[i])
		}
	}
}

// AddOp adds what an operation and its attributes need, without the types of its values.
func (n *Needs) AddOp(op *ir.Op) {
	if in := InstructionOf(op.Def); in != nil {
		n.parse(in.needs)
	}
	if more := ir.As[neededBy](op); more != nil {
		n.parse(more(op))
	}
	for _, attr := range op.Props() {
		switch attr := attr.(type) {
		case *ir.EnumAttr:
			if class, ours := strings.CutPrefix(attr.Enum.Class, "::mlir::spirv::"); ours {
				n.AddCase(class, attr.Value)
			}
		case *record.Attr:
			if attr.Has("linkage_type") {
				n.AddCase("LinkageType", attr.Int("linkage_type"))
			}
		}
	}
}

// neededBy is the interface of an operation whose needs depend on its types.
type neededBy func(op *ir.Op) string

// AddType adds what a type needs when it is in memory of that class, which may be NoStorage.
func (n *Needs) AddType(t ir.Type, storage StorageClass) {
	switch t := t.(type) {
	case *ir.IntegerType, *ir.FloatType:
		n.addScalar(t, storage)
	case *ir.VectorType:
		if NumElements(t) > 4 {
			n.parse("Vector16")
		}
		n.AddType(t.Elem(), storage)
	case *PointerType:
		n.AddType(t.Pointee, t.Storage)
		n.AddCase("StorageClass", int64(t.Storage))
	case *ArrayType:
		n.AddType(t.Elem, storage)
	case *RuntimeArrayType:
		n.parse("Shader")
		n.AddType(t.Elem, storage)
	case *StructType:
		for _, m := range t.members {
			n.AddType(m.Type, storage)
		}
	case *MatrixType:
		n.parse("Matrix")
		n.AddType(t.Column, storage)
	case *CoopMatrixType:
		n.AddType(t.Elem, storage)
		n.parse("SPV_KHR_cooperative_matrix CooperativeMatrixKHR")
	case *SampledImageType:
		n.AddType(t.Image, storage)
	case *ImageType:
		n.AddCase("Dim", t.Traits[0])
		n.AddCase("ImageFormat", t.Traits[len(t.Traits)-1])
		n.AddType(t.Elem, storage)
	}
}

// narrowStorage returns what it takes to keep 8-bit and 16-bit scalars in a class of memory that
// the host sees. Those needs replace the ones for computing with such scalars.
func narrowStorage(storage StorageClass) (bits8, bits16 string) {
	switch storage {
	case PushConstant:
		return "StoragePushConstant8", "StoragePushConstant16"
	case StorageBuffer:
		return "StorageBuffer8BitAccess", "StorageBuffer16BitAccess"
	case Uniform:
		return "UniformAndStorageBuffer8BitAccess", "StorageUniform16"
	case Input, Output:
		return "", "StorageInputOutput16"
	}
	return "", ""
}

func (n *Needs) addScalar(t ir.Type, storage StorageClass) {
	if t == ir.Type(ir.BF16) {
		n.parse("SPV_KHR_bfloat16")
	}
	switch bits8, bits16 := narrowStorage(storage); {
	case ir.BitWidth(t) == 8 && bits8 != "":
		n.parse("SPV_KHR_8bit_storage " + bits8)
	case ir.BitWidth(t) == 16 && bits16 != "":
		n.parse("SPV_KHR_16bit_storage " + bits16)
	case t == ir.Type(ir.BF16):
		n.parse("BFloat16TypeKHR")
	case t == ir.Type(ir.F16):
		n.parse("Float16")
	case t == ir.Type(ir.F64):
		n.parse("Float64")
	case ir.BitWidth(t) == 8:
		n.parse("Int8")
	case ir.BitWidth(t) == 16:
		n.parse("Int16")
	case ir.BitWidth(t) == 64:
		n.parse("Int64")
	}
}

// ValueTypes returns the types whose needs count for an operation.
func ValueTypes(op *ir.Op) []ir.Type {
	types := append(op.OperandTypes(), op.ResultTypes()...)
	if op.Is(GlobalVariable) {
		types = append(types, op.TypeAttr("type"))
	}
	return types
}

// adopted has, for each version, the extensions that became part of it.
var adopted = [LatestVersion + 1][]string{
	3: {"SPV_KHR_shader_draw_parameters", "SPV_KHR_16bit_storage", "SPV_KHR_device_group", "SPV_KHR_multiview",
		"SPV_KHR_storage_buffer_storage_class", "SPV_KHR_variable_pointers"},
	4: {"SPV_KHR_no_integer_wrap_decoration", "SPV_GOOGLE_decorate_string", "SPV_GOOGLE_hlsl_functionality1",
		"SPV_KHR_float_controls"},
	5: {"SPV_KHR_8bit_storage", "SPV_EXT_descriptor_indexing", "SPV_EXT_shader_viewport_index_layer",
		"SPV_EXT_physical_storage_buffer", "SPV_KHR_physical_storage_buffer", "SPV_KHR_vulkan_memory_model"},
	6: {"SPV_KHR_non_semantic_info", "SPV_KHR_integer_dot_product", "SPV_KHR_terminate_invocation",
		"SPV_EXT_demote_to_helper_invocation"},
}

// available returns the capabilities and extensions that a triple names or implies.
func (a *VCEAttr) available() map[string]bool {
	all := map[string]bool{}
	for _, name := range append(slices.Concat(adopted[:a.Version+1]...), a.Extensions.Slice()...) {
		all[name] = true
	}
	capabilities := enums()["Capability"]
	for work := a.Capabilities.Slice(); len(work) > 0; work = work[1:] {
		if name := work[0]; !all[name] {
			all[name] = true
			at := slices.IndexFunc(capabilities.Cases, func(c ir.EnumCase) bool { return c.Name == name })
			_, implied, _ := strings.Cut(capabilities.needs[at], "<")
			work = append(work, strings.Fields(implied)...)
		}
	}
	return all
}

// Has reports whether the triple names or implies a capability or an extension.
func (a *VCEAttr) Has(name string) bool { return a.has[name] }

// meets reports whether the triple has all that is needed.
func (a *VCEAttr) meets(n Needs) bool {
	lacks := func(choices []string) bool { return !slices.ContainsFunc(choices, a.Has) }
	return a.Version >= n.Since && (n.Removed == 0 || a.Version < n.Removed) &&
		!slices.ContainsFunc(n.Extensions, lacks) && !slices.ContainsFunc(n.Capabilities, lacks)
}

// AllowsType reports whether the triple has the capabilities and extensions for a type in memory
// of that class, which may be NoStorage.
func (a *VCEAttr) AllowsType(t ir.Type, storage StorageClass) bool {
	var n Needs
	n.AddType(t, storage)
	n.Since, n.Removed = 0, 0
	return a.meets(n)
}

// AllowsOp reports whether an operation of this dialect is legal for the triple: its values have
// SPIR-V types, and they and the operation need nothing more.
func (a *VCEAttr) AllowsOp(op *ir.Op) bool {
	var n Needs
	n.AddOp(op)
	return a.meets(n) && !slices.ContainsFunc(ValueTypes(op), func(t ir.Type) bool {
		return !IsType(t) || !a.AllowsType(t, NoStorage)
	})
}
