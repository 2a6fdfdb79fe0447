package triage

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/cf"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// hoist replaces an operation with the contents of one of its regions.
func (e *editor) hoist(op *ir.Op) []func() {
	if op.IsFunction() || op.NumSuccessors() > 0 {
		return nil
	}
	return each(op.Regions(), func(r *ir.Region) bool { return r.Len() == 1 }, func(r *ir.Region) {
		e.replaceWithBlock(op, r.Entry(), nil)
	})
}

// inlineCall replaces a call with the body of its function.
func (e *editor) inlineCall(op *ir.Op) []func() {
	if !op.Is(fn.Call) {
		return nil
	}
	return when(true, func() {
		var symbols ir.Symbols
		for ref := range op.SymbolRefs() {
			callee := symbols.In(op.NearestSymbolTable(), ref.Leaf())
			if callee != nil && callee.Region(0).Len() == 1 && !callee.Contains(op) && len(e.users[ref.Leaf()]) == 1 {
				e.replaceWithBlock(op, callee.Body(), op.Operands())
				e.erase(callee, nil)
			}
			return
		}
	})
}

// replaceWithBlock moves a block's operations to op's place, and erases op. What the block gave
// becomes op's results where the types agree. Args may be nil.
func (e *editor) replaceWithBlock(op *ir.Op, block *ir.Block, args []*ir.Value) {
	for i, a := range block.Args() {
		if args != nil {
			a.ReplaceUses(args[i])
		} else if !a.Unused() {
			a.ReplaceUses(e.unknown(a, op))
		}
	}
	var given []*ir.Value
	if last := block.Last(); last != nil && mayEndBlock(last) && last.NumResults() == 0 {
		given = last.Operands()
		e.erase(last, nil)
	}
	op.Block().Splice(block, op)
	e.erase(op, func(e *editor, v *ir.Value, at *ir.Op) *ir.Value {
		if i := len(given) - op.NumResults() + v.Index(); i >= 0 && given[i].Type() == v.Type() {
			return given[i]
		}
		return e.unknown(v, at)
	})
}

// straighten turns a conditional branch into a plain one to one of its successors.
func (e *editor) straighten(op *ir.Op) (edits []func()) {
	if op.NumSuccessors() < 2 || !op.IsBranch() {
		return nil
	}
	for i := range op.NumSuccessors() {
		edits = append(edits, func() {
			if op.DialectName() == "llvm" {
				llvm.NewBr(ir.Before(op), op.Successor(i), op.SuccessorOperands(i)...)
			} else {
				cf.NewBr(ir.Before(op), op.Successor(i), op.SuccessorOperands(i)...)
			}
			e.cutBranch(op)
		})
	}
	return edits
}

// returnEarly turns a branch into a return.
func (e *editor) returnEarly(op *ir.Op) []func() {
	return when(op.NumSuccessors() > 0 && op.Parent().Is(fn.Func), func() {
		_, types := op.Parent().Signature()
		values := make([]*ir.Value, len(types))
		for i, t := range types {
			values[i] = e.unknown(ir.Placeholder(t, op.Loc), op)
		}
		ir.Before(op).Do(fn.Return, values...)
		e.cutBranch(op)
	})
}

// cutBranch erases a branch that has been replaced, and the blocks that only it led to.
func (e *editor) cutBranch(branch *ir.Op) {
	region := branch.ParentRegion()
	e.erase(branch, (*editor).opaque)
	live := map[*ir.Block]bool{}
	for _, block := range region.PostOrder() {
		live[block] = true
	}
	dead := slices.DeleteFunc(slices.Collect(region.Blocks()), func(b *ir.Block) bool { return live[b] })
	for _, block := range dead {
		for op := range block.Ops() {
			e.forget(op)
		}
		block.DropReferences()
	}
	for _, block := range dead {
		block.Erase()
	}
}

// mergeBlock joins a block to the only one that branches to it.
func (e *editor) mergeBlock(op *ir.Op) []func() {
	return when(op.NumSuccessors() == 1 && op.IsBranch() && op.NumResults() == 0, func() {
		from, into, args := op.Successor(0), op.Block(), op.SuccessorOperands(0)
		if from != into && len(from.Preds()) == 1 && into.Reachable() {
			e.erase(op, nil)
			e.MergeBlocks(from, into, args...)
		}
	})
}

// dropBlockArguments removes an argument of the block that op starts, and what branches pass to it.
func (e *editor) dropBlockArguments(op *ir.Op) []func() {
	block := op.Block()
	if op.Prev() != nil || block.IsEntry() ||
		slices.ContainsFunc(block.Preds(), func(b *ir.Block) bool { return !b.Last().IsBranch() }) {
		return nil
	}
	return each(slices.Clone(block.Args()), nil, func(a *ir.Value) {
		if !a.Unused() {
			a.ReplaceUses(e.unknown(a, block.First()))
		}
		for edge := range block.Uses() {
			branch, i := edge.Owner(), edge.Index()
			branch.SetSuccessorOperands(i, slices.Delete(branch.SuccessorOperands(i), a.Index(), a.Index()+1))
		}
		block.EraseArgs(func(v *ir.Value) bool { return v == a })
	})
}

// dropCarried removes a result of a loop or a conditional, with the values that flow into it.
// Those are found by counting from the ends of the lists, as most such operations lay them out.
func (e *editor) dropCarried(op *ir.Op) []func() {
	if len(op.Regions()) == 0 || op.Has(ir.Unregistered) {
		return nil
	}
	return each(op.Results(), nil, func(result *ir.Value) {
		fromEnd := op.NumResults() - result.Index()
		dropOperand := func(user *ir.Op) {
			if i := user.NumOperands() - fromEnd; i >= 0 && user.Operand(i).Type() == result.Type() && isVariadic(user, i) {
				e.DropOperands(user, func(u *ir.Use) bool { return u.Index() == i })
			}
		}
		for _, region := range op.Regions() {
			if region.Len() != 1 || region.Entry().Last() == nil {
				continue
			}
			body := region.Entry()
			dropOperand(body.Last())
			if i := body.NumArgs() - fromEnd; i >= 0 {
				a := body.Arg(i)
				if !a.Unused() {
					a.ReplaceUses(e.unknown(a, op))
				}
				body.EraseArgs(func(v *ir.Value) bool { return v == a })
			}
		}
		dropOperand(op)
		if !result.Unused() {
			result.ReplaceUses(e.unknown(result, op))
		}
		e.gone[op] = true
		e.DropResults(op, func(v *ir.Value) bool { return v == result })
	})
}

// isVariadic reports whether operand i is in its operation's last slot, and that takes any number.
func isVariadic(op *ir.Op, i int) bool {
	last := len(op.Def.Operands) - 1
	if last < 0 || op.Def.Operands[last].Arity != ir.Variadic {
		return false
	}
	start, _ := op.Span(last)
	return i >= start
}

// returns lists the operations that leave a function.
func returns(function *ir.Op) (ops []*ir.Op) {
	for block := range function.Region(0).Blocks() {
		if last := block.Last(); last != nil && last.Has(ir.ReturnLike) {
			ops = append(ops, last)
		}
	}
	return ops
}

func (e *editor) dropFunctionResults(op *ir.Op) (edits []func()) {
	if !e.isRoot(op) {
		return nil
	}
	_, results := op.Signature()
	for i := range results {
		edits = append(edits, func() {
			inputs, results := op.Signature()
			op.SetSignature(inputs, slices.Delete(slices.Clone(results), i, i+1))
			op.SetAttr("res_attrs", nil)
			for _, exit := range returns(op) {
				exit.SetOperands(slices.Delete(exit.Operands(), i, i+1))
			}
		})
	}
	return edits
}

// returnOperand makes a function return a value from which its one result was computed.
func (e *editor) returnOperand(op *ir.Op) []func() {
	function := op.Parent()
	if !op.Has(ir.ReturnLike) || !e.isRoot(function) || op.NumOperands() != 1 || op.Operand(0).Op() == nil {
		return nil
	}
	last := op.Operand(0).Op()
	return each(last.Operands(), nil, func(v *ir.Value) {
		inputs, _ := function.Signature()
		function.SetSignature(inputs, []ir.Type{v.Type()})
		op.SetOperand(0, v)
		if e.exists(last) && last.Unused() {
			e.erase(last, nil)
		}
	})
}

func (e *editor) dropFunctionArguments(op *ir.Op) []func() {
	return when(e.isRoot(op), func() {
		op.SetFunctionArgs(slices.DeleteFunc(slices.Clone(op.Body().Args()), (*ir.Value).Unused))
	})
}

// shareArguments replaces an argument of a function with an earlier one of the same type.
func (e *editor) shareArguments(op *ir.Op) []func() {
	if !e.isRoot(op) {
		return nil
	}
	args := slices.Clone(op.Body().Args())
	twin := func(a *ir.Value) *ir.Value {
		return args[slices.IndexFunc(args, func(b *ir.Value) bool { return b.Type() == a.Type() })]
	}
	return each(args, func(a *ir.Value) bool { return twin(a) != a }, func(a *ir.Value) {
		a.ReplaceUses(twin(a))
		op.SetFunctionArgs(slices.DeleteFunc(slices.Clone(op.Body().Args()), func(b *ir.Value) bool { return b == a }))
	})
}
