package dealloc

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/bufferization"
	"github.com/mlirtest/mlirtest/compiler/dialect/cf"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// freeUnused frees each buffer that cannot outlive a block just after its last use there, and
// returns the other owners.
func (f *freer) freeUnused(terminator *ir.Op, owners []owner) (rest []owner) {
	block := terminator.Block()
	for _, o := range owners {
		g := f.of(o.memref)
		var lastUse *ir.Op
		if g.lastUse != nil {
			lastUse = block.Ancestor(g.lastUse)
		}
		if g.pinned || lastUse == terminator {
			rest = append(rest, o)
			continue
		}
		b := ir.Before(block.First())
		if lastUse != nil {
			b = ir.Before(lastUse.Next())
		}
		f.free(b, o)
	}
	return rest
}

// leave deals with what a block still owns at a terminator that leaves its region.
func (f *freer) leave(terminator *ir.Op, owners []owner) {
	b, operands := ir.Before(terminator), terminator.Operands()
	if f.sent[terminator] == nil && !terminator.Is(fn.Return) {
		for _, o := range owners {
			if terminator.Contains(f.of(o.memref).lastUse) {
				f.fail(terminator.Errorf("uses a buffer that must be freed before it, or passes it where its owner cannot be told"))
			}
		}
		f.freeAll(b, owners)
		return
	}
	flags := f.handOver(b, owners, operands)
	f.sent[terminator] = flags
	for i, v := range operands {
		if terminator.Is(fn.Return) && isMemRef(v) && f.Returns(f.function, i) {
			terminator.SetOperand(i, f.owned(b, owner{v, flags[i]}))
		}
	}
	f.freeAll(b, owners)
}

func (f *freer) fail(err error) {
	if f.err == nil {
		f.err = err
	}
}

// owned returns a memref if its buffer is owned, and otherwise a copy.
func (f *freer) owned(b *ir.Builder, o owner) *ir.Value {
	copied := func() []*ir.Value {
		return []*ir.Value{(&bufferization.Builder{Builder: b}).DuplicateAs(o.memref, o.memref.Type())}
	}
	switch o.flag {
	case f.yes:
		return o.memref
	case f.no:
		return copied()[0]
	}
	return scf.NewIf(b, o.flag, []ir.Type{o.memref.Type()}, func() []*ir.Value { return []*ir.Value{o.memref} }, copied).Result(0)
}

// branch deals with what a block owns on each edge out of it. Code for one edge of several goes in
// a block of its own.
func (f *freer) branch(terminator *ir.Op, owners []owner) {
	for edge, target := range terminator.Successors() {
		if len(owners) == 0 && len(f.arriving[target]) == 0 {
			continue
		}
		if !terminator.IsBranch() {
			f.fail(terminator.Errorf("does not say which values it passes, so the buffers that outlive it cannot be freed"))
			return
		}
		passed := terminator.SuccessorOperands(edge)
		var kept []*ir.Value
		for i, o := range f.arriving[target] {
			kept = append(kept, o.memref)
			if o.memref.IsArg() && o.memref.Block() == target {
				kept[i] = passed[o.memref.Index()]
			}
		}
		onEdge, left := ir.NewBlock(), slices.Clone(owners)
		b := ir.AtEnd(onEdge, terminator.Loc)
		passed = append(passed, f.handOver(b, left, kept)...)
		f.freeAll(b, left)
		if terminator.NumSuccessors() == 1 || onEdge.Len() == 0 {
			terminator.Block().Splice(onEdge, terminator)
			terminator.SetSuccessorOperands(edge, passed)
			continue
		}
		cf.NewBr(b, target, passed...)
		target.Region().Insert(onEdge, target)
		terminator.SetSuccessor(edge, onEdge)
		terminator.SetSuccessorOperands(edge, nil)
	}
}

// handOver gives each owner's buffer to the first kept value that is a view of it. It returns the
// flag of each kept value, and leaves each owner with the flag of what it still owns.
func (f *freer) handOver(b *ir.Builder, owners []owner, kept []*ir.Value) []*ir.Value {
	flags := slices.Repeat([]*ir.Value{f.no}, len(kept))
	byBase, byGroup := map[*ir.Value]int{}, map[*group][]int{}
	for i, v := range kept {
		if !isMemRef(v) {
			continue
		}
		if _, seen := byBase[baseOf(v)]; !seen {
			byBase[baseOf(v)] = i
			byGroup[f.of(v)] = append(byGroup[f.of(v)], i)
		}
	}
	sure := map[*ir.Value]bool{} // the buffers whose owner is known
	for _, o := range owners {
		if o.flag == f.yes {
			sure[baseOf(o.memref)] = true
		}
	}
	for n := range owners {
		o := &owners[n]
		if i, ok := byBase[baseOf(o.memref)]; ok {
			flags[i], o.flag = f.or(b, flags[i], o.flag), f.no
		}
		for _, i := range byGroup[f.of(o.memref)] {
			if other := baseOf(kept[i]); o.flag == f.no || sure[other] || f.isOlder(other, *o) {
				continue
			}
			if view := f.of(o.memref).view; view != nil {
				f.fail(view.Errorf("is passed on where only its address could say which buffer to free, and that is not the buffer's"))
			}
			same := arith.NewCmpI(b, num.EQ, addressOf(b, o.memref), addressOf(b, kept[i]))
			taken := f.and(b, o.flag, same)
			flags[i], o.flag = f.or(b, flags[i], taken), b.New(arith.XOrI, o.flag, taken)
		}
	}
	return flags
}

// isOlder reports whether a memref was there before any buffer that o may own.
func (f *freer) isOlder(v *ir.Value, o owner) bool {
	return v.Region() != o.memref.Region() || v.IsArg() && v.Block() == f.function.Body() ||
		v.IsArg() && v.Block() == o.memref.Block() && o.flag == f.yes
}

func addressOf(b *ir.Builder, buffer *ir.Value) *ir.Value {
	return b.NewAs(memref.ExtractAlignedPointer, ir.Index, buffer)
}

func (f *freer) and(b *ir.Builder, flag, condition *ir.Value) *ir.Value {
	if flag == f.yes {
		return condition
	}
	return b.New(arith.AndI, flag, condition)
}

func (f *freer) or(b *ir.Builder, x, y *ir.Value) *ir.Value {
	switch {
	case x == f.no || y == f.yes:
		return y
	case y == f.no || x == f.yes:
		return x
	}
	return b.New(arith.OrI, x, y)
}

func (f *freer) freeAll(b *ir.Builder, owners []owner) {
	for _, o := range owners {
		f.free(b, o)
	}
}

func (f *freer) free(b *ir.Builder, o owner) {
	switch o.flag {
	case f.no:
	case f.yes:
		free(b, o.memref)
	default:
		freeIf(b, o.flag, o.memref)
	}
}

// free builds the deallocation of the buffer that a memref is a view of.
func free(b *ir.Builder, view *ir.Value) {
	buffer := baseOf(view)
	if t := memref.TypeOf(buffer); t != nil && memref.IsStrided(t) && buffer.DefinedBy(memref.Alloc) == nil {
		buffer = b.Do(memref.ExtractStridedMetadata, buffer).Result(0)
	}
	b.Do(memref.Dealloc, buffer)
}

func freeIf(b *ir.Builder, condition, view *ir.Value) {
	scf.NewIf(b, condition, nil, func() []*ir.Value {
		free(b, view)
		return nil
	}, nil)
}
