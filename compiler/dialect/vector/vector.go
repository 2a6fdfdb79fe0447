// Package vector is MLIR's vector dialect.
//
// Most operations belong to one of three families, which the meanings and the lowerings both work
// from: a [Rearrangement] moves lanes, a [Combination] is a loop nest that accumulates, and a
// [Transfer] moves a box of elements between a vector and a memref or a tensor.
package vector

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/ub"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// Dialect is the vector dialect.
var Dialect = ir.NewLazyDialect("vector", func(d *ir.Dialect) {
	d.Add(
		Extract, Insert, FromElements, ToElements, Step, VScale,
		Broadcast, Shuffle, Interleave, Deinterleave, Transpose,
		ExtractStridedSlice, InsertStridedSlice, ScalableExtract, ScalableInsert,
		ShapeCast, BitCast, TypeCast,
		Reduction, MultiReduction, Scan, Contract, OuterProduct, FMA,
		ConstantMask, CreateMask, Mask, Yield,
		Load, Store, MaskedLoad, MaskedStore, ExpandLoad, CompressStore, Gather, Scatter,
		TransferRead, TransferWrite, Print,
	)
	d.Enums = []*ir.Enum{kinds, iteratorTypes, punctuation}
	d.Constant = materialize
	d.Impls = append(d.Impls, &rewrite.Inliner{})
})

func materialize(value ir.Attr, t ir.Type, loc ir.Loc) *ir.Op {
	if op := ub.Materialize(value, t, loc); op != nil {
		return op
	}
	return arith.Materialize(value, t, loc)
}
