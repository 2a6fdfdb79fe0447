package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/internal/ascii"
	"github.com/mlirtest/mlirtest/internal/checkpattern"
)

// A check is a directive without its prefix.
type check struct {
	kind    filecheck.Kind
	count   int
	literal bool
	pattern string
}

func checkOf(d filecheck.Directive) check { return check{d.Kind, d.Count, d.Literal, d.Pattern} }

// name returns the directive up to its pattern, such as "CHECK-NEXT:".
func (c check) name(prefix string) string {
	if c.count > 1 {
		prefix += fmt.Sprintf("-COUNT-%d", c.count)
	} else if c.kind != filecheck.Plain {
		prefix += "-" + c.kind.String()
	}
	if c.literal {
		prefix += "{LITERAL}"
	}
	return prefix + ":"
}

// needsNextLine reports whether a check must match on the line after the previous match.
func (c check) needsNextLine() bool { return c.kind == filecheck.Next || c.kind == filecheck.Empty }

// A directive is a check that is ready to match.
type directive struct {
	check
	atoms []atom

	// The rest is set for those that the test came with.
	prefix        string
	line          int // from 0
	column        int // of the prefix, from 0
	patternColumn int
	matched       *line // in any run's output
}

// indexByLine finds the directive on a line, in a list that is in order.
func indexByLine(directives []*directive, line int) int {
	i, _ := slices.BinarySearchFunc(directives, line, func(d *directive, line int) int { return d.line - line })
	return i
}

type atomKind int

const (
	word atomKind = iota
	punctuation
	blank
	wildcard   // {{regex}}, or a numeric expression that is too hard to follow here
	definition // [[NAME:regex]]
	use        // [[NAME]]
)

// An atom is a word of a pattern, or a whole block in double braces or brackets.
type atom struct {
	kind    atomKind
	written string
	text    string // the text to match, or the regular expression
	name    string
	isName  bool // it stands for a name such as %0
	numeric bool
	plus    int // the 1 of [[#N+1]]
}

func (a atom) isText() bool { return a.kind <= blank }

func newDirective(c check, strictWhitespace bool) *directive {
	d := &directive{check: c}
	for rest := c.pattern; rest != ""; {
		a := firstAtom(rest, c.literal)
		if !strictWhitespace {
			a.text = collapseBlanks(a.text)
		}
		if !a.isText() {
			a.isName = strings.HasPrefix(a.text, "%") || len(d.atoms) > 0 && d.atoms[len(d.atoms)-1].written == "%"
		}
		d.atoms = append(d.atoms, a)
		rest = rest[len(a.written):]
	}
	return d
}

// withAnyValues returns the directive with a wildcard for each use of a variable.
func (d *directive) withAnyValues() *directive {
	loose := &directive{check: d.check, atoms: slices.Clone(d.atoms)}
	for i, a := range loose.atoms {
		if a.kind == use {
			loose.atoms[i] = atom{kind: wildcard, text: "[^ ]+"}
		}
	}
	return loose
}

func firstAtom(text string, literal bool) atom {
	switch block := text[:checkpattern.BlockLength(text)]; {
	case !literal && strings.HasPrefix(block, "{{"):
		return atom{kind: wildcard, written: block, text: block[2 : len(block)-2]}
	case !literal && block != "":
		return variableAtom(block)
	case indentOf(text) != "":
		return atom{kind: blank, written: indentOf(text), text: indentOf(text)}
	}
	a := atom{kind: punctuation, written: text[:wordEnd(text, 0)]}
	if inWord(text[0]) {
		a.kind = word
	}
	a.text = a.written
	return a
}

func inWord(c byte) bool { return ascii.IsWord(c) || c >= 0x80 }

// wordEnd returns the end of the word or the single character at an offset. A word may hold dots.
func wordEnd(text string, at int) int {
	end := at + 1
	for inWord(text[at]) && end < len(text) &&
		(inWord(text[end]) || text[end] == '.' && end+1 < len(text) && inWord(text[end+1])) {
		end++
	}
	return end
}

func variableAtom(written string) atom {
	body := written[2 : len(written)-2]
	if strings.IndexAny(body, "#@") == 0 {
		return numericAtom(written, strings.ReplaceAll(strings.TrimPrefix(body, "#"), " ", ""))
	}
	if name, regex, defines := strings.Cut(body, ":"); defines {
		return atom{kind: definition, written: written, name: name, text: regex}
	}
	return atom{kind: use, written: written, name: body}
}

// numericAtom follows a variable with a constant added to it. Any other expression matches any number.
func numericAtom(written, body string) atom {
	const anyNumber = "-?[0-9][0-9a-fA-Fx]*"
	a := atom{kind: wildcard, written: written, text: anyNumber, numeric: true}
	if strings.HasPrefix(body, "%") {
		format, rest, _ := strings.Cut(body, ",")
		if strings.ContainsAny(format, "xX") {
			a.text = "(0x)?[0-9a-fA-F]+"
		}
		body = rest
	}
	if name, _, defines := strings.Cut(body, ":"); defines {
		a.kind, a.name = definition, name
		return a
	}
	end := strings.IndexAny(body+"+", "+-")
	plus, err := strconv.Atoi(cmp.Or(body[end:], "0"))
	if err == nil && end > 0 && !ascii.IsDigit(body[0]) && !strings.ContainsAny(body, "@(=") && a.text == anyNumber {
		a.kind, a.name, a.plus = use, body[:end], plus
	}
	return a
}
