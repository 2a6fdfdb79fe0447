package filecheck

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/internal/ascii"
)

const (
	maxNesting   = 1000
	maxPrecision = 1 << 20
)

// numericBlock is what [[#%format,NAME:expression]] says. Every part is optional.
type numericBlock struct {
	format     format
	name       extent
	variable   int32
	operations extent // in Checks.operations, each after its operands
}

func (b *numericBlock) defines() bool       { return b.name.start < b.name.end }
func (b *numericBlock) hasExpression() bool { return b.operations.start < b.operations.end }

// operation is one step of an expression.
type operation struct {
	operator operator
	index    int32  // of a constant or a variable
	name     extent // of a variable
}

type numericVariable struct {
	index  int32
	format format
	line   int32 // where it was first defined, or 0
}

// numericVariable returns a variable, declaring it as given if it is new.
func (p *parser) numericVariable(name string, f format, line int32) numericVariable {
	v, ok := p.numbers[name]
	if !ok {
		v = numericVariable{int32(p.variables), f, line}
		p.numbers[name] = v
		p.variables++
	}
	return v
}

// operand describes a parsed expression, whose code has been emitted.
type operand struct {
	text       extent
	format     format // from its variables; zero if it has none
	conflicted bool
}

// numericBlock parses the inside of [[#...]]. A legacy block is @LINE and at most one offset.
func (p *parser) numericBlock(c cursor, legacy bool) (block numericBlock, ok bool) {
	var explicit format
	if comma := strings.IndexByte(c.rest(), ','); comma >= 0 && !strings.Contains(c.rest()[:comma], "(") {
		if explicit, ok = p.formatSpecifier(c.take(comma, len(","))); !ok {
			return block, false
		}
	}
	var name cursor
	colon := strings.IndexByte(c.rest(), ':')
	if colon >= 0 {
		name = c.take(colon, len(":"))
	}
	first := len(p.operations)
	p.conflicts = p.conflicts[:0]
	result, ok := p.constraint(c, legacy)
	switch {
	case !ok:
		return block, false
	case explicit.verb != 0:
		block.format = explicit
	case result.conflicted:
		p.problems = append(p.problems, p.conflicts...)
		return block, false
	case result.format.verb != 0:
		block.format = result.format
	default:
		block.format = format{verb: 'u', precision: explicit.precision}
	}
	block.operations = extentOf(first, len(p.operations))
	ok = colon < 0 || p.numericName(name, &block)
	return block, ok
}

func (p *parser) formatSpecifier(c cursor) (f format, ok bool) {
	const malformed = "invalid matching format specification in expression"
	c.trim()
	if !c.eat("%") {
		return f, p.fail(c.at, malformed)
	}
	flag := c.at
	f.alternate = c.eat("#")
	if c.eat(".") {
		start := c.at
		precision, err := strconv.Atoi(c.takeWhile(ascii.IsDigit))
		if err != nil || precision > maxPrecision {
			return f, p.fail(start, "invalid precision in format specifier")
		}
		f.precision = int32(precision)
	}
	if !c.done() {
		f.verb = c.text[c.at]
		if strings.IndexByte("udxX", f.verb) < 0 {
			return f, p.fail(c.at, "invalid format specifier in expression")
		}
		c.at++
	}
	if f.alternate && f.base() != 16 {
		return f, p.fail(flag, "alternate form only supported for hex values")
	}
	c.skipBlanks()
	return f, c.done() || p.fail(c.at, malformed)
}

// numericName parses the variable that a block defines.
func (p *parser) numericName(c cursor, block *numericBlock) bool {
	c.skipBlanks()
	start := c.at
	name, complaint := c.variableName()
	block.name = extentOf(start, c.at)
	c.skipBlanks()
	switch {
	case complaint != "":
		return p.failName(c, complaint)
	case name[0] == '@':
		return p.fail(start, "definition of pseudo numeric variable unsupported")
	case p.definesString(name):
		return p.fail(start, "string variable with name '"+name+"' already exists")
	case !c.done():
		return p.fail(c.at, "unexpected characters after numeric variable name")
	}
	v := p.numericVariable(name, block.format, p.line)
	block.variable = v.index
	return v.format == block.format || p.fail(c.at, "format different from previous variable definition")
}

// constraint parses an optional "==" and the expression, if there is one.
func (p *parser) constraint(c cursor, legacy bool) (result operand, ok bool) {
	c.skipBlanks()
	explicit := c.eat("==")
	c.trim()
	if c.done() {
		return result, !explicit || p.fail(c.at, "empty numeric expression should not have a constraint")
	}
	start, role := c.at, anyOperand
	if legacy {
		role = legacyLine
	} else if !explicit {
		role = operandOrConstraint
	}
	result, ok = p.operand(&c, role)
	for ok && !c.done() {
		if result, ok = p.sum(&c, start, result, legacy); ok && legacy && !c.done() {
			return result, p.fail(c.at, "unexpected characters at end of expression '"+c.rest()+"'")
		}
	}
	return result, ok
}

// sum parses the "+" or "-" and the operand that follow left. Messages quote it from start.
func (p *parser) sum(c *cursor, start int, left operand, legacy bool) (operand, bool) {
	c.skipBlanks()
	op := opAdd
	if c.eat("-") {
		op = opSub
	} else if !c.eat("+") {
		return left, p.fail(c.at, "unsupported operation '"+c.rest()[:1]+"'")
	}
	c.skipBlanks()
	if c.done() {
		return left, p.fail(c.at, "missing operand in expression")
	}
	role := anyOperand
	if legacy {
		role = legacyOffset
	}
	right, ok := p.operand(c, role)
	return p.combine(op, left, right, extentOf(start, c.at)), ok
}

func (p *parser) combine(op operator, left, right operand, text extent) operand {
	p.operations = append(p.operations, operation{operator: op})
	result := operand{text, left.format, left.conflicted || right.conflicted}
	switch {
	case result.conflicted:
	case left.format.verb == 0:
		result.format = right.format
	case right.format.verb != 0 && right.format != left.format:
		result.conflicted = true
		p.conflicts = append(p.conflicts, problem{int(text.start), fmt.Sprintf(
			"implicit format conflict between '%s' (%v) and '%s' (%v), need an explicit format specifier",
			left.text.in(p.source.text), left.format, right.text.in(p.source.text), right.format)})
	}
	return result
}

// operandRole is where an operand stands, which limits what it may be.
type operandRole uint8

const (
	anyOperand operandRole = iota
	operandOrConstraint
	legacyLine
	legacyOffset
)

func (p *parser) operand(c *cursor, role operandRole) (result operand, ok bool) {
	start := c.at
	p.depth++
	if p.depth > maxNesting {
		return result, p.fail(start, "expression nested more than 1000 deep")
	}
	defer func() { p.depth-- }()
	if c.eat("(") {
		if role >= legacyLine {
			return result, p.fail(start, "parenthesized expression not permitted here")
		}
		return p.parenthesized(c)
	}
	if role != legacyOffset {
		name, complaint := c.variableName()
		after := *c
		after.skipBlanks()
		switch {
		case complaint != "" && role == legacyLine:
			return result, p.failName(*c, complaint)
		case complaint != "":
		case !after.eat("("):
			return p.use(extentOf(start, c.at))
		case role == legacyLine:
			return result, p.fail(start, "unexpected function call")
		default:
			*c = after
			return p.call(c, name, start)
		}
	}
	n, ok := c.integer(role == legacyOffset)
	if !ok && c.at-start > maxDigits {
		return result, p.fail(start, "a number of more than 100000 digits")
	} else if !ok && role == operandOrConstraint {
		return result, p.fail(start, "invalid matching constraint or operand format")
	} else if !ok {
		return result, p.fail(start, "invalid operand format")
	}
	p.operations = append(p.operations, operation{operator: opConstant, index: int32(len(p.constants))})
	p.constants = append(p.constants, n)
	return operand{text: extentOf(start, c.at)}, true
}

// integer reads a literal. Unless it must be decimal, its prefix gives the base, as in C.
func (c *cursor) integer(decimal bool) (number, bool) {
	negative := c.eat("-")
	base := 10
	switch {
	case decimal:
	case c.eat("0x") || c.eat("0X"):
		base = 16
	case c.eat("0b") || c.eat("0B"):
		base = 2
	case c.eat("0o") || c.sees("0"):
		base = 8
	}
	digits := c.takeWhile(func(c byte) bool { return digitValue(c) < base })
	if digits == "" || len(digits) > maxDigits {
		return number{}, false
	}
	return parseNumber(digits, base, negative), true
}

func (p *parser) use(text extent) (operand, bool) {
	name := text.in(p.source.text)
	if name[0] == '@' && name != "@LINE" {
		return operand{}, p.fail(int(text.start), "invalid pseudo numeric variable '"+name+"'")
	}
	v := p.numericVariable(name, format{verb: 'u'}, 0)
	if v.line != 0 && v.line == p.line {
		return operand{}, p.fail(int(text.start), "numeric variable '"+name+"' defined earlier in the same CHECK directive")
	}
	p.operations = append(p.operations, operation{opVariable, v.index, text})
	return operand{text: text, format: v.format}, true
}

func (p *parser) parenthesized(c *cursor) (result operand, ok bool) {
	c.skipBlanks()
	if c.done() {
		return result, p.fail(c.at, "missing operand in expression")
	}
	result, ok = p.operand(c, anyOperand)
	for c.skipBlanks(); ok && !c.done() && !c.sees(")"); c.skipBlanks() {
		result, ok = p.sum(c, c.at, result, false)
	}
	return result, ok && (c.eat(")") || p.fail(c.at, "missing ')' at end of nested expression"))
}

// call parses what follows "name(".
func (p *parser) call(c *cursor, name string, start int) (result operand, ok bool) {
	op, ok := function(name)
	if !ok {
		return result, p.fail(start, "call to undefined function '"+name+"'")
	}
	var args []operand
	c.skipBlanks()
	for more := !c.sees(")"); more && !c.done(); {
		if c.sees(",") || c.sees(")") {
			return result, p.fail(c.at, "missing argument")
		}
		argStart := c.at
		arg, ok := p.operand(c, anyOperand)
		for c.skipBlanks(); ok && !c.done() && !c.sees(",") && !c.sees(")"); c.skipBlanks() {
			arg, ok = p.sum(c, argStart, arg, false)
		}
		if !ok {
			return result, false
		}
		args, more = append(args, arg), c.eat(",")
		c.skipBlanks()
	}
	if !c.eat(")") {
		return result, p.fail(c.at, "missing ')' at end of call expression")
	}
	if len(args) != 2 {
		return result, p.fail(start, fmt.Sprintf("function '%s' takes 2 arguments but %d given", name, len(args)))
	}
	// LLVM's messages about a call point at the text after it.
	return p.combine(op, args[0], args[1], c.extent()), true
}
