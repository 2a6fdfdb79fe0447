package analysis

import "github.com/mlirtest/mlirtest/compiler/ir"

// Frontiers holds the dominance frontier of each block of a region: the first blocks on its paths
// that it does not strictly dominate. It is valid until the region's blocks or edges change.
type Frontiers struct {
	of    [][]*ir.Block
	order []int // the position in post-order from 1, or 0 if unreachable
}

// NewFrontiers computes the frontiers by the method of Cooper, Harvey and Kennedy.
func NewFrontiers(region *ir.Region) *Frontiers {
	f := &Frontiers{make([][]*ir.Block, region.Len()), make([]int, region.Len())}
	for i, join := range region.PostOrder() {
		f.order[join.Index()] = i + 1
		for _, b := range join.Preds() {
			for ; b.Reachable() && b != join.Idom(); b = b.Idom() {
				known := f.of[b.Index()]
				if len(known) > 0 && known[len(known)-1] == join {
					break
				}
				f.of[b.Index()] = append(known, join)
			}
		}
	}
	return f
}

// Compare orders blocks so that each comes after its dominators, and unreachable ones last.
func (f *Frontiers) Compare(a, b *ir.Block) int { return f.order[b.Index()] - f.order[a.Index()] }

// Joins returns the blocks where definitions from the given blocks meet one another: their iterated
// frontier, through the blocks that are wanted.
func (f *Frontiers) Joins(defining []*ir.Block, wanted func(*ir.Block) bool) (joins []*ir.Block) {
	seen := map[*ir.Block]bool{}
	add := func(from *ir.Block) {
		for _, b := range f.of[from.Index()] {
			if !seen[b] && wanted(b) {
				seen[b] = true
				joins = append(joins, b)
			}
		}
	}
	for _, b := range defining {
		add(b)
	}
	for i := 0; i < len(joins); i++ {
		add(joins[i])
	}
	return joins
}
