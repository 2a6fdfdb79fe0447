package tolinalg_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

// apply computes a whole result by a reference.
func apply(want reference, result string, in ...array) array {
	a := parseArray(result)
	each(a.shape, func(at []int) { a.data = append(a.data, want(in, at)) })
	return a
}

// input returns a random array, and a constant of its memory under a name.
func input(rng *rand.Rand, name, text string, strides ...int) (array, string) {
	a := apply(func([]array, []int) float64 { return sample(rng, "f32", false) / 4 }, text)
	memory := make([]string, len(a.data))
	each(a.shape, func(at []int) { memory[offset(strides, at)] = fmt.Sprintf("%.4f", a.at(at...)) })
	return a, fmt.Sprintf("%s = arith.constant dense<[%s]> : tensor<%dxf32>\n", name, strings.Join(memory, ", "), len(memory))
}

const networkMain = `
func.func @main() {
  %s
  %%out = call @network(%%image, %%filter, %%bias, %%weights)
    : (tensor<64xf32>, tensor<54xf32>, tensor<3xf32>, tensor<48xf32>) -> tensor<8xf32>
  affine.for %%i = 0 to 8 {
    %%x = tensor.extract %%out[%%i] : tensor<8xf32>
    vector.print %%x : f32
  }
  return
}`

func TestLLVMBufferizesEveryOperation(t *testing.T) {
	testenv.Need(t, "mlir-opt-22")
	var functions strings.Builder
	for i, o := range operations() {
		functions.WriteString(strings.Replace(o.instance(strideKinds[i%len(strideKinds)]).program, "@f", fmt.Sprint("@f", i), 1))
	}
	loops := testenv.Pipe(t, testenv.Call(t, functions.String(), tools.Opt, "--migraphx-to-linalg"),
		"mlir-opt-22", "--one-shot-bufferize=bufferize-function-boundaries", "--convert-linalg-to-loops")
	if strings.Contains(loops, "linalg.") || strings.Contains(loops, "tensor.") {
		t.Errorf("not all became loops over memory:\n%.2000s", loops)
	}
}

func TestNetworkRunsOnLLVM(t *testing.T) {
	network := testenv.ReadFile(t, "testdata/network.mlir")

	rng := rand.New(rand.NewPCG(3, 4))
	image, imageText := input(rng, "%image", "2x2x4x4xf32", 32, 1, 8, 2)
	filter, filterText := input(rng, "%filter", "3x2x3x3xf32", 18, 9, 3, 1)
	bias, biasText := input(rng, "%bias", "3x1x1xf32", 1, 0, 0)
	weights, weightsText := input(rng, "%weights", "12x4xf32", 1, 12)
	features := apply(window{[]int{1, 1}, []int{2, 2}, []int{1, 1}, 1}.convolve, "2x3x2x2xf32", image, filter)
	features = apply(binary(func(x, y float64) float64 { return max(x+y, 0) }), "2x3x2x2xf32", features, bias)
	features.shape = []int{2, 12}
	want := apply(softmax(1), "2x4xf32", apply(dot, "2x4xf32", features, weights))

	// The caller has the lowered signature, so it joins the module after the lowering.
	module := strings.TrimSuffix(strings.TrimSpace(testenv.Call(t, network, tools.Opt, "--migraphx-to-linalg")), "}")
	text := module + fmt.Sprintf(networkMain, imageText+filterText+biasText+weightsText) + "}"
	lowered := testenv.Pipe(t, text, "mlir-opt-22",
		"--one-shot-bufferize=bufferize-function-boundaries", "--convert-linalg-to-loops", "--expand-strided-metadata",
		"--lower-affine", "--convert-scf-to-cf", "--convert-vector-to-llvm", "--convert-to-llvm", "--reconcile-unrealized-casts")
	var got []float64
	for field := range strings.FieldsSeq(testenv.RunOnLLVM(t, lowered)) {
		x, _ := strconv.ParseFloat(field, 64)
		got = append(got, x)
	}
	if diff := cmp.Diff(want.data, got, cmpopts.EquateApprox(1e-4, 0)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
