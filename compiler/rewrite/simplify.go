package rewrite

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/internal/sidetable"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Level says how far [Simplify] goes.
type Level uint8

// The levels.
const (
	Aggressive Level = iota // also merges identical blocks and drops redundant block arguments
	Normal                  // erases unreachable blocks, dead operations and dead block arguments
	Disabled
)

// Simplify tidies the control flow of a region and of those within it, and reports any change.
func Simplify(region *ir.Region, level Level) (changed bool) {
	if level == Disabled {
		return false
	}
	changed = eraseDead(region)
	if level == Aggressive {
		changed = eachBranching(region, mergeIdenticalBlocks) || changed
		changed = eachBranching(region, dropRedundantArgs) || changed
	}
	return changed
}

// eachBranching edits each region that has several blocks, outer ones first.
func eachBranching(region *ir.Region, edit func(*ir.Region) bool) bool {
	changed := region.Len() > 1 && edit(region)
	for op := range region.Ops() {
		for _, inner := range op.Regions() {
			changed = eachBranching(inner, edit) || changed
		}
	}
	return changed
}

func eraseUnreachable(r *Rewriter, region *ir.Region) bool {
	return eachBranching(region, r.eraseUnreachableBlocks)
}

func (r *Rewriter) eraseUnreachableBlocks(region *ir.Region) bool {
	order := region.PostOrder()
	if len(order) == region.Len() {
		return false
	}
	reached := make([]bool, region.Len())
	for _, b := range order {
		reached[b.Index()] = true
	}
	dead := slices.DeleteFunc(slices.Collect(region.Blocks()), func(b *ir.Block) bool { return reached[b.Index()] })
	changed := false
	if owner := region.Parent(); owner != nil && ir.As[*Construct](owner) != nil {
		dead, changed = ir.As[*Construct](owner).keepRequired(r, dead)
	}
	for _, b := range dead {
		r.emptyBlock(b)
	}
	for _, b := range dead {
		b.Erase()
	}
	return changed || len(dead) > 0
}

// eraseDead erases the blocks, operations and block arguments that nothing observable depends on.
func eraseDead(region *ir.Region) (changed bool) {
	if region.Empty() {
		return false
	}
	if region.Len() > 1 {
		changed = New(nil).eraseUnreachableBlocks(region)
	}
	for b := region.Last(); b != nil; b = b.Prev() {
		for op := range b.Backward() {
			if analysis.IsDead(op) {
				op.Erase()
				changed = true
				continue
			}
			for _, inner := range op.Regions() {
				changed = eraseDead(inner) || changed
			}
		}
	}
	// Only a loop or a graph lets dead values keep each other in use.
	if region.Len() > 1 || region.IsGraph() {
		changed = eraseDeadCycles(region) || changed
	}
	return changed
}

// liveness finds the operations and block arguments of one region that its effects depend on.
type liveness struct {
	region *ir.Region
	ops    sidetable.Table[*ir.Op, struct{}]
	args   sidetable.Table[*ir.Value, struct{}]
	values []*ir.Value // that are live, and whose definitions are yet to be marked
}

func (l *liveness) markOp(op *ir.Op) {
	if l.ops.Has(op) {
		return
	}
	l.ops.Set(op, struct{}{})
	if op.IsBranch() {
		l.markBranch(op)
		return
	}
	l.markOperands(op)
	// Nothing says which of its operands feed these arguments, so they have to stay.
	for i := range op.NumSuccessors() {
		l.values = append(l.values, op.Successor(i).Args()...)
	}
}

func (l *liveness) markOperands(op *ir.Op) {
	for i := range op.NumOperands() {
		l.values = append(l.values, op.Operand(i))
	}
}

// markBranch marks the operands that the branch itself reads. The others only feed arguments.
func (l *liveness) markBranch(op *ir.Op) {
	read := op.Operands()
	for i := range op.NumSuccessors() {
		start, n := op.SuccessorSpan(i)
		clear(read[start : start+n])
	}
	l.values = append(l.values, slices.DeleteFunc(read, func(v *ir.Value) bool { return v == nil })...)
}

func (l *liveness) propagate() {
	for len(l.values) > 0 {
		v := l.values[len(l.values)-1]
		l.values = l.values[:len(l.values)-1]
		switch {
		case v.Region() != l.region:
		case !v.IsArg():
			l.markOp(v.Op())
		case !l.args.Has(v):
			l.args.Set(v, struct{}{})
			for edge := range v.Block().Uses() {
				if edge.Owner().IsBranch() {
					l.values = append(l.values, passed(edge, v))
				}
			}
		}
	}
}

// passed returns what an edge from a branch gives to an argument of its target.
func passed(edge *ir.BlockUse, arg *ir.Value) *ir.Value {
	start, _ := edge.Owner().SuccessorSpan(edge.Index())
	return edge.Owner().Operand(start + arg.Index())
}

func eraseDeadCycles(region *ir.Region) (changed bool) {
	live := liveness{region: region}
	defer live.ops.Reset()
	defer live.args.Reset()
	for op := range region.Ops() {
		if !analysis.Removable(op) {
			live.markOp(op)
		}
		// As in MLIR, what a region uses is live even if its operation is not.
		for _, within := range op.Regions() {
			for inner := range within.All() {
				live.markOperands(inner)
			}
		}
		live.propagate()
	}
	var dead []*ir.Op
	for op := range region.Ops() {
		if !live.ops.Has(op) {
			op.DropReferences()
			dead = append(dead, op)
		}
	}
	isDead := func(arg *ir.Value) bool { return !live.args.Has(arg) }
	var shrinking []*ir.Block
	var edits ir.EdgeEdits
	for b := region.Entry().Next(); b != nil; b = b.Next() {
		if slices.ContainsFunc(b.Args(), isDead) {
			stopPassing(&edits, b, isDead)
			shrinking = append(shrinking, b)
		}
	}
	edits.Apply()
	for _, op := range dead {
		op.Erase()
	}
	for _, b := range shrinking {
		b.EraseArgs(isDead)
	}
	return len(dead)+len(shrinking) > 0
}

// stopPassing removes from each edge into the block the operands for the selected arguments.
func stopPassing(edits *ir.EdgeEdits, b *ir.Block, selected func(arg *ir.Value) bool) {
	for edge := range b.Uses() {
		var kept []*ir.Value
		for i, v := range edits.Passed(edge) {
			if !selected(b.Arg(i)) {
				kept = append(kept, v)
			}
		}
		edits.Pass(edge, kept)
	}
}

// EdgesEditable reports whether every edge into the block says which operands it passes.
func EdgesEditable(b *ir.Block) bool {
	for edge := range b.Uses() {
		if !edge.Owner().IsBranch() {
			return false
		}
	}
	return true
}

// EdgesCanPass reports whether every edge into the block may also pass a value of type t.
func EdgesCanPass(b *ir.Block, t ir.Type) bool {
	for edge := range b.Uses() {
		if !edge.Owner().CanPass(edge.Index(), t) {
			return false
		}
	}
	return true
}

// dropRedundantArgs replaces each block argument that receives the same value on every edge.
func dropRedundantArgs(region *ir.Region) (changed bool) {
	var edits ir.EdgeEdits
	defer edits.Apply()
	for b := range region.Blocks() {
		if !b.HasPreds() || !EdgesEditable(b) {
			continue
		}
		redundant := make([]bool, b.NumArgs())
		for i, arg := range b.Args() {
			if v := commonValue(arg); v != nil && v != arg {
				arg.ReplaceUses(v)
				redundant[i] = true
			}
		}
		if slices.Contains(redundant, true) {
			selected := func(arg *ir.Value) bool { return redundant[arg.Index()] }
			stopPassing(&edits, b, selected)
			b.EraseArgs(selected)
			changed = true
		}
	}
	return changed
}

func commonValue(arg *ir.Value) (common *ir.Value) {
	for edge := range arg.Block().Uses() {
		v := passed(edge, arg)
		if common != nil && v != common {
			return nil
		}
		common = v
	}
	return common
}
