package interp

import (
	"math/bits"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/jit"
)

// shortcut emits the usual case of an operation that has said what that is. It reports false if it cannot.
func (t *translator) shortcut(g *general) bool {
	switch shortcut := g.shortcut.(type) {
	case *pointerAccess:
		return t.throughPointer(g, shortcut)
	case *Access:
		return t.element(g, shortcut)
	case *callSite:
		return t.call(g, shortcut)
	case *movement:
		return t.movement(g, shortcut.data)
	case *mapping:
		return t.eachLane(g, func(x, y, z jit.Var) jit.Var { return t.kernel(shortcut.kernel, x, y, z) })
	case recipe:
		return t.follow(g, shortcut)
	case stackAllocation:
		return t.allocateOnStack(g.out[0], shortcut.size)
	case laneSelect:
		return t.eachLane(g, t.choose)
	case measurement:
		return t.measure(g)
	case *invariant:
		return t.recall(g.out[0], shortcut)
	case loopIndex:
		return t.inNest != nil && t.inNest.index(g.out[0], int(shortcut))
	case duplicate:
		if kind := t.slotSpreads[g.in[0]].kind; kind != asScalar && kind != asFlat {
			return false
		}
		t.assign(g.out[0], t.vars[g.in[0]])
		return true
	}
	return false
}

// eachLane emits a computation for each lane of small vectors. A scalar operand stands for every lane.
func (t *translator) eachLane(g *general, compute func(x, y, z jit.Var) jit.Var) bool {
	lanes := make([]jit.Var, len(t.slotSpreads[g.out[0]].leaves))
	var operands [3][]jit.Var
	for i := range operands {
		s := g.in[min(i, len(g.in)-1)]
		if n := len(t.slotSpreads[s].leaves); n == 0 || n != 1 && n != len(lanes) {
			return false
		}
		operands[i] = t.scalarsOf(s)
	}
	for i := range lanes {
		lane := func(operand int) jit.Var { return operands[operand][min(i, len(operands[operand])-1)] }
		lanes[i] = compute(lane(0), lane(1), lane(2))
		if lanes[i] == 0 {
			return false
		}
	}
	if len(lanes) == 0 {
		return false
	}
	t.setScalars(g.out[0], lanes)
	return true
}

func (t *translator) measure(g *general) bool {
	whole := t.slotSpreads[g.in[0]]
	dim, known := t.f.ConstBits(t.vars[g.in[1]][0])
	if !known || dim >= uint64(whole.rank) {
		return false
	}
	t.f.Move(t.vars[g.out[0]][0], t.wrap(t.vars[g.in[0]][firstSize+dim], uint(t.Width(t.types[g.out[0]]))))
	return true
}

// recall emits the loads of an invariant's words, which are there once its meaning has run.
func (t *translator) recall(s slot, memory *invariant) bool {
	spread := t.slotSpreads[s]
	if spread.kind != asScalar && spread.kind != asMemRef {
		return false
	}
	if memory.words == nil {
		memory.words = make([]uint64, len(spread.words))
		t.invariants = append(t.invariants, memory)
	}
	t.guard(jit.NotEqual, t.f.Load(jit.Int, 8, t.f.Const(addressOf(&memory.known)), 0), t.f.Const(0))
	for i, w := range spread.words {
		if !w.fixed {
			t.f.Move(t.vars[s][i], t.f.Load(jit.Int, 8, t.f.Const(addressOf(&memory.words[i])), 0))
		}
	}
	return true
}

// origin is where a scalar of a movement's result comes from.
type origin struct{ operand, leaf int }

var fromNowhere = origin{operand: -1} // it is poison

// movement emits an operation that only moves the scalars of its first few operands.
func (t *translator) movement(g *general, data int) bool {
	origins := t.findOrigins(g, data)
	if origins == nil {
		return false
	}
	results := make([][]jit.Var, len(g.out))
	for i, s := range g.out {
		results[i] = t.gather(g, s, origins[i])
		if results[i] == nil {
			return false
		}
		t.guardFixed(s, results[i])
	}
	for i, s := range g.out {
		t.setUnfixed(s, results[i])
	}
	return true
}

// gather returns the words of one result of a movement. A scalar that stays in its place may be
// poison, and one that moves is guarded not to be.
func (t *translator) gather(g *general, result slot, origins []origin) (words []jit.Var) {
	isFlat, zero := t.slotSpreads[result].kind == asFlat, t.f.Const(0)
	stays, moves := make([]uint64, len(g.in)), make([]uint64, len(g.in))
	var nowhere uint64
	for i, from := range origins {
		switch {
		case from == fromNowhere && !isFlat:
			return nil
		case from == fromNowhere:
			nowhere |= 1 << i
			words = append(words, zero)
			continue
		case from.leaf == i && isFlat:
			stays[from.operand] |= 1 << i
		default:
			moves[from.operand] |= 1 << from.leaf
		}
		words = append(words, t.vars[g.in[from.operand]][from.leaf])
	}
	poison, undef := t.f.Const(nowhere), zero
	for operand, s := range g.in {
		if t.slotSpreads[s].kind != asFlat {
			continue
		}
		masks := t.vars[s][len(t.vars[s])-2:]
		if moves[operand] != 0 {
			t.guard(jit.NoCommonBit, masks[0], t.f.Const(moves[operand]))
		}
		if stays[operand] != 0 {
			poison = t.f.Binary(jit.Or, poison, t.with(jit.And, masks[0], stays[operand]))
			undef = t.f.Binary(jit.Or, undef, t.with(jit.And, masks[1], stays[operand]))
		}
	}
	return append(words, poison, undef)
}

// findOrigins learns what a movement does from its meaning. It numbers the scalars of the operands, and
// runs the meaning once for each bit of those numbers. It returns nil if that cannot be done.
func (t *translator) findOrigins(g *general, data int) [][]origin {
	var all []origin
	for i, s := range g.in {
		leaves := t.slotSpreads[s].leaves
		if i < data && leaves == nil || i >= data && !t.isConstant[s] {
			return nil
		}
		for leaf := 0; leaf < len(leaves) && i < data; leaf++ {
			all = append(all, origin{i, leaf})
		}
	}
	numbers := make([][]int, len(g.out))
	for round := range bits.Len(uint(len(all))) {
		results := t.probe(g, data, round)
		if results == nil {
			return nil
		}
		for i, words := range results {
			n := len(t.slotSpreads[g.out[i]].leaves)
			numbers[i] = append(numbers[i], make([]int, n-len(numbers[i]))...)
			for leaf, word := range words[:n] {
				if n < len(words) && words[n]>>leaf&1 != 0 {
					numbers[i][leaf] = -1
				} else {
					numbers[i][leaf] |= int(word&1) << round
				}
			}
		}
	}
	origins := make([][]origin, len(g.out))
	for i := range origins {
		for _, n := range numbers[i] {
			if n < 0 {
				origins[i] = append(origins[i], fromNowhere)
			} else {
				origins[i] = append(origins[i], all[n])
			}
		}
	}
	return origins
}

// probe runs a movement on operands whose scalars are one bit of their numbers, and returns the words
// of its results, or nil. It charges nothing.
func (t *translator) probe(g *general, data, round int) (results [][]uint64) {
	private := *g
	private.in, private.out = nil, nil
	scratch := &frame{Machine: t.Machine}
	number := 0
	for i, s := range g.in {
		v := t.initial[s]
		if spread := t.slotSpreads[s]; i < data {
			words := make([]uint64, len(spread.words))
			for leaf := range spread.leaves {
				words[leaf] = uint64(number >> round & 1)
				number++
			}
			v = t.unpack(spread, words)
		}
		private.in, scratch.slots = append(private.in, slot(i)), append(scratch.slots, v)
	}
	for range g.out {
		private.out, scratch.slots = append(private.out, slot(len(scratch.slots))), append(scratch.slots, Value{})
	}
	fuel, at := t.fuel, t.Machine.at
	t.fuel = 1 << 40
	err := t.Protect(func() { scratch.run(&private) })
	t.fuel, t.Machine.at = fuel, at
	if err != nil || slices.ContainsFunc(g.out, func(s slot) bool { return t.slotSpreads[s].leaves == nil }) {
		return nil
	}
	for i, s := range g.out {
		words, ok := t.pack(nil, t.slotSpreads[s], scratch.slots[private.out[i]])
		if !ok {
			return nil
		}
		results = append(results, words)
	}
	return results
}
