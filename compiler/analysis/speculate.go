package analysis

import "github.com/mlirtest/mlirtest/compiler/ir"

// Partial is the interface of an operation that MLIR calls speculatable, although some operands give
// it undefined behaviour.
type Partial struct {
	// Valid reports whether the operands are known to suit it.
	Valid func(op *ir.Op) bool
}

// MayBeInvalid reports whether op is a [Partial] operation that is not known to be valid.
func MayBeInvalid(op *ir.Op) bool {
	partial := ir.As[*Partial](op)
	return partial != nil && !partial.Valid(op)
}

// Counted is the interface of a loop whose bounds may show that its body runs.
type Counted struct {
	// Runs reports whether it is known to run at least once.
	Runs func(loop *ir.Op) bool
}

// SureToRun reports whether op is a loop that is known to run its body.
func SureToRun(op *ir.Op) bool {
	counted := ir.As[*Counted](op)
	return counted != nil && counted.Runs(op)
}

// Branching is the interface of an operation whose control flow depends on some of its operands. It
// has undefined behaviour if one of those is poison.
type Branching struct {
	// Tested returns those operands.
	Tested func(op *ir.Op) []*ir.Value
}

// TestedBy returns the operands that a [Branching] operation tests, and nil for any other.
func TestedBy(op *ir.Op) []*ir.Value {
	if branching := ir.As[*Branching](op); branching != nil {
		return branching.Tested(op)
	}
	return nil
}
