package audit

import (
	"context"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/harness/internal/lint"
	"github.com/mlirtest/mlirtest/harness/internal/update/edit"
)

// A change is what the passes of one RUN line do to one function, or to an output as a whole.
type change struct {
	*check
	from, to       *edit.Function // in the outputs before and after
	removed, added []statement
	matches        []filecheck.Match // those that fall in the function
}

// changeOf compares two functions, and returns nil if they differ in names and constants at most.
func (c *check) changeOf(from, to *edit.Function) *change {
	before, after := c.before.statements(from.First, from.End), c.after.statements(to.First, to.End)
	same := 0
	for same < min(len(before), len(after)) && before[same].numbered == after[same].numbered {
		same++
	}
	if same == len(before) && same == len(after) {
		return nil
	}
	ch := &change{check: c, from: from, to: to, removed: without(before, after), added: without(after, before)}
	if len(ch.removed) == 0 && len(ch.added) == 0 { // only the order or the operands differ
		ch.removed, ch.added = before[same:same+1], after[same:same+1]
	}
	return ch
}

// changes returns a check's changed functions that have checks of their own.
func (c *check) changes() (changes []*change) {
	matches := map[*edit.Function][]filecheck.Match{}
	for _, m := range c.matches {
		f := c.after.functionAt(max(m.Range.Start.Line, m.Range.End.Line-1) - 1)
		matches[f] = append(matches[f], m)
	}
	for i := range c.after.Functions {
		to := &c.after.Functions[i]
		if from := c.before.byID[to.ID]; from != nil && len(matches[to]) > 0 {
			if ch := c.changeOf(from, to); ch != nil {
				ch.matches = matches[to]
				changes = append(changes, ch)
			}
		}
	}
	return changes
}

// findUncheckedChanges looks for functions whose checks hold whether the passes work or not.
func (j *Job) findUncheckedChanges(ctx context.Context) {
	var unchecked []*change
	isChecked := map[string]bool{} // by any RUN line, since each may be about only some functions
	var idle []*check              // those that hold as a whole without the passes
	anyNotices := false
	for _, c := range j.checks {
		if c.before == nil || !c.before.isIR() {
			continue
		}
		for _, ch := range c.changes() {
			if c.rechecker.HoldsWith(ctx, ch.to.First, ch.to.End, c.before.textOf(ch.from)) {
				unchecked = append(unchecked, ch)
			} else {
				isChecked[ch.to.ID] = true
			}
		}
		if c.parsed.Check(ctx, "", c.before.text) == nil {
			idle = append(idle, c)
		} else {
			anyNotices = true
		}
	}
	for _, ch := range unchecked {
		if !isChecked[ch.to.ID] && !j.findMisplacedNot(ctx, ch) && !j.isAboutWhatStays(ch) {
			j.reportChange(ch, "@"+ch.to.Symbol, ch.directiveOn(ch.matches[0].Line))
		}
	}
	if len(unchecked) == 0 && !anyNotices && len(idle) > 0 {
		j.findUncheckedOutput(ctx, idle[0])
	}
}

// findUncheckedOutput looks at an output in which no changed function has checks of its own.
func (j *Job) findUncheckedOutput(ctx context.Context, c *check) {
	ch := c.changeOf(&edit.Function{End: len(c.before.Code)}, &edit.Function{End: len(c.after.Code)})
	if ch == nil {
		return
	}
	ch.matches = c.matches
	if !j.findMisplacedNot(ctx, ch) && !j.isAboutWhatStays(ch) {
		j.reportChange(ch, "the output", c.directives[0])
	}
}

func (j *Job) reportChange(ch *change, subject string, first filecheck.Directive) {
	finding := lint.Finding{
		Rule: lint.UncheckedChange, Span: patternSpan(first),
		Message: fmt.Sprintf("the passes on line %d change %s, but its checks also hold without them", ch.line.Line, subject),
	}
	if len(ch.removed) > 0 {
		line := ch.removed[0].line
		finding.Evidence = append(finding.Evidence, "without the passes: "+ch.before.quote(line)+andMore(ch.removed))
		finding.Fix = "pin the result with " + first.Prefix + "-NEXT lines, or forbid what must go with " + first.Prefix + "-NOT"
	}
	if len(ch.added) > 0 {
		finding.Evidence = append(finding.Evidence, "with the passes: "+ch.after.quote(ch.added[0].line)+andMore(ch.added))
		finding.Fix = "add a check for what the passes make"
	}
	j.findings = append(j.findings, finding)
}

func andMore(statements []statement) string {
	if len(statements) == 1 {
		return ""
	}
	return fmt.Sprintf(" (and %d more)", len(statements)-1)
}

// indexOf returns the index of the first directive that is on a line of the test, or after it.
func (c *check) indexOf(line int) int {
	return sort.Search(len(c.directives), func(i int) bool { return c.directives[i].Pos.Line >= line })
}

func (c *check) directiveOn(line int) filecheck.Directive {
	return c.directives[min(c.indexOf(line), len(c.directives)-1)]
}

// nots returns the CHECK-NOTs among a function's directives, and those straight before and after them.
func (ch *change) nots() (nots []filecheck.Directive) {
	first, end := 0, len(ch.directives)
	if len(ch.matches) > 0 {
		first, end = ch.indexOf(ch.matches[0].Line), ch.indexOf(ch.matches[len(ch.matches)-1].Line+1)
	}
	for first > 0 && ch.directives[first-1].Kind == filecheck.Not && ch.directives[first-1].Pos.Line+1 == ch.directives[first].Pos.Line {
		first--
	}
	for end < len(ch.directives) && ch.directives[end].Kind == filecheck.Not {
		end++
	}
	return slices.DeleteFunc(slices.Clone(ch.directives[first:end]), func(d filecheck.Directive) bool { return d.Kind != filecheck.Not })
}

// findMisplacedNot looks for a CHECK-NOT that names what the passes remove from a function whose
// checks hold without them. That text must be outside its range.
func (j *Job) findMisplacedNot(ctx context.Context, ch *change) (found bool) {
	for _, d := range ch.nots() {
		line := ch.firstLineWith(ctx, d, ch.before, ch.from)
		if line < 0 || ch.firstLineWith(ctx, d, ch.after, ch.to) >= 0 {
			continue
		}
		found = true
		j.findings = append(j.findings, lint.Finding{
			Rule: lint.MisplacedNot, Span: patternSpan(d),
			Message: fmt.Sprintf("this %s looks only %s, which is not where the text would be", d.Name(), ch.rangeOf(d)),
			Evidence: []string{fmt.Sprintf("the checks also hold without the passes on line %d, which remove: %s",
				ch.line.Line, ch.before.quote(line))},
			Fix: "move it between the checks for what comes before and after that operation",
		})
	}
	return found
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
	next := sort.Search(len(c.matches), func(i int) bool { return c.matches[i].Line > d.Pos.Line })
	var bounds []string
	if next > 0 {
		bounds = append(bounds, fmt.Sprintf("after the match of line %d", c.matches[next-1].Line))
	}
	if next < len(c.matches) {
		bounds = append(bounds, fmt.Sprintf("before the match of line %d", c.matches[next].Line))
	}
	return strings.Join(bounds, " and ")
}
