package spirvbin_test

import (
	"encoding/binary"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/compiler/internal/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/internal/export/spirvbin"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

func export(t *testing.T, text []byte) []byte {
	t.Helper()
	file, err := syntax.Parse(text, syntax.Config{Registry: ir.NewRegistry(spirv.Dialect)})
	if err == nil {
		err = ir.Verify(file.Op)
	}
	if err != nil {
		t.Fatal(err)
	}
	module, err := spirvbin.Export(file.Op)
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func TestValidatorAccepts(t *testing.T) {
	testenv.Need(t, "spirv-val")
	for name, environment := range map[string]string{"shader.mlir": "vulkan1.1", "kernel.mlir": "spv1.0"} {
		t.Run(name, func(t *testing.T) {
			module := export(t, []byte(testenv.ReadFile(t, filepath.Join("testdata", name))))
			testenv.Pipe(t, string(module), "spirv-val", "--target-env", environment, "-")
		})
	}
}

func TestBlockArgumentBecomesPhi(t *testing.T) {
	module := export(t, []byte(`
spirv.module Logical GLSL450 requires #spirv.vce<v1.2, [Shader], []> {
  spirv.func @f(%x: i32) -> i32 "None" {
    spirv.Branch ^next(%x : i32)
  ^next(%y: i32):
    spirv.ReturnValue %y : i32
  }
}`))
	got := make([]uint32, len(module)/4)
	if _, err := binary.Decode(module, binary.LittleEndian, got); err != nil {
		t.Fatal(err)
	}
	want := []uint32{
		0x07230203, 0x00010200, 0, 8, 0,
		2<<16 | 17, 1, // OpCapability Shader
		3<<16 | 14, 0, 1, // OpMemoryModel Logical GLSL450
		3<<16 | 5, 2, 'f', // OpName %2 "f"
		4<<16 | 21, 1, 32, 0, // %1 = OpTypeInt 32 0
		4<<16 | 33, 3, 1, 1, // %3 = OpTypeFunction %1 %1
		5<<16 | 54, 1, 2, 0, 3, // %2 = OpFunction %1 None %3
		3<<16 | 55, 1, 4, // %4 = OpFunctionParameter %1
		2<<16 | 248, 5, // %5 = OpLabel
		2<<16 | 249, 6, // OpBranch %6
		2<<16 | 248, 6, // %6 = OpLabel
		5<<16 | 245, 1, 7, 4, 5, // %7 = OpPhi %1 %4 %5
		2<<16 | 254, 7, // OpReturnValue %7
		1<<16 | 56, // OpFunctionEnd
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("words (-want +got):\n%s", diff)
	}
}
