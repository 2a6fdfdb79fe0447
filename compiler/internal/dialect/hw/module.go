package hw

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

const moduleTypeAttr = "module_type"

var (
	moduleAttrs = []ir.AttrSlot{
		ir.Required(ir.SymbolNameAttr, ir.SymbolNameKind),
		ir.Required(moduleTypeAttr, ir.TypeOfKind("type attribute of a module", func(t ir.Type) bool { return ir.Is[*ModuleType](t) })),
		ir.Optional(ir.VisibilityAttr, ir.StringKind),
	}
	moduleSyntax = &syntax.Hooks{Parse: parseModule, Print: printModule}
	nameList     = ir.ArrayOfKind("string array attribute", ir.StringKind)
)

// Module is a piece of hardware. Its body's arguments are its inputs.
var Module = &ir.OpDef{
	Name:       "hw.module",
	Attrs:      moduleAttrs,
	Regions:    []ir.RegionSlot{{Name: "body", Blocks: ir.OneBlock}},
	Traits:     ir.Symbol | ir.Isolated | ir.GraphRegions,
	Terminator: "hw.output",
	Syntax:     moduleSyntax,
	NameValue:  func(v *ir.Value) string { return TypeOf(v.Block().Parent()).Inputs.At(v.Index()).Name },
	Verify: func(op *ir.Op) error {
		if !slices.Equal(op.Body().ArgTypes(), TypeOf(op).in.types) {
			return op.Errorf("entry block's arguments must match the module's inputs")
		}
		return nil
	},
}

// ExternModule declares a module that is defined elsewhere.
var ExternModule = &ir.OpDef{Name: "hw.module.extern", Attrs: moduleAttrs, Traits: ir.Symbol, Syntax: moduleSyntax}

// Output drives a module's outputs.
var Output = &ir.OpDef{
	Name:     "hw.output",
	Operands: []ir.Slot{ir.Many("outputs", ir.AnyType)},
	Traits:   ir.Pure | ir.Terminator | ir.ReturnLike,
	Parents:  []string{"hw.module"},
	Format:   "attr-dict ($outputs^ `:` qualified(type($outputs)))?",
	Verify: func(op *ir.Op) error {
		want := TypeOf(op.Parent()).out.types
		if len(want) != op.NumOperands() {
			return op.Errorf("must have same number of operands as region results.")
		}
		if !slices.Equal(want, op.OperandTypes()) {
			return op.Errorf("output types must match module: expected %s", ir.QuoteTypes(want))
		}
		return nil
	},
}

// Instance is one copy of a module within another.
var Instance = &ir.OpDef{
	Name:     "hw.instance",
	Operands: []ir.Slot{ir.Many("inputs", ir.AnyType)},
	Results:  []ir.Slot{ir.Many("results", ir.AnyType)},
	Attrs: []ir.AttrSlot{
		ir.Required("instanceName", ir.StringKind), ir.Required("moduleName", ir.FlatSymbolKind),
		ir.Required("argNames", nameList), ir.Required("resultNames", nameList),
	},
	Rules: []ir.TypeRule{ir.Holds("each operand and result has a name", func(op *ir.Op) bool {
		return names(op, "argNames").Len() == op.NumOperands() && names(op, "resultNames").Len() == op.NumResults()
	})},
	Syntax: &syntax.Hooks{Parse: parseInstance, Print: printInstance},
	NameValue: func(v *ir.Value) string {
		return v.Op().Str("instanceName") + "." + nameAt(v.Op(), "resultNames", v.Index())
	},
	VerifySymbols: verifyInstance,
}

// TypeOf returns the ports of a Module or an ExternModule.
func TypeOf(module *ir.Op) *ModuleType { return module.TypeAttr(moduleTypeAttr).(*ModuleType) }

// Target returns the name of the module that an Instance is a copy of.
func Target(instance *ir.Op) *ir.SymbolRefAttr {
	return ir.AttrAs[*ir.SymbolRefAttr](instance, "moduleName")
}

// NewModule builds a Module with an empty body, or an ExternModule.
func NewModule(b *ir.Builder, def *ir.OpDef, name string, t *ModuleType) *ir.Op {
	op := b.Create(def, ir.Spec{Attrs: []ir.NamedAttr{ir.Named(ir.SymbolNameAttr, ir.Str(name)), ir.Named(moduleTypeAttr, ir.TypeOf(t))}})
	if def == Module {
		op.Region(0).AddBlock(t.in.types...)
	}
	return op
}

// NewInstance builds an instance of the module with that name and type.
func NewInstance(b *ir.Builder, name, module string, t *ModuleType, inputs []*ir.Value) *ir.Op {
	return b.Create(Instance, ir.Spec{Operands: inputs, Types: t.out.types, Attrs: []ir.NamedAttr{
		ir.Named("instanceName", ir.Str(name)), ir.Named("moduleName", ir.SymbolRef(module)),
		ir.Named("argNames", t.in.names), ir.Named("resultNames", t.out.names),
	}})
}

// MakeInstance turns an operation that has a module's inputs, and as many results as it has
// outputs, into an instance of it. That takes half the memory of replacing it.
func MakeInstance(op *ir.Op, name string, module *ir.SymbolRefAttr, t *ModuleType) {
	op.Morph(Instance)
	op.SetDiscardable(nil)
	op.SetAttr("instanceName", ir.Str(name))
	op.SetAttr("moduleName", module)
	op.SetAttr("argNames", t.in.names)
	op.SetAttr("resultNames", t.out.names)
	for i, output := range t.out.types {
		op.Result(i).SetType(output)
	}
}

func names(op *ir.Op, list string) ir.List[ir.Attr] { return ir.AttrAs[*ir.ArrayAttr](op, list).Elems }

func nameAt(op *ir.Op, list string, i int) string {
	return names(op, list).At(i).(*ir.StringAttr).Value
}

func verifyInstance(op *ir.Op, symbols *ir.Symbols) error {
	module := symbols.Lookup(op, Target(op))
	if !module.Is(Module) && !module.Is(ExternModule) {
		return op.Errorf("cannot find module definition '%s'", Target(op).Root)
	}
	t := TypeOf(module)
	if !slices.Equal(op.OperandTypes(), t.in.types) || op.Attr("argNames") != t.in.names ||
		!slices.Equal(op.ResultTypes(), t.out.types) || op.Attr("resultNames") != t.out.names {
		return op.Errorf("ports do not match those of %v", Target(op)).Note(module.Loc, "module declared here")
	}
	return nil
}

func parseModule(p *syntax.OpParser) {
	p.SetAttr(ir.VisibilityAttr, p.OptionalVisibility())
	p.SetAttr(ir.SymbolNameAttr, ir.Str(p.SymbolName()))
	var ports []Port
	var args []syntax.Argument
	p.List(syntax.Parens, func() {
		if p.Accept("out") {
			ports = append(ports, Port{p.KeywordOrString(), p.ColonType(), true})
			return
		}
		p.Expect("in")
		arg := p.Argument(0)
		name, renamed := p.OptionalString()
		if !renamed {
			name = arg.Name[1:]
		}
		arg.Type = p.ColonType()
		if loc, ok := p.OptionalLoc(); ok {
			arg.Loc = loc
		}
		ports, args = append(ports, Port{Name: name, Type: arg.Type}), append(args, arg)
	})
	p.SetAttr(moduleTypeAttr, ir.TypeOf(ModuleOf(ports)))
	p.AttrDictWithKeyword()
	if len(p.Def.Regions) > 0 {
		p.SetRegion("body", p.Region(args))
	}
}

func printModule(p *syntax.Printer, op *ir.Op) {
	if visibility := op.FindStr(ir.VisibilityAttr); visibility != "" {
		p.Byte(' ').Str(visibility)
	}
	p.Byte(' ').SymbolName(op.SymbolName()).Byte('(')
	defined, input := len(op.Regions()) > 0, 0
	for i, port := range TypeOf(op).Ports.All() {
		p.Comma(i)
		if port.Output {
			p.Str("out ").KeywordOrString(port.Name).ColonType(port.Type)
			continue
		}
		start := len(p.Str("in ").Buf)
		switch {
		case defined:
			p.Value(op.Body().Arg(input))
		case ir.IsKeyword(port.Name):
			p.Byte('%').Str(port.Name)
		default:
			p.Str("%port").Int(int64(input))
		}
		if string(p.Buf[start+1:]) != port.Name {
			p.Byte(' ').Quoted(port.Name)
		}
		p.ColonType(port.Type)
		if defined {
			p.ArgumentLoc(op.Body().Arg(input))
		}
		input++
	}
	p.Byte(')')
	p.AttrDictWithKeyword(op, ir.SymbolNameAttr, ir.VisibilityAttr, moduleTypeAttr)
	if defined {
		p.Byte(' ')
		p.Region(op.Region(0), syntax.ShowTerminator)
	}
}

func parseInstance(p *syntax.OpParser) {
	p.SetAttr("instanceName", ir.Str(p.String()))
	p.SetAttr("moduleName", ir.SymbolRef(p.SymbolName()))
	var inputs, outputs []ir.Attr
	p.List(syntax.Parens, func() {
		inputs = append(inputs, ir.Str(p.KeywordOrString()))
		p.Expect(":")
		p.AddValues("inputs", p.Resolve(p.Operand(), p.ColonType()))
	})
	p.Expect("->")
	p.List(syntax.Parens, func() {
		outputs = append(outputs, ir.Str(p.KeywordOrString()))
		p.AddTypes("results", p.ColonType())
	})
	p.SetAttr("argNames", ir.Array(inputs...))
	p.SetAttr("resultNames", ir.Array(outputs...))
	p.AttrDict()
}

func printInstance(p *syntax.Printer, op *ir.Op) {
	p.Byte(' ').Quoted(op.Str("instanceName")).Byte(' ').Attr(Target(op)).Byte('(')
	for i, v := range op.Operands() {
		p.Comma(i).KeywordOrString(nameAt(op, "argNames", i))
		p.Print(": ", v, ": ", v.Type())
	}
	p.Str(") -> (")
	for i, t := range op.ResultTypes() {
		p.Comma(i).KeywordOrString(nameAt(op, "resultNames", i)).Str(": ").Type(t)
	}
	p.Byte(')')
	p.AttrDict(op, "instanceName", "moduleName", "argNames", "resultNames")
}
