// Command toy is the compiler of the tutorial, for a language of saturating 16-bit numbers.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/mlirtest/mlirtest/compiler/fuzz"
	"github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/harness"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/verifydiag"
)

func commands() map[string]tool.Func {
	compiler := tools.Standard()
	compiler.Dialects = append(compiler.Dialects, Toy)
	compiler.Passes = append(compiler.Passes, Lower, Cancel)
	return map[string]tool.Func{
		"toy-compile":   verifydiag.Tool(compile),
		"toy-opt":       compiler.Opt,
		"toy-run":       compiler.Runner,
		"toy-translate": compiler.Translate,
		"toy-fuzz":      fuzz.Tool(compiler, Toy),
	}
}

func main() {
	call := harness.ProcessCall()
	if len(call.Args) > 0 {
		call.Name, call.Args = "toy-"+call.Args[0], call.Args[1:]
	}
	run := commands()[call.Name]
	if run == nil {
		fmt.Fprintln(os.Stderr, "usage: toy compile|opt|run|translate|fuzz [arguments]")
		os.Exit(2)
	}
	os.Exit(run(context.Background(), call))
}
