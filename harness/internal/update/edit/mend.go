package edit

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/internal/ascii"
)

// A newCheck is a check to write, with the line of output that it is for.
type newCheck struct {
	check
	line *line
}

// A side is a place relative to an old directive.
type side int

const (
	before side = iota
	instead
	after
	atEnd // of the file, which is where LLVM IR defines attributes and metadata
)

type slot struct {
	*directive
	side side
}

// A plan is what one run needs changed, and what its old checks have to do with its output.
type plan struct {
	edits   map[slot][]newCheck
	steps   []step
	retired map[*directive]bool // the directives of functions that are gone
	// covered maps each line of output that an old directive is about to that directive.
	covered map[*line]*directive
}

// A mender follows an alignment through one output as FileCheck will, and writes the checks that
// it takes to get from each old directive to the next.
type mender struct {
	*writer
	*plan
	layout *layout

	at      int        // where FileCheck's next search starts
	started bool       // a CHECK-NEXT has something to follow
	limit   int        // where the block ends
	last    *directive // the last old directive that was passed
	written []newCheck // since the last call of take
	// wanted holds the lines that must get a check, each with the old one to make it from, or nil.
	wanted map[*line]*directive
	// generic holds some of the block's directives that have wildcards and no variables.
	generic  []*directive
	implicit []*directive // --implicit-check-not
	// orphans holds the directives whose label is gone.
	orphans map[*directive]int
}

func newMender(ctx context.Context, u *updater, r *run) *mender {
	m := &mender{
		writer: &writer{
			matcher: newMatcher(ctx, r), escaper: u.escaper, style: defaultStyle(r.language, u.generator),
			bound: map[*value]binding{}, holder: map[string]*value{}, taken: map[string]bool{}, global: map[string]bool{},
			numbers: map[string]int{}, neededBy: map[string]int{}, undefined: map[*line]bool{},
		},
		plan:   &plan{edits: map[slot][]newCheck{}, covered: map[*line]*directive{}, retired: map[*directive]bool{}},
		layout: r.layout, limit: len(r.text), wanted: map[*line]*directive{},
	}
	for _, pattern := range r.Options.ImplicitCheckNot {
		m.implicit = append(m.implicit, m.compile(check{filecheck.Not, 1, false, strings.TrimSpace(pattern)}))
	}
	for name := range m.settled {
		m.global[name] = true
	}
	return m
}

func (m *mender) compile(c check) *directive { return newDirective(c, m.options.StrictWhitespace) }

// withDefinitions has a new mender do some work. If a new check mentions an alias whose definition
// has no check, it starts again to give it one.
func (u *updater) withDefinitions(ctx context.Context, r *run, work func(*mender)) *mender {
	definitions := map[*line]*directive{}
	for {
		m := newMender(ctx, u, r)
		maps.Copy(m.wanted, definitions)
		work(m)
		known := len(definitions)
		for l := range m.undefined {
			addDefinition(definitions, l, m)
		}
		if len(definitions) == known || ctx.Err() != nil {
			return m
		}
	}
}

// addDefinition asks for a check of a definition, and of those that it is made from, unless they have one.
func addDefinition(definitions map[*line]*directive, l *line, m *mender) {
	if _, added := definitions[l]; added || m.covered[l] != nil {
		return
	}
	definitions[l] = nil
	for _, name := range l.mentions {
		if name.definition != nil {
			addDefinition(definitions, name.definition, m)
		}
	}
}

// A block is the directives that FileCheck matches between two labels.
type block struct {
	label      *step // nil for the first
	directives []*directive
}

func (m *mender) mendAll(ctx context.Context, directives []*directive) {
	a := &aligner{matcher: m.matcher, layout: m.layout, limit: len(m.text), floors: map[*directive]int{}}
	blocks := m.findBlocks(ctx, a, directives)
	for i, b := range blocks {
		m.noteInherited(i, b.directives)
	}
	usual := m.style.like(directives)
	usual.spelled = nil
	for i, b := range blocks {
		if i > 0 {
			m.enterBlock()
		}
		m.limit = len(m.text)
		var next *step
		if i+1 < len(blocks) {
			next = blocks[i+1].label
			m.limit = next.start
		}
		m.style = usual.like(b.directives)
		m.block, a.limit = i, m.limit
		m.generic = genericAmong(b.directives)
		m.mendBlock(a.align(ctx, b.directives, m.at), next)
	}
}

// findBlocks aligns the labels, as FileCheck finds them first. The directives of a label that is
// gone join the block before, where they may only match what follows that block's function.
func (m *mender) findBlocks(ctx context.Context, a *aligner, directives []*directive) []block {
	labels := a.align(ctx, slices.DeleteFunc(slices.Clone(directives), func(d *directive) bool { return d.kind != filecheck.Label }), 0)
	blocks := []block{{}}
	floor, orphans := 0, false
	for _, d := range directives {
		current := &blocks[len(blocks)-1]
		switch {
		case d.kind != filecheck.Label || len(labels) == 0:
			current.directives = append(current.directives, d)
			if orphans {
				a.floors[d] = floor
			}
			continue
		case labels[0].fate == dropped:
			orphans = true
			m.dropLabel(labels[0])
		default:
			blocks = append(blocks, block{label: &labels[0]})
			orphans, floor = false, labels[0].end
			if f := m.lineAt(floor).function; f != nil {
				floor = f.lines[len(f.lines)-1].end()
			}
		}
		labels = labels[1:]
	}
	m.orphans = a.floors
	return blocks
}

// dropLabel removes a label. If its line has only moved, it still counts as covered.
func (m *mender) dropLabel(s step) {
	m.edits[slot{s.directive, instead}] = nil
	m.steps = append(m.steps, s)
	if found, ok := m.find(s.directive, span{0, len(m.text)}, nil); ok {
		if l := m.lineAt(found.start); l.isHeader() || len(m.functions) == 0 {
			m.covered[l] = s.directive
		}
	}
}

// noteInherited keeps new variables from taking the names that a block has from earlier ones.
func (m *mender) noteInherited(block int, directives []*directive) {
	defined := map[string]bool{}
	for _, d := range directives {
		for _, a := range d.atoms {
			if a.kind == definition {
				defined[a.name] = true
			} else if a.kind == use && !defined[a.name] {
				m.neededBy[a.name] = block
			}
		}
	}
}

// enterBlock does what FileCheck does to the variables at a label.
func (m *mender) enterBlock() {
	for name := range m.taken {
		if m.options.EnableVarScope && !strings.HasPrefix(name, "$") {
			m.forget(name)
		}
	}
	m.taken, m.numbers = map[string]bool{}, map[string]int{}
}

// mendBlock follows the steps of a block, and then the label that ends it, if there is one.
func (m *mender) mendBlock(steps []step, label *step) {
	m.noteCovered(steps)
	changed := map[string]bool{} // the variables whose definitions may be written anew
	for _, s := range steps {
		for _, a := range s.atoms {
			if s.fate == holds && (a.kind == definition || s.kind == filecheck.Not || !changed[a.name]) {
				m.taken[a.name] = true
			} else if a.kind == definition {
				changed[a.name] = true
				m.taken[a.name] = m.taken[a.name] || s.fate == changes && ascii.IsDigit(a.name[len(a.name)-1])
			}
		}
	}
	if label != nil {
		steps = append(steps, *label)
		label.matched = m.lineAt(label.start)
		m.covered[label.matched] = label.directive
	}
	m.steps = append(m.steps, steps...)
	hasBody := slices.ContainsFunc(steps, func(s step) bool {
		return s.fate != dropped && s.kind != filecheck.Label && s.kind != filecheck.Same && s.kind != filecheck.Not
	})
	g := gap{alone: !hasBody}
	for i := 0; i < len(steps); i++ {
		s := &steps[i]
		switch {
		case s.kind == filecheck.Not || s.fate == dropped:
			g.steps = append(g.steps, *s)
		case s.kind == filecheck.DAG:
			end := i
			g.next, g.end = s, s.start
			for ; end < len(steps) && steps[end].kind == filecheck.DAG; end++ {
				if steps[end].fate != dropped {
					g.end = min(g.end, steps[end].start)
				}
			}
			m.bridge(g)
			g = gap{steps: m.mendGroup(steps[i:end])}
			i = end - 1
		default:
			g.next, g.end = s, s.start
			m.bridge(g)
			g = gap{}
			m.mendStep(s, steps[i+1:])
		}
	}
	if label == nil {
		g.end = m.limit
		m.bridge(g)
	}
}

// noteCovered records the lines that a block's steps are about. A failing directive that matches
// a line elsewhere in its function is about that one too, which has moved.
func (m *mender) noteCovered(steps []step) {
	for _, s := range steps {
		if s.kind != filecheck.Not && s.fate != dropped {
			s.matched = m.lineAt(s.start)
			m.covered[s.matched] = s.directive
			m.covered[m.lineAt(max(s.start, s.end-1))] = s.directive
		}
	}
	for _, s := range steps {
		if s.fate == holds || s.kind == filecheck.Same || s.kind == filecheck.Empty {
			continue
		}
		loose := s.directive
		if s.fate == dropped {
			loose = s.withAnyValues()
		}
		home := m.lineAt(s.start).function
		for at := max(m.at, m.orphans[s.directive]); ; {
			found, ok := m.find(loose, span{at, m.limit}, s.known)
			if !ok {
				break
			}
			l := m.lineAt(found.start)
			_, isOrphan := m.orphans[s.directive]
			isFree := m.covered[l] == nil && !l.skip && l.end() <= m.limit && !m.isStrayBrace(s.directive, found.start)
			if isFree && !isOrphan && (home == nil || l.function == home) {
				m.covered[l], m.wanted[l] = s.directive, nil
				if s.fate == dropped { // its variables are free to go with it
					m.wanted[l] = s.directive
				}
				break
			}
			at = l.end() + 1
		}
	}
}

// mendStep takes FileCheck past one old directive, which it changes only if it must.
func (m *mender) mendStep(s *step, later []step) {
	m.last = s.directive
	l, d := m.lineAt(s.start), s.directive
	if s.times != d.count {
		c := d.check
		c.count = s.times
		d = m.compile(c)
	}
	if d.needsNextLine() && !m.started && d.kind != filecheck.Empty {
		d = m.compile(check{filecheck.Plain, 1, d.literal, d.pattern})
	}
	within := span{max(m.at, l.start), l.end()}
	if len(later) > 0 && later[0].fate != dropped && later[0].kind == filecheck.Same {
		within.end = max(s.end, later[0].start)
	}
	fits := s.fate == holds && (d.kind == filecheck.Empty || m.lineAt(s.end) != l)
	if found, ok := m.find(d, span{within.start, l.end()}, nil); !fits && (!ok || s.fate == changes && m.endsInsideName(found)) {
		d = m.write(d.check, l, within, d)
	}
	for range 2 {
		m.passDecoys(d, l)
		if _, ok := m.find(d, span{m.at, m.lineAt(s.end).end()}, nil); ok || d.kind == filecheck.Empty {
			break
		}
		d = m.write(d.check, l, within, d) // a new check has taken over one of its variables
	}
	m.edits[slot{s.directive, before}] = append(m.edits[slot{s.directive, before}], m.take()...)
	if d.check != s.check {
		m.edits[slot{s.directive, instead}] = []newCheck{{d.check, l}}
	}
	for range d.count {
		m.advance(d, l)
	}
}

// endsInsideName reports whether a match stops short in a name, as %1 does in %10.
func (m *mender) endsInsideName(found match) bool {
	return slices.ContainsFunc(m.lineAt(found.start).mentions, func(name mention) bool {
		return name.afterSigil < found.end && found.end < name.end
	})
}

// advance moves past a directive's match, which should be on a line.
func (m *mender) advance(d *directive, l *line) {
	found, ok := m.find(d, span{m.at, len(m.text)}, nil)
	if !ok {
		found.end = max(m.at, l.end()) // FileCheck will have the last word
	}
	m.accept(found.captures)
	m.at, m.started = found.end, true
}

// mendGroup takes FileCheck past a group of CHECK-DAGs, and returns the steps of those that were dropped.
func (m *mender) mendGroup(group []step) (gone []step) {
	var taken []span
	start, end := m.at, m.at
	pass := func(d *directive) {
		if found, ok := m.findUntaken(d, span{start, m.limit}, nil, taken); ok {
			m.accept(found.captures)
			taken, end = append(taken, found.span), max(end, found.end)
		}
	}
	first := m.limit
	for _, s := range group {
		if s.fate == dropped {
			gone = append(gone, s)
			continue
		}
		l, d := m.lineAt(s.start), s.directive
		within := span{max(start, l.start), m.lineAt(s.end).end()}
		if _, ok := m.findUntaken(d, within, nil, taken); !ok {
			d = m.write(d.check, l, span{within.start, l.end()}, d)
			m.edits[slot{s.directive, instead}] = []newCheck{{d.check, l}}
		}
		pass(d)
		m.last, first = s.directive, min(first, s.start)
	}
	// No check in order could reach the lines among the group's.
	for _, l := range m.linesBetween(first, end) {
		template, isWanted := m.wanted[l]
		replaces := m.covered[l] == nil && !l.skip && slices.ContainsFunc(gone, func(s step) bool { return overlap(s.directive, l) > 0 })
		if (isWanted && !slices.ContainsFunc(taken, func(s span) bool { return m.lineAt(s.start) == l }) || replaces) && !l.isBlank() {
			d := m.write(check{kind: filecheck.DAG, count: 1}, l, m.codeOf(l), template)
			m.edits[slot{m.last, after}] = append(m.edits[slot{m.last, after}], newCheck{d.check, l})
			pass(d)
		}
	}
	m.at = end
	return gone
}

// write returns a check for a part of a line. It changes a template's pattern, if there is one and
// that works, and otherwise writes a new pattern.
func (m *mender) write(c check, l *line, within span, template *directive) *directive {
	within.end = max(within.start, within.end)
	var compared *comparison
	if template != nil {
		compared = m.compare(template, within, nil)
	}
	code := m.codeOf(l)
	code = span{max(code.start, within.start), min(code.end, within.end)}
	if code.start >= code.end {
		code = within
	}
	d := m.compile(c)
	for _, patches := range []bool{true, false} {
		for _, tight := range []bool{false, true} {
			if patches && (template == nil || compared.parts == nil) || code.start == code.end {
				continue
			}
			s := m.newSentence(l, c.kind, tight || m.needsTightNames(l, c.kind))
			c.literal = patches && template.literal
			if patches {
				s.patch(compared, within, c.literal)
			} else {
				s.restate(code)
			}
			c.pattern = s.String()
			if !keepsMargins(m.options) {
				c.pattern = strings.Trim(c.pattern, " \t")
			}
			d = m.compile(c)
			if found, ok := m.find(d, span{within.start, l.end()}, nil); ok && c.pattern != "" && s.capturesRight(found) {
				return d
			}
		}
	}
	return d
}

// needsTightNames reports whether .* would let a definition swallow what is added beside it later.
// That matters in checks that are anchored, since those are meant to notice any change.
func (m *mender) needsTightNames(l *line, kind filecheck.Kind) bool {
	fresh := map[*value]bool{}
	for _, name := range l.mentions {
		if _, known := m.bound[name.value]; !known {
			fresh[name.value] = true
		}
	}
	return m.style.anchored && (len(fresh) > 1 || kind == filecheck.Same || len(l.code) < len(l.text))
}

// keepsMargins reports whether the blanks at the ends of a pattern are part of it.
func keepsMargins(o *filecheck.Options) bool { return o.MatchFullLines && o.StrictWhitespace }

func (m *mender) codeOf(l *line) span {
	if keepsMargins(m.options) {
		return span{l.start, l.start + len(l.code)}
	}
	return span{l.codeStart(), l.codeEnd()}
}

// take returns the checks that have been written since it was last called.
func (m *mender) take() []newCheck {
	written := m.written
	m.written = nil
	return written
}
