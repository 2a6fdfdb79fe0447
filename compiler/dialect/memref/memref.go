// Package memref is MLIR's memref dialect: allocations, loads and stores, and strided views.
package memref

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// Dialect is the memref dialect.
var Dialect = ir.NewDialect("memref", func(d *ir.Dialect) {
	d.Add(Alloc, Alloca, Realloc, Dealloc, AllocaScope, AllocaScopeReturn, Global, GetGlobal,
		Load, Store, Copy, Prefetch, DMAStart, DMAWait, AtomicRMW, GenericAtomicRMW, AtomicYield,
		Dim, Rank, ExtractStridedMetadata, ExtractAlignedPointer, AssumeAlignment, DistinctObjects,
		Cast, MemorySpaceCast, ReinterpretCast, SubView, View, Transpose, Reshape, ExpandShape, CollapseShape)
	d.Constant = arith.Materialize
	d.Impls = append(d.Impls, &rewrite.Inliner{})
	attachFolds()
	attachPatterns()
})

func attachFolds() {
	for _, def := range []*ir.OpDef{Dealloc, Prefetch, DMAStart, DMAWait} {
		def.FoldAll = func(op *ir.Op, _ []ir.Attr) ([]ir.Mixed, bool) { return nil, shaped.FoldMemRefCasts(op, nil) }
	}
	for _, def := range []*ir.OpDef{Load, AtomicRMW} {
		def.Fold = func(op *ir.Op, _ []ir.Attr) ir.Mixed { return shaped.InPlace(op, shaped.FoldMemRefCasts(op, nil)) }
	}
	Store.FoldAll = foldStore
	Copy.FoldAll = foldCopy
	Dim.Fold = foldDim
	Rank.Fold = shaped.FoldRank
	ExtractStridedMetadata.FoldAll = foldMetadata
	AssumeAlignment.Fold = foldAssumeAlignment
	Cast.Fold = foldCastOfCast
	MemorySpaceCast.Fold = foldCastOfCast
	ReinterpretCast.Fold = foldReinterpretCast
	SubView.Fold = foldSubView
	View.Fold = foldView
	Transpose.Fold = foldTranspose
	ExpandShape.Fold = Reshapes.Fold
	CollapseShape.Fold = Reshapes.Fold
}

func attachPatterns() {
	for _, def := range []*ir.OpDef{Alloc, Alloca} {
		rewrite.Canonical(def, "SimplifyAllocConst", allocOfConstantSizes)
		rewrite.Canonical(def, "SimplifyDeadAlloc", eraseUnreadAlloc)
	}
	rewrite.Canonical(Realloc, "SimplifyDeadAlloc", eraseUnreadAlloc)
	rewrite.Canonical(AllocaScope, "AllocaScopeInliner", inlineScope)
	rewrite.Canonical(AllocaScope, "AllocaScopeHoister", hoistFromScope)
	rewrite.Canonical(Copy, "FoldEmptyCopy", eraseEmptyCopy)
	rewrite.Canonical(Copy, "FoldSelfCopy", eraseSelfCopy)
	rewrite.Canonical(Dim, "DimOfMemRefReshape", dimOfReshape)
	rewrite.Canonical(ReinterpretCast, "ReinterpretCastOpExtractStridedMetadataFolder", reinterpretOfMetadata)
	rewrite.Canonical(ReinterpretCast, "ReinterpretCastOpConstantFolder", reinterpretOfConstants)
	rewrite.Canonical(ExpandShape, "ComposeReassociativeReshapeOps", Reshapes.ComposeSame)
	rewrite.Canonical(ExpandShape, "ComposeExpandOfCollapseOp", Reshapes.ExpandOfCollapse)
	rewrite.Canonical(ExpandShape, "ExpandShapeOpMemRefCastFolder", expandOfCast)
	rewrite.Canonical(CollapseShape, "ComposeReassociativeReshapeOps", Reshapes.ComposeSame)
	rewrite.Canonical(CollapseShape, "ComposeCollapseOfExpandOp", Reshapes.CollapseOfExpand)
	rewrite.Canonical(CollapseShape, "CollapseShapeOpMemRefCastFolder", collapseOfCast)
	rewrite.Canonical(SubView, "OpWithOffsetSizesAndStridesConstantArgumentFolder", subViewOfConstants)
	rewrite.Canonical(SubView, "SubViewOpMemRefCastFolder", subViewOfCast)
	rewrite.Canonical(SubView, "TrivialSubViewOpFolder", subViewOfWhole)
	rewrite.Canonical(View, "ViewOpShapeFolder", viewOfConstantSizes)
	rewrite.Canonical(View, "ViewOpMemrefCastFolder", viewOfCast)
}
