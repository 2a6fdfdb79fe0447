package ir

// domTree is a region's dominator tree. Its slices are indexed by Block.Index.
type domTree struct {
	idom        []*Block
	children    [][]*Block
	enter, exit []int32 // a subtree is an interval; enter is 0 for an unreachable block
}

func (r *Region) domTree() *domTree {
	if r.dom == nil {
		r.dom = buildDomTree(r)
	}
	return r.dom
}

// buildDomTree is the Semi-NCA algorithm. It works on depth-first numbers, which start at 1.
func buildDomTree(r *Region) *domTree {
	number := make([]int32, r.len)
	blocks, parent := make([]*Block, 1, r.len+1), make([]int32, 1, r.len+1)
	r.depthFirst(func(b, from *Block) {
		number[b.Index()] = int32(len(blocks))
		blocks, parent = append(blocks, b), append(parent, 0)
		if from != nil {
			parent[len(parent)-1] = number[from.Index()]
		}
	}, func(*Block) {})
	n := int32(len(blocks))
	idom := immediateDominators(parent, semidominators(r, blocks, number, parent))
	size := make([]int32, n)
	for v := n - 1; v > 0; v-- {
		size[v]++
		size[idom[v]] += size[v]
	}
	t := &domTree{make([]*Block, r.len), make([][]*Block, r.len), make([]int32, r.len), make([]int32, r.len)}
	free := make([]int32, n) // the next unused number within each subtree's interval
	free[0] = 1
	for v := int32(1); v < n; v++ {
		i, start := blocks[v].Index(), free[idom[v]]
		t.enter[i], t.exit[i], free[v] = start, start+size[v], start+1
		free[idom[v]] += size[v]
		if up := blocks[idom[v]]; up != nil {
			t.idom[i] = up
			t.children[up.Index()] = append(t.children[up.Index()], blocks[v])
		}
	}
	return t
}

// immediateDominators turns each vertex's parent into the nearest dominator of that parent that is
// not below the vertex's semidominator. The climb takes skew-binary leaps, as step by step it would
// be quadratic on a ladder of blocks.
func immediateDominators(parent, semi []int32) []int32 {
	idom, depth, leap := parent, make([]int32, len(parent)), make([]int32, len(parent))
	for v := 1; v < len(idom); v++ {
		up := idom[v]
		for up > semi[v] {
			if leap[up] > semi[v] {
				up = leap[up]
			} else {
				up = idom[up]
			}
		}
		idom[v], depth[v], leap[v] = up, depth[up]+1, up
		if far := leap[up]; depth[up]-depth[far] == depth[far]-depth[leap[far]] {
			leap[v] = leap[far]
		}
	}
	return idom
}

func semidominators(r *Region, blocks []*Block, number, parent []int32) []int32 {
	n := int32(len(blocks))
	semi, best, ancestor := make([]int32, n), make([]int32, n), append([]int32(nil), parent...)
	for v := range n {
		semi[v], best[v] = v, v
	}
	var path []int32
	for w := n - 1; w > 1; w-- {
		for u := blocks[w].uses; u != nil; u = u.next {
			pred := u.owner.Block()
			if pred.Region() != r || number[pred.Index()] == 0 {
				continue
			}
			// Compress the path through the vertices that are done, keeping the least on it.
			v := number[pred.Index()]
			for x := v; ancestor[x] > w; x = ancestor[x] {
				path = append(path, x)
			}
			for ; len(path) > 0; path = path[:len(path)-1] {
				x := path[len(path)-1]
				best[x], ancestor[x] = min(best[x], best[ancestor[x]]), ancestor[ancestor[x]]
			}
			semi[w] = min(semi[w], best[v])
		}
		best[w] = semi[w]
	}
	return semi
}

// Reachable reports whether control can get from the region's entry to the block.
func (b *Block) Reachable() bool { return b.prev == nil || b.region.domTree().enter[b.Index()] != 0 }

// Idom returns the block's immediate dominator; nil for an entry or unreachable block.
func (b *Block) Idom() *Block { return b.region.domTree().idom[b.Index()] }

// DomChildren returns the blocks that this one immediately dominates. Do not change the slice.
func (b *Block) DomChildren() []*Block { return b.region.domTree().children[b.Index()] }

// Dominates reports whether every path to other passes through b. Other may be in a nested region.
// Any block of its region dominates an unreachable one.
func (b *Block) Dominates(other *Block) bool {
	for other != nil && other.region != b.region {
		if other.Parent() == nil {
			return false
		}
		other = other.Parent().Block()
	}
	if other == nil || b == other || b.prev == nil {
		return other != nil
	}
	t, i, j := b.region.domTree(), b.Index(), other.Index()
	return t.enter[j] == 0 || t.enter[i] <= t.enter[j] && t.enter[j] < t.exit[i]
}

// Dominates reports whether op runs before every run of other, which op does not hold.
// In a graph region every operation dominates the others and itself.
func (op *Op) Dominates(other *Op) bool {
	block := op.Block()
	if block == nil {
		return false
	}
	if other.list != op.list {
		other = block.region.Ancestor(other)
		if other == nil {
			return false
		}
		if other.list != op.list {
			return block.Dominates(other.Block())
		}
	}
	return op.IsBefore(other) || block.region == nil || block.region.IsGraph()
}

// Dominates reports whether user may use the value.
func (v *Value) Dominates(user *Op) bool {
	if v.op != nil {
		return v.op.Dominates(user)
	}
	return v.arg().block != nil && v.arg().block.Dominates(user.Block())
}
