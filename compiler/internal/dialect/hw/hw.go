// Package hw is the part of CIRCT's hw dialect that circuits are lowered to: modules, their
// instances, constants, structs and arrays.
package hw

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Dialect is the hw dialect.
var Dialect = ir.NewLazyDialect("hw", func(d *ir.Dialect) {
	d.Add(Module, ExternModule, Instance, Output, Constant, Bitcast, StructCreate, StructExplode, ArrayCreate, ArrayGet)
	d.Syntax = &syntax.DialectHooks{Types: map[string]syntax.TypeHook{
		"struct": parseStruct, "array": parseArray, "modty": parseModuleType,
	}}
})

// NameHint is the attribute that suggests a name for an operation's result in Verilog.
const NameHint = "sv.namehint"

// Constant is an integer.
var Constant = &ir.OpDef{
	Name:    "hw.constant",
	Results: []ir.Slot{ir.One("result", ir.AnySignlessInt)},
	Attrs:   []ir.AttrSlot{ir.Required("value", ir.KindOf[*ir.IntAttr]("arbitrary integer attribute", "builtin.integer"))},
	Traits:  ir.Pure | ir.ConstantLike,
	Rules:   []ir.TypeRule{ir.AllMatch("value", "result")},
	Format:  "$value attr-dict",
	NameValue: func(v *ir.Value) string {
		value := ir.AttrAs[*ir.IntAttr](v.Op(), "value")
		if v.Type() == ir.Type(ir.I1) {
			return fmt.Sprint(value.Bool())
		}
		return fmt.Sprintf("c%s_%v", value.Value.Text(true), v.Type())
	},
}

// Bitcast gives the same bits under another type.
var Bitcast = &ir.OpDef{
	Name:     "hw.bitcast",
	Operands: []ir.Slot{ir.One("input", ir.AnyType)},
	Results:  []ir.Slot{ir.One("result", ir.AnyType)},
	Traits:   ir.Pure,
	Format:   "$input attr-dict `:` functional-type($input, $result)",
}

// StructCreate makes a struct of its fields.
var StructCreate = &ir.OpDef{
	Name:     "hw.struct_create",
	Operands: []ir.Slot{ir.Many("input", ir.AnyType)},
	Results:  []ir.Slot{ir.One("result", anyStruct)},
	Traits:   ir.Pure,
	Rules: []ir.TypeRule{ir.Holds("operand types match the struct's fields", func(op *ir.Op) bool {
		return slices.Equal(op.OperandTypes(), op.Type().(*StructType).Types.Slice())
	})},
	Format: "` ` `(` $input `)` attr-dict `:` custom<Fields>(type($result), type($input))",
	Syntax: fieldTypes,
	Eval:   interp.Do(func(x interp.Step) { x.Out(0, interp.Fields(x.Ins()...)) }),
}

// StructExplode gives each field of a struct.
var StructExplode = &ir.OpDef{
	Name:     "hw.struct_explode",
	Operands: []ir.Slot{ir.One("input", anyStruct)},
	Results:  []ir.Slot{ir.Many("result", ir.AnyType)},
	Traits:   ir.Pure,
	Rules: []ir.TypeRule{ir.Holds("result types match the struct's fields", func(op *ir.Op) bool {
		return slices.Equal(op.ResultTypes(), op.Operand(0).Type().(*StructType).Types.Slice())
	})},
	Format:    "$input attr-dict `:` custom<Fields>(type($input), type($result))",
	Syntax:    fieldTypes,
	NameValue: func(v *ir.Value) string { return v.Op().Operand(0).Type().(*StructType).Names.At(v.Index()) },
	Eval: interp.Do(func(x interp.Step) {
		for i := range x.Op.NumResults() {
			x.Out(i, x.In(0).Elem(i))
		}
	}),
}

// fieldTypes writes the type of a struct, which implies those of its fields.
var fieldTypes = syntax.Directives(&syntax.Directive{
	Name: "Fields",
	Parse: func(p *syntax.OpParser, slots []string) {
		t := p.TypeOfClass(anyStruct.Class).(*StructType)
		p.AddTypes(slots[0], t)
		p.AddTypes(slots[1], t.Types.Slice()...)
	},
	Print: func(p *syntax.Printer, op *ir.Op, slots []string) {
		if slots[0] == "result" {
			p.Type(op.Type())
		} else {
			p.Type(op.Operand(0).Type())
		}
	},
})

// ArrayCreate makes an array. Its last operand is element 0.
var ArrayCreate = &ir.OpDef{
	Name:     "hw.array_create",
	Operands: []ir.Slot{ir.Many("inputs", ir.AnyType)},
	Results:  []ir.Slot{ir.One("result", anyArray)},
	Traits:   ir.Pure | ir.SameOperandTypes,
	Rules: []ir.TypeRule{ir.Holds("the result is an array of the operands", func(op *ir.Op) bool {
		return op.NumOperands() > 0 && op.Type() == ir.Type(Array(op.NumOperands(), op.Operand(0).Type()))
	})},
	Syntax: &syntax.Hooks{
		Parse: func(p *syntax.OpParser) {
			elems := p.Operands(syntax.Bare)
			p.AttrDict()
			t := p.ColonType()
			p.AddValues("inputs", p.ResolveAs(elems, t)...)
			p.AddTypes("result", Array(len(elems), t))
		},
		Print: func(p *syntax.Printer, op *ir.Op) {
			p.Print(" ", op.Operands())
			p.AttrDict(op)
			p.ColonType(op.Operand(0).Type())
		},
	},
}

// ArrayGet gives an element of an array.
var ArrayGet = &ir.OpDef{
	Name:     "hw.array_get",
	Operands: []ir.Slot{ir.One("input", anyArray), ir.One("index", ir.AnySignlessInt)},
	Results:  []ir.Slot{ir.One("result", ir.AnyType)},
	Traits:   ir.Pure,
	Rules: []ir.TypeRule{ir.Derived("the result has the element type", "input", "result", func(t ir.Type) ir.Type {
		return t.(*ArrayType).Elem
	})},
	Format: "$input `[` $index `]` attr-dict `:` qualified(type($input)) `,` type($index)",
}

// NewConstant builds a constant.
func NewConstant(b *ir.Builder, value *ir.IntAttr) *ir.Value {
	return b.Create(Constant, ir.Spec{Types: []ir.Type{value.Type()}, Attrs: []ir.NamedAttr{ir.Named("value", value)}}).Result(0)
}

// IndexWidth returns how many bits it takes to tell n things apart.
func IndexWidth(n int64) int { return bits.Len64(uint64(max(n, 1) - 1)) }
