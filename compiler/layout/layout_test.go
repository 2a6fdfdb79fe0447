package layout_test

import (
	"fmt"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/dialect/dlti"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/driver"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
)

func TestMeasure(t *testing.T) {
	spec := func(entries string) string { return "dlti.dl_spec = #dlti.dl_spec<" + entries + ">" }
	text := func(description string) string { return fmt.Sprintf("llvm.data_layout = %q", description) }
	for _, c := range []struct {
		outer, inner, typ string
		size, align       int64
	}{
		{"", "", "i1", 1, 1},
		{"", "", "i24", 4, 4},
		{"", "", "i129", 32, 16},
		{"", "", "f80", 16, 16},
		{"", "", "complex<f32>", 8, 4},
		{"", "", "vector<2x3xf32>", 32, 16},
		{"", "", "!llvm.struct<(i8, i64, i8)>", 24, 8},
		{"", "", "!llvm.struct<packed (i8, i64)>", 9, 1},
		{"", "", "!llvm.array<4611686018427387904 x i64>", layout.MaxSize, 8},
		{text("e"), "", "!llvm.struct<(i8, i64)>", 12, 4},
		{text("e-i64:64"), "", "i128", 16, 8},
		{text("e-f80:32"), "", "f80", 12, 4},
		{text("e-v128:64"), "", "vector<4xf32>", 16, 8},
		{text("e-a:64"), "", "!llvm.struct<(i8)>", 8, 8},
		{text("p:32:32-p1:16:8"), "", "!llvm.ptr<1>", 2, 1},
		{text("p:32:32-p1:16:8"), "", "!llvm.ptr<2>", 4, 4},
		{text("p:0:0-i32:3"), "", "!llvm.struct<(i32, ptr)>", 16, 8},
		{spec("index = 32"), "", "index", 4, 4},
		{spec("index = 32"), spec("index = 16"), "index", 2, 2},
		{spec("!llvm.ptr = dense<32> : vector<4xi64>"), spec("i64 = dense<32> : vector<2xi64>"), "!llvm.struct<(ptr, i64)>", 12, 4},
		{spec("f64 = dense<[32, 64]> : vector<2xi64>"), "", "f64", 8, 4},
	} {
		source := fmt.Sprintf("module attributes {%s} { module attributes {%s} { module attributes {test.type = %s} {} } }", c.outer, c.inner, c.typ)
		compiler := driver.Compiler{Dialects: []*ir.Dialect{dlti.Dialect, llvm.Dialect}}
		file, err := compiler.Load(&driver.Input{Name: "layout.mlir", Text: []byte(source)}, true)
		if err != nil {
			t.Fatal(err)
		}
		op := file.Op.Body().First().Body().First()
		if size, align := layout.Of(op).Measure(op.TypeAttr("test.type")); size != c.size || align != c.align {
			t.Errorf("%s: size %d and alignment %d, want %d and %d", source, size, align, c.size, c.align)
		}
	}
}
