package tollvm

import (
	"sync"

	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/cf"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

var cfPatterns = sync.OnceValue(func() patterns {
	return patterns{
		cf.Br:     lowerBranch(llvm.Br),
		cf.CondBr: lowerBranch(llvm.CondBr),
		cf.Switch: dropAttrs(lowerBranch(llvm.Switch)),
		cf.Assert: lowerAssert,
	}
})

func lowerBranch(def *ir.OpDef) pattern {
	return func(l *lowering, op *ir.Op) error {
		for i := range op.NumSuccessors() {
			if err := l.r.ConvertBlock(op.Successor(i)); err != nil {
				return err
			}
		}
		return l.r.Rename(op, def, ir.NamedAttr{})
	}
}

// A failed assertion prints its message and aborts.
func lowerAssert(l *lowering, op *ir.Op) error {
	if err := convert.NeedBlocks(op); err != nil {
		return err
	}
	message, err := l.stringGlobal(op, "assert_msg", op.Str("msg"))
	if err != nil {
		return err
	}
	puts, err := l.declare(op, "puts", llvm.Void, llvm.Ptr)
	if err != nil {
		return err
	}
	abort, err := l.declare(op, "abort", llvm.Void)
	if err != nil {
		return err
	}
	passed := splitAt(l.Builder, op)
	failed := passed.Region().AddBlock()
	llvm.NewCondBr(l.Builder, l.r.In[0], passed, nil, failed, nil)
	l.SetEnd(failed)
	l.call(puts, l.stringAddress(message))
	l.call(abort)
	l.Do(llvm.Unreachable)
	return l.replace(op)
}
