package syntax

import (
	"math"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/internal/suggest"
)

// operation consumes an operation with its results' names, and returns it detached.
func (p *Parser) operation() *ir.Op {
	start := p.Pos()
	var buffer [2]binding
	names, expected := buffer[:0], 0
	if p.AtOperand() {
		for more := true; more; more = p.Accept(",") {
			names = append(names, p.resultName())
			expected += names[len(names)-1].count
		}
		p.expect("=", "expected '=' after SSA name")
	}
	var op *ir.Op
	switch {
	case p.tok.Kind == Ident && (strings.Contains(p.tok.Text, ".") || !ir.Is[*ir.IntegerType](p.scalarType())):
		op = p.customOperation(expected)
	case p.tok.Kind == StringLit:
		op = p.GenericOp()
	default:
		p.wrongToken("expected operation name in quotes")
	}
	switch {
	case expected == 0:
	case op.NumResults() == 0:
		p.fail(start, "cannot name an operation with no results")
	case op.NumResults() != expected:
		p.fail(start, "operation defines %d results but was provided %d to bind", op.NumResults(), expected)
	}
	next := 0
	for _, name := range names {
		name.value = op.Result(next)
		next += name.count
		p.define(name)
	}
	return op
}

func (p *Parser) resultName() binding {
	if !p.AtOperand() {
		p.wrongToken("expected valid ssa identifier")
	}
	name := binding{name: p.tok.Text, count: 1, pos: p.tok.Pos}
	p.next()
	if !p.Accept(":") {
		return name
	}
	if p.tok.Kind != IntLit {
		p.wrongToken("expected integer number of results")
	}
	count, ok := uintValue(p.tok, math.MaxInt32)
	if !ok || count < 1 {
		p.failHere("expected named operation to have at least 1 result")
	}
	p.next()
	name.count = int(count)
	return name
}

// definition returns the definition for a full name, which is an unregistered one if need be.
func (p *Parser) definition(name string) *ir.OpDef {
	def := p.defs[name]
	if def != nil {
		return def
	}
	def = p.config.Registry.Op(name)
	if def == nil {
		prefix, _, _ := strings.Cut(name, ".")
		def = ir.UnregisteredDef(strings.Clone(name), p.config.Registry.Dialect(prefix))
		shared, _ := p.unregistered.LoadOrStore(def.Name, def)
		def = shared.(*ir.OpDef)
	}
	put(&p.defs, def.Name, def)
	return def
}

func (p *Parser) customOperation(results int) *ir.Op {
	name := p.Next()
	full := name.Text
	if _, rest, _ := strings.Cut(full, "."); rest == "" {
		full = p.defaultDialect + "." + full
	}
	def := p.definition(full)
	if def.Traits&ir.Unregistered != 0 {
		p.failUnknown(name, def)
	}
	hooks, _ := def.Syntax.(*Hooks)
	if def.Format == "" && hooks == nil {
		p.fail(name.Pos, "custom op '%s' has no custom assembly form", def.Name)
	}
	op := p.beginOp(def, name.Pos)
	op.NumNames = results
	dialect, customOp := p.defaultDialect, p.customOp
	p.defaultDialect, p.customOp = def.DefaultDialect, def.Name
	var f *format
	if def.Format != "" {
		f = formatOf(def)
		op.elements(f.elements)
	} else {
		hooks.Parse(op)
	}
	built := op.finish(f)
	p.defaultDialect, p.customOp = dialect, customOp
	built.Loc = p.locOr(built.Loc)
	return built
}

func (p *Parser) failUnknown(name Token, def *ir.OpDef) {
	tried := ""
	if def.Name != name.Text {
		tried = " (tried '" + def.Name + "' as well)"
	}
	if def.Dialect() != nil {
		p.fail(name.Pos, "custom op '%s' is unknown%s", name.Text, tried)
	}
	prefix, _, _ := strings.Cut(def.Name, ".")
	loc := p.Loc(name.Pos)
	p.Abort(ir.Errorf(loc, "Dialect `%s' not found for custom op '%s' %s", prefix, name.Text, tried).
		Note(loc, "Available dialects: %s%s", strings.Join(p.config.Registry.Names(), ", "), p.nearestDialect(def.Name)))
}

// nearestDialect suggests the known dialect that the prefix of a name is a slip for, if there is
// one. Only a close match counts, as most unknown dialects are real ones that we lack.
func (p *Parser) nearestDialect(name string) string {
	prefix, _, _ := strings.Cut(name, ".")
	if nearest, ok := suggest.Within(prefix, p.config.Registry.Names(), min(2, (len(prefix)+1)/3)); ok {
		return "; did you mean '" + nearest + "' for '" + prefix + "'?"
	}
	return ""
}

// GenericOp consumes an operation in the generic form, without names for its results.
func (p *Parser) GenericOp() *ir.Op {
	if p.tok.Kind != StringLit {
		p.wrongToken("expected operation name in quotes")
	}
	loc, name := p.Loc(p.Pos()), unquote(p.tok.Text)
	if name == "" {
		p.failHere("empty operation name is invalid")
	}
	if strings.Contains(name, "\x00") {
		p.failHere("null character not allowed in operation name")
	}
	p.next()
	def := p.definition(name)
	if d := def.Dialect(); !p.config.AllowUnregistered && (d == nil || d.UnknownOps && def.Traits&ir.Unregistered != 0) {
		p.failHere("operation being parsed with an unregistered dialect. If this is intended, "+
			"please use -allow-unregistered-dialect with the MLIR tool used%s", p.nearestDialect(name))
	}
	var buffer [4]Ref
	p.expect("(", "expected '(' to start operand list")
	refs := p.appendOperands(buffer[:0], Bare)
	p.expect(")", "expected ')' to end operand list")
	spec := ir.Spec{Exact: true, Successors: p.genericSuccessors(def)}
	var props ir.Attr
	if p.Accept("<") {
		props = p.Attr()
		p.expect(">", "expected '>' to close properties")
	}
	if p.Accept("(") {
		p.List(Bare, func() { spec.Regions = append(spec.Regions, p.Region(nil)) })
		p.expect(")", "expected ')' to end region list")
	}
	if p.At("{") {
		spec.Attrs = p.AppendDict(nil)
	}
	p.expect(":", "expected ':' followed by operation type")
	spec.Operands, spec.Types = p.genericSignature(refs)
	if props == nil {
		if err := checkDeclaredAttrs(def, spec.Attrs); err != nil {
			p.Abort(ir.Errorf(loc, "'%s' op %v", def.Name, err))
		}
	}
	op := ir.NewOp(def, p.locOr(loc), spec)
	if props != nil {
		if err := setProperties(op, props); err != nil {
			p.Abort(ir.Errorf(loc, "invalid properties %v for op %s: %v", props, def.Name, err))
		}
	}
	return op
}

func (p *Parser) genericSuccessors(def *ir.OpDef) (blocks []*ir.Block) {
	if !p.At("[") {
		return nil
	}
	if def.Traits&(ir.Terminator|ir.Unregistered) == 0 {
		p.failHere("successors in non-terminator")
	}
	p.next()
	p.List(Bare, func() { blocks = append(blocks, p.Successor()) })
	if !p.Accept("]") {
		p.wrongToken("expected ',' or ']'")
	}
	return blocks
}

func (p *Parser) genericSignature(refs []Ref) (operands []*ir.Value, results []ir.Type) {
	pos := p.Pos()
	t, ok := p.Type().(*ir.FunctionType)
	if !ok {
		p.fail(pos, "expected function type")
	}
	if t.Inputs.Len() != len(refs) {
		plural := "s"
		if len(refs) == 1 {
			plural = " " // MLIR leaves two spaces
		}
		p.fail(pos, "expected %d operand type%s but had %d", len(refs), plural, t.Inputs.Len())
	}
	return p.appendResolved(make([]*ir.Value, 0, len(refs)), refs, t.Inputs.Slice(), pos), t.Results.Slice()
}
