package update

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// A Reviewer asks a person about each change. It serves one test at a time.
type Reviewer struct {
	in   *bufio.Scanner
	out  io.Writer
	quit bool
}

// NewReviewer returns a reviewer that reads one answer from each line of its input.
func NewReviewer(in io.Reader, out io.Writer) *Reviewer {
	return &Reviewer{in: bufio.NewScanner(in), out: out}
}

const reviewHelp = `y - accept this change
n - skip it
a - accept it and the rest of this file
d - skip it and the rest of this file
q - skip it and all that remain
`

// review returns the parts of some changes that were accepted, and whether any were not.
func (r *Reviewer) review(ctx context.Context, changes []Change, view *report.View) (accepted []Change, skipped bool) {
	for _, c := range changes {
		pieces := splitChange(c)
		var chosen []piece
		answer := ""
		for i, p := range pieces {
			if r.quit {
				answer = "q"
			} else if answer != "a" && answer != "d" {
				r.show(c, p, view)
				answer = r.ask(ctx, fmt.Sprintf("(%d/%d) Accept this change [y,n,a,d,q,?]? ", i+1, len(pieces)))
			}
			if answer == "y" || answer == "a" {
				chosen = append(chosen, p)
			}
		}
		if len(chosen) < len(pieces) {
			c.New, skipped = applyPieces(c.Old, chosen), true
		}
		if len(chosen) > 0 {
			accepted = append(accepted, c)
		}
	}
	return accepted, skipped
}

func (r *Reviewer) show(c Change, p piece, view *report.View) {
	text := "\n" + view.ColoredDiff(unifiedDiff(view.Path(c.Path), c.Old, applyPieces(c.Old, []piece{p})))
	if c.Note != "" {
		text += "note: " + c.Note + "\n"
	}
	_, _ = io.WriteString(r.out, text)
}

// ask returns a valid answer. The end of the input, or an interrupt, counts as q.
func (r *Reviewer) ask(ctx context.Context, prompt string) string {
	for {
		_, _ = io.WriteString(r.out, prompt)
		scanned := make(chan bool, 1)
		go func() { scanned <- r.in.Scan() }()
		answer := "q"
		select {
		case ok := <-scanned:
			if ok {
				answer = strings.ToLower(strings.TrimSpace(r.in.Text()))
			} else {
				_, _ = io.WriteString(r.out, "\nnote: no answer came, so all that remains is skipped\n")
			}
		case <-ctx.Done():
		}
		if slices.Contains([]string{"y", "n", "a", "d", "q", "yes", "no"}, answer) {
			r.quit = answer == "q"
			return answer[:1]
		}
		_, _ = io.WriteString(r.out, reviewHelp)
	}
}

// A piece is a part of a change that can be accepted by itself: new text for some of the old lines.
type piece struct {
	start, end int
	lines      []string
}

// splitChange cuts a change at labels and at the markers between chunks. The edits between two of
// those may depend on each other, as when a line has moved or a variable is new.
func splitChange(c Change) (pieces []piece) {
	before, after := slices.Collect(strings.Lines(string(c.Old))), slices.Collect(strings.Lines(string(c.New)))
	oldLine, newLine := 0, 0 // the indices of the next lines in before and after
	from := 0                // where the last piece starts in after
	for _, line := range strings.Split(unifiedDiff("test", c.Old, c.New), "\n")[diffHeaderLines:] {
		switch {
		case strings.HasPrefix(line, "@@"):
			oldLine, newLine = hunkStart(line, "-"), hunkStart(line, "+")
		case strings.HasPrefix(line, " "):
			oldLine, newLine = oldLine+1, newLine+1
		case strings.HasPrefix(line, "-"), strings.HasPrefix(line, "+"):
			if len(pieces) == 0 || slices.ContainsFunc(before[pieces[len(pieces)-1].end:oldLine], isBoundary) {
				pieces, from = append(pieces, piece{start: oldLine}), newLine
			}
			if line[0] == '-' {
				oldLine++
			} else {
				newLine++
			}
			last := &pieces[len(pieces)-1]
			last.end, last.lines = oldLine, after[from:newLine]
		}
	}
	return pieces
}

// diffHeaderLines is how many lines name the files at the start of a unified diff.
const diffHeaderLines = 2

// hunkStart returns the index of the first line of one side, "-" or "+", from a header such as "@@ -3,7 +3,8 @@".
func hunkStart(header, side string) int {
	_, numbers, _ := strings.Cut(header, side)
	first, _ := strconv.Atoi(numbers[:strings.IndexAny(numbers, ", ")])
	return max(first-1, 0) // an empty file starts at line 0
}

func isBoundary(line string) bool {
	return strings.Contains(line, "-LABEL") || strings.HasPrefix(line, verifydiag.DefaultMarker)
}

func applyPieces(text []byte, pieces []piece) []byte {
	old := slices.Collect(strings.Lines(string(text)))
	var lines []string
	done := 0
	for _, p := range pieces {
		lines = append(append(lines, old[done:p.start]...), p.lines...)
		done = p.end
	}
	return []byte(strings.Join(append(lines, old[done:]...), ""))
}
