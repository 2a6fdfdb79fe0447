package driver

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/mlirtest/mlirtest/compiler/compare"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/syntax"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/llvmflag"
)

// comparisonFlags are the flags that --same-as and --verify-execution share, each under its own prefix.
type comparisonFlags struct {
	seed, effort     int
	aliasing, poison bool
}

func (f *comparisonFlags) declare(set *llvmflag.Set, flag string) {
	set.Uint(&f.seed, flag+"-seed", "Which inputs --"+flag+" tries")
	set.Uint(&f.effort, flag+"-effort", "How many inputs and steps --"+flag+" spends, in percent (default 100)")
	set.Bool(&f.aliasing, flag+"-aliasing", "Let --"+flag+" pass one buffer for two arguments")
	set.Bool(&f.poison, flag+"-poison", "Let --"+flag+" pass poison")
}

func (f *comparisonFlags) options() compare.Options {
	return compare.Options{Seed: uint64(f.seed), Effort: f.effort, Aliasing: f.aliasing, Poison: f.poison}
}

// executionHook is --verify-execution. Its remarks are not checked against expectations, so that the
// flag can be added to any test.
func (p *part) executionHook(module *ir.Op) pass.Hook {
	told := map[compare.Function]bool{}
	return compare.Hook(module, p.execution.options(), func(report compare.Report) {
		p.compared = p.compared || report.ComparedAny()
		for _, f := range report.Functions {
			key := compare.Function{Name: f.Name, Loc: f.Loc}
			if f.Outcome == compare.Unknown && !told[key] {
				told[key] = true
				remark := ir.Errorf(f.Loc, "--verify-execution could not run %v", f).WithSeverity(ir.Remark)
				_, _ = p.stderr.Write(p.input.message(remark, false).Append(nil, p.color))
			}
		}
	})
}

// compareRuns is mlir-runner --same-as: --verify-execution for the output of another compiler.
func (c Compiler) compareRuns(ctx context.Context, call *tool.Call, flags *runnerFlags, input string) int {
	unknown := func(err error) int {
		Fail(call.Stderr, err)
		return int(compare.Unknown)
	}
	var texts [2]*Input
	var modules [2]*ir.Op
	for i, name := range []string{flags.original, input} {
		in, err := ReadInput(call, name)
		if err != nil {
			return unknown(err)
		}
		file, err := syntax.Parse(in.Text, syntax.Config{Name: in.Name, Registry: c.Registry(), AllowUnregistered: true})
		if err != nil {
			in.Report(call.Stderr, err)
			return int(compare.Unknown)
		}
		if err := ir.Verify(file.Op); err != nil {
			in.Report(call.Stderr, err)
			if i == 0 {
				return int(compare.Unknown)
			}
			return int(compare.Different) // no right transformation makes a valid program invalid
		}
		texts[i], modules[i] = in, file.Op
	}
	if len(bytes.TrimSpace(texts[1].Text)) == 0 {
		return unknown(errors.New("error: --same-as was given no program: its input is empty"))
	}
	options := flags.comparison.options()
	options.Entry, options.VScale = flags.entry, int64(flags.vscale)
	if flags.narrowIndex {
		options.IndexWidth = 32
	}
	report, err := compare.New(modules[0], options).Compare(ctx, modules[1])
	if err != nil {
		return unknown(err)
	}
	for _, f := range report.Functions {
		if f.Outcome == compare.Different {
			texts[0].Report(call.Stderr, ir.Errorf(f.Loc, "the input has changed the behaviour of %v", f))
		}
	}
	for _, f := range report.Functions {
		if f.Outcome == compare.Unknown {
			texts[0].Report(call.Stderr, ir.Errorf(f.Loc, "--same-as could not run %v", f).WithSeverity(ir.Remark))
		}
	}
	switch same := report.Count(compare.Same); {
	case report.Outcome() == compare.Different:
		return int(compare.Different)
	case same == 0:
		return unknown(errors.New("error: --same-as found no function that runs in both programs"))
	case report.Outcome() == compare.Unknown:
		return unknown(fmt.Errorf("error: --same-as compared only %d of the %d functions", same, len(report.Functions)))
	default:
		_, _ = fmt.Fprintf(call.Stdout, "functions that behave the same: %d\n", same)
		return int(compare.Same)
	}
}
