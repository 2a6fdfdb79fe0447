package run

import (
	"context"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/outcome"
	"github.com/mlirtest/mlirtest/harness/internal/update"
	"github.com/mlirtest/mlirtest/harness/tool"
)

// Analyze looks at a test's text as lint does, for a caller that has no runner.
func Analyze(t *config.Test, text []byte) Analysis {
	idle := &Runner{call: &tool.Call{}, Options: &Options{}, Found: &config.Discovery{}}
	return idle.analyze(t, text)
}

// Propose returns what --update would write for a test that has failed, and writes nothing.
func (r *Runner) Propose(ctx context.Context, failed *outcome.Result) ([]update.Change, error) {
	if failed.Test.Config.Format != config.ShTest {
		return nil, errOtherFormat
	}
	job := r.updateJob(failed)
	job.Checks, job.Diagnostics = true, true
	return job.Propose(ctx, failed)
}
