package handshake

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/dialect/hw"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

type tokens = []interp.Value

// unit adds the nodes that do what an operation means.
func (s *simulation) unit(op *ir.Op, in []*channel, out []outlet) {
	switch op.Def {
	case Fork, LazyFork, Br, Sink:
		s.wire(op, in[0], slices.Concat(out...))
	case Buffer:
		s.buffer(op, in[0], out[0])
	case Source, Join:
		s.strict(op, in, out, func(tokens) tokens { return tokens{{}} })
	case Never:
		s.add(op, nil, out, func() bool { return false })
	case Constant:
		s.strict(op, in, out, func(tokens) tokens { return tokens{s.FromAttr(op.Attr("value"), op.Type())} })
	case Sync:
		s.strict(op, in, out, func(all tokens) tokens { return all })
	case Pack:
		s.strict(op, in, out, func(all tokens) tokens { return tokens{interp.Fields(all...)} })
	case Unpack:
		s.strict(op, in, out, func(tuple tokens) tokens {
			elems := make(tokens, len(out))
			for i := range elems {
				elems[i] = tuple[0].Elem(i)
			}
			return elems
		})
	case Merge, ControlMerge:
		s.merge(op, in, out)
	case Mux:
		s.mux(op, in, out)
	case CondBr:
		s.condBr(op, in, out)
	case Load:
		data := len(in) - 2
		s.wire(op, in[data], out[0])
		s.strict(op, append(in[:data:data], in[data+1]), out[1:], func(all tokens) tokens { return all })
	case Store:
		s.strict(op, in, out, func(all tokens) tokens { return append(tokens{all[len(all)-2]}, all...) })
	case Memory, ExtMemory:
		s.memory(op, in, out)
	case Instance:
		circuit := s.SymbolFrom(op, Target(op))
		if s.open[circuit] {
			stop(interp.Unsupported, op, "the circuit %v contains itself", Target(op))
		}
		s.build(circuit, in, out)
	default:
		s.strict(op, in, out, func(operands tokens) tokens { return s.Eval(op, operands) })
	}
}

// strict adds a node that takes a token from every input and gives one to every output.
func (s *simulation) strict(op *ir.Op, in []*channel, out []outlet, compute func(tokens) tokens) {
	wait := gate{in: in, out: slices.Concat(out...)}
	s.add(op, in, out, func() bool {
		if !wait.opens() {
			return false
		}
		results := compute(s.takeAll(in))
		for i, o := range out {
			s.put(o, results[i])
		}
		return true
	})
}

// wire adds a node that passes tokens on.
func (s *simulation) wire(op *ir.Op, in *channel, out outlet) {
	wait := gate{in: []*channel{in}, out: out}
	s.add(op, wait.in, []outlet{out}, func() bool {
		if !wait.opens() {
			return false
		}
		s.put(out, s.take(in))
		return true
	})
}

func (s *simulation) buffer(op *ir.Op, in *channel, out outlet) {
	in.capacity += channelCapacity * int(min(op.Int("slots"), MaxBufferSize))
	for _, n := range slices.Backward(op.Ints("initValues")) {
		in.tokens = append(in.tokens, s.FromInt(op.Type(), n))
	}
	s.wire(op, in, out)
}

func (s *simulation) merge(op *ir.Op, in []*channel, out []outlet) {
	s.add(op, in, out, func() bool {
		winner := slices.IndexFunc(in, (*channel).ready)
		if winner < 0 || !allHaveRoom(out) {
			return false
		}
		s.put(out[0], s.take(in[winner]))
		if len(out) > 1 {
			s.put(out[1], s.FromInt(op.Result(1).Type(), int64(winner)))
		}
		return true
	})
}

func (s *simulation) mux(op *ir.Op, in []*channel, out []outlet) {
	data := in[1:]
	mask := num.Mask(uint(hw.IndexWidth(int64(len(data)))))
	s.add(op, in, out, func() bool {
		if !in[0].ready() {
			return false
		}
		selected := s.number(op, 0, in[0].tokens[0]) & mask
		if selected >= uint64(len(data)) {
			stop(interp.Undefined, op, "undefined behaviour: input %d is selected, of %d", selected, len(data))
		}
		if !data[selected].ready() || !out[0].hasRoom() {
			return false
		}
		s.take(in[0])
		s.put(out[0], s.take(data[selected]))
		return true
	})
}

func (s *simulation) condBr(op *ir.Op, in []*channel, out []outlet) {
	s.add(op, in, out, func() bool {
		if !allReady(in) {
			return false
		}
		taken := out[1-s.number(op, 0, in[0].tokens[0])]
		if !taken.hasRoom() {
			return false
		}
		s.take(in[0])
		s.put(taken, s.take(in[1]))
		return true
	})
}

// number returns a token of an integer operand that decides what a unit does.
func (s *simulation) number(op *ir.Op, operand int, token interp.Value) uint64 {
	if token.Poison {
		stop(interp.Undefined, op, "undefined behaviour: operand #%d of '%s' is poison", operand, op.Name())
	}
	return token.Int(s.Width(op.Operand(operand).Type())).Uint64()
}

func (s *simulation) memory(op *ir.Op, in []*channel, out []outlet) {
	t := MemRefOf(op)
	var storage *interp.MemRef
	if op.Is(Memory) {
		storage = s.NewMemRef(t.Elem(), t.Shape(), interp.Heap)
		s.Fill(storage.Data, interp.Value{}, t.Shape()[0]*s.SizeOf(t.Elem()))
		if contents := ContentsOf(op); contents != nil {
			s.Charge(int64(contents.Len()))
			for i := range contents.Len() {
				s.Store(s.AddressOf(storage, []int64{int64(i)}), t.Elem(), s.FromAttr(contents.At(i), t.Elem()))
			}
		}
	} else {
		s.strict(op, in[:1], nil, func(memRef tokens) tokens {
			storage, _ = memRef[0].Ref.(*interp.MemRef)
			return nil
		})
	}
	element := func(port Port, address interp.Value) interp.Address {
		index := int64(s.number(op, port.Address, address))
		if storage == nil {
			stop(interp.Undefined, op, "undefined behaviour: an access to a memory that the circuit has not been given")
		}
		if index < 0 || index >= t.Shape()[0] {
			stop(interp.Undefined, op, "undefined behaviour: index %d is out of bounds for %v", index, t)
		}
		return s.AddressOf(storage, []int64{index})
	}
	loads, stores := PortsOf(op)
	for _, port := range stores {
		s.strict(op, []*channel{in[port.Address], in[port.Data]}, []outlet{out[port.Done]}, func(request tokens) tokens {
			s.Store(element(port, request[0]), t.Elem(), request[1])
			return tokens{{}}
		})
	}
	for _, port := range loads {
		s.strict(op, []*channel{in[port.Address]}, []outlet{out[port.Data], out[port.Done]}, func(request tokens) tokens {
			return tokens{s.Load(element(port, request[0]), t.Elem()), {}}
		})
	}
}
