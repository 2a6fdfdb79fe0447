package interp

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Reader is the interface of an operation that is done with its array operands once it has run: no
// result shares their elements.
type Reader struct{}

// Updater is the interface of a Reader whose one result is an operand with some elements changed.
// Its meaning calls [Step.Update]. A chain of updates, even round a loop, copies the array only once.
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

// ownership works out where the arrays that a function updates must be copied. It follows each
// update's operand back through last uses and control flow, to another update or to a use
// of an array that something else may still see.
type ownership struct {
	copies map[*ir.Use]bool        // for each use that must yield an array of its own, whether that takes a copy
	feeds  map[*ir.Value][]*ir.Use // what flows to the arguments and results of the operations in known
	known  map[*ir.Op]bool
}

func findOwnership(function *ir.Op) map[*ir.Use]bool {
	var work []*ir.Use
	function.Walk(func(op *ir.Op) {
		if updater := ir.As[*Updater](op); updater != nil {
			work = append(work, op.Use(updater.Operand))
		}
	})
	if work == nil {
		return nil
	}
	o := ownership{map[*ir.Use]bool{}, map[*ir.Value][]*ir.Use{}, map[*ir.Op]bool{}}
	for ; len(work) > 0; work = work[1:] {
		use := work[0]
		if _, done := o.copies[use]; done {
			continue
		}
		v := use.Value()
		feeds := o.feedsOf(v)
		owned := (feeds != nil || v.Op() != nil && ir.As[*Updater](v.Op()) != nil) && isLastUse(use)
		o.copies[use] = !owned
		if owned {
			work = append(work, feeds...)
		}
	}
	return o.copies
}

// feedsOf returns the uses whose values control flow passes to v, or nil if it has others.
func (o *ownership) feedsOf(v *ir.Value) []*ir.Use {
	op := v.Op()
	if op == nil && !v.Block().IsEntry() {
		return edgeFeeds(v)
	}
	if op == nil {
		op = v.Block().Parent()
	}
	if !o.known[op] {
		o.known[op] = true
		o.addFeeds(op)
	}
	return o.feeds[v]
}

func (o *ownership) addFeeds(op *ir.Op) {
	flow, sources := ir.As[*ir.RegionFlow](op), append(exitsOf(op), op)
	if flow == nil || slices.ContainsFunc(sources, readsSlotsDirectly) {
		return
	}
	for _, from := range sources {
		for _, edge := range flow.Edges(op, from, nil) {
			if len(edge.Inputs) > from.NumOperands()-edge.First { // control never goes on from here
				continue
			}
			for i, input := range edge.Inputs {
				o.feeds[input] = append(o.feeds[input], from.Use(edge.First+i))
			}
		}
	}
}

// readsSlotsDirectly reports whether an operation's code may bypass operandSlots, and so any copies.
func readsSlotsDirectly(op *ir.Op) bool {
	_, lowered := op.Def.Eval.(lowering)
	_, loop := op.Def.Eval.(CountedLoop)
	return lowered && !loop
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
		slots[i] = c.newSlot()
		c.emit(instr{code: run, general: &general{Op: op, in: []slot{from}, out: []slot{slots[i]}, do: func(x Step) {
			v := x.In(0)
			if !v.Poison {
				v.Ref = x.CopyArray(v.Ref.(*Array))
			}
			x.Out(0, v)
		}}})
	}
	return slots
}
