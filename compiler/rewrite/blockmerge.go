package rewrite

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// mergeIdenticalBlocks keeps one of each set of blocks that do the same to different values from
// outside. Those values become its arguments.
func mergeIdenticalBlocks(region *ir.Region) (changed bool) {
	for {
		blocks := slices.Collect(region.Blocks())
		position := make(map[*ir.Block]int, len(blocks))
		for i, b := range blocks {
			position[b] = i
		}
		before := region.Len()
		// A merge gives its predecessors a successor in common, so they may be identical next.
		// Looking at those alone keeps two long identical chains from taking quadratic time.
		for len(blocks) > 1 {
			var preds []*ir.Block
			for _, leader := range mergeAmong(blocks) {
				preds = append(preds, leader.Preds()...)
			}
			slices.SortFunc(preds, func(a, b *ir.Block) int { return position[a] - position[b] })
			blocks = slices.Compact(preds)
		}
		if region.Len() == before {
			return changed
		}
		changed = true
	}
}

// mergeAmong merges what it can of the blocks, and returns those that others were merged into.
func mergeAmong(blocks []*ir.Block) (leaders []*ir.Block) {
	var groups [][]*ir.Block
	byHash := map[hash]int{}
	for _, b := range blocks {
		if b.IsEntry() {
			continue
		}
		h := hashBlock(b)
		if _, ok := byHash[h]; !ok {
			byHash[h] = len(groups)
			groups = append(groups, nil)
		}
		groups[byHash[h]] = append(groups[byHash[h]], b)
	}
	var edits ir.EdgeEdits
	defer edits.Apply()
	for _, group := range groups {
		if len(group) == 1 {
			continue
		}
		settle(&edits, group)
		// Earlier merges may have changed these blocks, so the exact tests come only now.
		for _, cluster := range clusters(slices.DeleteFunc(group, unmergeable)) {
			if len(cluster) > 1 && mergeCluster(&edits, cluster) {
				leaders = append(leaders, cluster[0])
			}
		}
	}
	return leaders
}

func clusters(blocks []*ir.Block) (all [][]*ir.Block) {
	for _, b := range blocks {
		if i := slices.IndexFunc(all, func(c []*ir.Block) bool { return sameBlocks(c[0], b) }); i >= 0 {
			all[i] = append(all[i], b)
		} else {
			all = append(all, []*ir.Block{b})
		}
	}
	return all
}

// definedValues returns the block's arguments and then the results of its operations.
func definedValues(b *ir.Block) []*ir.Value {
	values := slices.Clone(b.Args())
	for op := range b.Ops() {
		values = append(values, op.Results()...)
	}
	return values
}

func unmergeable(b *ir.Block) bool {
	for op := range b.Ops() {
		if slices.ContainsFunc(op.Regions(), func(r *ir.Region) bool { return !r.Empty() }) {
			return true
		}
	}
	return slices.ContainsFunc(definedValues(b), escapes)
}

// escapes reports whether a value, be it a result or an argument, is used outside its block. The
// merged block also runs in place of the others, and would overwrite what that use expects.
func escapes(v *ir.Value) bool {
	for u := range v.Uses() {
		if u.Owner().Block() != v.Block() {
			return true
		}
	}
	return false
}

// localNumbers numbers the values of a block from 1, so that any value from outside gets 0.
func localNumbers(b *ir.Block) map[*ir.Value]int {
	numbers := map[*ir.Value]int{}
	for i, v := range definedValues(b) {
		numbers[v] = i + 1
	}
	return numbers
}

func hashBlock(b *ir.Block) (h hash) {
	for _, arg := range b.Args() {
		h = h.with(identity(arg.Type()))
	}
	numbers := localNumbers(b)
	for op := range b.Ops() {
		h = h.with(hashHead(op))
		for i := range op.NumOperands() {
			h = h.with(hash(numbers[op.Operand(i)])).with(identity(op.Operand(i).Type()))
		}
		for i := range op.NumSuccessors() {
			h = h.with(address(op.Successor(i)))
		}
	}
	return h
}

// sameBlocks reports whether two blocks differ only in values from outside that edges can pass.
func sameBlocks(a, b *ir.Block) bool {
	if a.Len() != b.Len() || !slices.Equal(a.ArgTypes(), b.ArgTypes()) {
		return false
	}
	inA, inB := localNumbers(a), localNumbers(b)
	for x, y := a.First(), b.First(); x != nil; x, y = x.Next(), y.Next() {
		if !sameHead(x, y) || !slices.Equal(x.Successors(), y.Successors()) {
			return false
		}
		for i := range x.NumOperands() {
			v, w := x.Operand(i), y.Operand(i)
			if v.Type() != w.Type() || inA[v] != inB[w] || v != w && inA[v] == 0 && (madeByEdge(v) || madeByEdge(w)) {
				return false
			}
		}
	}
	return true
}

// madeByEdge reports whether a terminator defines the value, which it therefore cannot pass.
func madeByEdge(v *ir.Value) bool { return !v.IsArg() && v.Op().NumSuccessors() > 0 }

// parameter is an operand of a cluster's first block that has other values in other blocks.
type parameter struct {
	use    *ir.Use
	values []*ir.Value // one for each block
}

func parameters(cluster []*ir.Block) (params []parameter) {
	ops := make([]*ir.Op, len(cluster))
	for i, b := range cluster {
		ops[i] = b.First()
	}
	for ops[0] != nil {
		for i := range ops[0].NumOperands() {
			v := ops[0].Operand(i)
			if v.Block() == cluster[0] || !slices.ContainsFunc(ops, func(op *ir.Op) bool { return op.Operand(i) != v }) {
				continue
			}
			p := parameter{use: ops[0].Use(i)}
			for _, op := range ops {
				p.values = append(p.values, op.Operand(i))
			}
			params = append(params, p)
		}
		for i, op := range ops {
			ops[i] = op.Next()
		}
	}
	return params
}

// settle brings the terminators of blocks up to date, so that they can be read or erased.
func settle(edits *ir.EdgeEdits, blocks []*ir.Block) {
	for _, b := range blocks {
		edits.Settle(b.Last())
	}
}

func mergeCluster(edits *ir.EdgeEdits, cluster []*ir.Block) bool {
	settle(edits, cluster)
	leader, params := cluster[0], parameters(cluster)
	for _, p := range params {
		if slices.ContainsFunc(cluster, func(b *ir.Block) bool { return !EdgesCanPass(b, p.values[0].Type()) }) {
			return false
		}
	}
	passes := make([][]*ir.Value, len(cluster))
	firstWith := map[*ir.Value]parameter{}
	for _, p := range params {
		v := p.values[0]
		if first, seen := firstWith[v]; !seen {
			firstWith[v] = p
		} else if slices.Equal(first.values, p.values) {
			p.use.Set(first.use.Value())
			continue
		}
		p.use.Set(leader.AddArg(v.Type(), v.Loc()))
		for i, each := range p.values {
			passes[i] = append(passes[i], each)
		}
	}
	for i, b := range cluster {
		for edge := range b.Uses() {
			edits.PassAlso(edge, passes[i]...)
		}
	}
	settle(edits, cluster)
	for _, b := range cluster[1:] {
		b.ReplaceUses(leader)
		b.Erase()
	}
	return true
}

// PassAlso appends values to those that an edge from a branch passes.
func PassAlso(edge *ir.BlockUse, values ...*ir.Value) {
	branch := edge.Owner()
	i := edge.Index()
	if len(values) > 0 {
		branch.SetSuccessorOperands(i, append(branch.SuccessorOperands(i), values...))
	}
}
