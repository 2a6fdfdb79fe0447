package harness_test

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/harness"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

// newHost returns a host with a tool for each way to end.
func newHost() *harness.Host {
	var calls atomic.Int32
	return &harness.Host{Tools: map[string]tool.Func{
		"succeed": func(context.Context, *tool.Call) int { return 0 },
		"refuse":  func(context.Context, *tool.Call) int { return 1 },
		"crash":   func(context.Context, *tool.Call) int { panic("on purpose") },
		"hang":    func(ctx context.Context, _ *tool.Call) int { <-ctx.Done(); return 1 },
		"stick":   func(context.Context, *tool.Call) int { select {} },
		"flake":   func(context.Context, *tool.Call) int { return max(0, 3-int(calls.Add(1))) },
	}}
}

// command returns a call of the command line in dir, which keeps all that it writes in there.
func command(dir string, output io.Writer, args ...string) *tool.Call {
	env := []string{"TEST_TMPDIR=" + dir}
	return &tool.Call{Name: "mlirtest", Args: args, Dir: dir, Env: env, Stdout: output, Stderr: output}
}

func TestVerdicts(t *testing.T) {
	bug := func(kind, run string) string {
		return "// KNOWN-BUG: " + kind + " https://example.com/1\n// XFAIL: *\n// RUN: " + run + "\n"
	}
	for name, test := range map[string]struct{ text, code, says string }{
		"pass":              {"RUN: succeed", "PASS", ""},
		"fail":              {"RUN: succeed\nRUN: refuse", "FAIL", "a.test:2:6: error: refuse exited with status 1"},
		"panic":             {"RUN: crash", "FAIL", "on purpose"},
		"timeout":           {"RUN: hang", "TIMEOUT", "still running after 1s"},
		"deaf to timeout":   {"RUN: stick", "TIMEOUT", "still running after 1s"},
		"no RUN line":       {"text", "UNRESOLVED", "no 'RUN:' line"},
		"bad shell":         {"RUN: succeed |", "UNRESOLVED", "a.test:1:"},
		"unsupported":       {"UNSUPPORTED: true\nRUN: refuse", "UNSUPPORTED", ""},
		"xfail":             {"XFAIL: *\nRUN: refuse", "XFAIL", ""},
		"xpass":             {"XFAIL: *\nRUN: succeed", "XPASS", "remove its XFAIL"},
		"enough retries":    {"ALLOW_RETRIES: 2\nRUN: flake", "FLAKYPASS", ""},
		"too few retries":   {"ALLOW_RETRIES: 1\nRUN: flake", "FAIL", ""},
		"known crash":       {bug("crash", "crash | count 1"), "XFAIL", ""},
		"known hang":        {bug("hang", "hang"), "XFAIL", ""},
		"known error":       {bug("error", "refuse | count 1"), "XFAIL", ""},
		"known output":      {bug("wrong-output", "succeed | count 1"), "XFAIL", ""},
		"known acceptance":  {bug("wrong-output", "not succeed"), "XFAIL", ""},
		"fixed bug":         {bug("crash", "succeed"), "XPASS", "a.test:1:4: error: this known bug is fixed"},
		"crash to error":    {bug("crash", "refuse"), "FAIL", "now fails with 'error'"},
		"output to crash":   {bug("wrong-output", "crash | count 1"), "FAIL", "now fails with 'crash'"},
		"error to hang":     {bug("error", "hang"), "TIMEOUT", "now fails with 'hang'"},
		"tool has gone":     {bug("error", "no-such-tool"), "FAIL", "no-such-tool"},
		"unknown kind":      {bug("oops", "refuse"), "UNRESOLVED", "expected 'KNOWN-BUG: crash|"},
		"bug without XFAIL": {"KNOWN-BUG: crash https://example.com/1\nRUN: crash", "UNRESOLVED", "needs an 'XFAIL: *'"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := testenv.WriteFiles(t, t.TempDir(), map[string]string{"a.test": test.text})
			var output strings.Builder
			status := newHost().Test(t.Context(), command(dir, &output, "--timeout=1", "a.test"))
			failed := strings.Contains(" FAIL TIMEOUT UNRESOLVED XPASS ", " "+test.code+" ")
			if !strings.HasPrefix(output.String(), test.code+": a.test") || !strings.Contains(output.String(), test.says) ||
				failed != (status == 1) {
				t.Errorf("want %s and %q, got status %d and:\n%s", test.code, test.says, status, &output)
			}
		})
	}
}

func TestRunFileShowsEachCommand(t *testing.T) {
	dir := testenv.WriteFiles(t, t.TempDir(), map[string]string{"a.test": "RUN: succeed\nRUN: echo text | count 2\nRUN: crash"})
	result, err := newHost().RunFile(t.Context(), filepath.Join(dir, "a.test"))
	testenv.Check(t, err)
	line, pipeline := result.Shell.Failure()
	got := []any{result.Code.Name, result.Symptom(), line.Line, pipeline.Stages[1].Args, pipeline.Stages[1].Stdin.String()}
	if diff := cmp.Diff([]any{"FAIL", harness.WrongOutput, 2, []string{"count", "2"}, "text\n"}, got); diff != "" {
		t.Error(diff)
	}
	if _, err := newHost().RunFile(t.Context(), filepath.Join(dir, "missing.test")); err == nil {
		t.Error("a missing file is no error")
	}
}

func manyTests(t testing.TB, n int, run func(i int) string) string {
	files := map[string]string{}
	for i := range n {
		files[fmt.Sprintf("suite/%d.test", i)] = "RUN: " + run(i)
	}
	return testenv.WriteFiles(t, t.TempDir(), files)
}

func TestOutputIsTheSameForAnyWorkersAndOrder(t *testing.T) {
	dir := manyTests(t, 60, func(i int) string { return []string{"succeed", "refuse", "succeed | count 1"}[i%3] })
	var want, got strings.Builder
	newHost().Test(t.Context(), command(dir, &want, "-j1", "suite"))
	newHost().Test(t.Context(), command(dir, &got, "-j9", "--shuffle", "--seed=1", "suite"))
	if diff := cmp.Diff(want.String(), got.String()); diff != "" || !strings.HasSuffix(got.String(), "20 passed, 40 failed\n") {
		t.Errorf("%s\n%s", diff, &got)
	}
}
