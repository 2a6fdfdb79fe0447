// Package verilog writes hw modules, with their comb, seq and esi operations, as Verilog.
//
// Every port and wire is a plain vector. A struct or an array becomes one for each of its integers,
// as in point_x, and a channel adds _valid and _ready. What has no bits is left out.
package verilog

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/dialect/hw"
	"github.com/mlirtest/mlirtest/compiler/dialect/seq"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Module is the text of one Verilog module.
type Module struct {
	Name string // a plain identifier
	Text []byte
}

// Export returns the Verilog for the hw.modules directly within a verified builtin.module, and each
// module's part of that text.
func Export(root *ir.Op) (text []byte, modules []Module, err error) {
	e, names := &exporter{headers: map[string]*header{}, layouts: map[ir.Type]layout{}}, namespace{}
	for op := range root.Body().Ops() {
		if !op.Is(hw.Module) && !op.Is(hw.ExternModule) {
			return nil, nil, op.Errorf("cannot be written as Verilog")
		}
		h, err := newHeader(op, names.claimOne(op.SymbolName()))
		if err != nil {
			return nil, nil, err
		}
		e.headers[op.SymbolName()] = h
	}
	var spans [][2]int
	for op := range root.Body().Ops() {
		if !op.Is(hw.Module) {
			continue
		}
		if len(modules) > 0 {
			e.out.WriteByte('\n')
		}
		start := e.out.Len()
		if err := e.writeModule(op); err != nil {
			return nil, nil, err
		}
		modules, spans = append(modules, Module{Name: e.headers[op.SymbolName()].name}), append(spans, [2]int{start, e.out.Len()})
	}
	for i, span := range spans {
		modules[i].Text = e.out.Bytes()[span[0]:span[1]]
	}
	return e.out.Bytes(), modules, nil
}

// exporter has what all modules share.
type exporter struct {
	out     bytes.Buffer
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
}

// pin is a port in Verilog: one signal of one hw port.
type pin struct {
	signal
	name   string
	output bool // whether the hw port is one
	port   int  // among the inputs or the outputs
	at     int  // among the port's signals
}

func newHeader(module *ir.Op, name string) (*header, error) {
	h, t := &header{name: name, names: namespace{}}, hw.TypeOf(module)
	h.inputs, h.outputs = make([]string, len(t.Inputs)), make([]string, len(t.Outputs))
	add := func(ports []hw.Port, stems []string, chosen func(hw.Port) bool) error {
		for i, port := range ports {
			if !chosen(port) {
				continue
			}
			signals, ok := signalsOf(port.Type)
			if !ok {
				return module.Errorf("port '%s' has the type '%v', which cannot be written as Verilog", port.Name, port.Type)
			}
			stems[i], _ = h.names.claim(port.Name, signals)
			for at, s := range signals {
				h.pins = append(h.pins, pin{s, stems[i] + s.suffix, port.Output, i, at})
			}
		}
		return nil
	}
	clocking := func(port hw.Port) bool {
		return port.Type == seq.Clock() || port.Name == "reset" && port.Type == ir.Type(ir.I1)
	}
	if err := add(t.Inputs, h.inputs, clocking); err != nil {
		return nil, err
	}
	if err := add(t.Inputs, h.inputs, func(port hw.Port) bool { return !clocking(port) }); err != nil {
		return nil, err
	}
	return h, add(t.Outputs, h.outputs, func(hw.Port) bool { return true })
}

func (h *header) write(out *bytes.Buffer) {
	lines := make([]string, len(h.pins))
	for i, p := range h.pins {
		direction := "input "
		if p.output != p.backward {
			direction = "output"
		}
		lines[i] = fmt.Sprintf("  %s %s%s", direction, vector(p.width), p.name)
	}
	fmt.Fprintf(out, "module %s(\n%s\n);\n", h.name, strings.Join(lines, ",\n"))
}

// vector returns the range in the declaration of so many bits.
func vector(width int) string {
	if width == 1 {
		return ""
	}
	return "[" + strconv.Itoa(width-1) + ":0] "
}
