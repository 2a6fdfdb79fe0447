package ir

import (
	"slices"

	"github.com/mlirtest/mlirtest/internal/grow"
)

// PreOrder returns every block: those that the entry reaches depth first, and then the others.
func (r *Region) PreOrder() []*Block {
	if r.len == 1 {
		return []*Block{r.first}
	}
	order, reached := make([]*Block, 0, r.len), make([]bool, r.len)
	r.depthFirst(func(b, _ *Block) { order, reached[b.Index()] = append(order, b), true }, func(*Block) {})
	for b := range r.Blocks() {
		if !reached[b.Index()] {
			order = append(order, b)
		}
	}
	return order
}

// PostOrder returns the blocks that the entry reaches, each after its successors but for loops.
func (r *Region) PostOrder() []*Block {
	order := make([]*Block, 0, r.len)
	r.depthFirst(func(_, _ *Block) {}, func(b *Block) { order = append(order, b) })
	return order
}

// ReversePostOrder returns the blocks that the entry reaches, each after its dominators.
func (r *Region) ReversePostOrder() []*Block {
	order := r.PostOrder()
	slices.Reverse(order)
	return order
}

// depthFirst visits the reachable blocks without recursion, since chains of blocks can be long.
func (r *Region) depthFirst(enter func(b, from *Block), leave func(*Block)) {
	if r.first == nil {
		return
	}
	type frame struct {
		block *Block
		next  int
	}
	seen := make([]bool, r.len)
	seen[0] = true
	enter(r.first, nil)
	for stack := []frame{{r.first, 0}}; len(stack) > 0; {
		top := &stack[len(stack)-1]
		if top.next == top.block.NumSuccs() {
			leave(top.block)
			stack = stack[:len(stack)-1]
			continue
		}
		succ := top.block.Succ(top.next)
		top.next++
		if succ.Region() == r && !seen[succ.Index()] {
			seen[succ.Index()] = true
			enter(succ, top.block)
			stack = grow.Append(stack, frame{succ, 0})
		}
	}
}
