package ir_test

import (
	"testing"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

func TestCalledFromEqualsCallSite(t *testing.T) {
	file := ir.FileLoc("a.mlir")
	op, inner, outer := file.At(1, 1), file.At(2, 1), file.At(3, 1)
	got := ir.CalledFrom(outer)(ir.CalledFrom(inner)(op))
	if want := ir.CallSiteLoc(op, ir.CallSiteLoc(inner, outer)); got.Canonical() != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if other := ir.CalledFrom(outer)(op); got.Canonical() == other.Canonical() {
		t.Errorf("%v equals %v", got, other)
	}
}
