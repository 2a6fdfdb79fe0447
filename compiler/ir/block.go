package ir

import (
	"fmt"
	"iter"
	"slices"
)

// Block is a list of operations with arguments.
type Block struct {
	region        *Region
	prev, next    *Block
	ops           *opList
	args          []*Value
	uses          *BlockUse // the edges into it, newest first
	index         int32     // valid while region.indexed
	sideTableSlot           //nolint:unused // package sidetable reaches it through its promoted method
}

// NewBlock returns an empty block that is in no region.
func NewBlock() *Block {
	both := new(struct {
		Block
		list opList
	})
	both.ops, both.list.block = &both.list, &both.Block
	return &both.Block
}

// Region returns the region that holds the block. It is nil for a nil or detached block.
func (b *Block) Region() *Region {
	if b == nil {
		return nil
	}
	return b.region
}

// Parent returns the operation that holds the block, or nil.
func (b *Block) Parent() *Op { return b.Region().Parent() }

// Next returns the following block of the region, or nil.
func (b *Block) Next() *Block { return b.next }

// Prev returns the preceding block of the region, or nil.
func (b *Block) Prev() *Block { return b.prev }

// IsEntry reports whether the block is the first of its region.
func (b *Block) IsEntry() bool { return b.region != nil && b.prev == nil }

// Index returns the block's position in its region: a dense key for side tables.
func (b *Block) Index() int {
	if r := b.region; !r.indexed {
		var i int32
		for each := r.first; each != nil; each = each.next {
			each.index = i
			i++
		}
		r.indexed = true
	}
	return int(b.index)
}

// First returns the first operation, or nil.
func (b *Block) First() *Op { return b.ops.first }

// Last returns the last operation, which in most blocks is the terminator, or nil.
func (b *Block) Last() *Op { return b.ops.last }

// Len returns how many operations the block holds.
func (b *Block) Len() int { return b.ops.len }

// Ops yields the operations in order. The loop's body may erase or move the one that it is given.
func (b *Block) Ops() iter.Seq[*Op] {
	return func(yield func(*Op) bool) {
		for op := b.ops.first; op != nil; {
			next := op.next
			if !yield(op) {
				return
			}
			op = next
		}
	}
}

// Backward is like Ops, from the last operation to the first.
func (b *Block) Backward() iter.Seq[*Op] {
	return func(yield func(*Op) bool) {
		for op := b.ops.last; op != nil; {
			prev := op.prev
			if !yield(op) {
				return
			}
			op = prev
		}
	}
}

// Ancestor returns the operation of this block that is op or holds it, or nil.
func (b *Block) Ancestor(op *Op) *Op {
	for op != nil && op.list != b.ops {
		op = op.Parent()
	}
	return op
}

// Args returns the arguments. Do not change the slice; the block's own edits leave it intact.
func (b *Block) Args() []*Value { return slices.Clip(b.args) }

// Arg returns argument i.
func (b *Block) Arg(i int) *Value { return b.args[i] }

// NumArgs returns how many arguments the block has.
func (b *Block) NumArgs() int { return len(b.args) }

// ArgTypes returns the arguments' types in a new slice.
func (b *Block) ArgTypes() []Type { return TypesOf(b.args) }

// AddArg appends an argument.
func (b *Block) AddArg(t Type, loc Loc) *Value {
	v := b.NewArg(t, loc)
	v.index = int32(len(b.args))
	b.args = append(b.args, v)
	return v
}

// NewArg makes an argument that a following SetArgs will place.
func (b *Block) NewArg(t Type, loc Loc) *Value { return newArgument(t, b, loc) }

// SetArgs edits the whole signature at once, by value: args are existing arguments and those from
// NewArg, in their new order. An argument that is left out must be unused.
func (b *Block) SetArgs(args []*Value) {
	for _, v := range b.args {
		v.index = -1
	}
	for i, v := range args {
		v.index = int32(i)
	}
	for _, v := range b.args {
		if v.index < 0 && !v.Unused() {
			panic(fmt.Sprintf("ir: erasing the block argument at %v while it is still used", v.Loc()))
		}
	}
	b.args = slices.Clone(args)
}

// EraseArgs removes the arguments that dead selects, which must be unused.
func (b *Block) EraseArgs(dead func(*Value) bool) {
	b.SetArgs(slices.DeleteFunc(slices.Clone(b.args), dead))
}

// DropReferences releases the operands and successors of every operation within the block.
func (b *Block) DropReferences() {
	for op := b.ops.first; op != nil; op = op.next {
		op.DropReferences()
	}
}

// Erase removes the block and its operations. Nothing else may use it or its values.
func (b *Block) Erase() {
	b.DropReferences()
	if b.uses != nil {
		panic(fmt.Sprintf("ir: erasing a block that '%s' still branches to", b.uses.owner.Name()))
	}
	for op := range b.Backward() {
		op.Erase()
	}
	b.SetArgs(nil)
	b.Detach()
}

// Detach takes the block out of its region and keeps it whole.
func (b *Block) Detach() {
	r := b.region
	if r == nil {
		return
	}
	if b.prev != nil {
		b.prev.next = b.next
	} else {
		r.first = b.next
	}
	if b.next != nil {
		b.next.prev = b.prev
	} else {
		r.last = b.prev
	}
	b.region, b.prev, b.next = nil, nil, nil
	r.len--
	r.indexed, r.dom = false, nil
}
