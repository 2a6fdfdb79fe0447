package scf

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// setBounds changes the box of a Forall in place.
func setBounds(op *ir.Op, box [3][]ir.Mixed, r *rewrite.Rewriter) {
	for i, list := range forallLists {
		static, dynamic := shaped.Split(box[i])
		op.SetAttr(list.attr, ir.I64Array(static))
		op.SetGroup(list.slot, dynamic...)
	}
	r.Modified(op)
}

// A Forall holds its constant bounds itself.
func foldConstantBounds(op *ir.Op, r *rewrite.Rewriter) (changed bool) {
	var box [3][]ir.Mixed
	box[0], box[1], box[2] = Bounds(op)
	for _, list := range box {
		changed = shaped.FoldList(list, shaped.AnyIndex) || changed
	}
	if changed {
		setBounds(op, box, r)
	}
	return changed
}

func isWrite(use *ir.Use) bool { return use.Index() == 1 && use.Owner().Is(tensor.ParallelInsertSlice) }

// writesTo returns the operations that write to a shared output of a Forall.
func writesTo(shared *ir.Value) (writes []*ir.Op) {
	for use := range shared.Uses() {
		if isWrite(use) {
			writes = append(writes, use.Owner())
		}
	}
	return writes
}

// An output that no write mentions, or whose result is unused, need not be shared.
func dropIdleOutputs(op *ir.Op, r *rewrite.Rewriter) bool {
	first, n := op.GroupSpan("outputs")
	idle := make([]bool, n)
	for i, shared := range sharedArgs(op) {
		mentioned := slices.ContainsFunc(shared.Users(), func(user *ir.Op) bool { return user.Is(tensor.ParallelInsertSlice) })
		idle[i] = !mentioned || op.Result(i).Unused()
		if !idle[i] {
			continue
		}
		for _, write := range writesTo(shared) {
			r.Erase(write)
		}
		r.ReplaceUses(shared, op.Operand(first+i))
		r.ReplaceUses(op.Result(i), op.Operand(first+i))
	}
	if !slices.Contains(idle, true) {
		return false
	}
	rank := forallRank(op)
	op.Body().EraseArgs(func(arg *ir.Value) bool { return arg.Index() >= rank && idle[arg.Index()-rank] })
	r.DropOperands(op, func(use *ir.Use) bool { return use.Index() >= first && idle[use.Index()-first] })
	r.DropResults(op, func(result *ir.Value) bool { return idle[result.Index()] })
	return true
}

// Like dropTrivialParallelDims, for a Forall whose dimensions are not given to processors.
func dropTrivialForallDims(op *ir.Op, r *rewrite.Rewriter) bool {
	single, empty := trivialDims(op)
	switch {
	case isMapped(op):
		return false
	case empty:
		r.Replace(op, op.Group("outputs")...)
	case !slices.Contains(single, false) && stackMayPileUp(op):
		return false
	case !slices.Contains(single, false):
		dropDims(op, single, r)
		inlineForall(op, r)
	case slices.Contains(single, true):
		setBounds(op, dropDims(op, single, r), r)
	default:
		return false
	}
	return true
}

// The counter of a dimension with one iteration is its lower bound.
func fixSingleCounters(op *ir.Op, r *rewrite.Rewriter) (changed bool) {
	single, _ := trivialDims(op)
	lower, _, _ := Bounds(op)
	for i, once := range single {
		if counter := op.Body().Arg(i); once && !counter.Unused() {
			r.ReplaceUses(counter, arith.AsIndex(r.Builder, lower[i]))
			changed = true
		}
	}
	return changed
}
