package tools

import (
	"context"

	"github.com/mlirtest/mlirtest/harness/tool"
)

// Commands lists the tools.
func Commands() []tool.Command {
	return []tool.Command{
		{Name: "mlir-opt", Summary: "verify, transform and print MLIR", Run: Opt},
		{Name: "circt-opt", Summary: "mlir-opt, under CIRCT's name", Run: Opt},
		{Name: "polygeist-opt", Summary: "mlir-opt, under Polygeist's name", Run: Opt},
		{Name: "rocmlir-opt", Summary: "mlir-opt, under rocMLIR's name", Run: Opt},
		{Name: "mlir-translate", Summary: "write MLIR in another format, such as LLVM IR", Run: Translate},
		{Name: "mlir-runner", Summary: "run an MLIR program in the interpreter", Run: Runner},
		{Name: "mlir-cpu-runner", Summary: "mlir-runner, under its old name", Run: Runner},
		{Name: "handshake-runner", Summary: "run a function or a Handshake circuit on arguments", Run: handshakeRunner},
		{Name: "hlstool", Summary: "compile functions to Handshake circuits and Verilog", Run: hlsTool},
	}
}

// All returns the tools by name, for a test suite to run in process.
func All() map[string]tool.Func { return tool.ByName(Commands()) }

// Opt is mlir-opt with the [Standard] dialects and passes.
func Opt(ctx context.Context, call *tool.Call) int { return Standard().Opt(ctx, call) }

// Translate is mlir-translate with the [Standard] dialects.
func Translate(ctx context.Context, call *tool.Call) int { return Standard().Translate(ctx, call) }

// Runner is mlir-runner with the [Standard] dialects.
func Runner(ctx context.Context, call *tool.Call) int { return Standard().Runner(ctx, call) }

// Compare runs programs before and after their passes, for the Compare field of a harness.Host.
func Compare(ctx context.Context, call *tool.Call) int { return Standard().Compare(ctx, call) }
