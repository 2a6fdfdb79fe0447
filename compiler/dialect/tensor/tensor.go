// Package tensor is MLIR's tensor dialect: making, reading, slicing and reshaping immutable arrays.
package tensor

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/cmplx"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// Dialect is the tensor dialect.
var Dialect = ir.NewLazyDialect("tensor", func(d *ir.Dialect) {
	d.Add(Empty, FromElements, Splat, Generate, Yield, Extract, Insert, Gather, Scatter, Dim, Rank, Cast, Bitcast,
		Reshape, ExpandShape, CollapseShape, ExtractSlice, InsertSlice, ParallelInsertSlice, Pad, Concat)
	d.Constant = cmplx.Materialize
	d.Impls = append(d.Impls, &rewrite.Inliner{})
	attachFolds()
	attachPatterns(d)
	attachValidity(d)
})

func attachFolds() {
	FromElements.Fold = foldFromElements
	Splat.Fold = foldSplat
	Extract.Fold = foldExtract
	Insert.Fold = foldInsert
	Gather.Fold = foldOfSplat
	Dim.Fold = foldDim
	Rank.Fold = shaped.FoldRank
	Reshape.Fold = foldReshape
	ExpandShape.Fold = reshapes.Fold
	CollapseShape.Fold = reshapes.Fold
	ExtractSlice.Fold = foldExtractSlice
	InsertSlice.Fold = foldInsertSlice
	Pad.Fold = foldPad
	Concat.Fold = foldConcat
}

func attachPatterns(d *ir.Dialect) {
	rewrite.Canonical(d, Empty, "ReplaceEmptyTensorStaticShapeDims", ofConstantSizes)
	rewrite.Canonical(d, Generate, "StaticTensorGenerate", ofConstantSizes)
	rewrite.Canonical(d, Extract, "ExtractFromTensorCast", extractOfCast)
	rewrite.Canonical(d, Extract, "ExtractElementFromIndexCast", extractOfIndexCast)
	rewrite.Canonical(d, Extract, "ExtractFromTensorGenerate", extractOfGenerate)
	AbsorbCasts(d, Insert)
	rewrite.Canonical(d, Dim, "DimOfCastOp", dimOfCast)
	rewrite.Canonical(d, Dim, "DimOfDestStyleOp", dimOfUpdate)
	rewrite.Canonical(d, Dim, "DimOfReshapeOp", dimOfReshape)
	rewrite.Canonical(d, Dim, "FoldEmptyTensorWithDimOp", dimOfEmpty)
	rewrite.Canonical(d, Cast, "ChainedTensorCast", castOfCast)
	rewrite.Canonical(d, Cast, "TensorCastExtractSlice", castOfSlice)
	rewrite.Canonical(d, Cast, "FoldEmptyTensorWithCastOp", castOfEmpty)
	rewrite.Canonical(d, Bitcast, "ChainedTensorBitcast", bitcastOfBitcast)

	rewrite.Canonical(d, ExpandShape, "ComposeReassociativeReshapeOps", reshapes.ComposeSame)
	rewrite.Canonical(d, ExpandShape, "ComposeExpandOfCollapseOp", reshapes.ExpandOfCollapse)
	rewrite.Canonical(d, ExpandShape, "ConvertToStaticExpandShape", expandOfCast)
	rewrite.Canonical(d, CollapseShape, "ComposeReassociativeReshapeOps", reshapes.ComposeSame)
	rewrite.Canonical(d, CollapseShape, "ComposeCollapseOfExpandOp", reshapes.CollapseOfExpand)
	for _, def := range []*ir.OpDef{ExpandShape, CollapseShape} {
		rewrite.Canonical(d, def, "FoldReshapeWithSplat", reshapeOfNew(Splat))
		rewrite.Canonical(d, def, "FoldReshapeWithFromElements", reshapeOfNew(FromElements))
	}
	rewrite.Canonical(d, CollapseShape, "FoldCollapseOfCastOp", collapseOfCast)

	rewrite.Canonical(d, ExtractSlice, "OpWithOffsetSizesAndStridesConstantArgumentFolder", extractSliceOfConstants)
	rewrite.Canonical(d, ExtractSlice, "ExtractSliceOpCastFolder", extractSliceOfCast)
	for _, def := range []*ir.OpDef{InsertSlice, ParallelInsertSlice} {
		rewrite.Canonical(d, def, "InsertSliceOpConstantArgumentFolder", insertSliceOfConstants)
		rewrite.Canonical(d, def, "InsertSliceOpCastFolder", insertSliceOfCasts)
		rewrite.Canonical(d, def, "InsertSliceOpSourceCastInserter", insertSliceOfConstantSizes)
	}

	rewrite.Canonical(d, Pad, "FoldStaticZeroPadding", padOfNothing)
	rewrite.Canonical(d, Pad, "FoldSourceTensorCast", padOfCast)
	rewrite.Canonical(d, Pad, "FoldTargetTensorCast", padThenCast)
	rewrite.Canonical(d, Pad, "FoldOrthogonalPaddings", padOfOtherDims)
	rewrite.Canonical(d, Pad, "FoldStaticPadding", padOfConstants)
	rewrite.Canonical(d, Pad, "FoldConsecutiveConstantPadding", padOfPad)
	rewrite.Canonical(d, Concat, "SingleInputConcatOp", concatOfOne)
	rewrite.Canonical(d, Concat, "InferConcatOperandTypes", refineConcatInputs)
	rewrite.Canonical(d, Concat, "InferConcatResultType", refineConcatResult)
}
