package spirv

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/record"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Module is one SPIR-V module.
var Module = &ir.OpDef{
	Name: "spirv.module",
	Attrs: []ir.AttrSlot{
		ir.Required("addressing_model", addressingModels.Kind()),
		ir.Required("memory_model", memoryModels.Kind()),
		ir.Optional("vce_triple", vceKind),
		ir.Optional(ir.SymbolNameAttr, ir.StringKind),
	},
	Regions:       []ir.RegionSlot{{Name: "body"}},
	Traits:        ir.Isolated | ir.NoRegionArgs | ir.NoTerminator | ir.SingleBlock | ir.SymbolTable | ir.OptionalSymbol,
	Syntax:        &syntax.Hooks{Parse: parseModule, Print: printModule},
	VerifyRegions: verifyModule,
}

// EntryPoint makes a function callable by the host, and lists the globals that it uses.
var EntryPoint = &ir.OpDef{Name: "spirv.EntryPoint", Lazy: func(name string) *ir.OpDef {
	return core(name, 15, 0, &ir.OpDef{
		Attrs: []ir.AttrSlot{
			ir.Required("execution_model", executionModels.Kind()), ir.Required("fn", ir.FlatSymbolKind), ir.Required("interface", symbolListKind),
		},
		Rules: inModule,
		Syntax: &syntax.Hooks{
			Parse: func(p *syntax.OpParser) {
				parseQuotedAttr(p, executionModels, "execution_model")
				p.SetAttr("fn", p.AttrOfKind(ir.FlatSymbolKind, "fn"))
				var globals []ir.Attr
				for p.Accept(",") {
					globals = append(globals, p.AttrOfKind(ir.FlatSymbolKind, "interface"))
				}
				p.SetAttr("interface", ir.Array(globals...))
			},
			Print: func(p *syntax.Printer, op *ir.Op) {
				p.Print(` "`, enumName(op, "execution_model"), `" `, op.Attr("fn"))
				for _, global := range ir.AttrAs[*ir.ArrayAttr](op, "interface").Elems.All() {
					p.Print(", ", global)
				}
			},
		},
	})
}}

// ExecutionMode sets a mode of an entry point.
var ExecutionMode = &ir.OpDef{Name: "spirv.ExecutionMode", Lazy: func(name string) *ir.OpDef {
	return core(name, 16, 0, &ir.OpDef{
		Attrs: []ir.AttrSlot{
			ir.Required("fn", ir.FlatSymbolKind), ir.Required("execution_mode", executionModes.Kind()), ir.Required("values", ir.I32ListKind),
		},
		Rules: inModule,
		Syntax: &syntax.Hooks{
			Parse: func(p *syntax.OpParser) {
				p.SetAttr("fn", p.Attr())
				parseQuotedAttr(p, executionModes, "execution_mode")
				var values []ir.Attr
				for p.Accept(",") {
					values = append(values, p.AttrOfType(ir.I32))
				}
				p.SetAttr("values", ir.Array(values...))
			},
			Print: func(p *syntax.Printer, op *ir.Op) {
				p.Print(" ", op.Attr("fn"), ` "`, enumName(op, "execution_mode"), `"`)
				for _, value := range op.Ints("values") {
					p.Print(", ", value)
				}
			},
		},
	})
}}

func moduleOps() []*ir.OpDef {
	return []*ir.OpDef{Module, Func, EntryPoint, ExecutionMode, GlobalVariable, AddressOf}
}

func symbolIn(op *ir.Op, attr string) *ir.SymbolRefAttr {
	return ir.AttrAs[*ir.SymbolRefAttr](op, attr)
}

// NewModule builds an empty module. The models are names, such as "Logical" and "GLSL450".
func NewModule(b *ir.Builder, addressing, memory string) *ir.Op {
	op := b.Create(Module, ir.Spec{Attrs: []ir.NamedAttr{
		ir.Named("addressing_model", EnumAttr("AddressingModel", addressing)), ir.Named("memory_model", EnumAttr("MemoryModel", memory)),
	}})
	op.Region(0).AddBlock()
	return op
}

func parseModule(p *syntax.OpParser) {
	if name, ok := p.OptionalSymbolName(); ok {
		p.SetAttr(ir.SymbolNameAttr, ir.Str(name))
	}
	for _, model := range p.Def.Attrs[:2] {
		p.SetAttr(model.Name, model.Kind.Enum.Attr(parseKeywordCase(p.Parser, model.Kind.Enum, model.Name)))
	}
	if p.Accept("requires") {
		p.SetAttr("vce_triple", p.AttrOfKind(vceKind, "vce_triple"))
	}
	p.AttrDictWithKeyword()
	p.SetRegion("body", p.Region(nil))
}

func printModule(p *syntax.Printer, op *ir.Op) {
	if op.Attr(ir.SymbolNameAttr) != nil {
		p.Byte(' ').SymbolName(op.SymbolName())
	}
	p.Print(" ", enumName(op, "addressing_model"), " ", enumName(op, "memory_model"))
	if triple := op.Attr("vce_triple"); triple != nil {
		p.Print(" requires ", triple)
	}
	p.AttrDictWithKeyword(op, "addressing_model", "memory_model", "vce_triple", ir.SymbolNameAttr)
	p.Byte(' ')
	p.Region(op.Region(0), syntax.ShowArgs|syntax.ShowTerminator)
}

func verifyModule(module *ir.Op) error {
	var symbols ir.Symbols
	entries := map[[2]ir.Attr]bool{}
	for op := range module.Region(0).Ops() {
		switch {
		case op.DialectName() != "spirv":
			return op.PlainErrorf("'spirv.module' can only contain spirv.* ops")
		case op.Is(EntryPoint):
			if err := verifyEntryPoint(op, &symbols); err != nil {
				return err
			}
			entry := [2]ir.Attr{op.Attr("fn"), op.Attr("execution_model")}
			if entries[entry] {
				return op.PlainErrorf("duplicate of a previous EntryPointOp")
			}
			entries[entry] = true
		case op.Is(Func):
			link, _ := op.FindAttr("linkage_attributes").(*record.Attr)
			if op.Body() == nil && (link == nil || link.Get("linkage_type") != EnumAttr("LinkageType", "Import")) {
				return op.PlainErrorf("'spirv.module' cannot contain external functions without 'Import' linkage_attributes (LinkageAttributes)")
			}
			for inner := range op.Region(0).Ops() {
				if inner.DialectName() != "spirv" {
					return inner.PlainErrorf("functions in 'spirv.module' can only contain spirv.* ops")
				}
			}
		}
	}
	return nil
}

func verifyEntryPoint(op *ir.Op, symbols *ir.Symbols) error {
	if name := symbolIn(op, "fn").Root; !symbols.In(op.Parent(), name).Is(Func) {
		return op.PlainErrorf("function '%s' not found in 'spirv.module'", name)
	}
	for _, ref := range ir.AttrAs[*ir.ArrayAttr](op, "interface").Elems.All() {
		if !ir.FlatSymbolKind.Accepts(ref) {
			return op.PlainErrorf("expected symbol reference for interface specification instead of '%v", ref)
		}
		if !symbols.In(op.Parent(), ref.(*ir.SymbolRefAttr).Root).Is(GlobalVariable) {
			return op.PlainErrorf("expected spirv.GlobalVariable symbol reference instead of'%v'", ref)
		}
	}
	return nil
}
