package update

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pmezard/go-difflib/difflib"

	"github.com/mlirtest/mlirtest/filecheck"
)

// mend changes the pattern of one directive, if a line of the output is plainly what it meant.
// It reports false if the directive's neighbours have to change too.
func (u *updater) mend(r *run, c *oldCheck, f *filecheck.Failure, matches []filecheck.Match) bool {
	const maxMends = 8
	if c == nil || c.mended != "" || c.Count > 1 || f.Reason != filecheck.NotFound || c.Kind == filecheck.Empty {
		return false
	}
	owner := key{chunk: c.chunk, between: true}
	if c.owner != nil {
		owner = *c.owner
	}
	if u.mends[owner] >= maxMends {
		return false
	}
	l := cmp.Or(u.inTurn(r, c), r.intended(c, f))
	if l == nil {
		return false
	}
	end, _ := slices.BinarySearchFunc(matches, f.Directive.Pos.Line, func(m filecheck.Match, line int) int {
		return m.Line - line
	})
	start, usesAlias := end, slices.ContainsFunc(l.mentions, func(m mention) bool { return m.alias != nil })
	for start > 0 && (matches[start-1].Range.Start.Line > l.section.lines[0].index || usesAlias) {
		if start--; matches[start].Range.Start.Line == l.index+1 && c.Kind != filecheck.Same {
			return false // another directive has that line
		}
	}
	newWriter := func() *writer {
		w := u.newWriter(r, c.chunk)
		w.bind(r.output, matches[start:end], 0)
		return w
	}
	if c.mended = newWriter().restate(c, f, l); c.mended == "" {
		c.mended = newWriter().patch(c, f, l)
	}
	u.mends[owner]++
	return c.mended != ""
}

// inTurn returns a directive's line of plain text, if there is one directive for each line.
func (u *updater) inTurn(r *run, c *oldCheck) *line {
	sections := r.sectionsOf(c.chunk)
	if r.isMLIR || len(sections) != 1 {
		return nil
	}
	checks := slices.DeleteFunc(slices.Clone(u.byChunk[c.chunk]), func(o *oldCheck) bool {
		return !r.reads(o.Prefix) || o.Kind == filecheck.Empty
	})
	lines := slices.DeleteFunc(slices.Clone(sections[0].lines), func(l *line) bool { return l.text == "" })
	isSpecial := func(o *oldCheck) bool { return o.Kind != filecheck.Plain && o.Kind != filecheck.Next }
	if len(checks) != len(lines) || slices.ContainsFunc(checks, isSpecial) {
		return nil
	}
	return lines[slices.Index(checks, c)]
}

// intended returns the line that a directive meant, or nil.
func (r *run) intended(c *oldCheck, f *filecheck.Failure) *line {
	const likeEnough = 0.4
	if c.Kind == filecheck.Label {
		if c.owner == nil || r.byKey[*c.owner] == nil {
			return nil
		}
		return r.byKey[*c.owner].lines[0]
	}
	number, likeness := f.Intended(r.file)
	if number == 0 || number > len(r.lines) || likeness < likeEnough && (r.isMLIR || c.Kind != filecheck.Next) {
		return nil
	}
	l := &r.lines[number-1]
	if l.section == nil || l.section.chunk != c.chunk || c.owner != nil && l.section.key != *c.owner {
		return nil
	}
	return l
}

// restate returns a pattern for the whole line that defines the same variables as the old one,
// or "" if the line has other names that no variable holds.
func (w *writer) restate(c *oldCheck, f *filecheck.Failure, l *line) string {
	if c.Literal || c.Kind == filecheck.Same || c.Kind == filecheck.Label {
		return ""
	}
	w.prefer = []string{}
	for _, part := range f.Expected {
		if part.Defines == "" {
			continue
		}
		// The new definition leaves out the sigil, so the variable's other uses must supply it.
		if at := strings.Index(c.Pattern, "[["+part.Defines+":"); at < 1 || !isSigil(c.Pattern[at-1]) {
			return ""
		}
		w.prefer = append(w.prefer, part.Defines)
	}
	if checks := w.line(l, 0, ""); len(checks) == 1 && !w.unbound && len(w.prefer) == 0 {
		return checks[0].pattern
	}
	return ""
}

// An atom is a word of a pattern, or a whole block in double braces or brackets.
type atom struct {
	written string
	means   string // the word that it matches; "" if it is a wildcard
}

func atomsOf(c *oldCheck, f *filecheck.Failure) (atoms []atom) {
	for rest := c.Pattern; rest != ""; {
		a := atom{written: filecheck.Words(rest[:min(len(rest), 256)])[0]}
		a.means = a.written
		if closer := map[string]string{"{{": "}}", "[[": "]]"}[rest[:min(len(rest), 2)]]; closer != "" && !c.Literal {
			a = atom{written: rest[:blockEnd(rest, closer)]}
			for _, s := range f.Substitutions {
				if a.written == "[["+s.Name+"]]" {
					a.means = s.Value
				}
			}
		} else if blanks := indentOf(rest); blanks != "" {
			a = atom{blanks, " "}
		}
		atoms, rest = append(atoms, a), rest[len(a.written):]
	}
	return atoms
}

// blockEnd returns the length of the block that starts a text. In a variable's, brackets nest.
func blockEnd(text, closer string) int {
	for at, depth := 2, 0; at < len(text); at++ {
		switch {
		case depth == 0 && strings.HasPrefix(text[at:], closer):
			return at + 2
		case closer == "}}":
		case text[at] == '\\':
			at++
		case text[at] == '[':
			depth++
		case text[at] == ']':
			depth--
		}
	}
	return len(text)
}

// patch returns the old pattern with just its wrong words replaced, so that it stays as loose as
// its author wrote it. It returns "" if that would take a name that no variable holds.
func (w *writer) patch(c *oldCheck, f *filecheck.Failure, l *line) string {
	const maxWords = 1000 // difflib's time is quadratic
	start := len(indentOf(l.code))
	if c.Kind == filecheck.Same {
		start = min(f.Searched.Start.Column-1, len(l.code))
	}
	atoms, words := atomsOf(c, f), filecheck.Words(l.code[start:])
	if len(atoms) > maxWords || len(words) > maxWords {
		return ""
	}
	offset := func(word int) int { return start + len(strings.Join(words[:word], "")) }
	p := pattern{escaper: w.escaper}
	ops := difflib.NewMatcherWithJunk(meanings(atoms), words, false, nil).GetOpCodes()
	for i, op := range ops {
		old := atoms[op.I1:op.I2]
		first, last := i == 0, i == len(ops)-1
		from, to := offset(op.J1), offset(op.J2)
		wildcard := slices.ContainsFunc(old, func(a atom) bool { return a.means == "" })
		// A variable may hold the sigil too.
		sigil := op.Tag == 'i' && op.I1 < len(atoms) && to-from == 1 && len(atoms[op.I1].means) > 1 &&
			atoms[op.I1].means[0] == l.code[from]
		if op.Tag == 'e' || sigil || op.Tag == 'i' && (first || last) || wildcard {
			for _, a := range old {
				p.text = append(p.text, a.written...)
			}
			continue
		}
		if first {
			from += strings.LastIndexByte(strings.TrimRight(l.code[from:to], " "), ' ') + 1
		}
		if last {
			to = from + tokenEnd(l.code[from:to])
		}
		if !w.copyNamed(&p, l, from, to, c) {
			return ""
		}
	}
	if text := strings.TrimSpace(p.String()); text != c.Pattern && (len(ops) > 1 || c.Kind == filecheck.Label) {
		return text
	}
	return ""
}

// meanings returns the word that each atom matches. A sigil is a word of its own in the output.
func meanings(atoms []atom) (words []string) {
	for _, a := range atoms {
		if len(a.means) > 1 && isSigil(a.means[0]) {
			a.means = a.means[1:]
		}
		words = append(words, a.means)
	}
	return words
}

// tokenEnd returns the end of the first word of a text, with any brackets that the word opens.
func tokenEnd(text string) int {
	depth := 0
	for at := len(indentOf(text)); at < len(text); at++ {
		switch c := text[at]; {
		case c == '<' || c == '[':
			depth++
		case c == '>' || c == ']':
			depth--
		case depth <= 0 && at > 0 && (c == ' ' || c == '('):
			return at
		}
	}
	return len(text)
}

// copyNamed appends a part of a line, with variables for its names, and reports whether it had them.
func (w *writer) copyNamed(p *pattern, l *line, from, to int, c *oldCheck) bool {
	if c.Literal {
		p.text = append(p.text, l.code[from:to]...)
		return true
	}
	for _, m := range l.mentions {
		if m.end <= from || m.start >= to {
			continue
		}
		b, known := w.bound[m.value]
		if !known || m.start+1 < from || m.end > to {
			return false
		}
		p.literal(l.code[from:max(from, m.start)])
		if m.start >= from && !b.withSigil {
			p.literal(l.code[m.start : m.start+1])
		}
		p.variable(b.variable)
		from = m.end
	}
	p.literal(l.code[from:to])
	return true
}
