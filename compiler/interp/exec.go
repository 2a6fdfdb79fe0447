package interp

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

type opcode uint8

const (
	// The kernels that are one machine instruction when they have no flags: a call would cost
	// more than they do. A test holds them to package num's.
	add      opcode = iota
	compare         // a num.IntPredicate
	word            // any other kernel on words
	choose          // dst = a ? b : c
	displace        // dst = a + signed b * mask
	load            // a word from the address a; general has the unusual cases
	store           // the word a to the address b; likewise
	move
	moveWord
	jump
	branch        // to yes or no by a
	compareBranch // a compare, and a branch on its result
	iterate       // adds a to dst and goes round again if that stays below b; falls through for the last trip
	jumpByTable   // falls through for the default
	run
	leave
)

// instr is one instruction. dst is its result's slot.
type instr struct {
	code         opcode
	width        uint8
	orders       num.Order // for which a comparison holds, once mask is flipped in its operands
	dst, a, b, c slot
	cost         int32  // the steps that a jump or a branch charges
	next         *instr // where control goes on
	otherwise    *instr // and where a branch leads if its condition is false
	mask         uint64
	kernel       *Kernel
	general      *general
	table        *jumpTable
	op           *ir.Op
}

// frame is one activation of a function.
type frame struct {
	*Machine
	function *function
	slots    []Value
	state    any
}

// enter runs a region until a terminator leaves it.
func (f *frame) enter(b *body, args []Value) Step {
	for i, s := range b.args {
		f.slots[s] = args[i]
	}
	f.Charge(b.cost)
	m, code, s := f.Machine, f.function.code, f.slots
	for next := &code[b.start]; ; {
		in := next
		next = in.next
		switch in.code {
		case add, word, compare:
			x, y, z := &s[in.a], &s[in.b], &s[in.c]
			var bits uint64
			switch {
			case x.Poison || y.Poison || z.Poison:
				s[in.dst] = m.applyToUndefined(in.op, in.kernel, *x, *y, *z)
				continue
			case in.code == add:
				bits = (x.Bits + y.Bits) & in.mask
			case in.code == compare:
				bits = bit(in.holds(x.Bits, y.Bits))
			default:
				var fault num.Fault
				if bits, fault = in.kernel.Word(x.Bits, y.Bits, z.Bits); fault != num.OK {
					m.checkFault(in.op, fault, false)
					s[in.dst] = Value{Poison: true}
					continue
				}
			}
			s[in.dst].setWord(bits, false)
		case choose:
			s[in.dst] = selected(s[in.a], s[in.b], s[in.c])
		case displace:
			x, y := &s[in.a], &s[in.b]
			s[in.dst].setWord(x.Bits+uint64(num.SignExtend(y.Bits, uint(in.width)))*in.mask, either(x.Poison, y.Poison))
		case load:
			if bits, ok := m.loadWord(s[in.a].Bits, in.width); ok && !s[in.a].Poison {
				s[in.dst] = Value{Bits: bits}
			} else {
				f.run(in.general)
			}
		case store:
			if s[in.b].Poison || !m.storeWord(s[in.b].Bits, in.width, &s[in.a]) {
				f.run(in.general)
			}
		case move:
			s[in.dst] = s[in.a]
		case moveWord:
			from, to := &s[in.a], &s[in.dst]
			to.Bits, to.Poison, to.Undef = from.Bits, from.Poison, from.Undef
		case jump:
			m.chargeFor(in)
		case branch:
			x := &s[in.a]
			if x.Poison {
				m.branchOnPoison(in.op)
			}
			if x.Bits == 0 {
				next = in.otherwise
			}
			m.chargeFor(in)
		case compareBranch:
			x, y := &s[in.a], &s[in.b]
			if x.Poison || y.Poison {
				m.branchOnPoison(in.op)
			}
			if in.holds(x.Bits, y.Bits) {
				s[in.dst].setWord(1, false)
			} else {
				next = in.otherwise
				s[in.dst].setWord(0, false)
			}
			m.chargeFor(in)
		case iterate:
			if counter, step := &s[in.dst], s[in.a].Bits; step < (s[in.b].Bits^in.mask)-(counter.Bits^in.mask) {
				counter.Bits = ((counter.Bits ^ in.mask) + step) ^ in.mask
				m.chargeFor(in)
			} else {
				next = in.otherwise
			}
		case jumpByTable:
			if s[in.a].Poison {
				m.branchOnPoison(in.op)
			}
			if target, ok := in.table.cases[s[in.a].Int(in.table.width)]; ok {
				next = &code[target]
			}
		case run:
			f.run(in.general)
		case leave:
			return Step{f, in.general}
		}
	}
}

func (f *frame) run(g *general) {
	f.at = g.Op
	g.do(Step{f, g})
}

func (m *Machine) chargeFor(in *instr) {
	m.fuel -= int64(in.cost)
	if m.fuel < 0 {
		m.at = in.op
		m.refuel()
	}
}

// specialize turns a word instruction into a quicker one, if there is one for its kernel.
func (in *instr) specialize() {
	f := &in.kernel.form
	if p, ok := f.kernel.(num.IntPredicate); ok {
		in.compareBy(p, f.width)
	} else if f.kernel == num.Add && f.flags == 0 {
		in.code, in.mask = add, num.Mask(f.width)
	}
}

// compareBy makes the instruction a comparison. Flipping the sign bits turns the signed order into
// the unsigned one.
func (in *instr) compareBy(p num.IntPredicate, width uint) {
	in.code, in.mask = compare, bit(p.IsSigned())<<(width-1)
	for _, order := range [...]num.Order{num.Less, num.Equal, num.Greater} {
		if p.Holds(order) {
			in.orders |= order
		}
	}
}

func (in *instr) holds(x, y uint64) bool {
	x, y = x^in.mask, y^in.mask
	return in.orders>>((bit(x >= y)+bit(x > y))&3)&num.Less != 0
}

// either is a || b without a jump.
func either(a, b bool) bool { return bit(a)|bit(b) != 0 }

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func (v *Value) setWord(bits uint64, poison bool) { v.Bits, v.Poison, v.Undef = bits, poison, 0 }

func (m *Machine) branchOnPoison(op *ir.Op) {
	m.at = op
	m.Undefined("branch on poison")
}

func (m *Machine) checkFault(op *ir.Op, fault num.Fault, poisonDivisor bool) {
	m.at = op
	m.stopOnFault(fault, poisonDivisor)
}

func (m *Machine) stopOnFault(fault num.Fault, poisonDivisor bool) {
	if poisonDivisor {
		m.Undefined("division by poison")
	}
	if fault.IsUndefined() {
		m.Undefined("%v", fault)
	}
}
