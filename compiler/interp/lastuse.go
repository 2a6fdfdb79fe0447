package interp

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// isLastUse reports whether a use runs at most once for each time that its value is defined, after
// which nothing looks at the value's elements.
func isLastUse(use *ir.Use) bool {
	region := use.Value().Region()
	path := []*ir.Op{use.Owner()} // from the user out to the region of the definition
	for at := use.Owner(); at.ParentRegion() != region; {
		at = at.Parent()
		if at == nil || !runsOneRegion(at) {
			return false
		}
		path = append(path, at)
	}
	block := path[len(path)-1].Block()
	if mayLeadTo(use, block) {
		return false
	}
	for other := range use.Value().Uses() {
		if other == use {
			continue
		}
		switch elsewhere := region.Ancestor(other.Owner()).Block(); {
		case elsewhere == block && !isDoneBefore(other.Owner(), path):
			return false
		case elsewhere != block && (mayLeadTo(use, elsewhere) || !onlyReads(other.Owner()) && mayLeadTo(other, block)):
			return false
		}
	}
	return true
}

// maxSearch is how many blocks mayLeadTo visits before it assumes the worst.
const maxSearch = 128

// mayLeadTo reports whether control can go on from a use to the start of a block, in the region of
// the value's definition, without that value being defined again on the way.
func mayLeadTo(use *ir.Use, target *ir.Block) bool {
	home := use.Value().Block()
	if target == home {
		return false
	}
	pending, seen := blocksAfter(use), map[*ir.Block]bool{home: true}
	for ; len(pending) > 0; pending = pending[1:] {
		if b := pending[0]; b == target || len(seen) > maxSearch {
			return true
		} else if !seen[b] {
			seen[b] = true
			pending = append(pending, b.Last().Successors()...)
		}
	}
	return false
}

// blocksAfter returns where control may go from the block of a use. One that an edge passes takes
// effect on that edge alone.
func blocksAfter(use *ir.Use) []*ir.Block {
	user := use.Value().Region().Ancestor(use.Owner())
	for i := 0; user == use.Owner() && user.IsBranch() && i < user.NumSuccessors(); i++ {
		if start, n := user.SuccessorSpan(i); use.Index() >= start && use.Index() < start+n {
			return []*ir.Block{user.Successor(i)}
		}
	}
	return user.Block().Last().Successors()
}

// runsOneRegion reports whether op, like an if, runs no more than one block once.
func runsOneRegion(op *ir.Op) bool {
	flow := ir.As[*ir.RegionFlow](op)
	if flow == nil || op.Has(ir.Loop) || slices.ContainsFunc(op.Regions(), func(r *ir.Region) bool { return r.Entry() != r.Last() }) {
		return false
	}
	return !slices.ContainsFunc(exitsOf(op), func(exit *ir.Op) bool {
		return slices.ContainsFunc(flow.Edges(op, exit, nil), func(e ir.Edge) bool { return e.To != nil })
	})
}

// isDoneBefore reports whether a user has only read an array by the time the operation at the start
// of a path runs, or else does not run with it at all.
func isDoneBefore(user *ir.Op, path []*ir.Op) bool {
	for _, at := range path {
		switch beside := at.Block().Ancestor(user); beside {
		case nil:
		case at:
			return user != at && at != path[0] // it is in another region of an if
		default:
			return beside.IsBefore(at) && onlyReads(user)
		}
	}
	return false
}

// onlyReads reports whether an operation is done with its arrays once it has run. A call that gives
// only numbers must be.
func onlyReads(user *ir.Op) bool {
	if ir.As[*Reader](user) != nil || ir.As[*Updater](user) != nil {
		return true
	}
	return ir.As[*ir.Call](user) != nil && !slices.ContainsFunc(user.ResultTypes(), func(t ir.Type) bool { return !ir.IsIntOrIndexOrFloat(t) })
}

// leastDropped is the number of elements below which a dead tensor is not worth an instruction.
const leastDropped = 256

func isWorthDropping(t ir.Type) bool {
	if !isArrayType(t) || ir.IsVector(t) {
		return false
	}
	n, static := ir.NumElements(t)
	return !static || n >= leastDropped
}

// release lets go of the tensor in a slot that is no longer needed.
func (c *compiler) release(s slot) {
	if isWorthDropping(c.types[s]) {
		c.emit(instr{code: drop, dst: s})
	}
}

// dropsIn returns, for the operations of a block, the tensors of that block that are dead after each.
func (c *compiler) dropsIn(b *ir.Block) (drops map[*ir.Op][]*ir.Value) {
	note := func(v *ir.Value) {
		if !isWorthDropping(v.Type()) {
			return
		}
		last := v.Op()
		for use := range v.Uses() {
			user := b.Ancestor(use.Owner())
			if user == nil {
				return
			}
			if last == nil || last.IsBefore(user) {
				last = user
			}
		}
		if last != nil && !last.Has(ir.Terminator) {
			if drops == nil {
				drops = map[*ir.Op][]*ir.Value{}
			}
			drops[last] = append(drops[last], v)
		}
	}
	for i := range b.NumArgs() {
		note(b.Arg(i))
	}
	for op := range b.Ops() {
		for i := 0; i < op.NumResults() && !op.Has(ir.ConstantLike); i++ {
			note(op.Result(i))
		}
	}
	return drops
}
