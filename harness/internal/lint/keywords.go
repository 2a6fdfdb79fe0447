package lint

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/internal/checklint"
	"github.com/mlirtest/mlirtest/internal/prose"
	"github.com/mlirtest/mlirtest/internal/script"
)

var keywords = [...]script.Keyword{
	script.Run, script.Requires, script.Unsupported, script.XFail,
	script.Define, script.Redefine, script.AllowRetries,
}

func keywordName(k script.Keyword) string { return string(k[:len(k)-1]) }

// isKeyword reports whether the runner takes a name for a keyword, as it does even at the end of
// a longer word.
func isKeyword(name string) bool {
	return slices.ContainsFunc(keywords[:], func(k script.Keyword) bool { return strings.HasSuffix(name, keywordName(k)) })
}

// checkKeyword looks for a RUN line, or one of its kin, that the runner would pass over.
func (l *linter) checkKeyword(c checklint.Comment) bool {
	if len(c.Word) < 2 || l.checks.IsActive(c.Word) || l.Script.EndLine != 0 && c.Line > l.Script.EndLine {
		return false
	}
	text, colon := strings.CutPrefix(strings.TrimLeft(c.Rest, " \t"), ":")
	if !colon && strings.IndexAny(c.Rest, " \t;") != 0 {
		return false
	}
	text = strings.TrimSpace(strings.TrimPrefix(text, ";"))
	folded := prose.Fold(c.Word)
	for _, keyword := range keywords {
		name := keywordName(keyword)
		if !prose.OneSlip(folded, prose.Fold(name)) || folded == "FAIL" || !colon && folded != prose.Fold(name) {
			continue
		}
		if prose.IsDefaced(c.Word, name) || !l.fitsKeyword(keyword, text, prose.IsUpper(c.Word[:2]), colon) {
			continue
		}
		cause := c.Word + " is not a keyword"
		if c.Word == name {
			cause = name + " has no colon straight after it"
		}
		width := len(c.Word)
		if rest := strings.TrimLeft(c.Rest, " \t"); strings.IndexAny(rest, ":;") == 0 {
			width = len(c.Body) - len(rest) + 1
		}
		l.checks.Findings = append(l.checks.Findings, Finding{
			Rule: RunSyntax, Span: c.WordSpan(), Message: cause + ", so this line is ignored", Fix: "write " + string(keyword),
			Edits: []checklint.Edit{{Span: c.Span(width), Text: string(keyword)}},
		})
		return true
	}
	return false
}

// fitsKeyword reports whether text is what would follow a keyword. A name in capitals needs less
// evidence than one that could start a sentence.
func (l *linter) fitsKeyword(keyword script.Keyword, text string, capitals, colon bool) bool {
	if text == "" || prose.StartsSentence(text) {
		return false
	}
	switch keyword {
	case script.Run:
		program, _, _ := strings.Cut(text, " ")
		known := slices.Contains(l.programs, program) || prose.IndexWord("not true false env FileCheck", program) >= 0
		switch {
		case capitals:
			return known || strings.Contains(text, "| FileCheck") || (colon || strings.Contains(text, "%s")) && !prose.IsSentence(text)
		case colon:
			return (known || strings.Contains(text, "%s")) && !prose.IsSentence(text)
		}
		return known && strings.Contains(text, "| FileCheck")
	case script.Define, script.Redefine:
		return strings.HasPrefix(text, "%{") && strings.Contains(text, "=")
	case script.AllowRetries:
		return strings.Trim(text, prose.Digits) == ""
	}
	for condition := range strings.SplitSeq(text, ",") {
		condition = strings.TrimSpace(condition)
		_, err := script.Features(nil).Eval(condition)
		sure := condition == "*" || l.knowsFeature(strings.TrimPrefix(condition, "!"))
		if !sure && (err != nil || !capitals || strings.HasSuffix(condition, ".")) {
			return false
		}
	}
	return true
}

// checkEarlyEnd looks for a sentence that happens to finish with END., as in "the BACKEND.",
// and so hides the RUN lines below it.
func (l *linter) checkEarlyEnd() {
	line := string(l.file.Line(l.Script.EndLine))
	i := strings.LastIndex(line, string(script.End))
	if i < 0 || !strings.ContainsAny(line[:i], prose.Letters) {
		return
	}
	if offset, _ := l.file.Offset(l.Script.EndLine, 1); strings.Contains(l.text[offset:], string(script.Run)) {
		l.report(RunSyntax, span{Line: l.Script.EndLine, Col: i + 1, Width: len(script.End)},
			"END. ends the script, so the RUN lines below are ignored",
			"reword this line, or put END. on a line of its own if you mean it")
	}
}
