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
	wouldChange := map[*config.Test]*report.Result{}
	o.DryRun, o.Reviewer = true, nil
	stopped := s.runner.RunAll(ctx, tests, workers, func(r *report.Result) {
		if r.Diff == "" {
			finish(r)
		} else {
			wouldChange[r.Test] = r
		}
	})
	toReview := slices.DeleteFunc(slices.Clone(tests), func(t *config.Test) bool { return wouldChange[t] == nil })
	if stopped == nil {
		o.DryRun, o.Reviewer = false, update.NewReviewer(s.call.Stdin, s.call.Stdout)
		stopped = s.runner.RunAll(ctx, toReview, 1, func(r *report.Result) {
			delete(wouldChange, r.Test)
			finish(r)
		})
	}
	// If the run has stopped early, the tests whose turn never came have failed all the same.
	for _, t := range toReview {
		if r := wouldChange[t]; r != nil {
			r.Diff, r.Explanation = "", "not updated: the run stopped before its review\n"
			finish(r)
		}
	}
	return stopped
}
