package edit

import (
	"strings"

	"github.com/mlirtest/mlirtest/internal/ascii"
)

// looksLikeMLIR reports whether a line is a module, or an operation whose name has a dialect.
func looksLikeMLIR(text string) bool {
	op, rest := operationOf(text)
	dotted := strings.Contains(strings.Trim(op, "."), ".")
	return strings.HasSuffix(rest, "{") && (op == "module" || dotted && symbolOf(text) != "") ||
		op == "builtin.module" || dotted && strings.HasPrefix(strings.TrimSpace(text), "%")
}

// operationOf returns the name of the operation on a line, and what follows it.
func operationOf(text string) (op, rest string) {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "%") {
		_, text, _ = strings.Cut(text, " = ")
	}
	name := strings.TrimPrefix(text, `"`)
	end := nameEnd(name, 0)
	if len(name) < len(text) {
		return name[:end], strings.TrimPrefix(name[end:], `"`)
	}
	return name[:end], name[end:]
}

// symbolOf returns the symbol that the operation on a line seems to define, or "".
func symbolOf(text string) string {
	op, rest := operationOf(text)
	if op == "" || strings.HasPrefix(strings.TrimSpace(text), "%") || strings.Contains(op, "call") {
		return ""
	}
	if _, name, generic := strings.Cut(rest, "sym_name = "); generic && strings.HasPrefix(rest, "(") {
		return symbolAt(name)
	}
	if keywords, name, ok := strings.Cut(rest, " @"); ok && !strings.ContainsAny(keywords, "%({=:") {
		return symbolAt(name)
	}
	return ""
}

// holdsSymbols tells a module from a function. Some dialects call their functions modules.
func holdsSymbols(code string) bool {
	op, rest := operationOf(code)
	if _, after, named := strings.Cut(rest, "@"); named && strings.HasPrefix(after[nameEnd(after, 0):], "(") {
		return false
	}
	return strings.HasSuffix(rest, "{") &&
		(op == "module" || strings.HasSuffix(op, ".module") || strings.HasSuffix(op, ".circuit"))
}

// An mlirReader relies on the layout of MLIR's printer: one operation on a line, whose last byte
// opens a region, and a line that starts with a brace to close it.
type mlirReader struct {
	*output
	aliases map[string]*value
	scopes  []scope
	current *function
	depth   int // len(scopes) outside the current symbol
}

type scope struct {
	values   map[string]*value
	module   bool
	isolated bool
	implied  bool // the module that the tool put around its input
}

func (o *output) readMLIR(lines []line) {
	r := &mlirReader{
		output: o, aliases: map[string]*value{}, scopes: []scope{{values: map[string]*value{}, module: true}},
	}
	for i := range lines {
		l := &lines[i]
		name, _, defines := strings.Cut(l.text, " = ")
		if defines && strings.IndexAny(name, "#!") == 0 && len(name) > 1 && nameEnd(name, 1) == len(name) {
			r.aliases[name] = &value{stem: strings.TrimRight(name[1:], "0123456789"), global: true, definition: l}
		}
	}
	empty, hasFunctions := true, false
	for i := range lines {
		l := &lines[i]
		r.readLine(l)
		empty = empty && l.skip
		hasFunctions = hasFunctions || l.function != nil
	}
	for i := range lines {
		l := &lines[i]
		if empty { // that the module is empty is all there is to check
			l.skip = l.isBlank()
		}
		for _, m := range l.mentions {
			m.global = m.global || l.function == nil && hasFunctions
		}
	}
}

func (r *mlirReader) readLine(l *line) {
	l.code = withoutComment(l.text, " // ")
	code := strings.TrimSpace(l.code)
	opens, closes := strings.HasSuffix(code, "{"), strings.HasPrefix(code, "}") && len(r.scopes) > 1
	inner := scope{values: map[string]*value{}}
	l.skip = code == ""
	if closes {
		l.skip = r.scopes[len(r.scopes)-1].implied && l.code == "}"
		r.scopes = r.scopes[:len(r.scopes)-1]
	} else if r.scopes[len(r.scopes)-1].module {
		inner.module, inner.implied = holdsSymbols(code), l.text == "module {"
		l.skip = l.skip || inner.implied
		if symbol := symbolOf(code); symbol != "" && !inner.module {
			r.current = r.startFunction(l, symbol)
			r.depth, inner.isolated = len(r.scopes), true
		}
	}
	r.current.add(l)
	r.findMentions(l, inner, opens)
	if opens {
		r.scopes = append(r.scopes, inner)
	} else if len(r.scopes) <= r.depth {
		r.current = nil
	}
}

// findMentions resolves the names on a line. Those that are new, and are not its results, belong to
// the region that it opens.
func (r *mlirReader) findMentions(l *line, inner scope, opens bool) {
	code, results := l.code, 0
	if strings.HasPrefix(strings.TrimSpace(code), "%") {
		results = strings.Index(code, " = ")
	}
	op, _ := operationOf(code)
	for at := 0; at < len(code); at++ {
		if code[at] == '"' {
			at = stringEnd(code, at) - 1
			continue
		}
		if !isSigil(code[at]) {
			continue
		}
		end := nameEnd(code, at+1)
		name := code[at:end]
		v := r.aliases[name]
		if len(name) > 1 && (name[0] == '%' || name[0] == '^') {
			isResult := at < results
			home := r.scopes[len(r.scopes)-1]
			if !isResult && name[0] == '%' && (opens || inner.isolated) {
				home = inner
			}
			v = r.lookup(name, home)
			if v == nil || isResult && v.defined {
				v = &value{stem: stemOf(name, op, isResult)}
				home.values[name] = v
			}
			v.defined = v.defined || isResult
		}
		if v != nil {
			l.mentions = append(l.mentions, mention{l.start + at, l.start + at + 1, l.start + end, v})
		}
		at = end - 1
	}
}

// lookup searches a scope and then those around it. A block is visible only in its own region.
func (r *mlirReader) lookup(name string, s scope) *value {
	for i := len(r.scopes) - 1; ; i-- {
		if v := s.values[name]; v != nil || i < 0 || s.isolated || name[0] == '^' {
			return v
		}
		s = r.scopes[i]
	}
}

func isSigil(c byte) bool { return strings.IndexByte("%^#!", c) >= 0 }

func stemOf(name, op string, isResult bool) string {
	switch {
	case name[0] == '^':
		return "bb"
	case isResult:
		return op[strings.LastIndexByte(op, '.')+1:]
	case ascii.IsDigit(name[1]):
		return "val"
	}
	return "arg"
}
