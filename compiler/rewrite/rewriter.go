package rewrite

import "github.com/mlirtest/mlirtest/compiler/ir"

// Rewriter builds and changes IR, and tells its listener of each change.
type Rewriter struct {
	*ir.Builder
	listener Listener
	effort   int
}

// Listener follows what a [Rewriter] does.
type Listener interface {
	Inserted(op *ir.Op) // it is new, or has moved
	Modified(op *ir.Op) // its operands or attributes have changed
	Erasing(op *ir.Op)  // it is about to go, and its regions are empty already
}

type noListener struct{}

func (noListener) Inserted(*ir.Op) {}
func (noListener) Modified(*ir.Op) {}
func (noListener) Erasing(*ir.Op)  {}

// New returns a rewriter with no insertion point. The listener may be nil.
func New(listener Listener) *Rewriter {
	if listener == nil {
		return &Rewriter{Builder: new(ir.Builder), listener: noListener{}}
	}
	return &Rewriter{Builder: &ir.Builder{Inserted: listener.Inserted}, listener: listener}
}

// At positions the rewriter just before op, at op's location, and returns it.
func (r *Rewriter) At(op *ir.Op) *Rewriter {
	r.SetBefore(op)
	r.Loc = op.Loc
	return r
}

// Searched says that a pattern has looked through n other operations. [Greedy] then tries it less
// often, if that keeps coming to nothing.
func (r *Rewriter) Searched(n int) { r.effort += n }

// Replace replaces each result of op by the value at the same position, and erases op. The value
// for an unused result may be nil.
func (r *Rewriter) Replace(op *ir.Op, with ...*ir.Value) {
	if len(with) != op.NumResults() {
		op.ReplaceUses(with...) // which panics with the counts
	}
	for i, v := range with {
		r.ReplaceUses(op.Result(i), v)
	}
	r.Erase(op)
}

// ReplaceOp replaces op by the results of another operation.
func (r *Rewriter) ReplaceOp(op, with *ir.Op) { r.Replace(op, with.Results()...) }

// ReplaceUses makes every use of from a use of to.
func (r *Rewriter) ReplaceUses(from, to *ir.Value) {
	for u := from.FirstUse(); u != nil && from != to; u = from.FirstUse() {
		u.Set(to)
		r.listener.Modified(u.Owner())
	}
}

// ReplaceUsesIf is like ReplaceUses for the uses that pick selects.
func (r *Rewriter) ReplaceUsesIf(from, to *ir.Value, pick func(*ir.Use) bool) {
	for u := range from.Uses() {
		if pick(u) {
			u.Set(to)
			r.listener.Modified(u.Owner())
		}
	}
}

// Modified reports that op has been changed in place.
func (r *Rewriter) Modified(op *ir.Op) { r.listener.Modified(op) }

// SetOperand changes one operand in place.
func (r *Rewriter) SetOperand(op *ir.Op, i int, v *ir.Value) {
	op.SetOperand(i, v)
	r.listener.Modified(op)
}

// Erase erases an operation whose results are unused. An insertion point at it moves to the next.
func (r *Rewriter) Erase(op *ir.Op) {
	for _, region := range op.Regions() {
		r.emptyRegion(region)
	}
	r.eraseShell(op)
}

func (r *Rewriter) eraseShell(op *ir.Op) {
	if r.Before == op {
		r.Before = op.Next()
	}
	r.listener.Erasing(op)
	op.Erase()
}

// emptyRegion erases users before definitions where it can, so that the listener sees operands.
func (r *Rewriter) emptyRegion(region *ir.Region) {
	if region.Len() > 1 {
		for _, b := range region.PostOrder() {
			r.emptyBlock(b)
		}
	}
	for b := range region.Blocks() {
		r.emptyBlock(b)
	}
	region.Clear()
}

// emptyBlock erases the operations of a block that is dead along with all users of its values.
func (r *Rewriter) emptyBlock(b *ir.Block) {
	for op := range b.Backward() {
		for i := range op.NumResults() {
			op.Result(i).ReplaceUses(nil)
		}
		r.Erase(op)
	}
}

// EraseBlock erases a block that nothing outside it uses.
func (r *Rewriter) EraseBlock(b *ir.Block) {
	r.emptyBlock(b)
	b.Erase()
}

// InlineBlock moves a block's operations, its terminator included, to just before an operation,
// and erases the block. Args replace its arguments.
func (r *Rewriter) InlineBlock(from *ir.Block, before *ir.Op, args ...*ir.Value) {
	r.spliceBlock(from, before.Block(), before, args)
}

// ReplaceByBlock puts the operations of a block without arguments in op's place. What its
// terminator passes replaces op's results.
func (r *Rewriter) ReplaceByBlock(op *ir.Op, block *ir.Block) {
	exit := block.Last()
	r.InlineBlock(block, op)
	r.Replace(op, exit.Operands()...)
	r.Erase(exit)
}

// MergeBlocks is like InlineBlock, to the end of another block.
func (r *Rewriter) MergeBlocks(from, into *ir.Block, args ...*ir.Value) {
	r.spliceBlock(from, into, nil, args)
}

func (r *Rewriter) spliceBlock(from, into *ir.Block, before *ir.Op, args []*ir.Value) {
	for i, arg := range from.Args() {
		r.ReplaceUses(arg, args[i])
	}
	if r.Block == from {
		r.Block = into
		if r.Before == nil {
			r.Before = before
		}
	}
	first, n := from.First(), from.Len()
	into.Splice(from, before)
	r.moved(first, n)
	from.Erase()
}

// notifyLimit bounds how many operations of one moved block the listener hears of. Joining a chain
// of blocks moves its tail once for each link, which would otherwise take quadratic time. The
// greedy driver reaches the others in its next sweep.
const notifyLimit = 64

func (r *Rewriter) moved(first *ir.Op, n int) {
	for range min(n, notifyLimit) {
		r.listener.Inserted(first)
		first = first.Next()
	}
}

// SplitBlock moves at and all that follows it into a new block after b, and returns that block.
// With a nil at, the new block is empty.
func (r *Rewriter) SplitBlock(b *ir.Block, at *ir.Op) *ir.Block {
	tail := b.SplitBefore(at)
	if r.Before != nil {
		r.Block = r.Before.Block()
	}
	r.moved(tail.First(), tail.Len())
	return tail
}

// Move moves op into a block, before before or else last.
func (r *Rewriter) Move(op *ir.Op, into *ir.Block, before *ir.Op) {
	into.Insert(op, before)
	if r.Before == op {
		r.Block = into
	}
	r.listener.Inserted(op)
}
