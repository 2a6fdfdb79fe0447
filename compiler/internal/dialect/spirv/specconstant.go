package spirv

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// SpecConstant is a scalar that the host may change before the module runs.
var SpecConstant = &ir.OpDef{
	Name:   "spirv.SpecConstant",
	Attrs:  []ir.AttrSlot{ir.Required(ir.SymbolNameAttr, ir.StringKind), ir.Required("default_value", ir.TypedKind)},
	Traits: ir.Symbol,
	Rules:  inModule,
	Syntax: &syntax.Hooks{Parse: parseSpecConstant, Print: printSpecConstant},
	Verify: func(op *ir.Op) error {
		switch value := op.Attr("default_value").(ir.TypedAttr); {
		case op.FindInt("spec_id") < 0:
			return op.Errorf("SpecId cannot be negative")
		case !ir.Is[*ir.IntAttr](value) && !ir.Is[*ir.FloatAttr](value):
			return op.Errorf("default value can only be a bool, integer, or float scalar")
		case !IsType(value.Type()):
			return op.Errorf("default value bitwidth disallowed")
		}
		return nil
	},
}

// SpecConstantComposite is a composite of specialization constants.
var SpecConstantComposite = &ir.OpDef{
	Name: "spirv.SpecConstantComposite",
	Attrs: []ir.AttrSlot{
		ir.Required("type", ir.TypeKind), ir.Required(ir.SymbolNameAttr, ir.StringKind), ir.Required("constituents", symbolListKind),
	},
	Traits: ir.Symbol,
	Rules:  inModule,
	Syntax: &syntax.Hooks{
		Parse: func(p *syntax.OpParser) {
			p.SetAttr(ir.SymbolNameAttr, ir.Str(p.SymbolName()))
			var parts []ir.Attr
			p.Expect("(")
			p.List(syntax.Bare, func() { parts = append(parts, p.AttrOfKind(ir.FlatSymbolKind, "constituents")) })
			p.Expect(")")
			p.SetAttr("constituents", ir.Array(parts...))
			p.SetAttr("type", ir.TypeOf(p.ColonType()))
		},
		Print: func(p *syntax.Printer, op *ir.Op) {
			p.Byte(' ').SymbolName(op.SymbolName()).Str(" (")
			p.Writer.Attrs(constituents(op)).Byte(')').ColonType(op.TypeAttr("type"))
		},
	},
	VerifySymbols: verifyConstituents,
}

// ReferenceOf gives the value of a specialization constant.
var ReferenceOf = &ir.OpDef{
	Name:    "spirv.mlir.referenceof",
	Results: ir.Slots(anyType, "reference"),
	Attrs:   []ir.AttrSlot{ir.Required("spec_const", ir.FlatSymbolKind)},
	Traits:  ir.Pure,
	Format:  "$spec_const attr-dict `:` type($reference)",
	VerifySymbols: func(op *ir.Op, symbols *ir.Symbols) error {
		t := specConstantType(symbols.Lookup(op, symbolIn(op, "spec_const")))
		if t == nil {
			return op.Errorf("expected spirv.SpecConstant or spirv.SpecConstantComposite symbol")
		}
		if t != op.Type() {
			return op.Errorf("result type mismatch with the referenced specialization constant's type")
		}
		return nil
	},
	Eval: interp.Do(func(x interp.Step) { x.Out(0, symbolValue(x, x.Symbol(symbolIn(x.Op, "spec_const")))) }),
}

// SpecConstantOperation wraps one operation on constants, which is computed at specialization.
var SpecConstantOperation = &ir.OpDef{
	Name:       "spirv.SpecConstantOperation",
	Results:    ir.Slots(ir.AnyType, "result"),
	Regions:    []ir.RegionSlot{{Name: "body", Blocks: ir.OneBlock}},
	Traits:     ir.RecursivelyPure,
	Rules:      inFunction,
	Terminator: "spirv.mlir.yield",
	Syntax: &syntax.Hooks{Parse: parseWrapped, Print: func(p *syntax.Printer, op *ir.Op) {
		p.Str(" wraps ")
		p.GenericOp(op.Body().First())
	}},
	VerifyRegions: verifyWrapped,
	Eval:          interp.InPlace,
}

var yield = &ir.OpDef{
	Name:     "spirv.mlir.yield",
	Operands: ir.Slots(ir.AnyType, "operand"),
	Traits:   ir.Pure | ir.Terminator,
	Parents:  []string{"spirv.SpecConstantOperation"},
	Format:   "attr-dict $operand `:` type($operand)",
}

// symbolValue returns the address of a global variable, or the default of a specialization constant.
func symbolValue(x interp.Step, symbol *ir.Op) interp.Value {
	if value := symbol.FindAttr("default_value"); symbol.Name() == "spirv.SpecConstant" {
		return x.FromAttr(value, typeOf(value))
	}
	if symbol.Name() == "spirv.SpecConstantComposite" {
		var parts []interp.Value
		for _, ref := range constituents(symbol) {
			parts = append(parts, symbolValue(x, x.Symbol(ref.(*ir.SymbolRefAttr))))
		}
		return interp.Fields(parts...)
	}
	t := pointee(symbol.TypeAttr("type"))
	return interp.Value{Bits: x.Global(symbol, x.SizeOf(t), interp.Static, func(address interp.Address) {
		if ref := symbolIn(symbol, "initializer"); ref != nil {
			if initializer := x.Symbol(ref); specConstantType(initializer) == t {
				x.Store(address, t, symbolValue(x, initializer))
			}
		}
	})}
}

// specConstantType returns the type of a specialization constant, and nil for anything else.
func specConstantType(symbol *ir.Op) ir.Type {
	switch {
	case symbol == nil:
	case symbol.Name() == "spirv.SpecConstant":
		return typeOf(symbol.FindAttr("default_value"))
	case symbol.Name() == "spirv.SpecConstantComposite":
		return symbol.TypeAttr("type")
	}
	return nil
}

func constituents(op *ir.Op) []ir.Attr {
	return ir.AttrAs[*ir.ArrayAttr](op, "constituents").Elems.Slice()
}

func verifyConstituents(op *ir.Op, symbols *ir.Symbols) error {
	t, parts := op.TypeAttr("type"), constituents(op)
	switch {
	case !isComposite(t):
		return op.PlainErrorf("result type must be a composite type, but provided '%v'", t)
	case NumElements(t) < 0:
		return op.PlainErrorf("unsupported composite type  '%v'", t)
	case int64(len(parts)) != NumElements(t):
		return op.PlainErrorf("has incorrect number of operands: expected %d, but provided %d", NumElements(t), len(parts))
	}
	for i, ref := range parts {
		have, want := specConstantType(symbols.Lookup(op, ref.(*ir.SymbolRefAttr))), ElemType(t, int64(i))
		if have == nil {
			return op.Errorf("constituent %v is not a specialization constant", ref)
		}
		if have != want {
			return op.PlainErrorf("has incorrect types of operands: expected '%v', but provided '%v'", want, have)
		}
	}
	return nil
}

func parseSpecConstant(p *syntax.OpParser) {
	p.SetAttr(ir.SymbolNameAttr, ir.Str(p.SymbolName()))
	if p.Accept("spec_id") {
		p.Expect("(")
		p.SetAttr("spec_id", p.AttrOfKind(ir.KindOf[*ir.IntAttr]("", "builtin.integer"), "spec_id"))
		p.Expect(")")
	}
	p.Expect("=")
	p.SetAttr("default_value", p.Attr())
}

func printSpecConstant(p *syntax.Printer, op *ir.Op) {
	if p.Byte(' ').SymbolName(op.SymbolName()); ir.Is[*ir.IntAttr](op.FindAttr("spec_id")) {
		p.Print(" spec_id(", op.FindInt("spec_id"), ")")
	}
	p.Print(" = ", op.Attr("default_value"))
}

func parseWrapped(p *syntax.OpParser) {
	p.Expect("wraps")
	pos, wrapped := p.Pos(), p.GenericOp()
	if wrapped.NumResults() == 0 {
		p.Fail(pos, "expected an operation with a result")
	}
	body := new(ir.Region)
	b := ir.AtEnd(body.AddBlock(), wrapped.Loc)
	b.Do(yield, b.Insert(wrapped).Result(0))
	p.SetRegionAsIs("body", body)
	p.AddTypes("result", wrapped.Result(0).Type())
	p.AttrDict()
}

func verifyWrapped(op *ir.Op) error {
	if op.Body().Len() != 2 {
		return op.Errorf("expected exactly 2 nested ops")
	}
	wrapped := op.Body().First()
	if in := InstructionOf(wrapped.Def); in == nil || in.Marks&inSpecConstant == 0 {
		return ir.Errorf(wrapped.Loc, "'%s' op invalid enclosed op", op.Name())
	}
	constants := []string{"spirv.Constant", "spirv.mlir.referenceof", "spirv.SpecConstantOperation"}
	for _, v := range wrapped.Operands() {
		if v.IsArg() || !slices.Contains(constants, v.Op().Name()) {
			return op.Errorf("invalid operand, must be defined by a constant operation")
		}
	}
	if op.Body().Last().Operand(0) != wrapped.Result(0) || op.Type() != wrapped.Type() {
		return op.Errorf("must give the result of the enclosed op")
	}
	return nil
}
