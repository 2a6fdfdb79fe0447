package driver

import (
	"context"
	"errors"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/llvmflag"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// A Translation is one of mlir-translate's flags.
type Translation struct {
	Flag, Help string
	Export     func(module *ir.Op) ([]byte, error) // the module is verified
}

// Translate is mlir-translate. It splits its input and checks diagnostics as mlir-opt does.
func (c Compiler) Translate(ctx context.Context, call *tool.Call) int {
	o := &optCall{compiler: c, call: call, optFlags: optFlags{showOps: true}}
	set := &llvmflag.Set{Overview: "MLIR translation driver", Usage: "<input file>", MaxArgs: 1}
	o.declareFiles(set)
	o.parts.OutputMarker = ""
	o.declareDiagnostics(set)
	wanted := make([]bool, len(c.Translations))
	for i, t := range c.Translations {
		set.Bool(&wanted[i], t.Flag, t.Help)
	}
	args, status, ok := set.ParseCall(call)
	if !ok {
		return status
	}
	for i := range c.Translations {
		if wanted[i] && o.translation != nil {
			return Fail(call.Stderr, errors.New(call.Name+": only one translation can be performed at a time"))
		} else if wanted[i] {
			o.translation = &c.Translations[i]
		}
	}
	if o.translation == nil {
		return Fail(call.Stderr, errors.New(call.Name+": no translation is given; --help lists them"))
	}
	o.trustInput = false // an exporter relies on the verifier
	return o.run(ctx, args)
}

func (p *part) translate(chunk verifydiag.Chunk) (output []byte, err error) {
	file, err := p.read(chunk)
	if err == nil {
		output, err = p.translation.Export(file.Op)
	}
	if err != nil {
		return nil, p.fail(err)
	}
	return output, nil
}
