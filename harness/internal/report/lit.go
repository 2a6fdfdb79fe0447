package report

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/config"
)

const rule = "********************"

// litConsole prints what lit prints, because scripts parse it.
type litConsole struct {
	screen
	progress    progress
	done, total int
}

// NewLit returns a console that writes lit's output to w.
func NewLit(w io.Writer, view View) Console {
	return &litConsole{screen: screen{View: view, out: w}}
}

func (c *litConsole) Begin(tests []*config.Test, discovered, workers int) {
	c.total = len(tests)
	if c.Results != Off || c.Progress {
		count := strconv.Itoa(c.total)
		if c.total != discovered {
			count += fmt.Sprintf(" of %d", discovered)
		}
		c.printf("-- Testing: %s tests, %d workers --\n", count, workers)
	}
	c.progress = newProgress(&c.screen, c.total)
	c.flush()
}

func (c *litConsole) Finish(r *Result) {
	c.done++
	if r.Diff != "" {
		c.progress.clear()
		c.printf("%s", c.describeUpdate(r))
	}
	if c.showsResult(r) {
		c.progress.clear()
		c.printResult(r)
	}
	c.progress.advance(r)
	c.flush()
}

func (c *litConsole) printResult(r *Result) {
	c.printf("%s: %s (%d of %d", r.Code.Name, r.Test.Name(), c.done, c.total)
	if r.Attempts > 1 {
		c.printf(", %d of %d attempts", r.Attempts, r.MaxAttempts)
	}
	if r.Runs > 0 && r.Code.Failure {
		c.printf(", run %d of %d", r.Run, r.Runs)
	}
	if r.Cache.Reused {
		c.printf(", cached")
	}
	c.printf(")\n")
	c.printWhyRun(r)
	if c.showsOutput(r) {
		if r.Code.Failure {
			c.printf("%s TEST '%s' FAILED %[1]s\n", rule, r.Test.Name())
		}
		c.printf("%s\n%s\n", r.Output, rule)
	}
	c.printMetrics(r)
}

func (c *litConsole) End() {
	c.progress.clear()
	c.flush()
}

func (c *litConsole) Summarize(run Run) {
	if c.Histogram {
		c.printHistogram(run)
	}
	groups := run.groups()
	for _, g := range groups {
		if g.code.Failure || c.Shown[g.code.Name] {
			c.printf("%s\n%s Tests (%d):\n", rule, g.code.Label, len(g.results))
			for _, r := range g.results {
				c.printf("  %s\n", c.summaryName(r.Test))
			}
			c.printf("\n")
		}
	}
	if c.Terse {
		groups = slices.DeleteFunc(groups, func(g group) bool { return !g.code.Failure })
	} else {
		c.printf("\nTesting Time: %.2fs\n", run.Elapsed.Seconds())
	}
	c.printf("\nTotal Discovered Tests: %d\n", len(run.Results))
	var labelWidth, countWidth int
	for _, g := range groups {
		labelWidth, countWidth = max(labelWidth, len(g.code.Label)), max(countWidth, len(strconv.Itoa(len(g.results))))
	}
	for _, g := range groups {
		share := float64(len(g.results)) / float64(len(run.Results))
		c.printf("  %-*s: %*d (%.2f%%)\n", labelWidth, g.code.Label, countWidth, len(g.results), share*100)
	}
	if reused := run.reused(); reused > 0 && !c.Terse {
		c.printf("Reused From The Cache: %d\n", reused)
	}
	c.printKnownBugs(run)
	c.flush()
}

func (c *litConsole) summaryName(t *config.Test) string {
	if c.RelativePaths {
		if path, err := filepath.Rel(c.Dir, t.FilePath()); err == nil {
			return path
		}
	}
	return t.Name()
}

// ListSuites describes the suites of the tests, as --show-suites does.
func ListSuites(tests []*config.Test) string {
	var text strings.Builder
	text.WriteString("-- Test Suites --\n")
	for _, members := range bySuite(tests, func(t *config.Test) *config.Test { return t }) {
		suite := members[0].Suite
		var substitutions []string
		for _, s := range suite.Config.Substitutions {
			substitutions = append(substitutions, s.Pattern+" => "+s.Replacement)
		}
		slices.SortStableFunc(substitutions, func(a, b string) int {
			return slices.Compare(strings.SplitN(a, " => ", 2), strings.SplitN(b, " => ", 2))
		})
		const label = "    Available Substitutions: "
		fmt.Fprintf(&text, "  %s - %d tests\n    Source Root: %s\n    Exec Root  : %s\n    Available Features: %s\n%s%s\n",
			suite.Name, len(members), suite.SourceRoot, suite.ExecRoot, strings.Join(suite.Config.Features, " "),
			label, strings.Join(substitutions, "\n"+strings.Repeat(" ", len(label))))
	}
	return text.String()
}

// ListTests names the tests, as --show-tests does.
func ListTests(tests []*config.Test) string {
	var text strings.Builder
	text.WriteString("-- Available Tests --\n")
	for _, t := range slices.Concat(bySuite(tests, func(t *config.Test) *config.Test { return t })...) {
		fmt.Fprintf(&text, "  %s\n", t.Name())
	}
	return text.String()
}
