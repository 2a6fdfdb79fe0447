package interp

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Approximate is the interface of an operation whose float results are defined only to within an
// error, so that a right lowering may round them differently. One that applies a transcendental
// kernel of package num need not have it.
type Approximate struct {
	// Accumulates says that a result combines many elements, so its error follows their size and not
	// its own.
	Accumulates bool
}

// Unordered is the interface of an operation that runs its regions many times. It reports whether the
// order of those runs is open, and with it the order in which what they yield is combined.
type Unordered func(op *ir.Op) bool

// InAnyOrder is the Unordered of an operation whose order is always open.
func InAnyOrder(*ir.Op) bool { return true }

// Freezes is the interface of an operation whose result is its operand, with any value in the place
// of each part that is poison.
type Freezes struct{}

// Device is implemented by an attribute which says that the code inside its operation is for a device.
type Device interface {
	// WordSize returns the bytes that the size of each of its buffers is a multiple of.
	WordSize() int64
}

// Liberties is the ways in which a right compiler may give other results than an operation's meaning.
type Liberties uint8

// The liberties.
const (
	Approximated Liberties = 1 << iota // a float result has a small relative error
	Accumulated                        // it has an error that is small beside the operands
	Unrounded                          // it may be used before it is rounded
	Reordered                          // it is a step of a reduction whose order is open
	Rewritten                          // it may be computed by any formula that is equal in real numbers
	SignlessZero                       // the sign of a zero does not count
	Frozen                             // see Freezes
)

// LibertiesOf returns those that follow from an operation's interfaces, kernel, flags and place.
func (m *Machine) LibertiesOf(op *ir.Op) (l Liberties) {
	if ir.As[*Freezes](op) != nil {
		return Frozen
	}
	if op.Has(ir.ConstantLike) {
		return 0
	}
	if approximate := ir.As[*Approximate](op); approximate != nil && approximate.Accumulates {
		l |= Accumulated
	} else if approximate != nil || m.isTranscendental(op) || promises(op, "afn") {
		l |= Approximated
	}
	if promises(op, "contract") {
		l |= Unrounded
	}
	if promises(op, "reassoc") || promises(op, "arcp") {
		l |= Rewritten
	}
	if promises(op, "nsz") {
		l |= SignlessZero
	}
	if isReductionStep(op) {
		l |= Reordered | SignlessZero
	}
	return l
}

func (m *Machine) isTranscendental(op *ir.Op) bool {
	meaning, ok := op.Def.Eval.(Elementwise)
	if !ok || op.NumResults() != 1 || ir.IsMemRef(op.Type()) {
		return false
	}
	return slices.Contains([]any{
		num.RSqrt, num.Cbrt, num.Pow, num.Exp, num.Exp2, num.ExpM1, num.Log, num.Log2, num.Log10, num.Log1p, num.Erf, num.Erfc,
		num.Sin, num.Cos, num.Tan, num.Asin, num.Acos, num.Atan, num.Atan2, num.Sinh, num.Cosh, num.Tanh, num.Asinh, num.Acosh, num.Atanh,
	}, meaning.Kernel(m.site(op)).form.kernel)
}

// isReductionStep reports whether an operation gives what a region of an Unordered operation yields.
func isReductionStep(op *ir.Op) bool {
	if op.Block() == nil || op.Parent() == nil || !IsUnordered(op.Parent()) {
		return false
	}
	return slices.ContainsFunc(op.Block().Last().Operands(), func(v *ir.Value) bool { return v.Op() == op })
}

// IsUnordered reports whether an operation may run its regions in any order.
func IsUnordered(op *ir.Op) bool {
	isOpen := ir.As[Unordered](op)
	return isOpen != nil && isOpen(op)
}
