package suggest_test

import (
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/internal/suggest"
)

func TestDistance(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want int
	}{
		{"", "", 0}, {"", "abc", 3}, {"abc", "", 3}, {"kitten", "sitting", 3}, {"abcdef", "cdefab", 4}, {"LABLE", "LABEL", 2},
		{strings.Repeat("abc", 50), "x" + strings.Repeat("abc", 21) + "ac" + strings.Repeat("abc", 27) + "abd", 3},
	} {
		for limit := range 6 {
			if got, want := suggest.Distance(c.a, c.b, limit), min(c.want, limit+1); got != want {
				t.Errorf("Distance(%q, %q, %d) = %d, want %d", c.a, c.b, limit, got, want)
			}
		}
	}
}

func TestNearest(t *testing.T) {
	for name, want := range map[string]string{"LABLE": "LABEL", "NXT": "NEXT", "COUNT": "", "": ""} {
		if got, ok := suggest.Nearest(name, []string{"LABEL", "NEXT", "NOT"}); got != want || ok != (want != "") {
			t.Errorf("Nearest(%q) = %q, %v; want %q", name, got, ok, want)
		}
	}
}
