package report

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/internal/source"
)

// Level selects tests by their results.
type Level int

// The levels, each of which includes the one before.
const (
	Off Level = iota
	Failed
	All
)

// includes reports whether the level selects a result with this code.
func (l Level) includes(code config.Code) bool { return l == All || l == Failed && code.Failure }

// View says what a [Console] shows.
type View struct {
	Results       Level           // which tests get a result line
	Output        Level           // whose transcripts follow that line
	Progress      bool            // show a progress bar
	Terse         bool            // count only failures in the summary
	Histogram     bool            // show the slowest tests
	RelativePaths bool            // list tests by path rather than by name
	Shown         map[string]bool // the codes, besides failures, whose tests the summary lists

	Dir   string // what paths are shown relative to
	Width int    // the terminal's width, or 0 if the output is not a terminal
	Color bool
	// Workspace is the top of the repository under GitHub Actions, and otherwise empty.
	Workspace string
}

// showsOutput reports whether a test's transcript is wanted. One that passed only when it was
// retried has failures to show.
func (v View) showsOutput(r *Result) bool {
	return v.Output.includes(r.Code) || v.Output == Failed && r.Code == FlakyPass
}

func (v View) showsResult(r *Result) bool { return v.Results.includes(r.Code) || v.showsOutput(r) }

// Console shows a run as it goes. Its methods must not be called concurrently.
type Console interface {
	// Begin announces the tests that will run, out of those that were discovered.
	Begin(tests []*config.Test, discovered, workers int)
	// Finish takes each test's result as it arrives.
	Finish(r *Result)
	// End follows the last result.
	End()
	// Summarize takes the results of all tests, including those that never ran.
	Summarize(run Run)
}

// screen gathers text, so that each piece of news costs one write.
type screen struct {
	View
	out  io.Writer
	text bytes.Buffer
}

func (s *screen) printf(format string, args ...any) { fmt.Fprintf(&s.text, format, args...) }

// flush ignores errors: a closed console must not keep the reports from being written.
func (s *screen) flush() { _, _ = s.text.WriteTo(s.out) }

// Path returns the shortest way to name a file from the view's directory.
func (v View) Path(file string) string {
	if relative, err := filepath.Rel(v.Dir, file); err == nil && len(relative) < len(file) {
		file = relative
	}
	return filepath.ToSlash(file) // which every shell on Windows takes without quotes
}

// describeUpdate returns the diff of a test that was updated.
func (s *screen) describeUpdate(r *Result) string {
	heading := "UPDATED"
	if r.DryRun {
		heading = "WOULD UPDATE"
	}
	text := fmt.Sprintf("%s: %s\n", heading, s.Path(r.Test.FilePath()))
	if r.Reviewed {
		return text
	}
	text += s.ColoredDiff(r.Diff)
	for _, note := range r.UpdateNotes {
		text += "note: " + note + "\n"
	}
	return text
}

// ColoredDiff returns a unified diff in colour, if the view has any.
func (v View) ColoredDiff(diff string) string {
	var text []byte
	for line := range strings.Lines(diff) {
		style := map[byte]source.Style{'-': source.Red, '+': source.Green, '@': source.Blue}[line[0]]
		text = append(style.Append(text, strings.TrimSuffix(line, "\n"), v.Color), '\n')
	}
	return string(text)
}

// printMetrics shows what a test's format measured.
func (s *screen) printMetrics(r *Result) {
	if len(r.Metrics) > 0 {
		stars := strings.Repeat("*", 10)
		s.printf("%s TEST '%s' RESULTS %[1]s\n", stars, r.Test.Name())
		for _, m := range r.Metrics {
			s.printf("%s: %s \n", m.Name, m.Text)
		}
		s.printf("%s\n", stars)
	}
	for _, name := range slices.Sorted(maps.Keys(r.Micro)) {
		s.printf("*** MICRO-TEST: %s\n", name)
		for _, m := range r.Micro[name].Metrics {
			s.printf("    %s:  %s \n", m.Name, m.Text)
		}
	}
}

// printKnownBugs lists the known bugs that still hold.
func (s *screen) printKnownBugs(run Run) {
	var bugs []string
	for _, r := range run.sorted() {
		if r.KnownBug != nil && r.Code == XFail {
			bugs = append(bugs, fmt.Sprintf("  %s: %s %s\n", s.Path(r.Test.FilePath()), r.KnownBug.Kind, r.KnownBug.URL))
		}
	}
	if len(bugs) > 0 && !s.Terse {
		s.printf("\nKnown bugs (%d):\n%s", len(bugs), strings.Join(bugs, ""))
	}
}

// ListWarnings shows the faults that failed no test, or returns "" if there are none.
func ListWarnings(run Run) string {
	var warnings []string
	for _, r := range run.sorted() {
		warnings = append(warnings, r.Warnings...)
	}
	if len(warnings) == 0 {
		return ""
	}
	return fmt.Sprintf("\nFindings that would fail their tests under --strict (%d):\n%s", len(warnings), strings.Join(warnings, ""))
}
