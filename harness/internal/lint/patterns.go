package lint

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/internal/checklint"
	"github.com/mlirtest/mlirtest/internal/checkpattern"
)

// This file has the rules about well-formed directives that still cannot fail.

// Wildcard stands for each byte of a regular expression or a variable in the result of [LiteralText].
const Wildcard = "\x00"

// LiteralText returns a pattern with all that is in {{ }} or [[ ]] blanked out, so offsets stay.
func LiteralText(pattern string) string {
	var text strings.Builder
	for pattern != "" {
		length := checkpattern.BlockLength(pattern)
		if length == 0 {
			text.WriteByte(pattern[0])
			pattern = pattern[1:]
		}
		text.WriteString(strings.Repeat(Wildcard, length))
		pattern = pattern[length:]
	}
	return text.String()
}

// checkPattern looks at a directive that FileCheck reads.
func (l *linter) checkPattern(c checklint.Comment) {
	pattern, _ := checklint.CutColon(c.Rest)
	prefix, suffix := checklint.CutSuffix(c.Word)
	if trimmed := strings.TrimLeft(pattern, " \t"); strings.IndexAny(trimmed, "{[") != 0 && !slices.Contains(l.specific, prefix) {
		l.specific = append(l.specific, prefix)
	}
	isLiteral := !strings.HasPrefix(c.Rest, ":")
	if suffix != "-NOT" || isLiteral || !slices.Contains(l.trusted, prefix) {
		return
	}
	column := c.Col + len(c.Body) - len(pattern)
	var edits []checklint.Edit
	literal := LiteralText(pattern)
	for at := 0; at < len(literal); at++ {
		if regex, width := strayRegex(literal, at); width > 0 {
			edits = append(edits, checklint.Edit{Span: span{Line: c.Line, Col: column + at, Width: width}, Text: "{{" + regex + "}}"})
			at += width - 1
		}
	}
	if len(edits) > 0 {
		first := edits[0]
		l.checks.Findings = append(l.checks.Findings, Finding{
			Rule: LiteralRegex, Span: first.Span, Edits: edits, Fix: "write " + first.Text,
			Message: fmt.Sprintf("%s is plain text outside double braces, so this %s never matches",
				pattern[first.Col-column:][:first.Width], c.Word),
		})
	}
}

// strayRegex returns the regular expression that starts at an offset in literal text, and its width
// with any single braces around it. The width is zero if there is none.
func strayRegex(literal string, at int) (regex string, width int) {
	rest := literal[at:]
	if rest[0] == '{' {
		inside, after, closed := strings.Cut(rest[1:], "}")
		isRepeat := strings.HasSuffix(inside, "*") || strings.HasSuffix(inside, "+")
		atom := strings.TrimRight(inside, "*+")
		if closed && isRepeat && !strings.Contains(atom, Wildcard) && (strings.HasSuffix(atom, ".") || strings.HasSuffix(atom, "]")) {
			if strings.HasPrefix(after, "}") && strings.Count(literal, "{") < strings.Count(literal, "}") {
				return inside, len(inside) + len("{}}")
			}
			return inside, len(inside) + len("{}")
		}
	}
	// printf has %.*s, and a glob or a pointer to a member has a word before its .* as well.
	if strings.HasPrefix(rest, ".*") && !strings.HasPrefix(rest, ".*s") && (at == 0 || strings.IndexByte(" %(<@", literal[at-1]) >= 0) {
		return ".*", len(".*")
	}
	return "", 0
}

// checkSelfMatch looks at a FileCheck command whose input is its check file. That is sound if
// every pattern finds something other than itself.
func (l *linter) checkSelfMatch(command *filecheck.Command) {
	checks, err := filecheck.Parse("", l.Text, command.Options)
	if err != nil {
		return
	}
	survey, err := checks.Survey(context.Background(), l.Text, "")
	if err != nil || len(survey.Failures) > 0 {
		return
	}
	for _, m := range survey.Matches {
		if start, end := m.Range.Start, m.Range.End; start.Line == m.Line && end.Line == m.Line && l.isInDirective(start, command) {
			l.report(SelfMatch, span{Line: m.Line, Col: start.Column, Width: end.Column - start.Column},
				"FileCheck is given this file as its input, so this check matches its own line",
				"give FileCheck the output of a tool, or start the pattern with {{^}} so that it cannot match itself")
			return
		}
	}
}

// isInDirective reports whether a place comes after the prefix on its line, and not in code before it.
func (l *linter) isInDirective(at filecheck.Position, command *filecheck.Command) bool {
	return len(filecheck.Directives(l.file.Line(at.Line)[:at.Column-1], command.Options)) > 0
}

// checkMatchesAnything looks for a FileCheck command that even accepts text that no tool prints.
func (l *linter) checkMatchesAnything(command *filecheck.Command) {
	isSpecific := func(prefix string) bool { return slices.Contains(l.specific, prefix) }
	if len(command.ImplicitCheckNot) > 0 || slices.ContainsFunc(prefixesOf(command), isSpecific) {
		return
	}
	directives := slices.DeleteFunc(filecheck.Directives(l.Text, command.Options), func(d filecheck.Directive) bool {
		return d.Kind == filecheck.Comment
	})
	// Such directives count lines, or forbid something.
	constrains := func(d filecheck.Directive) bool {
		return d.Kind == filecheck.Not || d.Kind == filecheck.Next || d.Kind == filecheck.Empty || d.Count > 1
	}
	checks, err := filecheck.Parse("", l.Text, command.Options)
	if err != nil || len(directives) == 0 || slices.ContainsFunc(directives, constrains) {
		return
	}
	nonsense := strings.Repeat("\x01\x02\n", len(directives))
	if checks.Check(context.Background(), "", []byte(nonsense)) == nil {
		first := directives[0]
		l.report(MatchesAnything, span{Line: first.Pos.Line, Col: first.PatternPos.Column, Width: len(first.Pattern)},
			"any output satisfies the checks with the prefix "+first.Prefix, "name something that the output must hold")
	}
}
