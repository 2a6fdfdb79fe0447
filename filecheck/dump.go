package filecheck

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/internal/source"
)

// dumpFilter says which lines the dump is about. The most inclusive is first.
type dumpFilter int

const (
	filterAll dumpFilter = iota
	filterAnnotationFull
	filterAnnotation
	filterError
	filterUnset
)

// dumper writes the annotated input.
type dumper struct {
	*reporter
	upcoming []annotation
	active   []*annotation // those on the present line, in the order of their events
	margin   int
}

// lineRange is the lines from first to last.
type lineRange struct{ first, last int }

// dump writes the lines that the filter selects, with some context. It never visits the others,
// so a failure in a huge input is as cheap to show as one in a small input.
func (r *reporter) dump(filter dumpFilter, context int) {
	d := dumper{reporter: r, upcoming: r.annotations()}
	lines := 0
	if len(r.input) > 0 {
		lines, _ = r.inputFile.Position(len(r.input) - 1)
	}
	d.margin = len(strconv.Itoa(lines))
	for _, a := range d.upcoming {
		d.margin, lines = max(d.margin, len(a.label)), max(lines, a.lastLine)
	}
	d.margin += 3

	r.out = append(r.out, "Input was:\n<<<<<<\n"...)
	r.out = source.Bold.Append(r.out, "", r.color) // invisible, but among the bytes that LLVM writes
	next := 1
	for _, selected := range d.selectLines(filter, lines) {
		if first := selected.first - context; first > next {
			d.elide(lineRange{next, first - 1})
			next = first
		}
		for ; next <= min(selected.last+context, lines); next++ {
			d.line(next)
		}
	}
	d.elide(lineRange{next, lines})
	r.out = append(r.out, ">>>>>>\n"...)
}

func (d *dumper) selectLines(filter dumpFilter, lines int) (selected []lineRange) {
	if filter == filterAll {
		return []lineRange{{1, lines}}
	}
	for _, a := range d.upcoming {
		if filter == filterAnnotationFull {
			selected = append(selected, lineRange{a.firstLine, a.lastLine})
		} else if filter == filterAnnotation || a.isError {
			selected = append(selected, lineRange{a.firstLine, a.firstLine})
		}
	}
	return selected
}

// elide writes an ellipsis for some lines, unless they would take no more room than it does.
func (d *dumper) elide(lines lineRange) {
	const height = 3
	start := len(d.out)
	for n := lines.first; n <= lines.last; n++ {
		d.line(n)
		if bytes.Count(d.out[start:], []byte("\n")) > height {
			dot := append(source.Black.Append(nil, fmt.Sprintf("%*s", d.margin, "."), d.color), '\n')
			d.out = append(d.out[:start], bytes.Repeat(dot, height)...)
			return
		}
	}
}

// line writes a line of the input and its annotations. Calls must go down the input.
func (d *dumper) line(n int) {
	for ; len(d.upcoming) > 0 && d.upcoming[0].firstLine <= n; d.upcoming = d.upcoming[1:] {
		d.active = append(d.active, &d.upcoming[0])
	}
	d.active = slices.DeleteFunc(d.active, func(a *annotation) bool { return a.lastLine < n })
	slices.SortFunc(d.active, func(a, b *annotation) int { return cmp.Compare(a.order, b.order) })

	start, _ := d.inputFile.Offset(n, 1)
	text, _, ended := bytes.Cut(d.input[start:], []byte("\n"))
	if len(text) > source.MaxShownLine {
		text, start = d.window(text, start)
	} else if ended {
		text = append(slices.Clip(text), ' ') // so that a mark can stand under the newline
	}
	d.out = source.Black.Append(d.out, fmt.Sprintf("%*d: ", d.margin, n), d.color)
	if d.color {
		d.highlight(text, start)
	} else {
		d.out = append(d.out, text...)
	}
	d.out = append(d.out, '\n')

	for _, a := range d.active {
		if !a.isError && (a.span.End < start || a.span.Start > start+len(text)) && len(text) >= source.MaxShownLine {
			continue
		}
		lead, note, from := a.lead, a.note, min(max(a.span.Start-start, 0), len(text))
		if n > a.firstLine {
			lead, note, from = '~', "", 0
		}
		tildes := max(min(a.span.End-start, len(text))-from-1, 0)
		marks := strings.Repeat(" ", from) + string(lead) + strings.Repeat("~", tildes)
		if note != "" {
			marks += strings.Repeat(" ", max(len(text)-len(marks), 0)) + " " + note
		}
		d.out = a.style.Append(d.out, fmt.Sprintf("%-*s  %s\n", d.margin, a.label, marks), d.color)
	}
}

// window cuts a very long line, which has the offset start, to the part where its first error is.
func (d *dumper) window(text []byte, start int) (shown []byte, shownStart int) {
	const before, ellipsis = 100, "..."
	from := 0
	if i := slices.IndexFunc(d.active, func(a *annotation) bool { return a.isError }); i >= 0 {
		from = min(max(d.active[i].span.Start-start-before, 0), len(text)-source.MaxShownLine)
	}
	shown = bytes.Clone(text[from:][:source.MaxShownLine])
	if from > 0 {
		copy(shown, ellipsis)
	}
	if from+len(shown) < len(text) {
		shown = append(shown, ellipsis...)
	}
	return shown, start + from
}

// highlight writes a line in colour. With -v, the text that nothing matched has a background.
func (d *dumper) highlight(text []byte, start int) {
	d.out = append(d.out, source.Bold...)
	if d.verbosity > quiet {
		d.out = append(d.out, cyanBackground...)
	}
	wasMatched := false
	for i, c := range text {
		isMatched := slices.ContainsFunc(d.active, func(a *annotation) bool {
			return a.isMatch && a.span.Start <= start+i && start+i < max(a.span.End, a.span.Start+1)
		})
		if isMatched && !wasMatched {
			d.out = append(d.out, source.Reset...)
		} else if wasMatched && !isMatched {
			d.out = append(d.out, cyanBackground...)
		}
		d.out, wasMatched = append(d.out, c), isMatched
	}
	d.out = append(d.out, source.Reset...)
}
