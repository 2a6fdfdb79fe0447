package expandvector

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/dialect/vector"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// MultiReduction is --lower-vector-multi-reduction.
var MultiReduction = &pass.Def{
	Name:    "lower-vector-multi-reduction",
	Title:   "LowerVectorMultiReduction",
	Summary: "Replace vector.multi_reduction by arith on vectors, or by vector.reduction",
	On:      fn.Func.Name,
	Options: []pass.Option{{
		Name: "lowering-strategy", Kind: pass.Enum, Choices: []string{"inner-parallel", "inner-reduction"},
		Help: "Combine whole slices, or reduce to each element, where both are possible",
	}},
	Run: func(run *pass.Run, root *ir.Op) error {
		strategies := []func(*reduction) *ir.Value{(*reduction).bySlices, (*reduction).byElements}
		if run.String("lowering-strategy") == "inner-reduction" {
			slices.Reverse(strategies)
		}
		rewriteEach(root, func(op *ir.Op, r *rewrite.Rewriter) { expandReduction(op, r, strategies) }, vector.MultiReduction)
		return nil
	},
}

// reduction is a vector.multi_reduction that is being replaced.
type reduction struct {
	vector.Combination
	b                 *ir.Builder
	source, acc, mask *ir.Value // mask may be nil
}

// expandReduction applies the first strategy that can be. Each returns nil, and builds nothing, if not.
func expandReduction(op *ir.Op, r *rewrite.Rewriter, strategies []func(*reduction) *ir.Value) {
	m := reduction{Combination: vector.CombinationOf(op), b: r.Builder, source: op.Operand(0), acc: op.Operand(1)}
	if !m.Kind.AppliesTo(ir.ElemOrSelf(op.Type())) {
		return
	}
	if parent := op.Parent(); parent.Is(vector.Mask) {
		op, m.mask = parent, parent.Operand(0)
		r.SetBefore(op)
	}
	for _, strategy := range strategies {
		if result := strategy(&m); result != nil {
			r.Replace(op, result)
			return
		}
	}
}

// transposed returns the source and the mask with their dimensions in another order.
func (m *reduction) transposed(order []int) (source, mask *ir.Value) {
	source = vector.NewTranspose(m.b, m.source, order)
	if m.mask != nil {
		mask = vector.NewTranspose(m.b, m.mask, order)
	}
	return source, mask
}

// bySlices combines the accumulator with each slice of the source that has its shape.
func (m *reduction) bySlices() *ir.Value {
	reduced, elem := m.Reduced(), ir.ElemOrSelf(m.acc.Type())
	sizes, ok := unrollable(vector.Select(m.Loops, reduced))
	if !ok || len(m.Result) == 0 {
		return nil
	}
	source, mask := m.transposed(slices.Concat(reduced, m.Result))
	total := signless(m.b, m.acc)
	interp.EachIndex(sizes, func(indices []int64) {
		position := shaped.Indexes(indices...)
		next := m.Kind.Arith(elem).Combine(m.b, total, signless(m.b, partAt(m.b, source, position)))
		if mask != nil {
			next = m.b.New(arith.Select, partAt(m.b, mask, position), next, total)
		}
		total = next
	})
	if total.Type() != m.acc.Type() {
		total = m.b.NewAs(vector.BitCast, m.acc.Type(), total)
	}
	return total
}

// signless returns a vector of signed or unsigned integers as one that arith accepts.
func signless(b *ir.Builder, v *ir.Value) *ir.Value {
	elem := ir.ElemOrSelf(v.Type())
	if !ir.IsInt(elem) || ir.IsSignlessInt(elem) {
		return v
	}
	return b.NewAs(vector.BitCast, ir.WithElemOrSelf(v.Type(), ir.Int(ir.BitWidth(elem))), v)
}

// byElements gives each element of the result by a vector.reduction of each of its rows.
func (m *reduction) byElements() *ir.Value {
	order := slices.Concat(m.Result, m.Reduced())
	sizes, ok := unrollable(vector.Select(m.Loops, order[:len(order)-1]))
	if !ok || len(m.Result) == len(order) {
		return nil
	}
	source, mask := m.transposed(order)
	result := m.acc
	interp.EachIndex(sizes[:len(m.Result)], func(kept []int64) {
		element := shaped.Indexes(kept...)
		total := partAt(m.b, m.acc, element)
		interp.EachIndex(sizes[len(kept):], func(rest []int64) {
			position := slices.Concat(element, shaped.Indexes(rest...))
			row, rowMask := partAt(m.b, source, position), partAt(m.b, mask, position)
			step := vector.NewReduction(m.b, m.Kind, row, total)
			if rowMask != nil {
				step = vector.WrapInMask(m.b, step, rowMask)
			}
			total = step.Result(0)
		})
		if len(kept) == 0 {
			result = total
		} else {
			result = vector.NewInsert(m.b, total, result, element...)
		}
	})
	return result
}
