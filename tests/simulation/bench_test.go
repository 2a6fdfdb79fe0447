package simulation

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

const maxCycles = 20000

// bench is a Verilog module that makes calls to one copy of a circuit. It offers inputs, takes
// outputs and answers memory requests after random delays.
type bench struct {
	id       int
	function *ir.Op
	design   string
	calls    [][]string

	text  strings.Builder
	ports []string // the circuit's, each of which has a signal of the same name here
}

// signature returns the types of the arguments and results, without a circuit's start and done token.
func (b *bench) signature() (inputs, results []ir.Type) {
	inputs, results = b.function.Signature()
	if b.function.Name() == "handshake.func" {
		return inputs[:len(inputs)-1], results[:len(results)-1]
	}
	return inputs, results
}

func (b *bench) hasMemory() bool {
	inputs, _ := b.signature()
	return slices.ContainsFunc(inputs, ir.IsMemRef)
}

func (b *bench) printf(format string, args ...any) { fmt.Fprintf(&b.text, format+"\n", args...) }

// or returns the name of a port, or a zero if it has no bits and so does not exist.
func (b *bench) or(port string) string {
	if slices.Contains(b.ports, port) {
		return port
	}
	return "0"
}

func (b *bench) module() string {
	name := b.function.SymbolName()
	b.printf("module bench%d;", b.id)
	_, header, _ := strings.Cut(b.design, "module "+name+"(")
	header, _, _ = strings.Cut(header, ");")
	for _, port := range regexp.MustCompile(`(input|output) +(\[\d+:0\] )?(\w+)`).FindAllStringSubmatch(header, -1) {
		b.ports = append(b.ports, port[3])
		if port[1] == "input" {
			b.printf("reg %s%s = 0;", port[2], port[3])
		} else {
			b.printf("wire %s%s;", port[2], port[3])
		}
	}
	b.printf("%s circuit(%s);", name, strings.Join(b.ports, ", "))
	inputs, results := b.signature()
	for i := range len(inputs) + 1 {
		if i < len(inputs) && ir.IsMemRef(inputs[i]) {
			b.memory(i, inputs[i])
		} else {
			b.source(i, i < len(inputs))
		}
	}
	var pending []string
	for i := range len(results) + 1 {
		b.sink(i)
		pending = append(pending, fmt.Sprintf("out%d_count < %d", i, len(b.calls)))
	}
	b.printf("initial begin reset = 1; repeat (4) #1 clock = !clock; #1 reset = 0;")
	b.printf("for (integer n = 0; n < %d && (%s); n = n + 1) #1 clock = !clock;", 2*maxCycles, strings.Join(pending, " || "))
	for i, t := range inputs {
		if ir.IsMemRef(t) {
			size, _ := ir.NumElements(t)
			b.printf(`for (integer n = 0; n < %d; n = n + 1) $display("%d.in%d %%0d", $signed(memory%[3]d[n]));`, size, b.id, i)
		}
	}
	b.printf("end\nendmodule")
	return b.text.String()
}

// sometimes is true in three cycles of four.
const sometimes = "($random & 3) != 0"

func (b *bench) source(i int, hasData bool) {
	b.printf("integer in%d_count = 0;", i)
	b.printf("always @(posedge clock) if (!reset && (!in%[1]d_valid || in%[1]d_ready)) begin in%[1]d_valid <= 0;", i)
	b.printf("if (in%[1]d_count < %[2]d && %[3]s) begin in%[1]d_valid <= 1; in%[1]d_count <= in%[1]d_count + 1;", i, len(b.calls), sometimes)
	for n, words := range b.calls {
		if hasData {
			b.printf("if (in%[1]d_count == %[2]d) in%[1]d <= %[3]s;", i, n, literal(words[i]))
		}
	}
	b.printf("end end")
}

func literal(number string) string {
	if digits, negative := strings.CutPrefix(number, "-"); negative {
		return "-128'd" + digits
	}
	return "128'd" + number
}

func (b *bench) sink(i int) {
	b.printf("integer out%d_count = 0;", i)
	b.printf("always @(posedge clock) if (!reset) begin out%d_ready <= %s;", i, sometimes)
	b.printf(`if (out%[1]d_valid && out%[1]d_ready) begin out%[1]d_count <= out%[1]d_count + 1; $display("%[2]d.out%[1]d %%0d", $signed(%[3]s)); end end`,
		i, b.id, b.or(fmt.Sprint("out", i)))
}

func (b *bench) memory(i int, t ir.Type) {
	size, _ := ir.NumElements(t)
	b.printf("reg [%d:0] memory%d [0:%d];", ir.BitWidth(ir.ElemOrSelf(t))-1, i, size-1)
	b.printf("initial begin for (integer n = 0; n < %d; n = n + 1) memory%d[n] = 0;", size, i)
	for n, word := range strings.Split(b.calls[0][i], ",") {
		b.printf("memory%d[%d] = %s;", i, n, literal(word))
	}
	b.printf("end")
	for n := 0; slices.Contains(b.ports, fmt.Sprintf("in%d_ld%d_addr_valid", i, n)); n++ {
		port := fmt.Sprintf("in%d_ld%d", i, n)
		b.serve(port+"_addr", port+"_data", fmt.Sprintf("%s_data <= memory%d[%s]", port, i, b.or(port+"_addr")))
	}
	for n := 0; slices.Contains(b.ports, fmt.Sprintf("in%d_st%d_valid", i, n)); n++ {
		port := fmt.Sprintf("in%d_st%d", i, n)
		b.serve(port, port+"_done", fmt.Sprintf("memory%d[%s] <= %s_data", i, b.or(port+"_address"), port))
	}
}

// serve takes one request at a time, acts on it and replies.
func (b *bench) serve(request, reply, action string) {
	b.printf(`always @(posedge clock) if (!reset)
  if (%[1]s_valid && %[1]s_ready) begin %[3]s; %[1]s_ready <= 0; %[2]s_valid <= 1; end
  else if (!%[2]s_valid) %[1]s_ready <= %[4]s;
  else if (%[2]s_ready) %[2]s_valid <= 0;`, request, reply, action, sometimes)
}

// outcomes returns what each call gave, as handshake-runner prints it.
func (b *bench) outcomes(log map[string][]string) (lines []string) {
	inputs, results := b.signature()
	for n := range b.calls {
		var words []string
		for i := range len(results) + 1 {
			switch tokens := log[fmt.Sprintf("%d.out%d", b.id, i)]; {
			case len(tokens) != len(b.calls):
				words = append(words, fmt.Sprintf("(out%d has %d tokens)", i, len(tokens)))
			case i < len(results):
				words = append(words, tokens[n])
			}
		}
		for i, t := range inputs {
			if ir.IsMemRef(t) {
				words = append(words, strings.Join(log[fmt.Sprintf("%d.in%d", b.id, i)], ","))
			}
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return lines
}
