package transform

import (
	"slices"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// CSE eliminates common subexpressions.
var CSE = &pass.Def{
	Name:    "cse",
	Title:   "CSE",
	Summary: "Compute equal operations once",
	Run:     func(_ *pass.Run, op *ir.Op) error { eliminateCommon(op); return nil },
}

// eliminateCommon replaces each operation within op by an equivalent one that dominates it.
func eliminateCommon(op *ir.Op) {
	eachIsolated(op, func(unit *ir.Op) {
		c := eliminators.Get().(*eliminator)
		for _, region := range unit.Regions() {
			c.region(region)
		}
		// Erasing comes last, so that an operation with a dead user stays, as it does in MLIR.
		for _, op := range c.dead {
			op.Erase()
		}
		clear(c.dead)
		c.dead = c.dead[:0]
		eliminators.Put(c)
	})
}

var eliminators = sync.Pool{New: func() any { return new(eliminator) }}

type eliminator struct {
	available availableOps
	dead      []*ir.Op
	// lastWrite is when the newest operation that may write was seen, on a clock that ticks for
	// each. It spares a search between two loads, and within each region around a store.
	lastWrite int
}

func (c *eliminator) region(region *ir.Region) {
	if region.Len() == 1 {
		height := c.available.len()
		c.block(region.Entry())
		c.available.truncate(height)
		return
	}
	type visit struct {
		block  *ir.Block
		height int // of what its dominators make available
	}
	start := c.available.len()
	for stack := []visit{{region.Entry(), start}}; len(stack) > 0 && !region.Empty(); {
		next := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		c.available.truncate(next.height)
		c.block(next.block)
		for _, child := range slices.Backward(next.block.DomChildren()) {
			stack = append(stack, visit{child, c.available.len()})
		}
	}
	c.available.truncate(start)
}

func (c *eliminator) block(b *ir.Block) {
	for op := range b.Ops() {
		before, floor := c.lastWrite, c.available.floor
		if op.MayHave(ir.Isolated) {
			c.available.floor = c.available.len()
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
	effects, known := op.OwnEffects()
	for _, e := range effects {
		kinds |= e.Kind
	}
	if !known || kinds&ir.Write != 0 {
		c.lastWrite++
	}
	if !known || op.Has(ir.Terminator) {
		return
	}
	if op.IsDead() {
		c.dead = append(c.dead, op)
		return
	}
	reads := kinds == ir.Read && !op.Has(ir.RecursiveEffects)
	if !reads && !op.EffectFree() || slices.ContainsFunc(op.Regions(), func(r *ir.Region) bool { return r.Len() > 1 }) {
		return
	}
	hash := rewrite.Hash(op)
	if first := c.available.find(op, hash); first != nil && (!reads || first.op.Block() == op.Block() && first.seen == c.lastWrite) {
		c.replace(op, first.op)
		return
	}
	c.available.add(availableOp{op: op, hash: hash, seen: c.lastWrite})
}

func (c *eliminator) replace(op, first *ir.Op) {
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

// availableOps is a hash table that is also a stack, so that leaving a scope forgets its entries.
type availableOps struct {
	entries []availableOp
	buckets []int // the position of the newest entry, from 1
	floor   int   // entries below it are out of reach
}

type availableOp struct {
	op    *ir.Op
	hash  uint64
	seen  int // the eliminator's lastWrite at that time
	older int // the next entry of its bucket, from 1
}

func (t *availableOps) len() int { return len(t.entries) }

func (t *availableOps) bucket(hash uint64) *int { return &t.buckets[hash&uint64(len(t.buckets)-1)] }

// find returns the newest entry that is equivalent to op, or nil.
func (t *availableOps) find(op *ir.Op, hash uint64) *availableOp {
	if len(t.entries) == 0 {
		return nil
	}
	for i := *t.bucket(hash); i > t.floor; i = t.entries[i-1].older {
		if e := &t.entries[i-1]; e.hash == hash && rewrite.Equivalent(e.op, op) {
			return e
		}
	}
	return nil
}

func (t *availableOps) add(e availableOp) {
	t.entries = append(t.entries, e)
	unlinked := len(t.entries) - 1
	if len(t.entries) > len(t.buckets) {
		t.buckets, unlinked = make([]int, max(256, 4*len(t.buckets))), 0
	}
	for i := unlinked; i < len(t.entries); i++ {
		head := t.bucket(t.entries[i].hash)
		t.entries[i].older, *head = *head, i+1
	}
}

func (t *availableOps) truncate(height int) {
	for _, e := range slices.Backward(t.entries[height:]) {
		*t.bucket(e.hash) = e.older
	}
	clear(t.entries[height:])
	t.entries = t.entries[:height]
}
