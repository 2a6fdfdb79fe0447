package linalg

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// newFill builds a Fill.
func newFill(b *ir.Builder, value, init *ir.Value) *ir.Value {
	return New(b, Fill, []*ir.Value{value}, init)
}

// copy(fill(v), y) => fill(v, y), and copy(x, fill(v, y)) => copy(x, y)
func copyWithFill(op *ir.Op, r *rewrite.Rewriter) bool {
	if fill := op.Operand(0).DefinedBy(Fill); fill != nil && elemOf(op.Operand(0)) == elemOf(op.Operand(1)) {
		r.Replace(op, newFill(r.Builder, fill.Operand(0), op.Operand(1)))
		return true
	}
	fill := op.Operand(1).DefinedBy(Fill)
	if fill != nil {
		r.SetOperand(op, 1, fill.Operand(1))
	}
	return fill != nil
}

// transpose(fill(v), y) => fill(v, y)
func transposeOfFill(op *ir.Op, r *rewrite.Rewriter) bool {
	fill := op.Operand(0).DefinedBy(Fill)
	if fill != nil {
		r.Replace(op, newFill(r.Builder, fill.Operand(0), op.Operand(1)))
	}
	return fill != nil
}

// extract(fill(v)) => v
func extractOfFill(op *ir.Op, r *rewrite.Rewriter) bool {
	fill := op.Operand(0).DefinedBy(Fill)
	if fill != nil {
		r.Replace(op, fill.Operand(0))
	}
	return fill != nil
}

// reshape(fill(v, y)) => fill(v, reshape(y))
func reshapeOfFill(op *ir.Op, r *rewrite.Rewriter) bool {
	fill := op.Operand(0).DefinedBy(Fill)
	if fill == nil {
		return false
	}
	r.Loc = fill.Loc
	init := r.Clone(op, new(ir.Mapping))
	init.SetOperand(0, fill.Operand(1))
	r.Loc = op.Loc
	r.Replace(op, newFill(r.Builder, fill.Operand(0), init.Result(0)))
	return true
}

// concat(fill(v, x), fill(v, y)) => fill(v, concat(x, y))
func concatOfFills(op *ir.Op, r *rewrite.Rewriter) bool {
	inits := op.Operands()
	var value *ir.Value
	for i, v := range inits {
		fill := v.DefinedBy(Fill)
		if fill == nil || value != nil && !sameValue(fill.Operand(0), value) {
			return false
		}
		value, inits[i] = fill.Operand(0), fill.Operand(1)
	}
	init := r.Clone(op, new(ir.Mapping))
	init.SetOperands(inits)
	r.Replace(op, newFill(r.Builder, value, init.Result(0)))
	return true
}

func sameValue(a, b *ir.Value) bool {
	return a == b || a.Constant() != nil && a.Constant() == b.Constant()
}

// pad(fill(v), v) => fill(v, empty)
func padOfFill(op *ir.Op, r *rewrite.Rewriter) bool {
	fill := op.Operand(0).DefinedBy(Fill)
	if fill == nil || tensor.PaddingValue(op) != fill.Operand(0) {
		return false
	}
	init := tensor.NewEmpty(r.Builder, shaped.ReifySizes(r.Builder, op.Result(0)), elemOf(op.Result(0)))
	r.Replace(op, tensor.CastTo(r.Builder, newFill(r.Builder, fill.Operand(0), init), op.Type()))
	return true
}
