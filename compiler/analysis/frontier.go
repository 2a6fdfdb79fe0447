package analysis

import (
	"math"
	"slices"
	"sort"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Frontiers finds dominance frontiers in a region: the first blocks on a block's paths that it does
// not strictly dominate. It is valid until the region's blocks or edges change.
//
// To list every frontier can take quadratic space. So it numbers the blocks down the dominator tree,
// which makes each subtree an interval, and searches the edges that leave an interval.
type Frontiers struct {
	spans []span     // by Block.Index
	edges []joinEdge // in the order of their sources
	least []int      // a binary tree over the edges' bounds, with the least below it at each node
}

// A span is the numbers of a block, which are from 1, and of those that it dominates.
type span struct{ start, end int }

// A joinEdge is an edge that does not come from its target's immediate dominator.
type joinEdge struct {
	from int
	to   *ir.Block
	// A dominator of the source with a greater number than this has the target in its frontier, and
	// dominates no earlier edge to it.
	bound int
}

// NewFrontiers prepares to search a region.
func NewFrontiers(region *ir.Region) *Frontiers {
	f := &Frontiers{spans: make([]span, region.Len())}
	var order []*ir.Block
	for stack := []*ir.Block{region.Entry()}; len(stack) > 0; {
		b := stack[len(stack)-1]
		stack, order = append(stack[:len(stack)-1], b.DomChildren()...), append(order, b)
		f.spans[b.Index()] = span{len(order), len(order) + 1}
	}
	for _, b := range slices.Backward(order[1:]) {
		up := &f.spans[b.Idom().Index()]
		up.end = max(up.end, f.span(b).end)
	}
	lastSource := make([]int, region.Len())
	for _, b := range order {
		for i := range b.NumSuccs() {
			to := b.Succ(i)
			from := f.span(b).start
			if to.Idom() != b {
				f.edges = append(f.edges, joinEdge{from, to, max(f.span(to.Idom()).start, lastSource[to.Index()])})
				lastSource[to.Index()] = from
			}
		}
	}
	f.least = make([]int, 2*len(f.edges))
	for i, e := range f.edges {
		f.setBound(i, e.bound)
	}
	return f
}

func (f *Frontiers) span(b *ir.Block) span { return f.spans[b.Index()] }

func (f *Frontiers) setBound(edge, bound int) {
	node := len(f.edges) + edge
	for f.least[node] = bound; node > 1; node /= 2 {
		f.least[node/2] = min(f.least[node], f.least[node^1])
	}
}

// Compare orders blocks so that each comes after its dominators, and unreachable ones first.
func (f *Frontiers) Compare(a, b *ir.Block) int { return f.span(a).start - f.span(b).start }

// Joins returns the blocks where definitions from the given blocks meet one another: their iterated
// frontier, as far as it lies strictly below top in the dominator tree.
func (f *Frontiers) Joins(defining []*ir.Block, top *ir.Block) (joins []*ir.Block) {
	var taken []int // the edges that have been found, which are out of the tree meanwhile
	var take func(node, number int)
	take = func(node, number int) {
		switch {
		case f.least[node] >= number:
		case node < len(f.edges):
			take(2*node, number)
			take(2*node+1, number)
		default:
			taken = append(taken, node-len(f.edges))
			f.setBound(node-len(f.edges), math.MaxInt)
		}
	}
	search := func(b *ir.Block) {
		s := f.span(b)
		for low, high := f.leaf(s.start), f.leaf(s.end); low < high; low, high = (low+1)/2, high/2 {
			if low%2 == 1 {
				take(low, s.start)
			}
			if high%2 == 1 {
				take(high-1, s.start)
			}
		}
	}
	for _, b := range defining {
		if b != top && top.Dominates(b) {
			search(b)
		}
	}
	seen := map[*ir.Block]bool{top: true}
	for i := 0; i < len(taken); i++ {
		if b := f.edges[taken[i]].to; !seen[b] && top.Dominates(b) {
			seen[b], joins = true, append(joins, b)
			search(b)
		}
	}
	for _, edge := range taken {
		f.setBound(edge, f.edges[edge].bound)
	}
	return joins
}

// leaf returns the tree's node for the first edge from a block with at least that number.
func (f *Frontiers) leaf(number int) int {
	return len(f.edges) + sort.Search(len(f.edges), func(i int) bool { return f.edges[i].from >= number })
}

// Nearest returns a function that finds a block's nearest dominator among the given ones, which may
// be itself. That gives nil if there is none, or if the block is unreachable.
func (f *Frontiers) Nearest(among []*ir.Block) func(*ir.Block) *ir.Block {
	// From each of the starts until the next, the answer is the same.
	starts, answers := []int{0}, []*ir.Block{nil}
	open := []*ir.Block{nil}
	closeUpTo := func(number int) {
		for len(open) > 1 && f.span(open[len(open)-1]).end <= number {
			starts, answers = append(starts, f.span(open[len(open)-1]).end), append(answers, open[len(open)-2])
			open = open[:len(open)-1]
		}
	}
	for _, b := range slices.SortedFunc(slices.Values(among), f.Compare) {
		closeUpTo(f.span(b).start)
		starts, answers, open = append(starts, f.span(b).start), append(answers, b), append(open, b)
	}
	closeUpTo(math.MaxInt)
	return func(b *ir.Block) *ir.Block {
		return answers[sort.SearchInts(starts, f.span(b).start+1)-1]
	}
}
