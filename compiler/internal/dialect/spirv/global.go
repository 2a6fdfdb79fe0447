package spirv

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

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
		ir.Optional("linkage_attributes", recordKind(linkageRecord)),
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
	p.Byte(' ').SymbolName(op.SymbolName())
	if op.Attr("initializer") != nil {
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
