// Package explain shows a person why a test failed, on one screen where it can: what was expected
// beside what there was, for FileCheck's directives and for expected-* comments.
package explain

import (
	"fmt"
	"io"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/internal/source"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// View collects the explanation of one test.
type View struct {
	Color bool
	Width int // of the terminal, or 0

	// Annotations are the places that it has blamed, for a CI system to mark.
	Annotations []report.Annotation

	text []byte
}

func (v *View) String() string { return string(v.text) }

func (v *View) printf(style source.Style, format string, args ...any) {
	v.text = style.Append(v.text, fmt.Sprintf(format, args...), v.Color)
}

// Message shows a message with its line, or as much of a long line as is near the place.
func (v *View) Message(m source.Message) {
	lines := strings.SplitAfter(string(m.Append(nil, v.Color)), "\n")
	if m.File != nil && len(lines) > 3 && len(lines[len(lines)-3]) > maxWidth {
		lines = append(lines[:len(lines)-3], clip(lines[len(lines)-3])+"\n")
	}
	v.text = append(v.text, strings.Join(lines, "")...)
}

// Blame is [View.Message] for a message that also deserves an annotation.
func (v *View) Blame(m source.Message) {
	v.Message(m)
	v.Annotate(m, "")
}

// Annotate blames the place of a message, and shows nothing.
func (v *View) Annotate(m source.Message, detail string) {
	a := report.Annotation{File: m.Place, Text: strings.TrimRight(m.Text+"\n"+detail, "\n")}
	if m.File != nil {
		a.File = m.File.Name
		a.Line, a.Column = m.File.Position(m.Offset)
	}
	v.Annotations = append(v.Annotations, a)
}

// Note adds a line with no place.
func (v *View) Note(text string) { v.Message(source.Message{Severity: source.Note, Text: text}) }

// Quote shows a command's output. If that would not fit on a screen, it shows the two ends, and the
// errors in between. Those that are in the test, under a name that isTest knows, get annotations.
func (v *View) Quote(output string, test *source.File, isTest func(name string) bool) {
	const head, tail = 20, 6
	output = strings.TrimRight(output, "\n")
	if output == "" {
		return
	}
	lines := strings.Split(output, "\n")
	omitted, errors := 0, 0
	for i, line := range lines {
		d, ok := verifydiag.ReadDiagnostic(line)
		isError := ok && d.Severity == verifydiag.Error && errors < maxFailures
		if isError {
			errors++
			if isTest(d.File) {
				v.Annotations = append(v.Annotations, report.Annotation{
					File: test.Name, Line: d.Line, Column: d.Column, Text: d.Message,
				})
				line = strings.Replace(line, d.File, test.Name, 1)
			}
		}
		if i >= head && i < len(lines)-tail && len(lines) > head+tail+1 && !isError {
			omitted++
			continue
		}
		if omitted > 0 && !isError {
			v.printf("", "... %d more lines; -v shows them\n", omitted)
			omitted = 0
		}
		v.printf("", "%s\n", clip(printable(line)))
	}
}

const (
	maxWidth    = 400 // of a line that is shown
	maxFailures = 50  // that are shown for one command
)

func clip(line string) string {
	if len(line) <= maxWidth {
		return line
	}
	return strings.ToValidUTF8(line[:maxWidth], "") + "..."
}

// printable keeps a tool's output from moving the cursor, and gives each character one column.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case r == '\r':
			return -1
		case unicode.IsControl(r):
			return utf8.RuneError
		}
		return r
	}, text)
}

// messageAt returns an error at a line and a column, or about the whole file if it has no such place.
func messageAt(file *source.File, line, column int, text string) source.Message {
	if offset, ok := file.Offset(line, max(column, 1)); ok {
		return source.Message{File: file, Offset: offset, Text: text}
	}
	return source.Message{Place: file.Name, Text: text}
}

// inChunk returns a function that names the chunk of a line, if the file has several.
func inChunk(file *source.File) func(line int) string {
	chunks := verifydiag.Split(io.Discard, "", file.Data, verifydiag.DefaultMarker)
	return func(line int) string {
		if len(chunks) < 2 || line == 0 {
			return ""
		}
		n := sort.Search(len(chunks), func(i int) bool { return chunks[i].Line > line })
		return fmt.Sprintf(" (chunk %d of %d)", n, len(chunks))
	}
}
