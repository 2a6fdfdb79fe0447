package edit

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/internal/ascii"
)

// A binding is the variable that holds a value's name.
type binding struct {
	variable  string
	withSigil bool
}

// A writer turns output into patterns, with variables for the names that the printer chose.
type writer struct {
	*matcher
	*escaper
	style style

	bound  map[*value]binding
	holder map[string]*value // by variable
	taken  map[string]bool   // the names that no new variable may have, in this block
	global map[string]bool   // and in any block
	// neededBy holds the last block that uses each variable without defining it.
	neededBy map[string]int
	block    int
	numbers  map[string]int // the next to try after each stem
	// undefined holds the lines that define what new patterns mention without a variable for it.
	undefined map[*line]bool
}

// accept gives the variables the values that a match has captured.
func (w *writer) accept(captures *capture) {
	if captures == nil {
		return
	}
	w.accept(captures.older)
	name := captures.name
	w.forget(name)
	w.settled[name], w.taken[name] = w.text[captures.start:captures.end], true
	for _, m := range w.lineAt(captures.start).mentions {
		if captures.end == m.end && (captures.start == m.start || captures.start == m.afterSigil) {
			w.bound[m.value], w.holder[name] = binding{name, captures.start < m.afterSigil}, m.value
			w.global[name] = w.global[name] || m.global
		}
	}
}

func (w *writer) forget(variable string) {
	if v := w.holder[variable]; w.bound[v].variable == variable {
		delete(w.bound, v)
	}
	delete(w.holder, variable)
	delete(w.settled, variable)
}

// A sentence is a pattern that is being written for one line.
type sentence struct {
	pattern
	*writer
	line    *line
	kind    filecheck.Kind
	tight   bool               // its definitions must not match blanks
	defines map[*value]binding // the variable is "" if FileCheck could not refer back to it
	spans   map[string]span    // what each new variable should capture
}

func (w *writer) newSentence(l *line, kind filecheck.Kind, tight bool) *sentence {
	return &sentence{
		pattern: pattern{escaper: w.escaper}, writer: w, line: l, kind: kind, tight: tight,
		defines: map[*value]binding{}, spans: map[string]span{},
	}
}

// copyOutput appends a pattern for a part of the line.
func (s *sentence) copyOutput(part span) {
	text := s.output.text
	if s.language == assembly {
		if start, end, regex := scrubbed(s.line, s.style.options); regex != "" && part.start <= start && end <= part.end {
			s.literal(text[part.start:start])
			s.regex(regex)
			part.start = end
		}
	}
	for _, m := range s.line.mentions {
		if m.afterSigil < part.start || m.end > part.end {
			continue
		}
		s.literal(text[part.start:max(part.start, m.afterSigil)])
		s.name(m)
		part.start = m.end
	}
	s.literal(text[part.start:part.end])
}

// name appends a mention, whose sigil has been written.
func (s *sentence) name(m mention) {
	sigil, name := s.output.text[m.start:m.afterSigil], s.output.text[m.afterSigil:m.end]
	b, known := s.defines[m.value]
	if !known {
		b, known = s.bound[m.value]
	}
	hasSigil := sigil != "" && bytes.HasSuffix(s.text, []byte(sigil))
	switch {
	case m.isBlock && sigil == "" && !known && !s.style.blockVariables, known && b.withSigil && !hasSigil:
		s.literal(name)
	case known && b.variable != "" && s.kind != filecheck.Label:
		if b.withSigil {
			s.text = s.text[:len(s.text)-1]
		}
		s.variable(b.variable)
	case s.style.names == literalNames || s.style.spelled[sigil+name]:
		s.literal(name)
	case known || s.style.names == wildcardNames && m.definition == nil || s.kind == filecheck.Label:
		s.regex(s.nameRegex(m))
	default:
		s.define(m, hasSigil)
	}
}

func (s *sentence) nameRegex(m mention) string {
	switch {
	case s.language == machineIR || s.language == llvmIR && m.global:
		return "[0-9]+"
	case s.tight && s.output.text[m.afterSigil] == '"':
		return `"[^"]*"`
	case s.tight:
		return "[^ ,:()]+"
	}
	return s.style.nameRegex
}

func (s *sentence) define(m mention, hasSigil bool) {
	b := binding{variable: s.newVariable(m.value)}
	regex, captured := s.nameRegex(m), span{m.afterSigil, m.end}
	sigil := s.output.text[m.start:m.afterSigil]
	// The definition of a block has no sigil, so its variable must not hold one if it is to match there.
	matchesBare := m.isBlock && s.style.blockVariables
	if hasSigil && (sigil == "%" && s.style.sigilInside && !matchesBare || sigil == "!" && s.language == llvmIR) {
		s.text = s.text[:len(s.text)-1]
		b.withSigil, regex, captured.start = true, sigil+regex, m.start
	}
	s.variable(b.variable + ":" + regex)
	s.spans[b.variable] = captured
	s.noteDefinition(m.value, b)
	if m.definition != nil && m.definition != s.line {
		s.undefined[m.definition] = true
	}
}

func (s *sentence) noteDefinition(v *value, b binding) {
	const lastReferableGroup = 9
	s.groups++
	if s.groups > lastReferableGroup {
		b = binding{}
	}
	s.defines[v] = b
}

// newVariable returns a name that is free, and that no tool takes for a keyword when a colon follows.
func (s *sentence) newVariable(v *value) string {
	stem := strings.Map(func(r rune) rune {
		if r < 0x80 && ascii.IsWord(byte(r)) {
			return r
		}
		return '_'
	}, cmp.Or(v.stem, "val"))
	if s.language != machineIR {
		stem = strings.ToUpper(stem)
	}
	if ascii.IsDigit(stem[0]) {
		stem = "V" + stem
	}
	if v.global && (s.language == mlir || s.options.EnableVarScope) {
		stem = "$" + stem
	}
	isFree := func(name string) bool {
		_, isNew := s.spans[name]
		return !isNew && !s.taken[name] && !s.global[name] && s.neededBy[name] <= s.block
	}
	isKeyword := slices.ContainsFunc(s.pattern.dangerous, func(word string) bool { return strings.HasSuffix(stem+":", word) })
	switch {
	case s.language == mlir:
		stem += "_"
	case isFree(stem) && !isKeyword:
		return stem
	default:
		stem = strings.TrimRight(stem, "0123456789")
		s.numbers[stem] = max(s.numbers[stem], 1)
	}
	for s.taken[stem+strconv.Itoa(s.numbers[stem])] {
		s.numbers[stem]++
	}
	for number := s.numbers[stem]; ; number++ {
		if name := stem + strconv.Itoa(number); isFree(name) {
			return name
		}
	}
}

// restate writes a pattern for a part of the line, from nothing.
func (s *sentence) restate(part span) {
	l, fullLines := s.line, s.options.MatchFullLines
	if s.language == plainText && part.start == l.codeStart() && ascii.IsDigit(s.output.text[part.start]) && !fullLines {
		s.regex("^" + blanks(part.start-l.start)) // or 1 would match -1
	}
	s.copyOutput(part)
	if part.end < l.codeEnd() {
		return
	}
	hasComment := len(l.code) < len(l.text)
	endsInName := len(l.mentions) > 0 && l.mentions[len(l.mentions)-1].end == part.end
	switch {
	case fullLines && hasComment:
		s.regex(".*")
	case fullLines || hasComment || !s.style.anchored && s.language != plainText:
	case endsInName || part.end < l.end() || s.couldGoOn():
		s.regex(blanks(l.end()-part.end) + "$")
	}
}

func blanks(count int) string {
	if count == 0 {
		return ""
	}
	return "[[:blank:]]*"
}

// couldGoOn reports whether a different line is likely to start with this one.
func (s *sentence) couldGoOn() bool {
	code := s.line.code
	return ascii.IsWord(code[len(code)-1]) && (s.language != mlir || !strings.Contains(code, " : ") || strings.HasSuffix(code, " i1"))
}

// patch writes an old pattern with just its wrong parts replaced, so that it stays as loose as its
// author wrote it.
func (s *sentence) patch(c *comparison, within span, literal bool) {
	changed := span{c.parts[0].start, c.parts[0].start}
	flush := func() {
		if literal {
			s.text = append(s.text, s.output.text[changed.start:changed.end]...)
		} else {
			s.copyOutput(changed)
		}
	}
	wholeLine := s.kind != filecheck.Label && (s.style.generated || s.options.MatchFullLines)
	if wholeLine && s.kind != filecheck.Same {
		changed.start = min(changed.start, max(within.start, s.line.codeStart()))
	}
	for _, p := range c.parts {
		if !p.matches {
			changed.end = p.end
			continue
		}
		flush()
		changed = span{p.end, p.end}
		s.keep(p)
	}
	// Metadata that the old pattern left out is not part of the change.
	if wholeLine && !strings.HasPrefix(s.output.text[changed.end:], ", !") {
		changed.end = max(changed.end, min(within.end, s.line.codeEnd()))
	}
	flush()
}

// keep appends an atom of the old pattern.
func (s *sentence) keep(p part) {
	if p.atom.kind == wildcard && !p.atom.numeric {
		s.regex(p.atom.written[2 : len(p.atom.written)-2])
		return
	}
	s.text = append(s.text, p.atom.written...)
	if p.atom.kind != definition {
		return
	}
	for _, m := range s.line.mentions {
		if p.end == m.end && (p.start == m.start || p.start == m.afterSigil) {
			s.noteDefinition(m.value, binding{p.atom.name, p.start < m.afterSigil})
		}
	}
}

// capturesRight reports whether each new variable has taken the name that it was made for.
func (s *sentence) capturesRight(found match) bool {
	for c := found.captures; c != nil; c = c.older {
		if want, isNew := s.spans[c.name]; isNew && want != c.span {
			return false
		}
	}
	return true
}
