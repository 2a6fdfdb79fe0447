package posix

import (
	"errors"
	"strings"

	"github.com/mlirtest/mlirtest/internal/ascii"
)

const (
	maxRepeat  = 255
	maxDepth   = 1000
	maxProgram = 100_000
	unbounded  = -1
)

// The texts of the syntax errors are LLVM's.
var (
	errEmpty   = errors.New("empty (sub)expression")
	errParen   = errors.New("parentheses not balanced")
	errBracket = errors.New("brackets ([ ]) not balanced")
	errBrace   = errors.New("braces not balanced")
	errCount   = errors.New("invalid repetition count(s)")
	errRepeat  = errors.New("repetition-operator operand invalid")
	errEscape  = errors.New(`trailing backslash (\)`)
	errBackref = errors.New("invalid backreference number")
	errRange   = errors.New("invalid character range")
	errClass   = errors.New("invalid character class")
	errCollate = errors.New("invalid collating element")
	errDeep    = errors.New("parentheses nested more than 1000 deep")
	errBig     = errors.New("more than 100000 parts once its repetitions are written out")
)

// Expr is a compiled expression. It is immutable.
type Expr struct {
	code    []inst
	groups  int
	newline bool // it can match a newline
}

// Groups returns the number of parenthesized groups.
func (e *Expr) Groups() int { return e.groups }

// Compile parses an expression, for a [Matcher] with the same setting of foldCase.
func Compile(text string, foldCase bool) (*Expr, error) {
	p := parser{rest: text, foldCase: foldCase, escapes: strings.Contains(text, `\`)}
	code := p.alternatives()
	if p.err != nil {
		return nil, p.err
	}
	e := &Expr{code: code, groups: p.groups}
	for _, in := range code {
		e.newline = e.newline || in.set != nil && in.set.has('\n') || in.op == opByte && in.a == '\n'
	}
	return e, nil
}

// parser emits code as it reads. The first error empties rest, which ends every loop.
type parser struct {
	rest     string
	foldCase bool
	escapes  bool // the expression has a backslash
	groups   int
	closed   uint16 // a bit for each group that a back-reference may name
	depth    int
	loops    int32
	err      error
}

func (p *parser) require(ok bool, err error) {
	if !ok && p.err == nil {
		p.err, p.rest = err, ""
	}
}

func (p *parser) sees(prefix string) bool { return strings.HasPrefix(p.rest, prefix) }

func (p *parser) eat(prefix string) (ok bool) {
	p.rest, ok = strings.CutPrefix(p.rest, prefix)
	return ok
}

// next takes one byte, and fails with atEnd if there is none.
func (p *parser) next(atEnd error) byte {
	p.require(p.rest != "", atEnd)
	if p.err != nil {
		return 0
	}
	c := p.rest[0]
	p.rest = p.rest[1:]
	return c
}

func (p *parser) seesDigit(at int) bool {
	return at < len(p.rest) && ascii.IsDigit(p.rest[at])
}

func (p *parser) seesRepeat() bool {
	return p.sees("*") || p.sees("+") || p.sees("?") || p.sees("{") && p.seesDigit(1)
}

func (p *parser) alternatives() []inst {
	var branches [][]inst
	size := 0
	for more := true; more; more = p.eat("|") {
		var branch []inst
		before := len(p.rest)
		for p.rest != "" && !p.sees("|") && (p.depth == 0 || !p.sees(")")) {
			code := p.repetition()
			branch, size = append(branch, code...), size+len(code)
			p.require(size <= maxProgram, errBig)
		}
		p.require(len(p.rest) < before, errEmpty)
		branches = append(branches, branch)
	}
	return alternate(branches)
}

func (p *parser) repetition() []inst {
	isCaret := p.sees("^")
	code := p.atom()
	if !p.seesRepeat() {
		return code
	}
	p.require(!isCaret, errRepeat)
	least, most := 0, unbounded
	switch p.next(errRepeat) {
	case '+':
		least = 1
	case '?':
		most = 1
	case '{':
		least, most = p.bounds()
	}
	p.require(!p.seesRepeat(), errRepeat)
	p.require((len(code)+1)*max(least, most, 1) <= maxProgram, errBig)
	if p.err != nil {
		return nil
	}
	if len(code) == 3 && code[0].op == opSave && !p.escapes {
		code = code[1:2] // no back-reference needs the group, and without it this may be a simple run
	}
	p.loops++
	return repeat(code, least, most, p.loops)
}

func (p *parser) bounds() (least, most int) {
	least = p.count()
	most = least
	if p.eat(",") {
		most = unbounded
		if p.seesDigit(0) {
			most = p.count()
			p.require(least <= most, errCount)
		}
	}
	if !p.eat("}") {
		p.require(strings.Contains(p.rest, "}"), errBrace)
		p.require(false, errCount)
	}
	return least, most
}

func (p *parser) count() (n int) {
	for p.seesDigit(0) && n <= maxRepeat {
		n = n*10 + int(p.next(errBrace)-'0')
	}
	p.require(n <= maxRepeat, errCount)
	return n
}

func (p *parser) atom() []inst {
	p.require(!p.seesRepeat(), errRepeat)
	c := p.next(errEmpty)
	switch c {
	case '(':
		return p.group()
	case ')':
		p.require(false, errParen)
	case '^':
		return []inst{{op: opLineStart}}
	case '$':
		return []inst{{op: opLineEnd}}
	case '.':
		return []inst{{op: opRun, a: 1, b: 1, set: &notNewline}}
	case '[':
		return []inst{p.bracket()}
	case '\\':
		c = p.next(errEscape)
		if '1' <= c && c <= '9' {
			p.require(p.closed&(1<<(c-'0')) != 0, errBackref)
			return []inst{{op: opBackref, a: int32(c - '0')}}
		}
	}
	if p.foldCase {
		c = lower(c)
	}
	return []inst{{op: opByte, a: int32(c)}}
}

func (p *parser) group() []inst {
	p.require(p.rest != "", errParen)
	p.require(p.depth < maxDepth, errDeep)
	p.groups++
	n := int32(p.groups)
	code := []inst{{op: opSave, a: 2 * n}}
	if !p.sees(")") {
		p.depth++
		code = append(code, p.alternatives()...)
		p.depth--
	}
	p.require(p.eat(")"), errParen)
	p.closed |= 1 << n
	return append(code, inst{op: opSave, a: 2*n + 1})
}
