package filecheck

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/internal/ascii"
)

// Kind is what a directive asks for.
type Kind uint8

// The kinds of directive.
const (
	Plain Kind = iota // CHECK, and CHECK-COUNT-n
	Next
	Same
	Not
	DAG
	Label
	Empty
	Comment   // COM or RUN
	Malformed // one that [Parse] refuses, such as CHECK_NEXT or CHECK-DAG-NOT
	endOfFile // stands after the last directive, to bound the CHECK-NOTs there
)

// String returns the kind's suffix, such as "NEXT".
func (k Kind) String() string {
	return [...]string{"PLAIN", "NEXT", "SAME", "NOT", "DAG", "LABEL", "EMPTY", "COMMENT", "MALFORMED", "EOF"}[k]
}

// Position is a place in a text as it was given, before its white space was collapsed.
type Position struct {
	Offset int // in bytes, not counting a byte-order mark
	Line   int // from 1
	Column int // in bytes, from 1
}

// Directive is one line of a check file, or a pattern from [Options.ImplicitCheckNot].
type Directive struct {
	Kind       Kind
	Prefix     string
	Count      int  // the n of CHECK-COUNT-n, and otherwise 1
	Literal    bool // it has the {LITERAL} modifier
	Pattern    string
	Pos        Position // of the prefix; zero for an implicit pattern
	PatternPos Position
}

// Name returns the directive as messages call it, such as "CHECK-NEXT".
func (d Directive) Name() string {
	name := d.Prefix
	switch {
	case d.Kind == endOfFile:
		return "implicit EOF"
	case d.Count > 1:
		name += "-COUNT"
	case d.Kind != Plain && d.Kind < Comment:
		name += "-" + d.Kind.String()
	}
	if d.Literal {
		name += "{LITERAL}"
	}
	return name
}

// Directives lists what FileCheck sees in a check file with these options, comments included.
// It does not look inside patterns, so it also works on a file that [Parse] refuses.
func Directives(text []byte, opts Options) []Directive {
	var list []Directive
	s := newScanner(string(text), &opts)
	position := func(offset int32) Position {
		at := int(offset)
		return Position{at, s.line, at - strings.LastIndexByte(s.text[:at], '\n')}
	}
	for d, ok := s.next(); ok; d, ok = s.next() {
		public := d.describe(s.text, s.prefixes[d.prefix])
		public.Pos, public.PatternPos = position(d.start), position(d.pattern.start)
		list = append(list, public)
	}
	return list
}

// extent is a range of a check file, or of one of the tables in [Checks].
type extent struct{ start, end int32 }

func extentOf(start, end int) extent   { return extent{int32(start), int32(end)} }
func (e extent) in(text string) string { return text[e.start:e.end] }

// directive is the compact form of a [Directive]. A check file can have a million, and without
// pointers they cost the garbage collector nothing.
type directive struct {
	kind    Kind
	literal bool
	source  int32 // an index in Checks.sources: 0 for the check file, n for the nth implicit pattern
	prefix  int32 // an index in Checks.prefixes
	count   int32
	line    int32
	start   int32 // the offset of the prefix
	pattern extent
	pieces  extent // in Checks.pieces; empty if the pattern is plain text
}

func (d *directive) describe(text, prefix string) Directive {
	return Directive{Kind: d.kind, Prefix: prefix, Count: int(d.count), Literal: d.literal, Pattern: d.pattern.in(text)}
}

// scanner finds the directives in a check file.
type scanner struct {
	text        string
	prefixes    []string // the check prefixes, then the comment prefixes
	checks      int      // how many are check prefixes
	upcoming    []int    // where each prefix next occurs, or the text's length
	keepMargins bool
	at, line    int
	fault       problem // what is wrong with the last Malformed directive
}

func newScanner(text string, opts *Options) *scanner {
	prefixes := slices.Concat(opts.checkPrefixes(), opts.commentPrefixes())
	return &scanner{
		text: text, prefixes: prefixes, checks: len(opts.checkPrefixes()),
		upcoming: slices.Repeat([]int{-1}, len(prefixes)), keepMargins: opts.keepsMargins(), line: 1,
	}
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// wordEnd skips the bytes that a prefix may be made of.
func wordEnd(text string, at int) int {
	for at < len(text) && (ascii.IsWord(text[at]) || text[at] == '-') {
		at++
	}
	return at
}

func (s *scanner) next() (directive, bool) {
	for {
		prefix, start := s.nextPrefix()
		if start == len(s.text) {
			return directive{}, false
		}
		s.line += strings.Count(s.text[s.at:start], "\n")
		after := start + len(s.prefixes[prefix])
		if start == s.at || wordEnd(s.text[:start], start-1) < start {
			d := directive{prefix: int32(prefix), count: 1, line: int32(s.line), start: int32(start)}
			if rest, ok := s.suffix(&d, s.text[after:]); ok {
				d.pattern = s.restOfLine(len(s.text) - len(rest))
				return d, true
			}
		}
		s.at = wordEnd(s.text, after)
	}
}

// nextPrefix returns the earliest prefix, and the longest of those.
func (s *scanner) nextPrefix() (prefix, start int) {
	start = len(s.text)
	for i, name := range s.prefixes {
		if s.upcoming[i] < s.at {
			s.upcoming[i] = len(s.text)
			if found := strings.Index(s.text[s.at:], name); found >= 0 && name != "" {
				s.upcoming[i] = s.at + found
			}
		}
		if at := s.upcoming[i]; at < start || at == start && len(name) > len(s.prefixes[prefix]) {
			prefix, start = i, at
		}
	}
	return prefix, start
}

// restOfLine consumes the pattern that follows a colon.
func (s *scanner) restOfLine(start int) extent {
	line, _, _ := strings.Cut(s.text[start:], "\n")
	line, _, _ = strings.Cut(line, "\r")
	s.at = start + len(line)
	c := cursor{s.text, start, s.at}
	if !s.keepMargins {
		c.trim()
	}
	return c.extent()
}

// suffix reads from the end of a prefix to the colon, and reports whether that makes a directive.
func (s *scanner) suffix(d *directive, text string) (rest string, ok bool) {
	switch {
	case int(d.prefix) >= s.checks:
		d.kind = Comment
		return strings.CutPrefix(text, ":")
	case strings.HasPrefix(text, "-"):
		return s.namedSuffix(d, text[1:])
	case strings.HasPrefix(text, "_"):
		rest, ok = s.namedSuffix(d, text[1:])
		d.kind = Malformed
		s.fault = problem{int(d.start), "misspelled directive '" + s.text[d.start:len(s.text)-len(rest)] + "'"}
		return rest, ok
	}
	return modifiers(d, text)
}

func (s *scanner) namedSuffix(d *directive, text string) (rest string, ok bool) {
	malformed := func(rest, what string) (string, bool) {
		d.kind = Malformed
		s.fault = problem{len(s.text) - len(rest), what + " on prefix '" + s.prefixes[d.prefix] + "'"}
		return rest, true
	}
	if number, isCount := strings.CutPrefix(text, "COUNT-"); isCount {
		rest = strings.TrimLeft(strings.TrimPrefix(number, "-"), "0123456789")
		count, err := strconv.ParseInt(number[:len(number)-len(rest)], 10, 64)
		if err != nil {
			rest = number
		}
		if err != nil || count <= 0 || count > math.MaxInt32 || rest == "" || rest[0] != ':' && rest[0] != '{' {
			return malformed(rest, "invalid count in -COUNT specification")
		}
		d.count = int32(count)
		return modifiers(d, rest)
	}
	for kind := Next; kind <= Empty; kind++ {
		if rest, ok = strings.CutPrefix(text, kind.String()); !ok {
			continue
		}
		if strings.HasPrefix(rest, "-") && combinesNot(text) {
			return malformed(text, "unsupported -NOT combo")
		}
		d.kind = kind
		return modifiers(d, rest)
	}
	return "", false
}

func combinesNot(suffix string) bool {
	return slices.ContainsFunc([]string{"DAG", "NEXT", "SAME", "EMPTY"}, func(other string) bool {
		return strings.HasPrefix(suffix, other+"-NOT:") || strings.HasPrefix(suffix, "NOT-"+other+":")
	})
}

// modifiers reads an optional list in braces, and the colon.
func modifiers(d *directive, text string) (rest string, ok bool) {
	if rest, ok = strings.CutPrefix(text, "{"); !ok {
		return strings.CutPrefix(text, ":")
	}
	const space = " \t\n\v\f\r"
	for more := true; more; rest, more = strings.CutPrefix(strings.TrimLeft(rest, space), ",") {
		if rest, d.literal = strings.CutPrefix(strings.TrimLeft(rest, space), "LITERAL"); !d.literal {
			return "", false
		}
	}
	return strings.CutPrefix(rest, "}:")
}
