package num_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

func literal(x num.Float) string { return fmt.Sprintf("0x%X : %v", x.Bits().Big(false), x.Format()) }

// constantIn returns the text of the first constant's value.
func constantIn(text string) string {
	_, rest, _ := strings.Cut(text, "arith.constant ")
	value, _, _ := strings.Cut(rest, " : ")
	return value
}

func TestTextMatchesLLVM(t *testing.T) {
	var all []num.Float
	for _, f := range formats() {
		if f.Width() <= 8 {
			for word := range uint64(1) << f.Width() {
				all = append(all, num.FromWord(f, word))
			}
			continue
		}
		all = append(all, samples(f, 300)...)
		for exp := -22; exp <= 22; exp++ {
			for _, v := range []float64{1, 0.7, 9.999995, 1.234567, 1.2345678, 0x1.8p-20} {
				all = append(all, num.FromFloat64(f, v*math.Pow10(exp)))
			}
		}
	}
	var input strings.Builder
	for _, x := range all {
		fmt.Fprintln(&input, "arith.constant", literal(x))
	}
	lines := strings.Split(testenv.Pipe(t, input.String(), "mlir-opt-22"), "\n")[1:]
	for i, x := range all {
		if got, want := x.String(), constantIn(lines[i]); got != want {
			t.Errorf("%s prints as %s, want %s", literal(x), got, want)
		}
	}
}

// LLVM's folds are the reference for subnormals, overflow, signed zeros and NaNs.
func TestArithmeticMatchesLLVM(t *testing.T) {
	var input strings.Builder
	var cases []string
	var results []num.Float
	for _, f := range formats() {
		if !f.HasSign() || !f.HasNaN() {
			continue // LLVM folds to values that these formats cannot express.
		}
		all := samples(f, 10)
		for _, name := range []string{"arith.addf", "arith.mulf", "arith.divf", "arith.remf", "arith.maximumf"} {
			for i, x := range all {
				for j := i % 4; j < len(all); j += 4 {
					y := all[j]
					fmt.Fprintf(&input, "func.func @f%d() -> %v {\n%%x = arith.constant %s\n%%y = arith.constant %s\n"+
						"%%r = %s %%x, %%y : %[2]v\nreturn %%r : %[2]v\n}\n", len(cases), f, literal(x), literal(y), name)
					cases = append(cases, fmt.Sprintln(name, literal(x), literal(y)))
					results = append(results, binaryKernels[name].Eval(x, y))
				}
			}
		}
	}
	functions := strings.Split(testenv.Pipe(t, input.String(), "mlir-opt-22", "--canonicalize"), "func.func")[1:]
	for i, got := range results {
		if want := constantIn(functions[i]); got.String() != want {
			t.Errorf("%s gives %v, want %s", cases[i], got, want)
		}
	}
}
