package verifydiag

import (
	"fmt"
	"io"

	"github.com/mlirtest/mlirtest/internal/source"
)

const noPosition = "<unknown>:0"

func (v *Verifier) showExpectation(w io.Writer, e *Expectation, width int, message string) {
	if e.Unknown() {
		showWithoutSource(w, noPosition, message)
		return
	}
	show(w, &v.files[e.File].File, e.Start, width, Error, message)
}

func (v *Verifier) showUnexpected(w io.Writer, d Diagnostic) {
	message := "unexpected " + d.Severity.String() + ": " + d.Message
	if d.File == "" {
		if d.Origin != "" {
			message = d.Origin + ": " + message
		}
		showWithoutSource(w, noPosition, message)
		return
	}
	file := &v.files[d.File].File
	if offset, ok := file.Offset(d.Line, d.Column); ok && file.Data != nil {
		show(w, file, offset, 0, Error, message)
		return
	}
	showWithoutSource(w, fmt.Sprintf("%s:%d:%d", d.File, d.Line, d.Column), message)
}

func showWithoutSource(w io.Writer, position, message string) {
	_, _ = io.WriteString(w, source.Message{Place: position, Text: message}.String())
}

// show prints a message with its source line, and underlines width bytes.
func show(w io.Writer, file *source.File, offset, width int, severity Severity, message string) {
	_, _ = io.WriteString(w, source.Message{
		File:     file,
		Offset:   offset,
		Ranges:   []source.Range{{Start: offset, End: offset + width}},
		Severity: source.Severity(severity),
		Text:     message,
	}.String())
}
