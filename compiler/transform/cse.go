package transform

import (
	"slices"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
	"github.com/mlirtest/mlirtest/internal/hashstack"
)

// CSE eliminates common subexpressions.
var CSE = &pass.Def{
	Name:    "cse",
	Title:   "CSE",
	Summary: "Compute equal operations once",
	Run:     eachIsolated(eliminateCommon),
}

// eliminateCommon replaces each operation within unit by an equivalent one that dominates it.
func eliminateCommon(unit *ir.Op) (changed bool) {
	c := eliminators.Get().(*eliminator)
	for _, region := range unit.Regions() {
		c.region(region)
	}
	// Erasing comes last, so that an operation with a dead user stays, as it does in MLIR.
	for _, op := range c.dead {
		op.Erase()
	}
	changed = c.replaced || len(c.dead) > 0
	clear(c.dead)
	c.dead, c.replaced, c.purity = c.dead[:0], false, analysis.Purity{}
	eliminators.Put(c)
	return changed
}

var eliminators = sync.Pool{New: func() any { return new(eliminator) }}

type eliminator struct {
	available availableOps
	dead      []*ir.Op
	replaced  bool
	purity    analysis.Purity
	// lastWrite is when the newest operation that may write was seen, on a clock that ticks for
	// each. It spares a search between two loads, and within each region around a store.
	lastWrite int
}

func (c *eliminator) region(region *ir.Region) {
	if region.Len() == 1 {
		height := c.available.Len()
		c.block(region.Entry())
		c.available.Truncate(height)
		return
	}
	type visit struct {
		block  *ir.Block
		height int // of what its dominators make available
	}
	start := c.available.Len()
	for stack := []visit{{region.Entry(), start}}; len(stack) > 0 && !region.Empty(); {
		next := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		c.available.Truncate(next.height)
		c.block(next.block)
		for _, child := range slices.Backward(next.block.DomChildren()) {
			stack = append(stack, visit{child, c.available.Len()})
		}
	}
	c.available.Truncate(start)
}

func (c *eliminator) block(b *ir.Block) {
	for op := range b.Ops() {
		before, floor := c.lastWrite, c.available.floor
		if op.MayHave(ir.Isolated) || len(op.Regions()) > 0 && ir.As[*rewrite.Predicated](op) != nil {
			c.available.floor = c.available.Len()
		}
		for _, region := range op.Regions() {
			c.region(region)
		}
		c.available.floor = floor
		if !op.Has(ir.RecursiveEffects) {
			c.lastWrite = before
		}
		c.operation(op)
	}
}

func (c *eliminator) operation(op *ir.Op) {
	var kinds ir.EffectKind
	effects, known := op.AppendEffects(nil)
	for _, e := range effects {
		kinds |= e.Kind
	}
	if !known || kinds&ir.Write != 0 {
		c.lastWrite++
	}
	if !known || op.Has(ir.Terminator) {
		return
	}
	if op.Unused() && c.purity.Removable(op) {
		c.dead = append(c.dead, op)
		return
	}
	if op.NumOperands() == 0 && rewrite.InDataflow(op) {
		return
	}
	reads := kinds == ir.Read && !op.Has(ir.RecursiveEffects)
	if !reads && !c.purity.EffectFree(op) || slices.ContainsFunc(op.Regions(), func(r *ir.Region) bool { return r.Len() > 1 }) {
		return
	}
	hash := rewrite.Hash(op)
	if first := c.available.find(op, hash); first != nil && (!reads || first.op.Block() == op.Block() && first.seen == c.lastWrite) {
		c.replace(op, first.op)
		return
	}
	c.available.Push(hash, availableOp{op, c.lastWrite})
}

func (c *eliminator) replace(op, first *ir.Op) {
	c.replaced = true
	if !op.ParentRegion().IsGraph() {
		for i := range op.NumResults() {
			op.Result(i).ReplaceUses(first.Result(i))
		}
	} else {
		// A user that comes earlier is in the table under its present operands.
		for i := range op.NumResults() {
			for u := range op.Result(i).Uses() {
				if user := u.Owner(); c.available.find(user, rewrite.Hash(user)) == nil {
					u.Set(first.Result(i))
				}
			}
		}
	}
	if op.Unused() {
		c.dead = append(c.dead, op)
	}
	if first.Loc.IsUnknown() {
		first.Loc = op.Loc
	}
}

// availableOps holds the operations that dominate the current one.
type availableOps struct {
	hashstack.Stack[availableOp]
	floor int // entries below it are out of reach
}

type availableOp struct {
	op   *ir.Op
	seen int // the eliminator's lastWrite at that time
}

// find returns the newest entry that is equivalent to op, or nil.
func (t *availableOps) find(op *ir.Op, hash uint64) *availableOp {
	for i, e := range t.Candidates(hash) {
		if i < t.floor {
			break
		}
		if rewrite.Equivalent(e.op, op) {
			return e
		}
	}
	return nil
}
