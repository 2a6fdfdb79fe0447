package edit

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/filecheck"
)

// A gap is the output between the matches of two old directives that stay.
type gap struct {
	steps []step // of the CHECK-NOTs and the dropped directives between them
	next  *step  // nil at the end of the output
	end   int
	alone bool // no check of the function's body stays
}

// linesBetween returns the whole lines between two offsets.
func (o *output) linesBetween(start, end int) (lines []*line) {
	first := o.lineAt(start).index
	if start > 0 {
		first++
	}
	for i := first; i < len(o.lines) && o.lines[i].end() <= end && o.lines[i].start < end; i++ {
		lines = append(lines, &o.lines[i])
	}
	return lines
}

// bridge writes the checks that a gap needs: for the lines that a CHECK-NEXT must pass over, that
// have moved there, that take the place of dropped ones, or that a CHECK-NOT would fail on.
func (m *mender) bridge(g gap) {
	nots, gone := m.splitGap(g)
	lines := m.linesBetween(m.at, g.end)
	if m.started && len(lines) > 0 && lines[0] == m.lineAt(m.at) {
		lines = lines[1:]
	}
	m.wantReplacements(g, gone, lines)
	if g.next != nil && g.next.needsNextLine() {
		m.wantLeadIn(gone, lines)
	}
	here := m.lineAt(m.at)
	forbidden := m.wantForbidden(slices.Concat(nots, m.implicit), span{m.at, g.end})
	b := &bridger{mender: m, gap: g, nots: nots, gone: gone, notsPlaced: len(nots) == 0}
	if len(forbidden) == 0 {
		b.placeNots()
	}
	lostSame := slices.ContainsFunc(gone, func(d *directive) bool { return d.kind == filecheck.Same }) && gone[0].kind == filecheck.Same
	rewrites := here.isHeader() && g.alone && len(gone) > 0 && (!m.style.generated || m.style.checksSignatures)
	if m.started && (lostSame || rewrites || forbidden[here]) {
		m.coverRest(here, g.end)
		b.assignSlot(here)
	}
	for i, l := range lines {
		if _, isWanted := m.wanted[l]; !isWanted {
			continue
		}
		leadsIn := g.next != nil && g.next.needsNextLine() && !slices.ContainsFunc(lines[i:], func(l *line) bool { return !l.isBlank() })
		checksBlank := m.isNext(l) && (leadsIn || m.language == plainText || m.language == machineIR)
		if l.isBlank() && !checksBlank {
			continue
		}
		if !m.isNext(l) {
			b.placeNots()
		}
		m.cover(l)
		b.assignSlot(l)
	}
	if !b.notsPlaced || g.next == nil || !g.next.needsNextLine() {
		b.placeNots()
	}
}

// splitGap returns a gap's CHECK-NOTs, and removes its dropped directives. The CHECK-NOTs of a
// function that is gone go with it.
func (m *mender) splitGap(g gap) (nots, gone []*directive) {
	for _, s := range g.steps {
		_, isOrphan := m.orphans[s.directive]
		if isOrphan && s.kind == filecheck.Not {
			m.edits[slot{s.directive, instead}] = nil
			m.retired[s.directive] = true
		} else if s.kind == filecheck.Not {
			nots = append(nots, s.directive)
		} else {
			m.edits[slot{s.directive, instead}] = nil
			if isOrphan {
				m.retired[s.directive] = true
			} else {
				gone = append(gone, s.directive)
			}
		}
	}
	return nots, gone
}

// wantLeadIn asks for the lines before a CHECK-NEXT. One is enough if what it followed could skip
// lines, and a long stretch of lines that are not worth checking is left out.
func (m *mender) wantLeadIn(gone []*directive, lines []*line) {
	unanchored := slices.ContainsFunc(gone, func(d *directive) bool { return d.kind == filecheck.Plain || d.kind == filecheck.DAG })
	for i, l := range slices.Backward(lines) {
		m.want(l)
		const manySkipped = 8
		afterSkipped := i >= manySkipped && !slices.ContainsFunc(lines[i-manySkipped:i], func(l *line) bool { return !l.skip })
		if (unanchored || afterSkipped) && !l.isBlank() {
			break
		}
	}
}

func (m *mender) want(l *line) {
	if _, isWanted := m.wanted[l]; !isWanted {
		m.wanted[l] = nil
	}
}

// wantReplacements asks for the lines that have come where those of dropped directives were: about
// as many as went, or all of the function if it has no other checks or a script wrote them.
func (m *mender) wantReplacements(g gap, gone []*directive, lines []*line) {
	const slack, longestText = 3, 200
	gone = slices.DeleteFunc(slices.Clone(gone), func(d *directive) bool { return d.kind == filecheck.Same })
	if len(gone) == 0 {
		return
	}
	lines = slices.DeleteFunc(slices.Clone(lines), func(l *line) bool { return l.skip || l.isBlank() })
	if home := m.homeOf(g, gone[0], lines); slices.ContainsFunc(lines, home) || m.started && m.lineAt(m.at).function != nil {
		lines = slices.DeleteFunc(lines, func(l *line) bool { return !home(l) })
	}
	count := 0
	for _, d := range gone {
		count += d.count
	}
	inChain := !slices.ContainsFunc(gone, func(d *directive) bool { return !d.needsNextLine() })
	switch {
	case len(lines) == 0:
	case (g.alone || m.style.generated) && (lines[0].function != nil || len(lines) <= longestText):
	case inChain:
		lines = lines[:min(count, len(lines))]
	case len(lines) > count+slack:
		scores := map[*line]int{}
		for _, l := range lines {
			for _, d := range gone {
				scores[l] = max(scores[l], overlap(d, l))
			}
		}
		slices.SortStableFunc(lines, func(a, b *line) int { return scores[b] - scores[a] })
		lines = lines[:count]
	}
	for _, l := range lines {
		m.want(l)
	}
}

// homeOf returns a test for the lines of the function that a dropped directive was about.
func (m *mender) homeOf(g gap, d *directive, lines []*line) func(*line) bool {
	near := m.layout.around(d.line)
	isNear := func(l *line) bool { return near != nil && l.function != nil && l.function.key == near.key }
	if near != nil && near.first < d.line && slices.ContainsFunc(lines, isNear) {
		return isNear
	}
	var homes []*function
	if m.started {
		homes = append(homes, m.lineAt(m.at).function)
	}
	if g.next != nil && g.next.kind != filecheck.Label {
		homes = append(homes, m.lineAt(g.end).function)
	}
	if !m.started && g.next != nil && g.next.kind == filecheck.Label {
		return func(l *line) bool { return l.function == nil }
	}
	return func(l *line) bool { return isNear(l) || slices.Contains(homes, l.function) }
}

// wantForbidden asks for the lines that have what a CHECK-NOT forbids, so that it can stay and
// forbid any more. It returns them.
func (m *mender) wantForbidden(nots []*directive, within span) map[*line]bool {
	lines := map[*line]bool{}
	for _, d := range nots {
		for rest := within; ; {
			found, ok := m.find(d, rest, nil)
			if !ok {
				break
			}
			l := m.lineAt(found.start)
			lines[l] = true
			m.want(l)
			if found.end > l.start+len(l.code) {
				l.code = l.text // the check must take in the comment
			}
			rest.start = l.end() + 1
		}
	}
	return lines
}

// A bridger decides where in the test the new checks of a gap go.
type bridger struct {
	*mender
	gap
	nots, gone []*directive
	notsPlaced bool // the old CHECK-NOTs come before what is written now
	notsLapsed bool // a check has ended their range
}

// placeNots makes the gap's CHECK-NOTs apply from here. A new check ends their range, so they are repeated.
func (b *bridger) placeNots() {
	if b.notsPlaced && b.notsLapsed && len(b.nots) > 0 {
		for _, d := range b.nots {
			b.written = append(b.written, newCheck{check: d.check})
		}
		b.assignSlot(nil)
	}
	b.notsPlaced, b.notsLapsed = true, false
}

// assignSlot puts the checks that were just written for a line into a slot.
func (b *bridger) assignSlot(l *line) {
	var s slot
	switch {
	case len(b.nots) > 0 && b.notsPlaced:
		s = slot{b.nots[len(b.nots)-1], after}
	case len(b.nots) > 0:
		s = slot{b.nots[0], before}
	case b.next == nil && b.last != nil && b.language == llvmIR && l.function == nil && b.last.matched.function != nil:
		s = slot{b.last, atEnd}
	case len(b.gone) > 0 && b.gone[0].kind == filecheck.DAG && b.last != nil && b.last.kind == filecheck.DAG:
		s = slot{b.last, after} // or it would split the group
	case len(b.gone) > 0:
		s = slot{b.gone[0], instead}
	case b.next == nil || b.next.kind == filecheck.Label && b.last != nil && (l.function != nil || b.last.matched.function == nil):
		s = slot{b.last, after}
	default:
		s = slot{b.next.directive, before}
	}
	b.notsLapsed = b.notsLapsed || len(b.written) > 0
	b.edits[s] = append(b.edits[s], b.take()...)
}

// isNext reports whether a CHECK-NEXT would reach a line.
func (m *mender) isNext(l *line) bool { return m.started && m.lineAt(m.at).index+1 == l.index }

// cover writes the checks of a line.
func (m *mender) cover(l *line) {
	kind := filecheck.Plain
	if m.isNext(l) {
		kind = filecheck.Next
	}
	switch {
	case l.text == "":
		m.add(m.compile(check{kind: filecheck.Empty, count: 1}), l)
	case l.isBlank():
		m.add(m.compile(check{kind: kind, count: 1, pattern: "{{^[[:blank:]]+$}}"}), l)
	default:
		if pattern := m.genericPattern(l); pattern != "" && kind == filecheck.Next {
			m.add(m.compile(check{kind: kind, count: 1, pattern: pattern}), l)
		} else {
			m.coverPart(kind, l, m.codeOf(l))
		}
	}
}

func genericAmong(directives []*directive) (generic []*directive) {
	const few = 32
	for _, d := range directives {
		hasWildcard := slices.ContainsFunc(d.atoms, func(a atom) bool { return a.kind == wildcard })
		if hasWildcard && d.kind != filecheck.Not && !strings.Contains(d.pattern, "[[") && len(generic) < few {
			generic = append(generic, d)
		}
	}
	return generic
}

// genericPattern returns an old pattern that matches a line, but for a final comma, and spells out
// most of it, or "". Its wildcards say what its author does not want checked there, such as a time.
func (m *mender) genericPattern(l *line) string {
	code := m.codeOf(l)
	for _, d := range m.generic {
		spelled := 0
		for _, a := range d.atoms {
			if a.isText() {
				spelled += len(a.text)
			}
		}
		found, ok := m.find(d, span{l.start, l.end()}, nil)
		isWhole := ok && found.start == code.start && found.end >= code.start+len(strings.TrimSuffix(m.text[code.start:code.end], ","))
		if isWhole && len(l.mentions) == 0 && 3*spelled >= 2*(code.end-code.start) {
			return d.pattern
		}
	}
	return ""
}

// coverRest writes checks for what is left of the current line, up to an offset.
func (m *mender) coverRest(l *line, end int) {
	rest := span{m.at, min(end, l.codeEnd())}
	if rest.start < rest.end && strings.TrimSpace(m.text[rest.start:rest.end]) != "" && !m.options.MatchFullLines {
		m.coverPart(filecheck.Same, l, rest)
	}
}

// coverPart takes several directives for MLIR that defines many variables, since those are easier to read.
func (m *mender) coverPart(kind filecheck.Kind, l *line, part span) {
	const manyDefinitions = 4
	var cuts []int
	seen, previous := map[*value]bool{}, part.start
	for _, name := range l.mentions {
		if _, known := m.bound[name.value]; !known && !seen[name.value] && name.start >= part.start && name.end <= part.end {
			if len(seen) > 0 && strings.ContainsAny(m.text[previous:name.start], " ,:()") {
				cuts = append(cuts, name.start)
			}
			seen[name.value], previous = true, name.end
		}
	}
	isMending := len(m.steps) > 0
	if len(seen) < manyDefinitions || m.language != mlir || m.options.MatchFullLines || m.wanted[l] != nil || isMending && !l.isHeader() {
		cuts = nil
	}
	for _, end := range append(cuts, part.end) {
		c := check{kind: kind, count: 1}
		d := m.write(c, l, span{part.start, end}, m.wanted[l])
		if m.passDecoys(d, l) {
			if kind == filecheck.Plain && m.isNext(l) {
				c.kind = filecheck.Next
			}
			d = m.write(c, l, span{part.start, end}, m.wanted[l])
		}
		m.add(d, l)
		kind, part.start = filecheck.Same, end
	}
}

func (m *mender) add(d *directive, l *line) {
	m.written = append(m.written, newCheck{d.check, l})
	m.advance(d, l)
}

// passDecoys covers the lines before a directive's own that it would match first. It reports
// whether there were any.
func (m *mender) passDecoys(d *directive, target *line) (passed bool) {
	for d.kind != filecheck.Label && d.kind != filecheck.Empty {
		found, ok := m.find(d, span{m.at, target.start}, nil)
		decoy, at := m.lineAt(found.start), m.at
		if !ok || decoy == target {
			break
		}
		if m.started && decoy == m.lineAt(m.at) {
			if found.end > decoy.start+len(decoy.code) {
				decoy.code = decoy.text
			}
			m.coverRest(decoy, decoy.end())
		} else {
			m.cover(decoy)
		}
		if m.at == at {
			break
		}
		passed = true
	}
	return passed
}
