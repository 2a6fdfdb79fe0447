package ir

// opList holds a block's operations. They point to it rather than to the block, so that splitting
// or joining blocks can hand the whole list over and touch only the shorter part.
type opList struct {
	block       *Block
	first, last *Op
	len         int
	disordered  bool // the operations' order fields need renumbering
}

const (
	orderGap  = 1 << 32 // between neighbours after renumbering
	orderStep = 1 << 16 // taken from a gap by one insertion, since more usually follow it
)

// insert puts a detached operation before another, or last if before is nil.
func (l *opList) insert(op, before *Op) {
	prev := l.last
	if before != nil {
		prev, before.prev = before.prev, op
	} else {
		l.last = op
	}
	if prev != nil {
		prev.next = op
	} else {
		l.first = op
	}
	op.list, op.prev, op.next = l, prev, before
	l.len++
	switch {
	case prev == nil && before == nil:
		op.order = 0
	case before == nil:
		op.order = prev.order + orderGap
	case prev == nil:
		op.order = before.order - orderGap
	default:
		op.order = prev.order + min((before.order-prev.order)/2, orderStep)
		l.disordered = l.disordered || op.order == prev.order
	}
}

func (l *opList) remove(op *Op) {
	if op.prev != nil {
		op.prev.next = op.next
	} else {
		l.first = op.next
	}
	if op.next != nil {
		op.next.prev = op.prev
	} else {
		l.last = op.prev
	}
	op.list, op.prev, op.next = nil, nil, nil
	l.len--
}

// take moves the operations from first up to end out of their list, to just before before.
func (l *opList) take(first, end, before *Op) {
	for op := first; op != end; {
		next := op.next
		op.list.remove(op)
		l.insert(op, before)
		op = next
	}
}

func (l *opList) renumber() {
	var order int64
	for op := l.first; op != nil; op = op.next {
		op.order = order
		order += orderGap
	}
	l.disordered = false
}

func swapLists(a, b *Block) {
	a.ops, b.ops = b.ops, a.ops
	a.ops.block, b.ops.block = a, b
}

// Insert puts an operation before another of the block, or last if before is nil. An operation
// that is in a block already is moved.
func (b *Block) Insert(op, before *Op) {
	if op != before {
		op.Detach()
		b.ops.insert(op, before)
		op.edgesChanged()
	}
}

// Splice moves all of from's operations into the block, before before or else last.
func (b *Block) Splice(from *Block, before *Op) {
	b.region.edgesChanged()
	from.region.edgesChanged()
	if from.ops.len <= b.ops.len {
		b.ops.take(from.ops.first, nil, before)
		return
	}
	from.ops.take(b.ops.first, before, from.ops.first)
	from.ops.take(before, nil, nil)
	swapLists(b, from)
}

// SplitBefore moves at and all that follows it into a new block after b, and returns that block.
// With a nil at, the new block is empty.
func (b *Block) SplitBefore(at *Op) *Block {
	tail := NewBlock()
	b.region.Insert(tail, b.next)
	front, back := b.ops.first, at
	for front != at && back != nil {
		front, back = front.next, back.next
	}
	if back == nil {
		tail.ops.take(at, nil, nil)
	} else {
		tail.ops.take(b.ops.first, at, nil)
		swapLists(b, tail)
	}
	return tail
}
