package analysis

import "github.com/mlirtest/mlirtest/compiler/ir"

// Partial is the interface of an operation that MLIR calls speculatable, although some operands give
// it undefined behaviour.
type Partial struct {
	// Valid reports whether the operands are known to suit it.
	Valid func(op *ir.Op) bool
}

// MayBeInvalid reports whether op is, or holds, a [Partial] operation that is not known to be valid.
func MayBeInvalid(op *ir.Op) bool {
	for inner := range op.All() {
		if partial := ir.As[*Partial](inner); partial != nil && !partial.Valid(inner) {
			return true
		}
	}
	return false
}

// Counted is the interface of a loop whose bounds may show that its body runs.
type Counted struct {
	// Runs reports whether it is known to run at least once.
	Runs func(loop *ir.Op) bool
}

// SureToRun returns the operations of a loop's body that run whenever the loop does, with no effect
// before them.
func SureToRun(loop *ir.Op) map[*ir.Op]bool {
	sure := map[*ir.Op]bool{}
	if counted := ir.As[*Counted](loop); counted != nil && counted.Runs(loop) {
		for op := loop.Body().First(); op != nil && op.EffectFree(); op = op.Next() {
			sure[op] = true
		}
	}
	return sure
}
