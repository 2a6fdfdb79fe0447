package lsp

import (
	"bytes"
	"cmp"
	"io"
	"slices"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// marker returns the line at which a command splits the test, or "".
func (a *analysis) marker() string { return cmp.Or(a.readers.Markers...) }

// chunks returns the parts into which the test's commands split it, or nil if there is only one.
func (a *analysis) chunks() []verifydiag.Chunk {
	if chunks := verifydiag.Split(io.Discard, "", a.Data, a.marker()); len(chunks) > 1 {
		return chunks
	}
	return nil
}

// onlyChunk returns the test with every line blank but for its script and the chunk that has this line.
func (a *analysis) onlyChunk(line int) []byte {
	chunks := a.chunks()
	if chunks == nil {
		return a.Data
	}
	after := slices.IndexFunc(chunks, func(c verifydiag.Chunk) bool { return c.Line > line })
	if after < 0 {
		after = len(chunks)
	}
	chunk := chunks[max(after-1, 0)]
	end := chunk.Offset + len(chunk.Text)

	inScript := map[int]bool{}
	for _, d := range slices.Concat(a.script.Steps, a.script.Requires, a.script.Unsupported) {
		for n := d.Line; n <= max(d.Line, d.EndLine); n++ {
			inScript[n] = true
		}
	}
	var draft []byte
	number, offset := 0, 0
	for text := range bytes.Lines(a.Data) {
		number++
		isMarker := bytes.Contains(text, []byte(a.marker()))
		if inScript[number] || chunk.Offset <= offset && offset < end && !isMarker {
			draft = append(draft, text...)
		} else {
			draft = append(draft, a.newline()...)
		}
		offset += len(text)
	}
	return a.withEveryPrefix(draft)
}

// withEveryPrefix gives FileCheck a directive that always holds for each prefix that a draft no
// longer uses, and an empty chunk so that its input cannot be empty. It refuses both lacks.
func (a *analysis) withEveryPrefix(draft []byte) []byte {
	var extra string
	for _, prefix := range a.readers.Prefixes {
		isCheck := func(d filecheck.Directive) bool { return d.Kind != filecheck.Comment }
		if !slices.ContainsFunc(filecheck.Directives(draft, filecheck.Options{Prefixes: []string{prefix}}), isCheck) {
			extra += a.commentOpener() + prefix + "-NOT: {{this}} chunk has no checks" + a.newline()
		}
	}
	if extra == "" {
		return draft
	}
	return append(draft, a.newline()+a.marker()+a.newline()+extra...)
}
