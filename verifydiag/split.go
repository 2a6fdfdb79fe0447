package verifydiag

import (
	"bytes"
	"io"

	"github.com/mlirtest/mlirtest/internal/source"
)

// DefaultMarker is what --split-input-file splits on when it is given no value.
const DefaultMarker = "// -----"

// Chunk is the part of a file between two markers. It begins right after its marker, so usually
// with the line ending of the marker's own line.
type Chunk struct {
	Text         []byte // a slice of the file
	Offset       int    // where Text starts in the file
	Line, Column int    // the same position, from 1
}

// Split cuts a file at each marker, wherever on a line it stands. An empty marker gives the
// whole file as one chunk; otherwise an empty file has none.
//
// A marker that lacks only its last two bytes is probably a typing mistake, and gets a warning on
// w. So does one that ends the file with no line ending, or that a 0 follows; as in mlir-opt, none
// of these splits.
func Split(w io.Writer, name string, text []byte, marker string) []Chunk {
	if len(text) == 0 && marker != "" {
		return nil
	}
	const slack = 2
	stem := []byte(marker)
	if len(stem) > slack {
		stem = stem[:len(stem)-slack]
	}
	file := &source.File{Name: name, Data: text}
	var chunks []Chunk
	next := Chunk{Line: 1, Column: 1}
	for at := 0; marker != ""; {
		i := bytes.Index(text[at:], stem)
		if i < 0 {
			break
		}
		start := at + i
		end := start + len(marker)
		if end >= len(text) || string(text[start:end]) != marker || text[end] == '0' {
			at = start + len(stem)
			show(w, file, at, 0, Warning, "near miss with file split marker")
			continue
		}
		next.Text = text[next.Offset:start:start]
		chunks = append(chunks, next)
		next.Offset, at = end, end
		next.Line, next.Column = file.Position(end)
	}
	next.Text = text[next.Offset:]
	return append(chunks, next)
}
