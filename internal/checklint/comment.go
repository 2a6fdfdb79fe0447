package checklint

import (
	"iter"
	"strings"

	"github.com/mlirtest/mlirtest/internal/prose"
)

// OpenerOf returns the marks that start a line's comment, such as "//", if the line is one.
func OpenerOf(line string) string {
	line = strings.TrimLeft(line, " \t")
	return line[:len(line)-len(strings.TrimLeft(line, "/;#*!%@-"))]
}

// A Span is a piece of one line. Lines and columns count from 1, and columns are in bytes.
type Span struct{ Line, Col, Width int }

// A Comment is a place where a directive could stand.
type Comment struct {
	Line, Col int    // of the body
	Whole     string // the whole line, without trailing space
	Body      string // past the opener and any spaces
	Word      string // the start of the body that could be a directive's name
	Rest      string // the body after the word
}

// Span returns the first bytes of the body.
func (c Comment) Span(width int) Span { return Span{c.Line, c.Col, width} }

// WordSpan returns the place of the word.
func (c Comment) WordSpan() Span { return c.Span(len(c.Word)) }

// Comments yields the comment of each line that has one. Comments start with "//", with "/*" or
// with the test's own opener. If it has none, the test is plain text, and every line counts.
func Comments(text, opener string) iter.Seq[Comment] {
	return func(yield func(Comment) bool) {
		number := 0
		for line := range strings.Lines(text) {
			number++
			if c, ok := commentOf(line, number, opener); ok && !yield(c) {
				return
			}
		}
	}
}

func commentOf(line string, number int, opener string) (Comment, bool) {
	start := commentStart(line, opener[:min(2, len(opener))], "//")
	if start < 0 {
		start = commentStart(line, "/*")
	}
	if start < 0 {
		return Comment{}, false
	}
	line = strings.TrimRight(line, " \t\r\n")
	body := line[min(start, len(line)):]
	for body != "" && strings.IndexByte("/;#*! \t", body[0]) >= 0 {
		body = body[1:]
	}
	n := prose.WordLength(body)
	return Comment{number, len(line) - len(body) + 1, line, body, body[:n], body[n:]}, true
}

// commentStart returns the offset just past the first of these openers on a line, or -1. An empty
// opener is at the start of every line.
func commentStart(line string, openers ...string) int {
	first, end := len(line), -1
	for _, mark := range openers {
		// An odd number of quotes before it puts the mark in a string.
		if i := strings.Index(line[:first], mark); i >= 0 && strings.Count(line[:i], `"`)%2 == 0 {
			first, end = i, i+len(mark)
		}
	}
	return end
}
