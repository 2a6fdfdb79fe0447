package handshake

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// The passes that describe each circuit on standard output, and change nothing.
var (
	OpCount  = reportPass("handshake-op-count", "Print how many units of each kind a circuit has", writeCounts)
	PrintDot = reportPass("handshake-print-dot", "Print each circuit as a Graphviz graph", writeGraph)
)

func reportPass(name, summary string, write func(out *bytes.Buffer, circuit *ir.Op)) *pass.Def {
	return &pass.Def{Name: name, Summary: summary, On: "builtin.module", Run: func(r *pass.Run, module *ir.Op) error {
		var out bytes.Buffer
		for op := range module.Body().Ops() {
			if op.Is(Func) && op.Body() != nil {
				write(&out, op)
			}
		}
		r.Unchanged()
		_, err := out.WriteTo(r.Stdout())
		return err
	}}
}

// writeCounts writes comments, so that the IR after them can still be read.
func writeCounts(out *bytes.Buffer, circuit *ir.Op) {
	counts := map[string]int{}
	for op := range circuit.Body().Ops() {
		if !op.Has(ir.Terminator) {
			counts[op.Name()]++
		}
	}
	fmt.Fprintf(out, "// %v\n", ir.SymbolRef(circuit.SymbolName()))
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		fmt.Fprintf(out, "// %7d %s\n", counts[name], name)
	}
}

// writeGraph draws a node for each port and unit, and an edge for each use of a channel.
func writeGraph(out *bytes.Buffer, circuit *ir.Op) {
	quoted := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace
	fmt.Fprintf(out, "digraph \"%s\" {\n  node [shape=box]\n", quoted(circuit.SymbolName()))
	node := func(id, label, style string) { fmt.Fprintf(out, "  %s [label=\"%s\"%s]\n", id, quoted(label), style) }
	body, sources := circuit.Body(), map[*ir.Value]string{}
	for i, name := range PortNames(circuit, ArgNamesAttr) {
		sources[body.Arg(i)] = fmt.Sprint("in", i)
		node(sources[body.Arg(i)], name, ", shape=diamond")
	}
	for i, name := range PortNames(circuit, ResultNamesAttr) {
		node(fmt.Sprint("out", i), name, ", shape=diamond")
	}
	ops := slices.Collect(body.Ops())
	for i, op := range ops[:len(ops)-1] {
		id, label := fmt.Sprint("u", i), strings.TrimPrefix(op.Name(), "handshake.")
		for _, detail := range []string{"value", "module"} {
			if attr := op.FindAttr(detail); attr != nil {
				label += " " + attr.String()
			}
		}
		node(id, label, "")
		for _, v := range op.Results() {
			sources[v] = id
		}
	}
	for i, op := range ops {
		for at, v := range op.Operands() {
			to, style := fmt.Sprint("u", i), ""
			if i == len(ops)-1 {
				to = fmt.Sprint("out", at)
			}
			if IsControl(v.Type()) {
				style = " [style=dashed]"
			}
			fmt.Fprintf(out, "  %s -> %s%s\n", sources[v], to, style)
		}
	}
	out.WriteString("}\n")
}
