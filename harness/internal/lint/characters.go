package lint

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/internal/checklint"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// checkLookalikes looks for a directive that is hidden from its reader by a character such as a
// no-break space or an en dash, which comes of pasting from a web page.
func (l *linter) checkLookalikes(c checklint.Comment) bool {
	plain, differs := c.Plain(l.checks.Opener)
	if !differs {
		return false
	}
	name, colon := plain.Name()
	isMarker := func(marker string) bool {
		return outline(plain.Whole) == outline(marker) && !strings.Contains(c.Whole, marker)
	}
	switch {
	case colon && isKeyword(name) && !strings.Contains(c.Body, name+":") &&
		(l.Script.EndLine == 0 || c.Line < l.Script.EndLine) && !strings.Contains(c.Body, name+" "):
		l.checks.ReportLookalike(RunSyntax, c, 0, "this line is ignored")
	case isExpectation(plain.Whole) && !isExpectation(c.Whole):
		l.checks.ReportLookalike(ExpectedSyntax, c, 0, "this line checks nothing")
	case slices.ContainsFunc(l.Markers, isMarker):
		l.checks.ReportLookalike(SplitMarker, c, 0, "the cases around this line run as one")
	default:
		return l.checks.CheckLookalikes(c, plain)
	}
	return true
}

func isExpectation(line string) bool { return len(verifydiag.Parse("", []byte(line))) > 0 }

// checkLineEndings looks for directives that are lost because only a carriage return ends their
// lines. An editor shows separate lines there, but lit and mlir-opt see one.
func (l *linter) checkLineEndings() {
	if strings.Count(l.text, "\r") == strings.Count(l.text, "\r\n") {
		return
	}
	hasKeyword := func(text string) bool {
		return slices.ContainsFunc(keywords[:], func(k script.Keyword) bool { return strings.Contains(text, string(k)) })
	}
	number := 0
	for line := range strings.Lines(l.text) {
		number++
		parts := strings.Split(strings.TrimRight(line, " \t\r\n"), "\r")
		isWholeFile := len(line) == len(l.text)
		if len(parts) > 1 && (isWholeFile || slices.ContainsFunc(parts[1:], hasKeyword) ||
			slices.ContainsFunc(parts[:len(parts)-1], isExpectation)) {
			l.report(RunSyntax, span{Line: number, Col: len(parts[0]) + 1}, script.LoneCarriageReturn, script.LineEndingsFix)
			return
		}
	}
}
