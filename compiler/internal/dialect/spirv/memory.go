package spirv

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Load reads through a pointer.
var Load = &ir.OpDef{Name: "spirv.Load", Lazy: func(name string) *ir.OpDef {
	return core(name, 61, 0, &ir.OpDef{
		Operands: ir.Slots(anyPointer, "ptr"),
		Results:  ir.Slots(anyType, "value"),
		Attrs:    targetAccess.slots(),
		Syntax:   &syntax.Hooks{Parse: parseLoad, Print: printAccess},
		Verify:   verifyAccess,
		Eval:     interp.LoadThrough,
	})
}}

// Store writes through a pointer.
var Store = &ir.OpDef{Name: "spirv.Store", Lazy: func(name string) *ir.OpDef {
	return core(name, 62, 0, &ir.OpDef{
		Operands: []ir.Slot{ir.One("ptr", anyPointer), ir.One("value", anyType)},
		Attrs:    targetAccess.slots(),
		Syntax:   &syntax.Hooks{Parse: parseStore, Print: printAccess},
		Verify:   verifyAccess,
		Eval:     interp.StoreThrough(1, 0),
	})
}}

// CopyMemory copies from its second pointer to its first.
var CopyMemory = &ir.OpDef{Name: "spirv.CopyMemory", Lazy: func(name string) *ir.OpDef {
	return core(name, 63, 0, &ir.OpDef{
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
}}

// These are AccessChain with a first index that counts whole pointees from the base.
var (
	PtrAccessChain = &ir.OpDef{Name: "spirv.PtrAccessChain", Lazy: func(name string) *ir.OpDef {
		return pointerChain(name, 67,
			"Addresses|PhysicalStorageBufferAddresses|VariablePointers|VariablePointersStorageBuffer")
	}}
	InBoundsPtrAccessChain = &ir.OpDef{Name: "spirv.InBoundsPtrAccessChain", Lazy: func(name string) *ir.OpDef {
		return pointerChain(name, 70, "Addresses")
	}}
)

func memoryOps() []*ir.OpDef {
	return []*ir.OpDef{Variable, Load, Store, CopyMemory, AccessChain, PtrAccessChain, InBoundsPtrAccessChain}
}

// NewLoad builds a load. Its attributes, if any, are "memory_access" and "alignment".
func NewLoad(b *ir.Builder, pointer *ir.Value, attrs ...ir.NamedAttr) *ir.Value {
	return b.Create(Load, ir.Spec{Operands: []*ir.Value{pointer}, Types: []ir.Type{PointerOf(pointer).Pointee}, Attrs: attrs}).Result(0)
}

// NewStore builds a store, with attributes as for NewLoad.
func NewStore(b *ir.Builder, pointer, value *ir.Value, attrs ...ir.NamedAttr) *ir.Op {
	return b.Create(Store, ir.Spec{Operands: []*ir.Value{pointer, value}, Attrs: attrs})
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
	p.SetAttr(a.flags, memoryAccesses.Attr(flags))
	if flags&aligned != 0 {
		p.Expect(",")
		p.SetAttr(a.alignment, p.AttrOfType(ir.I32))
	}
	p.Expect("]")
}

func (a access) print(p *syntax.Printer, op *ir.Op) {
	if op.Attr(a.flags) == nil {
		return
	}
	p.Str(" [").Quoted(enumName(op, a.flags))
	if op.Attr(a.alignment) != nil {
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
	targetAccess.parse(p)
	if p.Accept(",") {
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
	p.Str(", ")
	if op.Attr(sourceAccess.flags) != nil {
		sourceAccess.print(p, op)
	} else {
		targetAccess.print(p, op) // it applies to both
	}
	p.AttrDict(op, targetAccess.flags, targetAccess.alignment, sourceAccess.flags, sourceAccess.alignment, "storage_class")
	p.ColonType(PointerOf(target).Pointee)
}
