package ir

import (
	"fmt"
	"slices"
)

// The attributes that hold the size of each group of an operation with [SizedOperands] or
// [SizedResults].
const (
	OperandSizesAttr = "operandSegmentSizes"
	ResultSizesAttr  = "resultSegmentSizes"
)

// NumOperands returns how many operands the operation has.
func (op *Op) NumOperands() int { return int(op.numUses) }

// Operand returns operand i.
func (op *Op) Operand(i int) *Value { return op.uses()[i].value }

// Use returns operand i as a use.
func (op *Op) Use(i int) *Use { return &op.uses()[i] }

// Operands returns the operands in a new slice.
func (op *Op) Operands() []*Value { return op.OperandRange(0, op.NumOperands()) }

// OperandRange returns n operands from start, in a new slice.
func (op *Op) OperandRange(start, n int) []*Value {
	values := make([]*Value, n)
	for i := range values {
		values[i] = op.uses()[start+i].value
	}
	return values
}

// OperandTypes returns the operands' types in a new slice.
func (op *Op) OperandTypes() []Type {
	types := make([]Type, op.NumOperands())
	for i := range types {
		types[i] = op.uses()[i].value.typ
	}
	return types
}

// SetOperand changes operand i.
func (op *Op) SetOperand(i int, v *Value) { op.uses()[i].Set(v) }

// SetOperands replaces all of the operands. It leaves any recorded group sizes alone.
func (op *Op) SetOperands(values []*Value) { op.spliceOperands(0, op.NumOperands(), values) }

func (op *Op) spliceOperands(start, n int, values []*Value) {
	old := op.uses()
	if len(values) != n {
		op.newUses(len(old) - n + len(values))
		for i := range old {
			switch {
			case i < start:
				old[i].moveTo(&op.uses()[i])
			case i < start+n:
				old[i].Set(nil)
			default:
				old[i].moveTo(&op.uses()[i-n+len(values)])
			}
		}
	}
	for i, v := range values {
		op.uses()[start+i].Set(v)
	}
}

// Span returns where the operands of the slot Def.Operands[slot] start, and how many there are.
func (op *Op) Span(slot int) (start, n int) {
	if op.Has(SizedOperands) {
		return sizedSpan(op.ints(OperandSizesAttr), slot)
	}
	return evenSpan(op.Def.Operands, slot, op.NumOperands())
}

// ResultSpan is Span for the slot Def.Results[slot].
func (op *Op) ResultSpan(slot int) (start, n int) {
	if op.Has(SizedResults) {
		return sizedSpan(op.ints(ResultSizesAttr), slot)
	}
	return evenSpan(op.Def.Results, slot, op.NumResults())
}

func sizedSpan(sizes []int64, slot int) (start, n int) {
	for _, size := range sizes[:slot] {
		start += int(size)
	}
	return start, int(sizes[slot])
}

// evenSpan shares what the single slots leave of total equally among the other slots.
func evenSpan(slots []Slot, slot, total int) (start, n int) {
	before, all := 0, 0
	for i := range slots {
		if slots[i].Arity != Single {
			all++
			if i < slot {
				before++
			}
		}
	}
	if all == 0 {
		return slot, 1
	}
	size := (total - (len(slots) - all)) / all
	start = slot + before*(size-1)
	if slots[slot].Arity == Single {
		return start, 1
	}
	return start, size
}

func (op *Op) operandSlot(name string) int {
	slot := slotIndex(op.Def.Operands, name)
	if slot < 0 {
		panic(fmt.Sprintf("ir: '%s' has no operand named %q", op.Name(), name))
	}
	return slot
}

// GroupSpan is Span for the operand slot with that name.
func (op *Op) GroupSpan(name string) (start, n int) { return op.Span(op.operandSlot(name)) }

// Group returns the operands of the named slot, in a new slice.
func (op *Op) Group(name string) []*Value { return op.OperandRange(op.GroupSpan(name)) }

// Get returns the operand of the named slot, or nil if it is optional and absent.
func (op *Op) Get(name string) *Value {
	if start, n := op.GroupSpan(name); n > 0 {
		return op.Operand(start)
	}
	return nil
}

// Groups returns the operands of each slot, as [Spec.Groups] takes them.
func (op *Op) Groups() [][]*Value {
	groups := make([][]*Value, len(op.Def.Operands))
	for i := range groups {
		groups[i] = op.OperandRange(op.Span(i))
	}
	return groups
}

// SetGroup replaces the operands of the named slot, and keeps the recorded sizes right.
func (op *Op) SetGroup(name string, values ...*Value) {
	slot := op.operandSlot(name)
	start, n := op.Span(slot)
	op.spliceGroup(slot, start, n, values)
}

func (op *Op) spliceGroup(slot, start, n int, values []*Value) {
	op.spliceOperands(start, n, values)
	if op.Has(SizedOperands) {
		op.resize(OperandSizesAttr, slot, len(values)-n)
	}
}

func (op *Op) resize(attr string, i, by int) {
	if by != 0 {
		sizes := slices.Clone(op.ints(attr))
		sizes[i] += int64(by)
		op.SetAttr(attr, I32Array(sizes))
	}
}
