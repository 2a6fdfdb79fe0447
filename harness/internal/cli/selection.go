package cli

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/internal/python"
)

// compileFilter reads a pattern as lit does: in Python's syntax, and ignoring case.
func compileFilter(pattern string) (func(name string) bool, error) {
	re := python.NewRegexp("(?i)" + pattern)
	return func(name string) bool {
		found, _ := re.Search(name) // the pattern was checked below
		return found
	}, re.Err()
}

// filtered returns the tests that pass --filter and --filter-out, sorted by name.
func (o *options) filtered(tests []*config.Test) []*config.Test {
	tests = slices.DeleteFunc(slices.Clone(tests), func(t *config.Test) bool {
		return o.filter != nil && !o.filter(t.Name()) || o.filterOut != nil && o.filterOut(t.Name())
	})
	slices.SortStableFunc(tests, report.ByName)
	return tests
}

// sharded deals sorted tests out in turn, and returns this shard's tests with a description.
// It looks at nothing but the order of the names, so that every machine deals alike.
func (o *options) sharded(tests []*config.Test) (chosen []*config.Test, description string) {
	if o.shardTimes != nil {
		return o.shardTimes.deal(tests, o.shard, o.Shards)
	}
	var preview []string
	for i, t := range tests {
		if i%o.Shards != o.shard-1 {
			continue
		}
		chosen = append(chosen, t)
		if len(chosen) <= 3 {
			preview = append(preview, strconv.Itoa(i+1))
		} else if len(chosen) == 4 {
			preview = append(preview, "...")
		}
	}
	return chosen, fmt.Sprintf("Selecting shard %d/%d = size %d/%d = tests #(%[2]d*k)+%[1]d = [%[5]s]",
		o.shard, o.Shards, len(chosen), len(tests), strings.Join(preview, ", "))
}

// ordered puts tests that are sorted by name in the order in which to start them, and applies --max-tests.
func (o *options) ordered(tests []*config.Test, past history) []*config.Test {
	switch o.Order {
	case "random":
		rand.New(rand.NewPCG(o.seed, 0)).Shuffle(len(tests), func(i, j int) { tests[i], tests[j] = tests[j], tests[i] })
	case "smart":
		sortByHistory(tests, past)
	}
	if o.maxTests > 0 {
		return tests[:min(o.maxTests, len(tests))]
	}
	return tests
}

// sortByHistory puts failures first, for quick news, and then slow tests, so that the workers end together.
func sortByHistory(tests []*config.Test, past history) {
	type entry struct {
		test          *config.Test
		passed, index int
		seconds       float64
	}
	entries := make([]entry, len(tests))
	for i, t := range tests {
		seconds, failed := past.last(t)
		entries[i] = entry{test: t, index: i, seconds: seconds}
		if !failed {
			entries[i].passed = 1
		}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(a.passed-b.passed, cmp.Compare(b.seconds, a.seconds), a.index-b.index)
	})
	for i, e := range entries {
		tests[i] = e.test
	}
}
