package explain

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pmezard/go-difflib/difflib"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/internal/source"
)

// Checks shows each failed directive against the lines of the input that it most likely meant.
// The more failures there are, the fewer lines each of them gets.
func (v *View) Checks(checks, input *source.File, failures []filecheck.Failure) {
	chunk := inChunk(checks)
	context := max(0, 3-len(failures))
	for i := range failures[:min(len(failures), maxFailures)] {
		f := &failures[i]
		at := f.Directive.PatternPos
		m := messageAt(checks, at.Line, at.Column, f.Message+chunk(at.Line))
		if at.Line == 0 {
			m.Text += ": " + f.Directive.Pattern
		}
		if len(failures) > 2 && m.File != nil { // the pattern is in the diff anyway
			v.Message(source.Message{Place: fmt.Sprintf("%s:%d:%d", checks.Name, at.Line, at.Column), Text: m.Text})
		} else {
			v.Message(m)
		}
		(&excerpt{View: v, input: input, context: context}).show(f)
		plain := excerpt{View: &View{}, input: input}
		plain.show(f)
		v.Annotate(m, plain.String())
	}
	if more := len(failures) - maxFailures; more > 0 {
		v.printf("", "... and %d more failures\n", more)
	}
}

// An excerpt is numbered lines of the input, with a sign before those that matter.
type excerpt struct {
	*View
	input   *source.File
	context int
	digits  int
}

func (e *excerpt) show(f *filecheck.Failure) {
	e.digits = len(strconv.Itoa(e.lastLine()))
	switch line, likeness := f.Intended(e.input); {
	case f.Reason == filecheck.Excluded:
		e.around(f.Match.Start.Line, func() { e.found(f.Match, "must not be here") })
	case f.Reason == filecheck.WrongLine:
		e.misplaced(f)
	case f.Reason == filecheck.Unusable:
		for _, part := range f.Expected {
			if part.Wild && part.Defines == "" && strings.HasPrefix(part.Text, "[[") {
				e.printf("", "  %s has no value here\n", part.Text)
			}
		}
	case line > 0 && line <= e.lastLine() &&
		(likeness >= 0.3 || f.Directive.Kind == filecheck.Next || f.Directive.Kind == filecheck.Same):
		e.around(line, func() { e.compare(f, line) })
	default:
		e.nowhere(f)
	}
	var values []string
	for _, s := range f.Substitutions {
		if value := fmt.Sprintf("%s = %q", s.Name, clip(s.Value)); !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	if len(values) > 0 {
		e.printf("", "  with %s\n", strings.Join(values, ", "))
	}
}

func (e *excerpt) lastLine() int {
	line, _ := e.input.Position(max(0, len(e.input.Data)-1))
	return line
}

func (e *excerpt) gutter(style source.Style, sign string, line int) {
	number := ""
	if line > 0 {
		number = strconv.Itoa(line)
	}
	e.printf(style, "%1s %*s |", sign, e.digits, number)
}

func (e *excerpt) lines(first, last int) {
	for line := max(first, 1); line <= min(last, e.lastLine()); line++ {
		e.gutter("", "", line)
		e.printf("", "%s\n", strings.TrimRight(" "+clip(printable(string(e.input.Line(line)))), " "))
	}
}

func (e *excerpt) around(line int, show func()) {
	e.lines(line-e.context, line-1)
	show()
	e.lines(line+1, line+e.context)
}

// A word is a piece of a line that is shown.
type word struct {
	text   string
	marked bool
}

// signed shows one side of a diff. The marked words are coloured, or else have carets under them.
func (e *excerpt) signed(sign string, line int, words []word, remark string) {
	style := map[string]source.Style{"-": source.Red, "+": source.Green}[sign]
	e.gutter(style, sign, line)
	e.printf("", " ")
	carets := ""
	for _, w := range nearMarks(words) {
		text, mark := printable(w.text), " "
		if w.marked {
			e.printf(style, "%s", text)
			mark = "^"
		} else {
			e.printf("", "%s", text)
		}
		carets += strings.Repeat(mark, utf8.RuneCountInString(text))
	}
	e.printf("", "\n")
	carets = strings.TrimRight(carets, " ")
	if remark != "" || carets != "" && sign == "+" && !e.Color {
		e.gutter("", "", 0)
		e.printf(style, "%s\n", strings.TrimRight(" "+carets+" "+remark, " "))
	}
}

// nearMarks cuts a very long line to the part around its first marked word.
func nearMarks(words []word) []word {
	const before, limit = 30, 160
	if len(words) <= limit {
		return words
	}
	if first := slices.IndexFunc(words, func(w word) bool { return w.marked }); first > limit-before {
		words = append([]word{{text: "..."}}, words[first-before:]...)
	}
	if len(words) > limit {
		words = append(words[:limit:limit], word{text: "..."})
	}
	return words
}

// found shows the first line of a match, with the match marked.
func (e *excerpt) found(match filecheck.Range, remark string) {
	text := string(e.input.Line(match.Start.Line))
	start, end := min(match.Start.Column-1, len(text)), len(text)
	if match.End.Line == match.Start.Line {
		end = min(match.End.Column-1, end)
	}
	marked := slices.Concat(split(text[:start], false), split(text[start:end], true), split(text[end:], false))
	e.signed("+", match.Start.Line, marked, remark)
}

func split(text string, marked bool) (words []word) {
	for _, w := range filecheck.Words(text) {
		words = append(words, word{clip(w), marked})
	}
	return words
}

// misplaced shows the lines that came between the last match and this one.
func (e *excerpt) misplaced(f *filecheck.Failure) {
	previous, line := f.Searched.Start.Line, f.Match.Start.Line
	if f.Directive.Kind == filecheck.Same || line == previous {
		e.lines(previous-e.context, min(previous, line-1))
		e.found(f.Match, fmt.Sprintf("matches here; the directive before it matched line %d", previous))
		return
	}
	const shown = 4
	e.lines(previous-e.context, previous)
	for between := previous + 1; between < min(line, previous+1+shown); between++ {
		e.signed("+", between, split(string(e.input.Line(between)), false), "")
	}
	if more := line - previous - 1 - shown; more > 0 {
		e.printf("", "  ... %d more lines\n", more)
	}
	e.lines(line, line)
	e.printf("", "  the directive matches line %d, not line %d\n", line, previous+1)
}

// nowhere shows the start of what was searched in vain.
func (e *excerpt) nowhere(f *filecheck.Failure) {
	first, last := f.Searched.Start.Line, min(f.Searched.End.Line, e.lastLine())
	e.signed("-", 0, expectedWords(f), "")
	if first > last || f.Directive.Kind == filecheck.Next && first == last {
		e.printf("", "  the search began at the end of the output, or of the label's block\n")
		return
	}
	e.lines(first, min(last, first+4*e.context))
	e.printf("", "  nothing like it is in lines %d to %d\n", first, last)
}

// expectedWords returns a pattern as words. Those that stand for any text are marked.
func expectedWords(f *filecheck.Failure) (words []word) {
	literal := ""
	for _, part := range f.Expected {
		if part.Wild {
			words, literal = append(append(words, split(literal, false)...), word{part.Text, true}), ""
		} else {
			literal += part.Text
		}
	}
	return append(words, split(literal, false)...)
}

// compare shows a pattern above a line, and marks the words in which they differ.
func (e *excerpt) compare(f *filecheck.Failure, line int) {
	text := string(e.input.Line(line))
	start := len(text) - len(strings.TrimLeft(text, " \t"))
	if line == f.Searched.Start.Line {
		start = min(max(start, f.Searched.Start.Column-1), len(text))
	}
	want, got := expectedWords(f), split(text[start:], false)
	const maxCompared = 2000 // difflib's time is quadratic
	texts := func(words []word) (list []string) {
		for _, w := range words[:min(len(words), maxCompared)] {
			list = append(list, w.text)
		}
		return list
	}
	ops := difflib.NewMatcherWithJunk(texts(want), texts(got), false, nil).GetOpCodes()
	indent := start
	for i, op := range ops {
		wild := slices.ContainsFunc(want[op.I1:op.I2], func(w word) bool { return w.marked })
		for j := op.I1; j < op.I2; j++ {
			want[j].marked = op.Tag != 'e' && !want[j].marked && want[j].text != " "
		}
		// A pattern need not cover its line, so at its ends only as many words count as it has.
		count := op.I2 - op.I1
		if i == len(ops)-1 {
			op.J2 = min(op.J2, op.J1+count)
		} else if i == 0 && !wild {
			op.J1 = max(op.J1, op.J2-count)
			indent += len(strings.Join(texts(got[:op.J1]), ""))
		}
		for j := op.J1; j < op.J2; j++ {
			got[j].marked = op.Tag != 'e' && !wild && got[j].text != " "
		}
	}
	e.signed("-", 0, append([]word{{text: strings.Repeat(" ", min(indent, maxWidth/4))}}, want...), "")
	e.signed("+", line, append(split(text[:start], false), got...), "")
}
