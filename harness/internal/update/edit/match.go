package edit

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/internal/posix"
)

// A span is a part of an output's text.
type span struct{ start, end int }

// A capture is the text that a variable took. Captures form a list, newest first, so that several
// alignments can share the older ones.
type capture struct {
	name string
	span
	older *capture
}

// A match is where a directive holds, with all the captures that are not settled yet.
type match struct {
	span
	captures *capture
}

// A matcher tries one directive at a time, from any place and with any variables, which
// [filecheck.Checks] cannot do. It only guides the mending: FileCheck judges the result.
type matcher struct {
	*output
	options *filecheck.Options
	posix   *posix.Matcher
	regexes map[string]*posix.Expr
	settled map[string]string // the variables' values

	// indexed is the newest capture that is also in index, where it is quicker to find than in its list.
	indexed *capture
	index   map[string]*capture
}

func newMatcher(ctx context.Context, r *run) *matcher {
	m := &matcher{
		output: r.output, options: &r.Options, posix: posix.NewMatcher(ctx, []byte(r.text), r.Options.IgnoreCase),
		regexes: map[string]*posix.Expr{}, settled: map[string]string{},
	}
	for _, define := range r.Options.Defines {
		name, text, _ := strings.Cut(define, "=")
		m.settled[strings.TrimPrefix(name, "#")] = text
	}
	return m
}

// regex returns nil for an expression that is not valid.
func (m *matcher) regex(text string) *posix.Expr {
	expr, known := m.regexes[text]
	if !known {
		expr, _ = posix.Compile("("+text+")", m.options.IgnoreCase)
		m.regexes[text] = expr
	}
	return expr
}

// extendIndex indexes a list of captures, which must lead to those that are indexed already.
func (m *matcher) extendIndex(newest *capture) {
	var added []*capture
	for c := newest; c != m.indexed; c = c.older {
		added = append(added, c)
	}
	for _, c := range slices.Backward(added) {
		m.index[c.name] = c
	}
	m.indexed = newest
}

// valueOf returns the text that a use stands for.
func (m *matcher) valueOf(a atom, captures *capture) (text string, known bool) {
	text, known = m.settled[a.name]
	c := captures
	for c != nil && c != m.indexed && c.name != a.name {
		c = c.older
	}
	if c != nil && c == m.indexed {
		c = m.index[a.name]
	}
	if c != nil {
		text, known = m.text[c.start:c.end], true
	}
	if !a.numeric {
		return text, known
	}
	number, err := strconv.Atoi(text)
	return strconv.Itoa(number + a.plus), err == nil
}

// find returns a directive's first match within a span. It ignores which line its kind asks for.
func (m *matcher) find(d *directive, within span, captures *capture) (match, bool) {
	if within.start > within.end {
		return match{}, false
	}
	if d.kind == filecheck.Empty {
		at := strings.Index(m.text[within.start:within.end]+"\n", "\n\n")
		at += within.start + 1
		return match{span{at, at}, captures}, at > within.start
	}
	defined, ok := m.assemble(d, captures)
	if !ok {
		return match{}, false
	}
	if found, _ := m.posix.Find(within.start, within.end); !found {
		return match{}, false
	}
	result := match{captures: captures}
	result.start, result.end = m.posix.Group(0)
	for _, g := range defined {
		result.captures = &capture{name: g.name, older: result.captures}
		result.captures.start, result.captures.end = m.posix.Group(g.number)
	}
	return result, true
}

type group struct {
	name   string
	number int
}

// assemble gives the POSIX matcher a directive's pattern, and returns the groups that define variables.
func (m *matcher) assemble(d *directive, captures *capture) (defined []group, ok bool) {
	groups := 0
	addRegex := func(text string) bool {
		expr := m.regex(text)
		if expr != nil {
			m.posix.Expr(expr)
			groups += expr.Groups()
		}
		return expr != nil
	}
	margin := " *"
	if m.options.StrictWhitespace {
		margin = ""
	}
	fullLine := m.options.MatchFullLines && d.kind != filecheck.Not && !d.literal
	m.posix.Reset()
	if fullLine {
		addRegex("^" + margin)
	}
	for _, a := range d.atoms {
		ok = true
		switch a.kind {
		case wildcard:
			ok = addRegex(a.text)
		case definition:
			defined = slices.Insert(defined, 0, group{a.name, groups + 1})
			ok = addRegex(a.text)
		case use:
			if i := slices.IndexFunc(defined, func(g group) bool { return g.name == a.name }); i >= 0 && !a.numeric {
				m.posix.Backref(defined[i].number)
			} else if text, known := m.valueOf(a, captures); known {
				m.posix.Literal(text)
			} else {
				ok = a.numeric && addRegex(a.text)
			}
		default:
			m.posix.Literal(a.text)
		}
		if !ok {
			return nil, false
		}
	}
	if fullLine {
		addRegex(margin + "$")
	}
	slices.Reverse(defined)
	return defined, true
}

// findUntaken is find for a CHECK-DAG, which passes over what the others of its group have matched.
func (m *matcher) findUntaken(d *directive, within span, captures *capture, taken []span) (match, bool) {
	for {
		found, ok := m.find(d, within, captures)
		i := slices.IndexFunc(taken, func(s span) bool { return s.start < found.end && found.start < s.end })
		if !ok || i < 0 || m.options.AllowDAGOverlap {
			return found, ok
		}
		within.start = taken[i].end
	}
}
