package dealloc

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/bufferization"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// DropEquivalentResults is --drop-equivalent-buffer-results.
var DropEquivalentResults = &pass.Def{
	Name:    "drop-equivalent-buffer-results",
	Title:   "DropEquivalentBufferResultsPass",
	Summary: "Remove each memref result of a private function that is always one of its arguments",
	On:      "builtin.module",
	Run: func(_ *pass.Run, module *ir.Op) error {
		calls, escaping := callsIn(module)
		for function := range module.Body().Ops() {
			if function.Is(fn.Func) && function.Visibility() == "private" && !escaping[function.SymbolName()] {
				dropResults(function, calls[function])
			}
		}
		return nil
	},
}

// callsIn returns the calls of each function, and the names that anything else refers to.
func callsIn(root *ir.Op) (calls map[*ir.Op][]*ir.Op, escaping map[string]bool) {
	calls, escaping = map[*ir.Op][]*ir.Op{}, map[string]bool{}
	var symbols ir.Symbols
	for op := range root.All() {
		for ref := range op.SymbolRefs() {
			if callee := symbols.Lookup(op, ref); callee.Is(fn.Func) && op.Is(fn.Call) && ir.Attr(ref) == op.Attr("callee") {
				calls[callee] = append(calls[callee], op)
			} else {
				escaping[ref.Root] = true
			}
		}
	}
	return calls, escaping
}

// returnsOf returns the operations that leave a function.
func returnsOf(function *ir.Op) (returns []*ir.Op) {
	for block := range function.Region(0).Blocks() {
		if block.Last().Is(fn.Return) {
			returns = append(returns, block.Last())
		}
	}
	return returns
}

// returnedArguments gives, for each result of a function, the memref argument that it always is, or -1.
func returnedArguments(function *ir.Op) []int {
	_, results := function.Signature()
	returns, arguments := returnsOf(function), slices.Repeat([]int{-1}, len(results))
	for i := range results {
		if len(returns) == 0 || !ir.IsMemRef(results[i]) {
			continue
		}
		v := beforeCasts(returns[0].Operand(i))
		differs := func(other *ir.Op) bool { return beforeCasts(other.Operand(i)) != v }
		if v.IsArg() && v.Block() == function.Body() && !slices.ContainsFunc(returns, differs) && canStandFor(v, returns[0].Operand(i)) {
			arguments[i] = v.Index()
		}
	}
	return arguments
}

func beforeCasts(v *ir.Value) *ir.Value {
	for v.Op().Is(memref.Cast) {
		v = v.Op().Operand(0)
	}
	return v
}

// canStandFor reports whether one cast at most takes v to the type of what a chain of casts made of it.
func canStandFor(v, cast *ir.Value) bool {
	return v.Type() == cast.Type() || ir.As[*ir.Cast](cast.Op()).Compatible(v.Type(), cast.Type())
}

// useArguments makes the users of a call's results use the operands that those are.
func useArguments(call *ir.Op, arguments []int) {
	for i, argument := range arguments {
		if argument < 0 || call.Result(i).Unused() {
			continue
		}
		v := call.Operand(argument)
		if t := call.Result(i).Type(); t != v.Type() {
			v = ir.Before(call).NewAs(memref.Cast, t, v)
		}
		call.Result(i).ReplaceUses(v)
	}
}

// bypassReturnedArguments keeps a caller on its own buffer, where the callee is to return a copy of it.
func bypassReturnedArguments(root *ir.Op) {
	calls, _ := callsIn(root)
	for function := range root.All() {
		if len(calls[function]) > 0 {
			arguments := returnedArguments(function)
			for _, call := range calls[function] {
				if call.Attr(bufferization.ManualAttr) == nil { // or the program frees the copy itself
					useArguments(call, arguments)
				}
			}
		}
	}
}

// without returns the entries of a list, one for each result, whose results are no argument.
func without[T any](list []T, arguments []int) (kept []T) {
	for i, entry := range list {
		if arguments[i] < 0 {
			kept = append(kept, entry)
		}
	}
	return kept
}

func dropResults(function *ir.Op, calls []*ir.Op) {
	arguments := returnedArguments(function)
	inputs, results := function.Signature()
	kept := without(results, arguments)
	if len(kept) == len(results) {
		return
	}
	keptAttrs := func(op *ir.Op) ir.Attr {
		dicts := make([]*ir.DictAttr, len(results))
		for i := range dicts {
			dicts[i] = op.DictAt(ir.ResultAttrsAttr, i)
		}
		return ir.DictList(without(dicts, arguments))
	}
	function.SetAttr(ir.ResultAttrsAttr, keptAttrs(function))
	function.SetSignature(inputs, kept)
	for _, exit := range returnsOf(function) {
		exit.SetOperands(without(exit.Operands(), arguments))
	}
	for _, call := range calls {
		useArguments(call, arguments)
		shorter := fn.NewCall(ir.Before(call), function, call.Operands()...)
		shorter.SetDiscardable(call.Discardable())
		shorter.SetAttr("no_inline", call.Attr("no_inline"))
		shorter.SetAttr(ir.ArgAttrsAttr, call.Attr(ir.ArgAttrsAttr))
		shorter.SetAttr(ir.ResultAttrsAttr, keptAttrs(call))
		for i, result := range without(call.Results(), arguments) {
			result.ReplaceUses(shorter.Result(i))
		}
		call.Erase()
	}
}
