// Package esi is the part of CIRCT's esi dialect that circuits are lowered to: channels with valid
// and ready signals, and requests to a memory service.
package esi

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Dialect is the esi dialect.
var Dialect = ir.NewLazyDialect("esi", func(d *ir.Dialect) {
	d.Add(Wrap, Unwrap, RAM, Request, UnpackBundle)
	d.Syntax = &syntax.DialectHooks{
		Types: map[string]syntax.TypeHook{"channel": parseChannel, "bundle": parseBundle},
		Attrs: map[string]syntax.AttrHook{"appid": parseAppID},
	}
})

// A ChannelType is !esi.channel<type>: data that moves in each cycle in which the sender says that
// it is valid and the receiver that it is ready.
type ChannelType struct {
	ir.TypeBase
	Data ir.Type
}

var channelTypes ir.Interner[ChannelType]

// AnyChannel is the constraint that every channel meets.
var AnyChannel = ir.OfClass("an ESI channel", &ir.TypeClass{Name: "esi.channel", Is: func(t ir.Type) bool { return ir.Is[*ChannelType](t) }})

// Channel returns the type of a channel that carries data.
func Channel(data ir.Type) ir.Type {
	return channelTypes.Get(new(ir.Key).Type(data), func() *ChannelType { return &ChannelType{Data: data} })
}

// Print implements [ir.Type].
func (t *ChannelType) Print(w *ir.Writer) { w.Str("!esi.channel<").Type(t.Data).Byte('>') }

func parseChannel(p *syntax.Parser) ir.Type {
	p.Expect("<")
	data := p.Type()
	p.Expect(">")
	return Channel(data)
}

// Wrap is the sending end of a channel.
var Wrap = &ir.OpDef{
	Name:      "esi.wrap.vr",
	Operands:  []ir.Slot{ir.One("rawInput", ir.AnyType), ir.One("valid", ir.OnlyI1)},
	Results:   []ir.Slot{ir.One("chanOutput", AnyChannel), ir.One("ready", ir.OnlyI1)},
	Rules:     []ir.TypeRule{ir.Derived("the channel carries the data", "rawInput", "chanOutput", Channel)},
	Format:    "$rawInput `,` $valid attr-dict `:` qualified(type($rawInput))",
	NameValue: ir.NameBySlot,
}

// Unwrap is the receiving end of a channel.
var Unwrap = &ir.OpDef{
	Name:      "esi.unwrap.vr",
	Operands:  []ir.Slot{ir.One("chanInput", AnyChannel), ir.One("ready", ir.OnlyI1)},
	Results:   []ir.Slot{ir.One("rawOutput", ir.AnyType), ir.One("valid", ir.OnlyI1)},
	Rules:     []ir.TypeRule{ir.Derived("the channel carries the data", "rawOutput", "chanInput", Channel)},
	Format:    "$chanInput `,` $ready attr-dict `:` qualified(type($rawOutput))",
	NameValue: ir.NameBySlot,
}
