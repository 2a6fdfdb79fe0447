package findings

import (
	"fmt"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/audit"
	"github.com/mlirtest/mlirtest/harness/internal/lint"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/internal/source"
)

// A Run is all that one command has found.
type Run struct {
	Reports []*audit.Report
	View    report.View
	Version string // of mlirtest

	Accepted int // the findings that the baseline hides
	Gone     int // those that it has, and the tests no longer have
}

// Text returns the reports and their summary, for a person.
func (run Run) Text() string {
	var text []byte
	for _, r := range run.Reports {
		for _, f := range r.Fixed {
			text = fmt.Appendf(text, "%s:%d:%d: fixed: %s [%s]\n", r.File.Name, f.Line, f.Col, f.Message, f.Rule)
		}
		for _, f := range r.Findings {
			for _, message := range f.Messages(r.File, source.Error) {
				text = message.Append(text, run.View.Color)
			}
		}
		for _, gap := range r.Gaps {
			text = fmt.Appendf(text, "%s: note: %s\n", r.File.Name, gap)
		}
		if r.Failed || r.NotAudited != "" && run.isVerbose() {
			text = fmt.Appendf(text, "%s: note: not audited: %s\n", r.File.Name, r.NotAudited)
		}
		text = run.appendStrength(text, r)
	}
	if len(text) > 0 {
		text = append(text, '\n')
	}
	return run.View.Guarded(string(text)) + run.summary()
}

func (run Run) isVerbose() bool { return run.View.Output != report.Off }

func (run Run) appendStrength(text []byte, r *audit.Report) []byte {
	s := r.Strength
	if s == nil {
		return text
	}
	if s.Tried == 0 {
		return fmt.Appendf(text, "%s: no output is checked\n", r.File.Name)
	}
	text = fmt.Appendf(text, "%s: %s\n", r.File.Name, share(*s))
	const mostShown = 10
	var heading string
	for i, line := range s.Unguarded {
		if i == mostShown && !run.isVerbose() {
			return fmt.Appendf(text, "  and %d more; -v shows all\n", len(s.Unguarded)-i)
		}
		place := fmt.Sprintf("the output of RUN line %d", line.RunLine)
		if line.Function != "" {
			place = "@" + line.Function + ", from RUN line " + fmt.Sprint(line.RunLine)
		}
		if place != heading {
			heading = place
			text = fmt.Appendf(text, "  nothing guards, in %s:\n", place)
		}
		text = fmt.Appendf(text, "    %s\n", line.Text)
	}
	return text
}

func share(s audit.Strength) string {
	return fmt.Sprintf("%d of %d changes caught (%d%%)", s.Caught, s.Tried, 100*s.Caught/s.Tried)
}

func (run Run) summary() string {
	var faulty, fixed, notAudited, partly int
	var total audit.Strength
	for _, r := range run.Reports {
		if len(r.Findings) > 0 {
			faulty++
		}
		if r.NotAudited != "" {
			notAudited++
		}
		if len(r.Gaps) > 0 {
			partly++
		}
		fixed += len(r.Fixed)
		if r.Strength != nil {
			total.Tried += r.Strength.Tried
			total.Caught += r.Strength.Caught
		}
	}
	var text strings.Builder
	fmt.Fprintf(&text, "Tests with findings: %d of %d\n", faulty, len(run.Reports))
	line := func(format string, count int) {
		if count > 0 {
			fmt.Fprintf(&text, format+"\n", count)
		}
	}
	line("Not audited, as they do not pass or do not run here: %d", notAudited)
	line("Audited in part: %d", partly)
	line("Findings fixed: %d", fixed)
	line("Findings in the baseline: %d", run.Accepted)
	line("In the baseline, but no longer found: %d; --update-baseline drops them", run.Gone)
	if total.Tried > 0 {
		fmt.Fprintf(&text, "Strength: %s\n", share(total))
	}
	if faulty > 0 {
		fmt.Fprintf(&text, "To keep a deliberate line, put a comment above it: %s\n", lint.Finding{Rule: "RULE"}.Waiver())
	}
	return text.String()
}

// Annotations returns the commands that make GitHub Actions mark each finding's line.
func (run Run) Annotations() string {
	var text strings.Builder
	for _, r := range run.Reports {
		for _, f := range r.Findings {
			text.WriteString(run.View.Annotate(string(f.Rule), report.Annotation{
				File: r.Path, Line: f.Line, Column: f.Col, Text: f.FullText(),
			}))
		}
	}
	return text.String()
}
