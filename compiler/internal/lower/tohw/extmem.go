package tohw

import (
	"fmt"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/handshake"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/hw"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// ExtMem is --handshake-lower-extmem-to-hw.
var ExtMem = &pass.Def{
	Name:    "handshake-lower-extmem-to-hw",
	Title:   "HandshakeLowerExtmemToHW",
	Summary: "Replace each memref argument of a circuit by ports for its loads and stores",
	On:      "builtin.module",
	Options: []pass.Option{{Name: "wrap-esi", Help: "Add a module that connects those ports to ESI memory services"}},
	Run: func(r *pass.Run, module *ir.Op) error {
		for op := range module.All() {
			if op.Is(handshake.Instance) && slices.ContainsFunc(op.OperandTypes(), ir.IsMemRef) {
				return op.Errorf("has no hardware: a memref cannot be passed to another circuit")
			}
		}
		names := namesIn(module)
		for _, circuit := range circuitsIn(module) {
			if circuit.Body() == nil {
				continue
			}
			memories, err := exposeMemories(circuit)
			if err != nil {
				return err
			}
			if r.Bool("wrap-esi") {
				wrapInServices(circuit, memories, names)
			}
		}
		return nil
	},
}

// exposedMemory is a memref argument that has become ports.
type exposedMemory struct {
	name  string
	t     *ir.MemRefType
	ports []exposedPort // loads first
}

// exposedPort is an output of a circuit that makes requests, and the input that answers them.
type exposedPort struct {
	isStore                bool
	request, reply         *ir.Value
	requestAt              int // among the outputs
	requestName, replyName string
}

// exposeMemories puts each port's input where its memref was, and its output after all others. The
// signature is edited once, by value, so it does not matter how many ports each memref has.
func exposeMemories(circuit *ir.Op) (memories []exposedMemory, err error) {
	body := circuit.Body()
	var args []*ir.Value
	var argNames []string
	var requests []*ir.Value
	outputNames := handshake.PortNames(circuit, handshake.ResultNamesAttr)
	for i, name := range handshake.PortNames(circuit, handshake.ArgNamesAttr) {
		arg := body.Arg(i)
		if !ir.IsMemRef(arg.Type()) {
			args, argNames = append(args, arg), append(argNames, name)
			continue
		}
		if !arg.HasOneUse() {
			return nil, circuit.Errorf("argument %d must be used by one 'extmemory' operation, and by nothing else", i)
		}
		memory := exposeMemory(arg.FirstUse().Owner(), name)
		for at, port := range memory.ports {
			memory.ports[at].requestAt = len(outputNames)
			args, argNames = append(args, port.reply), append(argNames, port.replyName)
			requests, outputNames = append(requests, port.request), append(outputNames, port.requestName)
		}
		memories = append(memories, memory)
	}
	outputs := append(body.Last().Operands(), requests...)
	dicts := make([]*ir.DictAttr, len(outputs))
	for i := range dicts {
		dicts[i] = circuit.DictAt(ir.ResultAttrsAttr, i)
	}
	body.Last().SetOperands(outputs)
	circuit.SetFunctionArgs(args)
	circuit.SetSignature(body.ArgTypes(), ir.TypesOf(outputs))
	circuit.SetAttr(ir.ResultAttrsAttr, ir.DictList(dicts))
	handshake.SetPortNames(circuit, handshake.ArgNamesAttr, argNames)
	handshake.SetPortNames(circuit, handshake.ResultNamesAttr, outputNames)
	return memories, nil
}

// exposeMemory replaces an extmemory by new arguments, which the caller must place.
func exposeMemory(unit *ir.Op, name string) exposedMemory {
	b, t := ir.Before(unit), handshake.MemRefOf(unit)
	memory := exposedMemory{name: name, t: t}
	loads, stores := handshake.PortsOf(unit)
	for i, port := range loads {
		data := b.Block.NewArg(t.Elem(), b.Loc)
		copies := handshake.NewFork(b, data, 2)
		unit.Result(port.Data).ReplaceUses(copies.Result(0))
		unit.Result(port.Done).ReplaceUses(handshake.NewJoin(b, copies.Result(1)))
		memory.ports = append(memory.ports, exposedPort{
			request: narrowAddress(b, unit.Operand(port.Address), t), requestName: fmt.Sprintf("%s_ld%d.addr", name, i),
			reply: data, replyName: fmt.Sprintf("%s_ld%d.data", name, i),
		})
	}
	for i, port := range stores {
		done := b.Block.NewArg(ir.None, b.Loc)
		unit.Result(port.Done).ReplaceUses(done)
		address := narrowAddress(b, unit.Operand(port.Address), t)
		memory.ports = append(memory.ports, exposedPort{
			isStore:     true,
			request:     b.NewAs(hw.StructCreate, storeRequest(address.Type(), t.Elem()), address, unit.Operand(port.Data)),
			requestName: fmt.Sprintf("%s_st%d", name, i),
			reply:       done, replyName: fmt.Sprintf("%s_st%d.done", name, i),
		})
	}
	unit.Erase()
	return memory
}

func storeRequest(address, data ir.Type) ir.Type {
	return hw.Struct([]string{"address", "data"}, []ir.Type{address, data})
}

func addressWidth(t *ir.MemRefType) int { return hw.IndexWidth(t.Shape()[0]) }

// narrowAddress returns a new value with just the bits of an address that the memory needs.
func narrowAddress(b *ir.Builder, address *ir.Value, t *ir.MemRefType) *ir.Value {
	narrow := ir.Int(addressWidth(t))
	switch {
	case narrow.Width == 0:
		return handshake.NewConstant(b, handshake.NewJoin(b, address), ir.IntOf(narrow, 0))
	case !ir.IsIndex(address.Type()):
		address = b.NewAs(arith.IndexCastUI, ir.Index, address)
	}
	return b.NewAs(arith.IndexCast, narrow, address)
}
