package main

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// x + 0 => x
func foldAddOfZero(op *ir.Op, _ []ir.Attr) ir.Mixed {
	if from := op.Operand(1).DefinedBy(From); from != nil {
		if n, isConstant := from.Operand(0).Mixed().ConstInt(); isConstant && n == 0 {
			return op.Operand(0).Mixed()
		}
	}
	return ir.Mixed{}
}

// x + x => x * 2
func addOfSelf(op *ir.Op, r *rewrite.Rewriter) bool {
	x := op.Operand(0)
	if x != op.Operand(1) {
		return false
	}
	r.Replace(op, r.New(Mul, x, newNumber(r.Builder, x.Type(), 2)))
	return true
}

// (x + y) - y => x, which is wrong on purpose: the sum may have stopped at a limit.
func subOfOwnSum(op *ir.Op, r *rewrite.Rewriter) bool {
	sum := op.Operand(0).DefinedBy(Add)
	if sum == nil || sum.Operand(1) != op.Operand(1) {
		return false
	}
	r.Replace(op, sum.Operand(0))
	return true
}

// Cancel is the pass with the planted miscompile.
var Cancel = &pass.Def{
	Name:    "toy-cancel",
	Summary: "Cancel a subtraction against an addition (wrongly)",
	On:      "func.func",
	Run: func(r *pass.Run, function *ir.Op) error {
		var patterns rewrite.Set
		patterns.Add(Sub, subOfOwnSum)
		return rewrite.Greedy(r.Context, function, patterns.For, rewrite.Config{})
	},
}
