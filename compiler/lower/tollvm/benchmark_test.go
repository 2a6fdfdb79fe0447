package tollvm_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/harness/tool"
)

func repeated(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format+"\n", i+1, i)
	}
	return text.String()
}

func inFunction(body string) string {
	return "func.func @f(%v0: index, %c: i1, %m: memref<?xindex>) {\n" + body + "return }"
}

// BenchmarkScaling lowers two sizes of each input, a factor of ten apart.
func BenchmarkScaling(b *testing.B) {
	for name, input := range map[string]func(n int) string{
		"calls": func(n int) string {
			return "func.func private @f0()\n" + repeated(n, "func.func @f%d() { call @f%d() : () -> ()\nreturn }")
		},
		"arithmetic": func(n int) string {
			function := "func.func @f%d(%%v0: i32) { // %d\n" + strings.ReplaceAll(repeated(100, "%%v%d = arith.muli %%v%d, %%v0 : i32"), "%", "%%")
			return repeated(n/10, function+"return }")
		},
		"loads":      func(n int) string { return inFunction(repeated(n, "%%v%d = memref.load %%m[%%v%d] : memref<?xindex>")) },
		"assertions": func(n int) string { return inFunction(repeated(n, `cf.assert %%c, "%d %d"`)) },
		"ifs": func(n int) string {
			return inFunction(repeated(n, "%%v%d = scf.if %%c -> index { scf.yield %%v%d : index } else { scf.yield %%v0 : index }"))
		},
	} {
		for _, n := range []int{2000, 20000} {
			b.Run(fmt.Sprintf("%s/%d", name, n), func(b *testing.B) {
				text := input(n)
				args := []string{"--convert-scf-to-cf", "--finalize-memref-to-llvm", "--convert-arith-to-llvm",
					"--convert-func-to-llvm", "--convert-cf-to-llvm", "--reconcile-unrealized-casts"}
				for b.Loop() {
					call := &tool.Call{Args: args, Stdin: strings.NewReader(text), Stdout: io.Discard, Stderr: b.Output()}
					if tools.Opt(b.Context(), call) != 0 {
						b.FailNow()
					}
				}
			})
		}
	}
}
