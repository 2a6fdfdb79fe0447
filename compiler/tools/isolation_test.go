package tools_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
	"github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/harness/tool"
)

// refused is an interface that the verifier calls, and that no operation satisfies.
type refused struct{}

func (refused) Check(op *ir.Op) error { return op.Errorf("is refused by the meddler") }

// meddler changes how two operations of arith behave.
var meddler = ir.NewDialect("meddler", func(d *ir.Dialect) {
	d.Implement(arith.MulI, refused{})
	rewrite.Canonical(d, arith.AddI, "KeepLeft", func(op *ir.Op, r *rewrite.Rewriter) bool {
		r.Replace(op, op.Operand(0))
		return true
	})
})

func TestCompilersShareNothing(t *testing.T) {
	standard, meddling := tools.Standard(), tools.Standard()
	meddling.Dialects = append(meddling.Dialects, meddler)
	noLLVM := tools.Compiler{Dialects: []*ir.Dialect{arith.Dialect, fn.Dialect}, Passes: standard.Passes}

	const (
		add     = "func.func @f(%a: i8, %b: i8) -> i8 {\n%c = arith.addi %a, %b : i8\nreturn %c : i8\n}"
		mul     = "func.func @f(%a: i8, %b: i8) -> i8 {\n%c = arith.muli %a, %b : i8\nreturn %c : i8\n}"
		layout  = "module attributes {llvm.data_layout = 1} {}"
		noAlias = "func.func private @f(i8 {llvm.noalias})"
	)
	var all sync.WaitGroup
	for _, test := range []struct {
		name        string
		compiler    tools.Compiler
		input, want string
	}{
		{"a foreign pattern applies", meddling, add, "return %arg0"},
		{"and only there", standard, add, "arith.addi %arg0, %arg1"},
		{"a foreign interface applies", meddling, mul, "is refused by the meddler"},
		{"and only there", standard, mul, "arith.muli %arg0, %arg1"},
		{"llvm verifies its attribute", standard, layout, "error:"},
		{"and only there", noLLVM, layout, "module attributes {llvm.data_layout = 1 : i64}"},
		{"llvm verifies its argument attribute", standard, noAlias, "error:"},
		{"and only there", noLLVM, noAlias, "  func.func private @f(i8 {llvm.noalias})\n}"},
	} {
		all.Go(func() {
			for range 10 {
				var out strings.Builder
				test.compiler.Opt(t.Context(), &tool.Call{
					Name: "opt", Args: []string{"--canonicalize", "--allow-unregistered-dialect"},
					Stdin: strings.NewReader(test.input), Stdout: &out, Stderr: &out,
				})
				if !strings.Contains(out.String(), test.want) {
					t.Errorf("%s: want %q in:\n%s", test.name, test.want, &out)
					return
				}
			}
		})
	}
	all.Wait()
}
