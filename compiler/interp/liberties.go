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

// Unordered is the interface of an operation that runs its regions many times. The order of those
// runs is open.
type Unordered struct {
	// Combines, if set, reports whether what they yield is combined, in that open order. Otherwise it always is.
	Combines func(op *ir.Op) bool
}

func reduces(op *ir.Op) bool {
	unordered := ir.As[*Unordered](op)
	return unordered != nil && (unordered.Combines == nil || unordered.Combines(op))
}

// Freezes is the interface of an operation whose result is its operand, with any value in the place
// of each part that is poison.
type Freezes struct{}

// Device is implemented by an attribute which says that the code inside its operation is for a device.
type Device interface {
	// WordSize returns the bytes that the size of each of its buffers is a multiple of.
	WordSize() int64
}

// Liberties is the ways in which a right compiler may give other results than an operation's meaning.
type Liberties uint16

// The liberties.
const (
	Approximated Liberties = 1 << iota // a float result has a small relative error
	NearOne                            // it may be computed by way of a number near 1, and so has that one's error
	Accumulated                        // it has an error that is small beside the operands
	Unrounded                          // it may be used before it is rounded
	Reordered                          // it is a step of a reduction whose order is open
	Rewritten                          // it may be computed by any formula that is equal in real numbers
	SignlessZero                       // the sign of a zero does not count
	OnlyFinite                         // its meaning leaves out that infinities or NaNs give poison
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
	if promises(op, "afn") && m.appliesOneOf(op, num.Log1p, num.ExpM1) {
		l |= NearOne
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
	} else if op.NumResults() == 1 && op.NumOperands() > 1 && slices.ContainsFunc(op.Result(0).Users(), isReductionStep) {
		l |= Unrounded // a product may be fused with the sum
	}
	if reduces(op) { // even with no terms, it may start from a zero of its own
		l |= SignlessZero
	}
	if _, hasKernel := op.Def.Eval.(Elementwise); !hasKernel && (promises(op, "nnan") || promises(op, "ninf")) {
		l |= OnlyFinite
	}
	return l
}

func (m *Machine) isTranscendental(op *ir.Op) bool {
	return m.appliesOneOf(op,
		num.RSqrt, num.Cbrt, num.Pow, num.Exp, num.Exp2, num.ExpM1, num.Log, num.Log2, num.Log10, num.Log1p, num.Erf, num.Erfc,
		num.Sin, num.Cos, num.Tan, num.Asin, num.Acos, num.Atan, num.Atan2, num.Sinh, num.Cosh, num.Tanh, num.Asinh, num.Acosh, num.Atanh,
	)
}

func (m *Machine) appliesOneOf(op *ir.Op, kernels ...any) bool {
	meaning, ok := op.Def.Eval.(Elementwise)
	if !ok || op.NumResults() != 1 || ir.IsMemRef(op.Type()) {
		return false
	}
	return slices.Contains(kernels, meaning.Kernel(m.site(op)).form.kernel)
}

// isReductionStep reports whether an operation gives what a region of an Unordered operation yields.
func isReductionStep(op *ir.Op) bool {
	if op.Block() == nil || op.Parent() == nil || !reduces(op.Parent()) {
		return false
	}
	return slices.ContainsFunc(op.Block().Last().Operands(), func(v *ir.Value) bool { return v.Op() == op })
}
