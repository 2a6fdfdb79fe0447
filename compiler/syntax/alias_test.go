package syntax_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

func TestNestingLimitThroughAliases(t *testing.T) {
	for first, next := range map[string]string{
		"#a0 = 1":            "#a%d = [#a%d]",
		"!a0 = i1":           "!a%d = tuple<!a%d>",
		"#a0 = loc(unknown)": `#a%d = loc("n"(#a%d))`,
	} {
		lines := []string{first}
		for i := range syntax.MaxNesting + 1 {
			lines = append(lines, fmt.Sprintf(next, i+1, i))
		}
		_, err := syntax.Parse([]byte(strings.Join(lines, "\n")), anyDialect)
		if err == nil || !strings.Contains(err.Error(), "nesting is deeper than the limit") {
			t.Errorf("%s: got %v", next, err)
		}
	}
}

// FuzzAliases checks that the aliases and resources that we print can be read back.
func FuzzAliases(f *testing.F) {
	f.Add(`#m = affine_map<(d) -> (d + 1)> !t = memref<2xf32, #m>
		"x.a"() {a = !t, b = distinct[3]<#m>, c = dense_resource<r> : tensor<1xi8>} : () -> !t loc(#l)
		#l = loc(fused<#m>["a":1:2, callsite("b" at unknown)])
		{-# dialect_resources: {builtin: {r: "0x0100000001"}}, external_resources: {e: {k: true}} #-}`)
	f.Fuzz(func(t *testing.T, text string) {
		file, err := syntax.Parse([]byte(text), anyDialect)
		if err != nil || ir.Verify(file.Op) != nil || strings.Contains(text, `@""`) {
			return
		}
		printed := syntax.Print(file.Op, syntax.PrintOptions{DebugInfo: true, Resources: file.Resources})
		if _, err := syntax.Parse(printed, anyDialect); err != nil {
			t.Errorf("%v in:\n%s", err, printed)
		}
	})
}
