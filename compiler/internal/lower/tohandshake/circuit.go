package tohandshake

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/cf"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/dialect/ub"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/handshake"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// decisionSlots is how many calls may be between a split and the place where its sides meet.
const decisionSlots = 2

// circuit turns one function's body into units.
type circuit struct {
	sourceConstants bool
	body            *ir.Region
	memories        []*memory
	awaited         map[*ir.Op]bool // the calls that must be done before control moves on
	shape           *shape          // nil without task pipelining

	// Units are built before those that feed them, so these start as placeholders.
	sent      map[edge][]*ir.Value    // for each argument of the edge's target
	decisions map[*ir.Block]*ir.Value // at a split, its condition; at a loop's header, whether to go round again

	meetingAt map[*ir.Block]*meeting
	control   map[*ir.Block]*ir.Value   // the token that starts the block
	done      map[*ir.Block][]*ir.Value // those that must come before control leaves it
}

// build moves the function's body, which is maximized, into op.
func (c *circuit) build(op *ir.Op) {
	into := edgesInto(c.body)
	c.addControl()
	c.addPlaceholders()
	c.control, c.done = map[*ir.Block]*ir.Value{}, map[*ir.Block][]*ir.Value{}
	leaving := map[*ir.Block][]*ir.Value{}
	for block := range c.body.Blocks() {
		leaving[block] = c.enter(block, into[block])
		c.lowerOps(block)
	}
	for id, m := range c.memories {
		c.connect(m, id)
	}
	for block := range c.body.Blocks() {
		c.leave(block, leaving[block])
	}
	c.flatten()
	op.Region(0).Splice(c.body, nil)
}

// addControl makes the control token the last argument of each block, and the last result.
func (c *circuit) addControl() {
	for block := range c.body.Blocks() {
		block.AddArg(ir.None, block.First().Loc)
	}
	for block := range c.body.Blocks() {
		for edge := range block.Uses() {
			rewrite.PassAlso(edge, lastArg(edge.Owner().Block()))
		}
		if exit := block.Last(); exit.Is(fn.Return) {
			exit.SetOperands(append(exit.Operands(), lastArg(block)))
			exit.Morph(handshake.Return)
		}
	}
}

func lastArg(block *ir.Block) *ir.Value { return block.Arg(block.NumArgs() - 1) }

func (c *circuit) addPlaceholders() {
	c.sent, c.decisions, c.meetingAt = map[edge][]*ir.Value{}, map[*ir.Block]*ir.Value{}, map[*ir.Block]*meeting{}
	for block := range c.body.Blocks() {
		for i := range block.NumSuccs() {
			e := edge{block, i}
			for _, arg := range e.to().Args() {
				c.sent[e] = append(c.sent[e], ir.Placeholder(arg.Type(), arg.Loc()))
			}
		}
	}
	if c.shape == nil {
		return
	}
	for i, m := range c.shape.meetings {
		c.meetingAt[m.at], c.decisions[m.split] = &c.shape.meetings[i], ir.Placeholder(ir.I1, m.split.Last().Loc)
	}
	for _, l := range c.shape.loops {
		c.decisions[l.header] = ir.Placeholder(ir.I1, l.header.Last().Loc)
	}
}

// loopOf returns the pipelined loop that a block is in, or nil.
func (c *circuit) loopOf(block *ir.Block) *loop {
	if c.shape == nil {
		return nil
	}
	return c.shape.loopOf[block]
}

// along returns what each edge sends for an argument.
func (c *circuit) along(edges []edge, arg *ir.Value) []*ir.Value {
	values := make([]*ir.Value, len(edges))
	for i, e := range edges {
		values[i] = c.sent[e][arg.Index()]
	}
	return values
}

// enter replaces a block's arguments by units, and returns their results.
func (c *circuit) enter(block *ir.Block, edges []edge) []*ir.Value {
	b := ir.Before(block.First())
	var merged []*ir.Value
	switch l := c.loopOf(block); {
	case block.IsEntry():
		merged = enterFunction(b, block)
	case l != nil && l.header == block:
		merged = c.enterLoop(b, l)
	default:
		merged = c.enterBlock(b, block, edges)
	}
	for i, arg := range block.Args() {
		if !block.IsEntry() {
			arg.ReplaceUses(merged[i])
		}
	}
	c.control[block] = merged[len(merged)-1]
	return merged
}

func enterFunction(b *ir.Builder, entry *ir.Block) (merged []*ir.Value) {
	for _, arg := range entry.Args() {
		v := arg
		if !ir.IsMemRef(arg.Type()) {
			v = handshake.NewMerge(b, arg)
			arg.ReplaceUses(v)
			v.Op().SetOperand(0, arg)
		}
		merged = append(merged, v)
	}
	return merged
}

func (c *circuit) enterBlock(b *ir.Builder, block *ir.Block, edges []edge) (merged []*ir.Value) {
	control, index := c.mergeControl(b, block, edges)
	b.SetStart(block)
	for _, arg := range block.Args()[:block.NumArgs()-1] {
		if len(edges) == 1 {
			merged = append(merged, handshake.NewMerge(b, c.along(edges, arg)...))
		} else {
			merged = append(merged, handshake.NewMux(b, index, c.along(edges, arg)...))
		}
	}
	return append(merged, control)
}

// enterLoop takes each argument from outside the loop, or from its latch if the last iteration
// decided to go round again. So the next call waits until this one has left.
func (c *circuit) enterLoop(b *ir.Builder, l *loop) (merged []*ir.Value) {
	header, entries := l.header, c.shape.entries(l.header)
	entered, index := c.mergeControl(b, header, entries)
	again := handshake.NewBuffer(b, c.decisions[header], 1, handshake.Sequential, 0)
	control := handshake.NewMux(b, again, entered, c.along(l.latches, lastArg(header))[0])
	for _, arg := range header.Args()[:header.NumArgs()-1] {
		outside := handshake.NewMux(b, index, c.along(entries, arg)...)
		merged = append(merged, handshake.NewMux(b, again, outside, c.along(l.latches, arg)[0]))
	}
	return append(merged, control)
}

// mergeControl returns the control token that comes along one of the edges, and which one that is.
// Where the sides of a split meet, they are taken in the order that the split decided.
func (c *circuit) mergeControl(b *ir.Builder, block *ir.Block, edges []edge) (control, index *ir.Value) {
	m := c.meetingAt[block]
	if m == nil {
		return handshake.NewControlMerge(b, ir.Index, c.along(edges, lastArg(block))...)
	}
	decision, whenTrue, whenFalse := c.decisions[m.split], m.paths[0].edge, m.paths[1].edge
	control = handshake.NewMux(b, decision, c.along([]edge{whenFalse, whenTrue}, lastArg(block))...)
	if edges[0] == whenTrue {
		decision = c.not(b, decision, control)
	}
	return control, b.NewAs(arith.IndexCast, ir.Index, decision)
}

func (c *circuit) constant(b *ir.Builder, value ir.TypedAttr, control *ir.Value) *ir.Value {
	if c.sourceConstants {
		control = b.NewAs(handshake.Source, ir.None)
	}
	return handshake.NewConstant(b, control, value)
}

func (c *circuit) not(b *ir.Builder, v, control *ir.Value) *ir.Value {
	return b.New(arith.XOrI, v, c.constant(b, ir.Bool(true), control))
}

// lowerOps gives constants and calls the block's control token.
func (c *circuit) lowerOps(block *ir.Block) {
	control := c.control[block]
	for op := range block.Ops() {
		var results []*ir.Value
		switch value := constantOf(op); {
		case value != nil:
			results = []*ir.Value{c.constant(ir.Before(op), value, control)}
		case op.Is(fn.Call):
			results = ir.Before(op).Create(handshake.Instance, ir.Spec{
				Operands: append(op.Operands(), control),
				Types:    append(op.ResultTypes(), ir.None),
				Attrs:    []ir.NamedAttr{ir.Named("module", calleeOf(op))},
			}).Results()
			if c.awaited[op] {
				c.done[block] = append(c.done[block], results[op.NumResults()])
			}
		default:
			continue
		}
		op.ReplaceUses(results[:op.NumResults()]...)
		op.Erase()
	}
}

// constantOf returns the value of a constant, or nil. Zero will do for poison.
func constantOf(op *ir.Op) ir.TypedAttr {
	switch {
	case op.Is(ub.Poison) && ir.IsIntOrIndexOrFloat(op.Type()):
		return arith.Zero(op.Type())
	case op.Has(ir.ConstantLike):
		if value, ok := op.Result(0).Constant().(ir.TypedAttr); ok && value.Type() == op.Type() {
			return value
		}
	}
	return nil
}

// leave sends a block's values along its edges: first those that it was given, then those it made.
func (c *circuit) leave(block *ir.Block, given []*ir.Value) {
	exit, control := block.Last(), c.control[block]
	finished := control
	if done := c.done[block]; len(done) > 0 {
		b := ir.Before(control.Op().Next())
		finished = handshake.NewJoin(b, append([]*ir.Value{control}, done...)...)
	}
	if exit.Is(handshake.Return) {
		exit.SetOperand(exit.NumOperands()-1, finished)
		return
	}
	// For each value and successor, the placeholders that stand for it.
	wanted := map[*ir.Value][2][]*ir.Value{}
	for i := range exit.NumSuccessors() {
		for arg, v := range slices.Backward(exit.SuccessorOperands(i)) {
			lists := wanted[v]
			lists[i] = append(lists[i], c.sent[edge{block, i}][arg])
			wanted[v] = lists
		}
	}
	b := ir.Before(exit)
	for _, v := range candidates(block, given) {
		lists, ok := wanted[v]
		switch {
		case v == control:
			c.decide(b, block)
			branch(b, exit, finished, lists)
		case ok:
			branch(b, exit, v, lists)
		}
	}
}

// candidates returns the values that a block may pass on, in order.
func candidates(block *ir.Block, given []*ir.Value) []*ir.Value {
	values := slices.Clone(given)
	isGiven := map[*ir.Value]bool{}
	for _, v := range given {
		isGiven[v] = true
	}
	for op := range block.Ops() {
		for _, v := range op.Results() {
			if !isGiven[v] {
				values = append(values, v)
			}
		}
	}
	return values
}

// branch sends v to each of its placeholders in each of a terminator's successors.
func branch(b *ir.Builder, exit *ir.Op, v *ir.Value, placeholders [2][]*ir.Value) {
	for i := range max(len(placeholders[0]), len(placeholders[1])) {
		var unit *ir.Op
		if exit.Is(cf.CondBr) {
			unit = b.Do(handshake.CondBr, exit.Operand(0), v)
		} else {
			unit = b.Do(handshake.Br, v)
		}
		for successor, result := range unit.Results() {
			if i < len(placeholders[successor]) {
				placeholders[successor][i].ReplaceUses(result)
			}
		}
	}
}

// decide passes a block's condition to the meeting or to the loop header that follows it.
func (c *circuit) decide(b *ir.Builder, block *ir.Block) {
	l := c.loopOf(block)
	exit := block.Last()
	switch {
	case l != nil && l.exits[0].from == block:
		again := exit.Operand(0)
		if l.exits[0].successor == 0 {
			again = c.not(b, again, c.control[block])
		}
		c.decisions[l.header].ReplaceUses(handshake.NewMerge(b, again))
	case l == nil && c.decisions[block] != nil:
		condition := exit.Operand(0)
		c.decisions[block].ReplaceUses(handshake.NewBuffer(ir.Before(condition.Op().Next()), condition, decisionSlots, handshake.FIFO))
	}
}

// flatten joins the blocks, whose branches are units now.
func (c *circuit) flatten() {
	var exit *ir.Op
	for block := range c.body.Blocks() {
		if block.Last().Is(handshake.Return) {
			exit = block.Last()
		} else {
			block.Last().Erase()
		}
	}
	entry := c.body.Entry()
	for block := range c.body.Blocks() {
		if block != entry {
			entry.Splice(block, nil)
			block.Erase()
		}
	}
	entry.Insert(exit, nil)
}
