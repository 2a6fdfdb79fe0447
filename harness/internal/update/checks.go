package update

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// Run is one FileCheck command that reads its directives from the test.
type Run struct {
	Line    int // of its RUN line, for messages
	Options filecheck.Options
	Input   []byte // decoded
}

type run struct {
	Run
	*output
	byKey map[key]*section
}

// Checks returns the test's text with directives that every run satisfies. Runs that are satisfied
// already keep theirs, as do the functions whose checks pass.
func Checks(ctx context.Context, t Test, runs []Run) ([]byte, error) {
	var prefixes []string
	runs = slices.Clone(runs)
	for i := range runs {
		if len(runs[i].Options.Prefixes) == 0 {
			runs[i].Options.Prefixes = []string{"CHECK"}
		}
		prefixes = append(prefixes, runs[i].Options.Prefixes...)
	}
	escaper := newEscaper(t, prefixes)
	for _, family := range families(runs) {
		var err error
		if t.Text, err = newUpdater(t, family, escaper).update(ctx); err != nil {
			return nil, err
		}
	}
	return t.Text, nil
}

// families groups the runs that share prefixes, directly or through other runs.
func families(runs []Run) (groups [][]Run) {
	for len(runs) > 0 {
		group := []Run{runs[0]}
		runs = runs[1:]
		for i := 0; i < len(group); i++ {
			runs = slices.DeleteFunc(runs, func(r Run) bool {
				related := slices.ContainsFunc(group[i].Options.Prefixes, r.reads)
				if related {
					group = append(group, r)
				}
				return related
			})
		}
		groups = append(groups, group)
	}
	return groups
}

func (r Run) reads(prefix string) bool { return slices.Contains(r.Options.Prefixes, prefix) }

// An updater widens the plan of what to rewrite for one family of runs, until a draft passes.
type updater struct {
	*layout
	*escaper
	runs    []*run
	old     []*oldCheck // in order
	byLine  map[int]*oldCheck
	byOwner map[key][]*oldCheck
	byChunk map[int][]*oldCheck

	mends     map[key]int    // how many directives of each function have been mended
	functions map[key][]*run // to rewrite, for those runs
	chunks    map[int]bool   // to rewrite, for all runs
	noLabels  bool
}

func newUpdater(t Test, family []Run, escaper *escaper) *updater {
	u := &updater{
		escaper: escaper, byLine: map[int]*oldCheck{}, byOwner: map[key][]*oldCheck{}, byChunk: map[int][]*oldCheck{},
		mends: map[key]int{}, functions: map[key][]*run{}, chunks: map[int]bool{},
	}
	starts := chunkStarts(t.Text)
	if slices.ContainsFunc(family, func(r Run) bool { return !readOutput(r.Input, len(starts)).follows(len(starts)) }) {
		starts = starts[:1]
	}
	for _, given := range family {
		r := &run{given, readOutput(given.Input, len(starts)), map[key]*section{}}
		for _, s := range r.sections {
			r.byKey[s.key] = s
		}
		u.runs = append(u.runs, r)
	}
	u.layout = newLayout(newDocument(t), starts, u.runs)
	for _, r := range u.runs {
		var checks []*oldCheck
		for _, d := range filecheck.Directives(t.Text, r.Options) {
			if line := d.Pos.Line - 1; d.Kind != filecheck.Comment {
				if u.byLine[line] == nil {
					u.byLine[line] = &oldCheck{Directive: d, line: line, chunk: u.chunkOf(line)}
					u.old = append(u.old, u.byLine[line])
				}
				checks = append(checks, u.byLine[line])
			}
		}
		u.findOwners(r, checks)
	}
	slices.SortFunc(u.old, func(a, b *oldCheck) int { return a.line - b.line })
	for _, c := range u.old {
		if u.byChunk[c.chunk] = append(u.byChunk[c.chunk], c); c.owner != nil {
			u.byOwner[*c.owner] = append(u.byOwner[*c.owner], c)
		}
	}
	return u
}

func (u *updater) update(ctx context.Context) ([]byte, error) {
	// Most rounds settle a failure in every function at once. The limit is for chains of them.
	const patience = 64
	if len(u.old) == 0 && !u.passesUnchecked(ctx) {
		u.rewriteAll()
	}
	for round := 0; ; round++ {
		text, lines, err := u.draft(ctx)
		if err != nil {
			return nil, err
		}
		var complaint error
		widened := false
		for _, r := range u.runs {
			if widened, complaint = u.judge(ctx, r, text, lines); complaint != nil {
				break
			}
		}
		switch {
		case complaint == nil:
			return text, nil
		case ctx.Err() != nil || errors.Is(complaint, filecheck.ErrEmptyInput):
			return nil, complaint
		case widened && round < patience || u.rewriteAll():
		case !u.noLabels:
			u.noLabels = true
		default:
			return nil, complaint
		}
	}
}

// passesUnchecked is for the runs that need no directive, such as those with --implicit-check-not.
func (u *updater) passesUnchecked(ctx context.Context) bool {
	return !slices.ContainsFunc(u.runs, func(r *run) bool {
		options := r.Options
		if slices.Equal(options.Prefixes, []string{"CHECK"}) {
			options.Prefixes = nil
		}
		checks, err := filecheck.Parse("", u.Text, options)
		return err != nil || checks.Check(ctx, "", r.Input) != nil
	})
}

// judge checks a draft against one run. If it fails, judge widens the plan where it can.
func (u *updater) judge(ctx context.Context, r *run, text []byte, lines []newLine) (widened bool, complaint error) {
	if len(u.old) == 0 && len(u.chunks) == 0 {
		return false, nil
	}
	checks, err := filecheck.Parse("", text, r.Options)
	if bad, ok := errors.AsType[*filecheck.SyntaxError](err); ok {
		complaint = fmt.Errorf("RUN line %d: %s", r.Line, bad.Message)
		return bad.File == "" && bad.Pos.Line > 0 && u.widen(r, lines[bad.Pos.Line-1], map[key]bool{}), complaint
	} else if err != nil { // a prefix is unused, as it is when its RUN line is new
		for _, s := range r.sections {
			widened = !s.between && !u.chunks[s.chunk] && u.rewriteFunction(s.key, r) || widened
		}
		return widened, fmt.Errorf("RUN line %d: %s; pass FileCheck --allow-unused-prefixes",
			r.Line, strings.TrimPrefix(err.Error(), "error: "))
	}
	survey, err := checks.Survey(ctx, r.Input, verifydiag.DefaultMarker)
	if err != nil {
		return false, fmt.Errorf("RUN line %d: FileCheck's %w", r.Line, err)
	}
	settled := map[key]bool{} // one step at a time for each function
	for _, f := range survey.Failures {
		complaint = fmt.Errorf("RUN line %d: no checks could be written that fit its output (%s)", r.Line, f.Message)
		if f.Directive.Pos.Line == 0 { // --implicit-check-not
			if at := f.Match.Start.Line - 1; at >= 0 && at < len(r.lines) && r.lines[at].section != nil {
				widened = u.widen(r, newLine{unit: &unit{key: r.lines[at].section.key}}, settled) || widened
			}
			continue
		}
		line := lines[f.Directive.Pos.Line-1]
		widened = u.mend(r, u.byLine[line.origin], &f, survey.Matches) || u.widen(r, line, settled) || widened
	}
	return widened, complaint
}

// widen plans to rewrite the next larger thing around a line that fails.
func (u *updater) widen(r *run, line newLine, settled map[key]bool) bool {
	var k key
	switch c := u.byLine[line.origin]; {
	case line.unit != nil:
		k = line.unit.key
	case c == nil:
		return false
	case c.definesAlias() && !c.discarded: // the functions that miss it will check its successor
		c.discarded = true
		return true
	case c.owner != nil:
		k = *c.owner
	default:
		k = key{chunk: c.chunk, between: true}
	}
	if settled[k] {
		return false
	}
	settled[k] = true
	return !k.between && !u.chunks[k.chunk] && u.rewriteFunction(k, r) || u.rewriteChunk(k.chunk)
}

func (u *updater) rewriteFunction(k key, r *run) bool {
	if slices.Contains(u.functions[k], r) {
		return false
	}
	u.functions[k] = append(u.functions[k], r)
	return true
}

// rewriteChunk takes along the chunks that follow with no checks, since the old ones may have
// been about those too.
func (u *updater) rewriteChunk(chunk int) bool {
	fresh := !u.chunks[chunk]
	for u.chunks[chunk] = true; chunk+1 < len(u.chunkStarts) && len(u.byChunk[chunk+1]) == 0; chunk++ {
		u.chunks[chunk+1] = true
	}
	return fresh
}

func (u *updater) rewriteAll() bool {
	fresh := len(u.chunks) < len(u.chunkStarts)
	for chunk := range u.chunkStarts {
		u.chunks[chunk] = true
	}
	return fresh
}

func (u *updater) newWriter(r *run, chunk int) *writer {
	return &writer{
		escaper: u.escaper, options: &r.Options, isMLIR: r.isMLIR, noLabels: u.noLabels,
		bound: map[*value]binding{}, counts: map[string]int{},
		taken: func(variable string) bool {
			return !u.chunks[chunk] && slices.ContainsFunc(u.byChunk[chunk], func(c *oldCheck) bool {
				return strings.Contains(c.Pattern, "[["+variable+":")
			})
		},
	}
}
