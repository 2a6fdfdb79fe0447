package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/verifydiag"
)

// A document is a test cut into lines, which are indexed from 0.
type document struct {
	Test
	lines        []string // without their endings; the last is what follows the final one
	endings      []string
	leader       string // what starts a comment; plain text has none
	header       int    // the line after the first group of RUN lines
	expectations map[int]verifydiag.Expectation
}

func newDocument(t Test) *document {
	d := &document{Test: t, leader: "//", expectations: map[int]verifydiag.Expectation{}}
	d.lines = strings.SplitAfter(string(t.Text), "\n")
	d.endings = make([]string, len(d.lines))
	for i, line := range d.lines {
		text := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		d.lines[i], d.endings[i] = text, line[len(text):]
		if before, _, isRun := strings.Cut(text, "RUN:"); isRun && (d.header == 0 || d.header == i) {
			d.leader, d.header = strings.TrimSpace(before), i+1
		}
	}
	for _, e := range verifydiag.Parse("", t.Text) {
		d.expectations[e.Line-1] = e
	}
	return d
}

func (d *document) isBlank(i int) bool { return strings.TrimSpace(d.lines[i]) == "" }

func (d *document) isCode(i int) bool {
	return !d.isBlank(i) && !strings.HasPrefix(strings.TrimSpace(d.lines[i]), d.leader)
}

// end returns the place for lines that go after all others.
func (d *document) end() int {
	if last := len(d.lines) - 1; d.lines[last] == "" {
		return last
	}
	return len(d.lines)
}

// comment returns a comment that is indented like a line.
func (d *document) comment(like int, text string) string {
	line := d.lines[min(like, len(d.lines)-1)]
	return indentOf(line) + strings.TrimPrefix(d.leader+" "+text, " ")
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// A draft is a set of edits to a document.
type draft struct {
	*document
	changed  map[int]string
	dropped  map[int]bool
	inserted map[int][]newLine // before that line
}

// A newLine is a line of the result.
type newLine struct {
	text   string
	origin int  // the document's line, or -1
	aims   bool // it is a new expectation, for the line that it is inserted before
	target int
}

func (d *document) newDraft() *draft {
	return &draft{d, map[int]string{}, map[int]bool{}, map[int][]newLine{}}
}

func (d *draft) insert(at int, line newLine) {
	line.origin = -1
	d.inserted[at] = append(d.inserted[at], line)
}

// cut removes the end of a line from a byte on, and then any comment or line that this leaves empty.
func (d *draft) cut(i, from int) {
	kept := strings.TrimRight(d.lines[i][:from], " \t")
	if bare, ok := strings.CutSuffix(kept, d.leader); ok && d.leader != "" {
		kept = strings.TrimRight(strings.TrimRight(bare, d.leader), " \t")
	}
	d.changed[i], d.dropped[i] = kept, kept == ""
}

// apply returns the edited text, and where each of its lines came from.
func (d *draft) apply() ([]byte, []newLine) {
	lines := make([]newLine, 0, len(d.lines))
	numbers := make([]int, len(d.lines)) // in the result, from 1
	for i, text := range d.lines {
		lines = append(lines, d.inserted[i]...)
		numbers[i] = len(lines) + 1
		if changed, ok := d.changed[i]; ok {
			text = changed
		}
		// Dropping a paragraph would leave the blank lines on both sides of it.
		doubled := i > 0 && d.dropped[i-1] && d.isBlank(i) && i < d.end() && len(lines) > 0 && lines[len(lines)-1].text == ""
		if !d.dropped[i] && !doubled {
			lines = append(lines, newLine{text: text, origin: i})
		}
	}
	lines = append(lines, d.inserted[len(d.lines)]...)
	d.retarget(lines, numbers)
	return d.join(lines), lines
}

// withOldLineNumbers returns the edited text with @LINE meaning what it did before, so that it can
// be checked against output that was printed before lines moved.
func (d *draft) withOldLineNumbers(lines []newLine) []byte {
	lines = slices.Clone(lines)
	for i, line := range lines {
		if line.origin >= 0 && line.origin != i {
			text := strings.ReplaceAll(line.text, "[[@LINE", "[[#@LINE")
			lines[i].text = strings.ReplaceAll(text, "@LINE", fmt.Sprintf("@LINE%+d", line.origin-i))
		}
	}
	return d.join(lines)
}

func (d *draft) join(lines []newLine) []byte {
	text, usual := make([]byte, 0, len(d.Text)), cmp.Or(d.endings[0], "\n")
	for i, line := range lines {
		text = append(text, line.text...)
		if i == len(lines)-1 {
			break
		}
		if line.origin >= 0 && strings.HasSuffix(d.endings[line.origin], "\n") {
			text = append(text, d.endings[line.origin]...)
		} else {
			text = append(text, usual...)
		}
	}
	return text
}

// retarget keeps each expected-* comment aimed at its line when others come or go between them.
func (d *draft) retarget(lines []newLine, numbers []int) {
	for _, e := range verifydiag.Parse("", d.join(lines)) {
		line := &lines[e.Line-1]
		target := line.target
		if old, ok := d.expectations[line.origin]; ok && !old.Unknown() {
			target = old.Target - 1
		} else if !line.aims {
			continue
		}
		want := target + 1 // a whole file is reported at line 0
		if target >= len(numbers) {
			continue
		} else if target >= 0 {
			want = numbers[target]
		}
		if e.Target != want && e.Place != "" {
			start := e.Column - 1
			line.text = line.text[:start] + strings.Replace(line.text[start:], e.Place, fmt.Sprintf("@%+d", want-e.Line), 1)
		}
	}
}
