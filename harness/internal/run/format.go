package run

import (
	"context"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/outcome"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/internal/script"
)

// runByFormat leaves a test to GoogleTest or to the suite's own Python class.
func (r *Runner) runByFormat(ctx context.Context, result *outcome.Result) {
	t := result.Test
	result.Result.Result = t.Execute(ctx, config.ExecOptions{Timeout: result.Limit, RunScript: r.runForFormat})
	if names(r.Options.XfailNot, t) {
		result.Code = expectSuccess(result.Code)
	} else if names(r.Options.Xfail, t) {
		result.Code = expectFailure(result.Code)
		for i, c := range result.Cases {
			if c.Result.Code == report.Fail { // the shard is expected to fail, not each of its cases
				result.Cases[i].Result.Code = report.XFail
			}
		}
		result.Replaced = result.Replaced && result.Code != report.XPass
	}
}

// runForFormat runs RUN lines, or the given commands, for a Python format that builds on lit's.
func (r *Runner) runForFormat(ctx context.Context, t *config.Test, commands []script.Command) config.Result {
	result := &outcome.Result{Result: report.Result{Test: t}, Limit: r.timeout(t)}
	if commands == nil {
		r.runFile(ctx, result)
	} else {
		result.Commands = commands
		r.attempt(ctx, result)
	}
	result.Output = result.Transcript()
	return result.Result.Result
}
