package ir

import (
	"fmt"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/internal/sidetable"
)

// Op is an operation. Make one with a [Builder].
type Op struct {
	Def *OpDef
	Loc Loc

	list       *opList // of the block that holds it; nil when detached
	prev, next *Op
	attrs      *DictAttr // the attributes that Def does not declare; nil if none
	more       *opMore   // nil for the many operations with no regions or successors
	order      int64     // grows along the block unless the list is disordered

	// Three slices, in half the room of slice headers: see uses, results and Props.
	firstUse                      *Use
	firstResult                   *Value
	firstProp                     *Attr
	numUses, numResults, numProps uint32

	sideTableSlot //nolint:unused // package sidetable reaches it through its promoted method
}

// sideTableSlot is embedded under this name so that it is not an exported field.
type sideTableSlot = sidetable.Slot

type opMore struct {
	regions    []*Region
	successors []BlockUse
	memo       *[]any    // while Verify runs on the operation, what VerifyMemo has handed out
	registry   *Registry // set on the top operation alone
	opaque     Attr      // the properties of an unregistered operation
}

// Name returns the operation's full name, such as "arith.addi".
func (op *Op) Name() string { return op.Def.Name }

// DialectName returns the part of the name before the first dot.
func (op *Op) DialectName() string {
	name, _, _ := strings.Cut(op.Def.Name, ".")
	return name
}

// Is reports whether op is a def. A nil operation is nothing.
func (op *Op) Is(def *OpDef) bool { return op != nil && op.Def == def }

// Has reports whether the operation has all of the traits.
func (op *Op) Has(t Trait) bool { return op.Def.Traits&t == t }

// MayHave is like Has, but also true for an unregistered operation.
func (op *Op) MayHave(t Trait) bool { return op.Has(t) || op.Has(Unregistered) }

// Block returns the block that holds the operation, or nil if it is detached or erased.
func (op *Op) Block() *Block {
	if op.list == nil {
		return nil
	}
	return op.list.block
}

// ParentRegion returns the region that holds the operation, or nil.
func (op *Op) ParentRegion() *Region { return op.Block().Region() }

// Parent returns the operation that holds this one, or nil.
func (op *Op) Parent() *Op { return op.Block().Parent() }

// ParentWith returns the nearest enclosing operation that has the traits, or nil.
func (op *Op) ParentWith(t Trait) *Op {
	for op = op.Parent(); op != nil && !op.Has(t); {
		op = op.Parent()
	}
	return op
}

// ParentNamed returns the nearest enclosing operation with that name, or nil.
func (op *Op) ParentNamed(name string) *Op {
	for op = op.Parent(); op != nil && op.Name() != name; {
		op = op.Parent()
	}
	return op
}

// Contains reports whether other is op or lies within it.
func (op *Op) Contains(other *Op) bool {
	for other != nil && other != op {
		other = other.Parent()
	}
	return other != nil
}

// Next returns the following operation in the block, or nil.
func (op *Op) Next() *Op { return op.next }

// Prev returns the preceding operation in the block, or nil.
func (op *Op) Prev() *Op { return op.prev }

// NumResults returns how many results the operation has.
func (op *Op) NumResults() int { return int(op.numResults) }

// Result returns result i.
func (op *Op) Result(i int) *Value { return &op.results()[i] }

// Results returns the results in a new slice.
func (op *Op) Results() []*Value {
	values := make([]*Value, op.NumResults())
	for i := range values {
		values[i] = &op.results()[i]
	}
	return values
}

// ResultTypes returns the results' types in a new slice.
func (op *Op) ResultTypes() []Type {
	types := make([]Type, op.NumResults())
	for i := range types {
		types[i] = op.results()[i].typ
	}
	return types
}

// Type returns the type of the first result.
func (op *Op) Type() Type { return op.results()[0].typ }

// Unused reports whether none of the results is used.
func (op *Op) Unused() bool {
	for i := range op.results() {
		if op.results()[i].uses != nil {
			return false
		}
	}
	return true
}

// ReplaceUses replaces each result by the value at the same position.
func (op *Op) ReplaceUses(with ...*Value) {
	if len(with) != op.NumResults() {
		panic(fmt.Sprintf("ir: '%s' has %d results and %d replacements", op.Name(), op.NumResults(), len(with)))
	}
	for i, v := range with {
		op.results()[i].ReplaceUses(v)
	}
}

// Regions returns the operation's regions. Do not change the slice.
func (op *Op) Regions() []*Region {
	if op.more == nil {
		return nil
	}
	return op.more.regions
}

// Region returns region i.
func (op *Op) Region(i int) *Region { return op.more.regions[i] }

// Body returns the entry block of the first region, or nil if that region is empty.
func (op *Op) Body() *Block { return op.more.regions[0].first }

// Detach takes the operation out of its block and keeps it whole.
func (op *Op) Detach() {
	if op.list != nil {
		op.edgesChanged()
		op.list.remove(op)
	}
}

// MoveBefore moves the operation to just before another.
func (op *Op) MoveBefore(other *Op) { other.Block().Insert(op, other) }

// MoveAfter moves the operation to just after another.
func (op *Op) MoveAfter(other *Op) { other.Block().Insert(op, other.next) }

// Erase removes the operation and all that it holds. Its results must be unused: replace them
// first, or call DropReferences on every operation of a dead group before erasing any.
func (op *Op) Erase() {
	op.DropReferences()
	if !op.Unused() {
		panic(fmt.Sprintf("ir: erasing '%s' at %v while its result is still used", op.Name(), op.Loc))
	}
	op.Detach()
}

// DropReferences releases the operands and successors of the operation and of all within it.
func (op *Op) DropReferences() {
	for i := range op.uses() {
		op.uses()[i].Set(nil)
	}
	if op.more == nil {
		return
	}
	for i := range op.more.successors {
		op.more.successors[i].set(nil)
	}
	for _, r := range op.more.regions {
		for b := r.first; b != nil; b = b.next {
			b.DropReferences()
		}
	}
}

// IsBefore reports whether op comes before other, which is in the same block.
func (op *Op) IsBefore(other *Op) bool {
	if op.list.disordered {
		op.list.renumber()
	}
	return op.order < other.order
}
