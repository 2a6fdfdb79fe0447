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
	Run:     eachIsolated(promoteMemory),
}

// promoteMemory turns the memory slots within unit that are only loaded and stored into values.
func promoteMemory(unit *ir.Op) (changed bool) {
	var allocators []*ir.Op
	unit.Walk(func(op *ir.Op) {
		if op != unit && ir.As[*rewrite.Allocator](op) != nil {
			allocators = append(allocators, op)
		}
	})
	p := promoter{frontiers: map[*ir.Region]*analysis.Frontiers{}}
	// Promoting a slot that held another's pointer may free that other.
	for before := -1; len(allocators) != before; {
		before = len(allocators)
		allocators = slices.DeleteFunc(allocators, p.promoteSlots)
	}
	p.passValues()
	return p.changed
}

// promoter is what the slots of one function share.
type promoter struct {
	frontiers map[*ir.Region]*analysis.Frontiers
	passings  []passing
	changed   bool
}

// A passing is what some edges must pass for one slot. To add an operand to a branch moves its
// others, so all are added at the end. Until then a detached operation keeps the values in use.
type passing struct {
	edges  []*ir.BlockUse
	values *ir.Op
}

func (p *promoter) passValues() {
	var edges []*ir.BlockUse
	passed := map[*ir.BlockUse][]*ir.Value{}
	for _, each := range p.passings {
		for i, edge := range each.edges {
			if passed[edge] == nil {
				edges = append(edges, edge)
			}
			passed[edge] = append(passed[edge], each.values.Operand(i))
		}
		each.values.Erase()
	}
	var edits ir.EdgeEdits
	for _, edge := range edges {
		edits.PassAlso(edge, passed[edge]...)
	}
	edits.Apply()
}

// promoteSlots promotes what it can of an allocator's slots, and reports whether that erased it.
func (p *promoter) promoteSlots(op *ir.Op) bool {
	region, allocator := op.ParentRegion(), ir.As[*rewrite.Allocator](op)
	if region.IsGraph() {
		return false
	}
	if p.frontiers[region] == nil && region.Len() > 1 {
		p.frontiers[region] = analysis.NewFrontiers(region)
	}
	promoted := false
	for _, slot := range allocator.Slots(op) {
		one := promotion{slot: slot, allocator: allocator, frontiers: p.frontiers[region]}
		if !slot.Pointer.Unused() && one.findUsers() && one.findJoins() {
			if passing := one.apply(); passing.edges != nil {
				p.passings = append(p.passings, passing)
			}
			promoted, p.changed = true, true
		}
	}
	promoted = promoted && op.Unused()
	if promoted {
		op.Erase()
	}
	return promoted
}

// promotion is the work on one slot. Its cost follows the slot's uses and the blocks where its
// stores meet, and not the size of the function.
type promotion struct {
	slot      rewrite.MemorySlot
	allocator *rewrite.Allocator
	frontiers *analysis.Frontiers // nil if there is just one block

	accesses map[*ir.Block][]*ir.Op // the loads and stores of each block, in order
	blocks   []*ir.Block            // that have any
	others   []*ir.Op               // the Promotable users, each after those that it uses
	blocking map[*ir.Op][]*ir.Use   // the operands of each that derive from the slot
	watchers []*ir.Op               // those of them that are told of each store
	joins    []*ir.Block            // that need an argument for the slot's value

	source func(*ir.Block) *ir.Block // the nearest dominator that stores, or where stores meet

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
			p.blocking[user] = append(p.blocking[user], use)
			if len(p.blocking[user]) == 1 {
				p.others = append(p.others, user)
				if hooks.Stored != nil {
					p.watchers = append(p.watchers, user)
				}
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

// writes reports whether an access changes the slot, which a copy out of it does not.
func (p *promotion) writes(op *ir.Op) bool {
	access := ir.As[*rewrite.Access](op)
	return access.Store != nil && (access.Overwrites == nil || access.Overwrites(op, p.slot))
}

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
	if p.frontiers == nil {
		return true
	}
	// Dominators go first, so that what they store is known and their loads are replaced.
	slices.SortFunc(p.blocks, p.frontiers.Compare)
	defining, defines := []*ir.Block{home}, map[*ir.Block]bool{home: true}
	var reading []*ir.Block // those that need what the slot held on entry
	for _, b := range p.blocks {
		if slices.ContainsFunc(p.accesses[b], p.writes) {
			defining, defines[b] = append(defining, b), true
		}
		if b != home && b.Reachable() && p.needsHeld(p.accesses[b][0]) {
			reading = append(reading, b)
		}
	}
	if reading == nil {
		return true
	}
	// Nothing matters above a store that comes before every read.
	top := home
	for _, b := range defining {
		if b != reading[0] && b.Dominates(reading[0]) && b.Dominates(reading[len(reading)-1]) {
			top = b
		}
	}
	meetings := p.frontiers.Joins(defining, top)
	p.source = p.frontiers.Nearest(slices.Concat(defining, meetings))
	needed := make(map[*ir.Block]bool, len(meetings))
	for _, b := range meetings {
		needed[b] = false
	}
	readAfter := func(b *ir.Block) {
		if from := p.source(b); from != nil && !defines[from] {
			reading = append(reading, from)
		}
	}
	for ; len(reading) > 0; reading = reading[1:] {
		b := reading[0]
		if done, meets := needed[b]; !meets {
			readAfter(b.Idom())
		} else if !done {
			needed[b], p.joins = true, append(p.joins, b)
			for edge := range b.Uses() {
				readAfter(edge.Owner().Block())
			}
		}
	}
	return !slices.ContainsFunc(p.joins, func(b *ir.Block) bool { return !rewrite.EdgesCanPass(b, p.slot.Elem) })
}

func (p *promotion) apply() (passed passing) {
	b := &ir.Builder{Loc: p.slot.Pointer.Loc()}
	b.SetStart(p.slot.Pointer.Block())
	p.initial = p.allocator.Default(b, p.slot)
	p.onEntry, p.onExit = map[*ir.Block]*ir.Value{p.slot.Pointer.Block(): p.initial}, map[*ir.Block]*ir.Value{}
	for _, join := range p.joins {
		p.onEntry[join] = join.AddArg(p.slot.Elem, b.Loc)
		b.SetStart(join)
		for _, watcher := range p.watchers {
			if p.blocking[watcher][0].Value() == p.slot.Pointer {
				ir.As[*rewrite.Promotable](watcher).Stored(b, watcher, p.onEntry[join])
			}
		}
	}
	for _, block := range p.blocks {
		p.replaceAccesses(block)
	}
	var values []*ir.Value
	for _, join := range p.joins {
		for edge := range join.Uses() {
			passed.edges, values = append(passed.edges, edge), append(values, p.heldAfter(edge.Owner().Block()))
		}
	}
	if values != nil {
		passed.values = ir.NewOp(ir.UnrealizedCast, b.Loc, ir.Spec{Operands: values})
	}
	p.removeOthers()
	if op := p.initial.Op(); op != nil && op.Unused() {
		op.Erase()
	}
	return passed
}

func (p *promotion) heldBefore(b *ir.Block) *ir.Value {
	if v := p.onEntry[b]; v != nil {
		return v
	}
	return p.heldAfter(b.Idom())
}

// heldAfter returns the slot's value at the end of a block, all of whose dominators are done.
func (p *promotion) heldAfter(b *ir.Block) *ir.Value {
	if b == nil { // above an unreachable block
		return p.initial
	}
	from := p.source(b)
	return cmp.Or(p.onExit[from], p.onEntry[from], p.initial)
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
		}
		if p.writes(op) {
			for _, watcher := range p.watchers {
				ir.As[*rewrite.Promotable](watcher).Stored(b, watcher, held)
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
