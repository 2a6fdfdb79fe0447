package driver

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/syntax"
	"github.com/mlirtest/mlirtest/internal/source"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// A part is the compilation of one chunk of the input.
type part struct {
	*optCall
	stdout, stderr io.Writer
	verifier       *verifydiag.Verifier // nil without --verify-diagnostics
	timer          *pass.Timer          // nil without --mlir-timing
}

// compile returns the text of a chunk after the passes, in pieces. It reports its own errors.
func (p *part) compile(ctx context.Context, chunk verifydiag.Chunk) ([][]byte, error) {
	if p.translation != nil {
		output, err := p.translate(chunk)
		return [][]byte{output}, err
	}
	if p.timing.enabled {
		p.timer = &pass.Timer{Name: "root"}
		defer func() { _, _ = io.WriteString(p.stderr, p.timing.report(p.timer, !p.oneAtATime())) }()
		defer p.timer.Start()()
	}
	file, err := p.read(chunk)
	if err != nil {
		return nil, p.fail(err)
	}
	pipeline, config, err := p.plan(file)
	if err != nil {
		return nil, p.fail(err)
	}
	if p.dumpPipeline {
		_, _ = fmt.Fprintf(p.stderr, "Pass Manager with %d passes:\n%s\n\n", pipeline.Len(), pipeline.Pretty())
	}
	if p.reproducers.onFailure != "" {
		config.Hooks = slices.Insert(config.Hooks, 0, p.reproduceFailure(file, pipeline))
	}
	if p.reproducers.always != "" {
		if err := source.WriteResult(p.call, p.reproducers.always, p.reproducer(file, pipeline.String())); err != nil {
			return nil, p.fail(err)
		}
	}
	if err := pipeline.Run(ctx, file.Op, config); err != nil {
		return nil, err
	}
	defer p.timer.Part("Output").Start()()
	if p.export != nil {
		output, err := p.export(file.Op)
		return output, p.fail(err)
	}
	options := p.print
	options.Resources = file.Resources
	options.AssumeVerified = options.AssumeVerified || !p.trustInput && (!config.NoVerify || pipeline.Len() == 0)
	pages := syntax.PrintPages(file.Op, options)
	pages[len(pages)-1] = append(pages[len(pages)-1], '\n')
	return pages, nil
}

func (p *part) read(chunk verifydiag.Chunk) (*syntax.File, error) {
	defer p.timer.Part("Parser").Start()()
	config := p.parse
	config.Line, config.Column = chunk.Line, chunk.Column
	if p.trustInput {
		return syntax.Parse(chunk.Text, config)
	}
	file, err := load(chunk.Text, config)
	if err == nil && p.verifyRoundTrip {
		err = checkRoundTrip(file.Op, p.parse)
	}
	return file, err
}

// checkRoundTrip checks that both forms of an operation's text parse back to the same IR.
func checkRoundTrip(op *ir.Op, config syntax.Config) error {
	config.Name, config.NoImplicitModule = "<round trip>", true
	for _, generic := range []bool{true, false} {
		// A custom form may leave out locations, as vector.mask does for the operation within it.
		compared := syntax.PrintOptions{Generic: true, DebugInfo: generic, LocalScope: true}
		want := syntax.Print(op, compared)
		text := syntax.Print(op, syntax.PrintOptions{Generic: generic, DebugInfo: true, AssumeVerified: true})
		again, err := load(text, config)
		if err != nil {
			return errors.Join(err, op.Errorf("failed to parse textual content back, cannot verify round-trip."))
		}
		if got := syntax.Print(again.Op, compared); !bytes.Equal(got, want) {
			return op.Errorf("textual roundTrip testing roundtripped module differs from reference:\n"+
				"<<<<<<Reference\n%s\n=====\n%s\n>>>>>roundtripped\n", want, got)
		}
	}
	return nil
}

// plan returns the passes to run on a file, and how to run them.
func (p *part) plan(file *syntax.File) (*pass.Pipeline, pass.Config, error) {
	config := pass.Config{
		Dialects:   p.parse.Registry,
		NoVerify:   !p.verifyEach,
		Sequential: p.oneAtATime(),
		Timer:      p.timer,
		Prepare:    p.prepare,
		Report:     p.report,
		Stdout:     p.stdout,
		Stderr:     p.stderr,
	}
	if p.dumps.moduleScope && !p.sequential {
		return nil, config, errors.New("IR print for module scope can't be setup on a pass-manager without disabling multi-threading first.\n") //nolint:staticcheck // LLVM's text
	}
	if p.dumps.wanted() {
		config.Hooks = append(config.Hooks, p.dumps.hook(p.call, p.print))
	}
	if p.verifyExecution {
		config.Hooks = slices.Insert(config.Hooks, 0, p.executionHook(file.Op))
	}
	pipeline := &pass.Pipeline{Anchor: file.Op.Name()}
	var err error
	if p.runReproducer {
		if pipeline, err = takeReproducer(file, p.compiler.Passes, &config); err != nil {
			return nil, config, err
		}
	}
	if p.pipeline != nil {
		if len(p.passes) > 0 {
			return nil, config, errors.New("'-pass-pipeline' option can't be used with individual pass options")
		}
		pipeline, err = p.compiler.Passes.Parse(*p.pipeline)
	}
	for i := 0; i < len(p.passes) && err == nil; i++ {
		err = pipeline.Add(p.compiler.Passes, p.passes[i].Pass, p.passes[i].Options)
	}
	// LLVM shows a bad value as it does for any flag, and the rest as a diagnostic.
	if bad, ok := errors.AsType[*pass.OptionError](err); ok {
		_, _ = fmt.Fprintf(p.stderr, "%s: %v\n", p.call.Name, bad)
		err = errors.New(strings.TrimPrefix(err.Error(), bad.Error()))
	}
	return pipeline, config, err
}

func (p *part) fail(err error) error {
	for _, d := range ir.Diagnostics(err, ir.Loc{}) {
		p.report(p.prepare(d))
	}
	return err
}

func (p *part) prepare(d *ir.Diagnostic) *ir.Diagnostic { return spellOut(d, p.showOps, p.print) }

// report shows a prepared diagnostic, or checks it against the input's expectations.
func (p *part) report(d *ir.Diagnostic) {
	switch {
	case d.Severity == ir.Warning && p.verbosity == "errors":
	case d.Severity == ir.Remark && (p.verbosity == "errors" || p.verbosity == "warnings"):
	case d.Severity == ir.Note && p.hideNotes:
	case p.verifier == nil:
		_, _ = p.stderr.Write(p.input.render(d, p.color))
	default:
		p.verifier.Check(p.stderr, placed(d))
		for _, note := range d.Notes {
			p.verifier.Check(p.stderr, placed(note))
		}
	}
}
