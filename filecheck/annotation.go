package filecheck

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/internal/source"
)

const (
	cyan           source.Style = "\x1b[0;1;36m"
	cyanBackground source.Style = "\x1b[0;1;46m"
)

// marker is how the dump shows an outcome.
type marker struct {
	lead    byte // under the first byte; tildes follow
	style   source.Style
	note    string
	isError bool
}

var (
	markers = [...]marker{
		matched:   {'^', source.Green, "", false},
		discarded: {'!', cyan, "discard: overlaps earlier match", false},
		absent:    {'X', source.Green, "", false},
		missing:   {'X', source.Red, "error: no match found", true},
		excluded:  {'!', source.Red, "error: no match expected", true},
		misplaced: {'!', source.Red, "error: match on wrong line", true},
		unusable:  {'X', source.Red, "error: match failed for invalid pattern", true},
	}
	guessMarker = marker{'?', source.Magenta, "possible intended match", true}
)

// annotation marks a range of the input, which may cover many lines.
type annotation struct {
	marker
	directive           *directive
	label               string // such as "check:12'0"
	order               int
	span                source.Range
	firstLine, lastLine int
	isMatch             bool
}

// annotations returns the marks for all events, sorted by their first line.
func (r *reporter) annotations() []annotation {
	var list []annotation
	counts := map[patternPlace]int{}
	for i := range r.events {
		e := &r.events[i]
		outcome := e.outcome
		if r.verbosity > quiet { // a misplaced match has two events, and the dump shows the first
			if outcome == misplaced {
				continue
			} else if i+1 < len(r.events) && r.events[i+1].outcome == misplaced {
				outcome = misplaced
			}
		}
		add := func(m marker, span source.Range) {
			list = append(list, annotation{
				marker: m, directive: e.directive, order: len(list), span: span, isMatch: outcome == matched,
			})
			counts[e.directive.place()]++
		}
		addNote := func(note string, span source.Range) {
			m := markers[outcome]
			m.note = note
			if span.Start == span.End {
				m.lead = ' '
			}
			add(m, span)
		}
		add(markers[outcome], e.span)
		if e.outcome == misplaced {
			continue
		}
		start := source.Range{Start: e.span.Start, End: e.span.Start}
		for _, p := range e.problems {
			addNote(p.text, start)
		}
		for _, s := range e.substitutions {
			addNote(s.String(), start)
		}
		for _, c := range e.captures {
			addNote(c.String(), c.span)
		}
		if e.hasGuess() {
			add(guessMarker, source.Range{Start: e.nearest, End: e.nearest})
		}
	}
	seen := map[patternPlace]int{}
	for i := range list {
		a := &list[i]
		a.label = a.directive.label()
		if counts[a.directive.place()] > 1 {
			a.label += "'" + strconv.Itoa(seen[a.directive.place()])
			seen[a.directive.place()]++
		}
		a.firstLine, _ = r.inputFile.Position(a.span.Start)
		a.lastLine, _ = r.inputFile.Position(max(a.span.Start, a.span.End-1))
	}
	slices.SortStableFunc(list, func(a, b annotation) int { return cmp.Compare(a.firstLine, b.firstLine) })
	return list
}

// patternPlace is where a pattern starts. Annotations that share one are numbered.
type patternPlace struct{ source, offset int32 }

func (d *directive) place() patternPlace { return patternPlace{d.source, d.pattern.start} }

func (d *directive) label() string {
	kind := strings.ToLower(d.kind.String())
	switch {
	case d.source > 0:
		return kind + ":imp" + strconv.Itoa(int(d.source))
	case d.count > 1:
		kind = "count"
	case d.kind == Plain:
		kind = "check"
	}
	return kind + ":" + strconv.Itoa(int(d.line))
}
