package verifydiag

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/llvmflag"
	"github.com/mlirtest/mlirtest/internal/source"
)

// Flags is a tool's command line, in LLVM's syntax. Its methods Bool, String, Uint and List declare
// flags, and ParseCall reads them.
type Flags = llvmflag.Set

// A Driver is one call of a tool that splits its input and verifies its diagnostics. [Tool] makes one
// for each call. Make your own, with [NewDriver], for a tool that has further flags.
type Driver struct {
	Output       string // -o; standard output if it is empty or "-"
	InputMarker  string // --split-input-file; the input is one part if it is empty
	OutputMarker string // --output-split-marker
	Verify       bool   // --verify-diagnostics
	Options             // of the verifier

	// ForEach, if set, calls compile for each number below n, and may do so in parallel.
	// The output is the same as without it.
	ForEach func(n int, compile func(i int))

	markOnlyOutput bool // if no part has output, there are no markers either
}

// NewDriver declares a driver's flags, which set its fields when they are parsed.
func NewDriver(flags *Flags) *Driver {
	d := &Driver{OutputMarker: DefaultMarker}
	flags.String(&d.Output, "o", "Output file, written only if all goes well").Meta = "filename"
	flags.Func("split-input-file", "Process each part between '// -----' lines, or this marker, by itself", func(marker string) error {
		d.InputMarker = cmp.Or(marker, DefaultMarker)
		return nil
	}).Arity = llvmflag.Optional
	flags.String(&d.OutputMarker, "output-split-marker", "What to put between the outputs of the parts")
	flags.Add(llvmflag.Flag{
		Name: "verify-diagnostics", Meta: "all|only-expected", Arity: llvmflag.Optional,
		Help: "Check diagnostics against the input's expected-* comments",
		Set: func(level string) error {
			d.Verify, d.OnlyExpected = true, level == "only-expected"
			return llvmflag.CheckChoice(cmp.Or(level, "all"), []string{"all", "only-expected"})
		},
	})
	return d
}

// A Part is one chunk of the input, while it is compiled. What is written to it is its output.
type Part struct {
	Chunk
	Name string // of the input, for diagnostics

	// Output is what the part compiles to, in pieces. It goes to the file that -o names.
	Output [][]byte
	// Stdout and Stderr are the tool's streams, with the text of each part kept together.
	Stdout, Stderr io.Writer
	// Verifier is nil without --verify-diagnostics. Only a caller of [Driver.RunParts] needs it.
	Verifier *Verifier
}

// Write adds to the part's output, and never fails.
func (p *Part) Write(text []byte) (int, error) {
	p.Output = append(p.Output, bytes.Clone(text))
	return len(text), nil
}

// RunParts is [Driver.Run] for a compiler that shows its own diagnostics, or else hands them to the
// part's Verifier, with the lines of the whole file. Compile reports whether the part had no error.
func (d *Driver) RunParts(ctx context.Context, call *tool.Call, name string, text []byte, compile func(*Part) bool) int {
	first := Part{Name: name, Stdout: call.Stdout, Stderr: call.Stderr}
	if d.Verify {
		first.Verifier = NewVerifier(call.Stderr, name, text, d.Options)
	}
	var output [][]byte
	var ok bool
	if chunks := Split(call.Stderr, name, text, d.InputMarker); len(chunks) == 1 {
		first.Chunk = chunks[0]
		ok = compile(&first)
		output = first.Output
	} else {
		output, ok = d.compileEach(ctx, first, chunks, compile)
	}
	if ctx.Err() != nil {
		return 1
	}
	if d.Verify {
		ok = first.Verifier.Finish(call.Stderr).OK()
	}
	// Standard output shows the parts that went well. A file is whole, or is left as it was.
	if ok || d.Output == "" || d.Output == "-" {
		if err := source.WriteResult(call, d.Output, output...); err != nil {
			_, _ = fmt.Fprintln(call.Stderr, err)
			return 1
		}
	}
	if !ok {
		return 1
	}
	return 0
}

// compileEach compiles a copy of a part for each chunk, and joins their outputs and streams in order.
func (d *Driver) compileEach(ctx context.Context, model Part, chunks []Chunk, compile func(*Part) bool) (output [][]byte, ok bool) {
	runs := make([]struct {
		part           Part
		stdout, stderr bytes.Buffer
		ok             bool
	}, len(chunks))
	compileOne := func(i int) {
		run := &runs[i]
		run.part = model
		run.part.Chunk, run.part.Stdout, run.part.Stderr = chunks[i], &run.stdout, &run.stderr
		run.ok = ctx.Err() == nil && compile(&run.part)
	}
	if d.ForEach != nil {
		d.ForEach(len(runs), compileOne)
	} else {
		for i := range runs {
			compileOne(i)
		}
	}

	var stdout, stderr []byte
	marker := []byte(d.OutputMarker + "\n")
	ok = true
	silent := true
	for i := range runs {
		run := &runs[i]
		stdout = append(stdout, run.stdout.Bytes()...)
		stderr = append(stderr, run.stderr.Bytes()...)
		if i > 0 {
			output = append(output, marker)
		}
		output = append(output, run.part.Output...)
		ok = ok && run.ok
		silent = silent && len(run.part.Output) == 0
	}
	if len(stderr) > 0 {
		_, _ = model.Stderr.Write(stderr)
	}
	if len(stdout) > 0 {
		_, _ = model.Stdout.Write(stdout)
	}
	if silent && d.markOnlyOutput {
		return nil, ok
	}
	return [][]byte{slices.Concat(output...)}, ok
}
