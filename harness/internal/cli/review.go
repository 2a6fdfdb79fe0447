package cli

import (
	"context"
	"slices"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/harness/internal/update"
)

// runAll runs the tests. Under --review it first finds those that an update would change, on all
// the workers, and then takes these one at a time so that nothing interrupts the questions.
func (s *session) runAll(ctx context.Context, tests []*config.Test, workers int, finish func(*report.Result)) error {
	if !s.options.review {
		return s.runner.RunAll(ctx, tests, workers, finish)
	}
	o := s.runner.Options
	wouldChange := map[*config.Test]bool{}
	o.DryRun, o.Reviewer = true, nil
	err := s.runner.RunAll(ctx, tests, workers, func(r *report.Result) {
		if r.Diff == "" {
			finish(r)
		} else {
			wouldChange[r.Test] = true
		}
	})
	if err != nil {
		return err
	}
	o.DryRun, o.Reviewer = false, update.NewReviewer(s.call.Stdin, s.call.Stdout)
	return s.runner.RunAll(ctx, slices.DeleteFunc(slices.Clone(tests), func(t *config.Test) bool { return !wouldChange[t] }), 1, finish)
}
