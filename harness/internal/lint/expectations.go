package lint

import (
	"fmt"
	"strings"

	"github.com/mlirtest/mlirtest/internal/checklint"
	"github.com/mlirtest/mlirtest/internal/prose"
	"github.com/mlirtest/mlirtest/internal/suggest"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// checkExpectation looks for an expected-* comment that no verifier would read.
func (l *linter) checkExpectation(c checklint.Comment) bool {
	name, rest := meantExpectation(c.Body)
	if name == "" || l.verifiesAsClang {
		return false
	}
	at := c.Span(len(c.Body) - len(rest))
	if isExpectation(c.Whole) {
		if !l.Verifies && !l.opaque && !l.sawUnverified {
			l.sawUnverified = true
			l.report(UnusedExpected, at, "no RUN line verifies this file's diagnostics, so its expectations check nothing",
				"add --verify-diagnostics to the command that reads %s")
		}
		return true
	}
	written := c.Body[:at.Width]
	tail := strings.TrimLeft(rest, ": \t")
	annotated := strings.IndexAny(tail, `@{+`) == 0 || strings.Contains(tail, "{{") && !prose.StartsSentence(tail)
	// Without braces or a place, only the exact name tells it from "expected error: none".
	if !annotated && (written != name || !l.Verifies || prose.IsSentence(tail) && !strings.HasPrefix(rest, ":")) {
		return false
	}
	finding := Finding{
		Rule: ExpectedSyntax, Span: at, Message: "this " + name + " is malformed, so it checks nothing", Fix: expectationFix(name, rest),
	}
	if written != name {
		finding.Message, finding.Fix = written+" is not an expectation, so this line checks nothing", "did you mean "+name+"?"
	}
	if mended := mendedExpectation(name, rest); isExpectation("// " + mended) {
		finding.Edits = []checklint.Edit{{Span: c.Span(len(c.Body)), Text: mended}}
	}
	l.checks.Findings = append(l.checks.Findings, finding)
	return true
}

// mendedExpectation returns an expectation without the slips that have one obvious mend.
func mendedExpectation(name, rest string) string {
	place, message, braces := strings.Cut(strings.TrimPrefix(rest, ":"), "{")
	if !braces || !strings.HasSuffix(message, "}") {
		return name + rest
	}
	if !strings.ContainsAny(strings.TrimSuffix(message, "}"), "{}") {
		message = "{" + message + "}"
	}
	return name + strings.ReplaceAll(place, "\t", " ") + "{" + message
}

// meantExpectation returns the name, such as "expected-error", that text starts with or nearly
// does, and what follows it.
func meantExpectation(text string) (name, rest string) {
	const keyword = "expected"
	first, rest := cutLetters(text)
	if len(first) < len("expect") || len(first) > len(keyword+"warning")+1 {
		return "", ""
	}
	first = strings.ToLower(first)
	second, glued := strings.CutPrefix(first, keyword)
	if !glued || len(second) <= 1 {
		if suggest.Distance(first, keyword, 2) > 2 {
			return "", ""
		}
		second, rest = cutLetters(strings.TrimLeft(rest, "-_ "))
		second = strings.ToLower(second)
	}
	for _, severity := range [...]verifydiag.Severity{verifydiag.Error, verifydiag.Warning, verifydiag.Remark, verifydiag.Note} {
		if s := severity.String(); prose.OneSlip(second, s) || len(second) >= len("err") && strings.HasPrefix(s, second) {
			name = keyword + "-" + s
		}
	}
	if name == "" {
		// An unheard-of severity, as in expected-failure, still shows in what follows it.
		hasMessage := strings.IndexAny(strings.TrimLeft(rest, " "), "@{") == 0 && strings.Contains(rest, "{{")
		oneWord := !strings.Contains(text[:len(text)-len(rest)], " ")
		if !hasMessage || !oneWord {
			return "", ""
		}
		name = keyword + "-" + verifydiag.Error.String()
	}
	if n := prose.WordLength(rest); n > 1 && strings.HasPrefix(prose.Fold(rest), "-R") {
		name, rest = name+"-re", rest[n:]
	}
	return name, rest
}

func cutLetters(text string) (word, rest string) {
	rest = strings.TrimLeft(text, prose.Letters)
	return text[:len(text)-len(rest)], rest
}

// expectationFix names the first fault in what follows a well-spelled name.
func expectationFix(name, rest string) string {
	place, text, braces := strings.Cut(rest, "{{")
	switch {
	case strings.HasPrefix(rest, ":"):
		return "remove the colon"
	case !braces || !strings.Contains(text, "}}"):
		return fmt.Sprintf("put the message in double braces on this line, as in %s @below {{message}}", name)
	case strings.Contains(place, "\t"):
		return "use spaces, not tabs"
	case strings.HasSuffix(text, "*/"):
		return "use a // comment, as nothing may follow the last }}"
	case !strings.HasSuffix(text, "}}"):
		return "remove what follows the last }}"
	}
	return "before {{, write nothing or one of @+N, @-N, @above, @below and @unknown"
}

// checkSplitMarker looks for a line that was meant to split the file and does not.
func (l *linter) checkSplitMarker(c checklint.Comment) bool {
	// A longer line is a ruler, and a shorter one a dash.
	const tolerance = 3
	line := strings.TrimSpace(c.Whole)
	for _, marker := range l.Markers {
		if len(line) > len(marker)+tolerance || len(line) < len(marker)-tolerance || strings.Contains(line, marker) {
			continue
		}
		if outline(line) == outline(marker) {
			l.checks.Findings = append(l.checks.Findings, Finding{
				Rule: SplitMarker, Span: c.Span(len(c.Body)), Fix: "write " + marker,
				Message: "this is not quite the split marker, so the cases around it run as one",
				Edits:   []checklint.Edit{{Span: span{Line: c.Line, Col: len(c.Whole) - len(line) + 1, Width: len(line)}, Text: marker}},
			})
			return true
		}
	}
	return false
}

// outline drops spaces and repeats, which is where markers go wrong.
func outline(marker string) string {
	var out []byte
	for _, c := range []byte(marker) {
		if c != ' ' && c != '\t' && (len(out) == 0 || out[len(out)-1] != c) {
			out = append(out, c)
		}
	}
	return string(out)
}
