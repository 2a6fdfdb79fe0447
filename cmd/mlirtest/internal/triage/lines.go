package triage

import (
	"slices"
	"strings"
)

// editLines shrinks a text as lines. It is all that can be done with one that we cannot parse,
// or whose failure depends on a comment, and it polishes any other.
func (r *reducer) editLines() bool {
	valid := r.load("", r.best.text) != nil
	progress := false
	for _, spans := range []func([]string) [][]span{blockSpans, lineSpans, wrapperSpans} {
		progress = r.shrinkText(func(text string) (int, func(lo, hi int) string) {
			lines := slices.Collect(strings.Lines(text))
			sites := spans(lines)
			return len(sites), func(lo, hi int) string {
				kept := slices.Clone(lines)
				for _, s := range slices.Concat(sites[lo:hi]...) {
					clear(kept[s.start:s.end])
				}
				text := strings.Join(kept, "")
				if valid && r.load("", text) == nil {
					return "" // the tool would only refuse it
				}
				return text
			}
		}) || progress
	}
	return progress
}

// A span is the lines from start up to end.
type span struct{ start, end int }

func lineSpans(lines []string) (sites [][]span) {
	for i := range lines {
		sites = append(sites, []span{{i, i + 1}})
	}
	return sites
}

// blockSpans offers each group of lines whose braces balance.
func blockSpans(lines []string) (sites [][]span) {
	for _, block := range blocks(lines) {
		sites = append(sites, []span{block})
	}
	return sites
}

// wrapperSpans offers the first and the last line of each such group.
func wrapperSpans(lines []string) (sites [][]span) {
	for _, block := range blocks(lines) {
		sites = append(sites, []span{{block.start, block.start + 1}, {block.end - 1, block.end}})
	}
	return sites
}

// blocks returns the spans from a line that opens a brace to the one that closes it, in order.
func blocks(lines []string) (spans []span) {
	var open []int
	for i, line := range lines {
		change := nestingChange(line)
		for ; change > 0; change-- {
			open = append(open, i)
		}
		for ; change < 0 && len(open) > 0; change++ {
			spans, open = append(spans, span{open[len(open)-1], i + 1}), open[:len(open)-1]
		}
	}
	slices.SortStableFunc(spans, func(a, b span) int { return a.start - b.start })
	return slices.Compact(spans)
}

// nestingChange returns how many more brackets a line of IR opens than it closes.
func nestingChange(line string) (change int) {
	for i, quoted := 0, false; i < len(line); i++ {
		switch c := line[i]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case quoted:
		case strings.HasPrefix(line[i:], "//"):
			return change
		case c == '{' || c == '(' || c == '[':
			change++
		case c == '}' || c == ')' || c == ']':
			change--
		}
	}
	return change
}

// unwrapModule drops the plain module around a printed file, which the parser puts back.
func unwrapModule(text string) string {
	lines := slices.Collect(strings.Lines(strings.TrimRight(text, "\n") + "\n"))
	first := slices.Index(lines, "module {\n")
	last := slices.Index(lines, "}\n")
	if first < 0 || last <= first+1 {
		return text
	}
	for i := first + 1; i < last; i++ {
		lines[i] = strings.TrimPrefix(lines[i], "  ")
	}
	lines[first], lines[last] = "", ""
	return strings.Join(lines, "")
}
