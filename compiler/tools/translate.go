package tools

import (
	"context"
	"errors"

	"github.com/mlirtest/mlirtest/compiler/export/llvmir"
	"github.com/mlirtest/mlirtest/compiler/export/spirvbin"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/llvmflag"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// A translation is one of mlir-translate's flags.
type translation struct {
	flag, help string
	export     func(module *ir.Op) ([]byte, error) // the module is verified
}

var translations = []translation{
	{"mlir-to-llvmir", "Write the llvm dialect as LLVM IR", llvmir.Export},
	{"serialize-spirv", "Write a spirv.module as a SPIR-V binary", spirvbin.Export},
}

// Translate is mlir-translate with the [Standard] dialects.
func Translate(ctx context.Context, call *tool.Call) int { return Standard().Translate(ctx, call) }

// Translate is mlir-translate. It splits its input and checks diagnostics as mlir-opt does.
func (c Compiler) Translate(ctx context.Context, call *tool.Call) int {
	o := &optCall{compiler: c, call: call, optFlags: optFlags{showOps: true}}
	set := &llvmflag.Set{Overview: "MLIR translation driver", Usage: "<input file>", MaxArgs: 1}
	o.declareFiles(set)
	o.declareDiagnostics(set)
	wanted := make([]bool, len(translations))
	for i, t := range translations {
		set.Bool(&wanted[i], t.flag, t.help)
	}
	args, status, ok := set.ParseCall(call)
	if !ok {
		return status
	}
	for i := range translations {
		if wanted[i] && o.translation != nil {
			return failure(call.Stderr, errors.New(call.Name+": only one translation can be performed at a time"))
		} else if wanted[i] {
			o.translation = &translations[i]
		}
	}
	if o.translation == nil {
		return failure(call.Stderr, errors.New(call.Name+": no translation is given; --help lists them"))
	}
	o.trustInput = false // an exporter relies on the verifier
	return o.run(ctx, args)
}

func (p *part) translate(chunk verifydiag.Chunk) (output []byte, err error) {
	file, err := p.read(chunk)
	if err == nil {
		output, err = p.translation.export(file.Op)
	}
	if err != nil {
		return nil, p.fail(err)
	}
	return output, nil
}
