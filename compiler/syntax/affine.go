package syntax

import (
	"math"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// An affineParser reads expressions over one set of dimensions and symbols.
type affineParser struct {
	*Parser
	inputs        map[string]*affinemap.Expr
	dims, symbols int
	operand       func(isSymbol bool) // nil where SSA values are not allowed
}

// AffineMap consumes "(d0)[s0] -> (d0 + s0)".
func (p *Parser) AffineMap() *affinemap.Map {
	pos := p.Pos()
	m, ok := p.mapOrSet().(*affinemap.Map)
	if !ok {
		p.fail(pos, "expected AffineMap, but got IntegerSet")
	}
	return m
}

// IntegerSet consumes "(d0)[s0] : (d0 - s0 >= 0)".
func (p *Parser) IntegerSet() *affinemap.IntegerSet {
	pos := p.Pos()
	s, ok := p.mapOrSet().(*affinemap.IntegerSet)
	if !ok {
		p.fail(pos, "expected IntegerSet, but got AffineMap")
	}
	return s
}

// AffineMapOfOperands consumes a list of expressions over SSA values, such as
// [%i + 1, symbol(%n)]. At the first mention of each value it calls operand, which
// must consume it. Dimensions and symbols are numbered in the order of those calls.
func (p *Parser) AffineMapOfOperands(d Delimiter, operand func(isSymbol bool)) *affinemap.Map {
	a := affineParser{Parser: p, inputs: map[string]*affinemap.Expr{}, operand: operand}
	return a.results(d, " in affine map")
}

// AffineExprOfOperands is AffineMapOfOperands for a single expression.
func (p *Parser) AffineExprOfOperands(operand func(isSymbol bool)) *affinemap.Expr {
	a := affineParser{Parser: p, inputs: map[string]*affinemap.Expr{}, operand: operand}
	return a.sum()
}

func (p *Parser) mapOrSet() ir.Attr {
	a := affineParser{Parser: p, inputs: map[string]*affinemap.Expr{}}
	p.ListIn(Parens, " in dimensional identifier list", func() { a.declaration(false) })
	p.ListIn(OptionalSquares, " in symbol list", func() { a.declaration(true) })
	if p.Accept("->") {
		return a.results(Parens, " in affine map range")
	}
	p.expect(":", "expected '->' or ':'")
	var constraints []affinemap.Constraint
	p.ListIn(Parens, " in integer set constraint list", func() { constraints = append(constraints, a.constraint()) })
	return affinemap.NewIntegerSet(a.dims, a.symbols, constraints...)
}

func (p *affineParser) declaration(isSymbol bool) {
	if p.tok.Kind != Ident {
		p.wrongToken("expected bare identifier")
	}
	if p.inputs[p.tok.Text] != nil {
		p.failHere("redefinition of identifier '%s'", p.tok.Text)
	}
	p.declare(p.Next().Text, isSymbol)
}

func (p *affineParser) declare(name string, isSymbol bool) {
	if isSymbol {
		p.inputs[name] = affinemap.Symbol(p.symbols)
		p.symbols++
	} else {
		p.inputs[name] = affinemap.Dim(p.dims)
		p.dims++
	}
}

func (p *affineParser) results(d Delimiter, context string) *affinemap.Map {
	results := make([]*affinemap.Expr, 0, 8)
	p.ListIn(d, context, func() { results = append(results, p.sum()) })
	return affinemap.New(p.dims, p.symbols, results...)
}

func (p *affineParser) constraint() affinemap.Constraint {
	lhs := p.sum()
	switch {
	case p.Accept(">") && p.Accept("="):
		return affinemap.Constraint{Expr: lhs.Sub(p.sum())}
	case p.Accept("<") && p.Accept("="):
		return affinemap.Constraint{Expr: p.sum().Sub(lhs)}
	case p.Accept("=") && p.Accept("="): //nolint:staticcheck // each call consumes a token
		return affinemap.Constraint{Expr: lhs.Sub(p.sum()), IsEq: true}
	}
	p.failHere("expected '== affine-expr' or '>= affine-expr' at end of affine constraint")
	return affinemap.Constraint{}
}

func (p *affineParser) sum() *affinemap.Expr {
	e := p.product(false)
	for {
		switch {
		case p.Accept("+"):
			e = p.limited(e.Add(p.product(true)))
		case p.Accept("-"):
			e = p.limited(e.Sub(p.product(true)))
		default:
			return e
		}
	}
}

func (p *affineParser) limited(e *affinemap.Expr) *affinemap.Expr {
	if e.TooLarge() {
		p.failFinally(p.here(), "affine expression is past the limit of %d levels or %d terms", affinemap.MaxDepth, affinemap.MaxSize)
	}
	return e
}

func productOperator(text string) (affinemap.Kind, bool) {
	switch text {
	case "*":
		return affinemap.KindMul, true
	case "mod":
		return affinemap.KindMod, true
	case "floordiv":
		return affinemap.KindFloorDiv, true
	case "ceildiv":
		return affinemap.KindCeilDiv, true
	}
	return 0, false
}

// product and factor take isRight, which says that a binary operator came before.
func (p *affineParser) product(isRight bool) *affinemap.Expr {
	lhs := p.factor(isRight)
	for {
		kind, ok := productOperator(p.tok.Text)
		if !ok {
			return lhs
		}
		operator, rhs := p.Next(), p.factor(true)
		if _, more := productOperator(p.tok.Text); more {
			operator.Pos = p.Pos() // where MLIR reports it
		}
		switch {
		case rhs.IsSymbolic():
		case kind != affinemap.KindMul:
			p.fail(operator.Pos, "non-affine expression: right operand of %s has to be either a constant or symbolic", operator.Text)
		case !lhs.IsSymbolic():
			p.fail(operator.Pos, "non-affine expression: at least one of the multiply operands has to be either a constant or symbolic")
		}
		lhs = p.limited(affinemap.Binary(kind, lhs, rhs))
	}
}

func (p *affineParser) factor(isRight bool) (e *affinemap.Expr) {
	p.enter()
	switch {
	case p.Accept("symbol"):
		p.ExpectIn("(", " at start of SSA symbol")
		e = p.value(true)
		p.ExpectIn(")", " at end of SSA symbol")
	case p.tok.Kind == ValueIdent:
		e = p.value(false)
	case p.tok.Kind == Ident:
		e = p.inputs[p.tok.Text]
		if e == nil {
			p.wrongToken("use of undeclared identifier")
		}
		p.next()
	case p.tok.Kind == IntLit:
		v, ok := uintValue(p.tok, math.MaxInt64)
		if !ok {
			p.failHere("constant too large for index")
		}
		p.next()
		e = affinemap.Const(int64(v))
	case p.Accept("("):
		if p.At(")") {
			p.failHere("no expression inside parentheses")
		}
		e = p.sum()
		p.Expect(")")
	case p.Accept("-"):
		if v, ok := uintValue(p.tok, 1<<63); p.tok.Kind == IntLit && ok && v == 1<<63 { // it has no positive form
			p.next()
			e = affinemap.Const(math.MinInt64)
		} else if !p.Try(func() { e = p.factor(isRight).Neg() }) {
			p.failHere("missing operand of negation")
		}
	case isRight:
		p.failHere("missing right operand of binary operator")
	case p.At("+") || p.At("*"):
		p.failHere("missing left operand of binary operator")
	default:
		p.failHere("expected affine expression")
	}
	p.leave()
	return e
}

// value reads an SSA value used as a dimension or a symbol.
func (p *affineParser) value(isSymbol bool) *affinemap.Expr {
	if p.operand == nil {
		p.wrongToken("unexpected ssa identifier")
	}
	if p.tok.Kind != ValueIdent {
		p.wrongToken("expected ssa identifier")
	}
	first := p.Next()
	name := first.Text
	if p.tok.Kind == HashIdent { // a result number
		name += p.Next().Text
	}
	if p.inputs[name] == nil {
		p.tok = first
		p.operand(isSymbol)
		p.declare(name, isSymbol)
	}
	return p.inputs[name]
}
