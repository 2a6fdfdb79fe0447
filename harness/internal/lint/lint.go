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
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/internal/checklint"
	"github.com/mlirtest/mlirtest/internal/prose"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/source"
)

// Test is what the rules look at.
type Test struct {
	*config.Test
	Text     []byte
	Script   *script.Script
	Commands []script.Command // the script after substitution

	HasKnownBug bool
}

// Finding is a place where a test does less than it seems to.
type Finding = checklint.Finding

// Static returns what can be found without running the test, in the order of its lines.
func Static(t Test) []Finding {
	l := newLinter(t)
	l.readCommands()
	l.checks = checklint.Linter{
		Prefixes: l.Prefixes, Trusted: l.trusted, Opener: l.commentOpener(), Findings: l.checks.Findings,
		MayBeRead:     func(prefix string) bool { return l.opaque && (prefix == checklint.DefaultPrefix || l.mentions(prefix)) },
		MayBeSelected: l.mayBeSelected,
	}
	l.checkFeatures()
	l.checkEarlyEnd()
	l.checkLineEndings()
	for c := range checklint.Comments(l.text, l.checks.Opener) {
		// The first rule that recognizes a comment owns it.
		_ = l.checkLookalikes(c) || l.isRead(c) || l.checkWaiver(c) || l.checkSplitMarker(c) ||
			l.checkExpectation(c) || l.checkKeyword(c) || l.checks.Check(c)
	}
	for _, command := range l.FileChecks {
		l.checkMatchesAnything(command)
	}
	l.checks.Finish()
	return l.checks.Result(l.file)
}

type linter struct {
	Test
	text string
	file *source.File
	Readers

	checks        checklint.Linter // it holds the findings of all rules
	sawUnverified bool
	specific      []string // the prefixes that have a pattern which starts with plain text
	selectable    []string // see selectablePrefixes; nil until it is needed
}

func newLinter(t Test) *linter {
	return &linter{Test: t, text: string(t.Text), file: &source.File{Data: t.Text}}
}

func (l *linter) report(rule Rule, at span, message, fix string) {
	l.checks.Report(rule, at, message, fix)
}

type span = checklint.Span

// isRead reports whether a comment is a well-formed directive that some tool reads, and looks at
// its pattern if it has one.
func (l *linter) isRead(c checklint.Comment) bool {
	_, colon := checklint.CutColon(c.Rest)
	if colon && l.checks.IsActive(c.Word) {
		l.checkPattern(c)
		return true
	}
	return colon && (slices.Contains(l.commentPrefixes, c.Word) || isKeyword(c.Word))
}

// locate finds a word in a directive that may run over several lines. A word that came from a
// substitution is not there, and gets the directive's own position.
func (l *linter) locate(word string, start script.Pos, endLine int) span {
	return l.locateBy(prose.IndexWord, word, start, endLine)
}

// locateText is locate for text that may be part of a word.
func (l *linter) locateText(text string, start script.Pos, endLine int) span {
	return l.locateBy(strings.Index, text, start, endLine)
}

func (l *linter) locateBy(index func(text, word string) int, word string, start script.Pos, endLine int) span {
	for line, col := start.Line, start.Col; line > 0 && line <= endLine; line, col = line+1, 1 {
		text := string(l.file.Line(line))
		skip := min(col-1, len(text))
		if i := index(text[skip:], word); i >= 0 {
			return span{Line: line, Col: skip + i + 1, Width: len(word)}
		}
	}
	return span{Line: start.Line, Col: start.Col}
}

// commentOpener returns what the test writes before RUN:, such as "//". Plain text has none.
func (l *linter) commentOpener() string {
	for _, step := range l.Script.Steps {
		line := strings.TrimLeft(string(l.file.Line(step.Line)), " \t")
		if opener := checklint.OpenerOf(line); opener != "" ||
			strings.HasPrefix(line, string(step.Keyword)) {
			return opener
		}
	}
	return "//"
}
