package tospirv

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/cf"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

func branchPatterns() patterns {
	return patterns{
		cf.Br: branching(func(l *lowering, op *ir.Op) { spirv.NewBranch(l.Builder, op.Successor(0), l.r.In...) }),
		cf.CondBr: branching(func(l *lowering, op *ir.Op) {
			spirv.NewBranchConditional(l.Builder, l.r.In[0],
				op.Successor(0), l.r.SuccessorOperands(0), op.Successor(1), l.r.SuccessorOperands(1))
		}),
	}
}

// branching is the pattern of a branch, which converts the arguments of the blocks that it leads to.
// Those have the types of its operands, so they do convert.
func branching(build func(l *lowering, op *ir.Op)) pattern {
	return func(l *lowering, op *ir.Op) error {
		for _, target := range op.Successors() {
			if err := l.r.ConvertBlock(target); err != nil {
				return err
			}
		}
		build(l, op)
		l.r.Erase(op)
		return nil
	}
}

func buildSwitch(l *lowering, op *ir.Op) {
	flag := l.integer(op.Operand(0), signBits)
	fallback, cases := cf.Cases(op)
	fallback.Args = l.r.SuccessorOperands(0)
	for i := range cases {
		cases[i].Value, cases[i].Args = cases[i].Value.Resize(l.width(flag.Type()), true), l.r.SuccessorOperands(i+1)
	}
	l.switchOn(flag, fallback, cases)
}

func (l *lowering) switchOn(flag *ir.Value, fallback cf.Case, cases []cf.Case) {
	if len(cases) == 0 {
		spirv.NewBranch(l.Builder, fallback.To, fallback.Args...)
		return
	}
	cf.NewSwitch(l.Builder, spirv.Switch, flag, fallback, cases)
}
