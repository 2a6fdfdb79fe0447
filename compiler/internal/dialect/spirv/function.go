package spirv

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Func defines or declares a function with at most one result.
var Func = &ir.OpDef{
	Name: "spirv.func",
	Attrs: []ir.AttrSlot{
		ir.Required(ir.FunctionTypeAttr, ir.FunctionTypeKind),
		ir.Optional(ir.ArgAttrsAttr, ir.DictListKind),
		ir.Optional(ir.ResultAttrsAttr, ir.DictListKind),
		ir.Required(ir.SymbolNameAttr, ir.StringKind),
		ir.Required("function_control", functionControls.Kind()),
		ir.Optional("linkage_attributes", recordKind(linkageRecord)),
	},
	Regions:       []ir.RegionSlot{{Name: "body"}},
	Traits:        ir.Symbol | ir.Isolated | ir.AllocaScope,
	Rules:         inModule,
	Syntax:        &syntax.Hooks{Parse: parseFunc, Print: printFunc},
	Verify:        verifySignature,
	VerifyRegions: verifyReturns,
	Impls:         []any{&ir.Function{PublicDeclarations: true}},
}

// NewFunc builds a function with no body.
func NewFunc(b *ir.Builder, name string, inputs, results []ir.Type) *ir.Op {
	return b.Create(Func, ir.Spec{Attrs: []ir.NamedAttr{
		ir.Named(ir.SymbolNameAttr, ir.Str(name)),
		ir.Named(ir.FunctionTypeAttr, ir.TypeOf(ir.Func(inputs, results))),
		ir.Named("function_control", EnumAttr("FunctionControl", "None")),
	}})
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
