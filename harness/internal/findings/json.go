package findings

import (
	"path/filepath"

	"github.com/mlirtest/mlirtest/harness/internal/audit"
	"github.com/mlirtest/mlirtest/harness/internal/lint"
)

type jsonRun struct {
	Version  int        `json:"version"`
	Tests    []jsonTest `json:"tests"`
	Accepted int        `json:"in_baseline"`
}

type jsonTest struct {
	File       string          `json:"file"`
	Findings   []jsonFinding   `json:"findings"`
	Fixed      []jsonFinding   `json:"fixed,omitempty"`
	NotAudited string          `json:"not_audited,omitempty"`
	Gaps       []string        `json:"gaps,omitempty"`
	Strength   *audit.Strength `json:"strength,omitempty"`
}

type jsonFinding struct {
	Rule lint.Rule `json:"rule"`
	jsonSpan
	Message  string     `json:"message"`
	Evidence []string   `json:"evidence,omitempty"`
	Fix      string     `json:"fix,omitempty"`
	Edits    []jsonEdit `json:"edits,omitempty"`
}

type jsonSpan struct {
	Line  int `json:"line"`
	Col   int `json:"column"`
	Width int `json:"width"`
}

type jsonEdit struct {
	jsonSpan
	Text string `json:"text"`
}

// JSON returns the reports for a program to read.
func (run Run) JSON() string {
	document := jsonRun{Version: 1, Tests: []jsonTest{}, Accepted: run.Accepted}
	for _, r := range run.Reports {
		document.Tests = append(document.Tests, jsonTest{
			File: filepath.ToSlash(r.File.Name), Findings: jsonFindings(r.Findings), Fixed: jsonFindings(r.Fixed),
			NotAudited: r.NotAudited, Gaps: r.Gaps, Strength: r.Strength,
		})
	}
	return string(marshal(document, "  "))
}

func jsonFindings(findings []lint.Finding) []jsonFinding {
	list := make([]jsonFinding, len(findings))
	for i, f := range findings {
		list[i] = jsonFinding{Rule: f.Rule, jsonSpan: jsonSpan(f.Span), Message: f.Message, Evidence: f.Evidence, Fix: f.Fix}
		for _, e := range f.Edits {
			list[i].Edits = append(list[i].Edits, jsonEdit{jsonSpan(e.Span), e.Text})
		}
	}
	return list
}
