package lint_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/lint"
	"github.com/mlirtest/mlirtest/internal/script"
)

// load makes a test of a native suite that has the feature "asserts" and knows "gpu".
func load(t testing.TB, text string) lint.Test {
	t.Helper()
	root, err := filepath.Abs("suite")
	if err != nil {
		t.Fatal(err)
	}
	test := lint.Test{Text: []byte(text), Test: &config.Test{
		Suite:  &config.Suite{SourceRoot: root, ExecRoot: root + "-out", Native: true},
		Config: &config.Config{Features: []string{"asserts", "target=arm"}, KnownFeatures: []string{"gpu"}},
		Path:   "a.mlir",
	}}
	if test.Script, err = script.Parse(test.Text); err != nil {
		t.Fatal(err)
	}
	test.Commands, err = test.Script.Expand(script.Expansion{
		Source: test.SourcePath(), TempBase: filepath.Join(test.Suite.ExecRoot, "Output", "a.mlir"), QuotePaths: true,
	})
	if err != nil {
		t.Fatal(err)
	}
	return test
}

func summarize(findings []lint.Finding) string {
	var lines []string
	for _, f := range findings {
		lines = append(lines, fmt.Sprintf("%d %s: %s", f.Line, f.Rule, f.Fix))
	}
	return strings.Join(lines, "\n")
}

// header reads every kind of directive, so that the line after it stands or falls alone.
const header = "// RUN: mlir-opt %s -verify-diagnostics -split-input-file | FileCheck %s --check-prefixes=CHECK,AVX2,ERROR\n"

func TestSlips(t *testing.T) {
	for line, want := range map[string]string{
		"// CHECK-LABLE: f":                        "check-syntax: did you mean CHECK-LABEL?",
		"// CHECK-NEXT\u00a0: f":                   "check-syntax: type ' ' in its place",
		"// CHECK-NOT:\u00a0f":                     "check-syntax: type ' ' in its place",
		"// CHECK-NOT: a\u200bb":                   "check-syntax: remove it",
		"// CHECK-\u200bNEXT: f":                   "check-syntax: remove it",
		"// AVX2\u2013NOT: f":                      "check-syntax: type '-' in its place",
		"// CHECK\uff1af":                          "check-syntax: type ':' in its place",
		"// \u0421HECK: f":                         "check-syntax: type 'C' in its place",
		"// RUN\uff1afalse":                        "run-syntax: type ':' in its place",
		"// XFAIL\u202f: *":                        "run-syntax: type ' ' in its place",
		"// a\r// RUN: false":                      "run-syntax: save the file with LF",
		"// expected\u2013error {{x}}":             "expected-syntax: type '-' in its place",
		"// expected-error\u00a0@below {{x}}":      "expected-syntax: type ' ' in its place",
		"f() /* expected-error {{x}} */":           "expected-syntax: use a // comment",
		"// \u2014--":                              "split-marker: type '-' in its place",
		"// CHECK-NXT: f":                          "check-syntax: did you mean CHECK-NEXT?",
		"// CHECK_NEXT: f":                         "check-syntax: did you mean CHECK-NEXT?",
		"// CHECKNEXT: f":                          "check-syntax: did you mean CHECK-NEXT?",
		"// CHECK--DAG: f":                         "check-syntax: did you mean CHECK-DAG?",
		"// Check-next: one more line":             "check-syntax: did you mean CHECK-NEXT?",
		"// check: func.func @f":                   "check-syntax: did you mean CHECK?",
		"// CHEKC: f":                              "check-syntax: did you mean CHECK?",
		"//CHCK-SAME: f":                           "check-syntax: did you mean CHECK-SAME?",
		"// CHECK-: f":                             "check-syntax: did you mean CHECK?",
		"return // AVX2-NTO: f":                    "check-syntax: did you mean AVX2-NOT?",
		"// CHECK-COUNT3: f":                       "check-syntax: did you mean CHECK-COUNT-3?",
		"// CHECK-COUNT: f":                        "check-syntax: give the number of matches, as in CHECK-COUNT-2",
		"// CHECK-LABEL-NOT: f":                    "check-syntax: write CHECK-LABEL or CHECK-NOT",
		"// CHECK{literal}: f":                     "check-syntax: did you mean CHECK{LITERAL}?",
		"// CHECK-DAG : f":                         "check-syntax: write CHECK-DAG:",
		"// CHECK NEXT: f":                         "check-syntax: write CHECK-NEXT:",
		"// CHECK=NEXT: f":                         "check-syntax: write CHECK-NEXT:",
		"// CHECK-NEXT; f":                         "check-syntax: write CHECK-NEXT:",
		"// CHECK %0 = arith.addi %a, %b : i32":    "check-syntax: write CHECK:",
		"// CHECK-SAME (%[[A:.*]]: i32)":           "check-syntax: write CHECK-SAME:",
		"// CHECK-EMPTY":                           "check-syntax: write CHECK-EMPTY:",
		"// AVX1-NEXT: f":                          "unused-prefix: add AVX1 to",
		"// CHECK-FAST: f":                         "unused-prefix: add CHECK-FAST to",
		"// CANON: arith.constant 0":               "unused-prefix: add CANON to",
		"// RNU: mlir-opt %s":                      "run-syntax: write RUN:",
		"// RUN : false":                           "run-syntax: write RUN:",
		"// RUN; false":                            "run-syntax: write RUN:",
		"// Run: mlir-opt %s":                      "run-syntax: write RUN:",
		"// RUN other-tool %s":                     "run-syntax: write RUN:",
		"// REQUIRE: gpu":                          "run-syntax: write REQUIRES:",
		"// Requires: asserts":                     "run-syntax: write REQUIRES:",
		"// XFAIL *":                               "run-syntax: write XFAIL:",
		"// UNSUPORTED: system-windows":            "run-syntax: write UNSUPPORTED:",
		"// DEFINE %{x} = y":                       "run-syntax: write DEFINE:",
		"// For the BACKEND.\n// RUN: false":       "run-syntax: reword",
		"// expect-error @+1 {{x}}":                "expected-syntax: did you mean expected-error?",
		"// expected_note {{x}}":                   "expected-syntax: did you mean expected-note?",
		"// Expected-warn@below {{x}}":             "expected-syntax: did you mean expected-warning?",
		"// expected error @+1 {{x}}":              "expected-syntax: did you mean expected-error?",
		"// expected-failure @+1 {{x}}":            "expected-syntax: did you mean expected-error?",
		"// expected-remark-regex {{x}}":           "expected-syntax: did you mean expected-remark-re?",
		"op // expected-error: {{x}}":              "expected-syntax: remove the colon",
		`// expected-error @+1 "x"`:                "expected-syntax: put the message",
		"// expected-error @+1 {{x}":               "expected-syntax: put the message",
		"// expected-error @+1 {{x}}.":             "expected-syntax: remove what follows",
		"// expected-error @bellow {{x}}":          "expected-syntax: before {{",
		"// expected-error +1 {{x}}":               "expected-syntax: before {{",
		"//-----":                                  "split-marker: write // -----",
		"  // ----\r":                              "split-marker: write // -----",
		"//  -----":                                "split-marker: write // -----",
		"// REQUIRES: gpu && !aserts":              "unknown-feature: did you mean asserts?",
		"// XFAIL: quantum":                        "unknown-feature: if it is a feature",
		"// RUN: env A=1":                          "bare-env: put the command after",
		"// RUN: cat %s | env A=1 | FileCheck %s":  "bare-env: put the command straight after",
		"// lint-allow: check-sintax is a mistake": "waiver-syntax: did you mean check-syntax?",
	} {
		if got := summarize(lint.Static(load(t, header+line))); !strings.HasPrefix(got, "2 "+want) ||
			strings.Contains(got, "\n") {
			t.Errorf("%s\n got: %s\nwant: 2 %s", line, got, want)
		}
	}
}

func TestProseAndSoundDirectives(t *testing.T) {
	for _, line := range []string{
		"// CHECK-COUNT-12: f",
		"// CHECK-NEXT{LITERAL}: [[a]]",
		"// CHECK: CHECK-LABLE: expected-eror {{x}}",
		"// COM: CHECK-LABLE: f",
		"// TODO-CHECK-NEXT: f",
		"// TODO: CHECK-LABLE should be caught",
		"// Check: the fold keeps the sign.",
		"// Check:",
		"// Checks: none yet",
		"// CHECK that %0 folds away",
		"// CHECK-DAG is needed, as the order varies",
		"// CHECK-NEXT lines pin {{.*}} down",
		"// CHECK-NOT, unlike the others, matches nothing",
		"// CHECK-LABEL splits the output into blocks.",
		"// AVX2 version",
		"// AVX2: f",
		"// error: bad %x",
		"// NOTE: x",
		"// PR1234: crash",
		"// SPDX-License-Identifier: Apache-2.0",
		"// BEFORE: %0 = arith.addi %a, %b",
		"// LHS: [[1, 2], [3, 4]]",
		"// RATIONALE: wide types are split in two.",
		"// https://example.com/a",
		"// Run the pass on %s twice",
		"// Run: twice, to be sure of it",
		"// RUN lines above use %s",
		"// Runs: 3",
		"// Requires: a canonical loop",
		"// Unsupported: i128",
		"// define %{x} before use is the rule, they say.",
		"// Expected error: none",
		"// Expected result: {1, 2}",
		"// expected errors are in another file",
		"// expected-error comments go above the operation",
		"// expected-error-re @below {{a {{.*}}}}",
		"// -----",
		"// --- Casts ---",
		"//----------------------------------------",
		"//--- part.mlir",
		`%0 = "a.b"() {s = "// CHEKC: x"} : () -> i32`,
		"// REQUIRES: gpu || system-windows, target=x86, {{.*}}-host",
		"// RUN: env A=1 | FileCheck %s",
		"// RUN: env > %t",
		"// END.\n// RUN false",
		"// lint-allow: check-syntax tests the parser\n// lint-allow: bare-env\n// CHECK-LABLE: f",
	} {
		if got := summarize(lint.Static(load(t, header+line))); got != "" {
			t.Errorf("%s\ngot: %s", line, got)
		}
	}
}

func TestWhatCommandsRead(t *testing.T) {
	const check, expectation = "\n// CHECK: f\n// CHECK-NEXT: g", "\n// expected-error {{x}}\n// expected-note {{y}}"
	for text, want := range map[string]lint.Rule{
		"// RUN: tool %s" + check:                                                lint.UnusedPrefix,
		"// RUN: tool | FileCheck %s -check-prefix A" + check:                    lint.UnusedPrefix,
		"// RUN: tool | FileCheck %S/other.txt" + check:                          lint.UnusedPrefix,
		"; RUN: tool | FileCheck %s\n; CHEK: f":                                  lint.CheckSyntax,
		"RUN: tool | FileCheck %s\nCHECK-NXT: f":                                 lint.CheckSyntax,
		"// RUN: not FileCheck %s\n// CHECK-DAG-NOT: f":                          "",
		"RUN: FileCheck %s < %s\nVALUE: 12":                                      "",
		"// RUN: not env A=1 /bin/FileCheck-22 --input-file %t %s" + check:       "",
		"// RUN: split-file %s %t && tool | FileCheck %t/part" + check:           "",
		"// RUN: sh -c 'tool | FileCheck %s'" + check:                            "",
		"// RUN: %S/check.py %s" + check:                                         "",
		"// RUN: tool %if gpu %{ | FileCheck %s %}" + check:                      "",
		"// RUN: tool | FileCheck %s --comment-prefixes=OFF,RUN\n// OFF: {{.*}}": "",
		"// RUN: mlir-opt %s" + expectation:                                      lint.UnusedExpected,
		"// RUN: mlir-opt %s | mlir-opt --verify-diagnostics" + expectation:      lint.UnusedExpected,
		"// RUN: sed s/T/i8/ %s | mlir-opt --verify-diagnostics" + expectation:   "",
		"// RUN: clang -cc1 -verify %s\n// expected-error@+1 2 {{x}} twice":      "",
		"// RUN: mlir-opt %s\n//-----":                                           "",
		"// RUN: mlir-opt %s --split-input-file='// ====='\n//=====\n//-----":    lint.SplitMarker,
		header + "// lint-allow: run-syntax\n// CHEK: f":                         lint.CheckSyntax,
		header + "// lint-allow: check-syntax\n// CHEK: f\n// CHEK: g":           lint.CheckSyntax,
	} {
		var got lint.Rule
		for _, f := range lint.Static(load(t, text)) {
			got += f.Rule
		}
		if got != want {
			t.Errorf("%s\ngot %q, want %q", text, got, want)
		}
	}
}

func TestLitSuitesMayNameUnseenFeatures(t *testing.T) {
	test := load(t, "// RUN: true\n// REQUIRES: cuda-runner, asserts2, \\\n// REQUIRES: assrets, system-linus\n")
	test.Suite.Native = false
	want := "3 unknown-feature: did you mean asserts?\n3 unknown-feature: did you mean system-linux?"
	if diff := cmp.Diff(want, summarize(lint.Static(test))); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyPlainSlipsInFeaturesAreFixed(t *testing.T) {
	for feature, wantEdit := range map[string]bool{"assrets": true, "cpu": false, "fast": false} {
		found := lint.Static(load(t, "// RUN: true\n// UNSUPPORTED: "+feature))
		if len(found) != 1 || (len(found[0].Edits) > 0) != wantEdit || strings.Contains(found[0].Fix, "false") {
			t.Errorf("%s: got %+v", feature, found)
		}
	}
}

func FuzzStatic(f *testing.F) {
	f.Add("// CHECK-COUNT-: {{x}}\n// expected-eror @+1 {{\n//-----\n// RUN env\n// XFAIL: a\n// CHECK{}: [[")
	f.Fuzz(func(t *testing.T, text string) {
		test := load(t, header)
		test.Text = append(test.Text, text...)
		lines := strings.Split(string(test.Text), "\n")
		for _, f := range lint.Static(test) {
			if f.Col < 1 || f.Col-1+f.Width > len(lines[f.Line-1]) {
				t.Errorf("%+v is outside its line", f)
			}
		}
	})
}

func BenchmarkStatic(b *testing.B) {
	test := load(b, header+strings.Repeat(`// Check that the sum folds.
// CHECK-LABEL: func.func @sum
// CHECK-NEXT: return %{{.*}} : i32
func.func @sum(%a: i32) -> i32 {
  return %a : i32
}
// -----
`, 1000))
	b.SetBytes(int64(len(test.Text)))
	for b.Loop() {
		lint.Static(test)
	}
}

func TestTextPastASCIIIsLeftAlone(t *testing.T) {
	for _, line := range []string{
		"//\u00a0CHECK: f", "// CHECK: a\u00a0b \u2013 c", "// CHECK-NOT: a \u2013 b", "// CHECK-NOT: \u200b",
		"// NOTE\uff1asee below", "// expected-error {{a\u00a0b}}", "// RUN: echo a\u2013b", "f(/*check=*/true)",
	} {
		if got := summarize(lint.Static(load(t, header+line))); got != "" {
			t.Errorf("%q: %s", line, got)
		}
	}
}
