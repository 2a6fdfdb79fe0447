package interp

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Reader is the interface of an operation that is done with its array operands once it has run: no
// result shares their elements.
type Reader struct{}

// Updater is the interface of a Reader whose one result is an operand with some elements changed.
// Its meaning calls [Step.Update]. A chain of updates, even round a loop or through calls, copies the
// array only once.
type Updater struct {
	Operand int
}

// Update sets the result of an [Updater] to an array with its operand's elements, and returns that
// for the meaning to change.
func (x Step) Update(operand int) *Array {
	array := x.Array(operand)
	if !x.inPlace {
		array = x.CopyArray(array)
	}
	x.Out(0, Value{Ref: array})
	return array
}

// ownCopy returns a value whose array nothing else can see.
func (m *Machine) ownCopy(v Value) Value {
	if array, ok := v.Ref.(*Array); ok && !v.Poison {
		v.Ref = m.CopyArray(array)
	}
	return v
}

// ownership says where the arrays that a function updates must be copied. It follows each update's
// operand back through last uses, control flow and calls, to another update, to an argument of the
// function, or to a use of an array that something else may still see.
type ownership struct {
	copies map[*ir.Use]bool // for each use that must yield an array of its own, whether that takes a copy
	takes  []bool           // the arguments that each caller must own, and gives up
	gives  []bool           // the results that the caller then owns
}

type ownershipSearch struct {
	*ownership
	*Machine
	function  *ir.Op
	work      []*ir.Use
	recursive []*ir.Op                // the function's calls of itself
	feeds     map[*ir.Value][]*ir.Use // what flows to the arguments and results of the operations in known
	known     map[*ir.Op]bool
}

// ownershipOf analyses a function that has a body. While it does, the functions that it calls see it
// as one that takes and gives nothing, and their calls copy what it turns out to take.
func (m *Machine) ownershipOf(function *ir.Op) *ownership {
	if known := m.ownerships[function]; known != nil {
		return known
	}
	m.ownerships[function] = new(ownership)
	s := ownershipSearch{ownership: new(ownership), Machine: m, function: function}
	function.Walk(func(op *ir.Op) {
		if updater := ir.As[*Updater](op); updater != nil && op.NumResults() > 0 {
			s.work = append(s.work, op.Use(updater.Operand))
		} else if callee := s.calleeOf(op); callee == function {
			s.recursive = append(s.recursive, op)
		} else if callee != nil {
			s.demandArgs(op, m.ownershipOf(callee).takes)
		}
	})
	if s.work != nil {
		s.search()
	}
	m.ownerships[function] = s.ownership
	return s.ownership
}

func (s *ownershipSearch) search() {
	s.copies, s.feeds, s.known = map[*ir.Use]bool{}, map[*ir.Value][]*ir.Use{}, map[*ir.Op]bool{}
	s.takes = make([]bool, s.function.Body().NumArgs())
	if s.function.IsFunction() {
		_, results := s.function.Signature()
		s.gives = make([]bool, len(results))
	}
	for i := range s.gives {
		if uses := s.returned(i); s.anyUpdated(uses, map[*ir.Use]bool{}) {
			s.gives[i], s.work = true, append(s.work, uses...)
		}
	}
	for ; len(s.work) > 0; s.work = s.work[1:] {
		use := s.work[0]
		if _, done := s.copies[use]; !done {
			s.copies[use] = !s.tryToOwn(use)
		}
	}
}

// tryToOwn reports whether a use can have its value's array to itself, and demands what that takes.
func (s *ownershipSearch) tryToOwn(use *ir.Use) bool {
	v := use.Value()
	if v.IsArg() && v.Block() == s.function.Body() {
		if !isLastUse(use) {
			return false
		}
		s.takes[v.Index()] = true
		for _, call := range s.recursive {
			s.demandArgs(call, s.takes)
		}
		return true
	}
	feeds := s.feedsOf(v)
	if feeds == nil && !s.isUpdated(v) || !isLastUse(use) {
		return false
	}
	s.work = append(s.work, feeds...)
	return true
}

// calleeOf returns the body that an operation calls, if it passes or gets back an array.
func (s *ownershipSearch) calleeOf(op *ir.Op) *ir.Op {
	call := ir.As[*ir.Call](op)
	if call == nil || op.Def.Eval != nil || !slices.ContainsFunc(append(op.OperandTypes(), op.ResultTypes()...), isArrayType) {
		return nil
	}
	ref, _ := call.Callee(op)
	if ref == nil {
		return nil
	}
	callee := s.symbols.Lookup(op, ref)
	if callee == nil || !hasOrdinaryBody(callee) || len(call.Args(op)) != callee.Body().NumArgs() {
		return nil
	}
	return callee
}

func isArrayType(t ir.Type) bool { return ir.Is[ir.Shaped](t) && !ir.IsMemRef(t) }

func (s *ownershipSearch) demandArgs(call *ir.Op, takes []bool) {
	for i, taken := range takes {
		if taken {
			s.work = append(s.work, call.Use(firstArg(call, ir.As[*ir.Call](call))+i))
		}
	}
}

// returned returns the uses that give the function's result i.
func (s *ownershipSearch) returned(i int) (uses []*ir.Use) {
	for _, exit := range exitsOf(s.function) {
		if i < exit.NumOperands() {
			uses = append(uses, exit.Use(i))
		}
	}
	return uses
}

// isUpdated reports whether a value is an array that its operation has just changed.
func (s *ownershipSearch) isUpdated(v *ir.Value) bool {
	if v.Op() == nil {
		return false
	}
	var gives []bool
	if callee := s.calleeOf(v.Op()); callee == s.function {
		gives = s.gives
	} else if callee != nil {
		gives = s.ownershipOf(callee).gives
	}
	return ir.As[*Updater](v.Op()) != nil || v.Index() < len(gives) && gives[v.Index()]
}

// anyUpdated reports whether an updated array may flow to one of the uses.
func (s *ownershipSearch) anyUpdated(uses []*ir.Use, seen map[*ir.Use]bool) bool {
	return slices.ContainsFunc(uses, func(use *ir.Use) bool {
		if seen[use] {
			return false
		}
		seen[use] = true
		return s.isUpdated(use.Value()) || s.anyUpdated(s.feedsOf(use.Value()), seen)
	})
}

// feedsOf returns the uses whose values control flow passes to v, or nil if it has others.
func (s *ownershipSearch) feedsOf(v *ir.Value) []*ir.Use {
	op := v.Op()
	if op == nil && !v.Block().IsEntry() {
		return edgeFeeds(v)
	}
	if op == nil {
		op = v.Block().Parent()
	}
	if !s.known[op] {
		s.known[op] = true
		s.addFeeds(op)
	}
	return s.feeds[v]
}

func (s *ownershipSearch) addFeeds(op *ir.Op) {
	flow, sources := ir.As[*ir.RegionFlow](op), append(exitsOf(op), op)
	if flow == nil {
		return
	}
	for _, from := range sources {
		for _, edge := range flow.Edges(op, from, nil) {
			if len(edge.Inputs) > from.NumOperands()-edge.First { // control never goes on from here
				continue
			}
			for i, input := range edge.Inputs {
				s.feeds[input] = append(s.feeds[input], from.Use(edge.First+i))
			}
		}
	}
}

// edgeFeeds returns the uses that branches pass to a block's argument, or nil if it has others.
func edgeFeeds(arg *ir.Value) (feeds []*ir.Use) {
	for edge := range arg.Block().Uses() {
		if !edge.Owner().IsBranch() {
			return nil
		}
		start, _ := edge.Owner().SuccessorSpan(edge.Index())
		feeds = append(feeds, edge.Owner().Use(start+arg.Index()))
	}
	return feeds
}

// exitsOf returns the terminators that leave the regions of op.
func exitsOf(op *ir.Op) (exits []*ir.Op) {
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			if exit := block.Last(); exit != nil && exit.Has(ir.Terminator) && exit.NumSuccessors() == 0 {
				exits = append(exits, exit)
			}
		}
	}
	return exits
}

// operandSlots returns the slots of n operands from start, with copies in place of the arrays that
// the operation must own and does not.
func (c *compiler) operandSlots(op *ir.Op, start, n int) []slot {
	slots := c.slotsOf(op.OperandRange(start, n))
	for i, from := range slots {
		if !c.copies[op.Use(start+i)] {
			continue
		}
		slots[i] = c.newSlot(c.types[from])
		c.copied = append(c.copied, slots[i])
		g := c.generalOn(op, []slot{from}, []slot{slots[i]})
		g.do, g.shortcut = func(x Step) { x.Out(0, x.ownCopy(x.In(0))) }, duplicate{}
		c.emit(instr{code: run, general: g})
	}
	return slots
}
