package handshake

import (
	"errors"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// maxSearch is how many uses or units a pattern looks through, which keeps long chains linear.
const maxSearch = 32

func attachPatterns(d *ir.Dialect) {
	rewrite.Canonical(d, Br, "EliminateSimpleBranchesPattern", dropWire)
	rewrite.Canonical(d, Merge, "EliminateSimpleMergesPattern", dropWire)
	rewrite.Canonical(d, ControlMerge, "EliminateSimpleControlMergesPattern", dropUnreadIndex)
	rewrite.Canonical(d, Fork, "EliminateSimpleForksPattern", dropWire)
	rewrite.Canonical(d, Fork, "EliminateForkToForkPattern", fuseForks)
	rewrite.Canonical(d, Fork, "EliminateUnusedForkResultsPattern", shrinkFork)
	rewrite.Canonical(d, Mux, "EliminateSimpleMuxesPattern", muxOfOneValue)
	rewrite.Canonical(d, Mux, "EliminateUnaryMuxesPattern", muxOfOneInput)
	rewrite.Canonical(d, Mux, "EliminateCBranchIntoMuxPattern", muxOfOneBranch)
	rewrite.Canonical(d, Constant, "EliminateSunkConstantsPattern", dropSunkConstant)
	rewrite.Canonical(d, Buffer, "EliminateSunkBuffersPattern", dropSunkBuffer)
}

// RemoveWires is the part of canonicalization that keeps the number of tokens on every channel.
var RemoveWires = &pass.Def{
	Name:    "handshake-remove-wires",
	Summary: "Remove dead units, and those that only pass their tokens on",
	On:      funcName,
	Run: func(r *pass.Run, circuit *ir.Op) error {
		dematerialize(circuit)
		var patterns rewrite.Set
		patterns.Add(Br, dropWire)
		patterns.Add(Merge, dropWire)
		patterns.Add(ControlMerge, dropUnreadIndex)
		patterns.Add(Mux, muxOfOneInput)
		err := rewrite.Greedy(r.Context, circuit, patterns.For, rewrite.Config{NoFold: true, KeepConstants: true, Simplify: rewrite.Normal})
		if errors.Is(err, rewrite.ErrNotConverged) {
			return nil
		}
		return err
	},
}

// forward replaces a unit with one result by a value, unless the unit feeds itself.
func forward(op *ir.Op, r *rewrite.Rewriter, v *ir.Value) bool {
	if v.Op() == op {
		return false
	}
	// Going up a chain of wires would move the same uses at each link, so they wait for its start.
	if isWire(v) && hasManyUses(op.Result(0)) {
		return false
	}
	r.Replace(op, v)
	return true
}

// isWire reports whether v comes from a unit that only passes on the tokens of one input.
func isWire(v *ir.Value) bool {
	switch op := v.Op(); {
	case op.Is(Br), op.Is(Merge):
		return op.NumOperands() == 1
	case op.Is(Fork):
		return op.NumResults() == 1
	case op.Is(ControlMerge):
		return op.NumOperands() == 1 && op.Result(1).Unused()
	default:
		return op.Is(Mux) && op.NumOperands() == 2
	}
}

func hasManyUses(v *ir.Value) bool {
	n := 0
	for range v.Uses() {
		n++
		if n > maxSearch {
			return true
		}
	}
	return false
}

// br x, merge x, fork [1] x => x
func dropWire(op *ir.Op, r *rewrite.Rewriter) bool {
	return op.NumOperands() == 1 && op.NumResults() == 1 && forward(op, r, op.Operand(0))
}

// control_merge whose index nothing reads => merge
func dropUnreadIndex(op *ir.Op, r *rewrite.Rewriter) bool {
	if !eraseSinks(op.Result(1), r) {
		return false
	}
	r.Replace(op, NewMerge(r.Builder, op.Operands()...), nil)
	return true
}

// fork (fork x) => one wider fork x, for a whole tree of them at once
func fuseForks(op *ir.Op, r *rewrite.Rewriter) bool {
	if !isSubFork(op) || isSubFork(op.Operand(0).Op()) {
		return false
	}
	root := op.Operand(0).Op()
	tree, width := []*ir.Op{root}, 0
	for i := 0; i < len(tree); i++ {
		width += tree[i].NumResults()
		for _, v := range tree[i].Results() {
			if use := v.FirstUse(); use != nil && isSubFork(use.Owner()) {
				tree = append(tree, use.Owner())
			}
		}
	}
	outputs := NewFork(r.At(root).Builder, root.Operand(0), width).Results()
	for _, fork := range slices.Backward(tree) {
		r.Replace(fork, outputs[width-fork.NumResults():width]...)
		width -= fork.NumResults()
	}
	return true
}

// isSubFork reports whether op is a fork, and the one user of another fork's result.
func isSubFork(op *ir.Op) bool {
	return op.Is(Fork) && op.Operand(0).Op().Is(Fork) && op.Operand(0).HasOneUse()
}

// fork with unused results => a narrower fork
func shrinkFork(op *ir.Op, r *rewrite.Rewriter) bool {
	used := slices.DeleteFunc(op.Results(), (*ir.Value).Unused)
	if len(used) == op.NumResults() || len(used) == 0 {
		return false
	}
	for i, output := range NewFork(r.Builder, op.Operand(0), len(used)).Results() {
		r.ReplaceUses(used[i], output)
	}
	r.Erase(op)
	return true
}

// mux s [x, x] => x, looking through forks and empty buffers
func muxOfOneValue(op *ir.Op, r *rewrite.Rewriter) bool {
	data := op.Group("data")
	first := origin(data[0])
	return len(data) > 1 && !slices.ContainsFunc(data[1:], func(v *ir.Value) bool { return origin(v) != first }) && forward(op, r, first)
}

// origin returns an earlier value whose tokens v repeats, or v.
func origin(v *ir.Value) *ir.Value {
	for range maxSearch {
		op := v.Op()
		if !op.Is(Fork) && (!op.Is(Buffer) || op.Attr("initValues") != nil) {
			break
		}
		v = op.Operand(0)
	}
	return v
}

// mux s [x] => x
func muxOfOneInput(op *ir.Op, r *rewrite.Rewriter) bool {
	return op.NumOperands() == 2 && forward(op, r, op.Operand(1))
}

// mux s [both results of cond_br c, x] => x
func muxOfOneBranch(op *ir.Op, r *rewrite.Rewriter) bool {
	branch := op.Operand(1).DefinedBy(CondBr)
	return op.NumOperands() == 3 && branch != nil && op.Operand(2).Op() == branch && op.Operand(1) != op.Operand(2) &&
		forward(op, r, branch.Operand(1))
}

// sink (constant c) => nothing
func dropSunkConstant(op *ir.Op, r *rewrite.Rewriter) bool {
	if !eraseSinks(op.Result(0), r) {
		return false
	}
	r.Erase(op)
	return true
}

// sink (buffer x) => sink x
func dropSunkBuffer(op *ir.Op, r *rewrite.Rewriter) bool {
	return onlySunk(op.Result(0)) && forward(op, r, op.Operand(0))
}

func onlySunk(v *ir.Value) bool {
	for use := range v.Uses() {
		if !use.Owner().Is(Sink) {
			return false
		}
	}
	return true
}

// eraseSinks leaves v unused if nothing but sinks use it, and reports whether that is so.
func eraseSinks(v *ir.Value, r *rewrite.Rewriter) bool {
	if !onlySunk(v) {
		return false
	}
	for _, sink := range v.Users() {
		r.Erase(sink)
	}
	return true
}
