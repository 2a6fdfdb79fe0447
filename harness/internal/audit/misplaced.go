package audit

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/harness/internal/lint"
	"github.com/mlirtest/mlirtest/harness/internal/update/edit"
)

// nots returns the CHECK-NOTs among a function's directives, those after them, and those on the
// lines straight above them.
func (ch *change) nots() []filecheck.Directive {
	first, end := ch.bounds()
	all := ch.directives
	for first > 0 && all[first-1].Kind == filecheck.Not && all[first-1].Pos.Line+1 == all[first].Pos.Line {
		first--
	}
	for end < len(all) && all[end].Kind == filecheck.Not {
		end++
	}
	return slices.DeleteFunc(slices.Clone(all[first:end]), func(d filecheck.Directive) bool { return d.Kind != filecheck.Not })
}

// notsThatHold returns the CHECK-NOTs that were tried in a function without the passes, and found
// nothing. It leaves out one that a test repeats between its checks, to cover all the gaps.
func (ch *change) notsThatHold() []filecheck.Directive {
	nots := ch.nots()
	uses := map[string]int{}
	for _, d := range nots {
		uses[d.Pattern]++
	}
	return slices.DeleteFunc(nots, func(d filecheck.Directive) bool {
		next := ch.matchesFrom(d.Pos.Line + 1)
		if next == 0 || uses[d.Pattern] > 1 || ch.verdicts[d.Pos.Line].failed {
			return true
		}
		// FileCheck stops at a match if a CHECK-NOT before that has failed.
		for i := ch.indexOf(ch.check.matches[next-1].Line) - 1; i >= 0 && !isAnchor(ch.directives[i]); i-- {
			if ch.verdicts[ch.directives[i].Pos.Line].failed {
				return true
			}
		}
		start := ch.verdicts[ch.check.matches[next-1].Line].line
		isClosed := next == len(ch.check.matches) || ch.verdicts[ch.check.matches[next].Line].line > 0
		return start <= ch.from.First || start > ch.from.End || !isClosed
	})
}

func isAnchor(d filecheck.Directive) bool { return d.Kind != filecheck.Not && d.Kind != filecheck.DAG }

// findMisplacedNots looks at CHECK-NOTs that hold without the passes. If one names what the passes
// remove from the function, that text must be outside its range.
func (j *Job) findMisplacedNots(ctx context.Context, ch *change, nots []filecheck.Directive) (found bool) {
	for _, d := range nots {
		line := ch.firstLineWith(ctx, d, ch.before, ch.from)
		if line < 0 || ch.firstLineWith(ctx, d, ch.after, ch.to) >= 0 || ch.isForAnother(ctx, d) {
			continue
		}
		found = true
		j.findings = append(j.findings, lint.Finding{
			Rule: lint.MisplacedNot, Span: patternSpan(d),
			Message: fmt.Sprintf("this %s looks only %s, which is not where the text would be", d.Name(), ch.rangeOf(d)),
			Evidence: []string{fmt.Sprintf("it also holds without the passes on line %d, which remove: %s",
				ch.line.Line, ch.before.quote(line))},
			Fix: "move it between the checks for what comes before and after that operation",
		})
	}
	return found
}

// isForAnother reports whether a CHECK-NOT is about the function before this one, or about a symbol.
func (ch *change) isForAnother(ctx context.Context, d filecheck.Directive) bool {
	if ch.to.Symbol == "" {
		return false
	}
	if next := ch.matchesFrom(d.Pos.Line + 1); next > 0 {
		start := ch.after.functionAt(ch.check.matches[next-1].Range.Start.Line - 1)
		if start != nil && start != ch.to && ch.before.byID[start.ID] != nil &&
			ch.firstLineWith(ctx, d, ch.before, ch.before.byID[start.ID]) >= 0 {
			return true
		}
	}
	return ch.namesRemovedSymbol(ctx, d)
}

// firstLineWith returns the first line of a function that a directive's pattern matches, or -1.
// A pattern that uses a variable matches none.
func (c *check) firstLineWith(ctx context.Context, d filecheck.Directive, o *output, f *edit.Function) int {
	directive := "CHECK: "
	if d.Literal {
		directive = "CHECK{LITERAL}: "
	}
	options := filecheck.Options{Defines: c.options.Defines, IgnoreCase: c.options.IgnoreCase, StrictWhitespace: c.options.StrictWhitespace}
	alone, err := filecheck.Parse("", []byte(directive+d.Pattern), options)
	if err != nil {
		return -1
	}
	survey, err := alone.Survey(ctx, []byte(o.textOf(f)), "")
	if err != nil || len(survey.Matches) == 0 {
		return -1
	}
	return f.First + survey.Matches[0].Range.Start.Line - 1
}

// rangeOf describes the part of the output in which a CHECK-NOT looks.
func (c *check) rangeOf(d filecheck.Directive) string {
	next := c.matchesFrom(d.Pos.Line + 1)
	var bounds []string
	if next > 0 {
		bounds = append(bounds, fmt.Sprintf("after the match of line %d", c.matches[next-1].Line))
	}
	if next < len(c.matches) {
		bounds = append(bounds, fmt.Sprintf("before the match of line %d", c.matches[next].Line))
	}
	return strings.Join(bounds, " and ")
}
