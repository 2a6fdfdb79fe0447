package source

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strconv"
	"unicode/utf8"
)

// Severity says how serious a [Message] is.
type Severity uint8

// The severities of LLVM's diagnostics.
const (
	Error Severity = iota
	Warning
	Remark
	Note
)

func (s Severity) String() string {
	return [...]string{"error", "warning", "remark", "note"}[s]
}

// Style is a terminal escape sequence. The empty style leaves text plain.
type Style string

// The styles that LLVM's tools write.
const (
	Bold    Style = "\x1b[1m"
	Black   Style = "\x1b[0;1;30m"
	Red     Style = "\x1b[0;1;31m"
	Green   Style = "\x1b[0;1;32m"
	Blue    Style = "\x1b[0;1;34m"
	Magenta Style = "\x1b[0;1;35m"
	Reset   Style = "\x1b[0m"
)

// Append appends text to dst, in this style if color is set.
func (s Style) Append(dst []byte, text string, color bool) []byte {
	if !color || s == "" {
		return append(dst, text...)
	}
	return append(append(append(dst, s...), text...), Reset...)
}

// Range is the bytes from offset Start up to, but not including, End.
type Range struct{ Start, End int }

// Message is a diagnostic that prints as LLVM's do:
//
//	a.mlir:2:4: error: text
//	// the source line
//	   ^~~
type Message struct {
	// File and Offset place the message, which is then shown with its source line.
	File   *File
	Offset int
	Ranges []Range // underlined where they overlap that line
	// Place stands for the position when File is nil, such as "a.mlir:2:4". It may be empty.
	Place    string
	Severity Severity
	Text     string
}

func (m Message) String() string { return string(m.Append(nil, false)) }

// Append appends the message and its final newline to dst.
func (m Message) Append(dst []byte, color bool) []byte {
	place := m.Place
	var shown Range
	if m.File != nil {
		m.Offset = min(max(m.Offset, 0), len(m.File.Data))
		shown = m.File.shownLine(m.Offset)
		line, _ := m.File.Position(m.Offset)
		place = m.File.Name
		if place == "-" {
			place = "<stdin>"
		}
		place += ":" + strconv.Itoa(line) + ":" + strconv.Itoa(m.Offset-shown.Start+1)
	}
	if place != "" {
		place += ": "
	}
	dst = Bold.Append(dst, place, color)
	dst = [...]Style{Red, Magenta, Blue, Black}[m.Severity].Append(dst, m.Severity.String()+": ", color)
	dst = Bold.Append(dst, m.Text+"\n", color)
	if m.File == nil {
		return dst
	}
	shown, before, after := m.File.window(shown, m.Offset)
	line := m.File.Data[shown.Start:shown.End]
	dst = append(appendExpanded(append(dst, before...), line, line), after+"\n"...)
	if !isASCII(line) { // columns no longer match bytes, so a caret would mislead
		return dst
	}
	indent := bytes.Repeat([]byte{' '}, len(before))
	return Green.Append(dst, string(append(appendExpanded(indent, m.markers(shown), line), '\n')), color)
}

func isASCII(text []byte) bool {
	for ; len(text) >= 8; text = text[8:] {
		if binary.LittleEndian.Uint64(text)&0x8080808080808080 != 0 {
			return false
		}
	}
	return !slices.ContainsFunc(text, func(c byte) bool { return c >= utf8.RuneSelf })
}

// A line of more than MaxShownLine bytes is cut to windowReach on either side of the position, or
// many messages about it would take quadratic space.
const (
	MaxShownLine = 10_000
	windowReach  = 100
	ellipsis     = "..."
)

// window returns the part of a line to show around an offset, and what stands for the rest.
func (f *File) window(line Range, offset int) (shown Range, before, after string) {
	if line.End-line.Start <= MaxShownLine {
		return line, "", ""
	}
	shown = Range{max(line.Start, offset-windowReach), min(line.End, offset+windowReach)}
	if shown.Start > line.Start {
		shown.Start, before = f.runeStart(shown.Start, line.Start), ellipsis
	}
	if shown.End < line.End {
		shown.End, after = f.runeStart(shown.End, offset), ellipsis
	}
	return shown, before, after
}

// runeStart moves an offset back to the start of its character, but not before least.
func (f *File) runeStart(offset, least int) int {
	for least = max(least, offset-utf8.UTFMax); offset > least && !utf8.RuneStart(f.Data[offset]); {
		offset--
	}
	return offset
}

// markers returns the caret and the underlines, one byte for each byte of the line.
func (m Message) markers(line Range) []byte {
	end := m.Offset + 1
	for _, r := range m.Ranges {
		end = max(end, min(r.End, line.End))
	}
	marks := bytes.Repeat([]byte{' '}, end-line.Start)
	for _, r := range m.Ranges {
		for i := max(r.Start, line.Start); i < min(r.End, line.End); i++ {
			marks[i-line.Start] = '~'
		}
	}
	marks[m.Offset-line.Start] = '^'
	return bytes.TrimRight(marks, " ")
}

// appendExpanded appends text, widening each byte that lies under a tab of line to the next tab stop.
func appendExpanded(dst, text, line []byte) []byte {
	const tabStop = 8
	if bytes.IndexByte(line, '\t') < 0 {
		return append(dst, text...)
	}
	start := len(dst)
	for i, c := range text {
		if c == '\t' {
			c = ' '
		}
		dst = append(dst, c)
		for i < len(line) && line[i] == '\t' && (len(dst)-start)%tabStop != 0 {
			dst = append(dst, c)
		}
	}
	return dst
}
