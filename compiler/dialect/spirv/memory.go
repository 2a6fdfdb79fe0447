package spirv

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Variable is memory that lasts as long as its function's call.
var Variable = core("Variable", 59, 0, &ir.OpDef{
	Operands: []ir.Slot{ir.Maybe("initializer", ir.AnyType)},
	Results:  ir.Slots(anyPointer, "pointer"),
	Attrs:    []ir.AttrSlot{ir.Required("storage_class", storageClasses.Kind())},
	Syntax:   &syntax.Hooks{Parse: parseVariable, Print: printVariable},
	Verify:   verifyVariable,
	Eval: interp.Do(func(x interp.Step) {
		t := pointee(x.Op.Type())
		address := x.Allocate(interp.SizeOf(t), interp.Stack)
		if x.Op.NumOperands() > 0 {
			x.Store(address, t, x.In(0))
		}
		x.Out(0, interp.Value{Bits: address})
	}),
})

// Load reads through a pointer.
var Load = core("Load", 61, 0, &ir.OpDef{
	Operands: ir.Slots(anyPointer, "ptr"),
	Results:  ir.Slots(anyType, "value"),
	Attrs:    targetAccess.slots(),
	Syntax:   &syntax.Hooks{Parse: parseLoad, Print: printAccess},
	Verify:   verifyAccess,
	Eval:     interp.Do(func(x interp.Step) { x.Out(0, x.Load(x.Defined(0).Bits, x.Op.Type())) }),
})

// Store writes through a pointer.
var Store = core("Store", 62, 0, &ir.OpDef{
	Operands: []ir.Slot{ir.One("ptr", anyPointer), ir.One("value", anyType)},
	Attrs:    targetAccess.slots(),
	Syntax:   &syntax.Hooks{Parse: parseStore, Print: printAccess},
	Verify:   verifyAccess,
	Eval:     interp.Do(func(x interp.Step) { x.Store(x.Defined(0).Bits, x.Op.Operand(1).Type(), x.In(1)) }),
})

// CopyMemory copies from its second pointer to its first.
var CopyMemory = core("CopyMemory", 63, 0, &ir.OpDef{
	Operands: ir.Slots(anyPointer, "target", "source"),
	Attrs:    append(targetAccess.slots(), sourceAccess.slots()...),
	Syntax:   &syntax.Hooks{Parse: parseCopy, Print: printCopy},
	Verify: func(op *ir.Op) error {
		if PointerOf(op.Operand(0)).Pointee != PointerOf(op.Operand(1)).Pointee {
			return op.Errorf("both operands must be pointers to the same type")
		}
		if err := targetAccess.verify(op); err != nil {
			return err
		}
		return sourceAccess.verify(op)
	},
	Eval: interp.Do(func(x interp.Step) {
		t := PointerOf(x.Op.Operand(0)).Pointee
		x.Store(x.Defined(0).Bits, t, x.Load(x.Defined(1).Bits, t))
	}),
})

// AccessChain gives a pointer to a part of a composite.
var AccessChain = core("AccessChain", 65, 0, &ir.OpDef{
	Operands: []ir.Slot{ir.One("base_ptr", anyPointer), ir.Many("indices", oneInt)},
	Results:  ir.Slots(anyPointer, "component_ptr"),
	Traits:   ir.Pure,
	Format:   "$base_ptr `[` $indices `]` attr-dict `:` type($base_ptr) `,` type($indices) `->` type(results)",
	Verify:   verifyChain,
	Eval:     interp.Prepare(runChain),
})

// These are AccessChain with a first index that counts whole pointees from the base.
var (
	PtrAccessChain = pointerChain("PtrAccessChain", 67,
		"Addresses|PhysicalStorageBufferAddresses|VariablePointers|VariablePointersStorageBuffer")
	InBoundsPtrAccessChain = pointerChain("InBoundsPtrAccessChain", 70, "Addresses")
)

func memoryOps() []*ir.OpDef {
	return []*ir.OpDef{Variable, Load, Store, CopyMemory, AccessChain, PtrAccessChain, InBoundsPtrAccessChain}
}

func pointerChain(name string, opcode uint32, needs string) *ir.OpDef {
	return needing(needs, core(name, opcode, 0, &ir.OpDef{
		Operands: []ir.Slot{ir.One("base_ptr", anyPointer), ir.One("element", oneInt), ir.Many("indices", oneInt)},
		Results:  ir.Slots(anyPointer, "result"),
		Traits:   ir.Pure,
		Format: "$base_ptr `[` $element ($indices^)? `]` attr-dict `:` type($base_ptr) `,` type($element) " +
			"(`,` type($indices)^)? `->` type($result)",
		Verify: verifyChain,
		Eval:   interp.Prepare(runChain),
	}))
}

// NewVariable builds a variable of the class Function. The initializer may be nil.
func NewVariable(b *ir.Builder, t ir.Type, initializer *ir.Value) *ir.Value {
	spec := ir.Spec{Types: []ir.Type{Pointer(t, Function)}, Attrs: []ir.NamedAttr{ir.Named("storage_class", Function.Attr())}}
	if initializer != nil {
		spec.Operands = []*ir.Value{initializer}
	}
	return b.Create(Variable, spec).Result(0)
}

// NewLoad builds a load. Its attributes, if any, are "memory_access" and "alignment".
func NewLoad(b *ir.Builder, pointer *ir.Value, attrs ...ir.NamedAttr) *ir.Value {
	return b.Create(Load, ir.Spec{Operands: []*ir.Value{pointer}, Types: []ir.Type{PointerOf(pointer).Pointee}, Attrs: attrs}).Result(0)
}

// NewStore builds a store, with attributes as for NewLoad.
func NewStore(b *ir.Builder, pointer, value *ir.Value, attrs ...ir.NamedAttr) *ir.Op {
	return b.Create(Store, ir.Spec{Operands: []*ir.Value{pointer, value}, Attrs: attrs})
}

// NewAccessChain builds an access chain whose indices suit the base.
func NewAccessChain(b *ir.Builder, base *ir.Value, indices ...*ir.Value) *ir.Value {
	return b.NewAs(AccessChain, ir.Must(chainType(PointerOf(base), indices, b.Loc)), append([]*ir.Value{base}, indices...)...)
}

// chainType returns the type of a pointer to the part at the indices.
func chainType(base *PointerType, indices []*ir.Value, loc ir.Loc) (*PointerType, error) {
	const prefix = "'spirv.AccessChain' op "
	t := base.Pointee
	var at int64
	for _, index := range indices {
		if !isComposite(t) {
			return nil, ir.Errorf(loc, prefix+"cannot extract from non-composite type '%v' with index %d", t, at)
		}
		if at = 0; ir.Is[*StructType](t) {
			const wanted = prefix + "index must be an integer spirv.Constant to access element of spirv.struct"
			if index.IsArg() {
				return nil, ir.Errorf(loc, wanted)
			}
			value, ok := index.Op().Attr("value").(*ir.IntAttr)
			if !ok || index.Op().Name() != "spirv.Constant" {
				return nil, ir.Errorf(loc, wanted+", but provided %s", index.Op().Name())
			}
			if at = value.Int64(); at < 0 || at >= NumElements(t) {
				return nil, ir.Errorf(loc, prefix+"index %d out of bounds for '%v'", at, t)
			}
		}
		t = ElemType(t, at)
	}
	return Pointer(t, base.Storage), nil
}

func verifyChain(op *ir.Op) error {
	t, err := chainType(PointerOf(op.Operand(0)), op.Group("indices"), op.Loc)
	if err == nil && op.Type() != ir.Type(t) {
		return op.Errorf("invalid result type: expected '%v', but provided '%v'", t, op.Type())
	}
	return err
}

// runChain adds up the constant offsets of members once, and the strides of elements on each run.
func runChain(op *ir.Op) interp.Do {
	t, strides := PointerOf(op.Operand(0)).Pointee, make([]int64, op.NumOperands())
	first, _ := op.GroupSpan("indices")
	if first > 1 {
		strides[1] = interp.SizeOf(t)
	}
	var fixed int64
	for i := first; i < len(strides); i++ {
		at, _ := op.Operand(i).ConstInt()
		if s, ok := t.(*StructType); ok {
			fixed += s.layout.offsets[at]
		} else {
			strides[i] = strideOf(t)
		}
		t = ElemType(t, at)
	}
	return func(x interp.Step) {
		pointer := interp.Value{Bits: x.In(0).Bits + uint64(fixed), Poison: x.In(0).Poison}
		for i := 1; i < len(strides) && !pointer.Poison; i++ {
			if pointer.Poison = x.In(i).Poison; !pointer.Poison {
				pointer.Bits += uint64(x.Int(i) * strides[i])
			}
		}
		x.Out(0, pointer)
	}
}

// access names the attributes that say how memory is read or written.
type access struct{ flags, alignment string }

var (
	targetAccess = access{"memory_access", "alignment"}
	sourceAccess = access{"source_memory_access", "source_alignment"}
)

func (a access) slots() []ir.AttrSlot {
	return []ir.AttrSlot{ir.Optional(a.flags, memoryAccesses.Kind()), ir.Optional(a.alignment, alignmentKind)}
}

var alignmentKind = ir.I32Kind.Where("whose value is positive and whose value is a power of two > 0", func(a ir.Attr) bool {
	return a.(*ir.IntAttr).Int64() > 0 && a.(*ir.IntAttr).Value.IsPowerOfTwo()
})

// parse reads ["Aligned", 4] if it is there.
func (a access) parse(p *syntax.OpParser) {
	if !p.Accept("[") {
		return
	}
	flags := parseQuotedCase(p, memoryAccesses, a.flags)
	if p.SetAttr(a.flags, memoryAccesses.Attr(flags)); flags&aligned != 0 {
		p.Expect(",")
		p.SetAttr(a.alignment, p.AttrOfType(ir.I32))
	}
	p.Expect("]")
}

func (a access) print(p *syntax.Printer, op *ir.Op) {
	if op.Attr(a.flags) == nil {
		return
	}
	if p.Str(" [").Quoted(enumName(op, a.flags)); op.Attr(a.alignment) != nil {
		p.Str(", ").Int(int64(uint32(op.Int(a.alignment))))
	}
	p.Byte(']')
}

func (a access) verify(op *ir.Op) error {
	switch has := op.Attr(a.alignment) != nil; {
	case has && op.Attr(a.flags) == nil:
		return op.Errorf("invalid alignment specification without aligned memory access specification")
	case has && op.Int(a.flags)&aligned == 0:
		return op.Errorf("invalid alignment specification with non-aligned memory access specification")
	case !has && op.Int(a.flags)&aligned != 0:
		return op.Errorf("missing alignment value")
	}
	return nil
}

func parseStorageClass(p *syntax.OpParser) StorageClass {
	return StorageClass(parseQuotedCase(p, storageClasses, "storage_class"))
}

func parseLoad(p *syntax.OpParser) {
	storage, ref := parseStorageClass(p), p.Operand()
	targetAccess.parse(p)
	p.AttrDict()
	t := p.ColonType()
	p.AddValues("ptr", p.Resolve(ref, Pointer(t, storage)))
	p.AddTypes("value", t)
}

func parseStore(p *syntax.OpParser) {
	storage := parseStorageClass(p)
	pos, refs := p.Pos(), p.Operands(syntax.Bare)
	if len(refs) != 2 {
		p.Fail(pos, "expected 2 operands")
	}
	targetAccess.parse(p)
	t := p.ColonType()
	p.AttrDict()
	p.AddValues("ptr", p.Resolve(refs[0], Pointer(t, storage)))
	p.AddValues("value", p.Resolve(refs[1], t))
}

func printAccess(p *syntax.Printer, op *ir.Op) {
	t := PointerOf(op.Operand(0))
	p.Print(` "`, t.Storage.String(), `" `, op.Operands())
	targetAccess.print(p, op)
	if op.NumResults() == 0 {
		p.ColonType(t.Pointee)
	}
	p.AttrDict(op, targetAccess.flags, targetAccess.alignment, "storage_class")
	if op.NumResults() > 0 {
		p.ColonType(t.Pointee)
	}
}

func verifyAccess(op *ir.Op) error {
	if types := append(op.OperandTypes(), op.ResultTypes()...); types[1] != pointee(types[0]) {
		return op.Errorf("mismatch in result type and pointer type")
	}
	return targetAccess.verify(op)
}

func parseCopy(p *syntax.OpParser) {
	to, target := parseStorageClass(p), p.Operand()
	p.Expect(",")
	from, source := parseStorageClass(p), p.Operand()
	if targetAccess.parse(p); p.Accept(",") {
		sourceAccess.parse(p)
	}
	t := p.ColonType()
	p.AttrDict()
	p.AddValues("target", p.Resolve(target, Pointer(t, to)))
	p.AddValues("source", p.Resolve(source, Pointer(t, from)))
}

func printCopy(p *syntax.Printer, op *ir.Op) {
	target, source := op.Operand(0), op.Operand(1)
	p.Print(`  "`, PointerOf(target).Storage.String(), `" `, target, `,  "`, PointerOf(source).Storage.String(), `" `, source)
	targetAccess.print(p, op)
	if p.Str(", "); op.Attr(sourceAccess.flags) != nil {
		sourceAccess.print(p, op)
	} else {
		targetAccess.print(p, op) // it applies to both
	}
	p.AttrDict(op, targetAccess.flags, targetAccess.alignment, sourceAccess.flags, sourceAccess.alignment, "storage_class")
	p.ColonType(PointerOf(target).Pointee)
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
	if p.Expect(":"); p.Def.Name == "spirv.Variable" {
		pos = p.Pos()
	}
	t, ok := p.Type().(*PointerType)
	if !ok {
		p.Fail(pos, "expected spirv.ptr type")
	}
	return t
}

func printDecoratedPointer(p *syntax.Printer, op *ir.Op, t ir.Type, elided ...string) {
	if ir.Is[*ir.IntAttr](op.Attr("descriptor_set")) && ir.Is[*ir.IntAttr](op.Attr("binding")) {
		p.Print(" bind(", op.Int("descriptor_set"), ", ", op.Int("binding"), ")")
		elided = append(elided, "descriptor_set", "binding")
	}
	if name, ok := op.Attr("built_in").(*ir.StringAttr); ok {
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
		if op.Attr(name) != nil {
			return op.Errorf("cannot have '%s' attribute (only allowed in spirv.GlobalVariable)", name)
		}
	}
	if holdsPhysicalPointer(t.Pointee) {
		switch aliased, restrict := op.Attr("aliased_pointer") != nil, op.Attr("restrict_pointer") != nil; {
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
