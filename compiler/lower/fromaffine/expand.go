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
	// exactTerm is a term of the sum being built that overflows only if the whole sum does, or nil.
	exactTerm *affinemap.Expr
}

func expandResult(b *ir.Builder, binding affine.Binding, e *affinemap.Expr) *ir.Value {
	return expander{Builder: b, binding: binding}.expand(e, true)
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
	isWhole = isWhole || e == b.exactTerm
	if e.Kind != affinemap.KindAdd {
		b.exactTerm = nil
	} else if isWhole {
		b.exactTerm = b.onlySubtracted(e)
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

// onlySubtracted returns the term x * -1 of a sum whose other terms are not negative, or nil. It overflows
// only for the least x, and then the sum is too large as well.
func (b expander) onlySubtracted(sum *affinemap.Expr) (negated *affinemap.Expr) {
	for terms := []*affinemap.Expr{sum}; len(terms) > 0; terms = terms[1:] {
		switch e := terms[0]; {
		case e.Kind == affinemap.KindAdd:
			terms = append(terms, e.LHS, e.RHS)
		case e.Kind == affinemap.KindMul && e.RHS.Is(-1) && !e.LHS.IsBinary() && negated == nil:
			negated = e
		case e.IsBinary():
			return nil
		default:
			least, known := e.Value, e.IsConst()
			if !known {
				least, known = leastValue(b.binding.Operand(e))
			}
			if !known || least < 0 || least > math.MaxInt32 { // a larger one is negative in a narrow index
				return nil
			}
		}
	}
	return negated
}

// mayBeLeast reports whether e may be the least index, given that its own value does not overflow.
func (b expander) mayBeLeast(e *affinemap.Expr) bool {
	switch {
	case e.IsConst():
		return e.Value == math.MinInt64
	case !e.IsBinary():
		least, known := leastValue(b.binding.Operand(e))
		return !known || least == math.MinInt64
	case e.Kind == affinemap.KindMod:
		return false
	case !e.RHS.IsConst():
		return true
	case e.Kind == affinemap.KindAdd:
		return e.RHS.Value <= 0 || e.LHS.IsBinary() && !e.LHS.IsDivision()
	}
	return e.Kind == affinemap.KindMul || e.RHS.Value == 1
}

// leastValue returns a lower bound for a size, a constant or a counter that starts from one.
func leastValue(v *ir.Value) (least int64, known bool) {
	if source, _ := shaped.DimOf(v); source != nil {
		return 0, true
	}
	if loop := v.Region().Parent(); v.IsArg() && v.Index() == 0 && loop.Is(scf.For) && !loop.Flag("unsignedCmp") {
		v = loop.Operand(0)
	}
	return v.ConstInt()
}
