package update

import (
	"cmp"
	"context"
	"strings"

	"github.com/mlirtest/mlirtest/filecheck"
)

// aliasChecks is a writer for functions that join the old checks of a chunk. It uses their
// variables for aliases such as #map, and checks the definitions that they leave out.
type aliasChecks struct {
	*writer
	matched map[int]int     // the test's line for each line of output that an old directive matches
	added   map[int][]check // by the line of output
}

// readAliases matches a chunk's old alias directives by themselves, so that it does not matter
// whether the directives around them fail.
func (u *updater) readAliases(ctx context.Context, r *run, chunk int) *aliasChecks {
	a := &aliasChecks{u.newWriter(r, chunk), map[int]int{}, map[int][]check{}}
	var old []*oldCheck
	var text, input strings.Builder
	for _, c := range u.byChunk[chunk] {
		if c.definesAlias() && !c.discarded && r.reads(c.Prefix) {
			old = append(old, c)
			text.WriteString("CHECK-DAG: " + cmp.Or(c.mended, c.Pattern) + "\n")
		}
	}
	sections := r.sectionsOf(chunk)
	first, last := sections[0].lines[0], sections[len(sections)-1].lines
	for _, l := range r.lines[first.index : last[len(last)-1].index+1] {
		input.WriteString(l.text + "\n")
	}
	checks, err := filecheck.Parse("", []byte(text.String()), filecheck.Options{Defines: r.Options.Defines})
	if err != nil { // there are none, or the draft will be found wanting
		return a
	}
	if survey, err := checks.Survey(ctx, []byte(input.String()), ""); err == nil {
		a.bind(r.output, survey.Matches, first.index)
		for _, m := range survey.Matches {
			a.matched[first.index+m.Range.Start.Line-1] = old[m.Line-1].line
		}
	}
	return a
}

// require checks the definitions of the aliases on some lines, and of those that these are made from.
func (a *aliasChecks) require(lines []*line) {
	for _, l := range lines {
		for _, m := range l.mentions {
			if _, known := a.bound[m.value]; !known && m.alias != nil && m.alias.index < l.index {
				a.require([]*line{m.alias})
				a.added[m.alias.index] = a.line(m.alias, 0, "-DAG")
			}
		}
	}
}

// placeOf returns where the check of a line of output goes: after those of the lines before it.
func (a *aliasChecks) placeOf(index, top int) int {
	for output, test := range a.matched {
		if output < index {
			top = max(top, test+1)
		}
	}
	return top
}
