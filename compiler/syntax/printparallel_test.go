package syntax_test

import (
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// A value that the whole module can see makes its functions print in turn.
func TestFunctionsPrintAsInTurn(t *testing.T) {
	const value = `%0 = "x.value"() : () -> i1` + "\n"
	for _, c := range []struct{ attrs, want string }{
		{"a = $", "a = 1999 : i64"},
		{"a = [affine_map<(d0) -> (d0 + $)>, affine_map<() -> ()>]", "a = [#map2000, #map1]"},
		{`a = loc("n"("f":$:1)), b = affine_set<(d0) : (d0 == $)>`, "a = #loc3999, b = #set1999"},
		{"a = distinct[$]<>, b = dense_resource<r$> : tensor<1xi8>", "a = distinct[1999]<>, b = dense_resource<r1999>"},
	} {
		var texts [2]string
		for i, last := range []string{"", value} {
			file, err := parseOn(4, functions(`"x.y"(%x) {`+c.attrs+"} : (i32) -> ()")+last)
			if err != nil {
				t.Fatal(err)
			}
			texts[i] = strings.Replace(string(syntax.Print(file.Op, syntax.PrintOptions{})), "  "+value, "", 1)
		}
		if !strings.Contains(texts[0], c.want) || texts[0] != texts[1] {
			t.Errorf("%s: want %q, and the same as in turn; got ...%s", c.attrs, c.want, texts[0][len(texts[0])-200:])
		}
	}
}
