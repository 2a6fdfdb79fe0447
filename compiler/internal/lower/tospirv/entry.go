package tospirv

import (
	"fmt"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/record"
)

// entryCandidates returns the names of the functions that only the host can be meant to call: those
// that are public, return nothing and have no caller.
func entryCandidates(root *ir.Op) map[string]bool {
	names := map[string]bool{}
	for op := range root.Body().Ops() {
		if op.IsFunction() && op.Body() != nil && op.Visibility() == "public" {
			_, results := op.Signature()
			names[op.SymbolName()] = len(results) == 0
		}
	}
	for op := range root.All() {
		for ref := range op.SymbolRefs() {
			delete(names, ref.Leaf())
		}
	}
	return names
}

// expose makes each public function an entry point or else exports it, and imports each declaration.
func (l *lowering) expose(module *ir.Op, entries map[string]bool) {
	var symbols ir.Symbols
	for _, op := range slices.Collect(module.Body().Ops()) {
		if !op.Is(spirv.Func) {
			continue
		}
		name := op.SymbolName()
		switch {
		case op.Body() == nil:
			op.SetAttr("linkage_attributes", spirv.Linkage(name, "Import"))
		case entries[name] && l.kernel():
			addEntryPoint(op, "Kernel", nil)
		case entries[name] && !slices.ContainsFunc(op.Body().Args(), func(arg *ir.Value) bool { return !isBuffer(arg.Type()) }):
			bindBuffers(op, &symbols)
			addEntryPoint(op, "GLCompute", []int64{1, 1, 1})
		case op.Visibility() == "public":
			op.SetAttr("linkage_attributes", spirv.Linkage(name, "Export"))
		}
		// Any other attribute would be taken for a decoration.
		visibility := op.Visibility()
		op.SetDiscardable(nil)
		op.SetVisibility(visibility)
		op.SetAttr(ir.ArgAttrsAttr, nil)
		op.SetAttr(ir.ResultAttrsAttr, nil)
	}
}

func isBuffer(t ir.Type) bool {
	pointer, ok := t.(*spirv.PointerType)
	return ok && (pointer.Storage == spirv.StorageBuffer || pointer.Storage == spirv.Uniform)
}

// addEntryPoint declares a function with the size of a workgroup that it asks for, or else with size.
func addEntryPoint(function *ir.Op, model string, size []int64) {
	b, name := ir.AtEnd(function.Block(), function.Loc), ir.Named("fn", ir.SymbolRef(function.SymbolName()))
	b.Create(spirv.EntryPoint, ir.Spec{Attrs: []ir.NamedAttr{
		name, ir.Named("execution_model", spirv.EnumAttr("ExecutionModel", model)), ir.Named("interface", ir.Array()),
	}})
	if abi, ok := function.Attr(spirv.EntryPointABIName).(*record.Attr); ok {
		if asked, ok := abi.Get("workgroup_size").(*ir.DenseArrayAttr); ok && asked.Len() == 3 {
			size = asked.Ints()
		}
	}
	if size != nil {
		values := mapped(size, func(n int64) ir.Attr { return ir.IntOf(ir.I32, n) })
		b.Create(spirv.ExecutionMode, ir.Spec{Attrs: []ir.NamedAttr{
			name, ir.Named("execution_mode", spirv.EnumAttr("ExecutionMode", "LocalSize")), ir.Named("values", ir.Array(values...)),
		}})
	}
}

// bindBuffers replaces a shader's arguments by global variables, bound in order unless they say where.
// --verify-execution finds them by their names.
func bindBuffers(function *ir.Op, symbols *ir.Symbols) {
	for i, arg := range function.Body().Args() {
		set, binding := int64(0), int64(i)
		if abi, ok := function.DictAt(ir.ArgAttrsAttr, i).Get(spirv.InterfaceVarABIName).(*spirv.InterfaceVarABIAttr); ok {
			set, binding = abi.Set, abi.Binding
		}
		name := fmt.Sprintf("%s_arg_%d", function.SymbolName(), i)
		for symbols.In(function.Parent(), name) != nil {
			name += "_"
		}
		b := ir.Before(function)
		global := spirv.NewGlobalVariable(b, name, spirv.PointerOf(arg))
		global.SetAttr("descriptor_set", ir.IntOf(ir.I32, set))
		global.SetAttr("binding", ir.IntOf(ir.I32, binding))
		symbols.Add(global)
		b.SetStart(function.Body())
		arg.ReplaceUses(spirv.NewAddressOf(b, global))
	}
	function.SetFunctionArgs(nil)
}
