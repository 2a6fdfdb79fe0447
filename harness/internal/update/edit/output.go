package edit

import (
	"slices"
	"sort"
	"strings"

	"github.com/mlirtest/mlirtest/internal/ascii"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// A language is what an output is written in.
type language int

const (
	plainText language = iota
	mlir
	llvmIR
	machineIR
	assembly
)

// An output is what one FileCheck command was given. Every offset is into text.
type output struct {
	text      string // with its blanks collapsed, as FileCheck sees it
	language  language
	lines     []line
	functions []*function
	byKey     map[key]*function
	bySymbol  map[string][]*function // in order
	chunks    int
}

// A function is the lines of a function, or in MLIR of any symbol. The first is its header.
type function struct {
	key
	lines []*line
}

// A key names the same function in the test, and in the outputs of all its RUN lines.
type key struct {
	chunk  int
	symbol string
	nth    int // among the chunk's symbols of this name
}

type line struct {
	index    int
	chunk    int
	start    int
	text     string
	code     string    // text up to any comment that is not worth checking
	indent   int       // in columns, as it was printed
	skip     bool      // it gets a check only if a CHECK-NEXT has to pass over it
	function *function // nil between functions
	mentions []mention
}

func (l *line) end() int      { return l.start + len(l.text) }
func (l *line) isBlank() bool { return indentOf(l.text) == l.text }

// codeStart and codeEnd bound the code without its margins.
func (l *line) codeStart() int { return l.start + len(indentOf(l.code)) }
func (l *line) codeEnd() int {
	return max(l.codeStart(), l.start+len(strings.TrimRight(l.code, " \t")))
}

func (l *line) isHeader() bool { return l.function != nil && l.function.lines[0] == l }

// A mention is a name that the printer chose, such as %0, ^bb1 or #map.
type mention struct {
	start, afterSigil, end int
	*value
}

// A value is what several mentions have in common. Regions may use one name for different values.
type value struct {
	stem       string // what to name its variable after
	global     bool   // it is mentioned on both sides of a label
	defined    bool   // it has been seen as a result
	isBlock    bool   // it is a label of LLVM IR, which is defined without its sigil
	definition *line  // of an alias, a group of attributes or a node of metadata
}

// readOutput finds the functions of a text. Unless it has this many chunks, it counts as one.
func readOutput(printed []byte, chunks int, strictWhitespace bool) *output {
	o := &output{chunks: 1, byKey: map[key]*function{}, bySymbol: map[string][]*function{}}
	var text strings.Builder
	for raw := range strings.SplitSeq(string(printed), "\n") {
		if len(o.lines) > 0 {
			text.WriteByte('\n')
		}
		raw = strings.TrimSuffix(raw, "\r")
		margin := indentOf(raw)
		l := line{index: len(o.lines), start: text.Len(), text: raw, indent: len(margin) + strings.Count(margin, "\t")}
		if !strictWhitespace {
			l.text = collapseBlanks(raw)
		}
		if raw == verifydiag.DefaultMarker {
			o.chunks++
		}
		l.code, l.chunk = l.text, o.chunks-1
		text.WriteString(l.text)
		o.lines = append(o.lines, l)
	}
	o.text, o.language = text.String(), languageOf(o.lines)
	for i := range o.lines {
		if o.chunks != chunks {
			o.lines[i].chunk = 0
		}
	}
	start := 0
	for end := 0; end <= len(o.lines); end++ {
		if end < len(o.lines) && o.lines[end].text != verifydiag.DefaultMarker {
			continue
		}
		o.readChunk(o.lines[start:end])
		if end < len(o.lines) {
			o.lines[end].skip = o.language != plainText || o.chunks == chunks
		}
		start = end + 1
	}
	return o
}

func (o *output) readChunk(lines []line) {
	switch o.language {
	case mlir:
		o.readMLIR(lines)
	case llvmIR:
		o.readLLVM(lines)
	case machineIR:
		o.readMachineIR(lines)
	case assembly:
		o.readAssembly(lines)
	}
}

// languageOf goes by the first line that only one language would have. Machine IR starts with LLVM IR.
func languageOf(lines []line) language {
	if slices.ContainsFunc(lines, func(l line) bool { return l.text == "body: |" }) {
		return machineIR
	}
	for _, l := range lines {
		switch {
		case looksLikeLLVM(l.text):
			return llvmIR
		case announcedFunction(l.text) != "":
			return assembly
		case looksLikeMLIR(l.text):
			return mlir
		}
	}
	return plainText
}

func collapseBlanks(text string) string {
	if !strings.Contains(text, "  ") && !strings.Contains(text, "\t") {
		return text
	}
	collapsed := make([]byte, 0, len(text))
	for _, c := range []byte(strings.ReplaceAll(text, "\t", " ")) {
		if c != ' ' || len(collapsed) == 0 || collapsed[len(collapsed)-1] != ' ' {
			collapsed = append(collapsed, c)
		}
	}
	return string(collapsed)
}

// follows reports whether the output's chunks answer to a test's. Messages that were printed to
// another stream than the markers do not.
func (o *output) follows(chunks int) bool {
	printed := map[int]bool{}
	for _, l := range o.lines {
		if !l.skip && !l.isBlank() {
			printed[l.chunk] = true
		}
	}
	return o.chunks == chunks && (o.language != plainText || len(printed) == chunks)
}

func (o *output) startFunction(header *line, symbol string) *function {
	f := &function{key: key{chunk: header.chunk, symbol: symbol}}
	namesakes := o.bySymbol[symbol]
	if n := len(namesakes); n > 0 && namesakes[n-1].chunk == f.chunk {
		f.nth = namesakes[n-1].nth + 1
	}
	o.bySymbol[symbol] = append(namesakes, f)
	o.functions = append(o.functions, f)
	o.byKey[f.key] = f
	return f
}

// add does nothing to a nil function.
func (f *function) add(l *line) {
	if f != nil {
		l.function = f
		f.lines = append(f.lines, l)
	}
}

func (o *output) lineAt(offset int) *line {
	return &o.lines[sort.Search(len(o.lines), func(i int) bool { return o.lines[i].start > offset })-1]
}

// withoutComment drops a comment that follows code, such as the list of a block's predecessors.
func withoutComment(text, opener string) string {
	for at := 0; at < len(text); at++ {
		if text[at] == '"' {
			at = stringEnd(text, at) - 1
		} else if strings.HasPrefix(text[at:], opener) && strings.TrimSpace(text[:at]) != "" {
			return strings.TrimRight(text[:at], " ")
		}
	}
	return text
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
