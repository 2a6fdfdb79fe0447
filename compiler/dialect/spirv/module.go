package spirv

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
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

// Func defines or declares a function with at most one result.
var Func = &ir.OpDef{
	Name: "spirv.func",
	Attrs: []ir.AttrSlot{
		ir.Required(ir.FunctionTypeAttr, ir.FunctionTypeKind),
		ir.Optional(ir.ArgAttrsAttr, ir.DictListKind),
		ir.Optional(ir.ResultAttrsAttr, ir.DictListKind),
		ir.Required(ir.SymbolNameAttr, ir.StringKind),
		ir.Required("function_control", functionControls.Kind()),
		ir.Optional("linkage_attributes", linkage.kind()),
	},
	Regions:       []ir.RegionSlot{{Name: "body"}},
	Traits:        ir.Symbol | ir.Isolated | ir.AllocaScope,
	Rules:         inModule,
	Syntax:        &syntax.Hooks{Parse: parseFunc, Print: printFunc},
	Verify:        verifySignature,
	VerifyRegions: verifyReturns,
	Impls:         []any{&ir.Function{PublicDeclarations: true}},
}

// EntryPoint makes a function callable by the host, and lists the globals that it uses.
var EntryPoint = core("EntryPoint", 15, 0, &ir.OpDef{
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
			for _, global := range ir.AttrAs[*ir.ArrayAttr](op, "interface").Elems {
				p.Print(", ", global)
			}
		},
	},
})

// ExecutionMode sets a mode of an entry point.
var ExecutionMode = core("ExecutionMode", 16, 0, &ir.OpDef{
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

// GlobalVariable is memory that lasts as long as the module. Its "type" is a pointer to it.
var GlobalVariable = &ir.OpDef{
	Name: "spirv.GlobalVariable",
	Attrs: []ir.AttrSlot{
		ir.Required("type", ir.TypeKind),
		ir.Required(ir.SymbolNameAttr, ir.StringKind),
		ir.Optional("initializer", ir.FlatSymbolKind),
		ir.Optional("location", ir.I32Kind),
		ir.Optional("binding", ir.I32Kind),
		ir.Optional("descriptor_set", ir.I32Kind),
		ir.Optional("built_in", ir.StringKind),
		ir.Optional("linkage_attributes", linkage.kind()),
	},
	Traits:        ir.Symbol,
	Rules:         inModule,
	Syntax:        &syntax.Hooks{Parse: parseGlobal, Print: printGlobal},
	Verify:        verifyGlobal,
	VerifySymbols: verifyInitializer,
}

// AddressOf gives the pointer to a global variable.
var AddressOf = &ir.OpDef{
	Name:      "spirv.mlir.addressof",
	Results:   ir.Slots(anyPointer, "pointer"),
	Attrs:     []ir.AttrSlot{ir.Required("variable", ir.FlatSymbolKind)},
	Traits:    ir.Pure,
	Rules:     inFunction,
	Format:    "$variable attr-dict `:` type($pointer)",
	NameValue: func(v *ir.Value) string { return symbolIn(v.Op(), "variable").Root + "_addr" },
	VerifySymbols: func(op *ir.Op, symbols *ir.Symbols) error {
		global := symbols.Lookup(op, symbolIn(op, "variable"))
		if !global.Is(GlobalVariable) {
			return op.Errorf("expected spirv.GlobalVariable symbol")
		}
		if op.Type() != global.TypeAttr("type") {
			return op.Errorf("result type mismatch with the referenced global variable's type")
		}
		return nil
	},
	Eval: interp.Do(func(x interp.Step) { x.Out(0, symbolValue(x, x.Symbol(symbolIn(x.Op, "variable")))) }),
}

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

// NewFunc builds a function with no body.
func NewFunc(b *ir.Builder, name string, inputs, results []ir.Type) *ir.Op {
	return b.Create(Func, ir.Spec{Attrs: []ir.NamedAttr{
		ir.Named(ir.SymbolNameAttr, ir.Str(name)),
		ir.Named(ir.FunctionTypeAttr, ir.TypeOf(ir.Func(inputs, results))),
		ir.Named("function_control", EnumAttr("FunctionControl", "None")),
	}})
}

// NewGlobalVariable builds a global variable.
func NewGlobalVariable(b *ir.Builder, name string, t *PointerType) *ir.Op {
	return b.Create(GlobalVariable, ir.Spec{Attrs: []ir.NamedAttr{ir.Named(ir.SymbolNameAttr, ir.Str(name)), ir.Named("type", ir.TypeOf(t))}})
}

// NewAddressOf builds the pointer to a global variable.
func NewAddressOf(b *ir.Builder, global *ir.Op) *ir.Value {
	return b.Create(AddressOf, ir.Spec{
		Types: []ir.Type{global.TypeAttr("type")}, Attrs: []ir.NamedAttr{ir.Named("variable", ir.SymbolRef(global.SymbolName()))},
	}).Result(0)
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
			link, _ := op.Attr("linkage_attributes").(*RecordAttr)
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
	for _, ref := range ir.AttrAs[*ir.ArrayAttr](op, "interface").Elems {
		if !ir.FlatSymbolKind.Accepts(ref) {
			return op.PlainErrorf("expected symbol reference for interface specification instead of '%v", ref)
		}
		if !symbols.In(op.Parent(), ref.(*ir.SymbolRefAttr).Root).Is(GlobalVariable) {
			return op.PlainErrorf("expected spirv.GlobalVariable symbol reference instead of'%v'", ref)
		}
	}
	return nil
}

func parseFunc(p *syntax.OpParser) {
	p.SetAttr(ir.SymbolNameAttr, ir.Str(p.SymbolName()))
	s := p.Signature(false)
	p.SetAttr(ir.FunctionTypeAttr, ir.TypeOf(ir.Func(s.ArgTypes(), s.Results)))
	parseQuotedAttr(p, functionControls, "function_control")
	p.AttrDictWithKeyword()
	p.FunctionBody(&s)
}

func printFunc(p *syntax.Printer, op *ir.Op) {
	p.Byte(' ').SymbolName(op.SymbolName())
	inputs, results := op.Signature()
	p.FunctionSignature(op, inputs, results, false)
	p.Byte(' ').Quoted(enumName(op, "function_control"))
	p.FunctionBody(op, "function_control")
}

func verifySignature(op *ir.Op) error {
	inputs, results := op.Signature()
	if len(results) > 1 {
		return op.Errorf("cannot have more than one result")
	}
	for i, t := range inputs {
		pointer, ok := t.(*PointerType)
		if !ok {
			continue
		}
		lacks := func(one, other string) bool {
			given := op.DictAt(ir.ArgAttrsAttr, i).Get(DecorationName)
			return given != EnumAttr("Decoration", one) && given != EnumAttr("Decoration", other)
		}
		if nested, ok := pointer.Pointee.(*PointerType); ok {
			if nested.Storage == PhysicalStorageBuffer && lacks("AliasedPointer", "RestrictPointer") {
				return op.Errorf("with a pointer points to a physical buffer pointer must be decorated either 'AliasedPointer' or 'RestrictPointer'")
			}
			continue
		}
		physical := pointer.Storage == PhysicalStorageBuffer
		if ir.Is[*ArrayType](pointer.Pointee) {
			physical = holdsPhysicalPointer(pointer.Pointee)
		}
		if physical && lacks("Aliased", "Restrict") {
			return op.Errorf("with physical buffer pointer must be decorated either 'Aliased' or 'Restrict'")
		}
	}
	return nil
}

func verifyReturns(function *ir.Op) error {
	_, results := function.Signature()
	for op := range function.Region(0).All() {
		switch {
		case op.Is(Return) && len(results) != 0:
			return op.Errorf("cannot be used in functions returning value")
		case !op.Is(ReturnValue):
		case len(results) != 1:
			return op.Errorf("returns 1 value but enclosing function requires %d results", len(results))
		case op.Operand(0).Type() != results[0]:
			return op.Errorf(" return value's type ('%v') mismatch with function's result type ('%v')", op.Operand(0).Type(), results[0])
		}
	}
	return nil
}

func parseGlobal(p *syntax.OpParser) {
	p.SetAttr(ir.SymbolNameAttr, ir.Str(p.SymbolName()))
	if p.Accept("initializer") {
		p.Expect("(")
		p.SetAttr("initializer", p.AttrOfKind(ir.FlatSymbolKind, "initializer"))
		p.Expect(")")
	}
	p.SetAttr("type", ir.TypeOf(parseDecoratedPointer(p)))
}

func printGlobal(p *syntax.Printer, op *ir.Op) {
	if p.Byte(' ').SymbolName(op.SymbolName()); op.Attr("initializer") != nil {
		p.Print(" initializer(", op.Attr("initializer"), ")")
	}
	printDecoratedPointer(p, op, op.TypeAttr("type"), ir.SymbolNameAttr, "initializer", "type")
}

func verifyGlobal(op *ir.Op) error {
	t, ok := op.TypeAttr("type").(*PointerType)
	if !ok {
		return op.Errorf("result must be of a !spv.ptr type")
	}
	if t.Storage == Generic || t.Storage == Function {
		return op.Errorf("storage class cannot be '%v'", t.Storage)
	}
	return nil
}

func verifyInitializer(op *ir.Op, symbols *ir.Symbols) error {
	if ref := symbolIn(op, "initializer"); ref != nil && specConstantType(symbols.Lookup(op, ref)) == nil {
		return op.Errorf("initializer must be result of a spirv.SpecConstant or spirv.SpecConstantCompositeOp op")
	}
	return nil
}
