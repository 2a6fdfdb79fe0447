package verilog

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/dialect/comb"
	"github.com/mlirtest/mlirtest/compiler/dialect/esi"
	"github.com/mlirtest/mlirtest/compiler/dialect/hw"
	"github.com/mlirtest/mlirtest/compiler/dialect/seq"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// maxInlined is how many gates one expression may have.
const maxInlined = 6

// moduleWriter writes one module.
type moduleWriter struct {
	*header
	*exporter
	names   namespace
	signals ir.Table[*ir.Value, []string] // the name or the expression of each of a value's signals
	gates   map[*ir.Value]int             // how many an inlined value has

	assignments, processes bytes.Buffer
	clocks                 []string
	updates                map[string]*bytes.Buffer // by clock
}

func (e *exporter) writeModule(module *ir.Op) error {
	h, body := e.headers[module.SymbolName()], module.Body()
	w := &moduleWriter{header: h, exporter: e, gates: map[*ir.Value]int{}, updates: map[string]*bytes.Buffer{}}
	defer w.signals.Reset()
	if err := w.check(body); err != nil {
		return err
	}
	w.reserve(body)
	maps.Copy(w.names, h.names)
	h.write(&w.out)
	w.section(func() { w.nameValues(body) })
	for op := range body.Ops() {
		if err := w.statement(op); err != nil {
			return err
		}
	}
	for _, clock := range w.clocks {
		fmt.Fprintf(&w.processes, "  always @(posedge %s) begin\n%s  end\n", clock, w.updates[clock])
	}
	w.section(func() { w.out.Write(w.assignments.Bytes()) })
	w.section(func() { w.out.Write(w.processes.Bytes()) })
	w.section(func() {
		for op := range body.Ops() {
			if op.Is(hw.Instance) {
				w.instance(op)
			}
		}
	})
	w.print("endmodule\n")
	return nil
}

// reserve makes room for a module's wires and instances, which in a circuit are nearly all of it.
func (w *moduleWriter) reserve(body *ir.Block) {
	const bytesPerPin = 64 // its connection, and half of the declaration of its wire
	pins := 0
	for op := range body.Ops() {
		if op.Is(hw.Instance) {
			pins += len(w.headers[hw.Target(op).Root].pins)
		}
	}
	w.names = make(namespace, pins/2+body.Len())
	w.out.Grow(pins * bytesPerPin)
}

// section puts a blank line before what write adds, if that is anything.
func (w *moduleWriter) section(write func()) {
	start := w.out.Len()
	w.print("\n")
	if write(); w.out.Len() == start+1 {
		w.out.Truncate(start)
	}
}

func (w *moduleWriter) print(pieces ...string) {
	for _, piece := range pieces {
		w.out.WriteString(piece)
	}
}

// check refuses the values that have no signals, and the channels whose ready has no one driver.
func (w *moduleWriter) check(body *ir.Block) error {
	values := slices.Clone(body.Args())
	for op := range body.Ops() {
		if !op.Is(seq.Memory) {
			values = append(values, op.Results()...)
		} else if !ir.IsInt(op.Type().(*seq.MemoryType).Elem) {
			return op.Errorf("can be written as Verilog only with integer elements")
		}
	}
	for _, v := range values {
		if !w.layoutOf(v.Type()).ok {
			return ir.Errorf(v.Loc(), "a value of type '%v' cannot be written as Verilog", v.Type())
		}
		if ir.Is[*esi.ChannelType](v.Type()) && !v.HasOneUse() {
			return ir.Errorf(v.Loc(), "a channel must have exactly one use")
		}
	}
	return nil
}

func (w *moduleWriter) signalsOf(v *ir.Value) []signal { return w.layoutOf(v.Type()).signals }

func spell(stem string, signals []signal) []string {
	names := make([]string, len(signals))
	for i, s := range signals {
		names[i] = stem + s.suffix
	}
	return names
}

// nameValues decides how each value is written, and declares those that need a wire or a register.
func (w *moduleWriter) nameValues(body *ir.Block) {
	for i, arg := range body.Args() {
		w.signals.Set(arg, spell(w.inputs[i], w.signalsOf(arg)))
	}
	for i, v := range body.Last().Operands() {
		if !w.signals.Has(v) && ir.Is[*esi.ChannelType](v.Type()) {
			w.signals.Set(v, spell(w.outputs[i], w.signalsOf(v)))
		}
	}
	for op := range body.Ops() {
		w.nameDrivers(op)
	}
	for op := range body.Ops() {
		for _, v := range op.Results() {
			named := w.signals.Has(v)
			if isEnd := op.Is(esi.Unwrap) || op.Is(esi.Wrap) && v.Index() == 1; !named && !isEnd && !w.inline(v) {
				w.declare(v)
			}
		}
	}
	// What the ends of a channel give are its own signals.
	for op := range body.Ops() {
		switch op.Def {
		case esi.Wrap:
			_, _, ready := w.channel(op.Result(0))
			w.signals.Set(op.Result(1), []string{ready})
		case esi.Unwrap:
			data, valid, _ := w.channel(op.Operand(0))
			w.signals.Set(op.Result(0), data)
			w.signals.Set(op.Result(1), []string{valid})
		}
	}
}

// nameDrivers calls the logic that drives a port's channel by that port's names, to spare it a wire.
func (w *moduleWriter) nameDrivers(end *ir.Op) {
	name := func(v *ir.Value, signals ...string) {
		op := v.Op()
		if !w.signals.Has(v) && op != nil && op.Has(ir.Pure) && !op.Is(hw.Constant) && op.Attr(hw.NameHint) == nil {
			w.signals.Set(v, signals)
		}
	}
	switch {
	case end.Is(esi.Wrap) && w.signals.Get(end.Result(0)) != nil:
		data, valid, _ := w.channel(end.Result(0))
		name(end.Operand(0), data...)
		name(end.Operand(1), valid)
	case end.Is(esi.Unwrap) && w.signals.Get(end.Operand(0)) != nil:
		_, _, ready := w.channel(end.Operand(0))
		name(end.Operand(1), ready)
	}
}

func (w *moduleWriter) channel(v *ir.Value) (data []string, valid, ready string) {
	all := w.signals.Get(v)
	return all[:len(all)-2], all[len(all)-2], all[len(all)-1]
}

// inline reports whether a value is written where it is used. Only bitwise gates are, since they
// mean the same in any expression.
func (w *moduleWriter) inline(v *ir.Value) bool {
	op, gates := v.Op(), 0
	for use := range v.Uses() {
		if use.Owner().Is(comb.Extract) { // Verilog selects bits only from a name
			return false
		}
	}
	switch op.Def {
	case hw.Constant:
	case comb.And, comb.Or, comb.Xor, comb.Mux:
		if !v.HasOneUse() || !ir.IsInt(v.Type()) || op.Attr(hw.NameHint) != nil {
			return false
		}
		if user := v.FirstUse().Owner(); user.DialectName() == "comb" && !op.IsBefore(user) {
			return false // it might be part of a cycle
		}
		gates = 1
		for _, operand := range op.Operands() {
			gates += w.gates[operand]
		}
	default:
		return false
	}
	if gates <= maxInlined {
		w.gates[v] = gates
	}
	return gates <= maxInlined
}

func (w *moduleWriter) declare(v *ir.Value) {
	op, signals := v.Op(), w.signalsOf(v)
	name := op.Str(hw.NameHint)
	if name == "" && op.Def.NameValue != nil {
		name = op.Def.NameValue(v)
	}
	_, kind, _ := strings.Cut(op.Name(), ".")
	if name == "" {
		name = "_" + kind
	}
	stem, names := w.names.claim(name, signals)
	if memory, ok := v.Type().(*seq.MemoryType); ok {
		w.signals.Set(v, []string{stem})
		w.declareMemory(stem, memory)
		return
	}
	storage := "wire"
	if op.Is(seq.CompReg) {
		storage = "reg "
	}
	w.signals.Set(v, names)
	for i, s := range signals {
		w.print("  ", storage, " ", vector(s.width), names[i], ";\n")
	}
}

func (w *moduleWriter) declareMemory(name string, t *seq.MemoryType) {
	if width := ir.BitWidth(t.Elem); width > 0 {
		fmt.Fprintf(&w.out, "  reg  %s%s [0:%d];\n", vector(width), name, t.Len-1)
		fmt.Fprintf(&w.processes, "  initial for (integer %[1]s = 0; %[1]s < %[2]d; %[1]s = %[1]s + 1) %[3]s[%[1]s] = %[4]d'd0;\n",
			w.names.claimOne("i"), t.Len, name, width)
	}
}

func (w *moduleWriter) assign(to, from []string) {
	for i, name := range to {
		if name != from[i] {
			fmt.Fprintf(&w.assignments, "  assign %s = %s;\n", name, from[i])
		}
	}
}

// update adds a statement to what happens at each rising edge of a clock.
func (w *moduleWriter) update(clock *ir.Value, format string, args ...any) {
	name := w.scalar(clock)
	if w.updates[name] == nil {
		w.clocks, w.updates[name] = append(w.clocks, name), new(bytes.Buffer)
	}
	fmt.Fprintf(w.updates[name], "    "+format+";\n", args...)
}

func (w *moduleWriter) statement(op *ir.Op) error {
	switch op.Def {
	case esi.Wrap:
		data, valid, _ := w.channel(op.Result(0))
		w.assign(data, w.whole(op.Operand(0)))
		w.assign([]string{valid}, w.whole(op.Operand(1)))
	case esi.Unwrap:
		_, _, ready := w.channel(op.Operand(0))
		w.assign([]string{ready}, w.whole(op.Operand(1)))
	case hw.Output:
		w.output(op)
	case hw.StructExplode:
		rest := w.signals.Get(op.Operand(0))
		for _, field := range op.Results() {
			w.assign(w.signals.Get(field), rest)
			rest = rest[len(w.signals.Get(field)):]
		}
	case seq.CompReg:
		w.register(op)
	case seq.Memory, hw.Instance:
	case seq.Read, seq.Write:
		return w.memoryPort(op)
	default:
		values, ok := w.expressions(op)
		if !ok {
			return op.Errorf("cannot be written as Verilog")
		}
		w.assign(w.signals.Get(op.Result(0)), values)
	}
	return nil
}

func (w *moduleWriter) output(op *ir.Op) {
	for i, v := range op.Operands() {
		from := w.whole(v)
		for at, s := range w.signalsOf(v) {
			if port := []string{w.outputs[i] + s.suffix}; s.backward {
				w.assign(from[at:at+1], port)
			} else {
				w.assign(port, from[at:])
			}
		}
	}
}

func (w *moduleWriter) instance(op *ir.Op) {
	target := w.headers[hw.Target(op).Root]
	w.print("  ", target.name, " ", w.names.claimOne(op.Str("instanceName")), "(\n")
	for i, p := range target.pins {
		var v *ir.Value
		if p.output {
			v = op.Result(p.port)
		} else {
			v = op.Operand(p.port)
		}
		if i > 0 {
			w.print(",\n")
		}
		w.print("    .", p.name, "(", w.whole(v)[p.at], ")")
	}
	w.print("\n  );\n")
}

func (w *moduleWriter) register(op *ir.Op) {
	next := w.whole(op.Get("input"))
	for i, name := range w.signals.Get(op.Result(0)) {
		if reset := op.Get("reset"); reset != nil {
			w.update(op.Get("clk"), "%s <= %s ? %s : %s", name, w.scalar(reset), w.parts(op.Get("resetValue"))[i], w.parts(op.Get("input"))[i])
		} else {
			w.update(op.Get("clk"), "%s <= %s", name, next[i])
		}
	}
}

func (w *moduleWriter) memoryPort(op *ir.Op) error {
	memory, latency := op.Get("memory").DefinedBy(seq.Memory), int64(0)
	if op.Is(seq.Write) {
		latency = 1
	}
	if memory == nil || op.Int("latency") != latency {
		return op.Errorf("can be written as Verilog only with a latency of %d, on a memory of this module", latency)
	}
	element := fmt.Sprintf("%s[%s]", w.signals.Get(memory.Result(0))[0], w.scalar(op.Get("address")))
	if op.Is(seq.Read) {
		w.assign(w.signals.Get(op.Result(0)), []string{element})
		return nil
	}
	for _, data := range w.whole(op.Get("data")) {
		w.update(memory.Get("clk"), "if (%s && !%s) %s <= %s", w.scalar(op.Get("wrEn")), w.scalar(memory.Get("rst")), element, data)
	}
	return nil
}
