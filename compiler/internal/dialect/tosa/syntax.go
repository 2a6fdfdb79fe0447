package tosa

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// enumSyntax returns the syntax of an operation with an enumeration among its attributes. It is
// functionalFormat, except that the value is a bare keyword, and that every attribute has a value.
// What is the enumeration's name in errors.
func enumSyntax(attr string, e *ir.Enum, what string) *syntax.Hooks {
	return &syntax.Hooks{
		Parse: func(p *syntax.OpParser) {
			var refs []syntax.Ref
			p.List(syntax.Bare, func() { refs = append(refs, p.Operand()) })
			if p.Accept("{") && !p.Accept("}") {
				for more := true; more; more = p.Accept(",") {
					parseEntry(p, attr, e, what)
				}
				p.Expect("}")
			}
			signature := parseSignature(p)
			p.AddValues(p.Def.Operands[0].Name, p.ResolveAll(refs, signature.Inputs.Slice(), p.Pos())...)
			p.AddTypes(p.Def.Results[0].Name, signature.Results.Slice()...)
		},
		Print: printWithEnums,
	}
}

func parseEntry(p *syntax.OpParser, enumAttr string, e *ir.Enum, what string) {
	name := p.Keyword()
	p.Expect("=")
	var value ir.Attr
	if name == enumAttr && p.Peek().Kind == syntax.Ident {
		keyword := p.Keyword()
		n, ok := e.Value(keyword)
		if !ok {
			p.Fail(p.Pos(), "invalid %s value: %s", what, keyword)
		}
		value = e.Attr(n)
	} else {
		value = p.Attr()
	}
	if p.GetAttr(name) != nil {
		p.Fail(p.NamePos, "attribute '%s' occurs more than once in the attribute list", name)
	}
	// As in MLIR, a declared attribute of the wrong class counts as left out.
	if i := p.Def.AttrIndex(name); i < 0 || p.Def.Attrs[i].Kind.Stores(value) {
		p.SetAttr(name, value)
	}
}

// parseSignature consumes ": (inputs) -> results".
func parseSignature(p *syntax.OpParser) *ir.FunctionType {
	start := p.Pos()
	t := p.ColonType()
	signature, ok := t.(*ir.FunctionType)
	if !ok {
		p.Fail(start, "invalid kind of type specified: expected builtin.function, but found '%v'", t)
	}
	return signature
}

func printWithEnums(p *syntax.Printer, op *ir.Op) {
	p.Byte(' ')
	p.Values(op.Operands())
	before := " {"
	var buffer [8]ir.NamedAttr
	for _, attr := range op.AppendAttrs(buffer[:0]) {
		enum, _ := attr.Value.(*ir.EnumAttr)
		if attr.Name == "nan_mode" && enum != nil && enum.Enum == nanMode && enum.Value == propagateNaN {
			continue
		}
		p.Str(before).Str(attr.Name).Str(" = ")
		if enum != nil && (enum.Enum == nanMode || enum.Enum == roundingMode || enum.Enum == resizeMode || enum.Enum == blockSize) {
			p.Str(enum.Enum.Name(enum.Value))
		} else {
			p.Attr(attr.Value)
		}
		before = ", "
	}
	if before == ", " {
		p.Byte('}')
	}
	p.Str(" : ").Signature(op.OperandTypes(), op.ResultTypes())
}

func nanModeSyntax() *syntax.Hooks { return enumSyntax("nan_mode", nanMode, "nan_mode") }
