package update

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/internal/ascii"
	"github.com/mlirtest/mlirtest/internal/source"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// An output is what one FileCheck command was given, cut into the parts that get checks of their own.
type output struct {
	file     *source.File
	isMLIR   bool
	lines    []line
	sections []*section
	chunks   int
}

// A section is a function or another symbol, or else the lines between two of those.
type section struct {
	key
	lines []*line
}

// A key names the same section in the outputs of all RUN lines.
type key struct {
	chunk   int
	symbol  string // for lines between symbols, the one that follows them
	nth     int    // among the chunk's symbols of this name
	between bool
}

type line struct {
	index    int
	text     string
	code     string // text up to any trailing comment
	section  *section
	mentions []mention
}

// A mention is a name that the printer chose, such as %0, ^bb1 or #map. Start is at its sigil.
type mention struct {
	start, end int
	*value
}

// A value is what several mentions have in common. Regions may use one name for different values.
type value struct {
	stem    string // what to name its variable after
	global  bool   // it is mentioned on both sides of a label
	defined bool   // it has been seen as a result
	alias   *line  // where it is defined, if it is an alias
}

// readOutput finds the sections of a text. Unless it has this many chunks, it counts as one.
func readOutput(text []byte, chunks int) *output {
	o := &output{file: &source.File{Data: text}, chunks: 1}
	for raw := range strings.Lines(string(text)) {
		raw = strings.TrimSuffix(strings.TrimSuffix(raw, "\n"), "\r")
		o.lines = append(o.lines, line{index: len(o.lines), text: raw, code: raw})
		o.isMLIR = o.isMLIR || looksLikeMLIR(raw)
		if raw == verifydiag.DefaultMarker {
			o.chunks++
		}
	}
	split := o.chunks == chunks
	seen := map[key]int{}
	for start, end, chunk := 0, 0, 0; end <= len(o.lines); end++ {
		if end < len(o.lines) && (o.lines[end].text != verifydiag.DefaultMarker || !split && !o.isMLIR) {
			continue
		}
		r := chunkReader{output: o, chunk: chunk, seen: seen}
		r.read(o.lines[start:end])
		if start = end + 1; split {
			chunk++
		}
	}
	return o
}

// follows reports whether the output's chunks answer to a test's. Messages that were printed to
// another stream than the markers do not.
func (o *output) follows(chunks int) bool {
	printed := map[int]bool{}
	for _, s := range o.sections {
		if slices.ContainsFunc(s.lines, func(l *line) bool { return l.text != "" }) {
			printed[s.chunk] = true
		}
	}
	return o.chunks == chunks && (o.isMLIR || len(printed) == chunks)
}

// looksLikeMLIR reports whether a line is a module, or an operation whose name has a dialect.
func looksLikeMLIR(text string) bool {
	op, rest := operationOf(text)
	dotted := strings.Contains(strings.Trim(op, "."), ".")
	return strings.HasSuffix(rest, "{") && (op == "module" || dotted && symbolOf(text) != "") ||
		op == "builtin.module" || dotted && strings.HasPrefix(strings.TrimSpace(text), "%")
}

// operationOf returns the name of the operation on a line, and what follows it.
func operationOf(text string) (op, rest string) {
	if text = strings.TrimSpace(text); strings.HasPrefix(text, "%") {
		_, text, _ = strings.Cut(text, " = ")
	}
	name := strings.TrimPrefix(text, `"`)
	end := nameEnd(name, 0)
	if len(name) < len(text) {
		return name[:end], strings.TrimPrefix(name[end:], `"`)
	}
	return name[:end], name[end:]
}

func nameEnd(text string, at int) int {
	for at < len(text) && (ascii.IsWord(text[at]) || strings.IndexByte("$.-", text[at]) >= 0) {
		at++
	}
	return at
}

func stringEnd(text string, quote int) int {
	for at := quote + 1; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case '"':
			return at + 1
		}
	}
	return len(text)
}

// symbolAt returns the name that follows an @, without any quotes.
func symbolAt(text string) string {
	if strings.HasPrefix(text, `"`) {
		return strings.Trim(text[:stringEnd(text, 0)], `"`)
	}
	return text[:nameEnd(text, 0)]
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

// A chunkReader relies on the layout of MLIR's printer: one operation on a line, whose last byte
// opens a region, and a line that starts with a brace to close it.
type chunkReader struct {
	*output
	chunk int
	seen  map[key]int

	aliases map[string]*value
	scopes  []scope
	current *section
	depth   int // len(scopes) outside the current symbol
}

type scope struct {
	values   map[string]*value
	module   bool
	isolated bool
	implied  bool // the module that the tool put around its input
}

func (r *chunkReader) read(lines []line) {
	first := len(r.sections)
	r.aliases, r.scopes = map[string]*value{}, []scope{{values: map[string]*value{}, module: true}}
	for i := range lines {
		l := &lines[i]
		if name, _, ok := strings.Cut(l.text, " = "); ok && r.isMLIR && strings.IndexAny(name, "#!") == 0 &&
			len(name) > 1 && nameEnd(name, 1) == len(name) {
			r.aliases[name] = &value{stem: strings.TrimRight(name[1:], "0123456789"), global: true, alias: l}
		}
	}
	var skipped []*line
	for i := range lines {
		l := &lines[i]
		if !r.isMLIR {
			r.add(l)
		} else if strings.TrimSpace(l.text) != "" && !r.readLine(l) {
			skipped = append(skipped, l)
		}
	}
	if len(r.sections) == first { // that the module is empty is all there is to check
		for _, l := range skipped {
			r.add(l)
		}
	}
	r.nameSections(r.sections[first:])
}

// readLine reports false for the lines of an implied module.
func (r *chunkReader) readLine(l *line) bool {
	l.code = withoutComment(l.text)
	code := strings.TrimSpace(l.code)
	opens, closes := strings.HasSuffix(code, "{"), strings.HasPrefix(code, "}") && len(r.scopes) > 1
	inner := scope{values: map[string]*value{}}
	implied := false
	if closes {
		implied, r.scopes = r.scopes[len(r.scopes)-1].implied && l.code == "}", r.scopes[:len(r.scopes)-1]
	} else if r.scopes[len(r.scopes)-1].module {
		inner.module, inner.implied = holdsSymbols(code), l.text == "module {"
		implied = inner.implied
		if symbol := symbolOf(code); symbol != "" && !inner.module {
			r.start(key{chunk: r.chunk, symbol: symbol})
			r.depth, inner.isolated = len(r.scopes), true
		}
	}
	if !implied {
		r.add(l)
		r.findMentions(l, inner, opens)
	}
	if opens {
		r.scopes = append(r.scopes, inner)
	} else if r.current != nil && !r.current.between && len(r.scopes) <= r.depth {
		r.current = nil
	}
	return !implied
}

func (r *chunkReader) start(k key) {
	r.current = &section{key: k}
	r.sections = append(r.sections, r.current)
}

func (r *chunkReader) add(l *line) {
	if r.current == nil {
		r.start(key{chunk: r.chunk, between: true})
	}
	l.section, r.current.lines = r.current, append(r.current.lines, l)
}

// nameSections completes the keys, and marks the values that a label may cut off from their uses.
func (r *chunkReader) nameSections(sections []*section) {
	for i, s := range sections {
		if s.between && i+1 < len(sections) {
			s.symbol = sections[i+1].symbol
		}
		r.seen[s.key]++
		s.nth = r.seen[s.key] - 1
		if s.between && len(sections) > 1 {
			for _, l := range s.lines {
				for _, m := range l.mentions {
					m.global = true
				}
			}
		}
	}
}

// withoutComment drops a comment that follows code, such as the list of a block's predecessors.
func withoutComment(text string) string {
	for at := 0; at < len(text); at++ {
		if text[at] == '"' {
			at = stringEnd(text, at) - 1
		} else if strings.HasPrefix(text[at:], "  // ") && strings.TrimSpace(text[:at]) != "" {
			return text[:at]
		}
	}
	return text
}

// findMentions resolves the names on a line. Those that are new, and are not its results, belong to
// the region that it opens.
func (r *chunkReader) findMentions(l *line, inner scope, opens bool) {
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
			if v = r.lookup(name, home); v == nil || isResult && v.defined {
				v = &value{stem: stemOf(name, op, isResult)}
				home.values[name] = v
			}
			v.defined = v.defined || isResult
		}
		if v != nil {
			l.mentions = append(l.mentions, mention{at, end, v})
		}
		at = end - 1
	}
}

// lookup searches a scope and then those around it. A block is visible only in its own region.
func (r *chunkReader) lookup(name string, s scope) *value {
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
