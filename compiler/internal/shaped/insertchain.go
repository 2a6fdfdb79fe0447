package shaped

import (
	"cmp"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// InsertChain describes a dialect's operations that set and get a part of an aggregate, at a position
// that is a list of constants. An extraction has the aggregate as its first operand.
type InsertChain struct {
	Insert, Extract *ir.OpDef
	Into            int    // the operand of an insertion that is the aggregate
	Position        string // the attribute of both
}

// longChain is how many insertions an extraction looks through before it leaves the walk to
// Shortcut. One walk for each of many extractions would take quadratic time.
const longChain = 256

// Source returns the result of the nearest insertion that overlaps an extraction's part, or else
// the start of the chain. It returns nil for a cycle, and for a chain that is left to Shortcut.
func (c InsertChain) Source(extraction *ir.Op) *ir.Value {
	aggregate, position := extraction.Operand(0), extraction.Ints(c.Position)
	// Only unreachable code can have a cycle of insertions, and a walk round it comes back to the marked value.
	mark := aggregate
	for steps := 1; aggregate.Op().Is(c.Insert); steps++ {
		at := aggregate.Op().Ints(c.Position)
		if shared := min(len(at), len(position)); slices.Equal(at[:shared], position[:shared]) {
			break
		}
		aggregate = aggregate.Op().Operand(c.Into)
		if aggregate == mark || steps == longChain && c.hasSiblings(extraction) {
			return nil
		}
		if steps&(steps-1) == 0 {
			mark = aggregate
		}
	}
	return aggregate
}

func (c InsertChain) extractsField(op *ir.Op) bool {
	return op.Is(c.Extract) && len(op.Ints(c.Position)) == 1
}

// hasSiblings reports whether an extraction is one of several of whole fields of one aggregate.
func (c InsertChain) hasSiblings(op *ir.Op) bool {
	if !c.extractsField(op) {
		return false
	}
	for use := range op.Operand(0).Uses() {
		if other := use.Owner(); other != op && c.extractsField(other) {
			return true
		}
	}
	return false
}

// Shortcut is a pattern for an extraction from a long chain. It moves each extraction of a field
// from that aggregate up to the nearest insertion into the field, or to the start of the chain, all
// in one walk.
func (c InsertChain) Shortcut(op *ir.Op, r *rewrite.Rewriter) (changed bool) {
	if c.Source(op) != nil || !c.hasSiblings(op) {
		return false
	}
	aggregate := op.Operand(0)
	nearest, seen, start := map[int64]*ir.Value{}, map[*ir.Value]bool{}, aggregate
	for ; start.Op().Is(c.Insert); start = start.Op().Operand(c.Into) {
		at := start.Op().Ints(c.Position)
		if len(at) == 0 {
			break
		}
		if seen[start] { // a cycle
			return false
		}
		seen[start] = true
		if nearest[at[0]] == nil {
			nearest[at[0]] = start
		}
	}
	for _, user := range aggregate.Users() {
		if !c.extractsField(user) {
			continue
		}
		if source := cmp.Or(nearest[user.Ints(c.Position)[0]], start); source != aggregate {
			r.SetOperand(user, 0, source)
			changed = true
		}
	}
	return changed
}
