package triage

import (
	"regexp"
	"strings"

	"github.com/mlirtest/mlirtest/internal/shell"
)

// longDiff is the number of lines past which a diff leaves out the functions that are not at fault.
const longDiff = 40

// diff shows what the guilty pass did.
func (f finding) diff() string {
	before, after := "before "+f.guiltyPass(), "after "+f.guiltyPass()
	whole := shell.UnifiedDiff(before, f.before, after, f.after)
	if f.mismatch == nil || strings.Count(whole, "\n") <= longDiff {
		return whole
	}
	name := "@" + f.mismatch.Name
	left, right := functionWithCallees(f.before, name), functionWithCallees(f.after, name)
	if left == "" || right == "" || left == right {
		return whole
	}
	which := ", in " + name + " and its callees"
	return shell.UnifiedDiff(before+which, left, after+which, right)
}

// functionWithCallees cuts a function, such as "@f", and those that it names out of printed IR.
// It goes by the printed layout, since the IR may be of a dialect that we cannot parse.
func functionWithCallees(printed, name string) string {
	header := regexp.MustCompile(`^( *)[\w.]*func [^@]*(@[\w$.-]+)\(.*\{\s*$`)
	symbol := regexp.MustCompile(`@[\w$.-]+`)

	functions := map[string]string{}
	var current, closing string
	var body strings.Builder
	for line := range strings.Lines(printed) {
		if current == "" {
			match := header.FindStringSubmatch(line)
			if match == nil {
				continue
			}
			current, closing = match[2], match[1]+"}"
		}
		body.WriteString(line)
		if strings.HasPrefix(line, closing) {
			functions[current] += body.String() // nested modules may repeat a name
			current = ""
			body.Reset()
		}
	}

	var kept strings.Builder
	for queue := []string{name}; len(queue) > 0; queue = queue[1:] {
		text := functions[queue[0]]
		delete(functions, queue[0])
		kept.WriteString(text)
		queue = append(queue, symbol.FindAllString(text, -1)...)
	}
	return kept.String()
}
