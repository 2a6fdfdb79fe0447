package update

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/filecheck"
)

// A unit is the new checks of one section, for each run that needs them.
type unit struct {
	key
	at     int // the line that they go before
	like   int // the line that they are indented like
	checks map[*run][]check
}

// A composer carries out an updater's plan.
type composer struct {
	*updater
	edits *draft
	units []*unit
	gone  map[*oldCheck]bool
	used  map[string]bool // the prefixes that have a directive
}

func (u *updater) draft(ctx context.Context) ([]byte, []newLine, error) {
	c := &composer{updater: u, edits: u.newDraft(), gone: map[*oldCheck]bool{}, used: map[string]bool{}}
	functions := map[int][]key{}
	for k := range u.functions {
		functions[k.chunk] = append(functions[k.chunk], k)
	}
	for chunk := range u.chunkStarts {
		if u.chunks[chunk] {
			c.composeChunk(chunk)
		} else if keys := functions[chunk]; len(keys) > 0 {
			c.composeFunctions(ctx, chunk, keys)
		}
	}
	for _, old := range u.old {
		switch text := u.lines[old.line]; {
		case c.gone[old] || old.discarded:
			c.edits.cut(old.line, old.Pos.Column-1)
			continue
		case old.mended != "":
			c.edits.changed[old.line] = text[:old.PatternPos.Column-1] + old.mended
		}
		c.used[old.Prefix] = true
	}
	for _, unit := range c.units {
		if err := c.emit(unit); err != nil {
			return nil, nil, err
		}
	}
	text, lines := c.edits.apply()
	return text, lines, nil
}

// composeChunk replaces all of a chunk's checks, and puts each function's above it.
func (c *composer) composeChunk(chunk int) {
	var units []*unit
	byKey, isMLIR := map[key]*unit{}, false
	for _, r := range c.runs {
		w, next := c.newWriter(r, chunk), 0
		isMLIR = isMLIR || r.isMLIR
		for _, s := range r.sectionsOf(chunk) {
			if byKey[s.key] == nil {
				byKey[s.key] = &unit{key: s.key, at: -1, checks: map[*run][]check{}}
				units = slices.Insert(units, next, byKey[s.key])
			}
			byKey[s.key].checks[r] = w.section(s, 0)
			next += 1 + slices.Index(units[next:], byKey[s.key])
		}
	}
	at := c.defaultPlace(chunk, isMLIR)
	for i, old := range c.byChunk[chunk] {
		if c.gone[old] = true; i == 0 {
			at = old.line
		}
	}
	// A unit that has no function of its own goes with the next that has. FileCheck needs the order
	// of the output, so a function that has moved up takes the later ones along.
	for i := len(units) - 1; i >= 0; i-- {
		if d := c.definitionOf[units[i].key]; d != nil {
			units[i].at = c.above(d.first)
		} else if i+1 < len(units) {
			units[i].at = units[i+1].at
		}
	}
	for i, unit := range units {
		if i > 0 {
			unit.at = max(unit.at, units[i-1].at)
		} else if unit.at < 0 {
			unit.at = at
		}
		unit.like = unit.at
	}
	c.units = append(c.units, units...)
}

func (r *run) sectionsOf(chunk int) []*section {
	byChunk := func(s *section, chunk int) int { return s.chunk - chunk }
	start, _ := slices.BinarySearchFunc(r.sections, chunk, byChunk)
	end, _ := slices.BinarySearchFunc(r.sections, chunk+1, byChunk)
	return r.sections[start:end]
}

// composeFunctions replaces the checks of some functions where they stand, and adds checks for the
// aliases that no other directive has captured.
func (c *composer) composeFunctions(ctx context.Context, chunk int, keys []key) {
	slices.SortFunc(keys, func(a, b key) int {
		return cmp.Or(c.position(a)-c.position(b), strings.Compare(a.symbol, b.symbol), a.nth-b.nth)
	})
	aliases := map[*run]*aliasChecks{}
	var units []*unit
	for _, k := range keys {
		unit, skips := c.clear(k)
		units = append(units, unit)
		for _, r := range c.runs {
			if skip, rewritten := skips[r]; rewritten && r.byKey[k] != nil {
				if aliases[r] == nil {
					aliases[r] = c.readAliases(ctx, r, chunk)
				}
				aliases[r].require(r.byKey[k].lines)
				unit.checks[r] = aliases[r].section(r.byKey[k], skip)
			}
		}
	}
	top := units[0].at
	if old := c.byChunk[chunk]; len(old) > 0 {
		top = min(top, old[0].line)
	}
	byPlace := map[int]*unit{}
	for r, a := range aliases {
		for _, index := range slices.Sorted(maps.Keys(a.added)) {
			at := a.placeOf(index, top)
			if byPlace[at] == nil {
				byPlace[at] = &unit{key: key{chunk: chunk, between: true}, at: at, like: top, checks: map[*run][]check{}}
			}
			byPlace[at].checks[r] = append(byPlace[at].checks[r], a.added[index]...)
		}
	}
	for _, at := range slices.Sorted(maps.Keys(byPlace)) {
		c.units = append(c.units, byPlace[at])
	}
	c.units = append(c.units, units...)
}

// position orders functions as the first output that has them does.
func (c *composer) position(k key) int {
	for _, r := range c.runs {
		if s := r.byKey[k]; s != nil {
			return s.lines[0].index
		}
	}
	return 0
}

// clear removes a function's checks for the planned runs, and for any others that share them.
// It returns an empty unit in their place, and for each run how much its label, which stays if it
// can, has matched.
func (c *composer) clear(k key) (*unit, map[*run]int) {
	skips := map[*run]int{}
	for _, r := range c.functions[k] {
		skips[r] = 0
	}
	var kept map[*oldCheck]bool
	for size := 0; size < len(skips); {
		size, kept = len(skips), map[*oldCheck]bool{}
		for _, r := range c.runs {
			if _, planned := skips[r]; !planned {
				continue
			}
			var shared []string
			skips[r], shared = c.clearFor(r, k, kept)
			for _, other := range c.runs {
				if _, planned := skips[other]; !planned && slices.ContainsFunc(shared, other.reads) {
					skips[other] = 0
				}
			}
		}
	}
	return c.placeUnit(k, kept), skips
}

// clearFor removes the checks of a function that one run reads, and adds its label to kept if that
// can stay. It returns how much the label has matched, and the prefixes whose readers are affected.
func (c *composer) clearFor(r *run, k key, kept map[*oldCheck]bool) (skip int, shared []string) {
	if !slices.ContainsFunc(r.Options.Prefixes, func(p string) bool { return len(c.readers(p)) == 1 }) {
		shared = slices.Clone(r.Options.Prefixes)
	}
	first := true
	for _, old := range c.byOwner[k] {
		if !r.reads(old.Prefix) {
			continue
		}
		if first && !slices.ContainsFunc(c.readers(old.Prefix), func(r *run) bool { return r.labelEnd(k, old) == 0 }) {
			skip, kept[old] = r.labelEnd(k, old), true
		} else if c.gone[old] = true; !slices.Contains(shared, old.Prefix) {
			shared = append(shared, old.Prefix)
		}
		first = false
	}
	return skip, shared
}

// placeUnit returns an empty unit after a function's kept label, or else where its checks were.
func (c *composer) placeUnit(k key, kept map[*oldCheck]bool) *unit {
	u := &unit{key: k, at: c.defaultPlace(k.chunk, true), checks: map[*run][]check{}}
	if d := c.definitionOf[k]; d != nil {
		u.at = c.above(d.first)
	}
	u.like = u.at
	placed := false
	for _, old := range c.byOwner[k] {
		if kept[old] {
			u.at, u.like, placed = old.line+1, old.line, true
		} else if c.gone[old] && !placed {
			u.at, u.like, placed = old.line, old.line, true
		}
	}
	return u
}

// labelEnd returns where an old label ends on a function's first line, or 0 if it cannot stay.
func (r *run) labelEnd(k key, old *oldCheck) int {
	s := r.byKey[k]
	if s == nil || old.Kind != filecheck.Label || r.Options.MatchFullLines {
		return 0
	}
	header := s.lines[0]
	at := strings.Index(header.code, old.Pattern)
	if end := at + len(old.Pattern); at >= 0 && (len(header.mentions) == 0 || end <= header.mentions[0].start) {
		return end
	}
	return 0
}

func (u *updater) readers(prefix string) []*run {
	return slices.DeleteFunc(slices.Clone(u.runs), func(r *run) bool { return !r.reads(prefix) })
}

// emit gives a unit's checks their prefixes. A label goes by itself, since runs that differ in a
// function can still share that.
func (c *composer) emit(u *unit) error {
	heads, bodies := map[*run][]check{}, map[*run][]check{}
	for r, checks := range u.checks {
		if len(checks) > 0 {
			heads[r], bodies[r] = checks[:1], checks[1:]
		}
	}
	parts := []map[*run][]check{heads, bodies}
	alike := !slices.ContainsFunc(c.runs, func(r *run) bool { return !slices.Equal(heads[r], heads[c.runs[0]]) })
	if !alike || u.between && !slices.ContainsFunc(c.runs, c.lacksPrefix) {
		parts = []map[*run][]check{u.checks}
	}
	for i, part := range parts {
		for _, r := range c.runs {
			checks := part[r]
			if len(checks) == 0 {
				continue
			}
			prefix, rival := c.choosePrefix(r, part, i == len(parts)-1 || len(bodies[r]) == 0)
			if prefix == "" {
				return c.conflict(u, r, rival)
			}
			c.used[prefix] = true
			for _, reader := range c.readers(prefix) {
				delete(part, reader)
			}
			for _, check := range checks {
				c.edits.insert(u.at, newLine{text: c.comment(u.like, r.spell(prefix, check)), unit: u})
			}
		}
	}
	return nil
}

// lacksPrefix reports whether FileCheck would still refuse a run for an unused prefix.
func (c *composer) lacksPrefix(r *run) bool {
	return !r.Options.AllowUnusedPrefixes && slices.ContainsFunc(r.Options.Prefixes, func(p string) bool { return !c.used[p] })
}

// choosePrefix returns the prefix that serves the most runs among those that want the same checks
// as r, unless this is the last chance to use one that FileCheck insists on. If there is none it
// returns a run that is in the way.
func (c *composer) choosePrefix(r *run, wanted map[*run][]check, last bool) (best string, rival *run) {
	bestScore := 0
	for _, prefix := range r.Options.Prefixes {
		readers := c.readers(prefix)
		if i := slices.IndexFunc(readers, func(o *run) bool { return !slices.Equal(wanted[o], wanted[r]) }); i >= 0 {
			rival = readers[i]
			continue
		}
		score := 2 * len(readers)
		if !c.used[prefix] && slices.ContainsFunc(readers, func(o *run) bool { return !o.Options.AllowUnusedPrefixes }) {
			if score++; last {
				score += 2 * len(c.runs)
			}
		}
		if score > bestScore {
			best, bestScore = prefix, score
		}
	}
	return best, rival
}

func (c *composer) conflict(u *unit, r, rival *run) error {
	what := ""
	if !u.between {
		what = " for @" + u.symbol
	}
	return fmt.Errorf("RUN lines %d and %d share their prefixes but print different text%s; "+
		"give line %[1]d a prefix of its own, as in --check-prefixes=%[4]s,OTHER",
		r.Line, rival.Line, what, r.Options.Prefixes[0])
}

// spell writes a directive. Where its margins count, no space follows the colon.
func (r *run) spell(prefix string, c check) string {
	name := prefix + c.suffix + ":"
	if c.pattern == "" || r.Options.MatchFullLines && r.Options.StrictWhitespace {
		return name + c.pattern
	}
	return name + " " + c.pattern
}
