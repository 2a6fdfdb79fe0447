package cli

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/mlirtest/mlirtest/harness/internal/audit"
	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/findings"
	"github.com/mlirtest/mlirtest/harness/internal/lint"
	"github.com/mlirtest/mlirtest/harness/internal/run"
)

// inspect prints what is wrong with the tests themselves, and returns the exit status.
func (s *session) inspect(ctx context.Context, tests []*config.Test) int {
	if len(tests) == 0 {
		return s.nothingSelected()
	}
	selected := len(tests)
	tests = slices.DeleteFunc(tests, func(t *config.Test) bool { return t.Config.Format != config.ShTest })
	if len(tests) == 0 {
		s.errorf("%s: error: none of these tests has lit's own ShTest format, the only one that can be looked into", s.call.Name)
		return exitUsage
	}
	if len(tests) < selected {
		s.note("Tests left out, as their format is not lit's own ShTest: %d", selected-len(tests))
	}
	o := s.options.inspection
	var baseline *findings.Baseline
	var err error
	if o.baseline != "" {
		if baseline, err = findings.ReadBaseline(s.call.Path(o.baseline), o.updateBaseline); err != nil {
			s.errorf("%s: error: %v", s.call.Name, err)
			return exitUsage
		}
	}
	result := findings.Run{Reports: s.inspectAll(ctx, tests), View: s.options.View, Version: o.version}
	if ctx.Err() != nil {
		s.listFixedFiles(result.Reports)
		return exitInterrupted
	}
	if o.updateBaseline {
		err = baseline.Update(result.Reports, o.wasApplied)
	}
	if baseline != nil && err == nil {
		result.Accepted, result.Gone = baseline.Hide(result.Reports, o.wasApplied)
	}
	printf(s.call.Stdout, "%s", o.formatted(result))
	hasFindings := slices.ContainsFunc(result.Reports, func(r *audit.Report) bool { return len(r.Findings) > 0 })
	if err == nil && !hasFindings && isNoneAudited(result.Reports) {
		err = errors.New("no test passes, so none could be audited")
	}
	switch {
	case err != nil:
		s.errorf("%s: error: %v", s.call.Name, err)
		return exitUsage
	case hasFindings:
		return exitFailed
	}
	return 0
}

func isNoneAudited(reports []*audit.Report) bool {
	return slices.ContainsFunc(reports, func(r *audit.Report) bool { return r.Failed }) &&
		!slices.ContainsFunc(reports, func(r *audit.Report) bool { return r.NotAudited == "" })
}

// listFixedFiles keeps a run that is cut short from changing a file without a word.
func (s *session) listFixedFiles(reports []*audit.Report) {
	for _, r := range reports {
		if len(r.Fixed) > 0 {
			s.errorf("%s: findings fixed: %d", r.File.Name, len(r.Fixed))
		}
	}
}

// inspectAll returns the reports of the tests, in the order of their files.
func (s *session) inspectAll(ctx context.Context, tests []*config.Test) []*audit.Report {
	o := s.options.inspection
	how := run.Inspection{Audit: o.audit, Strength: o.strength, Fix: o.fix, Wants: o.wants}
	reports := make([]*audit.Report, len(tests))
	var next atomic.Int64
	var pool sync.WaitGroup
	for range min(s.options.workers, len(tests)) {
		pool.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(tests) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				reports[i] = s.runner.Inspect(ctx, tests[i], how)
			}
		})
	}
	pool.Wait()
	reports = slices.DeleteFunc(reports, func(r *audit.Report) bool { return r == nil })
	slices.SortStableFunc(reports, func(a, b *audit.Report) int { return strings.Compare(a.Path, b.Path) })
	return reports
}

func (o *inspectionOptions) wants(rule lint.Rule) bool {
	return (len(o.only) == 0 || slices.Contains(o.only, rule)) && !slices.Contains(o.disabled, rule)
}

// wasApplied reports whether a test would have a finding of this rule, if it deserved one.
func (o *inspectionOptions) wasApplied(r *audit.Report, rule lint.Rule) bool {
	hasRun := o.audit && r.NotAudited == ""
	return o.wants(rule) && slices.ContainsFunc(lint.Rules(), func(d lint.Description) bool {
		return d.Rule == rule && (hasRun || d.Reach == lint.WithoutRun)
	})
}

func (o *inspectionOptions) formatted(result findings.Run) string {
	switch {
	case o.format == "json":
		return result.JSON()
	case o.format == "sarif":
		return result.SARIF()
	case o.format == "github" || o.format == "" && result.View.Workspace != "":
		result.View.Workspace = cmp.Or(result.View.Workspace, result.View.Dir)
		return result.Text() + result.Annotations()
	}
	return result.Text()
}
