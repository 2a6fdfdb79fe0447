package run

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/mlirtest/mlirtest/harness/internal/outcome"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/harness/internal/update"
)

var errOtherFormat = errors.New("its format is not lit's own ShTest")

// update rewrites the expectations of a test that has failed, and returns its new result.
func (r *Runner) update(ctx context.Context, failed *outcome.Result) *outcome.Result {
	defer Lock(ctx, lockName(failed.Test)+".update")()
	return r.updateJob(failed).Do(ctx, failed)
}

func (r *Runner) updateJob(failed *outcome.Result) *update.Job {
	t, o := failed.Test, r.Options
	return &update.Job{
		Checks: o.UpdateChecks, Diagnostics: o.UpdateDiagnostics, DryRun: o.DryRun, Reviewer: o.Reviewer,
		View: &o.View, TempDir: filepath.Dir(tempBase(t)), Replay: r.replay,
		Run: func(ctx context.Context) *outcome.Result {
			result := &outcome.Result{Result: report.Result{Test: t, Start: failed.Start}, Limit: failed.Limit}
			r.runFile(ctx, result)
			return result
		},
		Environment: func() ([]string, error) {
			shell, err := r.settingsFor(t).external()
			return shell.env, err
		},
	}
}
