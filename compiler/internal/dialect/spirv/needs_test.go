package spirv_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/compiler/internal/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

func TestWhatATripleAllows(t *testing.T) {
	for _, c := range []struct {
		name    string
		triple  *spirv.VCEAttr
		t       ir.Type
		storage spirv.StorageClass
		want    bool
	}{
		{"a word", spirv.VCE(0, nil, nil), ir.I32, spirv.NoStorage, true},
		{"a byte", spirv.VCE(0, nil, nil), ir.I8, spirv.NoStorage, false},
		{"an implied capability", spirv.VCE(0, []string{"Int64Atomics"}, nil), ir.I64, spirv.NoStorage, true},
		{"computing is not storing", spirv.VCE(3, []string{"Int16"}, nil), ir.I16, spirv.StorageBuffer, false},
		{"a missing extension", spirv.VCE(2, []string{"StorageUniform16"}, nil), ir.I16, spirv.StorageBuffer, false},
		{"an adopted extension", spirv.VCE(3, []string{"StorageUniform16"}, nil), ir.I16, spirv.StorageBuffer, true},
		{"a pointer's class", spirv.VCE(0, []string{"Kernel"}, nil), spirv.Pointer(ir.I32, spirv.Uniform), spirv.NoStorage, false},
	} {
		if got := c.triple.AllowsType(c.t, c.storage); got != c.want {
			t.Errorf("%s: %v allows %v is %v", c.name, c.triple, c.t, got)
		}
	}
}

func TestAnOperationNeedsWhatItsAttributesDo(t *testing.T) {
	file, err := syntax.Parse([]byte(`spirv.func @f(%p: !spirv.ptr<i32, Workgroup>, %x: i32) "None" {
  %0 = spirv.AtomicCompareExchangeWeak <QueueFamily> <None> <UniformMemory> %p, %x, %x : !spirv.ptr<i32, Workgroup>
  spirv.Return
}`), syntax.Config{Registry: ir.NewRegistry(spirv.Dialect), NoImplicitModule: true})
	if err != nil {
		t.Fatal(err)
	}
	var got spirv.Needs
	got.AddOp(file.Op.Body().First())
	want := spirv.Needs{Since: 5, Removed: 4, Capabilities: [][]string{{"Kernel"}, {"VulkanMemoryModel"}, {"Shader"}}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("needs (-want +got):\n%s", diff)
	}
}
