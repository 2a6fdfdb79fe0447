package interp

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

type opcode uint8

const (
	// The six kernels that are one machine instruction when they have no flags: a call would cost
	// more than they do. A test holds them to package num's.
	add opcode = iota
	sub
	mul
	and
	or
	xor

	binary  // any other num.IntBinary
	compare // a num.IntPredicate
	word    // any other kernel on words
	choose  // dst = a ? b : c
	move
	moveWord
	jump // mask is the steps that the target block takes
	jumpUnless
	jumpByTable // falls through for the default
	run
	leave
)

// instr is one instruction. dst is its result's slot or its jump's target.
type instr struct {
	code         opcode
	width        uint8
	flags        num.Flags
	predicate    num.IntPredicate
	divides      bool // a poison b is undefined behaviour
	dst, a, b, c slot
	mask         uint64
	binary       func(x, y uint64, width uint, flags num.Flags) (uint64, num.Fault)
	word         func(x, y, z uint64) (uint64, num.Fault)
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
	for pc := b.start; ; {
		in := &code[pc]
		pc++
		switch in.code {
		case add:
			x, y := &s[in.a], &s[in.b]
			s[in.dst].setWord((x.Bits+y.Bits)&in.mask, x.Poison || y.Poison)
		case sub:
			x, y := &s[in.a], &s[in.b]
			s[in.dst].setWord((x.Bits-y.Bits)&in.mask, x.Poison || y.Poison)
		case mul:
			x, y := &s[in.a], &s[in.b]
			s[in.dst].setWord((x.Bits*y.Bits)&in.mask, x.Poison || y.Poison)
		case and:
			x, y := &s[in.a], &s[in.b]
			s[in.dst].setWord(x.Bits&y.Bits, x.Poison || y.Poison)
		case or:
			x, y := &s[in.a], &s[in.b]
			s[in.dst].setWord(x.Bits|y.Bits, x.Poison || y.Poison)
		case xor:
			x, y := &s[in.a], &s[in.b]
			s[in.dst].setWord(x.Bits^y.Bits, x.Poison || y.Poison)
		case binary:
			x, y := &s[in.a], &s[in.b]
			bits, fault := in.binary(x.Bits, y.Bits, uint(in.width), in.flags)
			if fault != num.OK || y.Poison {
				m.checkFault(in.op, fault, in.divides && y.Poison)
			}
			s[in.dst].setWord(bits, x.Poison || y.Poison || fault != num.OK)
		case compare:
			x, y := &s[in.a], &s[in.b]
			s[in.dst].setWord(FromBool(in.predicate.Word(x.Bits, y.Bits, uint(in.width))).Bits, x.Poison || y.Poison)
		case word:
			x, y, z := &s[in.a], &s[in.b], &s[in.c]
			bits, fault := in.word(x.Bits, y.Bits, z.Bits)
			if fault != num.OK || y.Poison {
				m.checkFault(in.op, fault, in.divides && y.Poison)
			}
			s[in.dst].setWord(bits, x.Poison || y.Poison || z.Poison || fault != num.OK)
		case choose:
			s[in.dst] = selected(s[in.a], s[in.b], s[in.c])
		case move:
			s[in.dst] = s[in.a]
		case moveWord:
			s[in.dst].setWord(s[in.a].Bits, s[in.a].Poison)
		case jump:
			if m.fuel -= int64(in.mask); m.fuel < 0 {
				m.at = in.op
				m.refuel()
			}
			pc = in.dst
		case jumpUnless:
			if s[in.a].Poison {
				m.branchOnPoison(in.op)
			}
			if s[in.a].Bits == 0 {
				pc = in.dst
			}
		case jumpByTable:
			if s[in.a].Poison {
				m.branchOnPoison(in.op)
			}
			if target, ok := in.table.cases[s[in.a].Int(in.table.width)]; ok {
				pc = target
			}
		case run:
			m.at = in.general.Op
			in.general.do(Step{f, in.general})
		case leave:
			return Step{f, in.general}
		}
	}
}

func (v *Value) setWord(bits uint64, poison bool) { v.Bits, v.Poison = bits, poison }

func (m *Machine) branchOnPoison(op *ir.Op) {
	m.at = op
	m.Undefined("branch on poison")
}

func (m *Machine) checkFault(op *ir.Op, fault num.Fault, poisonDivisor bool) {
	if m.at = op; poisonDivisor {
		m.Undefined("division by poison")
	}
	if fault.IsUndefined() {
		m.Undefined("%v", fault)
	}
}
