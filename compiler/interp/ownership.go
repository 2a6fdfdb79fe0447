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

// CopyArray returns a new array with the same elements.
func (m *Machine) CopyArray(from *Array) *Array {
	to := m.NewArray(from.Shape)
	copy(to.Elems, from.Elems)
	return to
}

// ownership works out where the arrays that a function updates must be copied. It follows each
// update's operand back through last uses and structured control flow, to another update or to a use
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
		if o.copies[use] = !owned; owned {
			work = append(work, feeds...)
		}
	}
	return o.copies
}

// feedsOf returns the uses whose values structured control flow passes to v, or nil if it has others.
func (o *ownership) feedsOf(v *ir.Value) []*ir.Use {
	op := v.Op()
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
	// Only operands that are read through a Step can be replaced by copies.
	if flow == nil || slices.ContainsFunc(sources, func(from *ir.Op) bool { _, ok := from.Def.Eval.(lowering); return ok }) {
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

// runsOneRegion reports whether op, like an if, runs no more than one block once.
func runsOneRegion(op *ir.Op) bool {
	flow := ir.As[*ir.RegionFlow](op)
	if flow == nil || op.Has(ir.Loop) || slices.ContainsFunc(op.Regions(), func(r *ir.Region) bool { return r.Entry() != r.Last() }) {
		return false
	}
	return !slices.ContainsFunc(exitsOf(op), func(exit *ir.Op) bool {
		return slices.ContainsFunc(flow.Edges(op, exit, nil), func(e ir.Edge) bool { return e.To != nil })
	})
}

// isLastUse reports whether a use runs at most once for each time that its value is defined, after
// which nothing looks at the value's elements.
func isLastUse(use *ir.Use) bool {
	path := []*ir.Op{use.Owner()} // from the user out to the block of the definition
	for at := use.Owner(); at.Block() != use.Value().Block(); {
		if at = at.Parent(); at == nil || !runsOneRegion(at) {
			return false
		}
		path = append(path, at)
	}
	for other := range use.Value().Uses() {
		if other != use && !isDoneBefore(other.Owner(), path) {
			return false
		}
	}
	return true
}

// isDoneBefore reports whether a user has only read an array by the time the operation at the start
// of a path runs, or else does not run with it at all.
func isDoneBefore(user *ir.Op, path []*ir.Op) bool {
	for _, at := range path {
		switch beside := at.Block().Ancestor(user); beside {
		case nil:
		case at:
			return user != at && at != path[0] // it is in another region of an if
		default:
			return beside.IsBefore(at) && (ir.As[*Reader](user) != nil || ir.As[*Updater](user) != nil)
		}
	}
	return false
}

// takeOwnership gives a compiled operation copies of the operands that it must own and does not.
func (c *compiler) takeOwnership(g *general) {
	for i, from := range g.in {
		copies, owns := c.copies[g.Op.Use(i)]
		if g.inPlace = g.inPlace || owns; !copies {
			continue
		}
		g.in[i] = c.newSlot()
		c.emit(instr{code: run, general: &general{Op: g.Op, in: []slot{from}, out: g.in[i : i+1], do: func(x Step) {
			v := x.In(0)
			if !v.Poison {
				v.Ref = x.CopyArray(v.Ref.(*Array))
			}
			x.Out(0, v)
		}}})
	}
}
