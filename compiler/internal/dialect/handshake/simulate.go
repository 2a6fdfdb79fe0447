package handshake

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/sidetable"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

const (
	channelCapacity = 2       // tokens on a channel with no buffer; hardware never has more room
	maxNodes        = 1 << 21 // in a circuit with all of its instances
	maxStuckShown   = 10

	// Moving a value through a block takes several units and no step of the function, so at full
	// price a correct circuit would overrun the budget that --verify-execution allows a lowering.
	triesPerStep = 16
)

// channel is the tokens on their way to one use of a value.
type channel struct {
	tokens   []interp.Value
	capacity int
	from, to *node
}

func (c *channel) ready() bool { return len(c.tokens) > 0 }

func (c *channel) full() bool { return len(c.tokens) >= c.capacity }

// outlet is the channels to each use of a value.
type outlet []*channel

func (o outlet) hasRoom() bool {
	return !slices.ContainsFunc(o, (*channel).full)
}

// gate waits for tokens on some channels and for room on others. Only the node that waits can undo
// either, so it goes on from where it last stopped, and a wide node costs no more than its channels.
type gate struct {
	in, out      []*channel
	ready, roomy int // how many of each are known to be so
}

// opens reports whether the wait is over, and if so starts the next one.
func (g *gate) opens() bool {
	for ; g.ready < len(g.in); g.ready++ {
		if !g.in[g.ready].ready() {
			return false
		}
	}
	for ; g.roomy < len(g.out); g.roomy++ {
		if g.out[g.roomy].full() {
			return false
		}
	}
	g.ready, g.roomy = 0, 0
	return true
}

// node is a unit at run time, or one independent part of a unit.
type node struct {
	op     *ir.Op
	in     []*channel
	out    []outlet
	fire   func() bool // moves tokens, if it can
	queued bool

	fed int // how many of its inputs come from sources alone
}

// simulation runs a circuit, with a copy of each circuit that it has an instance of.
type simulation struct {
	interp.Step
	nodes []*node
	queue []*node         // those that may be able to fire
	open  map[*ir.Op]bool // the circuits that are being built
}

// simulate gives a circuit one token on each input, and runs it until each output has one.
func simulate(x interp.Step, circuit *ir.Op, args []interp.Value) []interp.Value {
	inputs, results := circuit.Signature()
	if len(args) != len(inputs) {
		x.Undefined("a circuit with %d inputs is given %d", len(inputs), len(args))
	}
	s := &simulation{Step: x, open: map[*ir.Op]bool{}}
	in, out := make([]*channel, len(args)), make([]outlet, len(results))
	for i, arg := range args {
		in[i] = &channel{tokens: []interp.Value{arg}}
	}
	finished := make([]*channel, len(results))
	for i := range out {
		finished[i] = &channel{capacity: 1}
		out[i] = outlet{finished[i]}
	}
	s.build(circuit, in, out)
	// With no outputs, there is nothing to wait for but the end of all activity.
	end := gate{in: finished}
	s.run(func() bool { return len(finished) > 0 && end.opens() })
	if !allReady(finished) {
		panic(&interp.Error{Kind: interp.Undefined, Diagnostic: s.deadlock(circuit, finished)})
	}
	return s.takeAll(finished)
}

func (s *simulation) run(done func() bool) {
	endless := s.markEndless()
	// Past this many firings in a row, sources have filled every channel that they ever will.
	patience := (endless + channelCapacity) * (endless + channelCapacity) * channelCapacity
	for tries, idle := 0, 0; len(s.queue) > 0 && idle <= patience && !done(); tries++ {
		n := s.queue[0]
		s.queue, n.queued = s.queue[1:], false
		if tries%triesPerStep == 0 {
			s.Charge(1)
		}
		if !n.fire() {
			continue
		}
		s.wake(n)
		idle++
		if !n.endless() {
			idle = 0
		}
	}
}

// endless reports whether sources alone feed the node, which so may fire for ever.
func (n *node) endless() bool { return n.fed == len(n.in) }

// markEndless finds the endless nodes, and returns how many there are.
func (s *simulation) markEndless() int {
	work := slices.DeleteFunc(slices.Clone(s.nodes), func(n *node) bool { return !n.endless() })
	for i := 0; i < len(work); i++ {
		for _, c := range slices.Concat(work[i].out...) {
			if c.to == nil {
				continue
			}
			c.to.fed++
			if c.to.endless() {
				work = append(work, c.to)
			}
		}
	}
	return len(work)
}

func (s *simulation) wake(n *node) {
	if n != nil && !n.queued {
		n.queued, s.queue = true, append(s.queue, n)
	}
}

func (s *simulation) take(c *channel) interp.Value {
	token := c.tokens[0]
	if len(c.tokens) <= channelCapacity {
		c.tokens = slices.Delete(c.tokens, 0, 1) // keeps the storage
	} else {
		c.tokens = c.tokens[1:]
	}
	s.wake(c.from)
	return token
}

func (s *simulation) takeAll(channels []*channel) []interp.Value {
	tokens := make([]interp.Value, len(channels))
	for i, c := range channels {
		tokens[i] = s.take(c)
	}
	return tokens
}

func (s *simulation) put(o outlet, token interp.Value) {
	for _, c := range o {
		c.tokens = append(c.tokens, token)
		s.wake(c.to)
	}
}

func allReady(channels []*channel) bool {
	return !slices.ContainsFunc(channels, func(c *channel) bool { return !c.ready() })
}

func allHaveRoom(outlets []outlet) bool {
	return !slices.ContainsFunc(outlets, func(o outlet) bool { return !o.hasRoom() })
}

// stop ends the run with an error at a unit.
func stop(kind interp.ErrorKind, op *ir.Op, format string, args ...any) {
	panic(&interp.Error{Kind: kind, Diagnostic: ir.Errorf(op.Loc, format, args...)})
}

func (s *simulation) add(op *ir.Op, in []*channel, out []outlet, fire func() bool) {
	if len(s.nodes) >= maxNodes {
		stop(interp.OverLimit, op, "the circuit has more than the limit of %d units", maxNodes)
	}
	n := &node{op: op, in: in, out: out, fire: fire}
	for _, c := range in {
		c.to = n
	}
	for _, o := range out {
		for _, c := range o {
			c.from = n
		}
	}
	s.nodes = append(s.nodes, n)
	s.wake(n)
}

// build adds a copy of a circuit between the given channels.
func (s *simulation) build(circuit *ir.Op, in []*channel, out []outlet) {
	body := circuit.Body()
	if body == nil {
		stop(interp.Unsupported, circuit, "the circuit @%s is only declared", circuit.SymbolName())
	}
	s.open[circuit] = true
	s.Charge(int64(body.Len()))
	var outlets sidetable.Table[*ir.Value, outlet]
	defer outlets.Reset()
	inputs := make([][]*channel, 0, body.Len()) // of each operation
	for op := range body.Ops() {
		if len(op.Regions()) > 0 {
			stop(interp.Unsupported, op, "'%s' has regions, so it cannot be a unit of a circuit", op.Name())
		}
		operands := make([]*channel, op.NumOperands())
		for i := range operands {
			operands[i] = &channel{capacity: channelCapacity}
			o := outlets.At(op.Operand(i))
			*o = append(*o, operands[i])
		}
		inputs = append(inputs, operands)
	}
	for i, arg := range body.Args() {
		s.wire(circuit, in[i], outlets.Get(arg))
	}
	for op := range body.Ops() {
		operands := inputs[0]
		inputs = inputs[1:]
		if op.Is(Return) {
			for i, c := range operands {
				s.wire(op, c, out[i])
			}
			continue
		}
		results := make([]outlet, op.NumResults())
		for i := range results {
			results[i] = outlets.Get(op.Result(i))
		}
		s.unit(op, operands, results)
	}
	delete(s.open, circuit)
}

// deadlock describes a circuit that has stopped, by the units that hold tokens and cannot fire.
func (s *simulation) deadlock(circuit *ir.Op, finished []*channel) *ir.Diagnostic {
	missing := slices.IndexFunc(finished, func(c *channel) bool { return !c.ready() })
	d := ir.Errorf(circuit.Loc, "deadlock in @%s: result #%d never arrives", circuit.SymbolName(), missing)
	// Those that lack an input are the cause, and those that lack room only queue up behind them.
	stuck := slices.DeleteFunc(slices.Clone(s.nodes), func(n *node) bool {
		return !slices.ContainsFunc(n.in, (*channel).ready) || allReady(n.in)
	})
	if len(stuck) == 0 {
		stuck = []*node{starved(finished[missing])}
	}
	for _, n := range stuck[:min(len(stuck), maxStuckShown)] {
		d = d.Note(n.op.Loc, "'%s' is stuck: %s", n.op.Name(), n.obstacle())
	}
	if len(stuck) > maxStuckShown {
		d = d.Note(circuit.Loc, "and %d more are stuck", len(stuck)-maxStuckShown)
	}
	return d
}

// starved follows an empty channel back to the unit where the lack of tokens starts.
func starved(c *channel) *node {
	seen := map[*node]bool{}
	for {
		n := c.from
		empty := slices.IndexFunc(n.in, func(c *channel) bool { return !c.ready() && c.from != nil })
		if empty < 0 || seen[n] || n.op.Is(CondBr) {
			return n
		}
		seen[n], c = true, n.in[empty]
	}
}

func (n *node) obstacle() string {
	empty := slices.IndexFunc(n.in, func(c *channel) bool { return !c.ready() })
	switch {
	case n.op.Is(Never):
		return "it gives no tokens"
	case empty < 0:
		return "its results are not taken"
	case n.in[empty].from == nil:
		return "the circuit's input has no more tokens"
	}
	return "it waits for a token from '" + n.in[empty].from.op.Name() + "'"
}
