package ir

import (
	"iter"
	"unsafe"
)

// Value is an operation's result or a block's argument.
type Value struct {
	typ   Type
	uses  *Use // newest first; the order shows in the output of passes
	op    *Op  // nil for an argument
	index int32
	sideTableSlot
}

// argument is a block argument. Its Value comes first, so either converts to the other.
type argument struct {
	Value
	block *Block
	loc   Loc
}

func newArgument(t Type, b *Block, loc Loc) *Value {
	return &(&argument{Value{typ: t}, b, loc}).Value
}

func (v *Value) arg() *argument { return (*argument)(unsafe.Pointer(v)) }

// Placeholder returns a value that nothing defines, to stand in until its uses are replaced.
func Placeholder(t Type, loc Loc) *Value { return newArgument(t, nil, loc) }

// Type returns the value's type.
func (v *Value) Type() Type { return v.typ }

// SetType changes the value's type in place.
func (v *Value) SetType(t Type) { v.typ = t }

// Op returns the operation that defines the value, or nil for a block argument.
func (v *Value) Op() *Op { return v.op }

// DefinedBy returns the operation that defines the value if it is a def, and otherwise nil.
func (v *Value) DefinedBy(def *OpDef) *Op {
	if v.op != nil && v.op.Def == def {
		return v.op
	}
	return nil
}

// IsArg reports whether the value is a block argument.
func (v *Value) IsArg() bool { return v.op == nil }

// Index returns the value's position among its operation's results or its block's arguments.
func (v *Value) Index() int { return int(v.index) }

// Block returns the block in which the value is defined.
func (v *Value) Block() *Block {
	if v.op != nil {
		return v.op.Block()
	}
	return v.arg().block
}

// Region returns the region in which the value is defined.
func (v *Value) Region() *Region { return v.Block().Region() }

// Loc returns where the value is defined.
func (v *Value) Loc() Loc {
	if v.op != nil {
		return v.op.Loc
	}
	return v.arg().loc
}

// SetLoc changes the location of an argument, or of a result's operation.
func (v *Value) SetLoc(loc Loc) {
	if v.op != nil {
		v.op.Loc = loc
	} else {
		v.arg().loc = loc
	}
}

// Unused reports whether the value has no uses.
func (v *Value) Unused() bool { return v.uses == nil }

// HasOneUse reports whether exactly one operand holds the value.
func (v *Value) HasOneUse() bool { return v.uses != nil && v.uses.next == nil }

// FirstUse returns the newest use, or nil.
func (v *Value) FirstUse() *Use { return v.uses }

// Uses yields each use, newest first. The loop's body may change the use that it is given.
func (v *Value) Uses() iter.Seq[*Use] {
	return func(yield func(*Use) bool) {
		for u := v.uses; u != nil; {
			next := u.next
			if !yield(u) {
				return
			}
			u = next
		}
	}
}

// Users returns the owner of each use, newest first.
func (v *Value) Users() []*Op {
	var users []*Op
	for u := v.uses; u != nil; u = u.next {
		users = append(users, u.owner)
	}
	return users
}

// ReplaceUses makes every use of v a use of with.
func (v *Value) ReplaceUses(with *Value) {
	for v.uses != nil && v != with {
		v.uses.Set(with)
	}
}

// Constant returns the attribute that the value holds if a constant defines it, or else nil.
func (v *Value) Constant() Attr {
	if v.op == nil || !v.op.Has(ConstantLike) {
		return nil
	}
	return v.AtOwnType(v.op.ConstantAttr())
}

// ConstantAttr returns the attribute of a ConstantLike operation as it is written.
func (op *Op) ConstantAttr() Attr {
	if fold := op.Def.Fold; fold != nil {
		return fold(op, nil).Attr
	}
	return op.FindAttr("value")
}

// AtOwnType converts the attribute of the constant v to v's type, so that folds can compute with it, or
// returns nil. The two types may differ in the llvm dialect, as in "llvm.mlir.constant(1 : index) : i32".
func (v *Value) AtOwnType(a Attr) Attr {
	typed, ok := a.(TypedAttr)
	if !ok || typed.Type() == v.typ {
		return a
	}
	switch n, isInt := a.(*IntAttr); {
	case isInt && IsInt(v.typ) && n.Value.Width() == BitWidth(v.typ):
		return a
	case isInt && IsInt(v.typ):
		return NewInt(v.typ, n.Value.Resize(BitWidth(v.typ), n.Value.Width() > 1 && !IsUnsignedInt(n.Type())))
	case IsIntOrIndexOrFloat(v.typ) || IsVector(v.typ):
		return nil
	}
	return a
}

// ConstInt returns the value of an integer or index constant, sign-extended.
func (v *Value) ConstInt() (int64, bool) { return Mixed{Value: v}.ConstInt() }

// TypesOf returns the type of each value.
func TypesOf(values []*Value) []Type {
	types := make([]Type, len(values))
	for i, v := range values {
		types[i] = v.typ
	}
	return types
}

// Use is one operand of an operation. Never copy one: it is a node in its value's list of uses.
type Use struct {
	value *Value
	owner *Op
	next  *Use
	prev  **Use
}

// Value returns the value that is used.
func (u *Use) Value() *Value { return u.value }

// Owner returns the operation that has this operand.
func (u *Use) Owner() *Op { return u.owner }

// Index returns the operand's position in its operation.
func (u *Use) Index() int {
	return int((uintptr(unsafe.Pointer(u)) - uintptr(unsafe.Pointer(u.owner.firstUse))) / unsafe.Sizeof(*u))
}

// Set makes the operand hold v, which may be nil for the moment.
func (u *Use) Set(v *Value) {
	if u.value != nil {
		*u.prev = u.next
		if u.next != nil {
			u.next.prev = u.prev
		}
	}
	u.value = v
	if v == nil {
		u.next, u.prev = nil, nil
		return
	}
	u.next, u.prev = v.uses, &v.uses
	if u.next != nil {
		u.next.prev = &u.next
	}
	v.uses = u
}

// moveTo relocates a use in memory and keeps its place in the value's list.
func (u *Use) moveTo(to *Use) {
	*to = *u
	if u.value != nil {
		*u.prev = to
		if u.next != nil {
			u.next.prev = &to.next
		}
	}
	u.value = nil
}
