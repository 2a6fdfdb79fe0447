package audit

import (
	"testing"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/lint"
	"github.com/mlirtest/mlirtest/internal/source"
)

// FuzzOutputs audits any checks with any outputs, and requires findings that lie in the test.
func FuzzOutputs(f *testing.F) {
	const header, sum, end = "#map = a\nmodule {\n  func.func @f(%a: i32) {\n", "    %0 = arith.addi %a, %a : i32\n", "    return\n  }\n}\n"
	f.Add("// CHECK-LABEL: @f\n// CHECK-SAME: i32\n// CHECK: return\n// CHECK-NOT: addi\n", header+sum+end, header+end)
	f.Add("// CHECK-DAG: #map\n// CHECK: module\n// CHECK-EMPTY:\n", header+sum+end, "#map = b\nmodule {\n\n}")
	f.Add("", header+sum+end, header+end)
	f.Add("; CHECK: ret", "define i8 @f() {\n  %a = add i8 1, 2\n  ret i8 %a\n}\n", "define i8 @f() {\n  ret i8 3\n}\n")
	f.Fuzz(func(t *testing.T, test, before, after string) {
		file := &source.File{Data: []byte(test)}
		c := &check{options: filecheck.Options{ImplicitCheckNot: []string{"never"}}, before: newOutput([]byte(before)), after: newOutput([]byte(after))}
		j := &Job{Test: lint.Test{Test: &config.Test{}, Text: file.Data}, report: &Report{File: file}, checks: []*check{c}}
		if !j.match(t.Context(), c) {
			t.Skip()
		}
		j.findUncheckedChanges(t.Context())
		j.measureStrength(t.Context())
		for _, finding := range j.findings {
			if _, ok := file.Offset(finding.Line, finding.Col); !ok {
				t.Errorf("%+v is outside the test", finding)
			}
		}
	})
}
