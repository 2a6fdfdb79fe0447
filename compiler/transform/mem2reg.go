package transform

import (
	"cmp"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// Mem2Reg promotes memory slots to values.
var Mem2Reg = &pass.Def{
	Name:    "mem2reg",
	Title:   "Mem2Reg",
	Summary: "Turn memory that is only loaded and stored into values",
	Options: []pass.Option{{Name: "region-simplify", Kind: pass.Bool, Default: "true", Help: "Has no effect, as in MLIR"}},
	Run:     func(_ *pass.Run, op *ir.Op) error { promoteMemory(op); return nil },
}

// promoteMemory turns the memory slots within op that are only loaded and stored into values.
func promoteMemory(op *ir.Op) {
	eachIsolated(op, func(unit *ir.Op) {
		var allocators []*ir.Op
		unit.Walk(func(op *ir.Op) {
			if op != unit && ir.As[*rewrite.Allocator](op) != nil {
				allocators = append(allocators, op)
			}
		})
		frontiers := map[*ir.Region]*analysis.Frontiers{}
		// Promoting a slot that held another's pointer may free that other.
		for before := -1; len(allocators) != before; {
			before = len(allocators)
			allocators = slices.DeleteFunc(allocators, func(op *ir.Op) bool { return promoteSlots(op, frontiers) })
		}
	})
}

// promoteSlots promotes what it can of an allocator's slots, and reports whether that erased it.
func promoteSlots(op *ir.Op, frontiers map[*ir.Region]*analysis.Frontiers) bool {
	region, allocator := op.ParentRegion(), ir.As[*rewrite.Allocator](op)
	if region.IsGraph() {
		return false
	}
	if frontiers[region] == nil {
		frontiers[region] = analysis.NewFrontiers(region)
	}
	promoted := false
	for _, slot := range allocator.Slots(op) {
		p := promotion{slot: slot, allocator: allocator, frontiers: frontiers[region]}
		if !slot.Pointer.Unused() && p.findUsers() && p.findJoins() {
			p.apply()
			promoted = true
		}
	}
	if promoted = promoted && op.Unused(); promoted {
		op.Erase()
	}
	return promoted
}

// promotion is the work on one slot. Its cost follows the slot's uses and live range, and not the
// size of the function.
type promotion struct {
	slot      rewrite.MemorySlot
	allocator *rewrite.Allocator
	frontiers *analysis.Frontiers

	accesses map[*ir.Block][]*ir.Op // the loads and stores of each block, in order
	blocks   []*ir.Block            // that have any
	others   []*ir.Op               // the Promotable users, each after those that it uses
	blocking map[*ir.Op][]*ir.Use   // the operands of each that derive from the slot
	joins    []*ir.Block            // that need an argument for the slot's value

	initial *ir.Value
	onEntry map[*ir.Block]*ir.Value
	onExit  map[*ir.Block]*ir.Value
}

// findUsers reports whether every use of the slot's pointer can go.
func (p *promotion) findUsers() bool {
	p.accesses, p.blocking = map[*ir.Block][]*ir.Op{}, map[*ir.Op][]*ir.Use{}
	for derived := []*ir.Value{p.slot.Pointer}; len(derived) > 0; derived = derived[1:] {
		for use := range derived[0].Uses() {
			user := use.Owner()
			if access := ir.As[*rewrite.Access](user); access != nil {
				if use.Value() != p.slot.Pointer || user.ParentRegion() != use.Value().Region() || !access.CanPromote(user, p.slot, use) {
					return false
				}
				p.addAccess(user)
				continue
			}
			hooks := ir.As[*rewrite.Promotable](user)
			if hooks == nil || hooks.CanPromote != nil && !hooks.CanPromote(user) {
				return false
			}
			if p.blocking[user] = append(p.blocking[user], use); len(p.blocking[user]) == 1 {
				p.others = append(p.others, user)
				if hooks.Release == nil {
					derived = append(derived, user.Results()...)
				}
			}
		}
	}
	for _, b := range p.blocks {
		slices.SortFunc(p.accesses[b], compareOrder)
		p.accesses[b] = slices.Compact(p.accesses[b])
	}
	return true
}

func (p *promotion) addAccess(op *ir.Op) {
	b := op.Block()
	if p.accesses[b] == nil {
		p.blocks = append(p.blocks, b)
	}
	p.accesses[b] = append(p.accesses[b], op)
}

func compareOrder(a, b *ir.Op) int {
	switch {
	case a == b:
		return 0
	case a.IsBefore(b):
		return -1
	}
	return 1
}

func isStore(op *ir.Op) bool { return ir.As[*rewrite.Access](op).Store != nil }

// needsHeld reports whether an access depends on what the slot held. A store of anything but the
// slot's own type may leave part of that in place.
func (p *promotion) needsHeld(op *ir.Op) bool {
	if overwrites := ir.As[*rewrite.Access](op).Overwrites; overwrites != nil {
		return !overwrites(op, p.slot)
	}
	return ir.As[*rewrite.Access](op).Load != nil ||
		!slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool { return v != p.slot.Pointer && v.Type() == p.slot.Elem })
}

// findJoins finds the blocks where different stores meet and matter, and reports whether every edge
// into them can pass one more value.
func (p *promotion) findJoins() bool {
	home := p.slot.Pointer.Block()
	defining, defines := []*ir.Block{home}, map[*ir.Block]bool{home: true}
	var pending []*ir.Block
	for _, b := range p.blocks {
		if slices.ContainsFunc(p.accesses[b], isStore) {
			defining, defines[b] = append(defining, b), true
		}
		if b != home && p.needsHeld(p.accesses[b][0]) {
			pending = append(pending, b)
		}
	}
	// A live range may span the function, so it is traced only if stores do meet, and no further
	// than it takes to reach the block in question.
	liveIn := map[*ir.Block]bool{}
	p.joins = p.frontiers.Joins(defining, func(join *ir.Block) bool {
		for len(pending) > 0 && !liveIn[join] {
			b := pending[0]
			if pending = pending[1:]; !liveIn[b] {
				liveIn[b] = true
				pending = append(pending, slices.DeleteFunc(b.Preds(), func(pred *ir.Block) bool { return defines[pred] })...)
			}
		}
		return liveIn[join]
	})
	return !slices.ContainsFunc(p.joins, func(b *ir.Block) bool { return !rewrite.EdgesEditable(b) })
}

func (p *promotion) apply() {
	b := &ir.Builder{Loc: p.slot.Pointer.Loc()}
	b.SetStart(p.slot.Pointer.Block())
	p.initial = p.allocator.Default(b, p.slot)
	p.onEntry, p.onExit = map[*ir.Block]*ir.Value{p.slot.Pointer.Block(): p.initial}, map[*ir.Block]*ir.Value{}
	for _, join := range p.joins {
		p.onEntry[join] = join.AddArg(p.slot.Elem, b.Loc)
		if p.allocator.NewArg != nil {
			b.SetStart(join)
			p.allocator.NewArg(b, p.slot, p.onEntry[join])
		}
	}
	// Dominators go first, so that what they store is known and their loads are replaced.
	slices.SortFunc(p.blocks, p.frontiers.Compare)
	for _, block := range p.blocks {
		p.replaceAccesses(block)
	}
	var edits ir.EdgeEdits
	for _, join := range p.joins {
		for edge := range join.Uses() {
			edits.PassAlso(edge, p.heldAfter(edge.Owner().Block()))
		}
	}
	edits.Apply()
	p.removeOthers()
	if op := p.initial.Op(); op != nil && op.Unused() {
		op.Erase()
	}
}

func (p *promotion) heldBefore(b *ir.Block) *ir.Value {
	if v := p.onEntry[b]; v != nil {
		return v
	}
	return p.heldAfter(b.Idom())
}

// heldAfter returns the slot's value at the end of a block, all of whose dominators are done.
func (p *promotion) heldAfter(b *ir.Block) *ir.Value {
	var climbed []*ir.Block
	held := p.initial
	for ; b != nil && b.Reachable(); b = b.Idom() {
		if v := cmp.Or(p.onExit[b], p.onEntry[b]); v != nil {
			held = v
			break
		}
		if climbed = append(climbed, b); len(climbed) > len(p.blocks)+len(p.joins) {
			held = p.heldByDominator(b)
			break
		}
	}
	for _, each := range climbed {
		p.onExit[each] = held
	}
	return held
}

// heldByDominator is heldAfter by a search of the slot's own blocks, for when they are few and the
// climb is long.
func (p *promotion) heldByDominator(b *ir.Block) *ir.Value {
	held, nearest := p.initial, b.Region().Entry()
	for _, each := range slices.Concat([]*ir.Block{p.slot.Pointer.Block()}, p.joins, p.blocks) {
		if v := cmp.Or(p.onExit[each], p.onEntry[each]); v != nil && each.Dominates(b) && nearest.Dominates(each) {
			held, nearest = v, each
		}
	}
	return held
}

func (p *promotion) replaceAccesses(block *ir.Block) {
	held := p.initial
	if p.needsHeld(p.accesses[block][0]) {
		held = p.heldBefore(block)
	}
	for _, op := range p.accesses[block] {
		access := ir.As[*rewrite.Access](op)
		b := ir.Before(op)
		b.SetAfter(op)
		if access.Load != nil {
			op.ReplaceUses(access.Load(b, op, p.slot, held))
		}
		if access.Store != nil {
			held = access.Store(b, op, p.slot, held)
			for _, other := range p.others {
				if stored := ir.As[*rewrite.Promotable](other).Stored; stored != nil {
					stored(b, other, held)
				}
			}
		}
		op.Erase()
	}
	p.onExit[block] = held
}

func (p *promotion) removeOthers() {
	var dead []*ir.Op
	for _, op := range p.others {
		if release := ir.As[*rewrite.Promotable](op).Release; release != nil {
			release(ir.Before(op), op, p.blocking[op])
		} else {
			op.DropReferences()
			dead = append(dead, op)
		}
	}
	for _, op := range dead {
		op.Erase()
	}
}
