package syntax

import (
	"math"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// OptionalLoc consumes the "loc(...)" after an operation or a block argument. An
// alias there may be defined later in the file. The result is then a placeholder that holds
// its position, and is replaced if it ends up on an operation or a block argument.
func (p *Parser) OptionalLoc() (loc ir.Loc, ok bool) {
	if !p.Accept("loc") {
		return loc, false
	}
	p.ExpectIn("(", " in location")
	switch {
	case p.tok.Kind != HashIdent || strings.Contains(p.tok.Text, "."):
		loc = p.location()
	case p.findAlias(p.tok.Text) != nil:
		loc = p.aliasedLoc(p.Next())
	default:
		if p.deferredFile.IsUnknown() {
			p.deferredFile = ir.FileLoc("").To(math.MaxInt32, 0) // a range that no file has
		}
		pos := int(p.Next().Pos)
		loc = p.deferredFile.At(pos>>16, pos&0xFFFF)
	}
	p.ExpectIn(")", " in location")
	return loc, true
}

// resolveLoc returns the location that a placeholder from OptionalLoc stands for,
// and any other unchanged. It is called at the end of a file that has any.
func (p *Parser) resolveLoc(loc ir.Loc) ir.Loc {
	if loc.At(0, 0) != p.deferredFile {
		return loc
	}
	_, high, low, _ := loc.Position()
	p.Seek(Pos(high<<16 | low))
	return p.aliasedLoc(p.tok)
}

func (p *Parser) aliasedLoc(use Token) ir.Loc {
	e := p.alias(use)
	if e == nil {
		p.fail(use.Pos, "operation location alias was never defined")
	}
	a, ok := e.(*ir.LocAttr)
	if !ok {
		p.fail(use.Pos, "expected location, but found '%s'", e)
	}
	return a.Loc
}

// location reads what is inside "loc(...)".
func (p *Parser) location() (loc ir.Loc) {
	p.enter()
	switch {
	case p.tok.Kind == StringLit:
		loc = p.nameOrFileLoc()
	case p.tok.Kind == HashIdent:
		a := p.extendedAttr(nil)
		if !ir.Is[*ir.LocAttr](a) {
			p.failHere("expected location attribute, but got%s", a)
		}
		loc = a.(*ir.LocAttr).Loc
	case p.Accept("callsite"):
		p.ExpectIn("(", " in callsite location")
		callee := p.location()
		p.expect("at", "expected 'at' in callsite location")
		loc = ir.CallSiteLoc(callee, p.location())
		p.ExpectIn(")", " in callsite location")
	case p.Accept("fused"):
		var metadata ir.Attr
		if p.Accept("<") {
			metadata = p.Attr()
			p.ExpectIn(">", " after fused location metadata")
		}
		var parts []ir.Loc
		p.ListIn(Squares, " in fused location", func() { parts = append(parts, p.location()) })
		loc = ir.FusedLoc(metadata, parts...)
	case !p.Accept("unknown"):
		p.wrongToken("expected location instance")
	}
	p.leave()
	return loc
}

func (p *Parser) nameOrFileLoc() ir.Loc {
	name := p.String()
	if !p.Accept(":") {
		var child ir.Loc
		if p.Accept("(") {
			child = p.location()
			p.ExpectIn(")", " after child location of NameLoc")
		}
		return ir.NameLoc(name, child)
	}
	file, line := ir.FileLoc(name), p.locNumber("line")
	if !p.Accept(":") {
		return file.At(line, 0)
	}
	start := file.At(line, p.locNumber("column"))
	if !p.Accept("to") {
		return start
	}
	if p.tok.Kind == IntLit {
		line = p.locNumber("line")
	}
	p.expect(":", "expected either integer or `:` post `to` in FileLineColRange")
	return start.To(line, p.locNumber("column"))
}

func (p *Parser) locNumber(what string) int {
	v, ok := uintValue(p.tok, math.MaxUint32)
	if !ok {
		p.wrongToken("expected integer %s number in FileLineColRange", what)
	}
	p.next()
	return int(v)
}
