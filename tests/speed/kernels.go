//go:build linux

package main

import (
	_ "embed"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/rogpeppe/go-internal/txtar"
)

//go:embed kernels.txtar
var kernels []byte

// unlowered is the name of an input that our runner takes in place of the lowered one.
const unlowered = "unlowered.mlir"

func runnerWorkloads() []workload {
	return []workload{
		{"mlir-runner: a tosa model with a convolution", program("model.mlir", true)},
		{"mlir-runner: the same, lowered", program("model.mlir", false)},
		{"mlir-runner: arithmetic on `i8`", program("bytes.mlir", false)},
		{"mlir-runner: arithmetic on `f16`", program("halves.mlir", false)},
		{"mlir-runner: vectors of eight `f32`", program("vectors.mlir", true)},
		{"mlir-runner: a quicksort", program("sort.mlir", false)},
		{"mlir-runner: a stencil", program("stencil.mlir", false)},
		{"mlir-runner: `linalg.matmul` on 8x8 tiles", program("tiles.mlir", true)},
		{"mlir-runner: `exp`, `sin`, `log` and `tanh` of `f32`", program("functions32.mlir", false)},
		{"mlir-runner: the same of `f64`", program("functions64.mlir", false)},
		{"mlir-runner: recursion with `alloca`s", program("stack.mlir", false)},
	}
}

// program lowers one of the kernels with our compiler. If asWritten is set, only LLVM runs that form.
func program(name string, asWritten bool) func(folder, string) []string {
	return func(in folder, _ string) []string {
		files := txtar.Parse(kernels).Files
		text := string(files[slices.IndexFunc(files, func(f txtar.File) bool { return f.Name == name })].Data)
		if asWritten {
			in.write(unlowered, text)
		}
		ours := filepath.Join(filepath.Dir(string(in)), "bin", "mlir-opt")
		lowered := must(exec.Command(ours, filepath.Join(string(in), in.write(name, text)), "--lower-to-llvm").Output())
		return []string{"mlir-runner", in.write("lowered.mlir", string(lowered)), "--entry-point-result=i64"}
	}
}
