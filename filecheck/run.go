package filecheck

import (
	"bytes"
	"context"
	"slices"

	"github.com/mlirtest/mlirtest/internal/posix"
	"github.com/mlirtest/mlirtest/internal/source"
)

// verbosity says which successes a run records beside its failures.
type verbosity uint8

const (
	quiet       verbosity = iota
	verbose               // -v: matches
	veryVerbose           // -vv: also discarded matches, and CHECK-NOTs that held
)

// outcome is what came of one search.
type outcome uint8

const (
	matched   outcome = iota
	discarded         // a CHECK-DAG matched text that another had taken
	absent            // a CHECK-NOT held
	missing
	excluded
	misplaced // matched, but on the wrong line
	unusable  // the pattern could not be searched for
)

func (o outcome) failed() bool { return o >= missing }

// event is the record of one search, from which messages, the dump and failures are all made.
type event struct {
	directive     *directive
	outcome       outcome
	nth           int32 // which of a CHECK-COUNT's matches
	searched      source.Range
	span          source.Range // the match, or else searched
	rival         source.Range // the match that a discarded one overlaps
	nearest       int          // the offset of the likeliest intended match, or -1
	substitutions []Substitution
	captures      []capture
	problems      []problem
}

// run is the state of checking one input.
type run struct {
	*Checks
	ctx       context.Context
	input     []byte // canonical
	verbosity verbosity
	matcher   *posix.Matcher
	vars      variables
	events    []event
	failed    bool
	recovery  *recovery // set to go on after failures

	lastLabelEnd int                         // in the input
	verdictOnly  bool                        // no failure will be shown
	onBlock      func(directive, offset int) // if set, it is told where each block starts

	problems []problem    // with the pattern of the last search
	nots     []*directive // waiting for the match that ends their range
	searches int
	digits   []byte
}

// run checks a canonical input. The result means nothing if ctx has ended.
func (c *Checks) run(ctx context.Context, input []byte, v verbosity) *run {
	r := c.newRun(ctx, input, v)
	r.checkAll()
	return r
}

func (c *Checks) newRun(ctx context.Context, input []byte, v verbosity) *run {
	r := &run{Checks: c, ctx: ctx, input: input, verbosity: v, matcher: posix.NewMatcher(ctx, input, c.opts.IgnoreCase)}
	r.vars.grow(c.variables)
	for _, d := range c.definitions {
		r.vars.set(d.index, d.name, d.value)
	}
	return r
}

func (r *run) checkAll() {
	// A label is found first, and ends the block that the directives before it must match in.
	rest := source.Range{End: len(r.input)}
	for pending := r.directives; len(pending) > 0 && r.ctx.Err() == nil; {
		start := rest.Start
		block, count, lost := rest, 0, false
		for count < len(pending) && pending[count].kind != Label {
			count++
		}
		if count < len(pending) {
			label, ok := r.expect(&pending[count], rest)
			lost = !ok
			if ok {
				block.End, rest.Start, r.lastLabelEnd = label.End, label.End, label.End
				count++
			} else if r.recovery == nil {
				break
			}
		}
		if r.opts.EnableVarScope && len(pending) < len(r.directives) {
			r.vars.forgetLocals()
		}
		if r.onBlock != nil {
			r.onBlock(len(r.directives)-len(pending), start)
		}
		directives := pending[:count]
		for lost && len(directives) > 0 && directives[len(directives)-1].floats() {
			directives = directives[:len(directives)-1] // only the label could have placed it
		}
		r.checkPastFailures(directives, block)
		pending = pending[count:]
		if lost {
			pending, rest = r.skipFailed(pending, rest)
		}
	}
}

// checkPastFailures checks one block, and in a survey goes on after each directive that fails.
func (r *run) checkPastFailures(directives []directive, block source.Range) {
	for len(directives) > 0 {
		directives = r.checkBlock(directives, block)
		if len(directives) == 0 || r.recovery == nil {
			return
		}
		// The label that ends the block has been found already.
		if directives, block = r.skipFailed(directives, block); len(directives) == 1 && directives[0].kind == Label {
			return
		}
	}
}

// checkBlock checks directives in order, and returns those from the first that fails.
func (r *run) checkBlock(directives []directive, rest source.Range) (failed []directive) {
	r.resetNots()
	for i, ok := 0, true; i < len(directives); i++ {
		first := i
		switch d := &directives[i]; d.kind {
		case Not:
			r.nots = append(r.nots, d)
		case DAG:
			for directives[i+1].kind == DAG {
				i++
			}
			var cover source.Range
			cover, ok = r.expectGroup(directives[first:i+1], rest)
			ok = ok && r.checkNots(source.Range{Start: rest.Start, End: cover.Start})
			rest.Start, r.nots = cover.End, r.nots[:0]
		default:
			var match source.Range
			match, ok = r.expect(d, rest)
			ok = ok && r.checkLine(d, rest, match) && r.checkNots(source.Range{Start: rest.Start, End: match.Start})
			rest.Start = match.End
			r.resetNots()
		}
		if !ok {
			return directives[first:]
		}
	}
	return nil
}

func (r *run) resetNots() {
	r.nots = r.nots[:0]
	for i := range r.implicit {
		r.nots = append(r.nots, &r.implicit[i])
	}
}

// expect finds a directive's matches, and returns the range from the first to the last.
func (r *run) expect(d *directive, rest source.Range) (all source.Range, ok bool) {
	for done := range d.count {
		match, found := r.search(d, rest)
		if !found {
			r.recordNoMatch(d, missing, rest).nth = done + 1
			return all, false
		}
		if r.verbosity == veryVerbose || r.verbosity == verbose && d.kind != endOfFile {
			r.recordMatch(d, matched, rest, match).nth = done + 1
		}
		if done == 0 {
			all.Start = match.Start
		}
		all.End = match.End
		if match.End == rest.Start && r.verbosity == quiet && !slices.ContainsFunc(r.piecesOf(d), piece.isUse) {
			break // it would match the same nothing every time
		}
		rest.Start = match.End
	}
	return all, true
}

// checkLine checks that a CHECK-NEXT, -EMPTY or -SAME matched on the line that it names.
func (r *run) checkLine(d *directive, searched, match source.Range) bool {
	if d.kind != Next && d.kind != Empty && d.kind != Same {
		return true
	}
	skipped := r.input[searched.Start:match.Start]
	second := secondLine(skipped)
	if d.kind == Same && second < 0 || d.kind != Same && second >= 0 && secondLine(skipped[second:]) < 0 {
		return true
	}
	r.recordMatch(d, misplaced, searched, match)
	return false
}

// secondLine returns the offset after the first line ending in text, or -1.
func secondLine(text []byte) int {
	for i, c := range text {
		if c == '\n' || c == '\r' {
			if pair := text[i:]; bytes.HasPrefix(pair, []byte("\r\n")) || bytes.HasPrefix(pair, []byte("\n\r")) {
				return i + 2
			}
			return i + 1
		}
	}
	return -1
}

// checkNots checks every waiting CHECK-NOT, even after one has failed.
func (r *run) checkNots(within source.Range) bool {
	ok := true
	for _, d := range r.nots {
		if match, found := r.search(d, within); found {
			r.recordMatch(d, excluded, within, match)
			ok = false
		} else if len(r.problems) > 0 || r.verbosity == veryVerbose {
			ok = !r.recordNoMatch(d, absent, within).outcome.failed() && ok
		}
	}
	return ok
}

func (r *run) record(e event) *event {
	e.substitutions = r.substitutions(e.directive)
	r.failed = r.failed || e.outcome.failed()
	r.events = append(r.events, e)
	return &r.events[len(r.events)-1]
}

func (r *run) recordMatch(d *directive, o outcome, searched, match source.Range) *event {
	return r.record(event{directive: d, outcome: o, searched: searched, span: match, nearest: -1, captures: r.captures(d)})
}

func (r *run) recordNoMatch(d *directive, o outcome, searched source.Range) *event {
	e := event{directive: d, outcome: o, searched: searched, span: searched, nearest: -1, problems: r.problems}
	if o == missing && !r.verdictOnly {
		e.nearest = nearest(r.input, searched, r.example(d))
	}
	if len(e.problems) > 0 {
		e.outcome = unusable
	}
	return r.record(e)
}
