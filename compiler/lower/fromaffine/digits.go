package fromaffine

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/affine"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// strides builds the weight of each digit but the last, given the size of each.
func strides(b *ir.Builder, basis []ir.Mixed, promise num.Flags) []*ir.Value {
	weights := make([]*ir.Value, len(basis)-1)
	var dynamic *ir.Value
	static := int64(1)
	for i, size := range slices.Backward(basis[1:]) {
		switch {
		case size.Value == nil:
			n, _ := size.ConstInt()
			static *= n
		case dynamic == nil:
			dynamic = size.Value
		default:
			dynamic = exact(b, arith.MulI, promise, dynamic, size.Value)
		}
		switch {
		case dynamic == nil:
			weights[i] = arith.NewIndex(b, static)
		case static == 1:
			weights[i] = dynamic
		default:
			weights[i] = exact(b, arith.MulI, promise, dynamic, arith.NewIndex(b, static))
		}
	}
	return weights
}

func lowerDelinearize(op *ir.Op, r *convert.Rewriter) []*ir.Value {
	whole := op.Operand(0)
	if op.NumResults() <= 1 {
		return slices.Repeat([]*ir.Value{whole}, op.NumResults())
	}
	weights, zero := strides(r.Builder, affine.BasisOf(op), num.NSW|num.NUW), arith.NewIndex(r.Builder, 0)
	digits := []*ir.Value{r.New(arith.FloorDivSI, whole, weights[0])}
	for i, weight := range weights {
		digit := nonNegative(r.Builder, r.New(arith.RemSI, whole, weight), weight, zero, num.NSW)
		if i+1 < len(weights) {
			digit = r.New(arith.DivSI, digit, weights[i+1])
		}
		digits = append(digits, digit)
	}
	return digits
}

func lowerLinearize(op *ir.Op, r *convert.Rewriter) []*ir.Value {
	digits, promise := op.Group("multi_index"), num.NSW
	if len(digits) == 0 {
		return []*ir.Value{arith.NewIndex(r.Builder, 0)}
	}
	if affine.IsDisjoint(op) {
		promise |= num.NUW
	}
	type term struct {
		value *ir.Value
		loops int
	}
	weights := strides(r.Builder, affine.BasisOf(op), promise)
	terms := make([]term, len(digits))
	for i, digit := range digits {
		terms[i] = (term{digit, invariantLoops(digit, op)})
		if i < len(weights) {
			terms[i].value = exact(r.Builder, arith.MulI, num.NSW, digit, weights[i])
		}
	}
	// Adding the terms that change least first lets their sums move out of loops.
	byLoops, sumPromise := func(a, b term) int { return b.loops - a.loops }, num.NSW
	if len(terms) > 2 && !affine.IsDisjoint(op) && !slices.IsSortedFunc(terms, byLoops) {
		sumPromise = 0 // terms of either sign may overflow in another order
	}
	slices.SortStableFunc(terms, byLoops)
	sum := terms[0].value
	for _, t := range terms[1:] {
		sum = exact(r.Builder, arith.AddI, sumPromise, sum, t.value)
	}
	return []*ir.Value{sum}
}

// invariantLoops counts the loops around user that v is defined outside of.
func invariantLoops(v *ir.Value, user *ir.Op) (loops int) {
	home := v.Region()
	for region := user.ParentRegion(); region != nil && region != home; region = region.ParentRegion() {
		if region.Parent().Has(ir.Loop) {
			loops++
		}
	}
	return loops
}
