package handshake

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

const maxForkSize = 1 << 20

// fork [2] %a : i32
var forkSyntax = &syntax.Hooks{
	Parse: func(p *syntax.OpParser) {
		p.Expect("[")
		size := p.IntIn(1, maxForkSize)
		p.Expect("]")
		operand := p.Operand()
		p.AttrDict()
		t := p.ColonType()
		p.AddValues("operand", p.Resolve(operand, t))
		p.AddTypes("result", slices.Repeat([]ir.Type{t}, int(size))...)
	},
	Print: func(p *syntax.Printer, op *ir.Op) {
		p.Print(" [", op.NumResults(), "] ", op.Operand(0))
		printTypes(p, op, op.Type())
	},
}

// merge %a, %b : i32, with the type of each result
var mergeSyntax = &syntax.Hooks{
	Parse: func(p *syntax.OpParser) {
		operands := p.Operands(syntax.Bare)
		p.AttrDict()
		t := p.ColonType()
		p.AddValues("operands", p.ResolveAs(operands, t)...)
		p.AddTypes("result", t)
		if len(p.Def.Results) > 1 {
			p.Expect(",")
			p.AddTypes("index", p.Type())
		}
	},
	Print: func(p *syntax.Printer, op *ir.Op) {
		p.Print(" ", op.Operands())
		printTypes(p, op, op.ResultTypes()...)
	},
}

// mux %select [%a, %b] : index, i32
var muxSyntax = &syntax.Hooks{
	Parse: func(p *syntax.OpParser) {
		selector, data := p.Operand(), p.Operands(syntax.Squares)
		p.AttrDict()
		p.AddValues("select", p.Resolve(selector, p.ColonType()))
		p.Expect(",")
		t := p.Type()
		p.AddValues("data", p.ResolveAs(data, t)...)
		p.AddTypes("result", t)
	},
	Print: func(p *syntax.Printer, op *ir.Op) {
		p.Print(" ", op.Operand(0), " [", op.Group("data"), "]")
		printTypes(p, op, op.Operand(0).Type(), op.Type())
	},
}

// load [%address] %data, %ctrl : index, i32
var accessSyntax = &syntax.Hooks{
	Parse: func(p *syntax.OpParser) {
		addresses, data := p.Operands(syntax.Squares), p.Operand()
		p.Expect(",")
		control := p.Operand()
		p.AttrDict()
		p.Expect(":")
		pos, types := p.Pos(), p.Types()
		last := len(types) - 1
		p.AddValues("addresses", p.ResolveAll(addresses, types[:last], pos)...)
		p.AddValues("data", p.Resolve(data, types[last]))
		p.AddValues("ctrl", p.Resolve(control, ir.None))
		p.AddTypes("dataResult", types[last])
		p.AddTypes("addressResults", types[:last]...)
	},
	Print: func(p *syntax.Printer, op *ir.Op) {
		p.Print(" [", op.Group("addresses"), "] ", op.Get("data"), ", ", op.Get("ctrl"))
		printTypes(p, op, op.OperandTypes()[:op.NumOperands()-1]...)
	},
}

// listSyntax is "%a, %b : i32, none", with the type of each operand.
func listSyntax(results func(operands []ir.Type) []ir.Type) *syntax.Hooks {
	return &syntax.Hooks{
		Parse: func(p *syntax.OpParser) {
			pos, operands := p.Pos(), p.Operands(syntax.Bare)
			p.AttrDict()
			p.Expect(":")
			types := p.Types()
			p.AddValues("operands", p.ResolveAll(operands, types, pos)...)
			p.AddTypes("result", results(types)...)
		},
		Print: func(p *syntax.Printer, op *ir.Op) {
			p.Print(" ", op.Operands())
			printTypes(p, op, op.OperandTypes()...)
		},
	}
}

// tupleSyntax writes the type of a tuple, which implies those of its elements.
func tupleSyntax(tuple func(*ir.Op) ir.Type) *syntax.Hooks {
	return syntax.Directives(&syntax.Directive{
		Name: "Tuple",
		Parse: func(p *syntax.OpParser, slots []string) {
			t := p.TypeOfClass(anyTuple.Class).(*ir.TupleType)
			p.AddTypes(slots[0], t)
			p.AddTypes(slots[1], t.Elems.Slice()...)
		},
		Print: func(p *syntax.Printer, op *ir.Op, _ []string) { p.Type(tuple(op)) },
	})
}

// printTypes ends an operation. Older IR has a "control" attribute, which the types imply.
func printTypes(p *syntax.Printer, op *ir.Op, types ...ir.Type) {
	p.AttrDict(op, "control")
	p.Print(" : ", types)
}
