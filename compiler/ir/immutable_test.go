package ir_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

func TestInternedValuesShareNoSlice(t *testing.T) {
	shape, flags, types := []int64{2, 3}, []bool{false, true}, []ir.Type{ir.I8, ir.F32}
	attrs, names, entries := []ir.Attr{ir.Unit}, []string{"inner"}, []ir.NamedAttr{ir.Named("a", ir.Unit)}
	locs := []ir.Loc{ir.NameLoc("a", ir.Loc{}), ir.NameLoc("b", ir.Loc{})}

	vector, tensor := ir.Must(ir.Vector(shape, ir.I8, flags...)), ir.Must(ir.Tensor(shape, ir.I8, nil))
	memref := ir.Must(ir.MemRef(shape, ir.I8, ir.Strided(shape, 0), nil))
	function, tuple := ir.Func(types, types), ir.Tuple(types...)
	array, ref, dict, ints := ir.Array(attrs...), ir.SymbolRef("outer", names...), ir.Dict(entries), ir.I64Array(shape)
	fused := ir.FusedLoc(nil, locs...)
	holder := ir.NewOp(ir.UnregisteredDef("test.op", nil), ir.Loc{}, ir.Spec{
		Attrs: []ir.NamedAttr{ir.Named("ints", ints), ir.Named(ir.FunctionTypeAttr, ir.TypeOf(function))},
	})
	text := func() string {
		return fmt.Sprint(vector, tensor, memref, function, tuple, array, ref, dict, ints, fused)
	}
	want := text()

	strides, _, _ := memref.Strides()
	inputs, results := holder.Signature()
	for _, list := range [][]int64{shape, vector.Shape(), ir.ShapeOf(tensor), memref.Shape(), strides, ints.Ints(), holder.Ints("ints")} {
		list[0] = 7
	}
	for _, list := range [][]ir.Type{types, inputs, results, function.Inputs.Slice(), tuple.Elems.Slice()} {
		list[0] = ir.I1
	}
	flags[0], vector.Scalable.Slice()[0] = true, true
	attrs[0], array.Elems.Slice()[0] = ints, ints
	names[0], ref.Nested.Slice()[0] = "other", "other"
	entries[0].Name, dict.All()[0].Name = "other", "other"
	locs[0], fused.Children()[0] = ir.Loc{}, ir.Loc{}

	if got := text(); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestUndeclaredAttributePanics(t *testing.T) {
	module := ir.NewModule(ir.Loc{})
	const typo = "sym_nmae"
	for name, read := range map[string]func(){
		"Attr":          func() { module.Attr(typo) },
		"AttrOrDefault": func() { module.AttrOrDefault(typo) },
		"AttrAs":        func() { ir.AttrAs[*ir.StringAttr](module, typo) },
		"Int":           func() { module.Int(typo) },
		"Ints":          func() { module.Ints(typo) },
		"Str":           func() { module.Str(typo) },
		"TypeAttr":      func() { module.TypeAttr(typo) },
		"Flag":          func() { module.Flag(typo) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				const want = `'builtin.module' declares no attribute "sym_nmae"; did you mean "sym_name"?`
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %s, want a panic with %s", got, want)
				}
			}()
			read()
		})
	}
	if module.Attr(ir.SymbolNameAttr) != nil || module.Flag("llvm.anything") || module.FindAttr(typo) != nil {
		t.Error("an absent attribute is there")
	}
	module.SetAttr("mine", ir.IntOf(ir.I64, 3))
	if got := module.Int("mine"); got != 3 {
		t.Errorf("a discardable attribute reads as %d, want 3", got)
	}
}
