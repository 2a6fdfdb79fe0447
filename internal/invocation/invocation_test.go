package invocation_test

import (
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/internal/invocation"
)

func TestToolAt(t *testing.T) {
	for program, want := range map[string]invocation.Tool{
		"/usr/bin/mlir-opt-22": "mlir-opt", `C:\llvm\FileCheck.EXE`: "FileCheck", "llc-18.1": "llc", "python3": "python3",
	} {
		if got := invocation.ToolAt(program); got != want {
			t.Errorf("ToolAt(%q) = %q, want %q", program, got, want)
		}
	}
}

func TestCommand(t *testing.T) {
	type facts struct {
		fileCheck, opt, examines, verifies bool
		marker                             string
	}
	for line, want := range map[string]facts{
		"":                                   {},
		"bin/FileCheck-22 a.mlir":            {fileCheck: true, examines: true},
		"filecheck.py a.mlir":                {fileCheck: true, examines: true},
		"mlir-runner --same-as=a b":          {examines: true},
		"my-opt -split-input-file a":         {opt: true, marker: "// -----"},
		"my-opt-3 --split-input-file=@@":     {opt: true, marker: "@@"},
		"cc --my-verify-diagnostics a.c":     {verifies: true},
		"cat verify-diagnostics.mlir my-opt": {},
	} {
		c := invocation.Command(strings.Fields(line))
		got := facts{c.Tool().IsFileCheck(), c.Tool().IsOpt(), c.OnlyExamines(), c.VerifiesDiagnostics(), c.SplitMarker()}
		if got != want {
			t.Errorf("%q: got %+v, want %+v", line, got, want)
		}
	}
}

func TestPassesAndFiles(t *testing.T) {
	type facts struct{ passes, input, output string }
	for line, want := range map[string]facts{
		"my-opt -o b.mlir a.mlir -cse --own-flag --tile=size=2 -split-input-file": {"cse() tile(size=2) ", "a.mlir", "b.mlir"},
		"my-opt --pass-pipeline any(cse) - -o -":                                  {"pass-pipeline(any(cse)) ", "", ""},
		"opt -S -passes gvn -O2 a.ll":                                             {"passes(gvn) O2() ", "a.ll", ""},
		"llc -O2 a.ll -o=a.s":                                                     {"", "a.ll", "a.s"},
	} {
		c := invocation.Command(strings.Fields(line))
		got := facts{output: c.Output()}
		for _, a := range c.Arguments(func(flag string) bool { return flag != "own-flag" }) {
			if a.RunsPasses() {
				got.passes += a.Name + "(" + a.Value + ") "
			}
		}
		if i := c.Input(func(string) bool { return true }); i >= 0 {
			got.input = c[i]
		}
		if got != want {
			t.Errorf("%q: got %+v, want %+v", line, got, want)
		}
	}
}
