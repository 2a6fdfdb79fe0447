package cli

import (
	"testing"

	"github.com/mlirtest/mlirtest/harness/internal/config"
)

// FuzzTimes requires that whatever a record of times or a report holds, each test goes to one shard.
func FuzzTimes(f *testing.F) {
	f.Add("1.5e+00 a.mlir\r\n-2 b.mlir\nInf c.mlir\nNaN a.mlir")
	f.Add(`{"tests": [{"name": "s :: a.mlir", "elapsed": 1e300}]} {"tests": [{"name": "s :: b.mlir", "cached": true}]}`)
	suite := &config.Suite{Name: "s"}
	tests := []*config.Test{{Suite: suite, Path: "a.mlir"}, {Suite: suite, Path: "b.mlir"}, {Suite: suite, Path: "c.mlir"}}
	f.Fuzz(func(t *testing.T, text string) {
		seconds, err := timesInReports([]byte(text))
		if err != nil {
			seconds = parseTimings([]byte(text)).seconds
		}
		times := &shardTimes{seconds: seconds}
		first, _ := times.deal(tests, 1, 2)
		second, _ := times.deal(tests, 2, 2)
		if len(first) == 0 || len(second) == 0 || len(first)+len(second) != len(tests) {
			t.Errorf("the shards get %d and %d tests", len(first), len(second))
		}
	})
}
