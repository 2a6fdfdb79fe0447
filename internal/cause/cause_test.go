package cause_test

import (
	"testing"

	"github.com/mlirtest/mlirtest/internal/cause"
)

func TestPortable(t *testing.T) {
	for text, want := range map[string]string{
		"UNREACHABLE executed at /src/llvm/Op.cpp:12!": "UNREACHABLE executed at PATH",
		`cannot open 'C:\tests\a.mlir'`:                "cannot open 'PATH'",
		"LLVM ERROR:  bad RUN: a/b":                    "LLVM ERROR bad RUN a/b",
	} {
		if got := cause.Portable(text); got != want || cause.Portable(got) != got {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestSameCrash(t *testing.T) {
	const recorded = "segmentation fault in mlir::fold"
	for dump, want := range map[string]bool{
		"": true,
		"Stack dump\n#0 0x1 mlir::Value::getType()\n#1 0x2 mlir::fold()": true,
		"Stack dump\n#0 0x1 mlir::parse()":                               false,
	} {
		if got := cause.SameCrash(recorded, cause.OfCrash(-11, dump), dump); got != want {
			t.Errorf("%q: got %v", dump, got)
		}
	}
	if cause.SameCrash(recorded, cause.OfCrash(-6, ""), "") {
		t.Error("another signal counts as the same crash")
	}
}
