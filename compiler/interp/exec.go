package interp

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

type opcode uint8

const (
	word     opcode = iota // dst = kernel(a, b, c), all of at most 64 bits
	choose                 // dst = a ? b : c
	displace               // dst = a + signed b * scale
	move                   // dst = a
	drop                   // dst is no longer needed, so its array may be collected
	check                  // runs general, which stops the program, unless a is true
	defined                // the same, unless a is defined
	run                    // runs general

	// The rest may go elsewhere than to the next instruction.
	header      // starts a function or a loop; the steps are checked here, and machine code entered
	jump        // to "to"
	branch      // to "to" if a is true, and else to "otherwise"
	jumpByTable // falls through for the default
	leave       // ends a region; general is its terminator
)

// instr is one instruction. dst is its result's slot.
type instr struct {
	code          opcode
	width         uint8 // of a displacement's b
	dst, a, b, c  slot
	cost          int32 // the steps that a jump, a branch or a leave charges
	to, otherwise int32 // labels, until link makes them positions
	scale         uint64
	kernel        *Kernel
	general       *general
	table         *jumpTable
	op            *ir.Op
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
	return f.runFrom(b.start)
}

// runFrom runs instructions until one leaves their region.
func (f *frame) runFrom(next int32) Step {
	m, code, s := f.Machine, f.function.code, f.slots
	for {
		in := &code[next]
		next++
		switch in.code {
		case word:
			x, y, z := &s[in.a], &s[in.b], &s[in.c]
			if !x.Poison && !y.Poison && !z.Poison {
				if bits, fault := in.kernel.Word(x.Bits, y.Bits, z.Bits); fault == num.OK {
					s[in.dst].setWord(bits, false)
					continue
				}
			}
			f.execute(in)
		case header:
			next = f.passHeader(next - 1)
		case jump:
			m.fuel -= int64(in.cost)
			next = in.to
		case branch:
			m.fuel -= int64(in.cost)
			next = in.to
			if m.condition(in, s[in.a]).Bits == 0 {
				next = in.otherwise
			}
		case jumpByTable:
			if target, ok := in.table.cases[m.condition(in, s[in.a]).Int(in.table.width)]; ok {
				next = target
			}
		case leave:
			m.fuel -= int64(in.cost)
			return Step{f, in.general}
		default:
			f.execute(in)
		}
	}
}

// execute runs an instruction that always goes on to the next.
func (f *frame) execute(in *instr) {
	s := f.slots
	switch in.code {
	case word:
		s[in.dst] = f.applyWord(in)
	case choose:
		s[in.dst] = selected(s[in.a], s[in.b], s[in.c])
	case displace:
		x, y := &s[in.a], &s[in.b]
		s[in.dst] = Value{Bits: x.Bits + uint64(num.SignExtend(y.Bits, uint(in.width)))*in.scale, Poison: x.Poison || y.Poison}
	case move:
		s[in.dst] = s[in.a]
	case drop:
		s[in.dst] = Value{Poison: true}
	case check:
		if s[in.a].Poison || s[in.a].Bits == 0 {
			f.run(in.general)
		}
	case defined:
		if s[in.a].Poison {
			f.run(in.general)
		}
	case run:
		f.run(in.general)
	}
}

func (f *frame) applyWord(in *instr) Value {
	f.at = in.op
	x, y, z := f.slots[in.a], f.slots[in.b], f.slots[in.c]
	if x.Poison || y.Poison || z.Poison {
		return f.applyToUndefined(in, x, y, z)
	}
	bits, fault := in.kernel.Word(x.Bits, y.Bits, z.Bits)
	f.stopOnFault(fault, false)
	return Value{Bits: bits, Poison: fault != num.OK}
}

func (f *frame) run(g *general) {
	f.at = g.Op
	f.fuel -= f.options.Probe.ExtraSteps
	g.do(Step{f, g})
}

// checkSteps stops the run at a header if it has taken too many steps.
func (m *Machine) checkSteps(in *instr) {
	if m.fuel < 0 {
		m.at = in.op
		m.refuel()
	}
}

// condition returns what a branch goes by, which must be defined.
func (m *Machine) condition(in *instr, v Value) Value {
	if v.Poison {
		m.at = in.op
		m.Undefined("branch on poison")
	}
	return v
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func (v *Value) setWord(bits uint64, poison bool) { v.Bits, v.Poison, v.Undef = bits, poison, 0 }

func (m *Machine) stopOnFault(fault num.Fault, poisonDivisor bool) {
	if poisonDivisor {
		m.Undefined("division by poison")
	}
	if fault.IsUndefined() {
		m.Undefined("%v", fault)
	}
}
