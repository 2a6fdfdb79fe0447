package edit

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/filecheck"
)

// refuseWeakerChecks is the one gate for new checks. It requires that, under each run:
//
//   - FileCheck passes them;
//   - every line of the output that an old directive covered is still covered;
//   - a function that has lost a check of its body still has one;
//   - if ours is set, every directive that passed is still there, unchanged and in order. A script
//     renumbers variables, so that cannot be asked of its text.
func (u *updater) refuseWeakerChecks(ctx context.Context, text []byte, ours bool) error {
	for _, r := range u.runs {
		covered, err := r.coveredBy(ctx, text)
		if err == nil {
			wasCovered, passed := r.baseline(ours)
			err = r.lostCoverage(wasCovered, covered)
			if err == nil && ours {
				err = r.lostDirective(passed, text)
			}
		}
		if err != nil {
			return fmt.Errorf("RUN line %d: %w", r.Line, err)
		}
	}
	return nil
}

// coveredBy returns the lines of output that a text's directives match, if they pass.
func (r *run) coveredBy(ctx context.Context, text []byte) (map[*line]bool, error) {
	checks, err := filecheck.Parse("", text, r.Options)
	if err != nil {
		message, _, _ := strings.Cut(err.Error(), "\n")
		_, message, _ = strings.Cut(message, "error: ")
		if strings.HasPrefix(message, "no check strings") {
			message += "; pass FileCheck --allow-unused-prefixes"
		}
		return nil, fmt.Errorf("%s", message)
	}
	survey, err := checks.Survey(ctx, r.Input, "")
	if err != nil {
		return nil, fmt.Errorf("FileCheck's %w", err)
	}
	if len(survey.Failures) > 0 {
		d := survey.Failures[0].Directive
		return nil, fmt.Errorf("no checks were found that fit its output and keep those that pass; this would still fail: %s: %s",
			d.Name(), d.Pattern)
	}
	covered := map[*line]bool{}
	for _, m := range survey.Matches {
		for _, l := range r.linesOf(m) {
			covered[l] = true
		}
	}
	return covered, nil
}

func (r *run) linesOf(m filecheck.Match) (lines []*line) {
	last := m.Range.End.Line
	if m.Range.End.Column == 1 && last > m.Range.Start.Line {
		last--
	}
	for number := m.Range.Start.Line; number <= min(last, len(r.lines)); number++ {
		lines = append(lines, &r.lines[number-1])
	}
	return lines
}

// baseline returns what the old directives covered, and those of them that passed. Between two
// labels where nothing fails, that is FileCheck's word. Elsewhere FileCheck stops at the first
// failure, or may have matched a stale pattern by chance, so it is the alignment's.
func (r *run) baseline(countChanged bool) (covered map[*line]*directive, passed map[*directive]bool) {
	covered, passed = map[*line]*directive{}, map[*directive]bool{}
	doubtful := map[string]bool{} // the variables whose definitions fail, so that no use can be said to pass
	for _, s := range r.steps {
		stays := s.fate == holds && !r.retired[s.directive]
		passed[s.directive] = stays && !slices.ContainsFunc(s.atoms, func(a atom) bool { return a.kind == use && doubtful[a.name] })
		for _, a := range s.atoms {
			if a.kind == definition {
				doubtful[a.name] = !passed[s.directive]
			}
		}
	}
	for l, d := range r.covered {
		if countChanged || passed[d] {
			covered[l] = d
		}
	}
	if r.survey == nil {
		return covered, passed
	}
	matches, failed := map[int][]filecheck.Match{}, map[int]bool{}
	for _, m := range r.survey.Matches {
		matches[m.Line-1] = append(matches[m.Line-1], m)
	}
	for _, f := range r.survey.Failures {
		failed[f.Directive.Pos.Line-1] = true
	}
	fails := func(d *directive) bool { return failed[d.line] || d.kind != filecheck.Not && matches[d.line] == nil }
	for start, end := 0, 1; start < len(r.directives); end++ {
		if end < len(r.directives) && r.directives[end].kind != filecheck.Label {
			continue
		}
		if block := r.directives[start:end]; !slices.ContainsFunc(block, fails) {
			for _, d := range block {
				passed[d] = true
				for _, m := range matches[d.line] {
					for _, l := range r.linesOf(m) {
						covered[l] = d
					}
				}
			}
		}
		start = end
	}
	return covered, passed
}

func (r *run) lostCoverage(was map[*line]*directive, is map[*line]bool) error {
	for i := range r.lines {
		if l := &r.lines[i]; was[l] != nil && !is[l] && !l.isBlank() {
			return fmt.Errorf("%q is still in its output, but would lose the check on line %d; if it has moved, move that too",
				strings.TrimSpace(l.text), was[l].line+1)
		}
	}
	judged := map[*function]bool{}
	for _, s := range r.steps {
		f := r.lineAt(s.start).function
		if s.fate != dropped || f == nil || judged[f] || r.retired[s.directive] ||
			s.kind == filecheck.Label || s.kind == filecheck.Same || s.start >= f.lines[len(f.lines)-1].start {
			continue
		}
		judged[f] = true
		body := slices.DeleteFunc(slices.Clone(f.lines[1:]), func(l *line) bool { return l.skip })
		if len(body) > 0 && !slices.ContainsFunc(body, func(l *line) bool { return is[l] }) {
			return fmt.Errorf("%s would lose the check on line %d, and have none of its body", f.symbol, s.line+1)
		}
	}
	return nil
}

func (r *run) lostDirective(passed map[*directive]bool, text []byte) error {
	remaining := filecheck.Directives(text, r.Options)
	for _, d := range r.directives {
		if !passed[d] || strings.Contains(d.pattern, "@LINE") { // the text that is judged has those rewritten
			continue
		}
		i := slices.IndexFunc(remaining, func(now filecheck.Directive) bool { return checkOf(now) == d.check })
		if i < 0 {
			return fmt.Errorf("the check on line %d passes, but would have to change", d.line+1)
		}
		remaining = remaining[i+1:]
	}
	return nil
}
