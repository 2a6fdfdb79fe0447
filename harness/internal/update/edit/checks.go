package edit

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/filecheck"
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
	layout     *layout
	prefixes   []string
	directives []*directive
	survey     *filecheck.Survey // of the old checks; nil if FileCheck refuses them
	*plan
}

func (r *run) passes() bool { return r.survey != nil && len(r.survey.Failures) == 0 }

// An updater holds one test and all of its runs.
type updater struct {
	*document
	escaper   *escaper
	generator *Generator
	runs      []*run
	readers   map[string][]*run // by prefix
	old       []*directive      // in order
}

// Checks returns the test's text with directives that every run satisfies. Each line of output that
// a directive covered is still covered, and the directives that passed are as they were. If that
// cannot be done, the error says why.
func Checks(ctx context.Context, t Test, runs []Run) ([]byte, error) {
	u, err := newUpdater(ctx, t, runs)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(u.runs, func(r *run) bool { return !r.passes() }) {
		return t.Text, nil
	}
	text, err := u.propose(ctx, u.generator != nil)
	if err != nil && u.generator != nil { // giving each run its own copy of a function can leave a prefix unused
		return u.propose(ctx, false)
	}
	return text, err
}

// Judge returns an error unless a text that came from elsewhere satisfies the runs, and covers each
// line of their output that the test's own text does.
func Judge(ctx context.Context, t Test, runs []Run, text []byte) error {
	u, err := newUpdater(ctx, t, runs)
	if err != nil {
		return err
	}
	return u.refuseWeakerChecks(ctx, text, false)
}

func (u *updater) propose(ctx context.Context, wholeFunctions bool) ([]byte, error) {
	d := u.newDraft()
	if err := u.merge(d, wholeFunctions); err != nil {
		return nil, err
	}
	fresh := slices.DeleteFunc(slices.Clone(u.runs), func(r *run) bool { return len(r.directives) > 0 || r.passes() })
	for _, family := range families(fresh) {
		if err := u.generate(ctx, d, family); err != nil {
			return nil, err
		}
	}
	text, lines := d.apply()
	if err := u.refuseWeakerChecks(ctx, d.withOldLineNumbers(lines), true); err != nil {
		return nil, err
	}
	return text, nil
}

// newUpdater reads a test and its outputs, and plans the edits of each run that has directives.
func newUpdater(ctx context.Context, t Test, runs []Run) (*updater, error) {
	u := &updater{document: newDocument(t), generator: GeneratorOf(t.Text), readers: map[string][]*run{}}
	starts := chunkStarts(t.Text)
	byOffset := map[int]*directive{}
	var prefixes []string
	for _, given := range runs {
		r := &run{Run: given, prefixes: given.Options.Prefixes, plan: new(plan)}
		if len(r.prefixes) == 0 {
			r.prefixes = []string{"CHECK"}
		}
		if len(r.Input) == 0 && !r.Options.AllowEmpty {
			return nil, fmt.Errorf("RUN line %d: FileCheck's %w", r.Line, filecheck.ErrEmptyInput)
		}
		for _, prefix := range r.prefixes {
			u.readers[prefix] = append(u.readers[prefix], r)
		}
		prefixes = append(prefixes, r.prefixes...)
		u.runs = append(u.runs, r)
		if err := u.readDirectives(ctx, r, byOffset); err != nil {
			return nil, err
		}
		u.readOutput(r, starts)
	}
	slices.SortFunc(u.old, func(a, b *directive) int { return a.line - b.line })
	slices.Sort(prefixes)
	u.escaper = newEscaper(t, slices.Compact(prefixes))
	for _, r := range u.runs {
		if len(r.directives) > 0 && !r.passes() {
			r.plan = u.withDefinitions(ctx, r, func(m *mender) { m.mendAll(ctx, r.directives) }).plan
		}
	}
	return u, ctx.Err()
}

func (u *updater) readDirectives(ctx context.Context, r *run, byOffset map[int]*directive) error {
	for _, found := range filecheck.Directives(u.Text, r.Options) {
		if found.Kind == filecheck.Comment {
			continue
		}
		if byOffset[found.Pos.Offset] == nil {
			d := newDirective(checkOf(found), r.Options.StrictWhitespace)
			d.prefix, d.line = found.Prefix, found.Pos.Line-1
			d.column, d.patternColumn = found.Pos.Column-1, found.PatternPos.Column-1
			byOffset[found.Pos.Offset] = d
			u.old = append(u.old, d)
		}
		r.directives = append(r.directives, byOffset[found.Pos.Offset])
	}
	checks, err := filecheck.Parse("", u.Text, r.Options)
	if bad, ok := errors.AsType[*filecheck.SyntaxError](err); ok && !isStranded(bad) {
		return fmt.Errorf("FileCheck refuses line %d, so mend that first: %s", bad.Pos.Line, bad.Message)
	}
	if err == nil {
		r.survey, _ = checks.Survey(ctx, r.Input, "") // the caller looks at the context
	}
	return nil
}

// isStranded reports whether FileCheck's complaint is of a CHECK-NEXT that has nothing to follow.
func isStranded(bad *filecheck.SyntaxError) bool {
	return strings.Contains(bad.Message, "without previous")
}

func (u *updater) readOutput(r *run, chunkStarts []int) {
	r.output = readOutput(r.Input, len(chunkStarts), r.Options.StrictWhitespace)
	if !r.follows(len(chunkStarts)) {
		if r.chunks == len(chunkStarts) {
			r.output = readOutput(r.Input, 1, r.Options.StrictWhitespace)
		}
		chunkStarts = chunkStarts[:1]
	}
	if u.generator != nil {
		u.generator.filter(r.output)
	}
	r.layout = newLayout(u.document, chunkStarts, r.output)
}

// families groups the runs that share prefixes, directly or through other runs.
func families(runs []*run) (groups [][]*run) {
	for len(runs) > 0 {
		group := []*run{runs[0]}
		runs = runs[1:]
		for i := 0; i < len(group); i++ {
			runs = slices.DeleteFunc(runs, func(r *run) bool {
				related := slices.ContainsFunc(group[i].prefixes, r.reads)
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

func (r *run) reads(prefix string) bool { return slices.Contains(r.prefixes, prefix) }
