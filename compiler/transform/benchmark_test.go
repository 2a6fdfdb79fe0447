package transform_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/syntax"
	"github.com/mlirtest/mlirtest/compiler/tools"
)

// twinChains is two long chains of blocks that do the same.
func twinChains(n int) string {
	var text strings.Builder
	text.WriteString("func.func @f(%p: i1) {\ncf.cond_br %p, ^a0, ^b0\n")
	for _, chain := range "ab" {
		for i := range n {
			fmt.Fprintf(&text, "^%c%d: cf.assert %%p, \"\"\ncf.br ^%[1]c%[3]d\n", chain, i, i+1)
		}
		fmt.Fprintf(&text, "^%c%d: return\n", chain, n)
	}
	return text.String() + "}"
}

// callChain is a long chain of private functions that each call the one before.
func callChain(n int) string {
	var text strings.Builder
	text.WriteString("func.func private @f0() { return }\n")
	for i := range n {
		fmt.Fprintf(&text, "func.func private @f%d() { call @f%d() : () -> ()\nreturn }\n", i+1, i)
	}
	return text.String() + fmt.Sprintf("func.func @main() { call @f%d() : () -> ()\nreturn }", n)
}

// manyIfs is one block with many conditionals on one condition.
func manyIfs(n int) string {
	const pair = "cf.assert %p, \"\"\nscf.if %p { cf.assert %q, \"\" }\n"
	return "func.func @f(%p: i1, %q: i1) {\n" + strings.Repeat(pair, n) + "return }"
}

// BenchmarkScaling runs each pass on two sizes of input, a factor of ten apart.
func BenchmarkScaling(b *testing.B) {
	for _, c := range []struct {
		name, passes string
		input        func(n int) string
	}{
		{"join-blocks", "canonicalize", twinChains},
		{"merge-blocks", "canonicalize{enable-patterns=None region-simplify=aggressive}", twinChains},
		{"canonicalize-ifs", "canonicalize", manyIfs},
		{"lower-ifs", "convert-scf-to-cf", manyIfs},
		{"cse", "cse", twinChains},
		{"sccp", "sccp", callChain},
		{"inline", "inline", callChain},
	} {
		for _, n := range []int{1000, 10_000} {
			b.Run(fmt.Sprint(c.name, "/", n), func(b *testing.B) { benchmarkPasses(b, c.passes, c.input(n)) })
		}
	}
}

func benchmarkPasses(b *testing.B, passes, input string) {
	compiler := tools.Standard()
	pipeline, err := compiler.Passes.Parse("builtin.module(" + passes + ")")
	if err != nil {
		b.Fatal(err)
	}
	file, err := syntax.Parse([]byte(input), syntax.Config{Registry: compiler.Registry()})
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		b.StopTimer()
		module := file.Op.Clone(nil)
		b.StartTimer()
		if err := pipeline.Run(b.Context(), module, pass.Config{NoVerify: true}); err != nil {
			b.Fatal(err)
		}
	}
}
