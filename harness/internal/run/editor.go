package run

import (
	"context"
	"slices"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/outcome"
	"github.com/mlirtest/mlirtest/harness/internal/update"
	"github.com/mlirtest/mlirtest/internal/script"
)

// Expand returns a test's commands after substitution. It needs no runner, and runs nothing.
func Expand(t *config.Test, s *script.Script) ([]script.Command, error) {
	table := script.NewTable(slices.Concat(t.Config.ExtraSubstitutions, t.Config.Substitutions))
	return s.Expand(expansion(t, table, featuresOf(t)))
}

// Propose returns what --update would write for a test that has failed, and writes nothing.
func (r *Runner) Propose(ctx context.Context, failed *outcome.Result) ([]update.Change, error) {
	job := r.updateJob(failed)
	job.Checks, job.Diagnostics = true, true
	return job.Propose(ctx, failed)
}
