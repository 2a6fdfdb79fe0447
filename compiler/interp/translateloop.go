package interp

import (
	"math"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/jit"
)

// Before its first trip, a loop clears its caches, and computes what does not change from trip to trip.
// It does that even for instructions that may never run, so if one is not the usual case, the function
// is compiled again with everything in its place.

// loop is the instructions from a header to the last jump back to it. Only the header is entered
// from outside.
type loop struct {
	start, end int32
	outer      *loop
	again      jit.Label // past what is done before the first trip
	caches     *loopCaches
	hoisted    []int32
}

func (l *loop) has(at int32) bool { return l != nil && at >= l.start && at < l.end }

// findLoops notes the loops of a range of instructions, and guesses how often each instruction runs.
func (t *translator) findLoops(b body) {
	const tripsGuessed, deepest = 8, 12
	n := len(t.code)
	t.weights, t.loopOf, t.cachesOf = make([]float32, n), make([]*loop, n), make([]*loopCaches, n)
	// For each instruction, the first and the last from which control may come to it.
	earliest, latest := make([]int32, n+1), make([]int32, n+1)
	for at := range earliest {
		earliest[at] = int32(at)
	}
	for at := b.start; at < b.end; at++ {
		if t.code[at].code > header {
			for _, to := range t.successors(at) {
				earliest[to], latest[to] = min(earliest[to], at), max(latest[to], at)
			}
		}
	}
	var inner *loop
	var ends []int32 // of the loops around, with those that have other entrances
	for at := b.start; at < b.end; at++ {
		ends = slices.DeleteFunc(ends, func(end int32) bool { return end <= at })
		for inner != nil && !inner.has(at) {
			inner = inner.outer
		}
		if end := latest[at] + 1; end > at+1 {
			ends = append(ends, end)
			if len(ends) <= deepest && slices.Min(earliest[at+1:end]) >= at && slices.Max(latest[at+1:end]) < end {
				inner = &loop{start: at, end: end, outer: inner, again: t.f.NewLabel()}
				t.addCaches(inner)
			}
		}
		t.loopOf[at], t.weights[at] = inner, float32(math.Pow(tripsGuessed, float64(min(len(ends), deepest))))
	}
}

// startLoop emits what a loop does before its first trip.
func (t *translator) startLoop(l *loop) {
	weight := t.f.Weight
	t.f.Weight = weight / 8
	t.clearCaches(l.caches)
	setInside := map[slot]int{}
	for at := l.start; at < l.end && !t.keepsOrder; at++ {
		_, sets := t.code[at].operands()
		for _, s := range sets {
			setInside[s] += int(1 - bit(t.isHoisted[at]))
		}
	}
	t.beforeLoop(l, func() {
		for at := l.start; at < l.end && !t.keepsOrder; at++ {
			in := &t.code[at]
			reads, sets := in.operands()
			if _, isPure := describeComputation(in); !isPure || t.isHoisted[at] || len(sets) != 1 || setInside[sets[0]] != 1 ||
				t.slotSpreads[sets[0]].kind != asScalar || slices.Contains(t.live[l.start], sets[0]) || !t.hasWords(in) ||
				slices.ContainsFunc(reads, func(s slot) bool { return setInside[s] > 0 }) {
				continue
			}
			if t.reuse(in) || t.usualCase(in) {
				l.hoisted, t.isHoisted[at], setInside[sets[0]] = append(l.hoisted, at), true, 0
			} else {
				t.repeats = nil
			}
		}
	})
	t.f.Weight = weight
	t.f.Bind(l.again)
}

// beforeLoop emits code whose guards leave machine code at a loop's header.
func (t *translator) beforeLoop(l *loop, emit func()) {
	t.at, t.slowTo, t.repeats = l.start, 0, nil
	emit()
	if t.slowTo != 0 {
		t.f.Cold(func() {
			t.f.Bind(t.slowTo)
			t.stop(toRecompile)
		})
	}
	t.slowTo, t.repeats = 0, nil
}

// enterAt emits the way in to a header from the interpreter, which has not done what the loops around
// it do before their first trips.
func (t *translator) enterAt(at int32) {
	var around []*loop
	for l := t.loopOf[at]; l != nil; l = l.outer {
		if l.start != at {
			around = append(around, l)
		}
	}
	t.f.Weight = 0
	t.beforeLoop(&loop{start: at}, func() {
		for _, l := range slices.Backward(around) {
			t.clearCaches(l.caches)
			for _, position := range l.hoisted {
				t.usualCase(&t.code[position])
			}
		}
	})
	t.f.Jump(t.labels[at])
}

// target returns the label by which the current instruction goes to another.
func (t *translator) target(to int32) jit.Label {
	if l := t.loopOf[to]; l != nil && l.start == to && l.has(t.at) {
		return l.again
	}
	return t.labels[to]
}
