package run

import (
	"errors"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/lint"
	"github.com/mlirtest/mlirtest/harness/internal/outcome"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/source"
)

// lint adds to a result the parts of its test that cannot fail. They fail a native test. A suite
// that was written for lit keeps lit's verdicts unless --strict is given.
func (r *Runner) lint(result *outcome.Result) {
	findings := r.findings(result)
	if len(findings) == 0 {
		return
	}
	unchecked := slices.ContainsFunc(findings, func(f lint.Finding) bool { return f.Unchecked })
	if !unchecked && !result.Test.Suite.Native && !r.Options.Strict {
		for _, f := range findings {
			var text strings.Builder
			for _, message := range f.Messages(result.File, source.Warning) {
				text.Write(message.Append(nil, r.Options.View.Color))
			}
			result.Warnings = append(result.Warnings, text.String())
		}
		return
	}
	for _, f := range findings {
		result.Faults = append(result.Faults, f.Messages(result.File, source.Error)...)
	}
	if last := findings[len(findings)-1]; last.Rule != lint.WaiverSyntax {
		result.Faults = append(result.Faults, source.Message{
			Severity: source.Note, Text: "if it is deliberate, put a comment on the line above: " + last.Waiver(),
		})
	}
	if !result.Code.Failure {
		result.Code, result.Output, result.Missing = report.Fail, "", nil
	}
}

func (r *Runner) findings(result *outcome.Result) []lint.Finding {
	if result.Script == nil || !result.Ran() {
		return nil
	}
	// A test that is skipped here runs somewhere else, or else its condition is the fault.
	if result.Commands == nil && result.Code != report.Unresolved {
		_ = r.expand(result, r.settingsFor(result.Test)) // reported where it runs
	}
	test := lintTest(result)
	findings := lint.Static(test)
	if len(result.Commands) == 0 {
		// Without commands nothing is read, so only a slip that could explain their lack is news.
		return slices.DeleteFunc(findings, func(f lint.Finding) bool { return f.Rule != lint.RunSyntax })
	}
	if result.Shell != nil {
		marked := result.Code == report.XFail && len(result.Script.XFail) > 0
		findings = append(findings, lint.Dynamic(test, result.Shell, marked)...)
	}
	return findings
}

func lintTest(r *outcome.Result) lint.Test {
	return lint.Test{Test: r.Test, Text: r.File.Data, Script: r.Script, Commands: r.Commands, HasKnownBug: r.KnownBug != nil}
}

// An Analysis is what can be known of a test from its text alone.
type Analysis struct {
	lint.Test                // its Script is nil if that does not parse
	Findings  []lint.Finding // with their edits
}

// analyze looks at a test that has this decoded text. It neither reads the test's file nor runs anything.
func (r *Runner) analyze(t *config.Test, text []byte) Analysis {
	result := &outcome.Result{Result: report.Result{Test: t}}
	var findings []lint.Finding
	if _, err := r.prepareText(result, text); err != nil {
		result.Code, findings = report.Unresolved, []lint.Finding{invalidTest(err)}
	}
	findings = append(findings, r.findings(result)...)
	return Analysis{lintTest(result), findings}
}

func invalidTest(err error) lint.Finding {
	finding := lint.Finding{Rule: lint.InvalidTest, Message: err.Error()}
	if bad, ok := errors.AsType[*script.Error](err); ok {
		finding.Line, finding.Col = bad.Line, bad.Col
	}
	return finding
}
