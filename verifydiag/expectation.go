package verifydiag

import (
	"bytes"
	"math"
	"strconv"
	"strings"
)

// Expectation is one expected-* comment.
type Expectation struct {
	Severity Severity
	Text     string // what stands between the outer braces
	Regex    bool   // whether it has the -re suffix
	Place    string // as written: "", "@+1", "@below", ...
	Target   int    // the line that the diagnostic must be on; 0 for @unknown

	File         string
	Line, Column int // where "expected-" starts, from 1
	Start, End   int // the byte offsets of "expected-" and of the end of the last "}}"

	// Err says what is wrong with the regular expressions, if anything is.
	// Such an expectation matches nothing.
	Err error

	pattern pattern // if Regex is set
}

// Unknown reports whether e expects a diagnostic with no position.
func (e *Expectation) Unknown() bool { return e.Place == "@unknown" }

// Matches reports whether a message satisfies e's text, whatever its severity and position.
func (e *Expectation) Matches(message string) bool {
	if e.pattern != nil {
		return e.pattern.matches(message)
	}
	return e.Err == nil && strings.Contains(message, e.Text)
}

// Parse returns the expectations in a file, in order. Text that only resembles one is ignored.
func Parse(name string, text []byte) []Expectation {
	var (
		found     []Expectation
		waiting   []int // the @below expectations that have not met a plain line yet
		lastPlain = 1
		number    = 0
		offset    = 0
	)
	resolveBelow := func() {
		for _, i := range waiting {
			found[i].Target = number
		}
		waiting = waiting[:0]
	}
	for line := range bytes.SplitSeq(text, []byte{'\n'}) {
		number++
		lineStart := offset
		offset += len(line) + 1
		e, ok := parseLine(line)
		if !ok {
			resolveBelow()
			lastPlain = number
			continue
		}
		e.File, e.Line, e.Column = name, number, e.Start+1
		e.Start += lineStart
		e.End += lineStart
		switch e.Place {
		case "":
			e.Target = number
		case "@above":
			e.Target = lastPlain
		case "@below":
			waiting = append(waiting, len(found))
		case "@unknown":
		default:
			// The syntax is already checked, and a distance out of range saturates.
			distance, _ := strconv.ParseInt(e.Place[1:], 10, 32)
			e.Target = int(min(int64(number)+distance, math.MaxInt32))
		}
		if e.Regex {
			e.pattern, e.Err = compile(e.Text)
		}
		found = append(found, e)
	}
	resolveBelow()
	return found
}

const keyword = "expected-"

// parseLine finds the leftmost expectation on a line. Its offsets are relative to the line.
func parseLine(line []byte) (Expectation, bool) {
	line = bytes.TrimRight(line, " \t\v\f\r")
	if !bytes.HasSuffix(line, []byte("}}")) || !bytes.Contains(line, []byte(keyword)) {
		return Expectation{}, false
	}
	body := string(line[:len(line)-len("}}")])
	for rest := body; ; {
		var more bool
		if _, rest, more = strings.Cut(rest, keyword); !more {
			return Expectation{}, false
		}
		if e, ok := parseAfterKeyword(rest); ok {
			e.Start, e.End = len(body)-len(rest)-len(keyword), len(line)
			return e, true
		}
	}
}

func parseAfterKeyword(rest string) (e Expectation, ok bool) {
	for _, severity := range [...]Severity{Error, Warning, Remark, Note} {
		if rest, ok = strings.CutPrefix(rest, severity.String()); ok {
			e.Severity = severity
			break
		}
	}
	if !ok {
		return e, false
	}
	rest, e.Regex = strings.CutPrefix(rest, "-re")
	rest = strings.TrimLeft(rest, " ")
	e.Place = leadingPlace(rest)
	e.Text, ok = strings.CutPrefix(strings.TrimLeft(rest[len(e.Place):], " "), "{{")
	return e, ok
}

// leadingPlace returns the place that text starts with, or "".
func leadingPlace(text string) string {
	for _, word := range [...]string{"@above", "@below", "@unknown"} {
		if strings.HasPrefix(text, word) {
			return word
		}
	}
	if strings.HasPrefix(text, "@+") || strings.HasPrefix(text, "@-") {
		if end := len(text) - len(strings.TrimLeft(text[2:], "0123456789")); end > 2 {
			return text[:end]
		}
	}
	return ""
}
