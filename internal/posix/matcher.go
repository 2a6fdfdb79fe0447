package posix

import (
	"bytes"
	"context"
	"errors"
	"slices"
)

// ErrTooComplex is the error for a search that would take unreasonable time or memory.
var ErrTooComplex = errors.New("pattern is too complex to match against this input")

// Matcher searches one input for one pattern after another. A pattern is begun with
// [Matcher.Reset] and built from left to right.
type Matcher struct {
	original []byte
	input    []byte // in lower case if foldCase is set
	foldCase bool

	code     []inst
	literals []byte
	groups   int
	newline  bool // the pattern can match a newline
	backrefs bool

	starts int      // how many the search has tried
	opens  *opening // nil until they are many

	literalSearch
	backtracker
}

// NewMatcher returns a matcher for input. Its searches end early when ctx does.
func NewMatcher(ctx context.Context, input []byte, foldCase bool) *Matcher {
	m := &Matcher{original: input, input: input, foldCase: foldCase}
	m.ctx = ctx
	if foldCase {
		m.input = bytes.Clone(input)
		lowerAll(m.input)
	}
	return m
}

func lowerAll(text []byte) {
	for i, c := range text {
		text[i] = lower(c)
	}
}

// Reset begins a new, empty pattern.
func (m *Matcher) Reset() {
	m.code, m.literals = m.code[:0], m.literals[:0]
	m.groups, m.newline, m.backrefs = 0, false, false
}

// Literal appends text that must match as it is.
func (m *Matcher) Literal(text string) {
	m.literals = append(m.literals, text...)
	m.endLiteral(len(text))
}

// LiteralBytes is [Matcher.Literal] for a slice.
func (m *Matcher) LiteralBytes(text []byte) {
	m.literals = append(m.literals, text...)
	m.endLiteral(len(text))
}

// endLiteral makes the last n bytes of literals part of the pattern.
// Neighbouring literals join, because a longer one is quicker to search for.
func (m *Matcher) endLiteral(n int) {
	end := len(m.literals)
	if m.foldCase {
		lowerAll(m.literals[end-n:])
	}
	if last := len(m.code) - 1; last >= 0 && m.code[last].op == opLiteral {
		m.code[last].b = int32(end)
	} else if n > 0 {
		m.code = append(m.code, inst{op: opLiteral, a: int32(end - n), b: int32(end)})
	}
}

// Expr appends an expression. Its groups are numbered after those before it.
func (m *Matcher) Expr(e *Expr) {
	nested := false
	for _, in := range e.code {
		switch in.op {
		case opByte:
			if !nested {
				m.literals = append(m.literals, byte(in.a))
				m.endLiteral(1)
				continue
			}
		case opEnter, opLeave:
			nested = in.op == opEnter
		case opSave:
			in.a += int32(2 * m.groups)
		case opBackref:
			m.backrefs = true
		}
		m.code = append(m.code, in)
	}
	m.groups += e.groups
	m.newline = m.newline || e.newline
}

// Open begins the next group. Groups are numbered from 1.
func (m *Matcher) Open() {
	m.groups++
	m.code = append(m.code, inst{op: opSave, a: int32(2 * m.groups)})
}

// Close ends a group.
func (m *Matcher) Close(group int) {
	m.code = append(m.code, inst{op: opSave, a: int32(2*group + 1)})
}

// Backref appends whatever an earlier group matches.
func (m *Matcher) Backref(group int) {
	m.code = append(m.code, inst{op: opBackref, a: int32(group)})
	m.backrefs = true
}

// Group returns the offsets of a group in the last match. Group 0 is the whole match.
// A group inside an alternation or a repetition serves back-references only, and is not reported.
func (m *Matcher) Group(n int) (start, end int) { return m.best[2*n], m.best[2*n+1] }

// Find searches the input between two offsets, which count as the edges of lines.
// It may be called once for each pattern built.
func (m *Matcher) Find(from, to int) (bool, error) {
	if len(m.code) == 1 && m.code[0].op == opLiteral {
		at := m.index(m.literals, from, to)
		m.best = append(m.best[:0], at, at+len(m.literals))
		return at >= 0, nil
	}
	m.newline = m.newline || bytes.IndexByte(m.literals, '\n') >= 0
	m.code = append(m.code, inst{op: opMatch})
	m.prepare(from, to)
	required, leading := m.requiredLiteral()
	m.starts, m.opens = 0, nil
	for at := from; at <= to; {
		// A match starts no later than the next place that has the literal, and on the same line.
		last := to
		if required != nil {
			last = m.index(required, at, to)
			if last < 0 {
				break
			}
			if leading {
				at = last
			} else if !m.newline {
				at += bytes.LastIndexByte(m.input[at:last], '\n') + 1
			}
		}
		for at = m.nextStart(at, last); at <= last; at = m.nextStart(at+1, last) {
			if found, err := m.matchAt(at); found || err != nil {
				return found, err
			}
		}
	}
	return false, nil
}

// requiredLiteral returns the longest text that every match contains, and whether it comes first.
func (m *Matcher) requiredLiteral() (text []byte, leading bool) {
	for pc := range m.code {
		if in := &m.code[pc]; in.op == opLiteral && int(in.b-in.a) > len(text) {
			text, leading = m.literals[in.a:in.b], pc == 0
		}
	}
	return text, leading
}

// nextStart returns the first offset from at to last where a match might begin, or last+1.
func (m *Matcher) nextStart(at, last int) int {
	if at > last {
		return at
	}
	m.starts++
	if m.starts == startsBeforeOpening {
		m.opens = m.opening()
	}
	first := &m.code[slices.IndexFunc(m.code, func(in inst) bool { return in.op != opSave })]
	text := m.input[at:min(last+1, m.to)]
	skip := 0
	switch {
	case first.op == opLiteral:
		skip = bytes.IndexByte(text, m.literals[first.a])
	case first.op == opLineStart && at > m.from:
		skip = bytes.IndexByte(m.input[at-1:last], '\n')
	case m.opens != nil:
		skip = m.opens.index(m.input[at:min(last+m.opens.length, m.to)])
	case first.op == opRun && first.a > 0:
		skip = slices.IndexFunc(text, first.set.has)
	}
	if skip < 0 {
		return last + 1
	}
	return at + skip
}
