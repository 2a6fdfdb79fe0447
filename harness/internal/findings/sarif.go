package findings

import (
	"cmp"
	"net/url"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/mlirtest/mlirtest/harness/internal/audit"
	"github.com/mlirtest/mlirtest/harness/internal/lint"
	"github.com/mlirtest/mlirtest/internal/checklint"
)

// object is a JSON object. SARIF nests too many kinds of them to give each a type.
type object = map[string]any

// SARIF returns the findings in SARIF 2.1.0, which code scanners read.
func (run Run) SARIF() string {
	rules, results, notifications := []object{}, []object{}, []object{}
	for _, d := range lint.Rules() {
		rules = append(rules, object{"id": d.Rule, "shortDescription": object{"text": d.Summary}})
	}
	for _, r := range run.Reports {
		file := object{"uri": run.uriOf(r.Path)}
		for _, f := range r.Findings {
			results = append(results, sarifResult(r, f, file))
		}
		notes := r.Gaps
		if r.NotAudited != "" {
			notes = []string{"not audited: " + r.NotAudited}
		}
		for _, note := range notes {
			notifications = append(notifications, object{
				"level": "note", "message": object{"text": note},
				"locations": []object{{"physicalLocation": object{"artifactLocation": file}}},
			})
		}
	}
	return string(marshal(object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "mlirtest", "version": strings.TrimPrefix(run.Version, "mlirtest "), "rules": rules}},
			"columnKind":  "unicodeCodePoints",
			"invocations": []object{{"executionSuccessful": true, "toolExecutionNotifications": notifications}},
			"results":     results,
		}},
	}, "  "))
}

func sarifResult(r *audit.Report, f lint.Finding, file object) object {
	result := object{
		"ruleId": f.Rule, "level": "error", "message": object{"text": f.FullText()},
		"locations": []object{{"physicalLocation": object{"artifactLocation": file, "region": sarifRegion(r, f.Span)}}},
	}
	var replacements []object
	for _, e := range f.Edits {
		replacements = append(replacements, object{"deletedRegion": sarifRegion(r, e.Span), "insertedContent": object{"text": e.Text}})
	}
	if replacements != nil {
		result["fixes"] = []object{{
			"description":     object{"text": f.Fix},
			"artifactChanges": []object{{"artifactLocation": file, "replacements": replacements}},
		}}
	}
	return result
}

func sarifRegion(r *audit.Report, at checklint.Span) object {
	if at.Line == 0 {
		return object{"startLine": 1}
	}
	line := r.File.Line(at.Line)
	column := func(bytes int) int { return 1 + utf8.RuneCount(line[:min(max(bytes-1, 0), len(line))]) }
	return object{"startLine": at.Line, "startColumn": column(at.Col), "endColumn": column(at.Col + at.Width)}
}

// uriOf names a file relative to the checkout or the working directory, if it is inside.
func (run Run) uriOf(path string) string {
	if inside, err := filepath.Rel(cmp.Or(run.View.Workspace, run.View.Dir), path); err == nil && filepath.IsLocal(inside) {
		return (&url.URL{Path: filepath.ToSlash(inside)}).String()
	}
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}
