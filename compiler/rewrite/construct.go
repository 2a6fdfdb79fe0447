package rewrite

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Construct is the interface of an operation that wraps some of a function's blocks in a region, and
// gives roles to them by their positions, as SPIR-V's loops do.
type Construct struct {
	// Exit is the terminator that goes on after the operation. Any other return leaves the function.
	Exit *ir.OpDef
	// Required reports whether a block must stay even if it cannot be reached.
	Required func(b *ir.Block) bool
	// Filler builds any value of a type, for such a block to pass on.
	Filler func(b *ir.Builder, t ir.Type) *ir.Value
}

// ExitedOp returns the operation that a terminator with no successors leaves.
func ExitedOp(terminator *ir.Op) *ir.Op {
	parent := terminator.Parent()
	for c := ir.As[*Construct](parent); c != nil && !terminator.Is(c.Exit); c = ir.As[*Construct](parent) {
		parent = parent.Parent()
	}
	return parent
}

// keepRequired cuts the unreachable blocks that must stay down to their terminators. It returns the
// others, and whether it changed anything.
func (c *Construct) keepRequired(r *Rewriter, dead []*ir.Block) (others []*ir.Block, changed bool) {
	goes := map[*ir.Block]bool{}
	var kept []*ir.Block
	for _, b := range dead {
		goes[b] = !c.Required(b)
		if !goes[b] {
			kept = append(kept, b)
		}
	}
	for i := 0; i < len(kept); i++ {
		for _, next := range kept[i].Last().Successors() {
			if goes[next] {
				goes[next], kept = false, append(kept, next)
			}
		}
	}
	for _, b := range kept {
		for i, v := range b.Last().Operands() {
			if _, unreachable := goes[v.Block()]; unreachable {
				r.SetOperand(b.Last(), i, c.Filler(ir.Before(b.Parent()), v.Type()))
				changed = true
			}
		}
	}
	for _, b := range kept {
		if b.Len() > 1 {
			last, rest := b.Last(), ir.NewBlock()
			b.Region().Insert(rest, b)
			rest.Splice(b, nil)
			last.Detach()
			b.Insert(last, nil)
			goes[rest], dead = true, append(dead, rest)
		}
	}
	return slices.DeleteFunc(dead, func(b *ir.Block) bool { return !goes[b] }), changed
}
