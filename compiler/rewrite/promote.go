package rewrite

import "github.com/mlirtest/mlirtest/compiler/ir"

// MemorySlot is a piece of memory that holds one value, and that --mem2reg may replace by values.
type MemorySlot struct {
	Pointer *ir.Value
	Elem    ir.Type
}

// Allocator is the interface of an operation that makes memory slots. Once all of its results are
// unused after a promotion, it is erased.
type Allocator struct {
	// Slots returns the slots that could be promoted.
	Slots func(op *ir.Op) []MemorySlot
	// Default builds what a slot holds before any store.
	Default func(b *ir.Builder, slot MemorySlot) *ir.Value
	// Modest, if set, reports whether it has no operands, and a size that any stack has room for.
	Modest func(op *ir.Op) bool
}

// Access is the interface of an operation that loads from or stores to a slot, and that is erased
// when the slot is promoted. The slot's pointer is its only operand that derives from the slot.
type Access struct {
	// CanPromote reports whether this use of the slot's pointer is a plain load or store.
	CanPromote func(op *ir.Op, slot MemorySlot, use *ir.Use) bool
	// Load, if set, returns what replaces the result, given the value that the slot holds.
	Load func(b *ir.Builder, op *ir.Op, slot MemorySlot, held *ir.Value) *ir.Value
	// Store, if set, returns what the slot holds afterwards. It builds just after op.
	Store func(b *ir.Builder, op *ir.Op, slot MemorySlot, held *ir.Value) *ir.Value
	// Overwrites, if set, reports whether Store replaces all of held, rather than only reading it.
	// Otherwise Store writes, and replaces all if an operand has the slot's type.
	Overwrites func(op *ir.Op, slot MemorySlot) bool
}

// Promotable is the interface of an operation that uses a slot's pointer without touching its
// memory, such as a cast or a lifetime marker. It is erased when the slot is promoted, so the users
// of its results must be Promotable too. The zero Promotable always allows that.
type Promotable struct {
	// CanPromote, if set, reports whether the operation can do without its operand.
	CanPromote func(op *ir.Op) bool
	// Release, if set, makes the operation stop using the operands, in place of erasing it.
	Release func(b *ir.Builder, op *ir.Op, uses []*ir.Use)
	// Stored, if set, is told of each value that is stored to the slot, and builds after the store.
	// If it uses the slot's own pointer, it is also told of each new block argument for the value.
	Stored func(b *ir.Builder, op *ir.Op, v *ir.Value)
}
