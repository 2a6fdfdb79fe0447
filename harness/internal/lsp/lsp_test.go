package lsp

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/source"
	"github.com/mlirtest/mlirtest/internal/testenv"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// shout prints the lines of a file that are no comments, in capitals. A line that says "bad" is an error.
func shout(_ context.Context, call *tool.Call) int {
	if call.Args[0] == "--help" {
		_, _ = io.WriteString(call.Stdout, "  --loud[=<options>] - A pass\n  --split-input-file - No pass\n")
		return 0
	}
	text, _ := source.ReadFile(call.Path(call.Args[0]))
	verifier := verifydiag.NewVerifier(call.Stderr, call.Args[0], text, verifydiag.Options{})
	for i, line := range strings.Split(string(text), "\n") {
		if line = strings.TrimSpace(line); line == "bad" {
			verifier.Check(call.Stderr, verifydiag.Diagnostic{Severity: verifydiag.Error, File: call.Args[0], Line: i + 1, Column: 1, Message: "no good"})
		} else if line != "" && (!strings.HasPrefix(line, "//") || line == verifydiag.DefaultMarker) {
			_, _ = fmt.Fprintln(call.Stdout, strings.ToUpper(line))
		}
	}
	if !verifier.Finish(call.Stderr).OK() {
		return 1
	}
	return 0
}

func openTest(t *testing.T, contents string) *editor {
	return open(t, t.TempDir(), contents, nil, map[string]tool.Func{"shout-opt": shout})
}

const runLine = "// RUN: shout-opt %s --split-input-file --verify-diagnostics | FileCheck %s\n"

func TestFindingsAndTheirFixes(t *testing.T) {
	e := openTest(t, strings.ReplaceAll(runLine+"// CHECK: A\n// CHECK-NXT: B\n// CHECK: 😀é {{a(}}\n// CHECK: [[1]]\n", "\n", "\r\n"))
	found := e.diagnostics("CHECK-NXT")
	if len(found) != 3 || found[1].Range.Start != (protocol.Position{Line: 3, Character: 16}) || found[2].Range.Start.Line != 4 {
		t.Fatalf("got %+v", found)
	}
	var actions []struct {
		Title string
		Edit  changes
	}
	params := e.at("CHECK-^NXT")
	params["context"] = object{"only": []string{"quickfix"}, "diagnostics": []object{{"code": 7}}}
	e.call("textDocument/codeAction", params, &actions)
	if len(actions) != 2 {
		t.Fatalf("got %+v", actions)
	}
	e.apply(actions[0].Edit.Changes[e.uri]...)
	e.apply(actions[1].Edit.Changes[e.uri]...)
	e.wantIn(string(e.text.Data), "A\r\n// lint-allow: check-syntax\r\n// CHECK-NEXT: B\r\n")
	e.replace("😀é {{a(}}\r\n// CHECK: [[1]]", "C")
	e.diagnostics(`"diagnostics":[]`)
}

func TestOpeningAndSavingRunNothingUnlessAllowed(t *testing.T) {
	dir := t.TempDir()
	config := "open(__file__ + '.ran', 'w').close()\n"
	testenv.Check(t, os.WriteFile(filepath.Join(dir, "lit.cfg.py"), []byte(config), 0o666))
	t.Run("session", func(t *testing.T) {
		e := open(t, dir, "// RUN: %{own} --a | FileCheck %s > %S/ran\n// CHECK-NXT: A\n", nil, nil)
		e.diagnostics("CHECK-NXT")
		e.notify("textDocument/didSave", e.document())
		e.call("textDocument/completion", e.at("--^a"), nil)
		e.wantIn(e.hover("RUN: ^"), e.path, "once the test has run")
	})
	if left, _ := filepath.Glob(filepath.Join(dir, "*ran")); len(left) > 0 {
		t.Errorf("something ran, and wrote %v", left)
	}
}

func TestRunOnSave(t *testing.T) {
	e := openTest(t, runLine+"// CHECK: ADD [[X:[0-9]+]]\n// CHECK-NEXT: MUL [[X]] BY THREE\nadd 12\nmul 12 by four\n")
	e.wantIn(e.hover("^ADD"), "Run the test")
	e.notify("workspace/didChangeConfiguration", object{"settings": object{"mlirtest": object{"runOnSave": true}}})
	e.notify("textDocument/didSave", e.document())
	failed := e.diagnostics("expected string not found")
	if len(failed) != 1 || failed[0].Range.Start.Line != 2 {
		t.Fatalf("got %+v", failed)
	}
	e.wantIn(failed[0].Message, "MUL 12 BY FOUR")

	e.replace("// CHECK: ADD", "\n// CHECK: ADD")
	if moved := e.diagnostics(`"version":1`); len(moved) != 1 || moved[0].Range.Start.Line != 3 {
		t.Errorf("after a line was added, got %+v", moved)
	}
	e.wantIn(e.hover("^ADD"), "line 1 of the output", "ADD 12")
	e.wantIn(e.hover("MUL [[^X"), "`X`", "\n12\n")
	e.wantIn(e.hover("^MUL"), "did not hold")
	if elsewhere := e.hover("add ^12"); elsewhere != "" {
		t.Errorf("another server's text has a hover: %s", elsewhere)
	}
}

func TestUpdatesGoThroughTheEditor(t *testing.T) {
	const saved = runLine + "// CHECK: ONE\n// CHECK-NEXT: ADD TWO\none\nadd two\n"
	e := openTest(t, saved)
	e.replace("add two", "add three\nbad\nbad")
	e.execute(expectOnLine, 7)
	e.acceptEdit()
	e.wantText(runLine + "// CHECK: ONE\n// CHECK-NEXT: ADD TWO\none\nadd three\nbad\n// expected-error @below {{no good}}\nbad\n")
	e.execute(updateChecks, 1)
	e.acceptEdit()
	e.wantIn(string(e.text.Data), "// CHECK-NEXT: ADD THREE\n", "three\n// expected-error")
	e.execute(runTest, 1)
	await[object](e, "window/showMessage", "PASS")
	if onDisk := testenv.ReadFile(t, e.path); onDisk != saved {
		t.Errorf("the file was written:\n%s", onDisk)
	}

	e.execute(showOutput, 1)
	shown, _ := pathOf(await[struct{ URI string }](e, "window/showDocument", "").URI)
	e.wantIn(testenv.ReadFile(t, shown), "RUN at line 1", "ONE\nADD THREE\n")
}

func TestOneChunk(t *testing.T) {
	e := openTest(t, "// RUN: cat %S/beside.inc\n"+runLine+
		"// CHECK: WRONG\nfirst\n// -----\n// CHECK: SECOND\nsecond\n// -----\n// expected-error @below {{no good}}\nbad")
	testenv.Check(t, os.WriteFile(filepath.Join(filepath.Dir(e.path), "beside.inc"), nil, 0o666))
	var lenses []struct {
		Command struct {
			Command   string
			Arguments []any
		}
	}
	e.call("textDocument/codeLens", e.document(), &lenses)
	var verdicts []string
	for _, lens := range lenses {
		if lens.Command.Command == runChunk {
			e.call("workspace/executeCommand", lens.Command, nil)
			verdicts = append(verdicts, await[struct{ Message string }](e, "window/showMessage", "").Message[:4])
		}
	}
	if want := []string{"FAIL", "PASS", "PASS"}; !slices.Equal(verdicts, want) {
		t.Errorf("got %v, want %v", verdicts, want)
	}
}

func TestANewRunCancelsTheLast(t *testing.T) {
	started, ended := make(chan bool), make(chan bool)
	hang := func(ctx context.Context, _ *tool.Call) int {
		close(started)
		<-ctx.Done()
		close(ended)
		return 1
	}
	e := open(t, t.TempDir(), "RUN: hang\n", nil, map[string]tool.Func{"hang": hang})
	e.execute(runTest, 1)
	<-started
	e.replace("hang", "echo")
	e.execute(runTest, 1)
	<-ended
	e.wantIn(await[struct{ Message string }](e, "window/showMessage", "").Message, "PASS")
}

func TestVariables(t *testing.T) {
	const head = "// RUN: cat %s | FileCheck %s --check-prefixes=CHECK,A -DGIVEN=1\n// RUN: cat %s | FileCheck %s --check-prefixes=CHECK,B\n"
	e := openTest(t, head+"// A: a [[X:.*]]\n// B: b [[X:.*]] [[Y:.*]]\n// CHECK: use [[X]] [[Y]] [[GIVEN]]\n// CHECK: next [[X:.*]] [[X]]\n")
	lines := func(method, marked string) (numbers []uint32) {
		var found []protocol.Location
		params := e.at(marked)
		params["context"] = object{"includeDeclaration": true}
		e.call(method, params, &found)
		for _, l := range found {
			numbers = append(numbers, l.Range.Start.Line+1)
		}
		return numbers
	}
	if got := lines("textDocument/definition", "use [[^X"); !slices.Equal(got, []uint32{3, 4}) {
		t.Errorf("definitions on lines %v", got)
	}
	if got := lines("textDocument/references", "next [[^X"); !slices.Equal(got, []uint32{6, 6}) {
		t.Errorf("references on lines %v", got)
	}
	rename := func(marked, name string) (edit changes, err error) {
		params := e.at(marked)
		params["newName"] = name
		err = e.server.Call(t.Context(), "textDocument/rename", params, &edit)
		return edit, err
	}
	for _, refused := range [][3]string{{"a [[^X", "Y", "mixed up"}, {"a [[^X", "1x", "not a name"}, {"[[^GIVEN", "G", "-D flag"}} {
		if _, err := rename(refused[0], refused[1]); err == nil || !strings.Contains(err.Error(), refused[2]) {
			t.Errorf("renaming %s to %s: %v", refused[0], refused[1], err)
		}
	}
	edit, err := rename("a [[^X", "SUM")
	testenv.Check(t, err)
	e.apply(edit.Changes[e.uri]...)
	e.wantText(head + "// A: a [[SUM:.*]]\n// B: b [[SUM:.*]] [[Y:.*]]\n// CHECK: use [[SUM]] [[Y]] [[GIVEN]]\n// CHECK: next [[X:.*]] [[X]]\n")
}

func TestCompletion(t *testing.T) {
	dir := t.TempDir()
	testenv.Check(t, os.WriteFile(filepath.Join(dir, "mlirtest.toml"), []byte("[features]\nknown = [\"gpu\"]\n"), 0o666))
	e := open(t, dir, "// REQUIRES: g\n// RUN: shout-opt %s --lo | FileCheck %s --check-prefix=ARM\n"+
		"// ARM: [[REG:r.]] [[\n// X86-NEXT: b\n// AR\nplain\n", nil, map[string]tool.Func{"shout-opt": shout})
	for marked, want := range map[string]string{
		"REQUIRES: g^": "gpu", "--lo^": "--loud", "prefix=A^": "ARM X86", "]] [[^": "REG", "// AR^\n": "ARM-NEXT:", "pla^in": "",
	} {
		var items []struct{ Label string }
		e.call("textDocument/completion", e.at(marked), &items)
		var labels []string
		for _, item := range items {
			labels = append(labels, item.Label)
		}
		got := strings.Join(labels, " ")
		if !strings.Contains(got, want) || want == "" && got != "" || strings.Contains(got, "split-input-file") {
			t.Errorf("at %q: got %q, want %q", marked, got, want)
		}
	}
}

// FuzzAnalyze asks about every line of any text.
func FuzzAnalyze(f *testing.F) {
	f.Add(runLine + "// CHECK: [[A:.*]] [[#N:]] 😀\r\n// -----\n// CHECK-NXT: [[A]] {{(}}\n// expected-error @+9 {{x}}\n")
	f.Add("; DEFINE: %{a} = \\\n; DEFINE: ( b )\n; RUN: %{a} | FileCheck %s\n; XFAIL: *\n; KNOWN-BUG: crash url fails-with=\"x\"")
	test := config.Describe(f.Context(), filepath.Join(f.TempDir(), "a.mlir"), f.TempDir())
	f.Fuzz(func(t *testing.T, contents string) {
		a := analyze(test, newText([]byte(contents)))
		lines := strings.Count(contents, "\n") + 1
		for _, p := range a.problems {
			if int(p.Range.End.Line) >= lines {
				t.Errorf("%+v is outside the text", p)
			}
		}
		for _, b := range a.bindings(nil) {
			if got := contents[b.mention.Offset:b.mention.end()]; got != b.mention.Name {
				t.Errorf("a rename of %s would replace %q", b.mention.Name, got)
			}
		}
		if a.isTest() {
			a.onlyChunk(lines / 2)
			a.writtenPrefixes()
		}
	})
}

func BenchmarkAnalyze20000Lines(b *testing.B) {
	var text strings.Builder
	text.WriteString(runLine)
	for i := range 10000 {
		fmt.Fprintf(&text, "// CHECK: %%[[V%d:.*]] = arith.addi %%[[V%d]], %%{{.*}} : i32\n%%v%[1]d = arith.addi %%v%[2]d, %%c : i32\n", i+1, i)
	}
	test := config.Describe(b.Context(), filepath.Join(b.TempDir(), "large.mlir"), b.TempDir())
	for b.Loop() {
		if a := analyze(test, newText([]byte(text.String()))); len(a.bindings(nil)) != 20000 {
			b.Fatal("the variables were not found")
		}
	}
}
