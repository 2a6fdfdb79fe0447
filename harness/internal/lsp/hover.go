package lsp

import (
	"fmt"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/mlirtest/mlirtest/filecheck"
)

func (s *server) hover(params *protocol.TextDocumentPositionParams) (*protocol.Hover, error) {
	now, ran := s.at(params.TextDocument.URI)
	if now == nil {
		return nil, nil
	}
	a, line := now.analysis(), int(params.Position.Line)+1
	command, directive := a.commandAt(line), a.directiveAt(line)
	var markdown string
	switch {
	case command != nil:
		markdown = code("sh", strings.TrimSpace(command.Text))
		if ran == nil && !a.test.Suite.Native {
			markdown += "\nThe lit config's own substitutions apply once the test has run."
		}
	case directive == nil:
		return nil, nil
	case ran == nil:
		markdown = "Run the test to see what this matches."
	default:
		markdown = ran.describeMatch(a, directive, params.Position)
	}
	return &protocol.Hover{Contents: protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: markdown}}, nil
}

// describeMatch says what a directive matched, or the value of its variable if the position is on one.
func (r *testRun) describeMatch(a *analysis, d *filecheck.Directive, at protocol.Position) string {
	lineThen := a.linesIn(r.of.text)(d.Pos.Line)
	if lineThen == 0 {
		return "This part of the test has changed since it ran."
	}
	variable, isVariable := a.mentionAt(at)
	var parts []string
	for _, c := range r.checked {
		matches := c.matchesOf(lineThen)
		switch {
		case len(matches) == 0:
		case !isVariable:
			first, last := matches[0].Range.Start.Line, matches[len(matches)-1].Range.End.Line
			parts = append(parts, fmt.Sprintf("Matches line %d of the output of RUN line %d:\n%s", first, c.runLine, c.excerpt(first, last)))
		default:
			if value, ok := c.valueOf(variable, lineThen); ok {
				parts = append(parts, c.describeValue(variable, value))
			}
		}
	}
	switch {
	case len(parts) > 0:
		return strings.Join(parts, "\n")
	case isVariable:
		return r.earlierValues(variable, lineThen)
	case d.Kind == filecheck.Not && !slices.ContainsFunc(r.failures, func(f failure) bool { return f.line == lineThen }):
		return "The last run reported no match for this, as it should."
	}
	return "This did not hold in the last run, or was not reached."
}

// earlierValues describes a variable on a line that matched nothing itself.
func (r *testRun) earlierValues(variable mention, line int) string {
	for _, c := range r.checked {
		if value, ok := c.valueOf(variable, line); ok && !variable.Defines {
			return c.describeValue(variable, value)
		}
	}
	return fmt.Sprintf("`%s` had no value here in the last run.", variable.Name)
}

func (c *checkedOutput) describeValue(variable mention, value string) string {
	return fmt.Sprintf("`%s` in RUN line %d is:\n%s", variable.Name, c.runLine, code("", value))
}

// matchesOf returns those of the directive on a line: several for a CHECK-COUNT.
func (c *checkedOutput) matchesOf(line int) (matches []filecheck.Match) {
	for _, m := range c.matches {
		if m.Line == line {
			matches = append(matches, m)
		}
	}
	return matches
}

// valueOf returns the text that a variable had taken by the end of a line of the test.
func (c *checkedOutput) valueOf(variable mention, line int) (string, bool) {
	for _, m := range slices.Backward(c.matches) {
		for _, capture := range m.Captures {
			if m.Line <= line && capture.Name == variable.Name {
				return string(c.output.Data[capture.Range.Start.Offset:capture.Range.End.Offset]), true
			}
		}
	}
	return "", false
}

func (c *checkedOutput) excerpt(first, last int) string {
	const mostLines, widest = 10, 500
	var lines []string
	for n := first; n <= min(last, first+mostLines-1); n++ {
		line := c.output.Line(n)
		lines = append(lines, string(line[:min(len(line), widest)]))
	}
	return code("", strings.Join(lines, "\n"))
}

// code returns a block of Markdown that no text can break out of.
func code(language, text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + language + "\n" + text + "\n" + fence + "\n"
}
