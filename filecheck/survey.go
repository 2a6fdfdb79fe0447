package filecheck

import (
	"bytes"
	"context"
	"slices"
	"sort"
	"strings"

	"github.com/mlirtest/mlirtest/internal/source"
)

// Match is where the input satisfied a directive.
type Match struct {
	Line     int // of the directive
	Range    Range
	Captures []Capture
}

// Capture is the text that a variable took.
type Capture struct {
	Name  string
	Range Range
}

// Survey is all that can be said about one input, with each list in the order of the directives.
type Survey struct {
	Matches  []Match
	Failures []Failure // empty exactly if [Checks.Check] succeeds
}

// Survey is Check for a caller that shows or repairs failures. It goes on where FileCheck gives up:
// at the next label, or at the next chunk if marker cuts the check file and the input into equally
// many. It leaves out the failures that only follow from an earlier one. The input is decoded text.
func (c *Checks) Survey(ctx context.Context, input []byte, marker string) (*Survey, error) {
	if len(input) == 0 && !c.opts.AllowEmpty {
		return nil, ErrEmptyInput
	}
	r := c.newRun(ctx, canonicalize(bytes.Clone(input), c.opts.StrictWhitespace), verbose)
	r.recovery = &recovery{offsetsOf(c.sources[0].text, marker), offsetsOf(string(r.input), marker)}
	if !r.inStep(len(marker)) {
		r.recovery = &recovery{}
	}
	r.checkAll()
	report := r.reporter("", false)
	checkFile, inputFile := &source.File{Data: c.original}, &source.File{Data: input}
	inInput := func(span source.Range) Range {
		return Range{
			originalPosition(inputFile, report.inputFile, span.Start, c.opts.StrictWhitespace),
			originalPosition(inputFile, report.inputFile, span.End, c.opts.StrictWhitespace),
		}
	}
	s := new(Survey)
	for i := range r.events {
		switch e := &r.events[i]; {
		case e.outcome == matched:
			m := Match{Line: int(e.directive.line), Range: inInput(e.span)}
			for _, capture := range e.captures {
				m.Captures = append(m.Captures, Capture{capture.name, inInput(capture.span)})
			}
			s.Matches = append(s.Matches, m)
		case e.outcome.failed() && (e.outcome != unusable || len(s.Failures) == 0):
			s.Failures = append(s.Failures, report.failure(e, checkFile, inputFile))
		}
	}
	slices.SortStableFunc(s.Matches, func(a, b Match) int { return a.Line - b.Line })
	slices.SortStableFunc(s.Failures, func(a, b Failure) int { return a.Directive.Pos.Line - b.Directive.Pos.Line })
	return s, ctx.Err()
}

// recovery holds the offsets at which the check file and the input are known to be in step.
type recovery struct{ checkMarks, inputMarks []int }

// inStep reports whether each chunk of directives has a chunk of input. It has not where the
// markers came through one stream, and the text through another.
func (r *run) inStep(markerLength int) bool {
	checks, input := r.recovery.checkMarks, r.recovery.inputMarks
	return len(checks) == len(input) && !slices.ContainsFunc(r.directives, func(d directive) bool {
		chunk := sort.SearchInts(checks, int(d.start)+1)
		if chunk == 0 || d.kind == Not || d.kind == endOfFile {
			return false
		}
		end := len(r.input)
		if chunk < len(input) {
			end = input[chunk] - markerLength
		}
		return len(bytes.TrimSpace(r.input[input[chunk-1]:end])) == 0
	})
}

func offsetsOf(text, marker string) (offsets []int) {
	for at := 0; marker != ""; {
		i := strings.Index(text[at:], marker)
		if i < 0 {
			break
		}
		at += i + len(marker)
		offsets = append(offsets, at)
	}
	return offsets
}

// skipFailed drops a failed directive and those that depend on its place, and forgets what they
// would have defined. It returns the others, and the part of the input that is left for them.
func (r *run) skipFailed(directives []directive, rest source.Range) ([]directive, source.Range) {
	marks := r.recovery.checkMarks
	chunk := sort.SearchInts(marks, int(directives[0].start))
	for i := range directives {
		d := &directives[i]
		if i > 0 && chunk < len(marks) && int(d.start) >= marks[chunk] {
			start := r.recovery.inputMarks[sort.SearchInts(marks, int(d.start)+1)-1]
			rest.Start = min(max(rest.Start, start), rest.End)
			return directives[i:], rest
		}
		if i > 0 && d.kind == Label {
			return directives[i:], rest
		}
		for _, p := range r.piecesOf(d) {
			if p.kind == pieceDefineString {
				r.vars.values[p.index] = value{}
			}
		}
	}
	return nil, rest
}
