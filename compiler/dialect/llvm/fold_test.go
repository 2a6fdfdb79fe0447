package llvm_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

func TestExtractionsFromALongChainFindTheLatestInsertion(t *testing.T) {
	const fields = 600
	var text strings.Builder
	fmt.Fprintf(&text, "!t = !llvm.array<%d x i32>\nllvm.func @f(%%a0: !t, %%p: !llvm.ptr) {\n", fields)
	for i := range 2 * fields {
		fmt.Fprintf(&text, "%%c%d = llvm.mlir.constant(%[1]d : i32) : i32\n", i)
		fmt.Fprintf(&text, "%%a%d = llvm.insertvalue %%c%d, %%a%[2]d[%d] : !t\n", i+1, i, i%fields)
	}
	var want, got []ir.Attr
	for i := range fields {
		fmt.Fprintf(&text, "%%e%d = llvm.extractvalue %%a%d[%[1]d] : !t\nllvm.store %%e%[1]d, %%p : i32, !llvm.ptr\n", i, 2*fields)
		want = append(want, ir.IntOf(ir.I32, int64(fields+i)))
	}
	module := ir.Must(syntax.Parse([]byte(text.String()+"llvm.return }"), syntax.Config{Registry: ir.NewRegistry(llvm.Dialect)})).Op
	if err := rewrite.Greedy(t.Context(), module, rewrite.CanonicalPatterns(nil), rewrite.Config{TopDown: true}); err != nil {
		t.Fatal(err)
	}
	for op := range module.All() {
		if op.Is(llvm.Store) {
			got = append(got, op.Operand(0).Constant())
		}
	}
	if diff := cmp.Diff(fmt.Sprint(want), fmt.Sprint(got)); diff != "" {
		t.Error(diff)
	}
}
