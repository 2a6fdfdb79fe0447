package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Comparison is what --verify-execution did. A function counts once for each command that had it as input.
type Comparison struct {
	Same, Different, Waived int
	// These count what was not compared, by cause. The functions of such a chunk are not known.
	Functions, Chunks map[string]int
	Notes             []string // a line for each of those
}

// Compared returns how many functions ran both before and after their passes.
func (c *Comparison) Compared() int { return c.Same + c.Different + c.Waived }

// SkipFunction counts a function that was not compared.
func (c *Comparison) SkipFunction(cause, note string) {
	c.Functions, c.Notes = withCount(c.Functions, cause, 1), append(c.Notes, note)
}

// SkipChunk counts a chunk that was not compared.
func (c *Comparison) SkipChunk(cause, note string) {
	c.Chunks, c.Notes = withCount(c.Chunks, cause, 1), append(c.Notes, note)
}

func withCount(counts map[string]int, cause string, n int) map[string]int {
	if counts == nil {
		counts = map[string]int{}
	}
	counts[cause] += n
	return counts
}

// Comparison returns the sum of the tests' comparisons, without their notes.
func (r Run) Comparison() *Comparison {
	sum := &Comparison{}
	for _, result := range r.Results {
		c := result.Comparison
		if c == nil {
			continue
		}
		sum.Same += c.Same
		sum.Different += c.Different
		sum.Waived += c.Waived
		for cause, n := range c.Functions {
			sum.Functions = withCount(sum.Functions, cause, n)
		}
		for cause, n := range c.Chunks {
			sum.Chunks = withCount(sum.Chunks, cause, n)
		}
	}
	return sum
}

// DescribeComparison says how many functions were compared, and why the rest were not. Under -v it
// names those. It returns "" if the run was not asked to compare any.
func (v View) DescribeComparison(run Run) string {
	if !run.Compares {
		return ""
	}
	var text strings.Builder
	for _, r := range run.sorted() {
		if v.Output != Off && r.Comparison != nil && len(r.Comparison.Notes) > 0 {
			fmt.Fprintf(&text, "Not compared in %s:\n%s\n", v.Path(r.Test.FilePath()), indented(strings.Join(r.Comparison.Notes, "\n")))
		}
	}
	c := run.Comparison()
	fmt.Fprintf(&text, "Functions compared before and after their passes: %d (%d the same, %d different, %d waived)\n",
		c.Compared(), c.Same, c.Different, c.Waived)
	listCauses(&text, "Functions not compared", c.Functions)
	listCauses(&text, "Chunks not compared at all", c.Chunks)
	if len(c.Functions)+len(c.Chunks) > 0 && v.Output == Off {
		text.WriteString("-v names each of those.\n")
	}
	return v.Guarded(text.String())
}

func listCauses(text *strings.Builder, title string, counts map[string]int) {
	total := 0
	for _, n := range counts {
		total += n
	}
	if total == 0 {
		return
	}
	fmt.Fprintf(text, "%s: %d\n", title, total)
	commonestFirst := func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) }
	for _, cause := range slices.SortedFunc(maps.Keys(counts), commonestFirst) {
		fmt.Fprintf(text, "%7d  %s\n", counts[cause], cause)
	}
}
