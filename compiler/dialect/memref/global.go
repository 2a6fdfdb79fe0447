package memref

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Global declares or defines a variable. Its initial value is absent if it is external, and a unit
// attribute if it is uninitialized.
var Global = &ir.OpDef{
	Name: "memref.global",
	Attrs: []ir.AttrSlot{
		ir.Required(ir.SymbolNameAttr, ir.SymbolNameKind),
		ir.Optional(ir.VisibilityAttr, ir.StringKind),
		ir.Required("type", ir.TypeOfKind("memref type attribute", ir.RankedMemRefClass.Is)),
		ir.Optional("initial_value", ir.AnyKind),
		ir.Optional("constant", ir.UnitKind),
		alignment,
	},
	Traits: ir.Symbol,
	Format: "($sym_visibility^)? (`constant` $constant^)? $sym_name `:` custom<Initializer>($type, $initial_value) attr-dict",
	Syntax: syntax.Directives(&syntax.Directive{Name: "Initializer", Parse: parseInitializer, Print: printInitializer}),
	Verify: verifyGlobal,
}

// GetGlobal gives the memory of a Global.
var GetGlobal = &ir.OpDef{
	Name: "memref.get_global",
	Results: []ir.Slot{ir.One("result", rankedMemRef("statically shaped memref of any type values",
		func(t *ir.MemRefType) bool { return ir.HasStaticShape(t) }))},
	Attrs:         []ir.AttrSlot{ir.Required("name", ir.FlatSymbolKind)},
	Traits:        ir.Pure,
	Format:        "$name `:` type($result) attr-dict",
	VerifySymbols: verifyGetGlobal,
	Eval:          interp.Invariant(interp.Do(runGetGlobal)),
}

const notStatic = "type should be static shaped memref, but got '%v'"

func parseInitializer(p *syntax.OpParser, _ []string) {
	t := p.Type()
	if !ir.Is[*ir.MemRefType](t) || !ir.HasStaticShape(t) {
		p.Fail(p.NamePos, notStatic, t)
	}
	p.SetAttr("type", ir.TypeOf(t))
	switch {
	case !p.Accept("="):
	case p.Accept("uninitialized"):
		p.SetAttr("initial_value", ir.Unit)
	default:
		tensor, err := ir.Tensor(ir.ShapeOf(t), ir.ElemOrSelf(t), nil)
		p.Check(p.NamePos, err)
		value := p.AttrOfType(tensor)
		if !ir.Is[ir.ElementsAttr](value) {
			p.Fail(p.NamePos, "initial value should be a unit or elements attribute")
		}
		p.SetAttr("initial_value", value)
	}
}

func printInitializer(p *syntax.Printer, op *ir.Op, _ []string) {
	p.Type(op.TypeAttr("type"))
	switch value := op.Attr("initial_value").(type) {
	case nil:
	case *ir.UnitAttr:
		p.Str(" = uninitialized")
	default:
		p.Str(" = ").AttrWithoutType(value)
	}
}

func verifyGlobal(op *ir.Op) error {
	t := op.TypeAttr("type").(*ir.MemRefType)
	if !ir.HasStaticShape(t) {
		return op.Errorf(notStatic, t)
	}
	switch value := op.Attr("initial_value").(type) {
	case nil, *ir.UnitAttr:
	case ir.ElementsAttr:
		given := value.ShapedType()
		if given.Elem() != t.Elem() {
			return op.Errorf("initial value element expected to be of type '%v', but was of type '%v'", t.Elem(), given.Elem())
		}
		if !slices.Equal(given.Shape(), t.Shape()) {
			return op.Errorf("initial value shape expected to be %s but was %s", new(ir.Writer).Ints(t.Shape()), new(ir.Writer).Ints(given.Shape()))
		}
	default:
		return op.Errorf("initial value should be a unit or elements attribute, but got %v", value)
	}
	return nil
}

func verifyGetGlobal(op *ir.Op, symbols *ir.Symbols) error {
	name := ir.AttrAs[*ir.SymbolRefAttr](op, "name")
	global := symbols.Lookup(op, name)
	if !global.Is(Global) {
		return op.Errorf("'%s' does not reference a valid global memref", name.Root)
	}
	if t := global.TypeAttr("type"); t != op.Type() {
		return op.Errorf("result type '%v' does not match type '%v' of the global memref @%s", op.Type(), t, name.Root)
	}
	return nil
}

func runGetGlobal(x interp.Step) {
	global, t := x.Symbol(ir.AttrAs[*ir.SymbolRefAttr](x.Op, "name")), TypeOf(x.Op.Result(0))
	initial := global.Attr("initial_value")
	if initial == nil {
		x.Unsupported("the global @%s is external", global.SymbolName())
	}
	r := &interp.MemRef{Sizes: t.Shape(), Strides: denseStrides(t.Shape()), Elem: t.Elem()}
	if strides, offset, ok := t.Strides(); ok && t.Layout != nil && (offset != 0 || !slices.Equal(strides, r.Strides)) {
		x.Unsupported("the global @%s is not laid out in row-major order", global.SymbolName())
	}
	bytes, ok := ir.ShapeProduct(append([]int64{x.SizeOf(t.Elem())}, t.Shape()...))
	if !ok {
		x.Stop(interp.OverLimit, "the global @%s is too large", global.SymbolName())
	}
	lifetime := interp.Static
	if global.Flag("constant") {
		lifetime = interp.ReadOnly
	}
	r.Base = x.Global(global, bytes, lifetime, func(address interp.Address) {
		if value, ok := initial.(ir.ElementsAttr); ok {
			r.Data = address
			x.WriteAll(r, x.FromAttr(value, value.ShapedType()).Ref.(*interp.Array))
		}
	})
	r.Data = r.Base
	x.Out(0, interp.Value{Ref: r})
}

// NewGlobal builds a private Global. Its initial value is a tensor's elements, or ir.Unit for none.
// It panics unless t has a static shape, and the value has that shape and t's elements.
func NewGlobal(b *ir.Builder, name string, t *ir.MemRefType, initial ir.Attr) *ir.Op {
	return ir.Must(b.Draft(Global).
		Attr(ir.SymbolNameAttr, ir.Str(name)).Attr(ir.VisibilityAttr, ir.Str("private")).
		Attr("type", ir.TypeOf(t)).Attr("initial_value", initial).Build())
}

// NewGetGlobal builds the memref of a Global.
func NewGetGlobal(b *ir.Builder, global *ir.Op) *ir.Value {
	name := ir.Named("name", ir.SymbolRef(global.SymbolName()))
	return b.CreateChecked(GetGlobal, ir.Spec{Types: []ir.Type{global.TypeAttr("type")}, Attrs: []ir.NamedAttr{name}}).Result(0)
}
