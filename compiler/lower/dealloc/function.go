package dealloc

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/cf"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// owner is a memref through which a block owns a buffer, if a flag holds.
type owner struct{ memref, flag *ir.Value }

// freer adds the deallocations of one function.
type freer struct {
	Scope
	groups
	function *ir.Op
	yes, no  *ir.Value // the constant flags
	err      error

	arriving map[*ir.Block][]owner  // what each block may own as it starts
	sent     map[*ir.Op][]*ir.Value // for each terminator that feeds a junction, the flag of each operand
	liveIn   map[*ir.Block][]*ir.Value
	grown    []growth
}

func freeIn(function *ir.Op, scope Scope) error {
	f := &freer{Scope: scope, groups: groups{}, function: function}
	_, results := function.Signature()
	needed := slices.ContainsFunc(results, ir.IsMemRef)
	for op := range function.Region(0).All() {
		for i := range op.NumResults() {
			needed = needed || isMemRef(op.Result(i)) && scope.Owns(op.Result(i))
		}
	}
	if !needed {
		return nil
	}
	function.Walk(func(op *ir.Op) {
		for _, region := range op.Regions() {
			if region.Len() > 1 {
				cf.DropUnreachable(region)
			}
		}
	})
	function.Walk(func(op *ir.Op) { f.add(op, scope) })
	f.arriving, f.sent, f.liveIn = map[*ir.Block][]owner{}, map[*ir.Op][]*ir.Value{}, map[*ir.Block][]*ir.Value{}
	b := ir.Before(function.Body().First())
	f.yes, f.no = arith.NewBool(b, true), arith.NewBool(b, false)
	f.region(function.Region(0))
	for _, g := range f.grown {
		g.apply()
	}
	for _, constant := range []*ir.Value{f.yes, f.no} {
		if constant.Unused() {
			constant.Op().Erase()
		}
	}
	return f.err
}

func (f *freer) region(region *ir.Region) {
	blocks := slices.Collect(region.Blocks())
	if len(blocks) > 1 {
		blocks = region.ReversePostOrder()
		f.addBranchFlags(blocks)
	}
	for _, block := range blocks {
		f.block(block)
	}
}

// addBranchFlags gives each block but the first a flag for each memref that comes to it from another
// block of the region, as an argument or not.
func (f *freer) addBranchFlags(blocks []*ir.Block) {
	for _, block := range blocks {
		values := slices.Clone(block.Args())
		for op := range block.Ops() {
			values = append(values, op.Results()...)
		}
		for _, v := range values {
			if f.manages(v) {
				for live := range analysis.LiveIn(v, func(*ir.Use) bool { return true }) {
					f.liveIn[live] = append(f.liveIn[live], v)
				}
			}
		}
	}
	for _, block := range blocks[1:] {
		for _, v := range slices.Concat(block.Args(), f.liveIn[block]) {
			if f.manages(v) {
				f.arriving[block] = append(f.arriving[block], owner{v, block.AddArg(ir.I1, v.Loc())})
			}
		}
	}
}

func (f *freer) block(block *ir.Block) {
	owners := f.arriving[block]
	for op := range block.Ops() {
		if op.Has(ir.Isolated) {
			continue
		}
		if junctions := junctionsOf(op); junctions != nil {
			owners = append(owners, f.passThrough(op, junctions)...)
		} else {
			for _, region := range op.Regions() {
				f.region(region)
			}
			for i := range op.NumResults() {
				if v := op.Result(i); isMemRef(v) && f.Owns(v) {
					owners = append(owners, owner{v, f.yes})
				}
			}
		}
		f.noteUses(op)
	}
	switch last := block.Last(); {
	case last == nil || !last.MayHave(ir.Terminator):
		f.freeAll(ir.AtEnd(block, block.Parent().Loc), owners)
	case last.NumSuccessors() > 0:
		f.branch(last, owners)
	default:
		f.leave(last, f.freeUnused(last, owners))
	}
}

func (f *freer) noteUses(op *ir.Op) {
	for _, v := range slices.Concat(op.Operands(), op.Results()) {
		if isMemRef(v) {
			f.of(v).lastUse = op
		}
	}
}

// passThrough lets ownership go through a choice or a loop, and returns what its results may own.
// What enters a loop is only lent to it.
func (f *freer) passThrough(op *ir.Op, junctions []junction) (owners []owner) {
	places := make([][]int, len(junctions)) // of the memrefs, counted from the end
	for n, j := range junctions {
		for i := range j.width {
			if f.manages(j.valuesAt(op, i)[0]) {
				places[n] = append(places[n], j.width-i)
			}
		}
	}
	for n, j := range junctions {
		if j.block != nil {
			args := slices.Clone(j.block.Args())
			for _, place := range places[n] {
				f.arriving[j.block] = append(f.arriving[j.block], owner{args[len(args)-place], j.block.AddArg(ir.I1, op.Loc)})
			}
		}
		for _, sender := range j.senders {
			f.sent[sender] = slices.Repeat([]*ir.Value{f.no}, sender.NumOperands())
		}
	}
	for _, region := range op.Regions() {
		f.region(region)
	}
	grown := growth{op: op}
	for n, j := range junctions {
		for _, place := range places[n] {
			flags := make([]*ir.Value, len(j.senders))
			for i, sender := range j.senders {
				flags[i] = f.sent[sender][len(f.sent[sender])-place]
			}
			if agreed := slices.Compact(slices.Clone(flags)); j.block == nil && len(agreed) == 1 && f.isConstant(agreed[0]) {
				owners = append(owners, owner{op.Result(j.width - place), agreed[0]})
				continue
			}
			for i, sender := range j.senders {
				slot := sender.Def.Operands[len(sender.Def.Operands)-1].Name
				sender.SetGroup(slot, append(sender.Group(slot), flags[i])...)
			}
			if j.toResults {
				flag := ir.Placeholder(ir.I1, op.Loc)
				grown.flags, owners = append(grown.flags, flag), append(owners, owner{op.Result(j.width - place), flag})
			}
		}
	}
	if grown.flags != nil {
		f.grown = append(f.grown, grown)
	}
	return owners
}

// growth is the results that an operation is still to get. Placeholders stand for them until then.
type growth struct {
	op    *ir.Op
	flags []*ir.Value
}

func (g growth) apply() {
	n := g.op.NumResults()
	results := rewrite.New(nil).Retyped(g.op, slices.Concat(g.op.ResultTypes(), ir.TypesOf(g.flags))).Results()
	g.op.ReplaceUses(results[:n]...)
	g.op.Erase()
	for i, flag := range g.flags {
		flag.ReplaceUses(results[n+i])
	}
}

func (f *freer) isConstant(flag *ir.Value) bool { return flag == f.yes || flag == f.no }
