package source

import (
	"bytes"
	"slices"
	"sync"
)

// File is a named text. It indexes its lines on first use, and is safe for concurrent use.
type File struct {
	Name string
	Data []byte

	lines, returns index
}

// An index finds each occurrence of a byte in a text, once.
type index struct {
	once  sync.Once
	after []int // 0, and then the offset after each
}

func (x *index) of(data []byte, c byte) []int {
	x.once.Do(func() {
		x.after = make([]int, 1, bytes.Count(data, []byte{c})+1)
		for at := 0; len(x.after) < cap(x.after); {
			at += bytes.IndexByte(data[at:], c) + 1
			x.after = append(x.after, at)
		}
	})
	return x.after
}

func (f *File) lineStarts() []int { return f.lines.of(f.Data, '\n') }

// shownLine returns the line around an offset. As on a terminal, a lone carriage return ends it.
func (f *File) shownLine(offset int) Range {
	line := Range{End: len(f.Data)}
	for _, starts := range [][]int{f.lineStarts(), f.returns.of(f.Data, '\r')} {
		next, _ := slices.BinarySearch(starts, offset+1)
		line.Start = max(line.Start, starts[next-1])
		if next < len(starts) {
			line.End = min(line.End, starts[next]-1)
		}
	}
	return line
}

// Position returns the line and the byte column of an offset, both counted from 1.
func (f *File) Position(offset int) (line, col int) {
	starts := f.lineStarts()
	line, _ = slices.BinarySearch(starts, offset+1)
	return line, offset - starts[line-1] + 1
}

// Offset is the inverse of Position. It reports false for a position outside the file.
func (f *File) Offset(line, col int) (int, bool) {
	starts := f.lineStarts()
	if line < 1 || line > len(starts) || col < 1 || col > len(f.Line(line))+1 {
		return 0, false
	}
	return starts[line-1] + col - 1, true
}

// Line returns the text of a line without its ending, or nil if there is no such line.
func (f *File) Line(line int) []byte {
	starts := f.lineStarts()
	if line < 1 || line > len(starts) {
		return nil
	}
	text := f.Data[starts[line-1]:]
	if line < len(starts) {
		text = f.Data[starts[line-1] : starts[line]-1]
	}
	return bytes.TrimSuffix(text, []byte{'\r'})
}
