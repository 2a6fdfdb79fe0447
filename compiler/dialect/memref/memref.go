// Package memref is MLIR's memref dialect: allocations, loads and stores, and strided views.
package memref

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// Dialect is the memref dialect.
var Dialect = ir.NewLazyDialect("memref", func(d *ir.Dialect) {
	d.Add(Alloc, Alloca, Realloc, Dealloc, AllocaScope, AllocaScopeReturn, Global, GetGlobal,
		Load, Store, Copy, Prefetch, DMAStart, DMAWait, AtomicRMW, GenericAtomicRMW, AtomicYield,
		Dim, Rank, ExtractStridedMetadata, ExtractAlignedPointer, AssumeAlignment, DistinctObjects,
		Cast, MemorySpaceCast, ReinterpretCast, SubView, View, Transpose, Reshape, ExpandShape, CollapseShape)
	d.Constant = arith.Materialize
	d.Impls = append(d.Impls, &rewrite.Inliner{})
	attachFolds()
	attachPatterns(d)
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

func attachPatterns(d *ir.Dialect) {
	for _, def := range []*ir.OpDef{Alloc, Alloca} {
		rewrite.Canonical(d, def, "SimplifyAllocConst", allocOfConstantSizes)
		rewrite.Canonical(d, def, "SimplifyDeadAlloc", eraseUnreadAlloc)
	}
	rewrite.Canonical(d, Realloc, "SimplifyDeadAlloc", eraseUnreadAlloc)
	rewrite.Canonical(d, AllocaScope, "AllocaScopeInliner", inlineScope)
	rewrite.Canonical(d, AllocaScope, "AllocaScopeHoister", hoistFromScope)
	rewrite.Canonical(d, Copy, "FoldEmptyCopy", eraseEmptyCopy)
	rewrite.Canonical(d, Copy, "FoldSelfCopy", eraseSelfCopy)
	rewrite.Canonical(d, Dim, "DimOfMemRefReshape", dimOfReshape)
	rewrite.Canonical(d, ReinterpretCast, "ReinterpretCastOpExtractStridedMetadataFolder", reinterpretOfMetadata)
	rewrite.Canonical(d, ReinterpretCast, "ReinterpretCastOpConstantFolder", reinterpretOfConstants)
	rewrite.Canonical(d, ExpandShape, "ComposeReassociativeReshapeOps", Reshapes.ComposeSame)
	rewrite.Canonical(d, ExpandShape, "ComposeExpandOfCollapseOp", Reshapes.ExpandOfCollapse)
	rewrite.Canonical(d, ExpandShape, "ExpandShapeOpMemRefCastFolder", expandOfCast)
	rewrite.Canonical(d, CollapseShape, "ComposeReassociativeReshapeOps", Reshapes.ComposeSame)
	rewrite.Canonical(d, CollapseShape, "ComposeCollapseOfExpandOp", Reshapes.CollapseOfExpand)
	rewrite.Canonical(d, CollapseShape, "CollapseShapeOpMemRefCastFolder", collapseOfCast)
	rewrite.Canonical(d, SubView, "OpWithOffsetSizesAndStridesConstantArgumentFolder", subViewOfConstants)
	rewrite.Canonical(d, SubView, "SubViewOpMemRefCastFolder", subViewOfCast)
	rewrite.Canonical(d, SubView, "TrivialSubViewOpFolder", subViewOfWhole)
	rewrite.Canonical(d, View, "ViewOpShapeFolder", viewOfConstantSizes)
	rewrite.Canonical(d, View, "ViewOpMemrefCastFolder", viewOfCast)
}
