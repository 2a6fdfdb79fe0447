package tohandshake

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/transform"
)

// InlineMemRefCalls is --handshake-inline-memref-calls. A memory is a unit of one circuit, so a
// function that is given one, or shares a global one, must become part of its caller.
var InlineMemRefCalls = &pass.Def{
	Name:    "handshake-inline-memref-calls",
	Summary: "Run the inliner if any call passes a memref, or any global may change",
	On:      "builtin.module",
	Run: func(r *pass.Run, module *ir.Op) error {
		for op := range module.All() {
			if passesMemRef(op) || op.Is(memref.Global) && isVariable(op) {
				pipeline := &pass.Pipeline{Anchor: module.Name()}
				if err := pipeline.Add(nil, transform.Inline, "default-pipeline=''"); err != nil {
					return err
				}
				return r.RunPipeline(pipeline, module)
			}
		}
		r.Unchanged()
		return nil
	},
}

func passesMemRef(op *ir.Op) bool {
	return op.Is(fn.Call) && slices.ContainsFunc(op.OperandTypes(), ir.IsMemRef)
}

// FlattenMemRefCalls is --flatten-memref-calls. It lets a host program call a function that was
// compiled apart with --flatten-memref.
var FlattenMemRefCalls = &pass.Def{
	Name:    "flatten-memref-calls",
	Title:   "FlattenMemRefCalls",
	Summary: "Give the memref arguments of declared functions one dimension",
	On:      "builtin.module",
	Run: func(_ *pass.Run, module *ir.Op) error {
		var symbols ir.Symbols
		calls, referred := map[*ir.Op][]*ir.Op{}, map[*ir.Op]bool{}
		for op := range module.All() {
			for ref := range op.SymbolRefs() {
				target := symbols.Lookup(op, ref)
				if op.Is(fn.Call) && ref == calleeOf(op) {
					calls[target] = append(calls[target], op)
				} else {
					referred[target] = true
				}
			}
		}
		for _, function := range functionsIn(module) {
			inputs, results := function.Signature()
			if function.Body() != nil || !slices.ContainsFunc(inputs, flattens) {
				continue
			}
			if referred[function] {
				return function.Errorf("is used other than by calls, and so its arguments cannot be flattened")
			}
			function.SetSignature(flatAll(inputs), results)
			for _, call := range calls[function] {
				for i, v := range call.Operands() {
					call.SetOperand(i, flatView(ir.Before(call), v))
				}
			}
		}
		return nil
	},
}

func flatView(b *ir.Builder, v *ir.Value) *ir.Value {
	t := v.Type()
	switch {
	case !flattens(t):
		return v
	case ir.Rank(t) == 0:
		return memref.Reshapes.NewExpand(b, flat(t), v, nil, []ir.Mixed{ir.KnownIndex(1)})
	}
	all := make([]int64, ir.Rank(t))
	for i := range all {
		all[i] = int64(i)
	}
	return memref.Reshapes.NewCollapse(b, flat(t), v, shaped.Groups{all})
}
