package triage

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func noFile(string) string { return "" }

var commandSamples = map[string][]string{
	"I ran `mlir-opt -cse a.mlir` and it broke.":                                 {"mlir-opt -cse"},
	"Running mlir-opt --canonicalize, I get a crash.":                            {"mlir-opt --canonicalize"},
	"mlir-opt: /src/Casting.h:656: Assertion `x' failed.\n0  mlir-opt  0x0001 f": nil,
	"$ mlir-opt --version":                                                       nil,
	`C:\llvm\bin\mlir-opt.exe <input file> --cse 2>&1 | tee log`:                 {"mlir-opt --cse"},
	"me@host:~$ $LLVM/bin/mlir-opt-19 —cse < in.mlir > out.mlir":                 {"mlir-opt-19 --cse"},
	"mlir-opt a.mlir \\\n  --cse \\\n| circt-opt\n  --sccp\nThen it hangs.":      {"mlir-opt --cse | circt-opt --sccp"},
	"mlir-opt a.mlir --cse -o b.mlir && mlir-opt b.mlir --sccp":                  {"mlir-opt --cse | mlir-opt --sccp"},
	"mlir-opt a.mlir --cse\nmlir-opt a.mlir --cse --sccp":                        {"mlir-opt --cse --sccp", "mlir-opt --cse"},
	"mlir-opt x.mlir --pass-pipeline='m(\n  a,\n  b{x=1})'":                      {"mlir-opt --pass-pipeline=m(   a,   b{x=1})"},
	"0. Program arguments: ./mlir-opt --p=m(a, b{x=1 y=2}) t.mlir #0 0x1 f()":    {"mlir-opt --p=m(a, b{x=1 y=2})"},
	"0.\tProgram arguments: mlir-opt --tile=size=4 separate=1 t.mlir 1. In f":    {"mlir-opt --tile=size=4 separate=1"},
}

func TestCommandsInReports(t *testing.T) {
	for text, want := range commandSamples {
		var got []string
		for _, c := range readReport(text, noFile).commands {
			var stages []string
			for _, words := range c.stages {
				stages = append(stages, strings.Join(words, " "))
			}
			got = append(got, strings.Join(stages, " | "))
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q:\n%s", text, diff)
		}
	}
}

const function = "func.func @f(%a: i1) -> i1 {\n  return %a : i1\n}\n"

var snippetSamples = map[string][]string{
	"Look:\r\n" + strings.ReplaceAll(function, "\n", "\r\n") + "Thanks": {function},
	"```" + strings.TrimSpace(function) + "```":                         {function},
	"echo '" + function + "' | mlir-opt":                                {function},
	"#m = affine_map<(i) -> (i)>\n\n" + function + "\n" + function: {
		"#m = affine_map<(i) -> (i)>\n\n" + function + "\n" + function,
	},
	function + "becomes\n" + function:                                 {function, function},
	"<pre>func.func private @g() -&gt; i1</pre>":                      {"func.func private @g() -> i1\n"},
	"a.mlir:2:8: error: bad\n  %0 = arith.addi %a, %a : i1\n       ^": nil,
	"module loading is slow, e.g. scf.for loops\n#0 0x1 in f":         nil,
}

func TestSnippetsInReports(t *testing.T) {
	for text, want := range snippetSamples {
		var got []string
		for _, s := range readReport(text, noFile).snippets {
			got = append(got, s.text)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q:\n%s", text, diff)
		}
	}
}

// FuzzReport checks that no text makes the reader panic or hang.
func FuzzReport(f *testing.F) {
	for _, samples := range []map[string][]string{commandSamples, snippetSamples} {
		for text := range samples {
			f.Add(text)
		}
	}
	f.Add("+++ b/a.mlir\n@@ -1 +1 @@\n }\n+// RUN: not mlir-opt %s | FileCheck %s\n+module {\n+}\n")
	f.Add(`{-# external_resources: {mlir_reproducer: {pipeline: "a\22"}} #-}`)
	f.Fuzz(func(_ *testing.T, text string) { readReport(text, noFile).ranked() })
}
