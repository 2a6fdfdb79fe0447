// Package affine is MLIR's affine dialect: loops, conditions and memory accesses whose bounds and
// indexes are affine maps of loop counters (dimensions) and of values that no loop changes (symbols).
//
// Other dialects use [FoldedApply], [FoldedMin] and [FoldedMax] for their index arithmetic.
package affine

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Dialect is the affine dialect.
var Dialect = ir.NewDialect("affine", func(d *ir.Dialect) {
	d.Add(Apply, Min, Max)
	d.Constant = arith.Materialize
	Apply.Fold = foldApply
})

// The names of the operations that the verifiers, which are part of the definitions, look for.
const (
	applyName       = "affine.apply"
	forName         = "affine.for"
	parallelName    = "affine.parallel"
	linearizeName   = "affine.linearize_index"
	delinearizeName = "affine.delinearize_index"
)
