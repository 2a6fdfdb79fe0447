package filecheck

import (
	"fmt"
	"strings"

	"github.com/mlirtest/mlirtest/internal/source"
)

// reporter writes the events of a run as FileCheck's diagnostics.
type reporter struct {
	*run
	inputFile *source.File
	files     []*source.File // Checks.sources, made when first needed
	color     bool
	out       []byte
}

func (r *run) reporter(inputName string, color bool) *reporter {
	return &reporter{run: r, inputFile: &source.File{Name: inputName, Data: r.input},
		files: make([]*source.File, len(r.sources)), color: color}
}

func (r *reporter) fileOf(d *directive) *source.File {
	if r.files[d.source] == nil {
		r.files[d.source] = r.sources[d.source].file()
	}
	return r.files[d.source]
}

func (r *reporter) atPattern(d *directive, offset int, severity source.Severity, text string) {
	r.out = source.Message{File: r.fileOf(d), Offset: offset, Severity: severity, Text: text}.Append(r.out, r.color)
}

func (r *reporter) note(offset int, text string, underline ...source.Range) {
	note := source.Message{File: r.inputFile, Offset: offset, Ranges: underline, Severity: source.Note, Text: text}
	r.out = note.Append(r.out, r.color)
}

// headline returns the first message about an event.
func (r *reporter) headline(e *event) string {
	d := e.directive
	name := d.describe(r.textOf(d), r.prefixOf(d)).Name()
	var text string
	switch e.outcome {
	case unusable:
		return e.problems[0].text
	case misplaced:
		name = strings.TrimSuffix(name, "{LITERAL}")
		if d.kind == Same {
			return name + ": is not on the same line as the previous match"
		} else if secondLine(r.input[e.searched.Start:e.span.Start]) < 0 {
			return name + ": is on the same line as previous match"
		}
		return name + ": is not on the line after the previous match"
	case matched, discarded:
		text = ": expected string found in input"
	case excluded:
		text = ": excluded string found in input"
	case missing:
		text = ": expected string not found in input"
	case absent:
		text = ": excluded string not found in input"
	}
	if d.count > 1 {
		text += fmt.Sprintf(" (%d out of %d)", e.nth, d.count)
	}
	return name + text
}

// messages writes everything that there is to say about an event.
func (r *reporter) messages(e *event) {
	d, severity := e.directive, source.Remark
	if e.outcome.failed() {
		severity = source.Error
	}
	if e.outcome != unusable {
		r.atPattern(d, int(d.pattern.start), severity, r.headline(e))
	}
	switch e.outcome {
	case unusable:
		for _, p := range e.problems {
			r.atPattern(d, p.offset, severity, p.text)
		}
	case misplaced:
		r.note(e.span.Start, "'next' match was here")
		r.note(e.searched.Start, "previous match ended here")
		if second := secondLine(r.input[e.searched.Start:e.span.Start]); second >= 0 && d.kind != Same {
			r.note(e.searched.Start+second, "non-matching line after previous match is here")
		}
		return
	case missing, absent:
		r.note(e.span.Start, "scanning from here")
	default:
		r.note(e.span.Start, "found here", e.span)
	}
	for _, s := range e.substitutions {
		r.note(e.span.Start, s.String())
	}
	for _, c := range e.captures {
		r.note(c.span.Start, c.String(), c.span)
	}
	if e.outcome == discarded {
		r.note(e.rival.Start, "match discarded, overlaps earlier DAG match here", e.rival)
	}
	if e.hasGuess() {
		r.note(e.nearest, "possible intended match here")
	}
}

// hasGuess reports whether the nearest match is worth a note: the search's start has one already.
func (e *event) hasGuess() bool { return e.nearest > e.searched.Start }

func (c capture) String() string { return `captured var "` + c.name + `"` }

// String returns the substitution as FileCheck's notes word it.
func (s Substitution) String() string {
	value := `"` + s.Value + `"`
	if strings.ContainsFunc(s.Value, func(r rune) bool { return r < ' ' || r > '~' || r == '"' }) {
		value = quote(s.Value) + " (escaped value)"
	}
	return "with " + quote(s.Name) + " equal to " + value
}

// quote is like strconv.Quote, but with LLVM's octal escapes.
func quote(text string) string {
	out := []byte{'"'}
	for _, c := range []byte(text) {
		if i := strings.IndexByte("\\\t\n\"", c); i >= 0 {
			out = append(out, '\\', `\tn"`[i])
		} else if c < ' ' || c > '~' {
			out = fmt.Appendf(out, `\%03o`, c)
		} else {
			out = append(out, c)
		}
	}
	return string(append(out, '"'))
}
