package run

import (
	"context"
	"fmt"
	"slices"

	"github.com/mlirtest/mlirtest/harness/internal/audit"
	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/lint"
	"github.com/mlirtest/mlirtest/harness/internal/outcome"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/harness/internal/update"
	"github.com/mlirtest/mlirtest/internal/checklint"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/shell"
	"github.com/mlirtest/mlirtest/internal/source"
)

// An Inspection says how closely to look at tests.
type Inspection struct {
	Audit    bool // run them, for the rules that need it
	Strength bool
	Fix      bool
	Wants    func(lint.Rule) bool
}

// Inspect lints or audits one test. Its report means nothing if the context has ended.
func (r *Runner) Inspect(ctx context.Context, t *config.Test, how Inspection) *audit.Report {
	if how.Audit || how.Fix {
		leave, ok := r.joinGroup(ctx, t)
		if !ok {
			return nil
		}
		defer leave()
	}
	found := r.inspect(ctx, t, how)
	if !how.Fix {
		return found
	}
	fixed, refusals := r.fix(ctx, t, found)
	if len(fixed) > 0 {
		found = r.inspect(ctx, t, how)
		found.Fixed = fixed
	}
	for i, f := range found.Findings {
		if why := refusals[f.Line]; why != "" && len(f.Edits) > 0 { // an edit moves no line
			found.Findings[i].Evidence = append(f.Evidence, "not fixed: "+why)
		}
	}
	return found
}

func (r *Runner) inspect(ctx context.Context, t *config.Test, how Inspection) *audit.Report {
	text, err := source.ReadFile(t.SourcePath())
	found := &audit.Report{Path: t.SourcePath(), File: &source.File{Name: r.Options.View.Path(t.SourcePath()), Data: text}}
	if err != nil {
		found.Findings = []lint.Finding{invalidTest(err)}
	} else {
		found.Findings = r.analyze(t, text).Findings
	}
	if how.Audit {
		r.audit(ctx, t, found, how.Strength)
	}
	found.Findings = slices.DeleteFunc(found.Findings, func(f lint.Finding) bool { return !how.Wants(f.Rule) })
	return found
}

func (r *Runner) audit(ctx context.Context, t *config.Test, found *audit.Report, strength bool) {
	test := &outcome.Result{Result: report.Result{Test: t}, Limit: r.timeout(t)}
	switch xfail, err := r.prepareText(test, found.File.Data); {
	case t.Config.Unsupported || test.Code == report.Unsupported:
		found.NotAudited = "it is unsupported here"
	case err != nil:
		found.NotAudited, found.Failed = "it cannot be run", true
	case xfail || test.KnownBug != nil:
		found.NotAudited = "it is expected to fail"
	default:
		job := audit.Job{Test: lintTest(test), Tools: &r.audited, MeasureStrength: strength}
		job.Run = func(ctx context.Context, commands []script.Command, adjust func(*shell.Options)) *outcome.Result {
			result := &outcome.Result{Result: test.Result, File: test.File, Commands: commands, Limit: test.Limit}
			r.attemptWith(ctx, result, func(options *shell.Options) {
				options.Env, options.External = r.settingsFor(t).env, nil
				adjust(options)
			})
			return result
		}
		job.Do(ctx, found)
	}
}

// fix makes the edits of as many findings as leave the test passing. It returns those findings, and
// for the lines of the others the reason.
func (r *Runner) fix(ctx context.Context, t *config.Test, found *audit.Report) (fixed []lint.Finding, refusals map[int]string) {
	fixable := slices.DeleteFunc(slices.Clone(found.Findings), func(f lint.Finding) bool { return len(f.Edits) == 0 })
	if len(fixable) == 0 {
		return nil, nil
	}
	defer Lock(ctx, lockName(t)+".update")()
	current := found.File.Data
	// try returns why the test does not take more findings' edits, or "" if it has them now.
	try := func(more ...lint.Finding) string {
		var edits []checklint.Edit
		for _, f := range slices.Concat(fixed, more) {
			edits = append(edits, f.Edits...)
		}
		change := update.Change{Path: found.Path, Old: current, New: checklint.Apply(found.File, edits)}
		result := &outcome.Result{Result: report.Result{Test: t}, Limit: r.timeout(t)}
		kept, err := update.Try(change, func() bool {
			r.runFile(ctx, result)
			return result.Passed()
		})
		switch {
		case err != nil:
			return err.Error()
		case !kept:
			return fmt.Sprintf("with this mend the test's result is %s", result.Code.Name)
		}
		current, fixed = change.New, append(fixed, more...)
		return ""
	}
	refusals = map[int]string{}
	// Halving keeps the runs few when only some of many findings cannot be fixed.
	var tryByHalves func([]lint.Finding)
	tryByHalves = func(findings []lint.Finding) {
		if ctx.Err() != nil {
			return
		}
		switch why := try(findings...); {
		case why == "":
		case len(findings) == 1:
			refusals[findings[0].Line] = why
		default:
			tryByHalves(findings[:len(findings)/2])
			tryByHalves(findings[len(findings)/2:])
		}
	}
	tryByHalves(fixable)
	return fixed, refusals
}
