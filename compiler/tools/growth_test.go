package tools_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/tools"
)

// Each generate reads the one before twice, so copying every body into the next would double it.
func TestChainOfGeneratesStaysSmall(t *testing.T) {
	const links = 30
	var text strings.Builder
	text.WriteString("func.func @chain(%g0: tensor<2xi8>, %j: index) -> tensor<2xi8> {\n")
	for i := range links {
		fmt.Fprintf(&text, `%%g%d = tensor.generate { ^body(%%i: index):
			%%x = tensor.extract %%g%d[%%i] : tensor<2xi8>
			%%y = tensor.extract %%g%[2]d[%%j] : tensor<2xi8>
			%%z = arith.muli %%x, %%y : i8
			tensor.yield %%z : i8 } : tensor<2xi8>
			`, i+1, i)
	}
	fmt.Fprintf(&text, "return %%g%d : tensor<2xi8> }", links)
	got := run(t.Context(), tools.Standard().Opt, t.TempDir(), text.String(), "--canonicalize")
	if lines := strings.Count(got.Stdout, "\n"); got.Status != 0 || lines > 500*links {
		t.Errorf("status %d and %d lines: %s", got.Status, lines, got.Stderr)
	}
}

// The far part of a long chain is inlined from its top, and a link that stays still takes its callees.
func TestLongChainOfCalls(t *testing.T) {
	const links, kept = 700, 500
	var text strings.Builder
	text.WriteString("func.func private @f0(%x: i32) -> i32 { return %x : i32 }\n")
	for i := 1; i <= links; i++ {
		head := fmt.Sprintf("private @f%d(%%x: i32) -> i32", i)
		switch i {
		case kept:
			head += " attributes {no_inline}"
		case links:
			head = "@main(%x: i32) -> i32"
		}
		fmt.Fprintf(&text, `func.func %s { %%y = call @f%d(%%x) : (i32) -> i32
			%%z = arith.muli %%y, %%x : i32
			return %%z : i32 }
			`, head, i-1)
	}
	got := run(t.Context(), tools.Standard().Opt, t.TempDir(), text.String(), "--inline", "--verify-execution")
	for word, want := range map[string]int{"func.func": 2, "call @": 1, "arith.muli": links} {
		if n := strings.Count(got.Stdout, word); got.Status != 0 || n != want {
			t.Errorf("status %d, and %q %d times instead of %d: %s", got.Status, word, n, want, got.Stderr)
		}
	}
}

// Each value would need an argument in each block.
func TestManyLiveValuesInManyBlocksAreRefused(t *testing.T) {
	const n = 800
	var values, blocks strings.Builder
	for i := range n {
		fmt.Fprintf(&values, "%%c%d = arith.constant %[1]d : i32\n", i)
		fmt.Fprintf(&blocks, "cf.br ^b%d\n^b%[1]d: %%v%d = arith.addi %%v%[1]d, %%c%[1]d : i32\n", i, i+1)
	}
	text := fmt.Sprintf("func.func @f(%%v0: i32) {\n%s%sreturn }", &values, &blocks)
	for _, flag := range []string{"--maximize-ssa", "--lower-cf-to-handshake"} {
		got := run(t.Context(), tools.Standard().Opt, t.TempDir(), text, flag)
		if got.Status != 1 || !strings.Contains(got.Stderr, "more than the limit of 298060") {
			t.Errorf("%s: status %d: %.200s", flag, got.Status, got.Stderr)
		}
	}
}

// A constant expression spells out each operand, so each addition doubles the text.
func TestDoublingInitializerIsRefused(t *testing.T) {
	const links = 60
	var text strings.Builder
	text.WriteString("llvm.mlir.global @g() : i64 { %p = llvm.mlir.addressof @g : !llvm.ptr\n%v0 = llvm.ptrtoint %p : !llvm.ptr to i64\n")
	for i := range links {
		fmt.Fprintf(&text, "%%v%d = llvm.add %%v%d, %%v%[2]d : i64\n", i+1, i)
	}
	fmt.Fprintf(&text, "llvm.return %%v%d : i64 }", links)
	got := run(t.Context(), tools.Translate, t.TempDir(), text.String(), "--mlir-to-llvmir")
	if got.Status != 1 || !strings.Contains(got.Stderr, "more than the limit of 256 MiB") {
		t.Errorf("status %d: %.200s", got.Status, got.Stderr)
	}
}

func TestTooManyResultsForSPIRVAreRefused(t *testing.T) {
	types := strings.Repeat("i32, ", 1024) + "i32"
	text := fmt.Sprintf("func.func @f(%%x: i32) -> (%s) { return %s%%x : %[1]s }", types, strings.Repeat("%x, ", 1024))
	got := run(t.Context(), tools.Standard().Opt, t.TempDir(), text, "--convert-to-spirv")
	if got.Status != 1 || !strings.Contains(got.Stderr, "more than the limit of 1024 results") {
		t.Errorf("status %d: %.200s", got.Status, got.Stderr)
	}
}

// Each extraction is too far from its insertion to find it alone.
func TestExtractionsFromLongChainFold(t *testing.T) {
	const links = 600
	var insertions, extractions strings.Builder
	for i := range links {
		fmt.Fprintf(&insertions, "%%c%d = spirv.Constant %[1]d : i32\n%%a%d = spirv.CompositeInsert %%c%[1]d, %%a%[1]d[%[1]d : i32] : i32 into !t\n", i, i+1)
		fmt.Fprintf(&extractions, "%%e%d = spirv.CompositeExtract %%a%d[%[1]d : i32] : !t\nvector.print %%e%[1]d : i32\n", i, links)
	}
	text := fmt.Sprintf("!t = !spirv.array<%d x i32>\nfunc.func @f(%%a0: !t) {\n%s%sreturn }", links, &insertions, &extractions)
	got := run(t.Context(), tools.Standard().Opt, t.TempDir(), text, "--canonicalize")
	var want strings.Builder
	for i := range links {
		fmt.Fprintf(&want, "    vector.print %%cst%d_i32 : i32\n", i)
	}
	if !strings.Contains(got.Stdout, want.String()) {
		t.Errorf("status %d: %s%.2000s", got.Status, got.Stderr, got.Stdout)
	}
}

// These sizes pass the points at which the greedy driver and the joining of ifs change their order.
func TestReorderedRewritesFinish(t *testing.T) {
	for _, c := range []struct {
		shape, flag, word string
		size, want        int
	}{
		{"identity-chain", "--canonicalize=top-down=false max-iterations=1", "vector.print %arg0", 1500, 1500},
		{"forwarded-args", "--canonicalize=max-iterations=1", "vector.print %arg0", 1500, 1500},
		{"backward-rotation", "--sccp", "return %0 : i32", 100, 1},
		{"wide-loop-body", "--canonicalize=max-iterations=1", "arith.addi", 500, 0},
		{"joined-results", "--canonicalize=max-iterations=1", "scf.if", 700, 1},
	} {
		shapes := readShapes(t)
		input := shapes[slices.IndexFunc(shapes, func(s shape) bool { return s.name == c.shape })].text(c.size)
		got := run(t.Context(), tools.Standard().Opt, t.TempDir(), input, c.flag)
		if n := strings.Count(got.Stdout, c.word); got.Status != 0 || n != c.want {
			t.Errorf("%s: status %d, and %q %d times instead of %d: %s", c.shape, got.Status, c.word, n, c.want, got.Stderr)
		}
	}
}
