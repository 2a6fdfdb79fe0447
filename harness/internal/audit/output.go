package audit

import (
	"bytes"
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync"

	"github.com/mlirtest/mlirtest/harness/internal/update/edit"
	"github.com/mlirtest/mlirtest/internal/ascii"
)

// An output is the text that FileCheck was given. Its lines count from 0.
type output struct {
	edit.Outline
	text    []byte
	lines   []string // with their endings
	byID    map[string]*edit.Function
	values  func() []string // their names, sorted
	answers map[string]bool // of contains
}

func newOutput(text []byte) *output {
	o := &output{Outline: edit.OutlineOf(text), text: text, byID: map[string]*edit.Function{}, answers: map[string]bool{}}
	o.values = sync.OnceValue(func() []string { return slices.Compact(slices.Sorted(slices.Values(valueNames(string(text))))) })
	o.lines = strings.SplitAfter(string(text), "\n")
	for i, f := range o.Functions {
		o.byID[f.ID] = &o.Functions[i]
	}
	return o
}

func (o *output) isIR() bool { return o.IsMLIR || o.IsLLVMIR }

// contains reports whether an output, which may be nil, has some text. Many checks ask for the same.
func (o *output) contains(text string) bool {
	if o == nil {
		return false
	}
	if _, asked := o.answers[text]; !asked {
		o.answers[text] = bytes.Contains(o.text, []byte(text))
	}
	return o.answers[text]
}

// valueNames returns the names that start with % in a text.
func valueNames(text string) (names []string) {
	for _, rest := range strings.Split(text, "%")[1:] {
		names = append(names, "%"+rest[:nameLength(rest)])
	}
	return names
}

// hasValue reports whether an output, which may be nil, has a value of this name. Unless whole is
// set, the start of a name will do.
func (o *output) hasValue(name string, whole bool) bool {
	if o == nil {
		return false
	}
	values := o.values()
	i, found := slices.BinarySearch(values, name)
	return found || !whole && i < len(values) && strings.HasPrefix(values[i], name)
}

// hasName reports whether text has a name that is not the start of another.
func hasName(text, name string) bool {
	_, rest, found := strings.Cut(text, name)
	for found && nameLength(rest) > 0 {
		_, rest, found = strings.Cut(rest, name)
	}
	return found
}

func (o *output) textOf(f *edit.Function) string { return strings.Join(o.lines[f.First:f.End], "") }

// functionAt returns the function that a line is in, or nil.
func (o *output) functionAt(line int) *edit.Function {
	i := sort.Search(len(o.Functions), func(i int) bool { return o.Functions[i].End > line })
	if i == len(o.Functions) || o.Functions[i].First > line {
		return nil
	}
	return &o.Functions[i]
}

func isNameByte(c byte) bool { return ascii.IsWord(c) || c == '.' || c == '$' }

// nameLength measures the name of an operation or a value at the start of text.
func nameLength(text string) int {
	n := 0
	for n < len(text) && isNameByte(text[n]) {
		n++
	}
	return n
}

// operationOn returns the first word of a line of code after its results, and what follows it.
func operationOn(code string) (name, rest string) {
	code = strings.TrimSpace(code)
	if _, definition, ok := strings.Cut(code, " = "); ok && strings.HasPrefix(code, "%") {
		code = definition
	}
	code = strings.TrimPrefix(code, `"`)
	return code[:nameLength(code)], code[nameLength(code):]
}

func isConstant(code string) bool {
	name, _ := operationOn(code)
	name = strings.ToLower(name[strings.LastIndexByte(name, '.')+1:])
	return name == "constant" || name == "const"
}

// withNames returns a line in which rename has replaced each name that the printer chose, such as
// %0, ^bb1, #map2 or !3.
func withNames(line string, rename func(name string) string) string {
	var text strings.Builder
	for {
		i := strings.IndexAny(line, "%^#!")
		if i < 0 {
			return text.String() + line
		}
		name := line[i : i+1+nameLength(line[i+1:])]
		text.WriteString(line[:i])
		line = line[i+len(name):]
		if name[0] == '#' || name[0] == '!' {
			text.WriteString(strings.TrimRight(name, "0123456789"))
		} else {
			text.WriteString(rename(name))
		}
	}
}

// A statement is a line of a function, in forms that ignore the printer's choice of names.
type statement struct {
	line        int
	shape       string // without the names of values
	numbered    string // with the values numbered in the order of their first mention
	withOrigins string // with each value as the name of the operation that makes it
}

// statements returns the lines from first up to end that are worth comparing. Constants are left
// out, since nearly every pass moves and merges them.
func (o *output) statements(first, end int) (list []statement) {
	numbers := map[string]string{}
	number := func(name string) string {
		if numbers[name] == "" {
			numbers[name] = "%" + strconv.Itoa(len(numbers))
		}
		return numbers[name]
	}
	origins := map[string]string{}
	origin := func(name string) string { return "%" + origins[name] }
	for line := first; line < end; line++ {
		code := strings.TrimSpace(o.Code[line])
		if results, _, ok := strings.Cut(code, " = "); ok && strings.HasPrefix(code, "%") {
			operation, _ := operationOn(code)
			for result := range strings.SplitSeq(results, ", ") {
				name, _, _ := strings.Cut(result, ":")
				origins[name] = operation
			}
		}
		if code != "" && !isConstant(code) {
			shape := withNames(code, func(string) string { return "%" })
			list = append(list, statement{line, shape, withNames(code, number), withNames(code, origin)})
		}
	}
	return list
}

// without returns the statements that remain when each of the others has taken away one of its shape.
func without(statements, others []statement) []statement {
	count := map[string]int{}
	for _, s := range others {
		count[s.shape]++
	}
	return slices.DeleteFunc(slices.Clone(statements), func(s statement) bool {
		count[s.shape]--
		return count[s.shape] >= 0
	})
}

// quote returns a line of the output for a message.
func (o *output) quote(line int) string {
	const longest = 120
	text := []rune(o.collapsedLine(line))
	if len(text) > longest {
		return string(text[:longest]) + "..."
	}
	return string(text)
}
