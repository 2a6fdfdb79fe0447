package tools_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/harness/tool"
)

type outcome struct {
	Status         int
	Stdout, Stderr string
}

func run(ctx context.Context, f tool.Func, dir, input string, args ...string) outcome {
	var stdout, stderr strings.Builder
	status := f(ctx, &tool.Call{Name: "opt", Args: args, Dir: dir, Stdin: strings.NewReader(input), Stdout: &stdout, Stderr: &stderr})
	return outcome{status, stdout.String(), stderr.String()}
}

// withPass returns a tool whose only pass is --mine.
func withPass(body func(*pass.Run, *ir.Op) error) tool.Func {
	return tools.Compiler{Passes: pass.Registry{{Name: "mine", Run: body}}}.Opt
}

// parts returns a split file in which every other part is wrong.
func parts(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "func.func @f%d(%%a: i32) -> i%d {\n  return %%a : i32\n}\n// -----\n", i, 32+i%2)
	}
	return text.String()
}

func TestThreadsChangeNoOutput(t *testing.T) {
	args := []string{"--split-input-file", "--cse", "--mlir-print-ir-after-all"}
	want := run(t.Context(), tools.Opt, "", parts(500), append(args, "--mlir-disable-threading")...)
	if want.Status != 1 || strings.Count(want.Stderr, "error:") != 250 || strings.Count(want.Stdout, "func.func") != 250 {
		t.Fatalf("the sequential run is wrong: %+v", want)
	}
	if diff := cmp.Diff(want, run(t.Context(), tools.Opt, "", parts(500), args...)); diff != "" {
		t.Error(diff)
	}
}

func TestCancellationStopsThePipelineAndWritesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	runs := 0
	got := run(ctx, withPass(func(*pass.Run, *ir.Op) error { runs++; cancel(); return nil }), "", "", "--mine", "--mine")
	if diff := cmp.Diff(outcome{Status: 1}, got); diff != "" || runs != 1 {
		t.Errorf("%d runs\n%s", runs, diff)
	}
}

func TestVerifyEach(t *testing.T) {
	corrupt := withPass(func(_ *pass.Run, op *ir.Op) error { op.SetAttr("bare", ir.LocOf(ir.Loc{})); return nil })
	if got := run(t.Context(), corrupt, "", "", "--mine"); got.Status != 1 || !strings.Contains(got.Stderr, "found: 'bare'") {
		t.Errorf("invalid IR went unnoticed: %+v", got)
	}
	if got := run(t.Context(), corrupt, "", "", "--mine", "--verify-each=0"); got.Status != 0 || !strings.Contains(got.Stdout, `"builtin.module"`) {
		t.Errorf("invalid IR should print in the generic form: %+v", got)
	}
}

func TestRemarkShowsTheOperationAsItWas(t *testing.T) {
	eraser := withPass(func(r *pass.Run, module *ir.Op) error {
		r.Emit(module.PlainErrorf("emptying").WithSeverity(ir.Remark))
		module.Body().First().Erase()
		return nil
	})
	const input, pipeline = "module @a { module @gone {} } module @b { module {} }", "any(builtin.module(mine))"
	if got := run(t.Context(), eraser, "", input, "-p", pipeline); got.Status != 0 || !strings.Contains(got.Stderr, "  module @gone {\n") {
		t.Errorf("%+v", got)
	}
	if got := run(t.Context(), eraser, "", input, "-p", pipeline, "--mlir-diagnostic-verbosity-level=warnings"); got.Stderr != "" {
		t.Errorf("remarks were not hidden: %s", got.Stderr)
	}
}

func TestPanicLeavesAReproducer(t *testing.T) {
	dir, crash := t.TempDir(), errors.New("boom")
	defer func() {
		cause := recover()
		text, err := os.ReadFile(filepath.Join(dir, "r.mlir"))
		if cause != crash || err != nil || !strings.Contains(string(text), `pipeline: "builtin.module(mine)"`) {
			t.Errorf("panic %v, reproducer %q, %v", cause, text, err)
		}
	}()
	run(t.Context(), withPass(func(*pass.Run, *ir.Op) error { panic(crash) }), dir, "", "--mine", "--mlir-pass-pipeline-crash-reproducer=r.mlir")
}

func TestEncodingsGiveTheSameResult(t *testing.T) {
	clean := parts(2)
	utf16 := "\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00"
	want := run(t.Context(), tools.Opt, "", clean, "--split-input-file")
	for name, text := range map[string]string{"CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "BOM": "\ufeff" + clean, "UTF-16": utf16} {
		if diff := cmp.Diff(want, run(t.Context(), tools.Opt, "", text, "--split-input-file")); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestBytecodeIsRefusedByName(t *testing.T) {
	if got := run(t.Context(), tools.Opt, "", "ML\xefR\x0d"); got.Status != 1 || !strings.Contains(got.Stderr, "bytecode is not supported") {
		t.Errorf("%+v", got)
	}
}
