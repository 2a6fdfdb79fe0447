package transform

import (
	"context"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/internal/sidetable"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
	"github.com/mlirtest/mlirtest/internal/grow"
)

// SCCP is sparse conditional constant propagation.
var SCCP = &pass.Def{
	Name:    "sccp",
	Title:   "SCCP",
	Summary: "Propagate constants through branches, regions and calls",
	Run:     func(r *pass.Run, op *ir.Op) error { return propagateConstants(r.Context, op) },
}

// propagateConstants replaces each value within op that is the same constant on every path that
// can run. It is Wegman and Zadeck's algorithm, extended to regions and calls.
func propagateConstants(ctx context.Context, op *ir.Op) error {
	s := &propagator{root: op, graph: analysis.NewCallGraph(op)}
	s.calling, s.watchers = map[*ir.Op]bool{}, map[*ir.Value][]*ir.Op{}
	s.copies, s.linked = map[*ir.Value][]*ir.Value{}, map[[2]*ir.Value]bool{}
	defer s.facts.Reset()
	defer s.queued.Reset()
	defer s.reached.Reset()
	s.functions = make([]functionFacts, len(s.graph.Nodes))
	s.findEscapes()
	s.enterUnknown(op)
	for len(s.queue)+len(s.wide) > 0 || s.breakCycles() {
		if err := ctx.Err(); err != nil {
			return err
		}
		batch := s.queue
		if len(batch) == 0 {
			batch, s.wide = s.wide, nil
		}
		s.queue = nil
		for _, next := range batch {
			s.queued.Set(next, false)
			s.visit(next)
		}
	}
	s.replaceWithin(op)
	return nil
}

// fact is what is known of a value. The zero fact says that nothing has reached it yet.
type fact struct {
	constant ir.Attr
	dialect  *ir.Dialect // that can build the constant
	varies   bool
}

var varying = fact{varies: true}

// join widens f to cover other too, and reports whether that changed it.
func (f *fact) join(other fact) bool {
	switch {
	case f.varies || other == fact{} || f.constant != nil && f.constant == other.constant:
		return false
	case f.constant == nil:
		*f = other
	default:
		*f = varying
	}
	return true
}

type functionFacts struct {
	escapes bool     // it may have callers that are not known
	results []fact   // nil until it is known to return
	calls   []*ir.Op // that can run
}

// manyOperands is how many make an operation too costly to visit for each one that changes.
const manyOperands = 64

type propagator struct {
	root      *ir.Op
	graph     *analysis.CallGraph
	functions []functionFacts // by CallNode.Index

	facts    sidetable.Table[*ir.Value, fact]
	reached  sidetable.Table[*ir.Block, struct{}]
	queued   sidetable.Table[*ir.Op, bool]
	queue    []*ir.Op
	wide     []*ir.Op               // those with many operands, which wait so that one visit sees many changes
	awaited  []*ir.Value            // what operations in graph regions have had to wait for
	calling  map[*ir.Op]bool        // the operations in some function's calls
	watchers map[*ir.Value][]*ir.Op // those that fold to a value which is not their operand

	// A long list of values is passed again one at a time, since a loop may shift it by one a round.
	copies map[*ir.Value][]*ir.Value // where each value goes
	linked map[[2]*ir.Value]bool     // the pairs in copies

	constants rewrite.Constants
	known     []ir.Attr // what operands last returned
}

// findEscapes finds the functions that are visible outside, or named other than by a call.
func (s *propagator) findEscapes() {
	if len(s.functions) == 0 {
		return
	}
	for op := range s.root.All() {
		callee := s.graph.Callee(op)
		for ref := range op.SymbolRefs() {
			if named := s.graph.Lookup(op, ref); named != nil && named != callee {
				s.functions[named.Index].escapes = true
			}
		}
	}
	for i, node := range s.graph.Nodes {
		s.functions[i].escapes = s.functions[i].escapes || s.graph.Opaque || !node.Private
	}
}

func (s *propagator) enqueue(op *ir.Op) {
	if !s.reached.Has(op.Block()) || s.queued.Get(op) {
		return
	}
	s.queued.Set(op, true)
	if op.NumOperands() > manyOperands {
		s.wide = append(s.wide, op)
	} else {
		s.queue = grow.Append(s.queue, op)
	}
}

func (s *propagator) reach(b *ir.Block) {
	if b != nil && !s.reached.Has(b) {
		s.reached.Set(b, struct{}{})
		for op := range b.Ops() {
			s.enqueue(op)
		}
	}
}

func (s *propagator) learn(v *ir.Value, f fact) {
	if s.facts.At(v).join(f) {
		for u := range v.Uses() {
			s.enqueue(u.Owner())
		}
		for _, op := range s.watchers[v] {
			s.enqueue(op)
		}
		for _, to := range s.copies[v] {
			s.learn(to, s.facts.Get(v))
		}
	}
}

func (s *propagator) vary(values []*ir.Value) {
	for _, v := range values {
		s.learn(v, varying)
	}
}

// fact returns what is known of an operand, which may come from outside the root.
func (s *propagator) fact(v *ir.Value) fact {
	f := s.facts.Get(v)
	if f == (fact{}) && !s.root.Has(ir.Isolated) && !s.root.Contains(v.Block().Parent()) {
		return varying
	}
	return f
}

// pass gives each of to the value at the same position.
func (s *propagator) pass(from, to []*ir.Value) {
	for i, v := range to {
		if i >= len(from) || from[i].Type() != v.Type() {
			s.learn(v, varying)
			continue
		}
		f := s.fact(from[i])
		if pair := [2]*ir.Value{from[i], v}; len(to) > manyOperands && !f.varies && !s.linked[pair] {
			s.linked[pair], s.copies[from[i]] = true, append(s.copies[from[i]], v)
		}
		s.learn(v, f)
	}
}

// enterUnknown assumes that each region of op may run with any arguments.
func (s *propagator) enterUnknown(op *ir.Op) {
	for _, region := range op.Regions() {
		if entry := region.Entry(); entry != nil {
			s.vary(entry.Args())
			s.reach(entry)
		}
	}
}

// operands returns each operand's constant or nil, or false if nothing has reached one of them.
func (s *propagator) operands(op *ir.Op) ([]ir.Attr, bool) {
	known := grow.Room(s.known[:0], op.NumOperands())[:op.NumOperands()]
	s.known = known
	for i := range known {
		f := s.fact(op.Operand(i))
		if f == (fact{}) {
			if op.ParentRegion().IsGraph() {
				s.awaited = append(s.awaited, op.Operand(i))
			}
			return nil, false
		}
		known[i] = op.Operand(i).AtOwnType(f.constant)
	}
	return known, true
}

// breakCycles gives up on the values that a graph's operations would wait for without end, and
// reports whether that makes more work.
func (s *propagator) breakCycles() bool {
	for _, v := range s.awaited {
		if s.facts.Get(v) == (fact{}) {
			s.learn(v, varying)
		}
	}
	s.awaited = s.awaited[:0]
	return len(s.queue)+len(s.wide) > 0
}

func (s *propagator) visit(op *ir.Op) {
	known, ready := s.operands(op)
	if !ready {
		return
	}
	switch callee := s.graph.Callee(op); {
	case callee != nil:
		s.visitCall(op, callee)
	case len(op.Regions()) == 0:
		s.evaluate(op, known)
	case ir.As[*ir.RegionFlow](op) != nil:
		s.flow(op, op, known)
	case s.graph.Node(op) == nil || s.functions[s.graph.Node(op).Index].escapes:
		s.vary(op.Results())
		s.enterUnknown(op)
	}
	if op.NumSuccessors() > 0 {
		s.branch(op, known)
	} else if op.Next() == nil && op.Parent() != s.root {
		s.leave(op, known)
	}
}

// evaluate folds an operation on its operands' constants, and leaves it as it was.
func (s *propagator) evaluate(op *ir.Op, known []ir.Attr) {
	if op.NumResults() == 0 || rewrite.InDataflow(op) {
		s.vary(op.Results())
		return
	}
	operands, props, attrs := op.Operands(), slices.Clone(op.Props()), op.Discardable()
	before := op.Prev()
	folded, changed := rewrite.FoldWith(op, known, nil)
	for made := op.Prev(); made != before; made = made.Prev() {
		s.enqueue(made) // a constant for one of several results, whose users now wait for it
	}
	if len(folded) == 0 {
		if changed {
			op.SetOperands(operands)
			for i, a := range props {
				op.SetAttr(op.Def.Attrs[i].Name, a)
			}
			op.SetDiscardable(attrs)
		}
		s.vary(op.Results())
		return
	}
	for i, m := range folded {
		if m.Value == nil {
			s.learn(op.Result(i), fact{constant: m.Attr, dialect: op.Def.Dialect()})
			continue
		}
		if !slices.Contains(operands, m.Value) && !slices.Contains(s.watchers[m.Value], op) {
			s.watchers[m.Value] = append(s.watchers[m.Value], op)
		}
		s.learn(op.Result(i), s.fact(m.Value))
	}
}

func (s *propagator) branch(op *ir.Op, known []ir.Attr) {
	taken := -1
	if branch := ir.As[*ir.Branch](op); branch != nil {
		taken = branch.Taken(op, known)
	}
	for i, target := range op.Successors() {
		if taken >= 0 && i != taken {
			continue
		}
		if op.IsBranch() {
			s.pass(op.SuccessorOperands(i), target.Args())
		} else {
			s.vary(target.Args())
		}
		s.reach(target)
	}
}

// flow follows the edges from an operation with regions, or from a terminator of one of them.
func (s *propagator) flow(op, from *ir.Op, known []ir.Attr) {
	for _, edge := range ir.As[*ir.RegionFlow](op).Edges(op, from, known) {
		targets := op.Results()
		if edge.To != nil {
			if edge.To.Empty() {
				continue
			}
			targets = edge.To.Entry().Args()
			s.reach(edge.To.Entry())
		}
		s.pass(from.Operands()[min(edge.First, from.NumOperands()):], edge.Inputs)
		if len(edge.Inputs) == len(targets) {
			continue
		}
		// The inputs are a run of the targets. The others, such as a loop's counter, may be anything.
		for _, v := range targets {
			if n := len(edge.Inputs); n == 0 || v.Index() < edge.Inputs[0].Index() || v.Index() > edge.Inputs[n-1].Index() {
				s.learn(v, varying)
			}
		}
	}
}

// leave handles the last operation of a block that goes to no other.
func (s *propagator) leave(last *ir.Op, known []ir.Attr) {
	parent := rewrite.ExitedOp(last)
	if ir.As[*ir.RegionFlow](parent) != nil {
		s.flow(parent, last, known)
		return
	}
	node := s.graph.Node(parent)
	if node == nil {
		return
	}
	function := &s.functions[node.Index]
	changed := function.results == nil
	_, types := parent.Signature()
	if changed {
		function.results = make([]fact, len(types))
	}
	for i := range function.results {
		f := varying
		if last.Has(ir.ReturnLike) && last.NumOperands() == len(types) && last.Operand(i).Type() == types[i] {
			f = s.fact(last.Operand(i))
		}
		changed = function.results[i].join(f) || changed
	}
	if changed {
		for _, call := range function.calls {
			s.enqueue(call)
		}
	}
}

func (s *propagator) visitCall(call *ir.Op, callee *analysis.CallNode) {
	function := &s.functions[callee.Index]
	if !s.calling[call] {
		s.calling[call] = true
		function.calls = append(function.calls, call)
	}
	s.pass(ir.As[*ir.Call](call).Args(call), callee.Op.Body().Args())
	s.reach(callee.Op.Body())
	if _, types := callee.Op.Signature(); !slices.Equal(types, call.ResultTypes()) {
		s.vary(call.Results())
		return
	}
	for i, f := range function.results {
		s.learn(call.Result(i), f)
	}
}

// replaceWithin visits blocks in MLIR's order, which decides the order of the new constants.
func (s *propagator) replaceWithin(root *ir.Op) {
	var stack []*ir.Block
	push := func(op *ir.Op) {
		for _, region := range op.Regions() {
			for b := region.Last(); b != nil; b = b.Prev() {
				stack = append(stack, b)
			}
		}
	}
	for push(root); len(stack) > 0; {
		b := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for op := range b.Ops() {
			replaced := op.NumResults() > 0
			for i := range op.NumResults() {
				replaced = s.replace(op.Result(i)) && replaced
			}
			if replaced && analysis.Removable(op) {
				op.Erase()
			} else {
				push(op)
			}
		}
		for _, arg := range b.Args() {
			s.replace(arg)
		}
	}
}

func (s *propagator) replace(v *ir.Value) bool {
	f := s.facts.Get(v)
	if f.constant == nil {
		return false
	}
	constant := s.constants.Get(v.Block(), f.dialect, f.constant, v.Type())
	if constant != nil {
		v.ReplaceUses(constant)
	}
	return constant != nil
}
