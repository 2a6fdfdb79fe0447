package audit

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestVariants(t *testing.T) {
	for code, want := range map[string][]string{
		"%2 = arith.addi %0, %1 : index": {"", "%2 = arith.addi %0, %1 : i64"},
		"%c = arith.constant true":       {"", "%c = arith.constant false"},
		"x.y %a, %a, %b {map = #map1} : tensor<4x?xf32>": {
			"", "x.y %a, %a, %b {map = #map1} : tensor<1x?xf32>", "x.y %a, %a, %b {map = #map1} : tensor<4x?xf64>",
			"x.y %b, %a, %a {map = #map1} : tensor<4x?xf32>",
		},
		"%r = sub i64 %x, 10": {"", "%r = sub i64 %x, 20", "%r = sub i32 %x, 10"},
		"sub x0, x1, #0x10":   {"", "sub x0, x1, #0x11", "sub x1, x0, #0x10"},
		"5:":                  nil,
		"} else {":            nil,
	} {
		if diff := cmp.Diff(want, variantsOf(code, false)); diff != "" {
			t.Errorf("%s\n%s", code, diff)
		}
	}
}
