package generate_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/export/spirvbin"
	"github.com/mlirtest/mlirtest/compiler/generate"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

const forSPIRV = generate.Floats | generate.Index | generate.Rare | generate.Structured | generate.Branches |
	generate.Affine | generate.Calls | generate.Stack | generate.Heap | generate.MemRefArgs

func TestSPIRVModulesKeepResultsAndAreValid(t *testing.T) {
	for _, options := range []string{"client-api=opencl", "client-api=vulkan", "use-64bit-index=true"} {
		t.Run(options, func(t *testing.T) {
			t.Parallel()
			var modules []*ir.Op
			for seed := *firstSeed; seed < *firstSeed+*programs/6; seed++ {
				root := transformed(t, seed, forSPIRV, []string{"convert-to-spirv=" + options})
				for op := range root.All() {
					if op != root && op.Def.Dialect() != spirv.Dialect {
						t.Fatalf("seed %d: '%s' remains", seed, op.Name())
					}
				}
				modules = append(modules, root.Body().First())
			}
			t.Run("spirv-val", func(t *testing.T) { validate(t, modules) })
		})
	}
}

func validate(t *testing.T, modules []*ir.Op) {
	validator := testenv.Need(t, "spirv-val")
	path := filepath.Join(t.TempDir(), "module.spv")
	for i, module := range modules {
		seed := *firstSeed + uint64(i)
		binary, err := spirvbin.Export(module)
		if err == nil {
			err = os.WriteFile(path, binary, 0o600)
		}
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if output, err := exec.CommandContext(t.Context(), validator, path).CombinedOutput(); err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, output)
		}
	}
}
