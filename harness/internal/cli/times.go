package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/harness/internal/run"
	"github.com/mlirtest/mlirtest/internal/source"
)

// timesFile is shared with lit. Each line has seconds, negative for a failure, and a test's path.
const timesFile = ".lit_test_times.txt"

// timings is the contents of one such file.
type timings struct {
	paths   []string // in the file's order
	seconds map[string]float64
}

func (t *timings) set(path string, seconds float64) {
	if _, known := t.seconds[path]; !known {
		t.paths = append(t.paths, path)
	}
	t.seconds[path] = seconds
}

// history is how tests did when they last ran. Its keys are exec roots, which suites may share.
type history map[string]*timings

func (h history) of(suite *config.Suite) *timings {
	if h[suite.ExecRoot] == nil {
		h[suite.ExecRoot] = readTimings(suite)
	}
	return h[suite.ExecRoot]
}

// last returns a test's time, which is zero if it is new, and whether it failed.
func (h history) last(t *config.Test) (seconds float64, failed bool) {
	seconds = h.of(t.Suite).seconds[t.Path]
	return math.Abs(seconds), seconds < 0
}

// readTimings passes over whatever it cannot read, since the file only saves time.
func readTimings(suite *config.Suite) *timings {
	text, err := source.ReadFile(filepath.Join(suite.ExecRoot, timesFile))
	if err != nil {
		text, _ = source.ReadFile(filepath.Join(suite.SourceRoot, timesFile))
	}
	return parseTimings(text)
}

func parseTimings(text []byte) *timings {
	t := &timings{seconds: make(map[string]float64, bytes.Count(text, []byte{'\n'}))}
	for line := range strings.Lines(string(text)) {
		number, path, _ := strings.Cut(strings.TrimSpace(line), " ")
		if seconds, err := strconv.ParseFloat(number, 64); err == nil && path != "" && !math.IsNaN(seconds) {
			t.set(strings.TrimLeft(path, " "), seconds)
		}
	}
	return t
}

// recordTimes adds results to their suites' files.
func recordTimes(results []*report.Result) error {
	byRoot := map[string][]*report.Result{}
	for _, r := range results {
		root := r.Test.Suite.ExecRoot
		if !r.Start.IsZero() && !r.Cache.Reused {
			byRoot[root] = append(byRoot[root], r)
		}
	}
	var errs []error
	for _, root := range slices.Sorted(maps.Keys(byRoot)) {
		errs = append(errs, addTimes(byRoot[root][0].Test.Suite, byRoot[root]))
	}
	return errors.Join(errs...)
}

// addTimes reads the file afresh, under a lock, to keep what other runs have recorded meanwhile.
func addTimes(suite *config.Suite, results []*report.Result) error {
	if err := os.MkdirAll(suite.ExecRoot, 0o777); err != nil {
		return err
	}
	// The results of an interrupted run are recorded too.
	defer run.Lock(context.Background(), filepath.Join(suite.ExecRoot, run.OutputDir, timesFile))()
	t := readTimings(suite)
	for _, r := range results {
		seconds := r.Elapsed.Seconds()
		if r.Code.Failure {
			seconds = -max(seconds, 1e-6)
		}
		t.set(r.Test.Path, seconds)
	}
	var text []byte
	for _, path := range t.paths {
		text = fmt.Appendf(text, "%e %s\n", t.seconds[path], path)
	}
	return source.ReplaceFile(filepath.Join(suite.ExecRoot, timesFile), text)
}
