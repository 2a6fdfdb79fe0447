package compare_test

import (
	"bytes"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/compiler/compare"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/syntax"
	"github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/harness/tool"
)

// carelessMerge has the bug of LLVM's issue 94520: it merges identical blocks if their operations'
// results stay within them, and forgets that their arguments can be read elsewhere.
var carelessMerge = &pass.Def{Name: "careless-merge", On: "func.func", Run: func(_ *pass.Run, function *ir.Op) error {
	for kept := range function.Region(0).Blocks() {
		for other := kept.Next(); other != nil; other = other.Next() {
			if identical(kept, other) {
				other.ReplaceUses(kept)
				other.Erase()
				return nil
			}
		}
	}
	return nil
}}

func identical(a, b *ir.Block) bool {
	if a.Len() != b.Len() || !slices.Equal(a.ArgTypes(), b.ArgTypes()) {
		return false
	}
	var m ir.Mapping
	m.MapAll(a.Args(), b.Args())
	for x, y := a.First(), b.First(); x != nil; x, y = x.Next(), y.Next() {
		if x.Def != y.Def || !slices.Equal(m.Values(x.Operands()), y.Operands()) || !slices.Equal(x.Successors(), y.Successors()) {
			return false
		}
		m.MapAll(x.Results(), y.Results())
	}
	return true
}

func TestCatchesTheBlockMergeBug(t *testing.T) {
	source, err := os.Open("../../tests/reproducers/block-merge.mlir")
	if err != nil {
		t.Fatal(err)
	}
	defer source.Close()
	compiler := tools.Standard()
	compiler.Passes = append(compiler.Passes, carelessMerge)
	var stdout, stderr bytes.Buffer
	status := compiler.Opt(t.Context(), &tool.Call{
		Args: []string{"--cse", "--careless-merge", "--verify-execution"}, Stdin: source, Stdout: &stdout, Stderr: &stderr,
	})
	want := "error: pass 'careless-merge' changed the behaviour of @nested_loop()\n  before: returns 3\n  after:  returns 2\n"
	if status != 1 || stdout.Len() > 0 || !strings.Contains(stderr.String(), want) {
		t.Errorf("status %d, output %q and\n%s\nwant status 1, no output and\n%s", status, &stdout, &stderr, want)
	}
}

func parse(t *testing.T, text string) *ir.Op {
	t.Helper()
	file, err := syntax.Parse([]byte(text), syntax.Config{Name: "in.mlir", Registry: tools.Standard().Registry(), AllowUnregistered: true})
	if err == nil {
		err = ir.Verify(file.Op)
	}
	if err != nil {
		t.Fatal(err)
	}
	return file.Op
}

func TestCompare(t *testing.T) {
	for _, c := range []struct{ name, before, after, want string }{
		{"same", "%r = arith.addi %a, %a : i8", "%c = arith.constant 2 : i8\n%r = arith.muli %a, %c : i8", ""},
		{
			"wrong only at an edge", "%r = arith.minsi %a, %a : i8",
			"%c = arith.constant -127 : i8\n%r = arith.maxsi %a, %c : i8",
			"@f(-128)\n  before: returns -128\n  after:  returns -127",
		},
		{"undefined allows anything", "%r = arith.divui %a, %a : i8", "%r = arith.constant 1 : i8", ""},
		{
			"new undefined behaviour", "%r = arith.constant 1 : i8", "%r = arith.divui %a, %a : i8",
			"@f(0)\n  before: returns 1\n  after:  stops: undefined behaviour: division by zero (at in.mlir:2:6)",
		},
		{"poison allows anything", "%r = arith.addi %a, %a overflow<nsw> : i8", "%r = arith.addi %a, %a : i8", ""},
		{
			"new poison", "%r = arith.addi %a, %a : i8", "%r = arith.addi %a, %a overflow<nuw> : i8",
			"@f(-1)\n  before: returns -2\n  after:  returns poison",
		},
		{
			"lost output", "vector.print %a : i8\n%r = arith.constant 1 : i8", "%r = arith.constant 1 : i8",
			"@f(0)\n  before: returns 1, and prints \"0\\n\"\n  after:  returns 1, and prints \"\"",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			function := func(body string) *ir.Op { return parse(t, "func.func @f(%a: i8) -> i8 {\n"+body+"\nreturn %r : i8\n}") }
			report, err := compare.New(function(c.before), compare.Options{}).Compare(t.Context(), function(c.after))
			if err != nil {
				t.Fatal(err)
			}
			got := ""
			if report.Outcome() != compare.Same {
				got = report.Functions[0].String()
			}
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Errorf("mismatch (-want +got):\n%s", diff)
			}
		})
	}
}

// A function that has passed once is not run again until it, or what it calls, changes.
func TestHookNoticesLaterChanges(t *testing.T) {
	const sum = "(%a: i32) -> i32 { %r = arith.addi %a, %a : i32\nreturn %r : i32 }\n"
	const caller = "func.func @f(%a: i32) -> i32 { %r = call @g(%a) : (i32) -> i32\nreturn %r : i32 }\n"
	spoil := &pass.Def{Name: "spoil", On: "func.func", Run: func(_ *pass.Run, function *ir.Op) error {
		if body := function.Body(); function.SymbolName() == "g" {
			body.Last().SetOperand(0, body.Arg(0))
		}
		return nil
	}}
	compiler := tools.Standard()
	compiler.Passes = append(compiler.Passes, spoil)
	for _, text := range []string{"func.func @g" + sum, caller + "func.func private @g" + sum} {
		var stderr bytes.Buffer
		status := compiler.Opt(t.Context(), &tool.Call{
			Args:  []string{"--pass-pipeline=builtin.module(cse,func.func(cse,spoil))", "--verify-execution"},
			Stdin: strings.NewReader(text), Stdout: io.Discard, Stderr: &stderr,
		})
		if status != 1 || !strings.Contains(stderr.String(), "pass 'spoil' changed the behaviour of") {
			t.Errorf("status %d and %q for\n%s", status, &stderr, text)
		}
	}
}
