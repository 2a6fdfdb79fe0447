package affine

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// This file has the patterns of affine.linearize_index and affine.delinearize_index.

// delinearize x into (a, 1, b) => delinearize x into (a, b), with 0 in between
func dropUnitResults(op *ir.Op, r *rewrite.Rewriter) bool {
	basis := BasisOf(op)
	isUnit := func(size ir.Mixed) bool { return shaped.Is(size, 1) }
	kept := slices.DeleteFunc(slices.Clone(basis), isUnit)
	if len(kept) == len(basis) {
		return false
	}
	results := slices.Repeat([]*ir.Value{arith.NewIndex(r.Builder, 0)}, len(basis))
	if len(kept) > 0 {
		digits := newDelinearize(r.Builder, op.Operand(0), kept)
		for i, size := range basis {
			if !isUnit(size) {
				results[i], digits = digits[0], digits[1:]
			}
		}
	}
	r.Replace(op, results...)
	return true
}

// disjointSource returns the disjoint linearize that a delinearize takes apart, or nil.
func disjointSource(op *ir.Op) *ir.Op {
	if source := op.Operand(0).DefinedBy(Linearize); source != nil && IsDisjoint(source) {
		return source
	}
	return nil
}

// redoHead builds a delinearize of a disjoint linearize again, without the last digits of each.
func redoHead(op, source *ir.Op, r *rewrite.Rewriter, dropResults, dropDigits int) []*ir.Value {
	keep := numDigits(source) - dropDigits
	r.Loc = source.Loc
	whole := newLinearize(r.Builder, source.OperandRange(0, keep), BasisOf(source)[:keep], true)
	r.Loc = op.Loc
	return newDelinearize(r.Builder, whole, BasisOf(op)[:op.NumResults()-dropResults])
}

// delinearize (linearize disjoint [..., x] by (..., n)) into (..., n) => ..., x
func cancelCommonTail(op *ir.Op, r *rewrite.Rewriter) bool {
	source := disjointSource(op)
	if source == nil {
		return false
	}
	digits, joined, split := source.Group("multi_index"), BasisOf(source), BasisOf(op)
	if slices.Equal(joined, split) && len(op.Ints(staticBasis)) > 0 {
		r.Replace(op, digits...)
		return true
	}
	common := 0
	for i, j := len(joined)-1, len(split)-1; i >= 0 && j >= 0 && split[j].Ok() && joined[i] == split[j]; i, j = i-1, j-1 {
		common++
	}
	if common == 0 {
		return false
	}
	r.Replace(op, append(redoHead(op, source, r, common, common), digits[len(digits)-common:]...)...)
	return true
}

// delinearize (linearize disjoint [..., x] by (..., a * b)) into (..., a, b) => ..., delinearize x into (a, b)
func splitLastIndex(op *ir.Op, r *rewrite.Rewriter) bool {
	source := disjointSource(op)
	if source == nil || len(source.Ints(staticBasis)) == 0 {
		return false
	}
	joined, split := source.Ints(staticBasis), op.Ints(staticBasis)
	size, product, parts := joined[len(joined)-1], int64(1), 0
	for parts < len(split) && product < size && product != ir.Dynamic {
		parts++
		product = shaped.Mul(product, split[len(split)-parts])
	}
	if product != size || parts < 2 {
		return false
	}
	head := redoHead(op, source, r, parts, 1)
	tail := newDelinearize(r.Builder, source.Operand(numDigits(source)-1), shaped.Indexes(split[len(split)-parts:]...))
	r.Replace(op, append(head, tail...)...)
	return true
}

// linearize [0, x, y] by (a, b, c) => linearize [x, y] by (b, c)
func dropLeadingZero(op *ir.Op, r *rewrite.Rewriter) bool {
	digits := op.Group("multi_index")
	if len(digits) < 2 || !shaped.Is(digits[0].Mixed(), 0) {
		return false
	}
	r.Replace(op, newLinearize(r.Builder, digits[1:], BasisOf(op)[1:], IsDisjoint(op)))
	return true
}

// linearize [x, 0, y] by (a, 1, b) => linearize [x, y] by (a, b); "disjoint" promises the 0
func dropUnitIndexes(op *ir.Op, r *rewrite.Rewriter) bool {
	var digits []*ir.Value
	var basis []ir.Mixed
	for i, size := range BasisOf(op) {
		if !shaped.Is(size, 1) || !IsDisjoint(op) && !shaped.Is(op.Operand(i).Mixed(), 0) {
			digits, basis = append(digits, op.Operand(i)), append(basis, size)
		}
	}
	switch len(digits) {
	case numDigits(op):
		return false
	case 0:
		r.Replace(op, arith.NewIndex(r.Builder, 0))
	default:
		r.Replace(op, newLinearize(r.Builder, digits, basis, IsDisjoint(op)))
	}
	return true
}

// run is a stretch of a linearize's digits that are consecutive results of one delinearize.
type run struct {
	source        *ir.Op
	digit, result int // where it starts in each
	length        int
}

// runAt returns the run that starts at one digit of a linearize. Its length is 0 if there is none.
func runAt(op *ir.Op, basis []ir.Mixed, digit int) run {
	source := op.Operand(digit).DefinedBy(Delinearize)
	if source == nil {
		return run{}
	}
	r, sizes := run{source, digit, op.Operand(digit).Index(), 1}, BasisOf(source)
	boundIsFree := r.result == 0 && (digit == 0 || IsDisjoint(op) && !sizes[0].Ok())
	if sizes[r.result] != basis[digit] && !boundIsFree {
		return run{}
	}
	for i, j := digit+1, r.result+1; i < len(basis) && j < len(sizes); i, j = i+1, j+1 {
		if op.Operand(i) != source.Result(j) || basis[i] != sizes[j] {
			break
		}
		r.length++
	}
	// What remains of the delinearize takes the linearize's bound unproved. A bound of 1 would change its digits.
	bound, constant := basis[digit].ConstInt()
	mayBeUnit := sizes[r.result] != basis[digit] && basis[digit].Ok() && (!constant || bound == 1)
	if mayBeUnit && r.length < source.NumResults() || !canMultiplyAt(source, basis[digit:digit+r.length]) {
		return run{}
	}
	return r
}

// canMultiplyAt reports whether the product of sizes can be built, as a valid size, just before op.
func canMultiplyAt(op *ir.Op, sizes []ir.Mixed) bool {
	product := int64(1)
	for _, size := range sizes {
		if n, constant := size.ConstInt(); constant {
			product = shaped.Mul(product, max(n, 0))
		}
		if size.Value != nil && (!size.Value.Dominates(op) || isOnlyDimension(size.Value)) {
			return false
		}
	}
	return product > 0
}

// multiply builds the product of sizes. It is missing if the first is.
func multiply(b *ir.Builder, sizes []ir.Mixed) ir.Mixed {
	if !sizes[0].Ok() {
		return ir.Mixed{}
	}
	var in inputs
	product := affinemap.Const(1)
	for _, size := range sizes {
		if n, constant := size.ConstInt(); constant {
			product = product.MulConst(n)
		} else {
			product = product.Mul(in.add(size.Value, symbol))
		}
	}
	if product.IsConst() {
		return ir.KnownIndex(product.Value)
	}
	return NewApply(b, in.bind([]*affinemap.Expr{product})).Mixed()
}

// merge builds the one digit and size that stand for the run, whose sizes in the linearize are
// given. If that takes a new delinearize, it also returns what replaces the results of the old one.
func (m run) merge(b *ir.Builder, sizes []ir.Mixed) (digit *ir.Value, size ir.Mixed, results []*ir.Value) {
	b.SetBefore(m.source)
	size = multiply(b, sizes)
	if m.length == m.source.NumResults() {
		return m.source.Operand(0), size, nil
	}
	b.Loc = m.source.Loc
	coarse := newDelinearize(b, m.source.Operand(0), slices.Replace(BasisOf(m.source), m.result, m.result+m.length, size))
	digit = coarse[m.result]
	return digit, size, slices.Concat(coarse[:m.result], newDelinearize(b, digit, sizes), coarse[m.result+1:])
}

// linearize [..., d#1, d#2, ...] by (..., a, b, ...), where d = delinearize x into (..., a, b, ...)
// => both with one digit of size a * b
func cancelRuns(op *ir.Op, r *rewrite.Rewriter) bool {
	var digits []*ir.Value
	var basis []ir.Mixed
	var sources []*ir.Op
	var replacements [][]*ir.Value
	old := BasisOf(op)
	for i := 0; i < len(old); i++ {
		digit, size := op.Operand(i), old[i]
		if m := runAt(op, old, i); m.length > 1 && !slices.Contains(sources, m.source) {
			var results []*ir.Value
			digit, size, results = m.merge(r.At(op).Builder, old[i:i+m.length])
			sources, replacements = append(sources, m.source), append(replacements, results)
			i += m.length - 1
		}
		digits, basis = append(digits, digit), append(basis, size)
	}
	if sources == nil {
		return false
	}
	r.Replace(op, newLinearize(r.At(op).Builder, digits, basis, IsDisjoint(op)))
	for i, source := range sources {
		if replacements[i] != nil {
			r.Replace(source, replacements[i]...)
		}
	}
	return true
}
