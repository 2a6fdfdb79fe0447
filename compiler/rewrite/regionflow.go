package rewrite

import (
	"slices"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/internal/sidetable"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// CanonicalFlow attaches the patterns that simplify the values which an [ir.RegionFlow] operation
// passes among its regions. Its inputs, here, are the region arguments and results that receive them.
func CanonicalFlow(d *ir.Dialect, def *ir.OpDef) {
	Canonical(d, def, "MakeRegionBranchOpSuccessorInputsDead", forwardSoleValues)
	Canonical(d, def, "RemoveDuplicateSuccessorInputUses", shareTwinInputs)
	Canonical(d, def, "RemoveDeadRegionBranchOpSuccessorInputs", dropDeadInputs)
}

// flowSources has, for each input, the operands that are passed to it.
type flowSources struct {
	sidetable.Table[*ir.Value, []*ir.Use]
	room []*ir.Use // for those lists
}

// The patterns run each time that anything within an operation changes, so they reuse their tables.
var flowTables = sync.Pool{New: func() any { return new(flowSources) }}

func (s *flowSources) release() {
	s.Reset()
	clear(s.room)
	s.room = s.room[:0]
	flowTables.Put(s)
}

func sourcesOf(op *ir.Op) *flowSources {
	s := flowTables.Get().(*flowSources)
	flow := ir.As[*ir.RegionFlow](op)
	add := func(from *ir.Op) {
		if from.NumOperands() == 0 {
			return
		}
		for _, edge := range flow.Edges(op, from, nil) {
			for i, input := range edge.Inputs {
				uses := s.At(input)
				if *uses == nil { // most inputs have two
					s.room = append(s.room, nil, nil)
					*uses = s.room[len(s.room)-2 : len(s.room)-2 : len(s.room)]
				}
				*uses = append(*uses, from.Use(edge.First+i))
			}
		}
	}
	add(op)
	for _, region := range op.Regions() {
		for b := range region.Blocks() {
			if b.NumSuccs() == 0 {
				add(b.Last())
			}
		}
	}
	return s
}

// An input that can only ever hold one value from outside is that value.
func forwardSoleValues(op *ir.Op, r *Rewriter) (changed bool) {
	sources := sourcesOf(op)
	defer sources.release()
	inputs := sources.Keys()
	// Each input holds nothing yet, then one value, and then several; it tells those that it feeds.
	sole, several := make([]*ir.Value, len(inputs)), make([]bool, len(inputs))
	type feed struct{ to, next int } // a list, in which 0 is the end
	feeds, firstFeed := make([]feed, 1, 16), make([]int, len(inputs))
	var receive func(i int, v *ir.Value)
	receive = func(i int, v *ir.Value) {
		if several[i] || v != nil && sole[i] == v {
			return
		}
		several[i] = v == nil || sole[i] != nil
		if several[i] {
			v = nil
		}
		sole[i] = v
		for at := firstFeed[i]; at != 0; at = feeds[at].next {
			receive(feeds[at].to, v)
		}
	}
	for i, input := range inputs {
		for _, use := range sources.Get(input) {
			if from := sources.Index(use.Value()); from >= 0 {
				feeds, firstFeed[from] = append(feeds, feed{i, firstFeed[from]}), len(feeds)
			}
		}
	}
	for i, input := range inputs {
		for _, use := range sources.Get(input) {
			if !sources.Has(use.Value()) {
				receive(i, use.Value())
			}
		}
	}
	for i, input := range inputs {
		if v := sole[i]; v != nil && !input.Unused() && v.Block().Parent() != op {
			r.ReplaceUses(input, v)
			changed = true
		}
	}
	return changed
}

// Two arguments of a region, or two results, that are always passed the same values are one.
func shareTwinInputs(op *ir.Op, r *Rewriter) (changed bool) {
	sources := sourcesOf(op)
	defer sources.release()
	if sources.Len() < 2 {
		return false
	}
	type key struct {
		block       *ir.Block
		first, last *ir.Value
	}
	earlier := map[key][]*ir.Value{}
	same := func(a, b *ir.Use) bool { return a.Owner() == b.Owner() && a.Value() == b.Value() }
	for i, input := range sources.Keys() {
		uses := sources.Get(input)
		k := key{input.Block(), uses[0].Value(), uses[len(uses)-1].Value()}
		twin := slices.IndexFunc(earlier[k], func(v *ir.Value) bool { return slices.EqualFunc(sources.Get(v), uses, same) })
		switch {
		case earlier[k] == nil:
			earlier[k] = sources.Keys()[i : i+1 : i+1]
		case twin < 0:
			earlier[k] = append(earlier[k], input)
		case !input.Unused():
			r.ReplaceUses(input, earlier[k][twin])
			changed = true
		}
	}
	return changed
}

// An unused input goes, with the operands that feed it, unless one of those also feeds a used input.
func dropDeadInputs(op *ir.Op, r *Rewriter) bool {
	sources := sourcesOf(op)
	defer sources.release()
	if !slices.ContainsFunc(sources.Keys(), (*ir.Value).Unused) {
		return false
	}
	targets := map[*ir.Use][]*ir.Value{} // of the operands that nothing has been found to need
	dead := map[*ir.Value]bool{}
	for _, input := range sources.Keys() {
		dead[input] = true
		for _, use := range sources.Get(input) {
			targets[use] = append(targets[use], input)
		}
	}
	var keep func(input *ir.Value)
	keep = func(input *ir.Value) {
		delete(dead, input)
		for _, use := range sources.Get(input) {
			tied := targets[use]
			delete(targets, use)
			for _, other := range tied {
				if dead[other] {
					keep(other)
				}
			}
		}
	}
	for _, input := range sources.Keys() {
		if dead[input] && !input.Unused() {
			keep(input)
		}
	}
	if len(dead) == 0 {
		return false
	}
	var passers sidetable.Table[*ir.Op, struct{}]
	defer passers.Reset()
	for _, input := range sources.Keys() {
		if dead[input] {
			for _, use := range sources.Get(input) {
				passers.Set(use.Owner(), struct{}{})
			}
		}
	}
	for _, passer := range passers.Keys() {
		r.DropOperands(passer, func(use *ir.Use) bool { return targets[use] != nil })
	}
	isDead := func(v *ir.Value) bool { return dead[v] }
	for _, region := range op.Regions() {
		if !region.Empty() {
			region.Entry().EraseArgs(isDead)
		}
	}
	r.Modified(op)
	r.DropResults(op, isDead)
	return true
}

// DropEmptyElse is a pattern for a conditional whose second region is optional:
// if c { ... } else {} => if c { ... }
func DropEmptyElse(op *ir.Op, r *Rewriter) bool {
	block := op.Region(1).Entry()
	if block == nil || block.Len() != 1 || op.NumResults() > 0 {
		return false
	}
	r.EraseBlock(block)
	r.Modified(op)
	return true
}
