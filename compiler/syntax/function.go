package syntax

import "github.com/mlirtest/mlirtest/compiler/ir"

// FunctionHooks is the syntax of func.func, for any [ir.Function] whose type is a function type:
//
//	[visibility] @name(arguments) [-> results] [attributes {...}] [region]
var FunctionHooks = &Hooks{Parse: parseFunction, Print: printFunction}

// Signature is the arguments and results of a function, as they are written after its name.
type Signature struct {
	Args        []Argument // with no names in a declaration
	Variadic    bool       // the arguments end in "..."
	Results     []ir.Type
	ResultAttrs []*ir.DictAttr
}

// ArgTypes returns the arguments' types.
func (s *Signature) ArgTypes() []ir.Type {
	types := make([]ir.Type, len(s.Args))
	for i, arg := range s.Args {
		types[i] = arg.Type
	}
	return types
}

// Signature consumes "(%a: i32 {attrs}, ...) -> (i32 {attrs})".
func (p *Parser) Signature(allowVariadic bool) (s Signature) {
	p.List(Parens, func() {
		if s.Variadic {
			p.Fail(p.Pos(), "variadic arguments must be in the end of the argument list")
		}
		s.Variadic = allowVariadic && p.Accept("...")
		if s.Variadic {
			return
		}
		named, arg := p.AtOperand(), Argument{Ref: Ref{Pos: p.Pos()}}
		if named {
			arg = p.Argument(WithType | WithAttrs)
		}
		switch {
		case len(s.Args) == 0 || named == (s.Args[0].Name != ""):
		case named:
			p.Fail(arg.Pos, "expected type instead of SSA identifier")
		default:
			p.Fail(arg.Pos, "expected SSA identifier")
		}
		if !named {
			arg.Type, arg.Attrs = p.TypeWithAttrs()
			p.OptionalLoc()
		}
		s.Args = append(s.Args, arg)
	})
	if p.Accept("->") {
		s.Results, s.ResultAttrs = p.ResultsWithAttrs()
	}
	return s
}

// TypeWithAttrs consumes a type and any dictionary after it.
func (p *Parser) TypeWithAttrs() (ir.Type, *ir.DictAttr) {
	t := p.Type()
	if p.At("{") {
		return t, p.Dict()
	}
	return t, nil
}

// ResultsWithAttrs consumes one type, or a list in parentheses in which each may have attributes.
func (p *Parser) ResultsWithAttrs() (types []ir.Type, attrs []*ir.DictAttr) {
	if !p.At("(") {
		return []ir.Type{p.Type()}, nil
	}
	p.List(Parens, func() {
		t, dict := p.TypeWithAttrs()
		types, attrs = append(types, t), append(attrs, dict)
	})
	return types, attrs
}

// OptionalVisibility consumes "public", "private" or "nested", or returns nil.
func (p *Parser) OptionalVisibility() ir.Attr {
	if p.At("public") || p.At("private") || p.At("nested") {
		return ir.Str(p.Keyword())
	}
	return nil
}

// FunctionAttrs records the attributes of a signature's arguments and results.
func (p *OpParser) FunctionAttrs(s *Signature) {
	dicts := make([]*ir.DictAttr, len(s.Args))
	for i, arg := range s.Args {
		dicts[i] = arg.Attrs
	}
	p.SetAttr(ir.ArgAttrsAttr, ir.DictList(dicts))
	p.SetAttr(ir.ResultAttrsAttr, ir.DictList(s.ResultAttrs))
}

// FunctionBody records the attributes of a signature, and consumes the function's region if any.
func (p *OpParser) FunctionBody(s *Signature) {
	p.FunctionAttrs(s)
	pos := p.Pos()
	if p.At("{") {
		body := p.Region(s.Args)
		if body.Empty() {
			p.Fail(pos, "expected non-empty function body")
		}
		p.SetRegionAsIs(p.Def.Regions[0].Name, body)
	}
}

func parseFunction(p *OpParser) {
	visibility := p.OptionalVisibility()
	name, s := p.SymbolName(), p.Signature(false)
	pos := p.Pos()
	p.AttrDictWithKeyword()
	for _, inferred := range [...]string{ir.VisibilityAttr, ir.SymbolNameAttr, ir.FunctionTypeAttr} {
		if p.GetAttr(inferred) != nil {
			p.Fail(pos, "'%s' is an inferred attribute and should not be specified in the explicit attribute dictionary", inferred)
		}
	}
	p.SetAttr(ir.VisibilityAttr, visibility)
	p.SetAttr(ir.SymbolNameAttr, ir.Str(name))
	p.SetAttr(ir.FunctionTypeAttr, ir.TypeOf(ir.Func(s.ArgTypes(), s.Results)))
	p.FunctionBody(&s)
}

func printFunction(p *Printer, op *ir.Op) { p.Function(op, false) }

// Function writes what follows an operation's name in the syntax of [FunctionHooks].
func (p *Printer) Function(op *ir.Op, variadic bool) {
	if visibility := op.FindStr(ir.VisibilityAttr); visibility != "" {
		p.Byte(' ').Str(visibility)
	}
	p.Byte(' ').SymbolName(op.SymbolName())
	inputs, results := op.Signature()
	p.FunctionSignature(op, inputs, results, variadic)
	p.FunctionBody(op, ir.VisibilityAttr)
}

// FunctionSignature writes a function's arguments and results, with their attributes.
func (p *Printer) FunctionSignature(op *ir.Op, inputs, results []ir.Type, variadic bool) {
	p.Byte('(')
	for i, t := range inputs {
		p.Comma(i)
		attrs := op.DictAt(ir.ArgAttrsAttr, i)
		if op.Body() != nil {
			p.Argument(op.Body().Arg(i), attrs)
		} else {
			p.Type(t)
			p.Attrs(attrs.All())
		}
	}
	if variadic {
		p.Comma(len(inputs)).Str("...")
	}
	p.Byte(')')
	if len(results) > 0 {
		p.Str(" -> ")
		p.ResultsWithAttrs(op, results)
	}
}

// ResultsWithAttrs writes result types with the entries of op's ir.ResultAttrsAttr.
func (p *Printer) ResultsWithAttrs(op *ir.Op, results []ir.Type) {
	if len(results) == 1 && op.DictAt(ir.ResultAttrsAttr, 0).Len() == 0 {
		p.ResultTypes(results)
	} else {
		p.TypesWithAttrs(op, ir.ResultAttrsAttr, results)
	}
}

// TypesWithAttrs writes types in parentheses, each with its entry of one of op's dictionary lists.
func (p *Printer) TypesWithAttrs(op *ir.Op, list string, types []ir.Type) {
	p.Byte('(')
	for i, t := range types {
		p.Comma(i).Type(t)
		p.Attrs(op.DictAt(list, i).All())
	}
	p.Byte(')')
}

// FunctionBody writes what follows a signature: the attributes that it does not show, other than
// those named, and the region if there is one.
func (p *Printer) FunctionBody(op *ir.Op, elided ...string) {
	shown := append(make([]string, 0, 16), ir.SymbolNameAttr, ir.FunctionTypeAttr, ir.ArgAttrsAttr, ir.ResultAttrsAttr)
	p.AttrDictWithKeyword(op, append(shown, elided...)...)
	if op.Body() != nil {
		p.Byte(' ')
		p.Region(op.Region(0), ShowTerminator)
	}
}
