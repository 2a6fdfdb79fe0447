package harness

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/harness/config"
	"github.com/mlirtest/mlirtest/harness/report"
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
	t := &timings{seconds: make(map[string]float64, bytes.Count(text, []byte{'\n'}))}
	for line := range strings.Lines(string(text)) {
		number, path, _ := strings.Cut(strings.TrimSpace(line), " ")
		if seconds, err := strconv.ParseFloat(number, 64); err == nil && path != "" && !math.IsNaN(seconds) {
			t.set(strings.TrimLeft(path, " "), seconds)
		}
	}
	return t
}

// record adds results to their suites' files.
func (h history) record(results []*report.Result) error {
	changed := map[string]bool{}
	for _, r := range results {
		if r.Start.IsZero() {
			continue
		}
		seconds := r.Elapsed.Seconds()
		if r.Code.Failure {
			seconds = -max(seconds, 1e-6)
		}
		h.of(r.Test.Suite).set(r.Test.Path, seconds)
		changed[r.Test.Suite.ExecRoot] = true
	}
	var errs []error
	for _, root := range slices.Sorted(maps.Keys(changed)) {
		var text []byte
		for _, path := range h[root].paths {
			text = fmt.Appendf(text, "%e %s\n", h[root].seconds[path], path)
		}
		errs = append(errs, cmp.Or(os.MkdirAll(root, 0o777), source.ReplaceFile(filepath.Join(root, timesFile), text)))
	}
	return errors.Join(errs...)
}
