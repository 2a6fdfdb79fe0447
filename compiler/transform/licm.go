package transform

import (
	"math/big"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// LICM is loop-invariant code motion.
var LICM = &pass.Def{
	Name:    "loop-invariant-code-motion",
	Title:   "LoopInvariantCodeMotion",
	Summary: "Move out of loops what they do not change",
	Run:     eachIsolated(hoistInvariants),
}

// hoistInvariants moves out of each loop within unit the pure operations whose operands it does not
// change. The result is that of hoisting one loop at a time, inner ones first, but each operation
// moves just once.
func hoistInvariants(unit *ir.Op) (changed bool) {
	h := hoister{depth: map[*ir.Region]int{}}
	h.enter(unit, new(contents))
	return h.moved
}

type hoister struct {
	path   []level // the regions around the current operation, outermost first
	depth  map[*ir.Region]int
	purity analysis.Purity
	moved  bool
}

// A level is one region of a nest.
type level struct {
	current   *ir.Op
	floor     int // the outermost depth that is only loops away
	sureFloor int // likewise, from which the current operation is sure to run, after no effect
	staying   contents
}

// contents is what limits the move of some operations.
type contents struct {
	needs        big.Int // a bit for each depth whose values they use
	mayBeInvalid bool    // so they must not run where they might not have
}

func (c *contents) add(other *contents) {
	c.needs.Or(&c.needs, &other.needs)
	c.mayBeInvalid = c.mayBeInvalid || other.mayBeInvalid
}

// enter hoists within op, and adds what stays there to within.
func (h *hoister) enter(op *ir.Op, within *contents) {
	depth := len(h.path)
	for i, region := range op.Regions() {
		inner := level{floor: depth, sureFloor: depth}
		if op.Has(ir.Loop) && depth > 0 {
			inner.floor = h.path[depth-1].floor
			if i == 0 && analysis.SureToRun(op) {
				inner.sureFloor = h.path[depth-1].sureFloor
			}
		}
		h.path, h.depth[region] = append(h.path, inner), depth
		for each := range region.Ops() {
			h.place(each)
		}
		within.add(&h.path[depth].staying)
		h.path = h.path[:depth]
		delete(h.depth, region)
	}
	within.needs.SetBit(&within.needs, depth, 0)
}

// place moves an operation of the innermost region as far out as it can go.
func (h *hoister) place(op *ir.Op) {
	var whole contents
	here := len(h.path) - 1
	h.path[here].current = op
	h.enter(op, &whole)
	if here == 0 {
		return
	}
	for i := range op.NumOperands() {
		whole.needs.SetBit(&whole.needs, h.depth[op.Operand(i).Region()], 1)
	}
	at := &h.path[here]
	to := max(at.floor, whole.needs.BitLen()-1)
	whole.mayBeInvalid = whole.mayBeInvalid || analysis.MayBeInvalid(op)
	if tested := analysis.TestedBy(op); len(tested) > 0 && !whole.mayBeInvalid {
		// A search of the values' history is costly, so it is only for an operation that could move.
		if to < here && h.purity.IsPure(op) {
			whole.mayBeInvalid = h.mayBePoison(tested)
		} else {
			whole.mayBeInvalid = true
		}
	}
	if whole.mayBeInvalid {
		to = max(to, at.sureFloor)
	}
	if to < here && !op.Has(ir.Terminator) && h.purity.IsPure(op) {
		op.MoveBefore(h.path[to].current)
		h.moved = true
	} else {
		to = here
		if at.sureFloor < here && !h.purity.EffectFree(op) {
			at.sureFloor = here
		}
	}
	h.path[to].staying.add(&whole)
}

// mayBePoison reports whether one of the values may be poison outside the loops directly around the
// current operation. What the outermost of those tests is not, or it would have undefined behaviour.
func (h *hoister) mayBePoison(values []*ir.Value) bool {
	known := analysis.TestedBy(h.path[h.path[len(h.path)-1].floor].current)
	return slices.ContainsFunc(values, func(v *ir.Value) bool { return !analysis.DefinedWith(v, known...) })
}
