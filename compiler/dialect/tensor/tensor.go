// Package tensor is MLIR's tensor dialect: making, reading, slicing and reshaping immutable arrays.
package tensor

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// Dialect is the tensor dialect.
var Dialect = ir.NewDialect("tensor", func(d *ir.Dialect) {
	d.Add(Empty, FromElements, Splat, Generate, Yield, Extract, Insert, Gather, Scatter, Dim, Rank, Cast, Bitcast,
		Reshape, ExpandShape, CollapseShape, ExtractSlice, InsertSlice, ParallelInsertSlice, Pad, Concat)
	d.Constant = arith.Materialize
	d.Impls = append(d.Impls, &rewrite.Inliner{})
})
