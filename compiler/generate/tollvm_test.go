package generate_test

import (
	"slices"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/generate"
)

func TestLoweringsToLLVMKeepResults(t *testing.T) {
	t.Parallel()
	flat := []string{"expand-strided-metadata", "lower-affine", "convert-scf-to-cf"}
	stepwise := []string{"convert-arith-to-llvm", "convert-index-to-llvm", "convert-math-to-llvm", "convert-ub-to-llvm",
		"finalize-memref-to-llvm", "convert-func-to-llvm", "convert-cf-to-llvm"}
	const scalarsAndMemory = generate.All &^ (generate.Tensors | generate.Vectors)
	for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
		var passes []string
		switch seed % 3 {
		case 0:
			passes = slices.Concat(flat, []string{"convert-to-llvm"})
		case 1:
			passes = []string{"convert-polygeist-to-llvm=use-c-style-memref=0"}
		case 2:
			// Each of these may come first.
			first := int(seed / 3 % uint64(len(stepwise)))
			passes = slices.Concat(flat, stepwise[first:], stepwise[:first])
		}
		module := transformed(t, seed, scalarsAndMemory, append(passes, "reconcile-unrealized-casts"))
		for op := range module.Region(0).All() {
			if op.DialectName() != "llvm" {
				t.Fatalf("seed %d under %v: a '%s' remains", seed, passes, op.Name())
			}
		}
	}
}
