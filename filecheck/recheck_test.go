package filecheck_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/filecheck"
)

func TestRecheckerAgreesWithCheck(t *testing.T) {
	const checks = `CHECK: map [[$M:[a-z]+]]
CHECK-LABEL: func a
CHECK-SAME: ([[X:[a-z]+]])
CHECK-NOT: bad
CHECK: use [[X]] [[#$N:]]
CHECK-LABEL: func b
CHECK-DAG: one
CHECK-DAG: two
CHECK-LABEL: func c
CHECK-NEXT: [[$M]] [[#$N+1]]
CHECK-NOT: bad`
	lines := strings.SplitAfter("map m\nfunc  a (x)\nother\nuse x 1\nfunc b\ntwo\none\nfunc c\r\nm 2\nend", "\n")
	for _, scoped := range []bool{false, true} {
		parsed, err := filecheck.Parse("checks", []byte(checks), filecheck.Options{EnableVarScope: scoped})
		if err != nil {
			t.Fatal(err)
		}
		if parsed.NewRechecker(t.Context(), []byte("map m")) != nil {
			t.Error("an input that fails has a rechecker")
		}
		rechecker := parsed.NewRechecker(t.Context(), []byte(strings.Join(lines, "")))
		for first := range lines {
			for end := first; end <= min(first+3, len(lines)); end++ {
				for _, text := range []string{"", "bad\n", "map n\n", "use x 2\n", "func a (y)\n", "one two\n", lines[first]} {
					whole := strings.Join(slices.Concat(lines[:first], []string{text}, lines[end:]), "")
					want := parsed.Check(t.Context(), "input", []byte(whole)) == nil
					if got := rechecker.HoldsWith(t.Context(), first, end, text); got != want {
						t.Errorf("lines %d to %d as %q: got %v, want %v", first, end, text, got, want)
					}
				}
			}
		}
	}
}
