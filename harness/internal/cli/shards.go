package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/internal/source"
)

// shardTimes is the file that --shard-times names.
type shardTimes struct {
	file    os.FileInfo
	seconds map[string]float64 // by a test's name in a report, or by its path in a record of times
}

// readShardTimes refuses a file that gives no times. A job that went on without them would deal
// differently from the others, and some tests would run in no shard.
func readShardTimes(path string) (*shardTimes, error) {
	text, err := source.ReadFile(path)
	if err != nil {
		return nil, err
	}
	times := &shardTimes{seconds: parseTimings(text).seconds}
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		if times.seconds, err = timesInReports(text); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	if len(times.seconds) == 0 {
		return nil, fmt.Errorf("%s has no times: it is neither a report from --output nor a copy of %s", path, timesFile)
	}
	times.file, err = os.Stat(path)
	return times, err
}

// timesInReports reads one JSON report, or those of several shards one after another.
func timesInReports(text []byte) (map[string]float64, error) {
	seconds := map[string]float64{}
	for decoder := json.NewDecoder(bytes.NewReader(text)); decoder.More(); {
		var report struct {
			Tests []struct {
				Name    string
				Elapsed float64
				Cached  bool
			}
		}
		if err := decoder.Decode(&report); err != nil {
			return nil, err
		}
		for _, t := range report.Tests {
			if !t.Cached {
				seconds[t.Name] = t.Elapsed
			}
		}
	}
	return seconds, nil
}

// isRecordOf reports whether the file is one that running these tests would rewrite.
func (s *shardTimes) isRecordOf(tests []*config.Test) bool {
	seen := map[*config.Suite]bool{}
	for _, t := range tests {
		if seen[t.Suite] {
			continue
		}
		seen[t.Suite] = true
		if record, err := os.Stat(filepath.Join(t.Suite.ExecRoot, timesFile)); err == nil && os.SameFile(record, s.file) {
			return true
		}
	}
	return false
}

// deal gives each of the sorted tests, slowest first, to the shard that has least to do, and returns
// one shard's tests with a description. A test that the file lacks counts as an average one.
func (s *shardTimes) deal(tests []*config.Test, shard, shards int) (chosen []*config.Test, description string) {
	times := s.durations(tests)
	slowestFirst := slices.Clone(tests)
	slices.SortStableFunc(slowestFirst, func(a, b *config.Test) int { return cmp.Compare(times[b], times[a]) })
	loads := make([]time.Duration, min(shards, len(tests)))
	mine := map[*config.Test]bool{}
	var ours, total time.Duration
	for _, t := range slowestFirst {
		lightest := slices.Index(loads, slices.Min(loads))
		loads[lightest] += times[t]
		total += times[t]
		if lightest == shard-1 {
			mine[t] = true
			ours += times[t]
		}
	}
	chosen = slices.DeleteFunc(slices.Clone(tests), func(t *config.Test) bool { return !mine[t] })
	return chosen, fmt.Sprintf("Selecting shard %d/%d = size %d/%d = %.2fs of %.2fs",
		shard, shards, len(chosen), len(tests), ours.Seconds(), total.Seconds())
}

// durations are whole numbers, so that every machine adds them up alike.
func (s *shardTimes) durations(tests []*config.Test) map[*config.Test]time.Duration {
	const longest = 24 * 60 * 60 // seconds, which keeps the sums from overflowing
	times := map[*config.Test]time.Duration{}
	var sum time.Duration
	for _, t := range tests {
		seconds, known := s.seconds[t.Name()]
		if !known {
			seconds, known = s.seconds[t.Path]
		}
		if known {
			times[t] = max(time.Duration(min(max(seconds, -seconds), longest)*float64(time.Second)), time.Microsecond)
			sum += times[t]
		}
	}
	average := max(sum/time.Duration(max(len(times), 1)), time.Microsecond)
	for _, t := range tests {
		times[t] = cmp.Or(times[t], average)
	}
	return times
}
