package lint

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/internal/suggest"
)

const waiverName = "lint-allow"

var waivable = [...]string{
	string(CheckSyntax), string(UnusedPrefix), string(RunSyntax), string(ExpectedSyntax), string(UnusedExpected),
	string(SplitMarker), string(UnknownFeature), string(BareEnv), string(HiddenFailure),
}

// Waiver returns the start of the comment that waives a finding from the line above it.
func (f Finding) Waiver() string { return waiverName + ": " + string(f.Rule) }

// waivedRule returns the rule that a line's waiver names, if it has one.
func waivedRule(line string) (rule string, ok bool) {
	_, rest, ok := strings.Cut(line, waiverName+":")
	rest = strings.TrimSpace(rest)
	return rest[:wordLength(rest)], ok
}

// waived reports whether one of the waivers straight above a finding names its rule.
func (l *linter) waived(f Finding) bool {
	for line := f.Line - 1; line >= f.Line-len(waivable); line-- {
		rule, ok := waivedRule(string(l.file.Line(line)))
		if !ok || Rule(rule) == f.Rule {
			return ok
		}
	}
	return false
}

func (l *linter) checkWaiver(c comment) bool {
	if c.word != waiverName {
		return false
	}
	if rule, ok := waivedRule(c.body); ok && !slices.Contains(waivable[:], rule) {
		fix := "name one of " + strings.Join(waivable[:], ", ")
		if nearest, ok := suggest.Nearest(rule, waivable[:]); ok {
			fix = "did you mean " + nearest + "?"
		}
		l.report(WaiverSyntax, span{c.Pos, len(c.body)}, "this waiver names no rule, so it waives nothing", fix)
	}
	return true
}
