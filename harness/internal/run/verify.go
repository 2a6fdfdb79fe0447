package run

import (
	"context"
	"strconv"

	"github.com/mlirtest/mlirtest/harness/internal/miscompile"
	"github.com/mlirtest/mlirtest/harness/internal/outcome"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/shell"
)

// keepPassInputs has an attempt keep what --verify-execution will need.
func keepPassInputs(result *outcome.Result, options *shell.Options) {
	result.PassInputs = nil
	excuse := options.Excuse
	options.Excuse = func(command script.Command, pipeline *shell.PipelineResult) bool {
		miscompile.KeepInputs(result, pipeline)
		return excuse != nil && excuse(command, pipeline)
	}
}

// verifyExecution fails a test that has passed, if its passes change what a function does.
func (r *Runner) verifyExecution(ctx context.Context, result *outcome.Result) {
	if r.detector == nil || !result.Passed() || result.Shell == nil {
		return
	}
	ran := result
	if result.Test.Config.ExternalShell { // which does not tell what each command read
		ran = r.replay(ctx, result, nil)
	}
	r.detector.Check(ctx, result, ran, r.settingsFor(result.Test).resolve)
	if ctx.Err() != nil {
		result.Code = report.Skipped
	}
}

// verifyFlags returns the flags that compare a test's programs in the same way again.
func (o *Options) verifyFlags() []string {
	if !o.VerifyExecution {
		return nil
	}
	flags := []string{"--verify-execution"}
	if o.Comparison.Seed != 0 {
		flags = append(flags, "--verify-execution-seed="+strconv.Itoa(o.Comparison.Seed))
	}
	if o.Comparison.Effort != 0 {
		flags = append(flags, "--verify-execution-effort="+strconv.Itoa(o.Comparison.Effort))
	}
	if o.Comparison.Aliasing {
		flags = append(flags, "--verify-execution-aliasing")
	}
	if o.Comparison.Poison {
		flags = append(flags, "--verify-execution-poison")
	}
	return flags
}
