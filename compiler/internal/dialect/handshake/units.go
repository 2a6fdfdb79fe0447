package handshake

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/dialect/hw"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

var (
	onlyNone = ir.Exactly("none type", ir.None)
	anyTuple = ir.OfClass("tuple", &ir.TypeClass{Name: "builtin.tuple", Is: func(t ir.Type) bool { return ir.Is[*ir.TupleType](t) }})

	oneOperand   = []ir.Slot{ir.One("operand", ir.AnyType)}
	manyOperands = []ir.Slot{ir.Many("operands", ir.AnyType)}
	oneResult    = []ir.Slot{ir.One("result", ir.AnyType)}
	manyResults  = []ir.Slot{ir.Many("result", ir.AnyType)}
)

// BufferKind says whether a buffer delays its tokens.
type BufferKind int64

// The kinds of buffer.
const (
	Sequential BufferKind = iota // each slot is a register, so it breaks a combinational cycle
	FIFO                         // a token passes straight through if nothing is waiting
)

var bufferKinds = &ir.Enum{
	Summary: "BufferOp seq or fifo", Cases: ir.Numbered("seq", "fifo"),
	Mnemonic: "handshake.buffer_type_enum", Bare: true, Class: "::BufferTypeEnum", AttrClass: "BufferTypeEnumAttr",
}

func (k BufferKind) String() string { return bufferKinds.Name(int64(k)) }

// KindOf returns the kind of a Buffer.
func KindOf(buffer *ir.Op) BufferKind { return BufferKind(buffer.Int("bufferType")) }

// Buffer holds tokens. With "initValues" it starts full, and gives the last of them first.
var Buffer = &ir.OpDef{
	Name:     "handshake.buffer",
	Operands: oneOperand,
	Results:  oneResult,
	Attrs: []ir.AttrSlot{
		ir.Required("slots", ir.I32Kind.AtLeast("whose minimum value is 1", 1)),
		ir.Required("bufferType", bufferKinds.Kind()),
		ir.Optional("initValues", ir.I64ListKind),
	},
	Traits: ir.Pure | ir.SameTypes,
	Format: "` ` `[` $slots `]` $bufferType $operand attr-dict `:` qualified(type($result))",
	Verify: func(op *ir.Op) error {
		switch given := len(op.Ints("initValues")); {
		case op.Attr("initValues") == nil:
		case KindOf(op) != Sequential:
			return op.Errorf("only bufferType buffers are allowed to have initial values.")
		case int64(given) != op.Int("slots"):
			return op.Errorf("expected %d init values but got %d.", op.Int("slots"), given)
		case !ir.IsIntOrIndex(op.Type()) && !IsControl(op.Type()):
			return op.Errorf("only buffers of integers or of control tokens can have initial values.")
		}
		return nil
	},
}

// Fork gives a copy of each token to each output as soon as that one is ready, and LazyFork once
// all of them are.
var (
	Fork = &ir.OpDef{Name: "handshake.fork", Lazy: func(name string) *ir.OpDef {
		return fork(name)
	}}
	LazyFork = &ir.OpDef{Name: "handshake.lazy_fork", Lazy: func(name string) *ir.OpDef {
		return fork(name)
	}}
)

func fork(name string) *ir.OpDef {
	return &ir.OpDef{Name: name, Operands: oneOperand, Results: manyResults, Traits: ir.Pure | ir.SameTypes, Syntax: forkSyntax}
}

// Merge passes on a token from whichever input has one.
var Merge = &ir.OpDef{
	Name:     "handshake.merge",
	Operands: manyOperands,
	Results:  oneResult,
	Traits:   ir.Pure,
	Syntax:   mergeSyntax,
	Verify:   func(op *ir.Op) error { return verifyChoice(op, op.Operands(), nil) },
}

// ControlMerge is a Merge that also tells which input it took.
var ControlMerge = &ir.OpDef{
	Name:      "handshake.control_merge",
	Operands:  manyOperands,
	Results:   []ir.Slot{ir.One("result", ir.AnyType), ir.One("index", ir.AnyType)},
	Traits:    ir.Pure,
	Syntax:    mergeSyntax,
	NameValue: ir.NameBySlot,
	Verify:    func(op *ir.Op) error { return verifyChoice(op, op.Operands(), op.Result(1)) },
}

// Mux passes on a token from the input that its first operand selects. It reads only as many low
// bits of that operand as it takes to tell the inputs apart.
var Mux = &ir.OpDef{
	Name:     "handshake.mux",
	Operands: []ir.Slot{ir.One("select", ir.AnyType), ir.Many("data", ir.AnyType)},
	Results:  oneResult,
	Traits:   ir.Pure,
	Syntax:   muxSyntax,
	Verify:   func(op *ir.Op) error { return verifyChoice(op, op.Group("data"), op.Operand(0)) },
}

// Br passes each token on.
var Br = &ir.OpDef{
	Name:     "handshake.br",
	Operands: oneOperand,
	Results:  oneResult,
	Traits:   ir.Pure | ir.SameTypes,
	Format:   "$operand attr-dict `:` qualified(type($result))",
}

// CondBr steers each token to one of two outputs.
var CondBr = &ir.OpDef{
	Name:      "handshake.cond_br",
	Operands:  []ir.Slot{ir.One("condition", ir.OnlyI1), ir.One("data", ir.AnyType)},
	Results:   []ir.Slot{ir.One("trueResult", ir.AnyType), ir.One("falseResult", ir.AnyType)},
	Traits:    ir.Pure,
	Rules:     []ir.TypeRule{ir.AllMatch("data", "trueResult", "falseResult")},
	Format:    "$condition `,` $data attr-dict `:` qualified(type($data))",
	NameValue: ir.NameBySlot,
}

// Sink drops every token.
var Sink = &ir.OpDef{Name: "handshake.sink", Operands: oneOperand, Format: "$operand attr-dict `:` qualified(type($operand))"}

// Source always has a control token.
var Source = &ir.OpDef{Name: "handshake.source", Results: []ir.Slot{ir.One("result", onlyNone)}, Traits: ir.Pure, Format: "attr-dict"}

// Never has no token, ever.
var Never = &ir.OpDef{Name: "handshake.never", Results: oneResult, Traits: ir.Pure, Format: "attr-dict `:` qualified(type($result))"}

// Constant gives its value once for each control token.
var Constant = &ir.OpDef{
	Name:     "handshake.constant",
	Operands: []ir.Slot{ir.One("ctrl", onlyNone)},
	Results:  oneResult,
	Attrs:    []ir.AttrSlot{ir.Required("value", ir.TypedKind)},
	Traits:   ir.Pure,
	Format:   "$ctrl attr-dict `:` qualified(type($result))",
	Verify: func(op *ir.Op) error {
		if t := op.Attr("value").(ir.TypedAttr).Type(); t != op.Type() {
			return op.Errorf("constant value type '%v' differs from operation result type '%v'", t, op.Type())
		}
		return nil
	},
}

// Join gives a control token once each input has a token.
var Join = &ir.OpDef{
	Name:     "handshake.join",
	Operands: manyOperands,
	Results:  []ir.Slot{ir.One("result", onlyNone)},
	Syntax:   listSyntax(func([]ir.Type) []ir.Type { return []ir.Type{ir.None} }),
	Verify:   needsOperand,
}

// Sync passes on a token from each input once all have one.
var Sync = &ir.OpDef{
	Name:     "handshake.sync",
	Operands: manyOperands,
	Results:  manyResults,
	Rules: []ir.TypeRule{ir.Holds("all of {operands, results} have same type", func(op *ir.Op) bool {
		return slices.Equal(op.OperandTypes(), op.ResultTypes())
	})},
	Syntax: listSyntax(func(operands []ir.Type) []ir.Type { return operands }),
	Verify: needsOperand,
}

// Pack makes a tuple of a token from each input.
var Pack = &ir.OpDef{
	Name:     "handshake.pack",
	Operands: manyOperands,
	Results:  []ir.Slot{ir.One("result", anyTuple)},
	Rules: []ir.TypeRule{ir.Holds("input types match element types of 'tuple'", func(op *ir.Op) bool {
		return op.Type() == ir.Type(ir.Tuple(op.OperandTypes()...))
	})},
	Format: "$operands attr-dict `:` custom<Tuple>(type($result), type($operands))",
	Syntax: tupleSyntax(func(op *ir.Op) ir.Type { return op.Type() }),
}

// Unpack gives each element of a tuple.
var Unpack = &ir.OpDef{
	Name:     "handshake.unpack",
	Operands: []ir.Slot{ir.One("input", anyTuple)},
	Results:  manyResults,
	Rules: []ir.TypeRule{ir.Holds("result types match element types of 'tuple'", func(op *ir.Op) bool {
		return op.Operand(0).Type() == ir.Type(ir.Tuple(op.ResultTypes()...))
	})},
	Format: "$input attr-dict `:` custom<Tuple>(type($input), type($result))",
	Syntax: tupleSyntax(func(op *ir.Op) ir.Type { return op.Operand(0).Type() }),
}

// NewBuffer builds a buffer. It starts full if it is given a value for each slot.
func NewBuffer(b *ir.Builder, v *ir.Value, slots int, kind BufferKind, initial ...int64) *ir.Value {
	op := b.Create(Buffer, ir.Spec{Operands: []*ir.Value{v}, Types: []ir.Type{v.Type()}, Attrs: []ir.NamedAttr{
		ir.Named("slots", ir.IntOf(ir.I32, int64(slots))), ir.Named("bufferType", bufferKinds.Attr(int64(kind))),
	}})
	if len(initial) > 0 {
		values := make([]ir.Attr, len(initial))
		for i, n := range initial {
			values[i] = ir.IntOf(ir.I64, n)
		}
		op.SetAttr("initValues", ir.Array(values...))
	}
	return op.Result(0)
}

// NewFork builds a fork with n outputs.
func NewFork(b *ir.Builder, v *ir.Value, n int) *ir.Op {
	return b.Create(Fork, ir.Spec{Operands: []*ir.Value{v}, Types: slices.Repeat([]ir.Type{v.Type()}, n)})
}

// NewMerge builds a merge.
func NewMerge(b *ir.Builder, inputs ...*ir.Value) *ir.Value {
	return b.NewAs(Merge, inputs[0].Type(), inputs...)
}

// NewControlMerge builds a control merge whose index has the given type.
func NewControlMerge(b *ir.Builder, indexType ir.Type, inputs ...*ir.Value) (result, index *ir.Value) {
	op := b.Create(ControlMerge, ir.Spec{Operands: inputs, Types: []ir.Type{inputs[0].Type(), indexType}})
	return op.Result(0), op.Result(1)
}

// NewMux builds a mux.
func NewMux(b *ir.Builder, selector *ir.Value, inputs ...*ir.Value) *ir.Value {
	return b.NewAs(Mux, inputs[0].Type(), append([]*ir.Value{selector}, inputs...)...)
}

// NewJoin builds a join.
func NewJoin(b *ir.Builder, inputs ...*ir.Value) *ir.Value { return b.NewAs(Join, ir.None, inputs...) }

// NewConstant builds a constant that a control token triggers.
func NewConstant(b *ir.Builder, trigger *ir.Value, value ir.TypedAttr) *ir.Value {
	v := b.NewAs(Constant, value.Type(), trigger)
	v.Op().SetAttr("value", value)
	return v
}

// Payload returns the type of the wires that carry a token of type t, or t if there is none other.
func Payload(t ir.Type) ir.Type {
	switch t := t.(type) {
	case *ir.NoneType:
		return ir.Int(0)
	case *ir.IndexType, *ir.IntegerType:
		return ir.Int(ir.BitWidth(t))
	case *ir.TupleType:
		return payloadStruct(Numbered("field", t.Elems.Len()), t.Elems.Slice())
	case *hw.StructType:
		return payloadStruct(t.Names.Slice(), t.Types.Slice())
	}
	return t
}

func payloadStruct(names []string, fields []ir.Type) ir.Type {
	payloads := make([]ir.Type, len(fields))
	for i, t := range fields {
		payloads[i] = Payload(t)
	}
	return hw.Struct(names, payloads)
}

func needsOperand(op *ir.Op) error {
	if op.NumOperands() == 0 {
		return op.Errorf("must have at least one data operand")
	}
	return nil
}

// verifyChoice checks a unit that passes on one of its data operands. Index may be nil.
func verifyChoice(op *ir.Op, data []*ir.Value, index *ir.Value) error {
	if len(data) == 0 {
		return op.Errorf("must have at least one data operand")
	}
	for _, v := range data {
		if v.Type() != op.Type() {
			return op.Errorf("operand has type '%v', but result has type '%v'", v.Type(), op.Type())
		}
	}
	switch {
	case index == nil:
	case !ir.IsIntOrIndex(index.Type()):
		return op.PlainErrorf("unsupported type for indexing value: '%v'", index.Type())
	case ir.BitWidth(index.Type()) < hw.IndexWidth(int64(len(data))):
		width := ir.BitWidth(index.Type())
		return op.PlainErrorf("bitwidth of indexing value is %d, which can index into %d operands, but found %d operands", width, 1<<width, len(data))
	}
	return nil
}
