package expandvector_test

import (
	"flag"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

var seeds = flag.Uint64("seeds", 1, "how many random programs each test tries")

// functions is how many operations a program tries.
const functions = 57

const noResult = "--entry-point-result=void"

// compare reports the first function of a program whose output differs.
func compare(t *testing.T, program, how, want, got string) {
	t.Helper()
	wants, gots := strings.Split(want, "function "), strings.Split(got, "function ")
	for i := range min(len(wants), len(gots)) {
		if wants[i] != gots[i] {
			number, _, _ := strings.Cut(wants[i], "\n")
			_, source, _ := strings.Cut(program, "func.func private @f"+number+"(")
			source, _, _ = strings.Cut(source, "  return")
			t.Fatalf("after %s, function %sgives %s(%s", how, wants[i], gots[i], source)
		}
	}
	if len(gots) != functions+1 {
		t.Fatalf("after %s, %d functions ran", how, len(gots)-1)
	}
}

func TestLoweringsKeepTheMeaning(t *testing.T) {
	pipelines := []struct{ flags, gone string }{
		{"--lower-vector-mask", "{ vector.transfer"},
		{"--lower-vector-multi-reduction", "vector.multi_reduction"},
		{"--lower-vector-multi-reduction=lowering-strategy=inner-reduction", "vector.multi_reduction"},
		{"--convert-vector-to-scf", "{ vector.transfer"},
		{"--convert-vector-to-scf=full-unroll", "{ vector.transfer"},
		{"--convert-vector-to-llvm=vector-contract-lowering=dot", "= vector."},
		{"--convert-vector-to-llvm=force-32bit-vector-indices=0", "= vector."},
		{"--lower-to-llvm", " vector."},
	}
	for seed := range *seeds {
		for _, vscale := range []string{"--vscale=1", "--vscale=2"} {
			program := generate(seed, functions, vscale != "--vscale=1", false)
			want := testenv.Call(t, program, tools.Runner, noResult, vscale)
			for _, p := range pipelines {
				lowered := testenv.Call(t, program, tools.Opt, p.flags)
				if _, rest, found := strings.Cut(lowered, p.gone); found {
					t.Fatalf("seed %d: %s leaves %s%.200s", seed, p.flags, p.gone, rest)
				}
				compare(t, program, p.flags, want, testenv.Call(t, lowered, tools.Runner, noResult, vscale))
			}
		}
	}
}

func TestLoweredCodeRunsNatively(t *testing.T) {
	for seed := range *seeds {
		program := generate(seed, functions, false, false)
		lowered := testenv.Call(t, program, tools.Opt, "--lower-to-llvm")
		compare(t, program, "--lower-to-llvm", testenv.Call(t, program, tools.Runner, noResult), testenv.RunOnLLVM(t, lowered))
	}
}

// The meanings and our lowerings share their descriptions of operations, so a fault in one of those
// shows only beside MLIR's lowering. That fails by itself on a few programs after the first.
func TestMeaningsAgreeWithMLIR(t *testing.T) {
	for seed := range *seeds {
		program := generate(seed, functions, false, true)
		lowered := testenv.Pipe(t, program, "mlir-opt-22", "--lower-vector-mask", "--lower-vector-multi-reduction", "--convert-vector-to-scf",
			"--lower-affine", "--convert-scf-to-cf", "--convert-vector-to-llvm", "--convert-to-llvm", "--reconcile-unrealized-casts")
		compare(t, program, "MLIR's lowering", testenv.Call(t, program, tools.Runner, noResult), testenv.RunOnLLVM(t, lowered))
	}
}
