package driver

import (
	"fmt"
	"io"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
	"github.com/mlirtest/mlirtest/internal/source"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// maxCallers is how much of a call stack a diagnostic shows.
const maxCallers = 10

// Report prints an error's diagnostics as mlir-opt does, with their source lines. Call it before
// the operations that they are about change.
func (in *Input) Report(w io.Writer, err error) {
	for _, d := range ir.Diagnostics(err, ir.Loc{}) {
		_, _ = w.Write(in.render(spellOut(d, true, syntax.PrintOptions{}), false))
	}
}

// spellOut returns a diagnostic that holds the text of the operations that d refers to.
func spellOut(d *ir.Diagnostic, showOp bool, options syntax.PrintOptions) *ir.Diagnostic {
	plain := &ir.Diagnostic{Severity: d.Severity, Loc: d.Loc, Message: d.Message}
	if d.Quote != nil {
		plain.Message += opText(d.Quote, d.Severity, options)
	}
	if d.Op != nil && showOp {
		plain = plain.Note(d.Op.Loc, "see current operation: %s", opText(d.Op, d.Severity, options))
	}
	for _, note := range d.Notes {
		plain.Notes = append(plain.Notes, spellOut(note, false, options))
	}
	return plain
}

func opText(op *ir.Op, severity ir.Severity, options syntax.PrintOptions) string {
	text := options.Describe(op, severity == ir.Error)
	if strings.Contains(text, "\n") {
		return "\n" + text
	}
	return text
}

// render returns the text of a diagnostic, of its call stack and of its notes.
func (in *Input) render(d *ir.Diagnostic, color bool) []byte {
	text := in.message(d, true).Append(nil, color)
	last := d.Loc
	for range maxCallers {
		site, ok := last.Find(ir.LocCallSite)
		if !ok {
			break
		}
		last = site.Children()[1]
		text = in.message(&ir.Diagnostic{Severity: ir.Note, Loc: last, Message: "called from"}, true).Append(text, color)
	}
	for _, note := range d.Notes {
		text = in.message(note, note.Loc.Canonical() != last.Canonical()).Append(text, color)
		last = note.Loc
	}
	return text
}

func (in *Input) message(d *ir.Diagnostic, showLine bool) source.Message {
	at := placed(d)
	m := source.Message{Severity: source.Severity(d.Severity), Text: d.Message}
	if at.File == "" {
		m.Place = "<unknown>:0"
		if at.Origin != "" {
			m.Text = at.Origin + ": " + m.Text
		}
		return m
	}
	m.Place = fmt.Sprintf("%s:%d:%d", at.File, at.Line, at.Column)
	if file := in.file(at.File); file != nil && showLine {
		if offset, ok := file.Offset(at.Line, at.Column); ok {
			m.File, m.Offset = file, offset
		}
	}
	return m
}

// placed reduces a diagnostic's location to the position that it is shown at.
func placed(d *ir.Diagnostic) verifydiag.Diagnostic {
	at := verifydiag.Diagnostic{Severity: verifydiag.Severity(d.Severity), Message: d.Message}
	var ok bool
	if at.File, at.Line, at.Column, ok = d.Loc.Position(); !ok && !d.Loc.IsUnknown() {
		at.Origin = d.Loc.String()
	}
	return at
}
