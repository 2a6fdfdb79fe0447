// Package affine is MLIR's affine dialect: loops, conditions and memory accesses whose bounds and
// indexes are affine maps of loop counters (dimensions) and of values that no loop changes (symbols).
//
// Lowerings use [FoldedExpr] for their index arithmetic.
package affine

import (
	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// Dialect is the affine dialect.
var Dialect = ir.NewLazyDialect("affine", func(d *ir.Dialect) {
	d.Add(Apply, Min, Max, For, If, Parallel, Yield, Load, Store, VectorLoad, VectorStore,
		Prefetch, DMAStart, DMAWait, Linearize, Delinearize)
	d.Constant = arith.Materialize
	d.Impls = append(d.Impls, &rewrite.Inliner{RegionLegal: canInlineInto, OpLegal: canInlineOp}, &convert.Fragile{
		Advice: "has an operand that is no dimension or symbol after this conversion; run --lower-affine first",
	})

	For.FoldAll, Parallel.FoldAll, If.FoldAll = foldFor, foldParallel, foldIf
	for def, class := range map[*ir.OpDef]string{
		Apply: "Apply", Load: "Load", Store: "Store", VectorLoad: "VectorLoad", VectorStore: "VectorStore", Prefetch: "Prefetch",
	} {
		rewrite.Canonical(d, def, patternName("SimplifyAffineOp", class), simplifyMap)
	}
	for def, class := range map[*ir.OpDef]string{Min: "Min", Max: "Max"} {
		rewrite.Canonical(d, def, patternName("CanonicalizeSingleResultAffineMinMaxOp", class), extremumOfOne)
		rewrite.Canonical(d, def, patternName("DeduplicateAffineMinMaxExpressions", class), dropRepeatedResults)
		rewrite.Canonical(d, def, patternName("MergeAffineMinMaxOp", class), extremumOfExtremum)
		rewrite.Canonical(d, def, patternName("SimplifyAffineOp", class), simplifyMap)
		rewrite.Canonical(d, def, patternName("CanonicalizeAffineMinMaxOpExprAndTermOrder", class), sortResults)
	}
	rewrite.Canonical(d, If, "SimplifyDeadElse", rewrite.DropEmptyElse)
	rewrite.Canonical(d, If, "AlwaysTrueOrFalseIf", inlineTakenBranch)
	rewrite.Canonical(d, Delinearize, "CancelDelinearizeOfLinearizeDisjointExactTail", cancelCommonTail)
	rewrite.Canonical(d, Delinearize, "DropUnitExtentBasis", dropUnitResults)
	rewrite.Canonical(d, Delinearize, "SplitDelinearizeSpanningLastLinearizeArg", splitLastIndex)
	rewrite.Canonical(d, Linearize, "CancelLinearizeOfDelinearizePortion", cancelRuns)
	rewrite.Canonical(d, Linearize, "DropLinearizeLeadingZero", dropLeadingZero)
	rewrite.Canonical(d, Linearize, "DropLinearizeUnitComponentsIfDisjointOrZero", dropUnitIndexes)
})

// patternName returns what MLIR calls a pattern that it has for several operations.
func patternName(template, class string) string {
	return template + "<mlir::affine::Affine" + class + "Op>"
}

// The names of the operations that the verifiers, which are part of the definitions, look for.
const (
	applyName       = "affine.apply"
	forName         = "affine.for"
	ifName          = "affine.if"
	parallelName    = "affine.parallel"
	yieldName       = "affine.yield"
	linearizeName   = "affine.linearize_index"
	delinearizeName = "affine.delinearize_index"
)

// Yield ends the region of a loop or a condition, and passes values to it.
var Yield = &ir.OpDef{
	Name:     yieldName,
	Operands: []ir.Slot{ir.Many("operands", ir.AnyType)},
	Traits:   ir.Pure | ir.Terminator | ir.ReturnLike,
	Format:   "attr-dict ($operands^ `:` type($operands))?",
	Verify:   verifyYield,
}

// isStructured reports whether op is an affine loop or condition.
func isStructured(op *ir.Op) bool {
	return op != nil && (op.Name() == forName || op.Name() == ifName || op.Name() == parallelName)
}

func verifyYield(op *ir.Op) error {
	parent := op.Parent()
	if !isStructured(parent) {
		return op.Errorf("only terminates affine.if/for/parallel regions")
	}
	if parent.NumResults() != op.NumOperands() {
		return op.Errorf("parent of yield must have same number of results as the yield operands")
	}
	for i := range op.NumOperands() {
		if op.Operand(i).Type() != parent.Result(i).Type() {
			return op.Errorf("types mismatch between yield op and its parent")
		}
	}
	return nil
}
