package llvm

import (
	"cmp"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Comdat holds ComdatSelectors.
var Comdat = &ir.OpDef{
	Name:    "llvm.comdat",
	Attrs:   []ir.AttrSlot{nameSlot},
	Regions: []ir.RegionSlot{{Name: "body", Blocks: ir.OneBlock}},
	Traits:  ir.NoTerminator | ir.NoRegionArgs | ir.SymbolTable | ir.Symbol,
	Format:  "$sym_name $body attr-dict",
	VerifyRegions: func(op *ir.Op) error {
		for inner := range op.Body().Ops() {
			if !inner.Is(ComdatSelector) {
				return inner.PlainErrorf("only comdat selector symbols can appear in a comdat region")
			}
		}
		return nil
	},
}

// ComdatSelector names a group of symbols of which the linker keeps one copy.
var ComdatSelector = &ir.OpDef{
	Name:   "llvm.comdat_selector",
	Attrs:  []ir.AttrSlot{nameSlot, ir.Required("comdat", ComdatKinds.Kind())},
	Traits: ir.Symbol,
	Format: "$sym_name $comdat attr-dict",
}

// The lists of functions that run before and after a program.
var (
	GlobalCtors = &ir.OpDef{Name: "llvm.mlir.global_ctors", Lazy: func(string) *ir.OpDef { return functionList("ctors") }}
	GlobalDtors = &ir.OpDef{Name: "llvm.mlir.global_dtors", Lazy: func(string) *ir.OpDef { return functionList("dtors") }}
)

// LinkerOptions holds options for the linker.
var LinkerOptions = &ir.OpDef{
	Name:   "llvm.linker_options",
	Attrs:  []ir.AttrSlot{ir.Required("options", ir.ArrayOfKind("string array attribute", ir.StringKind))},
	Format: "$options attr-dict",
	Verify: verifyAtModuleLevel,
}

// ModuleFlags holds facts about the whole module.
var ModuleFlags = &ir.OpDef{
	Name:   "llvm.module_flags",
	Attrs:  []ir.AttrSlot{ir.Required("flags", ir.ArrayKind)},
	Format: "$flags attr-dict",
	Verify: func(op *ir.Op) error {
		err := verifyAtModuleLevel(op)
		if err == nil && !ir.ArrayOfKind("", recordKind("mlir.module_flag", "")).Accepts(op.Attr("flags")) {
			return op.Errorf("expected a module flag attribute")
		}
		return err
	},
}

func functionList(list string) *ir.OpDef {
	return &ir.OpDef{
		Name: "llvm.mlir.global_" + list,
		Attrs: []ir.AttrSlot{
			ir.Required(list, ir.ArrayOfKind("flat symbol ref array attribute", ir.FlatSymbolKind)),
			ir.Required("priorities", ir.I32ListKind), ir.Required("data", ir.ArrayKind),
		},
		Format: "`" + list + "` `=` $" + list + " `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict",
		Verify: func(op *ir.Op) error {
			data := Elems(op.Attr("data"))
			if slices.ContainsFunc(data, func(a ir.Attr) bool { return a != ZeroValue && !ir.FlatSymbolKind.Accepts(a) }) {
				return op.PlainErrorf("data element must be symbol or #llvm.zero")
			}
			if len(Elems(op.Attr(list))) != len(data) || len(op.Ints("priorities")) != len(data) {
				return op.PlainErrorf("%s, priorities, and data must have the same number of elements", list)
			}
			return nil
		},
		VerifySymbols: func(op *ir.Op, symbols *ir.Symbols) error {
			for _, elem := range Elems(op.Attr(list)) {
				ref := elem.(*ir.SymbolRefAttr)
				if function := resolve(symbols, op, ref); !function.Is(Func) {
					return op.Errorf("'%s' does not reference a valid LLVM function", ref.Root)
				} else if function.Body() == nil {
					return op.Errorf("'%s' does not have a definition", ref.Root)
				}
			}
			return nil
		},
	}
}

// Listed returns the functions that a module's GlobalCtors or GlobalDtors name, in the order in
// which they run.
func Listed(module *ir.Op, list *ir.OpDef) []*ir.Op {
	var symbols ir.Symbols
	var functions []*ir.Op
	priorities := map[*ir.Op]int64{}
	for op := range module.Region(0).Ops() {
		if op.Is(list) {
			given := op.Ints("priorities")
			for i, ref := range Elems(op.Props()[0]) {
				function := resolve(&symbols, op, ref.(*ir.SymbolRefAttr))
				functions, priorities[function] = append(functions, function), given[i]
			}
		}
	}
	slices.SortStableFunc(functions, func(a, b *ir.Op) int { return cmp.Compare(priorities[a], priorities[b]) })
	if list == GlobalDtors {
		slices.Reverse(functions)
	}
	return functions
}

func aroundEntry(module *ir.Op) (before, after []*ir.Op) {
	return Listed(module, GlobalCtors), Listed(module, GlobalDtors)
}

func parseComdat(p *syntax.OpParser) {
	if p.Accept("comdat") {
		p.Expect("(")
		p.SetAttr("comdat", p.AttrOfKind(ir.SymbolRefKind, "comdat"))
		p.Expect(")")
	}
}

func printComdat(p *syntax.Printer, op *ir.Op) {
	if comdat := op.Attr("comdat"); comdat != nil {
		p.Str(" comdat(").Attr(comdat).Byte(')')
	}
}

func verifyComdat(op *ir.Op, symbols *ir.Symbols) error {
	if op.Attr("comdat") != nil && !lookup(op, "comdat", symbols).Is(ComdatSelector) {
		return op.PlainErrorf("expected comdat symbol")
	}
	return nil
}
