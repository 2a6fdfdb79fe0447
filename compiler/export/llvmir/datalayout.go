package llvmir

import (
	"strings"

	"github.com/mlirtest/mlirtest/compiler/dialect/dlti"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
)

// dataLayout returns the module's layout as LLVM writes one, or "" if it states none.
func (e *exporter) dataLayout() string {
	spec, ok := e.module.Attr(layout.SpecAttr).(layout.Spec)
	if text := e.module.Str(layout.StringAttr); text != "" || !ok {
		return text
	}
	var settings, types []string
	for key, value := range spec.Entries() {
		switch key := key.(type) {
		case *ir.StringAttr:
			if setting := e.layoutSetting(key.Value, value); setting != "" {
				settings = append(settings, setting)
			}
		case *ir.TypeAttr:
			if !ir.IsIndex(key.Value) { // which LLVM does not have
				types = append(types, e.typeLayout(key.Value, value))
			}
		}
	}
	return strings.Join(append(settings, types...), "-")
}

// layoutSetting returns what stands for an entry whose key is a string, or "" for LLVM's default.
func (e *exporter) layoutSetting(key string, value ir.Attr) string {
	switch value := value.(type) {
	case *ir.StringAttr:
		switch key {
		case "dlti.endianness":
			return map[string]string{"big": "E", "little": "e"}[value.Value]
		case "dlti.mangling_mode":
			return "m:" + value.Value
		}
	case *ir.IntAttr:
		letter := map[string]string{
			"dlti.program_memory_space": "P", "dlti.global_memory_space": "G",
			"dlti.alloca_memory_space": "A", "dlti.stack_alignment": "S",
		}[key]
		if letter != "" {
			return when(value.Int64() != 0, letter+decimal(value.Int64()))
		}
	case *dlti.FunctionAlignment:
		letter := "Fi"
		if value.Dependent {
			letter = "Fn"
		}
		return when(value.Bits != 0, letter+decimal(value.Bits))
	case *ir.DenseArrayAttr:
		if key == "dlti.legal_int_widths" {
			return when(value.Len() > 0, "n"+colons(value.Ints()))
		}
	}
	e.refuse("LLVM's data layout cannot say \"%s\" = %v", key, value)
	return ""
}

// typeLayout returns the entry for a type. Its numbers are an alignment and perhaps a preferred
// one. For a pointer they follow its width, and the width of an index may follow them.
func (e *exporter) typeLayout(t ir.Type, value ir.Attr) string {
	var numbers []int64
	if dense, ok := value.(*ir.DenseAttr); ok && ir.IsInt(dense.ShapedType().Elem()) && dense.Len() <= 4 {
		numbers = dense.Ints()
	}
	if pointer, ok := t.(*llvm.PointerType); ok && len(numbers) >= 3 {
		return "p" + decimal(int64(pointer.Space)) + ":" + colons(numbers)
	}
	letter := "i"
	if ir.IsFloat(t) {
		letter = "f"
	}
	if len(numbers) == 0 || t == ir.BF16 || !ir.IsInt(t) && !ir.IsFloat(t) {
		e.refuse("LLVM's data layout cannot have this entry for '%v'", t)
	}
	if len(numbers) == 2 && numbers[0] == numbers[1] {
		numbers = numbers[:1]
	}
	return letter + decimal(int64(ir.BitWidth(t))) + ":" + colons(numbers)
}

func colons(numbers []int64) string { return strings.Join(mapped(numbers, decimal), ":") }
