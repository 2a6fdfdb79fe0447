// Package tensor is MLIR's tensor dialect: making, reading, slicing and reshaping immutable arrays.
package tensor

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/cmplx"
	"github.com/mlirtest/mlirtest/compiler/dialect/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// Dialect is the tensor dialect.
var Dialect = ir.NewDialect("tensor", func(d *ir.Dialect) {
	d.Add(Empty, FromElements, Splat, Generate, Yield, Extract, Insert, Gather, Scatter, Dim, Rank, Cast, Bitcast,
		Reshape, ExpandShape, CollapseShape, ExtractSlice, InsertSlice, ParallelInsertSlice, Pad, Concat)
	d.Constant = cmplx.Materialize
	d.Impls = append(d.Impls, &rewrite.Inliner{})
	attachFolds()
	attachPatterns()
	attachValidity()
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

func attachPatterns() {
	rewrite.Canonical(Empty, "ReplaceEmptyTensorStaticShapeDims", ofConstantSizes)
	rewrite.Canonical(Generate, "StaticTensorGenerate", ofConstantSizes)
	rewrite.Canonical(Extract, "ExtractFromTensorCast", extractOfCast)
	rewrite.Canonical(Extract, "ExtractElementFromIndexCast", extractOfIndexCast)
	rewrite.Canonical(Extract, "ExtractFromTensorGenerate", extractOfGenerate)
	AbsorbCasts(Insert)
	rewrite.Canonical(Dim, "DimOfCastOp", dimOfCast)
	rewrite.Canonical(Dim, "DimOfDestStyleOp", dimOfUpdate)
	rewrite.Canonical(Dim, "DimOfReshapeOp", dimOfReshape)
	rewrite.Canonical(Dim, "FoldEmptyTensorWithDimOp", dimOfEmpty)
	rewrite.Canonical(Cast, "ChainedTensorCast", castOfCast)
	rewrite.Canonical(Cast, "TensorCastExtractSlice", castOfSlice)
	rewrite.Canonical(Cast, "FoldEmptyTensorWithCastOp", castOfEmpty)
	rewrite.Canonical(Bitcast, "ChainedTensorBitcast", bitcastOfBitcast)

	rewrite.Canonical(ExpandShape, "ComposeReassociativeReshapeOps", reshapes.ComposeSame)
	rewrite.Canonical(ExpandShape, "ComposeExpandOfCollapseOp", reshapes.ExpandOfCollapse)
	rewrite.Canonical(ExpandShape, "ConvertToStaticExpandShape", expandOfCast)
	rewrite.Canonical(CollapseShape, "ComposeReassociativeReshapeOps", reshapes.ComposeSame)
	rewrite.Canonical(CollapseShape, "ComposeCollapseOfExpandOp", reshapes.CollapseOfExpand)
	for _, def := range []*ir.OpDef{ExpandShape, CollapseShape} {
		rewrite.Canonical(def, "FoldReshapeWithSplat", reshapeOfNew(Splat))
		rewrite.Canonical(def, "FoldReshapeWithFromElements", reshapeOfNew(FromElements))
	}
	rewrite.Canonical(CollapseShape, "FoldCollapseOfCastOp", collapseOfCast)

	rewrite.Canonical(ExtractSlice, "OpWithOffsetSizesAndStridesConstantArgumentFolder", extractSliceOfConstants)
	rewrite.Canonical(ExtractSlice, "ExtractSliceOpCastFolder", extractSliceOfCast)
	for _, def := range []*ir.OpDef{InsertSlice, ParallelInsertSlice} {
		rewrite.Canonical(def, "InsertSliceOpConstantArgumentFolder", insertSliceOfConstants)
		rewrite.Canonical(def, "InsertSliceOpCastFolder", insertSliceOfCasts)
		rewrite.Canonical(def, "InsertSliceOpSourceCastInserter", insertSliceOfConstantSizes)
	}

	rewrite.Canonical(Pad, "FoldStaticZeroPadding", padOfNothing)
	rewrite.Canonical(Pad, "FoldSourceTensorCast", padOfCast)
	rewrite.Canonical(Pad, "FoldTargetTensorCast", padThenCast)
	rewrite.Canonical(Pad, "FoldOrthogonalPaddings", padOfOtherDims)
	rewrite.Canonical(Pad, "FoldStaticPadding", padOfConstants)
	rewrite.Canonical(Pad, "FoldConsecutiveConstantPadding", padOfPad)
	rewrite.Canonical(Concat, "SingleInputConcatOp", concatOfOne)
	rewrite.Canonical(Concat, "InferConcatOperandTypes", refineConcatInputs)
	rewrite.Canonical(Concat, "InferConcatResultType", refineConcatResult)
}
