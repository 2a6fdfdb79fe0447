package filecheck

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/mlirtest/mlirtest/internal/checklint"
	"github.com/mlirtest/mlirtest/internal/source"
)

// ErrEmptyInput is the error for an input with no bytes, unless [Options.AllowEmpty] is set.
var ErrEmptyInput = errors.New("input is empty")

// Reason is why a directive failed.
type Reason uint8

// The reasons for a [Failure].
const (
	NotFound  Reason = iota // the pattern is not in the searched range
	Excluded                // the pattern of a CHECK-NOT is there
	WrongLine               // a CHECK-NEXT, -SAME or -EMPTY matched on another line
	Unusable                // the pattern uses an undefined variable, overflows or is too complex
)

// Range is the input from Start up to, but not including, End.
type Range struct{ Start, End Position }

// Substitution is a variable or a numeric expression in a pattern, with the text that it stood for.
type Substitution struct{ Name, Value string }

// Failure is a directive that the input does not satisfy.
type Failure struct {
	Directive     Directive
	Reason        Reason
	Message       string // such as "CHECK-NEXT: expected string not found in input"
	Searched      Range
	Match         Range    // for Excluded and WrongLine
	Nearest       Position // the likeliest intended match; zero if there is none
	Substitutions []Substitution
	Expected      []Part // the pattern, with those values filled in
}

// Error is the result of a check that failed. Each CHECK-LABEL block can add to its failures.
type Error struct {
	Failures []Failure

	report string
}

// Error returns FileCheck's diagnostics for the failures, without the dump of the input.
func (e *Error) Error() string { return e.report }

// Check matches the directives against an input, whose name is for messages.
// If the input does not satisfy them, the error is an [*Error].
func (c *Checks) Check(ctx context.Context, name string, input []byte) error {
	input, err := source.Decode(input)
	if err == nil && len(input) == 0 && !c.opts.AllowEmpty {
		err = ErrEmptyInput
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	r := c.run(ctx, canonicalize(bytes.Clone(input), c.opts.StrictWhitespace), quiet)
	if err := ctx.Err(); err != nil || !r.failed {
		return err
	}
	report := r.reporter(name, false)
	checkFile, inputFile := &source.File{Data: c.original}, &source.File{Data: input}
	result := new(Error)
	for i := range r.events {
		report.messages(&r.events[i])
		result.Failures = append(result.Failures, report.failure(&r.events[i], checkFile, inputFile))
	}
	result.report = strings.TrimSuffix(string(report.out), "\n")
	return result
}

// failure describes an event in terms of the original texts.
func (r *reporter) failure(e *event, checkFile, inputFile *source.File) Failure {
	strict := r.opts.StrictWhitespace
	inInput := func(offset int) Position { return originalPosition(inputFile, r.inputFile, offset, strict) }
	d := e.directive
	f := Failure{
		Directive:     d.describe(r.textOf(d), r.prefixOf(d)),
		Reason:        [...]Reason{missing: NotFound, excluded: Excluded, misplaced: WrongLine, unusable: Unusable}[e.outcome],
		Message:       r.headline(e),
		Searched:      Range{inInput(e.searched.Start), inInput(e.searched.End)},
		Substitutions: e.substitutions,
		Expected:      r.spell(e),
	}
	if d.source == 0 {
		inChecks := func(offset int32) Position { return originalPosition(checkFile, r.fileOf(d), int(offset), strict) }
		f.Directive.Pos, f.Directive.PatternPos = inChecks(d.start), inChecks(d.pattern.start)
		f.Directive.Pattern = string(checkFile.Data[f.Directive.PatternPos.Offset:inChecks(d.pattern.end).Offset])
	}
	if f.Reason == Excluded || f.Reason == WrongLine {
		f.Match = Range{inInput(e.span.Start), inInput(e.span.End)}
	}
	if e.nearest >= 0 {
		f.Nearest = inInput(e.nearest)
	}
	return f
}

// TB is the part of [testing.TB] that [Expect] needs.
type TB interface {
	Helper()
	Context() context.Context
	Errorf(format string, args ...any)
}

// Expect fails a test, with FileCheck's diagnostics, unless input satisfies the directives in checks.
// As the runner does, it also fails for a slip that makes a line check nothing, such as CHECK-NXT.
func Expect(t TB, checks, input string) {
	t.Helper()
	file := &source.File{Name: "checks", Data: []byte(checks)}
	for _, finding := range checklint.File(file) {
		var text []byte
		for _, message := range finding.Messages(file, source.Error) {
			text = message.Append(text, false)
		}
		t.Errorf("%s", bytes.TrimSpace(text))
	}
	parsed, err := Parse("checks", []byte(checks), Options{})
	if err == nil {
		err = parsed.Check(t.Context(), "input", []byte(input))
	}
	if err != nil {
		t.Errorf("%v", err)
	}
}
