package ir

import (
	"errors"
	"fmt"
	"strings"

	"github.com/mlirtest/mlirtest/internal/source"
)

// Severity says how serious a diagnostic is.
type Severity uint8

// The severities. Only an Error makes a tool fail.
const (
	Error   = Severity(source.Error)
	Warning = Severity(source.Warning)
	Remark  = Severity(source.Remark)
	Note    = Severity(source.Note)
)

func (s Severity) String() string { return source.Severity(s).String() }

// Diagnostic is a message about a place in the source. Several travel as one errors.Join.
type Diagnostic struct {
	Severity Severity
	Loc      Loc
	Message  string
	Notes    []*Diagnostic
	Op       *Op // what it is about, which tools show in a note; may be nil
	Quote    *Op // an operation whose text ends the message; may be nil
}

// Errorf returns an error at a location.
func Errorf(loc Loc, format string, args ...any) *Diagnostic {
	return &Diagnostic{Loc: loc, Message: fmt.Sprintf(format, args...)}
}

// Errorf returns an error about the operation that starts with "'NAME' op ".
func (op *Op) Errorf(format string, args ...any) *Diagnostic {
	return op.PlainErrorf("'%s' op %s", op.Name(), fmt.Sprintf(format, args...))
}

// PlainErrorf returns an error about the operation that does not name it.
func (op *Op) PlainErrorf(format string, args ...any) *Diagnostic {
	return &Diagnostic{Loc: op.Loc, Message: fmt.Sprintf(format, args...), Op: op}
}

// Note attaches a note and returns d.
func (d *Diagnostic) Note(loc Loc, format string, args ...any) *Diagnostic {
	d.Notes = append(d.Notes, &Diagnostic{Severity: Note, Loc: loc, Message: fmt.Sprintf(format, args...)})
	return d
}

// WithSeverity changes the severity and returns d.
func (d *Diagnostic) WithSeverity(s Severity) *Diagnostic {
	d.Severity = s
	return d
}

// Diagnostics takes an error apart. An error that is no diagnostic becomes one at loc.
func Diagnostics(err error, loc Loc) []*Diagnostic {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var all []*Diagnostic
		for _, each := range joined.Unwrap() {
			all = append(all, Diagnostics(each, loc)...)
		}
		return all
	}
	if d, ok := errors.AsType[*Diagnostic](err); ok {
		return []*Diagnostic{d}
	}
	if err == nil {
		return nil
	}
	return []*Diagnostic{{Loc: loc, Message: err.Error()}}
}

// QuoteTypes formats types for a message: 'i32', 'f32'.
func QuoteTypes(types []Type) string {
	quoted := make([]string, len(types))
	for i, t := range types {
		quoted[i] = "'" + t.String() + "'"
	}
	return strings.Join(quoted, ", ")
}

// Error gives the diagnostic and its notes, one to a line, without source text.
func (d *Diagnostic) Error() string {
	text := fmt.Sprintf("%v: %s", d.Severity, d.Message)
	if d.Quote != nil {
		text += "'" + d.Quote.Name() + "'"
	}
	if file, line, col, ok := d.Loc.Position(); ok {
		text = fmt.Sprintf("%s:%d:%d: %s", file, line, col, text)
	}
	for _, note := range d.Notes {
		text += "\n" + note.Error()
	}
	return text
}
