package tospirv

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/internal/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// generousTarget returns all that a module may use when it names only its client API.
func generousTarget(api string) *spirv.VCEAttr {
	capabilities := "Kernel Addresses GenericPointer Vector16"
	if api == "vulkan" {
		capabilities = "Shader VariablePointers StorageBuffer8BitAccess StorageBuffer16BitAccess"
	}
	capabilities += " Linkage Int8 Int16 Int64 Int64Atomics Float16 Float64"
	return spirv.VCE(spirv.LatestVersion, strings.Fields(capabilities), nil)
}

// requirements collects the least that a module needs of a target.
type requirements struct {
	target                   *spirv.VCEAttr
	version                  spirv.Version
	capabilities, extensions []string
	types                    map[ir.Type]bool
}

// declareNeeds gives the module its triple, or says which operation needs more than the target has.
func (l *lowering) declareNeeds(module *ir.Op) error {
	r := requirements{target: l.target, types: map[ir.Type]bool{}}
	var globals []ir.Attr
	for op := range module.All() {
		if err := r.addOp(op); err != nil {
			return err
		}
		if op.Is(spirv.GlobalVariable) {
			globals = append(globals, ir.SymbolRef(op.SymbolName()))
		}
	}
	const listsAllGlobals = spirv.Version(4)
	linked := true // a module with no entry point is a library
	for op := range module.Body().Ops() {
		if op.Is(spirv.EntryPoint) {
			linked = false
			if r.version >= listsAllGlobals {
				op.SetAttr("interface", ir.Array(globals...))
			}
		}
	}
	if linked {
		if err := r.add(module, spirv.Needs{Capabilities: [][]string{{"Linkage"}}}); err != nil {
			return err
		}
	}
	slices.Sort(r.capabilities)
	slices.Sort(r.extensions)
	module.SetAttr("vce_triple", spirv.VCE(r.version, r.capabilities, r.extensions))
	return nil
}

func (r *requirements) addOp(op *ir.Op) error {
	var needs spirv.Needs
	needs.AddOp(op)
	if isWideAtomic(op) {
		needs.Capabilities = append(needs.Capabilities, []string{"Int64Atomics"})
	}
	types := spirv.ValueTypes(op)
	if op.Is(spirv.Func) {
		types = slices.Concat(op.Signature())
	}
	for _, t := range types {
		if !r.types[t] {
			r.types[t] = true
			needs.AddType(t, spirv.NoStorage)
		}
		if !r.target.Has("Addresses") {
			if err := addPointerNeeds(&needs, op, t); err != nil {
				return err
			}
		}
	}
	return r.add(op, needs)
}

// isWideAtomic reports whether op updates a 64-bit integer atomically. Only the atomic instructions
// have both a scope and a pointer.
func isWideAtomic(op *ir.Op) bool {
	if !op.Def.Declares("memory_scope") || op.NumOperands() == 0 {
		return false
	}
	pointer, ok := op.Operand(0).Type().(*spirv.PointerType)
	return ok && ir.IsInt(pointer.Pointee) && ir.BitWidth(pointer.Pointee) == 64
}

// addPointerNeeds adds what it takes to pass a pointer on, or to choose one, without addresses.
func addPointerNeeds(needs *spirv.Needs, op *ir.Op, t ir.Type) error {
	pointer, ok := t.(*spirv.PointerType)
	if !ok {
		return nil
	}
	chosen := op.Is(spirv.Select) || op.Has(ir.Terminator)
	if stored, ok := pointer.Pointee.(*spirv.PointerType); ok {
		pointer, chosen = stored, true
	}
	switch {
	case !chosen && !op.Is(spirv.Func):
	case pointer.Storage == spirv.StorageBuffer:
		needs.Capabilities = append(needs.Capabilities, []string{"VariablePointersStorageBuffer"})
	case pointer.Storage == spirv.Workgroup:
		needs.Capabilities = append(needs.Capabilities, []string{"VariablePointers"})
	case chosen:
		return op.PlainErrorf("choosing among pointers to %v memory needs Addresses, which the target environment lacks", pointer.Storage)
	}
	return nil
}

func (r *requirements) add(op *ir.Op, needs spirv.Needs) error {
	r.version = max(r.version, needs.Since)
	if r.version > r.target.Version {
		return op.PlainErrorf("'%s' needs SPIR-V %v, and the target environment has %v", op.Name(), r.version, r.target.Version)
	}
	for _, choices := range needs.Extensions {
		if _, err := r.pick(op, choices, &r.extensions); err != nil {
			return err
		}
	}
	for _, choices := range needs.Capabilities {
		added, err := r.pick(op, choices, &r.capabilities)
		if err == nil && added != "" {
			var more spirv.Needs
			value, _ := spirv.Enum("Capability").Value(added)
			more.AddCase("Capability", value)
			err = r.add(op, more)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// pick sees to it that one of the choices is in the list, and returns it if it was not.
func (r *requirements) pick(op *ir.Op, choices []string, list *[]string) (added string, _ error) {
	if slices.ContainsFunc(choices, func(name string) bool { return slices.Contains(*list, name) }) {
		return "", nil
	}
	at := slices.IndexFunc(choices, r.target.Has)
	if at < 0 {
		return "", op.PlainErrorf("'%s' needs %s, which the target environment lacks", op.Name(), strings.Join(choices, " or "))
	}
	*list = append(*list, choices[at])
	return choices[at], nil
}
