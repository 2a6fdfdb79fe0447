package python

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/dlclark/regexp2"
	"github.com/dlclark/regexp2/syntax"
)

// matchLimit ends a match that backtracks without end.
const matchLimit = 10 * time.Second

// Regexp is a regular expression in the syntax of Python's re module, with look-around and
// back-references. It is compiled only once a text holds the literal that every match needs,
// so hundreds of them cost little. It is safe for concurrent use.
type Regexp struct {
	pattern string
	literal string // occurs in every match
	exact   bool   // the pattern is the literal and nothing more

	once   sync.Once
	engine *regexp2.Regexp
	groups map[string]int
	err    error
}

// NewRegexp returns the expression for a pattern. Its methods report a malformed one.
func NewRegexp(pattern string) *Regexp {
	literal, exact := requiredLiteral(pattern)
	return &Regexp{pattern: pattern, literal: literal, exact: exact}
}

// String returns the pattern.
func (re *Regexp) String() string { return re.pattern }

// Err reports what is wrong with the pattern, if anything.
func (re *Regexp) Err() error {
	re.once.Do(func() {
		var translated string
		translated, re.groups = translate(re.pattern)
		re.engine, re.err = regexp2.Compile(translated, regexp2.None)
		if bad, ok := errors.AsType[*syntax.Error](re.err); ok {
			reason := fmt.Sprintf(bad.Code.String(), bad.Args...)
			re.err = fmt.Errorf("bad regular expression %s: %s", Repr(re.pattern), reason)
		} else if re.err == nil {
			re.engine.MatchTimeout = matchLimit
		}
	})
	return re.err
}

// Search reports whether the expression matches anywhere in text.
func (re *Regexp) Search(text string) (bool, error) {
	if found := strings.Contains(text, re.literal); !found || re.exact {
		return found, nil
	}
	if err := re.Err(); err != nil {
		return false, err
	}
	found, err := re.engine.MatchString(text)
	return found, re.matchError(err)
}

// matchError words the engine's only failure without quoting the whole text, as it would.
func (re *Regexp) matchError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("regular expression %s took over %v to match", Repr(re.pattern), matchLimit)
}

// Replace replaces every match in text. If template is set, \1 and \g<name> in the replacement
// stand for the match's groups; otherwise the replacement is literal.
func (re *Regexp) Replace(text, replacement string, template bool) (string, error) {
	if !strings.Contains(text, re.literal) {
		return text, nil
	}
	if re.exact && !template {
		return strings.ReplaceAll(text, re.literal, replacement), nil
	}
	if err := re.Err(); err != nil {
		return "", err
	}
	var out strings.Builder
	runes, done := []rune(text), 0
	match, err := re.engine.FindRunesMatch(runes)
	for ; match != nil; match, err = re.engine.FindNextMatch(match) {
		out.WriteString(string(runes[done:match.Index]))
		done = match.Index + match.Length
		if !template {
			out.WriteString(replacement)
		} else if err := re.expand(&out, replacement, match); err != nil {
			return "", err
		}
	}
	out.WriteString(string(runes[done:]))
	return out.String(), re.matchError(err)
}

// expand writes a replacement template, filled in from a match.
func (re *Regexp) expand(out *strings.Builder, template string, match *regexp2.Match) error {
	for {
		text, rest, _ := strings.Cut(template, `\`)
		if rest == "" {
			out.WriteString(template)
			return nil
		}
		out.WriteString(text)
		var name string
		if digits := min(2, len(rest)-len(strings.TrimLeft(rest, "0123456789"))); digits > 0 {
			name, template = rest[:digits], rest[digits:]
		} else if strings.HasPrefix(rest, "g<") {
			name, template, _ = strings.Cut(rest[2:], ">")
		} else {
			if i := strings.IndexByte(`abfnrtv\`, rest[0]); i >= 0 {
				out.WriteByte("\a\b\f\n\r\t\v\\"[i])
			} else {
				out.WriteString(`\` + rest[:1])
			}
			template = rest[1:]
			continue
		}
		number, err := strconv.Atoi(name)
		if named, ok := re.groups[name]; ok {
			number, err = named, nil
		}
		if err != nil || number < 0 || number >= match.GroupCount() {
			return fmt.Errorf("invalid group reference %s for regular expression %s", name, Repr(re.pattern))
		}
		out.WriteString(match.GroupByNumber(number).String())
	}
}

// atomLength measures the escape, character class, repeat count or byte that starts a pattern.
func atomLength(pattern string) int {
	switch pattern[0] {
	case '\\':
		return min(2, len(pattern))
	case '[':
		i := len(pattern) - len(strings.TrimPrefix(pattern[1:], "^"))
		for first := i; i < len(pattern); i++ {
			if pattern[i] == '\\' {
				i++
			} else if pattern[i] == ']' && i > first {
				return i + 1
			}
		}
	case '{':
		rest := strings.TrimLeft(pattern[1:], "0123456789,")
		if n := len(pattern) - len(rest); n > 1 && strings.HasPrefix(rest, "}") {
			return n + 1
		}
	}
	return 1
}

// requiredLiteral returns the longest run of plain text outside all groups, which every match
// must contain, and whether that is the whole pattern. It returns "" when in doubt.
func requiredLiteral(pattern string) (literal string, exact bool) {
	if !strings.ContainsAny(pattern, `\.^$*+?()[{|`) {
		return pattern, pattern != ""
	}
	var run []byte
	exact = true
	endRun := func() {
		if len(run) > len(literal) {
			literal = string(run)
		}
		run = run[:0]
	}
	depth := 0
	for rest := pattern; rest != ""; {
		atom := rest[:atomLength(rest)]
		rest = rest[len(atom):]
		last := atom[len(atom)-1]
		switch {
		case atom == "(":
			if len(rest) > 1 && rest[0] == '?' && !strings.Contains(":=!<P>", rest[1:2]) {
				return "", false // flags can change what plain text matches
			}
			depth++
		case atom == ")":
			depth--
		case depth > 0:
		case atom == "|", depth < 0, last >= 0x80:
			return "", false
		case atom == "*", atom == "?", atom[0] == '{' && len(atom) > 1:
			run = run[:max(0, len(run)-1)]
		case atom[0] == '\\' && isAlphanumeric(rune(last)):
			if !strings.Contains("AbBdDsSwWZnrt", atom[1:]) {
				return "", false // a numeric escape, whose digits are not plain text
			}
		case atom[0] == '\\' && len(atom) == 2, !strings.Contains(`\.^$+[`, atom[:1]):
			run = append(run, last)
			continue
		}
		exact = false
		endRun()
	}
	endRun()
	return literal, exact
}
