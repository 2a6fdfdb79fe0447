package syntax

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

func (p *Parser) resourceAttr(t ir.Type) ir.Attr {
	p.next()
	p.ExpectIn("<", " after 'dense_resource'")
	resource := p.resource()
	p.Expect(">")
	pos := p.Pos()
	if t == nil {
		t = p.ColonType()
	}
	shaped, ok := t.(ir.Shaped)
	if !ok {
		p.fail(pos, "`dense_resource` expected a shaped type")
	}
	return ir.DenseResource(shaped, resource)
}

// resource consumes the name of a builtin resource.
func (p *Parser) resource() *ir.Resource {
	name := p.metadataKey(true, "for 'resource' entry")
	if p.resources[name] == nil {
		put(&p.resources, name, ir.NewResource(name))
	}
	return p.resources[name]
}

func (p *Parser) metadataKey(allowString bool, where string) string {
	if p.tok.Kind != Ident && (p.tok.Kind != StringLit || !allowString) {
		p.failHere("expected identifier key %s", where)
	}
	return p.KeywordOrString()
}

func (p *Parser) metadataEntry() {
	pos, key := p.Pos(), p.metadataKey(false, "in file metadata dictionary")
	p.Expect(":")
	if key != "dialect_resources" && key != "external_resources" {
		p.fail(pos, "unknown key '%s' in file metadata dictionary", key)
	}
	p.Expect("{")
	p.listUntil("}", func() {
		pos, name := p.Pos(), p.metadataKey(false, "for 'resource' entry")
		p.Expect(":")
		p.Expect("{")
		if key == "dialect_resources" {
			p.dialectResources(pos, name)
		} else {
			p.externalResources(name)
		}
	})
}

func (p *Parser) dialectResources(pos Pos, dialect string) {
	if _, known := p.dialectHooks(dialect); !known {
		p.fail(pos, "dialect '%s' is unknown", dialect)
	}
	if dialect != "builtin" {
		p.failHere("unexpected 'resource' section for dialect '%s'", dialect)
	}
	p.listUntil("}", func() {
		resource := p.resource()
		p.Expect(":")
		resource.Blob = p.blob(resource.Name)
	})
}

func (p *Parser) externalResources(name string) {
	i := slices.IndexFunc(p.external, func(g ResourceGroup) bool { return g.Name == name })
	if i < 0 {
		i, p.external = len(p.external), append(p.external, ResourceGroup{Name: name})
	}
	p.listUntil("}", func() {
		entry := ResourceEntry{Key: p.metadataKey(true, "for 'external_resources' entry")}
		p.Expect(":")
		switch {
		case isBool(p.tok):
			entry.Value = p.Next().Text == "true"
		case strings.HasPrefix(p.tok.Text, `"0x`):
			entry.Value = p.blob(entry.Key)
		case p.tok.Kind == StringLit:
			entry.Value = p.String()
		default:
			p.failHere("expected string value for key '%s'", entry.Key)
		}
		p.external[i].Entries = append(p.external[i].Entries, entry)
	})
}

func (p *Parser) blob(key string) *ir.Blob {
	const (
		expected = "expected hex string blob for key '%s'"
		aligned  = expected + " to encode alignment in first 4 bytes"
	)
	data, ok := hexString(p.tok)
	if !ok {
		p.failHere(expected, key)
	}
	if len(data) < 4 {
		p.failHere(aligned, key)
	}
	align := binary.LittleEndian.Uint32([]byte(data[:4]))
	if align&(align-1) != 0 {
		p.failHere(aligned+", but got non-power-of-2 value: %d", key, align)
	}
	p.next()
	if len(data) == 4 {
		return &ir.Blob{}
	}
	return &ir.Blob{Align: align, Data: data[4:]}
}
