// Package verilog writes hw modules, with their comb, seq and esi operations, as Verilog.
//
// Every port and wire is a plain vector. A struct or an array becomes one for each of its integers,
// as in point_x, and a channel adds _valid and _ready. What has no bits is left out.
package verilog

import (
	"strconv"

	"github.com/mlirtest/mlirtest/compiler/internal/dialect/hw"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/seq"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Export writes the Verilog for the hw.modules directly within a verified builtin.module. It asks
// writerFor where each goes, by its name in Verilog, which is a plain identifier.
func Export(root *ir.Op, writerFor func(module string) *ir.Writer) error {
	return Options{}.Export(root, writerFor)
}

// Options is what may be added to the Verilog.
type Options struct {
	// Trace makes each module that no other has an instance of dump its signals, and those of all
	// within it, to a VCD file with its name.
	Trace bool
}

// Export is [Export] with these options.
func (o Options) Export(root *ir.Op, writerFor func(module string) *ir.Writer) error {
	e, names := &exporter{headers: map[string]*header{}, layouts: map[ir.Type]layout{}}, namespace{}
	for op := range root.Body().Ops() {
		if !op.Is(hw.Module) && !op.Is(hw.ExternModule) {
			return op.Errorf("cannot be written as Verilog")
		}
		h, err := e.newHeader(op, names.claim(op.SymbolName(), nil))
		if err != nil {
			return err
		}
		h.traced = o.Trace
		e.headers[op.SymbolName()] = h
	}
	if o.Trace {
		for op := range root.All() {
			if op.Is(hw.Instance) {
				e.headers[hw.Target(op).Root].traced = false
			}
		}
	}
	for op := range root.Body().Ops() {
		if !op.Is(hw.Module) {
			continue
		}
		if err := e.writeModule(op, writerFor(e.headers[op.SymbolName()].name)); err != nil {
			return err
		}
	}
	return nil
}

// exporter has what all modules share.
type exporter struct {
	headers map[string]*header
	layouts map[ir.Type]layout
}

// layout is what signalsOf gives for a type.
type layout struct {
	signals []signal
	ok      bool
}

func (e *exporter) layoutOf(t ir.Type) layout {
	p, known := e.layouts[t]
	if !known {
		p.signals, p.ok = signalsOf(t)
		e.layouts[t] = p
	}
	return p
}

// header is a module's name and ports in Verilog.
type header struct {
	name            string
	inputs, outputs []string // the stem of each hw port's signals
	pins            []pin
	names           namespace
	traced          bool
}

// pin is a port in Verilog: one signal of one hw port.
type pin struct {
	*signal
	output bool  // whether the hw port is one
	port   int32 // among the inputs or the outputs
	at     int32 // among the port's signals
}

func (e *exporter) newHeader(module *ir.Op, name string) (*header, error) {
	h, t := &header{name: name, names: namespace{}}, hw.TypeOf(module)
	h.inputs, h.outputs = make([]string, t.Inputs.Len()), make([]string, t.Outputs.Len())
	pins := 0
	for _, port := range t.Ports.All() {
		pins += len(e.layoutOf(port.Type).signals)
	}
	h.pins = make([]pin, 0, pins)
	add := func(ports []hw.Port, stems []string, chosen func(hw.Port) bool) error {
		for i, port := range ports {
			if !chosen(port) {
				continue
			}
			layout := e.layoutOf(port.Type)
			if !layout.ok {
				return module.Errorf("port '%s' has the type '%v', which cannot be written as Verilog", port.Name, port.Type)
			}
			stems[i] = h.names.claim(port.Name, layout.signals)
			for at := range layout.signals {
				h.pins = append(h.pins, pin{&layout.signals[at], port.Output, int32(i), int32(at)})
			}
		}
		return nil
	}
	clocking := func(port hw.Port) bool {
		return port.Type == seq.Clock() || port.Name == "reset" && port.Type == ir.Type(ir.I1)
	}
	if err := add(t.Inputs.Slice(), h.inputs, clocking); err != nil {
		return nil, err
	}
	if err := add(t.Inputs.Slice(), h.inputs, func(port hw.Port) bool { return !clocking(port) }); err != nil {
		return nil, err
	}
	return h, add(t.Outputs.Slice(), h.outputs, func(hw.Port) bool { return true })
}

func (h *header) stemOf(p pin) string {
	if p.output {
		return h.outputs[p.port]
	}
	return h.inputs[p.port]
}

func (h *header) write(out *ir.Writer) {
	write(out, "module ", h.name, "(\n")
	for i, p := range h.pins {
		direction := "input "
		if p.output != p.backward {
			direction = "output"
		}
		if i > 0 {
			write(out, ",\n")
		}
		write(out, "  ", direction, " ", vector(p.width), h.stemOf(p), p.suffix)
	}
	write(out, "\n);\n")
}

func write(out *ir.Writer, pieces ...string) {
	out.Paginate()
	for _, piece := range pieces {
		out.Str(piece)
	}
}

// vector returns the range in the declaration of so many bits.
func vector(width int) string {
	if width == 1 {
		return ""
	}
	return "[" + strconv.Itoa(width-1) + ":0] "
}
