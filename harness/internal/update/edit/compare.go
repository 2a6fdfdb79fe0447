package edit

import (
	"math"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/internal/ascii"
	"github.com/mlirtest/mlirtest/internal/suggest"
)

// A comparison says how a pattern that does not match a line differs from it.
type comparison struct {
	parts    []part
	likeness float64 // from 0 to 1
}

// A part is an atom, some output, or both.
type part struct {
	atom    *atom // nil for output that the pattern lacks
	span          // empty for an atom that the output lacks
	matches bool
}

// The costs of the edits that turn a pattern into one that matches.
const (
	costInsertion    = 2
	costNearMiss     = 2
	costSubstitution = 3
	costDeletion     = 4
	costLostBlock    = 9 // for a wildcard or a definition, which its author chose with care
)

// A comparer finds the cheapest edits. It has a cell for each count of atoms and each offset.
type comparer struct {
	*matcher
	line   *line
	within span
	cells  [][]cell
}

type cell struct {
	cost    int32
	from    int32 // the offset of the cell before
	byAtom  bool  // that cell is in the row above
	matches bool
}

// compare aligns a pattern with a part of one line, at either end of which it may stop short.
func (m *matcher) compare(d *directive, within span, captures *capture) *comparison {
	const maxCells, unreached = 1 << 20, math.MaxInt32 / 2
	width := within.end - within.start + 1
	if width <= 1 || width*len(d.atoms) > maxCells || len(d.atoms) == 0 {
		return &comparison{}
	}
	c := &comparer{matcher: m, line: m.lineAt(within.start), within: within}
	for row := range len(d.atoms) + 1 {
		c.cells = append(c.cells, slices.Repeat([]cell{{cost: unreached}}, width))
		if row == 0 {
			clear(c.cells[0])
		}
	}
	for row := range d.atoms {
		a := &d.atoms[row]
		// Part of a word may belong to a wildcard beside it, or lie outside the pattern.
		looseStart, looseEnd := row == 0 || !d.atoms[row-1].isText(), row == len(d.atoms)-1 || !d.atoms[row+1].isText()
		means, known := a.text, true
		if a.kind == use {
			means, known = m.valueOf(*a, captures)
			looseEnd = false
		}
		for at := within.start; at <= within.end; at++ {
			if c.cells[row][at-within.start].cost < unreached {
				c.leave(row, at, a, means, known, looseStart, looseEnd)
			}
		}
	}
	return c.result(d)
}

// offer records a way from one cell to another, if it is the cheapest so far.
func (c *comparer) offer(row, from, to, cost int, byAtom, matches bool) {
	total := c.cells[row][from-c.within.start].cost + int32(cost)
	if byAtom {
		row++
	}
	if target := &c.cells[row][to-c.within.start]; total < target.cost {
		*target = cell{total, int32(from), byAtom, matches}
	}
}

// leave offers every way on from a cell. The atom is next, and if known it stands for means.
func (c *comparer) leave(row, at int, a *atom, means string, known, looseStart, looseEnd bool) {
	rest := c.text[at:c.within.end]
	startsName := func(m mention) bool { return at == m.start || at == m.afterSigil }
	misplaced := a.isName && c.language != plainText && c.language != assembly && !slices.ContainsFunc(c.line.mentions, startsName)
	switch {
	case misplaced:
		c.offer(row, at, at, costDeletion, true, false)
	case a.kind == wildcard || a.kind == definition:
		c.offerRegex(row, at, a)
		c.offer(row, at, at, costLostBlock, true, false)
	default:
		end := at + len(means)
		if known && strings.HasPrefix(rest, means) && (looseStart || !c.splitsWord(at)) && (looseEnd || !c.splitsWord(end)) {
			c.offer(row, at, end, 0, true, true)
		}
		c.offer(row, at, at, costDeletion, true, false)
	}
	if rest == "" {
		return
	}
	end := c.unitEnd(at)
	c.offer(row, at, end, costInsertion, false, false)
	inName := slices.ContainsFunc(c.line.mentions, func(m mention) bool { return m.afterSigil < at && at < m.end })
	if inName || c.splitsWord(at) && (row == 0 || !looseStart) {
		return
	}
	switch {
	case a.kind == use && (end > at+1 || inWord(rest[0])) && !misplaced:
		c.offer(row, at, end, costNearMiss, true, false)
	case a.kind == punctuation && end == at+1 && !inWord(rest[0]) && rest[0] != ' ':
		c.offer(row, at, end, costSubstitution, true, false)
	case a.kind == word && inWord(rest[0]):
		for ; end > at; end-- {
			cost := costSubstitution
			if isNearMiss(a.text, c.text[at:end]) {
				cost = costNearMiss
			}
			if c.splitsWord(end) && row == len(c.cells)-2 {
				break
			}
			c.offer(row, at, end, cost, true, false)
			if !looseEnd {
				break
			}
		}
	}
}

// offerRegex offers the longest match of a wildcard, and the shorter ones if it ends in a repetition.
func (c *comparer) offerRegex(row, at int, a *atom) {
	expr := c.regex(a.text)
	if expr == nil || a.text == "^" && at > c.within.start {
		return
	}
	c.posix.Reset()
	c.posix.Expr(c.regex("^"))
	c.posix.Expr(expr)
	if found, _ := c.posix.Find(at, c.within.end); !found {
		return
	}
	_, longest := c.posix.Group(0)
	shortest := longest
	if head, repeats := strings.CutSuffix(a.text, "*"); repeats {
		shortest = min(longest, at+strings.IndexAny(head+".", `.[(\`))
	} else if strings.HasSuffix(a.text, "+") {
		shortest = min(longest, at+1+strings.IndexAny(a.text+".", `.[(\`))
	}
	for end := shortest; end <= longest; end++ {
		cost := 0
		if a.kind == definition { // it was most likely meant for one name
			cost = costInsertion * strings.Count(c.text[at:end], " ")
			if end == at || c.splitsWord(end) || c.splitsWord(at) {
				cost++
			}
		}
		if end > at || !a.isName {
			c.offer(row, at, end, cost, true, true)
		}
	}
}

func (c *comparer) splitsWord(at int) bool {
	return at > c.within.start && at < c.within.end && inWord(c.text[at-1]) && wordEnd(c.text[:c.within.end], at-1) > at
}

// unitEnd returns the end of the name, word or character at an offset.
func (c *comparer) unitEnd(at int) int {
	for _, m := range c.line.mentions {
		if at == m.start || at == m.afterSigil {
			return min(m.end, c.within.end)
		}
	}
	return wordEnd(c.text[:c.within.end], at)
}

// isNearMiss reports whether two words differ only in a small part, as addi and addf do.
func isNearMiss(a, b string) bool {
	shorter, head, tail := min(len(a), len(b)), 0, 0
	for head < shorter && a[head] == b[head] {
		head++
	}
	for head+tail < shorter && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return 10*(head+tail) >= 6*max(len(a), len(b))
}

func (c *comparer) result(d *directive) *comparison {
	row := len(d.atoms)
	at := c.within.start
	for i, end := range c.cells[row] {
		best := c.cells[row][at-c.within.start].cost
		if end.cost < best || end.cost == best && c.within.start+i == c.within.end {
			at = c.within.start + i
		}
	}
	result := new(comparison)
	for row > 0 {
		step := c.cells[row][at-c.within.start]
		p := part{span: span{int(step.from), at}, matches: step.matches}
		if step.byAtom {
			row--
			p.atom = &d.atoms[row]
		}
		result.parts = append(result.parts, p)
		at = p.start
	}
	slices.Reverse(result.parts)
	result.likeness = c.likeness(result.parts)
	return result
}

// likeness is the share of a pattern that the line has. The first word is usually the name of an
// operation, and counts for the most.
func (c *comparer) likeness(parts []part) float64 {
	shared, total, named := 0.0, 0.0, false
	for _, p := range parts {
		if p.atom == nil {
			total += 0.7
			continue
		}
		weight := [...]float64{word: 4, punctuation: 1, use: 3}[p.atom.kind]
		if p.atom.kind == word && !named && ascii.IsLetter(p.atom.text[0]) {
			weight, named = 14, true
		}
		total += weight
		switch {
		case p.matches:
			shared += weight
		case p.atom.kind == word && isNearMiss(p.atom.text, c.text[p.start:p.end]):
			shared += 0.7 * weight
			if suggest.Distance(p.atom.text, c.text[p.start:p.end], 1) == 1 { // divsi is more like divui than minui
				shared += 0.1 * weight
			}
		case p.atom.kind == use && p.end > p.start:
			shared += 0.5 * weight
		case !p.atom.isText():
			total += 2
		}
	}
	return shared / max(total, 1)
}

func (c *comparison) extent() span { return span{c.parts[0].start, c.parts[len(c.parts)-1].end} }

// captures adds what the pattern's definitions would take.
func (c *comparison) captures(older *capture) *capture {
	for _, p := range c.parts {
		if p.matches && p.atom.kind == definition {
			older = &capture{p.atom.name, p.span, older}
		}
	}
	return older
}
