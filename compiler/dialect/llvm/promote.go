package llvm

import (
	"bytes"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// attachPromotion tells --mem2reg about the dialect.
func attachPromotion(d *ir.Dialect, intrinsic func(name string) *ir.OpDef) {
	declare, value := intrinsic("dbg.declare"), intrinsic("dbg.value")
	track := func(b *ir.Builder, declaration *ir.Op, v *ir.Value) {
		b.Insert(ir.NewOp(value, declaration.Loc, ir.Spec{Operands: []*ir.Value{v}, Attrs: declaration.AppendProps(nil)}))
	}
	d.Implement(Alloca, &rewrite.Allocator{
		Slots: func(op *ir.Op) []rewrite.MemorySlot {
			if !op.Block().IsEntry() {
				return nil
			}
			return []rewrite.MemorySlot{{Pointer: op.Result(0), Elem: op.TypeAttr("elem_type")}}
		},
		Default: func(b *ir.Builder, slot rewrite.MemorySlot) *ir.Value { return b.NewAs(Undef, slot.Elem) },
	})
	d.Implement(Load, &rewrite.Access{CanPromote: canPromoteLoad, Load: loadHeld})
	d.Implement(Store, &rewrite.Access{CanPromote: canPromoteStore, Store: storeOver})
	d.Implement(GEP, &rewrite.Promotable{CanPromote: func(op *ir.Op) bool {
		return !slices.ContainsFunc(op.Ints("rawConstantIndices"), func(n int64) bool { return n != 0 })
	}})
	d.Implement(declare, &rewrite.Promotable{Stored: track})
	d.Implement(value, &rewrite.Promotable{Release: func(b *ir.Builder, op *ir.Op, _ []*ir.Use) {
		op.SetOperand(0, b.NewAs(Undef, op.Operand(0).Type()))
	}})
	harmless := &rewrite.Promotable{}
	d.Implement(Bitcast, harmless)
	d.Implement(AddrSpaceCast, harmless)
	for name := range strings.FieldsSeq("lifetime.start lifetime.end invariant.start invariant.end launder.invariant.group strip.invariant.group") {
		d.Implement(intrinsic(name), harmless)
	}
	fill := &rewrite.Access{CanPromote: canPromoteFill, Store: filled, Overwrites: isDestination}
	transfer := &rewrite.Access{CanPromote: coversSlot, Store: transferred, Overwrites: isDestination}
	for name, access := range map[string]*rewrite.Access{
		"memset": fill, "memset.inline": fill, "memcpy": transfer, "memcpy.inline": transfer, "memmove": transfer,
	} {
		d.Implement(intrinsic(name), access)
	}
}

// bitsOf returns the size of a scalar or a vector at an operation, and 0 for any other type.
func bitsOf(op *ir.Op, t ir.Type) int64 {
	if pointer, ok := t.(*PointerType); ok {
		return int64(layout.Of(op).PointerWidth(pointer.AddressSpace()))
	}
	return PrimitiveBits(t)
}

// fitsIn reports whether an access can cut a value of type part from one of type whole, or put it there.
func fitsIn(op *ir.Op, part, whole ir.Type) bool {
	if part == whole {
		return true
	}
	castable := func(t ir.Type) bool {
		return PrimitiveBits(t) > 0 && IsCompatible(t) && !ir.IsScalable(t) && (IsPointer(t) || !IsPointer(ir.ElemOrSelf(t)))
	}
	partBits, wholeBits := bitsOf(op, part), bitsOf(op, whole)
	if partBits != wholeBits && (partBits%8 != 0 || wholeBits%8 != 0) && layout.Of(op).BigEndian {
		return false
	}
	return castable(part) && castable(whole) && partBits <= wholeBits && wholeBits <= 1<<23
}

func canPromoteLoad(op *ir.Op, slot rewrite.MemorySlot, _ *ir.Use) bool {
	return !op.Flag("volatile_") && fitsIn(op, op.Type(), slot.Elem)
}

func canPromoteStore(op *ir.Op, slot rewrite.MemorySlot, use *ir.Use) bool {
	return use.Index() == 1 && !op.Flag("volatile_") && fitsIn(op, op.Operand(0).Type(), slot.Elem)
}

func intOfSize(op *ir.Op, t ir.Type) ir.Type { return ir.Int(int(bitsOf(op, t))) }

func castOrFold(b *ir.Builder, def *ir.OpDef, t ir.Type, v *ir.Value) *ir.Value {
	if v.Type() == t {
		return v
	}
	return rewrite.CreateOrFold(b, def, ir.Spec{Operands: []*ir.Value{v}, Types: []ir.Type{t}})[0]
}

// reinterpret returns the bits of v as a type of the same size at an operation.
func reinterpret(b *ir.Builder, op *ir.Op, v *ir.Value, t ir.Type) *ir.Value {
	switch from := v.Type(); {
	case from == t:
		return v
	case IsPointer(from) && IsPointer(t):
		return castOrFold(b, AddrSpaceCast, t, v)
	case IsPointer(from):
		return reinterpret(b, op, castOrFold(b, PtrToInt, intOfSize(op, from), v), t)
	case IsPointer(t):
		return castOrFold(b, IntToPtr, t, reinterpret(b, op, v, intOfSize(op, t)))
	}
	return castOrFold(b, Bitcast, t, v)
}

// firstBytesShift returns how far up an integer of type whole has its first bytes, of type part.
func firstBytesShift(op *ir.Op, part, whole ir.Type) int {
	if layout.Of(op).BigEndian {
		return ir.BitWidth(whole) - ir.BitWidth(part)
	}
	return 0
}

// loadHeld returns the first bytes of what a slot holds.
func loadHeld(b *ir.Builder, op *ir.Op, _ rewrite.MemorySlot, held *ir.Value) *ir.Value {
	if t := op.Type(); t != held.Type() && bitsOf(op, t) < bitsOf(op, held.Type()) {
		whole, part := intOfSize(op, held.Type()), intOfSize(op, t)
		held = reinterpret(b, op, held, whole)
		if shift := firstBytesShift(op, part, whole); shift != 0 {
			held = rewrite.NewOrFold(b, LShr, held, newInt(b, whole, int64(shift)))
		}
		held = castOrFold(b, Trunc, part, held)
	}
	return reinterpret(b, op, held, op.Type())
}

// storeOver returns what a slot holds with its first bytes replaced.
func storeOver(b *ir.Builder, op *ir.Op, slot rewrite.MemorySlot, held *ir.Value) *ir.Value {
	v := op.Operand(0)
	if v.Type() == slot.Elem || bitsOf(op, v.Type()) == bitsOf(op, slot.Elem) {
		return reinterpret(b, op, v, slot.Elem)
	}
	whole, part := intOfSize(op, slot.Elem), intOfSize(op, v.Type())
	held = reinterpret(b, op, held, whole)
	v = castOrFold(b, ZExt, whole, reinterpret(b, op, v, part))
	shift := firstBytesShift(op, part, whole)
	if shift != 0 {
		v = rewrite.NewOrFold(b, Shl, v, newInt(b, whole, int64(shift)))
	}
	rest := num.AllOnes(ir.BitWidth(part)).Resize(ir.BitWidth(whole), false).Shl(shift).Not()
	kept := rewrite.NewOrFold(b, And, held, NewConstant(b, whole, ir.NewInt(whole, rest)))
	return reinterpret(b, op, rewrite.NewOrFold(b, Or, kept, v), slot.Elem)
}

func isDestination(op *ir.Op, slot rewrite.MemorySlot) bool { return op.Operand(0) == slot.Pointer }

// coversSlot reports whether a memcpy or one of its kin reads or writes exactly the slot.
func coversSlot(op *ir.Op, slot rewrite.MemorySlot, _ *ir.Use) bool {
	length, known := ir.IntValue(op.FindAttr("len"))
	if !known {
		length, known = op.Operand(2).ConstInt()
	}
	return known && length == layout.Of(op).SizeOf(slot.Elem) && isLoadable(slot.Elem) && !ir.IsScalable(slot.Elem) &&
		!op.FindFlag("isVolatile") && op.Operand(0) != op.Operand(1)
}

func transferred(b *ir.Builder, op *ir.Op, slot rewrite.MemorySlot, held *ir.Value) *ir.Value {
	if isDestination(op, slot) {
		return b.NewAs(Load, slot.Elem, op.Operand(1))
	}
	b.Do(Store, held, op.Operand(0))
	return held
}

func canPromoteFill(op *ir.Op, slot rewrite.MemorySlot, use *ir.Use) bool {
	return ir.IsIntOrFloat(slot.Elem) && coversSlot(op, slot, use) && int64(ir.BitWidth(slot.Elem)) == 8*layout.Of(op).SizeOf(slot.Elem)
}

// filled returns a number each of whose bytes is the operand of a memset.
func filled(b *ir.Builder, op *ir.Op, slot rewrite.MemorySlot, _ *ir.Value) *ir.Value {
	t, v := intOfSize(op, slot.Elem), op.Operand(1)
	if n, ok := v.ConstInt(); ok && t != ir.I8 {
		v = NewConstant(b, t, ir.NewInt(t, num.FromBytes(ir.BitWidth(t), bytes.Repeat([]byte{byte(n)}, ir.BitWidth(t)/8))))
	} else if t != ir.I8 {
		v = b.NewAs(ZExt, t, v)
		for covered := 8; covered < ir.BitWidth(t); covered *= 2 {
			v = b.New(Or, v, b.New(Shl, v, newInt(b, t, int64(covered))))
		}
	}
	if t != slot.Elem {
		v = b.NewAs(Bitcast, slot.Elem, v)
	}
	return v
}
