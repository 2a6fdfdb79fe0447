package report

import (
	"fmt"
	"strings"
	"time"

	"github.com/mlirtest/mlirtest/internal/source"
)

// progress shows how far a run has come.
type progress interface {
	advance(r *Result)
	clear() // makes room for other text
}

func newProgress(s *screen, total int) progress {
	switch {
	case !s.Progress:
		return noProgress{}
	case s.Width == 0:
		s.printf("Testing: ")
		return &counter{screen: s, total: total, open: true}
	}
	b := &bar{screen: s, total: total}
	b.draw()
	return b
}

type noProgress struct{}

func (noProgress) advance(*Result) {}
func (noProgress) clear()          {}

// counter prints percentages one after another, for output that cannot be erased.
type counter struct {
	*screen
	done, total int
	next        int  // the next percentage to print
	open        bool // its line has begun
}

func (c *counter) advance(*Result) {
	c.done++
	if !c.open {
		c.printf("Testing: ")
		c.open, c.next = true, 0
	}
	for ; c.next+2 <= 100*c.done/c.total; c.next += 2 {
		c.printf("%-2d ", c.next)
	}
}

func (c *counter) clear() {
	if c.open {
		c.printf("\n")
		c.open = false
	}
}

// bar is one line on a terminal, drawn over itself.
type bar struct {
	*screen
	done, failed, total int
	drawn               time.Time // zero while it is off the screen
}

const eraseLine = "\r\x1b[K"

func (b *bar) advance(r *Result) {
	b.done++
	if r.Code.Failure {
		b.failed++
	}
	// Tests can finish faster than a terminal draws.
	if r.Code.Failure || r.Elapsed > 10*time.Millisecond || time.Since(b.drawn) > 50*time.Millisecond {
		b.draw()
	}
}

func (b *bar) draw() {
	label, style := fmt.Sprintf(" %d/%d", b.done, b.total), source.Green
	if b.failed > 0 {
		label, style = fmt.Sprintf("%s, %d failed", label, b.failed), source.Red
	}
	width := max(0, min(40, b.Width-len(label)-3))
	filled := width * b.done / max(b.total, 1)
	b.printf("%s[%s%s]%s", eraseLine, style.Append(nil, strings.Repeat("=", filled), b.Color),
		strings.Repeat(" ", width-filled), label)
	b.drawn = time.Now()
}

func (b *bar) clear() {
	if !b.drawn.IsZero() {
		b.printf(eraseLine)
		b.drawn = time.Time{}
	}
}
