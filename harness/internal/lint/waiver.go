package lint

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/internal/checklint"
	"github.com/mlirtest/mlirtest/internal/suggest"
)

var waivable = [...]string{
	string(CheckSyntax), string(UnusedPrefix), string(RunSyntax), string(ExpectedSyntax), string(UnusedExpected),
	string(SplitMarker), string(UnknownFeature), string(BareEnv), string(HiddenFailure),
}

func (l *linter) checkWaiver(c checklint.Comment) bool {
	if c.Word != checklint.WaiverName {
		return false
	}
	if rule, ok := checklint.WaivedRule(c.Body); ok && !slices.Contains(waivable[:], string(rule)) {
		fix := "name one of " + strings.Join(waivable[:], ", ")
		if nearest, ok := suggest.Nearest(string(rule), waivable[:]); ok {
			fix = "did you mean " + nearest + "?"
		}
		l.report(WaiverSyntax, c.Span(len(c.Body)), "this waiver names no rule, so it waives nothing", fix)
	}
	return true
}
