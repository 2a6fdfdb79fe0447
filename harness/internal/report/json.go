package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/mlirtest/mlirtest/harness/internal/config"
)

// LitVersion is the release of lit whose output and reports these follow.
var LitVersion = [3]int{22, 1, 8}

// The fields of each document below are in the order of their keys, as lit's are.

func writeDocument(w io.Writer, document any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(document)
}

func writeTests[T any](w io.Writer, run Run, tests []T) error {
	return writeDocument(w, struct {
		Version [3]int  `json:"__version__"`
		Elapsed float64 `json:"elapsed"`
		Tests   []T     `json:"tests"`
	}{LitVersion, run.Elapsed.Seconds(), tests})
}

type jsonTest struct {
	Cached   bool                       `json:"cached,omitempty"`
	Code     string                     `json:"code"`
	Elapsed  *float64                   `json:"elapsed"`
	KnownBug *KnownBug                  `json:"known_bug,omitempty"`
	Metrics  map[string]json.RawMessage `json:"metrics,omitempty"`
	Name     string                     `json:"name"`
	Output   string                     `json:"output"`
}

func newJSONTest(name string, r config.Result, bug *KnownBug) jsonTest {
	test := jsonTest{Code: r.Code.Name, KnownBug: bug, Metrics: map[string]json.RawMessage{}, Name: name, Output: r.Output}
	if r.Elapsed > 0 {
		test.Elapsed = new(r.Elapsed.Seconds())
	}
	for _, m := range r.Metrics {
		test.Metrics[m.Name] = m.Value
	}
	return test
}

// WriteJSON writes the tests that ran in lit's JSON format.
func WriteJSON(w io.Writer, run Run) error {
	tests := []jsonTest{}
	for _, r := range run.sorted() {
		if !r.Ran() {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(r.Micro)) {
			tests = append(tests, newJSONTest(r.Test.Name()+":"+name, r.Micro[name], nil))
		}
		test := newJSONTest(r.Test.Name(), r.Result, r.KnownBug)
		test.Cached = r.Cache.Reused
		tests = append(tests, test)
	}
	return writeTests(w, run, tests)
}

type resultDBTest struct {
	Artifacts map[string]map[string][]byte `json:"artifacts"`
	Duration  string                       `json:"duration"`
	Expected  bool                         `json:"expected"`
	Start     string                       `json:"start_time"`
	Status    string                       `json:"status,omitempty"`
	Summary   string                       `json:"summary_html"`
	Tags      []map[string]string          `json:"tags,omitempty"`
	ID        string                       `json:"testId"`
}

func newResultDBTest(name string, r config.Result, parent *Result) resultDBTest {
	const artifact = "artifact-content-in-request"
	test := resultDBTest{
		Artifacts: map[string]map[string][]byte{artifact: {"contents": append([]byte{}, r.Output...)}},
		Duration:  fmt.Sprintf("%.9fs", cmp.Or(r.Elapsed, parent.Elapsed).Seconds()),
		Expected:  !r.Code.Failure,
		Start:     parent.Start.UTC().Format("2006-01-02T15:04:05.000000Z"),
		Summary:   `<p><text-artifact artifact-id="` + artifact + `"></p>`,
		ID:        name,
	}
	if bug := parent.KnownBug; bug != nil {
		test.Tags = []map[string]string{{"key": "known_bug", "value": bug.Kind + " " + bug.URL}}
	}
	if parent.Cache.Reused {
		test.Tags = append(test.Tags, map[string]string{"key": "cached", "value": "true"})
	}
	switch r.Code {
	case Pass, XPass, FlakyPass:
		test.Status = "PASS"
	case Fail, XFail:
		test.Status = "FAIL"
	case Unsupported, Skipped, Excluded:
		test.Status = "SKIP"
	case Unresolved, Timeout:
		test.Status = "ABORT"
	}
	return test
}

// WriteResultDB writes the tests that ran for LUCI's ResultDB.
func WriteResultDB(w io.Writer, run Run) error {
	tests := []resultDBTest{}
	for _, r := range run.sorted() {
		if !r.Ran() {
			continue
		}
		tests = append(tests, newResultDBTest(r.Test.Name(), r.Result, r))
		for _, name := range slices.Sorted(maps.Keys(r.Micro)) {
			tests = append(tests, newResultDBTest(r.Test.Name()+":"+name+"microres", r.Micro[name], r))
		}
	}
	return writeTests(w, run, tests)
}

// WriteTrace writes a timeline of the run, one row for each worker, in Chrome's trace format.
func WriteTrace(w io.Writer, run Run) error {
	type event struct {
		Duration int64  `json:"dur"`
		Name     string `json:"name"`
		Phase    string `json:"ph"`
		Process  int    `json:"pid"`
		Thread   int    `json:"tid"`
		Start    int64  `json:"ts"`
	}
	ran := slices.DeleteFunc(run.sorted(), func(r *Result) bool { return r.skipReason() != "" })
	var first time.Time
	for _, r := range ran {
		if first.IsZero() || r.Start.Before(first) {
			first = r.Start
		}
	}
	events := []event{}
	for _, r := range ran {
		events = append(events, event{
			r.Elapsed.Microseconds(), r.Test.Name(), "X", r.Worker, 1, r.Start.Sub(first).Microseconds(),
		})
	}
	return writeDocument(w, map[string][]event{"traceEvents": events})
}
