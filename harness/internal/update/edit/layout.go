package edit

import (
	"io"
	"sort"
	"strings"

	"github.com/mlirtest/mlirtest/verifydiag"
)

// A layout says where a test's chunks and functions are.
type layout struct {
	*document
	chunkStarts  []int
	definitions  []sourceFunction // in order
	definitionOf map[key]*sourceFunction
}

// A sourceFunction is the lines of a function in the test, up to its last line of code.
type sourceFunction struct {
	key
	first, last  int
	checksInside bool // its checks go after its first line, as is usual in LLVM IR
}

// chunkStarts returns the first line of each chunk of a test.
func chunkStarts(text []byte) []int {
	starts := []int{0}
	for i, chunk := range verifydiag.Split(io.Discard, "", text, verifydiag.DefaultMarker) {
		if i > 0 {
			starts = append(starts, chunk.Line)
		}
	}
	return starts
}

func newLayout(d *document, starts []int, o *output) *layout {
	l := &layout{document: d, chunkStarts: starts, definitionOf: map[key]*sourceFunction{}}
	seen := map[key]int{}
	for i, text := range d.lines {
		if len(o.functions) == 0 || !d.isCode(i) {
			continue
		}
		k := key{chunk: l.chunkOf(i)}
		k.symbol = definedBy(text, func(symbol string) bool { return o.byKey[key{k.chunk, symbol, 0}] != nil })
		if n := len(l.definitions); k.symbol != "" {
			seen[k]++
			k.nth = seen[k] - 1
			l.definitions = append(l.definitions, sourceFunction{k, i, i, definedInLLVM(text) != "" && strings.Contains(text, "{")})
		} else if n > 0 && l.definitions[n-1].chunk == k.chunk && strings.IndexAny(text, "#!") != 0 {
			l.definitions[n-1].last = i
		}
	}
	for i := range l.definitions {
		l.definitionOf[l.definitions[i].key] = &l.definitions[i]
	}
	return l
}

// definedBy returns the function that a line of a test starts, or "". In a language that is not
// known here, that is a line with no indentation on which a printed name comes before a parenthesis.
func definedBy(text string, isPrinted func(symbol string) bool) string {
	if symbol := definedInLLVM(text); symbol != "" {
		return symbol
	}
	op, _ := operationOf(text)
	if symbol := symbolOf(text); symbol != "" && (strings.HasSuffix(op, "func") || isPrinted(symbol) && strings.Contains(op, ".")) {
		return symbol
	}
	if name, isMachineIR := strings.CutPrefix(text, "name:"); isMachineIR && isPrinted(strings.TrimSpace(name)) {
		return strings.TrimSpace(name)
	}
	head, _, hasParameters := strings.Cut(text, "(")
	name := head[strings.LastIndexAny(head, " *&")+1:]
	if hasParameters && indentOf(text) == "" && !strings.HasSuffix(text, ";") && isPrinted(name) {
		return name
	}
	return ""
}

// pastComments returns the line after the checks that other prefixes have at the start of a function.
func (l *layout) pastComments(line int) int {
	end := line
	for i := line; i < l.end() && strings.HasPrefix(l.lines[i], l.leader); i++ {
		if l.lines[i] == l.leader {
			end = i + 1
		}
	}
	return end
}

func (l *layout) chunkOf(line int) int { return sort.SearchInts(l.chunkStarts, line+1) - 1 }

func (l *layout) chunkEnd(chunk int) int {
	if chunk+1 < len(l.chunkStarts) {
		return l.chunkStarts[chunk+1] - 1
	}
	return l.end()
}

// around returns the function that a line is in, or else the next in its chunk, or nil.
func (l *layout) around(line int) *sourceFunction {
	i := sort.Search(len(l.definitions), func(i int) bool { return l.definitions[i].last >= line })
	if i == len(l.definitions) || l.definitions[i].chunk != l.chunkOf(line) {
		return nil
	}
	return &l.definitions[i]
}

// above returns the place for checks that go above a line, and leaves its expectations beside it.
func (l *layout) above(line int) int {
	for line > 0 && !l.isCode(line-1) && l.expectations[line-1].Target > line {
		line--
	}
	return line
}

// defaultPlace returns where a chunk's checks go if no function says so.
func (l *layout) defaultPlace(chunk int, isMLIR bool) int {
	start, end := max(l.chunkStarts[chunk], l.header), l.chunkEnd(chunk)
	for i := start; i < end; i++ {
		if strings.HasPrefix(l.lines[i], l.leader+"--- ") { // what follows is another file
			return start
		}
		if isMLIR && l.isCode(i) {
			return l.above(i)
		}
	}
	for end > start && l.isBlank(end-1) {
		end--
	}
	return end
}
