package syntax

import (
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/internal/hashstack"
)

// A file's aliases may stand for maxExpansion bytes, or for expansionPerByte times its length if that
// is more. A few lines of aliases can describe terabytes.
const (
	maxExpansion     = 1 << 28
	expansionPerByte = 64
)

type aliasDef struct {
	name  string // with the # or !
	value ir.Entity
}

func (p *Parser) findAlias(name string) ir.Entity {
	for _, def := range p.aliases.Candidates(hashstack.Hash(name)) {
		if def.name == name {
			return def.value
		}
	}
	return nil
}

// put sets an entry of a map that is made on first use.
func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

// fileItem consumes an alias definition or a metadata block, which are what a file
// holds besides operations, and reports whether one was there.
func (p *Parser) fileItem() bool {
	switch {
	case p.tok.Kind == HashIdent:
		name := p.aliasName("attribute")
		p.aliases.Push(hashstack.Hash(name), aliasDef{name, p.Attr()})
	case p.tok.Kind == BangIdent:
		name := p.aliasName("type")
		p.aliases.Push(hashstack.Hash(name), aliasDef{name, p.Type()})
	case p.Accept("{-#"):
		p.listUntil("#-}", p.metadataEntry)
	default:
		return false
	}
	return true
}

// aliasName consumes the "#name =" of a definition.
func (p *Parser) aliasName(kind string) string {
	name := p.tok.Text
	if p.findAlias(name) != nil {
		p.failHere("redefinition of %s alias id '%s'", kind, name[1:])
	}
	if strings.Contains(name, ".") {
		p.failHere("%s names with a '.' are reserved for dialect-defined names", kind)
	}
	p.next()
	if !p.Accept("=") {
		p.wrongToken("expected '=' in %s alias definition", kind)
	}
	return name
}

// alias returns what a use of an alias stands for, or nil.
func (p *Parser) alias(use Token) ir.Entity {
	e := p.findAlias(use.Text)
	if e != nil {
		summary := ir.Summarize(e)
		if p.depth+summary.Depth > MaxNesting {
			p.failTooDeep(use.Pos)
		}
		p.checkExpansion(use.Pos, p.expanded+summary.Size)
		if !ir.Is[*ir.LocAttr](e) { // a location is printed once at most
			p.expanded += summary.Size
		}
	}
	return e
}

func (p *Parser) checkExpansion(pos Pos, size int64) {
	if size > p.expansionLimit {
		p.failFinally(pos, "this expands to more than the limit of %d MiB", maxExpansion>>20)
	}
}
