package tohw

import (
	"fmt"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/dialect/comb"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/esi"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/hw"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/seq"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// link is the wires of a channel. Those that a unit has still to drive are placeholders.
type link struct{ data, valid, ready *ir.Value }

// logic builds the inside of a unit's module.
type logic struct {
	*ir.Builder
	op           *ir.Op
	in, out      []link
	clock, reset *ir.Value
	constants    map[*ir.IntAttr]*ir.Value
	drivers      map[*ir.Value]*ir.Value // of the placeholders
	wires        []*ir.Value             // those placeholders, in order
}

func buildUnit(module, op *ir.Op, u unit) {
	l := &logic{Builder: ir.AtEnd(module.Body(), op.Loc), op: op, constants: map[*ir.IntAttr]*ir.Value{}, drivers: map[*ir.Value]*ir.Value{}}
	args := module.Body().Args()
	for _, arg := range args[:op.NumOperands()] {
		ready := l.wire(ir.I1)
		unwrap := l.Create(esi.Unwrap, ir.Spec{Operands: []*ir.Value{arg, ready}, Types: []ir.Type{arg.Type().(*esi.ChannelType).Data, ir.I1}})
		l.in = append(l.in, link{unwrap.Result(0), unwrap.Result(1), ready})
	}
	if u.clocked {
		l.clock, l.reset = args[len(args)-2], args[len(args)-1]
	}
	var outputs []*ir.Value
	for _, port := range hw.TypeOf(module).Outputs.All() {
		data, valid := l.wire(port.Type.(*esi.ChannelType).Data), l.wire(ir.I1)
		wrap := l.Create(esi.Wrap, ir.Spec{Operands: []*ir.Value{data, valid}, Types: []ir.Type{port.Type, ir.I1}})
		l.out, outputs = append(l.out, link{data, valid, wrap.Result(1)}), append(outputs, wrap.Result(0))
	}
	u.build(l)
	l.Do(hw.Output, outputs...)
	for _, wire := range l.wires {
		driver := wire
		for l.drivers[driver] != nil {
			driver = l.drivers[driver]
		}
		wire.ReplaceUses(driver)
	}
}

// wire returns a value that may be read before drive says what it is.
func (l *logic) wire(t ir.Type) *ir.Value {
	l.wires = append(l.wires, ir.Placeholder(t, l.Loc))
	return l.wires[len(l.wires)-1]
}

func (l *logic) drive(wire, v *ir.Value) { l.drivers[wire] = v }

// newLink returns a channel within the unit, with both ends still to be driven.
func (l *logic) newLink(t ir.Type) link { return link{l.wire(t), l.wire(ir.I1), l.wire(ir.I1)} }

func (l *logic) bits(value num.Int) *ir.Value {
	attr := ir.NewInt(ir.Int(value.Width()), value)
	if l.constants[attr] == nil || value.Width() == 0 { // as in CIRCT, those with no bits are not shared
		l.constants[attr] = hw.NewConstant(l.Builder, attr)
	}
	return l.constants[attr]
}

func (l *logic) constant(width int, n int64) *ir.Value { return l.bits(num.NewInt(width, n)) }

func (l *logic) bit(value bool) *ir.Value { return l.bits(num.Bool(value)) }

func (l *logic) zero(t ir.Type) *ir.Value {
	s, isStruct := t.(*hw.StructType)
	if !isStruct {
		return l.constant(ir.BitWidth(t), 0)
	}
	fields := make([]*ir.Value, s.Types.Len())
	for i, field := range s.Types.All() {
		fields[i] = l.zero(field)
	}
	return l.NewAs(hw.StructCreate, t, fields...)
}

func width(v *ir.Value) int { return ir.BitWidth(v.Type()) }

// apply builds an operation whose result has the type of its operands.
func (l *logic) apply(def *ir.OpDef, operands ...*ir.Value) *ir.Value {
	return l.NewAs(def, operands[0].Type(), operands...)
}

func (l *logic) and(operands ...*ir.Value) *ir.Value {
	if len(operands) == 0 {
		return l.bit(true)
	}
	return l.apply(comb.And, operands...)
}

func (l *logic) or(operands ...*ir.Value) *ir.Value { return l.apply(comb.Or, operands...) }

func (l *logic) not(v *ir.Value) *ir.Value { return l.apply(comb.Xor, v, l.bit(true)) }

func (l *logic) choose(condition, yes, no *ir.Value) *ir.Value {
	return l.NewAs(comb.Mux, yes.Type(), condition, yes, no)
}

// pick returns values[index].
func (l *logic) pick(index *ir.Value, values []*ir.Value) *ir.Value {
	if len(values) == 2 {
		return l.choose(index, values[1], values[0])
	}
	t := values[0].Type()
	return l.NewAs(hw.ArrayGet, t, l.NewAs(hw.ArrayCreate, hw.Array(len(values), t), reversed(values)...), index)
}

// reversed returns values highest first, as a concatenation or an array takes them.
func reversed(values []*ir.Value) []*ir.Value {
	values = slices.Clone(values)
	slices.Reverse(values)
	return values
}

func (l *logic) compare(predicate num.IntPredicate, x, y *ir.Value) *ir.Value {
	v := l.NewAs(comb.ICmp, ir.I1, x, y)
	v.Op().SetAttr("predicate", ir.IntOf(ir.I64, int64(predicate)))
	return v
}

func (l *logic) extract(v *ir.Value, low, n int) *ir.Value {
	part := l.NewAs(comb.Extract, ir.Int(n), v)
	part.Op().SetAttr("lowBit", ir.IntOf(ir.I32, int64(low)))
	return part
}

func (l *logic) resize(v *ir.Value, to int, signed bool) *ir.Value {
	switch from := width(v); {
	case to == from:
		return v
	case to < from:
		return l.extract(v, 0, to)
	case signed && from > 0:
		return l.NewAs(comb.Concat, ir.Int(to), l.NewAs(comb.Replicate, ir.Int(to-from), l.extract(v, from-1, 1)), v)
	default:
		return l.NewAs(comb.Concat, ir.Int(to), l.constant(to-from, 0), v)
	}
}

// register returns a register that takes next at each edge of the clock.
func (l *logic) register(name string, next, initial *ir.Value) *ir.Value {
	return l.Create(seq.CompReg, ir.Spec{
		Groups: [][]*ir.Value{{next}, {l.clock}, {l.reset}, {initial}},
		Types:  []ir.Type{next.Type()},
		Attrs:  []ir.NamedAttr{ir.Named("inner_sym", ir.Str(name))},
	}).Result(0)
}

func named(name string, v *ir.Value) *ir.Value {
	v.Op().SetAttr(hw.NameHint, ir.Str(name))
	return v
}

// each returns one wire of each link.
func each(links []link, wire func(link) *ir.Value) []*ir.Value {
	values := make([]*ir.Value, len(links))
	for i, c := range links {
		values[i] = wire(c)
	}
	return values
}

func dataOf(c link) *ir.Value  { return c.data }
func validOf(c link) *ir.Value { return c.valid }
func readyOf(c link) *ir.Value { return c.ready }

// connect passes one link's tokens to another.
func (l *logic) connect(from, to link) {
	l.drive(to.data, from.data)
	l.drive(to.valid, from.valid)
	l.drive(from.ready, to.ready)
}

// join gives to a token when all of from have one, and takes those together. It drives no data.
func (l *logic) join(from []link, to link) {
	valid := l.and(each(from, validOf)...)
	l.drive(to.valid, valid)
	fired := l.and(to.ready, valid)
	for _, c := range from {
		l.drive(c.ready, fired)
	}
}

// fork gives from's token to each link as soon as that is ready, and remembers which have had it.
// It drives no data. Prefix starts the names of its registers.
func (l *logic) fork(prefix string, from link, to []link) {
	no := l.bit(false)
	served := make([]*ir.Value, len(to))
	for i, c := range to {
		served[i] = l.wire(ir.I1)
		emitted := l.register(fmt.Sprint(prefix, "emitted_", i), l.and(served[i], l.not(from.ready)), no)
		valid := l.and(l.not(emitted), from.valid)
		l.drive(c.valid, valid)
		l.drive(served[i], named(fmt.Sprint(prefix, "done", i), l.or(l.and(c.ready, valid), emitted)))
	}
	if len(to) == 0 {
		l.drive(from.ready, l.bit(true))
		return
	}
	l.drive(from.ready, named(prefix+"allDone", l.and(served...)))
}

// joinAndFork takes a token from all of from together, and gives one to each of to.
func (l *logic) joinAndFork(from, to []link) {
	between := l.newLink(ir.Int(0))
	l.join(from, between)
	l.fork("", between, to)
}

// stage puts a register on a link's data and valid wires. If filled, it starts with a token.
func (l *logic) stage(name string, from link, filled bool, initial *ir.Value) link {
	nextValid, heldData, ready := l.wire(ir.I1), l.wire(from.data.Type()), l.wire(ir.I1)
	valid := l.register("valid"+name+"_reg", nextValid, l.bit(filled))
	advance := l.or(l.not(valid), ready)
	l.drive(from.ready, advance)
	l.drive(nextValid, l.choose(advance, from.valid, valid))
	data := l.register("data"+name+"_reg", l.choose(advance, from.data, heldData), initial)
	l.drive(heldData, data)
	return link{data, valid, ready}
}

// skid puts a register on a link's ready wire. A token passes straight through, or else waits in it.
func (l *logic) skid(name string, from link, zero *ir.Value) link {
	nextFull, nextHeld, ready := l.wire(ir.I1), l.wire(from.data.Type()), l.wire(ir.I1)
	full := l.register("ready"+name+"_reg", nextFull, l.bit(false))
	valid := l.choose(full, full, from.valid)
	empty := l.not(full)
	l.drive(from.ready, empty)
	catch := l.and(l.not(ready), empty)
	caught := l.choose(catch, from.valid, full)
	release := l.and(ready, full)
	l.drive(nextFull, l.choose(release, l.bit(false), caught))
	held := l.register("ctrl_data"+name+"_reg", nextHeld, zero)
	data := l.choose(full, held, from.data)
	l.drive(nextHeld, l.choose(release, zero, l.choose(catch, from.data, held)))
	return link{data, valid, ready}
}
