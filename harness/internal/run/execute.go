package run

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/outcome"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/harness/internal/update"
	"github.com/mlirtest/mlirtest/internal/shell"
)

// RunTest runs one test, as often as --repeat says or until it does not simply pass or fail as
// expected. Its result means nothing if the context has ended.
func (r *Runner) RunTest(ctx context.Context, t *config.Test) *outcome.Result {
	for run := 1; ; run++ {
		result := r.runOnce(ctx, t)
		if r.Options.Repeat > 1 {
			result.Run, result.Runs = run, r.Options.Repeat
		}
		if run >= r.Options.Repeat || result.Code != report.Pass && result.Code != report.XFail || result.Diff != "" {
			return result
		}
	}
}

func (r *Runner) runOnce(ctx context.Context, t *config.Test) *outcome.Result {
	result := &outcome.Result{Result: report.Result{Test: t}, Limit: r.timeout(t)}
	leave, ok := r.joinGroup(ctx, t)
	if !ok {
		result.Code = report.Skipped
		return result
	}
	defer leave()
	result.Start = time.Now()
	tracer := r.tracerFor(t)
	if t.Config.Format == config.ShTest {
		tr := r.newTrial()
		tr.cacheable, tr.tracer = true, tracer
		r.runTrial(ctx, result, tr)
		if (r.Options.UpdateChecks || r.Options.UpdateDiagnostics) && result.Code == report.Fail && result.KnownBug == nil {
			result = r.update(ctx, result)
		}
		if !result.Cache.Reused {
			r.verifyExecution(ctx, result)
			r.lint(result)
			tr.keep(result)
		}
	} else {
		if r.cache != nil {
			result.Cache.WhyRun = "only tests of lit's ShTest format are cached"
		}
		r.runByFormat(ctx, result)
		if (r.Options.UpdateChecks || r.Options.UpdateDiagnostics) && result.Code == report.Fail {
			result.Output = strings.TrimRight(result.Output, "\n") + "\nnote: not updated: " + errOtherFormat.Error() + "\n"
		}
	}
	result.Elapsed = time.Since(result.Start)
	if result.Code.Failure || r.Options.KeepOutput || result.Code == report.FlakyPass {
		result.Output = result.Transcript()
	}
	if result.Code.Failure && !r.Options.AsLit {
		r.explain(ctx, result)
	}
	return result
}

// joinGroup waits for room in a test's parallelism group. It returns false if the context ends first.
func (r *Runner) joinGroup(ctx context.Context, t *config.Test) (leave func(), ok bool) {
	slots := r.groups[t.Group]
	if slots == nil {
		return func() {}, true
	}
	select {
	case slots <- struct{}{}:
		return func() { <-slots }, true
	case <-ctx.Done():
		return nil, false
	}
}

// names reports whether a list from --xfail or --xfail-not has the test.
func names(list []string, t *config.Test) bool {
	return len(list) > 0 && (slices.Contains(list, filepath.FromSlash(t.Path)) || slices.Contains(list, t.Name()))
}

func expectFailure(code config.Code) config.Code {
	switch code {
	case report.Pass:
		return report.XPass
	case report.Fail:
		return report.XFail
	}
	return code
}

func expectSuccess(code config.Code) config.Code {
	switch code {
	case report.XPass:
		return report.Pass
	case report.XFail:
		return report.Fail
	}
	return code
}

// runFile reads a file of RUN lines, runs them and judges the outcome.
func (r *Runner) runFile(ctx context.Context, result *outcome.Result) {
	r.runTrial(ctx, result, r.newTrial())
}

func (r *Runner) runTrial(ctx context.Context, result *outcome.Result, tr *trial) {
	t := result.Test
	if t.Config.Unsupported {
		result.Code, result.Output = report.Unsupported, "Test is unsupported"
		return
	}
	xfail, err := r.prepare(result)
	if err != nil {
		result.Unresolved(err)
	}
	if result.Code.Name != "" || tr.reuse(result, xfail) {
		return
	}
	retries := t.Config.Retries
	if result.Script.HasRetries {
		retries = result.Script.Retries
	}
	result.MaxAttempts = max(retries, 0) + 1
	for result.Attempts = 1; ; result.Attempts++ {
		r.attemptWith(ctx, result, func(options *shell.Options) { tr.adjust(t, options) })
		if result.Code == report.Fail && r.Options.UpdateTests && !xfail {
			update.AsLit(ctx, result)
		}
		if result.Code != report.Fail || result.Attempts == result.MaxAttempts {
			break
		}
		result.FailedAttempts = append(result.FailedAttempts, result.Shell.BriefTranscript())
	}
	switch {
	case result.KnownBug != nil:
		result.JudgeKnownBug()
	case result.Code == report.Pass && result.Attempts > 1:
		result.Code = report.FlakyPass
	case xfail:
		result.Code = expectFailure(result.Code)
	}
}
