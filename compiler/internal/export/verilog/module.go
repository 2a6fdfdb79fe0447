package verilog

import (
	"bytes"
	"fmt"
	"maps"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/internal/dialect/comb"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/esi"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/hw"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/seq"
	"github.com/mlirtest/mlirtest/compiler/internal/sidetable"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// maxInlined is how many gates one expression may have.
const maxInlined = 6

// moduleWriter writes one module.
type moduleWriter struct {
	*header
	*exporter
	names   namespace
	stems   sidetable.Table[*ir.Value, string] // what the names of a value's signals start with
	aliases map[*ir.Value][]string             // those names, for a value that goes by another's
	gates   map[*ir.Value]int                  // how many an inlined value has

	out      *ir.Writer
	gap      bool     // whether a blank line is due before the next text
	initials []string // the lines of the processes that fill memories
	clocks   []string
	updates  map[string]*ir.Writer // by clock
}

func (e *exporter) writeModule(module *ir.Op, out *ir.Writer) error {
	h, body := e.headers[module.SymbolName()], module.Body()
	w := &moduleWriter{header: h, exporter: e, out: out, aliases: map[*ir.Value][]string{}, gates: map[*ir.Value]int{}, updates: map[string]*ir.Writer{}}
	defer w.stems.Reset()
	if err := w.check(body); err != nil {
		return err
	}
	w.names = make(namespace, len(h.names)+w.countNames(body))
	maps.Copy(w.names, h.names)
	h.write(out)
	w.gap = true
	w.nameValues(body)
	w.gap = true
	for op := range body.Ops() {
		if err := w.statement(op); err != nil {
			return err
		}
	}
	w.gap = true
	w.processes()
	w.gap = true
	for op := range body.Ops() {
		if op.Is(hw.Instance) {
			w.instance(op)
		}
	}
	write(out, "endmodule\n")
	return nil
}

// countNames estimates how many names a module needs. In a circuit, each wire joins two pins.
func (w *moduleWriter) countNames(body *ir.Block) int {
	pins := 0
	for op := range body.Ops() {
		if op.Is(hw.Instance) {
			pins += len(w.headers[hw.Target(op).Root].pins)
		}
	}
	return pins/2 + body.Len()
}

func (w *moduleWriter) processes() {
	if w.traced {
		w.print("  initial begin\n    $dumpfile(\"./", w.name, ".vcd\");\n    $dumpvars(0, ", w.name, ");\n  end\n")
	}
	for _, line := range w.initials {
		w.print(line)
	}
	for _, clock := range w.clocks {
		w.print("  always @(posedge ", clock, ") begin\n")
		for _, page := range w.updates[clock].Pages() {
			for line := range bytes.Lines(page) {
				_, _ = w.out.Paginate().Write(line)
			}
		}
		w.print("  end\n")
	}
}

func (w *moduleWriter) print(pieces ...string) {
	if w.gap {
		w.gap = false
		w.out.Byte('\n')
	}
	write(w.out, pieces...)
}

// check refuses the values that have no signals, and the channels whose ready has no one driver.
func (w *moduleWriter) check(body *ir.Block) error {
	for op := range body.Ops() {
		if op.Is(seq.Memory) && !ir.IsInt(op.Type().(*seq.MemoryType).Elem) {
			return op.Errorf("can be written as Verilog only with integer elements")
		}
	}
	err := w.checkValues(body.Args())
	for op := range body.Ops() {
		if err == nil && !op.Is(seq.Memory) {
			err = w.checkValues(op.Results())
		}
	}
	return err
}

func (w *moduleWriter) checkValues(values []*ir.Value) error {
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

func (w *moduleWriter) isNamed(v *ir.Value) bool { return w.stems.Has(v) || w.isAlias(v) }

func (w *moduleWriter) isAlias(v *ir.Value) bool {
	_, ok := w.aliases[v]
	return ok
}

// namesOf returns the name of each of a value's signals, or nil if it has none yet.
func (w *moduleWriter) namesOf(v *ir.Value) []string {
	stem, ok := w.stems.Lookup(v)
	if !ok {
		return w.aliases[v]
	}
	signals := w.signalsOf(v)
	names := make([]string, len(signals))
	for i, s := range signals {
		names[i] = stem + s.suffix
	}
	return names
}

// nameValues decides how each value is written, and declares those that need a wire or a register.
func (w *moduleWriter) nameValues(body *ir.Block) {
	for i, arg := range body.Args() {
		w.stems.Set(arg, w.inputs[i])
	}
	for i, v := range body.Last().Operands() {
		if !w.isNamed(v) && ir.Is[*esi.ChannelType](v.Type()) {
			w.stems.Set(v, w.outputs[i])
		}
	}
	for op := range body.Ops() {
		w.nameDrivers(op)
	}
	for op := range body.Ops() {
		for _, v := range op.Results() {
			named := w.isNamed(v)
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
			w.aliases[op.Result(1)] = []string{ready}
		case esi.Unwrap:
			data, valid, _ := w.channel(op.Operand(0))
			w.aliases[op.Result(0)], w.aliases[op.Result(1)] = data, []string{valid}
		}
	}
}

// nameDrivers calls the logic that drives a port's channel by that port's names, to spare it a wire.
func (w *moduleWriter) nameDrivers(end *ir.Op) {
	name := func(v *ir.Value, signals ...string) {
		op := v.Op()
		if !w.isNamed(v) && op != nil && op.Has(ir.Pure) && !op.Is(hw.Constant) && op.Attr(hw.NameHint) == nil {
			w.aliases[v] = signals
		}
	}
	switch {
	case end.Is(esi.Wrap) && w.isNamed(end.Result(0)):
		data, valid, _ := w.channel(end.Result(0))
		name(end.Operand(0), data...)
		name(end.Operand(1), valid)
	case end.Is(esi.Unwrap) && w.isNamed(end.Operand(0)):
		_, _, ready := w.channel(end.Operand(0))
		name(end.Operand(1), ready)
	}
}

func (w *moduleWriter) channel(v *ir.Value) (data []string, valid, ready string) {
	all := w.namesOf(v)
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
	stem := w.names.claim(name, signals)
	if memory, ok := v.Type().(*seq.MemoryType); ok {
		w.aliases[v] = []string{stem}
		w.declareMemory(stem, memory, ir.FindAttrAs[*ir.DenseAttr](op, "contents"))
		return
	}
	storage := "wire"
	if op.Is(seq.CompReg) {
		storage = "reg "
	}
	w.stems.Set(v, stem)
	for _, s := range signals {
		w.print("  ", storage, " ", vector(s.width), stem, s.suffix, ";\n")
	}
}

func (w *moduleWriter) declareMemory(name string, t *seq.MemoryType, contents *ir.DenseAttr) {
	width := ir.BitWidth(t.Elem)
	if width == 0 {
		return
	}
	w.print("  reg  ", vector(width), name, " [0:", strconv.Itoa(t.Len-1), "];\n")
	fill := strconv.Itoa(width) + "'d0"
	switch {
	case contents == nil:
	case contents.IsSplat():
		fill = literal(contents.IntAt(0))
	default:
		w.initials = append(w.initials, "  initial begin\n")
		for i := range t.Len {
			w.initials = append(w.initials, fmt.Sprintf("    %s[%d] = %s;\n", name, i, literal(contents.IntAt(i))))
		}
		w.initials = append(w.initials, "  end\n")
		return
	}
	w.initials = append(w.initials, fmt.Sprintf("  initial for (integer %[1]s = 0; %[1]s < %[2]d; %[1]s = %[1]s + 1) %[3]s[%[1]s] = %[4]s;\n",
		w.names.claim("i", nil), t.Len, name, fill))
}

func (w *moduleWriter) assign(to, from []string) {
	for i, name := range to {
		if name != from[i] {
			w.print("  assign ", name, " = ", from[i], ";\n")
		}
	}
}

// update adds a statement to what happens at each rising edge of a clock.
func (w *moduleWriter) update(clock *ir.Value, statement ...string) {
	name := w.scalar(clock)
	if w.updates[name] == nil {
		w.clocks, w.updates[name] = append(w.clocks, name), new(ir.Writer)
	}
	write(w.updates[name].Str("    "), statement...)
	w.updates[name].Str(";\n")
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
		rest := w.namesOf(op.Operand(0))
		for _, field := range op.Results() {
			w.assign(w.namesOf(field), rest)
			rest = rest[len(w.namesOf(field)):]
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
		w.assign(w.namesOf(op.Result(0)), values)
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
	w.print("  ", target.name, " ", w.names.claim(op.Str("instanceName"), nil), "(\n")
	var whole []string // of the port that the pins have reached, if it is not connected to wires
	for i, p := range target.pins {
		var v *ir.Value
		if p.output {
			v = op.Result(int(p.port))
		} else {
			v = op.Operand(int(p.port))
		}
		if i > 0 {
			w.print(",\n")
		}
		if stem, ok := w.stems.Lookup(v); ok {
			w.print("    .", target.stemOf(p), p.suffix, "(", stem, p.suffix, ")")
			continue
		}
		if p.at == 0 {
			whole = w.whole(v)
		}
		w.print("    .", target.stemOf(p), p.suffix, "(", whole[p.at], ")")
	}
	w.print("\n  );\n")
}

func (w *moduleWriter) register(op *ir.Op) {
	names, input := w.namesOf(op.Result(0)), op.Get("input")
	next := w.whole(input)
	if reset := op.Get("reset"); reset != nil {
		next = w.choice(reset, op.Get("resetValue"), input)
	}
	for i, name := range names {
		w.update(op.Get("clk"), name, " <= ", next[i])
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
	element := fmt.Sprintf("%s[%s]", w.namesOf(memory.Result(0))[0], w.scalar(op.Get("address")))
	if op.Is(seq.Read) {
		w.assign(w.namesOf(op.Result(0)), []string{element})
		return nil
	}
	for _, data := range w.whole(op.Get("data")) {
		w.update(memory.Get("clk"), "if (", w.scalar(op.Get("wrEn")), " && !", w.scalar(memory.Get("rst")), ") ", element, " <= ", data)
	}
	return nil
}
