package checkpattern_test

import (
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/internal/checkpattern"
)

func TestVariables(t *testing.T) {
	for pattern, want := range map[string]string{
		"%[[A:.*]] = add %[[B]], [[$G]]":       "A: B $G",
		"[[X:[a-z]]] {{[[A]]}} [[[Y]]]":        "X: Y",
		"[[#%x,N:add(M, 0x1F) + @LINE]] [[#]]": "M N:",
		"[[@LINE+1]] [[9a]] [[OPEN":            "",
	} {
		var got []string
		for _, v := range checkpattern.Variables(pattern) {
			name := pattern[v.Offset:][:len(v.Name)]
			if v.Defines {
				name += ":"
			}
			got = append(got, name)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s has %q, want %q", pattern, got, want)
		}
	}
}
