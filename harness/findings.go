package harness

import (
	"context"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/lint"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/internal/source"
)

const lintUsage = `Usage: mlirtest lint [flags] PATH...

Reports the directives that cannot fail in these tests, and runs nothing.
Exits 1 if there are any. The flags are those of a run; -D, --filter and
--filter-out are the ones that matter here.
`

// lint adds to a result the parts of its test that cannot fail. They fail a native test. A suite
// that was written for lit keeps lit's verdicts unless --strict is given.
func (r *runner) lint(result *Result) {
	findings := r.findings(result)
	if len(findings) == 0 {
		return
	}
	if !result.Test.Suite.Native && !r.options.strict && !r.options.lintOnly {
		for _, f := range findings {
			var text strings.Builder
			for _, message := range f.Messages(result.File, source.Warning) {
				text.Write(message.Append(nil, r.options.view.Color))
			}
			result.Warnings = append(result.Warnings, text.String())
		}
		return
	}
	for _, f := range findings {
		result.Faults = append(result.Faults, f.Messages(result.File, source.Error)...)
	}
	if last := findings[len(findings)-1]; last.Rule != lint.WaiverSyntax && !r.options.lintOnly {
		result.Faults = append(result.Faults, source.Message{
			Severity: source.Note, Text: "if it is deliberate, put a comment on the line above: " + last.Waiver(),
		})
	}
	if !result.Code.Failure {
		result.Code, result.Output, result.Missing = report.Fail, "", nil
	}
}

func (r *runner) findings(result *Result) []lint.Finding {
	if result.Script == nil || !result.Ran() {
		return nil
	}
	// A test that is skipped here runs somewhere else, or else its condition is the fault.
	if result.Commands == nil && result.Code != report.Unresolved {
		_ = r.expand(result, result.Test.SourcePath(), r.settingsFor(result.Test)) // reported where it runs
	}
	test := lint.Test{Test: result.Test, Text: result.File.Data, Script: result.Script, Commands: result.Commands}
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

// lint prints what is wrong with the tests themselves, and returns the exit status.
func (s *session) lint(ctx context.Context, tests []*config.Test) int {
	read, faulty := 0, 0
	for _, t := range tests {
		if ctx.Err() != nil {
			return exitInterrupted
		}
		if t.Config.Format != config.ShTest {
			continue
		}
		read++
		result := &Result{Result: report.Result{Test: t}}
		if _, err := s.runner.prepare(result); err != nil {
			result.unresolved(err)
		}
		if s.runner.lint(result); len(result.Faults) > 0 {
			faulty++
		}
		for _, fault := range result.Faults {
			printf(s.call.Stdout, "%s", fault.Append(nil, s.options.view.Color))
		}
	}
	if faulty == 0 {
		printf(s.call.Stdout, "Tests with findings: 0 of %d\n", read)
		return 0
	}
	printf(s.call.Stdout, "\nTests with findings: %d of %d\n"+
		"To keep a deliberate line, put a comment above it: %s\n", faulty, read, lint.Finding{Rule: "RULE"}.Waiver())
	return exitFailed
}
