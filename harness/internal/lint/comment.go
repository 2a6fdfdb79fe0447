package lint

import (
	"iter"
	"strings"

	"github.com/mlirtest/mlirtest/internal/ascii"
	"github.com/mlirtest/mlirtest/internal/script"
)

// openerBytes are what the comments of common languages start with.
const openerBytes = "/;#*!%@-"

// A comment is a place where a directive could stand.
type comment struct {
	script.Pos        // of the body
	line       string // the whole line, without trailing space
	body       string // past the opener and any spaces
	word       string // the start of the body that could be a directive's name
	rest       string // the body after the word
}

func (c comment) wordSpan() span { return span{c.Pos, len(c.word)} }

// comments yields the comment of each line that has one. Comments start with "//" or with the
// test's own opener. If it has none, the test is plain text, and every line counts.
func comments(text, opener string) iter.Seq[comment] {
	return func(yield func(comment) bool) {
		number := 0
		for line := range strings.Lines(text) {
			number++
			start := commentStart(line, opener)
			if start < 0 {
				continue
			}
			line = strings.TrimRight(line, " \t\r\n")
			body := line[min(start, len(line)):]
			for body != "" && strings.IndexByte("/;#*! \t", body[0]) >= 0 {
				body = body[1:]
			}
			n := wordLength(body)
			pos := script.Pos{Line: number, Col: len(line) - len(body) + 1}
			if !yield(comment{pos, line, body, body[:n], body[n:]}) {
				return
			}
		}
	}
}

// commentStart returns the offset just past the line's comment opener, or -1.
func commentStart(line, opener string) int {
	if opener == "" {
		return 0
	}
	first, end := len(line), -1
	for _, mark := range [...]string{opener[:min(2, len(opener))], "//"} {
		// An odd number of quotes before it puts the mark in a string.
		if i := strings.Index(line[:first], mark); i >= 0 && strings.Count(line[:i], `"`)%2 == 0 {
			first, end = i, i+len(mark)
		}
	}
	return end
}

func isWordByte(c byte) bool {
	return ascii.IsWord(c) || c == '-'
}

// wordLength measures the name that starts text, by FileCheck's idea of a prefix.
func wordLength(text string) int {
	n := 0
	for n < len(text) && isWordByte(text[n]) {
		n++
	}
	return n
}

// indexWord returns the offset of the first word in text that is not part of a longer name, or -1.
func indexWord(text, word string) int {
	for at := 0; word != ""; at++ {
		i := strings.Index(text[at:], word)
		if i < 0 {
			break
		}
		at += i
		if (at == 0 || !isWordByte(text[at-1])) && wordLength(text[at+len(word):]) == 0 {
			return at
		}
	}
	return -1
}
