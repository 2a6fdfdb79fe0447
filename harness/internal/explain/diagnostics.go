package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/internal/source"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// A place is a line that diagnostics are on. With no file, it stands for those that have no position.
type place struct {
	file string
	line int
}

// A difference is what was expected on one line and did not come, and what came instead.
type difference struct {
	column           int
	expected, actual []string
}

// Diagnostics shows, for each line, the unmet expectations beside the unexpected diagnostics.
// The outcome calls the test by path.
func (v *View) Diagnostics(test *source.File, path string, outcome *verifydiag.Result) {
	var places []place
	differences := map[place]*difference{}
	at := func(p place) *difference {
		if differences[p] == nil {
			differences[p], places = &difference{}, append(places, p)
		}
		return differences[p]
	}
	for _, e := range outcome.Unmet {
		p := place{path, e.Target}
		if e.Unknown() {
			p = place{}
		}
		at(p).expected = append(at(p).expected, fmt.Sprintf("%s: %s", e.Severity, e.Text))
	}
	for _, m := range outcome.Unexpected {
		d := at(place{m.File, m.Line})
		if text := fmt.Sprintf("%s: %s", m.Severity, m.Message); !slices.Contains(d.actual, text) {
			d.actual, d.column = append(d.actual, text), cmp.Or(d.column, m.Column)
		}
	}
	slices.SortFunc(places, func(a, b place) int { return cmp.Or(strings.Compare(a.file, b.file), a.line-b.line) })

	chunk := inChunk(test)
	for _, p := range places[:min(len(places), maxFailures)] {
		d := differences[p]
		m := source.Message{Place: fmt.Sprintf("%s:%d", p.file, p.line), Text: d.headline()}
		switch p.file {
		case "":
			m = source.Message{Place: test.Name, Text: m.Text + ", with no position"}
		case path:
			code := string(test.Line(p.line))
			m = messageAt(test, p.line, cmp.Or(d.column, 1+len(code)-len(strings.TrimLeft(code, " \t"))), m.Text+chunk(p.line))
		}
		shown := m
		if len(places) > 3 && m.File != nil {
			shown = source.Message{Place: fmt.Sprintf("%s:%d", test.Name, p.line), Text: m.Text}
		}
		v.Message(shown)
		v.sideBySide(d.expected, d.actual)
		if m.File == nil {
			m.Place = test.Name
		}
		v.Annotate(m, fmt.Sprintf("expected: %s\nactual: %s", orNothing(d.expected, "; "), orNothing(d.actual, "; ")))
	}
	if more := len(places) - maxFailures; more > 0 {
		v.printf("", "... and %d more lines\n", more)
	}
}

func (d *difference) headline() string {
	switch {
	case len(d.actual) == 0:
		return "an expected diagnostic was not produced"
	case len(d.expected) == 0:
		return "a diagnostic was not expected"
	}
	return "a diagnostic is not the expected one"
}

func orNothing(list []string, separator string) string {
	return cmp.Or(strings.Join(list, separator), "(nothing)")
}

func (v *View) sideBySide(expected, actual []string) {
	const margins = 8
	room := max(cmp.Or(v.Width, 120)-margins, 40)
	left := wrap(orNothing(expected, "\n"), room/2)
	width := len("expected")
	for _, line := range left {
		width = max(width, len([]rune(line)))
	}
	right := wrap(orNothing(actual, "\n"), room-width)
	v.printf("", "  %-*s | actual\n", width, "expected")
	for row := range max(len(left), len(right)) {
		left, right = append(left, ""), append(right, "")
		v.printf(source.Red, "  %-*s", width, left[row])
		v.printf("", " |")
		v.printf(source.Green, "%s", strings.TrimRight(" "+right[row], " "))
		v.printf("", "\n")
	}
}

// wrap breaks lines at spaces, or inside a word that is too long.
func wrap(text string, width int) (lines []string) {
	for paragraph := range strings.SplitSeq(text, "\n") {
		rest := []rune(clip(printable(paragraph)))
		for len(rest) > width {
			end := width
			for end > 0 && rest[end] != ' ' {
				end--
			}
			if end < width/2 {
				end = width
			}
			lines, rest = append(lines, string(rest[:end])), []rune("  "+strings.TrimLeft(string(rest[end:]), " "))
		}
		lines = append(lines, string(rest))
	}
	return lines
}
