package llvm

import (
	"cmp"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Alloca reserves stack memory for a number of elements.
var Alloca = &ir.OpDef{
	Name:     "llvm.alloca",
	Operands: []ir.Slot{ir.One("arraySize", ir.AnySignlessInt)},
	Results:  []ir.Slot{ir.One("res", pointer).With(ir.Allocate)},
	Attrs:    []ir.AttrSlot{alignmentSlot, ir.Required("elem_type", ir.TypeKind), ir.Optional("inalloca", ir.UnitKind)},
	Syntax:   &syntax.Hooks{Parse: parseAlloca, Print: printAlloca},
	Verify: func(op *ir.Op) error {
		if t, ok := op.TypeAttr("elem_type").(*TargetType); ok && !t.fitsInMemory() {
			return op.Errorf("this target extension type cannot be used in alloca")
		}
		return nil
	},
	Eval: interp.AllocatesOnStack(fixedSize, interp.WithLayout(func(op *ir.Op, l *layout.Layout) ir.Meaning {
		each, width := l.SizeOf(op.TypeAttr("elem_type")), ir.BitWidth(op.Operand(0).Type())
		return interp.Do(func(x interp.Step) {
			size, ok := ir.ShapeProduct([]int64{int64(x.Defined(0).Int(width).Uint64()), each})
			if !ok {
				size = -1 // over any limit
			}
			x.Out(0, interp.Value{Bits: x.Allocate(size, interp.Stack)})
		})
	})),
}

// fixedSize returns the bytes of an Alloca whose count is a constant, and 0 for any other.
func fixedSize(op *ir.Op, l *layout.Layout) int64 {
	count, known := op.Operand(0).ConstInt()
	size, ok := ir.ShapeProduct([]int64{count, l.SizeOf(op.TypeAttr("elem_type"))})
	if !known || !ok {
		return 0
	}
	return size
}

// Load reads memory.
var Load = &ir.OpDef{
	Name:     "llvm.load",
	Operands: []ir.Slot{ir.One("addr", pointer).With(ir.Read)},
	Results:  result(loadable),
	Attrs:    slices.Concat(accessSlots, []ir.AttrSlot{ir.Optional("invariant", ir.UnitKind), dereferenceableSlot}),
	Format: "(`volatile` $volatile_^)? $addr " + atomicFormat + "(`invariant` $invariant^)? (`invariant_group` $invariantGroup^)? " +
		dereferenceableFormat + "attr-dict `:` qualified(type($addr)) `->` type($res)",
	Verify: func(op *ir.Op) error {
		return cmp.Or(verifyDereferenceable(op), verifyAccess(op, op.Type(), Release))
	},
	Effects: orderingEffects,
	Eval:    interp.LoadThrough,
}

// Store writes memory.
var Store = &ir.OpDef{
	Name:     "llvm.store",
	Operands: []ir.Slot{ir.One("value", loadable), ir.One("addr", pointer).With(ir.Write)},
	Attrs:    accessSlots,
	Format: "(`volatile` $volatile_^)? $value `,` $addr " + atomicFormat + "(`invariant_group` $invariantGroup^)? " +
		"attr-dict `:` type($value) `,` qualified(type($addr))",
	Verify:  func(op *ir.Op) error { return verifyAccess(op, op.Operand(0).Type(), Acquire) },
	Effects: orderingEffects,
	Eval:    interp.StoreThrough(0, 1),
}

const (
	scopeFormat  = "(`syncscope` `(` $syncscope^ `)`)? "
	atomicFormat = "(`atomic` " + scopeFormat + "$ordering^)? "
)

var (
	scopeSlot   = ir.Optional("syncscope", ir.StringKind)
	accessSlots = slices.Concat([]ir.AttrSlot{alignmentSlot, enumSlot("ordering", Ordering), scopeSlot},
		optionals(ir.UnitKind, "volatile_", "nontemporal", "invariantGroup"), aliasingSlots)
)

// NewAlloca builds an Alloca that gives a pointer of type t. An alignment of 0 is left out.
func NewAlloca(b *ir.Builder, t, elem ir.Type, count *ir.Value, alignment int64) *ir.Value {
	op := b.CreateChecked(Alloca, ir.Spec{Operands: []*ir.Value{count}, Types: []ir.Type{t}, Attrs: attrs("elem_type", ir.TypeOf(elem))})
	if alignment != 0 {
		op.SetAttr("alignment", ir.IntOf(ir.I64, alignment))
	}
	return op.Result(0)
}

func parseAlloca(p *syntax.OpParser) {
	if p.Accept("inalloca") {
		p.SetAttr("inalloca", ir.Unit)
	}
	count := p.Operand()
	p.Expect("x")
	elem := p.Type()
	var entries []ir.NamedAttr
	if p.At("{") {
		entries = p.AppendDict(nil)
	}
	p.Expect(":")
	pos, t := p.Pos(), p.Type()
	for _, entry := range entries {
		n, isInt := entry.Value.(*ir.IntAttr)
		if entry.Name == "alignment" && !isInt {
			p.Fail(p.NamePos, "expected integer alignment")
		}
		if entry.Name != "alignment" || !n.Value.IsZero() {
			p.SetAttr(entry.Name, entry.Value)
		}
	}
	signature, ok := t.(*ir.FunctionType)
	if !ok || signature.Inputs.Len() != 1 || signature.Results.Len() != 1 {
		p.Fail(pos, "expected trailing function type with one argument and one result")
	}
	p.AddValues("arraySize", p.Resolve(count, signature.Inputs.At(0)))
	p.AddTypes("res", signature.Results.At(0))
	if IsPointer(signature.Results.At(0)) {
		p.SetAttr("elem_type", ir.TypeOf(elem))
	}
}

func printAlloca(p *syntax.Printer, op *ir.Op) {
	if op.Flag("inalloca") {
		p.Str(" inalloca")
	}
	p.Print(" ", op.Operand(0), " x ", op.TypeAttr("elem_type"))
	if op.Int("alignment") == 0 {
		p.AttrDict(op, "elem_type", "inalloca", "alignment")
	} else {
		p.AttrDict(op, "elem_type", "inalloca")
	}
	p.Str(" : ").Signature(op.OperandTypes(), op.ResultTypes())
}

// A volatile or ordered access may stand for any other.
func orderingEffects(op *ir.Op) []ir.Effect {
	if op.FindFlag("volatile_") || op.FindInt("ordering") > Unordered {
		return []ir.Effect{{Kind: ir.Write}, {Kind: ir.Read}}
	}
	return nil
}

func canBeAtomic(t ir.Type) bool {
	size := scalarBits(t)
	return size >= 8 && size&(size-1) == 0 && isCompatibleOutside(t)
}

// verifyAccess checks a load or a store of type t, for which one ordering makes no sense.
func verifyAccess(op *ir.Op, t ir.Type, senseless int64) error {
	switch ordering := op.Int("ordering"); {
	case ordering == NotAtomic:
		if op.Attr("syncscope") != nil {
			return op.Errorf("expected syncscope to be null for non-atomic access")
		}
	case !canBeAtomic(t):
		return op.Errorf("unsupported type '%v' for atomic access", t)
	case ordering == senseless || ordering == AcqRel:
		return op.Errorf("unsupported ordering '%s'", Ordering.Name(ordering))
	case op.Attr("alignment") == nil:
		return op.Errorf("expected alignment for atomic access")
	}
	return nil
}
