package tohandshake

import (
	"errors"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/cf"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// edge is one way out of a block.
type edge struct {
	from      *ir.Block
	successor int
}

func (e edge) to() *ir.Block { return e.from.Succ(e.successor) }

// edgesInto lists the edges into each block, in the order of a merge's inputs: the reverse of that
// in which a depth-first walk meets them, which is CIRCT's.
func edgesInto(body *ir.Region) map[*ir.Block][]edge {
	into := map[*ir.Block][]edge{}
	for _, block := range slices.Backward(body.PreOrder()) {
		for i := block.NumSuccs() - 1; i >= 0; i-- {
			into[block.Succ(i)] = append(into[block.Succ(i)], edge{block, i})
		}
	}
	return into
}

// loop is an outermost natural loop.
type loop struct {
	header         *ir.Block
	latches, exits []edge
}

// shape is a function's control flow, seen as loops and as splits whose two sides meet again. Calls
// may overlap in its circuit if each loop admits one at a time, and each meeting takes them in the
// order in which they split.
type shape struct {
	into     map[*ir.Block][]edge
	loops    []*loop
	loopOf   map[*ir.Block]*loop
	meetings []meeting // within one block, inner ones first
}

// path is a way into a block, with the splits that it has come through and that are still open.
type path struct {
	edge
	meeting int // if the edge is zero, the position in shape.meetings of the one that it leaves
	open    *side
}

// side is the way taken at a split, within the side outer of an earlier split.
type side struct {
	edge
	outer *side
}

// meeting is where the two sides of a split come together, on their way into a block.
type meeting struct {
	split, at *ir.Block
	paths     [2]path // by the split's successor
	last      bool    // no other path enters the block
}

// irregular is control flow that is not made of loops and of splits that meet.
type irregular struct {
	at *ir.Block // where paths cross; nil for a cycle with several entries
}

func (irregular) Error() string { return "irregular control flow is not yet supported" }

func findLoops(body *ir.Region) *shape {
	s := &shape{into: edgesInto(body), loopOf: map[*ir.Block]*loop{}}
	order := body.ReversePostOrder()
	for _, header := range order {
		if s.loopOf[header] != nil {
			continue
		}
		latches := slices.DeleteFunc(slices.Clone(s.into[header]), func(e edge) bool { return !header.Dominates(e.from) })
		if len(latches) == 0 {
			continue
		}
		l := &loop{header: header, latches: latches}
		s.loops, s.loopOf[header] = append(s.loops, l), l
		for work := slices.Clone(latches); len(work) > 0; work = work[1:] {
			if block := work[0].from; s.loopOf[block] == nil {
				s.loopOf[block], work = l, append(work, s.into[block]...)
			}
		}
	}
	for _, block := range order {
		for i := range block.NumSuccs() {
			if l := s.loopOf[block]; l != nil && s.loopOf[block.Succ(i)] != l {
				l.exits = append(l.exits, edge{block, i})
			}
		}
	}
	return s
}

// entries returns the edges into a block, other than those of the loop that it heads.
func (s *shape) entries(block *ir.Block) []edge {
	l := s.loopOf[block]
	return slices.DeleteFunc(slices.Clone(s.into[block]), func(e edge) bool { return l != nil && s.loopOf[e.from] == l })
}

// findMeetings walks the blocks, with each loop as one, and pairs up the paths into each.
func (s *shape) findMeetings(body *ir.Region) *irregular {
	arriving := map[*ir.Block][]path{}
	for _, block := range body.ReversePostOrder() {
		l := s.loopOf[block]
		if l != nil && l.header != block {
			continue
		}
		if len(arriving[block]) != len(s.entries(block)) {
			return &irregular{}
		}
		open, ok := s.meet(block, arriving[block])
		if !ok || l == nil && block.NumSuccs() > 2 {
			return &irregular{block}
		}
		var exits []edge
		if l != nil {
			exits = l.exits
		} else {
			for i := range block.NumSuccs() {
				exits = append(exits, edge{block, i})
			}
		}
		for _, e := range exits {
			p := path{edge: e, open: open}
			if len(exits) > 1 {
				p.open = &side{e, open}
			}
			arriving[e.to()] = append(arriving[e.to()], p)
		}
	}
	return nil
}

// meet reduces the paths into a block to one, and returns the splits that are open after it.
func (s *shape) meet(block *ir.Block, paths []path) (open *side, ok bool) {
	waiting, left := map[*ir.Block]path{}, len(paths)
	for _, p := range paths {
		for p.open != nil {
			split := p.open.from
			other, met := waiting[split]
			if !met {
				waiting[split] = p
				break
			}
			left--
			m := meeting{split: split, at: block, last: left == 1}
			m.paths[p.open.successor], m.paths[other.open.successor] = p, other
			p = path{meeting: len(s.meetings), open: p.open.outer}
			s.meetings = append(s.meetings, m)
		}
		open = p.open
	}
	return open, left <= 1
}

// InsertMergeBlocks is --insert-merge-blocks.
var InsertMergeBlocks = &pass.Def{
	Name:    "insert-merge-blocks",
	Summary: "Give each split of control flow its own block to merge in",
	On:      "builtin.module",
	Run: func(_ *pass.Run, module *ir.Op) error {
		for _, function := range functionsIn(module) {
			if err := insertMergeBlocks(function); err != nil {
				return errors.Join(function.PlainErrorf("%v", err), function.PlainErrorf("failed to legalize operation '%s'", function.Name()))
			}
		}
		return nil
	},
}

// insertMergeBlocks changes nothing if it fails.
func insertMergeBlocks(function *ir.Op) error {
	body := function.Region(0)
	if body.Empty() {
		return nil
	}
	s := findLoops(body)
	if slices.ContainsFunc(s.loops, func(l *loop) bool { return len(l.exits) > 1 }) {
		return errors.New("multiple exit blocks are not yet supported")
	}
	if err := s.findMeetings(body); err != nil {
		return err
	}
	added := make([]*ir.Block, len(s.meetings))
	for i, m := range s.meetings {
		if m.last {
			continue
		}
		added[i] = ir.NewBlock()
		body.Insert(added[i], m.at)
		for _, arg := range m.at.Args() {
			added[i].AddArg(arg.Type(), arg.Loc())
		}
		cf.NewBr(ir.AtEnd(added[i], m.split.Last().Loc), m.at, added[i].Args()...)
		for _, p := range m.paths {
			if p.from == nil {
				p.edge = edge{from: added[p.meeting]}
			}
			p.from.Last().SetSuccessor(p.successor, added[i])
		}
	}
	return nil
}

// pipelineShape returns the shape of a function, or says why calls cannot overlap in its circuit.
func pipelineShape(function *ir.Op) (*shape, error) {
	body := function.Region(0)
	s := findLoops(body)
	for _, l := range s.loops {
		if problem := s.unpipelined(l); problem != "" {
			return nil, function.PlainErrorf("%s", problem)
		}
	}
	switch flaw := s.findMeetings(body); {
	case flaw == nil:
	case flaw.at == nil:
		return nil, ir.Errorf(body.Entry().First().Loc,
			"expected cmerges to have two operands, but a cycle in this function has several entries; use disable-task-pipelining")
	default:
		return nil, function.PlainErrorf("expected only reducible control flow.").
			Note(flaw.at.Last().Loc, "This branch is involved in the irreducible control flow")
	}
	for _, m := range s.meetings {
		if !m.last {
			return nil, function.PlainErrorf("expected a merge block to have two predecessors. Did you run the merge block insertion pass?").
				Note(s.into[m.at][0].from.Last().Loc, "This branch jumps to the illegal block")
		}
	}
	return s, nil
}

// unpipelined says what stops a loop from knowing, once in each iteration, whether that is the last.
func (s *shape) unpipelined(l *loop) string {
	switch {
	case len(l.latches) > 1:
		return "Multiple loop latches detected (backedges from within the loop to the loop header). " +
			"Loop task pipelining is only supported for loops with unified loop latches."
	case len(l.exits) > 1:
		return "Multiple exits detected within a loop. Loop task pipelining is only supported for loops with unified loop exit blocks."
	case len(l.exits) == 0 || !l.exits[0].from.Dominates(l.latches[0].from) || s.repeats(l, l.exits[0].from):
		return "task pipelining needs a loop to test its exit exactly once in each iteration"
	}
	return ""
}

// repeats reports whether a block can run twice in one iteration of its loop.
func (s *shape) repeats(l *loop, block *ir.Block) bool {
	seen := map[*ir.Block]bool{l.header: true}
	for work := []*ir.Block{block}; len(work) > 0; work = work[1:] {
		for _, next := range work[0].Last().Successors() {
			if s.loopOf[next] == l && !seen[next] {
				seen[next], work = true, append(work, next)
			}
		}
	}
	return block != l.header && seen[block]
}
