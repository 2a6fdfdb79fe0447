package tohw

import (
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/esi"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/handshake"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/hw"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// standInAttr, on a circuit, names the extern module that takes its place until it is lowered.
const standInAttr = "handshake.module_name"

// wrapInServices adds a module that has a circuit's other ports, and that connects those of each
// memory to a RAM service.
func wrapInServices(circuit *ir.Op, memories []exposedMemory, names symbolNames) {
	b, name, inner := ir.Before(circuit), circuit.SymbolName(), circuitType(circuit)
	standIn := names.claim("__" + name + "_hw")
	hw.NewModule(b, hw.ExternModule, standIn, inner)
	circuit.SetAttr(standInAttr, ir.SymbolRef(standIn))
	served, results := map[int]bool{}, inner.Outputs.Len()
	services := make([]string, len(memories))
	for i, m := range memories {
		services[i] = names.claim(m.name)
		b.Create(esi.RAM, ir.Spec{Attrs: []ir.NamedAttr{
			ir.Named(ir.SymbolNameAttr, ir.Str(services[i])),
			ir.Named("innerType", ir.TypeOf(m.t.Elem())),
			ir.Named("depth", ir.IntOf(ir.I64, m.t.Shape()[0])),
		}})
		for _, port := range m.ports {
			served[port.reply.Index()], results = true, results-1
		}
	}
	var ports []hw.Port
	for i, port := range inner.Inputs.All() {
		if !served[i] {
			ports = append(ports, port)
		}
	}
	wrapper := hw.NewModule(b, hw.Module, names.claim(name+"_esi_wrapper"), hw.ModuleOf(append(ports, inner.Outputs.Slice()[:results]...)))
	b.SetEnd(wrapper.Body())
	inputs, args := make([]*ir.Value, inner.Inputs.Len()), wrapper.Body().Args()
	for i, port := range inner.Inputs.All() {
		if served[i] {
			inputs[i] = ir.Placeholder(port.Type, b.Loc)
		} else {
			inputs[i], args = args[0], args[1:]
		}
	}
	instance := hw.NewInstance(b, name, standIn, inner, inputs)
	b.Do(hw.Output, instance.Results()[:results]...)
	b.SetBefore(instance)
	for i, m := range memories {
		for _, port := range m.ports {
			instance.SetOperand(port.reply.Index(), requestService(b, services[i], m.t, port, instance.Result(port.requestAt)))
		}
	}
}

// requestService sends a port's requests to a RAM, and returns the channel of its replies.
func requestService(b *ir.Builder, service string, t *ir.MemRefType, port exposedPort, requests *ir.Value) *ir.Value {
	address, reply := ir.UInt(addressWidth(t)), esi.Channel(handshake.Payload(port.reply.Type()))
	client, target := "load", "read"
	bundle := esi.Bundle(esi.BundledChannel{Name: "address", Type: esi.Channel(address), From: true}, esi.BundledChannel{Name: "data", Type: reply})
	if port.isStore {
		client, target = "store", "write"
		bundle = esi.Bundle(
			esi.BundledChannel{Name: "req", Type: esi.Channel(storeRequest(address, t.Elem())), From: true},
			esi.BundledChannel{Name: "ack", Type: reply})
	}
	connection := b.Create(esi.Request, ir.Spec{Types: []ir.Type{bundle}, Attrs: []ir.NamedAttr{
		ir.Named("servicePort", ir.SymbolRef(service, target)), ir.Named("appID", esi.NewAppID(client, int64(port.requestAt))),
	}})
	return b.NewAs(esi.UnpackBundle, reply, connection.Result(0), castChannel(b, requests, bundle.Channels.At(0).Type))
}

// castChannel returns a channel of type t that carries the same bits. A circuit's addresses are signless,
// and a service takes unsigned ones.
func castChannel(b *ir.Builder, channel *ir.Value, t ir.Type) *ir.Value {
	received := b.Create(esi.Unwrap, ir.Spec{
		Operands: []*ir.Value{channel, ir.Placeholder(ir.I1, b.Loc)},
		Types:    []ir.Type{channel.Type().(*esi.ChannelType).Data, ir.I1},
	})
	data := b.NewAs(hw.Bitcast, t.(*esi.ChannelType).Data, received.Result(0))
	sent := b.Create(esi.Wrap, ir.Spec{Operands: []*ir.Value{data, received.Result(1)}, Types: []ir.Type{t, ir.I1}})
	received.SetOperand(1, sent.Result(1))
	return sent.Result(0)
}
