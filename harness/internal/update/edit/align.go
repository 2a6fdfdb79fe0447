package edit

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"strings"

	"github.com/mlirtest/mlirtest/filecheck"
)

// A fate is what an alignment makes of a directive.
type fate int

const (
	holds   fate = iota // it matches as it is
	changes             // its line is there, but differs
	dropped             // its line is gone
)

// A step is a directive's place in an alignment. A CHECK-NOT has no span.
type step struct {
	*directive
	fate fate
	span
	known *capture // the variables that it could use
	times int      // that a CHECK-COUNT matches
}

// The costs of an alignment. A line that has changed costs less than one that went and another that came.
const (
	costNewLines    = 3 // and one for each line, up to maxNewLines
	maxNewLines     = 12
	costChange      = 5 // and up to costUnlike, for what differs
	costUnlike      = 14
	costDrop        = 11
	costMove        = 6  // for dropping a directive whose line is elsewhere
	costChanceMatch = 30 // for a closing brace that matches within a line
	costOtherPlace  = 4  // for a line of another function or chunk
	costLaterMatch  = 5  // for passing over a line that the pattern matches too
	beamWidth       = 12
	beamSpread      = 50 // how much worse than the best a path may be
	lookBack        = 24 // how many directives before a failure may be the cause of it
	candidateWindow = 400
)

// A path is an alignment of the first so many directives of a block.
type path struct {
	before     *path
	steps      []step // of the last directive, or group of CHECK-DAGs
	at         int    // where the next search starts
	captures   *capture
	cost       int
	lostLine   bool // the directive that found this line was dropped, so no CHECK-SAME can follow
	unanchored bool // a dropped directive could skip lines, so a CHECK-NEXT may now be anywhere
}

// An aligner pairs directives with lines of output, at the least cost in edits. It is a beam search
// that follows FileCheck's own rules for as long as they succeed, so passing checks cost little time.
type aligner struct {
	*matcher
	layout *layout
	limit  int                // where the block ends
	floors map[*directive]int // the least offset for those whose label was dropped

	start    int  // of the block
	failed   bool // a directive of the block has failed
	compared map[comparisonKey]*comparison
	moves    map[*directive]*match
}

type comparisonKey struct {
	*directive
	span
	values string
}

// align returns a step for each directive of a block that starts at an offset.
func (a *aligner) align(ctx context.Context, directives []*directive, at int) (steps []step) {
	var items [][]*directive
	for i, d := range directives {
		if i > 0 && d.kind == filecheck.DAG && directives[i-1].kind == filecheck.DAG {
			items[len(items)-1] = append(items[len(items)-1], d)
		} else {
			items = append(items, []*directive{d})
		}
	}
	a.start, a.failed = at, false
	a.indexed, a.index = nil, map[string]*capture{}
	a.compared, a.moves = map[comparisonKey]*comparison{}, map[*directive]*match{}
	beam := []*path{{at: at}}
	for i, failure := 0, -1; i < len(items) && ctx.Err() == nil; i++ {
		if i > failure {
			trail := a.follow(beam[0], items[i:])
			failure = i + len(trail)
			if failure == len(items) {
				beam = trail[len(trail)-1:]
				break
			}
			a.failed = true
			if len(trail) > 2*lookBack {
				beam, i = []*path{trail[len(trail)-lookBack-1]}, failure-lookBack
			}
		}
		var next []*path
		for _, p := range beam {
			next = append(next, a.branch(p, items[i], items[i+1:])...)
		}
		beam = prune(next)
		if i%(2*lookBack) == 2*lookBack-1 {
			beam = a.commit(beam)
		}
	}
	for p := beam[0]; p != nil; p = p.before {
		for _, s := range slices.Backward(p.steps) {
			steps = append(steps, s)
		}
	}
	slices.Reverse(steps)
	return steps
}

// commit drops the paths that parted from the best one long ago, so that the work and the memory for
// each directive do not grow with the block.
func (a *aligner) commit(beam []*path) []*path {
	ancestor := func(p *path) *path {
		for range lookBack {
			p = p.before
		}
		return p
	}
	common := ancestor(beam[0])
	a.extendIndex(common.captures)
	clear(a.compared)
	return slices.DeleteFunc(beam, func(p *path) bool { return ancestor(p) != common })
}

// prune keeps the cheapest paths, and few that have reached the same place.
func prune(paths []*path) (kept []*path) {
	const perPlace = 2
	slices.SortStableFunc(paths, func(a, b *path) int { return cmp.Or(a.cost-b.cost, a.at-b.at) })
	seen := map[int]int{}
	for _, p := range paths {
		seen[p.at]++
		if seen[p.at] <= perPlace && len(kept) < beamWidth && p.cost <= paths[0].cost+beamSpread {
			kept = append(kept, p)
		}
	}
	return kept
}

// follow returns the path after each item, for as long as FileCheck would pass them.
func (a *aligner) follow(p *path, items [][]*directive) (trail []*path) {
	for _, item := range items {
		var next *path
		if item[0].kind == filecheck.DAG {
			next = a.matchGroup(p, item, a.limit, false)
		} else {
			next = a.matchFrom(p, item[0], p.at)
		}
		if next == nil || next.cost > p.cost {
			break
		}
		trail = append(trail, next)
		p = next
	}
	return trail
}

func (p *path) then(s step, captures *capture, cost int) *path {
	s.known = p.captures
	return &path{before: p, steps: []step{s}, at: s.end, captures: captures, cost: p.cost + cost}
}

// drop returns the path that leaves a directive out. If its line has moved, its variables still get
// their values, since the directive will be written again there.
func (a *aligner) drop(p *path, d *directive) *path {
	captures, cost := p.captures, costDrop
	if moved := a.onlyMatchNear(p.at, d); moved != nil {
		cost = costMove
		for c := moved.captures; c != nil; c = c.older {
			captures = &capture{c.name, c.span, captures}
		}
	}
	next := p.then(step{directive: d, fate: dropped, span: span{p.at, p.at}}, captures, cost)
	next.lostLine = p.lostLine || d.kind != filecheck.Same
	next.unanchored = p.unanchored || d.kind == filecheck.Plain
	return next
}

// onlyMatchNear returns a directive's match near an offset, whatever its variables hold, if it has just one.
func (a *aligner) onlyMatchNear(offset int, d *directive) *match {
	const near = 8 << 10
	if moved, known := a.moves[d]; known || d.kind != filecheck.Plain && d.kind != filecheck.Next {
		return moved
	}
	a.moves[d] = nil
	loose, end := d.withAnyValues(), min(a.limit, offset+near)
	if first, ok := a.find(loose, span{max(a.start, offset-near), end}, nil); ok {
		if _, again := a.find(loose, span{first.end, end}, nil); !again {
			a.moves[d] = &first
		}
	}
	return a.moves[d]
}

// reach returns where a directive may match, from an offset on.
func (a *aligner) reach(p *path, d *directive, from int) span {
	within := span{max(from, a.floors[d]), a.limit}
	here := a.lineAt(p.at)
	switch {
	case d.kind == filecheck.Same && p.lostLine:
		within.end = -1
	case d.kind == filecheck.Same:
		within.end = min(within.end, here.end())
	case d.needsNextLine() && !p.unanchored:
		within.end = min(within.end, a.lines[min(here.index+candidateWindow, len(a.lines)-1)].end())
	}
	return within
}

// placeCost is the cost of the lines that a CHECK-NEXT would pass over to reach an offset. It is
// negative if that is on the wrong side of the next line.
func (a *aligner) placeCost(p *path, d *directive, offset int) int {
	skipped := a.lineAt(offset).index - a.lineAt(p.at).index - 1
	switch {
	case !d.needsNextLine() || skipped == 0:
		return 0
	case skipped < 0:
		return -1
	case p.unanchored:
		return costNewLines
	}
	return costNewLines + min(skipped, maxNewLines)
}

// matchFrom returns the path on which a directive holds at its first match from an offset, or nil.
func (a *aligner) matchFrom(p *path, d *directive, from int) *path {
	if d.kind == filecheck.Not {
		next := *p
		next.before, next.steps = p, []step{{directive: d}}
		return &next
	}
	within := a.reach(p, d, from)
	first, ok := a.find(d, within, p.captures)
	if !ok {
		return nil
	}
	cost := a.placeCost(p, d, first.start)
	if cost < 0 {
		return nil
	}
	if a.isChance(d, first.start) {
		cost += costChanceMatch
	}
	last := first
	for range d.count - 1 {
		if last, ok = a.find(d, span{last.end, within.end}, last.captures); !ok {
			return nil
		}
	}
	return p.then(step{directive: d, span: span{first.start, last.end}, times: d.count}, last.captures, cost)
}

// isChance reports whether the check of a region's end has found the brace of some attributes. That
// counts only in a block that fails.
func (a *aligner) isChance(d *directive, offset int) bool {
	return a.failed && a.isStrayBrace(d, offset)
}

func (o *output) isStrayBrace(d *directive, offset int) bool {
	return o.language == mlir && d.kind == filecheck.Next && d.pattern == "}" && offset != o.lineAt(offset).codeStart()
}

// branch returns every likely way to take a path past an item.
func (a *aligner) branch(p *path, item []*directive, later [][]*directive) (paths []*path) {
	d := item[0]
	switch d.kind {
	case filecheck.Not:
		return []*path{a.matchFrom(p, d, p.at)}
	case filecheck.DAG:
		return []*path{a.matchGroup(p, item, a.limit, true), a.matchGroup(p, item, a.nextAnchor(p, later), true)}
	}
	paths = []*path{a.drop(p, d)}
	if d.count > 1 {
		paths = append(paths, a.recount(p, d, a.nextAnchor(p, later))...)
	}
	from := a.lineAt(p.at).end()
	if exact := a.matchFrom(p, d, p.at); exact != nil {
		paths = append(paths, exact)
		from = a.lineAt(exact.steps[0].start).end()
	}
	// The line that the pattern was written for may come after new ones that it matches too.
	for passed := range 3 {
		if d.kind == filecheck.Same || d.kind == filecheck.Label {
			break
		}
		next := a.matchFrom(p, d, from)
		if next == nil {
			break
		}
		if !d.needsNextLine() || next.cost == p.cost {
			next.cost += costLaterMatch + passed
		}
		paths = append(paths, next)
		from = a.lineAt(next.steps[0].start).end()
	}
	if _, orphan := a.floors[d]; !orphan && d.kind != filecheck.Empty {
		paths = append(paths, a.changes(p, d)...)
	}
	return paths
}

// nextAnchor returns where the first of some directives that still matches does so. What comes
// before them should not look further.
func (a *aligner) nextAnchor(p *path, later [][]*directive) int {
	for _, item := range later[:min(len(later), 8)] {
		if d := item[0]; d.kind == filecheck.Plain || d.kind == filecheck.Next {
			if found, ok := a.find(d.withAnyValues(), span{p.at, a.limit}, nil); ok {
				return found.start
			}
		}
	}
	return a.limit
}

// recount returns the path on which a CHECK-COUNT has as many matches as there are before an offset.
func (a *aligner) recount(p *path, d *directive, limit int) []*path {
	s := step{directive: d, fate: changes, span: span{p.at, p.at}}
	for captures := p.captures; ; s.times++ {
		found, ok := a.find(d, span{s.end, limit}, captures)
		if !ok || found.end == s.end {
			if s.times == 0 || s.times == d.count {
				return nil
			}
			return []*path{p.then(s, captures, costChange)}
		}
		if s.times == 0 {
			s.start = found.start
		}
		s.end, captures = found.end, found.captures
	}
}

// changes returns the paths on which a directive is mended to fit a line that is like it.
func (a *aligner) changes(p *path, d *directive) (paths []*path) {
	within, here := a.reach(p, d, p.at), a.lineAt(p.at)
	if within.start >= within.end {
		return nil
	}
	enough := 0.5
	var candidates []*line
	switch d.kind {
	case filecheck.Same:
		candidates, enough = []*line{here}, 0.25
	case filecheck.Label:
		candidates, enough = a.headersFor(d, within)
	case filecheck.Next:
		candidates, enough = a.likelyLines(d, within, nil), 0.3
		for i := here.index + 1; i <= here.index+2 && i < len(a.lines); i++ {
			if !slices.Contains(candidates, &a.lines[i]) {
				candidates = append(candidates, &a.lines[i])
			}
		}
	default:
		candidates = a.likelyLines(d, within, nil)
	}
	for _, l := range candidates {
		c := a.compareOnce(d, span{max(l.start, within.start), min(l.end(), within.end)}, p.captures)
		cost := a.placeCost(p, d, l.start)
		if c.parts == nil || c.likeness < enough || cost < 0 || a.isChance(d, c.extent().start) {
			continue
		}
		cost += costChange + int(costUnlike*(1-c.likeness))
		if d.kind != filecheck.Label && here.function != nil && l.function != here.function || l.chunk != a.layout.chunkOf(d.line) {
			cost += costOtherPlace
		}
		if d.kind == filecheck.Label { // dropping one takes its checks along
			cost = min(cost, costDrop-1)
		}
		paths = append(paths, p.then(step{directive: d, fate: changes, span: c.extent(), times: 1}, c.captures(p.captures), cost))
	}
	return paths
}

// headersFor returns the lines that a label may have meant, and how similar to it they must be.
func (a *aligner) headersFor(d *directive, within span) (lines []*line, enough float64) {
	near := a.layout.around(d.line)
	if near == nil || len(a.functions) == 0 {
		return a.likelyLines(d, within, func(l *line) bool { return len(a.functions) > 0 && !l.isHeader() }), 0.5
	}
	if f := a.byKey[near.key]; f != nil && f.lines[0].start >= within.start {
		lines = append(lines, f.lines[0])
	}
	for _, atom := range d.atoms {
		named := a.bySymbol[atom.text]
		named = named[sort.Search(len(named), func(i int) bool { return named[i].lines[0].start >= within.start }):]
		for _, f := range named[:min(len(named), beamWidth)] { // every chunk may have one of this name
			lines = append(lines, f.lines[0])
		}
	}
	slices.SortFunc(lines, func(x, y *line) int { return x.index - y.index })
	return slices.Compact(lines), 0
}

func (a *aligner) compareOnce(d *directive, within span, captures *capture) *comparison {
	key := comparisonKey{directive: d, span: within}
	for _, atom := range d.atoms {
		if atom.kind == use {
			text, _ := a.valueOf(atom, captures)
			key.values += text + "\n"
		}
	}
	if a.compared[key] == nil {
		a.compared[key] = a.compare(d, within, captures)
	}
	return a.compared[key]
}

// likelyLines returns the few lines that have the most of a pattern's words, and the earliest of those.
func (a *aligner) likelyLines(d *directive, within span, exclude func(*line) bool) (lines []*line) {
	const few = 4
	first := a.lineAt(within.start).index
	if within.start >= a.lines[first].codeEnd() || d.kind == filecheck.Next {
		first++
	}
	window := candidateWindow
	if d.kind == filecheck.Label || d.kind == filecheck.DAG {
		window = len(a.lines)
	}
	scores := map[*line]int{}
	for i := first; i < min(len(a.lines), first+window) && a.lines[i].start < within.end; i++ {
		l := &a.lines[i]
		if exclude != nil && exclude(l) {
			continue
		}
		score := overlap(d, l)
		if score == 0 || len(lines) == few && score <= scores[lines[few-1]] {
			continue
		}
		scores[l] = score
		lines = append(lines, l)
		slices.SortStableFunc(lines, func(x, y *line) int { return scores[y] - scores[x] })
		lines = lines[:min(few, len(lines))]
	}
	return lines
}

// overlap is a quick measure of how much of a pattern's text is on a line.
func overlap(d *directive, l *line) (score int) {
	for _, a := range d.atoms {
		switch {
		case a.kind != word:
		case strings.Contains(l.text, a.text):
			score += 2 * len(a.text)
		case len(a.text) > 3 && (strings.Contains(l.text, a.text[:len(a.text)/2+1]) || strings.Contains(l.text, a.text[len(a.text)/2:])):
			// The first half may be just the dialect's name, which many lines have.
			score += len(a.text)
			for end := len(a.text)/2 + 2; end < len(a.text) && strings.Contains(l.text, a.text[:end]); end++ {
				score++
			}
		}
	}
	return score
}

// matchGroup takes a path past a group of CHECK-DAGs that lie before a limit. Unless it may mend
// them, it returns nil if one fails.
func (a *aligner) matchGroup(p *path, group []*directive, limit int, mayMend bool) *path {
	next := &path{before: p, at: p.at, captures: p.captures, cost: p.cost}
	var taken []span
	for i, d := range group {
		within := span{max(p.at, a.floors[d]), limit}
		s := step{directive: d, known: next.captures, times: 1}
		if found, ok := a.findUntaken(d, within, next.captures, taken); ok {
			s.span, next.captures = found.span, found.captures
		} else if !mayMend {
			return nil
		} else if c := a.closestUntaken(d, within, next.captures, taken, group[i+1:]); c != nil {
			s.fate, s.span = changes, c.extent()
			next.captures = c.captures(next.captures)
			next.cost += costChange + int(costUnlike*(1-c.likeness))
		} else {
			s.fate, s.span = dropped, span{p.at, p.at}
			next.cost += costDrop
		}
		if s.fate != dropped {
			taken = append(taken, s.span)
			next.at = max(next.at, s.end)
		}
		next.steps = append(next.steps, s)
	}
	return next
}

// closestUntaken compares a CHECK-DAG with the most similar line that no other of its group has a claim to.
func (a *aligner) closestUntaken(d *directive, within span, captures *capture, taken []span, later []*directive) (best *comparison) {
	if _, orphan := a.floors[d]; orphan || within.start >= within.end {
		return nil
	}
	taken = slices.Clone(taken)
	for _, other := range later {
		if found, ok := a.findUntaken(other, within, captures, taken); ok {
			taken = append(taken, found.span)
		}
	}
	isTaken := map[*line]bool{}
	for _, s := range taken {
		isTaken[a.lineAt(s.start)] = true
	}
	for _, l := range a.likelyLines(d, within, func(l *line) bool { return isTaken[l] }) {
		c := a.compareOnce(d, span{max(l.start, within.start), min(l.end(), within.end)}, captures)
		if c.likeness >= 0.5 && (best == nil || c.likeness > best.likeness) {
			best = c
		}
	}
	return best
}
