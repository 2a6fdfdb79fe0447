package driver

import (
	"context"
	"errors"
	"fmt"

	"github.com/mlirtest/mlirtest/compiler/execute"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/harness/tool"
)

// compareRuns is mlir-runner --same-as: --verify-execution for the output of another compiler.
func (c Compiler) compareRuns(ctx context.Context, call *tool.Call, flags *runnerFlags, input string) int {
	var texts [2]*Input
	var modules [2]*ir.Op
	for i, name := range []string{flags.original, input} {
		in, err := ReadInput(call, name)
		if err != nil {
			return Fail(call.Stderr, err)
		}
		file, err := c.Load(in, true)
		if err != nil {
			in.Report(call.Stderr, err)
			return 1
		}
		execute.Expose(file.Op, flags.entry)
		texts[i], modules[i] = in, file.Op
	}
	reference := execute.NewReference(modules[0])
	reference.VScale = int64(flags.vscale)
	if flags.narrowIndex {
		reference.IndexWidth = 32
	}
	verdict, err := reference.Compare(ctx, modules[1], nil)
	if err != nil {
		return Fail(call.Stderr, err)
	}
	for _, s := range verdict.Skipped {
		texts[0].Report(call.Stderr, ir.Errorf(s.Loc, "--same-as could not run @%s: %s", s.Function, s.Reason).WithSeverity(ir.Remark))
	}
	switch m := verdict.Mismatch; {
	case m != nil:
		texts[0].Report(call.Stderr, ir.Errorf(m.Loc, "the input has changed the behaviour of %v", m))
		return 1
	case verdict.Compared == 0:
		Fail(call.Stderr, errors.New("error: --same-as found no function that runs in both programs"))
		return 2
	}
	_, _ = fmt.Fprintf(call.Stdout, "functions that behave the same: %d\n", verdict.Compared)
	return 0
}
