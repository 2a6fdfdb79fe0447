// Package lint finds the parts of a test that cannot fail: directives that no tool reads because
// of a slip, and failures that are expected but happen for the wrong reason.
//
// [Static] needs only the test's text and commands. [Dynamic] looks at a finished run.
// A false alarm fails somebody's test, so every rule leaves alone what could be prose.
//
// A comment on the line above a finding waives it:
//
//	// lint-allow: unused-prefix  kept for the day when the pass lands
package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/source"
)

// Rule is a kind of finding. Waivers name it.
type Rule string

// The rules.
const (
	CheckSyntax    Rule = "check-syntax"    // a misspelled or malformed FileCheck directive
	UnusedPrefix   Rule = "unused-prefix"   // checks that no FileCheck command reads
	RunSyntax      Rule = "run-syntax"      // a misspelled or malformed RUN, REQUIRES, XFAIL, ...
	ExpectedSyntax Rule = "expected-syntax" // a misspelled or malformed expected-* comment
	UnusedExpected Rule = "unused-expected" // expected-* comments that no command verifies
	SplitMarker    Rule = "split-marker"    // a line that is nearly the split marker
	UnknownFeature Rule = "unknown-feature" // a feature that the suite never defines
	BareEnv        Rule = "bare-env"        // an env that was surely meant to run a command
	HiddenFailure  Rule = "hidden-failure"  // not or XFAIL, met by a missing tool or an unknown flag
	WaiverSyntax   Rule = "waiver-syntax"   // a waiver that names no rule
)

// Test is what the rules look at.
type Test struct {
	*config.Test
	Text     []byte
	Script   *script.Script
	Commands []script.Command // the script after substitution
}

// Finding is a place where a test does less than it seems to.
type Finding struct {
	Rule Rule
	script.Pos
	Width   int    // of the offending text, in bytes
	Message string // the cause
	Fix     string // the likely way out
}

// Messages shows a finding in its test's file, and then its fix.
func (f Finding) Messages(file *source.File, severity source.Severity) []source.Message {
	offset, _ := file.Offset(f.Line, f.Col)
	return []source.Message{{
		File:     file,
		Offset:   offset,
		Ranges:   []source.Range{{Start: offset, End: offset + f.Width}},
		Severity: severity,
		Text:     fmt.Sprintf("%s [%s]", f.Message, f.Rule),
	}, {Severity: source.Note, Text: f.Fix}}
}

// Static returns what can be found without running the test, in the order of its lines.
func Static(t Test) []Finding {
	l := newLinter(t)
	l.opener = l.commentOpener()
	l.readCommands()
	l.checkFeatures()
	l.checkEarlyEnd()
	for c := range comments(l.text, l.opener) {
		// The first rule that recognizes a comment owns it.
		_ = l.isRead(c) || l.checkWaiver(c) || l.checkSplitMarker(c) || l.checkExpectation(c) ||
			l.checkKeyword(c) || l.checkDirective(c)
	}
	l.reportUnusedPrefixes()
	return l.result()
}

type linter struct {
	Test
	text   string
	file   *source.File
	opener string // of the test's comments
	readers

	unused        map[string]*unusedPrefix
	sawUnverified bool
	findings      []Finding
}

func newLinter(t Test) *linter {
	return &linter{Test: t, text: string(t.Text), file: &source.File{Data: t.Text}}
}

func (l *linter) report(rule Rule, at span, message, fix string) {
	l.findings = append(l.findings, Finding{rule, at.Pos, at.width, message, fix})
}

func (l *linter) result() []Finding {
	findings := slices.DeleteFunc(l.findings, l.waived)
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Col, b.Col))
	})
	return findings
}

// A span is a piece of one line.
type span struct {
	script.Pos
	width int
}

// locate finds a word in a directive that may run over several lines. A word that came from a
// substitution is not there, and gets the directive's own position.
func (l *linter) locate(word string, start script.Pos, endLine int) span {
	for line, col := start.Line, start.Col; line > 0 && line <= endLine; line, col = line+1, 1 {
		text := string(l.file.Line(line))
		skip := min(col-1, len(text))
		if i := indexWord(text[skip:], word); i >= 0 {
			return span{script.Pos{Line: line, Col: skip + i + 1}, len(word)}
		}
	}
	return span{Pos: start}
}

// commentOpener returns what the test writes before RUN:, such as "//". Plain text has none.
func (l *linter) commentOpener() string {
	for _, step := range l.Script.Steps {
		line := strings.TrimLeft(string(l.file.Line(step.Line)), " \t")
		if opener := line[:len(line)-len(strings.TrimLeft(line, openerBytes))]; opener != "" ||
			strings.HasPrefix(line, string(step.Keyword)) {
			return opener
		}
	}
	return "//"
}
