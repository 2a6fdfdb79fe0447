package driver

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"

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
	verifier *verifydiag.Verifier // nil without --verify-diagnostics
	compared bool                 // --verify-execution has run some function on both sides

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
	if o.verifyDiagnostics != "" {
		o.showOps = false
		o.verifier = verifydiag.NewVerifier(call.Stderr, o.input.Name, o.input.Text,
			verifydiag.Options{OnlyExpected: o.verifyDiagnostics == "only-expected", ReadFile: o.input.readOther})
	}

	output, ok := o.compileParts(ctx)
	if ctx.Err() != nil {
		return 1
	}
	if o.verifier != nil {
		ok = o.verifier.Finish(call.Stderr).OK()
	}
	// Standard output shows the parts that went well. A file is whole, or is left as it was.
	if ok || o.output == "" || o.output == "-" {
		if err := writeOutput(call, o.output, output...); err != nil {
			return Fail(call.Stderr, err)
		}
	}
	if !ok {
		return 1
	}
	if o.verifyExecution && !o.compared {
		Fail(call.Stderr, errors.New("error: --verify-execution could not compare any function"))
		return int(compare.Unknown)
	}
	return 0
}

// compileParts compiles the parts of the input in parallel, and joins their outputs in order.
func (o *optCall) compileParts(ctx context.Context) (output [][]byte, ok bool) {
	chunks := verifydiag.Split(o.call.Stderr, o.input.Name, o.input.Text, o.inputMarker)
	if len(chunks) == 1 {
		output, err := (&part{optCall: o, stdout: o.call.Stdout, stderr: o.call.Stderr}).compile(ctx, chunks[0])
		return output, err == nil
	}
	outputs, errs := make([][][]byte, len(chunks)), make([]error, len(chunks))
	streams := make([]struct{ stdout, stderr bytes.Buffer }, len(chunks))
	compile := func(i int) {
		errs[i] = ctx.Err()
		if errs[i] != nil {
			return
		}
		p := &part{optCall: o, stdout: &streams[i].stdout, stderr: &streams[i].stderr}
		var err error
		if outputs[i], err = p.compile(ctx, chunks[i]); err != nil {
			errs[i] = errReported // err would keep the part's IR alive
		}
	}
	if o.oneAtATime() {
		for i := range chunks {
			compile(i)
		}
	} else {
		parallel.For(len(chunks), compile)
	}
	writeAll(o.call.Stderr, len(chunks), func(i int) []byte { return streams[i].stderr.Bytes() })
	writeAll(o.call.Stdout, len(chunks), func(i int) []byte { return streams[i].stdout.Bytes() })
	marker := []byte(o.outputMarker + "\n")
	for i, pages := range outputs {
		if i > 0 {
			output = append(output, marker)
		}
		output = append(output, pages...)
	}
	return [][]byte{slices.Concat(output...)}, errors.Join(errs...) == nil
}

// writeAll writes n pieces in one call.
func writeAll(w io.Writer, n int, piece func(i int) []byte) {
	var all []byte
	for i := range n {
		all = append(all, piece(i)...)
	}
	if len(all) > 0 {
		_, _ = w.Write(all)
	}
}
