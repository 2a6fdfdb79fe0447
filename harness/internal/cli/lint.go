package cli

import (
	"context"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/lint"
	"github.com/mlirtest/mlirtest/internal/source"
)

const lintUsage = `Usage: mlirtest lint [flags] PATH...

Reports the directives that cannot fail in these tests, and runs nothing.
Exits 1 if there are any. It takes the flags that find and choose tests:
-D, --config-prefix, --path, --filter, --filter-out and --allow-empty-runs.
`

// lint prints what is wrong with the tests themselves, and returns the exit status.
func (s *session) lint(ctx context.Context, tests []*config.Test) int {
	if len(tests) == 0 {
		return s.nothingSelected()
	}
	read, faulty := 0, 0
	for _, t := range tests {
		if ctx.Err() != nil {
			return exitInterrupted
		}
		if t.Config.Format != config.ShTest {
			continue
		}
		read++
		text, _ := source.ReadFile(t.SourcePath())
		file := &source.File{Name: s.options.View.Path(t.SourcePath()), Data: text}
		findings := s.runner.LintText(t, text)
		if len(findings) > 0 {
			faulty++
		}
		for _, f := range findings {
			for _, message := range f.Messages(file, source.Error) {
				printf(s.call.Stdout, "%s", message.Append(nil, s.options.View.Color))
			}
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
