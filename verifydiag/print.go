package verifydiag

import (
	"fmt"
	"io"

	"github.com/mlirtest/mlirtest/internal/source"
)

const noPosition = "<unknown>:0"

func (v *Verifier) showExpectation(w io.Writer, e *Expectation, width int, message string) {
	if e.Unknown() {
		showDiagnostic(w, nil, Diagnostic{Severity: Error, Message: message})
		return
	}
	show(w, &v.files[e.File].File, e.Start, width, Error, message)
}

func (v *Verifier) showUnexpected(w io.Writer, d Diagnostic) {
	d.Severity, d.Message = Error, "unexpected "+d.Severity.String()+": "+d.Message
	var file *source.File
	if d.File != "" {
		file = &v.files[d.File].File
	}
	showDiagnostic(w, file, d)
}

// showDiagnostic prints a diagnostic, with its source line if that is in file.
func showDiagnostic(w io.Writer, file *source.File, d Diagnostic) {
	message := source.Message{Severity: source.Severity(d.Severity), Text: d.Message}
	if d.File == "" {
		message.Place = noPosition
		if d.Origin != "" {
			message.Text = d.Origin + ": " + d.Message
		}
	} else if offset, ok := file.Offset(d.Line, d.Column); ok && file.Data != nil && file.Name == d.File {
		message.File, message.Offset = file, offset
	} else {
		message.Place = fmt.Sprintf("%s:%d:%d", d.File, d.Line, d.Column)
	}
	_, _ = io.WriteString(w, message.String())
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
