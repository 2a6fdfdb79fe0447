package transform

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// eachIsolated calls visit on the parts of op that share no values: in parallel on each operation
// with regions if op is a module of functions and globals, and otherwise on op itself.
func eachIsolated(op *ir.Op, visit func(*ir.Op)) {
	if !op.Has(ir.SymbolTable) {
		visit(op)
		return
	}
	units, ok := rewrite.IndependentUnits(op.Region(0))
	if !ok {
		visit(op)
		return
	}
	ir.Parallel(len(units), func(i int) { eachIsolated(units[i], visit) })
}
