package ir

import (
	"cmp"
	"maps"
	"slices"
)

// wideBranch is the most successors of a branch that [EdgeEdits] changes at once.
const wideBranch = 8

// EdgeEdits changes what many edges pass. Each change shifts all of a branch's operands, so those
// to a wide switch are put off. Until Apply or Settle, read such a branch's edited edges only
// through Passed; its values' uses are up to date all along. The zero EdgeEdits is ready.
type EdgeEdits struct {
	pending map[*Op]map[int][]Use // by branch and successor
}

// Passed returns what an edge passes, in a new slice.
func (e *EdgeEdits) Passed(edge *BlockUse) []*Value {
	uses, edited := e.pending[edge.owner][edge.index]
	if !edited {
		return edge.owner.SuccessorOperands(edge.index)
	}
	values := make([]*Value, len(uses))
	for i := range uses {
		values[i] = uses[i].value
	}
	return values
}

// PassAlso appends values to those that an edge passes.
func (e *EdgeEdits) PassAlso(edge *BlockUse, values ...*Value) {
	if len(values) > 0 {
		e.Pass(edge, append(e.Passed(edge), values...))
	}
}

// Pass replaces what an edge passes.
func (e *EdgeEdits) Pass(edge *BlockUse, values []*Value) {
	op := edge.owner
	if op.NumSuccessors() <= wideBranch {
		op.SetSuccessorOperands(edge.index, values)
		return
	}
	old, edited := e.pending[op][edge.index]
	if !edited {
		start, n := op.SuccessorSpan(edge.index)
		old = op.uses()[start : start+n]
	}
	for i := range old {
		old[i].Set(nil)
	}
	uses := make([]Use, len(values))
	for i, v := range values {
		uses[i].owner = op
		uses[i].Set(v)
	}
	if e.pending == nil {
		e.pending = map[*Op]map[int][]Use{}
	}
	if e.pending[op] == nil {
		e.pending[op] = map[int][]Use{}
	}
	e.pending[op][edge.index] = uses
}

// Apply carries out the changes that were put off.
func (e *EdgeEdits) Apply() {
	for op := range e.pending { // in any order, as the uses keep their places
		e.Settle(op)
	}
}

// Settle is Apply for one operation.
func (e *EdgeEdits) Settle(op *Op) {
	edits := e.pending[op]
	if edits == nil {
		return
	}
	delete(e.pending, op)
	startOf := func(i int) int { start, _ := op.SuccessorSpan(i); return start }
	order := slices.Sorted(maps.Keys(edits))
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(startOf(i), startOf(j)) })

	sizes := map[string][]int64{}
	resize := func(attr string, i, by int) {
		if sizes[attr] == nil {
			sizes[attr] = slices.Clone(op.ints(attr))
		}
		sizes[attr][i] += int64(by)
	}
	var pieces [][]Use
	total, done := op.NumOperands(), 0
	for _, i := range order {
		start, n := op.SuccessorSpan(i)
		pieces, done = append(pieces, op.uses()[done:start], edits[i]), start+n
		slot, within := op.edgeSlot(i)
		by := len(edits[i]) - n
		total += by
		if op.Has(SizedOperands) {
			resize(OperandSizesAttr, slot, by)
		}
		if attr := op.Def.Operands[slot].Sizes; attr != "" {
			resize(attr, within, by)
		}
	}
	pieces = append(pieces, op.uses()[done:])
	rest := op.newUses(total)
	for _, piece := range pieces {
		for i := range piece {
			piece[i].moveTo(&rest[i])
		}
		rest = rest[len(piece):]
	}
	for attr, list := range sizes {
		op.SetAttr(attr, I32Array(list))
	}
}
