package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/internal/source"
)

// peopleConsole lists results by name, whatever order they arrive in, so that two runs can be
// compared. It explains the failures last, where a reader of a long log looks first.
type peopleConsole struct {
	screen
	progress progress
	waiting  []*config.Test // those not yet listed, in order
	arrived  map[*config.Test]*Result
	failures []*Result
	updated  int
}

// NewPeople returns a console that writes output made for people to w.
func NewPeople(w io.Writer, view View) Console {
	return &peopleConsole{screen: screen{View: view, out: w}, arrived: map[*config.Test]*Result{}}
}

func (c *peopleConsole) Begin(tests []*config.Test, _, _ int) {
	c.waiting = slices.SortedStableFunc(slices.Values(tests), ByName)
	c.Progress = c.Progress && c.Width > 0
	c.progress = newProgress(&c.screen, len(tests))
	c.flush()
}

func (c *peopleConsole) Finish(r *Result) {
	c.arrived[r.Test] = r
	for len(c.waiting) > 0 && c.arrived[c.waiting[0]] != nil {
		c.listNext()
	}
	c.progress.advance(r)
	c.flush()
}

func (c *peopleConsole) End() {
	c.progress.clear()
	for len(c.waiting) > 0 {
		c.listNext()
	}
	c.flush()
}

func (c *peopleConsole) listNext() {
	r := c.arrived[c.waiting[0]]
	delete(c.arrived, c.waiting[0])
	c.waiting = c.waiting[1:]
	if r == nil {
		return
	}
	if r.Diff != "" {
		if !r.DryRun {
			c.updated++
		}
		c.progress.clear()
		c.printf("%s", c.Guarded(c.describeUpdate(r)))
	}
	if !c.showsResult(r) {
		return
	}
	c.progress.clear()
	c.printResult(r)
	c.printWhyRun(r)
	if r.Code.Failure {
		c.failures = append(c.failures, r)
	} else if c.showsOutput(r) {
		c.printf("%s", c.Guarded(indented(r.Output)))
	}
	c.printMetrics(r)
}

func (c *peopleConsole) printResult(r *Result) {
	c.printf("%s: %s", c.paint(r.Code, r.Code.Name), c.name(r.Test))
	if r.Attempts > 1 {
		c.printf(" (%d of %d attempts)", r.Attempts, r.MaxAttempts)
	}
	if r.Runs > 0 && r.Code.Failure {
		c.printf(" (run %d of %d)", r.Run, r.Runs)
	}
	if r.Cache.Reused {
		c.printf(" (cached)")
	}
	if len(r.Missing) > 0 {
		c.printf(" (requires %s)", strings.Join(r.Missing, ", "))
	}
	c.printf("\n")
}

// name is a test's path, which can be pasted into a command, unless a file holds many tests.
func (c *peopleConsole) name(t *config.Test) string {
	if t.Config.Format != config.ShTest {
		return t.Name()
	}
	return c.Path(t.FilePath())
}

func (c *peopleConsole) paint(code config.Code, text string) []byte {
	var style source.Style
	switch {
	case code.Failure:
		style = source.Red
	case code == Pass:
		style = source.Green
	}
	return style.Append(nil, text, c.Color)
}

func indented(text string) string {
	var out strings.Builder
	for line := range strings.Lines(strings.TrimRight(text, "\n")) {
		line = strings.TrimSuffix(line, "\n")
		if line != "" {
			out.WriteString("  " + line)
		}
		out.WriteByte('\n')
	}
	return out.String()
}

func (c *peopleConsole) explainFailures() {
	annotated := map[string]bool{}
	var further []string // they wait until each file has had one
	for _, r := range c.failures {
		c.printf("\n--- ")
		c.printResult(r)
		text := indented(r.Explanation)
		if c.Output != Off || text == "" {
			text = indented(r.Output) + text
		}
		c.printf("%s", c.Guarded(text))
		annotations := c.Annotations(r)
		if file := r.Test.FilePath(); len(annotations) > 0 && !annotated[file] {
			c.printf("%s", annotations[0])
			annotated[file], annotations = true, annotations[1:]
		}
		further = append(further, annotations...)
	}
	c.printf("%s", strings.Join(further, ""))
}

func (c *peopleConsole) Summarize(run Run) {
	if !c.Terse {
		c.explainFailures()
	}
	if c.Histogram {
		c.printf("\n")
		c.printHistogram(run)
	}
	var counts []string
	for _, g := range run.groups() {
		if c.Shown[g.code.Name] {
			c.printf("\n%s (%d):\n", g.code.Label, len(g.results))
			for _, r := range g.results {
				c.printf("  %s\n", c.name(r.Test))
			}
		}
		if g.code.Failure || !c.Terse {
			counts = append(counts, string(c.paint(g.code, fmt.Sprintf("%d %s", len(g.results), strings.ToLower(g.code.Label)))))
		}
	}
	if reused := run.reused(); reused > 0 && !c.Terse {
		counts = append(counts, fmt.Sprintf("%d cached", reused))
	}
	if c.updated > 0 {
		counts = append(counts, fmt.Sprintf("%d updated", c.updated))
	}
	c.printKnownBugs(run)
	if !c.Terse {
		c.printf("%s\n", c.Guarded(ListWarnings(run)))
		c.printf("%s", c.DescribeComparison(run))
		for _, tool := range run.Tools {
			c.printf("Tested %s\n", tool)
		}
	}
	if len(counts) > 0 {
		c.printf("%s", strings.Join(counts, ", "))
		if c.Width > 0 { // a log stays the same from run to run
			c.printf(" in %.2fs", run.Elapsed.Seconds())
		}
		c.printf("\n")
	}
	c.flush()
}

// ListStillFailing names the failures of earlier runs, each with the first place that it blames.
// It returns "" if there are none.
func (v View) ListStillFailing(failures []*Result) string {
	if len(failures) == 0 {
		return ""
	}
	c := &peopleConsole{screen: screen{View: v}}
	c.printf("\nStill failing from earlier runs (%d):\n", len(failures))
	for _, r := range (Run{Results: failures}).sorted() {
		c.printResult(r)
		if len(r.Annotations) > 0 {
			a := r.Annotations[0]
			reason, _, _ := strings.Cut(a.Text, "\n")
			if a.Line > 0 {
				reason = fmt.Sprintf("%s:%d:%d: %s", a.File, a.Line, a.Column, reason)
			}
			c.printf("  %s\n", reason)
		}
	}
	return v.Guarded(c.text.String())
}
