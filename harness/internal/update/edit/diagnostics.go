package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/verifydiag"
)

// Diagnostics returns the test's text with expectations that fit the outcomes of its verifications,
// in which the test is called t.Path. An expectation that is met stays as it is. Prefixes are those
// of the test's FileCheck commands, which must not find directives in the new comments.
func Diagnostics(t Test, outcomes []*verifydiag.Result, prefixes []string) ([]byte, error) {
	d, escaper := newDocument(t).newDraft(), newEscaper(t, append([]string{"CHECK"}, prefixes...))
	unmet := map[int][]verifydiag.Expectation{} // by target
	var unexpected []verifydiag.Mismatch
	seen := map[verifydiag.Diagnostic]bool{}
	for _, outcome := range outcomes {
		for _, e := range outcome.Unmet {
			if !slices.ContainsFunc(unmet[e.Target], func(o verifydiag.Expectation) bool { return o.Line == e.Line }) {
				unmet[e.Target] = append(unmet[e.Target], e)
			}
		}
		for _, m := range outcome.Unexpected {
			if m.File != "" && m.File != t.Path || m.Line > len(d.lines) {
				return nil, fmt.Errorf("no comment in the test can expect the %s at %s:%d", m.Severity, m.File, m.Line)
			}
			m.Column = 0
			m.Origin = ""
			if !seen[m.Diagnostic] {
				seen[m.Diagnostic], unexpected = true, append(unexpected, m)
			}
		}
	}
	for _, m := range unexpected {
		i := slices.IndexFunc(unmet[m.Line], func(e verifydiag.Expectation) bool {
			return m.Near != nil && e.Line == m.Near.Line ||
				m.Near == nil && e.Severity == m.Severity && e.Unknown() == (m.File == "")
		})
		switch {
		case i >= 0:
			d.reword(unmet[m.Line][i], m, escaper)
			unmet[m.Line] = slices.Delete(unmet[m.Line], i, i+1)
		case m.Near != nil: // it is met as well, so the message came with both severities
			d.expect(m, expectation(m.Severity, m.Near.Regex, " @below ", m.Message))
		case m.File == "":
			text, regex := escaper.message(m.Message)
			d.insert(d.header, newLine{text: d.comment(0, expectation(m.Severity, regex, " @unknown ", text))})
		default:
			text, regex := escaper.message(m.Message)
			d.expect(m, expectation(m.Severity, regex, " @below ", text))
		}
	}
	for _, list := range unmet {
		for _, e := range list {
			d.cut(e.Line-1, e.Column-1)
		}
	}
	text, _ := d.apply()
	return text, nil
}

// expect puts a new expectation above a diagnostic's line, or else just after the RUN lines.
func (d *draft) expect(m verifydiag.Mismatch, text string) {
	at := max(d.outsideText(m.Line-1), d.header)
	d.insert(at, newLine{text: d.comment(at, text), aims: true, target: m.Line - 1})
}

// outsideText returns the nearest line, at or above one, before which a comment would be a comment:
// not within triple quotes, and not after a backslash. Other such places show when the test runs again.
func (d *document) outsideText(line int) int {
	safe, quoted := 0, false
	for i, text := range d.lines[:max(0, line)] {
		if d.isCode(i) && strings.Count(text, `"""`)%2 == 1 {
			quoted = !quoted
		}
		if !quoted && !strings.HasSuffix(text, `\`) {
			safe = i + 1
		}
	}
	return safe
}

// reword makes an expectation fit another diagnostic on its line, and keeps its place and spacing.
func (d *draft) reword(e verifydiag.Expectation, m verifydiag.Mismatch, escaper *escaper) {
	text, regex := e.Text, e.Regex
	if m.Near == nil {
		text, regex = escaper.message(m.Message)
	}
	line := d.lines[e.Line-1]
	head, _, _ := strings.Cut(line[e.Column-1:], "{{")
	place := strings.TrimPrefix(strings.TrimPrefix(head, "expected-"+e.Severity.String()), "-re")
	d.changed[e.Line-1] = line[:e.Column-1] + expectation(m.Severity, regex, place, text)
}

func expectation(severity verifydiag.Severity, regex bool, place, text string) string {
	if regex {
		place = "-re" + place
	}
	return "expected-" + severity.String() + place + "{{" + text + "}}"
}

// message returns the text of an expectation, which is a plain copy wherever that is safe.
func (e *escaper) message(message string) (text string, regex bool) {
	p := pattern{escaper: e}
	p.literal(message)
	if p.vague {
		return p.String(), true
	}
	return message, false
}
