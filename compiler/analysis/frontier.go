package analysis

import "github.com/mlirtest/mlirtest/compiler/ir"

// Frontiers holds the dominance frontier of each block of a region: the first blocks on its paths
// that it does not strictly dominate. It is valid until the region's blocks or edges change.
type Frontiers struct{ of [][]*ir.Block }

// NewFrontiers computes the frontiers by the method of Cooper, Harvey and Kennedy.
func NewFrontiers(region *ir.Region) *Frontiers {
	f := &Frontiers{make([][]*ir.Block, region.Len())}
	for join := range region.Blocks() {
		if !join.Reachable() {
			continue
		}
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
