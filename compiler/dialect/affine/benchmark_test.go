package affine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/dialect/affine"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// chain returns a loop in which each value follows by a step from the two before it, and is an index.
func chain(first, step string, length int) []byte {
	var text strings.Builder
	text.WriteString("func.func @f(%n: index, %m: memref<?xindex>) { affine.for %i = 0 to 100 {\n")
	a, b := first, first
	for i := range length {
		v := fmt.Sprintf("%%v%d", i)
		fmt.Fprintf(&text, "%s = %s\naffine.store %%n, %%m[%[1]s] : memref<?xindex>\n", v, strings.NewReplacer("A", a, "B", b).Replace(step))
		a, b = v, a
	}
	return []byte(text.String() + "}\nreturn }")
}

// BenchmarkChains verifies and canonicalizes long chains, whose cost must grow with their length alone.
func BenchmarkChains(b *testing.B) {
	config := syntax.Config{Registry: ir.NewRegistry(affine.Dialect, arith.Dialect, fn.Dialect)}
	for _, c := range []struct{ name, first, step string }{
		{"symbols", "%n", "arith.muli A, B : index"},
		{"sums", "%i", "affine.apply affine_map<(x) -> (x + 1)>(A)"},
		{"quotients", "%i", "affine.apply affine_map<(x) -> ((x * 5 + 1) floordiv 3)>(A)"},
		{"diamonds", "%i", "affine.apply affine_map<(x, y) -> (x floordiv 3 + y mod 7)>(A, B)"},
	} {
		for _, length := range []int{200, 2000} {
			text := chain(c.first, c.step, length)
			b.Run(fmt.Sprint(c.name, "/", length), func(b *testing.B) {
				for b.Loop() {
					module := ir.Must(syntax.Parse(text, config)).Op
					if err := ir.Verify(module); err != nil {
						b.Fatal(err)
					}
					if err := rewrite.Greedy(b.Context(), module, rewrite.CanonicalPatterns, rewrite.Config{TopDown: true}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
