package edit

import (
	"context"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/filecheck"
)

// A unit is the new checks of one function, or of the lines between two.
type unit struct {
	place
	at     int // the line of the test that they go before
	like   int // the line that they are indented like
	wishes wishes
}

// A place is a function, or else what comes between it and the one before.
type place struct {
	key
	between bool
}

// generate writes all the checks of some runs that have none, and that share prefixes.
func (u *updater) generate(ctx context.Context, d *draft, family []*run) error {
	var units []*unit
	byPlace := map[place]*unit{}
	for _, r := range family {
		next := 0
		m := u.withDefinitions(ctx, r, (*mender).coverAll)
		for _, c := range m.take() {
			p := r.placeOf(c.line)
			if byPlace[p] == nil {
				byPlace[p] = &unit{place: p, wishes: wishes{}}
				units = slices.Insert(units, next, byPlace[p])
			}
			if next == 0 || units[next-1] != byPlace[p] {
				next += 1 + slices.Index(units[next:], byPlace[p])
			}
			byPlace[p].wishes[r] = append(byPlace[p].wishes[r], c)
		}
	}
	u.placeUnits(family[0], units)
	e := &emitter{updater: u, draft: d, family: family, used: map[string]bool{}}
	for _, unit := range units {
		if err := e.emit(unit); err != nil {
			return err
		}
	}
	return nil
}

func (o *output) placeOf(l *line) place {
	if l.function != nil {
		return place{key: l.function.key}
	}
	i, _ := slices.BinarySearchFunc(o.functions, l.index, func(f *function, index int) int { return f.lines[0].index - index })
	if i < len(o.functions) && o.functions[i].chunk == l.chunk {
		return place{o.functions[i].key, true}
	}
	return place{key{chunk: l.chunk}, true}
}

// coverAll writes checks for a whole output.
func (m *mender) coverAll() {
	var lines []*line
	skipsAll := !slices.ContainsFunc(m.lines, func(l line) bool { return !l.skip })
	for i := range m.lines {
		l := &m.lines[i]
		if _, isWanted := m.wanted[l]; isWanted || !l.skip || skipsAll && !strings.HasPrefix(l.text, ";") {
			lines = append(lines, l)
		}
	}
	for len(lines) > 0 && lines[len(lines)-1].isBlank() {
		lines = lines[:len(lines)-1]
	}
	searched := 0 // by FileCheck, for the next label
	for i, l := range lines {
		if l.isBlank() && !m.isNext(l) {
			continue
		}
		if m.language == plainText && !m.isNext(l) {
			m.forbidText(l, m.at, l.codeStart())
		}
		if !l.isHeader() || !m.label(l, searched) {
			m.cover(l)
		} else {
			searched = m.at
			m.enterBlock()
			if !m.style.generated || m.language != llvmIR || m.style.checksSignatures {
				m.coverRest(l, l.end())
			}
		}
		if m.language == plainText && i == len(lines)-1 {
			m.forbidText(l, m.at, len(m.text))
		}
	}
}

// forbidText makes the checks of plain text fail if lines come before or after those that they have.
func (m *mender) forbidText(l *line, start, end int) {
	between := strings.ReplaceAll(m.text[start:max(start, end)], "\n", "")
	switch {
	case between == "":
		m.written = append(m.written, newCheck{check{filecheck.Not, 1, false, "{{.}}"}, l})
	case strings.TrimSpace(between) == "":
		m.written = append(m.written, newCheck{check{filecheck.Not, 1, false, "{{[^[:space:]]}}"}, l})
	}
}

// label writes a CHECK-LABEL for the start of a header, and reports whether it could. A label cannot
// hold variables, and must not match sooner.
func (m *mender) label(l *line, searched int) bool {
	part := m.codeOf(l)
	if len(l.mentions) > 0 {
		part.end = l.mentions[0].start
	}
	if m.language == llvmIR && !m.options.MatchFullLines {
		name := strings.Index(l.code, "@")
		if open := strings.Index(l.code[name:], "("); open >= 0 && (len(l.mentions) > 0 || m.style.generated) {
			part.end = l.start + name + open + 1
		}
		if m.style.generated && !m.style.checksSignatures {
			part.start = l.start + name
		}
	}
	if m.options.MatchFullLines && len(l.mentions) > 0 || !strings.Contains(m.text[part.start:part.end], l.function.symbol) {
		return false
	}
	d := m.write(check{kind: filecheck.Label, count: 1}, l, part, nil)
	if found, ok := m.find(d, span{searched, l.end()}, nil); !ok || found.start < l.start {
		return false
	}
	m.add(d, l)
	return true
}

// placeUnits puts each function's checks by its definition. A unit that has none goes with the next
// that has. FileCheck needs the order of the output, so a function that has moved up takes the
// later ones along.
func (u *updater) placeUnits(r *run, units []*unit) {
	l := r.layout
	for i, unit := range slices.Backward(units) {
		switch d := l.definitionOf[unit.key]; {
		case d != nil && d.checksInside && !unit.between:
			unit.at, unit.like = l.pastComments(d.first+1), d.first
		case d != nil:
			unit.at = l.above(d.first)
			unit.like = unit.at
		case i+1 < len(units) && units[i+1].chunk == unit.chunk:
			unit.at, unit.like = units[i+1].at, units[i+1].like
		default:
			unit.at = l.defaultPlace(min(unit.chunk, len(l.chunkStarts)-1), r.language == mlir)
			unit.like = unit.at
		}
	}
	for i := 1; i < len(units); i++ {
		if units[i].at < units[i-1].at {
			units[i].at, units[i].like = units[i-1].at, units[i-1].like
		}
	}
}

// An emitter gives the units of a family their prefixes.
type emitter struct {
	*updater
	draft  *draft
	family []*run
	used   map[string]bool
}

// emit writes a unit. A label may go by itself, since runs that differ in a function can still share that.
func (e *emitter) emit(u *unit) error {
	heads, bodies := wishes{}, wishes{}
	for _, r := range e.family {
		checks := u.wishes[r]
		heads[r], bodies[r] = checks[:min(1, len(checks))], checks[min(1, len(checks)):]
	}
	parts := []wishes{u.wishes.withSharedReturns()}
	asScript := e.generator != nil || e.family[0].language > mlir
	if heads.agree() && (e.lacksPrefix() || !asScript && !u.between) {
		parts = []wishes{heads, bodies.withSharedReturns()}
	}
	what := ""
	if !u.between {
		what = " for @" + u.symbol
	}
	t := &typesetter{document: e.document}
	for i, part := range parts {
		last := i == len(parts)-1 || len(u.wishes[e.family[0]]) == 1
		passages, err := e.grant(part, what, func(prefix string) int { return e.score(prefix, last) })
		if err != nil {
			return err
		}
		for _, p := range passages {
			e.used[p.prefix], t.margins = true, keepsMargins(&e.readers[p.prefix][0].Options)
			for _, c := range p.checks {
				text := t.join(c.name(p.prefix), 1, c)
				if asScript {
					text = t.asScript(c.name(p.prefix), c)
				}
				e.draft.insert(u.at, newLine{text: e.comment(u.like, text)})
			}
			if last && !u.between && e.leader == ";" && asScript {
				e.draft.insert(u.at, newLine{text: ";"})
			}
		}
	}
	return nil
}

// isNeeded reports whether FileCheck would still refuse a run because a prefix is unused.
func (e *emitter) isNeeded(prefix string) bool {
	return !e.used[prefix] && slices.ContainsFunc(e.readers[prefix], func(r *run) bool { return !r.Options.AllowUnusedPrefixes })
}

func (e *emitter) lacksPrefix() bool {
	return slices.ContainsFunc(e.family, func(r *run) bool { return slices.ContainsFunc(r.prefixes, e.isNeeded) })
}

// score prefers the prefix that serves the most runs, unless this is the last chance to use one
// that FileCheck insists on.
func (e *emitter) score(prefix string, last bool) int {
	score := 2 * len(e.readers[prefix])
	if e.isNeeded(prefix) {
		score++
		if last {
			score += 2 * len(e.runs)
		}
	}
	return score
}
