package edit

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mlirtest/mlirtest/internal/ascii"
)

// An escaper turns output into patterns that match it, and that no tool takes for a directive.
type escaper struct {
	file      string   // the test's base name
	dirs      []string // longest first
	dangerous []string // words that mean something in a comment
}

func newEscaper(t Test, prefixes []string) *escaper {
	e := &escaper{file: filepath.Base(t.Path)}
	for _, dir := range append([]string{filepath.Dir(t.Path)}, t.Dirs...) {
		if filepath.Dir(dir) != dir {
			slashed := filepath.ToSlash(dir) // as %/s has it
			e.dirs = append(e.dirs, dir, slashed, inString(dir), inString(slashed))
		}
	}
	slices.Sort(e.dirs)
	e.dirs = slices.Compact(e.dirs)
	slices.SortFunc(e.dirs, func(a, b string) int { return len(b) - len(a) })
	e.dangerous = []string{
		"RUN:", "XFAIL:", "REQUIRES:", "UNSUPPORTED:", "ALLOW_RETRIES:", "DEFINE:", "KNOWN-BUG:", "END.", "// ---",
		"expected-error", "expected-warning", "expected-remark", "expected-note",
	}
	for _, prefix := range prefixes {
		e.dangerous = append(e.dangerous, prefix+":", prefix+"-", prefix+"_", prefix+"{")
	}
	return e
}

// inString returns a path as MLIR prints it between quotes, as in a location.
func inString(path string) string { return string(ascii.AppendEscaped(nil, path)) }

// A pattern is the text of a directive, under construction.
type pattern struct {
	*escaper
	text []byte
	// vague is set once the pattern differs from the output by more than the escapes of brackets.
	vague bool
	// groups counts the regular expressions and definitions, which FileCheck numbers together.
	groups int
}

func (p *pattern) String() string { return string(p.text) }

func (p *pattern) regex(expr string) {
	if bytes.HasSuffix(p.text, []byte("{")) {
		p.text, expr = p.text[:len(p.text)-1], "[{]"+expr // three braces would open the expression too early
	}
	p.groups++
	p.text = append(append(append(p.text, "{{"...), expr...), "}}"...)
}

func (p *pattern) variable(body string) {
	p.text = append(append(append(p.text, "[["...), body...), "]]"...)
}

func (p *pattern) literal(text string) {
	for text != "" {
		n := p.unstable(text)
		p.vague = p.vague || n > 0
		if n == 0 {
			n = p.character(text)
		}
		text = text[n:]
	}
}

// character appends the first character of text, or a run of brackets, and returns its length.
func (p *pattern) character(text string) int {
	switch run := len(text) - len(strings.TrimLeft(text, "[")); {
	case run > 1:
		p.regex(strings.Repeat(`\[`, run))
		return run
	case strings.HasPrefix(text, "{{"):
		p.regex("[{][{]")
		return 2
	}
	_, size := utf8.DecodeRuneInString(text)
	p.text = append(p.text, text[:size]...)
	return size
}

// unstable appends a stand-in for the start of text if that must not be copied, and returns its length.
func (p *pattern) unstable(text string) int {
	for _, dir := range p.dirs {
		if strings.HasPrefix(text, dir) {
			p.regex(".*")
			return len(dir)
		}
	}
	for _, name := range [...]string{p.file, "<stdin>"} {
		rest, isName := strings.CutPrefix(text, name)
		number, isPlace := strings.CutPrefix(strings.TrimPrefix(rest, `"`), ":")
		if !isName || !isPlace || number == "" || !ascii.IsDigit(number[0]) {
			continue
		}
		p.text = append(p.text, text[:len(text)-len(number)]...)
		p.regex("[0-9]+")
		return len(text) - len(strings.TrimLeft(number, "0123456789"))
	}
	for _, word := range p.dangerous {
		if word[0] == text[0] && strings.HasPrefix(text, word) {
			p.regex(text[:1])
			return 1
		}
	}
	if r, size := utf8.DecodeRuneInString(text); r < ' ' && r != '\t' || r == utf8.RuneError && size == 1 {
		p.regex("[^[:print:][:blank:]]")
		return 1
	}
	return 0
}
