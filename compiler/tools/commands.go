package tools

import "github.com/mlirtest/mlirtest/harness/tool"

// Command is a tool under one of its names.
type Command struct {
	Name    string
	Summary string
	Run     tool.Func
}

// Commands lists the tools.
func Commands() []Command {
	return []Command{
		{"mlir-opt", "verify, transform and print MLIR", Opt},
		{"circt-opt", "mlir-opt, under CIRCT's name", Opt},
		{"polygeist-opt", "mlir-opt, under Polygeist's name", Opt},
		{"rocmlir-opt", "mlir-opt, under rocMLIR's name", Opt},
		{"mlir-translate", "write MLIR in another format, such as LLVM IR", Translate},
		{"mlir-runner", "run an MLIR program in the interpreter", Runner},
		{"mlir-cpu-runner", "mlir-runner, under its old name", Runner},
		{"handshake-runner", "run a function or a Handshake circuit on arguments", HandshakeRunner},
		{"hlstool", "compile functions to Handshake circuits and Verilog", HLSTool},
	}
}

// All returns the tools by name, for a test suite to run in process.
func All() map[string]tool.Func {
	all := map[string]tool.Func{}
	for _, c := range Commands() {
		all[c.Name] = c.Run
	}
	return all
}
