package filecheck_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/filecheck"
)

// workload returns n lines of IR, and a directive for each in which THIS is the line's number and
// LAST is the number before it.
func workload(n int, directive string, shuffle bool) (checks, input string) {
	var lines strings.Builder
	directives := make([]string, n)
	for i := range n {
		fmt.Fprintf(&lines, "  %%v%d = arith.addi %%v%d, %%c%d : tensor<4xi32>\n", i+1, i, i%999)
		directives[i] = strings.NewReplacer("THIS", fmt.Sprint(i+1), "LAST", fmt.Sprint(i)).Replace(directive)
	}
	if shuffle {
		rand.New(rand.NewPCG(1, 1)).Shuffle(n, func(i, j int) { directives[i], directives[j] = directives[j], directives[i] })
	}
	return strings.Join(directives, "\n"), lines.String()
}

func BenchmarkParseAndCheck(b *testing.B) {
	for _, w := range []struct{ name, directive string }{
		{"literal", "CHECK: %vTHIS = arith.addi %vLAST,"},
		{"captures", "CHECK: %[[VTHIS:.*]] = arith.addi %[[VLAST]], %{{.*}} : tensor"},
		{"numeric", "CHECK: %v[[#]] = arith.addi %v[[#sub(THIS,1)]], %c[[#N:]]"},
		{"dag", "CHECK-DAG: %[[VTHIS:.*]] = arith.addi %vLAST,"},
		{"dag-repeated", "CHECK-DAG: arith.{{add|sub}}i"},
		{"not", "CHECK-NOT: %{{.*}} = arith.divsi %vLAST,"},
		{"globals", "CHECK-LABEL: %vTHIS =\nCHECK: %[[$VTHIS:v[0-9]+]],"},
	} {
		for _, lines := range []int{10_000, 100_000} {
			b.Run(fmt.Sprint(w.name, "/", lines), func(b *testing.B) {
				checks, input := workload(lines, w.directive, w.name == "dag")
				opts := filecheck.Options{Defines: []string{"V0=v0"}, EnableVarScope: true}
				for b.Loop() {
					if err := check(b, checks, input, opts); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
