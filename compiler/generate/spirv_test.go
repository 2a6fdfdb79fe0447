package generate_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/generate"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/internal/export/spirvbin"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

const forSPIRV = generate.Floats | generate.Index | generate.Rare | generate.Structured | generate.Branches |
	generate.Affine | generate.Calls | generate.Stack | generate.Heap | generate.MemRefArgs

func TestSPIRVModulesKeepResults(t *testing.T) {
	for _, options := range []string{"client-api=opencl", "client-api=vulkan", "use-64bit-index=true"} {
		t.Run(options, func(t *testing.T) {
			t.Parallel()
			for seed := *firstSeed; seed < *firstSeed+*programs/6; seed++ {
				root := transformed(t, seed, forSPIRV, []string{"convert-to-spirv=" + options})
				for op := range root.All() {
					if op != root && op.Def.Dialect() != spirv.Dialect {
						t.Fatalf("seed %d: '%s' remains", seed, op.Name())
					}
				}
			}
		})
	}
}

// The validator applies the rules of each client API, which are stricter than SPIR-V's own. It knows
// nothing of OpenCL's extension for 64-bit atomics.
func TestSPIRVModulesAreValidForTheirAPI(t *testing.T) {
	validator := testenv.Need(t, "spirv-val")
	for _, c := range []struct{ options, environment, atomic string }{
		{"client-api=opencl", "opencl2.2", "i32"},
		{"client-api=opencl use-64bit-index=true", "opencl2.2", "i32"},
		{"client-api=vulkan", "vulkan1.2", "i64"},
		{"client-api=vulkan use-64bit-index=true", "vulkan1.2", "i64"},
	} {
		t.Run(c.options, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "module.spv")
			for seed := *firstSeed; seed < *firstSeed+*programs/8; seed++ {
				text := asDeviceProgram(seed, c.atomic)
				binary, err := spirvbin.Export(compiled(t, text, "convert-to-spirv="+c.options).Body().First())
				if err == nil {
					err = os.WriteFile(path, binary, 0o600)
				}
				if err != nil {
					t.Fatalf("seed %d: %v", seed, err)
				}
				output, err := exec.CommandContext(t.Context(), validator, "--target-env", c.environment, path).CombinedOutput()
				if err != nil {
					t.Fatalf("seed %d: %v\n%s\n%s", seed, err, output, text)
				}
			}
		})
	}
}

// asDeviceProgram returns a seed's program with no public function but an entry point, since Vulkan
// exports nothing. That entry point works on buffers of a type that the seed chooses.
func asDeviceProgram(seed uint64, atomic string) string {
	elements := []string{"i8", "i16", "i32", "i64", "vector<2xi64>", "vector<3xi32>", "vector<3xi8>", "vector<4xi16>", "vector<3xi64>"}
	entry := `func.func @entry(%buffer: memref<4xT>, %counter: memref<A>) {
		%i = arith.constant 1 : index
		%x = memref.load %buffer[%i] : memref<4xT>
		%set = math.ctpop %x : T
		%leading = math.ctlz %set : T
		%trailing = math.cttz %leading : T
		memref.store %trailing, %buffer[%i] : memref<4xT>
		%one = arith.constant 1 : A
		%old = memref.atomic_rmw addi %one, %counter[] : (A, memref<A>) -> A
		return
	}`
	program := strings.Replace(generate.Program(seed, forSPIRV), "func.func @test", "func.func private @test", 1)
	return program + strings.NewReplacer("T", elements[seed%uint64(len(elements))], "A", atomic).Replace(entry)
}
