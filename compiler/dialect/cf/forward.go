package cf

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// A branch to a forwarder, which is a block that only jumps on, goes straight to its target.
func skipForwarders(op *ir.Op, r *rewrite.Rewriter) bool {
	var skipped []int
	for i := range op.NumSuccessors() {
		if to := op.Successor(i); isForwarder(to) && (to != op.Block() || !op.Is(Br)) && leavesJumps(to, r) {
			skipped = append(skipped, i)
		}
	}
	if skipped == nil {
		return false
	}
	edges := Edges(op)
	for _, i := range skipped {
		edges[i].To, edges[i].Args = forward(edges[i].To, edges[i].Args)
	}
	switch op.Def {
	case Br:
		NewBr(r.Builder, edges[0].To, edges[0].Args...)
	case CondBr:
		branch := NewCondBr(r.Builder, op.Operand(0), edges[0].To, edges[0].Args, edges[1].To, edges[1].Args)
		branch.SetAttr("branch_weights", op.FindAttr("branch_weights"))
	default:
		NewSwitch(r.Builder, Switch, op.Operand(0), edges[0], edges[1:])
	}
	r.Erase(op)
	return true
}

// Edges returns each successor of a branch of any dialect, with what it is passed.
func Edges(op *ir.Op) []Case {
	if op.Def.AttrIndex("case_operand_segments") >= 0 { // a switch, whose lists are best taken in order
		fallback, cases := Cases(op)
		return slices.Insert(cases, 0, fallback)
	}
	edges := make([]Case, op.NumSuccessors())
	for i := range edges {
		edges[i] = Case{To: op.Successor(i), Args: op.SuccessorOperands(i)}
	}
	return edges
}

func isForwarder(b *ir.Block) bool {
	jump := b.First()
	if !jump.Is(Br) {
		return false
	}
	for _, arg := range b.Args() {
		for use := range arg.Uses() {
			if use.Owner() != jump {
				return false
			}
		}
	}
	return true
}

// forward returns where a forwarder jumps to, and what it passes when it is given args.
func forward(forwarder *ir.Block, args []*ir.Value) (*ir.Block, []*ir.Value) {
	jump := forwarder.First()
	passed := jump.Operands()
	for i, v := range passed {
		if v.IsArg() && v.Block() == forwarder {
			passed[i] = args[v.Index()]
		}
	}
	return jump.Successor(0), passed
}

// shortChain is how many jumps in a row are cheap enough to follow again for each branch.
const shortChain = 16

// leavesJumps reports whether the jumps from a forwarder come to an end: skipping round a cycle of
// them never would. It shortens a long chain of forwarders, so that no other branch has to walk it.
func leavesJumps(start *ir.Block, r *rewrite.Rewriter) bool {
	chain, unbroken := make([]*ir.Op, 0, shortChain), true
	// A walk that has entered a cycle meets the mark, which moves up at each power of two.
	mark, b := start, start
	for steps := 1; b.Last().Is(Br) && (unbroken || steps < 2*shortChain); steps++ {
		unbroken = unbroken && isForwarder(b)
		if unbroken {
			chain = append(chain, b.First())
		}
		b = b.Succ(0)
		if b == mark {
			return false
		}
		if steps&(steps-1) == 0 {
			mark = b
		}
	}
	if len(chain) > shortChain {
		for _, jump := range slices.Backward(chain[:len(chain)-1]) {
			to, args := forward(jump.Successor(0), jump.Operands())
			jump.SetSuccessor(0, to)
			jump.SetOperands(args)
			r.Modified(jump)
		}
	}
	return true
}
