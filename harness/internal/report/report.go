// Package report shows the results of a test run: on the console, either as lit prints them or
// in a form made for people, and in the files that CI systems read.
package report

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/mlirtest/mlirtest/harness/internal/config"
)

// The result codes that lit defines. A suite's configuration may add others.
var (
	Excluded    = config.Code{Name: "EXCLUDED", Label: "Excluded"}
	Skipped     = config.Code{Name: "SKIPPED", Label: "Skipped"}
	Unsupported = config.Code{Name: "UNSUPPORTED", Label: "Unsupported"}
	Pass        = config.Code{Name: "PASS", Label: "Passed"}
	FlakyPass   = config.Code{Name: "FLAKYPASS", Label: "Passed With Retry"}
	XFail       = config.Code{Name: "XFAIL", Label: "Expectedly Failed"}
	Unresolved  = config.Code{Name: "UNRESOLVED", Label: "Unresolved", Failure: true}
	Timeout     = config.Code{Name: "TIMEOUT", Label: "Timed Out", Failure: true}
	Fail        = config.Code{Name: "FAIL", Label: "Failed", Failure: true}
	XPass       = config.Code{Name: "XPASS", Label: "Unexpectedly Passed", Failure: true}
)

// Result is how one test ended.
type Result struct {
	Test *config.Test
	config.Result

	Start       time.Time // zero if the test never started
	Worker      int       // which worker ran it, counted from 1
	Run, Runs   int       // under --repeat, which run this is, and of how many
	Cache       CacheUse
	Comparison  *Comparison  // under --verify-execution, if its commands passed
	KnownBug    *KnownBug    // the bug that it records, if any
	Explanation string       // why it failed, for a person; Output has lit's transcript
	Annotations []Annotation // the places that the explanation blames
	Diff        string       // what an update changed in the test
	UpdateNotes []string     // how, where that was not by mending its checks
	DryRun      bool         // the diff was not written
	Reviewed    bool         // the diff has been shown already
	Warnings    []string     // faults in the test that did not change its code
}

// KnownBug is a test's KNOWN-BUG line.
type KnownBug struct {
	Kind  string `json:"kind"` // crash, hang, error or wrong-output
	URL   string `json:"url"`
	Cause string `json:"fails_with,omitempty"` // which failure of that kind, if the line says
}

// Ran reports whether the test was tried, rather than left out or cut short.
func (r *Result) Ran() bool { return r.Code != Excluded && r.Code != Skipped }

// Run is the results of a whole run.
type Run struct {
	Results  []*Result
	Elapsed  time.Duration
	Codes    []config.Code // those that configurations added, in the order in which to list them
	Tools    []string      // the compilers that the tests ran, each with where it came from
	Compares bool          // --verify-execution was given
}

// Failed reports whether any test failed.
func (r Run) Failed() bool {
	return slices.ContainsFunc(r.Results, func(r *Result) bool { return r.Code.Failure })
}

// A group is the results that have one code.
type group struct {
	code    config.Code
	results []*Result
}

// groups returns the groups that are not empty, in lit's order, each sorted by name.
func (r Run) groups() []group {
	var groups []group
	index := func(code config.Code) int {
		i := slices.IndexFunc(groups, func(g group) bool { return g.code.Name == code.Name })
		if i < 0 {
			i, groups = len(groups), append(groups, group{code: code})
		}
		return i
	}
	standard := []config.Code{Excluded, Skipped, Unsupported, Pass, FlakyPass, XFail, Unresolved, Timeout, Fail, XPass}
	for _, code := range append(standard, r.Codes...) {
		index(code)
	}
	for _, result := range r.sorted() {
		i := index(result.Code)
		groups[i].results = append(groups[i].results, result)
	}
	return slices.DeleteFunc(groups, func(g group) bool { return len(g.results) == 0 })
}

func (r Run) sorted() []*Result {
	sorted := slices.Clone(r.Results)
	slices.SortStableFunc(sorted, func(a, b *Result) int { return ByName(a.Test, b.Test) })
	return sorted
}

// ByName orders tests by their suite's name and then by their path.
func ByName(a, b *config.Test) int {
	if a.Suite == b.Suite {
		return strings.Compare(a.Path, b.Path)
	}
	return strings.Compare(a.Name(), b.Name())
}

// bySuite splits items by the suite of their tests. Two suites may share a name.
func bySuite[T any](items []T, test func(T) *config.Test) [][]T {
	var suites [][]T
	index := map[*config.Suite]int{}
	for _, item := range items {
		i, seen := index[test(item).Suite]
		if !seen {
			i, suites = len(suites), append(suites, nil)
			index[test(item).Suite] = i
		}
		suites[i] = append(suites[i], item)
	}
	for _, suite := range suites {
		slices.SortStableFunc(suite, func(a, b T) int {
			return slices.Compare(strings.Split(test(a).Path, "/"), strings.Split(test(b).Path, "/"))
		})
	}
	slices.SortStableFunc(suites, func(a, b []T) int { return cmp.Compare(test(a[0]).Suite.Name, test(b[0]).Suite.Name) })
	return suites
}
