package spirv

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Variable is memory that lasts as long as its function's call.
var Variable = &ir.OpDef{Name: "spirv.Variable", Lazy: func(name string) *ir.OpDef {
	return core(name, 59, 0, &ir.OpDef{
		Operands: []ir.Slot{ir.Maybe("initializer", ir.AnyType)},
		Results:  ir.Slots(anyPointer, "pointer"),
		Attrs:    []ir.AttrSlot{ir.Required("storage_class", storageClasses.Kind())},
		Syntax:   &syntax.Hooks{Parse: parseVariable, Print: printVariable},
		Verify:   verifyVariable,
		Eval: interp.Do(func(x interp.Step) {
			t := pointee(x.Op.Type())
			address := x.Allocate(x.SizeOf(t), interp.Stack)
			if x.Op.NumOperands() > 0 {
				x.Store(address, t, x.In(0))
			}
			x.Out(0, interp.Value{Bits: address})
		}),
	})
}}

// NewVariable builds a variable of the class Function. The initializer may be nil.
func NewVariable(b *ir.Builder, t ir.Type, initializer *ir.Value) *ir.Value {
	spec := ir.Spec{Types: []ir.Type{Pointer(t, Function)}, Attrs: []ir.NamedAttr{ir.Named("storage_class", Function.Attr())}}
	if initializer != nil {
		spec.Operands = []*ir.Value{initializer}
	}
	return b.Create(Variable, spec).Result(0)
}

func parseVariable(p *syntax.OpParser) {
	if p.Accept("init") {
		p.Expect("(")
		p.AddRefs("initializer", p.Operand())
		p.Expect(")")
	}
	t := parseDecoratedPointer(p)
	if len(p.Refs("initializer")) > 0 {
		p.AddTypes("initializer", t.Pointee)
	}
	p.AddTypes("pointer", t)
	p.SetAttr("storage_class", t.Storage.Attr())
}

// parseDecoratedPointer reads how a variable ends: bind(0, 1) or built_in("x"), attributes and a type.
func parseDecoratedPointer(p *syntax.OpParser) *PointerType {
	if p.Accept("bind") {
		p.Expect("(")
		p.SetAttr("descriptor_set", p.AttrOfType(ir.I32))
		p.Expect(",")
		p.SetAttr("binding", p.AttrOfType(ir.I32))
		p.Expect(")")
	} else if p.Accept("built_in") {
		p.Expect("(")
		p.SetAttr("built_in", p.AttrOfKind(ir.StringKind, "built_in"))
		p.Expect(")")
	}
	p.AttrDict()
	pos := p.Pos()
	p.Expect(":")
	if p.Def.Name == "spirv.Variable" {
		pos = p.Pos()
	}
	t, ok := p.Type().(*PointerType)
	if !ok {
		p.Fail(pos, "expected spirv.ptr type")
	}
	return t
}

func printDecoratedPointer(p *syntax.Printer, op *ir.Op, t ir.Type, elided ...string) {
	if ir.Is[*ir.IntAttr](op.FindAttr("descriptor_set")) && ir.Is[*ir.IntAttr](op.FindAttr("binding")) {
		p.Print(" bind(", op.FindInt("descriptor_set"), ", ", op.FindInt("binding"), ")")
		elided = append(elided, "descriptor_set", "binding")
	}
	if name, ok := op.FindAttr("built_in").(*ir.StringAttr); ok {
		p.Str(" built_in(").Quoted(name.Value).Byte(')')
		elided = append(elided, "built_in")
	}
	p.AttrDict(op, append(elided, "storage_class")...)
	p.ColonType(t)
}

func printVariable(p *syntax.Printer, op *ir.Op) {
	if op.NumOperands() > 0 {
		p.Print(" init(", op.Operand(0), ")")
	}
	printDecoratedPointer(p, op, op.Type())
}

func verifyVariable(op *ir.Op) error {
	t := PointerOf(op.Result(0))
	if StorageClass(op.Int("storage_class")) != Function {
		return op.Errorf("can only be used to model function-level variables. Use spirv.GlobalVariable for module-level variables.")
	}
	if t.Storage != Function {
		return op.Errorf("storage class must match result pointer's storage class")
	}
	if v := op.Get("initializer"); v != nil {
		if v.DefinedBy(Constant) == nil && v.DefinedBy(ReferenceOf) == nil && v.DefinedBy(AddressOf) == nil {
			return op.Errorf("initializer must be the result of a constant or spirv.GlobalVariable op")
		}
		if v.Type() != t.Pointee {
			return op.Errorf("initializer has type '%v', but the variable holds '%v'", v.Type(), t.Pointee)
		}
	}
	for _, name := range [...]string{"descriptor_set", "binding", "built_in"} {
		if op.FindAttr(name) != nil {
			return op.Errorf("cannot have '%s' attribute (only allowed in spirv.GlobalVariable)", name)
		}
	}
	if holdsPhysicalPointer(t.Pointee) {
		switch aliased, restrict := op.FindAttr("aliased_pointer") != nil, op.FindAttr("restrict_pointer") != nil; {
		case !aliased && !restrict:
			return op.Errorf(" with physical buffer pointer must be decorated either 'AliasedPointer' or 'RestrictPointer'")
		case aliased && restrict:
			return op.Errorf(" with physical buffer pointer must have exactly one aliasing decoration")
		}
	}
	return nil
}

// holdsPhysicalPointer reports whether t is a pointer into a physical buffer, or an array of them.
func holdsPhysicalPointer(t ir.Type) bool {
	if array, ok := t.(*ArrayType); ok {
		t = array.Elem
	}
	pointer, ok := t.(*PointerType)
	return ok && pointer.Storage == PhysicalStorageBuffer
}
