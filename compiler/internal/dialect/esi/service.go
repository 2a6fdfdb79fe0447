package esi

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// BundledChannel is one channel of a bundle.
type BundledChannel struct {
	Name string
	Type ir.Type
	From bool // it comes from whoever receives the bundle
}

// A BundleType is !esi.bundle<[channel from "name", channel to "name"]>.
type BundleType struct {
	ir.TypeBase
	Channels ir.List[BundledChannel]
}

// An AppID is #esi.appid<"name"[index]>, which tells the clients of a service apart.
type AppID struct {
	ir.AttrBase
	Name  string
	Index int64
}

var (
	bundleTypes ir.Interner[BundleType]
	appIDs      ir.Interner[AppID]

	anyBundle = ir.OfClass("an ESI bundle", &ir.TypeClass{Name: "esi.bundle", Is: func(t ir.Type) bool { return ir.Is[*BundleType](t) }})
)

// Bundle returns the type of a bundle of channels.
func Bundle(channels ...BundledChannel) *BundleType {
	var key ir.Key
	for _, c := range channels {
		key.String(c.Name).Type(c.Type).Bool(c.From)
	}
	return bundleTypes.Get(&key, func() *BundleType { return &BundleType{Channels: ir.ListOf(channels)} })
}

// Print implements [ir.Type].
func (t *BundleType) Print(w *ir.Writer) {
	w.Str("!esi.bundle<[")
	for i, c := range t.Channels.All() {
		direction := " to "
		if c.From {
			direction = " from "
		}
		w.Comma(i).Type(c.Type).Str(direction).Quoted(c.Name)
	}
	w.Str("]>")
}

// going returns the channels in one direction.
func (t *BundleType) going(from bool) []BundledChannel {
	return slices.DeleteFunc(t.Channels.Slice(), func(c BundledChannel) bool { return c.From != from })
}

func parseBundle(p *syntax.Parser) ir.Type {
	var channels []BundledChannel
	p.Expect("<")
	p.List(syntax.Squares, func() {
		t, from := p.TypeOfClass(AnyChannel.Class), p.Accept("from")
		if !from {
			p.Expect("to")
		}
		channels = append(channels, BundledChannel{p.String(), t, from})
	})
	p.Expect(">")
	return Bundle(channels...)
}

// NewAppID returns the identifier with that name and index.
func NewAppID(name string, index int64) *AppID {
	return appIDs.Get(new(ir.Key).String(name).Int(index), func() *AppID { return &AppID{Name: name, Index: index} })
}

// Print implements [ir.Attr].
func (a *AppID) Print(w *ir.Writer) {
	w.Str("#esi.appid<").Quoted(a.Name).Byte('[').Int(a.Index).Str("]>")
}

func parseAppID(p *syntax.Parser, _ ir.Type) ir.Attr {
	p.Expect("<")
	name := p.String()
	p.Expect("[")
	index := p.Int()
	p.Expect("]")
	p.Expect(">")
	return NewAppID(name, index)
}

// RAM declares a memory service, with the ports "read" and "write".
var RAM = &ir.OpDef{
	Name:   "esi.mem.ram",
	Attrs:  []ir.AttrSlot{ir.Required(ir.SymbolNameAttr, ir.SymbolNameKind), ir.Required("innerType", ir.TypeKind), ir.Required("depth", ir.I64Kind)},
	Traits: ir.Symbol,
	Format: "$sym_name $innerType `x` $depth attr-dict",
}

// Request connects to a port of a service.
var Request = &ir.OpDef{
	Name:    "esi.service.req",
	Results: []ir.Slot{ir.One("toClient", anyBundle)},
	Attrs:   []ir.AttrSlot{ir.Required("servicePort", ir.SymbolRefKind), ir.Required("appID", ir.KindOf[*AppID]("an application ID", ""))},
	Format:  "` ` `<` $servicePort `>` `` `(` $appID `)` attr-dict `:` qualified(type($toClient))",
}

// UnpackBundle takes the channels that go into a bundle, and gives those that come out of it.
var UnpackBundle = &ir.OpDef{
	Name:     "esi.bundle.unpack",
	Operands: []ir.Slot{ir.One("bundle", anyBundle), ir.Many("fromChannels", AnyChannel)},
	Results:  []ir.Slot{ir.Many("toChannels", AnyChannel)},
	Rules: []ir.TypeRule{ir.Holds("each channel of the bundle has an operand or a result", func(op *ir.Op) bool {
		hasType := func(c BundledChannel, t ir.Type) bool { return c.Type == t }
		return slices.EqualFunc(bundleOf(op).going(true), op.OperandTypes()[1:], hasType) &&
			slices.EqualFunc(bundleOf(op).going(false), op.ResultTypes(), hasType)
	})},
	Format: "$fromChannels `from` $bundle attr-dict `:` custom<Bundle>(type($bundle), type($fromChannels), type($toChannels))",
	Syntax: syntax.Directives(&syntax.Directive{
		Name: "Bundle",
		Parse: func(p *syntax.OpParser, slots []string) {
			t := p.TypeOfClass(anyBundle.Class).(*BundleType)
			p.AddTypes(slots[0], t)
			for _, c := range t.Channels.All() {
				if c.From {
					p.AddTypes(slots[1], c.Type)
				} else {
					p.AddTypes(slots[2], c.Type)
				}
			}
		},
		Print: func(p *syntax.Printer, op *ir.Op, _ []string) { p.Type(bundleOf(op)) },
	}),
	NameValue: func(v *ir.Value) string { return bundleOf(v.Op()).going(false)[v.Index()].Name },
}

func bundleOf(op *ir.Op) *BundleType { return op.Operand(0).Type().(*BundleType) }
