package syntax

import (
	"fmt"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// OpParser reads the custom form of one operation. Hooks and directives hand it what they read,
// by the names of the definition's slots, and it builds the operation. Result types that are not
// given are inferred, and the sizes of operand groups are recorded.
type OpParser struct {
	*Parser
	Def      *ir.OpDef
	NamePos  Pos // of the operation's name
	NumNames int // how many results the text names

	loc        ir.Loc
	operands   []parsedSlot // one for each of the definition's, and a last for "operands"
	results    []parsedSlot // likewise
	attrs      []ir.NamedAttr
	props      ir.Attr
	regions    []*ir.Region
	successors []*ir.Block
	values     []*ir.Value // scratch space for finish
	groups     [][]*ir.Value
	types      []ir.Type
}

type parsedSlot struct {
	refs    []Ref
	types   []ir.Type
	values  []*ir.Value // those that a hook has resolved itself
	pos     Pos
	uniform bool // types has one entry, which is for every value
	written bool // a function type gave types, even if that is empty
}

func (p *Parser) beginOp(def *ir.OpDef, pos Pos) *OpParser {
	var op *OpParser
	if n := len(p.idle); n > 0 {
		op, p.idle = p.idle[n-1], p.idle[:n-1]
	} else {
		op = &OpParser{Parser: p}
	}
	op.Def, op.NamePos, op.loc, op.props = def, pos, p.Loc(pos), nil
	op.operands, op.results = emptySlots(op.operands, len(def.Operands)+1), emptySlots(op.results, len(def.Results)+1)
	op.attrs, op.regions, op.successors = op.attrs[:0], op.regions[:0], op.successors[:0]
	return op
}

func emptySlots(slots []parsedSlot, n int) []parsedSlot {
	slots = slices.Grow(slots[:0], n)[:n]
	for i := range slots {
		s := &slots[i]
		s.refs, s.types, s.values, s.pos, s.uniform, s.written = s.refs[:0], s.types[:0], s.values[:0], 0, false, false
	}
	return slots
}

func (p *OpParser) part(name string) ir.Part {
	part, ok := p.Def.Part(name)
	if !ok {
		panic(fmt.Sprintf("syntax: '%s' has nothing named %q", p.Def.Name, name))
	}
	return part
}

func (p *OpParser) slot(part ir.Part) *parsedSlot {
	slots := p.operands
	if part.Kind == ir.ResultPart {
		slots = p.results
	}
	if part.Index == everyPart {
		return &slots[len(slots)-1]
	}
	return &slots[part.Index]
}

// OpLoc returns the operation's location.
func (p *OpParser) OpLoc() ir.Loc { return p.loc }

// AddValues adds resolved operands to a slot.
func (p *OpParser) AddValues(slot string, values ...*ir.Value) {
	s := p.slot(p.part(slot))
	s.values = append(s.values, values...)
}

// AddRefs adds operands to a slot. They are resolved at the end, with the types that AddTypes, the
// format or the slot's constraint gives.
func (p *OpParser) AddRefs(slot string, refs ...Ref) {
	s := p.slot(p.part(slot))
	s.refs = append(s.refs, refs...)
	if len(s.refs) > 0 {
		s.pos = s.refs[0].Pos
	}
}

// Refs returns the unresolved operands that a slot has so far.
func (p *OpParser) Refs(slot string) []Ref { return p.slot(p.part(slot)).refs }

// AddTypes adds the types of a slot's unresolved operands, or adds results to a result slot.
func (p *OpParser) AddTypes(slot string, types ...ir.Type) {
	s := p.slot(p.part(slot))
	s.types = append(s.types, types...)
}

// SlotTypes returns the types that a slot has so far.
func (p *OpParser) SlotTypes(slot string) []ir.Type { return p.slot(p.part(slot)).types }

// SetAttr sets an attribute. A nil value is ignored.
func (p *OpParser) SetAttr(name string, value ir.Attr) {
	if value == nil {
		return
	}
	if i := slices.IndexFunc(p.attrs, func(a ir.NamedAttr) bool { return a.Name == name }); i >= 0 {
		p.attrs[i].Value = value
	} else {
		p.attrs = append(p.attrs, ir.Named(name, value))
	}
}

// GetAttr returns an attribute that has been read or set, or nil.
func (p *OpParser) GetAttr(name string) ir.Attr {
	for _, a := range p.attrs {
		if a.Name == name {
			return a.Value
		}
	}
	return nil
}

// AttrDict consumes the operation's attribute dictionary, if it is there.
func (p *OpParser) AttrDict() {
	if p.At("{") {
		p.addDict()
	}
}

// AttrDictWithKeyword consumes "attributes" and the dictionary, if they are there.
func (p *OpParser) AttrDictWithKeyword() {
	if p.Accept("attributes") {
		p.addDict()
	}
}

func (p *OpParser) addDict() {
	earlier := len(p.attrs)
	p.attrs = p.AppendDict(p.attrs)
	for _, a := range p.attrs[:earlier] {
		if slices.ContainsFunc(p.attrs[earlier:], func(b ir.NamedAttr) bool { return a.Name == b.Name }) {
			p.Fail(p.NamePos, "attribute '%s' occurs more than once in the attribute list", a.Name)
		}
	}
}

// SetRegion makes r the region of a slot, or one more of a variadic slot. The body that the
// definition implies is completed: a block for a single-block region, and its terminator.
func (p *OpParser) SetRegion(slot string, r *ir.Region) { p.setRegion(p.part(slot).Index, r) }

func (p *OpParser) setRegion(i int, r *ir.Region) {
	if p.Def.Traits&ir.SingleBlock != 0 && r.Empty() {
		r.AddBlock()
	}
	if name := p.Def.Terminator; name != "" {
		if last := r.Last().Last(); last == nil || !last.Has(ir.Terminator) {
			r.Last().Insert(p.implicitTerminator(p.definition(name)), nil)
		}
	}
	p.SetRegionAsIs(p.Def.Regions[i].Name, r)
}

// implicitTerminator returns a terminator with no operands, and an empty block in each region.
func (p *OpParser) implicitTerminator(def *ir.OpDef) *ir.Op {
	op := ir.NewOp(def, p.loc, ir.Spec{})
	for _, r := range op.Regions() {
		r.AddBlock()
	}
	return op
}

// SetRegionAsIs is SetRegion without the completion.
func (p *OpParser) SetRegionAsIs(slot string, r *ir.Region) {
	i := p.part(slot).Index
	for len(p.regions) < i {
		p.regions = append(p.regions, nil)
	}
	if i < len(p.regions) && !p.Def.Regions[i].Variadic {
		p.regions[i] = r
	} else {
		p.regions = append(p.regions, r)
	}
}

// AddSuccessors appends successors.
func (p *OpParser) AddSuccessors(blocks ...*ir.Block) { p.successors = append(p.successors, blocks...) }

// OpName consumes the name of an operation as a custom form writes it, and returns its definition.
func (p *OpParser) OpName() *ir.OpDef {
	if p.tok.Kind != Ident {
		p.failHere("expected bare identifier or keyword")
	}
	name := p.Next()
	def := p.definition(name.Text)
	if def.Traits&ir.Unregistered != 0 && (!p.config.AllowUnregistered || def.Dialect() != nil && !def.Dialect().UnknownOps) {
		p.failUnknown(name, def)
	}
	return def
}

// Properties consumes the operation's properties, "<{...}>", if they are there.
func (p *OpParser) Properties() {
	if p.Accept("<") {
		p.props = p.Attr()
		p.Expect(">")
	}
}
