package script

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/mlirtest/mlirtest/internal/python"
)

// maxDepth limits the nesting of expressions and of %if, so that no test can exhaust the stack.
const maxDepth = 1000

// Features is the set of a suite's available features.
type Features map[string]bool

// Eval evaluates a boolean expression. The name "true" always holds.
func (f Features) Eval(expr string) (bool, error) {
	e := evaluator{features: f, rest: expr}
	e.advance()
	value := e.or()
	e.expect("")
	if e.err != nil {
		return false, fmt.Errorf("%w\nin expression: %s", e.err, python.Repr(expr))
	}
	return value, nil
}

// Skip returns why the test is unsupported, in lit's words, or "" if it should run.
// If limitTo names any features, a test runs only if it requires one of them.
func (s *Script) Skip(features Features, limitTo []string) (string, error) {
	missing, err := features.filter(s.Requires, false)
	if err != nil || missing != nil {
		return "Test requires the following unavailable features: " + strings.Join(missing, ", "), err
	}
	present, err := features.filter(s.Unsupported, true)
	if err != nil || present != nil {
		return "Test does not support the following features and/or targets: " + strings.Join(present, ", "), err
	}
	if len(limitTo) == 0 {
		return "", nil
	}
	others := maps.Clone(features)
	for _, name := range limitTo {
		delete(others, name)
	}
	if missing, err = others.filter(s.Requires, false); err != nil || missing != nil {
		return "", err
	}
	return "Test does not require any of the features specified in limit_to_features: " + strings.Join(limitTo, ", "), nil
}

// ExpectedToFail reports whether any XFAIL expression holds.
func (s *Script) ExpectedToFail(features Features) (bool, error) {
	holding, err := features.filter(s.XFail, true)
	return holding != nil, err
}

// filter returns the expressions that have the wanted value.
func (f Features) filter(conditions []Directive, want bool) ([]string, error) {
	var found []string
	for _, d := range conditions {
		value := true
		if d.Keyword != XFail || d.Text != "*" {
			var err error
			if value, err = f.Eval(d.Text); err != nil {
				return nil, raised(d.Pos, fmt.Errorf("Error in %s list:\n%w", d.Keyword[:len(d.Keyword)-1], err))
			}
		}
		if value == want {
			found = append(found, d.Text)
		}
	}
	return found, nil
}

// UsedFeatures returns the sorted feature names in the script's conditions.
func (s *Script) UsedFeatures() []string {
	var names []string
	for _, d := range slices.Concat(s.Requires, s.Unsupported, s.XFail) {
		e := evaluator{rest: d.Text}
		for e.advance(); e.token != ""; e.advance() {
			if e.atName() {
				names = append(names, e.token)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// evaluator parses and evaluates in one pass. After an error it sees only the end of the text.
type evaluator struct {
	features Features
	token    string // "" at the end
	rest     string
	depth    int
	err      error
}

func (e *evaluator) fail(err error) {
	if e.err == nil {
		e.err = err
	}
	e.token, e.rest = "", ""
}

func (e *evaluator) advance() {
	text := strings.TrimLeftFunc(e.rest, unicode.IsSpace)
	n := nameLength(text)
	switch {
	case strings.HasPrefix(text, "&&"), strings.HasPrefix(text, "||"):
		n = 2
	case strings.IndexAny(text[:min(1, len(text))], "()!") == 0:
		n = 1
	case n == 0 && e.rest != "":
		e.fail(errors.New("couldn't parse text: " + python.Repr(e.rest)))
		return
	}
	e.token, e.rest = text[:n], strings.TrimLeftFunc(text[n:], unicode.IsSpace)
}

// nameLength measures the feature name that starts text.
func nameLength(text string) int {
	for rest := text; ; {
		rest = strings.TrimLeft(rest, letters+digits+"-+=.")
		_, after, ok := cutRegexp(rest)
		if !ok {
			return len(text) - len(rest)
		}
		rest = after
	}
}

// cutRegexp splits a leading {{pattern}} from text.
func cutRegexp(text string) (pattern, rest string, ok bool) {
	if len(text) < 3 || text[:2] != "{{" {
		return "", "", false
	}
	pattern, rest, ok = strings.Cut(text[3:], "}}")
	return text[2:3] + pattern, rest, ok
}

func (e *evaluator) atName() bool { return nameLength(e.token) > 0 }

func (e *evaluator) accept(token string) bool {
	if e.token != token {
		return false
	}
	e.advance()
	return true
}

func (e *evaluator) expect(token string) {
	if !e.accept(token) {
		e.fail(fmt.Errorf("expected: %s\nhave: %s", describe(token), describe(e.token)))
	}
}

func describe(token string) string {
	if token == "" {
		return "<end of expression>"
	}
	return python.Repr(token)
}

func (e *evaluator) or() bool {
	value := e.and()
	for e.accept("||") {
		value = e.and() || value
	}
	return value
}

func (e *evaluator) and() bool {
	value := e.operand()
	for e.accept("&&") {
		value = e.operand() && value
	}
	return value
}

func (e *evaluator) operand() (value bool) {
	e.depth++
	switch {
	case e.depth > maxDepth:
		e.fail(fmt.Errorf("expression is nested more than %d deep", maxDepth))
	case e.accept("!"):
		value = !e.operand()
	case e.accept("("):
		value = e.or()
		e.expect(")")
	case e.atName():
		value = e.holds(e.token)
		e.advance()
	default:
		e.fail(errors.New("expected: '!', '(', '{{', or identifier\nhave: " + describe(e.token)))
	}
	e.depth--
	return value
}

func (e *evaluator) holds(name string) bool {
	if !strings.Contains(name, "{{") {
		return name == "true" || e.features[name]
	}
	re := namePattern(name)
	err := re.Err()
	found, _ := re.Search("true")
	for feature, available := range e.features {
		if found || err != nil {
			break
		}
		if available {
			found, err = re.Search(feature)
		}
	}
	if err != nil {
		e.fail(err)
	}
	return found
}

// namePatterns maps a name to its *python.Regexp. The tests of a suite repeat a few of them.
var namePatterns sync.Map

func namePattern(name string) *python.Regexp {
	if re, ok := namePatterns.Load(name); ok {
		return re.(*python.Regexp)
	}
	var whole strings.Builder
	for rest := name; rest != ""; {
		if pattern, after, ok := cutRegexp(rest); ok {
			whole.WriteString("(?:" + pattern + ")")
			rest = after
		} else {
			whole.WriteString(regexp.QuoteMeta(rest[:1]))
			rest = rest[1:]
		}
	}
	re := python.NewRegexp(`\A` + whole.String() + `\Z`)
	namePatterns.Store(name, re)
	return re
}
