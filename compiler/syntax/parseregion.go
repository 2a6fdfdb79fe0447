package syntax

import "github.com/mlirtest/mlirtest/compiler/ir"

// label is what the region being read knows of a block's name.
type label struct {
	block   *ir.Block
	pos     Pos
	defined bool
}

// Argument is a region's argument that an operation's syntax names before the region.
type Argument struct {
	Ref
	Type  ir.Type
	Attrs *ir.DictAttr // nil if there are none
	Loc   ir.Loc
}

// ArgumentParts says what may follow an argument's name.
type ArgumentParts uint8

// The parts. A location may always follow.
const (
	WithType ArgumentParts = 1 << iota
	WithAttrs
)

// Argument consumes "%name", and what parts asks for.
func (p *Parser) Argument(parts ArgumentParts) Argument {
	arg := Argument{Ref: p.operand(false)}
	arg.Loc = p.Loc(arg.Pos)
	if parts&WithType != 0 {
		arg.Type = p.ColonType()
	}
	if parts&WithAttrs != 0 && p.At("{") {
		arg.Attrs = p.Dict()
	}
	arg.Loc = p.locOr(arg.Loc)
	return arg
}

func (p *Parser) locOr(fallback ir.Loc) ir.Loc {
	if loc, ok := p.OptionalLoc(); ok {
		return loc
	}
	return fallback
}

// Arguments consumes a list of arguments. Even a Bare one may be empty.
func (p *Parser) Arguments(d Delimiter, parts ArgumentParts) (args []Argument) {
	if d != Bare || p.AtOperand() {
		p.ListIn(d, " in argument list", func() { args = append(args, p.Argument(parts)) })
	}
	return args
}

// Assignments consumes "(%arg = %value, ...)". The arguments have no types yet.
func (p *Parser) Assignments() (args []Argument, values []Ref) {
	p.List(Parens, func() {
		args = append(args, p.Argument(0))
		p.Expect("=")
		values = append(values, p.Operand())
	})
	return args, values
}

// Region consumes a region in braces, whose entry block has the given arguments.
func (p *Parser) Region(args []Argument) *ir.Region {
	r := new(ir.Region)
	p.expect("{", "expected '{' to begin a region")
	if len(args) > 0 || !p.At("}") {
		p.enter()
		labels, names, customOp := p.labels, p.bindings.Len(), p.customOp
		p.labels, p.customOp = nil, ""
		p.entryBlock(r, args)
		for !p.At("}") {
			p.block(r, nil)
		}
		p.checkBlocksDefined()
		p.bindings.Truncate(names)
		p.labels, p.customOp = labels, customOp
		p.leave()
	}
	p.next()
	return r
}

func (p *Parser) entryBlock(r *ir.Region, args []Argument) {
	entry := r.AddBlock()
	if len(args) > 0 && args[0].Name != "" {
		if p.tok.Kind == BlockIdent {
			p.failHere("invalid block name in region with named arguments")
		}
		for _, arg := range args {
			if known, _ := p.lookup(arg.Ref); known.value != nil {
				p.Abort(ir.Errorf(p.Loc(arg.Pos), "region entry argument '%s' is already in use", arg.Name).
					Note(p.Loc(known.pos), "previously referenced here"))
			}
			p.define(binding{arg.Name, entry.AddArg(arg.Type, arg.Loc), 1, arg.Pos})
		}
	}
	if p.tok.Kind == BlockIdent {
		p.block(r, entry)
	} else {
		p.blockBody(entry)
	}
	if len(args) > 0 && entry.NumArgs() > len(args) {
		p.failHere("entry block arguments were already defined")
	}
}

// block consumes a labelled block. The entry block exists already; any other is nil.
func (p *Parser) block(r *ir.Region, b *ir.Block) {
	if p.tok.Kind != BlockIdent {
		p.wrongToken("expected block name")
	}
	name := p.Next()
	switch known := p.labels[name.Text]; {
	case known.defined:
		p.fail(name.Pos, "redefinition of block '%s'", name.Text)
	case known.block != nil:
		b = known.block
	case b == nil:
		b = ir.NewBlock()
	}
	put(&p.labels, name.Text, label{block: b, defined: true})
	r.Insert(b, nil)
	p.List(OptionalParens, func() {
		ref := p.Operand()
		loc := p.Loc(ref.Pos)
		p.expect(":", "expected ':' and type for SSA operand")
		t := p.Type()
		p.define(binding{ref.Name, b.AddArg(t, p.locOr(loc)), 1, ref.Pos})
	})
	p.expect(":", "expected ':' after block name")
	p.blockBody(b)
}

func (p *Parser) blockBody(b *ir.Block) {
	for p.tok.Kind != BlockIdent && !p.At("}") {
		p.appendOperation(b)
	}
}

// Successor consumes a block's label.
func (p *Parser) Successor() *ir.Block {
	if p.tok.Kind != BlockIdent {
		p.wrongToken("expected block name")
	}
	name := p.Next()
	known, ok := p.labels[name.Text]
	if !ok {
		known = label{block: ir.NewBlock(), pos: name.Pos}
		put(&p.labels, name.Text, known)
	}
	return known.block
}

// Edge consumes "^bb1(%a, %b : i32, i32)", or a label alone.
func (p *Parser) Edge() (*ir.Block, []*ir.Value) {
	b := p.Successor()
	if !p.Accept("(") {
		return b, nil
	}
	var values []*ir.Value
	if refs := p.Operands(Bare); len(refs) > 0 {
		p.expect(":", "expected ':' in operand list")
		types := p.Types()
		if len(types) != len(refs) {
			p.failHere("expected %d types to match operand list", len(refs))
		}
		values = p.ResolveAll(refs, types, 0)
	}
	p.Expect(")")
	return b, values
}

func (p *Parser) checkBlocksDefined() {
	var uses []Pos
	for _, l := range p.labels {
		if !l.defined {
			uses = append(uses, l.pos)
		}
	}
	p.failAtEach(uses, "reference to an undefined block")
}
