package shaped

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// PrefetchAttrs are the hints of a prefetch.
var PrefetchAttrs = []ir.AttrSlot{
	ir.Required("isWrite", ir.BoolKind),
	ir.Required("localityHint", ir.I32Kind.Where("whose minimum value is 0 whose maximum value is 3",
		func(a ir.Attr) bool { return uint64(a.(*ir.IntAttr).Int64()) <= 3 })),
	ir.Required("isDataCache", ir.BoolKind),
}

// PrefetchHints is the "read, locality<3>, data" of a prefetch, as it was written.
type PrefetchHints struct{ access, cache string }

// ParsePrefetchHints consumes the hints. Locality consumes the number among them.
func ParsePrefetchHints(p *syntax.OpParser, locality func() ir.Attr) PrefetchHints {
	access := p.Keyword()
	p.Expect(",")
	p.Expect("locality")
	p.Expect("<")
	p.SetAttr("localityHint", locality())
	p.Expect(">")
	p.Expect(",")
	return PrefetchHints{access, p.Keyword()}
}

// Set checks the hints' keywords, and gives the operation their attributes.
func (h PrefetchHints) Set(p *syntax.OpParser) {
	if h.access != "read" && h.access != "write" {
		p.Fail(p.NamePos, "rw specifier has to be 'read' or 'write'")
	}
	if h.cache != "data" && h.cache != "instr" {
		p.Fail(p.NamePos, "cache type has to be 'data' or 'instr'")
	}
	p.SetAttr("isWrite", ir.Bool(h.access == "write"))
	p.SetAttr("isDataCache", ir.Bool(h.cache == "data"))
}

// PrintPrefetchHints writes the hints of a prefetch.
func PrintPrefetchHints(p *syntax.Printer, op *ir.Op) {
	access, cache := "read", "instr"
	if op.Flag("isWrite") {
		access = "write"
	}
	if op.Flag("isDataCache") {
		cache = "data"
	}
	p.Print(access, ", locality<", op.Int("localityHint"), ">, ", cache)
}
