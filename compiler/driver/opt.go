package driver

import (
	"context"
	"errors"

	"github.com/mlirtest/mlirtest/compiler/compare"
	"github.com/mlirtest/mlirtest/compiler/internal/parallel"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/llvmflag"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// optCall is one call of a *-opt tool, or of mlir-translate.
type optCall struct {
	optFlags
	compiler Compiler
	call     *tool.Call
	input    *Input
	color    bool
	compared bool // --verify-execution has run some function on both sides

	translation *Translation // nil except in mlir-translate

	export func(module *ir.Op) ([][]byte, error) // if set, gives the output after the passes, in place of the IR
}

// Opt is mlir-opt with the compiler's dialects and passes. It is a [tool.Func].
func (c Compiler) Opt(ctx context.Context, call *tool.Call) int {
	o := &optCall{compiler: c, call: call}
	args, status, ok := o.declare(c).ParseCall(call)
	if !ok {
		return status
	}
	return o.run(ctx, args)
}

// run compiles the input that the arguments name, and returns the exit status.
func (o *optCall) run(ctx context.Context, args []string) int {
	c, call := o.compiler, o.call
	var err error
	if o.input, err = ReadInput(call, append(args, "-")[0]); err != nil {
		return Fail(call.Stderr, err)
	}
	o.parse.Name, o.parse.Registry = o.input.Name, c.Registry()
	o.color = llvmflag.UsesColor(o.forceColor, call, call.Stderr)
	if o.parts.Verify {
		o.showOps = false
		o.parts.ReadFile = o.input.readOther
	}
	if !o.oneAtATime() {
		o.parts.ForEach = parallel.For
	}
	status := o.parts.RunParts(ctx, call, o.input.Name, o.input.Text, func(chunk *verifydiag.Part) bool {
		p := &part{optCall: o, stdout: chunk.Stdout, stderr: chunk.Stderr, verifier: chunk.Verifier}
		output, err := p.compile(ctx, chunk.Chunk)
		chunk.Output = output
		return err == nil
	})
	if status == 0 && o.verifyExecution && !o.compared {
		Fail(call.Stderr, errors.New("error: --verify-execution could not compare any function"))
		return int(compare.Unknown)
	}
	return status
}
