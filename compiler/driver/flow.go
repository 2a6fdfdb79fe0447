package driver

import (
	"context"
	"fmt"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/llvmflag"
)

// A Flow is a tool that works out its passes from flags of its own, as hlstool does. It reads,
// splits and reports as mlir-opt does.
type Flow struct {
	Overview string       // the first line of --help
	Declare  func(*Flags) // adds the tool's own flags
	// Plan is called once the flags are parsed. Output is the value of -o.
	Plan func(output string) (Plan, error)
}

// Flags is a tool's command line, in LLVM's syntax.
type Flags = llvmflag.Set

// A Plan is what a [Flow] does with each module.
type Plan struct {
	Steps []Step
	// Export, if set, gives the output after the passes, in place of the IR.
	Export func(module *ir.Op) ([][]byte, error)
	// WritesFiles means that Export writes to -o itself, and so must see one module at a time.
	WritesFiles bool
}

// A Step is a pass with its options, as they are written after its flag.
type Step struct {
	Pass    *pass.Def
	Options string
}

// RunFlow runs a flow with the compiler's dialects, and returns the exit status.
func (c Compiler) RunFlow(ctx context.Context, call *tool.Call, flow Flow) int {
	o := &optCall{compiler: c, call: call, optFlags: optFlags{verifyEach: true}}
	set := &Flags{Overview: flow.Overview, Usage: "<input file>", MaxArgs: 1}
	flow.Declare(set)
	o.declareFiles(set)
	o.declareDiagnostics(set)
	o.dumps.declare(set, c.Passes)
	declarePrinting(set, &o.print)
	set.Bool(&o.verifyEach, "verify-each", "Verify the IR after each pass (default true)")
	set.Bool(&o.parse.AllowUnregistered, "allow-unregistered-dialects", "The same as --allow-unregistered-dialect").Hidden = true
	args, status, ok := set.ParseCall(call)
	if !ok {
		return status
	}
	plan, err := flow.Plan(o.parts.Output)
	if err != nil {
		return Fail(call.Stderr, fmt.Errorf("%s: error: %w", call.Name, err))
	}
	o.trustInput = false // the lowerings rely on the verifier
	o.passes, o.export = plan.Steps, plan.Export
	if plan.WritesFiles {
		o.parts.Output, o.sequential = "", true
	}
	return o.run(ctx, args)
}
