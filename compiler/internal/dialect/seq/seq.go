// Package seq is the part of CIRCT's seq dialect that circuits are lowered to: clocks, registers
// and memories.
package seq

import (
	"cmp"

	"github.com/mlirtest/mlirtest/compiler/internal/dialect/hw"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Dialect is the seq dialect.
var Dialect = ir.NewLazyDialect("seq", func(d *ir.Dialect) {
	d.Add(CompReg, Memory, Read, Write)
	d.Syntax = &syntax.DialectHooks{Types: map[string]syntax.TypeHook{
		"clock": func(*syntax.Parser) ir.Type { return Clock() },
		"hlmem": func(p *syntax.Parser) ir.Type { return MemoryOf(hw.ParseSized(p)) },
	}}
})

// A ClockType is !seq.clock.
type ClockType struct{ ir.TypeBase }

// A MemoryType is !seq.hlmem<4xtype>.
type MemoryType struct {
	ir.TypeBase
	Len  int
	Elem ir.Type
}

var (
	clockTypes  ir.Interner[ClockType]
	memoryTypes ir.Interner[MemoryType]

	// OnlyClock is the constraint of a clock operand.
	OnlyClock = &ir.Constraint{Summary: "a clock", Match: func(t ir.Type) bool { return t == Clock() }, Only: Clock}
	anyMemory = ir.OfClass("a memory", &ir.TypeClass{Name: "seq.hlmem", Is: func(t ir.Type) bool { return ir.Is[*MemoryType](t) }})
)

// Clock returns the type of a clock.
func Clock() ir.Type { return clockTypes.Get(new(ir.Key), func() *ClockType { return new(ClockType) }) }

// Print implements [ir.Type].
func (*ClockType) Print(w *ir.Writer) { w.Str("!seq.clock") }

// MemoryOf returns the type of a memory of n elements.
func MemoryOf(n int, elem ir.Type) *MemoryType {
	return memoryTypes.Get(new(ir.Key).Int(int64(n)).Type(elem), func() *MemoryType { return &MemoryType{Len: n, Elem: elem} })
}

// Print implements [ir.Type].
func (t *MemoryType) Print(w *ir.Writer) { t.PrintStripped(w.Str("!seq.hlmem")) }

// PrintStripped implements [ir.Stripped].
func (t *MemoryType) PrintStripped(w *ir.Writer) {
	w.Byte('<').ShapeOf([]int64{int64(t.Len)}, t.Elem).Byte('>')
}

// CompReg is a register, with a synchronous reset if it has one.
var CompReg = &ir.OpDef{
	Name: "seq.compreg",
	Operands: []ir.Slot{
		ir.One("input", ir.AnyType), ir.One("clk", OnlyClock), ir.Maybe("reset", ir.OnlyI1), ir.Maybe("resetValue", ir.AnyType),
	},
	Results: []ir.Slot{ir.One("data", ir.AnyType)},
	Attrs:   []ir.AttrSlot{ir.Optional("inner_sym", ir.SymbolNameKind), ir.Optional("name", ir.StringKind)},
	Traits:  ir.SizedOperands,
	Rules: []ir.TypeRule{ir.AllMatch("input", "data"), ir.Holds("a reset comes with a value of the register's type", func(op *ir.Op) bool {
		value := op.Get("resetValue")
		return (value == nil) == (op.Get("reset") == nil) && (value == nil || value.Type() == op.Type())
	})},
	Format: "(`sym` $inner_sym^)? $input `,` $clk (`reset` $reset^ `,` $resetValue)? attr-dict `:` " +
		"qualified(type($data)) `` custom<ResetType>(ref(type($data)), type($resetValue))",
	Syntax: syntax.Directives(&syntax.Directive{
		Name: "ResetType",
		Parse: func(p *syntax.OpParser, slots []string) {
			if len(p.Refs(slots[1])) > 0 {
				p.AddTypes(slots[1], p.SlotTypes(slots[0])...)
			}
		},
		Print: func(*syntax.Printer, *ir.Op, []string) {},
	}),
	NameValue: func(v *ir.Value) string { return cmp.Or(v.Op().Str("name"), v.Op().FindStr("inner_sym")) },
}

// Memory is storage that Read and Write have ports to. It starts as its "contents", or as zeros.
var Memory = &ir.OpDef{
	Name:      "seq.hlmem",
	Operands:  []ir.Slot{ir.One("clk", OnlyClock), ir.One("rst", ir.OnlyI1)},
	Results:   []ir.Slot{ir.One("handle", anyMemory)},
	Attrs:     []ir.AttrSlot{ir.Required("name", ir.SymbolNameKind), ir.Optional("contents", ir.KindOf[*ir.DenseAttr]("dense elements attribute", ""))},
	Rules:     []ir.TypeRule{ir.Holds("the contents have an integer for each element", contentsFit)},
	Format:    "$name $clk `,` $rst attr-dict `:` type($handle)",
	NameValue: func(v *ir.Value) string { return v.Op().Str("name") },
}

func contentsFit(memory *ir.Op) bool {
	t, contents := memory.Type().(*MemoryType), ir.AttrAs[*ir.DenseAttr](memory, "contents")
	if contents == nil {
		return true
	}
	elem := contents.ShapedType().Elem()
	return contents.Len() == t.Len && ir.IsIntOrIndex(elem) && ir.IsInt(t.Elem) && ir.BitWidth(elem) == ir.BitWidth(t.Elem)
}

// Read gives the element at an address, "latency" cycles later.
var Read = &ir.OpDef{
	Name:     "seq.read",
	Operands: []ir.Slot{ir.One("memory", anyMemory), ir.One("address", ir.AnySignlessInt), ir.Maybe("rdEn", ir.OnlyI1)},
	Results:  []ir.Slot{ir.One("data", ir.AnyType)},
	Attrs:    []ir.AttrSlot{ir.Required("latency", ir.I64Kind)},
	Rules:    portRules,
	Format:   "$memory `[` $address `]` (`rden` $rdEn^)? attr-dict `:` qualified(type($memory))",
}

// Write sets the element at an address, "latency" cycles later.
var Write = &ir.OpDef{
	Name: "seq.write",
	Operands: []ir.Slot{
		ir.One("memory", anyMemory), ir.One("address", ir.AnySignlessInt), ir.One("data", ir.AnyType), ir.One("wrEn", ir.OnlyI1),
	},
	Attrs:  []ir.AttrSlot{ir.Required("latency", ir.I64Kind)},
	Rules:  portRules,
	Format: "$memory `[` $address `]` $data `wren` $wrEn attr-dict `:` qualified(type($memory))",
}

var portRules = []ir.TypeRule{
	ir.Derived("the address is as wide as the memory needs", "memory", "address", func(t ir.Type) ir.Type {
		return ir.Int(hw.IndexWidth(int64(t.(*MemoryType).Len)))
	}),
	ir.Derived("the data has the memory's element type", "memory", "data", func(t ir.Type) ir.Type { return t.(*MemoryType).Elem }),
}
