package audit

import (
	"context"
	"fmt"
	"slices"
	"sort"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/harness/internal/lint"
	"github.com/mlirtest/mlirtest/harness/internal/update/edit"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// A change is what the passes of one RUN line do to one function, or to an output as a whole.
type change struct {
	*check
	from, to                          *edit.Function // in the outputs before and after
	statementsBefore, statementsAfter []statement
	removed, added                    []statement
	matches                           []filecheck.Match // those that fall in the function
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
	ch := &change{check: c, from: from, to: to, statementsBefore: before, statementsAfter: after}
	ch.removed, ch.added = without(before, after), without(after, before)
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
		survey, err := c.parsed.Survey(ctx, c.before.text, verifydiag.DefaultMarker)
		if err != nil {
			return // the context has ended
		}
		c.noteVerdicts(survey)
		c.removedSymbols = slices.DeleteFunc(slices.Clone(c.before.Functions), func(f edit.Function) bool { return c.after.byID[f.ID] != nil })
		for _, ch := range c.changes() {
			// FileCheck may give up before it comes to a function, so each is also tried alone.
			if !ch.failsWithoutPasses() && c.rechecker.HoldsWith(ctx, ch.to.First, ch.to.End, c.before.textOf(ch.from)) {
				unchecked = append(unchecked, ch)
				continue
			}
			isChecked[ch.to.ID] = true
			j.findMisplacedNots(ctx, ch, ch.notsThatHold())
		}
		if len(survey.Failures) == 0 {
			idle = append(idle, c)
		} else {
			anyNotices = true
		}
	}
	j.reportFunctions(ctx, slices.DeleteFunc(slices.Clone(unchecked), func(ch *change) bool { return isChecked[ch.to.ID] }))
	if len(unchecked) == 0 && !anyNotices && len(idle) > 0 {
		j.findUncheckedOutput(ctx, idle[0])
	}
}

// reportFunctions reports each function once, unless under some RUN line it has another point.
func (j *Job) reportFunctions(ctx context.Context, unchecked []*change) {
	isExplained := map[string]bool{}
	for _, ch := range unchecked {
		if j.findMisplacedNots(ctx, ch, ch.nots()) || j.hasOtherPoint(ctx, ch) {
			isExplained[ch.to.ID] = true
		}
	}
	for _, ch := range unchecked {
		if !isExplained[ch.to.ID] {
			isExplained[ch.to.ID] = true
			j.reportChange(ch, "@"+ch.to.Symbol, ch.directiveOn(ch.matches[0].Line))
		}
	}
}

// A verdict is what came of a directive without the passes. The zero value means that it was not
// tried, or that it is a CHECK-NOT that held.
type verdict struct {
	failed bool
	line   int // of its match in the output, from 1
}

// noteVerdicts records what came of the directives without the passes.
func (c *check) noteVerdicts(survey *filecheck.Survey) {
	c.verdicts = map[int]verdict{}
	for _, m := range survey.Matches {
		c.verdicts[m.Line] = verdict{line: m.Range.Start.Line}
	}
	for _, f := range survey.Failures {
		c.verdicts[f.Directive.Pos.Line] = verdict{failed: true}
	}
	for _, m := range c.matches {
		if name := c.after.nameDefinedOn(m.Range.Start.Line - 1); name != "" && c.verdicts[m.Line].line == 0 {
			c.noticedDefinitions = append(c.noticedDefinitions, name)
		}
	}
	slices.Sort(c.noticedDefinitions)
	c.noticedDefinitions = slices.Compact(c.noticedDefinitions)
}

func (ch *change) failsWithoutPasses() bool {
	return slices.ContainsFunc(ch.matches, func(m filecheck.Match) bool { return ch.verdicts[m.Line].failed })
}

// findUncheckedOutput looks at an output in which no changed function has checks of its own.
func (j *Job) findUncheckedOutput(ctx context.Context, c *check) {
	ch := c.changeOf(&edit.Function{End: len(c.before.Code)}, &edit.Function{End: len(c.after.Code)})
	if ch == nil || len(c.directives) == 0 { // --implicit-check-not alone is about what must not happen
		return
	}
	ch.matches = c.matches
	// Checks of functions that stay as they are show that the pass leaves those alone.
	isInFunction := func(m filecheck.Match) bool { return c.after.functionAt(m.Range.Start.Line-1) != nil }
	if !j.findMisplacedNots(ctx, ch, ch.nots()) && !slices.ContainsFunc(c.matches, isInFunction) && !j.hasOtherPoint(ctx, ch) {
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

// matchesFrom returns the index of the first match of a directive on a line of the test, or after it.
func (c *check) matchesFrom(line int) int {
	return sort.Search(len(c.matches), func(i int) bool { return c.matches[i].Line >= line })
}

// bounds returns the indices of the function's first directive, and of the one after its last.
func (ch *change) bounds() (first, end int) {
	if len(ch.matches) == 0 {
		return 0, len(ch.directives)
	}
	first = ch.indexOf(ch.matches[0].Line)
	return first, max(first+1, ch.indexOf(ch.matches[len(ch.matches)-1].Line+1))
}
