package harness

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/shell"
	"github.com/mlirtest/mlirtest/internal/source"
)

// Result is a test's verdict, with as much of the evidence as it got far enough to produce.
type Result struct {
	report.Result

	File     *source.File     // the test's text
	Script   *script.Script   // its directives
	Commands []script.Command // its RUN lines after substitution
	Shell    *shell.Result    // what they did on the last attempt
	Limit    time.Duration    // the time limit of each attempt, or zero

	// Faults are the reasons for the verdict that lie in the test itself, not in a command's status.
	Faults []source.Message
	// NotUpdated says why --update or --update-diagnostics left a failing test as it was.
	NotUpdated string
}

// runTest runs one test. Its result means nothing if the context has ended.
func (r *runner) runTest(ctx context.Context, t *config.Test) *Result {
	result := &Result{Result: report.Result{Test: t}, Limit: r.timeout(t)}
	if slots := r.groups[t.Group]; slots != nil {
		select {
		case slots <- struct{}{}:
			defer func() { <-slots }()
		case <-ctx.Done():
			result.Code = report.Skipped
			return result
		}
	}
	result.Start = time.Now()
	if t.Config.Format == config.ShTest {
		r.runFile(ctx, result)
		if (r.options.updateChecks || r.options.updateDiagnostics) && result.Code == report.Fail && result.KnownBug == nil {
			result = r.update(ctx, result)
		}
		r.lint(result)
	} else {
		r.runByFormat(ctx, result)
	}
	result.Elapsed = time.Since(result.Start)
	if result.Code.Failure || r.options.wantsAllOutput() {
		result.Output = result.transcript()
	}
	if result.Code.Failure && !r.options.asLit {
		r.explain(ctx, result)
	}
	return result
}

// transcript returns the output that lit would give the test, followed by our own findings.
func (r *Result) transcript() string {
	var text strings.Builder
	if r.Shell != nil {
		text.WriteString(r.Shell.Transcript(r.Limit))
	} else if r.Output != "" {
		return r.Output // lit's wording of the same fault
	}
	text.WriteString(r.Output)
	for _, fault := range r.Faults {
		text.WriteString(fault.String())
	}
	if r.NotUpdated != "" {
		text.WriteString("note: not updated: " + r.NotUpdated + "\n")
	}
	return text.String()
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
func (r *runner) runFile(ctx context.Context, result *Result) {
	t := result.Test
	if t.Config.Unsupported {
		result.Code, result.Output = report.Unsupported, "Test is unsupported"
		return
	}
	xfail, err := r.prepare(result)
	if err != nil {
		result.unresolved(err)
	}
	if result.Code.Name != "" {
		return
	}
	retries := t.Config.Retries
	if result.Script.HasRetries {
		retries = result.Script.Retries
	}
	result.MaxAttempts = max(retries, 0) + 1
	for result.Attempts = 1; ; result.Attempts++ {
		r.attempt(ctx, result)
		if result.Code == report.Fail && r.options.updateTests && !xfail {
			updateTest(ctx, result)
		}
		if result.Code != report.Fail || result.Attempts == result.MaxAttempts {
			break
		}
	}
	switch {
	case result.KnownBug != nil:
		result.judgeKnownBug()
	case result.Code == report.Pass && result.Attempts > 1:
		result.Code = report.FlakyPass
	case xfail:
		result.Code = expectFailure(result.Code)
	}
}

// unresolved records an error that keeps a test from having a verdict.
func (r *Result) unresolved(err error) {
	r.Code, r.Output = report.Unresolved, err.Error()
	var at script.Pos
	if bad, ok := errors.AsType[*script.Error](err); ok {
		r.Output, at = bad.Transcript(), bad.Pos
	}
	r.addFault(at, err.Error())
}

func (r *Result) addFault(at script.Pos, text string) {
	r.Faults = append(r.Faults, r.messageAt(at, text))
}
