package ir

import "iter"

// BlockUse is a control-flow edge: one successor of a terminator.
type BlockUse struct {
	block *Block
	owner *Op
	next  *BlockUse
	prev  **BlockUse
	index int
}

// Block returns where the edge leads.
func (u *BlockUse) Block() *Block { return u.block }

// Owner returns the terminator.
func (u *BlockUse) Owner() *Op { return u.owner }

// Index returns the edge's position among the terminator's successors.
func (u *BlockUse) Index() int { return u.index }

// set makes the edge lead to b.
func (u *BlockUse) set(b *Block) {
	u.owner.edgesChanged()
	if u.block != nil {
		*u.prev = u.next
		if u.next != nil {
			u.next.prev = u.prev
		}
	}
	u.block = b
	if b == nil {
		return
	}
	u.next, u.prev = b.uses, &b.uses
	if u.next != nil {
		u.next.prev = &u.next
	}
	b.uses = u
}

func (op *Op) edgesChanged() {
	if op.NumSuccessors() > 0 {
		op.ParentRegion().edgesChanged()
	}
}

// NumSuccessors returns how many blocks the operation can branch to.
func (op *Op) NumSuccessors() int {
	if op.more == nil {
		return 0
	}
	return len(op.more.successors)
}

// Successor returns successor i.
func (op *Op) Successor(i int) *Block { return op.more.successors[i].block }

// Successors returns the successors in a new slice.
func (op *Op) Successors() []*Block {
	blocks := make([]*Block, op.NumSuccessors())
	for i := range blocks {
		blocks[i] = op.Successor(i)
	}
	return blocks
}

// SetSuccessor changes successor i.
func (op *Op) SetSuccessor(i int, b *Block) { op.more.successors[i].set(b) }

// IsBranch reports whether the definition says which operands go to each successor.
func (op *Op) IsBranch() bool {
	return len(op.Def.Successors) > 0 && op.Def.Successors[0].Operands != ""
}

// edgeSlot returns the operand slot that feeds successor i, and the successor's position within
// a variadic list of them.
func (op *Op) edgeSlot(i int) (slot, within int) {
	at := min(i, len(op.Def.Successors)-1)
	return op.operandSlot(op.Def.Successors[at].Operands), i - at
}

// CanPass reports whether the operation is a branch that may pass a value of type t to successor i.
func (op *Op) CanPass(i int, t Type) bool {
	if !op.IsBranch() {
		return false
	}
	slot, _ := op.edgeSlot(i)
	return op.Def.Operands[slot].Type.Match(t)
}

// SuccessorSpan returns where the operands for successor i of a branch start, and their number.
func (op *Op) SuccessorSpan(i int) (start, n int) {
	slot, within := op.edgeSlot(i)
	start, n = op.Span(slot)
	if sizes := op.Def.Operands[slot].Sizes; sizes != "" {
		if n == 0 {
			return start, 0
		}
		offset, n := op.FindAttr(sizes).(*DenseArrayAttr).segment(within)
		return start + offset, n
	}
	return start, n
}

// SuccessorOperands returns what a branch passes to successor i, in a new slice.
func (op *Op) SuccessorOperands(i int) []*Value { return op.OperandRange(op.SuccessorSpan(i)) }

// SetSuccessorOperands replaces what a branch passes to successor i.
func (op *Op) SetSuccessorOperands(i int, values []*Value) {
	slot, within := op.edgeSlot(i)
	start, n := op.SuccessorSpan(i)
	op.spliceGroup(slot, start, n, values)
	if sizes := op.Def.Operands[slot].Sizes; sizes != "" {
		op.resize(sizes, within, len(values)-n)
	}
}

// Uses yields the edges into the block, newest first. The body may change the one it is given.
func (b *Block) Uses() iter.Seq[*BlockUse] {
	return func(yield func(*BlockUse) bool) {
		for u := b.uses; u != nil; {
			next := u.next
			if !yield(u) {
				return
			}
			u = next
		}
	}
}

// HasPreds reports whether any edge leads to the block.
func (b *Block) HasPreds() bool { return b.uses != nil }

// Preds returns the source of each edge into the block, newest first.
func (b *Block) Preds() []*Block {
	var preds []*Block
	for u := b.uses; u != nil; u = u.next {
		preds = append(preds, u.owner.Block())
	}
	return preds
}

// SinglePred returns the source of the only edge into the block, or nil.
func (b *Block) SinglePred() *Block {
	if b.uses == nil || b.uses.next != nil {
		return nil
	}
	return b.uses.owner.Block()
}

// NumSuccs returns how many edges leave the block.
func (b *Block) NumSuccs() int {
	if b.ops.last == nil {
		return 0
	}
	return b.ops.last.NumSuccessors()
}

// Succ returns where edge i out of the block leads.
func (b *Block) Succ(i int) *Block { return b.ops.last.Successor(i) }

// ReplaceUses makes every edge into the block lead to another.
func (b *Block) ReplaceUses(with *Block) {
	for b.uses != nil && b != with {
		b.uses.set(with)
	}
}
