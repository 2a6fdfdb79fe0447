package update

import (
	"io"
	"slices"
	"sort"
	"strings"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// A layout says where a test's chunks and functions are.
type layout struct {
	*document
	chunkStarts  []int
	definitions  []definition // in order
	definitionOf map[key]*definition
}

// A definition is the lines of a function, up to its last line of code.
type definition struct {
	key
	first, last int
}

// chunkStarts returns the first line of each chunk of a test.
func chunkStarts(text []byte) []int {
	starts := []int{0}
	for i, chunk := range verifydiag.Split(io.Discard, "", text, verifydiag.DefaultMarker) {
		if i > 0 {
			starts = append(starts, chunk.Line)
		}
	}
	return starts
}

func newLayout(d *document, starts []int, runs []*run) *layout {
	l := &layout{document: d, chunkStarts: starts, definitionOf: map[key]*definition{}}
	seen := map[key]int{}
	for i, text := range d.lines {
		if !d.isCode(i) {
			continue
		}
		k := key{chunk: l.chunkOf(i), symbol: symbolOf(text)}
		op, _ := operationOf(text)
		printed := slices.ContainsFunc(runs, func(r *run) bool { return r.byKey[k] != nil })
		if n := len(l.definitions); k.symbol != "" && (strings.HasSuffix(op, "func") || printed && strings.Contains(op, ".")) {
			seen[k]++
			k.nth = seen[k] - 1
			l.definitions = append(l.definitions, definition{k, i, i})
		} else if n > 0 && l.definitions[n-1].chunk == k.chunk && strings.IndexAny(text, "#!") != 0 {
			l.definitions[n-1].last = i
		}
	}
	for i := range l.definitions {
		l.definitionOf[l.definitions[i].key] = &l.definitions[i]
	}
	return l
}

func (l *layout) chunkOf(line int) int { return sort.SearchInts(l.chunkStarts, line+1) - 1 }

func (l *layout) chunkEnd(chunk int) int {
	if chunk+1 < len(l.chunkStarts) {
		return l.chunkStarts[chunk+1] - 1
	}
	return l.end()
}

// around returns the function that a line is in, or else the next in its chunk, or nil.
func (l *layout) around(line int) *definition {
	i := sort.Search(len(l.definitions), func(i int) bool { return l.definitions[i].last >= line })
	if i == len(l.definitions) || l.definitions[i].chunk != l.chunkOf(line) {
		return nil
	}
	return &l.definitions[i]
}

// above returns the place for checks that go above a line, and leaves its expectations beside it.
func (l *layout) above(line int) int {
	for line > 0 && !l.isCode(line-1) && l.expectations[line-1].Target > line {
		line--
	}
	return line
}

// defaultPlace returns where a chunk's checks go if no function says so.
func (l *layout) defaultPlace(chunk int, isMLIR bool) int {
	start, end := max(l.chunkStarts[chunk], l.header), l.chunkEnd(chunk)
	for i := start; i < end; i++ {
		if strings.HasPrefix(l.lines[i], l.leader+"--- ") { // what follows is another file
			return start
		}
		if isMLIR && l.isCode(i) {
			return l.above(i)
		}
	}
	for end > start && l.isBlank(end-1) {
		end--
	}
	return end
}

// An oldCheck is a directive that the test came with.
type oldCheck struct {
	filecheck.Directive
	line, chunk int
	owner       *key // the function that it checks, if that is plain

	mended    string // a pattern that replaces its own
	discarded bool
}

// definesAlias reports whether a directive looks like the check of an alias's definition.
func (c *oldCheck) definesAlias() bool {
	name, rest, ok := strings.Cut(c.Pattern, " = ")
	if !ok || c.Kind == filecheck.Not || strings.HasPrefix(name, "%") || strings.Contains(name, " ") {
		return false
	}
	return strings.IndexAny(name, "#!") == 0 || strings.Contains(name, ":#") || strings.HasPrefix(rest, "affine_")
}

// findOwners works out the function of each of a run's directives. A wrong guess costs no more
// than a larger rewrite.
func (l *layout) findOwners(r *run, checks []*oldCheck) {
	var owner *key
	chunk, named, next := -1, -1, 0 // named is the line that gave the owner; next indexes r.sections
	for _, c := range checks {
		if c.chunk != chunk {
			owner, chunk, named = nil, c.chunk, -1
			next = sort.Search(len(r.sections), func(i int) bool { return r.sections[i].chunk >= chunk })
		}
		if c.definesAlias() {
			continue
		}
		near := l.around(c.line)
		inside := near != nil && near.first <= c.line
		if i := r.sectionNamedBy(c, next, near); i >= 0 {
			owner, named, next = &r.sections[i].key, c.line, i+1
		} else if c.Kind == filecheck.Label {
			if owner, named = nil, c.line; near != nil && !strings.Contains(c.Pattern, "module") {
				owner = &near.key
			}
		} else if inside && (owner == nil ||
			l.definitionOf[*owner] != nil && named < l.definitionOf[*owner].last && *owner != near.key) {
			owner, named = &near.key, c.line
		}
		if c.owner == nil {
			c.owner = owner
		}
	}
}

// sectionNamedBy returns the index of the symbol whose first line a directive checks, or -1.
func (r *run) sectionNamedBy(c *oldCheck, from int, near *definition) int {
	if c.Kind != filecheck.Label && c.Kind != filecheck.Plain && c.Kind != filecheck.DAG && c.Kind != filecheck.Next {
		return -1
	}
	before, after, hasSymbol := strings.Cut(c.Pattern, "@")
	symbol := symbolAt(after)
	if c.Kind != filecheck.Label && (!hasSymbol || !strings.Contains(before, "func ") && !strings.Contains(before, ".global ") &&
		(before != "" || near == nil || near.symbol != symbol)) {
		return -1
	}
	loose := -1
	for i := from; i < len(r.sections) && r.sections[i].chunk == c.chunk; i++ {
		switch s := r.sections[i]; {
		case s.between:
		case s.symbol == symbol || s.symbol == c.Pattern:
			return i
		case loose < 0 && c.Kind == filecheck.Label && strings.Contains(s.lines[0].text, c.Pattern):
			loose = i
		}
	}
	return loose
}
