package hashstack_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/internal/hashstack"
)

func TestCandidatesAreNewestFirstAcrossGrowthAndTruncation(t *testing.T) {
	var s hashstack.Stack[int]
	for i := range 10_000 {
		s.Push(uint64(i%3000), i)
	}
	for _, c := range []struct {
		height int
		want   []int
	}{{10_000, []int{9007, 6007, 3007, 7}}, {6007, []int{3007, 7}}, {0, nil}} {
		s.Truncate(c.height)
		var got []int
		for _, entry := range s.Candidates(7) {
			got = append(got, *entry)
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("at height %d: %s", c.height, diff)
		}
	}
}
