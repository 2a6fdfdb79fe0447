package fromaffine

import (
	"math"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/dialect/affine"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// expandBinding builds the arithmetic for each result of a map. Every divisor must be positive.
func expandBinding(b *ir.Builder, binding affine.Binding) []*ir.Value {
	values := make([]*ir.Value, binding.Map.Results.Len())
	for i, result := range binding.Map.Results.All() {
		values[i] = expandResult(b, binding, result)
	}
	return values
}

// extremum builds the results of a map, and combines them with a minimum or a maximum.
func extremum(b *ir.Builder, pick *ir.OpDef, binding affine.Binding) *ir.Value {
	values := expandBinding(b, binding)
	best := values[0]
	for _, v := range values[1:] {
		best = b.New(pick, best, v)
	}
	return best
}

// exact builds a sum or a product that promises not to wrap.
func exact(b *ir.Builder, def *ir.OpDef, promise num.Flags, x, y *ir.Value) *ir.Value {
	flags := ir.Named(arith.OverflowAttr, arith.Overflow.Attr(int64(promise)))
	return b.Create(def, ir.Spec{Operands: []*ir.Value{x, y}, Attrs: []ir.NamedAttr{flags}}).Result(0)
}

type expander struct {
	*ir.Builder
	binding affine.Binding
}

func expandResult(b *ir.Builder, binding affine.Binding, e *affinemap.Expr) *ir.Value {
	return expander{b, binding}.expand(e, true)
}

func (b expander) index(n int64) *ir.Value { return arith.NewIndex(b.Builder, n) }

// expand builds e, which isWhole if it is a result or an operand of a division. Any other part may wrap
// around on the way to the right value.
func (b expander) expand(e *affinemap.Expr, isWhole bool) *ir.Value {
	if e.IsConst() {
		return b.index(e.Value)
	}
	if !e.IsBinary() {
		return b.binding.Operand(e)
	}
	x, y := b.expand(e.LHS, e.IsDivision()), b.expand(e.RHS, e.IsDivision())
	switch e.Kind {
	case affinemap.KindAdd:
		return b.New(arith.AddI, x, y)
	case affinemap.KindMul:
		if !isWhole && b.productMayOverflow(e) {
			return b.New(arith.MulI, x, y)
		}
		return exact(b.Builder, arith.MulI, num.NSW, x, y)
	case affinemap.KindMod:
		remainder := b.New(arith.RemSI, x, y)
		return nonNegative(b.Builder, remainder, y, b.index(0), 0)
	case affinemap.KindFloorDiv:
		return b.floorDiv(x, y)
	}
	return b.ceilDiv(x, y, b.mayBeLeast(e.LHS))
}

// nonNegative turns the remainder of a signed division into one in [0, divisor).
func nonNegative(b *ir.Builder, remainder, divisor, zero *ir.Value, promise num.Flags) *ir.Value {
	negative := arith.NewCmpI(b, num.SLT, remainder, zero)
	return b.New(arith.Select, negative, exact(b, arith.AddI, promise, remainder, divisor), remainder)
}

// floorDiv builds x < 0 ? -1 - (-1 - x) / y : x / y, in which nothing can overflow.
func (b expander) floorDiv(x, y *ir.Value) *ir.Value {
	zero, minusOne := b.index(0), b.index(-1)
	negative := arith.NewCmpI(b.Builder, num.SLT, x, zero)
	dividend := b.New(arith.Select, negative, b.New(arith.SubI, minusOne, x), x)
	quotient := b.New(arith.DivSI, dividend, y)
	return b.New(arith.Select, negative, b.New(arith.SubI, minusOne, quotient), quotient)
}

// ceilDiv builds x <= 0 ? -(-x / y) : (x - 1) / y + 1, in the operations that tests of MLIR expect.
func (b expander) ceilDiv(x, y *ir.Value, mayBeLeast bool) *ir.Value {
	zero, one := b.index(0), b.index(1)
	nonPositive := arith.NewCmpI(b.Builder, num.SLE, x, zero)
	dividend := b.New(arith.Select, nonPositive, b.New(arith.SubI, zero, x), b.New(arith.SubI, x, one))
	quotient := b.New(arith.DivSI, dividend, y)
	result := b.New(arith.Select, nonPositive, b.New(arith.SubI, zero, quotient), b.New(arith.AddI, quotient, one))
	if !mayBeLeast {
		return result
	}
	// The least index is its own negation, so its quotient is already rounded up and of the right sign.
	return b.New(arith.Select, arith.NewCmpI(b.Builder, num.SLT, dividend, zero), quotient, result)
}

func (b expander) productMayOverflow(e *affinemap.Expr) bool {
	return !e.RHS.Is(-1) || e.LHS.IsBinary() || b.mayBeLeast(e.LHS)
}

// mayBeLeast reports whether e may be the least index, given that its own value does not overflow.
func (b expander) mayBeLeast(e *affinemap.Expr) bool {
	switch {
	case e.IsConst():
		return e.Value == math.MinInt64
	case !e.IsBinary():
		return valueMayBeLeast(b.binding.Operand(e))
	case e.Kind == affinemap.KindMod:
		return false
	case !e.RHS.IsConst():
		return true
	case e.Kind == affinemap.KindAdd:
		return e.RHS.Value <= 0 || e.LHS.IsBinary() && !e.LHS.IsDivision()
	}
	return e.Kind == affinemap.KindMul || e.RHS.Value == 1
}

// valueMayBeLeast rules out sizes, and constants and the counters that start from them.
func valueMayBeLeast(v *ir.Value) bool {
	if source, _ := shaped.DimOf(v); source != nil {
		return false
	}
	if loop := v.Region().Parent(); v.IsArg() && v.Index() == 0 && loop.Is(scf.For) {
		v = loop.Operand(0)
	}
	n, constant := v.ConstInt()
	return !constant || n == math.MinInt64
}
