package tohw

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/mlirtest/mlirtest/compiler/internal/dialect/comb"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/handshake"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/hw"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/seq"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

const maxMemorySize = math.MaxInt32

// maxFlatPorts is the most ports for which a unit has CIRCT's logic, which grows with their square.
const maxFlatPorts = 32

// unit says how to build the module for an operation.
type unit struct {
	build   func(*logic) // nil if it has no hardware
	clocked bool
}

func unitOf(op *ir.Op) unit {
	switch op.Def {
	case handshake.Br:
		return unit{build: buildWire}
	case handshake.Buffer:
		return unit{buildBuffer, true}
	case handshake.Fork:
		return unit{buildFork, true}
	case handshake.LazyFork:
		return unit{build: buildLazyFork}
	case handshake.Merge:
		if op.NumOperands() == 1 {
			return unit{build: buildWire}
		}
		return unit{buildMerge, true}
	case handshake.ControlMerge:
		return unit{buildMerge, true}
	case handshake.Mux:
		return unit{build: buildMux}
	case handshake.CondBr:
		return unit{build: buildCondBr}
	case handshake.Sink:
		return unit{build: func(l *logic) { l.drive(l.in[0].ready, l.bit(true)) }}
	case handshake.Source, handshake.Never:
		return unit{build: buildSource}
	case handshake.Constant:
		return unit{build: buildConstant}
	case handshake.Sync:
		return unit{buildSync, true}
	case handshake.Unpack, hw.StructExplode:
		return unit{buildUnpack, true}
	case handshake.Load:
		return unit{buildLoad, op.NumResults() > 2}
	case handshake.Store:
		return unit{buildStore, true}
	case handshake.Memory:
		return unit{buildMemory, true}
	}
	return operatorOf(op)
}

func buildWire(l *logic) { l.connect(l.in[0], l.out[0]) }

func buildBuffer(l *logic) {
	c, t, initial := l.in[0], l.in[0].data.Type(), l.op.Ints("initValues")
	for i := range int(l.op.Int("slots")) {
		name, zero := strconv.Itoa(i), l.zero(t)
		switch {
		case initial != nil:
			c = l.stage(name, c, true, l.constant(ir.BitWidth(t), initial[i]))
		case handshake.KindOf(l.op) == handshake.Sequential:
			c = l.stage(name, c, false, zero)
		}
		c = l.skid(name, c, zero)
	}
	l.connect(c, l.out[0])
}

func buildFork(l *logic) {
	l.fork("", l.in[0], l.out)
	for _, c := range l.out {
		l.drive(c.data, l.in[0].data)
	}
}

func buildLazyFork(l *logic) {
	in := l.in[0]
	ready := each(l.out, readyOf)
	l.drive(in.ready, l.and(ready...))
	for i, valid := range l.allOthers(ready, in.valid) {
		l.drive(l.out[i].valid, valid)
		l.drive(l.out[i].data, in.data)
	}
}

// allOthers returns, for each bit, whether all the other bits and also are set.
func (l *logic) allOthers(bits []*ir.Value, also *ir.Value) []*ir.Value {
	all := make([]*ir.Value, len(bits))
	if len(bits) <= maxFlatPorts {
		for i := range bits {
			all[i] = l.and(slices.Replace(slices.Clone(bits), i, i+1, also)...)
		}
		return all
	}
	before, after := also, also
	for i, bit := range bits {
		all[i], before = before, l.and(before, bit)
	}
	for i, bit := range slices.Backward(bits) {
		all[i], after = l.and(all[i], after), l.and(after, bit)
	}
	return all
}

// buildMerge takes the first valid input, and keeps to it until every output has had its token.
func buildMerge(l *logic) {
	n := len(l.in)
	nobody, no := l.constant(n, 0), l.bit(false)
	nextWon, winner, fired := l.wire(ir.Int(n)), l.wire(ir.Int(n)), l.wire(ir.I1)
	won := l.register("won_reg", nextWon, nobody)
	nextEmitted, emitted := make([]*ir.Value, len(l.out)), make([]*ir.Value, len(l.out))
	for i := range l.out {
		nextEmitted[i] = l.wire(ir.I1)
		emitted[i] = l.register(l.op.Def.Results[i].Name+"_emitted_reg", nextEmitted[i], no)
	}
	hasWinner, hadWinner := l.anyBit(winner), l.anyBit(won)
	first := l.firstSet(each(l.in, validOf))
	l.drive(winner, l.choose(hadWinner, won, first))
	for i, c := range l.out {
		l.drive(c.valid, l.and(hasWinner, l.not(emitted[i])))
		choices := each(l.in, dataOf)
		if i > 0 {
			for input := range choices {
				choices[input] = l.constant(width(c.data), int64(input))
			}
		}
		l.drive(c.data, l.pickOneHot(winner, choices))
	}
	l.drive(nextWon, l.choose(fired, nobody, winner))
	served := make([]*ir.Value, len(l.out))
	for i, c := range l.out {
		served[i] = l.or(l.and(c.valid, c.ready), emitted[i])
	}
	l.drive(fired, l.and(served...))
	for i := range l.out {
		l.drive(nextEmitted[i], l.choose(fired, no, served[i]))
	}
	taken := l.choose(fired, winner, nobody)
	for i, c := range l.in {
		if n > maxFlatPorts {
			l.drive(c.ready, l.extract(taken, i, 1))
		} else {
			l.drive(c.ready, l.compare(num.EQ, taken, l.oneHot(n, i)))
		}
	}
}

func (l *logic) oneHot(width, bit int) *ir.Value { return l.bits(num.NewInt(width, 1).Shl(bit)) }

// firstSet returns the bits as one integer, in which only the first that is set remains so.
func (l *logic) firstSet(bits []*ir.Value) *ir.Value {
	n := len(bits)
	first := l.constant(n, 0)
	if n > maxFlatPorts {
		all := l.NewAs(comb.Concat, ir.Int(n), reversed(bits)...)
		return l.and(all, l.apply(comb.Sub, first, all))
	}
	for i, bit := range slices.Backward(bits) {
		first = l.choose(bit, l.oneHot(n, i), first)
	}
	return first
}

func (l *logic) anyBit(v *ir.Value) *ir.Value {
	bits := make([]*ir.Value, width(v))
	for i := range bits {
		bits[i] = l.extract(v, i, 1)
	}
	return l.or(bits...)
}

// pickOneHot returns the value at the position of selector's one set bit.
func (l *logic) pickOneHot(selector *ir.Value, values []*ir.Value) *ir.Value {
	picked := values[0]
	for i := len(values) - 1; i > 0; i-- {
		picked = l.choose(l.extract(selector, i, 1), values[i], picked)
	}
	return picked
}

func buildMux(l *logic) {
	selector, inputs, out := l.in[0], l.in[1:], l.out[0]
	n := len(inputs)
	if n == 1 {
		l.join(l.in, out)
		l.drive(out.data, inputs[0].data)
		return
	}
	index := l.resize(selector.data, hw.IndexWidth(int64(n)), false)
	shift := l.resize(index, n, false)
	oneHot := l.apply(comb.Shl, l.constant(n, 1), shift)
	valid := l.and(l.pick(index, each(inputs, validOf)), selector.valid)
	l.drive(out.valid, valid)
	fired := l.and(valid, out.ready)
	l.drive(selector.ready, fired)
	for i, c := range inputs {
		l.drive(c.ready, l.and(l.extract(oneHot, i, 1), fired))
	}
	l.drive(out.data, l.pick(index, each(inputs, dataOf)))
}

func buildCondBr(l *logic) {
	condition, in, yes, no := l.in[0], l.in[1], l.out[0], l.out[1]
	valid := l.and(condition.valid, in.valid)
	l.drive(yes.valid, l.and(condition.data, valid))
	l.drive(no.valid, l.and(l.not(condition.data), valid))
	l.drive(yes.data, in.data)
	l.drive(no.data, in.data)
	fired := l.and(l.choose(condition.data, yes.ready, no.ready), valid)
	l.drive(condition.ready, fired)
	l.drive(in.ready, fired)
}

func buildSource(l *logic) {
	l.drive(l.out[0].valid, l.bit(l.op.Is(handshake.Source)))
	l.drive(l.out[0].data, l.zero(l.out[0].data.Type()))
}

func buildConstant(l *logic) {
	trigger := l.in[0]
	trigger.data = l.value()
	l.connect(trigger, l.out[0])
}

// value returns the "value" of a constant.
func (l *logic) value() *ir.Value {
	if n := ir.AttrAs[*ir.IntAttr](l.op, "value"); n != nil {
		return l.bits(n.Value)
	}
	return l.zero(l.out[0].data.Type())
}

func buildSync(l *logic) {
	l.joinAndFork(l.in, l.out)
	for i, c := range l.out {
		l.drive(c.data, l.in[i].data)
	}
}

func buildUnpack(l *logic) {
	l.fork("", l.in[0], l.out)
	fields := l.Create(hw.StructExplode, ir.Spec{Operands: []*ir.Value{l.in[0].data}, Types: ir.TypesOf(each(l.out, dataOf))})
	for i, c := range l.out {
		l.drive(c.data, fields.Result(i))
	}
}

func buildLoad(l *logic) {
	addresses, fromMemory := l.out[1:], l.in[len(l.in)-2]
	needed := slices.Concat(l.in[:len(addresses)], l.in[len(l.in)-1:])
	if len(addresses) == 1 {
		l.join(needed, addresses[0])
	} else {
		l.joinAndFork(needed, addresses)
	}
	for i, c := range addresses {
		l.drive(c.data, l.in[i].data)
	}
	l.connect(fromMemory, l.out[0])
}

// buildStore forks its request, because buffers may take its address and its data in different cycles.
func buildStore(l *logic) {
	l.joinAndFork(l.in, l.out)
	l.drive(l.out[0].data, l.in[len(l.in)-2].data)
	for i, c := range l.out[1:] {
		l.drive(c.data, l.in[i].data)
	}
}

// buildMemory answers each request in the next cycle. A load's data waits in a register, so that a
// store which follows its done token cannot change it.
func buildMemory(l *logic) {
	t := handshake.MemRefOf(l.op)
	elem, bits := handshake.Payload(t.Elem()), addressWidth(t)
	storage := l.NewAs(seq.Memory, seq.MemoryOf(int(max(t.Shape()[0], 1)), elem), l.clock, l.reset)
	storage.Op().SetAttr("name", ir.Str(fmt.Sprint("_handshake_memory_", l.op.FindInt("id"))))
	if contents := handshake.ContentsOf(l.op); contents != nil && contents.Len() > 0 {
		storage.Op().SetAttr("contents", contents)
	}
	loads, stores := handshake.PortsOf(l.op)
	for i, port := range loads {
		name, request := fmt.Sprint("_ld", i), l.in[port.Address]
		request.data = l.NewAs(seq.Read, elem, storage, l.resize(request.data, bits, false), request.valid)
		request.data.Op().SetAttr("latency", ir.IntOf(ir.I64, 0))
		reply := l.stage(name, request, false, l.zero(elem))
		l.fork(name[1:]+"_", reply, []link{l.out[port.Data], l.out[port.Done]})
		l.drive(l.out[port.Data].data, reply.data)
		l.drive(l.out[port.Done].data, l.constant(0, 0))
	}
	for i, port := range stores {
		address, data, request := l.in[port.Address], l.in[port.Data], l.newLink(ir.Int(0))
		l.join([]link{address, data}, request)
		l.drive(request.data, l.constant(0, 0))
		l.connect(l.stage(fmt.Sprint("_st", i), request, false, request.data), l.out[port.Done])
		l.Do(seq.Write, storage, l.resize(address.data, bits, false), data.data, address.ready).SetAttr("latency", ir.IntOf(ir.I64, 1))
	}
}
