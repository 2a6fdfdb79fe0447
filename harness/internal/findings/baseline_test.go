package findings_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/harness/internal/audit"
	"github.com/mlirtest/mlirtest/harness/internal/findings"
	"github.com/mlirtest/mlirtest/harness/internal/lint"
	"github.com/mlirtest/mlirtest/internal/checklint"
	"github.com/mlirtest/mlirtest/internal/python"
	"github.com/mlirtest/mlirtest/internal/source"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// The text is a baseline as version 1 was first written. Every later release must read it.
func TestBaselineAsPeopleSaveIt(t *testing.T) {
	dir := python.RealPath(t.TempDir())
	path, test := filepath.Join(dir, "base.json"), filepath.Join(dir, "a.mlir")
	write(t, test, "")
	write(t, path, "\ufeff{\"version\": 1, \"findings\": [\r\n"+
		`{"file":"a.mlir","rule":"check-syntax","text":"// CHEK: \ufffd x"},`+"\r\n"+
		`{"file":"a.mlir","rule":"of-a-later-release","text":"y"}`+"\r\n]}")
	baseline, err := findings.ReadBaseline(path, false)
	if err != nil {
		t.Fatal(err)
	}
	reports := []*audit.Report{{
		Path: test, File: &source.File{Data: []byte("\r\n\t// CHEK: \xff  x \r\n")},
		Findings: []lint.Finding{{Rule: lint.CheckSyntax, Span: checklint.Span{Line: 2, Col: 5}}},
	}}
	applied := func(_ *audit.Report, rule lint.Rule) bool { return rule == lint.CheckSyntax }
	if hidden, gone := baseline.Hide(reports, applied); hidden != 1 || gone != 0 || len(reports[0].Findings) != 0 {
		t.Errorf("%d hidden and %d gone, want 1 and 0", hidden, gone)
	}
	if err := baseline.Update(reports, applied); err != nil {
		t.Fatal(err)
	}
	if text, _ := os.ReadFile(path); strings.Contains(string(text), "CHEK") || !strings.Contains(string(text), "of-a-later-release") {
		t.Errorf("after an update with no findings:\n%s", text)
	}
}

func TestFilesThatAreNoBaseline(t *testing.T) {
	path := filepath.Join(t.TempDir(), "base.json")
	for text, want := range map[string]string{
		"{\"version\": 1,\n<<<<<<< HEAD\n": "base.json:2: this is not a baseline",
		"":                                 "this is not a baseline",
		"{\"version\": 1, \"findings\": [\n{\"count\": \"2\"}]}": `base.json:2: this is not a baseline: "count" cannot be this string`,
		`{"tests": []}`:                     "this is not a baseline",
		`{"version": 2, "findings": {}}`:    "version 2 needs a newer mlirtest",
		`{"version": 1, "findings": "all"}`: "this is not a baseline",
	} {
		write(t, path, text)
		if _, err := findings.ReadBaseline(path, true); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

// Whatever is accepted as a baseline can be written and read again.
func FuzzBaseline(f *testing.F) {
	f.Add(`{"version": 1, "findings": [{"file": "base.json", "rule": "check-syntax", "text": "x", "count": 2}]}`)
	path := filepath.Join(f.TempDir(), "base.json")
	f.Fuzz(func(t *testing.T, text string) {
		write(t, path, text)
		baseline, err := findings.ReadBaseline(path, false)
		if err != nil {
			return
		}
		if err := baseline.Update(nil, nil); err != nil {
			t.Fatal(err)
		}
		if _, err := findings.ReadBaseline(path, false); err != nil {
			t.Error(err)
		}
	})
}
