package lsp

import (
	"bytes"
	"net/url"
	"path/filepath"
	"runtime"
	"strings"
	"unicode/utf16"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/mlirtest/mlirtest/internal/source"
)

// A text is one version of a file. It converts between our places, which count lines and bytes from
// 1, and the protocol's, which count lines and UTF-16 units from 0.
type text struct{ *source.File }

func newText(data []byte) text { return text{&source.File{Data: data}} }

// position returns the protocol's position for an offset.
func (t text) position(offset int) protocol.Position {
	line, column := t.Position(offset)
	units := 0
	for _, r := range string(t.Data[offset-column+1 : offset]) {
		units += utf16.RuneLen(r)
	}
	return protocol.Position{Line: uint32(line - 1), Character: uint32(units)}
}

// offset returns the offset for a position. One past the end of its line or file means that end.
func (t text) offset(at protocol.Position) int {
	start, ok := t.Offset(int(at.Line)+1, 1)
	if !ok {
		return len(t.Data)
	}
	line, units := t.Line(int(at.Line)+1), 0
	for i, r := range string(line) {
		if units >= int(at.Character) {
			return start + i
		}
		units += utf16.RuneLen(r)
	}
	return start + len(line)
}

func (t text) between(start, end int) protocol.Range {
	return protocol.Range{Start: t.position(start), End: t.position(min(end, len(t.Data)))}
}

// span returns the range of so many bytes, or of the rest of the line if that is 0.
func (t text) span(line, column, width int) protocol.Range {
	line = max(line, 1)
	start, ok := t.Offset(line, 1)
	if !ok {
		return t.between(len(t.Data), len(t.Data))
	}
	length := len(t.Line(line))
	from := min(max(column-1, 0), length)
	if width == 0 || from+width > length {
		width = length - from
	}
	return t.between(start+from, start+from+width)
}

// newline returns the file's line ending.
func (t text) newline() string {
	if bytes.Contains(t.Data, []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}

// commonLines returns how many bytes of whole lines two texts have in common at each end.
func commonLines(a, b []byte) (head, tail int) {
	shortest := min(len(a), len(b))
	for head < shortest && a[head] == b[head] {
		head++
	}
	if head == len(a) && head == len(b) {
		return head, 0
	}
	head = bytes.LastIndexByte(a[:head], '\n') + 1
	for tail < shortest-head && a[len(a)-tail-1] == b[len(b)-tail-1] {
		tail++
	}
	startsLine := func(data []byte) bool { return tail == len(data) || data[len(data)-tail-1] == '\n' }
	for tail > 0 && (!startsLine(a) || !startsLine(b)) {
		tail--
	}
	return head, tail
}

// editTo returns the edit that turns t into other text.
func (t text) editTo(other []byte) protocol.TextEdit {
	head, tail := commonLines(t.Data, other)
	return protocol.TextEdit{Range: t.between(head, len(t.Data)-tail), NewText: string(other[head : len(other)-tail])}
}

// linesIn returns a function that says where a line of t is in another version, or 0 if it lies in
// the part that differs.
func (t text) linesIn(other text) func(line int) int {
	head, tail := commonLines(t.Data, other.Data)
	return func(line int) int {
		offset, ok := t.Offset(line, 1)
		switch {
		case ok && offset < head:
			return line
		case ok && offset >= len(t.Data)-tail:
			moved, _ := other.Position(offset + len(other.Data) - len(t.Data))
			return moved
		}
		return 0
	}
}

// pathOf returns the file that a URI names, if it names one.
func pathOf(uri string) (string, bool) {
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" {
		return "", false
	}
	if runtime.GOOS == "windows" {
		return filepath.FromSlash(strings.TrimPrefix(parsed.Path, "/")), true
	}
	return parsed.Path, true
}

func uriOf(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}
