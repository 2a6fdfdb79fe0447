package transform

import (
	"slices"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// LICM is loop-invariant code motion.
var LICM = &pass.Def{
	Name:    "loop-invariant-code-motion",
	Title:   "LoopInvariantCodeMotion",
	Summary: "Move out of loops what they do not change",
	Run:     func(_ *pass.Run, op *ir.Op) error { hoistInvariants(op); return nil },
}

// hoistInvariants moves out of each loop within op, inner loops first, the pure operations whose
// operands it does not change.
func hoistInvariants(op *ir.Op) {
	eachIsolated(op, func(unit *ir.Op) {
		for _, region := range unit.Regions() {
			region.Walk(hoistFrom)
		}
	})
}

func hoistFrom(loop *ir.Op) {
	if !loop.Has(ir.Loop) {
		return
	}
	sure := sync.OnceValue(func() map[*ir.Op]bool { return analysis.SureToRun(loop) })
	for _, region := range loop.Regions() {
		queue := slices.Collect(region.Ops())
		for i := 0; i < len(queue); i++ {
			op := queue[i]
			if op.ParentRegion() != region || op.Has(ir.Terminator) || !invariant(op, region) || !op.IsPure() {
				continue
			}
			if analysis.MayBeInvalid(op) && !sure()[op] {
				continue
			}
			op.MoveBefore(loop)
			for _, result := range op.Results() {
				queue = append(queue, result.Users()...)
			}
		}
	}
}

// invariant reports whether op, with all within it, uses no value that the loop's region defines.
func invariant(op *ir.Op, region *ir.Region) bool {
	for inner := range op.All() {
		for i := range inner.NumOperands() {
			if inner.Operand(i).Region() == region {
				return false
			}
		}
	}
	return true
}
