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

	once   sync.Once
	starts []int // the offset of each line
}

func (f *File) lineStarts() []int {
	f.once.Do(func() {
		f.starts = make([]int, 1, bytes.Count(f.Data, []byte{'\n'})+1)
		for at := 0; ; {
			i := bytes.IndexByte(f.Data[at:], '\n')
			if i < 0 {
				return
			}
			at += i + 1
			f.starts = append(f.starts, at)
		}
	})
	return f.starts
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
	text, _, _ := bytes.Cut(f.Data[starts[line-1]:], []byte{'\n'})
	return bytes.TrimSuffix(text, []byte{'\r'})
}
