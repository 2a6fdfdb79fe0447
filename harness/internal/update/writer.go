package update

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/internal/ascii"
)

// A check is a directive that has no prefix yet.
type check struct {
	suffix  string // such as "-NEXT"
	pattern string
}

// A binding is the variable that holds a value's name.
type binding struct {
	variable  string
	withSigil bool
}

// A writer makes the checks for one chunk of one output.
type writer struct {
	*escaper
	options  *filecheck.Options
	isMLIR   bool
	noLabels bool

	bound   map[*value]binding
	taken   func(variable string) bool // by the checks that stay
	counts  map[string]int
	prefer  []string // names for the next definitions
	unbound bool     // a pattern has had to accept any name for an operand
}

// section returns the checks of a section. A label that stays has matched its first skip bytes.
func (w *writer) section(s *section, skip int) (checks []check) {
	for stem := range w.counts {
		if stem[0] != '$' {
			delete(w.counts, stem)
		}
	}
	lines := s.lines
	if !s.between {
		checks, lines = w.header(lines[0], s.symbol, skip), lines[1:]
	}
	previous := s.lines[0].index
	for _, l := range lines {
		suffix := ""
		if (len(checks) > 0 || skip > 0) && l.index == previous+1 {
			suffix = "-NEXT"
		}
		if previous = l.index; w.noLabels && suffix == "" && strings.Contains("module {}", strings.Join(strings.Fields(l.code), " ")) {
			previous = -2 // its check may have matched a line of an implied module, which has none
		}
		switch {
		case indentOf(l.text) != l.text:
			checks = append(checks, w.line(l, 0, suffix)...)
		case suffix != "" && l.text == "":
			checks = append(checks, check{"-EMPTY", ""})
		case suffix != "":
			checks = append(checks, check{suffix, "{{^[[:blank:]]+$}}"})
		}
	}
	for len(checks) > 0 && checks[len(checks)-1].suffix == "-EMPTY" {
		checks = checks[:len(checks)-1]
	}
	return checks
}

// header checks the first line of a symbol. A label cannot hold variables, so it ends before them.
func (w *writer) header(l *line, symbol string, skip int) []check {
	if skip > 0 {
		return w.line(l, skip, "-SAME")
	}
	if w.noLabels {
		return w.line(l, 0, "")
	}
	if len(l.mentions) == 0 {
		return w.line(l, 0, "-LABEL")
	}
	end := l.mentions[0].start
	if w.options.MatchFullLines || !strings.Contains(l.code[:end], symbol) {
		return w.line(l, 0, "")
	}
	label := pattern{escaper: w.escaper}
	label.literal(strings.TrimSpace(l.code[:end]))
	return append([]check{{"-LABEL", label.String()}}, w.line(l, end, "-SAME")...)
}

// line checks a line from a byte on. It takes several directives if it defines many variables,
// because those are easier to read, and FileCheck can refer back to only nine on one line.
func (w *writer) line(l *line, from int, suffix string) (checks []check) {
	const manyDefinitions, lastReferableGroup = 4, 9
	end := len(l.code)
	exact := w.options.MatchFullLines && w.options.StrictWhitespace
	if !exact {
		from += len(indentOf(l.code[from:]))
		end = max(from, len(strings.TrimRight(l.code, " \t")))
	}
	if from == end {
		return nil
	}
	mentions := slices.DeleteFunc(slices.Clone(l.mentions), func(m mention) bool { return m.start < from })
	fresh := map[*value]bool{}
	for _, m := range mentions {
		if _, ok := w.bound[m.value]; !ok {
			fresh[m.value] = true
		}
	}
	divided, expr := len(fresh) >= manyDefinitions && !w.options.MatchFullLines && w.prefer == nil, ".*"
	if len(fresh) > 1 || suffix == "-SAME" || end < len(l.text) {
		expr = "[^ ,:()]+"
	}

	p := pattern{escaper: w.escaper}
	if !w.isMLIR && ascii.IsDigit(l.code[from]) && !w.options.MatchFullLines { // or 1 would match -1
		p.regex("^" + blanks(from))
	}
	defines := false
	beyondReach := map[*value]bool{} // defined in this directive, in a group that it cannot refer to
	for _, m := range mentions {
		p.literal(l.code[from:m.start])
		b, known := w.bound[m.value]
		if !known && divided && defines && strings.ContainsAny(l.code[from:m.start], " ,:()") {
			checks, suffix = append(checks, check{suffix, strings.TrimSpace(p.String())}), "-SAME"
			p.text, p.groups = nil, 0
			clear(beyondReach)
		}
		if !b.withSigil {
			p.literal(l.code[m.start : m.start+1])
		}
		switch from = m.end; {
		case beyondReach[m.value]:
			p.regex(expr)
		case known:
			p.variable(b.variable)
		default:
			p.variable(w.define(m.value) + ":" + expr)
			p.groups++
			defines, beyondReach[m.value] = true, p.groups > lastReferableGroup
		}
	}
	p.literal(l.code[from:end])
	switch {
	case w.options.MatchFullLines && len(l.code) < len(l.text):
		p.regex(".*")
	case w.options.MatchFullLines || len(l.code) < len(l.text):
	case from == end || end < len(l.code) || w.couldGoOn(l.code[:end]):
		p.regex(blanks(len(l.code)-end) + "$")
	}
	return append(checks, check{suffix, p.String()})
}

func blanks(count int) string {
	if count == 0 {
		return ""
	}
	return "[[:blank:]]*"
}

// couldGoOn reports whether a different line is likely to start with this one.
func (w *writer) couldGoOn(code string) bool {
	return ascii.IsWord(code[len(code)-1]) && (!w.isMLIR || !strings.Contains(code, " : ") || strings.HasSuffix(code, " i1"))
}

// define binds a value to a new variable. Every name ends in a number, so none is a keyword of lit's.
func (w *writer) define(v *value) (name string) {
	if len(w.prefer) > 0 {
		name, w.prefer = w.prefer[0], w.prefer[1:]
		w.bound[v] = binding{variable: name}
		return name
	}
	w.unbound = true
	stem := strings.Map(func(r rune) rune {
		if r < 0x80 && ascii.IsWord(byte(r)) {
			return r
		}
		return '_'
	}, strings.ToUpper(cmp.Or(v.stem, "val")))
	if ascii.IsDigit(stem[0]) {
		stem = "V" + stem
	}
	if v.global {
		stem = "$" + stem
	}
	for name == "" || v.global && w.taken(name) {
		name = stem + "_" + strconv.Itoa(w.counts[stem])
		w.counts[stem]++
	}
	w.bound[v] = binding{variable: name}
	return name
}

// bind learns which values the variables of some matches hold in the end.
func (w *writer) bind(o *output, matches []filecheck.Match, firstLine int) {
	holder := map[string]*value{}
	for _, match := range matches {
		for _, c := range match.Captures {
			if old := holder[c.Name]; w.bound[old].variable == c.Name {
				delete(w.bound, old)
			}
			start, end, index := c.Range.Start.Column-1, c.Range.End.Column-1, firstLine+c.Range.Start.Line-1
			if index >= len(o.lines) {
				continue
			}
			for _, m := range o.lines[index].mentions {
				visible := !w.options.EnableVarScope || m.alias == nil || c.Name[0] == '$'
				if end == m.end && (start == m.start || start == m.start+1) && visible {
					w.bound[m.value], holder[c.Name] = binding{c.Name, start == m.start}, m.value
				}
			}
		}
	}
}
