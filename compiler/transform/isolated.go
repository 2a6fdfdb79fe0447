package transform

import (
	"sync/atomic"

	"github.com/mlirtest/mlirtest/compiler/internal/parallel"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// eachIsolated makes a pass's Run of a transformation that reports whether it changed anything.
// That gets the parts that share no values: in parallel, each operation with regions of a module of
// functions and globals, and otherwise the pass's own operation.
func eachIsolated(transform func(unit *ir.Op) (changed bool)) func(*pass.Run, *ir.Op) error {
	return func(r *pass.Run, op *ir.Op) error {
		var changed atomic.Bool
		visitUnits(op, func(unit *ir.Op) {
			if transform(unit) {
				changed.Store(true)
			}
		})
		if !changed.Load() {
			r.Unchanged()
		}
		return nil
	}
}

func visitUnits(op *ir.Op, visit func(*ir.Op)) {
	if op.Has(ir.SymbolTable) {
		if units, ok := rewrite.IndependentUnits(op.Region(0)); ok {
			parallel.For(len(units), func(i int) { visitUnits(units[i], visit) })
			return
		}
	}
	visit(op)
}
